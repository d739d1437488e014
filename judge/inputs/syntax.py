"""A grammar as it was written: an immutable tree that knows its places, and no meanings yet."""

from typing import Any, NamedTuple

from judge.inputs.expressions import Expr
from judge.inputs.tokens import Tokens


class Statement(NamedTuple):
    """One rule. Its class in rules/ says what the parts are."""

    rule: str
    parts: tuple[Any, ...]
    text: str
    line: Tokens
    column: int


class Extent(NamedTuple):
    """How often something is repeated: with the numbers `first` to `last`, or until a sign."""

    last: Expr | None
    first: Expr | None = None
    index_name: Expr | None = None
    sentinel: str | None = None


class Item(NamedTuple):
    """Part of a line: a name, a quoted text, or a list of items."""

    leaf: Expr | None
    is_glued: bool
    items: tuple["Item", ...] = ()
    extent: Extent | None = None


class Entry(NamedTuple):
    """One line of the notation, with the lines that are indented under it."""

    kind: str
    """line, where, let, grid, repeat, one of, or if."""
    line: Tokens
    statements: tuple[Statement, ...] = ()
    items: tuple[Item, ...] = ()
    extent: Extent | None = None
    expressions: tuple[Expr, ...] = ()
    body: tuple["Entry", ...] = ()
