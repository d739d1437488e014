"""Patterns that say where in a path the author and the problem stand."""

import os
import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.model.errors import BadInput
from judge.support.names import did_you_mean
from judge.workflows.batch.problem_names import ProblemNames, is_filing
from judge.workflows.batch.tree import File

CLASSROOM = "GitHub Classroom"
PLATFORMS = {
    "Moodle": ("**/{author}_{id}_assignsubmission_**",),
    "Blackboard": ("**/{assignment}_{author}_attempt_{attempt}**",),
    "Canvas": (
        "**/{author}_LATE_{id}_{attempt}_**",
        "**/{author}_{id}_{attempt}_**",
        "**/{author}_{id}_text.html",
    ),
    "Autolab": ("**/{email}_{attempt}_**",),
    CLASSROOM: ("{assignment}-{author}/**",),
}
"""{assignment} stands for the text that all the files share there."""
MAX_WILDCARDS = 10
MAX_SAMPLE = 1000
_PLACEHOLDERS = {
    "author": r"(?P<author>[^/]+?)",
    "email": r"(?P<author>[^/@]+@[^/@_]+)",
    "id": r"(?P<id>\d+)",
    "attempt": r"(?P<attempt>\d+(?:[-:T]\d+)*)",
    "problem": r"(?P<problem>[^/]+?)",
}
_WILDCARDS = {"**/": r"(?:[^/]+/)*?", "**": r".*?", "*": r"[^/]*?", "?": r"[^/]"}
_PIECE = re.compile(r"\{[^{}]*\}|\.\*$|\*\*+/?|.", re.DOTALL)


class Reading(NamedTuple):
    """What a path says."""

    pattern: str
    author: str
    about_the_problem: tuple[str, ...]
    """The parts of the path in which the problem's name is looked for."""
    has_own_folder: bool
    id: str = ""
    attempt: str = ""


def without_zips(path: str) -> str:
    return re.sub(r"(?i)\.zip/", "/", unicodedata.normalize("NFC", path))


def stem_of(path: str) -> str:
    return os.path.splitext(path.removesuffix(".txt"))[0]


def as_pattern(text: str) -> str:
    return re.sub(r"[{}*]", "?", text)


def _regex(text: str, placeholders: dict[str, str]) -> re.Pattern[str]:
    def translated(piece: str) -> str:
        if piece == ".*":
            return r"\.[^./]*"
        if len(piece) == 1 or piece.startswith("*"):
            return _WILDCARDS.get(re.sub(r"\*{3,}", "**", piece)) or re.escape(piece)
        if piece[1:-1] not in placeholders:
            advice = (
                did_you_mean(piece[1:-1], placeholders) or f" It knows {', '.join(placeholders)}."
            )
            raise BadInput(f"--pattern knows no {piece}.{advice}")
        return placeholders[piece[1:-1]]

    if len(re.findall(r"\*+|\{", text)) > MAX_WILDCARDS:
        raise BadInput(f"--pattern may have at most {MAX_WILDCARDS} wildcards and placeholders.")
    try:
        return re.compile("".join(map(translated, _PIECE.findall(text))), re.DOTALL)
    except re.error:
        raise BadInput(f"--pattern may use each placeholder once, unlike '{text}'.") from None


class Pattern:
    def __init__(self, text: str, names: ProblemNames) -> None:
        self.text = text
        plain = without_zips(text).replace("\\", "/").removeprefix("./").rstrip("/")
        exact = _PLACEHOLDERS | {"problem": f"(?P<problem>{names.regex()})"}
        # A known name is tried first, so that it decides where the author's name ends.
        self._regexes = list(dict.fromkeys(_regex(plain, each) for each in (exact, _PLACEHOLDERS)))

    def _match(self, path: str) -> re.Match[str] | None:
        """Of the path, or else of a folder that it lies in."""
        folders = (path[: slash.start()] for slash in re.finditer("/", path))
        texts = [re.sub(r"(\.\w+)\.txt$", r"\1", path), path, *reversed(list(folders))]
        matches = (regex.fullmatch(text) for text in texts for regex in self._regexes)
        return next(filter(None, matches), None)

    def read(self, path: str) -> Reading | None:
        path = without_zips(path)
        if not (match := self._match(path)):
            return None
        found, rest = match.groupdict(), path
        for name in sorted(found.keys() - {"problem"}, key=match.start, reverse=True):
            rest = f"{rest[: match.start(name)]}/{rest[match.end(name) :]}"
        rest = re.sub(r"_(assignsubmission_file|attempt|LATE)_?", "/", stem_of(rest))
        parts = [found["problem"]] if "problem" in found else rest.split("/")
        return Reading(
            self.text,
            found.get("author", ""),
            tuple(filter(None, (part.strip(" _-") for part in parts))),
            "author" not in found or "/" in path[match.end("author") :],
            found.get("id", ""),
            found.get("attempt", ""),
        )


def first_reading(patterns: Sequence[Pattern], path: str) -> Reading | None:
    return next(filter(None, (each.read(path) for each in patterns)), None)


def _shared_start(starts: set[str], separator: str, names: ProblemNames) -> str:
    """Up to a separator. One or two people may share more, so then only what makes sense."""
    columns = zip(*(start.split(separator)[:-1] for start in starts), strict=False)
    pieces = [column[0] for column in takewhile(lambda each: len(set(each)) == 1, columns)]
    candidates = [separator.join(pieces[:end]) for end in range(len(pieces), 0, -1)]
    sure = (each for each in candidates if _is_assignment(each, names))
    if not candidates:
        return ""
    usual = candidates[0 if len(starts) > 1 else -1]
    return as_pattern(usual if len(starts) > 2 else next(sure, usual))


def _is_assignment(name: str, names: ProblemNames) -> bool:
    return is_filing(re.sub(names.regex(), "", name))


def _repositories_assignment(files: Sequence[File], names: ProblemNames) -> str:
    """What the folders at the top start with. People share such a start too, as team-a does."""
    paths = ((without_zips(file.path), file) for file in files if not file.fault)
    homes = {
        path.partition("/")[0]: file.location.parents[path.count("/") - 1]
        for path, file in paths
        if "-" in path.partition("/")[0] and "/" in path
    }
    starts = [re.match(f"({names.regex()})-", home) for home in homes]
    if all(starts) and len({start[1] for start in starts if start}) > 1:
        return "{problem}"
    name = _shared_start(set(homes), "-", names)
    others = (_is_assignment(home, names) or names.mentions(home[len(name) :]) for home in homes)
    if 2 * sum(map(bool, others)) > len(homes):
        return ""
    marks = (home / mark for home in homes.values() for mark in (".git", ".github", "tests"))
    are_repositories = len(homes) > 1 and any(map(os.path.exists, marks))
    return name if _is_assignment(name, names) or names.mentions(name) or are_repositories else ""


def _filled(text: str, files: Sequence[File], names: ProblemNames) -> str | None:
    """With the assignment's name. None if the pattern says nothing without one."""
    if text.startswith("{assignment}"):
        name = _repositories_assignment(files, names)
        return text.replace("{assignment}", name) if name else None
    starts = (re.search(r"([^/]+)_attempt_\d", without_zips(file.path)) for file in files)
    name = _shared_start({start[1] for start in starts if start}, "_", names)
    return text.replace("{assignment}", name or "*")


def _is_plausible(reading: Reading, names: ProblemNames) -> bool:
    """Canvas marks a path only by two numbers, which al_1063_2_x and al_2026_03_x have too."""
    if not (reading.id and reading.attempt):
        return True
    is_date = re.fullmatch(r"20\d\d \d\d?", f"{reading.id} {reading.attempt}")
    return not (is_date or names.mentions(reading.id) or is_filing(reading.author))


def recognise(files: Sequence[File], names: ProblemNames) -> tuple[str, list[Pattern]] | None:
    """The platform whose patterns fit most of the tree."""
    sample = files[:: 1 + len(files) // MAX_SAMPLE]
    for platform, texts in PLATFORMS.items():
        filled = (_filled(text, files, names) if "{assignment}" in text else text for text in texts)
        patterns = [Pattern(text, names) for text in filled if text]
        readings = filter(None, (first_reading(patterns, file.path) for file in sample))
        if 2 * sum(_is_plausible(each, names) for each in readings) > len(sample):
            return platform, patterns
    return None
