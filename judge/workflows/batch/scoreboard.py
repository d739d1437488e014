"""Ranks the authors of a batch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.model.result import Verdict
from judge.workflows.batch.grading import Graded


class Standing(NamedTuple):
    rank: int
    author: str
    total: float
    counted: dict[str, Graded]
    """For each problem, the attempt that counts."""


class Scoreboard(NamedTuple):
    problems: list[str]
    rows: list[Standing]
    by_points: bool

    @property
    def counted_paths(self) -> set[str]:
        return {each.submission.path for row in self.rows for each in row.counted.values()}


def scoreboard(
    graded: Sequence[Graded], authors: Iterable[str], problems: Iterable[str], *, takes_last: bool
) -> Scoreboard:
    """If any problem has points the total is in points, with 100 for a pass without them."""
    by_points = any(each.points is not None for each in graded)

    def worth(each: Graded) -> float:
        passed = (100 if by_points else 1) if each.verdict is Verdict.AC else 0
        return passed if each.points is None else each.points

    def merit(each: Graded) -> tuple[float, ...]:
        return each.submission.order if takes_last else (worth(each), each.verdict is Verdict.AC)

    counted: dict[str, dict[str, Graded]] = {author: {} for author in authors}
    for each in graded:
        own, slug = counted[each.submission.author], each.submission.problem
        own[slug] = max(own.get(slug, each), each, key=merit)
    totals = {author: sum(map(worth, own.values())) for author, own in counted.items()}
    rows: list[Standing] = []
    for place, author in enumerate(sorted(counted, key=lambda name: (-totals[name], name)), 1):
        rank = rows[-1].rank if rows and rows[-1].total == totals[author] else place
        rows.append(Standing(rank, author, totals[author], counted[author]))
    return Scoreboard(sorted(problems), rows, by_points)
