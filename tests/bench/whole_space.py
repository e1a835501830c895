"""Questions about all the states of a puzzle, and the listing of best paths."""

import random
import subprocess
import sys

from first_drafts import by_hand, draft
from harness import DRAFTS, HERE, SOURCE, Bench, benchmark

EXAMPLES = SOURCE / "docs" / "examples"


@benchmark
def best_paths(bench: Bench) -> None:
    subprocess.run([sys.executable, DRAFTS / "make_inputs.py", bench.scratch], check=True)
    maze = bench.scratch / "reindeer.in"
    rival = by_hand(bench, "reindeer", stdin=maze)
    given = {"stdin": maze, "expect": bench.once(rival).out}
    reindeer = draft(bench, "reindeer")
    explored, listed, counted, theirs = bench.measure(
        bench.statewalk("solve best-seats", *bench.plugin(EXAMPLES / "best_seats.cpp"), **given),
        bench.statewalk("solve reindeer", *reindeer, **given),
        bench.statewalk("count reindeer", *reindeer, stdin=maze),
        rival,
    )
    bench.time_ratio("the cells on best paths, to a program for them", explored, theirs, 1.5)
    bench.time_ratio("reindeer lists its best paths, to counting them", listed, counted, 3)


@benchmark
def monsters(bench: Bench) -> None:
    """Monsters stand in the left half only, so the way out is straight to the right."""
    chance = random.Random(1)
    rows = [chance.choices(".M", [99, 1], k=300) + ["."] * 700 for _ in range(1000)]
    rows[500][700] = "A"
    maze = bench.file("monsters.in", ["1000 1000\n", *("".join(row) + "\n" for row in rows)])
    plugin = bench.plugin(EXAMPLES / "monsters.cpp")
    escape = bench.measure(bench.statewalk("solve monsters", maze, *plugin, expect="YES 299\n"))
    bench.report("an escape from monsters on 1000 x 1000", escape.seconds, " s")


@benchmark
def explore_memory(bench: Bench) -> None:
    states = 10_000_000
    plugin = bench.plugin(HERE / "ring.cpp")
    for keys, spread in (("dense", 1), ("sparse", 1_000_003)):
        case = bench.file("ring.in", f"{states} {spread}\n")
        run = bench.once(bench.statewalk("solve ring", case, *plugin, expect=f"{states}\n"))
        what = f"explore, 10^7 {keys} states with four moves each"
        bench.report(what, run.peak_bytes / states, " bytes", at_most=64)
