"""An endless supply of inputs for a problem: small and varied ones first, the same for a seed."""

from contextlib import ExitStack, suppress

from judge.grading.grader import Grader
from judge.grading.quick import Quick
from judge.inputs.chance import Chance, seed_of
from judge.inputs.generator import Unsatisfiable, generate
from judge.inputs.parser import parse_grammar
from judge.inputs.writer import write_input
from judge.model.errors import BadInput
from judge.model.problem import Case, Helper, Problem
from judge.support.text import content
from judge.workflows.recipes import make_input, orders_of
from judge.workflows.validate import Validator

PLAN_EVERY = 12
LARGE_EVERY = 41
LARGE_STYLES = ("random", "boundary", "random", "largest")
SCALES = (2, 3, 4, 6, 8, 12, 20)
INPUTS_PER_SCALE = 8


class Supply:
    def __init__(self, grader: Grader, problem: Problem, seed: int, stack: ExitStack) -> None:
        self._tools, self._problem, self._seed = grader.tools, problem, seed
        self._validator = Validator(problem, grader.tools)
        self.grammar = self._validator.grammar
        orders = [o for o in orders_of(problem) if o.recipe.generator or o.recipe.where]
        self._orders = [orders[index] for index in Chance(seed).order(len(orders))]
        if not self.grammar and not orders:
            raise BadInput(
                f"{problem.slug} has no way to make inputs. Declare its format under 'input:' "
                "in problem.yaml, or give it a generator."
            )
        self._generators: dict[Helper, Quick] = {}
        for recipe in problem.plan:
            if recipe.where and problem.grammar:
                parse_grammar(problem.grammar, recipe.where)
            if recipe.generator and recipe.generator not in self._generators:
                tool = grader.tools.get(problem, recipe.generator, "generator")
                quick = Quick(grader.pool, tool.program, tool.job)
                self._generators[recipe.generator] = stack.enter_context(quick)
        if self.grammar:
            generate(self.grammar, seed, "small")  # an unsatisfiable grammar is an error, at once

    def _planned(self, turn: int, seed: int) -> bytes:
        order = self._orders[turn % len(self._orders)]
        quick = order.recipe.generator and self._generators[order.recipe.generator]
        output = quick.run(b"", order.arguments(seed)) if quick else None
        return content(output) if output else make_input(self._problem, self._tools, order, seed)

    def make(self, index: int) -> bytes | None:
        """Not yet validated: that is worth doing only for an input that turns out to matter."""
        seed = seed_of(self._seed, index)
        if not self.grammar:
            return self._planned(index, seed)
        if self._orders and index % PLAN_EVERY == PLAN_EVERY - 1:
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
