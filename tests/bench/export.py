"""Exporting takes time and memory in proportion to the graph."""

import os

from harness import benchmark


@benchmark
def export_scaling(bench):
    def export(states):
        # An open maze has far more walks than are asked for, so --max-nodes sets the size.
        maze = bench.file("open.in", "6 6 35\nS.....\n" + "......\n" * 4 + ".....D\n0 0 0\n")
        return bench.statewalk(
            "export tempter", maze, "--max-nodes", states, "-o", os.devnull, expect=""
        )

    large, small = bench.measure(export(1_000_000), export(100_000))
    bench.time_ratio("1,000,000 states to DOT against 100,000", large, small, at_most=12)
    bench.memory_ratio("the same", large, small, at_most=12)
