"""What a check finds."""

import os
import re
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import BadInput, JudgeError
from judge.model.problem import Solution
from judge.model.result import Evidence, Result
from judge.workflows.check.headroom import Advice


class Severity(IntEnum):
    """Each is also the exit code that it calls for."""

    WARNING = 0
    FAILED = 1
    BAD_PROBLEM = 2
    JUDGE_FAILED = 3


class Finding(NamedTuple):
    severity: Severity
    path: Path
    message: str
    line: int | None = None
    evidence: Evidence | None = None


class Item(NamedTuple):
    """One thing that was checked: a problem's spec, its data, or a solution."""

    name: str
    findings: tuple[Finding, ...]
    solution: Solution | None = None
    result: Result | None = None
    skipped: bool = False

    @property
    def severity(self) -> Severity:
        return max((finding.severity for finding in self.findings), default=Severity.WARNING)


class Section(NamedTuple):
    slug: str
    items: tuple[Item, ...]
    advice: Advice | None = None


def finding_for(error: JudgeError, path: Path) -> Finding:
    severity = Severity.BAD_PROBLEM if isinstance(error, BadInput) else Severity.JUDGE_FAILED
    placed = re.match(r"(?s)(/.*?)(?::(\d+):\d+)?: (.*)", str(error))
    if placed and os.path.lexists(placed[1]):
        return Finding(severity, Path(placed[1]), placed[3], int(placed[2]) if placed[2] else None)
    return Finding(severity, path, str(error))


def unavailable(path: Path, why: JudgeError, allow_missing: bool) -> Finding:
    reason = str(why).removeprefix(f"{path}: ")
    if allow_missing:
        return Finding(Severity.WARNING, path, f"Skipped: {reason}")
    advice = "To go on without it, give --allow-missing-toolchains."
    return Finding(Severity.JUDGE_FAILED, path, f"Not checked: {reason} {advice}")
