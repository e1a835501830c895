"""Writes NAME.in for each of the five puzzles into the folder given as the argument."""

import argparse
import random
from pathlib import Path

Board = list[list[str]]


def scatter(rng: random.Random, side: int, walls: float) -> Board:
    """A square of random walls, with S and G in clearings at opposite corners."""
    board = [["#" if rng.random() < walls else "." for _ in range(side)] for _ in range(side)]
    for row in range(3):
        for col in range(3):
            board[row][col] = board[-1 - row][-1 - col] = "."
    board[0][0], board[-1][-1] = "S", "G"
    return board


def text(board: Board) -> str:
    return "".join("".join(row) + "\n" for row in board)


def mirror(rng: random.Random) -> str:
    side = 56
    return f"{side} {side}\n" + text(scatter(rng, side, 0.2)) + text(scatter(rng, side, 0.2))


def die(rng: random.Random) -> str:
    side = 600
    return f"{side} {side} 6\n" + text(scatter(rng, side, 0.2))


def klotski(_: random.Random) -> str:
    """The classic board, and the same with a fifth column."""
    classic = "5 4 3 1\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n"
    wider = "5 5 3 3\nAABCK\nAABCK\nDEEFL\nDGHFL\nI..JM\n"
    return classic + wider


def fuel(rng: random.Random) -> str:
    side, tank = 300, 60
    board = scatter(rng, side, 0.2)
    for row in board:
        for col, cell in enumerate(row):
            if cell == "." and rng.random() < 0.01:
                row[col] = str(rng.randint(1, 9))
    return f"{side} {side} {tank}\n" + text(board)


def racetrack(rng: random.Random) -> str:
    """A track that winds round three long walls, with a little debris."""
    side = 160
    board = scatter(rng, side, 0.02)
    for number in (1, 2, 3):
        for col in range(side * 3 // 4):
            board[number * side // 4][col if number % 2 else -1 - col] = "#"
    return f"{side} {side}\n" + text(board)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for make in (mirror, die, klotski, fuel, racetrack):
        (folder / f"{make.__name__}.in").write_text(make(random.Random(2)))


if __name__ == "__main__":
    main()
