"""One built solution against single cases of one problem."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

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
        with self.pool.turn():
            result, usage = self._attempt(case)
        if is_borderline(usage, self.limits) and case.name not in self._abandoned:
            with self.pool.turn(alone=True):
                result, _ = self._attempt(case)
        return result

    def answer(self, case: Case) -> bytes | CaseResult:
        """What it prints for the case's input, or how it failed to."""
        with self.pool.turn(), Stream(chunks(case.input, verbatim=case.verbatim)) as given:
            run = self.pool.capture(self.job, given)
        if run.usage.succeeded and not decide(run.usage, self.limits, "", ""):
            return run.stdout
        # An ordinary run explains the failure, or shows that the first was only unlucky.
        result = self.run(replace(case, answer=run.stdout))
        return run.stdout if result.verdict is Verdict.AC else result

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

    def _attempt(self, case: Case) -> tuple[CaseResult, Usage]:
        given = Stream(chunks(case.input, verbatim=case.verbatim))
        with given, Stream() as stdout, Stream() as stderr:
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
