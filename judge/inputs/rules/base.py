"""What a rule does: it is parsed, checks values, and makes values obey it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from judge.inputs.arithmetic import Array
from judge.inputs.chance import Chance
from judge.inputs.cpp.code import At, Code, quoted
from judge.inputs.expressions import Expr
from judge.inputs.grammar import ALWAYS, Field, Scope
from judge.inputs.names import Names, Place
from judge.inputs.scales import Scale
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft
    from judge.inputs.edits import Cut, Edit


class Violation(NamedTuple):
    field: Field
    rows: Array
    """Ascending. -1 stands for no row in particular."""
    reason: str
    """About the first of the rows. It follows "name = value", unless it is about a whole list."""
    is_about_a_list: bool = False


class Rule:
    keywords: ClassVar[tuple[str, ...]] = ()
    """The words that it may start with."""
    verbs: ClassVar[tuple[str, ...]] = ()
    """The words that may follow its subjects."""
    stage = 1
    """The rules on one field are constructed from the lowest stage up."""

    text = ""
    at: tuple[Tokens, int] | None = None
    scope: Scope
    """It holds within each row of this scope, where `guard` does."""
    guard: Expr = ALWAYS
    fields: tuple[Field, ...] = ()
    """It is constructed each time that one of them has been drawn."""
    rationed: int | None = None
    """An option that may be used only so often, and is left for this rule to place."""
    made_together: tuple[Field, ...] = ()
    kinds: tuple[str, ...] = ()
    """The kinds of shape that it builds, in place of those for its fields alone."""
    forbids: frozenset[str] = frozenset()
    """What a shape may need and this rule leaves no room for: repeats, any order, cycles."""

    @classmethod
    def follows(cls, tokens: Tokens) -> bool:
        """Whether it is this rule that the verb here begins."""
        return True

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        """Reads what follows its word, and returns the statement's parts."""
        return (subjects,)

    @classmethod
    def declare(cls, statement: Statement, field: Field) -> None:
        """Says what kind of value the field is, if the statement is about it."""

    @classmethod
    def define(
        cls, placed: Sequence[tuple[Statement, Place]], names: Callable[[Place], Names]
    ) -> None:
        """Adds the names that its statements bring in."""

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable["Rule"]:
        for subject in statement.parts[0]:
            names.field(subject)
        return ()

    @classmethod
    def taken_from(cls, test: Expr, names: Names) -> Sequence["Rule"]:
        """The rules that a condition amounts to, if this class can construct it better."""
        return ()

    def written_as(self, statement: Statement, names: Names) -> "Rule":
        self.text, self.at = statement.text, (statement.line, statement.column)
        self.scope, self.guard = names.place.scope, names.place.guard
        return self

    def conditions(self) -> Iterable[tuple[Expr, Expr]]:
        """What it asks of each single value, with the guard under which it does."""
        return ()

    def implied(
        self, field: Field, lows: list[Expr], highs: list[Expr]
    ) -> Iterable[tuple[Expr, Scope, Expr]]:
        """What earlier values must leave room for, given these bounds on one of its fields."""
        return ()

    def scale(self, field: Field) -> Scale | None:
        """The values that it leaves one of its fields, if they are not simply a range."""
        return None

    def violations(self, values: Values) -> Iterable[Violation]:
        return ()

    def exported(self, code: Code) -> Iterable[str]:
        """The same check as `violations`, in C++. Its helpers are in the .hpp beside it."""
        raise NotImplementedError

    def required(self, code: Code, test: str, field: Field | None, at: At) -> str:
        return f"require({test}, {quoted(self.text)}, {code.line_of(field, at) if field else 0});"

    def exported_condition(self, code: Code, test: Expr, field: Field, scope: Scope) -> list[str]:
        at = At(scope, "row")
        return code.each(at, ALWAYS, [self.required(code, code.test(test, at), field, at)])

    def construct(self, draft: "Draft", field: Field) -> None:
        """Changes the drawn values as little as makes them obey. It also repairs an edit."""

    def mended(self, text: str, chance: Chance) -> str:
        """For a rule on a string: one of the same length that obeys it, if there is any."""
        return text

    def cut(self, values: Values, cut: "Cut", edit: "Edit") -> None:
        """Keeps its structure whole when things that its fields number are taken out."""

    def renumbered(self, values: Values) -> dict[Field, Array]:
        """The same structure, numbered so that what is least likely to matter comes last."""
        return {}

    def list_violation(
        self, values: Values, field: Field, is_broken: Array, reason: Callable[[int], str]
    ) -> Iterable[Violation]:
        """For the groups in which it is broken as a whole, at the last row of each."""
        broken = np.flatnonzero(is_broken & values.holds(self.guard, self.scope))
        if len(broken):
            groups = values.groups(field.scope, self.scope)
            rows = np.where(groups.counts[broken] > 0, groups.ends[broken] - 1, -1)
            yield Violation(field, rows, f"{reason(broken[0])}, against '{self.text}'", True)

    def row_violation(
        self, field: Field, rows: Array | slice, is_broken: Array, reason: str
    ) -> Iterable[Violation]:
        if is_broken.any():
            found = np.flatnonzero(is_broken) if isinstance(rows, slice) else rows[is_broken]
            yield Violation(field, found, f"{reason}, against '{self.text}'")


def is_subject(statement: Statement, field: Field) -> bool:
    return any(subject.value == field.name for subject in statement.parts[0])


def parse_name(tokens: Tokens) -> Expr:
    token = tokens.expect_kind("name", "a name")
    return Expr("name", (), token.text, token.text, token.start)


def parse_names(tokens: Tokens) -> tuple[Expr, ...]:
    """One name, or several in parentheses."""
    is_grouped, names = tokens.accept("("), list[Expr]()
    while not names or (is_grouped and not tokens.accept(")")):
        names.append(parse_name(tokens))
        if is_grouped:
            tokens.accept(",")
    return tuple(names)


def list_of(name: Expr, names: Names) -> Field:
    """A field that has many values here: a list, a grid's cells, or a single string's letters."""
    field = names.field(name)
    if field.letters and (field.is_grid or field.scope is names.place.scope):
        return field.letters
    if names.place.scope not in field.scope.path[:-1]:
        raise names.error(
            f"'{field.name}' has only one value here. For a rule over all the repeats, put it in "
            "a 'where' line after them, indented like the 'repeat'.",
            name,
        )
    return field


def rows_within(scope: Scope, outer: Scope) -> Expr | None:
    """How many rows it has in each row of the outer scope, if that is known before them."""
    return scope.length if scope.parent is outer and scope.guard == ALWAYS else None
