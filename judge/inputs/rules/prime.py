"""prime p."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from judge.inputs.cpp.code import At, Code, quoted
from judge.inputs.expressions import Expr
from judge.inputs.grammar import Field
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, parse_name
from judge.inputs.scales import WITNESSES, Listed, Primes, Scale, are_prime, is_prime, primes_to
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

MAX_SIEVE = 20_000_000


class Prime(Rule):
    keywords = ("prime",)

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        names = [parse_name(tokens)]
        while tokens.accept(","):
            names.append(parse_name(tokens))
        return (tuple(names),)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        for name in statement.parts[0]:
            if names.number(name).op != "field":
                raise names.error(f"'{name.text}' is not a whole number of the input.", name)
            rule = cls().written_as(statement, names)
            rule.fields = (names.field(name),)
            yield rule

    def scale(self, field: Field) -> Scale | None:
        if field.options:
            return Listed(np.array(sorted(filter(is_prime, field.options))))
        return Listed(primes_to(max(2, field.high))) if field.high <= MAX_SIEVE else Primes()

    def exported(self, code: Code) -> Iterable[str]:
        [field] = self.fields
        at = At(field.scope, "row")
        witnesses = code.constant("const Choices", quoted(" ".join(map(str, WITNESSES))))
        test = f"is_prime({code.operand(field.expr, at)}, {witnesses})"
        return code.each(at, field.guard, [self.required(code, test, field, at)])

    def violations(self, values: Values) -> Iterable[Violation]:
        [field] = self.fields
        rows = values.written_rows(field)
        is_wrong = ~are_prime(values.columns[field][rows])
        return self.row_violation(field, rows, is_wrong, "is not prime")
