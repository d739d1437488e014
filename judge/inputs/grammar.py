"""A parsed declaration of an input format."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from judge.inputs.expressions import Expression, Values

Record = dict[str, Any]
"""A parsed input, by name: a value, a list for each column of a table, the rows of a grid,
and a list of records for a repeat."""


class Bound(NamedTuple):
    limit: Expression
    strict: bool
    rule: str


class Check(NamedTuple):
    """A comparison that is no plain bound, such as n * m <= 1000."""

    holds: Callable[[Values], bool]
    rule: str


class Distinct(NamedTuple):
    keys: tuple[tuple[str, ...], ...]
    rule: str

    def key_of(self, name: str) -> tuple[str, ...]:
        return next(key for key in self.keys if name in key)


class Total(NamedTuple):
    term: Expression
    limit: Expression
    strict: bool
    rule: str


class Graph(NamedTuple):
    ends: tuple[str, ...]
    first: Expression
    last: Expression
    kind: Literal["tree", "connected", "simple"]
    rule: str


SpanningRule = Distinct | Total | Graph
"""A rule about all the values that some fields take within one run through a block."""


@dataclass(eq=False)
class Field:
    name: str
    kind: Literal["number", "choice", "string", "grid"] = "number"
    lows: list[Bound] = field(default_factory=list)
    highs: list[Bound] = field(default_factory=list)
    """A string's bounds are on its length."""
    checks: list[Check] = field(default_factory=list)
    spanning: list[SpanningRule] = field(default_factory=list)
    """The rules that can be checked once this field is known."""
    decimals: int = 0
    pads_decimals: bool = True
    options: list[Any] = field(default_factory=list)
    alphabet: str = ""
    border: str = ""
    counts: dict[str, Expression] = field(default_factory=dict)
    is_size: bool = False
    """Whether the layout or another field's range depends on it."""

    def range(self, values: Values) -> tuple[int, int]:
        """In steps: units of the last decimal place, or characters of a string."""
        scale = 10**self.decimals
        lows = ((bound.limit(values) * scale, bound.strict) for bound in self.lows)
        highs = ((bound.limit(values) * scale, bound.strict) for bound in self.highs)
        return (
            max(math.floor(low) + 1 if strict else math.ceil(low) for low, strict in lows),
            min(math.ceil(high) - 1 if strict else math.floor(high) for high, strict in highs),
        )

    def steps(self, value: Any) -> int:
        return len(value) if self.kind == "string" else int(value * 10**self.decimals)

    def number(self, steps: int) -> int | Fraction:
        return Fraction(steps, 10**self.decimals) if self.decimals else steps

    def spell(self, value: Any) -> str:
        if not self.decimals:
            return str(value)
        whole, part = divmod(abs(self.steps(value)), 10**self.decimals)
        text = f"{'-' * (value < 0)}{whole}.{part:0{self.decimals}}"
        return text if self.pads_decimals else text.rstrip("0").removesuffix(".")

    @property
    def free_letters(self) -> str:
        """The letters of a grid that may appear any number of times."""
        return "".join(letter for letter in self.alphabet if letter not in self.counts)


class Table(NamedTuple):
    """Rows of the same fields: along one line, or one row a line."""

    fields: tuple[Field, ...]
    length: Expression
    vertical: bool

    @property
    def is_plain(self) -> bool:
        """Whether it is all integers whose ranges are the same in every row."""
        own = {each.name for each in self.fields}
        return all(
            each.kind == "number"
            and not (each.decimals or each.checks)
            and all(isinstance(rule, Distinct) for rule in each.spanning)
            and not any(bound.limit.names & own for bound in each.lows + each.highs)
            for each in self.fields
        )


class Line(NamedTuple):
    items: tuple[Field | Table, ...]


class Grid(NamedTuple):
    cells: Field
    rows: Expression
    columns: Expression


class Repeat(NamedTuple):
    name: str
    length: Expression
    body: "Block"


@dataclass(eq=False)
class Block:
    parts: list[Line | Table | Grid | Repeat] = field(default_factory=list)
    rules: list[SpanningRule] = field(default_factory=list)

    def items(self) -> Iterator[Field | Table | Grid | Repeat]:
        for part in self.parts:
            yield from part.items if isinstance(part, Line) else [part]


class Grammar(NamedTuple):
    body: Block
    fields: dict[str, Field]
