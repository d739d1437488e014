"""What the operators mean: on single numbers, on columns of them, and on ranges. All is exact."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judge.inputs.expressions import Expr, number
from judge.model.errors import BadInput

Array = NDArray[Any]
"""Of 64-bit integers where they fit, and otherwise of Python's integers or fractions."""

MAX_BITS = 400_000
SAFE = 1 << 62


def _power(base: Any, exponent: Any) -> Any:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if exponent.denominator != 1 or bits * abs(int(exponent)) > MAX_BITS:
        raise BadInput(f"a power in the grammar must be whole and give at most {MAX_BITS:,} bits")
    result = Fraction(base) ** int(exponent) if base or exponent >= 0 else Fraction(0)
    return int(result) if result.denominator == 1 else result


def _divide(left: Any, right: Any) -> Any:
    """Zero for a divisor of zero, since a rule is also worked out where it does not apply."""
    if isinstance(left, int) and isinstance(right, int):
        return left // right if right else 0
    return Fraction(left) / right if right else 0


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "%": lambda left, right: left % right if right else 0,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
}
_ON_COLUMNS: dict[str, Callable[..., Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
    "<": np.less,
    "<=": np.less_equal,
    "=": np.equal,
    "!=": np.not_equal,
    "abs": np.abs,
    "and": np.logical_and,
    "or": np.logical_or,
    "floor": np.asarray,
    "/": lambda left, right: np.where(right == 0, 0, left // np.where(right == 0, 1, right)),
    "%": lambda left, right: left % np.where(right == 0, 1, right),
}
CONDITIONS = ("<", "<=", "=", "!=", "and", "or", "in", "not in", "missing")


def apply(op: str, *args: Expr) -> Expr:
    """Worked out at once where that can be done."""
    if all(arg.op == "number" for arg in args):
        return number(OPERATORS[op](*(arg.value for arg in args)))
    if op in ("+", "-") and args[1].op == "number":
        left, step = args[0], args[1].value if op == "+" else -args[1].value
        if left.op == "+" and left.args[1].op == "number":
            left, step = left.args[0], step + left.args[1].value
        return left if step == 0 and isinstance(step, int) else Expr("+", (left, number(step)))
    if op == "*" and isinstance(args[1].value, int) and args[1].value == 1:
        return args[0]
    if op in ("and", "or"):
        parts = [p for arg in args for p in (arg.args if arg.op == op else [arg])]
        if any(part.op == "number" and bool(part.value) == (op == "or") for part in parts):
            return number(op == "or")
        args = tuple(dict.fromkeys(part for part in parts if part.op != "number"))
        return args[0] if len(args) == 1 else Expr(op, args)
    return Expr(op, args)


def number_text(value: Any) -> str:
    """For a message. str() refuses an integer of thousands of digits."""
    return str(value) if abs(value) < 10**30 else "over 10^30" if value > 0 else "under -10^30"


def conjuncts(test: Expr) -> tuple[Expr, ...]:
    return test.args if test.op == "and" else (test,)


def negated(test: Expr) -> Expr:
    if test.op == "number":
        return number(not test.value)
    if test.op in ("and", "or"):
        return apply("or" if test.op == "and" else "and", *map(negated, test.args))
    if test.op in ("<", "<="):
        return Expr("<" if test.op == "<=" else "<=", test.args[::-1])
    opposite = {"=": "!=", "!=": "=", "in": "not in", "not in": "in"}
    if test.op in opposite:
        return Expr(opposite[test.op], test.args, test.value)
    return Expr("=", (test, number(0)))


def compiled(
    expr: Expr, leaf: Callable[[Expr], Callable[[Any], Any] | None]
) -> Callable[[Any], Any]:
    """A function of one argument, which only the functions that `leaf` gives look at."""
    if expr.op == "number":
        return lambda _: expr.value
    if known := leaf(expr):
        return known
    parts = [compiled(arg, leaf) for arg in expr.args]
    if expr.op in ("in", "not in"):
        return lambda at: (parts[0](at) in expr.value) == (expr.op == "in")
    function = OPERATORS[expr.op]
    if len(parts) != 2:
        return lambda at: function(*[part(at) for part in parts])
    left, right = parts
    if expr.op == "or":
        return lambda at: left(at) or right(at)
    return lambda at: function(left(at), right(at))


def column_of(numbers: list[Any]) -> Array:
    is_whole = set(map(type, numbers)) <= {int, bool}
    is_small = is_whole and -SAFE < min(numbers, default=0) <= max(numbers, default=0) < SAFE
    return np.array(numbers, np.int64 if is_small else object)


def single(value: Any) -> Array:
    if isinstance(value, bool):
        return np.array([value])
    return np.array(
        [value], np.int64 if isinstance(value, int) and -SAFE < value < SAFE else object
    )


def stretched(column: Array, size: int) -> Array:
    """A single value for that many rows: copied for a few, which is quicker, and else a view."""
    if len(column) == size:
        return column
    return column.repeat(size) if size < 4096 else np.broadcast_to(column, size)


def magnitude(column: Array) -> int:
    if len(column) == 1:
        return math.ceil(abs(column.item()))
    return max(-math.floor(column.min(initial=0)), math.ceil(column.max(initial=0)))


def widened(column: Array, reach: int) -> Array:
    """In a type that holds numbers up to this size."""
    return column.astype(
        object if reach >= SAFE or column.dtype == object else np.int64, copy=False
    )


def on_columns(op: str, *columns: Array) -> Array:
    if len(columns) == 2 and len(columns[0]) == len(columns[1]) == 1:
        return single(OPERATORS[op](columns[0].item(), columns[1].item()))
    if op == "^" or (op in ("/", "%", "floor") and any(c.dtype == object for c in columns)):
        general = np.frompyfunc(OPERATORS[op], len(columns), 1)
        return column_of(general(*(c.astype(object) for c in columns)).tolist())
    if op in ("+", "-", "*"):
        reach = (math.prod if op == "*" else sum)(map(magnitude, columns))
        columns = tuple(widened(column, reach) for column in columns)
    function = _ON_COLUMNS[op]
    return function(columns[0]) if len(columns) == 1 else reduce(function, columns)


def on_ranges(op: str, *ranges: tuple[Any, Any]) -> tuple[Any, Any]:
    """A range that holds every result."""
    lows, highs = zip(*ranges, strict=True)
    if op in ("+", "min", "max", "floor"):
        return OPERATORS[op](*lows), OPERATORS[op](*highs)
    reach = max(-lows[0], highs[0])
    if op == "abs":
        return max(0, lows[0], -highs[0]), reach
    if op == "%":
        return min(0, lows[1]), max(0, highs[1])
    if op == "/" and lows[1] <= 0 <= highs[1]:
        return -reach, reach
    if op == "^" and (lows[0] < 1 or lows[1] < 0):
        top = _power(max(1, reach), math.ceil(max(0, highs[1])))
        return 0 if lows[0] >= 0 else -top, top
    corners = [OPERATORS[op](left, right) for left in ranges[0] for right in ranges[1]]
    return min(corners), max(corners)
