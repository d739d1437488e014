"""Numbers the values that a field may take, so that any such set is drawn from like a range."""

import math
from functools import lru_cache

import numpy as np

from judge.inputs.arithmetic import Array, column_of, magnitude, on_columns

WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
"""Enough for a Miller-Rabin test to be exact below 3 * 10^24."""


class Scale:
    """Every integer is its own rank."""

    def rank_from(self, values: Array) -> Array:
        """Of the least value that is no smaller."""
        return values

    def rank_to(self, values: Array) -> Array:
        """Of the greatest value that is no larger."""
        return values

    def values(self, ranks: Array) -> Array:
        return ranks

    def nearest(self, value: int, row: int) -> int:
        return int(self.values(self.rank_from(column_of([value])))[0])


class Listed(Scale):
    def __init__(self, ascending: Array) -> None:
        self._listed = ascending

    def rank_from(self, values: Array) -> Array:
        return np.searchsorted(self._listed, values)

    def rank_to(self, values: Array) -> Array:
        return np.searchsorted(self._listed, values, "right") - 1

    def values(self, ranks: Array) -> Array:
        return self._listed.take(ranks.astype(np.int64), mode="clip")


class Multiples(Scale):
    """The step and the offset may differ from row to row."""

    def __init__(self, step: Array, offset: Array) -> None:
        self._step, self._offset = step, offset

    def rank_from(self, values: Array) -> Array:
        return -on_columns("/", on_columns("-", self._offset, values), self._step)

    def rank_to(self, values: Array) -> Array:
        return on_columns("/", on_columns("-", values, self._offset), self._step)

    def values(self, ranks: Array) -> Array:
        return on_columns("+", on_columns("*", ranks, self._step), self._offset)

    def nearest(self, value: int, row: int) -> int:
        row = min(row, len(self._step) - 1)
        return value + int(self._offset[row] - value) % int(self._step[row])


def is_prime(value: int) -> bool:
    if value < 2 or any(value % each == 0 for each in WITNESSES):
        return value in WITNESSES
    twos = ((value - 1) & (1 - value)).bit_length() - 1
    for witness in WITNESSES:
        power = pow(witness, (value - 1) >> twos, value)
        if power != 1 and all(pow(power, 1 << n, value) != value - 1 for n in range(twos)):
            return False
    return True


def _passes(values: Array, witness: int) -> Array:
    """Miller-Rabin's test on odd numbers below 2^32, whose squares fit in 64 bits."""
    odd, twos = values - 1, (values - 1) & ~(values - 2)
    odd, base, power = odd // twos, witness % values, np.ones_like(values)
    while odd.any():
        power = np.where(odd % 2 == 1, power * base % values, power)
        odd, base = odd // 2, base * base % values
    passes = power == 1
    while (twos > 1).any():
        passes |= (twos > 1) & (power == values - 1)
        twos, power = twos // 2, power * power % values
    return passes


def are_prime(values: Array) -> Array:
    if len(values) < 100 or magnitude(values) >= 1 << 32:
        return np.array(list(map(is_prime, values.tolist())), bool)
    values = np.maximum(values, 0).astype(np.uint64)
    rows = np.flatnonzero(values > 61)
    for factor in WITNESSES:
        rows = rows[values[rows] % factor != 0]
    for witness in (2, 7, 61):  # enough below 2^32
        rows = rows[_passes(values[rows], witness)]
    found = np.isin(values, primes_to(61))
    found[rows] = True
    return found


def nearest_primes(values: Array, step: int) -> Array:
    """Upward or downward. Below two there is none, and the result is one."""
    found, places = np.unique(np.maximum(values, 2 if step > 0 else 1), return_inverse=True)
    rows = np.flatnonzero(found > 1)
    while len(rows := rows[~are_prime(found[rows])]):
        found[rows] += step
    return found[places]


class Primes(Scale):
    """Too many to list, so each number stands for the next prime."""

    def rank_from(self, values: Array) -> Array:
        return nearest_primes(values, 1)

    def rank_to(self, values: Array) -> Array:
        return nearest_primes(values, -1)

    def values(self, ranks: Array) -> Array:
        return nearest_primes(ranks, 1)


@lru_cache(maxsize=4)
def primes_to(limit: int) -> Array:
    is_prime = np.ones(limit + 1, bool)
    is_prime[:2] = False
    for factor in range(2, math.isqrt(limit) + 1):
        if is_prime[factor]:
            is_prime[factor * factor :: factor] = False
    return np.flatnonzero(is_prime)
