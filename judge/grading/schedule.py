"""Runs cases in parallel, with the same results as running them one by one."""

import threading
from collections.abc import Callable, Sequence
from itertools import takewhile

from judge.grading.exam import Exam
from judge.model.problem import Case
from judge.model.result import CaseResult, Verdict
from judge.support.threads import for_each

OnCase = Callable[[CaseResult], None]


def run_cases(
    exam: Exam, cases: Sequence[Case], *, all_cases: bool, threads: int, on_case: OnCase | None
) -> tuple[CaseResult, ...]:
    """Unless `all_cases`, the results end with the first failure in the cases' order."""
    results: dict[int, CaseResult] = {}
    end = len(cases)
    lock = threading.Lock()

    def run(index: int) -> None:
        nonlocal end
        result = exam.run(cases[index])
        with lock:
            if index >= end:
                return
            results[index] = result
            if result.verdict is not Verdict.AC and not all_cases:
                end = index + 1
                exam.abandon(cases[end:])
            if on_case:
                on_case(result)

    for_each(run, takewhile(lambda index: index < end, range(end)), max(1, min(threads, end)))
    return tuple(results[index] for index in range(end))
