#!/usr/bin/env python3
"""flags.py STATEWALK ARGUMENT...: `solve ARGUMENT...` must give the same answers under any flags
that only ask for more output, or for threads."""

import json
import subprocess
import sys


def solve(*flags: str) -> str:
    command = [sys.argv[1], "solve", *sys.argv[2:], *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def answers_in(objects: str) -> list[str]:
    return [json.loads(line)["answer"] + "\n" for line in objects.splitlines()]


def main() -> int:
    plain = solve("--threads", "1")
    objects = solve("--format", "json", "--show")
    shown = "".join(
        f"{found['answer']}\n{found['picture']}\n"
        for found in map(json.loads, objects.splitlines())
    )
    comparisons = {
        "--threads": (solve("--threads", "3"), plain),
        "--stats": (solve("--stats"), plain),
        "--format": ("".join(answers_in(solve("--format", "json"))), plain),
        "--format with --show": ("".join(answers_in(objects)), plain),
        "--show": (solve("--show"), shown),
    }
    faults = [f"{flag} gives\n{a}and not\n{b}" for flag, (a, b) in comparisons.items() if a != b]
    print("\n".join(faults) or f"{len(comparisons)} sets of flags agree")
    return 1 if faults or not plain else 0


if __name__ == "__main__":
    sys.exit(main())
