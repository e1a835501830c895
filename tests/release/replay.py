"""Replays a release's recorded commands, or records those that have no result yet."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from promises import names, promised
from recording import Entry, Result, difference, lines_of, parse

HANG_SECONDS = 300


def take_redirection(words: list[str], sign: str) -> str | None:
    if sign not in words:
        return None
    at = words.index(sign)
    del words[at]
    return words.pop(at)


def run(entry: Entry, driver: Path, folder: Path) -> tuple[Result, str]:
    """The promised part of what the command does in `folder`, and its standard error."""
    words, options = entry.command, entry.options
    environment = {key: value for key, value in os.environ.items()
                   if key != "STATEWALK_PLUGIN_PATH"}
    environment["PATH"] = os.pathsep.join([str(driver.parent), *os.get_exec_path()])
    while "=" in words[0]:
        key, value = words.pop(0).split("=", 1)
        environment[key] = value
    source, copy = take_redirection(words, "<"), take_redirection(words, ">")
    with open(folder / source if source else os.devnull, "rb") as stdin:
        done = subprocess.run(words, stdin=stdin, capture_output=True, cwd=folder, env=environment,
                              timeout=HANG_SECONDS)
    if copy:
        (folder / copy).write_bytes(done.stdout)
    notes = done.stderr.decode(errors="replace")
    try:
        output = (folder / options["file"]).read_bytes() if "file" in options else done.stdout
        values = promised(entry.rule, output, options)
        values += [f"wrote {name}" for name in sorted(names(options, "writes"))
                   if (folder / name).is_file()]
    except (OSError, ValueError) as error:
        raise ValueError(f"exit {done.returncode}, and {error}\n{notes}") from error
    return Result(done.returncode, values), notes


def faults(entry: Entry, driver: Path, folder: Path, record: bool) -> list[str]:
    try:
        actual, notes = run(entry, driver, folder)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return str(error).splitlines()
    if entry.result is None:
        if not record:
            return ["no result is recorded"]
        entry.result = actual
    lines = difference(entry.result, actual)
    return lines and lines + [f"standard error: {line}" for line in notes.splitlines()[:10]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the frozen folder, with recording.txt")
    parser.add_argument("prefix", type=Path, help="a build tree or prefix, with bin/statewalk")
    parser.add_argument("built", type=Path, help="where build.cmake built the frozen projects")
    parser.add_argument("--record", action="store_true", help="fill in the missing results")
    arguments = parser.parse_args()
    driver = arguments.prefix.resolve() / "bin" / "statewalk"
    if not driver.is_file():
        parser.error(f"there is no {driver}")
    recording = arguments.release / "recording.txt"
    entries = parse(recording.read_text(encoding="utf-8"))

    passed = failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(arguments.release, Path(scratch) / "release"))
        (folder / "built").symlink_to(arguments.built.resolve())
        for entry in entries:
            where = f"{recording}:{entry.line_number}: {entry.heading}"
            if "needs" in entry.options and not shutil.which(entry.options["needs"]):
                print(f"{where}\n  skipped: {entry.options['needs']} is not on the PATH")
            elif lines := faults(entry, driver, folder, arguments.record):
                print(where, *lines, sep="\n  ")
                failed += 1
            else:
                passed += 1
    if arguments.record:
        recording.write_text("".join(line + "\n" for line in lines_of(entries)), encoding="utf-8")
    print(f"{passed} of {len(entries)} commands are as recorded; {failed} differ.")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
