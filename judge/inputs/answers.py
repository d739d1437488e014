"""Rules on the reference's answer, for promises that only a program can check."""

import re
from fractions import Fraction

from judge.inputs.arithmetic import compiled
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import Grammar, word_code
from judge.inputs.names import Names
from judge.inputs.syntax import Statement

_ANSWER = Expr("answer")


def is_about_the_answer(statement: Statement, names: Names) -> bool:
    is_named = (
        statement.rule == "condition" and Expr("name", value="answer") in statement.parts[0].walk()
    )
    return is_named and not names.is_known("answer")


def _value_of(word: str) -> int | Fraction:
    """Words become codes that no number in an answer is likely to equal."""
    if re.fullmatch(r"[-+]?\d{1,4000}(\.\d{1,99})?", word):
        return Fraction(word)
    return Fraction(word_code(word + " "), 3) + Fraction(1, 7)


def answer_test(statement: Statement, names: Names) -> Expr:
    def spelled(part: Expr) -> Expr | None:
        if part.op == "in":
            each = (
                Expr("chain", (part.args[0], Expr("each", (Expr("quoted", value=word),))), ("=",))
                for word in part.value
            )
            return Expr("or", tuple(each)).rewritten(spelled)
        if part.op == "quoted" and part.value.split() != [part.value]:
            raise names.error("the answer is compared word by word, and this is no word.", part)
        return number(_value_of(part.value)) if part.op == "quoted" else None

    constants = {name: value for name, value in names.others.items() if value.op == "number"}
    only_answer = Names({}, {**constants, "answer": _ANSWER}, names.place._replace(indexes={}))
    return only_answer.test(statement.parts[0].rewritten(spelled))


def broken_answer_rule(grammar: Grammar, answer: bytes) -> str | None:
    """Each rule must hold for each word of the answer."""
    words = list(dict.fromkeys(answer.decode(errors="replace").split()))
    for test, text in grammar.answer_rules:
        holds = compiled(test, lambda part: (lambda value: value) if part == _ANSWER else None)
        for word in (word for word in words if not holds(_value_of(word))):
            return f"the reference's answer holds {word[:30]}, against '{text}'"
    return None
