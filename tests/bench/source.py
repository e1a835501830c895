"""How long an author waits for a source file to run."""

import itertools
from operator import attrgetter

from harness import DRAFTS, Bench, Measured, benchmark


@benchmark
def compile_source(bench: Bench) -> None:
    text = (DRAFTS / "crucible.cpp").read_text()
    source = bench.file("edited.cpp", text)
    driver = bench.statewalk("solve", source).argv
    setting = (f"XDG_CACHE_HOME={bench.scratch}", f"CXX={bench.compiler}")
    cases = bench.file("edited.in", "11111\n" * 5)
    solve = bench.command("env", *setting, *driver, stdin=cases, expect="8\n8\n")
    rival = bench.command(
        bench.compiler, "-std=c++20", "-O2", DRAFTS / "crucible_by_hand.cpp", "-o", "rival"
    )
    edits = itertools.count()

    def after_edit() -> Measured:
        source.write_text(f"{text}// {next(edits)}\n")
        run: Measured = bench.once(solve)
        return run

    bench.report("the first run of crucible.cpp, with an empty cache", after_edit().seconds, " s")
    pairs = [(after_edit(), bench.once(rival)) for _ in range(5)]
    ours, theirs = (min(runs, key=attrgetter("seconds")) for runs in zip(*pairs))
    bench.time_ratio("a run after an edit, to compiling its rival", ours, theirs, at_most=1.25)
    bench.report("a run of the unchanged file", bench.measure(solve).seconds, " s", at_most=0.2)
