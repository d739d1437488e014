"""The cases of `generate: auto`. They follow from the grammar, and are the same everywhere."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from judge.inputs.chance import Chance
from judge.inputs.draws import Draw, Draws
from judge.inputs.every import every_input
from judge.inputs.generate import Unsatisfiable, generate
from judge.inputs.grammar import Grammar
from judge.inputs.slots import TooLarge
from judge.inputs.write import write_input
from judge.model.limits import MB
from judge.support.seeds import seed_of

USUAL_CASES = 80
MOST_CASES = 100
"""For a grammar that has no more inputs than this."""
USUAL_BYTES = 50 * MB
MAX_VALUES = 10_100_000
TURNS_PER_CASE = 20
DRAWS_PER_CASE = 8
REDRAWS = 4
REDRAWN_BYTES = MB


def _every(grammar: Grammar, most: int) -> list[bytes] | None:
    with suppress(TooLarge):
        found: dict[bytes, None] = {}
        for values in filter(None, every_input(grammar, TURNS_PER_CASE * most)):
            found[write_input(grammar, values)] = None
            if len(found) > most:
                return None
        return list(found)
    return None


def _drawn(
    grammar: Grammar, draw: Draw, seed: int, max_values: int, is_valid: Callable[[bytes], bool]
) -> tuple[bytes, int] | None:
    """With its number of values. A shape that the rules leave no room for is passed over."""
    spent = 0
    for tried in range(REDRAWS):
        try:
            values = generate(
                grammar, seed + tried, draw.style, draw.shapes, max_values=max_values, tried=tried
            )
        except Unsatisfiable:
            break
        if is_valid(data := write_input(grammar, values)):
            return data, values.count
        if (spent := spent + len(data)) > REDRAWN_BYTES:
            break
    return None


def auto_inputs(
    grammar: Grammar, seed: int, cases: int | None, shares: int, is_valid: Callable[[bytes], bool]
) -> Iterator[tuple[str, bytes]]:
    """Each with its name. The usual number of cases and of bytes is divided by `shares`."""
    if every := _every(grammar, cases or MOST_CASES // shares):
        yield from ((f"every-{n}", data) for n, data in enumerate(filter(is_valid, every), 1))
        return
    cases, room = cases or max(1, USUAL_CASES // shares), USUAL_BYTES // shares
    reserve, max_values, full = room // 5, MAX_VALUES // shares, "full"
    seen, names = set[int](), Counter[str]()
    draws = islice(Draws(grammar).in_order(Chance(seed)), DRAWS_PER_CASE * cases)
    for number, draw in enumerate(draws):
        drawn = _drawn(grammar, draw, seed_of(seed, number), max_values, is_valid)
        if not drawn or hash(data := drawn[0]) in seen:
            continue
        if len(data) > room - reserve:  # the other large cases make do with what is in reserve
            max_values = min(max_values, max(1000, drawn[1] * reserve // (len(data) * cases // 3)))
            reserve, full = 0 if full == "large" or room < 2 * reserve else reserve, "large"
        if len(data) > room:
            continue
        seen.add(hash(data))
        room -= len(data)
        name = f"{full if draw.size == 'full' else draw.size}-{draw.title}"
        names[name] += 1
        yield name + (f"-{names[name]}" if names[name] > 1 else ""), data
        if len(seen) == cases:
            return
