"""symmetric a: short for a[i][j] = a[j][i]."""

from collections.abc import Iterable
from typing import Any

from judge.inputs.arithmetic import apply
from judge.inputs.expressions import Expr
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, list_of, parse_name
from judge.inputs.rules.condition import Condition
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens


class Symmetric(Rule):
    keywords = ("symmetric",)

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return (parse_name(tokens),)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        field = list_of(statement.parts[0], names)
        field = field.letters or field
        if len(field.scope.path) < 3:
            raise names.error(f"'{field.name}' is no matrix.", statement.parts[0])
        mirror = Expr(
            "element", tuple(Expr("index", value=s) for s in field.scope.path[:-3:-1]), field
        )
        test = apply("or", Expr("missing", (mirror,)), apply("=", field.expr, mirror))
        yield Condition.made(test, statement, names)
