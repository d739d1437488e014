"""sorted a; increasing a; decreasing a; nonincreasing a. Also of strings and of pairs."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array, apply
from judge.inputs.cpp.code import At, Code
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import ALWAYS, Field
from judge.inputs.groups import Groups
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, list_of, parse_names
from judge.inputs.rules.distinct import Distinct
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft


def _is_spelled(field: Field) -> bool:
    return bool(field.letters or (field.words and not field.text))


class Order(Rule):
    keywords = ("sorted", "nondecreasing", "increasing", "decreasing", "nonincreasing")
    forbids = frozenset({"any order"})
    stage = 3

    def __init__(self, key: tuple[Field, ...], direction: int) -> None:
        self._key, self._direction = key, direction
        self.fields = tuple(each for field in key for each in (field, field.letters) if each)
        if len(key) == 1:
            self.forbids = self.forbids | {"a rising order" if direction < 0 else "a falling order"}

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return word, parse_names(tokens)

    @classmethod
    def _made(cls, key: tuple[Field, ...], direction: int, *, is_strict: bool) -> list[Rule]:
        return [cls(key, direction), Distinct([key])] if is_strict else [cls(key, direction)]

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        word, given = statement.parts
        key = tuple(list_of(name, names) for name in given)
        if len({(field.scope, field.guard) for field in key}) > 1:
            raise names.error("these are not in the same rows.", given[0])
        direction = -1 if word in ("decreasing", "nonincreasing") else 1
        rules = cls._made(key, direction, is_strict=word in ("increasing", "decreasing"))
        return [rule.written_as(statement, names) for rule in rules]

    @classmethod
    def taken_from(cls, test: Expr, names: Names) -> Sequence[Rule]:
        for direction, (earlier, own) in (
            ((1, test.args), (-1, test.args[::-1])) if test.op in ("<", "<=") else ()
        ):
            if own.op == "field" and own.value.scope.parent is names.place.scope:
                previous = apply("-", Expr("index", value=own.value.scope), number(1))
                if earlier == Expr("element", (previous,), own.value):
                    return cls._made((own.value,), direction, is_strict=test.op == "<")
        return ()

    def _order(self, values: Values) -> tuple[Array | slice, Groups, Array]:
        rows, groups = values.written(self._key[0], self.scope)
        columns = []
        for field in self._key:
            column = values.columns[field]
            if _is_spelled(field):
                words = (
                    values.texts(field)
                    if field.letters
                    else [field.words.get(c, "") for c in column.tolist()]
                )
                column = np.unique(np.array(words, object), return_inverse=True)[1]
            columns.append(column[rows] * self._direction)
        if (
            len(columns) == 1
            and ((columns[0][1:] >= columns[0][:-1]) | (groups.position[1:] == 0)).all()
        ):
            return rows, groups, np.arange(groups.size)
        return rows, groups, groups.order(*columns)

    def violations(self, values: Values) -> Iterable[Violation]:
        rows, groups, order = self._order(values)
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        is_early = np.append(False, place[1:] < place[:-1])[: groups.size]
        return self.row_violation(self._key[-1], rows, is_early, "is out of order")

    def exported(self, code: Code) -> Iterable[str]:
        last, group = self._key[-1], At(self.scope, "group")

        def key_at(row: str) -> str:
            parts = (
                code.field(f) + (f".text({row})" if _is_spelled(f) else f"[{row}]")
                for f in self._key
            )
            return f"std::make_tuple({', '.join(parts)})"

        higher, lower = ("row", "previous")[:: self._direction]
        at, test = At(last.scope, "row"), f"!({key_at(higher)} < {key_at(lower)})"
        check = self.required(code, f"previous == NO_ROW || {test}", last, at)
        rows = code.each(at, last.guard, [check, "previous = row;"], group)
        return code.each(group, ALWAYS, ["Row previous = NO_ROW;", *rows])

    def construct(self, draft: "Draft", field: Field) -> None:
        values = draft.values
        if field is not max(self.fields, key=draft.grammar.fields.index):
            return
        rows, groups, order = self._order(values)
        if (order == np.arange(groups.size)).all():
            return
        moved = np.arange(values.size(self._key[0].scope))
        moved[rows] = moved[rows][order]
        for each in self._key:
            if each.letters:
                texts = values.texts(each)
                values.set_texts(each, [texts[row] for row in moved.tolist()])
                draft.refresh(each.letters)
            else:
                values.columns[each] = values.columns[each][moved]
        if self._key == (field,) and not field.words:  # each row may have bounds of its own
            slot = draft.slots[field]
            ranks = slot.clipped(slot.ranks(values)) * self._direction
            slot.store(values, groups.running_max(ranks) * self._direction)
