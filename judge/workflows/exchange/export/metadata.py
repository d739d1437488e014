"""A package's problem.yaml, and the limit for DOMjudge."""

import math
import uuid

from judge.model.limits import MB, format_time
from judge.workflows.exchange.export.draft import Draft, plain_number

USUAL_MULTIPLIER = 5
"""A legacy judge's time limit is the slowest accepted solution's time, times this."""


def _source(draft: Draft) -> str:
    """The tools refuse a package that names no origin at all."""
    problem = draft.problem
    return next((name for name in problem.aliases if "://" in name), problem.slug)


def _legacy(draft: Draft, has_validator: bool, slowest: float) -> dict[str, object]:
    problem, limit = draft.problem, draft.problem.limits.time
    draft.write("domjudge-problem.ini", f"timelimit = {limit:g}\n")
    draft.notes.append(
        f"DOMjudge reads the time limit of {format_time(limit)}. "
        "Kattis works out its own, from the accepted solutions."
    )
    is_tight = slowest * USUAL_MULTIPLIER > math.ceil(limit)
    words = "custom interactive" if problem.interactor else "custom" if has_validator else None
    return {
        "validation": words,
        "type": "scoring" if problem.scoring else None,
        "grading": {"show_test_data_groups": True} if problem.scoring else None,
        "limits": {"time_multiplier": max(1, int(limit / slowest * 10) / 10)} if is_tight else {},
    }


def _current(draft: Draft) -> dict[str, object]:
    problem = draft.problem
    milliseconds = round(problem.limits.time * 1000)
    limits = {"time_limit": plain_number(milliseconds / 1000)}
    if milliseconds % 1000:
        limits["time_resolution"] = math.gcd(milliseconds, 1000) / 1000
    kind = "scoring" if problem.scoring else "pass-fail"
    return {"type": [kind, "interactive"] if problem.interactor else kind, "limits": limits}


def write_metadata(
    draft: Draft, names: dict[str, str], flags: list[str] | None, slowest: float
) -> None:
    """The flags are the default validator's, and None if the package has its own."""
    problem = draft.problem
    own = _legacy(draft, flags is None, slowest) if draft.is_legacy else _current(draft)
    limits = own.pop("limits")
    assert isinstance(limits, dict)
    sizes = {"memory": problem.limits.memory, "output": problem.limits.output}
    draft.write_yaml(
        "problem.yaml",
        {
            "problem_format_version": None if draft.is_legacy else "2025-09",
            "name": names.get("en", problem.title) if draft.is_legacy else names,
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"judge:{problem.slug}:{problem.title}")),
            "source": _source(draft),
            **own,
            "validator_flags": " ".join(flags or ()) if draft.is_legacy else None,
            "limits": limits | {key: math.ceil(size / MB) for key, size in sizes.items()},
        },
    )
