"""Two threads against one."""

import json
import os

from harness import Skipped, benchmark, duration, tempter_cases

TARGET = 1.7


def on_two_and_one(bench, words, **given):
    if len(os.sched_getaffinity(0)) < 2:
        raise Skipped("one core")
    return bench.measure(*(bench.statewalk(words, threads=n, **given) for n in (2, 1)))


@benchmark
def batch(bench):
    copies = 100
    cases, answers = bench.data("tempter-hard-7")
    many = bench.file("batch.in", [*tempter_cases(cases) * copies, "0 0 0\n"])
    runs = on_two_and_one(bench, "solve tempter", stdin=many, expect=answers.read_text() * copies)
    bench.faster(f"tempter-hard-7, {copies} times over", *runs, at_least=TARGET)


@benchmark
def count(bench):
    """The count to expect comes from the default engine on one thread."""
    maze = bench.file("open.in", "7 7 24\nS......\n" + ".......\n" * 5 + "......D\n0 0 0\n")
    answer = bench.once(bench.statewalk("count tempter", stdin=maze)).out
    runs = on_two_and_one(bench, "count tempter --engine dfs", stdin=maze, expect=answer)
    bench.faster("counting the 24-step walks across an open 7 x 7", *runs, at_least=TARGET)


@benchmark
def fifteen_puzzle(bench):
    """By nodes a second, since threads meet the solution after different amounts of work."""
    korf = bench.public("sliding-tiles/korf100")
    boards, lengths = (file.read_text().splitlines() for file in korf)
    two, one = on_two_and_one(
        bench,
        "solve sliding-tiles --set heuristic=manhattan --format json",
        stdin=bench.file("korf-1.in", boards[0] + "\n"),
        expect=lambda out: json.loads(out)["answer"] == lengths[0],
    )
    rates = [json.loads(run.out)["stats"]["nodes"] / run.seconds for run in (two, one)]
    detail = f"{duration(two.seconds)} : {duration(one.seconds)}"
    what = "Korf's first 15-puzzle, by nodes a second"
    bench.report(what, rates[0] / rates[1], "x faster", at_least=TARGET, detail=detail)
