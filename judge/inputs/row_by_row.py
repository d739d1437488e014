"""Makes the values that depend on earlier rows, such as neighbours and running counts."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import apply, column_of, compiled
from judge.inputs.bounds import solved_for
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field, Grammar, fields_in
from judge.inputs.scales import Scale
from judge.inputs.slots import Stuck, is_about_the_field

if TYPE_CHECKING:
    from judge.inputs.draft import Draft

TRIES = 20
MAX_FAILED = 20
Narrow = Callable[[int, int, int], tuple[int, int]]


@lru_cache(maxsize=4096)
def _in_other_rows(test: Expr) -> tuple[Field, ...]:
    others = (
        p
        for p in test.walk()
        if p.op in ("element", "before", "total", "greatest") or (p.op == "word" and p.args)
    )
    return tuple(field for part in others for field in fields_in(part))


def looks_back(test: Expr, field: Field, grammar: Grammar) -> bool:
    """Whether it needs other rows of a column that is not finished before this field's."""
    others = _in_other_rows(test)
    return bool(others) and max(map(grammar.fields.index, others)) >= grammar.fields.index(field)


class RowByRow:
    """Some fields of the draft's line as plain lists, and their conditions as functions."""

    def __init__(self, draft: "Draft", fields: list[Field]) -> None:
        self._draft, self._values, self._scope = draft, draft.values, fields[0].scope
        self.lists = {field: draft.values.columns[field].tolist() for field in fields}
        self._running: dict[Expr, list[Any]] = {}
        self._holds: dict[Field, Callable[[int], Any]] = {}
        self._narrow: dict[Field, Narrow] = {}
        self._is_written = {field: compiled(field.guard, self._leaf) for field in fields}
        self._is_paced = False
        for field in fields:
            tests = [test for test in draft.grammar.tests[field] if self._can_follow(test)]
            bounds = [solved_for(test, field) for test in tests]
            self._holds[field] = compiled(apply("and", ALWAYS, *tests), self._leaf)
            self._narrow[field] = self._narrowing(Expr("and", tuple(bounds)))
            sides = {side for each in bounds if (side := _pushed_side(each))}
            self._is_paced |= len(sides) == 1 and draft.wish.lean >= 0

    @staticmethod
    def knot_in(draft: "Draft") -> list[Field]:
        """From the first field of the line that looks back, to the last that is looked at."""
        line, grammar = draft.line, draft.grammar
        tests = [
            (f, test) for f in line for test in grammar.tests[f] if looks_back(test, f, grammar)
        ]
        places = [
            line.index(each)
            for f, test in tests
            for each in (f, *_in_other_rows(test))
            if each in line
        ]
        return line[min(places) : max(places) + 1] if places else []

    def _can_follow(self, test: Expr) -> bool:
        """The others are left to the check of the whole input."""
        is_drawn = all(field in self._values.columns for field in fields_in(test))
        return is_drawn and not any(
            p.op in ("word", "total", "greatest") and self._varies(p) for p in test.walk()
        )

    def _varies(self, expr: Expr) -> bool:
        return any(field in self.lists for field in fields_in(expr))

    def _leaf(self, expr: Expr) -> Callable[[int], Any] | None:
        values, scope = self._values, self._scope
        if not self._varies(expr):
            return values.column(expr, scope).tolist().__getitem__
        if expr.op == "field":
            return self.lists[expr.value].__getitem__
        if expr.op == "before":
            return self._running.setdefault(expr, [0] * (values.size(scope) + 1)).__getitem__
        if expr.op not in ("element", "missing"):
            return None
        element = expr.args[0] if expr.op == "missing" else expr
        rows = np.broadcast_to(values.element_rows(element, scope), values.size(scope))
        if expr.op == "missing":  # a later row will answer for it
            is_later = (rows > np.arange(len(rows))) & (element.value in self.lists)
            return ((rows < 0) | is_later).tolist().__getitem__
        places, column = (
            rows.tolist(),
            self.lists.get(element.value) or values.columns[element.value].tolist(),
        )
        return lambda row: column[places[row]] if places[row] >= 0 else 0

    def _narrowing(self, bounds: Expr) -> Narrow:
        if bounds.op in ("at least", "at most"):
            limit = compiled(bounds.args[0], self._leaf)
            if bounds.op == "at least":
                return lambda row, low, high: (max(low, limit(row)), high)
            return lambda row, low, high: (low, min(high, limit(row)))
        if bounds.op == "unsolved" or not (bounds.args or bounds.op != "and"):
            return lambda _, low, high: (low, high)
        if not is_about_the_field(bounds):
            holds = compiled(bounds, self._leaf)
            return lambda row, low, high: (low, high if holds(row) else low - 1)
        parts = [self._narrowing(part) for part in bounds.args]

        def all_of(row: int, low: int, high: int) -> tuple[int, int]:
            for part in parts:
                low, high = part(row, low, high)
            return low, high

        def any_of(row: int, low: int, high: int) -> tuple[int, int]:
            possible = [ends for part in parts if (ends := part(row, low, high))[0] <= ends[1]]
            if (low, high) in possible or len(possible) < 2:
                return (low, high) if (low, high) in possible else [*possible, (low, low - 1)][0]
            return self._draft.chance.pick(possible)

        return all_of if bounds.op == "and" else any_of

    def range_after(self, field: Field, row: int, chosen: tuple[int, ...]) -> tuple[int, int]:
        """What the field could be in this row, if the fields before it had these values."""
        columns = list(self.lists.values())[: len(chosen)]
        kept = [column[row] for column in columns]
        for column, value in zip(columns, chosen, strict=True):
            column[row] = value
        ends = self._narrow[field](row, field.low, field.high)
        for column, value in zip(columns, kept, strict=True):
            column[row] = value
        return ends

    def holds(self, row: int) -> bool:
        return all(
            not self._is_written[field](row) or self._holds[field](row) for field in self.lists
        )

    def draw(self, field: Field, row: int, rows_left: int = 0) -> None:
        """With rows left, it keeps near the end that the earlier rows have moved."""
        chance, column, holds = self._draft.chance, self.lists[field], self._holds[field]
        scale = self._draft.slots[field].scale
        for attempt in range(TRIES):
            low, high = self._narrow[field](row, field.low, field.high)
            if rows_left and not attempt and low < high:
                share = 2 * (high - low) // (rows_left * len(self.lists) + 1)
                low, high = (
                    (low, low + share)
                    if low - field.low >= field.high - high
                    else (high - share, high)
                )
            if self._draft.wish.lean < 0 and not attempt and not field.options:
                column[row] = scale.nearest(max(low, min(high, column[row])), row)
            elif field.options and len(field.options) <= 64:
                column[row] = chance.pick(
                    [each for each in field.options if low <= each <= high] or field.options
                )
            else:
                column[row] = low + chance.number(max(1, high - low + 1))
                if type(scale) is not Scale:
                    column[row] = scale.nearest(column[row], row)
            if holds(row):
                return

    def settle(self) -> None:
        groups = self._values.groups(self._scope)
        steps = [
            (sums, compiled(expr.args[0], self._leaf)) for expr, sums in list(self._running.items())
        ]
        plan = [(f, self.lists[f], self._is_written[f], self._holds[f]) for f in self.lists]
        failed = 0
        for row, left in enumerate((groups.length - groups.position).tolist()):
            for field, column, is_written, holds in plan:
                if not is_written(row):
                    column[row] = 0
                elif self._is_paced or not holds(row) or (field.options and not column[row]):
                    self.draw(field, row, left if self._is_paced else 0)
                    failed += self._draft.is_hasty and not holds(row)
            if failed > MAX_FAILED + row // 2:
                raise Stuck("most rows found no value")
            for sums, step in steps:
                sums[row + 1] = sums[row] + step(row) if left > 1 else 0
        self.store()

    def store(self) -> None:
        self._values.columns.update({field: column_of(each) for field, each in self.lists.items()})


def _pushed_side(bounds: Expr) -> str | None:
    """The end of its range that an earlier row always moves, as in r[i - 1] < l[i]."""
    first, *rest = [
        p for p in (bounds.args if bounds.op == "or" else [bounds]) if p.op != "missing"
    ] or [bounds]
    is_pushed = first.op in ("at least", "at most") and any(p.op == "element" for p in first.walk())
    return first.op if is_pushed and not rest else None
