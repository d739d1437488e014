"""Makes a failing input smaller and plainer, one valid edit at a time."""

import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import islice

import numpy as np

from judge.inputs.arithmetic import Array, column_of, on_columns
from judge.inputs.edits import Cut, Edit, cutting, edited
from judge.inputs.grammar import Field, Grammar, fields_in
from judge.inputs.values import Values
from judge.inputs.write import write_input

MAX_PARTS = 8192
"""A size such as 10^9 is only lowered in large stretches until it is small."""
SMALL_INPUT = 24
"""Values. Up to this, a cut is also tried with each move of tied values."""
MAX_TIED = 200
MAX_STREAK = 3
"""A step that helps so often in a row may be gaining little, so the others get their turn."""
RENUMBERED_PARTS = 64

Step = Callable[[], Edit]
"""Making an edit waits until it is tried."""


def _stretches(size: int, parts: int) -> list[tuple[int, int]]:
    """None once the level before was down to single places."""
    length = -(-size // parts)
    if size <= 0 or (parts > 1 and length == -(-size // (parts // 2))):
        return []
    return [(max(0, stop - length), stop) for stop in range(size, 0, -length)]


def _ranks(field: Field, column: Array) -> Array:
    """Zero for the plainest value, and further from zero for each that is less plain."""
    if not field.options:
        return column
    options = column_of(list(field.options))
    order = np.argsort(options, kind="stable")
    return order[np.searchsorted(options[order], column).clip(0, len(order) - 1)]


def _from_ranks(field: Field, ranks: Array) -> Array:
    return column_of(list(field.options))[ranks % len(field.options)] if field.options else ranks


class Steps:
    def __init__(self, grammar: Grammar, values: Values) -> None:
        self._grammar, self._values = grammar, values
        self._sizes = [
            field
            for field in grammar.fields
            if field.is_size and not field.words and not (field.is_grid)
        ]
        self._others = [field for field in grammar.fields if not field.is_count or field.options]
        self._tied: dict[object, list[Field]] = {}
        for field in self._others:
            self._tied.setdefault(field.options or field.decimals, []).append(field)

    @cached_property
    def _renumbered(self) -> Values | None:
        columns: dict[Field, Array] = {}
        for rule in self._grammar.rules:
            columns |= rule.renumbered(self._values)
        return self._values.with_columns(columns) if columns else None

    def _cuts(self, parts: int, values: Values) -> Iterator[Step]:
        for field in self._sizes:
            column = self._values.columns[field]
            has_pointers = any(
                field in fields_in(test)
                for tests in self._grammar.tests.values()
                for test in tests
                if any(f.scope is not field.scope for f in fields_in(test))
            )
            rows = np.flatnonzero(column > field.low).tolist()
            for row in rows if len(rows) <= 4 * parts else ():
                levels = (
                    [parts]
                    if len(rows) <= 2 * parts and parts > 1
                    else [1 << n for n in range(parts.bit_length())]
                )
                for stretch in (
                    each for level in levels for each in _stretches(int(column[row]), level)
                ):
                    for merges in (True, False) if has_pointers else (True,):
                        yield partial(
                            cutting, self._grammar, values, Cut(field, row, *stretch, merges)
                        )

    def _changed(
        self,
        changes: dict[Field, tuple[slice | Array, Callable[[Array], Array]]],
        base: Step = Edit,
    ) -> Edit:
        edit = base()
        for field, (rows, change) in changes.items():
            ranks = _ranks(field, edit.columns.get(field, self._values.columns[field]))
            is_changed = np.zeros(len(ranks), bool)
            is_changed[rows] = True
            edit.columns[field] = _from_ranks(field, np.where(is_changed, change(ranks), ranks))
        return edit

    def _flattenings(self, parts: int) -> Iterator[Step]:
        for field in self._others:
            ranks = _ranks(field, self._values.columns[field])
            plainest = 0 if field.options else min(max(0, field.low), field.high)
            for start, stop in _stretches(len(ranks), parts):
                if (ranks[start:stop] != plainest).any():
                    yield partial(self._changed, {field: (slice(start, stop), np.zeros_like)})

    def _lowerings(self) -> Iterator[Step]:
        """Equal values move together first, since the failure may need them equal."""
        for group in self._tied.values():
            columns = {field: _ranks(field, self._values.columns[field]) for field in group}
            for value in sorted(
                {each for column in columns.values() for each in column.tolist()},
                key=abs,
                reverse=True,
            )[:MAX_TIED]:
                places = {
                    field: np.flatnonzero(column == value) for field, column in columns.items()
                }
                singles = [
                    {field: rows[at : at + 1]}
                    for field, rows in places.items()
                    for at in range(min(len(rows), MAX_TIED))
                ]
                for moved in [places, *singles] if len(singles) > 1 else singles:
                    for lower in _nearer_zero(value):
                        yield partial(
                            self._changed,
                            {f: (rows, partial(_constant, lower)) for f, rows in moved.items()},
                        )

    def _shifts(self, base: Step = Edit) -> Iterator[Step]:
        """Keep the differences between values of the same kind."""
        for group in self._tied.values():
            if sum(len(self._values.columns[field]) for field in group) < 2:
                continue
            options = len(group[0].options)
            subsets = [
                group,
                *([field] for field in group if len(group) > 1 and field.scope.parent),
            ]
            for fields in subsets[: 1 if options or base is not Edit else None]:
                written = np.concatenate(
                    [self._values.columns[field] for field in fields]
                ).tolist() or [0]
                steps = (
                    range(1, options)
                    if options
                    else [e - min(written, key=abs) for e in _nearer_zero(min(written, key=abs))]
                )
                for step in islice(steps if options or base is Edit else (1, -1, 2, -2), MAX_TIED):
                    shift = partial(on_columns, "+", column_of([step]))
                    yield partial(self._changed, dict.fromkeys(fields, (slice(None), shift)), base)

    def __iter__(self) -> Iterator[Step]:
        """The boldest first."""
        for parts in (1 << n for n in range(MAX_PARTS.bit_length())):
            yield from self._cuts(parts, self._values)
            if 2 < parts <= RENUMBERED_PARTS and self._renumbered:
                yield from self._cuts(parts, self._renumbered)
            yield from self._flattenings(parts)
        yield from self._shifts()
        yield from self._lowerings()
        if self._values.count <= SMALL_INPUT:
            for field in self._sizes:
                for row, size in enumerate(self._values.columns[field].tolist()):
                    for at in range(size) if field.low < size <= SMALL_INPUT else ():
                        yield from self._shifts(
                            partial(
                                cutting,
                                self._grammar,
                                self._values,
                                Cut(field, row, at, at + 1, True),
                            )
                        )


def _constant(value: int, _: Array) -> Array:
    return column_of([value])


def _nearer_zero(value: int) -> Iterator[int]:
    gap, sign = abs(value), 1 if value > 0 else -1
    if gap <= 16:
        yield from range(0, value, sign)
        return
    yield from (sign * each for each in (0, 1, 2, 1 << gap.bit_length() // 2))
    for _ in range(64):
        if gap := gap // 2:
            yield value - sign * gap


def _measure(values: Values, text: bytes) -> tuple[object, ...]:
    """Each step lowers this, so shrinking ends."""
    distances = [
        sum(map(abs, _ranks(field, column).tolist())) for field, column in values.columns.items()
    ]
    return values.count, len(text), sum(distances), distances


def shrink(
    grammar: Grammar, values: Values, fails: Callable[[bytes], bool], seconds: float
) -> tuple[bytes, bool]:
    """The smallest failing input that was found in that time, and whether no step helps it."""
    deadline, best = time.monotonic() + seconds, write_input(grammar, values)
    tried, measure, skip, streak = {hash(best)}, _measure(values, best), 0, 0
    seen: set[int] = set()
    while True:
        for number, step in islice(enumerate(Steps(grammar, values)), skip, None):
            if time.monotonic() > deadline:
                return best, False
            if (key := (edit := step()).fingerprint()) in seen:
                continue
            seen.add(key)
            candidate = edited(grammar, values, edit)
            if not candidate or hash(text := write_input(grammar, candidate)) in tried:
                continue
            tried.add(hash(text))
            if (smaller := _measure(candidate, text)) < measure and fails(text):
                # After a big gain the bold steps are worth another look; otherwise go on.
                streak = streak + 1 if number == skip else 0
                skip = number + (streak >= MAX_STREAK)
                skip *= 4 * len(text) > 3 * len(best)
                values, best, measure, seen = candidate, text, smaller, set()
                break
        else:
            if skip == 0:
                return best, True
            skip = 0
