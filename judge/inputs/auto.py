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
from judge.inputs.row_by_row import looks_back
from judge.inputs.rules.condition import Condition
from judge.inputs.rules.total import Total
from judge.inputs.slots import TooLarge
from judge.inputs.write import write_input
from judge.model.limits import MB
from judge.support.seeds import seed_of

USUAL_CASES = 84
MOST_CASES = 100
"""For a grammar that has no more inputs than this."""
USUAL_BYTES = 45 * MB
MAX_VALUES = 10_100_000
TURNS_PER_CASE = 20
DRAWS_PER_CASE = 8
REDRAWS = 4
REDRAWN_BYTES = MB
ROW_BY_ROW_COST = 6
"""How much more a byte counts where making it takes a loop in Python."""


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


def _cost_of_a_byte(grammar: Grammar) -> int:
    on_strings = (
        field.letters
        for rule in grammar.rules
        if not isinstance(rule, Condition | Total)
        for field in rule.fields
    )
    on_neighbours = (
        looks_back(t, field, grammar) for field, own in grammar.tests.items() for t in own
    )
    return ROW_BY_ROW_COST if any(on_strings) or any(on_neighbours) else 1


class _Budget:
    """Full size lasts for four fifths of it. The other large cases then share the rest."""

    def __init__(self, grammar: Grammar, cases: int, shares: int) -> None:
        self._bytes, self._cases = USUAL_BYTES // shares, cases
        self._cost, self._spent = _cost_of_a_byte(grammar), 0
        self.max_values, self.word = MAX_VALUES // shares, "full"

    def admits(self, size: int, values: int) -> bool:
        if size > (left := self._bytes - self._spent):
            self.max_values = max(1, min(self.max_values, values * left * 3 // (4 * size)))
            return False
        self._spent += size
        if self.word == "full" and (self._spent + size) * self._cost > self._bytes * 4 // 5:
            share = (
                min(self._bytes - self._spent, self._bytes // 5 // self._cost) * 3 // self._cases
            )
            if share < size:
                self.max_values, self.word = max(1, values * share // size), "large"
        return True


def auto_inputs(
    grammar: Grammar, seed: int, cases: int | None, shares: int, is_valid: Callable[[bytes], bool]
) -> Iterator[tuple[str, bytes]]:
    """Each with its name. The usual number of cases and of bytes is divided by `shares`."""
    if every := _every(grammar, cases or MOST_CASES // shares):
        yield from ((f"every-{n}", data) for n, data in enumerate(filter(is_valid, every), 1))
        return
    cases = cases or max(1, USUAL_CASES // shares)
    budget, seen, names = _Budget(grammar, cases, shares), set[int](), Counter[str]()
    draws = islice(Draws(grammar).in_order(Chance(seed)), DRAWS_PER_CASE * cases)
    for number, draw in enumerate(draws):
        name = f"{budget.word if draw.size == 'full' else draw.size}-{draw.title}"
        drawn = _drawn(grammar, draw, seed_of(seed, number), budget.max_values, is_valid)
        if drawn and hash(drawn[0]) not in seen and budget.admits(len(drawn[0]), drawn[1]):
            seen.add(hash(drawn[0]))
            names[name] += 1
            yield name + (f"-{names[name]}" if names[name] > 1 else ""), drawn[0]
        if len(seen) == cases:
            return
