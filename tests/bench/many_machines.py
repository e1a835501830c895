"""statewalk-mpi against statewalk, on the states of 11 pancakes. It needs two idle cores."""

import math
import os
import re
import subprocess

from first_drafts import draft
from harness import Bench, Command, Measured, MiB, Skipped, benchmark

PANCAKES = 11


def on_ranks(bench: Bench, ranks: int, *arguments: object, **options: object) -> Command:
    """statewalk-mpi, which this builds, under its launcher."""
    cache = (bench.build / "CMakeCache.txt").read_text()
    launcher = re.search(r"^MPIEXEC_EXECUTABLE:FILEPATH=(/.*)", cache, re.MULTILINE)
    build = ["cmake", "--build", bench.build, "--target", "statewalk-mpi"]
    if not launcher or subprocess.run(build, capture_output=True).returncode != 0:
        raise Skipped("no statewalk-mpi: `./dev mpi 1 --version` installs MPI and builds it")
    open_mpi = (
        "OMPI_ALLOW_RUN_AS_ROOT=1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
        "OMPI_MCA_rmaps_base_oversubscribe=1",
        "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
    )
    driver = bench.build / "bin" / "statewalk-mpi"
    command: Command = bench.command(
        "env", *open_mpi, launcher[1], "-n", ranks, driver, *arguments, **options
    )
    return command


def statistic(run: Measured, row: str) -> float:
    return float(re.findall(rf"^  {row} +([\d.]+)", run.err, re.MULTILINE)[0])


@benchmark
def pancakes(bench: Bench) -> None:
    if len(os.sched_getaffinity(0)) < 2:
        raise Skipped("there is only one core")
    stack = bench.file("pancakes.in", " ".join(map(str, [PANCAKES, *range(1, PANCAKES + 1)])))
    words = ("count", "pancakes", stack, "--states", "--stats", *draft(bench, "pancakes"))

    def has_every_order(out: str) -> bool:
        return sum(map(int, out.split()[1::2])) == math.factorial(PANCAKES)

    alone = bench.statewalk("", *words, expect=has_every_order)
    one, two = bench.measure(alone, on_ranks(bench, 2, *words, expect=has_every_order))
    bench.faster("11 pancakes on two ranks, against one thread", two, one, at_least=1.4)
    bench.report("11 pancakes, peak memory of one process", one.peak_bytes / MiB, " MiB")

    half = ("--memory-limit", one.peak_bytes // 2)
    four = bench.once(on_ranks(bench, 4, *words, *half, expect=one.out))
    for ranks, run in ((2, two), (4, four)):
        peak = statistic(run, "peak memory of a rank")
        bench.report(
            f"{ranks} ranks, peak memory of a rank to that of one process",
            peak * MiB / one.peak_bytes,
            "x memory",
            at_most=0.5 if ranks == 4 else None,
            detail=f"{peak:.0f} MiB",
        )
        excess = 100 * (statistic(run, "fullest rank to mean") - 1)
        bench.report(f"{ranks} ranks, states of the fullest above the mean", excess, " %")
        bench.report(f"{ranks} ranks, sent a state", statistic(run, "bytes sent a state"), " bytes")
