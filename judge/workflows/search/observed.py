"""Runs a solution as quickly as it can be run, and notes what it did."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack

from judge.grading.grader import Grader
from judge.grading.warm_runs import QuickRun
from judge.languages.source import Source
from judge.model.problem import Case, Problem
from judge.support.text import content
from judge.workflows.oracle import build_or_fail
from judge.workflows.search.instrumented import Instrumented, can_be_read, instrumented

MAX_COUNTED_SECONDS = 0.1
MAX_FALSE_ALARMS = 3
"""A program that fails warm and passes cold so often is only run cold from then on."""


class Observed:
    def __init__(
        self, grader: Grader, problem: Problem, source: Source, stack: ExitStack, *, is_right: bool
    ) -> None:
        """Counters move things in memory, so a C suspect's output comes from its own build."""
        self.solution, self.source = build_or_fail(grader, problem, source), source
        self.instrumented: Instrumented | None = None
        self._grader, self._stack = grader, stack
        self._plain = stack.enter_context(self.solution.runner.warm(self.solution.program))
        self._runs_once = is_right or not source.language.debug_flags
        self._false_alarms = 0

    def instrument(self, grader: Grader | None = None, *, with_mutants: bool = False) -> None:
        problem = self.solution.problem
        if not self.instrumented and can_be_read(self.source):
            self.instrumented = instrumented(
                grader or self._grader, problem, self.source, self._stack, with_mutants=with_mutants
            )

    def run_only_cold(self) -> None:
        """For a program whose quick runs have been seen to give other output."""
        self._false_alarms = MAX_FALSE_ALARMS

    def plain(self, given: bytes, cpu: float = 0, arguments: Sequence[str] = ()) -> QuickRun:
        if self._false_alarms >= MAX_FALSE_ALARMS or not self._plain.is_warm:
            return self._plain.run_cold(given, arguments, cpu=cpu)
        run = self._plain.run(given, arguments, cpu=cpu)
        if run.output is None and not run.is_too_slow:
            run = self._plain.run_cold(given, arguments, cpu=cpu)
            self._false_alarms += run.output is not None
        return run

    def counted(self, given: bytes, cpu: float = 0) -> QuickRun:
        """With counts, where they can be had."""
        own, limit = self.instrumented, self.solution.limits.time
        cpu = min(cpu or limit, limit)
        if not own or not own.runner or self._false_alarms >= MAX_FALSE_ALARMS:
            return self.plain(given, cpu)
        if self._runs_once:
            run = own.runner.run(given, (), own.unchanged, cpu)
            return self.plain(given, cpu) if run.output is None else run
        run = self.plain(given, cpu)
        if run.output is None or run.cpu > MAX_COUNTED_SECONDS:
            return run
        return run._replace(counts=own.runner.run(given, (), own.unchanged, cpu).counts)


def small_inputs(cases: Iterable[Case]) -> Iterator[bytes]:
    for case in cases:
        if not case.args and (isinstance(case.input, bytes) or case.input.stat().st_size < 10_000):
            yield content(case.input, case.form)
