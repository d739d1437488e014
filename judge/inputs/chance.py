"""Random numbers that are the same everywhere.

They are SplitMix64 of a counter, and only operations that round alike on every machine follow.
"""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from judge.inputs.arithmetic import Array, column_of, magnitude, on_columns, widened

T = TypeVar("T")

_BATCH = 2048
_EXACT = 1 << 40
"""Up to this, a range is drawn from by one multiplication with a fraction."""


class Chance:
    def __init__(self, seed: int) -> None:
        self._counter = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:7])
        self._spare = np.empty(0)

    def fractions(self, count: int) -> Array:
        """From 0 up to 1."""
        if count > len(self._spare):
            made = max(count, _BATCH)
            mixed = np.arange(self._counter, self._counter + made, dtype=np.uint64) * np.uint64(
                0x9E3779B97F4A7C15
            )
            self._counter += made
            for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
                mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
            self._spare = (mixed >> np.uint64(11)).astype(np.float64) / (1 << 53)
        taken, self._spare = self._spare[:count], self._spare[count:]
        return taken

    def below(self, limits: Array | int, count: int) -> Array:
        limits = np.maximum(column_of([limits]) if isinstance(limits, int) else limits, 1)
        reach = magnitude(limits)
        if reach <= _EXACT:
            return (self.fractions(count) * limits.astype(np.float64)).astype(np.int64)
        words = 2 if reach < 1 << 61 else reach.bit_length() // 31 + 2
        parts = self.below(1 << 31, count * words).reshape(words, count)
        if words == 2:
            return np.remainder(parts[0] << 31 | parts[1], limits)
        large = [int.from_bytes(row.astype("<u4").tobytes()) for row in parts.T]
        return np.remainder(np.array(large, object), limits.astype(object))

    def between(self, low: Array, high: Array, count: int) -> Array:
        return on_columns("+", low, self.below(on_columns("-", high, low) + 1, count))

    def any_magnitude(self, most: Array, count: int) -> Array:
        """From 0 to `most`, with each number of binary digits about as likely."""
        bits = magnitude(most).bit_length()
        shifts = widened(self.below(bits + 1, count), 1 << bits)
        return self.below(np.minimum(most, 1 << shifts) + 1, count)

    def number(self, limit: int) -> int:
        return (
            int(self.fractions(1)[0] * limit) if limit <= _EXACT else int(self.below(limit, 1)[0])
        )

    def pick(self, items: Sequence[T]) -> T:
        return items[self.number(len(items))]
