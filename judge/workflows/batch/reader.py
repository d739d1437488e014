"""Reads author and problem from a path: by the teacher's patterns, a platform's, or a guess."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.languages.table import Languages
from judge.workflows.batch.guessing import PathGuess, levels_of_groups, parts_of, split_attempt
from judge.workflows.batch.patterns import Pattern, Reading, first_reading, recognise, stem_of
from judge.workflows.batch.problem_names import ProblemNames, Unclear
from judge.workflows.batch.roster import Roster
from judge.workflows.batch.tree import File, Tree

GUESSED, STATED = "guessed", "stated"
NO_MATCH = "its path does not fit the pattern"
NOT_CHOSEN = "it is for a problem that was not chosen"


class Wishes(NamedTuple):
    """What the teacher has said."""

    problems: Sequence[str] = ()
    patterns: Sequence[str] = ()
    level: int = 0
    roster: Roster | None = None


class Found(NamedTuple):
    file: File
    reading: Reading
    problem: str


class PathReader:
    def __init__(
        self, tree: Tree, names: ProblemNames, languages: Languages, wishes: Wishes
    ) -> None:
        self._languages = languages
        self.names, self._top, self._wishes = names, tree.name, wishes
        self.patterns = [Pattern(text, names) for text in wishes.patterns]
        self.layout = STATED if self.patterns else GUESSED
        if not (self.patterns or wishes.level):
            self.layout, self.patterns = recognise(tree.files, names) or (GUESSED, [])
        self.is_platform = self.layout not in (GUESSED, STATED)
        self._only = wishes.problems[0] if len(wishes.problems) == 1 else None
        naming = sum(map(self._names_the_only_one, tree.files)) if self._only else 0
        self._is_filed_by_problem = naming > 0
        self._is_naming_rare = bool(self._only) and 2 * naming <= len(tree.files)
        self._groups = 0 if self.patterns else levels_of_groups(self._guesses(tree))

    def _names_the_only_one(self, file: File) -> bool:
        reading = first_reading(self.patterns, file.path)
        parts = reading.about_the_problem if reading else parts_of(file.path, is_folder=False)
        return any(self._only in self.names.mentions(part) for part in parts)

    def _problem(self, parts: Sequence[str]) -> str:
        """With one problem chosen, all is for it, unless the tree is filed by problem."""
        named = {
            problem
            for part in parts
            for problem, sureness in self.names.mentions(part).items()
            if sureness > 1 or part == parts[-1]
        }
        if self._only and not (named - {self._only} and self._is_filed_by_problem):
            return self._only
        problem = self.names.named_by(
            parts if any(map(self.names.mentions, parts)) else [self._top]
        )
        if self._wishes.problems and problem not in self._wishes.problems:
            raise Unclear(NOT_CHOSEN)
        return problem

    def _by_pattern(self, file: File) -> Found:
        if not (reading := first_reading(self.patterns, file.path)):
            raise Unclear(NO_MATCH)
        if not reading.attempt:
            author, attempt = split_attempt(reading.author)
            own = split_attempt(stem_of(os.path.basename(file.path)))[1]
            reading = reading._replace(author=author, attempt=attempt or own)
        return Found(file, reading, self._problem(reading.about_the_problem))

    def _guess(self, file: File, *, is_folder: bool) -> PathGuess:
        parts = parts_of(file.path, is_folder=is_folder)
        if len(parts) < self._wishes.level:
            raise Unclear(f"its path has no part {self._wishes.level} to be the author")
        problem, is_rare = self._problem(parts), self._is_naming_rare
        return PathGuess(parts, problem, self.names, is_folder=is_folder, is_rare=is_rare)

    def _guesses(self, tree: Tree) -> Iterator[PathGuess]:
        for file in (each for each in tree.files if self._languages.by_extension(each.path)):
            with suppress(Unclear):
                yield self._guess(file, is_folder=False)

    def read(self, file: File, *, is_folder: bool = False) -> Found:
        """Raises Unclear."""
        if self.patterns:
            found = self._by_pattern(file)
        else:
            guess = self._guess(file, is_folder=is_folder)
            found = Found(file, guess.reading(self._wishes.level, self._groups), guess.problem)
        _, author, parts, *_ = found.reading
        if not self.is_platform and (self._is_filed_by_problem or not self._only):
            self.names.rule_out_other_judges(found.problem, parts)
        if not (self._only or self.is_platform):
            self.names.rule_out_namesakes(found.problem, parts, author)
        return found

    def names_a_problem(self, file: File) -> bool:
        """By its own name, and not by a folder's."""
        return bool(self.names.mentions(stem_of(os.path.basename(file.path))))
