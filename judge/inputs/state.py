"""The values so far, and whether the next one is allowed. Reading and generating share this,
so that what is generated is valid by the very rules that validate."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from judge.inputs.expressions import Expression
from judge.inputs.grammar import Block, Distinct, Field, Graph, SpanningRule, Table, Total
from judge.model.errors import BadInput


class Broken(Exception):
    """A rule does not hold; the message says which and how."""


class Tally:
    """What a spanning rule remembers."""

    def __init__(self) -> None:
        self.seen: set[Any] = set()
        self.total: Any = 0
        self.parents: dict[int, int] = {}

    def root(self, vertex: int) -> int:
        parents = self.parents
        while vertex in parents:
            parents[vertex] = parents.get(parents[vertex], parents[vertex])
            vertex = parents[vertex]
        return vertex


class State:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self._tallies: dict[int, Tally] = {}
        self._fixed_ranges: dict[Field, tuple[int, int] | None] = {}

    def tally(self, rule: SpanningRule) -> Tally:
        return self._tallies[id(rule)]

    def length(self, expression: Expression) -> int:
        length = expression(self.values)
        if length != int(length):
            raise BadInput(f"the input grammar counts by '{expression.text}', which is not whole")
        if length < 0:
            raise Broken(f"the count {expression.text} is {length}")
        return int(length)

    def range(self, field: Field) -> tuple[int, int]:
        if field not in self._fixed_ranges:
            varies = any(bound.limit.names for bound in field.lows + field.highs)
            self._fixed_ranges[field] = None if varies else field.range({})
        return self._fixed_ranges[field] or field.range(self.values)

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        self._tallies |= {id(rule): Tally() for rule in block.rules}
        yield
        for rule in block.rules:
            if isinstance(rule, Graph) and rule.kind != "simple":
                vertices = rule.last(self.values) - rule.first(self.values) + 1
                if (parts := vertices - len(self.tally(rule).parents)) > 1:
                    raise Broken(f"the edges leave {parts} separate parts, against '{rule.rule}'")

    def _entry(self, rule: Distinct | Graph, field: Field) -> Any:
        if isinstance(rule, Graph):
            return tuple(sorted(self.values[name] for name in rule.ends))
        parts = tuple(self.values[name] for name in rule.key_of(field.name))
        return parts if len(parts) > 1 else parts[0]

    def _out_of_bounds(self, field: Field, value: Any) -> str | None:
        if field.kind != "choice":
            low, high = self.range(field)
            if low <= field.steps(value) <= high:
                return None
        measure = len(value) if field.kind == "string" else value
        for sign, bounds in ((1, field.lows), (-1, field.highs)):
            for limit, strict, rule in bounds:
                margin = sign * (measure - limit(self.values))
                if margin < 0 or (strict and margin == 0):
                    where = f" ({limit.text} is {limit(self.values)})" * bool(limit.names)
                    return f"breaks '{rule}'{where}"
        return None

    def _conflict(self, rule: SpanningRule, field: Field) -> str | None:
        tally = self.tally(rule)
        if isinstance(rule, Total):
            total, limit = tally.total + rule.term(self.values), rule.limit(self.values)
            is_over = total > limit or (rule.strict and total == limit)
            return f"brings the sum to {total}" if is_over else None
        entry = self._entry(rule, field)
        if entry in tally.seen:
            return f"repeats {entry}"
        if isinstance(rule, Graph) and entry[0] == entry[1]:
            return "joins a vertex to itself"
        if isinstance(rule, Graph) and rule.kind == "tree":
            return "closes a cycle" if tally.root(entry[0]) == tally.root(entry[1]) else None
        return None

    def objection(self, field: Field, value: Any) -> str | None:
        """Why the field cannot have this value, to follow "name = value"."""
        self.values[field.name] = value
        if objection := self._out_of_bounds(field, value):
            return objection
        for check in field.checks:
            if not check.holds(self.values):
                return f"breaks '{check.rule}'"
        for rule in field.spanning:
            if conflict := self._conflict(rule, field):
                return f"{conflict}, against '{rule.rule}'"
        return None

    def accept(self, field: Field, value: Any) -> None:
        self.values[field.name] = value
        for rule in field.spanning:
            tally = self.tally(rule)
            if isinstance(rule, Total):
                tally.total += rule.term(self.values)
                continue
            tally.seen.add(entry := self._entry(rule, field))
            if isinstance(rule, Graph) and (roots := sorted(map(tally.root, entry)))[0] != roots[1]:
                tally.parents[roots[1]] = roots[0]

    def accept_columns(self, table: Table, columns: dict[str, list[Any]]) -> bool:
        """Take a whole plain table whose values are in range, unless it repeats what it may not."""
        additions: dict[Tally, set[Any]] = {}
        for field in table.fields:
            for rule in field.spanning:
                assert isinstance(rule, Distinct)
                key = rule.key_of(field.name)
                if not set(key) <= columns.keys():
                    return False
                rows = zip(*map(columns.__getitem__, key), strict=True)
                added = additions.setdefault(self.tally(rule), set())
                expected = len(added) + len(columns[field.name])
                added.update(rows if len(key) > 1 else columns[field.name])
                if len(added) < expected or not self.tally(rule).seen.isdisjoint(added):
                    return False
        for tally, added in additions.items():
            tally.seen |= added
        return True
