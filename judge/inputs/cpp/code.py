"""Names and expressions in C++, for one grammar."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from judge.inputs.arithmetic import CONDITIONS
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field, Grammar, Scope

_INFIX = {"=": "==", "and": "&&", "or": "||"}
_INFIX |= {op: op for op in ("+", "-", "*", "/", "%", "<", "<=", "!=")}
_FUNCTIONS = {"min": "min_of", "max": "max_of", "abs": "abs_of", "floor": "floor_of"}
_ESCAPES = {ord("\n"): "\\n", **{ord(sign): f"\\{sign}" for sign in '"\\?'}}


class At(NamedTuple):
    """A row of a scope, as a C++ expression."""

    scope: Scope
    row: str


def quoted(text: str) -> str:
    codes = text.encode(errors="replace")
    escaped = (_ESCAPES.get(c) or (chr(c) if 32 <= c < 127 else f"\\{c:03o}") for c in codes)
    return f'"{"".join(escaped)}"'


def block(head: str, body: Iterable[str], tail: str = "") -> list[str]:
    return [f"{head} {{".lstrip(), *(f"    {line}" for line in body), f"}}{tail}"]


def _digits(value: int) -> str:
    return str(Decimal(int(value)))  # str() refuses a long integer


def _is_ratio(expr: Expr) -> bool:
    return any(part.op == "^" or isinstance(part.value, Fraction) for part in expr.walk())


class Code:
    def __init__(self, grammar: Grammar) -> None:
        self._scopes = {
            scope: f"rows{n}" for n, scope in enumerate([grammar.root, *grammar.scopes])
        }
        self._fields = {
            field: f"v_{name}" if name.isascii() and name.isidentifier() else f"value{n}"
            for n, (name, field) in enumerate(grammar.names.items())
        }
        self._defined: dict[object, str] = {}
        self.definitions: list[str] = []
        """Of the constants and functions that the expressions so far need."""

    def scope(self, scope: Scope) -> str:
        return self._scopes[scope]

    def field(self, field: Field) -> str:
        return f"{self._fields[field.text]}.letters" if field.text else self._fields[field]

    def row_in(self, outer: Scope, at: At) -> str:
        below = at.scope.path[len(outer.path) :]
        if below and not outer.parent:
            return "0"
        return reduce(lambda row, s: f"{self.scope(s)}.owner[{row}]", reversed(below), at.row)

    def line_of(self, field: Field, at: At) -> str:
        """Zero if the field has many rows here."""
        own = field.text or field
        is_single = own.scope in at.scope.path
        return f"{self.field(own)}.line({self.row_in(own.scope, at)})" if is_single else "0"

    def constant(self, kind: str, arguments: str) -> str:
        if (kind, arguments) not in self._defined:
            name = self._defined[kind, arguments] = f"constant{len(self._defined)}"
            self.definitions.append(f"{kind} {name}({arguments});")
        return self._defined[kind, arguments]

    def each(self, at: At, guard: Expr, body: Iterable[str], within: At | None = None) -> list[str]:
        """A loop over the rows where the guard holds: all of them, or those within another row."""
        rows = f"within({self.scope(within.scope)}, {within.row})" if within else "all()"
        skip = [] if guard == ALWAYS else [f"if (!{self.operand(guard, at)}) continue;"]
        return block(f"for (Row {at.row} : {self.scope(at.scope)}.{rows})", [*skip, *body])

    def _number(self, value: int | Fraction) -> str:
        if isinstance(value, Fraction):
            parts = map(self._number, (value.numerator, value.denominator))
            return self.constant("const Ratio", ", ".join(parts))
        if abs(value) < 10**18:
            return f"Int({int(value)})"
        return self.constant("const Int", f'Int::parse("{_digits(value)}")')

    def _element_row(self, element: Expr, at: At) -> str:
        path = element.value.scope.path
        row = self.row_in(path[-len(element.args) - 1], at)
        for inner, subscript in zip(path[-len(element.args) :], element.args, strict=True):
            row = f"{self.scope(inner)}.find({row}, {self.whole(subscript, at)})"
        return row

    def _aggregate(self, expr: Expr) -> str:
        """A function of a row. It remembers its last result, since rows are visited in order."""
        if expr in self._defined:
            return self._defined[expr]
        inner, outer = (expr.value, expr.value) if expr.op == "before" else expr.value
        kind, rows = "Ratio" if _is_ratio(expr) else "Int", self.scope(inner)
        term = self.operand(expr.args[0], At(inner, "row"))
        if expr.op == "before":
            body = [
                f"Row first = {rows}.start({rows}.owner[asked]);",
                "if (last < first || last > asked) last = first, result = 0;",
                f"for (Row row : Rows{{last, asked}}) result = result + {term};",
            ]
        else:
            greatest = f"row == own.from ? {kind}({term}) : max_of(result, {term})"
            step = f"result + {term}" if expr.op == "total" else greatest
            body = [
                "if (asked == last) return result;",
                f"Rows own = {rows}.within({self.scope(outer)}, asked);",
                "result = 0;",
                f"for (Row row : own) result = {step};",
            ]
        name = self._defined[expr] = f"{expr.op}{len(self._defined)}"
        state = ["static Row last = NO_ROW;", f"static {kind} result;"]
        lines = [*state, *body, "last = asked;", "return result;"]
        self.definitions += block(f"{kind} {name}(Row asked)", lines)
        return name

    def operand(self, expr: Expr, at: At) -> str:
        """A number, also where it is a condition."""
        text = self.expression(expr, at)
        if expr.op in CONDITIONS:
            return f"Int({text})"
        return f"({text})" if expr.op in _INFIX else text

    def whole(self, expr: Expr, at: At) -> str:
        text = self.operand(expr, at)
        return f"floor_of({text})" if _is_ratio(expr) else text

    def test(self, expr: Expr, at: At) -> str:
        text = self.expression(expr, at)
        return text if expr.op in CONDITIONS else f"bool({text})"

    def expression(self, expr: Expr, at: At) -> str:
        op, args, value = expr.op, expr.args, expr.value
        if op == "number":
            return self._number(value)
        if op in ("field", "element", "word"):
            row = self._element_row(expr, at) if args else self.row_in(value.scope, at)
            return self.field(value) + (f".word({row})" if op == "word" else f"[{row}]")
        if op == "index":
            return f"{self.scope(value)}.index({self.row_in(value, at)})"
        if op == "missing":
            return f"{self._element_row(args[0], at)} == NO_ROW"
        if op in ("total", "greatest", "before"):
            scope = value if op == "before" else value[1]
            return f"{self._aggregate(expr)}({self.row_in(scope, at)})"
        if op in ("and", "or"):
            return f" {_INFIX[op]} ".join(f"({self.test(arg, at)})" for arg in args)
        parts = [self.operand(arg, at) for arg in args]
        if op in ("in", "not in"):
            listed = self.constant("const Choices", quoted(" ".join(map(_digits, sorted(value)))))
            return f"{'' if op == 'in' else '!'}{listed}.has({parts[0]})"
        if op in _INFIX:
            return f" {_INFIX[op]} ".join(parts)
        name = "power_of" if op == "^" else _FUNCTIONS[op]
        if len(parts) == 1:
            return f"{name}({parts[0]})"
        return reduce(lambda left, right: f"{name}({left}, {right})", parts)
