"""Searches for an input on which a solution fails, and shrinks it."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple

from judge.grading.exam import failure_over
from judge.grading.grader import Grader
from judge.grading.schedule import run_cases
from judge.inputs.shrinker import shrink
from judge.languages.source import Source
from judge.model.problem import Case, Problem
from judge.model.result import CaseResult, Result, Verdict
from judge.support.text import content
from judge.support.threads import for_each
from judge.workflows import Progress
from judge.workflows.oracle import Oracle, examined
from judge.workflows.supply import Supply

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


class _OutOfTime(Exception):
    pass


class _Invalid(Exception):
    pass


class _Search:
    def __init__(
        self,
        grader: Grader,
        problem: Problem,
        sources: tuple[Source, Source],
        seed: int,
        stack: ExitStack,
    ) -> None:
        self.jobs = grader.pool.jobs
        self.supply = Supply(grader, problem, seed, stack)
        self.exam = examined(grader, problem, sources[0])
        self.quick = stack.enter_context(self.exam.quick())
        self.oracle = Oracle(grader, problem, sources[1])
        self.quick_oracle = stack.enter_context(self.oracle.exam.quick())
        self.outcome = Outcome(seed)

    def looks_right(self, given: bytes) -> bool:
        if not self.exam.is_plain:
            return False
        expected = self.quick_oracle.run(given)
        actual = None if expected is None else self.quick.run(given)
        case = Case("", given, expected or b"")
        return actual is not None and self.exam.accepts(case, actual)

    def confirmed(self, given: bytes, expected: bytes) -> Find | None:
        case = Case("input", given, expected)
        result, output = self.exam.run_keeping_output(case)
        if result.verdict is Verdict.JE:
            raise failure_over(result.message, case, output)
        return None if result.verdict is Verdict.AC else Find(given, expected, output, result)

    def failure_on(self, given: bytes) -> Find | None:
        """Raises _Invalid, though only for an input on which the two solutions differ."""
        if self.looks_right(given):
            return None
        if not self.supply.is_valid(given):
            raise _Invalid
        expected = self.oracle.answer(Case("input", given, b""))
        return self.confirmed(given, expected)

    def try_stored(self, progress: Progress) -> None:
        cases = self.exam.problem.cases
        progress.begin("stored cases", len(cases))
        results = run_cases(
            self.exam,
            cases,
            all_cases=False,
            threads=self.jobs,
            on_case=lambda _: progress.advance(),
        )
        self.outcome.tried = len(results)
        if results and results[-1].verdict is not Verdict.AC:
            case, failure = cases[len(results) - 1], results[-1]
            answer_form = "verbatim" if self.exam.problem.comparison.mode == "exact" else case.form
            given, expected = content(case.input, case.form), content(case.answer, answer_form)
            shown = failure.evidence and failure.evidence.actual
            once = Find(given, expected, shown.text.encode() if shown else b"", failure)
            self.outcome.origin, self.outcome.find = (
                case.name,
                self.confirmed(given, expected) or once,
            )

    def try_fresh(self, seconds: float, progress: Progress) -> None:
        """The lowest failing index wins, so the number of cores does not change the find."""
        deadline, lock = time.monotonic() + seconds, threading.Lock()
        outcome, failing, seen = self.outcome, list[int](), set[int]()
        progress.begin("fresh inputs")

        def attempt(index: int) -> None:
            given = self.supply.make(index)
            if given is None or hash(given) in seen:
                return
            seen.add(hash(given))
            try:
                find = self.failure_on(given)
            except _Invalid:
                return
            with lock:
                outcome.tried += 1
                progress.advance(f"{max(0, deadline - time.monotonic()):.0f} s left")
                if find and index < min(failing, default=index + 1):
                    outcome.find, outcome.origin = find, "a fresh input"
                    failing.append(index)

        indexes = takewhile(lambda _: not failing and time.monotonic() < deadline, count())
        for_each(attempt, indexes, self.jobs)

    def smaller_finds(self, first: Find, seconds: float, progress: Progress) -> Iterator[Find]:
        deadline, latest = time.monotonic() + seconds, first

        def fails_alike(given: bytes) -> bool:
            nonlocal latest
            if time.monotonic() > deadline:
                raise _OutOfTime
            progress.advance(f"down to {len(latest.given):,} bytes")
            try:
                find = self.failure_on(given)
            except _Invalid:
                return False
            if find and find.result.verdict is first.result.verdict:
                latest = find
            return latest is find

        assert self.supply.grammar
        return (latest for _ in shrink(self.supply.grammar, first.given, fails_alike))

    def shrink_find(self, first: Find, seconds: float, progress: Progress) -> None:
        if self.supply.grammar and self.supply.is_valid(first.given):
            progress.begin("shrinking")
            with suppress(_OutOfTime):
                for find in self.smaller_finds(first, seconds, progress):
                    self.outcome.find = find
                self.outcome.is_minimal = True

    def rerun(self, find: Find) -> None:
        deadline = time.monotonic() + RERUN_SECONDS
        while self.outcome.runs < RERUNS and time.monotonic() < deadline:
            verdict = self.exam.run(Case("again", find.given, find.expected)).verdict
            self.outcome.runs += 1
            self.outcome.failures += verdict is not Verdict.AC


def stress(
    grader: Grader,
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
    with ExitStack() as stack:
        search = _Search(grader, problem, (solution, oracle), seed, stack)
        outcome = search.outcome
        try:
            if stored:
                search.try_stored(progress)
            if not outcome.find:
                search.try_fresh(seconds, progress)
            if outcome.find:
                outcome.original_size = len(outcome.find.given)
                search.shrink_find(outcome.find, max(seconds, MIN_SHRINK_SECONDS), progress)
                search.rerun(outcome.find)
        except KeyboardInterrupt:
            outcome.interrupted = True
        if find := outcome.find:
            case = Case(find.result.name, find.given, find.expected)
            outcome.result = grader.illustrated(problem, search.exam.summary([find.result]), case)
        return outcome
