"""Ranks the authors of a batch."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.model.result import Verdict
from judge.workflows.batch.grading import Graded


class Scoreboard(NamedTuple):
    problems: list[str]
    rows: list[tuple[int, str, float, dict[str, Graded]]]
    """Rank, author, total, and the best submission for each problem."""
    by_points: bool


def scoreboard(graded: Sequence[Graded]) -> Scoreboard:
    """If any problem has points the total is in points, with 100 for a pass without them."""
    by_points = any(each.points is not None for each in graded)

    def worth(each: Graded) -> float:
        passed = (100 if by_points else 1) if each.verdict is Verdict.AC else 0
        return passed if each.points is None else each.points

    best: dict[str, dict[str, Graded]] = {}
    for each in graded:
        own, slug = best.setdefault(each.submission.author, {}), each.submission.problem
        own[slug] = max(
            own.get(slug, each), each, key=lambda s: (worth(s), s.verdict is Verdict.AC)
        )
    totals = {author: sum(map(worth, own.values())) for author, own in best.items()}
    rows: list[tuple[int, str, float, dict[str, Graded]]] = []
    for place, author in enumerate(sorted(best, key=lambda name: (-totals[name], name)), 1):
        rank = rows[-1][0] if rows and rows[-1][2] == totals[author] else place
        rows.append((rank, author, totals[author], best[author]))
    return Scoreboard(sorted({each.submission.problem for each in graded}), rows, by_points)
