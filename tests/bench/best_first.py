"""Breadth-first search and A*: whole state spaces, Sokoban, and growth with the size of a grid."""

import json
import random
import re

from harness import Failed, benchmark, duration

# OEIS A089473.
EIGHT_PUZZLE = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
]  # fmt: skip


def layers(out):
    return [tuple(map(int, line.split())) for line in out.splitlines()]


@benchmark
def count_states(bench):
    board = bench.file("2x5.in", "0 1 2 3 4 5 6 7 8 9\n")
    ours, flat = bench.measure(
        bench.statewalk("count sliding-tiles --states --set width=5", stdin=board),
        bench.baseline("sliding_bfs", "flat"),
    )
    found = layers(ours.out)
    states = sum(count for _, count in found)
    depth_sum = sum(depth * count for depth, count in found)
    summary = f"{states} states, max depth {found[-1][0]}, depth sum {depth_sum}\n"
    if states != 1_814_400 or summary != flat.out:
        raise Failed(f"counted {summary!r}, but the baseline {flat.out!r}")
    bench.time_ratio("the 1,814,400 states of 2x5 tiles against a flat set", ours, flat, at_most=1)
    bench.memory_ratio("the same in memory", ours, flat, at_most=1 / 3)


@benchmark
def eight_puzzle(bench):
    board = bench.file("3x3.in", "0 1 2 3 4 5 6 7 8\n")
    expect = "".join(f"{depth} {count}\n" for depth, count in enumerate(EIGHT_PUZZLE))
    run = bench.measure(bench.statewalk("count sliding-tiles --states", stdin=board, expect=expect))
    bench.report("the 8-puzzle's states by depth, equal to A089473", run.seconds * 1000, " ms")


def pushes_in(level, letters):
    """Plays LURD letters on an XSB level. None unless they are legal and solve it."""
    tiles = {
        complex(x, y): tile for y, row in enumerate(level.splitlines()) for x, tile in enumerate(row)
    }
    walls, boxes, goals, (player,) = (
        {at for at, tile in tiles.items() if tile in kinds} for kinds in ("#", "$*", ".*+", "@+")
    )
    for letter in letters:
        step = {"l": -1, "u": -1j, "r": 1, "d": 1j}[letter.lower()]
        player += step
        if player in walls or (player in boxes) != letter.isupper():
            return None
        if letter.isupper():
            if player + step in walls or player + step in boxes:
                return None
            boxes ^= {player, player + step}
    return sum(map(str.isupper, letters)) if boxes == goals else None


@benchmark
def microban(bench):
    cases, answers = bench.public("sokoban/microban")
    levels = re.findall(r"(?:^ *#[#.$*@+ ]*\n)+", cases.read_text(), re.MULTILINE)
    run = bench.once(
        bench.statewalk(
            "solve sokoban --format json --time-limit 10", stdin=cases, exit_codes=(0, 3)
        )
    )
    results = map(json.loads, run.out.splitlines())
    times, unsolved = [], []
    for level, listed, result in zip(levels, answers.read_text().split(), results, strict=True):
        if result["status"] == "unknown":
            unsolved.append(str(result["case"]))
            continue
        pushes = pushes_in(level, "".join(result.get("moves", [])))
        if result["answer"] != str(pushes) or listed not in ("?", result["answer"]):
            raise Failed(f"level {result['case']}: {result['answer']}, replayed {pushes}, not {listed}")
        times.append(result["stats"]["seconds"])
    what = "microban levels solved in 10 s each, and replayed"
    missed = "not " + ", ".join(unsolved) if unsolved else ""
    bench.report(what, len(times), at_least=150, detail=missed)
    bench.report("those levels in all", sum(times), " s", detail=f"slowest {duration(max(times))}")


def random_rows(count, width, cells):
    pick = random.Random(width)
    return ["".join(pick.choices(cells, k=width)) for _ in range(count)]


def dungeon(side):
    """The exit is walled in, so the search must visit all that it can reach."""
    rows = random_rows(side * side, side, "....#")
    rows[0] = "S" + "." * (side - 1)
    rows[-1] = rows[-1][:-2] + "#E"
    for row in (-2, -1 - side):
        rows[row] = rows[row][:-1] + "#"
    levels = ("\n".join(rows[at : at + side]) + "\n\n" for at in range(0, len(rows), side))
    return f"{side} {side} {side}\n{''.join(levels)}0 0 0\n"


def prison(side):
    """The same for the prisoner."""
    rows = random_rows(side, side, "...x#")
    rows[0] = "r" + "." * (side - 1)
    rows[-2:] = rows[-2][:-1] + "#", rows[-1][:-2] + "#a"
    return f"{side} {side}\n" + "\n".join(rows) + "\n"


def report_growth(bench, puzzle, make, sides, expect):
    """`sides` give 10 and 100 times the judge's cells. Linear growth is then tenfold; time is
    allowed half as much again, because the larger grid outgrows the processor's caches."""
    small, large = bench.measure(
        *(
            bench.statewalk(
                f"solve {puzzle}", stdin=bench.file(f"{puzzle}-{side}.in", make(side)), expect=expect
            )
            for side in sides
        )
    )
    bench.time_ratio(f"{puzzle} at 100x the judge's cells against 10x", large, small, at_most=15)
    bench.memory_ratio("the same in memory", large, small, at_most=10)


@benchmark
def dungeon_growth(bench):
    report_growth(bench, "dungeon-master", dungeon, (65, 140), "Trapped!\n")


@benchmark
def rescue_growth(bench):
    hopeless = "Poor ANGEL has to stay in the prison all his life.\n"
    report_growth(bench, "rescue", prison, (633, 2000), hopeless)
