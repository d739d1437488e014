"""Gives the names in an expression their meaning, and checks their types."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from judge.inputs.arithmetic import CONDITIONS, apply, negated
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import ALWAYS, Field, Scope, word_code
from judge.inputs.tokens import Tokens
from judge.model.errors import BadInput
from judge.support.names import did_you_mean


class Place(NamedTuple):
    """Where in the layout something is written."""

    scope: Scope
    guard: Expr
    line: Tokens
    indexes: dict[str, Expr]


def is_word(expr: Expr) -> bool:
    return expr.op in ("word", "quoted") or (
        isinstance(expr.value, Field) and bool(expr.value.words)
    )


def scopes_in(expr: Expr) -> Iterable[Scope]:
    """Those in whose rows its value varies."""
    if expr.op in ("total", "greatest"):
        yield expr.value[1]
        return
    if isinstance(expr.value, Field):
        yield expr.value.scope.path[-len(expr.args) - 1]
    elif isinstance(expr.value, Scope):
        yield expr.value
    for arg in expr.args:
        yield from scopes_in(arg)


def _in_steps(left: Expr, right: Expr) -> tuple[Expr, Expr]:
    """Comparing a decimal by its whole number of steps keeps fractions out of its column."""
    for side in (left, right):
        if side.op == "*" and isinstance(unit := side.args[1].value, Fraction) and unit > 0:
            scaled = (
                e.args[0]
                if e.op == "*" and e.args[1] == side.args[1]
                else apply("*", e, number(1 / unit))
                for e in (left, right)
            )
            left, right = (
                number(int(e.value)) if e.op == "number" and e.value % 1 == 0 else e for e in scaled
            )
            break
    return left, right


def comparison(left: Expr, sign: str, right: Expr) -> Expr:
    if sign in (">", ">="):
        left, sign, right = right, sign.replace(">", "<"), left
    if left.op == "abs" and sign in ("<", "<="):
        inner, opposite = left.args[0], apply("-", number(0), right)
        return apply("and", comparison(opposite, sign, inner), comparison(inner, sign, right))
    return apply(sign, *_in_steps(left, right))


class Names:
    """The names that are known at one place."""

    def __init__(self, fields: dict[str, Field], others: dict[str, Expr], place: Place) -> None:
        self.fields, self.others, self.place = fields, others, place
        self._indexes = dict(place.indexes)
        self._own_row: dict[Expr, tuple[Expr, ...]] = {}

    def error(self, message: str, at: Expr) -> BadInput:
        return self.place.line.error(message, at.column)

    def is_known(self, name: str) -> bool:
        return name in self.fields or name in self.others or name in self._indexes

    def field(self, name: Expr) -> Field:
        if name.value not in self.fields:
            advice = did_you_mean(str(name.value), self.fields)
            raise self.error(f"nothing before this is called '{name.value}'.{advice}", name)
        return self.fields[name.value]

    def scope_of(self, expr: Expr, at: Expr) -> Scope:
        """The rows over which it is worked out."""
        scopes = [self.place.scope.path[0], *scopes_in(expr)]
        deepest = max(scopes, key=lambda scope: len(scope.path))
        for other in (scope for scope in scopes if scope not in deepest.path):
            names = [
                next(
                    (f"'{name}'" for name, each in self.fields.items() if each.scope is scope),
                    "a value",
                )
                for scope in (other, deepest)
            ]
            raise self.error(
                f"{names[0]} and {names[1]} are in lists of different lengths, "
                "so one rule cannot hold both.",
                at,
            )
        return deepest

    def single(self, given: Expr) -> Expr:
        """A number that has one value here."""
        found = self.number(given)
        if self.scope_of(found, given) not in self.place.scope.path:
            raise self.error(f"'{given.text}' has many values here.", given)
        return found

    def number(self, given: Expr) -> Expr:
        found = self._value(given)
        if is_word(found):
            advice = f" Its length is len({given.text})." if found.op == "word" else ""
            raise self.error(f"'{given.text}' is not a number.{advice}", given)
        return found

    def bind_indexes(self, test: Expr) -> Expr:
        """Makes the unknown names in subscripts indexes, from the list that is read last.

        Returns the rows that the rule is about: a[1] = 0 is a rule on the first row of a.
        """
        uses = [part for part in test.walk() if part.op == "subscript"]
        if not uses:
            return ALWAYS
        order = list(self.fields.values())
        last = max((self.field(use) for use in uses), key=order.index)
        uses.sort(key=lambda use: -order.index(self.field(use)))
        uses.sort(key=lambda use: (self.field(use).scope is not last.scope, -self._lateness(use)))
        rows, is_about_last = ALWAYS, self._ends_in(last, test)
        for use in uses:
            scopes, own = self._subscripted(use).scope.path[-len(use.args) :], []
            for scope, subscript in zip(scopes, use.args, strict=True):
                index = Expr("index", value=scope)
                free = [
                    p.value
                    for p in subscript.walk()
                    if p.op == "name" and not self.is_known(p.value)
                ]
                if free:
                    self._indexes[free[0]] = number(0)
                    self._indexes[free[0]] = apply("-", index, self.number(subscript))
                    if self.number(subscript) != index:
                        raise self.error("an index is written as i, i + 1 or i - 1.", subscript)
                elif (
                    use is uses[0]
                    and is_about_last
                    and scope not in scopes_in(self.number(subscript))
                ):
                    rows = apply("and", rows, apply("=", index, self.number(subscript)))
                    own.append(index)
                if free:
                    own.append(index)
            if use is uses[0] and len(own) == len(use.args):
                self._own_row[use] = tuple(own)
        return rows

    def _ends_in(self, last: Field, test: Expr) -> bool:
        """Whether nothing later is named, nor the list as a whole."""
        order = list(self.fields.values())
        named = (self.fields.get(part.value) for part in test.walk() if part.op == "name")
        return all(
            order.index(each) < order.index(last) and each.scope in last.scope.path[:-1]
            for each in named
            if each
        )

    def _lateness(self, use: Expr) -> float:
        """Enough to order a[1], a[2] and a[n], or a[i - 1], a[i] and a[i + 1]."""
        subscript = use.args[-1]
        if subscript.op in ("+", "-") and subscript.args[1].op == "number":
            return 1e9 + float(subscript.args[1].value * (1 if subscript.op == "+" else -1))
        return float(min(subscript.value, 1e8)) if subscript.op == "number" else 1e9

    def _subscripted(self, use: Expr) -> Field:
        """A string's last subscript picks a letter, unless all of them are needed to pick it."""
        field = self.field(use)
        levels = len(field.scope.path) - len(self.place.scope.path)
        if field.letters and (field.is_grid or len(use.args) > levels):
            field = field.letters
        if len(use.args) >= len(field.scope.path) or field.guard != ALWAYS:
            raise self.error(f"'{use.value}' is no list here, so it has no {use.text}.", use)
        return field

    def _of_field(self, field: Field, subscripts: tuple[Expr, ...] = ()) -> Expr:
        if subscripts == tuple(
            Expr("index", value=s) for s in field.scope.path[-len(subscripts) :]
        ):
            subscripts = ()
        found = Expr(
            "word" if field.letters else "element" if subscripts else "field", subscripts, field
        )
        return (
            Expr("*", (found, number(Fraction(1, 10**field.decimals)))) if field.decimals else found
        )

    def _over_a_list(self, given: Expr) -> Expr:
        [arg] = given.args
        if given.op in ("len", "count") and arg.op in ("name", "subscript"):
            field = self.field(arg)
            if given.op == "len" and field.letters:
                return (
                    replace(whole, op="element" if whole.args else "field")
                    if (whole := self._value(arg)).op == "word"
                    else field.expr
                )
            if given.op == "len" and field.scope in self.place.scope.path:
                raise self.error(
                    f"len() needs a string, and '{arg.text}' is none. "
                    f"Give it an alphabet, as in: {arg.text} of [a-z]",
                    given,
                )
            if field.guard == ALWAYS and field.scope.parent:
                return field.scope.length
            term = field.guard
        else:
            term = self.test(arg) if given.op == "count" else self.number(arg)
        inner, outer = self.scope_of(term, given), self.place.scope
        if outer not in inner.path[:-1]:
            raise self.error(
                f"'{arg.text}' has only one value here. For a rule over all the repeats, put it in "
                "a 'where' line after them, indented like the 'repeat'.",
                given,
            )
        if given.op == "sum" and term.op == "*" and isinstance(term.args[1].value, Fraction):
            whole = reduce(
                lambda part, guard: apply("*", part, guard), guards_in(term), term.args[0]
            )
            return Expr("*", (Expr("total", (whole,), (inner, outer)), term.args[1]))
        for guard in guards_in(term):
            term = apply("and" if term.op in CONDITIONS else "*", term, guard)
        if given.op == "min":
            return apply(
                "-", number(0), Expr("greatest", (apply("-", number(0), term),), (inner, outer))
            )
        return Expr("greatest" if given.op == "max" else "total", (term,), (inner, outer))

    def _value(self, given: Expr) -> Expr:
        op = given.op
        if op in ("number", "quoted"):
            return given
        if op == "name":
            if known := self._indexes.get(given.value) or self.others.get(given.value):
                return known
            field = self.field(given)
            return self._of_field(field.letters if field.is_grid and field.letters else field)
        if op == "subscript":
            subscripts = self._own_row.get(given) or tuple(map(self.number, given.args))
            return self._of_field(self._subscripted(given), subscripts)
        if op in ("len", "sum", "count") or (op in ("min", "max") and len(given.args) == 1):
            return self._over_a_list(given)
        if op in ("chain", "in", "not", "if", "and", "or"):
            return self.test(given)
        args = [self.number(arg) for arg in given.args]
        if op in ("/", "%") and args[1] == number(0):
            raise self.error("division by zero.", given)
        if op == "^" and args[1].value in (2, 3) and isinstance(args[1].value, int):
            return apply(
                "*", args[0], args[0] if args[1].value == 2 else apply("*", args[0], args[0])
            )
        try:
            return apply(op, *args)
        except BadInput as error:
            raise self.error(f"{error}.", given) from None

    def _compared(self, left: Expr, sign: str, right: Expr) -> Expr:
        if sign not in ("=", "!="):
            return comparison(self.number(left), sign, self.number(right))
        if left.op in ("number", "quoted") or (left.op == "name" and not self.is_known(left.value)):
            left, right = right, left
        subject = self._value(left)
        if not is_word(subject):
            other = self._value(right)  # a word is never equal to a number
            return (
                apply(sign, subject, other)
                if is_word(other) and other.op != "quoted"
                else comparison(subject, sign, self.number(right))
            )
        if right.op in ("number", "quoted") or (
            right.op == "name" and not self.is_known(right.value)
        ):
            word = right.text if right.op == "number" else right.value
            if subject.op not in ("word", "quoted") and word_code(word) not in subject.value.words:
                raise self.error(f"'{left.text}' is never '{word}'.", right)
            return apply(sign, subject, number(word_code(word)))
        return apply(sign, subject, self._value(right))

    def _member(self, given: Expr, words: tuple[str, ...]) -> Expr:
        subject = self._value(given)
        try:
            codes = [word_code(word) if is_word(subject) else int(word) for word in words]
        except ValueError:
            raise self.error(
                f"'{given.text}' is a number, and these choices are not.", given
            ) from None
        return Expr("in", (subject,), frozenset(codes))

    def test(self, given: Expr) -> Expr:
        op, args = given.op, given.args
        if op in ("and", "or"):
            return apply(op, *map(self.test, args))
        if op == "not":
            return negated(self.test(args[0]))
        if op == "if":
            first, then, *otherwise = map(self.test, args)
            return apply(
                "and",
                apply("or", negated(first), then),
                *(apply("or", first, e) for e in otherwise),
            )
        if op == "in":
            return apply("and", *(self._member(each, given.value) for each in args[0].args))
        if op != "chain":
            raise self.error("expected a comparison, 'in', 'of' or 'has'.", given)
        return apply("and", *(self._compared(*link[:3]) for link in links(given)))


def is_plain(given: Expr) -> bool:
    return given.op == "name" or (given.op == "len" and given.args[0].op == "name")


def links(chain: Expr) -> Iterable[tuple[Expr, str, Expr, bool]]:
    """Each comparison of a chain, and whether it is only implied.

    1 <= l <= r <= n also tells us that l <= n, which holds even if there is no r.
    """
    for i, j in combinations(range(len(chain.args)), 2):
        between = set(chain.value[i:j])
        if j == i + 1 or between <= {"<", "<="} or between <= {">", ">="}:
            for left, right in product(chain.args[i].args, chain.args[j].args):
                if j == i + 1 or is_plain(left) or is_plain(right):
                    yield left, min(between), right, j > i + 1


def guards_in(expr: Expr) -> list[Expr]:
    """Of the fields that it needs in the same row."""
    if expr.op in ("total", "greatest", "before"):
        return []
    own = [expr.value.guard] if isinstance(expr.value, Field) and expr.value.guard != ALWAYS else []
    return list(dict.fromkeys([*own, *(guard for arg in expr.args for guard in guards_in(arg))]))
