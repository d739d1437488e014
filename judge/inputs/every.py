"""Goes through the inputs of a grammar one by one, like an odometer."""

import math
from collections.abc import Iterator
from contextlib import suppress

from judge.inputs.arithmetic import Array, column_of, on_columns
from judge.inputs.chance import Chance
from judge.inputs.draft import Draft
from judge.inputs.grammar import Field, Grammar, Scope
from judge.inputs.slots import Slot, Stuck, TooLarge
from judge.inputs.values import Values

MAX_VALUES = 400


class _Odometer:
    """The wish for the input that a list of digits names. The rules leave a valid one alone."""

    lean, is_edit = -1, True

    def __init__(self, digits: list[int], reach: int | None) -> None:
        self.digits, self._reach = digits, reach
        self.bases: list[int] = []

    def rows_are_set(self, draft: Draft, scope: Scope) -> None:
        """Nothing follows from it."""

    def shape_of(self, field: Field, kind: str) -> str | None:
        return None

    def ranks(self, draft: Draft, slot: Slot) -> Array:
        field, low, high = slot.field, slot.low, slot.high
        if draft.has_alternatives(field) and not field.options:
            low = 0 * low + slot.scale.rank_from(column_of([field.low]))
            high = 0 * high + slot.scale.rank_to(column_of([field.high]))
        bases = [max(1, span + 1) for span in on_columns("-", high, low).tolist()]
        if self._reach:
            bases = [min(base, self._reach + field.is_size) for base in bases]
            low = on_columns("max", low, on_columns("min", high - column_of(bases) + 1, 0 * low))
        start = len(self.bases)
        self.bases += bases
        self.digits += [0] * (len(self.bases) - len(self.digits))
        return on_columns("+", low, column_of(self.digits[start : len(self.bases)]))


def every_input(grammar: Grammar, limit: int, reach: int | None = None) -> Iterator[Values | None]:
    """None for a turn that gives no input; one input may come more than once.

    With `reach`, each value takes only that many of its plainest. Raises TooLarge as soon as
    there seem to be more than `limit` turns.
    """
    digits: list[int] = []
    for _ in range(limit):
        wish = _Odometer(digits, reach)
        try:
            values = Draft(grammar, wish, Chance(0), MAX_VALUES).complete()
        except TooLarge:
            break
        except Stuck:
            values = None
        if not reach and math.prod(wish.bases) > limit:
            break
        yield values
        with suppress(ValueError):
            last = max(at for at, base in enumerate(wish.bases) if digits[at] + 1 < base)
            digits = [*digits[:last], digits[last] + 1]
            continue
        return
    raise TooLarge("there are too many inputs to go through")
