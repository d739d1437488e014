"""symmetric a: short for a[i][j] = a[j][i]."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array, apply
from judge.inputs.cpp.code import Code
from judge.inputs.expressions import Expr
from judge.inputs.grammar import Field
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, list_of, parse_name
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft


def _mirror(field: Field) -> Expr:
    return Expr("element", tuple(Expr("index", value=s) for s in field.scope.path[:-3:-1]), field)


class Symmetric(Rule):
    keywords = ("symmetric",)
    stage = 4

    def __init__(self, field: Field) -> None:
        self.fields = (field,)

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return (parse_name(tokens),)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        field = list_of(statement.parts[0], names)
        field = field.letters or field
        if len(field.scope.path) < 3:
            raise names.error(f"'{field.name}' is no matrix.", statement.parts[0])
        yield cls(field).written_as(statement, names)

    @classmethod
    def taken_from(cls, test: Expr, names: Names) -> Sequence[Rule]:
        for own, other in (test.args, test.args[::-1]) if test.op == "=" else ():
            if own.op == "field" and len(own.value.scope.path) > 2 and other == _mirror(own.value):
                return [cls(own.value)]
        return ()

    def _mirrored(self, values: Values) -> Array:
        """With the cells below the diagonal taken from those above it."""
        [field] = self.fields
        rows, own = (
            values.element_rows(_mirror(field), field.scope),
            np.arange(values.size(field.scope)),
        )
        return values.columns[field][np.where((rows >= 0) & (rows < own), rows, own)]

    def violations(self, values: Values) -> Iterable[Violation]:
        is_wrong = self._mirrored(values) != values.columns[self.fields[0]]
        return self.row_violation(self.fields[0], slice(None), is_wrong, "differs from its mirror")

    def exported(self, code: Code) -> Iterable[str]:
        [field] = self.fields
        mirror = _mirror(field)
        test = apply("or", Expr("missing", (mirror,)), apply("=", field.expr, mirror))
        return self.exported_condition(code, test, field, field.scope)

    def construct(self, draft: "Draft", field: Field) -> None:
        if ((mirrored := self._mirrored(draft.values)) != draft.values.columns[field]).any():
            draft.values.columns[field] = mirrored
