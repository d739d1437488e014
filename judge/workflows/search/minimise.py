"""Shrinks a failing input for as long as there is time."""

import time
from collections.abc import Callable

from judge.inputs.grammar import Grammar
from judge.inputs.shrinker import shrink


def minimise(
    grammar: Grammar, given: bytes, still_fails: Callable[[bytes], bool], seconds: float
) -> tuple[bytes, bool]:
    """The smallest input that was found, and whether no further step helps."""
    deadline = time.monotonic() + seconds

    def fails_in_time(candidate: bytes) -> bool:
        if time.monotonic() > deadline:
            raise TimeoutError
        return still_fails(candidate)

    try:
        for smaller in shrink(grammar, given, fails_in_time):
            given = smaller
    except TimeoutError:
        return given, False
    return given, True
