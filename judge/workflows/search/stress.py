"""Searches for an input on which a solution fails, and shrinks it."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from judge.grading.building import BuiltSolution
from judge.grading.grader import judge_case, judge_cases, with_cases
from judge.grading.services import Services
from judge.languages.source import Source
from judge.model.problem import Case, Problem
from judge.model.result import CaseResult, Result, Verdict
from judge.support.parallel import map_in_order
from judge.support.text import content
from judge.workflows import Progress
from judge.workflows.oracle import Oracle, build_or_fail
from judge.workflows.search.candidates import Candidates
from judge.workflows.search.trials import accepts, ordinary_run

MIN_SHRINK_SECONDS = 15
RERUNS = 10
RERUN_SECONDS = 2


class Find(NamedTuple):
    """A failure, as an ordinary run showed it."""

    given: bytes
    expected: bytes
    actual: bytes
    result: CaseResult


@dataclass
class Outcome:
    seed: int
    tried: int = 0
    find: Find | None = None
    origin: str = ""
    original_size: int = 0
    is_minimal: bool = False
    runs: int = 1
    failures: int = 1
    """Of `runs` on the find. Fewer means that the solution fails only sometimes."""
    result: Result | None = None
    interrupted: bool = False


class _Search:
    def __init__(
        self,
        solution: BuiltSolution,
        oracle: Oracle,
        candidates: Candidates,
        outcome: Outcome,
        stack: ExitStack,
    ) -> None:
        self.solution, self.oracle = solution, oracle
        self.candidates, self.outcome = candidates, outcome
        self.warm = stack.enter_context(solution.runner.warm(solution.program))
        self.warm_oracle = stack.enter_context(oracle.solution.runner.warm(oracle.solution.program))

    def looks_right(self, given: bytes) -> bool:
        if not self.solution.problem.is_one_run:
            return False
        expected = self.warm_oracle.run(given)
        actual = None if expected is None else self.warm.run(given)
        return actual is not None and accepts(
            self.solution, Case("", given, expected or b""), actual
        )

    def confirmed(self, given: bytes, expected: bytes) -> Find | None:
        result, _, output = ordinary_run(self.solution, Case("input", given, expected))
        return None if result.verdict is Verdict.AC else Find(given, expected, output, result)

    def attempt(self, given: bytes) -> tuple[bool, Find | None]:
        """Whether it counts as tried. It is validated only if the two solutions differ on it."""
        if self.looks_right(given):
            return True, None
        if not self.candidates.is_valid(given):
            return False, None
        return True, self.confirmed(given, self.oracle.answer(Case("input", given, b"")))

    def try_stored(self, jobs: int, progress: Progress) -> None:
        problem = self.solution.problem
        progress.begin("stored cases", len(problem.cases))
        results = judge_cases(
            self.solution,
            problem.cases,
            all_cases=False,
            threads=jobs,
            on_case=lambda _: progress.advance(),
        )
        self.outcome.tried = len(results)
        if results and results[-1].verdict is not Verdict.AC:
            case, failure = problem.cases[len(results) - 1], results[-1]
            form = "verbatim" if problem.comparison.mode == "exact" else case.form
            given, expected = content(case.input, case.form), content(case.answer, form)
            shown = failure.evidence and failure.evidence.actual
            once = Find(given, expected, shown.text.encode() if shown else b"", failure)
            self.outcome.origin = case.name
            self.outcome.find = self.confirmed(given, expected) or once

    def try_fresh(self, seconds: float, jobs: int, progress: Progress) -> None:
        """The lowest failing index wins, so the number of cores does not change the find."""
        deadline, seen = time.monotonic() + seconds, set[int]()
        progress.begin("fresh inputs")

        def attempt(index: int) -> tuple[bool, Find | None]:
            given = self.candidates.make(index)
            if given is None or hash(given) in seen:
                return False, None
            seen.add(hash(given))
            return self.attempt(given)

        for counts, find in map_in_order(attempt, count(), jobs):
            self.outcome.tried += counts
            progress.advance(f"{max(0, deadline - time.monotonic()):.0f} s left")
            if find:
                self.outcome.find, self.outcome.origin = find, "a fresh input"
            if find or time.monotonic() > deadline:
                return

    def shrink_find(self, first: Find, seconds: float, progress: Progress) -> None:
        def fails_alike(given: bytes) -> bool:
            _, find = self.attempt(given)
            if find and find.result.verdict is first.result.verdict:
                self.outcome.find = find
            progress.advance(f"down to {len((self.outcome.find or first).given):,} bytes")
            return self.outcome.find is find

        if self.candidates.grammar and self.candidates.is_valid(first.given):
            progress.begin("shrinking")
            self.outcome.is_minimal = self.candidates.shrunk(first.given, fails_alike, seconds)[1]

    def rerun(self, find: Find) -> None:
        deadline = time.monotonic() + RERUN_SECONDS
        while self.outcome.runs < RERUNS and time.monotonic() < deadline:
            again = judge_case(self.solution, Case("again", find.given, find.expected))
            self.outcome.runs += 1
            self.outcome.failures += again.result.verdict is not Verdict.AC


def stress(
    services: Services,
    problem: Problem,
    solution: Source,
    oracle: Source,
    *,
    seed: int,
    seconds: float,
    stored: bool,
    progress: Progress,
) -> Outcome:
    """An interruption gives the best find so far. Raises SolutionFailed if the oracle fails."""
    grader, outcome = services.grader, Outcome(seed)
    with ExitStack() as stack:
        candidates = Candidates(services, problem, seed, stack)
        built = build_or_fail(grader, problem, solution)
        search = _Search(built, Oracle(grader, problem, oracle), candidates, outcome, stack)
        try:
            if stored:
                search.try_stored(grader.jobs, progress)
            if not outcome.find:
                search.try_fresh(seconds, grader.jobs, progress)
            if outcome.find:
                outcome.original_size = len(outcome.find.given)
                search.shrink_find(outcome.find, max(seconds, MIN_SHRINK_SECONDS), progress)
                search.rerun(outcome.find)
        except KeyboardInterrupt:
            outcome.interrupted = True
        if find := outcome.find:
            case = Case(find.result.name, find.given, find.expected)
            result = with_cases(replace(built.blank_result, total_cases=1), [find.result])
            outcome.result = services.pictures.added_to(result, replace(problem, cases=(case,)))
        return outcome
