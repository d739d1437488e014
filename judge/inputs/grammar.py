"""A grammar whose names are resolved: its values, its layout and its rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from judge.inputs.expressions import Expr, number

if TYPE_CHECKING:
    from judge.inputs.rules.base import Rule

ALWAYS = number(True)


def word_code(word: str) -> int:
    """Words and letters are held as numbers, so that every rule works on them too."""
    if len(word) == 1:
        return ord(word)
    return int.from_bytes(blake2b(word.encode(errors="replace"), digest_size=8).digest()) >> 3


@dataclass(eq=False)
class Scope:
    """The rows of a repeat, of a list, or of a string's letters, over the whole input.

    Repeats and lists that stand side by side with the same count are one scope.
    """

    parent: "Scope | None" = None
    length: Expr = field(default_factory=lambda: number(1))
    first: Expr = field(default_factory=lambda: number(1))
    """The index of its first row."""
    guard: Expr = ALWAYS
    """Where this does not hold in the parent's row, there are no rows."""

    @property
    def path(self) -> list["Scope"]:
        return [*(self.parent.path if self.parent else ()), self]


@dataclass(eq=False)
class Field:
    """A column: one value in each row of its scope. For a string, it is the length."""

    name: str
    scope: Scope
    guard: Expr = ALWAYS
    """The rows in which it is written. The others hold zero."""
    options: tuple[int, ...] = ()
    """The values that it may take, the plainest first; empty for any in a range."""
    words: dict[int, str] = field(default_factory=dict)
    """How its values are spelled, unless they are numbers."""
    decimals: int = 0
    """The column counts in units of the last decimal place."""
    pads_decimals: bool = True
    digits: int = 0
    """The width that zeros fill it up to."""
    separator: str = " "
    letters: "Field | None" = None
    text: "Field | None" = None
    """For letters, the string that they belong to."""
    is_grid: bool = False
    may_be_empty: bool = False
    is_count: bool = False
    is_size: bool = False
    """Whether it is a count, or bounds the values of a list."""
    low: int = 0
    high: int = 0
    """All that is generated lies from `low` to `high`."""
    is_unbounded: bool = False

    @property
    def expr(self) -> Expr:
        return Expr("field", value=self, text=self.name)

    def __repr__(self) -> str:
        return self.name


def fields_in(expr: Expr) -> Iterator[Field]:
    for part in expr.walk():
        if isinstance(part.value, Field):
            yield (part.value.letters or part.value) if part.op == "word" else part.value


class Piece(NamedTuple):
    what: "Field | str | Row"
    is_glued: bool


class Row(NamedTuple):
    """A list along a line."""

    scope: Scope
    pieces: tuple[Piece, ...]
    counter: Field | None
    """Holds the count, if the input does not give one."""

    @property
    def separator(self) -> str:
        fields = (piece.what for piece in self.pieces if isinstance(piece.what, Field))
        return next((each.separator for each in fields if each.separator != " "), " ")


class Line(NamedTuple):
    pieces: tuple[Piece, ...]


class Repeat(NamedTuple):
    scope: Scope
    body: "Block"
    counter: Field | None = None
    sentinel: str | None = None


class Choice(NamedTuple):
    tag: Field
    lines: dict[int, Line]


class Optional(NamedTuple):
    guard: Expr
    body: "Block"


Block = tuple[Line | Repeat | Choice | Optional, ...]


class Grammar(NamedTuple):
    root: Scope
    scopes: list[Scope]
    body: Block
    fields: list[Field]
    """In the order in which they are generated."""
    names: dict[str, Field]
    rules: list["Rule"]
    tests: dict[Field, list[Expr]]
    """What each field is generated under: the conditions that end in it, stated or implied."""
    answer_rules: list[tuple[Expr, str]]


def free_options(field: Field, grammar: Grammar) -> list[int]:
    """Without those that a rule counts and places."""
    rationed = {rule.rationed for rule in grammar.rules if field in rule.fields}
    return [each for each in field.options if each not in rationed] or list(field.options)
