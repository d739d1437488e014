"""Chooses what to try at full size. Each recipe is first tried at a medium size, which is cheap."""

from collections.abc import Iterator
from itertools import islice

from judge.workflows.search.candidates import MAX_VALUES, MEDIUM_VALUES, Candidates
from judge.workflows.search.feedback import Pool, Trial

FIRST_ROUND = 4
MAX_WAITING = 40
BYTES_PER_ROUND = 400_000
BYTES_PER_SECOND = 2_000_000
"""So that large inputs, and those that take long, get about as much time as the small ones."""
PATTERNS = 4


class LargeInputs:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._recipes = candidates, candidates.large_recipes()
        self._waiting: list[Trial] = []
        self._allowance = -2.0 * BYTES_PER_ROUND

    def medium(self, number: int, pool: Pool) -> Iterator[Trial]:
        """For a round: shapes, and by turns a small input that costs much for its size."""
        if number < FIRST_ROUND:
            return
        self._allowance += BYTES_PER_ROUND
        recipes = list(islice(self._recipes, 3 if number < 20 else 1))
        if number % 2 and (held := pool.trials):
            held.sort(key=lambda trial: -trial.cost / (20 + len(trial.given)))
            recipes += [
                self._candidates.enlarging(held[number // 2 % PATTERNS % len(held)].given, number)
            ]
        yield from filter(
            None, (self._candidates.following(each, MEDIUM_VALUES) for each in recipes)
        )

    def add(self, medium: Trial) -> None:
        self._waiting.append(medium)
        if len(self._waiting) > MAX_WAITING:
            self._waiting.remove(
                min(self._waiting[MAX_WAITING // 2 :], key=lambda trial: trial.cost)
            )

    def full(self, number: int) -> Trial | None:
        """By turns the oldest and the costliest, but at once one that stands out."""
        if not self._waiting or self._allowance < 0:
            return None
        costs = [trial.cost for trial in self._waiting]
        stands_out = max(costs) > 5 * sorted(costs)[len(costs) // 2]
        recipe = self._waiting.pop(
            costs.index(max(costs)) if stands_out or number % 2 else 0
        ).recipe
        return recipe and self._candidates.following(recipe, MAX_VALUES)

    def charge(self, full: Trial) -> None:
        spent = len(full.given) + BYTES_PER_SECOND * max(0, full.cpu - 0.1)
        self._allowance = min(self._allowance, BYTES_PER_ROUND) - spent
