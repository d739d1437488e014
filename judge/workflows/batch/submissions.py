"""Tells an author's solutions from the files that only go with them, and puts them in order."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.languages.source import MAX_SOURCE_BYTES
from judge.model.errors import BadInput
from judge.support.text import read_bounded

_TEST = re.compile(
    r"(^|/)(tests?/|(test_[^/]*|[^/]*[_.]test|conftest|setup|__init__)\.\w+$)|Tests?\.java$"
)
_IMPORT = re.compile(r"(?m)^.*\b(?:import|include|require\w*|mod)\b.*")


class Submission(NamedTuple):
    path: str
    """From the top of the tree."""
    problem: str
    author: str
    location: Path
    order: tuple[float, ...] = ()
    """A later attempt has a greater one."""
    modules: tuple[Path, ...] = ()
    """Its author's files beside it that it uses."""


class Unplaced(NamedTuple):
    path: str
    reason: str


def attempt_order(attempt: str, location: Path) -> tuple[float, ...]:
    """By what the name says, and then by when it was saved."""
    rank = (
        -1
        if re.search(r"(?i)(?<![a-z])old", attempt)
        else len(re.findall(r"(?i)final|최종|진짜", attempt))
    )
    numbers = [float(each) for each in re.findall(r"\d{1,15}", attempt)]
    is_marked = bool(re.search(r"[^\W_]", attempt))
    return rank, is_marked, *(numbers + [0] * 8)[:8], location.lstat().st_mtime


def looks_like_a_test(path: str) -> bool:
    return bool(_TEST.search(path))


def _text(path: Path) -> str:
    with suppress(BadInput):
        return read_bounded(path, MAX_SOURCE_BYTES, "a source file").decode(errors="replace")
    return ""


def _used_by(path: Path, others: Iterable[Path]) -> Iterator[Path]:
    """Java needs no import for a class of the same folder."""
    text, is_java = _text(path), path.suffix == ".java"
    words = set(re.findall(r"\w+", text if is_java else " ".join(_IMPORT.findall(text))))
    for other in (each for each in others if each.stem in words and each.stem != path.stem):
        is_program = other.suffix != ".py" and re.search(r"\b(void|int)\s+main\s*\(", _text(other))
        if not is_program:
            yield other


def modules_of(location: Path, beside: Sequence[Path]) -> tuple[Path, ...]:
    found = [location]
    for path in found:
        found += [each for each in _used_by(path, beside) if each not in found]
    return tuple(found[1:])


def is_main(path: str) -> bool:
    return os.path.splitext(os.path.basename(path))[0].lower() == "main"
