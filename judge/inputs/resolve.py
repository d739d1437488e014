"""From syntax to a grammar that is known to make sense."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from judge.inputs.answers import answer_test, is_about_the_answer
from judge.inputs.arithmetic import apply
from judge.inputs.bounds import settle_bounds
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import (
    ALWAYS,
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
    word_code,
)
from judge.inputs.names import Names, Place
from judge.inputs.parse import parse
from judge.inputs.rules import RULES
from judge.inputs.rules.alphabet import give_letters, standing_rules
from judge.inputs.rules.base import Rule
from judge.inputs.rules.condition import Condition, set_options
from judge.inputs.syntax import Entry, Extent, Item, Statement
from judge.inputs.tokens import Tokens
from judge.model.problem import Notation


def _all_statements(entries: tuple[Entry, ...]) -> Iterator[Statement]:
    for entry in entries:
        yield from entry.statements
        yield from _all_statements(entry.body)


class _Resolver:
    def __init__(self, entries: tuple[Entry, ...]) -> None:
        self.fields: dict[str, Field] = {}
        self.constants: dict[str, Expr] = {}
        self.declared_at: dict[Field, tuple[Tokens, int]] = {}
        self.placed: list[tuple[Statement, Place]] = []
        self.rules: list[Rule] = []
        self._statements = list(_all_statements(entries))
        self.scopes: dict[object, Scope] = {}

    def names(self, place: Place) -> Names:
        return Names(self.fields, self.constants, place)

    def _claim(self, name: Expr, place: Place) -> None:
        if self.names(place).is_known(name.value):
            raise place.line.error(
                f"the name '{name.value}' is taken. Each value needs its own.", name.column
            )

    def _declare(self, name: Expr, place: Place, *, is_grid: bool = False) -> Field:
        """Rules anywhere may say what kind of value it is, and a later count may need to know."""
        self._claim(name, place)
        field = self.fields[name.value] = Field(
            name.value, place.scope, place.guard, is_grid=is_grid
        )
        self.declared_at[field] = place.line, name.column
        if is_grid:
            give_letters(field, "")
        for statement in self._statements:
            RULES[statement.rule].declare(statement, field)
        return field

    def _unnamed(self, what: str, place: Place) -> Field:
        name = f"the {what} on line {place.line.number + 1}"
        return self._declare(
            Expr("name", value=name + "'" * sum(n.startswith(name) for n in self.fields)), place
        )

    def _enter(self, extent: Extent, place: Place) -> tuple[Place, Field | None]:
        """The place inside a repeat or a list, and its counter if the input gives no count."""
        names, counter = self.names(place), None
        first = names.single(extent.first) if extent.first else number(1)
        if extent.last:
            length = apply("+", apply("-", names.single(extent.last), first), number(1))
        else:
            counter = self._unnamed("count", place)
            length = counter.expr
        for field in fields_in(length):
            field.is_count = True
        key = place.scope, length, first, place.guard
        scope = self.scopes.setdefault(key, Scope(*key))
        indexes = place.indexes
        if extent.index_name:
            self._claim(extent.index_name, place)
            indexes = {**indexes, extent.index_name.value: Expr("index", value=scope)}
        return Place(scope, ALWAYS, place.line, indexes), counter

    def _pieces(self, items: tuple[Item, ...], place: Place) -> tuple[Piece, ...]:
        pieces = []
        for leaf, is_glued, inner, extent in items:
            if extent:
                inside, counter = self._enter(extent, place)
                pieces.append(
                    Piece(Row(inside.scope, self._pieces(inner, inside), counter), is_glued)
                )
            elif leaf:
                pieces.append(
                    Piece(
                        leaf.value if leaf.op == "quoted" else self._declare(leaf, place), is_glued
                    )
                )
        return tuple(pieces)

    def _grid(self, entry: Entry, place: Place) -> Repeat:
        name, height, width = entry.expressions
        inside, _ = self._enter(Extent(height), place)
        columns = self.names(place).single(width)
        for each in fields_in(columns):
            each.is_count = True
        field = self._declare(name, inside, is_grid=True)
        text = f"each row of {name.text} has {width.text} characters"
        self.rules.append(Condition(apply("=", field.expr, columns), text, inside.scope))
        return Repeat(inside.scope, (Line((Piece(field, False),)),))

    def _choice(self, entry: Entry, place: Place) -> Choice:
        tag = (
            self._declare(entry.expressions[0], place)
            if entry.expressions
            else self._unnamed("choice", place)
        )
        cases = [each for each in entry.body if each.kind != "where"]
        words = []
        for case in cases:
            first = case.items[0].leaf if case.kind == "line" else None
            is_alone = len(case.items) < 2 or not case.items[1].is_glued
            if (
                not (first and first.op == "quoted" and is_alone)
                or first.value in words
                or first.value.split() != [first.value]
            ):
                raise case.line.error(
                    'each line under "one of" starts with a word of its own, such as "add" or 1.',
                    case.line.indent,
                )
            words.append(first.value)
        stated = tag.options
        tag.options = tuple[int, ...]()
        codes = dict(zip(words, set_options(tag, words), strict=True))
        tag.options = tuple(code for code in tag.options if code in stated or not stated)
        lines, inside = {}, place
        for case in entry.body:
            if case.kind == "line" and (leaf := case.items[0].leaf):
                inside = place._replace(
                    guard=apply(
                        "and", place.guard, apply("=", tag.expr, number(codes[leaf.value]))
                    ),
                    line=case.line,
                )
                lines[codes[leaf.value]] = Line(self._pieces(case.items, inside))
            self.placed += ((each, inside._replace(line=case.line)) for each in case.statements)
        return Choice(tag, lines)

    def block(self, entries: tuple[Entry, ...], around: Place) -> Block:
        parts: list[Line | Repeat | Choice | Optional] = []
        for entry in entries:
            place = around._replace(line=entry.line)
            self.placed += ((statement, place) for statement in entry.statements)
            if entry.kind == "line":
                parts.append(Line(self._pieces(entry.items, place)))
            elif entry.kind == "grid":
                parts.append(self._grid(entry, place))
            elif entry.kind == "one of":
                parts.append(self._choice(entry, place))
            elif entry.kind == "let":
                name, value = entry.expressions
                self._claim(name, place)
                self.constants[name.value] = self.names(place).number(value)
            elif entry.kind == "if":
                names = self.names(place)
                guard = apply("and", place.guard, names.test(entry.expressions[0]))
                if names.scope_of(guard, entry.expressions[0]) not in place.scope.path:
                    raise names.error("this has many values here.", entry.expressions[0])
                parts.append(Optional(guard, self.block(entry.body, place._replace(guard=guard))))
            elif entry.extent:
                inside, counter = self._enter(entry.extent, place)
                body = self.block(entry.body, inside)
                parts.append(Repeat(inside.scope, body, counter, entry.extent.sentinel))
                self.rules += _not_the_sentinel(body, entry.extent.sentinel, inside.scope)
        return tuple(parts)


def _not_the_sentinel(body: Block, sentinel: str | None, scope: Scope) -> Iterator[Rule]:
    """A repeat must not start with the line that would end it."""
    first = body[0]
    if sentinel is None or isinstance(first, Repeat | Optional):
        return
    pieces = [first.tag] if isinstance(first, Choice) else [piece.what for piece in first.pieces]
    fields = [each for each in pieces if isinstance(each, Field)]
    words = [sentinel] if len(fields) == 1 and fields[0].letters else sentinel.split()
    if len(words) != len(fields):
        return
    differences = []
    for field, word in zip(fields, words, strict=True):
        if field.letters or field.words:
            subject, value = (
                Expr("word", value=field) if field.letters else field.expr,
                word_code(word),
            )
        elif re.fullmatch(r"-?\d{1,200}(\.\d{1,50})?", word):
            subject, value = field.expr, int(Fraction(word) * 10**field.decimals)
        else:
            return
        differences.append(apply("!=", subject, number(value)))
    yield Condition(apply("or", *differences), f'until "{sentinel}"', scope, is_implied=True)


def _generation_order(fields: list[Field], rules: list[Rule]) -> list[Field]:
    """As they are read, but a string's letters follow its length and an edge is made whole."""
    order = [each for field in fields for each in (field, field.letters) if each]
    for first, *others in (
        sorted(rule.made_together, key=order.index) for rule in rules if rule.made_together
    ):
        order = [field for field in order if field not in others]
        order[order.index(first) + 1 : order.index(first) + 1] = others
    return order


@lru_cache(maxsize=64)
def load_grammar(notation: Notation, tighter: Notation | None = None) -> Grammar:
    """`tighter` holds further rules, as they would follow a `where`."""
    entries, root = parse(notation, tighter), Scope()
    resolver = _Resolver(entries)
    body = resolver.block(entries, Place(root, ALWAYS, entries[0].line, {})) if entries else ()
    rules, answer_rules = resolver.rules, []
    for rule in RULES.values():
        rule.define(resolver.placed, resolver.names)
    for statement, place in resolver.placed:
        names = resolver.names(place)
        if is_about_the_answer(statement, names):
            answer_rules.append((answer_test(statement, names), statement.text))
        else:
            rules += RULES[statement.rule].resolve(statement, names)
    for field in resolver.fields.values():
        rules += standing_rules(field, resolver.declared_at[field])
    fields = _generation_order(list(resolver.fields.values()), rules)
    tests = settle_bounds(fields, rules, resolver.declared_at)
    scopes = [*resolver.scopes.values(), *(f.letters.scope for f in fields if f.letters)]
    return Grammar(root, scopes, body, fields, resolver.fields, rules, tests, answer_rules)
