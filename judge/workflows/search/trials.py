"""Tries a solution on an input that a search has made. A judge error ends the search."""

from judge.grading.building import BuiltSolution
from judge.grading.grader import Judged, judge_case
from judge.model.errors import JudgeFailure
from judge.model.problem import Case
from judge.model.result import Verdict
from judge.sandbox.streams import Stream
from judge.support.text import content


def _failure(message: str, case: Case, output: bytes) -> JudgeFailure:
    given, printed = (
        text[:500].decode(errors="replace").rstrip() or "(nothing)"
        for text in (content(case.input, case.form), output)
    )
    return JudgeFailure(f"{message}\nThe input was:\n{given}\nThe output was:\n{printed}")


def ordinary_run(solution: BuiltSolution, case: Case) -> Judged:
    judged = judge_case(solution, case, keep_output=True)
    if judged.result.verdict is Verdict.JE:
        raise _failure(judged.result.message, case, judged.output)
    return judged


def accepts(solution: BuiltSolution, case: Case, output: bytes) -> bool:
    with solution.checker.files() as files, Stream([output]) as stream:
        ruling = solution.checker.check_output(case, stream, files)
    if ruling.verdict is Verdict.JE:
        raise _failure(ruling.message, case, output)
    return ruling.verdict is Verdict.AC
