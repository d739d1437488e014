"""Turns a problem's plan into inputs."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.grading.helpers import Helpers
from judge.inputs.chance import seed_of
from judge.inputs.generator import Unsatisfiable, generate
from judge.inputs.parser import parse_grammar
from judge.inputs.writer import write_input
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Problem, Recipe
from judge.support.text import content


class PlannedCase(NamedTuple):
    """One case of a recipe."""

    recipe: Recipe
    number: int

    @property
    def name(self) -> str:
        return self.recipe.name + (f"-{self.number}" if self.recipe.cases > 1 else "")

    @property
    def seed(self) -> int:
        """From the name alone, so that changing one recipe leaves the others' cases alone."""
        return seed_of(self.recipe.name, self.number)

    def arguments(self, seed: int) -> list[str]:
        return [str(seed), *(arg.replace("{n}", str(self.number)) for arg in self.recipe.args)]


def planned_cases(problem: Problem) -> Iterator[PlannedCase]:
    return (PlannedCase(recipe, n) for recipe in problem.plan for n in range(1, recipe.cases + 1))


def make_input(problem: Problem, helpers: Helpers, case: PlannedCase, seed: int) -> bytes:
    recipe = case.recipe
    try:
        if recipe.generator:
            generator = helpers.get(problem, recipe.generator, "generator")
            return content(helpers.run(generator, case.arguments(seed)).stdout)
        if recipe.text is not None:
            return content(recipe.text.encode())
        assert problem.grammar
        grammar = parse_grammar(problem.grammar, recipe.where)
        return write_input(grammar, generate(grammar, seed, recipe.style))
    except (Unsatisfiable, JudgeFailure) as error:
        kind = BadInput if isinstance(error, BadInput) else JudgeFailure
        raise kind(f"{problem.slug}, case '{case.name}': {error}") from None
