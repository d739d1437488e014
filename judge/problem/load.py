"""Tells which format a folder is in, and loads it."""

import os
from dataclasses import replace
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.problem.native import load_native
from judge.problem.spec import SPEC_NAME
from judge.support.document import load_document

PACKAGE = Path(__file__).resolve().parent.parent


def load_folder(folder: Path, *, complete: bool = True) -> Problem:
    """Unless `complete`, the problem may still lack cases or answers."""
    folder = Path(os.path.abspath(folder))
    if not (folder / SPEC_NAME).exists():
        raise BadInput(f"{folder}: there is no {SPEC_NAME} here.")
    problem = load_native(folder, load_document(folder / SPEC_NAME), complete=complete)
    return replace(problem, read_only=True) if folder.resolve().is_relative_to(PACKAGE) else problem
