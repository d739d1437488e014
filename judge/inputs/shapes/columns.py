"""Shapes of numbers, lists, strings, ranges and grids. Each gives the ranks for a slot."""

import math
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from judge.inputs.arithmetic import Array, column_of, magnitude, on_columns
from judge.inputs.chance import Chance
from judge.inputs.grammar import Field
from judge.inputs.groups import Groups
from judge.inputs.scales import nearest_primes
from judge.inputs.slots import Slot

Build = Callable[[Slot], Array]
MAX_CHOICES = 16
HASH_MODULI = (172933, 107897, 85229, 1 << 16)
"""Bucket counts that GCC's unordered_map reaches near 100,000 keys, and a power of two."""


def _among(slot: Slot, numbers: list[int]) -> Array:
    """Those of the numbers that lie in the range, or else the nearest value."""
    field = slot.field
    steps = [each * 10**field.decimals for each in numbers]
    inside = [each for each in steps if field.low <= each <= field.high] or steps[:1]
    return slot.near(column_of(inside)[slot.chance.below(len(inside), slot.size)])


def _powers(slot: Slot, base: int) -> Array:
    exponents = range(min(200, max(-slot.field.low, slot.field.high).bit_length() + 1))
    return _among(
        slot,
        [sign * (base**n + step) for n in exponents for step in (-1, 0, 1) for sign in (1, -1)],
    )


def _upper_half(slot: Slot) -> Array:
    return slot.high - slot.chance.below(slot.span // 2 + 1, slot.size)


def _squares(slot: Slot) -> Array:
    drawn = slot.scale.values(_upper_half(slot)).tolist()
    return slot.near(column_of([math.isqrt(max(0, each)) ** 2 for each in drawn]))


def _primes(slot: Slot) -> Array:
    near_the_top = slot.clipped(
        slot.high - slot.chance.below(2000, slot.size) * (slot.groups.length > 1)
    )
    return slot.near(nearest_primes(slot.scale.values(near_the_top), -1))


def _most_divisors(limit: int, primes: tuple[int, ...], most: int) -> tuple[int, int]:
    """The greatest number of divisors up to the limit, and minus the least number with it."""
    best = 1, -1
    for exponent in range(1, most + 1) if primes else ():
        if (power := primes[0] ** exponent) > limit:
            break
        divisors, number = _most_divisors(limit // power, primes[1:], exponent)
        best = max(best, (divisors * (exponent + 1), number * power))
    return best


def _composite(slot: Slot) -> Array:
    primes = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
    return _among(slot, [-_most_divisors(min(slot.field.high, 10**18), primes, 10)[1]])


def _edges(slot: Slot) -> Array:
    steps, is_high = slot.chance.below(3, slot.size) // 2, slot.chance.below(2, slot.size)
    return slot.clipped(np.where(is_high, slot.high - steps, slot.low + steps))


NUMBERS: dict[str, Build] = {
    "lowest": lambda slot: slot.low,
    "highest": lambda slot: slot.high,
    "bounds": _edges,
    "near-zero": lambda slot: _among(slot, [0, 1, -1]),
    "uniform": Slot.uniform,
    "large": _upper_half,
    "any-magnitude": lambda slot: slot.low + slot.chance.any_magnitude(slot.span, slot.size),
    "powers-of-two": lambda slot: _powers(slot, 2),
    "powers-of-ten": lambda slot: _powers(slot, 10),
    "squares": _squares,
    "primes": _primes,
    "composite": _composite,
    "zero": lambda slot: slot.near(np.zeros(1, np.int64)),
    "middle": lambda slot: slot.low + slot.span // 2,
}


def _around_zero(reach: int, slot: Slot) -> Slot:
    centre = slot.near(np.zeros(1, np.int64))
    return replace(slot, low=slot.clipped(centre - reach), high=slot.clipped(centre + reach))


BANDS: dict[str, Callable[[Slot], Slot]] = {
    "tiny": partial(_around_zero, 3),
    "small": partial(_around_zero, 9),
    "medium": partial(_around_zero, 60),
    "topmost": lambda slot: replace(slot, low=slot.clipped(slot.high - 3)),
}
"""Each narrows the range in which the style and the other shapes work."""


def _mostly(favourite: int, count: int, _: Chance) -> Array:
    return np.where(np.arange(count) == min(favourite, count - 1), 2.0 * count, 1.0)


def _some(count: int, chance: Chance) -> Array:
    order = np.argsort(chance.fractions(count), kind="stable")
    return (order < chance.pick((2, 2, 2, 3, 3, 4, 6))) * (0.2 + chance.fractions(count))


CHOICES: dict[str, Callable[[int, Chance], Array]] = {
    "some-choices": _some,
    **{f"mostly-{n + 1}": partial(_mostly, n) for n in range(MAX_CHOICES)},
}
"""From the number of choices, the weight of each."""


def choices_of(field: Field, options: list[int]) -> list[list[int]]:
    """In a large alphabet, the letters of one case count as one choice, and so do the digits."""
    if not field.text or len(options) <= MAX_CHOICES:
        return [[each] for each in options]
    classes: dict[object, list[int]] = {}
    for code in options:
        letter = chr(code)
        classes.setdefault(
            unicodedata.category(letter) if letter.isascii() and letter.isalnum() else code, []
        ).append(code)
    return list(classes.values()) if len(classes) > 1 else [[each] for each in options]


def _by_class(slot: Slot, classes: Array) -> Array:
    """Rows of the same class in the same list get the same value."""
    groups = slot.groups
    drawn = slot.uniform()[groups.spread(groups.starts) + np.minimum(classes, groups.length - 1)]
    return slot.clipped(drawn)


def _few(slot: Slot, count: int) -> Array:
    """That many different values, evenly apart."""
    groups, classes = slot.groups, slot.chance.below(count, slot.size)
    offset = groups.spread(slot.chance.fractions(len(groups.counts)))
    spread = slot.at((classes + offset) / count)
    return np.where(slot.span < 2 * count, slot.clipped(slot.low + classes), spread)


def _two(slot: Slot, is_second: Array) -> Array:
    """Of a string, its first two letters."""
    return (
        slot.clipped(slot.low + is_second)
        if slot.field.text
        else np.where(is_second, slot.high, slot.low)
    )


def _sorted(slot: Slot) -> Array:
    drawn = slot.uniform()
    return drawn[slot.groups.order(drawn)]


def _mirror(groups: Groups) -> Array:
    return np.minimum(groups.position, groups.length - 1 - groups.position)


def _nearly_sorted(slot: Slot) -> Array:
    is_moved = slot.chance.fractions(slot.size) * slot.groups.length < 2 + slot.groups.length / 100
    return np.where(is_moved, slot.uniform(), _sorted(slot))


def _root(groups: Groups) -> Array:
    return np.maximum(np.sqrt(groups.length).astype(np.int64), 2)


def _periodic(slot: Slot) -> Array:
    period = 2 + slot.chance.number(4)
    classes = slot.groups.position % period
    return np.where(classes < 2, _two(slot, classes == 1), _by_class(slot, classes))


def _broken_at_the_end(slot: Slot) -> Array:
    ranks = _periodic(slot)
    other = np.where(ranks < slot.high, ranks + 1, slot.low)
    return np.where(slot.groups.position == slot.groups.length - 1, other, ranks)


def _outlier(slot: Slot) -> Array:
    groups = slot.groups
    return _two(
        slot, groups.position == groups.spread(slot.chance.below(groups.counts, len(groups.counts)))
    )


def _grown(
    slot: Slot, start: list[int], grow: Callable[[list[int], list[int], int], list[int]]
) -> Array:
    word, previous, step = start, [1], 0
    while len(word) < magnitude(slot.groups.counts):
        word, previous, step = grow(word, previous, step + 1), word, step + 1
    return np.array(word)[slot.groups.position]


def _multiples(slot: Slot) -> Array:
    """They collide in a hash table, and so do their sums and differences."""
    top = max(slot.field.high, 1)
    modulus = next(
        (each for each in HASH_MODULI if top // each >= 1000), 1 << top.bit_length() // 2
    )
    factors = 1 + slot.groups.position % min(max(top // modulus, 1), 1 << 40)
    return slot.near(on_columns("*", factors, column_of([modulus])))


def _colliding(slot: Slot) -> Array:
    room = magnitude(slot.span)
    modulus = next(
        (each for each in HASH_MODULI if room // each >= 1000), 1 << room.bit_length() // 2
    )
    multiples = on_columns(
        "*", slot.groups.position % (slot.span // modulus + 1), np.array([modulus])
    )
    return slot.clipped(slot.low + multiples)


LISTS: dict[str, Build] = {
    "equal": lambda slot: _by_class(slot, 0 * slot.groups.position),
    "two-values": lambda slot: _few(slot, 2),
    "three-values": lambda slot: _few(slot, 3),
    "sorted": _sorted,
    "reversed": lambda slot: _sorted(slot)[slot.groups.order(-slot.groups.position)],
    "nearly-sorted": _nearly_sorted,
    "organ-pipe": lambda slot: slot.at(
        2 * _mirror(slot.groups) / np.maximum(slot.groups.length - 1, 1)
    ),
    "sawtooth": lambda slot: slot.at(
        slot.groups.position % _root(slot.groups) / (_root(slot.groups) - 1)
    ),
    "runs": lambda slot: _by_class(slot, slot.groups.position // _root(slot.groups)),
    "palindrome": lambda slot: _by_class(slot, _mirror(slot.groups)),
    "outlier": _outlier,
    "alternating": lambda slot: _two(slot, slot.groups.position % 2),
    "colliding": _colliding,
    "multiples": _multiples,
    "periodic": _periodic,
    "almost-periodic": _broken_at_the_end,
    "one-letter": lambda slot: slot.low,
    "two-letters": lambda slot: _two(slot, slot.chance.below(2, slot.size)),
    "fibonacci": lambda slot: _two(
        slot, _grown(slot, [0], lambda word, previous, _: word + previous)
    ),
    "thue-morse": lambda slot: _two(
        slot, _grown(slot, [0], lambda word, *_: word + [1 - c for c in word])
    ),
    "abacaba": lambda slot: slot.clipped(
        slot.low + _grown(slot, [0], lambda word, _, step: [*word, step, *word])
    ),
}

RANGES: dict[str, Callable[[Array, Array, Chance], tuple[Array, Array]]] = {
    "whole": lambda at, count, _: (0.0 * at, 0.0 * at + 1),
    "long": lambda at, count, chance: (
        chance.fractions(len(at)) / 10,
        1 - chance.fractions(len(at)) / 10,
    ),
    "points": lambda at, count, chance: (chance.fractions(len(at)),) * 2,
    "nested": lambda at, count, _: (at / (2 * count), 1 - at / (2 * count)),
    "disjoint": lambda at, count, _: (at / count, (at + 0.5) / count),
    "touching": lambda at, count, _: (at / count, (at + 1) / count),
    "repeated": lambda at, count, chance: (
        0.0 * at + chance.fractions(1) / 2,
        1 - 0.0 * at - chance.fractions(1) / 2,
    ),
}
"""From each row's place and its list's length, the two ends as fractions."""


def _spiral(row: Array, column: Array, height: Array, width: Array, _: Chance) -> Array:
    """Each ring's wall has a door, and a bar that makes the way go all round."""
    ring = np.minimum(np.minimum(row, column), np.minimum(height - 1 - row, width - 1 - column))
    return np.not_equal(ring % 2 == 1, (row == ring + 1) & (column == ring))


def _maze(row: Array, column: Array, height: Array, width: Array, chance: Chance) -> Array:
    """Each room opens to the left or upward, so there is one way between any two."""
    opens_up = chance.fractions(len(row) + 1) < 0.5
    is_room, place = (row % 2 == 0) & (column % 2 == 0), np.arange(len(row))
    opens_up[:-1] = (opens_up[:-1] | (column == 0)) & (row > 0)
    right, below = np.minimum(place + 1, len(row)), np.minimum(place + width, len(row))
    is_door = np.where(row % 2 == 0, ~opens_up[right], (column % 2 == 0) & opens_up[below])
    return ~(is_room | is_door)


GRIDS: dict[str, Callable[[Array, Array, Array, Array, Chance], Array]] = {
    "empty": lambda row, *_: row < row,
    "full": lambda row, *_: row == row,
    "sparse": lambda row, column, height, width, chance: chance.fractions(len(row)) < 0.1,
    "dense": lambda row, column, height, width, chance: chance.fractions(len(row)) < 0.7,
    "stripes": lambda row, *_: row % 2 == 1,
    "chequered": lambda row, column, *_: (row + column) % 2 == 1,
    "snake": lambda row, column, height, width, _: (
        (row % 2 == 1) & (column != np.where(row % 4 == 1, width - 1, 0))
    ),
    "spiral": _spiral,
    "maze": _maze,
}
"""Whether each cell is a wall, from its place and the grid's size inside any border."""
