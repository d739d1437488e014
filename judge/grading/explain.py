"""Gathers what a person needs in order to understand a failed case."""

from judge.checkers.compare import Mismatch
from judge.checkers.excerpt import ending, excerpt
from judge.checkers.protocols.base import Ruling
from judge.grading.hints import Run, run_hints
from judge.languages.program import Program
from judge.model.problem import Case
from judge.model.result import Evidence, Excerpt
from judge.sandbox.job import Usage
from judge.sandbox.streams import MESSAGE_BYTES, Stream
from judge.support.text import assumed_encodings, chunks, content

MAX_HINTED_OUTPUT = 1 << 20


def _describe(mismatch: Mismatch, evidence: Evidence) -> str:
    sides = []
    for side in (evidence.expected, evidence.actual):
        line, column = (side and side.mark) or (0, 0)
        text = side.text.split("\n")[line] if side else ""
        start = 0 if column < 30 else column - 15
        shown = "…" * (start > 0) + text[start : start + 40] + "…" * (len(text) > start + 40)
        sides.append(f"'{shown}'" if shown else "nothing")
    if evidence.actual and not evidence.actual.size:
        return f"Printed nothing; expected {sides[0]}."
    what = "differs only in spacing" if mismatch.verdict == "PE" else "differs"
    return f"Line {mismatch.actual.line + 1} {what}: expected {sides[0]}, got {sides[1]}."


def explain(
    program: Program,
    case: Case,
    ruling: Ruling,
    usage: Usage,
    stdout: Stream,
    stderr: Stream,
    transcript: Excerpt | None,
) -> tuple[str, Evidence]:
    """The message, with any hints, and the texts to show."""
    mismatch, errors = ruling.mismatch, stderr.message()
    tidied = program.tidy(errors).encode(errors="replace")
    evidence = Evidence(
        excerpt(chunks(case.input, case.form)),
        stderr=ending(tidied, stderr.size > MESSAGE_BYTES) if tidied.strip() else None,
        transcript=transcript,
    )
    run = Run(program.source, program.warnings, usage, errors, is_interactive=bool(transcript))
    if not transcript:
        expected = excerpt(chunks(case.answer, case.form), mismatch and mismatch.expected)
        actual = excerpt(stdout.chunks(), mismatch and mismatch.actual)
        evidence = evidence._replace(expected=expected, actual=actual)
        if usage.succeeded and max(expected.size, actual.size) <= MAX_HINTED_OUTPUT:
            whole = (
                text.decode(errors="replace")
                for text in (content(case.answer, case.form), stdout.read())
            )
            run = run._replace(expected=next(whole), actual=next(whole))
    message = _describe(mismatch, evidence) if mismatch else ruling.message
    return "\n".join([message, *run_hints(run), *assumed_encodings(case)]), evidence
