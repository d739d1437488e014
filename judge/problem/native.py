"""Loads a problem in the judge's own format."""

from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import Limits
from judge.model.problem import Problem
from judge.problem.cases import find_cases
from judge.problem.solutions import find_solutions, solutions_folder
from judge.problem.spec import SPEC
from judge.support.document import Node


def _statements(folder: Path) -> dict[str, Path]:
    """statement.md is English, and statement.ko.md is Korean."""
    paths = sorted(folder.glob("statement*.md"))
    return {path.stem.partition(".")[2] or "en": path for path in paths}


def load_native(folder: Path, root: Node, *, complete: bool) -> Problem:
    spec = SPEC.read(root)
    allowances = spec["limits"].pop("allowances", None)
    cases = find_cases(folder, complete=complete)
    if complete and not cases:
        raise BadInput(
            f"{root.document.path}: this problem has no cases. "
            "Add samples/1.in and samples/1.ans beside it."
        )
    solutions = solutions_folder(folder)
    return Problem(
        slug=folder.name,
        title=spec["title"],
        folder=folder,
        limits=Limits(**spec["limits"]),
        cases=cases,
        aliases=spec.get("aliases", ()),
        statements=_statements(folder),
        allowances=allowances,
        solutions_folder=solutions,
        solutions=find_solutions(solutions),
    )
