"""Works out, for each file of a class, whose solution it is and to which problem."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.languages.source import read_source
from judge.languages.table import Languages
from judge.model.errors import BadInput
from judge.workflows.batch.guessing import parts_of
from judge.workflows.batch.patterns import CLASSROOM, Pattern, Reading, first_reading
from judge.workflows.batch.problem_names import NO_PROBLEM, ProblemNames, Unclear, is_remark
from judge.workflows.batch.reader import GUESSED, STATED, Found, PathReader, Wishes
from judge.workflows.batch.submissions import (
    Submission,
    Unplaced,
    attempt_order,
    is_main,
    looks_like_a_test,
    modules_of,
)
from judge.workflows.batch.tree import File, Tree

UNKNOWN_LANGUAGE = "its language is not known"
NO_CODE = "it is no source code, and its author has no solution"
_DOCUMENT = r"(?i)\.(pdf|docx?|hwpx?|odt|rtf|pptx?|ipynb|exe|class|jar|rar|7z|alz)$"
_PICTURE = r"(?i)\.(png|jpe?g|heic)$"
_NOT_CODE = r"(?i)\.(md|txt|in|out|ans|json|ya?ml|csv|html|pdf|png|jpg|class|o|exe|h|hpp|xml|iml)$"
_RECEIPT = r"_attempt_[\d-]+\.txt$"


class Placement(NamedTuple):
    layout: str
    """A platform's name, GUESSED or STATED."""
    patterns: dict[str, int]
    """With how many solutions each placed, the commonest first."""
    submissions: list[Submission]
    unplaced: list[Unplaced]
    authors: list[str]
    """Also those with no solution."""
    doubtful_authors: list[str]


def _doubtful_authors(submissions: Iterable[Submission]) -> list[str]:
    """Those with one problem solved in several folders: perhaps a class, and not a person."""
    folders: dict[tuple[str, str], set[str]] = {}
    for each in submissions:
        folders.setdefault((each.author, each.problem), set()).add(os.path.dirname(each.path))
    return list(dict.fromkeys(author for (author, _), own in folders.items() if len(own) > 1))


class _Placer:
    def __init__(
        self, tree: Tree, names: ProblemNames, languages: Languages, wishes: Wishes
    ) -> None:
        self._tree, self._languages, self._roster = tree, languages, wishes.roster
        self._reader = PathReader(tree, names, languages, wishes)
        self._is_a_free_guess = self._reader.layout == GUESSED and not (
            wishes.level or wishes.roster
        )
        self._unplaced = {file.path: file.fault for file in tree.files if file.fault}
        self._folders: dict[str, list[File]] = {}
        for file in (file for file in tree.files if not file.fault):
            self._folders.setdefault(os.path.dirname(file.path), []).append(file)
        self._names: dict[str, str] = {}
        """For each author as a path spells it."""
        self._ids: dict[str, set[str]] = {}

    def _is_code(self, file: File) -> bool:
        """Also as Notepad saves it: king.txt, or king.py.txt."""
        with suppress(BadInput):
            if file.path.lower().endswith(".txt") and not re.search(_RECEIPT, file.path):
                return bool(read_source(self._languages, file.location))
        return bool(self._languages.by_extension(file.path))

    def _as_one_program(self, folder: str, files: Sequence[File]) -> Found | None:
        """A main file with helpers, in a folder whose path already says problem and author."""
        rows = {file: self._languages.by_extension(file.path) for file in files}
        code = [file for file in files if rows[file] or file.path.endswith((".h", ".hpp"))]
        has_one_main = len(code) > 1 and sum(is_main(file.path) for file in code) == 1
        if not (folder and has_one_main and self._reader.layout == GUESSED):
            return None
        is_one_language = len({row.id for row in rows.values() if row}) == 1
        with suppress(Unclear):
            if is_one_language and not any(map(self._reader.names_a_problem, code)):
                found = self._reader.read(File(folder, code[0].location.parent), is_folder=True)
                return found if found.reading.author else None
        return None

    def _solutions(self) -> Iterator[Found]:
        program = None
        for folder, files in self._folders.items():
            if program and folder.startswith(f"{program.file.path}/"):
                continue
            if program := self._as_one_program(folder, files):
                yield program
                continue
            for file in files:
                try:
                    if self._is_code(file):
                        yield self._reader.read(file)
                    elif "." in os.path.basename(file.path) and not re.search(_NOT_CODE, file.path):
                        raise Unclear(UNKNOWN_LANGUAGE)
                except Unclear as reason:
                    self._unplaced[file.path] = str(reason)

    def _sender(self, file: File, usual: Sequence[Pattern]) -> Reading | None:
        """Of a file that is no solution. Without a known layout, only a document counts."""
        if self._reader.patterns:
            return first_reading(self._reader.patterns, file.path)
        if re.search(_PICTURE, file.path):
            return first_reading(usual, file.path) if self._reader.names_a_problem(file) else None
        if not (re.search(_DOCUMENT, file.path) or file.path.lower().endswith(".zip")):
            return None
        try:
            return self._reader.read(file).reading
        except Unclear as reason:
            return first_reading(usual, file.path) if str(reason) == NO_PROBLEM else None

    def _senders(self, found: Sequence[Found]) -> list[tuple[File, Reading]]:
        taken = {each.file for each in found}
        common = Counter(each.reading.pattern for each in found).most_common(1)
        usual = []
        with suppress(BadInput):  # too deep a path for a pattern
            usual = [Pattern(p, self._reader.names) for p, _ in common if "{author}/" in p]
        readings = ((f, self._sender(f, usual)) for f in self._tree.files if f not in taken)
        return [(file, reading) for file, reading in readings if reading and reading.author]

    def _meet(self, readings: Iterable[Reading]) -> None:
        """In a file's name, spacing makes no other person, nor does al_2 if there is an al."""
        readings = list(readings)
        spellings = {"".join(each.author.split()): each.author for each in reversed(readings)}
        for reading in readings:
            name = reading.author
            if not (self._reader.is_platform or reading.has_own_folder):
                cuts = (name[: sign.start()] for sign in re.finditer(r"[ _-]+(\d|\w\w)", name))
                bases = (each for each in cuts if is_remark(name.removeprefix(each)))
                known = (spellings.get("".join(each.split())) for each in (*bases, name))
                name = next(filter(None, known), name)
            self._names[reading.author] = name
            self._ids.setdefault(name, set()).update([reading.id] if reading.id else [])

    def _author(self, file: File, reading: Reading) -> str | None:
        """Namesakes are told apart by their ids, or their classes."""
        name = self._names[reading.author]
        has_namesakes = len(self._ids[name]) > 1 and bool(reading.id)
        if not self._roster:
            return f"{name} ({reading.id})" if has_namesakes else name or self._tree.name
        is_guessed = self._reader.layout == GUESSED
        every = parts_of(file.path, is_folder=False) if is_guessed else []
        parts = [part for part in every if not self._reader.names.mentions(part)]
        try:
            student = self._roster.student(name or self._tree.name, reading.id, parts)
            if has_namesakes and not self._roster.shares_numbers(student, reading.id):
                raise Unclear(f"several people are called '{name}', and the roster lacks their ids")
        except Unclear as reason:
            self._unplaced[file.path] = str(reason)
            return None
        return student

    def _without_starter_files(self, own: list[Found]) -> list[Found]:
        """Of one author's files for one problem."""
        kept = [each for each in own if not looks_like_a_test(each.file.path)]
        if self._reader.layout != CLASSROOM:
            left = (each.file.path for each in own if kept and each not in kept)
            self._unplaced |= dict.fromkeys(left, "it looks like a test")
            return kept or own
        named = (e for e in kept if self._reader.names_a_problem(e.file) or is_main(e.file.path))
        return list(named) or kept

    def _submission(self, found: Found, author: str) -> Submission:
        (path, location, _), reading = found.file, found.reading
        beside = self._folders.get(os.path.dirname(path), []) if reading.has_own_folder else []
        modules = modules_of(location, [each.location for each in beside]) if beside[1:] else ()
        name = self._names[reading.author]
        ending = reading.author[len(name) :] if reading.author.startswith(name) else ""
        order = attempt_order(reading.attempt + ending, location)
        return Submission(path, found.problem, author, location, order, modules)

    def placement(self) -> Placement:
        found = list(self._solutions())
        senders = self._senders(found)
        self._meet([*(each.reading for each in found), *(each for _, each in senders)])
        grouped: dict[tuple[str, str], list[Found]] = {}
        for each in found:
            if author := self._author(each.file, each.reading):
                grouped.setdefault((author, each.problem), []).append(each)
        placed = {
            each: self._submission(each, author)
            for (author, _), own in grouped.items()
            for each in self._without_starter_files(own)
        }
        modules = {path for each in placed.values() for path in each.modules}
        kept = [
            each
            for each in filter(placed.__contains__, found)
            if each.file.location not in modules
            or self._reader.names_a_problem(each.file)
            or is_main(each.file.path)
        ]
        solvers = {placed[each].author for each in kept}
        authors = {author for author, _ in grouped}
        for file, reading in senders:
            if (author := self._author(file, reading)) and author not in solvers:
                authors.add(author)
                is_document = re.search(_DOCUMENT, file.path) and not file.fault
                if is_document or file.path not in self._unplaced:
                    self._unplaced[file.path] = NO_CODE
        files = (file for file in self._tree.files if file.location not in modules)
        return Placement(
            self._reader.layout,
            dict(Counter(each.reading.pattern for each in kept).most_common()),
            [placed[each] for each in kept],
            [Unplaced(f.path, self._unplaced[f.path]) for f in files if f.path in self._unplaced],
            self._roster.students if self._roster else sorted(authors),
            _doubtful_authors(placed[each] for each in kept) if self._is_a_free_guess else [],
        )


def place(
    tree: Tree, names: ProblemNames, languages: Languages, wishes: Wishes, *, is_zip: bool
) -> Placement:
    """One folder that holds everything may stand for the zip, or for a platform's download."""
    whole = _Placer(tree, names, languages, wishes).placement()
    if not (inner := tree.unwrapped()) or whole.layout not in (GUESSED, STATED):
        return whole
    within = place(inner, names, languages, wishes, is_zip=False)
    is_platform = within.layout not in (GUESSED, STATED)
    if is_zip and (is_platform or len(within.submissions) >= len(whole.submissions)):
        return within
    if not is_platform:
        return whole
    top = tree.files[0].path.partition("/")[0]
    return within._replace(
        patterns={f"{top}/{text}": count for text, count in within.patterns.items()},
        submissions=[each._replace(path=f"{top}/{each.path}") for each in within.submissions],
        unplaced=[each._replace(path=f"{top}/{each.path}") for each in within.unplaced],
    )
