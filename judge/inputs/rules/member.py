"""q in a: a value that an earlier list has."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array
from judge.inputs.cpp.code import At, Code
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field
from judge.inputs.groups import joint_code
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, parse_name
from judge.inputs.slots import Stuck
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft


def _kind(field: Field) -> tuple[bool, bool, int]:
    return bool(field.letters), bool(field.words), field.decimals


def _whole(field: Field) -> Expr:
    return Expr("word", value=field) if field.letters else field.expr


class Member(Rule):
    verbs = ("in",)
    stage = 0

    def __init__(self, field: Field, source: Field) -> None:
        self.fields, self._own, self._source = (field.letters or field,), field, source
        self._shared = [scope for scope in source.scope.path[:-1] if scope in field.scope.path][-1]

    @classmethod
    def follows(cls, tokens: Tokens) -> bool:
        return tokens.peek().isidentifier()

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return subjects, parse_name(tokens)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        subjects, given = statement.parts
        source, order = names.field(given), list(names.fields.values())
        for name in subjects:
            field = names.field(name)
            if not source.scope.parent or order.index(source) >= order.index(field):
                raise names.error(f"'{source.name}' is no list that comes before it.", given)
            if _kind(field) != _kind(source):
                raise names.error(
                    f"declare this as the same kind of value as '{source.name}'.", name
                )
            yield cls(field, source).written_as(statement, names)

    def _missing(self, values: Values) -> Array:
        """The rows whose value is not in the list."""
        rows, owners, columns = [], [], []
        for field in (self._source, self._own):
            rows.append(np.flatnonzero(values.holds(field.guard, field.scope)))
            owners.append(values.groups(field.scope, self._shared).owner[rows[-1]])
            columns.append(values.column(_whole(field), field.scope)[rows[-1]])
        listed, own = np.split(joint_code(np.append(*owners), np.append(*columns)), [len(rows[0])])
        return rows[1][~np.isin(own, listed)]

    def violations(self, values: Values) -> Iterable[Violation]:
        if len(rows := self._missing(values)):
            yield Violation(self._own, rows, f"breaks '{self.text}'")

    def exported(self, code: Code) -> Iterable[str]:
        group, body = At(self._shared, "group"), ["std::set<Int> listed;"]
        for field in (self._source, self._own):
            at = At(field.scope, "row")
            value = code.operand(_whole(field), at)
            check = self.required(code, f"listed.count({value})", field, at)
            line = check if field is self._own else f"listed.insert({value});"
            body += code.each(at, field.guard, [line], group)
        return code.each(group, ALWAYS, body)

    def construct(self, draft: "Draft", field: Field) -> None:
        values, own, source = draft.values, self._own, self._source
        if not len(rows := self._missing(values)):
            return
        written, groups = values.written(source, self._shared)
        owners = values.groups(own.scope, self._shared).owner[rows]
        if not groups.counts[owners].all():
            raise Stuck(f"{source.name} had no value for '{self.text}'")
        picks = groups.starts[owners] + draft.chance.below(groups.counts[owners], len(rows))
        if own.letters:
            texts = np.array(values.texts(own), object)
            texts[rows] = np.array(values.texts(source), object)[written][picks]
            values.set_texts(own, texts.tolist())
            draft.refresh(field)
        else:
            picked = values.columns[source][written][picks]
            values.columns[own] = values.columns[own].astype(
                np.result_type(values.columns[own], picked)
            )
            values.columns[own][rows] = picked
