"""Puzzles with hints, and answers in the time given."""

import json
import math
import random
import statistics
import subprocess
from pathlib import Path
from typing import Any

from harness import SOURCE, Bench, Skipped, benchmark
from values import BEST, cases_of, compare

TOUR = SOURCE / "docs" / "examples" / "tour.cpp"
TRIAL = SOURCE.parent / "shared" / "trials" / "anytime.cpp"
MEAN_OPTIMUM_OF_24_PUZZLES = 101  # Korf and Felner, 2002.


def answers(bench: Bench, words: str, *more: object, cases: Path) -> list[dict[str, Any]]:
    """The JSON object of each case, whether or not it is proved."""
    command = bench.statewalk(f"{words} --format json", *more, stdin=cases, exit_codes=(0, 3))
    return [json.loads(line) for line in bench.once(command).out.splitlines()]


def best_cost(answer: dict[str, Any]) -> float:
    return float(answer.get("best", answer).get("cost", math.inf))


@benchmark
def rover(bench: Bench) -> None:
    compare(bench, "rover", cases_of(bench, "rover"), at_most=0.2)


@benchmark
def foundry(bench: Bench) -> None:
    compare(bench, "foundry", cases_of(bench, "foundry"), at_most=0.2)


@benchmark
def samegame(bench: Bench) -> None:
    cases = cases_of(bench, "samegame")
    rival = bench.baseline("samegame_by_hand", 1000, folder=BEST, optimise="-O2", stdin=cases)
    theirs = bench.once(rival)
    scores = list(map(int, theirs.out.split()))
    words = f"solve samegame --best-so-far --time-limit {theirs.seconds / len(scores)}"
    plugin = bench.plugin(BEST / "samegame.cpp")
    ours = sum(map(best_cost, answers(bench, words, *plugin, cases=cases)))
    what = "samegame's score, to a beam of 1,000 in the same time"
    bench.report(what, ours / sum(scores), "x", at_least=0.9, detail=f"{ours:.0f} : {sum(scores)}")


def random_24_puzzle(rng: random.Random) -> str:
    while True:
        board = rng.sample(range(25), 25)
        tiles = [tile for tile in board if tile]
        if sum(a > b for i, a in enumerate(tiles) for b in tiles[i:]) % 2 == 0:
            return " ".join(map(str, board)) + "\n"


@benchmark
def twenty_four_puzzles(bench: Bench) -> None:
    rng = random.Random(1)
    cases = bench.file("24.in", [random_24_puzzle(rng) for _ in range(10)])
    found = answers(bench, "solve sliding-tiles --best-so-far --time-limit 2", cases=cases)
    mean = statistics.mean(map(best_cost, found))
    what = "ten 24-puzzles in 2 s each, to the mean optimum"
    bench.report(what, mean / MEAN_OPTIMUM_OF_24_PUZZLES, "x", at_most=1.3, detail=f"{mean} moves")


@benchmark
def open_microban(bench: Bench) -> None:
    levels, _ = bench.public("sokoban/microban")
    for level in (93, 144, 153):
        words = f"solve sokoban --best-so-far --time-limit 10 --case {level}"
        (found,) = answers(bench, words, cases=levels)
        detail = f"at least {found['bound']}" if "bound" in found else "proved"
        bench.report(f"Microban {level} in 10 s", best_cost(found), " pushes", detail=detail)


def random_tour(rng: random.Random, size: int, width: int) -> str:
    """The windows lie around the times of a tour that goes to one of the nearest three places."""
    points = [(rng.uniform(0, 50), rng.uniform(0, 50)) for _ in range(size)]
    at, time = points[0], 0.0
    lines, left = [f"{at[0]} {at[1]} 0 100000"], points[1:]
    while left:
        left.sort(key=lambda point: math.dist(at, point))
        to = left.pop(rng.randrange(min(3, len(left))))
        at, time = to, time + math.dist(at, to)
        opens, closes = max(0, time - rng.uniform(0, width)), time + rng.uniform(1, width)
        lines.append(f"{to[0]} {to[1]} {opens} {closes}")
    return "\n".join([str(size), *lines, ""])


@benchmark
def tours(bench: Bench) -> None:
    """The rival is a beam search on standard containers, with no paths, limits or cycles."""
    rng = random.Random(1)
    made = [random_tour(rng, size, width) for size in (22, 34, 46) for width in range(30, 211, 20)]
    cases = bench.file("tours.in", made)
    plugin = bench.plugin(TOUR)
    found = answers(bench, "solve tour --best-so-far --time-limit 2", *plugin, cases=cases)
    plain = answers(bench, "solve tour --time-limit 2", *plugin, cases=cases)
    if not TRIAL.exists():
        raise Skipped("no ../shared/trials/anytime.cpp")
    its_own_types = ("MoreIsBetter", "LessIsBetter", "AtMost", "Roughly")
    renames = [f"#define {name} Trial{name}\n" for name in its_own_types]
    lines = ["#include <boost/pfr.hpp>\n#include <statewalk/plugin.hpp>\n", *renames]
    source = bench.file("trial.cpp", [*lines, f'#include "{TRIAL}"\n'])
    flags = ["-std=c++20", "-O2", "-w", "-DMAXIMISE=0", f'-DDRAFT="{TOUR}"']
    library = bench.build / "framework" / "libstatewalk_framework.a"
    trial = bench.scratch / "trial"
    flags.append(f"-I{SOURCE}/framework/include")
    subprocess.run([bench.compiler, *flags, source, library, "-o", trial], check=True)

    def agrees(out: str) -> bool:
        proved = (pair for pair in zip(found, out.split()) if pair[0]["status"] == "solved")
        return all(ours["cost"] <= float(cost) + 1e-6 for ours, cost in proved)

    theirs = bench.once(bench.command(trial, 2, stdin=cases, expect=agrees))
    wanted = theirs.err.count("proved")
    for flag, run in (("", plain), (" with --best-so-far", found)):
        count = sum(answer["status"] == "solved" for answer in run)
        bench.report(f"of {len(made)} tours, proved in 2 s{flag}", count, at_least=wanted)
    ratios = [best_cost(ours) / float(cost) for ours, cost in zip(found, theirs.out.split())]
    bench.report("their cost, to the rival's", statistics.geometric_mean(ratios), "x", at_most=1.01)


@benchmark
def crates(bench: Bench) -> None:
    """It has cycles, states on the heap, and only an estimate."""
    plugin, cases = bench.plugin(BEST / "crates.cpp"), BEST / "crates.in"
    (greedy,) = answers(bench, "solve crates --engine greedy --time-limit 10", *plugin, cases=cases)
    bench.report("crates by greedy search", best_cost(greedy), " moves")
    for seconds in (1, 10):
        words = f"solve crates --best-so-far --time-limit {seconds}"
        (found,) = answers(bench, words, *plugin, cases=cases)
        bench.report(f"the same by --best-so-far in {seconds} s", best_cost(found), " moves")
