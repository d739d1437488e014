"""A problem's own programs. They are trusted, and their failures are judge errors."""

import threading
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.grading.package_code import with_constants
from judge.grading.warm_runs import WarmRunner
from judge.languages.builder import Builder, CompileError
from judge.languages.program import Program
from judge.languages.source import Source, read_source
from judge.model.errors import JudgeFailure
from judge.model.problem import Helper, Problem
from judge.sandbox.job import Job, Stop, Usage
from judge.sandbox.pool import Captured, Pool
from judge.sandbox.streams import Stream

HELPER_SCRATCH = 1 << 30


class BuiltHelper(NamedTuple):
    title: str
    """Such as "the generator gen.py"."""
    declared: Helper
    program: Program
    job: Job

    def given(self, arguments: Sequence[str]) -> Job:
        return self.job._replace(argv=(*self.job.argv, *arguments))

    def failure(self, usage: Usage, stderr: str) -> JudgeFailure:
        said = "\n".join(self.program.tidy(stderr).strip().split("\n")[-12:])[-2000:]
        return JudgeFailure(f"{self.title} {usage.ending()}" + (f":\n{said}" if said else "."))


class Helpers:
    def __init__(self, pool: Pool, builder: Builder) -> None:
        self._pool, self._builder = pool, builder
        self._lock = threading.Lock()
        self._built: dict[tuple[Path, Helper], BuiltHelper] = {}

    def source(self, problem: Problem, helper: Helper) -> Source:
        source = read_source(self._builder.languages, helper.path, trusted=True)
        return with_constants(source, problem)

    def get(self, problem: Problem, helper: Helper, role: str) -> BuiltHelper:
        """Builds it on first use, so call this outside of a turn of the pool."""
        with self._lock:
            if (problem.folder, helper) not in self._built:
                title = f"the {role} {helper.path.name}"
                try:
                    program = self._builder.build(self.source(problem, helper), None)
                except CompileError as error:
                    raise JudgeFailure(f"{title} does not build:\n{error}") from None
                job = program.job(problem.helper_limits, None)._replace(scratch=HELPER_SCRATCH)
                self._built[problem.folder, helper] = BuiltHelper(title, helper, program, job)
            return self._built[problem.folder, helper]

    def warm(self, helper: BuiltHelper) -> WarmRunner:
        return WarmRunner(self._pool, helper.program, helper.job)

    def capture(
        self, helper: BuiltHelper, arguments: Sequence[str], stdin: bytes | Stream
    ) -> Captured:
        return self._pool.capture(helper.given(arguments), stdin)

    def run(
        self,
        helper: BuiltHelper,
        arguments: Sequence[str] = (),
        stdin: bytes | Stream = b"",
        exit_codes: Collection[int] = (0,),
    ) -> Captured:
        """Any other ending than these exit codes is the helper's failure."""
        run = self.capture(helper, arguments, stdin)
        if run.usage.stop is not Stop.NONE or run.usage.exit_code not in exit_codes:
            raise helper.failure(run.usage, run.stderr)
        return run
