#!/usr/bin/env python3
"""ranks_test.py MPIEXEC BIN PLUGIN [GROUP]: holds statewalk-mpi to what statewalk prints."""

import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

MPIEXEC, BIN, PLUGIN = (sys.argv.pop(1) for _ in range(3))
PROBLEMS = Path(__file__).resolve().parents[2] / "problems"
EXAMPLES = PROBLEMS.parent / "docs" / "examples"
SANITIZED = "-fsanitize=" in os.environ.get("CXXFLAGS", "")

# Open MPI must let root start more ranks than there are cores, and those that wait must give way.
os.environ.update(
    OMPI_ALLOW_RUN_AS_ROOT="1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
    OMPI_MCA_rmaps_base_oversubscribe="1",
    PRTE_MCA_rmaps_default_mapping_policy=":oversubscribe",
    OMPI_MCA_hwloc_base_binding_policy="none",
    OMPI_MCA_mpi_yield_when_idle="1",
    OMPI_MCA_pml="ob1",  # Not to look for a cluster's hardware at every start.
    ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0",  # MPI's own.
)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

# The third has more than 2^64 shortest paths, and the fourth none.
PLANE = "3 1 0\n9 -7 5\n40 -40 40\n6 7 7\n"
WORDS = f"5 abba\n30 {'a' * 13}b{'a' * 14}b\n4 bbb\n"
DIALS = "0 0 0\n7 2 5\n9 9 9\n"
TILES = "1 2 0 3\n0 2 1 3\n8 0 6 5 4 7 2 3 1\n"
ENDLESS = "100000000 0 100000000\n"

Ran = subprocess.CompletedProcess[str]


def run(*argv: str, cases: str) -> Ran:
    return subprocess.run(argv, input=cases, capture_output=True, text=True, timeout=300)


def alone(words: str, cases: str = "") -> Ran:
    return run(f"{BIN}/statewalk", *words.split(), "--plugin", PLUGIN, cases=cases)


def shared(
    ranks: int, words: str, cases: str = "", fault: str = "", on: int = 1, flags: Sequence[str] = ()
) -> Ran:
    """The rank `on` alone has the `fault` and the `flags`."""
    command = [f"{BIN}/statewalk-mpi", *words.split(), "--plugin", PLUGIN]
    if not fault and not flags:
        return run(MPIEXEC, "-n", str(ranks), *command, cases=cases)
    odd = ["env", f"FAULT={fault}", *command, *flags]
    each = ([":", "-n", "1", *(odd if rank == on else command)] for rank in range(ranks))
    return run(MPIEXEC, *[word for part in each for word in part][1:], cases=cases)


def plane_depths(count: int) -> str:
    """The first lines of `count plane --states`, far from the edge."""
    lines = alone(f"count plane --states --ask at-most={count - 1}", ENDLESS).stdout
    assert lines.count("\n") == count
    return lines


class Test(unittest.TestCase):
    def same(self, ranks: int, words: str, cases: str = "", code: int = 0) -> Ran:
        expected, found = alone(words, cases), shared(ranks, words, cases)
        self.assertEqual(expected.returncode, code, expected.stderr)
        self.assertEqual((found.returncode, found.stdout), (code, expected.stdout), found.stderr)
        self.assertTrue(found.stdout or code != 0)
        return found


class Answers(Test):
    def test_any_number_of_ranks_counts_the_same_states(self) -> None:
        for ranks in (1, 2, 3, 5):
            for puzzle, cases in (("plane", PLANE), ("words", WORDS), ("dials", DIALS)):
                with self.subTest(ranks=ranks, puzzle=puzzle):
                    self.same(ranks, f"count {puzzle} --states", cases)

    def test_any_number_of_ranks_finds_a_path_as_short_that_leads_to_the_goal(self) -> None:
        for ranks in (1, 2, 3, 5):
            with self.subTest(ranks=ranks):
                self.same(ranks, "solve words", WORDS)
                for (x, y), moves, start in zip(
                    ((1, 0), (-7, 5), (-40, 40)), *self.paths(ranks, "plane", PLANE), strict=True
                ):
                    self.assertEqual(2 * start - 1 + moves.count("0") - moves.count("1"), x)
                    self.assertEqual(moves.count("2") - moves.count("3"), y)
                turns = self.paths(ranks, "dials", DIALS)[0]
                self.assertEqual(
                    [sorted(moves.count(dial) for dial in "012") for moves in turns],
                    [[0, 0, 0], [2, 5, 7], [9, 9, 9]],
                )

    def paths(self, ranks: int, puzzle: str, cases: str) -> tuple[list[list[str]], list[int]]:
        """The moves and the starts of the solutions. All else must be as statewalk has it."""
        words = f"solve {puzzle} --format json"
        expected, found = (
            [json.loads(line) for line in ran.stdout.splitlines()]
            for ran in (alone(words, cases), shared(ranks, words, cases))
        )
        solved = [answer for answer in found if answer["status"] == "solved"]
        for ours, theirs in zip(found, expected, strict=True):
            free = dict.fromkeys(("moves", "start", "stats"))
            self.assertEqual(ours | free, theirs | free)
        return [answer["moves"] for answer in solved], [answer["start"] for answer in solved]

    def test_shortest_paths_are_counted_past_64_bits(self) -> None:
        self.assertIn(f"\n{math.comb(79, 39)}\n", self.same(3, "count plane", PLANE).stdout)
        self.same(2, "count dials --modulo 1000", DIALS)

    def test_bundled_puzzles_with_ranks_pruners_and_walks(self) -> None:
        self.same(3, "count sliding-tiles --states", TILES)
        self.same(3, "solve sliding-tiles", TILES)
        self.same(2, f"count tempter {PROBLEMS}/tempter/sample.in --states")

    def test_several_files_and_a_range_of_cases(self) -> None:
        sample = f"{PROBLEMS}/dungeon-master/sample.in"
        self.same(2, f"solve dungeon-master {sample} {sample} --case 2")

    def test_a_file_that_is_read_in_many_pieces(self) -> None:
        with tempfile.NamedTemporaryFile("w") as file:
            file.write("".join(f"3 {'ab'[case % 2] * 2}{' ' * 9999}\r\n" for case in range(40)))
            file.flush()
            self.same(2, f"solve words {file.name}")

    def test_show_draws_the_path_and_the_farthest_states(self) -> None:
        self.same(3, "solve tempter --ask shortest --show", "2 3 3\nS.X\nX.D\n")
        drawn = self.same(3, "count words --states --show", "2 a\n").stdout
        self.assertIn("4 of 4 at depth 2:\naa   ab   ba   bb\n", drawn)

    def test_statistics_are_those_of_all_the_ranks(self) -> None:
        said = shared(3, "count dials --states --stats", "0 0 0\n").stderr
        for row in ("nodes +661", "expanded +220", "states stored +220", "ranks +3"):
            self.assertRegex(said, f"\n  {row}\n")


class Limits(Test):
    def test_the_node_limit_is_for_all_the_ranks_together(self) -> None:
        found = self.same(3, "count plane --states --node-limit 1000", ENDLESS + "1 0 0\n", code=3)
        self.assertEqual(found.stderr.count("met the node limit"), 1)

    def test_a_search_that_is_stopped_is_unknown_and_the_next_case_is_solved(self) -> None:
        found = self.same(2, "solve plane --node-limit 1000", ENDLESS + "3 2 2\n", code=3)
        self.assertIn("the optimum is at least", found.stderr)

    def test_a_limit_on_one_rank_stops_all_after_the_finished_depths(self) -> None:
        count, board = "count sliding-tiles --states", " ".join(map(str, range(16)))
        for limit, amount in [("time", "0.2")] + [("memory", "48M")] * (not SANITIZED):
            with self.subTest(limit):
                found = shared(3, count, board, flags=[f"--{limit}-limit", amount])
                *depths, last = found.stdout.splitlines()
                self.assertEqual((found.returncode, last), (3, "UNKNOWN"))
                self.assertIn(f"met the {limit} limit", found.stderr)
                expected = alone(f"{count} --ask at-most={max(len(depths) - 1, 0)}", board)
                self.assertEqual(depths, expected.stdout.splitlines()[: len(depths)])


class Refusals(Test):
    def test_each_says_why_once(self) -> None:
        for words, cases, reason in (
            (f"solve rescue {PROBLEMS}/rescue/sample.in", "", "since moves have a `cost`"),
            ("solve plane --ask longest", PLANE, "cannot answer 'longest'"),
            (f"solve sokoban {PROBLEMS}/sokoban/sample.in", "", "cannot be sent"),
            ("count cursor --states", "word\n", "cannot be sent"),
            ("solve cursor", "word\n", "`canonical` is not used"),
            ("solve plane --all", PLANE, "--all does not go with statewalk-mpi"),
            ("solve plane no-such-file", "", "cannot open no-such-file"),
        ):
            with self.subTest(words):
                found = shared(3, words, cases)
                self.assertEqual((found.returncode, found.stdout), (2, ""))
                self.assertEqual(found.stderr.count(reason), 1, found.stderr)

    def test_bad_input_is_reported_once_after_the_cases_before_it(self) -> None:
        found = self.same(3, "solve plane", "3 2 2\n3 x 2\n", code=2)
        self.assertEqual(found.stderr.count("<stdin>:2:3:"), 1, found.stderr)


class Faults(Test):
    def fail_at(self, fault: str, on: int = 1, more: str = "") -> Ran:
        """The fault comes no sooner than at the states of depth 20."""
        found = shared(3, "count plane --states" + more, ENDLESS, fault, on)
        self.assertNotEqual(found.returncode, 0)
        self.assertTrue(found.stdout.startswith(plane_depths(20)), found.stdout + found.stderr)
        return found

    def test_a_rank_that_throws_is_reported_once(self) -> None:
        for rank, message in ((0, "case 1: boom"), (2, "case 1: rank 2: boom")):
            found = self.fail_at("throw", rank)
            self.assertEqual((found.returncode, found.stderr.count("boom")), (2, 1))
            self.assertIn(message, found.stderr)

    def test_a_rank_that_crashes_or_exits_is_named(self) -> None:
        self.assertIn("rank 1: crashed (signal 6", self.fail_at("abort").stderr)
        self.assertIn("rank 1: called exit", self.fail_at("exit").stderr)

    def test_a_killed_rank_ends_the_job(self) -> None:
        self.fail_at("kill", on=0)
        self.fail_at("kill", on=2)

    def test_a_rank_that_hangs_ends_the_job_at_the_time_limit(self) -> None:
        found = shared(2, "count plane --states --time-limit 0.2", ENDLESS, "hang")
        self.assertNotEqual(found.returncode, 0)
        self.assertIn("UNKNOWN\n", found.stdout)


class Source(Test):
    def test_a_source_file_is_compiled_and_shared(self) -> None:
        found = shared(2, f"solve {EXAMPLES}/doors.cpp {EXAMPLES}/doors.in")
        self.assertEqual(found.stdout, (EXAMPLES / "doors.out").read_text(), found.stderr)


if __name__ == "__main__":
    unittest.main()
