"""balanced s: each bracket in a string is closed by its own kind, in order."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import apply
from judge.inputs.chance import Chance
from judge.inputs.cpp.code import At, Code, quoted
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import Field
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, parse_name
from judge.inputs.rules.condition import Condition
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft

PAIRS = ("()", "[]", "{}", "<>")


class Balanced(Rule):
    keywords = ("balanced",)
    stage = 0

    def __init__(self, field: Field, letters: Field) -> None:
        self.fields, alphabet = (field, letters), list(map(chr, letters.options))
        self._closer = {pair[0]: pair[1] for pair in PAIRS if set(pair) <= set(alphabet)}
        self._opener = {closer: opener for opener, closer in self._closer.items()}
        self._other = next((c for c in alphabet if c not in self._closer | self._opener), "")

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return (parse_name(tokens),)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        [name] = statement.parts
        field = names.field(name)
        if not (field.letters and (rule := cls(field, field.letters))._closer):
            raise names.error(f'give it a pair of brackets, as in: {field.name} of "()"', name)
        yield rule.written_as(statement, names)
        if not rule._other:
            is_even = apply("=", apply("%", field.expr, number(2)), number(0))
            yield Condition(is_even, statement.text, field.scope, field.guard, is_implied=True)

    def mended(self, text: str, chance: Chance | None = None) -> str:
        """The text itself if it is balanced, and otherwise one that differs where it must."""
        letters, awaited = list[str](), list[str]()
        for left, letter in zip(range(len(text), 0, -1), text, strict=True):
            if awaited and (letter in self._opener or left == len(awaited)):
                letters.append(awaited.pop())
            elif (opener := self._opener.get(letter, letter)) not in self._closer:
                letters.append(letter)
            elif left >= len(awaited) + 2:
                letters.append(opener)
                awaited.append(self._closer[opener])
            else:
                letters.append(self._other or "\0")
        return "".join(letters)

    def violations(self, values: Values) -> Iterable[Violation]:
        field = self.fields[0]
        is_wrong = np.array([text != self.mended(text) for text in values.texts(field)], bool)
        return self.row_violation(field, slice(None), is_wrong, "is not balanced")

    def exported(self, code: Code) -> Iterable[str]:
        field, at = self.fields[0], At(self.fields[0].scope, "row")
        brackets = ", ".join(quoted("".join(each)) for each in (self._closer, self._opener))
        test = f"is_balanced({code.field(field)}.text(row), {brackets})"
        return code.each(at, field.guard, [self.required(code, test, field, at)])

    def construct(self, draft: "Draft", field: Field) -> None:
        if field.text and any(self.violations(draft.values)):
            texts = draft.values.texts(field.text)
            draft.values.set_texts(field.text, list(map(self.mended, texts)))
