"""Points for groups of cases."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from judge.checkers.protocols.base import Protocol, Ruling
from judge.model.problem import Case, Group, Problem
from judge.model.result import CaseResult, Score, Verdict

_AGGREGATES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "min": min,
    "max": max,
    "avg": lambda points: sum(points) / len(points),
    "pass-fail": min,
}


def groups_in(group: Group) -> Iterator[Group]:
    yield group
    for member in group.members:
        if isinstance(member, Group):
            yield from groups_in(member)


def scoring_fault(problem: Problem, case: Case, ruling: Ruling, protocol: Protocol) -> str | None:
    """What is wrong with the score that a checker gave."""
    groups = groups_in(problem.scoring) if problem.scoring else ()
    group = next((each for each in reversed([*groups]) if case.name in each.members), None)
    given = [value for value in (ruling.points, ruling.share) if value is not None]
    if not (group and group.caps_case_points and group.counts) or ruling.next_input is not None:
        return None
    if not given:
        needs_one = group.case_points is None and ruling.verdict is Verdict.AC
        return "no score for a case that has no maximum" if needs_one else None
    if len(given) == 2:
        return "both a score and a multiplier"
    if group.aggregate == "pass-fail" or (
        not protocol.scores_rejected_cases and ruling.verdict is not Verdict.AC
    ):
        return "a score for a case that is rejected, or can only pass or fail"
    if ruling.share is not None and group.case_points is None:
        return "a multiplier for a case that has no maximum"
    most = 1 if ruling.share is not None else group.case_points
    is_outside = given[0] < 0 or (most is not None and given[0] > most + 1e-9)
    return f"the score {given[0]:g}, outside 0 to {most}" if is_outside else None


def _case_score(group: Group, case: CaseResult) -> Score:
    passed = case.verdict is Verdict.AC
    points = (group.case_points or 0) if passed else group.failed_case_points
    if case.share is not None:
        points = case.share * (group.case_points or 0)
    return Score(case.name, points if case.points is None else case.points, None, passed)


def _score(group: Group, cases: Mapping[str, CaseResult], passed: dict[str, bool]) -> Score:
    counted, subgroups = [], []
    for member in group.members:
        if isinstance(member, str):
            counted.append(_case_score(group, cases[member]))
        else:
            subgroups.append(_score(member, cases, passed))
            if member.counts:
                counted.append(subgroups[-1])
        if group.stops_at_failure and counted and not counted[-1].passed:
            break
    successes = [each.passed for each in counted]
    is_passed = {"all": all(successes), "any": any(successes), "always": True}[group.passes_if]
    points = _AGGREGATES[group.aggregate]([each.points for each in counted] or [0])
    if group.aggregate == "pass-fail":
        points = (group.maximum or 0) if is_passed else 0
    failed = next((each.name for each in counted if not each.passed and each.name in cases), None)
    note = f"{cases[failed].verdict} on {failed}" if failed else ""
    if unmet := [name for name in group.needs if not passed.get(name, True)]:
        points, is_passed, note = 0, False, f"needs {', '.join(unmet)}"
    passed[group.name] = is_passed
    return Score(group.name, round(points, 9), group.maximum, is_passed, note, tuple(subgroups))


def score(group: Group, cases: Sequence[CaseResult]) -> Score:
    return _score(group, {case.name: case for case in cases}, {})
