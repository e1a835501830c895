"""How long an author waits for the compiler, in processor time."""

import functools
import itertools
from collections.abc import Callable
from operator import attrgetter

from harness import DRAFTS, RELEASE_1_1, SOURCE, Bench, Command, Measured, benchmark


def best_of_turns(*runs: Callable[[], Measured]) -> list[Measured]:
    rounds = [[run() for run in runs] for _ in range(3)]
    return [min(tries, key=attrgetter("seconds")) for tries in zip(*rounds)]


@benchmark
def compile_source(bench: Bench) -> None:
    bench = bench.in_cpu_time()
    text = (DRAFTS / "crucible.cpp").read_text()
    source = bench.file("edited.cpp", text)
    cases = bench.file("edited.in", "11111\n" * 5)
    setting = (f"XDG_CACHE_HOME={bench.scratch}", f"CXX={bench.compiler}")
    edits = itertools.count()

    def run(words: str, *flags: str) -> Command:
        driver = bench.statewalk(words, source, cases, *flags).argv
        expect = (lambda out: out.startswith("8\n8\n")) if words == "solve" else None
        command: Command = bench.command("env", *setting, *driver, expect=expect)
        return command

    def after_edit(*flags: str, first_line: str = "") -> Measured:
        source.write_text(f"{first_line}\n{text}// {next(edits)}\n")
        measured: Measured = bench.once(run("solve", *flags))
        return measured

    rival = bench.command(
        bench.compiler, "-std=c++20", "-O2", DRAFTS / "crucible_by_hand.cpp", "-o", "rival"
    )
    bench.report("the first run of crucible.cpp, with an empty cache", after_edit().seconds, " s")
    after_edit(first_line="#include <bits/stdc++.h>")  # It has a precompiled header of its own.
    theirs, plain, with_all, shown = best_of_turns(
        functools.partial(bench.once, rival),
        after_edit,
        lambda: after_edit(first_line="#include <bits/stdc++.h>"),
        lambda: after_edit("--show"),
    )
    bench.time_ratio("a run after an edit, to compiling its rival", plain, theirs, at_most=1.25)
    bench.time_ratio("the same with <bits/stdc++.h>, to without", with_all, plain, at_most=1.5)
    bench.time_ratio("the same with --show, to compiling the rival", shown, theirs, at_most=1.6)
    exported = bench.once(run("export", "--graph", "search", "--format", "dot"))
    bench.report("an export after that", exported.seconds, " s", at_most=0.2)
    unchanged = bench.measure(run("solve"))
    bench.report("a run of the unchanged file", unchanged.seconds, " s", at_most=0.2)


@benchmark
def first_command(bench: Bench) -> None:
    """The README's first command in a fresh copy of the sources, as it is and as it was."""
    bench = bench.in_cpu_time()
    ours = bench.scratch / "ours"
    ours.mkdir()
    parts = ("CMakeLists.txt", "dev", "framework", "problems", "drivers")
    bench.once(bench.command("cp", "-r", *(SOURCE / part for part in parts), ours))
    theirs = bench.checkout(RELEASE_1_1, bench.scratch / "1.1")

    def first_run(checkout: object) -> Measured:
        words = ("run", "solve", "tempter", SOURCE / "problems/tempter/sample.in", "--show")
        command = bench.command("env", f"CXX={bench.compiler}", f"{checkout}/dev", *words)
        measured: Measured = bench.once(command)
        return measured

    bench.time_ratio("the first command, to release 1.1's", first_run(ours), first_run(theirs), 0.7)
