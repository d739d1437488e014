"""The shapes that YAML values may have. One declaration both reads a file and gives its schema."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from judge.model.limits import GB, KB, MB
from judge.support.document import Node
from judge.support.names import did_you_mean

Schema = dict[str, Any]


class YamlType(NamedTuple):
    read: Callable[[Node], Any]
    schema: Schema


class Key(NamedTuple):
    type: YamlType
    about: str = ""
    required: bool = False


def scalar(what: str, convert: Callable[[str], Any], schema: Schema) -> YamlType:
    """`convert` raises ValueError for text that it cannot take."""

    def read(node: Node) -> Any:
        if not isinstance(node.value, str):
            found = "nothing" if node.value is None else "a list or nested keys"
            raise node.error(f"expected {what}, but found {found}.")
        try:
            return convert(node.value)
        except ValueError:
            raise node.error(f"expected {what}, but found '{node.value[:60]}'.") from None

    return YamlType(read, schema)


def choice(*options: str) -> YamlType:
    def convert(text: str) -> str:
        return options[[option.lower() for option in options].index(text.strip().lower())]

    return scalar("one of " + ", ".join(options), convert, {"enum": list(options)})


def number(low: float, high: float = 1e18, *, whole: bool = False) -> YamlType:
    def convert(text: str) -> float:
        value = int(text) if whole else float(text)
        if not low <= value <= high:
            raise ValueError
        return value

    bounds = f"from {low:g}" + (f" to {high:g}" if high < 1e18 else " up")
    schema = {"type": "integer" if whole else "number", "minimum": low, "maximum": high}
    return scalar(f"a {('whole ' if whole else '')}number {bounds}", convert, schema)


def _quantity(text: str, units: Mapping[str, float], low: float, high: float) -> float:
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*(\w*)\s*", text.lower())
    if not match or match[2] not in units:
        raise ValueError(text)
    value = float(match[1]) * units[match[2]]
    if not low <= value <= high:
        raise ValueError(text)
    return value


def seconds(text: str) -> float:
    whole = dict.fromkeys(("", "s", "sec", "secs", "second", "seconds", "초"), 1)
    return _quantity(text, {**whole, "ms": 0.001, "min": 60}, 0.001, 86400)


def size(text: str) -> int:
    scales = {"k": KB, "m": MB, "g": GB}
    units = {prefix + end: scale for prefix, scale in scales.items() for end in ("", "b", "ib")}
    return math.ceil(_quantity(text, {**units, "": MB}, KB, 1024 * GB))


def _flag(text: str) -> bool:
    return ("false", "true", "no", "yes", "off", "on").index(text.lower()) % 2 == 1


def _text(text: str) -> str:
    if "\0" in text:
        raise ValueError
    text.encode()
    return text


def list_of(item: YamlType) -> YamlType:
    """A single value stands for a list of one."""

    def read(node: Node) -> tuple[Any, ...]:
        if node.value is None:
            return ()
        return tuple(map(item.read, node.value if isinstance(node.value, list) else [node]))

    return YamlType(read, {"anyOf": [{"type": "array", "items": item.schema}, item.schema]})


def entries(node: Node) -> dict[str, tuple[Node, Node]]:
    if node.value is None:
        return {}
    if not isinstance(node.value, dict):
        raise node.error("expected 'key: value' entries here, each with a space after its colon.")
    return node.value


def map_of(item: YamlType) -> YamlType:
    def read(node: Node) -> dict[str, Any]:
        return {name: item.read(value) for name, (_, value) in entries(node).items()}

    return YamlType(read, {"type": "object", "additionalProperties": item.schema})


def record(keys: Mapping[str, Key]) -> YamlType:
    def read(node: Node) -> dict[str, Any]:
        values = {}
        for name, (key, value) in entries(node).items():
            if name not in keys:
                advice = did_you_mean(name, keys) or f" The keys here are: {', '.join(keys)}."
                raise key.error(f"unknown key '{name}'.{advice}")
            if value.value is not None or keys[name].required:
                values[name] = keys[name].type.read(value)
        for name, wanted in keys.items():
            if wanted.required and name not in values:
                raise node.error(f"the key '{name}' is missing. {wanted.about}".strip())
        return values

    schema = {
        "type": "object",
        "properties": {
            name: {"description": key.about, **key.type.schema} for name, key in keys.items()
        },
        "required": [name for name, key in keys.items() if key.required],
        "additionalProperties": False,
    }
    return YamlType(read, schema)


def short_for(key: str, full: YamlType) -> YamlType:
    """A record that may be written as just the value of its main key."""

    def read(node: Node) -> Any:
        if not isinstance(node.value, dict):
            node = node._replace(value={key: (node, node)})
        return full.read(node)

    return YamlType(read, {"anyOf": [full.schema["properties"][key], full.schema]})


TIME_EXAMPLE = "a time such as 1s or 500ms (1 ms to a day)"
SIZE_EXAMPLE = "a size such as 128MB or 1GB (1 KB to 1024 GB)"
_QUANTITY = {"type": ["string", "number"], "exclusiveMinimum": 0}
_AMOUNT = r"^\s*(\d+\.?\d*|\.\d+)\s*"

TEXT = scalar("text", _text, {"type": ["string", "number", "boolean"]})
FLAG = scalar("true or false", _flag, {"type": "boolean"})
TIME = scalar(
    TIME_EXAMPLE,
    seconds,
    {**_QUANTITY, "pattern": _AMOUNT + r"([mM]?[sS]|[sS]ec(ond)?s?|min|초)?\s*$"},
)
SIZE = scalar(SIZE_EXAMPLE, size, {**_QUANTITY, "pattern": _AMOUNT + r"([kKmMgG](i?[bB])?)?\s*$"})
ANYTHING = YamlType(lambda node: node, {})
