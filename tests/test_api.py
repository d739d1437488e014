import pytest

import judge
from tests.helpers import sum_problem


def test_load_grade_and_read(tmp_path, capsys):
    problem = judge.load_problem(sum_problem(tmp_path, **{"a.py": "print(4)"}))
    result = judge.grade(problem, tmp_path / "a.py")
    assert (problem.title, problem.limits.time, problem.cases[0].name) == ("Sum", 1, "samples/1")
    assert (result.verdict, result.accepted) == (judge.Verdict.WA, False)
    assert isinstance(result.failure, judge.CaseResult)
    assert capsys.readouterr() == ("", "")
    with pytest.raises(judge.BadInput, match="no reference"):
        judge.grade(problem)


def test_the_exports_are_the_promised_ones():
    types = {"Problem", "Limits", "Result", "CaseResult", "Verdict"}
    errors = {"JudgeError", "BadInput", "JudgeFailure"}
    names = {getattr(judge, name).__name__ for name in judge.__all__}
    assert names == {"grade", "load_problem", *types, *errors}
