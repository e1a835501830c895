#!/usr/bin/env python3
"""flags.py STATEWALK ARGUMENT...: `solve ARGUMENT...` must give the same answers under any flags
that only ask for more output, or for threads."""

import json
import subprocess
import sys


def solve(*flags: str) -> str:
    command = [sys.argv[1], "solve", *sys.argv[2:], *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def lines_of(text: str) -> str:
    """JSON leaves out the empty line that some judges want after an answer."""
    return "".join(line + "\n" for line in text.splitlines() if line)


def fields_in(objects: str, *names: str) -> str:
    cases = map(json.loads, objects.splitlines())
    return lines_of("\n".join(case[name] for case in cases for name in names))


def main() -> int:
    plain = solve("--threads", "1")
    objects = solve("--format", "json", "--show")
    comparisons = {
        "--threads": (solve("--threads", "3"), plain),
        "--stats": (solve("--stats"), plain),
        "--format": (fields_in(solve("--format", "json"), "answer"), lines_of(plain)),
        "--format with --show": (fields_in(objects, "answer"), lines_of(plain)),
        "--show": (lines_of(solve("--show")), fields_in(objects, "answer", "picture")),
    }
    faults = [f"{flag} gives\n{a}and not\n{b}" for flag, (a, b) in comparisons.items() if a != b]
    print("\n".join(faults) or f"{len(comparisons)} sets of flags agree")
    return 1 if faults or not plain else 0


if __name__ == "__main__":
    sys.exit(main())
