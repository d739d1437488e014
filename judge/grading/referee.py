"""Asks a problem's own checker or interactor about a run."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.checkers.protocols import protocol_of
from judge.checkers.protocols.base import MAX_MESSAGE, CheckerFiles, Ruling
from judge.grading.decide import last_words
from judge.grading.dialogue import Ending, Party, hold_dialogue
from judge.grading.score import groups_in, scoring_fault
from judge.grading.tools import Tool, Toolbox
from judge.model.errors import JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.result import Excerpt, Verdict
from judge.sandbox.job import Stop, Usage
from judge.sandbox.pool import Pool
from judge.sandbox.streams import Stream
from judge.support.files import remove_tree
from judge.support.text import chunks

RELAYED_TURNS = 500
"""A longer dialogue starts again over direct pipes, since a relay slows both programs."""
_READ_PAST_END = (
    r"^EOFError|^ValueError: .*(: b?''|, got 0\))$"
    r"|^Exception in thread .*(NoSuchElementException|EOFException|ReadAfterEOF|Cannot parse null)"
)
"""How an interactor that did not expect the end of its input dies of it."""
_FLOOD = "It wrote more than the interactor could deal with, and did not wait for the replies."
_NOT_RECORDED = Excerpt("(too long to record)", 1)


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
        self._may_restart = problem.passes == 1
        groups = groups_in(problem.scoring) if problem.scoring else ()
        self._groups = {name: g for g in groups for name in g.members if isinstance(name, str)}

    @contextmanager
    def desk(self) -> Iterator[CheckerFiles]:
        with TemporaryDirectory(prefix="judge-") as folder:
            files = CheckerFiles(*(Path(folder, name) for name in CheckerFiles._fields))
            files.feedback.mkdir()
            yield files

    def _lay_out(self, files: CheckerFiles, case: Case) -> None:
        _save(files.input, chunks(case.input, case.form))
        _save(files.answer, chunks(case.answer, case.form))

    def _ruling(
        self, tool: Tool, case: Case, usage: Usage, stderr: str, files: CheckerFiles
    ) -> Ruling:
        protocol = protocol_of(tool.helper)
        ruling = usage.stop is Stop.NONE and protocol.ruling(usage.exit_code, stderr, files)
        if not ruling:
            is_deliberate = usage.succeeded or (usage.exit_code > 0 and not stderr.strip())
            advice = f"\n{protocol.exit_code_advice}" if is_deliberate else ""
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

    def check(self, case: Case, stdout: Stream, files: CheckerFiles) -> Ruling | None:
        """None if the problem has no checker program. All of them must accept."""
        ruling = None
        for tool in self._checkers:
            protocol = protocol_of(tool.helper)
            self._lay_out(files, case)
            if protocol.uses_output_file:
                _save(files.output, stdout.chunks())
            run = self._pool.capture(
                tool.given(protocol.arguments(files, case.checker_args)), stdout
            )
            said = run.stderr or run.stdout[-MAX_MESSAGE:].decode(errors="replace")
            ruling = self._ruling(tool, case, run.usage, said, files)
            if ruling.verdict is not Verdict.AC:
                break
        return ruling

    def _dialogue(
        self, case: Case, solution: Party, files: CheckerFiles, turns: float
    ) -> tuple[Ending, Ruling | JudgeFailure] | None:
        tool = self.interactor
        assert tool
        self._lay_out(files, case)
        files.output.write_bytes(b"")
        job = tool.given(protocol_of(tool.helper).arguments(files, case.checker_args))
        with Stream() as stderr, self._pool.runner() as runner:

            @cache
            def outcome(usage: Usage) -> Ruling | JudgeFailure:
                try:
                    return self._ruling(tool, case, usage, stderr.message(), files)
                except JudgeFailure as failure:
                    return failure

            def is_rejection(usage: Usage) -> bool:
                ruling = outcome(usage)
                return not (
                    isinstance(ruling, Ruling) and (ruling.verdict is Verdict.AC or ruling.share)
                )

            ending = hold_dialogue(
                solution, Party(runner, job, stderr), is_rejection, recorded_turns=turns
            )
            if not ending:
                return None
            is_early_exit = not ending.interactor_decided and ending.interactor.exit_code == 1
            if is_early_exit and re.search(_READ_PAST_END, last_words(stderr.message())):
                return ending, Ruling(Verdict.WA, "It ended before the dialogue was over.")
            return ending, outcome(ending.interactor)

    def converse(
        self,
        case: Case,
        solution: Party,
        files: CheckerFiles,
        own_failure: Callable[[Usage], Ruling | None],
    ) -> tuple[Usage, Ruling, Excerpt]:
        held = self._dialogue(
            case, solution, files, RELAYED_TURNS if self._may_restart else math.inf
        )
        if not held:
            remove_tree(files.feedback)
            files.feedback.mkdir()
            held = self._dialogue(case, solution, files, 0)
        assert held
        ending, said = held
        ruling = self._rule_on(case, ending, said, own_failure(ending.solution), files)
        transcript = ending.transcript
        if not transcript and ruling.verdict in (Verdict.WA, Verdict.PE):
            with self.desk() as others, Stream() as stderr:  # only to show what was said
                replay = self._dialogue(
                    case, Party(solution.runner, solution.job, stderr), others, math.inf
                )
            transcript = replay[0].transcript if replay and replay[1] == said else None
        return ending.solution, ruling, transcript or _NOT_RECORDED

    def _rule_on(
        self,
        case: Case,
        ending: Ending,
        said: Ruling | JudgeFailure,
        failure: Ruling | None,
        files: CheckerFiles,
    ) -> Ruling:
        """`failure` is what the solution's own ending would earn it."""
        if ending.flooded and ending.interactor.stop in (Stop.CPU, Stop.IDLE, Stop.ASKED):
            is_over_a_limit = failure and ending.solution.stop is Stop.OUTPUT
            return failure if failure and is_over_a_limit else Ruling(Verdict.TLE, _FLOOD)
        if failure and not ending.interactor_decided and ending.interactor.stop is Stop.NONE:
            return failure
        if isinstance(said, JudgeFailure):
            raise said
        if said.verdict is not Verdict.AC and not said.share:
            return said
        if failure or said.verdict is not Verdict.AC:
            return failure or said
        with Stream(chunks(files.output, "verbatim")) as report:
            return self.check(case, report, files) or said
