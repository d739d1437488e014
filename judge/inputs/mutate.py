"""Random edits, which lead from an input to a valid one near it."""

from collections.abc import Callable, Sequence

import numpy as np

from judge.inputs.arithmetic import column_of
from judge.inputs.chance import Chance
from judge.inputs.edits import Cut, Edit, counter_of, cutting, edited
from judge.inputs.grammar import Field, Grammar, free_options
from judge.inputs.values import Values


def _alike(field: Field, values: Values) -> list[Field]:
    """Those whose values it could take, itself among them."""
    return [
        other
        for other, column in values.columns.items()
        if len(column) and (other.words, other.decimals) == (field.words, field.decimals)
    ]


class Mutator:
    def __init__(self, grammar: Grammar, constants: Sequence[int]) -> None:
        """The constants are numbers and letters' codes that a program seems to care about."""
        self._grammar = grammar
        free = [f for f in grammar.fields if f.low < f.high and not f.is_grid]
        self._sizes = [f for f in free if f.is_size and not f.words]
        self._others = [f for f in free if not f.is_count or f.options]
        self._options = {field: free_options(field, grammar) for field in free}
        self._constants = {
            field: [
                value
                for constant in constants
                for value in (constant * 10**field.decimals + step for step in (0, 1, -1))
                if field.low <= value <= field.high
                if not field.options or value in field.options
            ]
            for field in free
        }

    def _value(self, field: Field, old: int, values: Values, chance: Chance) -> int:
        luck = chance.number(10)
        if luck == 0 and self._constants[field]:
            return chance.pick(self._constants[field])
        if luck < (6 if len(field.options) > 4 else 3):
            source = values.columns[chance.pick([field, *_alike(field, values)])]
            return int(source[chance.number(len(source))]) + (luck == 2 and not field.options)
        if field.options:
            return chance.pick([each for each in self._options[field] if each != old] or [old])
        if luck == 3:
            return chance.pick((field.low, field.high, 0, -old, old // 2, 2 * old))
        if luck == 4:
            return field.low + int(chance.any_magnitude(column_of([field.high - field.low]), 1)[0])
        return old + chance.pick((1, -1, 1, -1, 2, -2, 3, -3, 10, -10))

    def _change_values(self, values: Values, chance: Chance) -> Edit:
        edit = Edit()
        fields = [field for field in self._others if len(values.columns[field])]
        weighted = [f for f in fields for _ in range(len(values.columns[f]).bit_length())]
        for _ in range(chance.pick((1, 1, 1, 2, 2, 3, 5)) if fields else 0):
            field = chance.pick(weighted)
            column = edit.columns.get(field, values.columns[field]).tolist()
            at, other, luck = (
                chance.number(len(column)),
                chance.number(len(column)),
                chance.number(12),
            )
            new = min(max(self._value(field, column[at], values, chance), field.low), field.high)
            first, last = min(at, other), max(at, other) + 1
            if luck < 3 and column[at] != column[other]:
                column[at], column[other] = column[other], column[at]
            elif luck == 3:
                column[first:last] = [new] * (last - first)
            elif luck == 5:
                source = values.columns[chance.pick(_alike(field, values))].tolist()
                piece = source[chance.number(len(source)) :][: len(column) - first]
                column[first : first + len(piece)] = piece
            elif luck == 4:
                column = [new if each == column[at] else each for each in column]
            else:
                column[at] = new
            edit.columns[field] = column_of(column)
        return edit

    def _resize(self, values: Values, chance: Chance) -> Edit:
        field = chance.pick(self._sizes)
        if not (column := values.columns[field].tolist()):
            return Edit()
        at = chance.number(len(column))
        sizes = [column[at] + step for step in (1, 1, 1, 2, column[at])]
        column[at] = min(
            field.high, chance.pick([*sizes, self._value(field, column[at], values, chance)])
        )
        return Edit({field: column_of(column)}, fills_at_random=True)

    def _cut(self, values: Values, chance: Chance) -> Edit:
        field = chance.pick(self._sizes)
        rows = np.flatnonzero(values.columns[field] > field.low).tolist()
        if not rows:
            return Edit()
        start = chance.number(int(values.columns[field][row := chance.pick(rows)]))
        return cutting(
            self._grammar, values, Cut(field, row, start, start + 1, not chance.number(2))
        )

    def _move_rows(self, values: Values, chance: Chance) -> Edit:
        """Repeats a few rows, or turns them round."""
        scope = chance.pick(self._grammar.scopes)
        groups, rows = values.groups(scope), list(range(values.size(scope)))
        if not rows:
            return Edit()
        at = chance.number(len(rows))
        group = groups.owner[at]
        stop = min(at + chance.pick((1, 1, 2, 3, len(rows))), groups.ends[group])
        counter = counter_of(scope)
        if not counter or not chance.number(3):
            stop = min(stop + 1, groups.ends[group])
            return Edit(rows={scope: np.array([*rows[:at], *rows[at:stop][::-1], *rows[stop:]])})
        counts = values.columns[counter].copy()
        counts[group] += stop - at
        return Edit(
            {counter: counts}, {scope: np.array([*rows[:stop], *rows[at:]])}, fills_at_random=True
        )

    def mutated(self, values: Values, seed: int) -> Values | None:
        """None if the rules leave no room for the edit that the seed chose."""
        chance = Chance(seed)
        ways: list[Callable[[Values, Chance], Edit]] = [self._change_values] * 7
        ways += [self._resize, self._cut] if self._sizes else []
        ways += [self._move_rows] if self._grammar.scopes else []
        return edited(self._grammar, values, chance.pick(ways)(values, chance), seed)
