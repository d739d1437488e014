"""Loads a folder that holds only cases, as oj and learners keep them."""

import os
import re
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import MB, Limits, format_size, format_time
from judge.model.problem import Case, Problem
from judge.problem.cases import case_order, files_under
from judge.problem.spec import SPEC_NAME
from judge.support.names import is_litter

DEFAULT_LIMITS = Limits(time=2, memory=256 * MB)
_CASE_FOLDER = r"(?i)(test|sample|case|example|testcase|input|output)s?|data|in|out"
_INPUT_WORD = r"(?i)(?<![a-z])in(put)?(?=s?(?![a-z]))"
_ANSWER_WORDS = ("ans", "out", "output", "answer", "expected")


def _answer_for(name: str, files: dict[str, str]) -> str | None:
    for word in _ANSWER_WORDS:
        # Every "in" of the path, as in input/input1.txt; or only the last, as in in-order.in.
        for pattern in (_INPUT_WORD, rf"{_INPUT_WORD}(?=(\.txt)?$)"):
            if (other := re.sub(pattern, word, name).lower()) != name.lower() and other in files:
                return files[other]
    return None


def load_plain(folder: Path) -> Problem:
    names = []
    for entry in os.scandir(folder):
        if entry.is_dir() and re.fullmatch(_CASE_FOLDER, entry.name):
            names += [f"{entry.name}/{name}" for name in files_under(folder / entry.name)]
        elif entry.is_file() and not is_litter(entry.name):
            names.append(entry.name)
    files = {name.lower(): name for name in names}
    is_data = r"(?i)\.(in|txt|\d+)$|(^|/)[^./]*$"
    inputs = [n for n in names if re.search(_INPUT_WORD, n) and re.search(is_data, n)]
    answers = {name: _answer_for(name, files) for name in inputs}
    cases = [
        Case(re.sub(r"(?i)(\.in)?(\.txt)?$", "", name), folder / name, folder / answer)
        for name, answer in answers.items()
        if answer
    ]
    if not cases:
        raise BadInput(
            f"{folder}: there is no {SPEC_NAME} here, and no cases either. Cases are pairs such "
            "as test/sample-1.in with .out, 1.in with 1.ans, or input1.txt with output1.txt."
        )
    limits = f"{format_time(DEFAULT_LIMITS.time)} and {format_size(DEFAULT_LIMITS.memory)}"
    notes = [
        f"With no {SPEC_NAME}, the default limits are {limits} (--time-limit, --memory-limit)."
    ]
    if lone := sorted(answers.keys() - {n for n, a in answers.items() if a} - {*answers.values()}):
        notes.append(f"Not judged, for lack of an answer: {', '.join(lone[:5])}.")
    cases.sort(key=lambda case: case_order(case.name.rpartition("/")[2]))
    return Problem(
        folder.name,
        folder.name,
        folder,
        DEFAULT_LIMITS,
        tuple(cases),
        read_only=True,
        notes=tuple(notes),
    )
