"""viewer_test.py STATEWALK LABELS_PLUGIN: the page of `export --format html`, in Chromium."""

import json
import operator
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import chromium

SKIPPED = 77
MAZE = "3 4 7\nS..D\n.XX.\n....\n"
CLASSIC = ("--graph", "search", "--pruners", "manhattan,parity,free-cells")
RESCUE = "4 6\nr.xxx.\n.####a\n......\n##.##.\n"
LOOP = "2 3 1\nEES\nNNW\n"
WORDS = ["first", ".", "node", '"', "a\\", "\\N", "&amp;", "</script>", "<!--<script>", "é迷路🙂"]


def statewalk(*arguments, given):
    return subprocess.run(
        [sys.argv[1], *arguments], input=given, capture_output=True, encoding="utf-8", check=True
    ).stdout


class Viewer(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.page = chromium.Browser(chromium.find(), cls.scratch / "profile")
        cls.addClassCleanup(cls.page.close)

    def open(self, *arguments, given):
        path = self.scratch / f"{self.id()}.html"
        statewalk("export", *arguments, "-o", path, given=given)
        self.page.open(path)

    def tearDown(self):
        self.assertEqual(self.page.seen("Runtime.exceptionThrown"), [])
        urls = [sent["request"]["url"] for sent in self.page.seen("Network.requestWillBeSent")]
        self.assertEqual(len([url for url in urls if not url.startswith("data:")]), 1, urls)

    def rows(self):
        return len(self.page.texts(".row"))

    def test_the_arrow_keys_step_through_the_search_and_its_boards(self):
        self.open("tempter", *CLASSIC, given=MAZE)
        self.assertEqual(self.page.text("#node"), "Node 0, depth 0")
        self.assertEqual(len(self.page.texts("#board > *")), 12)
        self.assertEqual(self.page.texts("#board .head"), ["S"])
        self.page.press("ArrowRight", "ArrowRight", "ArrowLeft")
        self.assertRegex(self.page.text("#step"), "^step 2 of")
        self.assertEqual(self.page.texts("#board .visited"), ["S"])
        self.page.press("End")
        self.assertEqual(self.page.texts("#board .head"), ["D"])
        self.assertEqual(self.page.text("#path"), "Path: S S E E E N N")

    def test_a_subtree_folds_by_key_and_by_mouse(self):
        self.open("tempter", *CLASSIC, given=MAZE)
        unfolded = self.rows()
        self.assertGreater(unfolded, 8)
        self.page.press(" ")
        self.assertEqual(self.rows(), 1)
        self.page.click(".fold")
        self.assertEqual(self.rows(), unfolded)
        self.page.click("#fold-all")
        self.page.press("s")
        self.assertIn("goal", self.page.text('[aria-selected="true"]'))

    def test_cuts_are_explained_and_add_up_to_the_statistics(self):
        maze = "3 3 3\nS..\n...\n.D.\n"
        self.open("tempter", *CLASSIC, given=maze)
        solved = statewalk(
            "solve", "tempter", *CLASSIC[2:], "--engine", "dfs", "--format", "json", given=maze
        )
        cuts = json.loads(solved)["stats"]["cuts"]
        self.page.press("c")
        self.assertRegex(self.page.text("#verdict"), r"^Cut by manhattan \w+")
        self.page.press("End")
        shown = dict(zip(self.page.texts("#cuts .name"), self.page.texts("#cuts .count")))
        self.assertEqual(shown, {name: f"{count} / {count}" for name, count in cuts.items()})

    def test_a_state_graph_and_a_board_open_too(self):
        for kind, rows in (("states", 5), ("board", 6)):
            self.open("robot-motion", "--graph", kind, given=LOOP)
            self.assertEqual(self.rows(), rows)
            self.assertEqual(self.page.texts(".badge"), ["✓"] + ["loop"] * 4)

    def emulate(self, width, scheme="light"):
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.page.call("Emulation.setDeviceMetricsOverride", **screen)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.page.call("Emulation.setEmulatedMedia", features=features)
        self.addCleanup(self.page.call, "Emulation.clearDeviceMetricsOverride")
        self.addCleanup(self.page.call, "Emulation.setEmulatedMedia", features=[])

    def test_the_solution_is_the_solver_s_in_every_kind_of_graph(self):
        long = f"1 60 1\n{'E' * 60}\n"
        for puzzle, given in (("rescue", RESCUE), ("tempter", MAZE), ("robot-motion", long)):
            solved = json.loads(statewalk("solve", puzzle, "--format", "json", given=given))
            for kind in ("states", "board", "search", "solution", "map"):
                self.open(puzzle, "--graph", kind, given=given)
                self.page.press("s")
                self.assertEqual(self.page.text("#path").split()[1:], solved["moves"], kind)

    def test_the_solution_steps_plays_and_marks_its_move(self):
        self.open("tempter", given=MAZE)
        self.assertRegex(self.page.text("#moves .solution"), "^✓ S")
        self.page.press("n", "n", "n", "b")
        self.assertEqual(self.page.text("#path"), "Path: S S")
        self.page.press("p")
        stopped = "byId('play').textContent === 'Play' && done(true)"
        waiting = f"new Promise((done) => setInterval(() => {stopped}, 50))"
        self.page.call("Runtime.evaluate", expression=waiting, awaitPromise=True)
        self.assertEqual(self.page.text("#path"), "Path: S S E E E N N")

    def test_a_truncated_search_steps_back_along_its_solution(self):
        self.open("tempter", *CLASSIC, "--max-nodes", "3", given=MAZE)
        self.page.press("s")
        self.assertRegex(self.page.text("#step"), "^after the")
        self.assertEqual(self.page.texts('.future[aria-selected="true"]'), [])
        self.page.press("ArrowLeft")
        self.assertEqual(self.page.text("#path"), "Path: S S E E E N")
        self.page.press("ArrowRight")
        self.assertEqual(self.page.text("#path"), "Path: S S E E E N N")

    def test_the_place_and_the_focus_are_kept(self):
        self.open("tempter", "--graph", "board", given=MAZE)
        self.page.press("n", "n")
        place = self.page.text("#node")
        self.page.evaluate("byId('moves').firstChild.focus(), document.activeElement.click()")
        self.assertNotEqual(self.page.text("#node"), place)
        self.assertEqual(self.page.evaluate("document.activeElement.parentNode.id"), "moves")
        self.page.press("Backspace", "-")
        self.assertEqual(self.page.text("#node"), place)

    def test_the_legend_the_loop_savings_and_hidden_levels_are_shown(self):
        self.open("robot-motion", given=LOOP)
        self.assertEqual(self.page.texts("#legend > *"), ["solution", "loop"])
        self.assertEqual(self.page.texts("#board .loop"), ["E", "S", "N", "W"])
        self.assertEqual(self.page.texts(".depth"), [])
        self.open("robot-motion", given=f"1 99 1\n{'E' * 99}\n")
        self.page.press("s")
        self.assertEqual(self.page.text('[aria-selected="true"] .depth'), "⋯99")
        self.open("tempter", *CLASSIC, "--ghost", given="3 3 3\nS..\n...\n.D.\n")
        self.page.press("c")
        self.assertRegex(self.page.text("#verdict"), r"\(saves \d+ nodes?\)$")

    def test_a_phone_shows_the_whole_board_above_the_tree(self):
        self.emulate(390)
        self.open("tempter", *CLASSIC, given=f"2 24 23\nS{'.' * 22}D\n{'.' * 24}\n")
        edge = "Math.max(...[...document.querySelectorAll({!r})].map((e) => e.{}))".format
        right = edge("#board > *, #cuts .count, nav button", "getBoundingClientRect().right")
        self.assertLessEqual(self.page.evaluate(right), 390)
        bottom = self.page.evaluate(edge("aside", "getBoundingClientRect().bottom"))
        self.assertLessEqual(bottom, self.page.evaluate(edge("#tree", "offsetTop")) + 1)

    def test_rows_not_yet_reached_are_legible_in_both_themes(self):
        def luminance(selector, part):
            colour = f"getComputedStyle(document.querySelector({selector!r})).{part}"
            levels = [int(level) / 255 for level in re.findall(r"\d+", self.page.evaluate(colour))]
            linear = [((level + 0.055) / 1.055) ** 2.4 for level in levels]
            return sum(map(operator.mul, linear, (0.2126, 0.7152, 0.0722))) + 0.05

        for scheme in ("light", "dark"):
            self.emulate(1200, scheme)
            self.open("tempter", *CLASSIC, given=MAZE)
            ratio = luminance("body", "backgroundColor") / luminance(".future .move", "color")
            self.assertGreater(ratio if scheme == "light" else 1 / ratio, 4.5)

    def test_an_animation_shows_one_frame_at_a_time_in_order(self):
        path = self.scratch / "animation.svg"
        statewalk("export", "tempter", "--animate", "-o", path, given=MAZE)
        self.page.open(path)
        headings = self.page.evaluate(
            """Array.from({length: 44}, (_, i) => {
              document.documentElement.pauseAnimations();
              document.documentElement.setCurrentTime(0.01 + i / 5);
              return [...document.querySelectorAll(".frame [font-size='14']")]
                .filter((text) => getComputedStyle(text).visibility === "visible")
                .map((text) => text.textContent).join();
            })"""
        )
        moves = [f"{step}. {move}" for step, move in enumerate("SSEEEN", 1)]
        self.assertEqual(list(dict.fromkeys(headings)), ["start", *moves, "7. N ✓"])

    def test_labels_stay_text(self):
        spelled = [[len(word.encode()), *word.encode()] for word in WORDS]
        given = " ".join(map(str, sum(spelled, [len(WORDS)])))
        self.open("labels", "--plugin", sys.argv[2], "--graph", "search", given=given)
        self.assertEqual(self.page.texts(".move"), ["start", "aside", *WORDS[1:]])
        self.page.press("ArrowDown")
        self.assertEqual(self.page.text("#verdict"), 'Cut by <b>"&\\N </table> &lt; </script>')
        for word in WORDS[1:]:
            self.page.press("ArrowDown")
            self.assertEqual(self.page.text("#caption"), word)

    def test_a_hundred_thousand_nodes_make_no_more_elements_than_fill_the_window(self):
        bushy = "6 6 35\nS.....\n" + "......\n" * 4 + ".....D\n"
        deep = f"1 100000 1\n{'E' * 100_000}\n"
        for puzzle, given in (("tempter", bushy), ("robot-motion", deep)):
            self.open(puzzle, "--graph", "search", "--pruners", "none", given=given)
            self.assertGreaterEqual(self.page.evaluate("byId('rows').offsetHeight"), 100_000 * 20)
            for key in ("End", "ArrowLeft", "-", "+", "Home", "PageDown"):
                self.page.press(key)
                self.assertEqual(len(self.page.texts('[aria-selected="true"]')), 1, key)
                self.assertLess(self.page.evaluate("document.querySelectorAll('*').length"), 1000)


class ViewerOnAPhone(Viewer):
    def setUp(self):
        self.emulate(390)


if __name__ == "__main__":
    if chromium.find() is None:
        print("No Chromium on the PATH or in $CHROMIUM, so the viewer is not tested.")
        sys.exit(1 if os.environ.get("CI") else SKIPPED)
    unittest.main(argv=sys.argv[:1], verbosity=2)
