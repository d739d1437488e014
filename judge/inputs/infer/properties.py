"""Proposes rules for a sketch. The reader then tells which of them all the examples obey."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, pairwise, takewhile

from judge.inputs.infer.layout import is_number
from judge.inputs.infer.sketch import Row, Value

MAX_WORDS = 8
MAX_DIGITS = 19
EVIDENCE = 4
"""How many values must agree before a property of a list is believed."""

Proposal = tuple[list[str], list[str]]
"""The rules of a line, and what to add to them: the first that holds."""


def _letters(text: str) -> str:
    """As a quoted alphabet, the commonest first."""
    letters = "".join(letter for letter, _ in Counter(text).most_common())
    letters = "".join(sorted(letters)) if letters.isalnum() else letters
    return f"'{letters}'" if '"' in letters else f'"{letters}"'


def is_whole(value: Value) -> bool:
    return not value.is_text and all(is_number(word) and "." not in word for word in value.words)


def own_rules(value: Value, least: int) -> list[str]:
    """Its kind and range. A value that was seen only one way may fall to the least of any."""
    name, words = value.name, value.words or ["1"]
    if not value.is_text and all(map(is_number, words)):
        low, high = (pick(words, key=Decimal) for pick in (min, max))
        if places := [len(word.partition(".")[2]) for word in words if "." in word]:
            is_fixed = len(places) == len(words) and len(set(places)) == 1
            return [
                f"{low} <= {name} <= {high}",
                f"{name} has {'' if is_fixed else 'up to '}{max(places)} decimals",
            ]
        seen = sorted(set(map(Decimal, words)))
        has_gaps = seen[-1] - seen[0] >= 2 * len(seen)
        if (
            has_gaps
            and not value.is_count
            and len(seen) <= MAX_WORDS
            and len(words) >= 3 * len(seen)
        ):
            return [f"{name} in {{{', '.join(map(str, seen))}}}"]
        if value.is_count or len(words) == 1:
            low = min(low, "1" if value.is_count else str(max(least, 1)), key=Decimal)
        return [f"{low} <= {name} <= {high}" if low != high else f"{name} = {low}"]
    kinds = sorted(set(words))
    is_a_choice = len(kinds) <= MAX_WORDS and len(words) >= 2 * len(kinds) + 2
    if is_a_choice and all(re.fullmatch("[A-Za-z][A-Za-z_]*", word) for word in kinds):
        return [f"{name} in {{{', '.join(kinds)}}}"]
    shortest, longest = (pick(map(len, words)) for pick in (min, max))
    lengths = (
        f"len({name}) = {longest}"
        if shortest == longest and len(words) > 2
        else f"1 <= len({name}) <= {longest}"
    )
    return [f"{name} of {_letters(''.join(words))}", lengths]


def _sizes(value: Value) -> list[Value]:
    """The whole numbers before it that could be its bound, the tightest first."""
    if not (value.words and is_whole(value)) or (own := max(map(Decimal, value.words))) <= 2 - (
        len(value.words) < EVIDENCE
    ):
        return []
    sizes = {
        each: max(map(Decimal, each.words))
        for each in value.in_sight
        if each.words and is_whole(each)
    }
    return sorted(
        (each for each in sizes if each.is_count or sizes[each] <= 2 * own), key=sizes.__getitem__
    )


def _of_one_value(value: Value, row: Row, is_repeated: bool) -> Iterator[Proposal]:
    name, sizes = value.name, _sizes(value)
    outer = [each for each in sizes if each not in row.singles or value in row.listed]
    if not is_whole(value):
        if set("".join(value.words)) <= set("()[]{}"):
            yield row.rules, [f"balanced {name}"]
        return
    if (value in row.singles and not value.is_count and is_repeated) or value in row.listed:
        if len(value.words) >= 2 and min(map(int, value.words), default=0) >= 0:
            is_from_zero = "0" in value.words
            yield (
                row.rules,
                [
                    f"{name} {sign} {each.name}"
                    for each in outer
                    for sign in ("<", "<=")[not is_from_zero :]
                ],
            )
    elif not value.is_count:
        yield row.rules, [f"{name} <= {each.name}" for each in outer if each.is_count]


def _of_a_line(row: Row, is_repeated: bool) -> Iterator[Proposal]:
    numbers = [value for value in row.singles if is_whole(value) and value.words]
    for first, second in pairwise(numbers):
        a, b, seen = first.name, second.name, len(first.words)
        if first.is_count and second.is_count:
            continue
        if is_repeated and seen >= 3:
            yield (
                row.rules,
                [f"{a} < {b}", f"{a} <= {b}", *([f"{a} != {b}"] if seen >= EVIDENCE else [])],
            )
        elif not is_repeated and (first.is_count or seen > 1):
            yield row.rules, [f"{b} <= {a}", *([] if first.is_count else [f"{a} <= {b}"])]
    for value in row.listed:
        if len(value.words) >= EVIDENCE and len(row.listed) == 1:
            name = value.name
            yield (
                row.rules,
                [f"{rule} {name}" for rule in ("permutation", "increasing", "sorted", "distinct")],
            )


def _of_a_repeat(row: Row) -> Iterator[Proposal]:
    """About its rows together, if each is one line."""
    if len(row.body) != 1:
        return
    line = row.body[0]
    for u, v in list(pairwise(line.singles))[:1]:
        for size in (
            each.name
            for each in _sizes(v)
            if is_whole(u) and is_whole(v) and each not in line.singles
        ):
            on = f"({u.name} {v.name}) on " + (
                f"0..{size} - 1" if "0" in u.words + v.words else f"1..{size}"
            )
            is_other_count = row.turns and row.turns.name != size
            kinds = (
                ("tree", "connected graph", "graph", "directed graph")
                if is_other_count
                else ("tree",)
            )
            yield row.rules_after, [f"{kind} {on}" for kind in kinds[bool(is_other_count) :]]
    if len(line.singles) == 1 and not line.listed and len(line.singles[0].words) >= EVIDENCE:
        name = line.singles[0].name
        yield (
            row.rules_after,
            [f"{rule} {name}" for rule in ("permutation", "increasing", "distinct")],
        )
    for value in () if row.template.startswith("for") else line.listed:
        yield row.rules_after, [f"symmetric {value.name}"]
        yield row.rules_after, [f"{value.name}[j][j] = 0"]


def _of_a_grid(row: Row) -> Iterator[Proposal]:
    """A corner is believed to be fixed only if several examples agree."""
    [grid], (height, *_, width) = row.singles, row.named
    name, letters, first = grid.name, Counter("".join(grid.words)), grid.words[0][0]
    yield row.rules, [f'{name} has border "{first}"'] if len(grid.words) > 3 else []
    for letter, times in letters.items():
        if 3 * times < letters.total() and not letter.isdigit() and len(letters) <= MAX_WORDS:
            yield row.rules, [f'{name} has {n} "{letter}"' for n in (1, 2)]
    if len(width.words) > 1 and len(letters) == 2 and not any("border" in r for r in row.rules):
        yield row.rules, [f'{name}[1][1] = "{first}"']
        yield row.rules, [f'{name}[{height.name}][{width.name}] = "{grid.words[-1][-1]}"']


def proposals(rows: list[Row], is_repeated: bool = False) -> Iterator[Proposal]:
    for row in rows:
        if row.template.startswith("grid"):
            yield from _of_a_grid(row)
            continue
        yield from _of_a_repeat(row)
        if not row.rules_after:
            yield from proposals(row.body, True)
        for value in (*row.singles, *row.listed):
            yield from _of_one_value(value, row, is_repeated)
        yield from _of_a_line(row, is_repeated)


def equal_pairs(rows: list[Row]) -> Iterator[tuple[Row, Value, Value]]:
    """Values that no example tells apart, where one is a count."""
    singles = [
        (row, value)
        for row in takewhile(lambda row: not (row.body or row.listed), rows)
        for value in row.singles
        if is_whole(value)
    ]
    for (_, first), (row, second) in combinations(singles, 2):
        if (
            first.words == second.words
            and (first.is_count or second.is_count)
            and set(first.words) - {"0", "1"}
        ):
            yield row, first, second
