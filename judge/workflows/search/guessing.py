"""Ways to make and shrink inputs for a problem that declares none."""

from judge.grading.services import Services
from judge.inputs.infer.guess import MAX_BYTES, Guess, guess_grammar
from judge.model.errors import BadInput
from judge.model.problem import Helper, Problem, Recipe
from judge.support.text import content
from judge.workflows.search.candidates import ONLY_GENERATOR, Candidates

MAX_CASES = 50
GENERATED_EXAMPLES = 20


def examples_in(problem: Problem) -> list[bytes]:
    """The samples, or all the cases where none is marked as one."""
    cases = [case for case in problem.cases if case.is_sample] or problem.cases
    small = (c for c in cases if isinstance(c.input, bytes) or c.input.stat().st_size <= MAX_BYTES)
    return [content(case.input, case.form) for case in small][:MAX_CASES]


def guess_from_cases(problem: Problem) -> Guess:
    examples = examples_in(problem)
    if guess := guess_grammar(examples):
        return guess
    why = "no simple layout reads all of its samples" if examples else "it has no samples"
    raise BadInput(
        f"{problem.slug} has no way to make inputs, since {why}. "
        "State the format with --grammar, or name a program that prints inputs with --generator."
    )


def guess_from_generators(candidates: Candidates, find: bytes) -> Guess | None:
    made = filter(None, map(candidates.planned, range(GENERATED_EXAMPLES)))
    return guess_grammar([trial.given for trial in made], needed=find)


def generator_recipe(services: Services, problem: Problem, generator: Helper) -> Recipe:
    """It gets a seed as its one argument, unless it fails on that."""
    built = services.helpers.get(problem, generator, "generator")
    takes_seed = services.helpers.capture(built, ["1"], b"").usage.succeeded
    if not takes_seed:
        services.helpers.run(built)
    return Recipe(ONLY_GENERATOR, generator=generator, seed_place="first" if takes_seed else "none")
