#!/usr/bin/env python3
"""includes.py SOURCE: fails if an #include points the wrong way between the parts.

docs/architecture.md draws the parts.
"""

import posixpath
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

# From the bottom up. A part may include itself, and those on lower lines.
LINES = (
    ("core",),
    ("prune", "grid"),
    ("search", "judge"),
    ("walk",),
    ("space",),
    ("check", "graph"),
    ("plugin",),
    ("problems",),
    ("drivers",),
)
HEIGHT = {part: height for height, line in enumerate(LINES) for part in line}

PUBLIC = "framework/include/statewalk/"
PRIVATE = "framework/src/"
METHODS = PRIVATE + "walk/methods/"
# Headers whose folder is not their part.
HOMES = {
    PUBLIC + "generator.hpp": "check",
    PUBLIC + "plugin/detail/registration.hpp": "core",
    PUBLIC + "plugin/settings.hpp": "space",
    PUBLIC + "search/fold.hpp": "space",
    PUBLIC + "search/solver.hpp": "plugin",
}
INCLUDE = re.compile(r'\s*#\s*include\s*(?:<statewalk/(?P<public>[^>]+)>|"(?P<own>[^"]+pp)")')
NO_CODE = re.compile(r"\s*(//.*|#\s*(include|pragma)\b.*)?")

# The text of each file, by its path from the top of the project.
Sources = Mapping[str, str]


def part_of(path: str) -> str:
    if path in HOMES:
        return HOMES[path]
    for root in (PUBLIC, PRIVATE):
        if path.startswith(root):
            folder, slash, _ = path.removeprefix(root).partition("/")
            return folder if slash else "plugin"  # Such as plugin.hpp: what an author includes.
    return path.partition("/")[0]


def only_forwards(text: str) -> bool:
    return all(NO_CODE.fullmatch(line) for line in text.splitlines())


def included_by(path: str, sources: Sources) -> Iterator[tuple[int, str]]:
    """Each line number and file of the project. A header that forwards stands for its targets."""
    for number, line in enumerate(sources[path].splitlines(), 1):
        if not (match := INCLUDE.match(line)):
            continue
        if match["public"]:
            target = PUBLIC + match["public"]
        else:
            roots = (posixpath.dirname(path) + "/", "drivers/", PRIVATE)
            places = (posixpath.normpath(root + match["own"]) for root in roots)
            target = next((place for place in places if place in sources), "")
            if not target:  # The build generates it.
                continue
        if target in sources and only_forwards(sources[target]):
            yield from ((number, further) for _, further in included_by(target, sources))
        else:
            yield number, target


def objection(path: str, target: str) -> str | None:
    part, other = part_of(path), part_of(target)
    if part not in HEIGHT or other not in HEIGHT:
        return "one of the two belongs to no part"
    if part in ("drivers", "problems") and target.startswith(PRIVATE):
        return "that header is private to the framework"
    if path.startswith(METHODS) and target.startswith(PRIVATE + "walk/"):
        return None if target.startswith(METHODS) else "the methods lie below the rest of walk"
    if (part, other) == ("search", "grid"):
        return "engines know no grids"
    if part != other and HEIGHT[other] >= HEIGHT[part]:
        return f"{other} does not lie below {part}"
    return None


def faults(sources: Sources) -> list[str]:
    return [
        f"{path}:{number}: includes {target}, but {reason}"
        for path, text in sorted(sources.items())
        if not (path.startswith(PUBLIC) and only_forwards(text))
        for number, target in included_by(path, sources)
        if (reason := objection(path, target))
    ]


def main(source: Path) -> int:
    sources = {
        path.relative_to(source).as_posix(): path.read_text(encoding="utf-8")
        for folder in ("framework", "problems", "drivers")
        for path in (source / folder).rglob("*.[ch]pp")
    }
    found = faults(sources)
    print(*found, f"{len(found)} wrong includes in {len(sources)} files", sep="\n")
    return 1 if found or not sources else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
