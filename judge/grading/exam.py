"""One built solution against single cases of one problem."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.checkers.compare import compare
from judge.checkers.protocols.base import CheckerFiles, Ruling
from judge.grading.decide import MIN_OVERTIME, OVERTIME, decide, deserves_rerun
from judge.grading.tools import Toolbox
from judge.languages.program import Program
from judge.model.errors import JudgeFailure
from judge.model.limits import Limits, format_size
from judge.model.problem import Case, Problem
from judge.model.result import CaseResult, Excerpt, Result, Verdict
from judge.sandbox.job import SCRATCH_BYTES, Job, Usage
from judge.sandbox.pool import Pool
from judge.sandbox.runner import Runner
from judge.sandbox.streams import Stream
from judge.support.cache import is_intact
from judge.support.files import lacked_space, remove_tree, temporary_root
from judge.support.text import chunks, content

if TYPE_CHECKING:
    from judge.grading.quick import Quick
    from judge.grading.referee import Referee

_ACCEPTED = Ruling(Verdict.AC)


class Attempt(NamedTuple):
    result: CaseResult
    usage: Usage
    next_input: bytes | None = None


def _judge_error(failure: JudgeFailure | OSError) -> Ruling:
    message = str(failure)
    return Ruling(Verdict.JE, message[0].upper() + message[1:])


def failure_over(message: str, case: Case, output: bytes) -> JudgeFailure:
    """A judge error in the midst of a search, with what is needed to repeat it."""
    given, printed = (
        text[:500].decode(errors="replace").rstrip() or "(nothing)"
        for text in (content(case.input, case.form), output)
    )
    return JudgeFailure(f"{message}\nThe input was:\n{given}\nThe output was:\n{printed}")


class Exam:
    def __init__(
        self,
        pool: Pool,
        tools: Toolbox,
        problem: Problem,
        program: Program,
        limits: Limits,
        hidden: Iterable[Path],
        included: Path | None,
    ) -> None:
        self.pool, self.problem, self.program, self.limits = pool, problem, program, limits
        overtime = max(OVERTIME, problem.time_rule.below_too_slow if problem.time_rule else 0)
        cpu = max(limits.time * overtime, limits.time + MIN_OVERTIME)
        self._job = program.job(limits, hidden)._replace(cpu=cpu)
        self._included = included
        self._referee: Referee | None = None
        if problem.checkers or problem.interactor:
            from judge.grading import referee

            self._referee = referee.Referee(pool, tools, problem)
        self._lock = threading.Lock()
        self._running: dict[Runner, Case] = {}
        self._abandoned: set[str] = set()
        self._is_known_slow = False

    @property
    def is_plain(self) -> bool:
        """Whether one run on the input gives all of the output, with no dialogue or next pass."""
        return not self.problem.interactor and self.problem.passes == 1

    def run(self, case: Case) -> CaseResult:
        with Stream() as stdout:
            return self._run(case, stdout)

    def run_keeping_output(self, case: Case) -> tuple[CaseResult, bytes]:
        with Stream() as stdout:
            return self._run(case, stdout), stdout.read()

    def quick(self) -> "Quick":
        from judge.grading.quick import Quick

        return Quick(self.pool, self.program, self._job._replace(cpu=self.limits.time))

    def accepts(self, case: Case, output: bytes) -> bool:
        with ExitStack() as stack:
            desk = stack.enter_context(self._referee.desk()) if self._referee else None
            stdout = stack.enter_context(Stream([output]))
            ruling = self._check(case, stdout, desk)
        if ruling.verdict is Verdict.JE:
            raise failure_over(ruling.message, case, output)
        return ruling.verdict is Verdict.AC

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
            for runner, case in self._running.copy().items():
                if case.name in self._abandoned:
                    runner.stop()

    def _run(self, case: Case, stdout: Stream) -> CaseResult:
        runs: list[Usage] = []
        while True:
            try:
                with self.pool.turn(alone=bool(runs)):
                    result, usage, _ = self._attempt(case, stdout)
            except (JudgeFailure, OSError) as failure:
                return CaseResult(case.name, Verdict.JE, 0, 0, 0, _judge_error(failure).message)
            runs.append(usage)
            again = deserves_rerun(runs, self.limits, is_known_slow=self._is_known_slow)
            if not again or case.name in self._abandoned:
                self._is_known_slow |= result.verdict is Verdict.TLE
                return result
            stdout.clear()

    def _attempt(self, case: Case, stdout: Stream) -> Attempt:
        if not self._referee:
            return self._pass(case, stdout, None)
        earlier: list[CaseResult] = []
        with self._referee.desk() as desk:
            for _ in range(self.problem.passes):
                attempt = self._pass(case, stdout, desk)
                earlier.append(attempt.result)
                if attempt.next_input is None:
                    figures = ("cpu_ms", "wall_ms", "memory_kib")
                    worst = {name: max(getattr(each, name) for each in earlier) for name in figures}
                    return attempt._replace(result=replace(attempt.result, **worst))
                case = replace(case, input=attempt.next_input)
                stdout.clear()
        raise JudgeFailure(f"the checker asked for more than {self.problem.passes} passes.")

    @contextmanager
    def _seat(self, case: Case) -> Iterator[tuple[Runner, Job]]:
        job = self._job._replace(argv=self._job.argv + case.args) if case.args else self._job
        if case.files or self._included:
            job = job._replace(folder=_furnished(self._included, case.files))
        runner = self.pool.take()
        self._running[runner] = case
        try:
            yield runner, job
        finally:
            with self._lock:
                del self._running[runner]
            self.pool.give_back(runner)
            if job.folder:
                remove_tree(job.folder)

    def _failure(self, usage: Usage, stderr: Stream) -> Ruling | None:
        errors = stderr.message() if usage.exit_code else ""
        out_of_memory = self.program.source.language.out_of_memory
        failure = decide(usage, self.limits, errors, out_of_memory, self._job.argv[0])
        return failure and Ruling(failure[0], self.program.tidy(failure[1]))

    def _check(self, case: Case, stdout: Stream, desk: CheckerFiles | None) -> Ruling:
        try:
            if self._referee and desk and (ruling := self._referee.check(case, stdout, desk)):
                return ruling
        except JudgeFailure as failure:
            return _judge_error(failure)
        rule = case.comparison or self.problem.comparison
        mismatch = compare(lambda: chunks(case.answer, case.form), stdout.chunks, rule)
        # Printing the answer's file as it was saved is right too.
        if mismatch and compare(lambda: chunks(case.answer, "verbatim"), stdout.chunks, rule):
            return Ruling(mismatch.verdict, mismatch=mismatch)
        return _ACCEPTED

    def _require_sound_setting(self, case: Case, verdict: Verdict, stderr: Stream) -> None:
        """Raises JudgeFailure if the problem or the machine may be why this case failed."""
        if verdict is Verdict.OLE and not self.problem.interactor:
            size, limit = sum(map(len, chunks(case.answer, case.form))), self.limits.output
            if size > limit:
                raise JudgeFailure(
                    f"the answer itself has {size:,} bytes, over the problem's output limit of "
                    f"{format_size(limit)}. Raise 'output' under 'limits'."
                )
        if verdict is Verdict.RE and not is_intact(self.program.folder):
            raise JudgeFailure("its build was damaged in the cache. Run it again.")
        if verdict is Verdict.RE or sys.platform != "linux":  # elsewhere, output goes to the disk
            if lacked_space(temporary_root(), stderr.message(), SCRATCH_BYTES):
                raise JudgeFailure(f"the disk that holds {temporary_root()} is full.")

    def _pass(self, case: Case, stdout: Stream, desk: CheckerFiles | None) -> Attempt:
        referee = self._referee
        transcript: Excerpt | None = None
        with Stream() as stderr:
            if referee and desk and referee.interactor:
                from judge.grading.dialogue import Party

                with self._seat(case) as (runner, job):
                    usage, ruling, transcript = referee.converse(
                        case,
                        Party(runner, job, stderr),
                        desk,
                        lambda own: self._failure(own, stderr),
                    )
            else:
                given = Stream(chunks(case.input, case.form))
                with given, self._seat(case) as (runner, job):
                    usage = runner.run(job, given.fd, stdout.fd, stderr.fd)
                ruling = self._failure(usage, stderr) or self._check(case, stdout, desk)
            message, evidence = ruling.message, None
            if ruling.verdict is not Verdict.AC:
                self._require_sound_setting(case, ruling.verdict, stderr)
                from judge.grading.explain import explain

                run = usage, stdout, stderr, transcript
                message, evidence = explain(self.program, case, ruling, *run)
        measured = round(usage.cpu * 1000, 3), round(usage.wall * 1000, 3), usage.memory >> 10
        result = CaseResult(
            case.name, ruling.verdict, *measured, message, evidence, ruling.points, ruling.share
        )
        return Attempt(result, usage, ruling.next_input)


def _furnished(*folders: Path | None) -> str:
    """A fresh working directory that holds copies of these folders' files."""
    import shutil
    import tempfile

    room = tempfile.mkdtemp(prefix="judge-")
    for folder in filter(None, folders):
        shutil.copytree(folder, room, dirs_exist_ok=True)
        os.chmod(room, 0o700)
    return room
