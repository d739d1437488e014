"""Checks whole problems, and gathers all of their failures."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.grading.grader import Grader
from judge.model.errors import BadInput, JudgeError
from judge.model.problem import Solution
from judge.model.result import Verdict
from judge.problem.lookup import find_problem
from judge.support.threads import map_in_order
from judge.workflows import Progress
from judge.workflows.check.data import check_data
from judge.workflows.check.findings import (
    Item,
    Section,
    finding_for,
)
from judge.workflows.check.headroom import suggest_limit
from judge.workflows.check.selection import Selection
from judge.workflows.check.solutions import check_solution


def _check_problem(
    grader: Grader, name: str, selection: Selection, allow_missing: bool, progress: Progress
) -> Section:
    try:
        problem = find_problem(name)
    except BadInput as error:
        return Section(os.path.basename(name), (Item("spec", (finding_for(error, Path(name)),)),))
    with_data, solutions = selection.parts_of(problem)
    data = [check_data(grader, problem, progress, allow_missing=allow_missing)] if with_data else []
    try:
        problem = grader.settled(problem, refresh=True) if solutions else problem
    except JudgeError as error:
        return Section(problem.slug, (*data, Item("limit", (finding_for(error, problem.folder),))))
    progress.begin(f"{problem.slug}: solutions", len(solutions))

    def check(solution: Solution) -> Item:
        item = check_solution(grader, problem, solution, allow_missing=allow_missing)
        progress.advance(item.name)
        return item

    items = map_in_order(check, solutions, grader.pool.jobs)
    graded = [(item.solution, item.result) for item in items if item.solution and item.result]
    is_wrong = any(s.is_accepted and r.verdict not in (Verdict.AC, Verdict.TLE) for s, r in graded)
    is_whole = len(solutions) == len(problem.solutions) and not is_wrong
    advice = suggest_limit(grader, problem, graded) if is_whole else None
    return Section(problem.slug, (*data, *items), advice)


def check_problems(
    grader: Grader,
    names: Sequence[str],
    selection: Selection,
    allow_missing: bool,
    progress: Progress,
) -> list[Section]:
    sections = (_check_problem(grader, name, selection, allow_missing, progress) for name in names)
    return [section for section in sections if section.items]
