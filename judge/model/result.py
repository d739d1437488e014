"""What became of a solution."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from judge.model.limits import Limits


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    PE = "PE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"

    @property
    def meaning(self) -> str:
        return {
            "AC": "Accepted",
            "WA": "Wrong answer",
            "PE": "Presentation error",
            "TLE": "Time limit exceeded",
            "MLE": "Memory limit exceeded",
            "OLE": "Output limit exceeded",
            "RE": "Runtime error",
            "CE": "Compile error",
            "JE": "Judge error",
        }[self]


class Excerpt(NamedTuple):
    """A bounded piece of a text of any size."""

    text: str
    size: int
    """Bytes in the whole text."""
    cut: bool = False
    first_line: int = 1
    mark: tuple[int, int] | None = None
    """Where in `text` the first difference is: line and column, from 0."""


class Evidence(NamedTuple):
    """What a person needs to see about a failed case."""

    input: Excerpt
    expected: Excerpt | None = None
    actual: Excerpt | None = None
    stderr: Excerpt | None = None
    transcript: Excerpt | None = None
    picture: str = ""


@dataclass(frozen=True)
class CaseResult:
    name: str
    verdict: Verdict
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    message: str = ""
    evidence: Evidence | None = None
    points: float | None = None
    """The score that the checker gave, if any."""
    share: float | None = None
    """The part of the case's points that the checker gave, if any."""


class Score(NamedTuple):
    name: str
    points: float
    maximum: float | None
    passed: bool
    note: str = ""
    groups: tuple["Score", ...] = ()


@dataclass(frozen=True)
class Result:
    problem: str
    solution: str
    language: str
    verdict: Verdict
    message: str
    limits: Limits
    """As applied: after language allowances and any time scale."""
    cases: tuple[CaseResult, ...] = ()
    total_cases: int = 0
    notes: tuple[str, ...] = ()
    sandbox_gaps: tuple[str, ...] = ()
    """What the sandbox could not enforce; empty under full protection."""
    score: Score | None = None

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def failure(self) -> CaseResult | None:
        """The case that decided the verdict, if one did."""
        return next((case for case in self.cases if case.verdict is not Verdict.AC), None)

    @property
    def cpu_ms(self) -> float:
        return max((case.cpu_ms for case in self.cases), default=0)

    @property
    def memory_kib(self) -> int:
        return max((case.memory_kib for case in self.cases), default=0)
