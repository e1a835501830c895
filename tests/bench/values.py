"""Drafts that ask for scores, counts and winners, against plain programs."""

import random
import subprocess
import sys
from pathlib import Path

from harness import DRAFTS, Bench, Measured, benchmark

BEST = DRAFTS / "best"
PICKERS_STATES = 4_615_220  # Pairs of columns that two pickers can be in, over 400 rows of 120.


def compare(bench: Bench, name: str, cases: Path, at_most: float) -> Measured:
    rival = bench.baseline(f"{name}_by_hand", folder=BEST, optimise="-O2", stdin=cases)
    flags = bench.plugin(BEST / f"{name}.cpp")
    draft = bench.statewalk(f"solve {name}", *flags, stdin=cases, expect=bench.once(rival).out)
    runs: list[Measured] = bench.measure(draft, rival)
    bench.time_ratio(f"{name}, to a program for it", runs[0], runs[1], at_most=at_most)
    return runs[0]


def cases_of(bench: Bench, name: str) -> Path:
    subprocess.run([sys.executable, BEST / "make_inputs.py", bench.scratch], check=True)
    return Path(bench.scratch / f"{name}.in")


@benchmark
def orchard(bench: Bench) -> None:
    cases = cases_of(bench, "orchard")
    ours = compare(bench, "orchard", cases, at_most=0.5)
    text = (BEST / "orchard.cpp").read_text()
    for old, new in (
        ("unsigned open;", "std::bitset<32> open;"),
        ("(s.open >> tap[s.at] & 1)", "s.open[tap[s.at]]"),
        ("s.open | 1u << tap[s.at]", "s.open.set(tap[s.at])"),
    ):
        text = text.replace(old, new)
    flags = bench.plugin(bench.file("orchard_bitset.cpp", text))
    bits = bench.measure(bench.statewalk("solve orchard", *flags, stdin=cases, expect=ours.out))
    bench.time_ratio("the same with a std::bitset, to an unsigned", bits, ours, at_most=1.15)


@benchmark
def pickers(bench: Bench) -> None:
    ours = compare(bench, "pickers", cases_of(bench, "pickers"), at_most=4)
    bench.report("its memory a state", ours.peak_bytes / PICKERS_STATES, " bytes", at_most=40)


@benchmark
def flights(bench: Bench) -> None:
    compare(bench, "flights", cases_of(bench, "flights"), at_most=1.5)


@benchmark
def chase(bench: Bench) -> None:
    compare(bench, "chase", cases_of(bench, "chase"), at_most=1)


@benchmark
def rising(bench: Bench) -> None:
    """A start in each of 250,000 cells, on a rough slope."""
    pick = random.Random(1).randrange
    rows = (" ".join(str(row + col + pick(4)) for col in range(500)) for row in range(500))
    cases = bench.file("rising.in", "\n".join(["500 500", *rows, ""]))
    compare(bench, "rising", cases, at_most=3)
