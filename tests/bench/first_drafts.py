"""Untuned puzzles from the folder `drafts`, against plain programs and against release 1.0."""

import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from harness import DRAFTS, Bench, Command, MiB, benchmark

EVERYDAY = ("labyrinth", "guard", "ocean", "knight", "bloxorz", "keys", "octile", "crucible")
UNSEEN = ("mirror", "fuel", "racetrack", "klotski", "die")
PEG_SOLUTIONS = "40861647040079968"  # Counted by Bill Butler.
PEG_POSITIONS = 187_636_299  # OEIS A335656.


def draft(bench: Bench, name: str) -> tuple[str, ...]:
    """The flags that load a draft."""
    return tuple(map(str, bench.plugin(DRAFTS / f"{name}.cpp")))


def by_hand(bench: Bench, name: str, *arguments: int, **options: object) -> Command:
    """A draft's rival, optimised as plugins are."""
    rival: Command = bench.baseline(
        f"{name}_by_hand", *arguments, folder=DRAFTS, optimise="-O2", **options
    )
    return rival


def same_answer(name: str, wanted: str) -> Callable[[str], bool]:
    """The third line of `labyrinth` is any one of the shortest paths."""
    lines = 2 if name == "labyrinth" else None
    return lambda out: out.splitlines()[:lines] == wanted.splitlines()[:lines]


def compare_with_rivals(
    bench: Bench, folder: Path, names: tuple[str, ...], mean_at_most: float
) -> None:
    subprocess.run([sys.executable, folder / "make_inputs.py", bench.scratch], check=True)
    ratios = []
    for name in names:
        cases = bench.scratch / f"{name}.in"
        rival = bench.baseline(f"{name}_by_hand", folder=folder, optimise="-O2", stdin=cases)
        expect = same_answer(name, bench.once(rival).out)
        flags = bench.plugin(folder / f"{name}.cpp")
        plugin = bench.statewalk(f"solve {name}", *flags, stdin=cases, expect=expect)
        ours, theirs = bench.measure(plugin, rival)
        bench.time_ratio(f"{name}, to a program for it", ours, theirs, at_most=2)
        ratios.append(ours.seconds / theirs.seconds)
    mean = statistics.geometric_mean(ratios)
    bench.report("their geometric mean", mean, "x time", at_most=mean_at_most)


@benchmark
def everyday(bench: Bench) -> None:
    compare_with_rivals(bench, DRAFTS, EVERYDAY, mean_at_most=1)


@benchmark
def unseen(bench: Bench) -> None:
    compare_with_rivals(bench, DRAFTS / "unseen", UNSEEN, mean_at_most=1.2)


@benchmark
def ricochet(bench: Bench) -> None:
    old = bench.release_1_0()
    given = {"stdin": DRAFTS / "ricochet.in", "expect": "15\n"}
    plugin = draft(bench, "ricochet")
    one, two, before = bench.measure(
        bench.statewalk("solve ricochet", *plugin, **given),
        bench.statewalk("solve ricochet", *plugin, threads=2, **given),
        old.statewalk("solve ricochet", *draft(old, "ricochet"), **given),
    )
    bench.faster("ricochet, against release 1.0", one, before, at_least=2)
    bench.memory_ratio("the same, in memory", one, before, at_most=0.25)
    bench.faster("the same, on two threads against one", two, one, at_least=1.4)


@benchmark
def rush(bench: Bench) -> None:
    old = bench.release_1_0()
    cases = DRAFTS / "rush.in"
    before = old.statewalk("solve rush", *draft(old, "rush"), stdin=cases)
    answers = old.once(before).out
    now = bench.statewalk("solve rush", *draft(bench, "rush"), stdin=cases, expect=answers)
    ours, theirs = bench.measure(now, before)
    bench.faster("rush, against release 1.0", ours, theirs, at_least=1.7)


@benchmark
def peg_any(bench: Bench) -> None:
    plugin = draft(bench, "peg")
    given = {"stdin": DRAFTS / "peg.in", "expect": "31\n"}
    ours, theirs = bench.measure(
        bench.statewalk("solve peg", *plugin, **given),
        bench.statewalk("solve peg --engine dfs", *plugin, **given),
    )
    bench.time_ratio("one solution of peg, to --engine dfs", ours, theirs, at_most=20)


@benchmark
def saw(bench: Bench) -> None:
    plugin = draft(bench, "saw")
    walks = {14: "2374444\n", 16: "17245332\n"}  # OEIS A001411.
    given = {n: {"stdin": bench.file(f"saw{n}.in", f"{n}\n"), "expect": walks[n]} for n in walks}
    first = bench.once(bench.statewalk("solve saw", *plugin, **given[14]))
    bench.report("saw on 14 steps", first.peak_bytes / MiB, " MiB", at_most=100)
    ours, theirs = bench.measure(
        bench.statewalk("solve saw-fast", *plugin, **given[16]),
        by_hand(bench, "saw", 16, expect=walks[16]),
    )
    bench.time_ratio("saw-fast on 16 steps, to a program for it", ours, theirs, at_most=2)


@benchmark
def peg_solutions(bench: Bench) -> None:
    # A copy of the draft whose helper is renamed, and called from the member `canonical`.
    text = (DRAFTS / "peg_bits.cpp").read_text().replace("canonical(", "least_image(")
    member = "Canonical<State> canonical(State s) const { return least_image(s); }\n  "
    copy = bench.file("peg_member.cpp", text.replace("State initial()", member + "State initial()"))
    given = {"stdin": DRAFTS / "peg.in", "expect": f"{PEG_SOLUTIONS}\n"}
    folded, merged, theirs = bench.measure(
        bench.statewalk("count peg-sym", *draft(bench, "peg_bits"), **given),
        bench.statewalk("count peg-fast", *bench.plugin(copy), **given),
        by_hand(bench, "peg_bits", expect=lambda out: f"solutions {PEG_SOLUTIONS}\n" in out),
    )
    bench.time_ratio("the solutions of peg-sym, to a program for them", folded, theirs, at_most=1.5)
    bench.time_ratio("the same, with the member canonical", merged, theirs, at_most=1.5)


@benchmark
def peg_positions(bench: Bench) -> None:
    def has_all(out: str) -> bool:
        return sum(int(line.split()[1]) for line in out.splitlines()) == PEG_POSITIONS

    plugin = draft(bench, "peg_bits")
    given = {"stdin": DRAFTS / "peg.in", "expect": has_all}
    run = bench.once(bench.statewalk("count peg-fast --states", *plugin, **given))
    peak, took = run.peak_bytes / MiB, f"{run.seconds:.0f} s"
    bench.report("the positions of peg-fast", peak, " MiB", at_most=2560, detail=took)
