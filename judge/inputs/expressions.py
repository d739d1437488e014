"""Expressions and conditions as immutable trees, and their notation."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from judge.inputs.tokens import Tokens

MAX_DEPTH = 30
MAX_OPTIONS = 100_000
SIGNS = ("<", "<=", ">", ">=", "=", "!=")
FUNCTIONS = ("min", "max", "abs", "len", "sum", "count")
LETTER_CLASS = r"\[[^\]\s]+\]"
COMMA_ADVICE = (
    "a comma only joins names, as in 1 <= n, m <= 100. "
    "Put ';' between rules, and write 100000 or 100_000."
)


@dataclass(frozen=True)
class Expr:
    """As parsed, the leaves are "number", "quoted" and "name". Once resolved, they are "number"
    and those that `Values.evaluate` knows, and the only comparisons are <, <=, = and !=."""

    op: str
    args: tuple["Expr", ...] = ()
    value: Any = None
    text: str = field(default="", compare=False)
    column: int = field(default=0, compare=False)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.args, self.value))

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def rewritten(self, change: Callable[["Expr"], "Expr | None"]) -> "Expr":
        """With each outermost part replaced for which `change` gives another."""
        return change(self) or replace(self, args=tuple(a.rewritten(change) for a in self.args))


def number(value: int | Fraction) -> Expr:
    return Expr("number", value=value)


def letters_in(spelled: str) -> str:
    """The characters of "abc" or [a-c], in order and once each."""
    letters = spelled[1:-1]
    if spelled.startswith("["):
        letters = re.sub(
            r"(\S)-(\S)",
            lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))),
            letters,
        )
    return "".join(dict.fromkeys(letters)).encode(errors="ignore").decode()  # no surrogates


def _options(tokens: Tokens) -> tuple[str, ...]:
    start, what = tokens.next.start, "{a, b, c} or a pattern such as [A-H][1-8]"
    word = r""""([^"]+)"(?=[,\s}])|'([^']+)'(?=[,\s}])|([^,\s}]+)"""
    uncaptured = re.sub(r"\((?!\?)", "(?:", word)  # CPython 3.11 fails on a capture under *+
    spelled = tokens.take_raw(rf"\{{(?:{uncaptured}|[,\s])*+\}}|(?:{LETTER_CLASS})+", what)
    if spelled.startswith("{"):
        words = [a or b or bare.strip("\"'") for a, b, bare in re.findall(word, spelled[1:])]
    else:
        classes = [letters_in(part) for part in re.findall(LETTER_CLASS, spelled)]
        if math.prod(map(len, classes)) > MAX_OPTIONS:
            raise tokens.error(f"more than {MAX_OPTIONS:,} choices. Use 'matches'.", start)
        words = ["".join(letters) for letters in product(*classes)]
    return tuple(dict.fromkeys(filter(None, words)))


class ExpressionParser:
    """From the loosest binding to the tightest. Names are not looked up here."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens, self._depth = tokens, 0

    def _made(self, start: int, op: str, *args: Expr, value: Any = None) -> Expr:
        return Expr(op, args, value, self._tokens.since(start), start)

    def _nested(self, parse: Callable[[], Expr]) -> Expr:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._tokens.error(f"an expression may nest at most {MAX_DEPTH} deep.")
        inner = parse()
        self._depth -= 1
        return inner

    def _joined(self, signs: tuple[str, ...], parse: Callable[[], Expr]) -> Expr:
        start, left = self._tokens.next.start, parse()
        while sign := self._tokens.accept(*signs):
            left = self._made(start, sign, left, parse())
        return left

    def condition(self) -> Expr:
        tokens, start = self._tokens, self._tokens.next.start
        if not accept_keyword(tokens, "if"):
            return self._joined(("or",), lambda: self._joined(("and",), self._negation))
        parts = [self._nested(self.condition)]
        tokens.expect("then")
        parts.append(self._nested(self.condition))
        if tokens.accept("else"):
            parts.append(self._nested(self.condition))
        return self._made(start, "if", *parts)

    def _negation(self) -> Expr:
        start = self._tokens.next.start
        if accept_keyword(self._tokens, "not"):
            return self._made(start, "not", self._nested(self._negation))
        return self._chain()

    def side(self) -> Expr:
        """One expression, or several names that are joined by commas."""
        start, parts = self._tokens.next.start, [self.arithmetic()]
        while not self._depth and self._tokens.accept(","):
            parts.append(self.arithmetic())
        if len(parts) > 1 and any(part.op not in ("name", "len", "subscript") for part in parts):
            raise self._tokens.error(COMMA_ADVICE, start)
        return self._made(start, "each", *parts)

    def _chain(self) -> Expr:
        tokens, start = self._tokens, self._tokens.next.start
        sides, signs = [self.side()], []
        is_negated = tokens.peek() == "in" and tokens.accept("not")
        if tokens.accept("in"):
            found = self._made(start, "in", sides[0], value=_options(tokens))
            found = replace(found, text=tokens.since(start))
            return self._made(start, "not", found) if is_negated else found
        while sign := tokens.accept(*SIGNS):
            signs.append(sign)
            sides.append(self.side())
        if len(signs) > 2 and any(len(side.args) > 1 for side in sides[1:-1]):
            raise tokens.error(COMMA_ADVICE, start)  # 1 <= r <= n, c <= m is two rules to a person
        if sum(len(side.args) for side in sides) > 63:
            raise tokens.error("this chain is too long. Split it into several rules.", start)
        if not signs and len(sides[0].args) == 1:
            return sides[0].args[0]
        if not signs:
            raise tokens.unexpected("a comparison, 'in', 'of' or 'has'")
        return self._made(start, "chain", *sides, value=tuple(signs))

    def arithmetic(self) -> Expr:
        return self._joined(("+", "-"), lambda: self._joined(("*", "/", "%"), self._factor))

    def _factor(self) -> Expr:
        start = self._tokens.next.start
        if self._tokens.accept("-"):
            return self._made(start, "-", number(0), self._nested(self._factor))
        base = self._atom()
        if self._tokens.accept("^"):
            return self._made(start, "^", base, self._nested(self._factor))
        return base

    def _atom(self) -> Expr:
        tokens, start = self._tokens, self._tokens.next.start
        if tokens.next.kind == "number":
            text = tokens.take().text
            value = Fraction(text.replace("_", ""))
            is_whole = value.denominator == 1 and ("." not in text or "e" in text.lower())
            return self._made(start, "number", value=int(value) if is_whole else value)
        if tokens.next.kind == "string":
            return self._made(start, "quoted", value=tokens.take().text[1:-1])
        if tokens.accept("("):
            inner = self._nested(self.condition)
            tokens.expect(")")
            return inner
        name = tokens.expect_kind("name", "a number or a name").text
        if tokens.accept("("):
            return self._call(name, start)
        subscripts = []
        while tokens.is_glued and tokens.accept("["):
            subscripts.append(self._nested(self.arithmetic))
            tokens.expect("]")
        return self._made(start, "subscript" if subscripts else "name", *subscripts, value=name)

    def _call(self, name: str, start: int) -> Expr:
        tokens = self._tokens
        if name not in FUNCTIONS:
            raise tokens.error(
                f"unknown function '{name}'. There are {', '.join(FUNCTIONS)}.", start
            )
        args = [self._nested(self.condition)]
        while name in ("min", "max") and tokens.accept(","):
            args.append(self._nested(self.condition))
        tokens.expect(")")
        return self._made(start, name, *args)


def accept_keyword(tokens: Tokens, *words: str) -> str | None:
    """Takes the word unless it is used as a value's name, which any word may be."""
    after = tokens.copy()
    if not after.accept(*words):
        return None
    is_verb = after.next.text in ("in", "of", "has", "where") and after.peek() not in ("", ";")
    starts_operand = after.next.kind in ("name", "number", "string") or after.next.text == "("
    return tokens.take().text if starts_operand and not is_verb else None
