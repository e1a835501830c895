"""The judges' puzzles against the programs that contestants write for them."""

import random

from harness import benchmark, size, tempter_cases


@benchmark
def tempter_dfs(bench):
    """The same pruners and the same tree as the baseline, so this is the framework's own cost."""
    cases, answers = bench.data("tempter-judge")
    pairs = zip(tempter_cases(cases), answers.read_text().split(), strict=True)
    noes = [case for case, answer in pairs if answer == "NO"]
    given = {"stdin": bench.file("noes.in", [*noes, "0 0 0\n"]), "expect": "NO\n" * len(noes)}
    ours, textbook = bench.measure(
        bench.statewalk("solve tempter --engine dfs --pruners manhattan,parity,free-cells", **given),
        bench.baseline("tempter_textbook", **given),
    )
    bench.time_ratio("tempter-judge NO cases, the textbook's pruners", ours, textbook, at_most=0.9)


@benchmark
def tempter_hard(bench):
    cases, answers = bench.data("tempter-hard-7")
    ours, textbook = bench.measure(
        bench.statewalk("solve tempter", stdin=cases, expect=answers),
        bench.baseline("tempter_textbook", stdin=cases, expect=answers),
    )
    bench.faster("tempter-hard-7 against the textbook", ours, textbook, at_least=50)


@benchmark
def tempter_corridor(bench):
    def solve(steps):
        maze = f"1 {steps + 1} {steps}\nS{'.' * (steps - 1)}D\n0 0 0\n"
        cases = bench.file(f"corridor-{steps}.in", maze)
        return bench.statewalk("solve tempter", stdin=cases, expect="YES\n", timeout=120)

    long, short = bench.measure(solve(1_000_000), solve(100_000))
    bench.report("a corridor of 1,000,000 steps", long.seconds, " s", at_most=5)
    bench.memory_ratio("the same against 100,000 steps", long, short, at_most=10)


@benchmark
def tempter_oversized(bench):
    cases = bench.file("oversized.in", "2000000000 2000000000 5\n")
    run = bench.measure(
        bench.statewalk(
            "solve tempter", stdin=cases, expect="", exit_codes=(2,), address_space=500_000 << 10
        )
    )
    what = "an oversized header refused, under ulimit -v 500000"
    bench.report(what, run.seconds * 1000, " ms", at_most=100, detail=size(run.peak_bytes))


def random_robots(count):
    pick = random.Random(1573)
    for _ in range(count):
        rows, cols = pick.randint(1, 10), pick.randint(1, 10)
        cells = "".join(pick.choices("NSEW", k=rows * cols))
        yield f"{rows} {cols} {pick.randint(1, cols)}\n"
        yield "".join(cells[at : at + cols] + "\n" for at in range(0, len(cells), cols))
    yield "0 0 0\n"


@benchmark
def robot_batch(bench):
    cases = bench.file("robots.in", random_robots(500_000))
    textbook = bench.baseline("robot_textbook", stdin=cases)
    ours = bench.statewalk("solve robot-motion", stdin=cases, expect=bench.once(textbook).out)
    what = "500,000 judge-size robots against the textbook"
    bench.faster(what, *bench.measure(ours, textbook), at_least=1.5)


@benchmark
def robot_serpentine(bench):
    side = 10_000
    there_and_back = f"{'E' * (side - 1)}S\nS{'W' * (side - 1)}\n"
    cases = bench.file(
        "serpentine.in", [f"{side} {side} 1\n", *[there_and_back] * (side // 2), "0 0 0\n"]
    )
    given = {"stdin": cases, "expect": f"{side * side} step(s) to exit\n"}
    ours, textbook = bench.measure(
        bench.statewalk("solve robot-motion", **given), bench.baseline("robot_textbook", **given)
    )
    bench.time_ratio("a 10,000 x 10,000 serpentine against the textbook", ours, textbook, at_most=1)
    per_cell = ours.peak_bytes / side**2
    bench.report("its memory a cell", per_cell, " bytes", at_most=2, detail=size(ours.peak_bytes))


@benchmark
def grid_paths(bench):
    cases, answers = bench.public("grid-paths/cses")
    ours, tuned = bench.measure(
        bench.statewalk("solve grid-paths", stdin=cases, expect=answers),
        bench.baseline("grid_paths_tuned", stdin=cases, expect=answers),
    )
    bench.time_ratio("the 20 CSES grid paths against the tuned program", ours, tuned, at_most=1)
