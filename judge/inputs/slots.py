"""A field's written rows, with the range that each may be drawn from."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from judge.inputs.arithmetic import Array, magnitude, on_columns, stretched, widened
from judge.inputs.bounds import solved_for
from judge.inputs.chance import Chance
from judge.inputs.expressions import Expr
from judge.inputs.grammar import Field
from judge.inputs.groups import Groups
from judge.inputs.scales import Scale
from judge.inputs.values import Values

_BOUNDS = ("at least", "at most", "unsolved")
_FINENESS = 1 << 52


class Stuck(Exception):
    """A try at an input led nowhere; the message says where it ended."""


class TooLarge(Stuck):
    pass


@dataclass
class Slot:
    """All in ranks of the scale. `low` and `high` have a value for each written row."""

    field: Field
    rows: Array | slice
    groups: Groups
    scale: Scale
    low: Array
    high: Array
    chance: Chance

    @property
    def size(self) -> int:
        return self.groups.size

    @property
    def span(self) -> Array:
        return np.maximum(on_columns("-", self.high, self.low), 0)

    def uniform(self) -> Array:
        return self.chance.between(self.low, self.high, self.size)

    def at(self, fractions: Array) -> Array:
        """Zero is the low end, and one the high end."""
        span = self.span
        if magnitude(span) < _FINENESS:
            steps = np.minimum((fractions * (span + 1).astype(np.float64)).astype(np.int64), span)
        else:
            parts = (fractions * _FINENESS).astype(np.int64).astype(object)
            steps = (parts * span.astype(object) // _FINENESS).astype(span.dtype)
        return on_columns("+", self.low, steps)

    def clipped(self, ranks: Array) -> Array:
        return np.maximum(np.minimum(ranks, self.high), self.low)

    def near(self, values: Array) -> Array:
        """The allowed ranks for these values, or the nearest."""
        return self.clipped(self.scale.rank_from(values))

    def ranks(self, values: Values) -> Array:
        return self.scale.rank_from(values.columns[self.field][self.rows])

    def store(self, values: Values, ranks: Array) -> None:
        column = stretched(self.scale.values(ranks), self.size)
        if column.dtype == object and magnitude(column) < 1 << 62:
            column = column.astype(np.int64)
        whole = np.zeros(values.size(self.field.scope), widened(column[:0], 0).dtype)
        whole[self.rows] = column
        values.columns[self.field] = whole


def is_about_the_field(bounds: Expr) -> bool:
    return any(part.op in _BOUNDS for part in bounds.walk())


def narrowed(
    tests: list[Expr],
    field: Field,
    values: Values,
    ends: tuple[Array, Array],
    score: Callable[[Array, Array], Array],
) -> tuple[Array, Array]:
    """Where a condition has alternatives, each row takes the possible one that scores most."""

    def narrow(bounds: Expr, low: Array, high: Array) -> tuple[Array, Array]:
        if bounds.op == "at least":
            return np.maximum(low, values.evaluate(bounds.args[0], field.scope)), high
        if bounds.op == "at most":
            return low, np.minimum(high, values.evaluate(bounds.args[0], field.scope))
        if bounds.op == "unsolved":
            return low, high
        if not is_about_the_field(bounds):
            return low, np.where(values.evaluate(bounds, field.scope), high, low - 1)
        if bounds.op == "and":
            for part in bounds.args:
                low, high = narrow(part, low, high)
            return low, high
        best, chosen = np.full(1, -np.inf), (low, low - 1)
        for part in bounds.args:
            first, last = narrow(part, low, high)
            merit = score(first, last) if is_about_the_field(part) else np.full(1, np.inf)
            is_better = (first <= last) & (merit > best)
            best = np.where(is_better, merit, best)
            chosen = np.where(is_better, first, chosen[0]), np.where(is_better, last, chosen[1])
        return chosen

    for test in tests:
        ends = narrow(solved_for(test, field), *ends)
    return ends
