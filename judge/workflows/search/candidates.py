"""An endless series of inputs for a problem: small and varied ones first, the same for a seed."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from judge.grading.services import Services
from judge.grading.warm_runs import WarmRunner
from judge.inputs.generate import Unsatisfiable, generate
from judge.inputs.read import read_input
from judge.inputs.resolve import load_grammar
from judge.inputs.shapes.registry import find_shapes
from judge.inputs.shrink import shrink
from judge.inputs.write import write_input
from judge.model.errors import BadInput
from judge.model.problem import Case, Helper, Problem
from judge.support.seeds import seed_of
from judge.support.text import content
from judge.workflows.data.plan import drawn_input, make_input, planned_cases
from judge.workflows.data.validate import Validator

PLAN_EVERY = 12
LARGE_EVERY = 41
LARGE_STYLES = ("random", "boundary", "random", "largest")
SCALES = (2, 3, 4, 6, 8, 12, 20)
INPUTS_PER_SCALE = 8
MAX_VALUES = 5_000_000


class Candidates:
    def __init__(self, services: Services, problem: Problem, seed: int, stack: ExitStack) -> None:
        helpers = self._helpers = services.helpers
        self._problem, self._seed = problem, seed
        self._validator = Validator(problem, services)
        self.grammar = self._validator.grammar
        planned = [
            case
            for case in planned_cases(problem)
            if case.recipe.generator or case.recipe.where or case.recipe.shapes
        ]
        self._plan = sorted(planned, key=lambda case: seed_of(seed, case.name))
        if not self.grammar and not planned:
            raise BadInput(
                f"{problem.slug} has no way to make inputs. Declare its format under 'input:' "
                "in problem.yaml, or give it a generator."
            )
        self._generators: dict[Helper, WarmRunner] = {}
        for recipe in problem.plan:
            if problem.grammar:
                find_shapes(load_grammar(problem.grammar, recipe.where), recipe.shapes)
            if recipe.generator and recipe.generator not in self._generators:
                generator = helpers.get(problem, recipe.generator, "generator")
                self._generators[recipe.generator] = stack.enter_context(helpers.warm(generator))
        if self.grammar:
            generate(self.grammar, seed, "small")  # an unsatisfiable grammar is an error, at once

    def _planned(self, turn: int, seed: int) -> bytes | None:
        case = self._plan[turn % len(self._plan)]
        if case.recipe.is_drawn:
            with suppress(Unsatisfiable):
                return drawn_input(self._problem, case.recipe, seed, max_values=MAX_VALUES)
            return None
        warm = case.recipe.generator and self._generators[case.recipe.generator]
        output = warm.run(b"", case.arguments(seed)) if warm else None
        return content(output) if output else make_input(self._problem, self._helpers, case, seed)

    def make(self, index: int) -> bytes | None:
        """Not yet validated: that is worth doing only for an input that turns out to matter."""
        seed = seed_of(self._seed, index)
        if not self.grammar:
            return self._planned(index, seed)
        if self._plan and index % PLAN_EVERY == PLAN_EVERY - 1:
            return self._planned(index // PLAN_EVERY, seed)
        style = "small" if index else "smallest"
        if index % LARGE_EVERY == LARGE_EVERY - 1:
            style = LARGE_STYLES[index // LARGE_EVERY % len(LARGE_STYLES)]
        scales = SCALES[: 1 + index // INPUTS_PER_SCALE]
        with suppress(Unsatisfiable):
            small = scales[seed % len(scales)]
            values = generate(self.grammar, seed, style, small=small, max_values=MAX_VALUES)
            return write_input(self.grammar, values)
        return None

    def is_valid(self, given: bytes) -> bool:
        return self._validator.check(Case("", given, b"")) is None

    def shrunk(
        self, given: bytes, fails: Callable[[bytes], bool], seconds: float
    ) -> tuple[bytes, bool]:
        """Of a valid input: the smallest that was found, and whether no further step helps."""
        if not self.grammar:
            return given, False
        return shrink(self.grammar, read_input(self.grammar, given), fails, seconds)
