"""The comparison must catch a broken promise, and let everything else change."""

import json
import unittest
from typing import Any

from promises import promised
from recording import Result, difference, lines_of, parse

ANSWER: dict[str, Any] = {"answer": "YES", "length": 1, "moves": ["E"],
                          "stats": {"nodes": 7, "engine": "dfs"}}
GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="k" for="node" attr.name="depth" attr.type="long"/>
  <graph edgedefault="directed"><node id="n0"><data key="k">0</data></node></graph></graphml>"""


def differs(rule: str, before: Any, after: Any, **options: str) -> bool:
    def result(output: Any) -> Result:
        text = output if isinstance(output, str) else json.dumps(output)
        return Result(0, promised(rule, text.encode(), options))

    return bool(difference(result(before), result(after)))


def diamond(ids: tuple[int, ...] = (0, 1, 2, 3), via: int = 1, **changes: Any) -> dict[str, Any]:
    """Two equal ways from a start to a goal. The one through vertex `via` is marked."""
    way = {0, via, 3}
    nodes = [{"id": ids[n], "label": str(ids[n]), "depth": (n + 1) // 2, "start": n == 0,
              "goal": n == 3, "on_solution": n in way} | changes for n in range(4)]
    edges = [{"source": ids[a], "target": ids[b], "move": move, "cost": 1,
              "on_solution": {a, b} <= way}
             for a, b, move in [(0, 1, "E"), (0, 2, "S"), (1, 3, "S"), (2, 3, "E")]]
    return {"nodes": [nodes[ids.index(place)] for place in range(4)], "edges": edges}


class Comparison(unittest.TestCase):
    def test_a_changed_answer_is_caught(self) -> None:
        self.assertFalse(differs("text", "YES\n", "YES\n"))
        for after in ("NO\n", "YES", "YES\nYES\n", ""):
            self.assertTrue(differs("text", "YES\n", after))
        for key, value in [("answer", "NO"), ("length", True), ("moves", ["E", "E"])]:
            self.assertTrue(differs("json", ANSWER, ANSWER | {key: value}))

    def test_a_changed_exit_code_is_caught(self) -> None:
        self.assertEqual(difference(Result(3, []), Result(0, []))[-2:], ["-exit 3", "+exit 0"])

    def test_a_dropped_key_is_caught(self) -> None:
        for key in ANSWER:
            self.assertTrue(differs("json", ANSWER, {k: ANSWER[k] for k in ANSWER if k != key}))
        self.assertTrue(differs("json", ANSWER, ANSWER | {"stats": {"nodes": 7}}))
        self.assertTrue(differs("graph", diamond(in_loop=False), diamond()))
        self.assertTrue(differs("graph-keys", GRAPHML, GRAPHML.replace("depth", "level")))

    def test_a_changed_type_is_caught(self) -> None:
        stats = {"nodes": "7", "engine": "dfs"}
        self.assertTrue(differs("json", ANSWER, ANSWER | {"stats": stats}))
        self.assertTrue(differs("graph-keys", GRAPHML, GRAPHML.replace("long", "string")))

    def test_new_keys_and_other_statistics_pass(self) -> None:
        stats = {"nodes": 1, "engine": "new", "memory": 9}
        self.assertFalse(differs("json", ANSWER, ANSWER | {"stats": stats, "new": 1}))
        self.assertFalse(differs("json", ANSWER, ANSWER | {"moves": ["S"]}, typed="moves"))
        self.assertFalse(differs("graph", diamond(), diamond(colour="red")))

    def test_solutions_may_come_in_any_order(self) -> None:
        self.assertFalse(differs("set", "E S\nS E\n", "S E\nE S\n"))
        self.assertTrue(differs("set", "E S\nS E\n", "E S\nE S\n"))
        listed = {"solutions": [["E"], ["S"]], "starts": [0, 1]}
        self.assertFalse(differs("json", listed, {"solutions": [["S"], ["E"]], "starts": [1, 0]}))
        self.assertTrue(differs("json", listed, listed | {"starts": [1, 0]}))

    def test_a_graph_is_held_by_its_meaning(self) -> None:
        self.assertFalse(differs("graph", diamond(), diamond(ids=(3, 0, 2, 1), via=2)))
        for after in (diamond(depth=0), diamond(goal=True), diamond(on_solution=False)):
            self.assertTrue(differs("graph", diamond(), after))

    def test_unreadable_output_is_an_error(self) -> None:
        for rule in ("json", "graph"):
            self.assertRaises(ValueError, promised, rule, b"YES\n", {})

    def test_a_recording_is_written_as_it_was_read(self) -> None:
        text = '# Why.\ntext omit=a $ statewalk list\n    exit 0\n    "b\\n"\n\nexit $ statewalk\n'
        self.assertEqual(list(lines_of(parse(text))), text.splitlines())
        self.assertRaises(ValueError, parse, "statewalk list\n")


if __name__ == "__main__":
    unittest.main()
