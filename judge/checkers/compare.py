"""The built-in comparisons."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from judge.checkers.normalise import Chunks, first_difference, lines, pieces, spaced
from judge.model.problem import Comparison
from judge.model.result import Verdict

Text = Callable[[], Chunks]
"""Streams the same bytes each time it is called."""

_NUMBER = rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?"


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
    if not (re.fullmatch(_NUMBER, expected) and re.fullmatch(_NUMBER, actual)):
        return False
    wanted, given = float(expected), float(actual)
    error = abs(given - wanted)
    allowed = max(rule.absolute or 0, (rule.relative or 0) * abs(wanted))
    if abs(error - allowed) > 1e-15 * (abs(wanted) + allowed):
        return error < allowed
    # Too near the edge, or too large, for binary floating point to say.
    from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

    with localcontext(Context(prec=400, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])):
        exact = Decimal(expected.decode())
        absolute, relative = (Decimal(str(bound or 0)) for bound in (rule.absolute, rule.relative))
        return abs(Decimal(actual.decode()) - exact) <= max(absolute, relative * abs(exact))


def _tokens(chunks: Chunks, keep_spaces: bool) -> Iterator[tuple[bytes, int]]:
    offset = end = 0
    for piece in pieces(chunks):
        if keep_spaces or not piece.isspace():
            continues = 0 < end == offset and not keep_spaces  # a very long token comes in parts
            yield b" " * continues + piece, offset
            end = offset + len(piece)
        offset += len(piece)
    yield b"", end


def _compare_tokens(expected: Text, actual: Text, rule: Comparison) -> Mismatch | None:
    numeric = rule.absolute is not None or rule.relative is not None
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
    normalise: Callable[[Chunks], Chunks] = lines if rule.mode == "lines" else iter
    offset = first_difference(normalise(expected()), normalise(actual()))
    if offset is None:
        return None
    place = _place(normalise(expected()), offset)
    return Mismatch(Verdict.PE if same_tokens() else Verdict.WA, place, place)
