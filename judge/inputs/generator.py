"""Makes valid inputs from a grammar."""

import math
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from judge.inputs.chance import Chance
from judge.inputs.expressions import Expression
from judge.inputs.grammar import (
    Block,
    Distinct,
    Field,
    Grammar,
    Graph,
    Grid,
    Record,
    Repeat,
    Table,
    Total,
)
from judge.inputs.shapes import random_edges, random_grid, random_letters
from judge.inputs.state import Broken, State
from judge.model.errors import BadInput

MAX_VALUES = 50_000_000
MAX_ATTEMPTS = 400
MAX_WASTE = 400_000
"""How many values may be drawn and thrown away before the grammar is called unsatisfiable."""
SMALL = 6
GUESSES = 12
SCAN = 300
ROW_ATTEMPTS = 30


class Unsatisfiable(BadInput):
    pass


class _Attempt:
    """One try at a whole input. Later tries stray further from what the style asks for."""

    def __init__(
        self, grammar: Grammar, chance: Chance, style: str, small: int, tried: int
    ) -> None:
        self.grammar, self.chance, self.style = grammar, chance, style
        self.small, self.tried = small, tried
        self.state = State()
        self.work = self.made = 0
        self.turns_left: list[int] = []
        self.crowded = style == "small" and chance.below(3) > 0

    def reserve(self, values: int) -> int:
        self.made += values
        if self.made > MAX_VALUES:
            raise Broken(f"it would hold more than {MAX_VALUES:,} values")
        return values

    def length(self, expression: Expression) -> int:
        return self.reserve(self.state.length(expression))

    def block(self, block: Block) -> Record:
        record: Record = {}
        with self.state.inside(block):
            for item in block.items():
                if isinstance(item, Field):
                    record[item.name] = self.value(item, self.style)
                elif isinstance(item, Table):
                    record |= self.table(item)
                elif isinstance(item, Repeat):
                    turns = self.turns(self.length(item.length))
                    record[item.name] = [self.block(item.body) for _ in turns]
                else:
                    record[item.cells.name] = self.grid(item)
        return record

    def turns(self, length: int) -> Iterator[int]:
        self.turns_left.append(0)
        for turn in range(length):
            self.turns_left[-1] = length - turn - 1
            yield turn
        self.turns_left.pop()

    def window(self, field: Field, style: str) -> tuple[int, int]:
        """The part of the field's range that the style draws from."""
        low, high = (0, len(field.options) - 1) if field.options else self.state.range(field)
        if low > high:
            rules = "; ".join(dict.fromkeys(bound.rule for bound in field.lows + field.highs))
            raise Broken(f"{field.name} has no possible value under '{rules}'")
        if field.options and style != "smallest":
            return low, high
        if field.is_size and self.tried > 60:
            return low, low + self.chance.any_magnitude(high - low)
        slack = self.tried // 12 * field.is_size
        if style == "smallest":
            return low, min(high, low + slack)
        if style == "largest":
            return max(low, high - slack * slack), high
        if style == "small" and (field.is_size or self.crowded):
            centre, reach = min(max(0, low), high), self.small + slack
            return max(low, centre - reach), min(high, centre + reach)
        return low, high

    def draw(self, field: Field, style: str) -> int:
        low, high = self.window(field, style)
        if style == "boundary" and not field.options:
            return min(high, max(low, self.chance.pick((low, low, low + 1, high - 1, high, high))))
        return self.chance.between(low, high)

    def make(self, field: Field, steps: int) -> Any:
        if field.kind == "string":
            self.work += self.reserve(steps) // 20
            plain = self.style == "smallest" and not (field.checks or field.spanning)
            return "".join(
                random_letters(self.chance, field.alphabet[: 1 if plain else None], steps)
            )
        return field.options[steps] if field.options else field.number(steps)

    def leaves_room(self, field: Field, rule: Total, fair: bool) -> bool:
        """Whether the sum can still take the turns to come, at their smallest."""
        state, least = self.state, dict(self.state.values)
        for each in self.grammar.fields.values():
            if each.name in rule.term.names and not each.options:
                low = each.range(least)[0]
                least[each.name] = range(low) if each.kind == "string" else each.number(low)
        turns = self.turns_left[-1] if self.turns_left else 0
        room = rule.limit(state.values) - state.tally(rule).total - rule.strict
        term, floor = rule.term(state.values), max(0, rule.term(least))
        is_greedy = fair and term > floor and term * (turns + 1) > 2 * room
        return bool(term + turns * floor <= room and not is_greedy)

    def objection(self, field: Field, value: Any) -> str | None:
        self.work += 1
        if objection := self.state.objection(field, value):
            return objection
        for rule in field.spanning:
            fair = self.style == "random" and self.tried < 20
            if isinstance(rule, Total) and not self.leaves_room(field, rule, fair):
                return f"leaves too little of '{rule.rule}'"
        return None

    def largest_allowed(self, field: Field, low: int, high: int) -> int:
        """Right for rules that are limits, such as n * m <= 1000; a mere guess for others."""
        while low < high:
            middle = (low + high + 1) // 2
            stand_in = range(middle) if field.kind == "string" else self.make(field, middle)
            low, high = (low, middle - 1) if self.objection(field, stand_in) else (middle, high)
        return low

    def guesses(self, field: Field, style: str) -> Iterator[int]:
        first = self.draw(field, style)
        yield first
        low, high = (0, len(field.options) - 1) if field.options else self.state.range(field)
        if field.checks or any(isinstance(rule, Total) for rule in field.spanning):
            top = self.largest_allowed(field, low, first)
            for _ in range(GUESSES):  # strings of one length differ, so each is worth a try
                yield top if style in ("largest", "boundary") else self.chance.between(low, top)
        if style != "random":
            near = (first + sign * distance for distance in range(1, GUESSES) for sign in (1, -1))
            yield from (steps for steps in near if low <= steps <= high)
        yield from (low + index for index in islice(self.chance.order(high - low + 1), SCAN))

    def value(self, field: Field, style: str) -> Any:
        objection = None
        for steps in self.guesses(field, style):
            value = self.make(field, steps)
            if not (objection := self.objection(field, value)):
                self.state.accept(field, value)
                return value
        raise Broken(f"every {field.name} that was tried {objection}")

    def row(self, table: Table) -> list[Any]:
        for attempt in count():
            try:
                style = "random" if attempt else self.style
                return [self.value(field, style) for field in table.fields]
            except Broken:
                if attempt == ROW_ATTEMPTS or len(table.fields) == 1:
                    raise
        raise AssertionError("count() never ends")

    def edge_rows(self, table: Table, graph: Graph, length: int) -> Iterator[list[Any]]:
        first, last = (end(self.state.values) for end in (graph.first, graph.last))
        vertices, connected = int(last - first) + 1, graph.kind != "simple"
        edges = random_edges(self.chance, vertices, length, connected=connected)
        if graph.kind == "tree" and length >= vertices:
            raise Broken(f"a tree of {vertices} vertices cannot have {length} edges")
        u, v = (field for field in table.fields if field.name in graph.ends)
        for a, b in edges:
            a, b = int(a + first), int(b + first)
            if self.objection(u, a) or self.objection(v, b):
                a, b = b, a
            row = []
            for field in table.fields:
                end = {u: a, v: b}.get(field)
                if end is None:
                    row.append(self.value(field, self.style))
                    continue
                if objection := self.objection(field, end):
                    raise Broken(f"{field.name} = {end} {objection}")
                self.state.accept(field, end)
                row.append(end)
            yield row

    def distinct_columns(self, fields: list[Field], rule: Distinct, length: int) -> Record:
        """Rows drawn without replacement from all the combinations of the fields' values."""
        seen = self.state.tally(rule).seen
        windows = [self.window(field, self.style) for field in fields]
        if math.prod(high - low + 1 for low, high in windows) < length + len(seen):
            windows = [self.state.range(field) for field in fields]
        spans = [high - low + 1 for low, high in windows]
        size = math.prod(spans)
        if size < length:
            raise Broken(f"'{rule.rule}' has only {size} possibilities for {length} values")
        ordered = {"smallest": range(size), "largest": range(size - 1, -1, -1)}.get(self.style)
        picked = list(islice(ordered or self.chance.order(size), length + len(seen)))
        columns = []
        for (low, _), span in zip(windows, spans, strict=True):
            columns.append([low + index % span for index in picked])
            picked = [index // span for index in picked]
        if seen:
            rows = (r for r in zip(*columns, strict=True) if (r if r[1:] else r[0]) not in seen)
            columns = list(map(list, zip(*islice(rows, length), strict=True)))
        if not columns or len(columns[0]) < length:
            raise Broken(f"'{rule.rule}' has too few possibilities left for {length} values")
        return {field.name: column for field, column in zip(fields, columns, strict=True)}

    def bulk(self, table: Table, length: int) -> Record | None:
        columns: Record = {}
        by_name = {field.name: field for field in table.fields}
        self.work += length // 10
        for field in table.fields:
            for rule in field.spanning[:1]:
                assert isinstance(rule, Distinct)
                key = rule.key_of(field.name)
                if set(key) <= by_name.keys():
                    self.work -= length // 10  # running out of room is noticed before any work
                    columns |= self.distinct_columns([by_name[n] for n in key], rule, length)
                    self.work += length // 10
        for field in table.fields:
            if field.name not in columns and self.style == "boundary":
                columns[field.name] = [self.draw(field, self.style) for _ in range(length)]
            elif field.name not in columns:
                columns[field.name] = self.chance.many(*self.window(field, self.style), length)
        return columns if self.state.accept_columns(table, columns) else None

    def table(self, table: Table) -> Record:
        length = self.length(table.length)
        if length and table.is_plain and (columns := self.bulk(table, length)):
            return columns
        names = [field.name for field in table.fields]
        rules = (rule for field in table.fields for rule in field.spanning)
        graph = next((r for r in rules if isinstance(r, Graph) and set(r.ends) <= set(names)), None)
        made = self.edge_rows(table, graph, length) if graph else None
        rows = [next(made) if made else self.row(table) for _ in self.turns(length)]
        return {name: [row[index] for row in rows] for index, name in enumerate(names)}

    def grid(self, grid: Grid) -> list[str]:
        size = self.length(grid.rows), self.length(grid.columns)
        self.work += self.reserve(size[0] * size[1]) // 20
        counts = {letter: self.state.length(each) for letter, each in grid.cells.counts.items()}
        return random_grid(self.chance, grid.cells, size, counts, plain=self.style == "smallest")


def generate(grammar: Grammar, seed: int, style: str = "random", small: int = SMALL) -> Record:
    """The styles are smallest, small, random, boundary and largest.

    In the small style, sizes stay within `small` of their lower bounds.
    """
    chance, waste, reason = Chance(seed), 0, ""
    for tried in range(MAX_ATTEMPTS):
        attempt = _Attempt(grammar, chance, style, small, tried)
        try:
            return attempt.block(grammar.body)
        except Broken as broken:
            waste, reason = waste + attempt.work, str(broken)
        if waste > MAX_WASTE:
            break
    raise Unsatisfiable(
        f"found no {style} input that obeys the grammar; in the last try, {reason}. If the rules "
        "can be met, state the bounds that follow from them, or write a generator."
    )
