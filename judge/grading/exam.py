"""One built solution against single cases of one problem."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from judge.checkers.compare import compare
from judge.grading.decide import OVERTIME, decide, is_borderline
from judge.languages.program import Program
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.result import CaseResult, Result, Verdict
from judge.sandbox.job import Usage
from judge.sandbox.pool import Pool
from judge.sandbox.runner import Runner
from judge.sandbox.streams import Stream
from judge.support.text import chunks

if TYPE_CHECKING:
    from judge.grading.quick import Quick


class Exam:
    def __init__(
        self, pool: Pool, problem: Problem, program: Program, limits: Limits, hidden: Iterable[Path]
    ) -> None:
        self.pool, self.problem, self.program, self.limits = pool, problem, program, limits
        self.hidden = tuple(hidden)
        self.job = program.job(limits, self.hidden)._replace(cpu=limits.time * OVERTIME)
        self._lock = threading.Lock()
        self._running: dict[Runner, Case] = {}
        self._abandoned: set[str] = set()

    def run(self, case: Case) -> CaseResult:
        with Stream() as stdout:
            return self._run(case, stdout)

    def run_keeping_output(self, case: Case) -> tuple[CaseResult, bytes]:
        with Stream() as stdout:
            return self._run(case, stdout), stdout.read()

    def _run(self, case: Case, stdout: Stream) -> CaseResult:
        with self.pool.turn():
            result, usage = self._attempt(case, stdout)
        if is_borderline(usage, self.limits) and case.name not in self._abandoned:
            stdout.clear()
            with self.pool.turn(alone=True):
                result, _ = self._attempt(case, stdout)
        return result

    @property
    def is_plain(self) -> bool:
        """Whether one run on the input gives all of the output, with no dialogue or next pass."""
        return not self.problem.interactor and self.problem.passes == 1

    def quick(self) -> "Quick":
        from judge.grading.quick import Quick

        return Quick(self.pool, self.program, self.job._replace(cpu=self.limits.time))

    def accepts(self, case: Case, output: bytes) -> bool:
        rule = case.comparison or self.problem.comparison
        return not compare(
            lambda: chunks(case.answer, verbatim=case.verbatim), lambda: [output], rule
        )

    def summary(self, cases: Sequence[CaseResult]) -> Result:
        source = self.program.source
        failure = next((case for case in cases if case.verdict is not Verdict.AC), None)
        return Result(
            self.problem.slug,
            source.name,
            source.language.id,
            failure.verdict if failure else Verdict.AC,
            failure.message if failure else "",
            self.limits,
            tuple(cases),
            len(cases),
            self.program.notes,
            self.pool.gaps,
        )

    def abandon(self, cases: Iterable[Case]) -> None:
        """Stop these cases if they are running; their results will mean nothing."""
        with self._lock:
            self._abandoned.update(case.name for case in cases)
            for runner, case in self._running.items():
                if case.name in self._abandoned:
                    runner.stop()

    @contextmanager
    def _runner(self, case: Case) -> Iterator[Runner]:
        with self.pool.runner() as runner:
            with self._lock:
                self._running[runner] = case
            try:
                yield runner
            finally:
                with self._lock:
                    del self._running[runner]

    def _attempt(self, case: Case, stdout: Stream) -> tuple[CaseResult, Usage]:
        given = Stream(chunks(case.input, verbatim=case.verbatim))
        with given, Stream() as stderr:
            with self._runner(case) as runner:
                usage = runner.run(self.job, given.fd, stdout.fd, stderr.fd)
            return self._assess(case, usage, stdout, stderr), usage

    def _assess(self, case: Case, usage: Usage, stdout: Stream, stderr: Stream) -> CaseResult:
        measured = round(usage.cpu * 1000, 3), round(usage.wall * 1000, 3), usage.memory >> 10
        errors = stderr.tail(128 << 10).decode(errors="replace") if usage.exit_code else ""
        failure = decide(usage, self.limits, errors, self.program.source.language.out_of_memory)
        mismatch = None
        if not failure:
            rule = case.comparison or self.problem.comparison
            mismatch = compare(
                lambda: chunks(case.answer, verbatim=case.verbatim), stdout.chunks, rule
            )
            if not mismatch:
                return CaseResult(case.name, Verdict.AC, *measured)
        from judge.grading.explain import describe_mismatch, gather_evidence, hints_for

        evidence = gather_evidence(self.program, case, stdout, stderr, mismatch)
        if mismatch:
            failure = mismatch.verdict, describe_mismatch(mismatch, evidence)
        assert failure
        hints = hints_for(self.program, case, usage, stdout, stderr, evidence)
        message = "\n".join([self.program.tidy(failure[1]), *hints])
        return CaseResult(case.name, failure[0], *measured, message, evidence)
