"""The rules that reduce a command's output to the part that is promised."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree import ElementTree

Object = dict[str, Any]
Options = dict[str, str]

# Statistics, wording and pictures: the key and its type are promised, but not its value.
TYPED = {"nodes", "seconds", "cuts", "engine", "complete", "bound", "proof", "picture", "title",
         "vertices_at_least", "edges_at_least"}
GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


def names(options: Options, option: str) -> set[str]:
    return set(options[option].split(",")) if option in options else set()


def type_of(value: Any) -> str:
    if isinstance(value, list):
        return "array of " + ("|".join(sorted(set(map(type_of, value)))) or "nothing")
    return {type(None): "null", bool: "boolean", int: "number", float: "number", str: "string",
            dict: "object"}[type(value)]


def masked(value: Any, options: Options) -> Any:
    if isinstance(value, list):
        return [masked(item, options) for item in value]
    if not isinstance(value, dict):
        return value
    typed = TYPED | names(options, "typed")
    return {key: f"<{type_of(item)}>" if key in typed else masked(item, options)
            for key, item in value.items() if key not in names(options, "skip")}


def text(output: bytes, options: Options) -> list[Any]:
    kept = re.sub(options.get("omit", ""), "", output.decode(), flags=re.MULTILINE)
    return kept.splitlines(keepends=True)


def json_lines(output: bytes, options: Options) -> list[Any]:
    objects = [json.loads(line) for line in output.splitlines()]
    for item in objects:
        for key in names(options, "first"):
            item[key] = item[key][:1]
        if "solutions" in item and "starts" in item:
            pairs = sorted(zip(item["starts"], item["solutions"], strict=True))
            item["starts"] = [start for start, _ in pairs]
            item["solutions"] = [moves for _, moves in pairs]
    return [masked(item, options) for item in objects]


def file_type(output: bytes, _: Options) -> list[Any]:
    signatures = {"png": rb"\A\x89PNG", "pdf": rb"\A%PDF", "html": rb"(?i)\A\s*<!doctype html",
                  "svg": rb"<svg\b", "dot": rb"(?m)^(strict )?digraph\b"}
    return [name for name, signature in signatures.items() if re.search(signature, output)][:1]


def read_graphml(output: bytes) -> Object:
    """The graph as its JSON would have it, with the declared type of each key."""
    root = ElementTree.fromstring(output)
    keys = {key.attrib["id"]: key.attrib for key in root.iter(GRAPHML + "key")}
    readers: dict[str, Callable[[str], Any]] = {
        "boolean": lambda word: {"0": False, "false": False, "1": True, "true": True}[word],
        "int": int, "long": int, "float": float, "double": float, "string": str}

    def fields(element: ElementTree.Element) -> Object:
        data = ((keys[item.attrib["key"]], item.text) for item in element.findall(GRAPHML + "data"))
        return {key["attr.name"]: readers[key["attr.type"]](word or "") for key, word in data}

    [graph] = root.findall(GRAPHML + "graph")
    nodes = graph.findall(GRAPHML + "node")
    places = {node.attrib["id"]: place for place, node in enumerate(nodes)}
    return fields(graph) | {
        "edgedefault": graph.get("edgedefault"),
        "declared": {f"{key['for']} {key['attr.name']}": key["attr.type"] for key in keys.values()},
        "nodes": [fields(node) | {"id": places[node.attrib["id"]]} for node in nodes],
        "edges": [fields(edge) | {end: places[edge.attrib[end]] for end in ("source", "target")}
                  for edge in graph.findall(GRAPHML + "edge")]}


def read_graph(output: bytes) -> tuple[Object, list[Object], list[Object]]:
    graph = read_graphml(output) if output.startswith(b"<") else json.loads(output)
    return graph, graph.pop("nodes"), graph.pop("edges")


def key_types(items: list[Object]) -> dict[str, str]:
    keys = sorted({key for item in items for key in item})
    return {key: "|".join(sorted({type_of(item[key]) if key in item else "absent"
                                  for item in items})) for key in keys}


def graph_head(output: bytes, options: Options) -> list[Any]:
    return [masked(read_graph(output)[0], options)]


def graph_keys(output: bytes, options: Options) -> list[Any]:
    head, nodes, edges = read_graph(output)
    return [masked(head, options), {"node": key_types(nodes)}, {"edge": key_types(edges)},
            {"ids are places": all(node["id"] == place for place, node in enumerate(nodes))}]


def solution(nodes: list[Object], edges: list[Object]) -> Object:
    """What is true of the marked solution, whichever of several equal ones it is."""
    marked = [node for node in nodes if node["on_solution"]]
    steps = [edge for edge in edges if edge["on_solution"]]
    reached = {node["id"] for node in marked if node["start"]}
    for _ in steps:
        reached |= {edge["target"] for edge in steps if edge["source"] in reached}
    return {"nodes": len(marked), "edges": len(steps), "cost": sum(edge["cost"] for edge in steps),
            "joined to a start": reached == {node["id"] for node in marked},
            "has a goal": any(node["goal"] for node in marked)}


def graph_meaning(output: bytes, options: Options) -> list[Any]:
    """Adds every vertex and edge, named by depth and position and not by number or label."""
    _, nodes, edges = read_graph(output)
    typed = names(options, "typed")

    def place(node: Object) -> str:
        known = "row" in node and "row" not in typed
        return f"d{node['depth']}" + (f"({node['row']},{node['column']})" if known else "")

    def flags(item: Object) -> Iterator[str]:
        return (flag for flag in ("start", "goal", "in_loop", "unfinished", "exit")
                if item.get(flag))

    def arrow(edge: Object) -> str:
        move = "" if "move" in typed else edge["move"]
        ends = place(nodes[edge["source"]]), place(nodes[edge["target"]])
        return " ".join([ends[0], f"-{move}->", ends[1], f"cost {edge['cost']}", *flags(edge)])

    def tally(items: Iterator[str]) -> list[str]:
        return [item if n == 1 else f"{item} x{n}" for item, n in sorted(Counter(items).items())]

    return [*graph_keys(output, options),
            {"nodes": len(nodes), "edges": len(edges), "solution": solution(nodes, edges)},
            *tally(" ".join([place(node), *flags(node)]) for node in nodes),
            *tally(map(arrow, edges))]


RULES: dict[str, Callable[[bytes, Options], list[Any]]] = {
    "exit": lambda output, options: [],
    "text": text,
    "set": lambda output, options: sorted(text(output, options)),
    "sha256": lambda output, options: [hashlib.sha256(output).hexdigest()],
    "json": json_lines,
    "filetype": file_type,
    "graph-head": graph_head,
    "graph-keys": graph_keys,
    "graph": graph_meaning,
}


def promised(rule: str, output: bytes, options: Options) -> list[Any]:
    """Raises ValueError if the output does not have the form that the rule reads."""
    reduce = RULES[rule]
    try:
        return reduce(output, options)
    except (LookupError, TypeError, ValueError, ElementTree.ParseError) as error:
        raise ValueError(f"the rule '{rule}' cannot read the output: {error!r}") from error
