"""Tells which format a folder is in, and loads it."""

import os
from dataclasses import replace
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.problem.layouts import POLYGON, SPEC, TESTCASE_AC, layout_of
from judge.problem.native import load_native
from judge.problem.plain import load_plain
from judge.problem.spec import SPEC_NAME
from judge.problem.testcase_ac import load_testcase_ac
from judge.support.document import Node, parse_document, read_document

PACKAGE = Path(__file__).resolve().parent.parent


def _is_package(folder: Path, root: Node) -> bool:
    keys = root.value if isinstance(root.value, dict) else {}
    has_data = (folder / "data" / "secret").is_dir() or (folder / "data" / "sample").is_dir()
    return "problem_format_version" in keys or (has_data and "title" not in keys)


def _load_spec(folder: Path, complete: bool) -> Problem:
    root, repeats = parse_document(read_document(folder / SPEC_NAME))
    if _is_package(folder, root):
        from judge.problem.kattis.package import load_package

        return load_package(folder)
    for repeat in repeats:
        raise repeat.error()
    if (folder / "testdata" / "config.yaml").exists() and root.at("limits") is root:
        raise _not_read("a Hydro problem", folder)
    problem = load_native(folder, root, complete=complete)
    return replace(problem, read_only=True) if folder.resolve().is_relative_to(PACKAGE) else problem


def _not_read(layout: str, folder: Path) -> BadInput:
    return BadInput(
        f"this is {layout}, a layout that the judge does not read. It reads Kattis and Polygon "
        "packages, testcase.ac's folders and plain folders of cases.",
        folder,
    )


def _load(folder: Path, complete: bool, is_trusted: bool) -> Problem:
    layout = layout_of(folder)
    if layout == SPEC:
        return _load_spec(folder, complete)
    if (folder / "problem.yml").exists():
        raise BadInput(f"rename this file to {SPEC_NAME}.", folder / "problem.yml")
    if layout == POLYGON:
        from judge.problem.polygon.package import load_polygon

        return load_polygon(folder)
    if layout == TESTCASE_AC:
        return load_testcase_ac(folder, complete=complete)
    if not layout:
        return load_plain(folder, complete=complete)
    problem = load_plain(folder, complete=False)
    if not (problem.cases and is_trusted):
        raise _not_read(layout, folder)
    note = f"This is {layout}. Only its cases are read, and not its limits, checker or groups."
    return replace(problem, notes=(note, *problem.notes))


def load_folder(folder: Path, *, complete: bool = True, is_trusted: bool = True) -> Problem:
    """Unless `complete`, the problem may still lack cases or answers."""
    problem = _load(Path(os.path.abspath(folder)), complete, is_trusted)
    return problem if is_trusted else replace(problem, is_trusted=False, read_only=True)
