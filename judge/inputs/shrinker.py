"""Makes a failing input smaller and plainer, one valid step at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from judge.inputs.expressions import Expression
from judge.inputs.grammar import Block, Field, Grammar, Grid, Record, Repeat, Table
from judge.inputs.reader import Invalid, read_input
from judge.inputs.writer import write_input
from judge.model.errors import BadInput

MAX_CUTS = 4096
"""For each size. A size such as 10^9 is only lowered in large stretches until it is small."""

Step = Callable[[], Record]
"""Gives a changed copy of a record; copying waits until the step is tried."""


def _stretches(size: int) -> Iterator[range]:
    """All of range(size), then its halves, its quarters, and so on down to single places."""
    length = size
    while length > 0:
        yield from (range(max(0, end - length), end) for end in range(size, 0, -length))
        length //= 2


def _nearer(value: int, goal: int) -> Iterator[int]:
    gap, sign = abs(value - goal), 1 if value > goal else -1
    if gap <= 16:
        yield from range(goal, value, sign)
        return
    while gap:
        yield value - sign * gap
        gap //= 2


class _Cut:
    """Lowers a size by taking a stretch out of all that it counts or numbers.

    Rows that point into the stretch go with it, or with `merges` move to its edge.
    """

    def __init__(self, name: str, stretch: range, known: Record, merges: bool) -> None:
        self.name, self.stretch, self.known, self.merges = name, stretch, known, merges

    def fitted(self, items: Any, length: Expression) -> Any:
        """Whichever of a list or a string it is given."""
        excess = len(items) - int(length(self.known))
        start = max(0, min(self.stretch.start, len(items) - excess))
        return items[:start] + items[start + excess :] if excess > 0 else items

    def renumber(self, field: Field, value: Any) -> tuple[Any, bool]:
        """The value after the cut, and whether what it pointed at was cut out."""
        limit = next((b.limit for b in field.highs if self.name in b.limit.names), None)
        if limit is None or field.kind == "choice" or field.decimals:
            return value, False
        if field.kind == "string":
            return self.fitted(value, limit), False
        first = min((int(b.limit({})) for b in field.lows if not b.limit.names), default=1)
        start = self.stretch.start + first
        if value - first in self.stretch:
            return max(first, start - 1), not self.merges
        return value - len(self.stretch) * (value >= start), False

    def table(self, table: Table, record: Record) -> None:
        rows = zip(*(record[field.name] for field in table.fields), strict=True)
        moved = [list(map(self.renumber, table.fields, row)) for row in rows]
        kept = [row for row in moved if not any(gone for _, gone in row)]
        counter = table.length.text
        if self.name in table.length.names:
            enough = len(kept) >= table.length(self.known)
            moved = self.fitted(kept if enough else moved, table.length)
        elif table.length.is_plain and counter in record:
            moved, record[counter] = kept, len(kept)
        for index, field in enumerate(table.fields):
            record[field.name] = [row[index][0] for row in moved]

    def apply(self, block: Block, original: Record) -> Record:
        record = dict(original)
        for item in block.items():
            if isinstance(item, Field):
                value = record[item.name]
                if item.name == self.name:
                    value -= len(self.stretch)
                elif not item.is_size or item.kind == "string":
                    value = self.renumber(item, value)[0]
                record[item.name] = self.known[item.name] = value
            elif isinstance(item, Table):
                self.table(item, record)
            elif isinstance(item, Repeat):
                turns = self.fitted(record[item.name], item.length)
                record[item.name] = [self.apply(item.body, turn) for turn in turns]
            else:
                rows = self.fitted(record[item.cells.name], item.rows)
                record[item.cells.name] = [self.fitted(row, item.columns) for row in rows]
        return record


def _plainer(field: Field, value: Any, known: Record) -> Iterator[Any]:
    if field.kind == "choice":
        yield from field.options[: field.options.index(value)][:64]
    elif field.kind == "string":
        yield from (value[: cut.start] + value[cut.stop :] for cut in _stretches(len(value)))
        yield from _plainer_letters(value, field.alphabet)
    else:
        goal = 0
        with suppress(KeyError):  # the range may depend on the rest of the row
            low, high = field.range(known)
            goal = min(max(0, low), high)
        yield from map(field.number, _nearer(field.steps(value), goal))


def _plainer_letters(text: str, letters: str) -> Iterator[str]:
    to_first = str.maketrans(letters, letters[0] * len(letters))
    for cut in _stretches(len(text)):
        part = text[cut.start : cut.stop]
        if (plain := part.translate(to_first)) != part:
            yield text[: cut.start] + plain + text[cut.stop :]


def _with(record: Record, name: str, value: Any) -> Record:
    return {**record, name: value}


def _with_item(record: Record, name: str, index: int, make: Callable[[], Any]) -> Record:
    items = record[name]
    return _with(record, name, [*items[:index], make(), *items[index + 1 :]])


def _cuts(block: Block, record: Record, known: Record) -> Iterator[Step]:
    for item in block.items():
        if isinstance(item, Field) and item.is_size and isinstance(record[item.name], int):
            for stretch in islice(_stretches(record[item.name]), MAX_CUTS):
                for merges in (False, True):
                    yield partial(
                        _Cut(item.name, stretch, dict(known), merges).apply, block, record
                    )


def _simplifications(block: Block, record: Record, known: Record) -> Iterator[Step]:
    for item in block.items():
        if isinstance(item, Field):
            for value in _plainer(item, record[item.name], known):
                yield partial(_with, record, item.name, value)
        elif isinstance(item, Table):
            for field in item.fields:
                for index, old in enumerate(record[field.name]):
                    for value in _plainer(field, old, known):
                        yield partial(_with_item, record, field.name, index, partial(_same, value))
        elif isinstance(item, Grid):
            name, margin = item.cells.name, len(item.cells.border)
            rows = record[name]
            for index in range(margin, len(rows) - margin):
                inner = rows[index][margin : len(rows[index]) - margin]
                for plain in _plainer_letters(inner, item.cells.free_letters):
                    row = item.cells.border + plain + item.cells.border
                    yield partial(_with_item, record, name, index, partial(_same, row))


def _same(value: Any) -> Any:
    return value


def _steps(block: Block, record: Record, outer: Record) -> Iterator[Step]:
    known = outer | {
        item.name: record[item.name] for item in block.items() if isinstance(item, Field)
    }
    yield from _cuts(block, record, known)
    for item in block.items():
        if isinstance(item, Repeat):
            for index, turn in enumerate(record[item.name]):
                for step in _steps(item.body, turn, known):
                    yield partial(_with_item, record, item.name, index, step)
    yield from _simplifications(block, record, known)


def smaller_inputs(grammar: Grammar, data: bytes, skip: int = 0) -> Iterator[tuple[int, bytes]]:
    """Each valid input that is one step from this one, boldest first, with the step's number."""
    for number, step in enumerate(_steps(grammar.body, read_input(grammar, data), {})):
        if number >= skip:
            with suppress(Invalid, BadInput):
                candidate = write_input(grammar, step())
                read_input(grammar, candidate)
                if candidate != data:
                    yield number, candidate


def shrink(grammar: Grammar, data: bytes, fails: Callable[[bytes], bool]) -> Iterator[bytes]:
    """Yield ever smaller failing inputs, until no single step gives another."""
    tried = {hash(data)}
    skip = 0
    while True:
        for number, candidate in smaller_inputs(grammar, data, skip):
            if hash(candidate) not in tried:
                tried.add(hash(candidate))
                if fails(candidate):
                    # After a big gain the bold steps are worth another look; otherwise go on.
                    skip = number if 4 * len(candidate) > 3 * len(data) else 0
                    data = candidate
                    yield data
                    break
        else:
            if skip == 0:
                return
            skip = 0
