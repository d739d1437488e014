"""Asks a Kattis package's own grader for a group's verdict and score."""

import re
from collections.abc import Sequence

from judge.checkers.protocols.base import parse_score
from judge.grading.helpers import Helpers
from judge.model.errors import JudgeFailure
from judge.model.problem import Group, Problem
from judge.model.result import Verdict

_NAMES = {Verdict.RE: "RTE", Verdict.PE: "WA"}
_ANSWER = re.compile(r"(AC|WA|TLE|RTE|MLE|OLE)\s+(\S+)\s*")


def ask_grader(
    helpers: Helpers, problem: Problem, group: Group, members: Sequence[tuple[Verdict, float]]
) -> tuple[Verdict, float]:
    assert group.grader
    grader = helpers.get(problem, group.grader, "grader")
    lines = "".join(f"{_NAMES.get(verdict, verdict)} {points}\n" for verdict, points in members)
    said = helpers.run(grader, group.grader_args, lines.encode()).stdout.decode(errors="replace")
    if not (answer := _ANSWER.fullmatch(said)):
        raise JudgeFailure(
            f"{grader.title} must print a verdict and a score for {group.name}, "
            f"but printed '{said.strip()[:80]}'."
        )
    return Verdict(answer[1].replace("RTE", "RE")), parse_score(answer[2], "its output")
