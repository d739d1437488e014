"""A solution whose output is taken as the answer."""

from dataclasses import replace

from judge.grading.exam import Exam
from judge.grading.grader import Grader
from judge.languages.builder import CompileError
from judge.languages.source import Source
from judge.model.problem import Case, Problem
from judge.model.result import Result, Verdict
from judge.support.text import content


class SolutionFailed(Exception):
    """A solution that the task relies on did not pass."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.message)
        self.result = result


def examined(grader: Grader, problem: Problem, source: Source) -> Exam:
    try:
        return grader.prepare(problem, source)
    except CompileError:
        raise SolutionFailed(grader.grade(problem, source)) from None


class Oracle:
    def __init__(self, grader: Grader, problem: Problem, source: Source) -> None:
        unchecked = replace(problem, checkers=problem.checkers * (problem.passes > 1))
        self.exam = examined(grader, unchecked, source)

    def answer(self, case: Case) -> bytes:
        if not self.exam.is_plain:
            return b""  # the problem's own program knows what is right
        result, output = self.exam.run_keeping_output(replace(case, answer=b""))
        if result.verdict not in (Verdict.AC, Verdict.WA, Verdict.PE):
            raise SolutionFailed(self.exam.summary([result]))
        rule = self.exam.problem.comparison
        return output if rule.mode == "exact" else content(output)
