"""The strict validator. It gives a valid input back as columns of values."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from judge.inputs.arithmetic import compiled, number_text
from judge.inputs.bulk import Bulk
from judge.inputs.columns import MAX_DIGITS, Column
from judge.inputs.cursor import Cursor, Invalid
from judge.inputs.expressions import Expr
from judge.inputs.grammar import (
    Block,
    Choice,
    Field,
    Grammar,
    Line,
    Optional,
    Piece,
    Repeat,
    Row,
    Scope,
    fields_in,
)
from judge.inputs.rules.base import Violation
from judge.inputs.values import Values
from judge.model.errors import BadInput
from judge.support.names import shortened

Text = Callable[[], Iterable[bytes]]
"""Streams the same bytes each time it is called."""
Part = Line | Repeat | Choice | Optional | Row
ENDLESS = 1 << 60
MAX_EMPTY_ROWS = 1_000_000
_TAG = re.compile(rb"[^ \n]*")


def _parts(block: Iterable[Part], *, nested: bool = True) -> Iterator[Part]:
    """Everything in the block; unless nested, without what lies inside its repeats and lists."""
    for part in block:
        yield part
        if isinstance(part, Line):
            yield from (what for what, _ in part.pieces if isinstance(what, Row))
        elif isinstance(part, Choice):
            yield from _parts(part.lines.values(), nested=nested)
        elif isinstance(part, Optional) or (nested and isinstance(part, Repeat)):
            yield from _parts(part.body, nested=nested)


def _delimited_fields(pieces: tuple[Piece, ...], is_last_delimited: bool = True) -> Iterator[Field]:
    """Those that a space or the end of the line must follow."""
    for (what, _), is_delimited in zip(
        pieces, [*(not glued for _, glued in pieces[1:]), is_last_delimited], strict=True
    ):
        if isinstance(what, Row):
            yield from _delimited_fields(
                what.pieces, is_delimited and what.separator.startswith(" ")
            )
        elif isinstance(what, Field) and is_delimited:
            yield what


def delimited_fields(grammar: Grammar) -> set[Field]:
    lines = (part for part in _parts(grammar.body) if isinstance(part, Line))
    return {field for line in lines for field in _delimited_fields(line.pieces)}


def last_word_of(pieces: tuple[Piece, ...], place: int) -> str:
    """The fixed word, if any, that ends the list without a count at this place."""
    own, after = pieces[place].what, pieces[place + 1 : place + 2]
    if isinstance(own, Row) and own.counter and after and not after[0].is_glued:
        return after[0].what if isinstance(after[0].what, str) else ""
    return ""


class _Found(Exception):
    """The value that was looked for is at the cursor."""

    def __init__(self, field: Field, token: bytes) -> None:
        self.field, self.token = field, token


class _Reader:
    def __init__(self, grammar: Grammar, text: Text, targets: dict[Field, int]) -> None:
        """With targets, it only looks for the first of these rows in the text."""
        self.grammar, self.cursor, self._targets = grammar, Cursor(text()), targets
        parts = list(_parts(grammar.body))
        nodes = [part for part in parts if isinstance(part, Repeat | Row)]
        layout = [
            *(n.scope.length for n in nodes if not n.counter),
            *(n.scope.first for n in nodes),
            *(p.guard for p in parts if isinstance(p, Optional)),
        ]
        needed = {field for expr in layout for field in fields_in(expr)}
        delimited = delimited_fields(grammar)
        self.columns = {
            f: Column(f, is_delimited=f in delimited, is_needed=f in needed)
            for f in grammar.names.values()
        }
        self._bulk = {
            id(node): Bulk(node, self.columns) for node in nodes if Bulk.fits(node, self.columns)
        }
        self._owners = {node.scope: node for node in reversed(nodes)}
        self.counts: dict[Scope, list[int]] = {node.scope: [] for node in nodes}
        self._starts: dict[Scope, list[int]] = {node.scope: [] for node in nodes}
        self._row = dict.fromkeys([grammar.root, *self.counts], 0)
        self._total = dict.fromkeys(self.counts, 0)
        self.begun: dict[Scope, int] = {}
        """How many rows have been read, at least in part."""
        self._empty_rows = 0
        self._functions = {expr: compiled(expr, self._leaf) for expr in layout}

    def _leaf(self, expr: Expr) -> Callable[[Any], Any] | None:
        value, row = expr.value, self._row
        if expr.op == "field" and not value.text:
            return lambda _: self.columns[value].recent[row[value.scope]]
        if expr.op == "index":
            first = compiled(value.first, self._leaf)
            return lambda _: row[value] - self._starts[value][-1] + first(None)
        if expr.op in ("total", "greatest") and value[0].parent is value[1]:
            term, combine = (
                compiled(expr.args[0], self._leaf),
                sum if expr.op == "total" else partial(max, default=0),
            )
            return lambda _: combine(
                [
                    term(None)
                    for row[value[0]] in range(self._starts[value[0]][-1], self._total[value[0]])
                ]
            )
        if expr.op in ("word", "element", "before", "field", "total", "greatest"):
            raise BadInput(
                "a count or an 'if' in the grammar may use numbers, choices, indexes and sums only."
            )
        return None

    def _value(self, field: Field) -> bool:
        cursor, column = self.cursor, self.columns[field]
        token = cursor.token(column.token)
        if not token and not (
            field.may_be_empty or (field.is_grid and cursor.data.startswith(b"\n", cursor.offset))
        ):
            raise cursor.unexpected(field.name if cursor.is_at_the_end else column.expected)
        if len(token) > MAX_DIGITS and not field.letters:
            raise cursor.invalid(f"{field.name} has more than {MAX_DIGITS:,} digits")
        if self._targets and self._targets.get(field) == self._row[field.scope]:
            raise _Found(field, token)
        column.add(token)
        cursor.offset += len(token)
        return bool(token)

    def _pieces(self, pieces: tuple[Piece, ...]) -> None:
        """An empty list takes no space."""
        cursor, has_begun = self.cursor, False
        for place, (what, is_glued) in enumerate(pieces):
            space = b" " if has_begun and not is_glued else b""
            if isinstance(what, Row):
                has_begun |= self._list(what, space, last_word_of(pieces, place))
            elif isinstance(what, str):
                cursor.expect(space + what.encode())
                has_begun = True
            else:
                if not (what.may_be_empty and cursor.data.startswith(b"\n", cursor.offset)):
                    cursor.expect(space, what.name)
                has_begun |= self._value(what)

    def _begin(self, node: Repeat | Row) -> tuple[int, int]:
        """The node's first row, and the end of its rows."""
        scope = node.scope
        if self._owners[scope] is not node:
            return self._starts[scope][-1], self._total[scope]
        start, count = self._total[scope], ENDLESS
        if not node.counter:
            count = self._functions[scope.length](None)
            if count < 0 or count % 1:
                raise self.cursor.invalid(f"a count here is {number_text(count)}")
        elif self._targets.get(node.counter) == self._row[node.counter.scope]:
            raise _Found(node.counter, b"")
        self._starts[scope].append(start)
        self.counts[scope].append(min(int(count), ENDLESS))
        self._total[scope] = start + self.counts[scope][-1]
        return start, self._total[scope]

    def _end(self, node: Repeat | Row, row: int) -> None:
        if node.counter:
            self.counts[node.scope][-1], self._total[node.scope] = (
                row - self._starts[node.scope][-1],
                row,
            )
            self.columns[node.counter].recent.append(self.counts[node.scope][-1])
        self.begun[node.scope] = max(row, self.begun.get(node.scope, 0))

    def _bulk_end(self, scope: Scope, row: int, end: int) -> int:
        return min(
            [
                end,
                *(at for field, at in self._targets.items() if field.scope is scope and at >= row),
            ]
        )

    def _singly(self, node: Repeat | Row, row: int) -> None:
        if bulk := self._bulk.get(id(node)):
            bulk.flush()
        self._row[node.scope] = row
        self.begun[node.scope] = max(row + 1, self.begun.get(node.scope, 0))

    def _list(self, node: Row, space: bytes, last_word: str) -> bool:
        """The last word is one that ends a list without a count, and may look like a value."""
        cursor, separator = self.cursor, node.separator.encode()
        bulk = None if last_word else self._bulk.get(id(node))
        start, end = self._begin(node)
        row = start
        while row < end:
            stop = self._bulk_end(node.scope, row, end) if self._targets else end
            if bulk and start < row < stop and (taken := bulk.take(cursor, stop - row)):
                row += taken
                continue
            self.begun[node.scope] = max(row, self.begun.get(node.scope, 0))
            lead = separator if row > start else space
            if node.counter and not self._goes_on(node, lead, last_word):
                break
            cursor.expect(lead, str(node.pieces[0].what))
            if not (bulk and row == start < stop and bulk.take_first(cursor)):
                self._singly(node, row)
                self._pieces(node.pieces)
            row += 1
        self._end(node, row)
        return row > start

    def _goes_on(self, node: Row, lead: bytes, last_word: str) -> bool:
        """Whether a list without a count has another value."""
        cursor, first = self.cursor, node.pieces[0].what
        at = cursor.offset + len(lead)
        if not cursor.data.startswith(lead, cursor.offset) or cursor.data.startswith(b"\n", at):
            return False
        if last_word and cursor.data.startswith(
            tuple(f"{last_word}{end}".encode() for end in " \n"), at
        ):
            return False
        if isinstance(first, Field):
            return bool(self.columns[first].token.match(cursor.data, at)) or bool(lead)
        return cursor.data.startswith(str(first).encode(), at)

    def _repeat(self, node: Repeat) -> None:
        cursor, bulk = self.cursor, self._bulk.get(id(node))
        sentinel = None if node.sentinel is None else f"{node.sentinel}\n".encode()
        row, end = self._begin(node)
        while row < end:
            stop = self._bulk_end(node.scope, row, end) if self._targets else end
            if bulk and row < stop and (taken := bulk.take(cursor, stop - row)):
                row += taken
                continue
            self.begun[node.scope] = max(row, self.begun.get(node.scope, 0))
            if node.counter and cursor.is_at_the_end and sentinel:
                raise cursor.unexpected(f"the line '{node.sentinel}'")
            if node.counter and (cursor.accept(sentinel) if sentinel else cursor.is_at_the_end):
                break
            self._singly(node, row)
            before = cursor.data, cursor.offset
            self.block(node.body)
            if cursor.data is before[0] and cursor.offset == before[1]:
                self._empty_rows += 1
                if node.counter or self._empty_rows > MAX_EMPTY_ROWS:
                    raise cursor.invalid("a repeat holds no line here")
            row += 1
        self._end(node, row)

    def _skip(self, block: Iterable[Part]) -> None:
        """What is not written still has its place in the columns."""
        for part in _parts(block, nested=False):
            if isinstance(part, Repeat | Row):
                fields = [part.counter] if part.counter else []
                if self._owners[part.scope] is part:
                    self._starts[part.scope].append(self._total[part.scope])
                    self.counts[part.scope].append(0)
            elif isinstance(part, Line):
                fields = [what for what, _ in part.pieces if isinstance(what, Field)]
            else:
                fields = [part.tag] if isinstance(part, Choice) else []
            for field in fields:
                self.columns[field].recent.append(0)

    def _choice(self, choice: Choice) -> None:
        column, token = self.columns[choice.tag], self.cursor.token(_TAG)
        lines = {str(line.pieces[0].what): code for code, line in choice.lines.items()}
        if (code := lines.get(token.decode(errors="replace"))) is None:
            raise self.cursor.unexpected(f"one of {', '.join(lines)}")
        if self._targets.get(choice.tag) == self._row[choice.tag.scope]:
            raise _Found(choice.tag, token)
        column.recent.append(code)
        self._skip(line for other, line in choice.lines.items() if other != code)
        self.block((choice.lines[code],))

    def block(self, block: Block) -> None:
        for part in block:
            if isinstance(part, Line):
                self._pieces(part.pieces)
                self.cursor.expect(b"\n")
            elif isinstance(part, Repeat):
                self._repeat(part)
            elif isinstance(part, Choice):
                self._choice(part)
            elif self._functions[part.guard](None):
                self.block(part.body)
            else:
                self._skip(part.body)

    def whole(self) -> None:
        self.block(self.grammar.body)
        if self.cursor.data.startswith(b"\n", self.cursor.offset):
            raise self.cursor.invalid("expected the end of the file, but found an empty line")
        if not self.cursor.is_at_the_end:
            raise self.cursor.unexpected("the end of the file")

    def values(self) -> Values:
        """If the input broke off, as far as it went."""
        values = Values()
        for bulk in self._bulk.values():
            bulk.flush()
        for scope in (scope for scope in self.grammar.scopes if scope in self.counts):
            assert scope.parent
            counts, own = np.zeros(values.size(scope.parent), np.int64), self.counts[scope]
            counts[: len(own)] = own
            if own:
                counts[len(own) - 1] = min(
                    own[-1], self.begun.get(scope, 0) - self._starts[scope][-1]
                )
            values.set_counts(scope, np.maximum(counts, 0))
        for field, column in self.columns.items():
            values.columns[field] = column.finished(values.size(field.scope))
            if field.letters:
                values.set_counts(field.letters.scope, values.columns[field])
                values.columns[field.letters] = column.letters()
        return values


def _located(
    grammar: Grammar, text: Text, values: Values, violations: list[Violation]
) -> Invalid | None:
    """The first of them in the text. None if the text ends, or breaks off, before any."""
    first: dict[Field, tuple[int, int, Violation]] = {}
    for violation in violations:
        field, row, letter = violation.field, int(violation.rows[0]), 0
        if field.text and row >= 0:
            groups = values.groups(field.scope)
            row, letter = int(groups.owner[row]), int(groups.position[row])
        field = field.text or field
        if row >= 0 and (
            field not in first
            or (row, violation.is_about_a_list, letter)
            < (first[field][0], first[field][2].is_about_a_list, first[field][1])
        ):
            first[field] = row, letter, violation
    reader = _Reader(grammar, text, {field: row for field, (row, _, _) in first.items()})
    try:
        with suppress(Invalid):
            reader.whole()
    except _Found as found:
        row, letter, (field, _, reason, is_about_a_list) = first[found.field]
        token = found.token.decode(errors="replace") or str(values.columns[found.field][row])
        reader.cursor.offset += len(token[:letter].encode())
        subject = (
            f"'{token[letter]}' in {field.name}"
            if field.text
            else f"{field.name} = {shortened(token, 30)}"
        )
        subject = subject if field.name.isidentifier() else "this line"
        return reader.cursor.invalid(reason if is_about_a_list else f"{subject} {reason}")
    return None


def read_input(grammar: Grammar, text: Text | bytes) -> Values:
    """Raises Invalid at the first place that breaks a rule."""
    source = (lambda: [text]) if isinstance(text, bytes) else text
    reader, broken = _Reader(grammar, source, {}), None
    try:
        reader.whole()
    except Invalid as invalid:
        broken = invalid
    values = reader.values()
    found = (violation for rule in grammar.rules for violation in rule.violations(values))
    violations = [each for each in found if not (broken and each.is_about_a_list)]
    if violations and (located := _located(grammar, source, values, violations)):
        raise located
    if broken or violations:
        raise broken or reader.cursor.invalid(violations[0].reason)
    return values
