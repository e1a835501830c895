"""IDA* on Korf's 100 boards of the 15-puzzle, against a program written for that puzzle alone."""

import json

from harness import Failed, benchmark, number, size


def solve(bench, flags, boards, answers):
    def is_right(out):
        return [json.loads(line)["answer"] for line in out.splitlines()] == answers.split()

    words = f"solve sliding-tiles --format json {flags}"
    return bench.statewalk(words, stdin=boards, expect=is_right)


def our_nodes(run):
    return sum(json.loads(line)["stats"]["nodes"] for line in run.out.splitlines())


def their_nodes(run):
    return int(run.err.split()[0])


@benchmark
def tiles_manhattan(bench):
    """The same heuristic and the same tree as the baseline, so this is the framework's own cost."""
    boards, answers = (
        "".join(path.read_text().splitlines(keepends=True)[n - 1] for n in (2, 5, 6))
        for path in bench.public("sliding-tiles/korf100")
    )
    boards = bench.file("korf-2-5-6.in", boards)
    ours, tuned = bench.measure(
        solve(bench, "--set heuristic=manhattan", boards, answers),
        bench.baseline("fifteen_ida", stdin=boards, expect=answers),
    )
    nodes = our_nodes(ours), their_nodes(tuned)
    if abs(nodes[0] / nodes[1] - 1) > 0.01:
        raise Failed(f"the trees differ: {nodes[0]} nodes against {nodes[1]}")
    bench.time_ratio("Korf's 2, 5 and 6 by Manhattan distance", ours, tuned, at_most=1.5)
    detail = f"{number(nodes[0])} : {number(nodes[1])} nodes"
    bench.report("their nodes a second", nodes[0] / ours.seconds / 1e6, " million", detail=detail)


@benchmark
def tiles_patterns(bench):
    boards, answers = bench.public("sliding-tiles/korf100")
    ours, tuned = bench.measure(
        solve(bench, "", boards, answers.read_text()),
        bench.baseline("fifteen_ida", stdin=boards, expect=answers),
    )
    bench.faster("Korf's 100, table building included", ours, tuned, at_least=15)
    detail = f"{number(our_nodes(ours))} : {number(their_nodes(tuned))}, in {size(ours.peak_bytes)}"
    bench.report("their nodes", their_nodes(tuned) / our_nodes(ours), "x fewer", detail=detail)
