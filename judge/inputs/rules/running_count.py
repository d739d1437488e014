"""size += 1: a count that runs through a repeat. A rule sees it as it was before its line."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from judge.inputs.arithmetic import apply
from judge.inputs.expressions import Expr, ExpressionParser, number
from judge.inputs.grammar import ALWAYS
from judge.inputs.names import Names, Place
from judge.inputs.rules.base import Rule
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens


class RunningCount(Rule):
    verbs = ("+=", "-=")

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        return subjects[0], word[0], ExpressionParser(tokens).arithmetic()

    @classmethod
    def define(
        cls, placed: Sequence[tuple[Statement, Place]], names: Callable[[Place], Names]
    ) -> None:
        """It starts at zero, or at what a `let` gives its name."""
        steps: dict[str, tuple[Place, Expr]] = {}
        for statement, place in (each for each in placed if each[0].rule == "running_count"):
            name, sign, amount = statement.parts
            first, step = steps.get(name.value, (place, number(0)))
            if (
                name.value in names(place).fields
                or place.scope is not first.scope
                or not place.scope.parent
            ):
                raise names(place).error(
                    "a running count has a name of its own, and changes within one repeat.", name
                )
            amount = names(place).single(amount)
            amount = amount if place.guard == ALWAYS else apply("*", amount, place.guard)
            steps[name.value] = place, apply(sign, step, amount)
        for name, (place, step) in steps.items():
            known = names(place).others
            known[name] = apply(
                "+", Expr("before", (step,), place.scope), known.get(name, number(0))
            )

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        return ()
