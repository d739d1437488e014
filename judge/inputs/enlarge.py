"""Takes a small input to full size, and keeps its pattern."""

from collections.abc import Callable

import numpy as np

from judge.inputs.arithmetic import Array, magnitude
from judge.inputs.chance import Chance
from judge.inputs.draft import Draft
from judge.inputs.draws import count_of_tests
from judge.inputs.edits import first_number
from judge.inputs.generate import MAX_VALUES, Unsatisfiable
from judge.inputs.grammar import Field, Grammar, Scope
from judge.inputs.slots import Slot, Stuck, TooLarge
from judge.inputs.values import Values


def _within_the_ends(at: Array, new: Array, old: Array) -> Array:
    middle = 1 + (at - 1) % np.maximum(old - 2, 1)
    return np.where(at == 0, 0, np.where(at == new - 1, old - 1, np.minimum(middle, old - 1)))


_WAYS: tuple[Callable[[Array, Array, Array], Array], ...] = (
    lambda at, new, old: at % np.maximum(old, 1),
    lambda at, new, old: at * old // new,
    _within_the_ends,
)
"""From a row's place and both lengths, the old row: repeated, stretched, or the middle repeated."""


class _Enlarged:
    lean, is_edit = 1, False

    def __init__(self, grammar: Grammar, old: Values, chance: Chance, most_rows: int) -> None:
        self._grammar, self._old, self._way = grammar, old, chance.pick(_WAYS)
        self._most_rows = most_rows
        sizes = [f for f in grammar.fields if f.is_size and f is not count_of_tests(grammar)]
        longest = max((magnitude(old.columns[field]) for field in sizes), default=0)
        self._shares = {
            field: chance.pick((1.0, 1.0, magnitude(old.columns[field]) / max(longest, 1)))
            for field in sizes
        }
        self._sources = {grammar.root: np.zeros(1, np.int64)}

    def shape_of(self, field: Field, kind: str) -> str | None:
        return None

    def rows_are_set(self, draft: Draft, scope: Scope) -> None:
        assert scope.parent
        old, new = self._old.groups(scope), draft.values.groups(scope)
        counts, starts = (
            new.spread(np.append(each, 0)[self._sources[scope.parent]])
            for each in (old.counts, old.starts)
        )
        places = starts + self._way(new.position, new.length, counts)
        self._sources[scope] = np.where(counts > 0, places, -1)

    def ranks(self, draft: Draft, slot: Slot) -> Array:
        field, sources = slot.field, self._sources[slot.field.scope]
        if len(sources) != draft.values.size(field.scope):
            raise Stuck("the strings changed their lengths")
        if field in self._shares:
            wanted = slot.at(np.full(slot.size, self._shares[field]))
            return np.minimum(wanted, slot.near(np.array([self._most_rows])))
        old = np.append(self._old.columns[field], field.low)[sources[slot.rows]]
        for size in self._shares:
            if (first := first_number(field, size, self._grammar)) is not None:
                last = max(magnitude(self._old.columns[size]) - 1, 1)
                return slot.at(np.clip((old - first) / last, 0, 1).astype(np.float64))
        return slot.near(old)


def enlarged(grammar: Grammar, small: Values, seed: int, max_values: int = MAX_VALUES) -> Values:
    """The seed chooses between repeating its rows and stretching them."""
    most_rows = max_values
    while True:
        chance = Chance(seed)
        draft = Draft(grammar, _Enlarged(grammar, small, chance, most_rows), chance, max_values)
        try:
            return draft.complete()
        except Stuck as stuck:
            if not isinstance(stuck, TooLarge) or max_values == MAX_VALUES or most_rows < 2:
                raise Unsatisfiable(f"this input cannot be enlarged: {stuck}.") from None
            most_rows = most_rows * 2 // 3
