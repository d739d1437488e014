"""Tells which format a folder is in, and loads it."""

import os
from dataclasses import replace
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.problem.native import load_native
from judge.problem.plain import load_plain
from judge.problem.spec import SPEC_NAME
from judge.support.document import Node, parse_document, read_document

PACKAGE = Path(__file__).resolve().parent.parent


def _is_package(folder: Path, root: Node) -> bool:
    keys = root.value if isinstance(root.value, dict) else {}
    has_data = (folder / "data" / "secret").is_dir() or (folder / "data" / "sample").is_dir()
    return "problem_format_version" in keys or (has_data and "title" not in keys)


def load_folder(folder: Path, *, complete: bool = True) -> Problem:
    """Unless `complete`, the problem may still lack cases or answers."""
    folder = Path(os.path.abspath(folder))
    path = folder / SPEC_NAME
    if path.with_suffix(".yml").exists() and not path.exists():
        raise BadInput(f"rename this file to {SPEC_NAME}.", path.with_suffix(".yml"))
    if not os.path.lexists(path):
        return load_plain(folder, complete=complete)
    root, repeats = parse_document(read_document(path))
    if _is_package(folder, root):
        from judge.problem.kattis.package import load_package

        return load_package(folder)
    for repeat in repeats:
        raise repeat.error()
    problem = load_native(folder, root, complete=complete)
    return replace(problem, read_only=True) if folder.resolve().is_relative_to(PACKAGE) else problem
