"""Random choices that are the same everywhere.

Of the `random` module, only `random()` is promised to give the same numbers in later versions
of Python, so everything is made from it, without any function that may round differently.
"""

import hashlib
import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_WORD = 1 << 32
_DIRECT = 1 << 40


def seed_of(*parts: object) -> int:
    """A 31-bit seed, which generators in every language can take."""
    text = "/".join(map(str, parts)).encode(errors="backslashreplace")
    return int.from_bytes(hashlib.sha256(text).digest()[:4]) >> 1


class Chance:
    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, count: int) -> int:
        if count <= _DIRECT:
            return int(self.fraction() * count)
        value = 0
        for _ in range(count.bit_length() // 32 + 2):
            value = value * _WORD + int(self.fraction() * _WORD)
        return value % count

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def many(self, low: int, high: int, count: int) -> list[int]:
        span, fraction = high - low + 1, self.fraction
        if span > _DIRECT:
            return [self.between(low, high) for _ in range(count)]
        return [low + int(fraction() * span) for _ in range(count)]

    def any_magnitude(self, high: int) -> int:
        """From 0 to `high`, with each number of binary digits about as likely."""
        return self.between(0, min(high, 1 << self.between(0, high.bit_length())))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def order(self, count: int) -> Iterator[int]:
        """A shuffle of range(count) that costs only as much as is taken of it."""
        moved: dict[int, int] = {}
        for last in range(count - 1, -1, -1):
            index = self.below(last + 1)
            yield moved.get(index, index)
            moved[index] = moved.pop(last, last)
