"""Remembers how large the inputs were that took too long, so that a search can keep below them."""

from judge.inputs.arithmetic import magnitude
from judge.workflows.search.feedback import Trial

RETRY_EVERY = 8
"""Rounds. An input may be slow for another reason than its size."""


def _extent(trial: Trial) -> tuple[int, int, int]:
    """Its bytes, its greatest size and its greatest value."""
    columns = trial.values.columns.items() if trial.values else ()
    numbers = [(field.is_size, magnitude(column)) for field, column in columns if not field.words]
    if not numbers:
        return len(trial.given), 1 << 60, 1 << 60
    sizes = (value for is_size, value in numbers if is_size)
    return len(trial.given), max(sizes, default=0), max(value for _, value in numbers)


class SlowInputs:
    def __init__(self) -> None:
        self._extents: list[tuple[int, int, int]] = []

    @property
    def any(self) -> bool:
        return bool(self._extents)

    def add(self, trial: Trial) -> None:
        self._extents.append(_extent(trial))

    def covers(self, trial: Trial, number: int = 1) -> bool:
        """Whether it is about as large as one of them, or in some rounds as three of them."""
        extent = _extent(trial) if self._extents else (0, 0, 0)
        below = sum(
            all(own >= other * 9 // 10 for own, other in zip(extent, slow, strict=True))
            for slow in self._extents
        )
        return below >= (1 if number % RETRY_EVERY else 3)
