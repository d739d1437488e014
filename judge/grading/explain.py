"""Gathers what a person needs in order to understand a failed case."""

from judge.checkers.compare import Mismatch
from judge.checkers.excerpt import ending, excerpt
from judge.grading.hints import Run, run_hints
from judge.languages.program import Program
from judge.model.problem import Case
from judge.model.result import Evidence
from judge.sandbox.job import Usage
from judge.sandbox.streams import Stream
from judge.support.text import chunks, content

MAX_HINTED_OUTPUT = 1 << 20
STDERR_BYTES = 128 << 10


def stderr_text(stderr: Stream) -> str:
    return stderr.tail(STDERR_BYTES).decode(errors="replace")


def gather_evidence(
    program: Program, case: Case, stdout: Stream, stderr: Stream, mismatch: Mismatch | None
) -> Evidence:
    errors = program.tidy(stderr_text(stderr)).encode(errors="replace")
    return Evidence(
        input=excerpt(chunks(case.input, verbatim=case.verbatim)),
        expected=excerpt(
            chunks(case.answer, verbatim=case.verbatim), mismatch and mismatch.expected
        ),
        actual=excerpt(stdout.chunks(), mismatch and mismatch.actual),
        stderr=ending(errors, stderr.size) if errors.strip() else None,
    )


def describe_mismatch(mismatch: Mismatch, evidence: Evidence) -> str:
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


def hints_for(
    program: Program, case: Case, usage: Usage, stdout: Stream, stderr: Stream, evidence: Evidence
) -> list[str]:
    run = Run(program.source, program.warnings, usage, stderr_text(stderr))
    sizes = [side.size for side in (evidence.expected, evidence.actual) if side]
    if usage.succeeded and sizes and max(sizes) <= MAX_HINTED_OUTPUT:
        expected, actual = content(case.answer), stdout.read()
        run = run._replace(
            expected=expected.decode(errors="replace"), actual=actual.decode(errors="replace")
        )
    return list(run_hints(run))
