#!/usr/bin/env python3
"""Runs the benchmarks and prints each figure beside its target.

Exits with 1 if a program gave a wrong answer. A missed target shows in the table alone, since it
depends on the machine.
"""

import argparse
import collections
import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import HERE, SOURCE, Bench, Failed, Row, Skipped


def discover():
    """Every benchmark, by its name: FILE/FUNCTION."""
    found = {}
    for path in sorted(HERE.glob("*.py")):
        if path.stem not in ("run", "harness"):
            for name, member in vars(importlib.import_module(path.stem)).items():
                if getattr(member, "is_benchmark", False):
                    found[f"{path.stem}/{name}".replace("_", "-")] = member
    return found


def print_row(row):
    line = f"{row.what:<58} {row.detail:>22} {row.figure:>15} {row.target:>18}  {row.verdict}"
    print(line.rstrip(), flush=True)


def parse_arguments():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help="a part of a benchmark's name")
    parser.add_argument("--list", action="store_true", help="print the names and stop")
    parser.add_argument("--build", type=Path, default=SOURCE / "build", help="the build tree")
    parser.add_argument(
        "--cpu-time", action="store_true", help="measure processor time, for a busy machine"
    )
    arguments = parser.parse_args()
    every = discover()
    parts = [name.replace("_", "-") for name in arguments.names] or [""]
    for part in parts:
        if not any(part in name for name in every):
            parser.error(f"no benchmark matches '{part}'. They are:\n  " + "\n  ".join(every))
    return arguments, {name: every[name] for name in every if any(part in name for part in parts)}


def main():
    arguments, chosen = parse_arguments()
    if arguments.list:
        print("\n".join(chosen))
        return 0

    verdicts = collections.Counter()

    def on_row(row):
        verdicts[row.verdict] += 1
        print_row(row)

    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory(prefix="statewalk-bench-") as scratch:
        bench = Bench(build, Path(scratch), on_row, arguments.cpu_time)
        compiler = subprocess.check_output([bench.compiler, "--version"], text=True).split("\n")[0]
        clock = "processor" if arguments.cpu_time else "wall"
        print(f"{compiler}; {len(os.sched_getaffinity(0))} cores; {clock} time, whole process\n")
        print_row(Row("", "ours : theirs", "figure", "target"))
        for name, run in chosen.items():
            print(f"[{name}]", flush=True)
            try:
                run(bench)
            except (Skipped, Failed) as reason:
                verdict = "skipped" if isinstance(reason, Skipped) else "FAILED"
                verdicts[verdict] += 1
                print(f"{verdict}: {reason}", flush=True)
    kinds = ("met", "MISSED", "skipped", "FAILED")
    print("\n" + ", ".join(f"{verdicts[kind]} {kind.lower()}" for kind in kinds))
    return 1 if verdicts["FAILED"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
