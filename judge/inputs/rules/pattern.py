"""s matches "[A-Z][a-z]*": a string by a regular expression."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import apply
from judge.inputs.automaton import Automaton
from judge.inputs.chance import Chance
from judge.inputs.cpp.code import At, Code, quoted
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import Field
from judge.inputs.names import Names
from judge.inputs.rules.alphabet import declare_string
from judge.inputs.rules.base import Rule, Violation, is_subject
from judge.inputs.rules.condition import Condition
from judge.inputs.scales import Listed, Scale
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft

MAX_LISTED_LENGTH = 2_000_000


class Pattern(Rule):
    verbs = ("matches",)
    stage = 0

    def __init__(self, field: Field, automaton: Automaton) -> None:
        assert field.letters
        self.fields, self._automaton = (field, field.letters), automaton
        self._lengths: Scale | None = None

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        token = tokens.expect_kind("string", 'a pattern in quotes, such as "[A-Z][a-z]*"')
        try:
            return subjects, Automaton(token.text[1:-1])
        except ValueError as error:
            raise tokens.error(f"in this pattern, {error}.", token.start) from None

    @classmethod
    def declare(cls, statement: Statement, field: Field) -> None:
        declare_string(statement, field, statement.parts[1].alphabet)
        field.may_be_empty |= is_subject(statement, field) and statement.parts[1].has_length(0)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        subjects, automaton = statement.parts
        lengths = list(filter(automaton.has_length, range(automaton.states))) or [1]
        for field in map(names.field, subjects):
            yield cls(field, automaton).written_as(statement, names)
            test = apply("<=", number(lengths[0]), field.expr)
            if not automaton.is_endless:
                test = apply("and", test, apply("<=", field.expr, number(lengths[-1])))
            yield Condition(test, statement.text, field.scope, field.guard, is_implied=True)

    def scale(self, field: Field) -> Scale | None:
        if field.letters and not self._lengths and field.high <= MAX_LISTED_LENGTH:
            self._lengths = Listed(
                np.array(list(filter(self._automaton.has_length, range(field.high + 1))) or [0])
            )
        return self._lengths if field.letters else None

    def violations(self, values: Values) -> Iterable[Violation]:
        field = self.fields[0]
        rows = values.written_rows(field)
        is_wrong = ~np.array(list(map(self._automaton.matches, values.texts(field))), bool)
        return self.row_violation(field, rows, is_wrong[rows], "does not match")

    def mended(self, text: str, chance: Chance) -> str:
        return self._automaton.spell(text, chance.fractions(len(text)).tolist())

    def exported(self, code: Code) -> Iterable[str]:
        field, at = self.fields[0], At(self.fields[0].scope, "row")
        states = (
            f"{letters}\n{' '.join(map(str, [int(may_end), *follows]))}\n"
            for letters, may_end, follows in self._automaton.table()
        )
        pattern = code.constant("Pattern", quoted("".join(states)))
        test = f"{pattern}.matches({code.field(field)}.text(row))"
        return code.each(at, field.guard, [self.required(code, test, field, at)])

    def construct(self, draft: "Draft", field: Field) -> None:
        if not field.text or not any(self.violations(draft.values)):
            return
        fractions = draft.chance.fractions(draft.slots[field].size)
        pieces = np.split(
            fractions * (draft.wish.lean >= 0 and not draft.wish.is_edit),
            draft.slots[field].groups.ends[:-1],
        )
        texts = zip(draft.values.texts(field.text), pieces, strict=True)
        draft.values.set_texts(
            field.text, [self._automaton.spell(text, own.tolist()) for text, own in texts]
        )
