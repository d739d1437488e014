"""parents p on 1..n: a tree, given as each vertex's parent. "with root 0" or "with roots 0"
is for a list that includes the root, or a forest's roots."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array, apply
from judge.inputs.components import roots
from judge.inputs.cpp.code import At, Code
from judge.inputs.expressions import Expr, ExpressionParser, number
from judge.inputs.grammar import ALWAYS, Field, fields_in
from judge.inputs.groups import Groups
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, list_of, parse_name
from judge.inputs.rules.condition import Condition
from judge.inputs.rules.graph import parse_vertices
from judge.inputs.shapes.edges import draw_parents
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft
    from judge.inputs.edits import Cut, Edit


class Parents(Rule):
    keywords = ("parents",)
    kinds = ("tree", "labels")
    stage = 0

    def __init__(
        self, field: Field, first: Expr, last: Expr, mark: Expr | None, *, is_forest: bool
    ) -> None:
        self.fields, self._first, self._mark, self._is_forest = (field,), first, mark, is_forest
        self._count = apply("+", apply("-", last, first), number(1))

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        name, vertices = parse_name(tokens), parse_vertices(tokens)
        if not tokens.accept("with"):
            return name, *vertices, None, False
        if not (noun := tokens.accept("root", "roots")):
            raise tokens.unexpected("'root' or 'roots'")
        return name, *vertices, ExpressionParser(tokens).arithmetic(), noun == "roots"

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        name, first, last, mark, is_forest = statement.parts
        field, first, last, mark = (
            list_of(name, names),
            names.single(first),
            names.single(last),
            mark and names.single(mark),
        )
        rule = cls(field, first, last, mark, is_forest=is_forest)
        if (
            field.scope.length != apply("-", rule._count, number(0 if mark else 1))
            or field.scope.parent is not names.place.scope
        ):
            raise names.error(
                "the list needs a parent for each vertex but the first, "
                "or with 'with root 0' for each.",
                name,
            )
        yield rule.written_as(statement, names)
        is_vertex = apply("and", apply("<=", first, field.expr), apply("<=", field.expr, last))
        yield Condition.made(
            apply("or", is_vertex, apply("=", field.expr, mark)) if mark else is_vertex,
            statement,
            names,
        )

    def _forest(self, values: Values) -> tuple[Groups, Array, Array]:
        """The vertices, each row's own, and each one's parent. A root is its own."""
        groups, column = values.groups(self.fields[0].scope), values.columns[self.fields[0]]
        skipped = 0 if self._mark else 1
        vertices = Groups(groups.counts + skipped)
        start = groups.spread(vertices.starts)
        own, given = (
            start + groups.position + skipped,
            column - groups.spread(values.column(self._first, self.scope)),
        )
        is_vertex = (given >= 0) & (given < groups.length + skipped) & ~self._is_marked(values)
        parents = np.arange(vertices.size)
        parents[own] = np.where(is_vertex, start + given, own)
        return vertices, own, parents

    def _is_marked(self, values: Values) -> Array:
        [field] = self.fields
        return values.holds(
            apply("=", field.expr, self._mark) if self._mark else number(False), field.scope
        )

    def violations(self, values: Values) -> Iterable[Violation]:
        [field], (vertices, own, parents) = self.fields, self._forest(values)
        is_root, is_marked = np.ones(vertices.size, bool), self._is_marked(values)
        is_root[own] = is_marked
        yield from self.row_violation(
            field, slice(None), ~is_root[roots(parents)][own], "leads to a cycle of parents"
        )
        if self._mark and not self._is_forest:
            is_second = is_marked & (values.groups(field.scope).before(is_marked) > 0)
            yield from self.row_violation(field, slice(None), is_second, "makes a second root")

    def exported(self, code: Code) -> Iterable[str]:
        [field], group = self.fields, At(self.scope, "group")
        at = At(field.scope, "row")
        given = code.whole(apply("-", field.expr, self._first), at)
        is_marked = code.test(apply("=", field.expr, self._mark), at) if self._mark else "false"
        test = "tree.all_reach_a_root()" + ("" if self._is_forest else " && tree.roots() <= 1")
        body = [
            "Parents tree;",
            *([] if self._mark else ["tree.add(0, true);"]),
            *code.each(at, ALWAYS, [f"tree.add({given}, {is_marked});"], group),
            self.required(code, test, None, group),
        ]
        return code.each(group, ALWAYS, body)

    def construct(self, draft: "Draft", field: Field) -> None:
        values, chance = draft.values, draft.chance
        if not draft.is_new(self) and (draft.wish.is_edit or not any(self.violations(values))):
            return
        vertices, own, _ = self._forest(values)
        parents = draw_parents(draft.wish.shape_of(field, "tree"), vertices, chance)
        is_root = vertices.position == 0
        if self._is_forest:
            is_root |= chance.fractions(vertices.size) < chance.pick((0, 0.02, 0.3))
        start, first = (
            vertices.spread(vertices.starts),
            vertices.spread(values.column(self._first, self.scope)),
        )
        asked = draft.wish.shape_of(field, "labels")
        for labelling in [asked] if asked else ["shuffled", "root first", "in-order", "in-reverse"]:
            keys = {"in-order": vertices.position, "in-reverse": -vertices.position}.get(
                labelling, chance.fractions(vertices.size)
            )
            if labelling == "root first" or not self._mark:
                keys = np.where(vertices.position == 0, -np.inf, keys)
            holder = vertices.order(keys)
            labels = np.empty_like(holder)
            labels[holder] = vertices.position
            column = labels[start + parents] + first
            if self._mark:
                column = np.where(
                    is_root, vertices.spread(values.column(self._mark, self.scope)), column
                )
            values.columns[field] = column[holder][own]
            if not draft.failing(field).any():
                return

    def cut(self, values: Values, cut: "Cut", edit: "Edit") -> None:
        """A vertex whose parent goes gets its nearest ancestor that stays."""
        if cut.field not in fields_in(self._count):
            return
        [field], (vertices, own, parents) = self.fields, self._forest(values)
        is_inside, position = vertices.spread(cut.covers(values, self.scope)), vertices.position
        is_gone = is_inside & (cut.start <= position) & (position < cut.stop)
        ancestor = roots(np.where(is_gone, parents, np.arange(vertices.size)))[parents]
        renumbered = position - is_inside * np.clip(position - cut.start, 0, cut.stop - cut.start)
        column = (renumbered[ancestor] + vertices.spread(values.column(self._first, self.scope)))[
            own
        ]
        if self._mark:
            column = np.where(
                self._is_marked(values) | is_gone[ancestor][own],
                values.column(self._mark, field.scope),
                column,
            )
        edit.columns[field] = column
        edit.drop(values, field.scope, np.flatnonzero(is_gone[own]))
