"""Changes to an input, for shrinking and for mutation alike.

An edit only says what it wants. The input is then made again around that wish, so counts follow
from lengths, and each rule repairs what the edit broke.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from judge.inputs.arithmetic import Array
from judge.inputs.bounds import limits_of, solved_for
from judge.inputs.chance import Chance
from judge.inputs.draft import Draft
from judge.inputs.grammar import Field, Grammar, Scope, fields_in
from judge.inputs.groups import Groups
from judge.inputs.slots import Slot, Stuck
from judge.inputs.values import Values


@dataclass
class Edit:
    columns: dict[Field, Array] = field(default_factory=dict)
    """New values for the old rows."""
    rows: dict[Scope, Array] = field(default_factory=dict)
    """The old rows that stay, in order. One may be named twice."""
    start: int = 1 << 60
    """Where a list that has become too long loses its rows."""
    fills_at_random: bool = False
    """Whether new rows get any values, rather than the lowest."""

    def fingerprint(self) -> int:
        """Many cuts come to the same, and comparing them costs less than carrying them out."""
        arrays = (*self.columns.items(), *self.rows.items())
        contents = ((key, tuple(a) if a.dtype == object else a.tobytes()) for key, a in arrays)
        return hash((self.start, *contents))

    def drop(self, values: Values, scope: Scope, rows: Array) -> None:
        is_kept = np.ones(values.size(scope), bool)
        is_kept[rows] = False
        kept = self.rows.get(scope, np.arange(len(is_kept)))
        self.rows[scope] = kept[is_kept[kept]]


class Cut(NamedTuple):
    """Lowers one value of a size, by taking a stretch out of all that it counts or numbers."""

    field: Field
    row: int
    start: int
    stop: int
    merges: bool
    """Whether what pointed into the stretch moves to its edge, rather than going with it."""

    def covers(self, values: Values, scope: Scope) -> Array:
        """Which of the scope's rows lie under that value."""
        return np.equal(values.groups(scope, self.field.scope).owner, self.row)


def counter_of(scope: Scope) -> Field | None:
    """The field that rises and falls with the number of rows."""
    count = (
        scope.length.args[0]
        if scope.length.op == "+" and scope.length.args[1].op == "number"
        else scope.length
    )
    return count.value if count.op == "field" and count.value.scope is scope.parent else None


def first_number(pointer: Field, size: Field, grammar: Grammar) -> int | None:
    """If its values name things that the size counts, the number of the first."""
    if (
        pointer.options
        or pointer.decimals
        or pointer.is_count
        or pointer is size
        or size.scope not in pointer.scope.path
    ):
        return None
    lows, highs = limits_of([solved_for(test, pointer) for test in grammar.tests[pointer]])
    highs = [high for high in highs if not any(part.op in ("*", "^") for part in high.walk())]
    parts = [
        part.value.length if part.op == "index" else part for high in highs for part in high.walk()
    ]
    if not any(size in fields_in(part) for part in parts):
        return None
    return 0 if 0 in (low.value for low in lows) and any(high.op == "+" for high in highs) else 1


def cutting(grammar: Grammar, values: Values, cut: Cut) -> Edit:
    size, length = cut.field, cut.stop - cut.start
    edit = Edit({size: values.columns[size].copy()}, start=cut.start * size.is_count)
    edit.columns[size][cut.row] -= length
    for rule in grammar.rules:
        rule.cut(values, cut, edit)
    for pointer in grammar.fields:
        if pointer in edit.columns or (first := first_number(pointer, size, grammar)) is None:
            continue
        is_counted_by_it = size in fields_in(pointer.scope.length)
        if is_counted_by_it and any(
            "repeats" in r.forbids and r.fields == (pointer,) for r in grammar.rules
        ):
            continue  # a permutation loses rows, and its rule closes the gaps
        is_inside, place = cut.covers(values, pointer.scope), values.columns[pointer] - first
        lowered = np.minimum(np.maximum(place - cut.start + 1, 0), length)
        edit.columns[pointer] = values.columns[pointer] - is_inside * lowered
        if not cut.merges and not is_counted_by_it and pointer.scope is not size.scope:
            edit.drop(
                values,
                pointer.scope,
                np.flatnonzero(is_inside & (cut.start <= place) & (place < cut.stop)),
            )
    for scope, kept in edit.rows.items():
        if (counter := counter_of(scope)) and counter is not size:
            groups = values.groups(scope)
            lost = groups.counts - np.bincount(groups.owner[kept], minlength=len(groups.counts))
            edit.columns[counter] = values.columns[counter] - lost
    return edit


class _Edited:
    """The wish for an old input, changed."""

    lean, is_edit = -1, True

    def __init__(self, grammar: Grammar, old: Values, edit: Edit) -> None:
        self._old, self._edit = old, edit
        self._sources = {grammar.root: np.zeros(1, np.int64)}
        """For each new row, the old one that it comes from, or -1."""

    def shape_of(self, field: Field, kind: str) -> str | None:
        return None

    def rows_are_set(self, draft: Draft, scope: Scope) -> None:
        assert scope.parent
        old, new, parents = (
            self._old.groups(scope),
            draft.values.groups(scope),
            self._sources[scope.parent],
        )
        kept = self._edit.rows.get(scope, np.arange(old.size))
        offered = Groups(np.bincount(old.owner[kept], minlength=len(old.counts) + 1))
        start = self._edit.start - (
            scope.first.value - 1 if scope.first.op == "number" and scope.first.value > 1 else 0
        )
        there, position = new.spread(offered.counts[parents]), new.position
        position = position + (position >= start) * np.maximum(there - new.length, 0)
        places = np.where(position < there, new.spread(offered.starts[parents]) + position, -1)
        self._sources[scope] = np.append(kept, -1)[places]

    def ranks(self, draft: Draft, slot: Slot) -> Array:
        sources = self._sources[slot.field.scope]
        if len(sources) != draft.values.size(slot.field.scope):
            raise Stuck("the strings changed their lengths")
        column = self._edit.columns.get(slot.field, self._old.columns[slot.field])
        ranks = slot.scale.rank_from(np.append(column, 0)[sources[slot.rows]])
        is_old, fill = sources[slot.rows] >= 0, slot.low
        if self._edit.fills_at_random and not is_old.all():
            fill = slot.uniform()
            if len(column) and slot.chance.number(3):
                fill = slot.near(column[slot.chance.below(len(column), slot.size)])
        return np.where(is_old, ranks, fill)


def edited(grammar: Grammar, values: Values, edit: Edit, seed: int = 0) -> Values | None:
    """A valid input, or None if the rules leave no room for this edit."""
    room = 4 * values.count + 1000
    with suppress(Stuck):
        return Draft(grammar, _Edited(grammar, values, edit), Chance(seed), room).complete()
    return None
