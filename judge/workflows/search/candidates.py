"""An endless series of inputs for a problem: small and varied ones first, the same for a seed."""

from contextlib import ExitStack, suppress

from judge.grading.helpers import Helpers
from judge.grading.warm_runs import WarmRunner
from judge.inputs.chance import Chance, seed_of
from judge.inputs.generator import Unsatisfiable, generate
from judge.inputs.parser import parse_grammar
from judge.inputs.writer import write_input
from judge.model.errors import BadInput
from judge.model.problem import Case, Helper, Problem
from judge.support.text import content
from judge.workflows.data.plan import make_input, planned_cases
from judge.workflows.data.validate import Validator

PLAN_EVERY = 12
LARGE_EVERY = 41
LARGE_STYLES = ("random", "boundary", "random", "largest")
SCALES = (2, 3, 4, 6, 8, 12, 20)
INPUTS_PER_SCALE = 8


class Candidates:
    def __init__(self, helpers: Helpers, problem: Problem, seed: int, stack: ExitStack) -> None:
        self._helpers, self._problem, self._seed = helpers, problem, seed
        self._validator = Validator(problem, helpers)
        self.grammar = self._validator.grammar
        planned = [o for o in planned_cases(problem) if o.recipe.generator or o.recipe.where]
        self._plan = [planned[index] for index in Chance(seed).order(len(planned))]
        if not self.grammar and not planned:
            raise BadInput(
                f"{problem.slug} has no way to make inputs. Declare its format under 'input:' "
                "in problem.yaml, or give it a generator."
            )
        self._generators: dict[Helper, WarmRunner] = {}
        for recipe in problem.plan:
            if recipe.where and problem.grammar:
                parse_grammar(problem.grammar, recipe.where)
            if recipe.generator and recipe.generator not in self._generators:
                generator = helpers.get(problem, recipe.generator, "generator")
                self._generators[recipe.generator] = stack.enter_context(helpers.warm(generator))
        if self.grammar:
            generate(self.grammar, seed, "small")  # an unsatisfiable grammar is an error, at once

    def _planned(self, turn: int, seed: int) -> bytes:
        case = self._plan[turn % len(self._plan)]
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
            record = generate(self.grammar, seed, style, scales[seed % len(scales)])
            return write_input(self.grammar, record)
        return None

    def is_valid(self, given: bytes) -> bool:
        return self._validator.check(Case("", given, b"")) is None
