"""A solution whose output is taken as the answer."""

from judge.grading.grader import Grader
from judge.languages.builder import CompileError
from judge.languages.source import Source
from judge.model.problem import Case, Problem
from judge.model.result import CaseResult, Result


class SolutionFailed(Exception):
    """A solution that the task relies on did not pass."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.message)
        self.result = result


class Oracle:
    def __init__(self, grader: Grader, problem: Problem, source: Source) -> None:
        try:
            self.exam = grader.prepare(problem, source)
        except CompileError:
            raise SolutionFailed(grader.grade(problem, source)) from None

    def answer(self, case: Case) -> bytes:
        if self.exam.problem.interactor or self.exam.problem.passes > 1:
            return b""  # the problem's own program knows what is right
        answer = self.exam.answer(case)
        if isinstance(answer, CaseResult):
            raise SolutionFailed(self.exam.summary([answer]))
        return answer
