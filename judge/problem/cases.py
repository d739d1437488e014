"""Finds a folder's test cases by pairing inputs with answers."""

import os
from collections.abc import Iterator
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Case
from judge.support.names import is_litter, natural_key

ANSWER_ENDINGS = (".ans", ".out")
NOT_DATA = ("solutions", "node_modules", "venv")


def files_under(folder: Path, depth: int = 8) -> Iterator[str]:
    """Paths relative to the folder."""
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}") from None
    for entry in entries:
        if is_litter(entry.name):
            continue
        if not entry.is_dir():
            yield entry.name
        elif entry.name not in NOT_DATA:
            if depth == 0:
                raise BadInput(f"{entry.path}: folders of cases may nest at most 8 deep")
            inner = files_under(folder / entry.name, depth - 1)
            yield from (f"{entry.name}/{name}" for name in inner)


def case_order(name: str) -> tuple[bool, object]:
    return not name.startswith("sample"), natural_key(name)


def split_files(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The input files and the answer files, by case name."""
    inputs: dict[str, str] = {}
    answers: dict[str, str] = {}
    for path in sorted(files_under(folder)):
        name, dot, ending = path.removesuffix(".txt").rpartition(".")
        ending = dot + ending.lower()
        if ending == ".in":
            if inputs.setdefault(name, path) != path:
                raise BadInput(f"{folder / path}: {inputs[name]} is the same case. Rename one.")
        elif ending in ANSWER_ENDINGS:
            answers.setdefault(name, path)  # NAME.ans sorts before NAME.out, and wins
    return inputs, answers


def find_cases(folder: Path, *, complete: bool, answers_needed: bool) -> tuple[Case, ...]:
    """Unless `complete`, a lone answer is passed over and a lone input's answer is yet to be."""
    inputs, answers = split_files(folder)
    if complete and answers_needed:
        for name in sorted(inputs.keys() - answers.keys()):
            raise BadInput(
                f"{folder / inputs[name]}: this input has no answer. "
                f"Add {name}.ans, or run 'judge gen' to have the reference write it."
            )
        with_cases = {name.rpartition("/")[0] for name in inputs} - {""}
        for name in sorted(answers.keys() - inputs.keys()):
            if name.rpartition("/")[0] in with_cases:
                raise BadInput(
                    f"{folder / answers[name]}: this answer has no input. "
                    f"Add {name}.in, or remove it."
                )
    if answers_needed:
        answers = {name: f"{name}.ans" for name in inputs} | answers
    return tuple(
        Case(name, folder / inputs[name], folder / answers[name] if name in answers else b"")
        for name in sorted(inputs, key=case_order)
    )
