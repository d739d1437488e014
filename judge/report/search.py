"""What a stress search or an audit found."""

from judge.checkers.excerpt import excerpt
from judge.model.json_form import JsonObject, result_to_json
from judge.model.limits import format_size
from judge.report.escaping import label
from judge.report.evidence import show_evidence, side_by_side
from judge.report.screen import Screen, verdict_style
from judge.support.names import plural
from judge.support.text import chunks, content
from judge.workflows.search.audit import Audit
from judge.workflows.search.mutants import Mutant
from judge.workflows.search.stress import Outcome

MAX_MISSES_SHOWN = 30


def _story(outcome: Outcome, size: int) -> str:
    story = f"Found in {outcome.origin} after {plural(outcome.tried, 'input')}"
    if size < outcome.original_size:
        story += f", and shrunk from {outcome.original_size:,} to {plural(size, 'byte')}"
    if outcome.interrupted:
        return f"{story}. Interrupted: this is the best so far."
    return story + (
        "." if outcome.is_minimal else f"; at {format_size(size)} it may shrink further."
    )


def show_outcome(screen: Screen, outcome: Outcome) -> None:
    result, find = outcome.result, outcome.find
    if not (result and find):
        tried = f"No failure in {plural(outcome.tried, 'input')}"
        screen.say((tried, "bold"), f" (seed {outcome.seed}). That does not prove it right.")
        return
    style = f"bold {verdict_style(result.verdict)}"
    screen.say((f"{result.verdict} {result.verdict.meaning}", style), f"  {label(result.solution)}")
    screen.say(_story(outcome, len(find.given)), indent=2)
    screen.say(result.message, indent=2)
    if outcome.failures < outcome.runs:
        screen.note(
            f"It fails only sometimes: in {outcome.failures} of {outcome.runs} runs on this input. "
            "Look for randomness, uninitialised memory or a race.",
            "warning",
            indent=2,
        )
    if result.failure and result.failure.evidence:
        show_evidence(screen, result.failure.evidence)
    for note in result.notes:
        screen.note(note, indent=2)


def outcome_json(outcome: Outcome) -> JsonObject:
    record: JsonObject = {"found": bool(outcome.find), "tried": outcome.tried, "seed": outcome.seed}
    record |= dict.fromkeys(("verdict", "input", "expected", "actual"))
    if outcome.find and outcome.result:
        given, expected, actual = (part.decode(errors="replace") for part in outcome.find[:3])
        record |= {"verdict": outcome.result.verdict, "message": outcome.result.message}
        record |= {"input": given, "expected": expected, "actual": actual}
        record |= {"minimal": outcome.is_minimal, "flaky": outcome.failures < outcome.runs}
        record["result"] = result_to_json(outcome.result)
    return record | {"interrupted": outcome.interrupted}


def _show_diff(screen: Screen, kind: tuple[str, str], solution: str, mutant: Mutant) -> None:
    screen.say(kind, " ", (f"{label(solution)}:{mutant.line}", "bold"))
    for sign, text, style in (("-", mutant.before, "red"), ("+", mutant.after, "green")):
        for line in text.split("\n"):
            screen.say((f"{sign} {line.strip()}", style), indent=2)


def show_audit(screen: Screen, slug: str, audit: Audit, *, verbose: bool) -> None:
    for solution, mutant in audit.undecided if verbose else ():
        _show_diff(screen, ("no difference found", "yellow"), solution, mutant)
        screen.say()
    for solution, mutant, case in audit.missed[: None if verbose else MAX_MISSES_SHOWN]:
        _show_diff(screen, ("missed", "bold red"), solution, mutant)
        texts = (("exposed by", case.input), ("answer", case.answer))
        side_by_side(screen, [(name, excerpt(chunks(data)), "") for name, data in texts])
        screen.say()
    if len(audit.missed) > MAX_MISSES_SHOWN and not verbose:
        screen.say((f"{len(audit.missed) - MAX_MISSES_SHOWN} more; --verbose shows all.\n", "dim"))
    total = len(audit.missed) + audit.caught + len(audit.undecided)
    screen.say((label(slug), "bold"), f"  {plural(total, 'mutant')} of its accepted solutions")
    screen.say((f"{len(audit.missed):4} missed", "bold red" if audit.missed else "green"))
    screen.say(f"{audit.caught:4} caught")
    searched = f" in {plural(audit.inputs, 'fresh input')}"
    screen.say(f"{len(audit.undecided):4} no difference found", (searched, "dim"))


def _mutant_json(solution: str, mutant: Mutant) -> JsonObject:
    diff = [f"-{line}" for line in mutant.before.split("\n")] + [f"+{mutant.after}"]
    return {"solution": solution, "line": mutant.line, "diff": "\n".join(diff)}


def audit_json(audit: Audit) -> JsonObject:
    return {
        "caught": audit.caught,
        "missed": len(audit.missed),
        "no_difference": len(audit.undecided),
        "misses": [
            {
                **_mutant_json(solution, mutant),
                "input": content(case.input, case.form).decode(errors="replace"),
                "expected": content(case.answer, case.form).decode(errors="replace"),
            }
            for solution, mutant, case in audit.missed
        ],
        "undecided": [_mutant_json(*entry) for entry in audit.undecided],
    }
