"""Measures a problem's data by how many mutants of its right solutions it catches."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import NamedTuple

from judge.grading.grader import Grader
from judge.grading.kept_solutions import read_kept
from judge.grading.services import Services
from judge.languages.source import Source
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.result import Verdict
from judge.support.parallel import map_in_order
from judge.support.text import content
from judge.workflows import Progress
from judge.workflows.oracle import Oracle, SolutionFailed, build_or_fail
from judge.workflows.search.candidates import Candidates
from judge.workflows.search.mutants import Mutant, mutants
from judge.workflows.search.trials import accepts, ordinary_run

SLOWDOWN = 20
MIN_SECONDS = 0.3
"""A mutant that takes this long, and SLOWDOWN times as long as the original, is looping."""
SHRINK_SECONDS = 5


class Miss(NamedTuple):
    solution: str
    mutant: Mutant
    case: Case
    """A small input that exposes it."""


class Audit(NamedTuple):
    caught: int
    missed: list[Miss]
    undecided: list[tuple[str, Mutant]]
    inputs: int
    covering: list[Case]
    """Few cases that together expose all of the missed ones."""


class _Trial(NamedTuple):
    case: Case
    seconds: float


class _MutantRunner:
    """One right solution, and the means to run its mutants."""

    def __init__(self, grader: Grader, problem: Problem, source: Source, stack: ExitStack) -> None:
        self.grader, self.problem, self.source = grader, problem, source
        self.oracle = Oracle(grader, problem, source)
        self.solution = build_or_fail(grader, problem, source)
        self.warm = stack.enter_context(self.solution.runner.warm(self.solution.program))
        self.mutants = mutants(source.files[source.entry])
        # Where even the original fails in a warm interpreter, every mutant would seem caught.
        self.is_warm = problem.is_one_run and not any(
            self._fails_warm(case, source.files[source.entry]) for case in problem.cases
        )

    def _fails_warm(self, case: Case, code: str, seconds: float = 0) -> bool:
        given = content(case.input, case.form)
        output = self.warm.run(given, case.args, code, seconds)
        return output is None or not accepts(self.solution, case, output)

    def _answer(self, given: bytes) -> bytes | None:
        if self.is_warm:
            return self.warm.run(given)
        with suppress(SolutionFailed):
            return self.oracle.answer(Case("input", given, b""))
        return None

    def trial(self, given: bytes, stored: Case | None = None) -> _Trial | None:
        began = time.monotonic()
        answer = self._answer(given)
        seconds = min(
            self.solution.limits.time, max(MIN_SECONDS, SLOWDOWN * (time.monotonic() - began))
        )
        if stored:
            return _Trial(stored, seconds)
        return None if answer is None else _Trial(Case("input", given, answer), seconds)

    def really_fails(self, mutant: Mutant, case: Case) -> bool:
        source = self.source._replace(files={**self.source.files, self.source.entry: mutant.source})
        built = build_or_fail(self.grader, self.problem, source)
        return ordinary_run(built, case).result.verdict is not Verdict.AC

    def fails(self, mutant: Mutant, trial: _Trial | None) -> bool:
        if trial is None:
            return False
        if self.is_warm:
            return self._fails_warm(trial.case, mutant.source, trial.seconds)
        return self.really_fails(mutant, trial.case)


class _Auditor:
    def __init__(
        self, runner: _MutantRunner, candidates: Candidates, inputs: int, progress: Progress
    ) -> None:
        self.runner, self.candidates, self.inputs, self.progress = (
            runner,
            candidates,
            inputs,
            progress,
        )
        self.jobs = runner.grader.jobs

    def survivors(self) -> list[Mutant]:
        runner = self.runner
        trials = [
            runner.trial(content(case.input, case.form), case) for case in runner.problem.cases
        ]
        self.progress.begin("mutants on the cases", len(runner.mutants))

        def survives(mutant: Mutant) -> bool:
            killer = next((trial for trial in trials.copy() if runner.fails(mutant, trial)), None)
            if killer:  # what caught one mutant tends to catch its neighbours
                trials[:] = sorted(trials, key=lambda trial: trial is not killer)
            self.progress.advance(f"line {mutant.line}")
            return killer is None

        verdicts = list(map_in_order(survives, runner.mutants, self.jobs))
        return [mutant for mutant, alive in zip(runner.mutants, verdicts, strict=True) if alive]

    @cached_property
    def fresh(self) -> list[_Trial | None]:
        self.progress.begin("fresh inputs", self.inputs)

        def make(index: int) -> _Trial | None:
            given = self.candidates.make(index)
            self.progress.advance()
            return self.runner.trial(given) if given else None

        made = filter(None, map_in_order(make, range(self.inputs), self.jobs))
        return list({trial.case.input: trial for trial in made}.values())

    def exposure(self, mutant: Mutant, trials: Sequence[_Trial | None]) -> Case | None:
        runner, candidates = self.runner, self.candidates
        exposing = (
            content(trial.case.input) for trial in trials if trial and runner.fails(mutant, trial)
        )

        def still_fails(smaller: bytes) -> bool:
            return runner.fails(mutant, runner.trial(smaller)) and candidates.is_valid(smaller)

        for smallest in filter(candidates.is_valid, exposing):
            smallest, _ = candidates.shrunk(smallest, still_fails, SHRINK_SECONDS)
            answer = runner.oracle.answer(Case("input", smallest, b""))
            if runner.really_fails(mutant, case := Case("input", smallest, answer)):
                return case
        return None

    def exposures(self, survivors: Sequence[Mutant]) -> list[Case | None]:
        trials = self.fresh if survivors else []
        self.progress.begin("survivors on fresh inputs", len(survivors))

        def search(mutant: Mutant) -> Case | None:
            case = self.exposure(mutant, trials)
            self.progress.advance(f"line {mutant.line}")
            return case

        return list(map_in_order(search, survivors, self.jobs))


def _covering(missed: Sequence[tuple[_MutantRunner, Miss]]) -> list[Case]:
    """Greedy, and then without any case that the later choices made needless."""
    catches: dict[Case, set[int]] = {}
    for case in dict.fromkeys(miss.case for _, miss in missed):
        trial = missed[0][0].trial(content(case.input, case.form), case)
        catches[case] = {
            index
            for index, (runner, miss) in enumerate(missed)
            if miss.case == case or runner.fails(miss.mutant, trial)
        }
    chosen, left = [], set(range(len(missed)))
    while left:
        chosen.append(max(catches, key=lambda case: len(catches[case] & left)))
        left -= catches[chosen[-1]]
    for case in chosen.copy():
        if catches[case] <= set().union(*(catches[other] for other in chosen if other != case)):
            chosen.remove(case)
    return chosen


def audit(
    services: Services, problem: Problem, *, seed: int, inputs: int, cover: bool, progress: Progress
) -> Audit:
    """Raises SolutionFailed if an unchanged solution does not pass."""
    paths = (each for each in problem.solutions if each.is_accepted and each.path.suffix == ".py")
    grader = services.grader
    sources = [read_kept(services.languages, problem, solution) for solution in paths]
    if not sources:
        raise BadInput(f"{problem.slug} has no accepted Python solution to mutate.")
    caught, missed, undecided = 0, list[tuple[_MutantRunner, Miss]](), []
    with ExitStack() as stack:
        candidates = Candidates(services, problem, seed, stack)
        for source in sources:
            if not (result := grader.grade(problem, source)).accepted:
                raise SolutionFailed(result)
            runner = _MutantRunner(grader, problem, source, stack)
            auditor = _Auditor(runner, candidates, inputs, progress)
            survivors = auditor.survivors()
            caught += len(runner.mutants) - len(survivors)
            for mutant, case in zip(survivors, auditor.exposures(survivors), strict=True):
                if case:
                    missed.append((runner, Miss(source.name, mutant, case)))
                else:
                    undecided.append((source.name, mutant))
        covering = _covering(missed) if cover else []
    return Audit(caught, [miss for _, miss in missed], undecided, inputs, covering)
