"""Operations on many runs of rows at once, such as the lists of ten thousand tests."""

from functools import cached_property

import numpy as np

from judge.inputs.arithmetic import Array, magnitude, stretched, widened


class Groups:
    """Consecutive rows, divided by these counts."""

    def __init__(self, counts: Array) -> None:
        self.counts = counts
        self.ends = np.cumsum(counts)
        self.starts = self.ends - counts
        self.size = int(self.ends[-1]) if len(counts) else 0

    @cached_property
    def owner(self) -> Array:
        """Each row's group."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def position(self) -> Array:
        return np.arange(self.size) - self.spread(self.starts)

    @cached_property
    def length(self) -> Array:
        return self.spread(self.counts)

    def spread(self, by_group: Array) -> Array:
        """For each row, its group's value."""
        return stretched(by_group, self.size) if len(by_group) == 1 else by_group[self.owner]

    def only(self, is_kept: Array) -> "Groups":
        return Groups(self.total(is_kept))

    def _sums(self, column: Array) -> Array:
        column = widened(stretched(column, self.size), magnitude(column) * self.size)
        return np.concatenate([np.zeros(1, column.dtype), np.cumsum(column)])

    def total(self, column: Array) -> Array:
        sums = self._sums(column)
        return np.subtract(sums[self.ends], sums[self.starts])

    def before(self, column: Array) -> Array:
        """For each row, the sum of the earlier rows in its group."""
        sums = self._sums(column)
        return np.subtract(sums[:-1], self.spread(sums[self.starts]))

    def running_max(self, column: Array) -> Array:
        if len(self.counts) == 1:
            return np.maximum.accumulate(column)
        best, step = column.copy(), 1
        while step < self.counts.max(initial=0):
            better = np.maximum(best[step:], best[:-step])
            best[step:] = np.where(self.position[step:] >= step, better, best[step:])
            step *= 2
        return best

    def greatest(self, column: Array) -> Array:
        """Zero for an empty group."""
        best = np.append(self.running_max(stretched(column, self.size)), 0)
        return np.where(self.counts > 0, best[self.ends - 1], 0)

    def order(self, *keys: Array) -> Array:
        """The rows, sorted within each group by the first key, then the second, then place."""
        if len(self.counts) > 1:
            keys = (self.owner, *keys)
        return np.lexsort([sortable(key) for key in reversed(keys)])

    def repeats(self, *keys: Array) -> Array:
        """Whether an earlier row of the same group has the same keys."""
        code = joint_code(*keys) if len(self.counts) == 1 else joint_code(self.owner, *keys)
        ordered = np.sort(code)
        is_repeat = np.zeros(self.size, bool)
        if (same := ordered[1:] == ordered[:-1]).any():
            is_repeat[np.argsort(code, kind="stable")[1:]] = same
        return is_repeat


def sortable(column: Array) -> Array:
    return np.unique(column, return_inverse=True)[1] if column.dtype == object else column


def joint_code(*keys: Array) -> Array:
    """One small integer for each row, which is the same exactly where all the keys are."""
    code = sortable(keys[0]).astype(np.int64, copy=False)
    for key in map(sortable, keys[1:]):
        if (2 * magnitude(code) + 1) * (2 * magnitude(key) + 1) >= 1 << 62:
            code, key = (np.unique(each, return_inverse=True)[1] for each in (code, key))
        code = code * (2 * magnitude(key) + 1) + key
    return code
