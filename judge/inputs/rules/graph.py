"""tree (u v) on 1..n; connected graph ...; directed graph ... with loops, parallel edges."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array, apply, number_text
from judge.inputs.components import Parts, closing_edges, components, edges_after_cycles
from judge.inputs.cpp.code import At, Code
from judge.inputs.expressions import Expr, ExpressionParser, number
from judge.inputs.grammar import ALWAYS, Field, Scope, fields_in
from judge.inputs.groups import Groups, joint_code
from judge.inputs.names import Names
from judge.inputs.rules.base import Rule, Violation, list_of, parse_names, rows_within
from judge.inputs.rules.condition import Condition
from judge.inputs.shapes.edges import LABELLINGS, draw_edges, draw_labels
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft
    from judge.inputs.edits import Cut, Edit

_KINDS = {"tree": {"forest", "connected"}, "forest": {"forest"}, "graph": set()}
_ADJECTIVES = ("connected", "directed", "acyclic", "bipartite")


def parse_vertices(tokens: Tokens) -> tuple[Expr, Expr]:
    tokens.expect("on")
    first = ExpressionParser(tokens).arithmetic()
    tokens.expect("..")
    return first, ExpressionParser(tokens).arithmetic()


class Graph(Rule):
    keywords = (*_KINDS, *_ADJECTIVES)
    stage = 0

    def __init__(
        self, ends: tuple[Field, ...], first: Expr, last: Expr, traits: frozenset[str]
    ) -> None:
        self.fields = self.made_together = ends
        self._first, self._count = first, apply("+", apply("-", last, first), number(1))
        self.traits = traits
        self.kinds = ("tree", "graph", "labels")
        self.forbids = frozenset({"cycles"} if "forest" in traits else ()) | (
            {"parts"} if "connected" in traits else set()
        )
        self.forbids |= {"odd cycles"} if traits & {"forest", "bipartite"} else set()

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        traits, start = set(), tokens.next.start
        while word not in _KINDS:
            traits.add(word)
            if not (word := tokens.accept(*cls.keywords) or ""):
                raise tokens.unexpected("'graph', 'tree' or 'forest'")
        ends = parse_names(tokens)
        if len({end.value for end in ends}) != 2 or len(ends) != 2:
            raise tokens.error("an edge has two ends, as in: tree (u v) on 1..n", start)
        first, last = parse_vertices(tokens)
        more = tokens.accept("with")
        while more:
            if not (extra := tokens.accept("loops", "parallel")):
                raise tokens.unexpected("'loops' or 'parallel edges'")
            traits.add(extra)
            tokens.accept("edges")
            more = tokens.accept(",", "and")
        traits |= _KINDS[word] | (
            {"forest"} if "acyclic" in traits and "directed" not in traits else set()
        )
        if traits & {"forest", "acyclic", "bipartite"} and (
            "loops" in traits or {"forest", "parallel"} <= traits
        ):
            raise tokens.error("such a graph cannot have those edges.", start)
        return ends, first, last, frozenset(traits)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        given, first, last, traits = statement.parts
        ends = tuple(list_of(name, names) for name in given)
        if len({(end.scope, end.guard) for end in ends}) > 1 or any(
            names.number(name).op != "field" for name in given
        ):
            raise names.error(
                "the two ends of an edge are whole numbers in the same rows.", given[0]
            )
        first, last = names.single(first), names.single(last)
        yield cls(ends, first, last, traits).written_as(statement, names)
        for end in ends:
            yield from (
                Condition.made(apply("<=", *pair), statement, names)
                for pair in ((first, end.expr), (end.expr, last))
            )

    def implied(
        self, field: Field, lows: list[Expr], highs: list[Expr]
    ) -> Iterable[tuple[Expr, Scope, Expr]]:
        edges, count, traits = rows_within(field.scope, self.scope), self._count, self.traits
        if not edges or field.guard != ALWAYS:
            return
        others = apply("-", count, number(1))
        most = apply("*", count, apply("+", others, number(2 * ("loops" in traits))))
        if "directed" in traits and "acyclic" not in traits:
            most = apply("*", count, count if "loops" in traits else others)
        else:
            most = apply("/", most, number(2))
        if "bipartite" in traits:
            most = apply("/", apply("*", count, count), number(4))
        if "forest" in traits:
            most = others
        if "parallel" in traits:
            test = apply("or", apply("<=", edges, number(0)), apply("<=", number(1), most))
            yield test, self.scope, self.guard
        elif edges != most:
            yield apply("<=", edges, most), self.scope, self.guard
        if "connected" in traits and edges != others:
            yield apply("<=", others, edges), self.scope, self.guard

    def _edges(self, values: Values) -> tuple[Array | slice, Groups, Array, Array]:
        """The ends count from zero."""
        rows, groups = values.written(self.fields[0], self.scope)
        first = groups.spread(values.column(self._first, self.scope))
        tails, heads = (values.columns[end][rows] - first for end in self.fields)
        return rows, groups, tails, heads

    def _is_repeat(self, groups: Groups, tails: Array, heads: Array) -> Array:
        if "directed" in self.traits:
            return groups.repeats(tails, heads)
        return groups.repeats(np.minimum(tails, heads), np.maximum(tails, heads))

    def violations(self, values: Values) -> Iterable[Violation]:
        rows, groups, tails, heads = self._edges(values)
        traits, last, counts = self.traits, self.fields[1], values.column(self._count, self.scope)
        if "loops" not in traits:
            yield from self.row_violation(last, rows, tails == heads, "joins a vertex to itself")
        if not traits & {"parallel", "forest"}:
            yield from self.row_violation(
                last, rows, self._is_repeat(groups, tails, heads), "repeats an edge"
            )
        if {"directed", "forest"} <= traits:
            yield from self.row_violation(last, rows, groups.repeats(heads), "has a second parent")
        if not traits & {"forest", *_ADJECTIVES} - {"directed"}:
            return
        tails, heads, owners = _numbered_throughout(groups, tails, heads, counts)
        if traits & {"forest", "connected"}:
            label = components(tails, heads, len(owners))
            joined = np.bincount(owners[label != np.arange(len(owners))], minlength=len(counts))
            if "forest" in traits and (joined < groups.counts).any():
                yield from self.row_violation(
                    last, rows, closing_edges(tails, heads), "closes a cycle"
                )
            if "connected" in traits:
                parts = counts - joined
                yield from self.list_violation(
                    values,
                    last,
                    parts > 1,
                    lambda at: f"the edges leave {number_text(parts[at])} separate parts",
                )
        if "bipartite" in traits:
            label = components(
                np.append(2 * tails, 2 * tails + 1),
                np.append(2 * heads + 1, 2 * heads),
                2 * len(owners),
            )
            is_odd = groups.total(label[2 * tails] == label[2 * tails + 1]) > 0
            yield from self.list_violation(
                values, last, is_odd, lambda _: "the edges make a cycle of odd length"
            )
        if {"directed", "acyclic"} <= traits:
            is_cyclic = groups.total(edges_after_cycles(tails, heads, len(owners))) > 0
            yield from self.list_violation(
                values, last, is_cyclic, lambda _: "the edges make a cycle"
            )

    def exported(self, code: Code) -> Iterable[str]:
        last, traits = self.fields[1], self.traits
        group, at = At(self.scope, "group"), At(last.scope, "row")
        of_an_edge = {
            "graph.is_no_loop()": "loops" not in traits,
            f"graph.is_new_{'arc' if 'directed' in traits else 'edge'}()": not traits
            & {"parallel", "forest"},
            "graph.is_only_parent()": {"directed", "forest"} <= traits,
            "graph.is_forest()": "forest" in traits,
        }
        of_the_whole = {
            f"{code.operand(self._count, group)} - graph.joined <= 1": "connected" in traits,
            "!graph.has_odd_cycle": "bipartite" in traits,
            "graph.is_acyclic()": {"directed", "acyclic"} <= traits,
        }
        each_edge = [
            f"graph.add({', '.join(code.operand(end.expr, at) for end in self.fields)});",
            *(self.required(code, test, last, at) for test, holds in of_an_edge.items() if holds),
        ]
        body = ["Graph graph;", *code.each(at, last.guard, each_edge, group)]
        if self.guard != ALWAYS:
            body.append(f"if (!{code.operand(self.guard, group)}) continue;")
        body += (self.required(code, test, None, group) for test, on in of_the_whole.items() if on)
        return code.each(group, ALWAYS, body)

    def construct(self, draft: "Draft", field: Field) -> None:
        values, chance = draft.values, draft.chance
        if field is not max(self.fields, key=draft.grammar.fields.index):
            return
        if not draft.is_new(self) and (draft.wish.is_edit or not any(self.violations(values))):
            return
        rows, groups, _, _ = self._edges(values)
        counts = values.column(self._count, self.scope)
        shape = draft.wish.shape_of(field, "graph") or draft.wish.shape_of(field, "tree")
        vertices, tails, heads, weights = draw_edges(shape, self.traits, counts, groups, chance)
        asked = draft.wish.shape_of(field, "labels")
        order = np.arange(groups.size)
        if asked in (None, "shuffled"):
            order = groups.order(chance.fractions(groups.size))
        if weights is not None:
            others = (f for f in draft.grammar.fields if f.scope is field.scope and not f.options)
            draft.hints |= {each: weights[order] for each in others if each not in self.fields}
        first = vertices.spread(values.column(self._first, self.scope))
        for labelling in [asked] if asked else LABELLINGS:
            labels = draw_labels(labelling, vertices, counts, chance) + first
            is_mixed = "directed" not in self.traits and labelling == "shuffled"
            is_turned = chance.fractions(groups.size) < is_mixed / 2
            if self._store(draft, rows, (labels[tails[order]], labels[heads[order]]), is_turned):
                return

    def _store(
        self, draft: "Draft", rows: Array | slice, ends: tuple[Array, Array], is_turned: Array
    ) -> bool:
        """Turns the edges that break a rule such as u < v, if it may. Returns whether all obey."""
        may_turn = "directed" not in self.traits or not self.traits & {"acyclic", "forest"}
        for _ in range(1 + may_turn):
            for end, own, other in zip(self.fields, ends, ends[::-1], strict=True):
                draft.values.columns[end] = np.zeros(draft.values.size(end.scope), own.dtype)
                draft.values.columns[end][rows] = np.where(is_turned, other, own)
            is_wrong = (draft.failing(self.fields[0]) | draft.failing(self.fields[1]))[rows]
            if not is_wrong.any():
                return True
            is_turned = is_turned ^ is_wrong
        return False

    def renumbered(self, values: Values) -> dict[Field, Array]:
        """Leaves come last, so that a few cuts remove them all. The first vertex stays."""
        rows, groups, tails, heads = self._edges(values)
        [count, *others] = values.column(self._count, self.scope).tolist() or [0]
        if others or not 0 < count <= 4 * groups.size or not isinstance(rows, slice):
            return {}
        degrees = np.minimum(np.bincount(np.append(tails, heads), minlength=count), 2)
        degrees[0] = 3
        places = np.argsort(np.argsort(-degrees, kind="stable"), kind="stable")
        ends = zip(self.fields, (tails, heads), strict=True)
        return {field: values.columns[field] + places[end] - end for field, end in ends}

    def cut(self, values: Values, cut: "Cut", edit: "Edit") -> None:
        """Each vertex that goes is merged into a neighbour, so that what was connected stays so."""
        if cut.field not in fields_in(self._count):
            return
        rows, groups, tails, heads = self._edges(values)
        is_inside = groups.spread(cut.covers(values, self.scope))
        ends = [tails.copy(), heads.copy()]
        is_gone = [is_inside & (cut.start <= end) & (end < cut.stop) for end in ends]
        if cut.merges:
            touched, parts = np.flatnonzero(is_gone[0] | is_gone[1]), Parts()
            width = int(max(tails.max(initial=0), heads.max(initial=0))) + 1
            pairs = [(end[touched] + groups.owner[touched] * width).tolist() for end in ends]
            for tail, head in zip(*pairs, strict=True):
                tail, head = parts.root(tail), parts.root(head)
                if tail != head and cut.start <= head % width < cut.stop:
                    parts.join(head, tail)
                elif tail != head and cut.start <= tail % width < cut.stop:
                    parts.join(tail, head)
            for end, own in zip(ends, pairs, strict=True):
                end[touched] = [parts.root(vertex) % width for vertex in own]
            is_gone = [is_inside & (cut.start <= end) & (end < cut.stop) for end in ends]
        is_dropped = is_gone[0] | is_gone[1] | ((ends[0] == ends[1]) & (tails != heads))
        if "parallel" not in self.traits:
            is_dropped |= self._is_repeat(groups, *ends)
        for field, old, new in zip(self.fields, (tails, heads), ends, strict=True):
            edit.columns[field] = values.columns[field].copy()
            edit.columns[field][rows] += (
                new - old - (is_inside & (new >= cut.stop)) * (cut.stop - cut.start)
            )
        edit.drop(
            values,
            self.fields[0].scope,
            np.arange(values.size(self.fields[0].scope))[rows][is_dropped],
        )


def _numbered_throughout(
    groups: Groups, tails: Array, heads: Array, counts: Array
) -> tuple[Array, Array, Array]:
    """The ends as vertices of one graph for all the groups, and the group of each vertex."""
    limit = groups.spread(counts)
    is_within = all(((end >= 0) & (end < limit)).all() for end in (tails, heads))
    if is_within and (counts >= 0).all() and counts.sum() <= 4 * groups.size + len(counts):
        vertices = Groups(counts.astype(np.int64))
        start = groups.spread(vertices.starts)
        return (tails + start).astype(np.int64), (heads + start).astype(np.int64), vertices.owner
    owners = np.tile(groups.owner, 2)
    _, first, ends = np.unique(
        joint_code(owners, np.append(tails, heads)), return_index=True, return_inverse=True
    )
    return ends[: groups.size], ends[groups.size :], owners[first]
