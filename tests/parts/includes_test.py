#!/usr/bin/env python3
"""The check of the includes, on faults that are planted for it."""

import unittest

from includes import PRIVATE, PUBLIC, faults

HEADERS = {
    PUBLIC + "grid/cell.hpp": "struct Cell;",
    PUBLIC + "grid/walk.hpp": "#pragma once\n// Forwards.\n#include <statewalk/walk/walk.hpp>",
    PUBLIC + "search/job.hpp": "struct Job;",
    PUBLIC + "walk/walk.hpp": "struct Walk;",
    PRIVATE + "walk/rules.hpp": "struct Rules;",
}


def count_faults(path: str, header: str) -> int:
    return len(faults({**HEADERS, path: f"#include {header}\nint code;"}))


class Includes(unittest.TestCase):
    def test_downward_is_accepted(self) -> None:
        self.assertEqual(count_faults(PRIVATE + "walk/a.cpp", "<statewalk/search/job.hpp>"), 0)
        self.assertEqual(count_faults(PRIVATE + "space/a.cpp", '"walk/rules.hpp"'), 0)
        self.assertEqual(count_faults("drivers/a.cpp", "<statewalk/grid/walk.hpp>"), 0)

    def test_each_wrong_way_is_caught(self) -> None:
        for path, header in (
            (PRIVATE + "grid/a.cpp", "<statewalk/walk/walk.hpp>"),
            (PRIVATE + "grid/a.cpp", "<statewalk/grid/walk.hpp>"),
            (PRIVATE + "judge/a.cpp", "<statewalk/search/job.hpp>"),
            (PUBLIC + "search/a.hpp", "<statewalk/grid/cell.hpp>"),
            (PRIVATE + "walk/methods/a.cpp", '"walk/rules.hpp"'),
            ("drivers/a.cpp", '"walk/rules.hpp"'),
            ("problems/a/a.cpp", '"../../framework/src/walk/rules.hpp"'),
        ):
            with self.subTest(path=path, header=header):
                self.assertEqual(count_faults(path, header), 1)


if __name__ == "__main__":
    unittest.main()
