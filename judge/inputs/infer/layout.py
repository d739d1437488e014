"""Finds the simplest layout that reads all of the examples.

Layouts are tried from the cheapest up. Each value that a layout names has a cost, so a count that
explains a list or a repeat pays for itself.
"""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

MAX_DEPTH = 2
MAX_ITEMS = 7
MAX_SINGLES = 8
MAX_TAGS = 10
ROOMS = (4, 5.5, 7, 8.5, 10, 12, 14, 17, 21)
MAX_WORK = 400_000
"""Lines that may be read in all the tries together."""
_END = re.compile(r"(0|-1)( (0|-1))*|[.#*]|(?i:end\w*)")
_FORMS = {(1, 0): 0.0, (1, -1): 0.6, (2, 0): 1.3, (1, 1): 1.3}
"""A count as a multiple of a value and an offset, with its cost."""

Lines = Sequence[tuple[str, ...]]


class Count(NamedTuple):
    """`times * value + plus`, where the value is numbered among the single ones in sight."""

    value: int | None
    times: int = 1
    plus: int = 0

    def of(self, known: tuple[str, ...]) -> int | None:
        if self.value is None:
            return self.plus
        word = known[self.value]
        return self.times * int(word) + self.plus if word.isdecimal() and len(word) < 8 else None


class Line(NamedTuple):
    singles: int
    rest: "Count | str | None" = None
    """After the single values: a list of that many, or a "list" or "text" of any length."""
    width: int = 1
    """Values in each entry of the list."""


class Choice(NamedTuple):
    """Each first word, with how many values follow it."""

    lines: tuple[tuple[str, int], ...]


class Repeat(NamedTuple):
    turns: Count | str
    """A text is the line that ends it, or empty for the end of the input."""
    body: "Layout"
    has_index: bool = False


Layout = tuple[Line | Choice | Repeat, ...]


class Cursor(NamedTuple):
    lines: Lines
    at: int = 0
    known: tuple[str, ...] = ()

    @property
    def line(self) -> tuple[str, ...] | None:
        return self.lines[self.at] if self.at < len(self.lines) else None


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", word))


def turns_of(repeat: Repeat, cursor: Cursor) -> Iterator[Cursor | None]:
    """Where each turn starts, and last where the repeat ends; or None if it does not fit."""
    turns, outer = repeat.turns, cursor.known
    wanted = turns.of(outer) if isinstance(turns, Count) else None
    if isinstance(turns, Count) and (wanted is None or not 0 <= wanted <= len(cursor.lines)):
        yield None
        return
    end = None if isinstance(turns, Count) else tuple(turns.split()) or None
    for turn in count(1):
        if turn > wanted if wanted is not None else cursor.line == end:
            yield Cursor(cursor.lines, cursor.at + bool(end), outer)
            return
        yield (start := cursor._replace(known=(*outer, str(turn)) if repeat.has_index else outer))
        if not (after := read(repeat.body, start)) or after.at == start.at:
            yield None
            return
        cursor = after


def _read_item(item: Line | Choice | Repeat, cursor: Cursor) -> Cursor | None:
    if isinstance(item, Repeat):
        return list(turns_of(item, cursor))[-1]
    if (words := cursor.line) is None:
        return None
    if isinstance(item, Choice):
        fits = words and (words[0], len(words) - 1) in item.lines
        return cursor._replace(at=cursor.at + 1) if fits else None
    known, more = cursor.known + words[: item.singles], len(words) - item.singles
    if more < 0 or (item.rest is None and more) or (isinstance(item.rest, str) and not more):
        return None
    if isinstance(item.rest, Count) and (
        more % item.width or more // item.width != item.rest.of(known)
    ):
        return None
    return Cursor(cursor.lines, cursor.at + 1, known)


def read(layout: Layout, cursor: Cursor) -> Cursor | None:
    for item in layout:
        if not (after := _read_item(item, cursor)):
            return None
        cursor = after
    return cursor


def _counts_used(layout: Layout) -> Iterator[int | None]:
    for item in layout:
        own = item.turns if isinstance(item, Repeat) else getattr(item, "rest", None)
        if isinstance(own, Count):
            yield own.value
        if isinstance(item, Repeat):
            yield from _counts_used(item.body)


class _Search:
    def __init__(self) -> None:
        self.work = 0

    def _counts(
        self, knowns: list[tuple[str, ...]], used: set[int | None]
    ) -> Iterator[tuple[float, Count]]:
        """A value that counts nothing yet is the likelier, and so is one that is more than 1."""
        for value in range(len(knowns[0])):
            for (times, plus), cost in _FORMS.items():
                own = Count(value, times, plus)
                found = [own.of(known) for known in knowns]
                if None not in found:
                    is_trivial = max(each or 0 for each in found) < 2
                    yield cost + 1.2 * is_trivial + 0.1 * (value in used) + value / 1000, own

    def _lines(self, cursors: list[Cursor], used: set[int | None]) -> Iterator[tuple[float, Line]]:
        lines = [cursor.line or () for cursor in cursors]
        lengths = set(map(len, lines))
        length, words = min(lengths), [word for line in lines for word in line]
        is_text = not any(map(is_number, words)) and any(len(word) > 1 for word in words)
        if len(lengths) == 1 and length <= MAX_SINGLES:
            yield length or 0.5, Line(length)
        if len(lengths) == 1 and length > 4 and not is_text:
            yield (
                min(length + 0.1, 6) if cursors[0].known else 4.2,
                Line(0, Count(None, plus=length)),
            )
        for singles in range(min(length, 3) + 1):
            knowns = [c.known + line[:singles] for c, line in zip(cursors, lines, strict=True)]
            for cost, own in self._counts(knowns, used):
                is_own_count = (own.value or 0) >= len(cursors[0].known)
                is_like_singles = (
                    len(lengths) == 1
                    and length - singles <= (3 if own[1:] == (1, 0) else 5)
                    and not is_own_count
                )
                doubt = (0.5 + (length - 1.5) * (own[1:] != (1, 0))) * is_like_singles + 0.3 * (
                    max(lengths) < 3
                )
                if is_own_count or not singles:
                    yield singles + 1.1 + cost + doubt, Line(singles, own)
                if is_own_count and own[1:] == (1, 0):
                    yield singles + 2.2 + cost, Line(singles, own, 2)
        if length and max(lengths) > 1:
            yield (3.5, Line(0, "text")) if is_text else (7, Line(0, "list"))

    def _tagged(self, turns: Count, cursors: list[Cursor]) -> Iterator[tuple[float, Repeat]]:
        rows = (c.lines[c.at : c.at + (turns.of(c.known) or 0)] for c in cursors)
        lines = [line for own in rows for line in own]
        kinds = sorted({(line[0], len(line) - 1) for line in lines if line})
        is_consistent = len(kinds) == len(dict(kinds)) and all(
            re.fullmatch(r"[\w+*?!=<>-]{1,20}", tag) for tag, _ in kinds
        )
        if (
            is_consistent
            and 1 < len(kinds) <= MAX_TAGS
            and max(dict(kinds).values()) <= MAX_SINGLES
        ):
            is_by_number = [tag for tag, _ in kinds] == [str(n + 1) for n in range(len(kinds))]
            lengths = set(dict(kinds).values())
            is_told_by_length = len(lengths) > 1 and (
                is_by_number or kinds[0][0] == "0" or not kinds[0][0].isdecimal()
            )
            if is_told_by_length or (
                is_by_number and len(kinds) == 2 and min(lengths) > 1 and len(lines) > 3
            ):
                yield (
                    max(lengths) + (1.6 if len(lengths) > 1 else 0.9),
                    Repeat(turns, (Choice(tuple(kinds)),)),
                )

    def _repeats(
        self, cursors: list[Cursor], used: set[int | None], depth: int, room: float
    ) -> Iterator[tuple[float, Repeat]]:
        ways: list[tuple[float, Count | str]] = [
            (0.4 + cost + depth * (own.value in used), own)
            for cost, own in self._counts([c.known for c in cursors], used)
        ]
        if not depth:
            left, last = (
                {len(c.lines) - c.at for c in cursors},
                {" ".join(c.lines[-1]) for c in cursors},
            )
            if len(last) == 1 and _END.fullmatch(end := last.pop()) and max(left) > 2:
                ways.append((0.9, end))
            if len(left) == 1 and min(left) > 2:
                ways.append((3.3, Count(None, plus=min(left))))
            ways.append((4.5, ""))
        for cost, turns in (way for way in ways if way[0] < room):
            is_counted = isinstance(turns, Count)
            wanted = [turns.of(c.known) if isinstance(turns, Count) else 1 for c in cursors]
            if any(
                n is None or not 0 <= n <= len(c.lines) - c.at
                for n, c in zip(wanted, cursors, strict=True)
            ):
                continue
            if isinstance(turns, Count):
                yield from ((cost + more, each) for more, each in self._tagged(turns, cursors))
            if firsts := [c for n, c in zip(wanted, cursors, strict=True) if n]:
                inner = used | {turns.value} if isinstance(turns, Count) else used
                is_fixed = isinstance(turns, Count) and turns.value is None
                most = 1 if depth + 1 == MAX_DEPTH or is_fixed else 5
                for more, body, _ in self.layouts(firsts, inner, depth + 1, most, room - cost):
                    yield cost + more + 0.2 * (len(body) - 1), Repeat(turns, body)
                is_ragged = firsts[0].at + 1 < len(firsts[0].lines) and len(
                    firsts[0].line or ()
                ) != len(firsts[0].lines[firsts[0].at + 1])
                if is_ragged and not isinstance(turns, str):
                    yield (
                        cost + 2,
                        Repeat(turns, (Line(0, Count(len(firsts[0].known))),), is_counted),
                    )
                    yield cost + 2.6, Repeat(turns, (Line(1, Count(len(firsts[0].known))),))
                    if not all(map(is_number, firsts[0].line or ())):
                        yield cost + 4, Repeat(turns, (Line(0, "text"),))
                    yield cost + 7, Repeat(turns, (Line(0, "list"),))

    def layouts(
        self, cursors: list[Cursor], used: set[int | None], depth: int, most: int, room: float
    ) -> Iterator[tuple[float, Layout, list[Cursor]]]:
        """Each that reads the start of what is left, from the cheapest up."""
        order, seen = count(), dict[object, int]()
        waiting: list[tuple[float, int, Layout, list[Cursor]]] = [(0, 0, (), cursors)]
        while waiting and self.work < MAX_WORK:
            cost, _, layout, at = heapq.heappop(waiting)
            place = tuple((cursor.at, len(cursor.known)) for cursor in at)
            seen[place] = seen.get(place, 0) + 1
            if seen[place] > (6 if depth else 2):
                continue
            if layout:
                yield cost, layout, at
            if len(layout) == most or all(cursor.line is None for cursor in at):
                continue
            own = used | set(_counts_used(layout))
            items: list[tuple[float, Line | Repeat]] = [*self._lines(at, own)]
            items += (
                self._repeats(at, own, depth, room - cost) if depth < MAX_DEPTH and most > 1 else ()
            )
            for more, item in (each for each in items if cost + each[0] <= room):
                after = [_read_item(item, cursor) for cursor in at]
                self.work += sum(
                    5 + (new.at - old.at if new else 0) for new, old in zip(after, at, strict=True)
                )
                if None not in after:
                    entry = cost + more, next(order) + 1, (*layout, item), list(filter(None, after))
                    heapq.heappush(waiting, entry)


def simplest_layouts(examples: Sequence[Lines]) -> Iterator[tuple[float, Layout]]:
    """The room for costs grows step by step, since most of the work goes into costly layouts."""
    cursors, search, found = [Cursor(lines) for lines in examples], _Search(), set[Layout]()
    for room in ROOMS:
        for cost, layout, ends in search.layouts(cursors, set(), 0, MAX_ITEMS, room):
            if layout not in found and all(cursor.line is None for cursor in ends):
                found.add(layout)
                yield cost, layout
