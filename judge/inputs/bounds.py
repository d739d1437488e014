"""Works out from the conditions what each field may be, so that no draw leads to a dead end."""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any

from judge.inputs.arithmetic import CONDITIONS, apply, conjuncts, negated, on_ranges
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import ALWAYS, Field, Scope, fields_in
from judge.inputs.names import scopes_in
from judge.inputs.tokens import Tokens

if TYPE_CHECKING:
    from judge.inputs.rules.base import Rule

UNBOUNDED_REACH = 100
"""How far above its lower bound a count without an upper one is generated."""
MAX_IMPLIED = 400
MAX_SPELLED_OPTIONS = 16
_FAR = 1 << 500_000
Range = tuple[Any, Any]


def range_of(expr: Expr) -> Range:
    """Holds every value that it is ever generated with."""
    op, value = expr.op, expr.value
    if op == "number":
        return value, value
    if isinstance(value, Field) and op != "word":
        return value.low, value.high
    if op == "index":
        first = range_of(value.first)
        return first[0], first[1] + range_of(value.length)[1]
    if op in ("total", "before"):
        inner, outer = value if op == "total" else (value, value.parent)
        rows = math.prod(range_of(scope.length)[1] for scope in inner.path[len(outer.path) :])
        return on_ranges("*", (0, min(rows, 1 << 40)), range_of(expr.args[0]))
    if op == "greatest":
        return range_of(expr.args[0])
    if op == "word" or op in CONDITIONS:
        return 0, 1 << 62 if op == "word" else 1
    ranges = list(map(range_of, expr.args))
    if op in ("*", "/", "^") and any(abs(end) > _FAR // 2 for ends in ranges for end in ends):
        return 0 if min(ranges)[0] >= 0 else -_FAR, _FAR
    return on_ranges(op, *ranges)


def _floor(expr: Expr) -> Expr:
    is_whole = not any(isinstance(part.value, Fraction) or part.op == "^" for part in expr.walk())
    return expr if is_whole else apply("floor", expr)


def _ceiling(expr: Expr) -> Expr:
    return (
        expr
        if _floor(expr) == expr and expr.op != "number"
        else apply("-", number(0), _floor(apply("-", number(0), expr)))
    )


def _mentions(expr: Expr, field: Field) -> bool:
    """In its own row."""
    if expr.op == "word" and not expr.args:
        return expr.value.letters is field
    return expr == field.expr or (
        expr.op not in ("total", "greatest", "before")
        and any(_mentions(arg, field) for arg in expr.args)
    )


def _solved(side: Expr, limit: Expr, is_upper: bool, field: Field) -> Expr | None:
    """Turns side <= limit, or side >= limit, into bounds on the field alone."""
    if side == field.expr:
        if limit.op == ("min" if is_upper else "max"):
            return apply(
                "and", *(_solved(side, each, is_upper, field) or ALWAYS for each in limit.args)
            )
        return (
            Expr("at most", (_floor(limit),)) if is_upper else Expr("at least", (_ceiling(limit),))
        )
    if len(side.args) != 2 or _mentions(side.args[0], field) == _mentions(side.args[1], field):
        return None
    is_left = _mentions(side.args[0], field)
    inner, other = side.args if is_left else side.args[::-1]
    if side.op == "+":
        return _solved(inner, apply("-", limit, other), is_upper, field)
    if side.op == "-" and is_left:
        return _solved(inner, apply("+", limit, other), is_upper, field)
    if side.op == "-":
        return _solved(inner, apply("-", other, limit), not is_upper, field)
    if side.op == "*" and range_of(other)[0] > 0:
        if _floor(inner) != inner and other.op != "number":
            return None
        if _floor(apply("+", limit, other)) != apply("+", limit, other) or _floor(inner) != inner:
            return _solved(
                inner, apply("/", apply("*", limit, number(Fraction(1))), other), is_upper, field
            )
        rounded = limit if is_upper else apply("+", limit, apply("-", other, number(1)))
        return _solved(inner, apply("/", rounded, other), is_upper, field)
    return None


@lru_cache(maxsize=4096)
def solved_for(test: Expr, field: Field) -> Expr:
    """For use once the ranges are settled."""
    return as_bounds(test, field)


def as_bounds(test: Expr, field: Field) -> Expr:
    """The condition in terms of "at least" and "at most", as far as it can be put so.

    The parts that do not mention the field stay, and those that resist become "unsolved".
    """
    if not _mentions(test, field):
        return test
    if test.op in ("and", "or"):
        return apply(test.op, *(as_bounds(arg, field) for arg in test.args))
    if test.op == "in" and len(test.value) <= MAX_SPELLED_OPTIONS:
        return as_bounds(
            apply("or", *(apply("=", test.args[0], number(each)) for each in sorted(test.value))),
            field,
        )
    found: list[Expr | None] = [None]
    if test.op in ("<", "<=", "=") and _mentions(test.args[0], field) != _mentions(
        test.args[1], field
    ):
        is_upper = _mentions(test.args[0], field)
        side, limit = test.args if is_upper else test.args[::-1]
        if test.op == "<" and _floor(side) == side:
            limit = (
                apply("-", _ceiling(limit), number(1))
                if is_upper
                else apply("+", _floor(limit), number(1))
            )
        found = [
            _solved(side, limit, upper, field)
            for upper in ((False, True) if test.op == "=" else (is_upper,))
        ]
    return apply("and", *(each or Expr("unsolved") for each in found))


@lru_cache(maxsize=4096)
def as_multiples(test: Expr, field: Field) -> tuple[Expr, Expr] | None:
    """The step and the offset, if it says that the field leaves a remainder."""
    for remainder, wanted in (test.args, test.args[::-1]) if test.op == "=" else ():
        if remainder.op == "%" and not _mentions(Expr("", (remainder.args[1], wanted)), field):
            is_shifted = not any(part.op == "*" for part in remainder.args[0].walk())
            if is_shifted and (offset := _solved(remainder.args[0], wanted, True, field)):
                return remainder.args[1], offset.args[0]
    return None


def _ends(bounds: Expr, op: str) -> list[Expr]:
    """The limits that hold unconditionally."""
    return [part.args[0] for part in conjuncts(bounds) if part.op == op]


def limits_of(tests: list[Expr]) -> tuple[list[Expr], list[Expr]]:
    lows, highs = (
        [end for test in tests for end in _ends(test, op)] for op in ("at least", "at most")
    )
    return lows, highs


def _hull(bounds: Expr) -> Range:
    if bounds.op in ("and", "or"):
        lows, highs = zip(*map(_hull, bounds.args), strict=True)
        return (max(lows), min(highs)) if bounds.op == "and" else (min(lows), max(highs))
    if bounds.op not in ("at least", "at most"):
        return -_FAR, _FAR
    low, high = range_of(bounds.args[0])
    if bounds.op == "at least":
        return math.floor(low) if low > -_FAR // 2 else -_FAR, _FAR
    return -_FAR, math.ceil(high) if high < _FAR // 2 else _FAR


def _is_certain(test: Expr) -> bool:
    if test.op == "or":
        return any(map(_is_certain, test.args))
    if test.op not in ("<", "<="):
        return test == ALWAYS
    left, right = map(range_of, test.args)
    return bool(left[1] < right[0] or (test.op == "<=" and left[1] == right[0]))


class _Tests:
    """Each condition, under the field that is generated last of those that it mentions."""

    def __init__(self, fields: list[Field]) -> None:
        self.order = {field: index for index, field in enumerate(fields)}
        self.of: dict[Field, list[Expr]] = {field: [] for field in fields}
        self.implied = 0

    def add(self, test: Expr, guard: Expr = ALWAYS) -> None:
        for part in conjuncts(test):
            mentioned = [*fields_in(part), *fields_in(guard)]
            last = max(mentioned, key=self.order.__getitem__, default=None)
            own = [f for f in mentioned if last and f.scope is last.scope and _mentions(part, f)]
            if any(each.op == "element" for each in part.walk()):  # as in r[i - 1] < l[i]
                last = max(own, key=self.order.__getitem__, default=last)
            if last:
                given = apply("and", last.guard, *(scope.guard for scope in last.scope.path))
                unknown = (each for each in conjuncts(guard) if each not in conjuncts(given))
                part = apply("or", *map(negated, unknown), part)
            if (
                last
                and all(s in last.scope.path for s in scopes_in(part))
                and part not in self.of[last]
            ):
                self.of[last].append(part)

    def imply(self, test: Expr, scope: Scope, guard: Expr) -> None:
        """What must hold for `scope` to have rows, as a condition on what comes before them."""
        if self.implied > MAX_IMPLIED or any(
            part.op in ("element", "before") for part in test.walk()
        ):
            return
        self.implied += 1
        varying = set(scopes_in(test))
        for inner in reversed(scope.path[1:]):
            if inner in varying or not set(scopes_in(guard)).isdisjoint(inner.path[-1:]):
                break
            if range_of(inner.length)[0] <= 0:
                test = apply("or", apply("<=", inner.length, number(0)), test)
            guard = apply("and", guard, inner.guard)
            varying |= set(scopes_in(test))
        self.add(test, guard)

    def bounds(self, field: Field) -> list[Expr]:
        return [as_bounds(test, field) for test in self.of[field]]

    def set_range(self, field: Field) -> None:
        field.low, field.high = _hull(Expr("and", (ALWAYS, *self.bounds(field))))
        if field.options:
            field.low, field.high = (
                max(field.low, min(field.options)),
                min(field.high, max(field.options)),
            )


def _complaint(field: Field, rules: list["Rule"]) -> str | None:
    subject = f"len({field.name})" if field.letters else field.name
    if field.low > field.high:
        texts = (rule.text for rule in rules if field in rule.fields)
        return f"can have no value: {'; '.join(dict.fromkeys(texts))}"
    if field.low == -_FAR or field.high == _FAR:
        which = "a lower" if field.low == -_FAR else "an upper"
        return (
            f"needs {which} bound that is known when it is read, as in: where 1 <= {subject} <= 100"
        )
    return None


def settle_bounds(
    fields: list[Field], rules: list["Rule"], declared_at: dict[Field, tuple[Tokens, int]]
) -> dict[Field, list[Expr]]:
    """Sets each field's range, and returns the conditions to generate it under.

    From the last field to the first, each of its lower bounds must not pass an upper one. That
    is a new condition on earlier fields: from a < b <= 9 follows a <= 8.
    """
    tests = _Tests(fields)
    for field in fields:
        field.low, field.high = -_FAR, _FAR
    for test, guard in (each for rule in rules for each in rule.conditions()):
        tests.add(test, guard)
    stated = {field: len(own) for field, own in tests.of.items()}
    for field in fields:
        tests.set_range(field)
    for field in reversed(fields):
        lows, highs = limits_of(tests.bounds(field))
        if field.options and not field.words:
            lows, highs = [*lows, number(min(field.options))], [*highs, number(max(field.options))]
        for low, high in product(lows, highs):
            tests.imply(apply("<=", low, high), field.scope, field.guard)
        for rule in (rule for rule in rules if field in rule.fields):
            for test, scope, guard in rule.implied(field, lows, highs):
                tests.imply(test, scope, guard)
    for field in fields:
        tests.set_range(field)
        if field.is_count and field.low == -_FAR:
            field.low = min(1, field.high)
            tests.of[field].insert(0, apply("<=", number(field.low), field.expr))
            stated[field] += 1
        if field.is_count and field.high == _FAR:
            lows, _ = limits_of(tests.bounds(field))
            field.high = UNBOUNDED_REACH + max(
                [field.low, *(math.ceil(range_of(e)[1]) for e in lows)]
            )
            field.is_unbounded = True
        if complaint := _complaint(field, rules):
            line, column = declared_at[field.text or field]
            if field.low > field.high:
                line, column = next(
                    (rule.at for rule in reversed(rules) if field in rule.fields and rule.at),
                    (line, column),
                )
            raise line.error(f"'{field.name}' {complaint}", column)
        own = tests.of[field]
        own[stated[field] :] = [test for test in own[stated[field] :] if not _is_certain(test)]
    for field in fields:
        field.is_size |= field.is_count
        for high in limits_of(tests.bounds(field))[1]:
            for other in fields_in(high):
                other.is_size |= (
                    other.scope is not field.scope or bool(field.letters)
                ) and not other.words
    return tests.of
