"""How checkers and interactors made for Kattis or testlib are called, and what they answer."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from judge.checkers.compare import Mismatch
from judge.model.errors import JudgeFailure
from judge.model.result import Verdict

MAX_MESSAGE = 4000
_VERDICTS = {
    "kattis": {42: Verdict.AC, 43: Verdict.WA},
    "testlib": {
        0: Verdict.AC,
        1: Verdict.WA,
        2: Verdict.PE,
        4: Verdict.PE,
        7: Verdict.WA,
        8: Verdict.WA,
    },
}
EXIT_CODE_ADVICE = {
    "kattis": "It must exit with 42 to accept or 43 to reject; 'protocol: testlib' is for 0 and 1.",
    "testlib": "It must exit with 0 to accept or 1 to reject.",
}
_TESTLIB_POINTS = 7
_CRASH = r"^(Traceback \(most recent|Exception in thread |Node\.js v\d|goroutine \d+ \[)"
"""These runtimes exit with 1 or 2 on an uncaught error, which would pass for WA or PE."""


class Ruling(NamedTuple):
    verdict: Verdict
    message: str = ""
    mismatch: Mismatch | None = None
    points: float | None = None
    share: float | None = None
    next_input: bytes | None = None


class Desk(NamedTuple):
    """The files that a checker is given, in a folder that the solution cannot see."""

    input: Path
    answer: Path
    output: Path
    feedback: Path


def arguments(protocol: str, desk: Desk, extra: tuple[str, ...]) -> list[str]:
    """For Kattis the output comes on standard input. A testlib interactor writes `output`."""
    if protocol == "kattis":
        return [str(desk.input), str(desk.answer), f"{desk.feedback}/", *extra]
    return [str(desk.input), str(desk.output), str(desk.answer)]


def _feedback(desk: Desk, name: str) -> str | None:
    """Of a long file its end, where the reason for a rejection is."""
    path = desk.feedback / name
    if not path.is_file():
        return None
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - MAX_MESSAGE))
        return file.read().decode(errors="replace").strip()


def _number(text: str | None, where: str) -> float | None:
    try:
        if text is None or math.isfinite(float(text)):
            return None if text is None else float(text)
    except ValueError:
        pass
    raise JudgeFailure(f"the checker gave '{(text or '')[:40]}' in {where}, which is not a number.")


def read_ruling(protocol: str, exit_code: int, stderr: str, desk: Desk) -> Ruling | None:
    """None if the exit code is none of the protocol's verdicts."""
    verdict = _VERDICTS[protocol].get(exit_code)
    if verdict is None:
        return None
    said = stderr.strip()[-MAX_MESSAGE:]
    if protocol == "testlib":
        if re.search(_CRASH, stderr, re.MULTILINE):
            return None
        if exit_code != _TESTLIB_POINTS:
            return Ruling(verdict, said)
        share = _number([*said.split(), "", ""][1], "its message")
        return Ruling(Verdict.AC if share == 1 else Verdict.WA, said, share=share)
    messages = (_feedback(desk, name) for name in ("judgemessage.txt", "teammessage.txt"))
    following = desk.feedback / "nextpass.in"
    next_input = following.read_bytes() if following.exists() else None
    following.unlink(missing_ok=True)
    if next_input is not None and verdict is not Verdict.AC:
        raise JudgeFailure("the checker asked for another pass and also rejected this one.")
    points, share = (_number(_feedback(desk, n), n) for n in ("score.txt", "score_multiplier.txt"))
    message = "\n".join(filter(None, messages)) or said
    return Ruling(verdict, message, None, points, share, next_input)
