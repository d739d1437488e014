"""YAML text to nested (value, line, column) tuples, within limits on size and depth."""

from collections.abc import Callable
from typing import Any

import yaml

from judge.model.errors import BadInput

MAX_DEPTH = 32
MAX_NODES = 50_000
MAX_TEXT = 4 << 20

Tree = tuple[Any, int, int]
Complaint = Callable[[int, int, str], BadInput]


class _Builder:
    def __init__(self, text: str, complain: Complaint) -> None:
        self.events = yaml.parse(text, yaml.BaseLoader)
        self.complain = complain
        self.anchors: dict[str, Tree] = {}
        self.nodes = 0
        self.characters = 0
        self.repeats: list[tuple[str, int, int, int, bool]] = []

    def document(self) -> Tree:
        tree: Tree | None = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                found = self.node(next(self.events), 0)
                if tree and found[0] is not None:
                    raise self.complain(*found[1:], "a second YAML document. Remove the '---'.")
                tree = tree or found
        return tree or (None, 0, 0)

    def node(self, event: Any, depth: int) -> Tree:
        place = event.start_mark.line, event.start_mark.column
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.complain(*place, f"no anchor '&{event.anchor}' is complete before here.")
            self.expand(self.anchors[event.anchor], depth, place)
            return self.anchors[event.anchor]
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("", "~", "null")
            value = None if is_null else event.value
            self.count(event.value, depth, place)
        else:
            self.count("", depth, place)
            items = []
            while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
                items.append(self.node(inner, depth + 1))
            value = self.mapping(items) if isinstance(event, yaml.MappingStartEvent) else items
        if event.anchor:
            self.anchors[event.anchor] = (value, *place)
        return (value, *place)

    def mapping(self, items: list[Tree]) -> dict[str, tuple[Tree, Tree]]:
        entries: dict[str, tuple[Tree, Tree]] = {}
        merged: dict[str, tuple[Tree, Tree]] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            name, line, column = key
            if not isinstance(name, str):
                raise self.complain(line, column, "a key must be plain text.")
            if name in entries:
                (_, first, _), (earlier, *_) = entries[name]
                self.repeats.append((name, line, column, first, earlier != value[0]))
            if name == "<<" and isinstance(value[0], dict):
                merged |= value[0]
            else:
                entries[name] = (key, value)
        return merged | entries

    def expand(self, tree: Tree, depth: int, place: tuple[int, int]) -> None:
        value = tree[0]
        self.count(value if isinstance(value, str) else "", depth, place)
        if isinstance(value, dict):
            value = [part for pair in value.values() for part in pair]
        for item in value if isinstance(value, list) else ():
            self.expand(item, depth + 1, place)

    def count(self, text: str, depth: int, place: tuple[int, int]) -> None:
        self.nodes += 1
        self.characters += len(text)
        if depth > MAX_DEPTH:
            raise self.complain(*place, f"nested more than {MAX_DEPTH} levels deep. Flatten it.")
        if self.nodes > MAX_NODES or self.characters > MAX_TEXT:
            limit = f"{MAX_NODES:,} values or {MAX_TEXT >> 20} MB of text"
            raise self.complain(*place, f"more than {limit}, once aliases are expanded.")


def _advice(problem: str) -> str:
    if "'\\t'" in problem:
        return "Indent with spaces, not tabs."
    if "mapping values" in problem:
        return "Put quotes around text that holds ': ', and check the indentation."
    return "Check the brackets, quotes and indentation here and just above."


def _plain_indentation(text: str) -> str:
    """Web pages indent with no-break spaces, which YAML would take for part of a key."""
    lines = []
    for line in text.split("\n"):
        body = line.lstrip(" \xa0")
        lines.append(" " * (len(line) - len(body)) + body.replace(":\xa0", ": "))
    return "\n".join(lines)


def parse_tree(text: str, complain: Complaint) -> tuple[Tree, list[Any]]:
    """Also the repeated keys: name, line, column, first line, and whether the values differ."""
    try:
        builder = _Builder(_plain_indentation(text), complain)
        return builder.document(), builder.repeats
    except yaml.MarkedYAMLError as error:
        mark, problem = error.problem_mark, error.problem or ""
        line, column = (mark.line, mark.column) if mark else (0, 0)
        raise complain(line, column, f"not valid YAML: {problem}. {_advice(problem)}") from None
    except yaml.reader.ReaderError as error:
        *before, last = text[: error.position].split("\n")
        message = f"the control character U+{error.character:04X} is not allowed. Remove it."
        raise complain(len(before), len(last), message) from None
    except (ValueError, OverflowError):
        raise complain(0, 0, "not valid YAML: an escape or a number is out of range.") from None
