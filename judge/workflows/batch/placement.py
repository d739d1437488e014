"""Finds the solutions in a tree, and works out from each path its problem and its author."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.languages.source import read_source
from judge.languages.table import Languages
from judge.model.errors import BadInput
from judge.support.names import fold, is_litter, natural_key

_NOT_CODE = r"(?i)\.(md|txt|in|out|ans|json|ya?ml|csv|html|pdf|png|jpg|class|o|exe|h|hpp|xml|iml)$"
_NOT_A_NAME = (
    r"백준|baekjoon|boj|acmicpc|bronze|silver|gold|platinum|diamond|unrated|src|main|solutions?|sol"
    r"|submissions?|problems?|python|java|cpp|week|day|round|hw|homework|assignment|lab|final|v"
    r"|주차|과제|숙제|학년|반|차|회|번|최종|수정|복사본|\d{1,3}|"
)

NO_PROBLEM = "its path names no problem"

Words = tuple[str, ...]


class Submission(NamedTuple):
    path: str
    """From the top of the tree."""
    problem: str
    author: str


class Unplaced(NamedTuple):
    path: str
    reason: str


class _Unclear(Exception):
    pass


def _words(text: str) -> Words:
    return tuple(re.findall(r"\d+|[^\W\d_]+", fold(text)))


def _holds(words: Words, name: Words) -> bool:
    starts = range(len(words) - len(name) + 1)
    return "".join(words) == "".join(name) or any(words[i : i + len(name)] == name for i in starts)


class Placer:
    def __init__(
        self, names: Mapping[str, Sequence[str]], *, only: str | None, top: str, level: int = 0
    ) -> None:
        """`names` has each problem's slug, title and aliases. `level` is the author's, from 1."""
        self._names = {key: set(filter(None, map(_words, each))) for key, each in names.items()}
        self._only, self._top, self._level = only, top, level

    def _mentions(self, part: str) -> dict[str, int]:
        """How surely this part of a path names each problem."""
        words, found = _words(part), {}
        for problem, names in self._names.items():
            held = [name for name in names if _holds(words, name)]
            if not held:
                continue
            numbers = {name[0] for name in names if len(name) == 1 and name[0].isdigit()}
            has_number = any(name[0] in numbers for name in held)
            foreign = [w for w in words if re.fullmatch(r"(?!20[12])\d{4,5}", w)]
            is_sequel = re.search(r"[^\W\d_]\s[2-9]$", part) and words not in names
            if numbers and not has_number and (foreign or is_sequel) and not self._only:
                raise _Unclear(f"'{part}' looks like another problem than {problem}")
            found[problem] = 2 if has_number or words in names else 1
        return found

    def _problem(self, parts: Sequence[str]) -> str:
        sureness: dict[str, int] = {}
        for part in parts:
            for problem, level in self._mentions(part).items():
                sureness[problem] = max(level, sureness.get(problem, 0))
        sureness = sureness or self._mentions(self._top)
        best = sorted(key for key, level in sureness.items() if level == max(sureness.values()))
        if len(best) != 1:
            raise _Unclear(f"it could be {' or '.join(best)}" if best else NO_PROBLEM)
        return best[0]

    def author(self, parts: Sequence[str], problem: str) -> str | None:
        """The first part that says something else than the problem and how files are kept."""
        # A browser saves a second download as "NAME (1)".
        cleaned = [unicodedata.normalize("NFC", re.sub(r" ?\(\d\)$", "", part)) for part in parts]
        if self._level:
            return cleaned[self._level - 1] if self._level <= len(cleaned) else None
        names = sorted(self._names[problem], key=len, reverse=True)
        spelled = "|".join(r"[\W_]*".join(map(re.escape, name)) for name in names)
        mention = rf"(?i)(?<![^\W\d_])(?:{spelled})(?![^\W\d_])"
        naming = [part for part in cleaned if self._mentions(part).get(problem) == 2]
        naming = naming or [part for part in cleaned if problem in self._mentions(part)][-1:]
        others = [part for part in cleaned if part not in naming]
        for part in (*others, *(re.sub(mention, "", part).strip(" ._-[]()") for part in naming)):
            pieces = re.split(r"[\s.()\[\]]|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", fold(part))
            is_id = re.fullmatch(r"\d+", part) and part in others
            if is_id or not all(re.fullmatch(_NOT_A_NAME, piece) for piece in pieces):
                return part
        return None

    def place(self, path: str, *, is_folder: bool = False) -> Submission | Unplaced:
        stem = path if is_folder else os.path.splitext(path.removesuffix(".txt"))[0]
        parts = stem.split(os.sep)
        if len(parts) < self._level:
            return Unplaced(path, f"its path has no part {self._level} to be the author")
        try:
            problem = self._only or self._problem(parts)
            return Submission(path, problem, self.author(parts, problem) or self._top)
        except _Unclear as reason:
            return Unplaced(path, str(reason))

    def is_one_program(self, folder: str, files: Sequence[str]) -> bool:
        """A main file with helpers, in a folder whose path already says problem and author."""
        stems = [os.path.splitext(name)[0] for name in files]
        placed = self.place(folder, is_folder=True)
        return (
            len(files) > 1
            and [stem.lower() for stem in stems].count("main") == 1
            and isinstance(placed, Submission)
            and bool(self.author(folder.split(os.sep), placed.problem))
            and not any(
                _holds(_words(s), n) for s in stems for ns in self._names.values() for n in ns
            )
        )


def _is_code_as_text(path: Path, languages: Languages) -> bool:
    """As Notepad saves it: king.txt, or king.py.txt."""
    try:
        return path.suffix.lower() == ".txt" and bool(read_source(languages, path))
    except BadInput:
        return False


def find_submissions(
    top: Path, placer: Placer, languages: Languages
) -> Iterator[Submission | Unplaced]:
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(top, onerror=unreadable.append):
        here = os.path.relpath(parent, top)
        entries = sorted((n for n in folders + names if not is_litter(n)), key=natural_key)
        links = [name for name in entries if os.path.islink(os.path.join(parent, name))]
        folders[:] = [name for name in entries if name in set(folders) - {"node_modules", *links}]
        files = [name for name in entries if name not in folders and name not in links]
        code = [
            name for name in files if languages.by_extension(name) or name.endswith((".h", ".hpp"))
        ]
        kinds = {language.id for name in code if (language := languages.by_extension(name))}
        if here != "." and len(kinds) == 1 and placer.is_one_program(here, code):
            folders.clear()
            yield placer.place(here, is_folder=True)
            continue
        for name in links + files:
            path = os.path.normpath(os.path.join(here, name))
            if name in links:
                yield Unplaced(path, "it is a link, which could point anywhere")
            elif languages.by_extension(name) or _is_code_as_text(Path(parent, name), languages):
                yield placer.place(path)
            elif "." in name and not re.search(_NOT_CODE, name):
                yield Unplaced(path, "its language is not known")
    for error in unreadable:
        yield Unplaced(os.path.relpath(error.filename, top), error.strerror or "it cannot be read")


def doubtful_authors(submissions: Iterable[Submission]) -> list[str]:
    """Those with one problem solved in several folders: perhaps a class, and not a person."""
    folders: dict[tuple[str, str], set[str]] = {}
    for path, problem, author in submissions:
        folders.setdefault((author, problem), set()).add(os.path.dirname(path))
    return list(dict.fromkeys(author for (author, _), own in folders.items() if len(own) > 1))
