"""Arithmetic over earlier values. It is parsed into closures; nothing goes to `eval`."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from judge.inputs.tokens import Tokens
from judge.model.errors import BadInput

Number = int | Fraction
Values = Mapping[str, Any]

MAX_DEPTH = 30
MAX_BITS = 4096


class Expression(NamedTuple):
    text: str
    evaluate: Callable[[Values], Any]
    names: frozenset[str] = frozenset()
    """The values that it needs."""
    measured: frozenset[str] = frozenset()
    """Those of them that stand inside len()."""
    is_plain: bool = False
    """Whether it is only a name, or only len(name)."""

    def __call__(self, values: Values) -> Any:
        try:
            return self.evaluate(values)
        except (ArithmeticError, TypeError) as error:
            cause = "division by zero" if isinstance(error, ZeroDivisionError) else error
            raise BadInput(f"the input grammar cannot work out '{self.text}': {cause}") from None


def constant(value: Number) -> Expression:
    return Expression(str(value), lambda _: value)


def _bits(value: Number) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1 or (_bits(base) - 1) * abs(int(exponent)) > MAX_BITS:
        raise OverflowError(f"a power must be whole and give at most {MAX_BITS} bits")
    return _simplest(Fraction(base) ** int(exponent))


def _divide(left: Number, right: Number) -> Number:
    return (
        left // right
        if isinstance(left, int) and isinstance(right, int)
        else Fraction(left) / right
    )


def _simplest(value: Fraction) -> Number:
    return int(value) if value.denominator == 1 else value


_LEVELS: tuple[dict[str, Callable[[Any, Any], Any]], ...] = (
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, "%": operator.mod},
)
_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs}


def _apply(text: str, function: Callable[..., Any], *parts: Expression) -> Expression:
    names = frozenset().union(*(part.names for part in parts))
    measured = frozenset().union(*(part.measured for part in parts))
    arguments = [part.evaluate for part in parts]
    whole = Expression(
        text, lambda known: function(*[a(known) for a in arguments]), names, measured
    )
    return whole if names else constant(whole({}))._replace(text=text)


def _atom(tokens: Tokens, depth: int) -> Expression:
    start = tokens.next.start
    if tokens.next.kind == "number":
        text = tokens.take().text
        value = Fraction(text.replace("_", ""))
        is_decimal = "." in text and "e" not in text.lower()
        return constant(value if is_decimal else _simplest(value))._replace(text=text)
    if tokens.accept("("):
        inner = parse_expression(tokens, depth + 1)
        tokens.expect(")")
        return inner
    name = tokens.expect_kind("name", "a number or a name").text
    if not tokens.accept("("):
        return Expression(name, operator.itemgetter(name), frozenset([name]), is_plain=True)
    if name == "len":
        word = tokens.expect_kind("name", "the name of a string").text
        tokens.expect(")")
        names = frozenset([word])
        return Expression(f"len({word})", lambda known: len(known[word]), names, names, True)
    if name not in _FUNCTIONS:
        raise tokens.error(f"unknown function '{name}'. There are min, max, abs and len.", start)
    arguments = [parse_expression(tokens, depth + 1)]
    while tokens.accept(","):
        arguments.append(parse_expression(tokens, depth + 1))
    tokens.expect(")")
    if (len(arguments) == 1) != (name == "abs"):
        raise tokens.error("abs takes one value; min and max take two or more.", start)
    return _combine(tokens, start, _FUNCTIONS[name], *arguments)


def _combine(
    tokens: Tokens, start: int, function: Callable[..., Any], *parts: Expression
) -> Expression:
    try:
        return _apply(tokens.since(start), function, *parts)
    except BadInput as error:
        raise tokens.error(f"{error}.", start) from None


def _factor(tokens: Tokens, depth: int) -> Expression:
    start = tokens.next.start
    if depth > MAX_DEPTH:
        raise tokens.error(f"an expression may nest at most {MAX_DEPTH} deep.")
    if tokens.accept("-"):
        return _combine(tokens, start, operator.neg, _factor(tokens, depth + 1))
    base = _atom(tokens, depth)
    if tokens.accept("^"):
        return _combine(tokens, start, _power, base, _factor(tokens, depth + 1))
    return base


def parse_expression(tokens: Tokens, depth: int = 0, level: int = 0) -> Expression:
    if level == len(_LEVELS):
        return _factor(tokens, depth)
    start = tokens.next.start
    left = parse_expression(tokens, depth, level + 1)
    while sign := tokens.accept(*_LEVELS[level]):
        right = parse_expression(tokens, depth, level + 1)
        left = _combine(tokens, start, _LEVELS[level][sign], left, right)
    return left
