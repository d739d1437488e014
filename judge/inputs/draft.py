"""Makes an input column by column: take what is wished for, and change it until it obeys.

Generating and editing differ only in the wish.
"""

from itertools import groupby
from typing import Protocol

import numpy as np

from judge.inputs.arithmetic import Array, apply, column_of, magnitude, on_columns, stretched
from judge.inputs.bounds import as_multiples
from judge.inputs.chance import Chance
from judge.inputs.grammar import ALWAYS, Field, Grammar, Scope, free_options
from judge.inputs.row_by_row import RowByRow, looks_back
from judge.inputs.rules.base import Rule
from judge.inputs.scales import Listed, Multiples, Scale
from judge.inputs.slots import Slot, Stuck, TooLarge, narrowed
from judge.inputs.values import Values

MAX_ROUNDS = 60
REDRAW_BUDGET = 3_000_000
"""Rows times rounds, for one field or one line."""
NEAR_ROUNDS = 12
CYCLES = 3
ROUND_COST = 400
EDIT_BUDGET = 8_000


class Wish(Protocol):
    lean: int
    """Where there is a choice: 1 for the largest, -1 for the smallest, and 0 for any."""
    is_edit: bool

    def rows_are_set(self, draft: "Draft", scope: Scope) -> None: ...

    def ranks(self, draft: "Draft", slot: Slot) -> Array: ...

    def shape_of(self, field: Field, kind: str) -> str | None: ...


def _rounds(rows: int) -> range:
    return range(min(MAX_ROUNDS, max(NEAR_ROUNDS + 8, REDRAW_BUDGET // max(1, rows))))


class Draft:
    def __init__(
        self,
        grammar: Grammar,
        wish: Wish,
        chance: Chance,
        max_values: int,
        *,
        is_hasty: bool = False,
    ) -> None:
        """A hasty one gives up as soon as an edit does."""
        self.is_hasty = is_hasty or wish.is_edit
        self.grammar, self.wish, self.chance = grammar, wish, chance
        self.values = Values()
        self.slots: dict[Field, Slot] = {}
        self.line: list[Field] = []
        """The fields that are being made together, all in one scope."""
        self.hints: dict[Field, Array] = {}
        """Where in its range a later field should lie, as fractions."""
        self.made, self._max_values = 0, max_values
        self.redrawn = 0
        """A measure of the work that went into dead ends."""
        self._constructed: set[Rule] = set()
        self._tests = {
            field: [test for test in tests if not looks_back(test, field, grammar)]
            for field, tests in grammar.tests.items()
        }
        """Those that can be worked out for a whole column at once."""

    def is_new(self, rule: Rule) -> bool:
        """True once: when the rule should make its structure afresh, not only repair one."""
        is_first = rule not in self._constructed
        self._constructed.add(rule)
        return is_first and not self.wish.is_edit

    def rules_on(self, field: Field) -> list[Rule]:
        return sorted(
            (rule for rule in self.grammar.rules if field in rule.fields),
            key=lambda rule: rule.stage,
        )

    def free_options(self, field: Field) -> list[int]:
        return free_options(field, self.grammar)

    def complete(self) -> Values:
        for scope, fields in groupby(self.grammar.fields, lambda field: field.scope):
            self._set_rows(scope)
            self.line = list(fields)
            self.made += self.values.size(scope) * len(self.line)
            self._make_line()
        for scope in self.grammar.scopes:
            self._set_rows(scope)
        for rule in self.grammar.rules:
            for field, _, reason, is_about_a_list in rule.violations(self.values):
                raise Stuck(reason if is_about_a_list else f"a value of {field.name} {reason}")
        return self.values

    def _set_rows(self, scope: Scope) -> None:
        if not scope.parent or self.values.has(scope):
            return
        self._set_rows(scope.parent)
        counts = self.values.column(apply("*", scope.length, scope.guard), scope.parent)
        if (counts < 0).any() or (counts % 1 != 0).any():
            raise Stuck("a count is negative or not whole")
        width = sum(field.scope is scope for field in self.grammar.fields)
        if (
            magnitude(counts) > self._max_values
            or self.made + counts.sum() * width > self._max_values
        ):
            raise TooLarge(f"it would hold more than {self._max_values:,} values")
        self.values.set_counts(scope, counts)
        self.wish.rows_are_set(self, scope)

    def _make_line(self) -> None:
        """A row that comes to a dead end is drawn again from the start of its line."""
        values, stuck = self.values, None
        for turn in _rounds(values.size(self.line[0].scope)):
            knot = RowByRow.knot_in(self)
            for field in self.line:
                self._make_field(field, stuck, turn)
                if knot and field is knot[-1]:
                    RowByRow(self, knot).settle()
            failures = {field: self.failing(field) for field in self.line}
            stuck = np.logical_or.reduce(list(failures.values()))
            if not stuck.any():
                return
            self.redrawn += ROUND_COST + len(stuck)
            budget = EDIT_BUDGET + 4 * len(stuck) if self.is_hasty else REDRAW_BUDGET
            has_choice = any(
                self.slots[f].span.any() or self.has_alternatives(f) for f in self.line
            )
            if self.redrawn > budget or not has_choice:
                break
        field = next(field for field, failing in failures.items() if failing.any())
        rules = "; ".join(dict.fromkeys(rule.text for rule in self.rules_on(field)))
        raise Stuck(f"no value of {field.name} met '{rules}'")

    def has_alternatives(self, field: Field) -> bool:
        return any(part.op in ("or", "in") for test in self._tests[field] for part in test.walk())

    def failing(self, field: Field) -> Array:
        values, is_wrong = self.values, np.zeros(self.values.size(field.scope), bool)
        for test in self._tests[field]:
            is_wrong |= np.logical_not(values.evaluate(test, field.scope))
        return (
            is_wrong if field.guard is ALWAYS else is_wrong & values.holds(field.guard, field.scope)
        )

    def _scale(self, field: Field, rows: Array | slice) -> Scale:
        for rule in self.rules_on(field):
            if scale := rule.scale(field):
                return scale
        if field.options:
            return Listed(column_of(sorted(field.options)))
        for multiples in filter(None, (as_multiples(test, field) for test in self._tests[field])):
            step, offset = (self.values.column(each, field.scope)[rows] for each in multiples)
            return Multiples(np.maximum(np.abs(step), 1), offset)
        return Scale()

    def _slot(self, field: Field) -> Slot:
        size, lean = self.values.size(field.scope), self.wish.lean

        def score(low: Array, high: Array) -> Array:
            if lean and (field.is_size or not field.scope.parent or lean < 0):
                return np.clip(high if lean > 0 else -low, -(1 << 60), 1 << 60).astype(np.float64)
            is_wide = (high > low).astype(np.float64)  # a lone value such as -1 is the exception
            return self.chance.fractions(size) + is_wide / 3

        rows, groups = self.values.written(field)
        ends = column_of([field.low]), column_of([field.high])
        low, high = (
            stretched(end, size)[rows]
            for end in narrowed(self._tests[field], field, self.values, ends, score)
        )
        scale = self._scale(field, rows)
        return Slot(
            field, rows, groups, scale, scale.rank_from(low), scale.rank_to(high), self.chance
        )

    def refresh(self, letters: Field) -> None:
        """After strings were replaced by others, perhaps of other lengths."""
        self.slots[letters] = self._slot(letters)

    def _make_field(self, field: Field, stuck: Array | None, turn: int) -> None:
        slot = self.slots[field] = self._slot(field)
        if stuck is None:
            ranks = self.wish.ranks(self, slot)
        else:
            ranks = slot.ranks(self.values)
            ranks = np.where(stuck[slot.rows], self._stray(slot, slot.clipped(ranks), turn), ranks)
        slot.store(self.values, ranks)
        for _ in range(CYCLES):
            self._mend(self.slots[field])
            before = self.values.columns[field]
            for rule in self.rules_on(field):
                rule.construct(self, field)
            if self.values.columns[field] is before:
                break

    def _stray(self, slot: Slot, ranks: Array, turn: int) -> Array:
        """Other values to try: near these at first, and then from anywhere."""
        chance, size = self.chance, slot.size
        if turn < NEAR_ROUNDS and (self.wish.lean or self.wish.is_edit or slot.field.is_size):
            return slot.clipped(ranks + chance.below(2 * turn + 3, size) - turn - 1)
        if slot.field.is_size and turn < MAX_ROUNDS // 2:
            return slot.clipped(
                slot.low + chance.any_magnitude(2 * (ranks - slot.low) + turn, size)
            )
        if turn % 2 == 0:
            return slot.uniform()
        steps = chance.any_magnitude(slot.span, size) * (2 * chance.below(2, size) - 1)
        return slot.clipped(on_columns("+", slot.near(np.zeros(1, np.int64)), steps))

    def _mend(self, slot: Slot) -> None:
        """Draws again where a condition is no bound, or the wish lay outside the bounds."""
        values, field = self.values, slot.field
        failing = self.failing(field)[slot.rows]
        if not failing.any():
            return
        ranks = slot.ranks(values)
        wanted = other = slot.clipped(ranks)
        for turn in _rounds(slot.size):
            ranks = np.where(failing, other, ranks)
            slot.store(values, ranks)
            failing = self.failing(field)[slot.rows] & (slot.low < slot.high)
            if not failing.any():
                break
            other = self._stray(slot, wanted, turn)
            self.redrawn += ROUND_COST + slot.size // 8
        if self.wish.lean > 0 and (field.is_size or not field.scope.parent):
            self._raise(slot, ranks, wanted)

    def _raise(self, slot: Slot, good: Array, bad: Array) -> None:
        """Right for a rule that is a limit, such as n * n <= 1000, and harmless for others."""
        while (bad - good > 1).any():
            middle = np.where(bad - good > 1, good + (bad - good) // 2, good)
            slot.store(self.values, middle)
            is_bad = self.failing(slot.field)[slot.rows]
            good, bad = np.where(is_bad, good, middle), np.where(is_bad, middle, bad)
        slot.store(self.values, good)
