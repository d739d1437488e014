"""Parses the notation's lines into blocks, setting each `where` aside for later."""

from typing import NamedTuple

from judge.inputs.expressions import Expression, parse_expression
from judge.inputs.grammar import Block, Field, Grid, Line, Repeat, Table
from judge.inputs.tokens import Tokens
from judge.model.problem import Notation
from judge.support.names import did_you_mean

MAX_NESTING = 8
MAX_LINES = 500
RESERVED = frozenset({"where", "repeat", "grid", "distinct", "permutation", "tree", "graph"})


class Declared(NamedTuple):
    field: Field
    order: int
    scope: tuple[object, ...]
    """The blocks around it from the outside in, and then its list if it is in one."""
    length: Expression | None
    """How many values it takes in a row, if it is repeated."""
    tokens: Tokens
    column: int

    def is_visible_from(self, scope: tuple[object, ...]) -> bool:
        return self.scope == scope[: len(self.scope)]


def lines_of(notation: Notation) -> list[Tokens]:
    numbered = enumerate(notation.text.expandtabs(4).split("\n"))
    lines = [tokens for n, line in numbered if (tokens := Tokens(notation, n, line)).next.text]
    if len(lines) > MAX_LINES:
        raise lines[MAX_LINES].error(f"the grammar may have at most {MAX_LINES} lines.")
    return lines


class Layout:
    def __init__(self, notation: Notation) -> None:
        self.declared: dict[str, Declared] = {}
        self.wheres: list[tuple[Tokens, tuple[Block, ...]]] = []
        self.lengths: list[tuple[Expression, Tokens]] = []
        self.comparisons: list[tuple[Expression, str, Expression, Tokens]] = []
        self._lines = lines_of(notation)[::-1]
        self.body = self._block((), None)
        if self._lines:
            raise self._lines[-1].error("this line is indented less than the first.")

    def look_up(self, name: str, tokens: Tokens, column: int) -> Declared:
        if name not in self.declared:
            advice = did_you_mean(name, self.declared)
            raise tokens.error(f"nothing before this is called '{name}'.{advice}", column)
        return self.declared[name]

    def _block(self, outer: tuple[Block, ...], length: Expression | None) -> Block:
        block = Block()
        scope = (*outer, block)
        indent = self._lines[-1].indent if self._lines else 0
        while self._lines and self._lines[-1].indent >= indent:
            tokens = self._lines.pop()
            if tokens.indent > indent and tokens.next.text != "where":
                raise tokens.error("only a 'where', or the lines under a 'repeat', are indented.")
            if tokens.accept("repeat"):
                block.parts.append(self._repeat(tokens, scope))
            elif tokens.accept("grid"):
                block.parts.append(self._grid(tokens, scope))
            elif tokens.next.text != "where":
                block.parts.append(self._line(tokens, scope, length))
            if tokens.accept("where"):
                self.wheres.append((tokens, scope))
            elif tokens.next.text:
                raise tokens.unexpected("'where' or the end of the line")
        return block

    def _length(self, tokens: Tokens, scope: tuple[Block, ...]) -> Expression:
        start = tokens.next.start
        length = parse_expression(tokens)
        for name in sorted(length.names):
            if not self.look_up(name, tokens, start).is_visible_from(scope):
                raise tokens.error(f"'{name}' has many values here, so it is no count.", start)
        self.lengths.append((length, tokens))
        return length

    def _repeat(self, tokens: Tokens, scope: tuple[Block, ...]) -> Repeat:
        length = self._length(tokens, scope)
        tokens.accept("times")
        tokens.accept(":")
        if not self._lines or self._lines[-1].indent <= tokens.indent:
            raise tokens.error("expected the repeated lines below this, indented.")
        if len(scope) > MAX_NESTING:
            raise tokens.error(f"repeats may nest at most {MAX_NESTING} deep.")
        name = f"repeat {len(self._lines)}"
        body = self._block(scope, length)
        if not body.parts:
            raise tokens.error("this repeats no line.")
        return Repeat(name, length, body)

    def _grid(self, tokens: Tokens, scope: tuple[Block, ...]) -> Grid:
        name = self._name(tokens)
        rows = self._length(tokens, scope)
        tokens.expect("by")
        grid = Grid(self._declare(name, tokens, scope, None), rows, self._length(tokens, scope))
        grid.cells.kind = "grid"
        return grid

    def _line(self, tokens: Tokens, scope: tuple[Block, ...], length: Expression | None) -> Line:
        items: list[Field | Table] = []
        while tokens.next.text not in ("", "where"):
            if grouped := tokens.accept("("):
                names = [self._name(tokens)]
                while not tokens.accept(")"):
                    names.append(self._name(tokens))
            else:
                names = [self._name(tokens)]
            if grouped or tokens.next.text == "[":
                tokens.expect("[")
                count = self._length(tokens, scope)
                tokens.expect("]")
                inner = (*scope, object())
                fields = tuple(self._declare(name, tokens, inner, count) for name in names)
                items.append(Table(fields, count, vertical=False))
            else:
                items.append(self._declare(names[0], tokens, scope, length))
        return Line(tuple(items))

    def _name(self, tokens: Tokens) -> tuple[str, int]:
        token = tokens.expect_kind("name", "a name for a value (rules go after 'where')")
        if token.text in RESERVED:
            advice = "Put 'where' before a rule, or choose another name."
            raise tokens.error(f"'{token.text}' is a word of the notation. {advice}", token.start)
        return token.text, token.start

    def _declare(
        self,
        named: tuple[str, int],
        tokens: Tokens,
        scope: tuple[object, ...],
        length: Expression | None,
    ) -> Field:
        name, column = named
        if name in self.declared:
            raise tokens.error(f"the name '{name}' is taken. Each value needs its own.", column)
        order = len(self.declared)
        self.declared[name] = Declared(Field(name), order, scope, length, tokens, column)
        return self.declared[name].field
