"""Reads paths that no pattern is known for, and says which pattern each amounts to."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from judge.workflows.batch.patterns import Reading, as_pattern, stem_of, without_zips
from judge.workflows.batch.problem_names import ProblemNames, is_filing, is_remark

_ATTEMPT = re.compile(
    r"(?i)(?:[ ._-]*\(\d{1,2}\)|[ ._(-]+(?:(?:v|ver|try|attempt|rev)[ _-]?\d{1,2}|\d차"
    r"|final|fixed|(?<! )new|(?<! )old|copy|resubmit|최종|수정본?|복사본|재제출)\)?)+$"
)
_CLASS = re.compile(r"(?i)(\d ?학년 ?)?\d+ ?[반조]|(period|section|class|group|team)[ _-]?\w")
_EDGES = " ._-[]()"


class Candidate(NamedTuple):
    """Text of a path that may be its author."""

    name: str
    place: int
    pattern: str
    is_telling: bool
    """Whether it is a folder, or stands before the problem's name. Others are often remarks."""


def split_attempt(name: str) -> tuple[str, str]:
    """Such as the "(1)" of a second download, or "_v2"."""
    match = _ATTEMPT.search(name)
    return (name[: match.start()], match[0]) if match and match.start() else (name, "")


def parts_of(path: str, *, is_folder: bool) -> list[str]:
    return (without_zips(path) if is_folder else stem_of(without_zips(path))).split("/")


def _marked(text: str, author: str) -> str:
    before, _, after = text.partition(author)
    return f"{as_pattern(before)}{{author}}{as_pattern(after)}"


def _beside_the_name(part: str, place: int, mention: str) -> tuple[Candidate | None, str]:
    """With what follows the problem's name and may tell the attempt."""
    before, *others = re.split(mention, part)
    after = re.sub(r"^번", "", "".join(others))
    remark, dash, signed = after.rpartition(" - ")
    if not is_filing(before) and not (dash and is_remark(before)):
        name, rest = before.strip(_EDGES), "*" if others and any(others) else ""
        return Candidate(name, place, f"{_marked(before, name)}{{problem}}{rest}", True), after
    if is_filing(after):
        return None, after
    name = (signed if dash and is_remark(remark) else after).strip(_EDGES)
    pattern = f"{'*' if before else ''}{{problem}}{_marked(''.join(others), name)}"
    return Candidate(name, place, pattern, bool(dash)), remark


class PathGuess:
    """Where paths rarely name the problem, a folder such as "Martin King" is a person."""

    def __init__(
        self,
        given: Sequence[str],
        problem: str,
        names: ProblemNames,
        *,
        is_folder: bool,
        is_rare: bool,
    ) -> None:
        self.problem, self._given, self._is_folder = problem, tuple(given), is_folder
        self._parts, attempts = zip(*map(split_attempt, given), strict=True)
        sureness = [names.mentions(part).get(problem, 0) for part in self._parts]
        weak = [at for at, level in enumerate(sureness) if level]
        weak = [at for at in weak if at == len(given) - 1 or not is_rare]
        self._naming = [at for at, level in enumerate(sureness) if level == 2] or weak[-1:]
        self._attempt = "".join(attempts)
        self.candidates = [
            Candidate(part, at, "{author}", is_folder or at < len(given) - 1)
            for at, part in enumerate(self._parts)
            if at not in self._naming and (part.isdigit() or not is_filing(part))
        ]
        name = names.regex([problem])
        mention = rf"(?:(?<![^\W\d_])|(?=\d)){name}(?:(?![^\W\d_])|(?<=\d))"
        for at in self._naming:
            beside, attempt = _beside_the_name(self._parts[at], at, mention)
            self.candidates += [beside] if beside else []
            self._attempt = attempt + self._attempt

    @property
    def chain(self) -> tuple[Candidate, ...]:
        """The first candidate, and those after it that could be people in that one's group."""
        later = (c for c in self.candidates[1:] if c.is_telling and not is_remark(c.name))
        chain = *self.candidates[:1], *later
        return tuple(dropwhile(lambda each: _CLASS.fullmatch(each.name), chain)) or chain[-1:]

    def reading(self, level: int, groups: int) -> Reading:
        """The author is the part at the level, from 1, or else the first after so many groups."""
        shown = [
            "{problem}" if [at] == self._naming[-1:] else "*" for at in range(len(self._parts))
        ]
        author = self.chain[: groups + 1][-1] if self.candidates else None
        if level:
            author = Candidate(self._parts[level - 1], level - 1, "{author}", True)
        if author:
            if "{problem}" in author.pattern:
                shown = ["*"] * len(shown)
            shown[author.place] = author.pattern
        above = self._parts[: author.place if author else 0]
        return Reading(
            "/".join(shown) + ("" if self._is_folder else ".*"),
            author.name if author else "",
            self._given,
            self._is_folder or not author or author.place < len(shown) - 1,
            " ".join(filter(_CLASS.fullmatch, above)),
            self._attempt,
        )


def levels_of_groups(guesses: Iterable[PathGuess]) -> int:
    """A folder is a group of people if several names below it have solved the same problem."""
    chains = [(each.problem, tuple(c.name for c in each.chain)) for each in guesses]
    level = 0
    while True:
        below: dict[object, set[tuple[str, ...]]] = {}
        for problem, chain in chains:
            if rest := chain[level + 1 :]:
                below.setdefault((problem, chain[: level + 1]), set()).add(rest)
        grouped = (len(below.get((p, chain[: level + 1]), ())) > 1 for p, chain in chains)
        if 2 * sum(grouped) <= len(chains):
            return level
        level += 1
