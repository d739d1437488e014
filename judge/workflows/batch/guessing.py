"""Reads a path that no pattern is known for, and says which pattern that amounts to."""

import re
from collections.abc import Sequence

from judge.workflows.batch.patterns import Reading, as_pattern, stem_of, without_zips
from judge.workflows.batch.problem_names import ProblemNames, is_filing

_ATTEMPT = re.compile(
    r"(?i)(?:[ ._-]*\(\d{1,2}\)|[ ._-]+(?:(?:v|ver|try|attempt|rev)[ _-]?\d{1,2}|\d차"
    r"|final|fixed|new|old|copy|resubmit|최종|수정본?|복사본|재제출))+$"
)


def split_attempt(name: str) -> tuple[str, str]:
    """Such as the "(1)" of a second download, or "_v2"."""
    match = _ATTEMPT.search(name)
    return (name[: match.start()], match[0]) if match and match.start() else (name, "")


def _marked(text: str, author: str) -> str:
    return "{author}".join(map(as_pattern, text.split(author, 1))) if author else as_pattern(text)


def _around_the_name(part: str, problem: str, names: ProblemNames) -> tuple[str, str, str]:
    """The author that stands beside the problem's name, the attempt, and the part's pattern."""
    mention = rf"(?<![^\W\d_])(?:{names.regex([problem])})(?![^\W\d_])"
    before, *others = re.split(mention, part)
    after, edges = "".join(others), " ._-[]()"
    if is_filing(before) and is_filing(after):
        return "", after, "{problem}"
    if is_filing(before):
        author = after.strip(edges)
        return author, "", f"{'*' if before else ''}{{problem}}{_marked(after, author)}"
    author = before.strip(edges)
    return author, after, f"{_marked(before, author)}{{problem}}{'*' if after else ''}"


def _naming(parts: Sequence[str], problem: str, names: ProblemNames, is_rare: bool) -> list[str]:
    sure = [part for part in parts if names.mentions(part).get(problem) == 2]
    possible = parts[-1:] if is_rare else parts
    return sure or [part for part in possible if problem in names.mentions(part)][-1:]


def parts_of(path: str, *, is_folder: bool) -> list[str]:
    return (without_zips(path) if is_folder else stem_of(without_zips(path))).split("/")


def guess(
    given: Sequence[str],
    problem: str,
    names: ProblemNames,
    level: int,
    *,
    is_folder: bool,
    is_rare: bool,
) -> Reading:
    """The author is the first part that says something else than the problem and how files are
    kept, unless its level, from 1, is given. Where paths rarely name the problem, a folder such
    as "Martin King" is a person."""
    parts, attempts = zip(*map(split_attempt, given), strict=True)
    naming, attempt = _naming(parts, problem, names, is_rare), "".join(attempts)
    shown = ["{problem}" if [part] == naming[-1:] else "*" for part in parts]
    others = (
        at
        for at, part in enumerate(parts)
        if part not in naming and (part.isdigit() or not is_filing(part))
    )
    author, place = "", level - 1 if level else next(others, None)
    if place is not None:
        author, shown[place] = parts[place], "{author}"
    for at in (at for at, part in enumerate(parts) if part in naming and at != place):
        beside, after, pattern = _around_the_name(parts[at], problem, names)
        attempt = after + attempt
        if beside and not author:
            author, place, shown[at] = beside, at, pattern
    last = max((at for at, each in enumerate(shown) if "{problem}" in each), default=0)
    pattern = "/".join(
        s if at >= last else s.replace("{problem}", "*") for at, s in enumerate(shown)
    )
    is_own = is_folder or place is None or place < len(parts) - 1
    return Reading(pattern + ("" if is_folder else ".*"), author, tuple(given), is_own, "", attempt)
