"""Parses what follows a `where`, and hangs each rule on the last field that it mentions."""

import itertools
import math
import operator
import re
from collections.abc import Iterable
from typing import Any, Literal

from judge.inputs.expressions import Expression, constant, parse_expression
from judge.inputs.grammar import Block, Bound, Check, Distinct, Field, Graph, SpanningRule, Total
from judge.inputs.layout import Declared, Layout
from judge.inputs.tokens import Tokens
from judge.model.errors import BadInput

MAX_OPTIONS = 100_000
MAX_COMPARISONS = 2_000
MAX_DECIMALS = 30
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_COMMA_ADVICE = (
    "a comma only joins names, as in 1 <= n, m <= 100. "
    "Put ';' between rules, and write 100000 or 100_000."
)
_CLASS = r"\[[^\]\s]+\]"


def _letters(spelled: str) -> str:
    """The characters of "abc" or [a-c], in order and once each."""
    letters = spelled[1:-1]
    if spelled.startswith("["):
        letters = re.sub(
            r"([!-~])-([!-~])",
            lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))),
            letters,
        )
    return "".join(dict.fromkeys(letters))


class RuleParser:
    def __init__(self, layout: Layout, tokens: Tokens, scope: tuple[Block, ...]) -> None:
        self.layout, self.tokens, self.scope = layout, tokens, scope
        self.start = 0

    def parse(self) -> None:
        tokens = self.tokens
        while True:
            self.start = tokens.next.start
            self._rule()
            if not tokens.accept(";") or not tokens.next.text:
                break
        if tokens.next.text:
            raise tokens.unexpected("';' or the end of the line")

    def _error(self, message: str) -> BadInput:
        return self.tokens.error(message, self.start)

    def _text(self) -> str:
        return self.tokens.since(self.start)

    def _rule(self) -> None:
        tokens = self.tokens
        if tokens.accept("distinct"):
            self._distinct()
        elif tokens.accept("permutation"):
            self._permutation()
        elif tokens.peek() == "graph" and tokens.accept("connected"):
            self._graph("connected")
        elif tokens.next.text in ("tree", "graph"):
            self._graph("tree" if tokens.next.text == "tree" else "simple")
        elif tokens.peek() == "(" and tokens.accept("sum"):
            self._total()
        else:
            subjects = self._expressions()
            if verb := tokens.accept("in", "of", "has"):
                if not all(each.is_plain and not each.measured for each in subjects):
                    raise self._error(f"only names may stand before '{verb}'.")
                fields = [self._last(each.names).field for each in subjects]
                {"in": self._choice, "of": self._alphabet, "has": self._has}[verb](fields)
            else:
                self._chain(subjects)

    def _expressions(self) -> list[Expression]:
        expressions = [parse_expression(self.tokens)]
        while self.tokens.accept(","):
            expressions.append(parse_expression(self.tokens))
        if len(expressions) > 1 and not all(each.is_plain for each in expressions):
            raise self._error(_COMMA_ADVICE)
        return expressions

    def _last(self, names: Iterable[str]) -> Declared:
        """The field that is read last. All the others must have one value by then."""
        found = [self.layout.look_up(name, self.tokens, self.start) for name in sorted(names)]
        if not found:
            raise self._error("this rule is about no value of the input.")
        last = max(found, key=lambda each: each.order)
        for other in found:
            if not other.is_visible_from(last.scope):
                names = f"'{other.field.name}' has many values where '{last.field.name}' is read"
                raise self._error(f"{names}, so one rule cannot hold both.")
        return last

    def _known_before(self, field: Field, expression: Expression) -> Expression:
        if (
            field.name in expression.names
            or self._last({field.name, *expression.names}).field != field
        ):
            raise self._error(f"'{expression.text}' must be known before '{field.name}' is read.")
        self.layout.lengths.append((expression, self.tokens))
        return expression

    def _chain(self, first: list[Expression]) -> None:
        sides, signs = [first], []
        while sign := self.tokens.accept(*_COMPARISONS):
            signs.append(sign)
            sides.append(self._expressions())
        if not signs:
            raise self.tokens.unexpected("a comparison, 'in', 'of' or 'has'")
        if len(signs) > 2 and any(len(side) > 1 for side in sides[1:-1]):
            raise self._error(_COMMA_ADVICE)  # 1 <= r <= n, c <= m is two rules to a person
        if sum(map(len, sides)) ** 2 > 2 * MAX_COMPARISONS:
            raise self._error("this chain is too long. Split it into several rules.")
        for i, j in itertools.combinations(range(len(sides)), 2):
            # 1 <= l <= r <= n also tells us that l <= n, which l needs before r is read.
            between = set(signs[i:j])
            if j > i + 1 and not (between <= {"<", "<="} or between <= {">", ">="}):
                continue
            for left, right in itertools.product(sides[i], sides[j]):
                if j == i + 1 or left.is_plain or right.is_plain:
                    self._compare(left, min(between), right, implied=j > i + 1)

    def _compare(self, left: Expression, sign: str, right: Expression, *, implied: bool) -> None:
        field = self._last(left.names | right.names).field
        self.layout.comparisons.append((left, sign, right, self.tokens))
        if field.name not in left.names:
            left, sign, right = right, sign.translate(str.maketrans("<>", "><")), left
        if left.is_plain and field.name not in right.names and sign != "!=":
            bound = Bound(right, "=" not in sign, self._text())
            field.lows += [bound] * (sign[0] != "<")
            field.highs += [bound] * (sign[0] != ">")
        elif not implied:
            holds = _COMPARISONS[sign]
            field.checks.append(Check(lambda known: holds(left(known), right(known)), self._text()))

    def _become(self, field: Field, kind: Literal["choice", "string"]) -> None:
        if field.kind not in ("number", kind) or field.decimals:
            raise self._error(f"'{field.name}' is already another kind of value.")
        field.kind = kind

    def _choice(self, fields: list[Field]) -> None:
        what = "{a, b, c} or a pattern such as [A-H][1-8]"
        spelled = self.tokens.take_raw(rf"\{{[^}}]*\}}|(?:{_CLASS})+", what)
        if spelled.startswith("{"):
            words = [word.strip("\"'") for word in re.split(r"[,\s]+", spelled[1:-1])]
        else:
            classes = [_letters(part) for part in re.findall(_CLASS, spelled)]
            if math.prod(map(len, classes)) > MAX_OPTIONS:
                raise self._error(f"more than {MAX_OPTIONS:,} choices. Use 'of' for a string.")
            words = ["".join(letters) for letters in itertools.product(*classes)]
        options: list[Any] = list(dict.fromkeys(filter(None, words)))
        if all(re.fullmatch(r"0|-?[1-9][0-9]{0,200}", word) for word in options):
            options = list(map(int, options))
        for field in fields:
            self._become(field, "choice")
            kept = set(map(str, options))
            field.options = [o for o in field.options or options if str(o) in kept]
            if not field.options:
                raise self._error(f"this leaves '{field.name}' no choice.")

    def _quoted(self, what: str) -> str:
        letters = _letters(self.tokens.take_raw(rf""""[^"]+"|'[^']+'|{_CLASS}""", what))
        if not letters or not letters.isprintable() or " " in letters:
            raise self._error("the characters must be visible ones; spaces separate values.")
        return letters

    def _alphabet(self, fields: list[Field]) -> None:
        letters = self._quoted('characters such as "#." or [a-z]')
        for field in fields:
            if field.kind != "grid":
                self._become(field, "string")
            field.alphabet = "".join(each for each in field.alphabet or letters if each in letters)

    def _has(self, fields: list[Field]) -> None:
        tokens = self.tokens
        if all(field.kind == "grid" for field in fields):
            while True:
                count = None if tokens.accept("border") else parse_expression(tokens)
                letter = self._quoted('a character in quotes, such as "#"')
                if len(letter) > 1:
                    raise self._error("give one character at a time.")
                for field in fields:
                    if count is None:
                        field.border = letter
                    else:
                        field.counts[letter] = self._known_before(field, count)
                if not tokens.accept(","):
                    return
        at_most = tokens.accept("up") and tokens.accept("to")
        places = tokens.expect_kind("number", "a number of decimals").text
        if not tokens.accept("decimals", "decimal"):
            raise tokens.unexpected("'decimals'")
        if not places.isdigit() or int(places) > MAX_DECIMALS:
            raise self._error(f"a number may have at most {MAX_DECIMALS} decimals.")
        for field in fields:
            if field.kind != "number":
                raise self._error(f"'{field.name}' is not a number.")
            field.decimals, field.pads_decimals = int(places), not at_most

    def _key(self) -> tuple[str, ...]:
        tokens = self.tokens
        grouped = tokens.accept("(")
        names = [tokens.expect_kind("name", "a name").text]
        while grouped and not tokens.accept(")"):
            tokens.accept(",")
            names.append(tokens.expect_kind("name", "a name or ')'").text)
        return tuple(names)

    def _span(self, rule: SpanningRule, groups: list[Iterable[str]]) -> None:
        lasts = [self._last(names) for names in groups]
        for last in lasts:
            if last.field.kind == "grid" or last.scope[: len(self.scope)] != self.scope:
                raise self._error(f"this rule cannot apply to '{last.field.name}' here.")
            last.field.spanning.append(rule)
        if len(lasts) == 1 and lasts[0].scope == self.scope:
            raise self._error(
                f"'{lasts[0].field.name}' has only one value here. For a rule over all the "
                "repeats, put it in a 'where' line after them, indented like the 'repeat'."
            )
        self.scope[-1].rules.append(rule)

    def _distinct(self) -> None:
        keys = [self._key()]
        while self.tokens.accept(","):
            keys.append(self._key())
        names = [name for key in keys for name in key]
        if len(set(names)) < len(names):
            raise self._error("a name may stand only once in a 'distinct'.")
        self._span(Distinct(tuple(keys), self._text()), list(keys))

    def _permutation(self) -> None:
        name = self.tokens.expect_kind("name", "the name of a list").text
        declared = self._last([name])
        if declared.length is None:
            raise self._error(f"'{name}' is not a list.")
        self._span(Distinct(((name,),), self._text()), [[name]])
        self._confine(declared.field, constant(1), declared.length)

    def _confine(self, field: Field, first: Expression, last: Expression) -> None:
        field.lows.append(Bound(self._known_before(field, first), False, self._text()))
        field.highs.append(Bound(self._known_before(field, last), False, self._text()))

    def _graph(self, kind: Literal["tree", "connected", "simple"]) -> None:
        tokens = self.tokens
        tokens.take()
        ends = self._key()
        if len(set(ends)) != 2 or len(ends) != 2:
            raise self._error("an edge has two ends, as in: tree (u v) on 1..n")
        tokens.expect("on")
        first = parse_expression(tokens)
        tokens.expect("..")
        last = parse_expression(tokens)
        for name in first.names | last.names:
            if not self._last([name]).is_visible_from(self.scope):
                raise self._error(f"'{name}' has many values here. Move this rule beside it.")
        self._span(Graph(ends, first, last, kind, self._text()), [ends])
        for name in ends:
            self._confine(self._last([name]).field, first, last)

    def _total(self) -> None:
        tokens = self.tokens
        tokens.expect("(")
        term = parse_expression(tokens)
        tokens.expect(")")
        sign = tokens.accept("<=", "<")
        if not sign:
            raise tokens.unexpected("'<=': a sum has an upper bound")
        limit = self._known_before(self._last(term.names).field, parse_expression(tokens))
        self.layout.comparisons.append((term, sign, limit, tokens))
        self._span(Total(term, limit, sign == "<", self._text()), [term.names])
