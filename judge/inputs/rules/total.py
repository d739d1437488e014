"""sum(n) <= 2e5; sum(a) >= k; sum(a) = 100."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from judge.inputs.arithmetic import Array, apply, negated, number_text, on_columns
from judge.inputs.bounds import as_bounds, limits_of
from judge.inputs.cpp.code import Code
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field, Scope, fields_in
from judge.inputs.groups import Groups
from judge.inputs.names import Names, scopes_in
from judge.inputs.rules.base import Rule, Violation, rows_within
from judge.inputs.scales import Scale
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft

HALVINGS = 24


class Limited(NamedTuple):
    """A total, with what it must be at least and at most."""

    total: Expr
    least: Expr | None
    most: Expr | None

    @property
    def field(self) -> Field:
        return max(fields_in(self.total), key=lambda field: len(field.scope.path))

    def ends(self, values: Values, scope: Scope) -> tuple[Array, Array, Array]:
        """For each group. An end that is not given is the total itself."""
        total = values.column(self.total, scope)
        least, most = (total if end is None else values.column(end, scope) for end in self[1:])
        return total, least, most


def limited_total(test: Expr, names: Names) -> Limited | None:
    """If the condition bounds a sum by what is known before the sum's last value."""
    order = list(names.fields.values())

    def lateness(expr: Expr) -> int:
        return max((order.index(field.text or field) for field in fields_in(expr)), default=-1)

    totals = [part for part in test.walk() if part.op == "total"]
    total = max(totals, key=lateness, default=None)
    if not total or test.op not in ("<", "<=", "=") or not any(fields_in(total)):
        return None
    stand_in = Field("the sum", names.place.scope)
    plain = test.rewritten(lambda part: stand_in.expr if part == total else None)
    lows, highs = limits_of([as_bounds(plain, stand_in)])
    ends = Expr("", (*lows, *highs))
    is_known = lateness(ends) < lateness(total) and set(scopes_in(ends)) <= set(
        names.place.scope.path
    )
    is_whole = all(isinstance(part.value, int) for part in total.walk() if part.op == "number")
    if (
        not (is_known and is_whole)
        or not 0 < len(lows) + len(highs) <= 1 + (test.op == "=")
        or (test.op == "=" and not (lows and highs))
    ):
        return None
    return Limited(total, lows[0] if lows else None, highs[0] if highs else None)


def limit_violations(
    rule: Rule, limited: Limited, values: Values, what: str
) -> Iterable[Violation]:
    field, (inner, _) = limited.field, limited.total.value
    total, least, most = limited.ends(values, rule.scope)
    if limited.most and (total > most).any() and field.scope is inner:
        groups, term = values.groups(inner, rule.scope), values.column(limited.total.args[0], inner)
        running = groups.before(term) + term
        is_broken = (total > most) & values.holds(rule.guard, rule.scope)
        is_over = (running > groups.spread(most)) & groups.spread(is_broken)
        if is_over.any():
            yield from rule.row_violation(
                field, slice(None), is_over, f"brings {what} to {number_text(running[is_over][0])}"
            )
            return
    is_outside = (total < least) | (total > most)
    yield from rule.list_violation(
        values, field, is_outside, lambda group: f"{what} is {number_text(total[group])}"
    )


def exported_limits(rule: Rule, limited: Limited, code: Code) -> list[str]:
    pairs = (limited.least, limited.total), (limited.total, limited.most)
    test = apply("and", *(apply("<=", low, high) for low, high in pairs if low and high))
    return rule.exported_condition(
        code, apply("or", negated(rule.guard), test), limited.field, rule.scope
    )


def _in_proportion(room: Array, wanted: Array, groups: Groups) -> Array:
    """Rounded down."""
    whole = groups.spread(np.maximum(groups.total(wanted), 1))
    scaled = on_columns("*", wanted, groups.spread(np.maximum(room, 0)))
    return np.minimum(on_columns("/", scaled, whole), wanted)


def _shares(room: Array, wanted: Array, groups: Groups, *, is_greedy: bool) -> Array:
    """As much of what each row wants as its group has room for: in proportion, or first come."""
    given = np.zeros_like(wanted)
    if not is_greedy:
        given = _in_proportion(room, wanted, groups)
        wanted, room = np.minimum(wanted - given, 1), room - groups.total(given)
    return np.add(
        given, np.maximum(np.minimum(groups.spread(room) - groups.before(wanted), wanted), 0)
    )


class Total(Rule):
    stage = 2

    def __init__(self, limited: Limited) -> None:
        self._limited, self.fields = limited, tuple(dict.fromkeys(fields_in(limited.total)))
        term = limited.total.args[0]
        self._plain = next((f for f in self.fields if term == apply("*", f.expr, f.guard)), None)

    @classmethod
    def taken_from(cls, test: Expr, names: Names) -> Sequence[Rule]:
        return [cls(limited)] if (limited := limited_total(test, names)) else ()

    def implied(
        self, field: Field, lows: list[Expr], highs: list[Expr]
    ) -> Iterable[tuple[Expr, Scope, Expr]]:
        rows, (_, least, most) = rows_within(field.scope, self.scope), self._limited
        if not rows or field is not self._plain or field.guard != ALWAYS:
            return
        for end in (each for each in (*lows, *highs) if field.scope not in scopes_in(each)):
            if most and end in lows:
                yield apply("<=", apply("*", rows, end), most), self.scope, self.guard
            if least and end in highs:
                yield apply("<=", least, apply("*", rows, end)), self.scope, self.guard

    def violations(self, values: Values) -> Iterable[Violation]:
        return limit_violations(self, self._limited, values, "the sum")

    def exported(self, code: Code) -> Iterable[str]:
        return exported_limits(self, self._limited, code)

    def construct(self, draft: "Draft", field: Field) -> None:
        values, slot = draft.values, draft.slots[field]
        if field is not max(self.fields, key=draft.grammar.fields.index):
            return
        total, least, most = self._limited.ends(values, self.scope)
        if ((least <= total) & (total <= most)).all():
            return
        if field is not self._plain or type(slot.scale) is not Scale:
            self._scale_together(draft, field, total > most)
            return
        groups, ranks = values.written(field, self.scope)[1], slot.clipped(slot.ranks(values))
        is_shaped = bool(draft.wish.shape_of(field, "list"))
        is_greedy = draft.wish.is_edit or (draft.wish.lean > 0 and not is_shaped)
        if self._limited.most:
            room, wanted = on_columns("-", most, groups.total(slot.low)), ranks - slot.low
            ranks = slot.low + (
                _in_proportion(room, wanted, groups)
                if is_shaped
                else _shares(room, wanted, groups, is_greedy=is_greedy)
            )
        if self._limited.least:
            missing = on_columns("-", least, groups.total(ranks))
            ranks = ranks + _shares(missing, slot.high - ranks, groups, is_greedy=is_greedy)
        slot.store(values, ranks)

    def _scale_together(self, draft: "Draft", field: Field, is_over: Array) -> None:
        """Moves all that is summed toward one end, by halving, until the total fits."""
        values, whole = draft.values, 1 << HALVINGS
        slots = [draft.slots[each] for each in self.fields if each in draft.line and not each.words]
        starts = [slot.clipped(slot.ranks(values)) for slot in slots]

        def fits(moved: Array) -> Array:
            for slot, start in zip(slots, starts, strict=True):
                groups = values.written(slot.field, self.scope)[1]
                way = np.where(groups.spread(is_over), slot.low, slot.high) - start
                slot.store(
                    values,
                    start
                    + on_columns(
                        "/", on_columns("*", way, groups.spread(moved)), np.array([whole])
                    ),
                )
            total, least, most = self._limited.ends(values, self.scope)
            return np.where(is_over, total <= most, total >= least)

        too_little, enough = np.full(len(is_over), -1), np.full(len(is_over), whole)
        for _ in range(HALVINGS + 1):
            middle = (too_little + enough + 1) // 2
            is_enough = fits(middle)
            too_little, enough = (
                np.where(is_enough, too_little, middle),
                np.where(is_enough, middle, enough),
            )
        fits(enough)
