#!/usr/bin/env python3
"""errors.py SOURCE COMPILER [FLAG...]: each slip, made in the ice maze, must be refused by one
short error that speaks of the puzzle."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

MOST_LINES = 25
QUESTION = "Question question() const { return shortest(); }"
APPLY = "State apply(State at, Transition way) const {"


class Slip(NamedTuple):
    said: str
    edits: dict[str, str]
    most_errors: int = 1
    also_said: str = ""  # A regular expression.


def added(said: str, member: str) -> Slip:
    return Slip(said, {QUESTION: member})


def with_state(said: str, members: str) -> Slip:
    """Adds a puzzle whose state has `members`, and registers that one."""
    puzzle = f"""struct Other {{
      struct Inner {{ {members} }};
      struct State {{ grid::Cell at; Inner inner; }};
      using Transition = int;
      State initial() const {{ return {{}}; }}
      bool is_goal(const State&) const {{ return true; }}
      void transitions(const State&, auto&& offer) const {{ offer(0); }}
      State apply(State state, int) const {{ return state; }}
      static Other read(judge::Reader&) {{ return {{}}; }}
    }};
    STATEWALK_PLUGIN(Other,"""
    return Slip(said, {"STATEWALK_PLUGIN(IceMaze,": puzzle})


SLIPS = (
    Slip("needs `State apply(State, Transition) const`", {" apply(": " misspelt("}),
    Slip("needs `bool is_goal", {"is_goal(State at) const": "is_goal(State at)"}),
    Slip("needs `two_player::Verdict verdict", {"bool is_goal(": "bool verdict("}),
    Slip(
        "needs `two_player::Verdict verdict",
        {"bool is_goal(": "two_player::Verdict verdict(State); bool is_over("},
    ),
    added("`cost` must be const", "int cost(State, Transition) { return 2; }"),
    Slip("changes a copy", {APPLY: APPLY.replace("State", "void", 1), "return at;": ""}),
    Slip("`offer` takes a Transition", {"offer(way)": "offer(at + way)"}),
    Slip(
        "takes the state first",
        {
            "STATEWALK_PLUGIN(IceMaze,": "struct Up { using State = int; using Transition = char;"
            "int initial() const; bool is_goal(int) const; void transitions(int, auto&&) const {}"
            "int apply(int, char) const; int cost(char, int) const;"
            "static Up read(judge::Reader&); }; STATEWALK_PLUGIN(Up,"
        },
    ),
    with_state("std::array in place of the C array", "int keys[4]; int count;"),
    with_state("in place of the bit-field", "int count; unsigned keys : 6;"),
    with_state(
        "make its base a member",
        "struct Row : std::vector<int> { int at; }; Row row;",
    ),
    with_state("needs its own `==`", "class Secret { int at = 0; }; Secret secret;"),
    Slip(
        "ambiguous",
        {"IceMaze {": "Effort {", "IceMaze read": "Effort read", "(IceMaze,": "(Effort,"},
        most_errors=2,
        # clang stops at the two candidates.
        also_said="is taken|found by name lookup is 'statewalk::Effort'",
    ),
    added("`static constexpr judge::Format format`", "judge::Format format{};"),
    added("to return the text", "void output(const Outcome&) const {}"),
    added("`std::string answer(Solver&) const`", "void answer(Solver&) const {}"),
    added("must return a std::tuple", "int pruners() const { return 0; }"),
    added(
        "as its `cost` is floating",
        "double cost(State, Transition) const { return 0.5; }"
        "std::string output(const Result<Transition>&) const { return {}; }",
    ),
    Slip(
        "`grid::Walk walk() const`",
        {
            "STATEWALK_PLUGIN(IceMaze,": "struct Walker { grid::Walk walk() { return {}; }"
            "static Walker read(judge::Reader&) { return {}; } }; STATEWALK_PLUGIN(Walker,"
        },
    ),
    Slip(
        "ambiguous",
        {"using namespace": "#include <any>\nusing namespace std; using namespace",
         "shortest()": "any()"},
        most_errors=2,  # This one is left to the compiler, and clang adds a consequence.
    ),
)


def complaint(source: str, compiler: list[str], slip: Slip) -> str:
    """Empty if the compiler's answer is as it should be."""
    for old, new in slip.edits.items():
        if old not in source:
            return f"{slip.said}: the source has no '{old}'"
        source = source.replace(old, new, 1)
    command = [*compiler, "-fsyntax-only", "-x", "c++", "-"]
    errors = subprocess.run(command, input=source, text=True, capture_output=True).stderr
    lines = errors.splitlines()
    found = [line for line in lines if "error:" in line]
    is_short = 0 < len(found) <= slip.most_errors and len(lines) <= MOST_LINES
    if is_short and slip.said in found[0] and re.search(slip.also_said, errors):
        return ""
    return f"{slip.said}: {len(found)} errors in {len(lines)} lines\n" + "\n".join(lines[:40])


def main() -> int:
    source = Path(sys.argv[1]).read_text()
    with ThreadPoolExecutor(2) as pool:
        complaints = list(pool.map(lambda slip: complaint(source, sys.argv[2:], slip), SLIPS))
    print("\n\n".join(filter(None, complaints)) or f"{len(SLIPS)} slips refused")
    return 1 if any(complaints) else 0


if __name__ == "__main__":
    sys.exit(main())
