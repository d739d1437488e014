"""count(a = 0) >= 1; g has border "#", 1 "S", at least 2 "x", at most k "o"."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array, apply
from judge.inputs.cpp.code import Code
from judge.inputs.expressions import Expr, ExpressionParser, number
from judge.inputs.grammar import Field, Scope, fields_in
from judge.inputs.groups import Groups
from judge.inputs.names import Names
from judge.inputs.rules.alphabet import parse_letters
from judge.inputs.rules.base import Rule, Violation, list_of
from judge.inputs.rules.condition import Condition
from judge.inputs.rules.spelling import Spelling
from judge.inputs.rules.total import Limited, exported_limits, limit_violations, limited_total
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft

_A_LETTER = 'a character in quotes, such as "#" (for numbers, write count(a = 2) = 1)'


def _first(is_candidate: Array, wanted: Array, groups: Groups, keys: Array) -> Array:
    """In each group, that many of the candidates with the lowest keys."""
    if len(groups.counts) == 1 and 0 < wanted[0] < 9 <= is_candidate.sum():
        is_candidate = is_candidate & (keys <= np.partition(keys[is_candidate], 8)[8])
    rows, among = np.flatnonzero(is_candidate), groups.only(is_candidate)
    chosen = np.zeros(groups.size, bool)
    chosen[rows[among.order(keys[rows])[among.position < among.spread(wanted)]]] = True
    return chosen


class Count(Rule):
    verbs = ("has",)

    def __init__(self, limited: Limited, field: Field, target: Expr) -> None:
        self._limited, self.fields, self.target = limited, (field,), target
        self.stage = 1 if limited.most else 2
        self.rationed = target.value if limited.most and target.op == "number" else None
        self._room: tuple[Expr, Expr] | None = None
        """What this and the counts written with it need, and the rows that there are."""

    @classmethod
    def follows(cls, tokens: Tokens) -> bool:
        return not Spelling.follows(tokens)

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        """Each clause is its kind, its number and its character."""
        clauses: list[tuple[str, Expr | None, str]] = []
        while not clauses or tokens.accept(","):
            kind = tokens.accept("border") or "exactly"
            if tokens.peek() in ("least", "most") and tokens.accept("at"):
                kind = tokens.take().text
            count, start = (
                None if kind == "border" else ExpressionParser(tokens).arithmetic(),
                tokens.next.start,
            )
            clauses.append((kind, count, parse_letters(tokens, _A_LETTER)))
            if len(clauses[-1][2]) > 1:
                raise tokens.error("give one character at a time.", start)
        return subjects, tuple(clauses)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        subjects, clauses = statement.parts
        for name in subjects:
            field = names.field(name).letters or list_of(name, names)
            outer = field.scope.path[-3 if field.text and field.text.is_grid else -2]
            sides = field.scope.path[len(outer.path) :]
            margin = 2 * any(kind == "border" for kind, _, _ in clauses)
            room = reduce(
                lambda a, b: apply("*", a, b),
                (apply("max", apply("-", s.length, number(margin)), number(0)) for s in sides),
            )
            needed = number(0)
            for kind, given, letter in clauses:
                if ord(letter) not in field.words:
                    raise names.error(f"'{field.name}' has no '{letter}' in its alphabet.", name)
                is_it = apply("=", field.expr, number(ord(letter)))
                if kind == "border":
                    indexes = ((Expr("index", value=side), side.length) for side in sides)
                    inside = (
                        apply("and", apply("<", number(1), i), apply("<", i, last))
                        for i, last in indexes
                    )
                    yield Condition.made(
                        apply("or", apply("and", *inside), is_it), statement, names
                    )
                    continue
                count = names.number(given)
                limited = Limited(
                    Expr("total", (is_it,), (field.scope, outer)),
                    None if kind == "most" else count,
                    None if kind == "least" else count,
                )
                rule = cls(limited, field, is_it.args[1])
                rule.written_as(statement, names).scope = outer
                rule.guard = sides[0].guard
                if limited.least and not any(k == "border" and c == letter for k, _, c in clauses):
                    needed = apply("+", count, needed)
                    rule._room = needed, room
                yield rule

    @classmethod
    def taken_from(cls, test: Expr, names: Names) -> Sequence[Rule]:
        limited = limited_total(test, names)
        term = limited and limited.total.args[0]
        if limited and term and term.op == "=":
            for own, target in (term.args, term.args[::-1]):
                if (
                    own.op == "field"
                    and own.value is limited.field
                    and all(f.scope is not own.value.scope for f in fields_in(target))
                ):
                    return [cls(limited, own.value, target)]
        return ()

    def implied(
        self, field: Field, lows: list[Expr], highs: list[Expr]
    ) -> Iterable[tuple[Expr, Scope, Expr]]:
        if self._room:
            yield apply("<=", *self._room), self.scope, self.guard
        elif self._limited.least and field.scope.parent is self.scope:
            yield apply("<=", self._limited.least, field.scope.length), self.scope, self.guard

    def violations(self, values: Values) -> Iterable[Violation]:
        word = self.fields[0].words.get(self.target.value)
        return limit_violations(
            self, self._limited, values, f"the count of '{word}'" if word else "the count"
        )

    def exported(self, code: Code) -> Iterable[str]:
        return exported_limits(self, self._limited, code)

    def construct(self, draft: "Draft", field: Field) -> None:
        values, slot, chance = draft.values, draft.slots[field], draft.chance
        count, least, most = self._limited.ends(values, self.scope)
        if draft.is_new(self) and not self._limited.least and draft.wish.lean >= 0:
            least = most if draft.wish.lean else chance.between(0 * most, most, len(most))
        if ((least <= count) & (count <= most)).all():
            return
        groups, column = values.written(field, self.scope)[1], values.columns[field][slot.rows]
        counted = [rule for rule in draft.rules_on(field) if isinstance(rule, Count)]
        targets = [values.column(rule.target, field.scope)[slot.rows] for rule in counted]
        target = targets[counted.index(self)]
        ranks, rank, is_loose = (
            slot.ranks(values),
            slot.scale.rank_from(target),
            slot.low < slot.high,
        )
        keys = chance.fractions(slot.size)
        if self._limited.most and (count > most).any():
            other = (
                slot.near(np.array([draft.free_options(field)[0]]))
                if field.options
                else np.where(rank < slot.high, rank + 1, rank - 1)
            )
            ranks = np.where(
                _first((column == target) & is_loose, count - most, groups, keys), other, ranks
            )
        is_free = np.logical_and.reduce([column != each for each in targets]) & (
            slot.clipped(rank) == rank
        )
        slot.store(values, slot.clipped(rank))  # to see where the conditions allow it
        is_free &= ~draft.failing(field)[slot.rows]
        if placing := draft.wish.shape_of(
            field, "placing"
        ):  # in reading order, from the front or from both ends
            keys = groups.position * (
                -1.0 if placing == "far-apart" and counted.index(self) % 2 else 1.0
            )
        slot.store(values, np.where(_first(is_free, least - count, groups, keys), rank, ranks))
