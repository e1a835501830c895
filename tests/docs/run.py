#!/usr/bin/env python3
"""run.py BUILD PAGE...: checks pages of the manual against the product.

```console  Lines `$ command`, each followed by its standard output, where `...` matches anything.
            A page is one bash session, in a scratch folder that looks like a built checkout, with
            statewalk on the PATH. A command may fail only if the page shows some of its output.
```cpp      Must appear, apart from indentation, in a file that the tests compile.
links       A relative one must lead to a file, and to a heading if it names one.
"""

import dataclasses
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
COMPILED = ("docs/examples", "problems", "drivers/template")
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclasses.dataclass
class Step:
    line: int
    command: str
    shown: str = ""


def line_of(text, offset):
    return text.count("\n", 0, offset) + 1


def blocks(text, language):
    """The first line's number and the lines of each fenced block."""
    for fence in FENCE.finditer(text):
        if fence[2] == language:
            lines = [line.removeprefix(fence[1]) for line in fence[3].splitlines()]
            yield line_of(text, fence.start(3)), lines


def prose(text):
    """The text with its fenced blocks blanked, line for line."""
    return FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), text)


def is_unfinished(command):
    document = re.search(r"(?<!<)<< *['\"]?(\w+)", command)
    if document:
        return document[1] not in command.split("\n")[1:]
    return command.endswith(("\\", "|", "&&"))


def steps_of(first, lines):
    steps = []
    for number, line in enumerate(lines, first):
        if steps and is_unfinished(steps[-1].command):
            steps[-1].command += "\n" + line.removeprefix("> ")
        elif line.startswith("$ "):
            steps.append(Step(number, line[2:]))
        else:
            steps[-1].shown += line + "\n"
    return steps


def matches(shown, out):
    """Blanks at the end of a line, and empty lines at the very end, are not compared."""
    shown, out = (re.sub(r" +$", "", text, flags=re.MULTILINE).rstrip() for text in (shown, out))
    # A line of dots alone may also stand for no line.
    first, *rest = re.split(r"^\.\.\.\n|\n\.\.\.\Z|\.\.\.", shown, flags=re.MULTILINE)
    if not rest or not out.startswith(first):
        return shown == out
    at = len(first)
    for part in rest[:-1]:
        if (at := out.find(part, at)) < 0:
            return False
        at += len(part)
    return out[at:].endswith(rest[-1])


def run_session(steps, build):
    """The exit code, output and errors of each step."""
    with tempfile.TemporaryDirectory(prefix="statewalk-docs-") as name:
        logs, work = Path(name), Path(name) / "work"
        for folder in ("docs", "problems", "tests/data"):
            if (SOURCE / folder).exists():
                shutil.copytree(SOURCE / folder, work / folder)
        (work / "build").mkdir()
        (work / "build" / "examples").symlink_to(build / "examples")
        script = "".join(
            f'{{ {step.command}\n}} >"$LOGS/{n}.out" 2>"$LOGS/{n}.err"\n'
            f'code=$?; echo $code >"$LOGS/{n}.code"; (exit $code)\n'
            for n, step in enumerate(steps)
        )
        path = f"{build / 'bin'}:{os.environ['PATH']}"
        subprocess.run(
            ["bash", "-c", script],
            cwd=work,
            env=os.environ | {"PATH": path, "LOGS": name, "STATEWALK_PLUGIN_PATH": ""},
            stdin=subprocess.DEVNULL,
            check=False,
        )
        return [
            [(logs / f"{n}.{end}").read_text(errors="replace") for end in ("code", "out", "err")]
            for n in range(len(steps))
            if (logs / f"{n}.code").exists()
        ]


def console_faults(text, build):
    steps = []
    for first, lines in blocks(text, "console"):
        if lines and lines[0].startswith("$ "):
            steps += steps_of(first, lines)
        else:
            yield first, "a console block must begin with `$ `"
    results = run_session(steps, build) if steps else []
    for step, (code, out, err) in zip(steps, results):
        # Above 3 is no exit code of statewalk's: a crash, a sanitizer, a command not found.
        failed = int(code) > 3 or (int(code) > 0 and not step.shown.replace("...", "").strip())
        if failed or not matches(step.shown, out):
            yield step.line, (
                f"$ {step.command}\n--- the page shows\n{step.shown}"
                f"--- it exited with {int(code)} and printed\n{out}--- with the errors\n{err}"
            )
    if len(results) < len(steps):
        yield steps[len(results)].line, "the shell ended here"


def unindented(lines):
    return "\n" + "".join(line.strip() + "\n" for line in lines)


def code_faults(text):
    files = [file for folder in COMPILED for file in (SOURCE / folder).rglob("*.[ch]pp")]
    sources = [unindented(file.read_text().splitlines()) for file in files]
    for first, lines in blocks(text, "cpp"):
        if not any(unindented(lines) in source for source in sources):
            yield first, f"this code is in no file under {', '.join(COMPILED)}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(text, page):
    text = re.sub(r"`[^`\n]*`", "code", prose(text))
    for link in re.finditer(r"""(?:\]\(|(?:src|href)=")(?![a-z]+:)([^)"\s]+)""", text):
        name, _, anchor = link[1].partition("#")
        target = page.parent / name if name else page
        if not target.exists():
            yield line_of(text, link.start()), f"there is no file {name}"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield line_of(text, link.start()), f"{target.name} has no heading #{anchor}"


def faults(page, build):
    text = page.read_text()
    return [*link_faults(text, page), *code_faults(text), *console_faults(text, build)]


def main(build, *pages):
    found = [(page, *fault) for page in pages for fault in faults(Path(page), Path(build).resolve())]
    for page, line, message in found:
        print(f"{page}:{line}: {message}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
