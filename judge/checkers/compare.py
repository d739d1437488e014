"""The built-in comparisons."""

import re
from collections.abc import Callable, Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from itertools import compress, zip_longest
from operator import ne
from typing import NamedTuple

from judge.checkers.normalise import (
    Chunks,
    first_difference,
    joined,
    lines,
    pieces,
    spaced,
    token_batches,
)
from judge.model.problem import Comparison
from judge.model.result import Verdict

Text = Callable[[], Chunks]
"""Streams the same bytes each time it is called."""

_NUMBER = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
_EXACT = Context(prec=400, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])
_ROUNDING = 1e-15


class Place(NamedTuple):
    """Both from 0; the column is in bytes."""

    line: int
    column: int


class Mismatch(NamedTuple):
    verdict: Verdict
    expected: Place
    actual: Place


def _place(chunks: Chunks, offset: int) -> Place:
    line = column = 0
    for chunk in chunks:
        part = chunk[:offset]
        offset -= len(part)
        newlines = part.count(b"\n")
        line += newlines
        column = len(part) - part.rfind(b"\n") - 1 if newlines else column + len(part)
        if len(part) < len(chunk):
            break
    return Place(line, column)


def _is_close(expected: bytes, actual: bytes, rule: Comparison) -> bool:
    if not (_NUMBER.fullmatch(expected) and _NUMBER.fullmatch(actual)):
        return False
    wanted, given = float(expected), float(actual)
    error = abs(given - wanted)
    allowed = max(rule.absolute or 0, (rule.relative or 0) * abs(wanted))
    if abs(error - allowed) > _ROUNDING * (abs(wanted) + allowed):
        return error < allowed
    return _are_exactly_close([expected], [actual], rule)


def _are_exactly_close(expected: list[bytes], actual: list[bytes], rule: Comparison) -> bool:
    """For numbers too near the edge, or too large, for binary floating point to say."""
    with localcontext(_EXACT):
        absolute, relative = (Decimal(str(bound or 0)) for bound in (rule.absolute, rule.relative))
        exact = (map(Decimal, map(bytes.decode, words)) for words in (expected, actual))
        return all(
            (error := abs(given - wanted)) <= absolute or error <= relative * abs(wanted)
            for wanted, given in zip(*exact, strict=True)
        )


def _are_close(expected: list[bytes], actual: list[bytes], rule: Comparison) -> bool:
    """What `_is_close` says of all the pairs that differ, at a fraction of its cost."""
    differ = list(map(ne, expected, actual))
    expected, actual = list(compress(expected, differ)), list(compress(actual, differ))
    if b"".join(expected + actual).translate(None, b"0123456789+-.eE"):
        return False
    absolute, relative = (
        bound * (1 - _ROUNDING) for bound in (rule.absolute or 0, rule.relative or 0)
    )
    try:
        doubtful = [
            not (
                (error := abs(given - wanted) + _ROUNDING * (size := abs(wanted))) < absolute
                or error < relative * size
            )
            for wanted, given in zip(map(float, expected), map(float, actual), strict=True)
        ]
    except ValueError:
        return False
    return _are_exactly_close(
        list(compress(expected, doubtful)), list(compress(actual, doubtful)), rule
    )


def _match_in_bulk(expected: Chunks, actual: Chunks, rule: Comparison) -> bool:
    """False leaves the verdict, and the place, to the comparison token by token."""
    wanted_batches, given_batches = token_batches(expected), token_batches(actual)
    wanted: list[bytes] | None = []
    given: list[bytes] | None = []
    while True:
        wanted, given = wanted or next(wanted_batches, []), given or next(given_batches, [])
        if not wanted or not given:
            return wanted == given == []
        size = min(len(wanted), len(given))
        if not _are_close(wanted[:size], given[:size], rule):
            return False
        wanted, given = wanted[size:], given[size:]


def _tokens(chunks: Chunks, keep_spaces: bool) -> Iterator[tuple[bytes, int]]:
    offset = end = 0
    for piece in pieces(chunks):
        if keep_spaces or not piece.isspace():
            continues = 0 < end == offset and not keep_spaces  # a very long token comes in parts
            yield (b" " if continues else b"") + piece, offset
            end = offset + len(piece)
        offset += len(piece)
    yield b"", end


def _compare_tokens(expected: Text, actual: Text, rule: Comparison) -> Mismatch | None:
    numeric = rule.absolute is not None or rule.relative is not None
    if numeric and rule.mode == "tokens" and _match_in_bulk(expected(), actual(), rule):
        return None
    streams = (_tokens(text(), rule.mode == "spaces") for text in (expected, actual))
    for (wanted, here), (given, there) in zip_longest(*streams, fillvalue=(b"", 0)):
        if wanted != given and not (numeric and _is_close(wanted, given, rule)):
            return Mismatch(Verdict.WA, _place(expected(), here), _place(actual(), there))
    return None


def _lowered(text: Text) -> Text:
    return lambda: map(bytes.lower, text())


def compare(expected: Text, actual: Text, rule: Comparison) -> Mismatch | None:
    if first_difference(expected(), actual()) is None:
        return None
    if rule.ignore_case:
        expected, actual = _lowered(expected), _lowered(actual)

    def same_tokens() -> bool:
        return first_difference(spaced(expected()), spaced(actual())) is None

    if rule.mode == "tokens" and same_tokens():
        return None
    if rule.mode in ("tokens", "spaces"):
        return _compare_tokens(expected, actual, rule)
    normalise: Callable[[Chunks], Chunks] = iter if rule.mode == "exact" else lines
    compared = joined if rule.mode == "joined" else normalise
    offset = first_difference(compared(expected()), compared(actual()))
    if offset is None:
        return None
    places = (_place(normalise(text()), offset) for text in (expected, actual))
    return Mismatch(Verdict.PE if same_tokens() else Verdict.WA, *places)
