"""The Python API. `judge` exports it; docs/python.md lists the attributes that are kept stable."""

import os
from pathlib import Path

from judge.grading.grader import Grader, Settings
from judge.languages.source import read_source
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.result import Result
from judge.problem.lookup import find_problem


def load_problem(problem: str | os.PathLike[str]) -> Problem:
    """Load by slug, alias or folder. Raises BadInput if it is unknown or broken."""
    return find_problem(problem if isinstance(problem, str) else os.path.abspath(problem))


def grade(
    problem: Problem,
    solution: str | os.PathLike[str] | None = None,
    *,
    language: str | None = None,
    all_cases: bool = False,
    jobs: int | None = None,
    time_scale: float = 1.0,
    require_sandbox: bool = False,
) -> Result:
    """Judge a file or folder, or by default the problem's reference. Prints nothing.

    A failing solution is a result, not an error. Raises BadInput if the solution cannot be
    read, and JudgeFailure if a required sandbox is partial.
    """
    if (jobs is not None and jobs < 1) or not time_scale > 0:
        raise BadInput("jobs and time_scale must be positive.")
    with Grader(Settings(jobs, require_sandbox, time_scale)) as grader:
        if solution is None:
            return grader.grade(problem, grader.reference(problem), all_cases=all_cases)
        source = read_source(grader.languages, Path(solution), language)
        return grader.grade(problem, source, all_cases=all_cases)
