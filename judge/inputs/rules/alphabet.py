"""s of [a-z]: a string, or a grid, of these characters."""

from collections.abc import Iterable
from typing import Any

from judge.inputs.arithmetic import apply
from judge.inputs.expressions import Expr, letters_in, number
from judge.inputs.grammar import Field, Scope
from judge.inputs.rules.base import Rule, is_subject
from judge.inputs.rules.condition import Condition
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.support.names import shortened


def parse_letters(tokens: Tokens, what: str) -> str:
    start = tokens.next.start
    letters = letters_in(tokens.take_raw(r""""[^"]+"|'[^']+'|\[[^\]]+\]""", what))
    if not letters or not letters.isprintable():
        raise tokens.error("the characters must be visible ones, or the space.", start)
    return letters


def give_letters(field: Field, alphabet: str) -> Field:
    """Makes it a string. One that has letters already keeps those in the alphabet."""
    if not field.letters:
        field.is_count = True
        field.letters = Field(
            field.name, Scope(field.scope, field.expr, guard=field.guard), text=field
        )
    letters = field.letters
    if letters.words:
        letters.options = tuple(code for code in letters.options if chr(code) in alphabet)
    else:
        letters.options, letters.words = tuple(map(ord, alphabet)), {ord(c): c for c in alphabet}
    return letters


def declare_string(statement: Statement, field: Field, alphabet: str) -> None:
    if is_subject(statement, field):
        if field.options or field.decimals:
            raise statement.line.error(
                f"'{field.name}' is already another kind of value.", statement.column
            )
        give_letters(field, alphabet)


class Alphabet(Rule):
    verbs = ("of",)

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return subjects, parse_letters(tokens, 'characters such as "#." or [a-z]')

    @classmethod
    def declare(cls, statement: Statement, field: Field) -> None:
        declare_string(statement, field, statement.parts[1])


def standing_rules(field: Field, declared_at: tuple[Tokens, int]) -> Iterable[Rule]:
    """What holds for every string without being said."""
    if not (letters := field.letters):
        return
    if not letters.options:
        advice = f'needs characters to be filled with, as in: {field.name} of ".#"'
        raise declared_at[0].error(f"'{field.name}' {advice}", declared_at[1])
    alphabet = shortened("".join(map(chr, letters.options)), 30)
    test = Expr("in", (letters.expr,), frozenset(letters.options))
    yield Condition(test, f'{field.name} of "{alphabet}"', letters.scope)
    if not field.is_grid and not field.may_be_empty:
        yield Condition(
            apply("<=", number(1), field.expr), "a string is not empty", field.scope, field.guard
        )
