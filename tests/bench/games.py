"""Two-player games."""

from harness import HERE, Bench, benchmark

POSITIONS = 3_945_711  # Of Connect Four on five columns of four.


@benchmark
def connect_four(bench: Bench) -> None:
    board = bench.file("connect_four.in", "5 4\n")
    plugin = bench.plugin(HERE / "connect_four.cpp")
    run = bench.measure(
        bench.statewalk("solve connect-four", board, *plugin, expect=f"{POSITIONS} draw\n")
    )
    bench.report("every position of Connect Four on 5 x 4", run.seconds, " s")
    bench.report("its memory for each position", run.peak_bytes / POSITIONS, " bytes")
