"""The cases that cph and CP Editor save, each for one source file."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import MAX_MILLISECONDS, MB, Limits
from judge.model.problem import Case, Problem
from judge.support.text import decode, read_bounded

MAX_BYTES = 64 * MB


def limits_in(record: dict[str, object], usual: Limits) -> Limits:
    """As Competitive Companion gives them, in milliseconds and megabytes."""
    time, memory = (record.get(key) for key in ("timeLimit", "memoryLimit"))
    if isinstance(time, int | float) and 1 <= time <= MAX_MILLISECONDS:
        usual = replace(usual, time=time / 1000)
    if isinstance(memory, int | float) and 1 <= memory <= 1 << 20:
        usual = replace(usual, memory=int(memory * MB))
    return usual


def cph_cases(folder: Path, usual: Limits) -> tuple[list[Case], dict[str, Limits], list[str]]:
    """With the limits for each source, and notes. Of two files for one source, the newer counts."""
    cases, limits, notes = dict[str, list[Case]](), {}, []
    for path in sorted(folder.glob(".cph/.*_*.prob"), key=lambda path: path.stat().st_mtime):
        source = path.name[1:].rpartition("_")[0]
        owner = Path(source).stem
        try:
            record = json.loads(decode(read_bounded(path, MAX_BYTES, "a file of cph"))[0])
            pairs = [(test["input"].encode(), test["output"].encode()) for test in record["tests"]]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            notes.append(f"Not judged, since it is damaged: {path.relative_to(folder)}.")
            continue
        limits[owner] = limits_in(record, usual)
        cases[owner] = [
            Case(
                f"{owner}/{n}",
                given,
                answer,
                "saved",
                is_sample=True,
                has_answer=bool(answer.strip()),
                owner=owner,
            )
            for n, (given, answer) in enumerate(pairs, 1)
        ]
        if not all(case.has_answer for case in cases[owner]):
            notes.append(
                f"Some of cph's cases for {source} have no answer, so any output passes them."
            )
    return [case for own in cases.values() for case in own], limits, notes


def with_owners(folder: Path, cases: Iterable[Case]) -> Iterable[Case]:
    """CP Editor saves a.cpp's cases as a_1.in and so on."""
    stems = {
        path.stem
        for path in folder.iterdir()
        if path.suffix not in ("", ".in", ".ans", ".out", ".txt")
    }
    for case in cases:
        named = re.fullmatch(r"([^/]+)_\d+", case.name)
        yield replace(case, owner=named[1]) if named and named[1] in stems else case


def for_solution(problem: Problem, solution: str) -> Problem:
    """With its own cases and everyone's. Where only one source has any, they serve all."""
    owners, stem = {case.owner for case in problem.cases} - {""}, Path(solution).stem
    if not owners:
        return problem
    own = stem if stem in owners or len(owners) > 1 else next(iter(owners))
    cases = tuple(case for case in problem.cases if case.owner in ("", own))
    if not cases:
        raise BadInput(
            f"the cases here were saved for {', '.join(sorted(owners))}, and none for {solution}."
        )
    return replace(problem, cases=cases, limits=problem.limits_by_owner.get(own, problem.limits))
