"""An input as columns of values, and expressions worked out over whole columns."""

from itertools import pairwise

import numpy as np

from judge.inputs.arithmetic import Array, column_of, on_columns, single, stretched
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field, Scope, word_code
from judge.inputs.groups import Groups


def letter_codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")


class Values:
    def __init__(self) -> None:
        self.columns: dict[Field, Array] = {}
        self._groups: dict[tuple[Scope, Scope | None], Groups] = {}

    def with_columns(self, columns: dict[Field, Array]) -> "Values":
        """The same rows, with other values in these columns."""
        other = Values()
        other.columns, other._groups = self.columns | columns, dict(self._groups)
        return other

    def has(self, scope: Scope) -> bool:
        return not scope.parent or (scope, scope.parent) in self._groups

    def set_counts(self, scope: Scope, counts: Array) -> None:
        """How many rows it has in each row of its parent."""
        self._groups = {key: each for key, each in self._groups.items() if key[0] is not scope}
        self._groups[scope, scope.parent] = Groups(counts.astype(np.int64))

    def groups(self, scope: Scope, within: Scope | None = None) -> Groups:
        """The scope's rows by those of a scope around it, which is its parent unless given."""
        within = within or scope.parent or scope
        if (scope, within) not in self._groups:
            if within is scope:
                return Groups(np.ones(self.size(scope), np.int64))
            assert scope.parent
            counts = self.groups(scope.parent, within).total(self.groups(scope).counts)
            self._groups[scope, within] = Groups(counts)
        return self._groups[scope, within]

    def size(self, scope: Scope) -> int:
        return self._groups[scope, scope.parent].size if scope.parent else 1

    @property
    def count(self) -> int:
        return sum(map(len, self.columns.values()))

    def texts(self, field: Field) -> list[str]:
        assert field.letters
        whole = (
            self.columns[field.letters].astype("<i4").tobytes().decode("utf-32-le", "surrogatepass")
        )
        edges = [0, *self.groups(field.letters.scope).ends.tolist()]
        return [whole[start:end] for start, end in pairwise(edges)]

    def set_texts(self, field: Field, texts: list[str]) -> None:
        assert field.letters
        self.columns[field] = np.fromiter(map(len, texts), np.int64, len(texts))
        self.set_counts(field.letters.scope, self.columns[field])
        self.columns[field.letters] = letter_codes("".join(texts)).astype(np.int64)

    def seen_from(self, scope: Scope, column: Array, home: Scope) -> Array:
        """A column of an outer scope, for each row of an inner one."""
        return (
            column if home is scope or len(column) == 1 else column[self.groups(scope, home).owner]
        )

    def element_rows(self, element: Expr, scope: Scope) -> Array:
        """The row that a subscript means, or -1 where there is none."""
        path = element.value.scope.path
        outer = path[-len(element.args) - 1]
        rows = self.seen_from(scope, np.arange(self.size(outer)), outer)
        for inner, subscript in zip(path[-len(element.args) :], element.args, strict=True):
            groups, first = self.groups(inner), self.column(inner.first, inner.parent or inner)
            counts, starts, first = (
                np.append(each, 0) for each in (groups.counts, groups.starts, first)
            )
            position = self.evaluate(subscript, scope) - first[rows]
            is_there = (position >= 0) & (position < counts[rows])
            rows = np.where(is_there, starts[rows] + position, -1).astype(np.int64)
        return rows

    def column(self, expr: Expr, scope: Scope) -> Array:
        """One value for each row."""
        return stretched(self.evaluate(expr, scope), self.size(scope))

    def holds(self, test: Expr, scope: Scope) -> Array:
        return self.column(test, scope).astype(bool, copy=False)

    def evaluate(self, expr: Expr, scope: Scope) -> Array:
        """One value for each row, or a single one for all of them."""
        op, args, value = expr.op, expr.args, expr.value
        if op == "number":
            return single(value + 0)
        if op == "field":
            return self.seen_from(scope, self.columns[value], value.scope)
        if op == "index":
            index = self.groups(value).position + self.evaluate(value.first, value)
            return self.seen_from(scope, index, value)
        if op == "word":
            codes = np.array(list(map(word_code, self.texts(value))), np.int64)
            if args:
                return np.append(codes, 0)[self.element_rows(expr, scope)]
            return self.seen_from(scope, codes, value.scope)
        if op == "element":
            return np.append(self.columns[value], 0)[self.element_rows(expr, scope)]
        if op == "missing":
            return self.element_rows(args[0], scope) < 0
        if op in ("total", "greatest"):
            inner, outer = value
            combine = getattr(self.groups(inner, outer), op)
            return self.seen_from(scope, combine(self.evaluate(args[0], inner)), outer)
        if op == "before":
            earlier = self.groups(value).before(self.evaluate(args[0], value))
            return self.seen_from(scope, earlier, value)
        parts = [self.evaluate(arg, scope) for arg in args]
        if op in ("in", "not in"):
            return np.isin(parts[0], column_of(sorted(value)), invert=op != "in")
        return on_columns(op, *parts)

    def written_rows(self, field: Field) -> Array | slice:
        if field.guard == ALWAYS:
            return slice(None)
        return np.flatnonzero(self.holds(field.guard, field.scope))

    def written(self, field: Field, within: Scope | None = None) -> tuple[Array | slice, Groups]:
        """The rows in which a field is written, and how they fall into groups."""
        rows, groups = self.written_rows(field), self.groups(field.scope, within)
        if isinstance(rows, slice):
            return rows, groups
        return rows, Groups(np.bincount(groups.owner[rows], minlength=len(groups.counts)))
