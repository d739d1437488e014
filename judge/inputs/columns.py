"""How each kind of value is spelled, and the column that its tokens are gathered into."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from judge.inputs.arithmetic import Array, column_of, magnitude
from judge.inputs.grammar import Field
from judge.inputs.values import letter_codes

MAX_DIGITS = 130_000
MAX_ALTERNATIVES = 300
NARROW_FROM = 1 << 16
"""Columns this long are kept in 32 bits where they fit."""
_SMALL_INTEGER = rb"(?:-?[1-8][0-9]{0,18}+|0|-?9[0-9]{0,17}+)(?![0-9])"


def _word_pattern(field: Field, is_delimited: bool) -> bytes:
    """Any word where a space must follow, so that a wrong one is quoted whole."""
    words = sorted(
        (word.encode() for word in (field.letters or field).words.values()), key=len, reverse=True
    )
    is_optional = field.may_be_empty or field.is_grid
    if is_delimited and not any(b" " in word for word in words):
        return rb"[^ \n\t\r]*+" if is_optional else rb"[^ \n\t\r]++"
    if not field.letters and len(words) <= MAX_ALTERNATIVES:
        return b"(?:%b)" % b"|".join(map(re.escape, words))
    letters = re.escape(bytes(sorted(set(b"".join(words)))))
    return b"[%b]%b" % (
        letters,
        b"{1,%d}" % len(words[0]) if not field.letters else b"*+" if is_optional else b"++",
    )


def _number_pattern(field: Field) -> bytes:
    whole = (
        rb"(?:[0-9]{%d}|[1-9][0-9]{%d,})" % (field.digits, field.digits)
        if field.digits
        else rb"(?:0|[1-9][0-9]*+)"
    )
    places = (rb"\.[0-9]{%d}" if field.pads_decimals else rb"(?:\.[0-9]{1,%d})?+") % field.decimals
    return rb"(?!-[0.]++(?![0-9]))-?" + whole + (places if field.decimals else b"")


def has_fixed_width(field: Field, is_delimited: bool) -> bool:
    """Whether it is exactly its digits, so that another number may be glued to it."""
    is_filled = bool(field.digits) and not field.decimals and field.high < 10**field.digits
    return is_filled and not is_delimited


class Column:
    def __init__(self, field: Field, *, is_delimited: bool, is_needed: bool) -> None:
        """A needed one is kept as a list, since the layout depends on its values."""
        self.field, self.is_needed = field, is_needed
        self.is_integer = not (field.letters or field.words or field.decimals or field.digits)
        if field.letters or field.words:
            self.pattern = self.bulk_pattern = _word_pattern(field, is_delimited)
        else:
            is_fixed = has_fixed_width(field, is_delimited)
            self.pattern = (
                rb"[0-9]{%d}" % field.digits if is_fixed else _number_pattern(field) + rb"(?![0-9])"
            )
            self.bulk_pattern = (
                _SMALL_INTEGER if self.is_integer else rb"(?![-0-9]{4000})" + self.pattern
            )
        self.token = re.compile(
            self.pattern + (rb"(?![^ \n\t\r])" if is_delimited and not field.letters else b"")
        )
        self._codes = {word.encode(): code for code, word in field.words.items()}
        self.recent: list[Any] = []
        self._parts: list[Array] = []
        self._texts: list[str] = []

    @property
    def expected(self) -> str:
        field = self.field
        if field.letters:
            return field.name
        if field.words:
            words = list(field.words.values())
            shown = words if len(words) <= 10 else [*words[:3], "...", words[-1]]
            return f"{field.name}, one of {', '.join(shown)}"
        if field.decimals:
            places = field.decimals if field.pads_decimals else f"up to {field.decimals}"
            return f"{field.name}, a number with {places} decimals"
        if field.digits:
            return f"{field.name}, an integer filled to {field.digits} digits"
        return f"{field.name}, an integer with no '+' or leading zero"

    def _value(self, token: bytes) -> int:
        """A word that is no option gets a value that its rule refuses."""
        if self.field.letters:
            self._texts.append(text := token.decode(errors="replace"))
            return len(text)
        if self._codes:
            return self._codes.get(token, -1)
        if self.field.decimals:
            whole, _, part = token.partition(b".")
            token = whole + part.ljust(self.field.decimals, b"0")
        return int(token) if len(token) < 4000 else int(Decimal(token.decode()))

    def add(self, token: bytes) -> None:
        self.recent.append(self._value(token))

    def converted(self, tokens: Sequence[bytes]) -> Array:
        return column_of(list(map(int if self.is_integer else self._value, tokens)))

    def extend(self, values: Array) -> None:
        if self.recent:
            self._parts.append(column_of(self.recent))
            self.recent = []
        is_narrow = (
            len(values) >= NARROW_FROM and values.dtype != object and magnitude(values) < 1 << 31
        )
        self._parts.append(values.astype(np.int32) if is_narrow else values)

    def finished(self, size: int) -> Array:
        """Filled up with zeros, if the input broke off."""
        self.extend(np.zeros(0, np.int64))
        parts, self._parts = self._parts, []
        reach = max(map(magnitude, parts))
        is_narrow = size >= 16 * NARROW_FROM and reach < 1 << 31
        column, at = (
            np.zeros(size, np.int32 if is_narrow else np.int64 if reach < 1 << 62 else object),
            0,
        )
        while parts:  # each part is freed as it is copied
            part = parts.pop(0)[: size - at]
            column[at : at + len(part)] = part
            at += len(part)
        return column

    def letters(self) -> Array:
        return letter_codes("".join(self._texts)).astype(np.int64)
