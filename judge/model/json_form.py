"""Results as plain JSON values: what --json prints and what a journal stores."""

from typing import Any

from judge.model.limits import Limits
from judge.model.result import CaseResult, Evidence, Excerpt, Result, Score, Verdict

JsonObject = dict[str, Any]


def _case_to_json(case: CaseResult) -> JsonObject:
    record = {key: value for key, value in vars(case).items() if value not in (None, "")}
    if case.evidence:
        parts = case.evidence._asdict().items()
        record["evidence"] = {
            key: part._asdict() if isinstance(part, Excerpt) else part
            for key, part in parts
            if part
        }
    return record


def _case_from_json(record: JsonObject) -> CaseResult:
    parts: JsonObject = {
        key: Excerpt(**{**part, "mark": part["mark"] and tuple(part["mark"])})
        if isinstance(part, dict)
        else part
        for key, part in record.get("evidence", {}).items()
    }
    evidence = Evidence(**parts) if parts else None
    return CaseResult(**{**record, "verdict": Verdict(record["verdict"]), "evidence": evidence})


def _score_to_json(score: Score) -> JsonObject:
    return {**score._asdict(), "groups": [_score_to_json(group) for group in score.groups]}


def _score_from_json(record: JsonObject) -> Score:
    return Score(**{**record, "groups": tuple(map(_score_from_json, record["groups"]))})


def sandbox_json(gaps: tuple[str, ...]) -> JsonObject:
    return {"complete": not gaps, "gaps": gaps}


def result_to_json(result: Result) -> JsonObject:
    limits = result.limits
    return {
        "problem": result.problem,
        "solution": result.solution,
        "language": result.language,
        "verdict": result.verdict,
        "message": result.message,
        "notes": result.notes,
        "limits": {
            "time_ms": round(limits.time * 1000, 3),
            "memory_kib": limits.memory >> 10,
            "output_kib": limits.output >> 10,
        },
        "sandbox": sandbox_json(result.sandbox_gaps),
        "score": result.score and _score_to_json(result.score),
        "total_cases": result.total_cases,
        "cases": [_case_to_json(case) for case in result.cases],
    }


def result_from_json(record: JsonObject) -> Result:
    limits = record["limits"]
    return Result(
        record["problem"],
        record["solution"],
        record["language"],
        Verdict(record["verdict"]),
        record["message"],
        Limits(limits["time_ms"] / 1000, limits["memory_kib"] << 10, limits["output_kib"] << 10),
        tuple(map(_case_from_json, record["cases"])),
        record["total_cases"],
        tuple(record["notes"]),
        tuple(record["sandbox"]["gaps"]),
        record["score"] and _score_from_json(record["score"]),
    )
