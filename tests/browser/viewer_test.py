"""viewer_test.py STATEWALK LABELS_PLUGIN: the page of `export --format html`, in Chromium."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import chromium

SKIPPED = 77
MAZE = "3 4 7\nS..D\n.XX.\n....\n"
CLASSIC = ("--graph", "search", "--pruners", "manhattan,parity,free-cells")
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
            self.open("robot-motion", "--graph", kind, given="2 3 1\nEES\nNNW\n")
            self.assertEqual(self.rows(), rows)
            self.assertEqual(self.page.texts(".badge"), ["✓"] + ["loop"] * 4)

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


if __name__ == "__main__":
    if chromium.find() is None:
        print("No Chromium on the PATH or in $CHROMIUM, so the viewer is not tested.")
        sys.exit(1 if os.environ.get("CI") else SKIPPED)
    unittest.main(argv=sys.argv[:1], verbosity=2)
