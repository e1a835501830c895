"""The file of recorded commands, and the comparison of a result with its record."""

import difflib
import json
import math
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

INDENT = "    "


@dataclass
class Result:
    exit_code: int
    values: list[Any]

    def lines(self) -> list[str]:
        values = (json.dumps(value, ensure_ascii=False) for value in self.values)
        return [f"exit {self.exit_code}", *values]


@dataclass
class Entry:
    """A line `RULE [OPTION=VALUE...] $ COMMAND`, and the indented result below it."""

    line_number: int
    heading: str
    comments: list[str] = field(default_factory=list)
    result: Result | None = None

    @property
    def rule(self) -> str:
        return self.heading.split()[0]

    @property
    def options(self) -> dict[str, str]:
        words = shlex.split(self.heading.partition(" $ ")[0])[1:]
        return dict(word.split("=", 1) for word in words)

    @property
    def command(self) -> list[str]:
        return shlex.split(self.heading.partition(" $ ")[2])


def parse(text: str) -> list[Entry]:
    entries: list[Entry] = []
    comments: list[str] = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        if not line or line.startswith("#"):
            comments.append(line)
        elif not line.startswith(INDENT) and " $ " in line:
            entries.append(Entry(number, line, comments))
            comments = []
        elif line.startswith(INDENT + "exit ") and entries and entries[-1].result is None:
            entries[-1].result = Result(int(line.split()[1]), [])
        elif line.startswith(INDENT) and entries and entries[-1].result is not None:
            entries[-1].result.values.append(json.loads(line))
        else:
            raise ValueError(f"line {number} is neither a command nor part of a result")
    return entries


def lines_of(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from entry.comments
        yield entry.heading
        if entry.result is not None:
            yield from (INDENT + line for line in entry.result.lines())


def without_additions(actual: Any, recorded: Any) -> Any:
    """`actual`, less the keys that `recorded` lacks and any other way of writing a number."""
    if isinstance(actual, dict) and isinstance(recorded, dict):
        return {key: without_additions(actual[key], value)
                for key, value in recorded.items() if key in actual}
    if isinstance(actual, list) and isinstance(recorded, list):
        return [*map(without_additions, actual, recorded), *actual[len(recorded):]]
    if type(actual) in (int, float) and type(recorded) is float:
        return recorded if math.isclose(actual, recorded) else actual
    return actual


def difference(recorded: Result, actual: Result) -> list[str]:
    """The lines of a diff; none if the result keeps the record's promises."""
    now = Result(actual.exit_code, without_additions(actual.values, recorded.values))
    return list(difflib.unified_diff(recorded.lines(), now.lines(), "recorded", "now", lineterm=""))
