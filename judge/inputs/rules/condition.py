"""Comparisons and choices, joined by and, or, not and if. Each holds for every row."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from judge.inputs.arithmetic import apply, conjuncts, negated
from judge.inputs.cpp.code import Code
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field, Scope, fields_in, word_code
from judge.inputs.names import Names, guards_in, links
from judge.inputs.rules.base import Rule, Violation
from judge.inputs.syntax import Statement
from judge.inputs.values import Values


def set_options(field: Field, words: Sequence[str]) -> list[int]:
    """Returns the words' values. A field that has options keeps those among them."""
    is_numeric = not field.words and all(re.fullmatch(r"0|-?[1-9][0-9]{0,200}", w) for w in words)
    if field.options and not field.words:
        codes = [int(word) for word in words if re.fullmatch(r"-?[0-9]{1,201}", word)]
    else:
        codes = [int(word) if is_numeric else word_code(word) for word in words]
        if not is_numeric and not field.words:
            field.words = dict(zip(codes, words, strict=True))
    kept = set(codes)
    field.options = tuple(code for code in field.options or codes if code in kept)
    return codes


def _last_field(test: Expr, names: Names) -> Field:
    """The one whose reading shows that the condition is broken."""
    order, parts = list(names.fields.values()), set(test.walk())

    def lateness(field: Field) -> tuple[int, bool]:
        return order.index(field.text or field), bool(field.text)

    last = max(fields_in(test), key=lateness)
    in_its_row = (
        each for each in fields_in(test) if each.scope is last.scope and each.expr in parts
    )
    return max(in_its_row, key=lateness, default=last)


class Condition(Rule):
    def __init__(
        self, test: Expr, text: str, scope: Scope, guard: Expr = ALWAYS, *, is_implied: bool = False
    ) -> None:
        """An implied one only guides generation, since reading cannot break it."""
        self.test, self.text, self.scope, self.guard = test, text, scope, guard
        self.is_implied = is_implied
        self.fields = tuple(dict.fromkeys((*fields_in(test), *fields_in(guard))))
        self.reported: Field | None = self.fields[0] if self.fields else None

    @classmethod
    def declare(cls, statement: Statement, field: Field) -> None:
        [test] = statement.parts
        if test.op == "in" and Expr("name", value=field.name) in test.args[0].args:
            if field.letters or field.decimals:
                return
            set_options(field, test.value)
            if not field.options:
                raise statement.line.error(
                    f"this leaves '{field.name}' no choice.", statement.column
                )

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        [given] = statement.parts
        rows = names.bind_indexes(given)
        whole = names.test(given)
        _require_decimals(given, names)
        if whole.op == "number":
            raise names.error("this rule is about no value of the input.", given)
        tests = conjuncts(whole)
        for test in [test for test in tests if any(fields_in(test))] or tests:
            special = (
                rule.taken_from(test, names)
                for rule in sorted(Rule.__subclasses__(), key=str)
                if rows == ALWAYS
            )
            if found := next(filter(None, special), None):
                yield from (rule.written_as(statement, names) for rule in found)
                continue
            elements = (
                part for part in test.walk() if part.op in ("element", "word") and part.args
            )
            test = apply(
                "or", negated(rows), *(Expr("missing", (each,)) for each in elements), test
            )
            yield cls.made(test, statement, names)

    @classmethod
    def made(cls, test: Expr, statement: Statement, names: Names) -> "Condition":
        """One that holds wherever its values are written."""
        place, guards = names.place, guards_in(test)
        at = Expr("", column=statement.column)
        guard = apply("and", place.guard, *guards)
        both = Expr("and", (test, guard))
        rule = cls(test, statement.text, names.scope_of(both, at), guard)
        if not rule.fields:
            raise names.error("this rule is about no value of the input.", at)
        rule.at, rule.reported = (statement.line, statement.column), _last_field(both, names)
        return rule

    def conditions(self) -> Iterable[tuple[Expr, Expr]]:
        is_stated_choice = (
            self.test.op == "in"
            and self.test.args[0].op == "field"
            and self.fields[0].options
            and self.test.value >= set(self.fields[0].options)
        )
        return () if is_stated_choice else [(self.test, self.guard)]

    def exported(self, code: Code) -> Iterable[str]:
        if self.is_implied or not self.reported:
            return ()
        test = apply("or", negated(self.guard), self.test)
        return self.exported_condition(code, test, self.reported, self.scope)

    def violations(self, values: Values) -> Iterable[Violation]:
        if self.is_implied or not (field := self.reported):
            return
        holds = values.holds(apply("or", negated(self.guard), self.test), self.scope)
        if holds.all():
            return
        if self.scope in field.scope.path[:-1]:
            yield from self.list_violation(
                values, field, ~holds, lambda _: f"{field.name} is wrong as a whole"
            )
            return
        rows = np.flatnonzero(~holds)
        others = (
            each
            for each in self.fields
            if each is not field
            and each.scope in self.scope.path
            and not each.words
            and not each.letters
        )
        known = [
            f"{each.name} is {value}"
            for each in others
            if abs(value := values.column(each.expr, self.scope)[rows[0]]) < 10**30
            and not each.decimals
            and " " not in each.name
        ]
        if field.scope is not self.scope:
            is_outer = field.scope in self.scope.path
            rows = (
                values.groups(self.scope, field.scope).owner[rows] if is_outer else np.array([-1])
            )
        yield Violation(
            field, rows, f"breaks '{self.text}'" + (f" ({', '.join(known)})" if known else "")
        )


def _require_decimals(given: Expr, names: Names) -> None:
    for left, _, right, _ in links(given) if given.op == "chain" else ():
        for side, limit in ((left, right), (right, left)):
            field = names.fields.get(side.value) if side.op == "name" else None
            if (
                field
                and not (field.decimals or field.options)
                and re.fullmatch(r"-?\d+\.\d+", limit.text)
            ):
                advice = f"If it has decimals, add: {field.name} has 2 decimals"
                raise names.error(f"'{field.name}' is whole, but its bound is not. {advice}", side)
