"""How far the subcommands overrun a time and a memory limit, on a large case of each puzzle."""

import os
import random
import shutil
from collections.abc import Iterable, Iterator

from harness import Bench, MiB, benchmark

SECONDS = 1
MEMORY = 200 * MiB
LIMITS = f"--time-limit {SECONDS} --memory-limit 200M"

# Each with the number of time limits that it has. `list` and `new` take none.
COMMANDS = (
    ("solve", 1),
    ("solve --engine dfs", 1),
    ("solve --show", 1),
    ("solve --format json", 1),
    ("solve --all", 1),
    ("solve --all --format json", 1),
    ("solve --compare-pruners", 1),
    ("solve --compare-engines", 1),
    ("play", 1),
    ("count", 1),
    ("count --states", 1),
    ("analyze", 1),
    ("analyze --graph board", 1),
    ("check", 1),
    ("export --format json", 3),
    ("export --format html --graph search", 3),
    ("export --format graphml --graph board", 3),
    ("export --format svg", 3),
)


def room(rows: int, cols: int, first: str, last: str) -> list[str]:
    cells = first + "." * (rows * cols - 2) + last
    return [cells[row * cols:(row + 1) * cols] for row in range(rows)]


def hall(rows: list[str]) -> list[str]:
    width = max(map(len, rows))
    return ["#" * (width + 2), *(f"#{row:{width}}#" for row in rows), "#" * (width + 2)]


def large_cases() -> Iterator[tuple[str, str, Iterable[str]]]:
    """A puzzle, a name and the lines of one case."""
    chance = random.Random(1)
    ice = [chance.choices("00001", k=200) for _ in range(200)]
    ice[100][100], ice[-1][-1] = "2", "3"
    snake = ["E" * 4999 + "S", "S" + "W" * 4999] * 2500
    boxes = " " + "$" * 300 + "  " + "." * 300 + "  "
    yield "tempter", "room", ["3000 3000 8000000", *room(3000, 3000, "S", "D")]
    yield "tempter", "corridor", ["1 100000 99999", *room(1, 100000, "S", "D")]
    yield "robot-motion", "snake", ["5000 5000 1", *snake]
    yield "curling", "ice", ["200 200", *map(" ".join, ice)]
    yield "dungeon-master", "cube", ["200 200 200", *room(200 * 200, 200, "S", "E")]
    yield "rescue", "field", ["3000 3000", *room(3000, 3000, "r", "a")]
    yield "grid-paths", "free", ["?" * 48]
    yield "knights-journey", "strip", ["1", "1000 26"]
    yield "sliding-tiles", "5x5", [" ".join(map(str, [0, *range(24, 0, -1)]))]
    yield "sokoban", "boxes", hall(["@", "", boxes, "", ""])


@benchmark
def overrun(bench: Bench) -> None:
    late: list[tuple[float, str]] = []
    large: list[tuple[float, str]] = []

    def run(what: str, limits: int, words: str, *more: object) -> None:
        # Exit code 2 is a refusal, such as that of a board graph where there is no board.
        command = bench.statewalk(words, *more, threads=None, exit_codes=(0, 1, 2, 3), timeout=60)
        measured = bench.once(command)
        late.append((measured.seconds - limits * SECONDS, what))
        large.append((100 * (measured.peak_bytes / MEMORY - 1), what))

    for puzzle, name, lines in large_cases():
        case = bench.file("large.in", (line + "\n" for line in lines))
        for words, limits in COMMANDS:
            if words.endswith("svg") and shutil.which("dot") is None:
                continue
            output = ("-o", os.devnull) if words.startswith("export") else ()
            run(f"{puzzle} {name}: {words}", limits, f"{words} {puzzle} {LIMITS}", case, *output)
        # The program is wrong at once. Finding its smallest case is many cases, each with a limit.
        stress = f"stress {puzzle} --cases 1 --one-pass {LIMITS}"
        run(f"{puzzle}: stress", 1, stress, "--", "true")
        mine = f"generate {puzzle} --cases 1 --size 300 --hardest 1 {LIMITS}"
        run(f"{puzzle}: generate --hardest", 1, mine)

    for figures, unit, target in ((late, " s", 0.3), (large, "%", 25)):
        for place, (figure, what) in enumerate(sorted(figures, reverse=True)[:5]):
            label = f"worst of {len(figures)}" if place == 0 else "next"
            bench.report(what[:58], max(figure, 0), unit, at_most=target, detail=label)
