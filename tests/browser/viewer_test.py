"""viewer_test.py STATEWALK LABELS_PLUGIN PICTURES_PLUGIN: pages and animations, in Chromium."""

import itertools
import json
import math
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
PROBLEMS = Path(__file__).resolve().parents[2] / "problems"
WORDS = ["first", ".", "node", '"', "a\\", "\\N", "&amp;", "</script>", "<!--<script>", "é迷路🙂"]


def statewalk(*arguments, given):
    return subprocess.run(
        [sys.argv[1], *arguments], input=given, capture_output=True, encoding="utf-8", check=True
    ).stdout


class InBrowser(unittest.TestCase):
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

    def emulate(self, width, scheme="light", height=800, touch=False):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.page.call("Emulation.setDeviceMetricsOverride", **screen)
        self.page.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.page.call("Emulation.setEmulatedMedia", features=features)
        self.addCleanup(self.page.call, "Emulation.clearDeviceMetricsOverride")
        self.addCleanup(self.page.call, "Emulation.setTouchEmulationEnabled", enabled=False)
        self.addCleanup(self.page.call, "Emulation.setEmulatedMedia", features=[])

    def styles(self, selector, part):
        every = f"[...document.querySelectorAll({selector!r})]"
        value = f"getComputedStyle(e).getPropertyValue({part!r})"
        return self.page.evaluate(f"{every}.map((e) => {value})")


class Viewer(InBrowser):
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
        self.assertEqual(shown, {name: f"{n} / {n}" for name, n in cuts.items() if n > 0})
        idle = ", ".join(name for name, n in cuts.items() if n == 0)
        self.assertEqual(self.page.text("#idle"), f"No cuts by {idle}.")

    def test_a_state_graph_and_a_board_open_too(self):
        for kind, rows in (("states", 5), ("board", 6)):
            self.open("robot-motion", "--graph", kind, given=LOOP)
            self.assertEqual(self.rows(), rows)
            self.assertEqual(self.page.texts(".badge"), ["✓"] + ["loop"] * 4)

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
        self.page.press("n", "n")
        self.assertEqual(self.page.texts("#board .visited"), ["E"])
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
        bottom = self.page.evaluate(edge("#board", "getBoundingClientRect().bottom"))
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


class Details(InBrowser):
    """What does not depend on the size of the window."""

    def test_return_goes_to_the_node_selected_just_before(self):
        self.open("tempter", *CLASSIC, "--ghost", given="3 3 5\nS..\n...\n.D.\n")
        jumps = [lambda key=key: self.page.press(key) for key in ("c", "Home", "End", "ArrowLeft")]
        for jump in (*jumps, lambda: self.page.click("#cuts button")):
            self.page.press("s", "b", "b")
            before = self.page.text("#node"), self.page.text("#step")
            jump()
            self.assertNotEqual(self.page.text("#node"), before[0])
            self.page.press("Backspace")
            self.assertEqual((self.page.text("#node"), self.page.text("#step")), before)

    def test_a_level_that_is_refused_at_the_start_is_shown_with_its_proof(self):
        self.open("sokoban", "--graph", "search", given="######\n#  $ #\n#@  .#\n######\n")
        self.assertEqual(len(self.page.texts("#board > *")), 24)
        self.assertRegex(self.page.text("#verdict"), r"^Cut by dead-square \w+")

    def test_a_truncated_tree_says_what_it_lacks_and_numbers_its_steps_truly(self):
        def steps(*flags):
            self.open("rescue", "--graph", "search", "--engine", "ucs", *flags, given=RESCUE)
            seen = []
            for _ in range(self.page.evaluate("Number(byId('slider').max)") + 1):
                seen.append((self.page.text("#node"), self.page.text("#step")))
                self.page.press("ArrowRight")
            return seen

        whole = steps()
        part = steps("--max-nodes", "12", "--ghost")
        self.assertRegex(self.page.text("#warning"), "^only part of the search is shown.*--ghost")
        self.assertIn("left out", "".join(words for _, words in part))
        self.assertLessEqual({(node, words.split(",")[0]) for node, words in part}, set(whole))

    def test_a_map_has_its_points_and_the_distances_to_a_goal(self):
        self.open("sokoban", "--graph", "map", given="######\n#@   #\n# $# #\n#   .#\n######\n")
        self.assertEqual(self.page.evaluate("byId('overview').className"), "map")
        self.assertLessEqual({"dead", "steps to a goal: 0"}, set(self.page.texts("#legend > *")))
        self.assertIn("3 steps to a goal.", self.page.text("#verdict"))
        self.page.click("#overview")
        self.assertRegex(self.page.text("#node"), "depth [12]$")
        self.page.press("Home")
        self.page.click("#moves :not(.solution)")
        self.assertIn("Dead", self.page.text("#verdict"))

    def test_levels_have_names_and_nothing_between_them(self):
        self.emulate(1200, "dark")
        self.open("dungeon-master", given="2 1 2\nS.\n\n#E\n\n0 0 0\n")
        self.assertEqual(self.page.texts("#board .level"), ["level 1", "", "level 2"])
        self.assertEqual(self.styles("#board, .gap", "background-color"), ["rgba(0, 0, 0, 0)"] * 2)
        self.assertEqual(self.styles(".gap", "box-shadow"), ["none"])

    def test_the_pruners_in_the_chart_have_distinct_colours(self):
        mazes = (PROBLEMS / "tempter/teaching.in").read_text()
        self.open("tempter", "--graph", "search", given=mazes)
        colours = [bytes.fromhex(text[1:7]) for text in self.styles("#legend > *", "--colour")]
        self.assertGreaterEqual(len(colours), 4)
        for one, other in itertools.combinations(colours, 2):
            self.assertGreater(math.dist(one, other), 80)

    def test_the_outline_shows_that_it_has_the_keyboard(self):
        self.open("tempter", given=MAZE)
        self.page.press("ArrowDown")
        self.page.evaluate("byId('tree').focus()")
        self.assertEqual(self.styles("#tree", "outline-style"), ["solid"])

    def test_the_author_s_legend_and_title_are_used(self):
        title = "</title><b>&amp;"
        self.open("styled", "--plugin", sys.argv[3], "--title", title, given="red\n")
        self.assertEqual(self.page.text("#title"), title)
        self.assertEqual(self.page.texts("#key > *"), ["♥<fruit>", "▲spikes", "crate"])
        self.assertEqual(self.page.texts("#board .piece"), ["♥", "", ""])
        self.assertEqual(self.styles("#board .piece", "background-color")[0], "rgb(239, 68, 68)")

    def test_an_animated_search_keeps_the_frontier_and_the_expanded_cells_apart(self):
        def play(engine, given, cells):
            """Each frame's caption, and its row of cells: `f` in the frontier, and `x` expanded."""
            path = self.scratch / f"{engine}.svg"
            flags = ("--graph", "board", "--engine", engine, "--animate", "-o", path)
            statewalk("export", "rescue", *flags, given=given)
            self.page.open(path)
            frames = self.page.evaluate(
                """Array.from({length: 60}, (_, i) => {
                  document.documentElement.pauseAnimations();
                  document.documentElement.setCurrentTime(0.01 + i / 4);
                  const seen = (selector) => [...document.querySelectorAll(selector)]
                    .filter((part) => getComputedStyle(part).visibility === "visible");
                  const fills = Array.from({length: CELLS}, (_, col) =>
                    seen(".cells path").findLast((path) =>
                      path.isPointInFill(new DOMPoint(32 * (col + 0.5 - CELLS / 2), 16)),
                    )?.getAttribute("fill"));
                  return [
                    seen(".frame text").map((text) => text.textContent).join(),
                    fills.map((fill) => ({"#fb923c": "f", "#bfdbfe": "x"})[fill] ?? ".").join(""),
                  ];
                })""".replace("CELLS", str(cells))
            )
            return list(dict.fromkeys(map(tuple, frames)))

        frames = play("astar", "1 6\n..r..a\n", 6)
        rows = [row for _, row in frames]
        self.assertEqual(rows, ["..f...", ".fxf..", ".fxxf.", ".fxxxf", ".fxxxx"])
        self.assertEqual(frames[1][0], "1 node expanded · 2 cells in the frontier")
        rounds = [row for words, row in play("idastar", "1 4\nr.xa\n", 4) if "round 2" in words]
        self.assertEqual((rounds[0], rounds[-1]), ("xf..", "xxxx"))


class Touch(InBrowser):
    SCREENS = ((390, 720), (844, 390))
    TALL = "16 12 26\nS...........\n" + "............\n" * 14 + "...........D\n"

    def assert_in_view(self, selector, width, height):
        """All of it is in the window, and nothing covers its corners."""
        box = self.page.box(selector)
        self.assertTrue(0 <= box["left"] < box["right"] <= width, (selector, box))
        self.assertTrue(0 <= box["top"] < box["bottom"] <= height, (selector, box))
        for x, y in itertools.product(
            (box["left"] + 3, box["right"] - 3), (box["top"] + 3, box["bottom"] - 3)
        ):
            found = f"document.elementFromPoint({x}, {y}).closest({selector!r}) !== null"
            self.assertTrue(self.page.evaluate(found), (selector, x, y))

    def test_tapping_the_step_and_play_buttons_leaves_the_whole_board_in_view(self):
        for (width, height), given in itertools.product(self.SCREENS, (MAZE, self.TALL)):
            self.emulate(width, height=height, touch=True)
            self.open("tempter", "--graph", "search", given=given)
            for button in ("#forward", "#back", "#next-move", "#last-move", "#last", "#play"):
                before = self.page.text("#node")
                self.page.tap(button)
                self.assertNotEqual(self.page.text("#node"), before, button)
                self.assertEqual(self.page.evaluate("scrollY"), 0)
                self.assertGreaterEqual(self.page.box(button)["height"], 44)
                self.assert_in_view("#board", width, height)
                self.assert_in_view(button, width, height)

    def test_tapping_a_row_of_the_outline_changes_a_board_that_is_in_view(self):
        for width, height in self.SCREENS:
            self.emulate(width, height=height, touch=True)
            self.open("tempter", *CLASSIC, given=MAZE)
            self.page.evaluate("byId('row-2').scrollIntoView(false)")
            self.page.tap("#row-2")
            self.assertRegex(self.page.text("#node"), "^Node 2,")
            self.assert_in_view("#board", width, height)
            self.assert_in_view("#forward", width, height)


if __name__ == "__main__":
    if chromium.find() is None:
        print("No Chromium on the PATH or in $CHROMIUM, so the viewer is not tested.")
        sys.exit(1 if os.environ.get("CI") else SKIPPED)
    unittest.main(argv=sys.argv[:1], verbosity=2)
