"""Tells which bounds and choices the inputs of a problem have touched."""

from collections.abc import Iterator

from judge.inputs.arithmetic import apply
from judge.inputs.bounds import limits_of, solved_for
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import Field, Grammar
from judge.inputs.row_by_row import looks_back
from judge.inputs.rules.condition import Condition
from judge.inputs.values import Values

MAX_OPTIONS = 16


def _goals(grammar: Grammar, field: Field) -> Iterator[tuple[str, list[Expr]]]:
    """Each with the values that reach it."""
    if field.options:
        for code in field.options if len(field.options) <= MAX_OPTIONS else ():
            yield f"{field.name} = {field.words.get(code, code)}", [number(code)]
        return
    subject = f"len({field.name})" if field.letters else field.name
    stated = [
        rule
        for rule in grammar.rules
        if isinstance(rule, Condition) and rule.reported is field and rule.at
    ]
    ends = limits_of(
        [
            solved_for(test, field)
            for test in grammar.tests[field]
            if not looks_back(test, field, grammar)
        ]
    )
    for side, (word, extreme) in enumerate((("lower", field.low), ("upper", field.high))):
        rule = next(
            (each for each in stated if limits_of([solved_for(each.test, field)])[side]), None
        )
        if rule and not (side and field.is_unbounded):
            yield f"the {word} bound of {subject} in '{rule.text}'", [*ends[side], number(extreme)]


class Reach:
    def __init__(self, grammar: Grammar) -> None:
        self._left = [
            (field, *goal) for field in grammar.names.values() for goal in _goals(grammar, field)
        ]

    def note(self, values: Values) -> None:
        def is_reached(field: Field, ends: list[Expr]) -> bool:
            test = apply(
                "and", field.guard, apply("or", *(apply("=", field.expr, end) for end in ends))
            )
            return bool(values.holds(test, field.scope).any())

        self._left = [goal for goal in self._left if not is_reached(goal[0], goal[2])]

    @property
    def missed(self) -> list[str]:
        return [text for _, text, _ in self._left]
