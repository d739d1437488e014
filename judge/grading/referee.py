"""Asks a problem's own checker or interactor about a run."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.checkers.protocols import (
    EXIT_CODE_ADVICE,
    MAX_MESSAGE,
    Desk,
    Ruling,
    arguments,
    read_ruling,
)
from judge.grading.decide import last_words
from judge.grading.dialogue import Dialogue, Ending, Party
from judge.grading.score import groups_in, scoring_fault
from judge.grading.tools import Tool, Toolbox
from judge.model.errors import JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.result import Verdict
from judge.sandbox.job import Job, Stop, Usage
from judge.sandbox.pool import Pool
from judge.sandbox.runner import Runner
from judge.sandbox.streams import Stream
from judge.support.text import chunks

_ACCEPTING = {"kattis": (42,), "testlib": (0, 7)}
_READ_PAST_END = (
    r"^EOFError|^ValueError: .*(: b?''|, got 0\))$"
    r"|^Exception in thread .*(NoSuchElementException|EOFException|ReadAfterEOF|Cannot parse null)"
)
"""How an interactor that did not expect the end of its input dies of it."""


def _save(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


class Referee:
    def __init__(self, pool: Pool, tools: Toolbox, problem: Problem) -> None:
        self._pool = pool
        self._checkers = [tools.get(problem, helper, "checker") for helper in problem.checkers]
        self.interactor = problem.interactor and tools.get(
            problem, problem.interactor, "interactor"
        )
        groups = groups_in(problem.scoring) if problem.scoring else ()
        self._groups = {name: g for g in groups for name in g.members if isinstance(name, str)}

    @contextmanager
    def desk(self) -> Iterator[Desk]:
        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            desk = Desk(*(Path(folder, name) for name in Desk._fields))
            desk.feedback.mkdir()
            yield desk

    def _lay_out(self, desk: Desk, case: Case) -> None:
        _save(desk.input, chunks(case.input, verbatim=case.verbatim))
        _save(desk.answer, chunks(case.answer, verbatim=case.verbatim))

    def _ruling(self, tool: Tool, case: Case, usage: Usage, stderr: str, desk: Desk) -> Ruling:
        protocol = tool.helper.protocol
        ruling = usage.stop is Stop.NONE and read_ruling(protocol, usage.exit_code, stderr, desk)
        if not ruling:
            is_deliberate = usage.succeeded or (usage.exit_code > 0 and not stderr.strip())
            advice = f"\n{EXIT_CODE_ADVICE[protocol]}" * is_deliberate
            raise JudgeFailure(f"{tool.failure(usage, stderr)}{advice}")
        group = self._groups.get(case.name)
        if (
            group
            and ruling.next_input is None
            and (fault := scoring_fault(group, ruling, protocol))
        ):
            raise JudgeFailure(f"{tool.title} gave {fault}.")
        if ruling.verdict is Verdict.AC or ruling.message:
            return ruling
        return ruling._replace(message=f"Rejected by {tool.title}.")

    def check(self, case: Case, stdout: Stream, desk: Desk) -> Ruling | None:
        """None if the problem has no checker program. All of them must accept."""
        ruling = None
        for tool in self._checkers:
            self._lay_out(desk, case)
            if tool.helper.protocol == "testlib":
                _save(desk.output, stdout.chunks())
            job = tool.given(arguments(tool.helper.protocol, desk, case.checker_args))
            run = self._pool.capture(job, stdout)
            said = run.stderr or run.stdout[-MAX_MESSAGE:].decode(errors="replace")
            ruling = self._ruling(tool, case, run.usage, said, desk)
            if ruling.verdict is not Verdict.AC:
                break
        return ruling

    def converse(
        self, case: Case, runner: Runner, job: Job, stderr: Stream, desk: Desk
    ) -> tuple[Ending, str]:
        """Returns how it ended, and what the interactor wrote to standard error."""
        tool = self.interactor
        assert tool
        self._lay_out(desk, case)
        desk.output.touch()
        its_job = tool.given(arguments(tool.helper.protocol, desk, case.checker_args))
        its_job = its_job._replace(wall=job.wall + job.cpu + its_job.cpu)
        with (
            Stream() as its_stderr,
            self._pool.runner() as its_runner,
            Party(its_runner, its_job, its_stderr, b"<") as interactor,
            Party(runner, job, stderr, b">") as solution,
        ):
            ending = Dialogue(solution, interactor).hold(_ACCEPTING[tool.helper.protocol])
            said = its_stderr.message()
        is_slow = ending.solution.stop is Stop.IDLE and ending.interactor.cpu > job.wall / 2
        if is_slow:
            raise JudgeFailure(f"{tool.title} is too slow: the solution timed out waiting for it.")
        return ending, said

    def rule_on(
        self, case: Case, ending: Ending, said: str, failure: Ruling | None, desk: Desk
    ) -> Ruling:
        """`failure` is what the solution's own ending would earn it."""
        tool = self.interactor
        assert tool
        if not ending.interactor_decided and ending.interactor.stop is Stop.NONE:
            if failure:
                return failure
            if ending.interactor.exit_code == 1 and re.search(_READ_PAST_END, last_words(said)):
                return Ruling(Verdict.WA, "It ended before the dialogue was over.")
        ruling = self._ruling(tool, case, ending.interactor, said, desk)
        if ruling.verdict is not Verdict.AC:
            return ruling
        if failure:
            return failure
        with Stream(chunks(desk.output, verbatim=True)) as report:
            return self.check(case, report, desk) or ruling
