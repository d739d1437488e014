"""distinct a; distinct a, b; distinct (x y); permutation p."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from judge.inputs.arithmetic import Array, apply
from judge.inputs.cpp.code import At, Code
from judge.inputs.expressions import Expr, number
from judge.inputs.grammar import ALWAYS, Field, Scope
from judge.inputs.groups import Groups, joint_code
from judge.inputs.names import Names, scopes_in
from judge.inputs.row_by_row import TRIES, RowByRow
from judge.inputs.rules.base import Rule, Violation, list_of, parse_names, rows_within
from judge.inputs.rules.condition import Condition
from judge.inputs.slots import Stuck
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens
from judge.inputs.values import Values

if TYPE_CHECKING:
    from judge.inputs.draft import Draft

MANY_REPEATS = 2000
"""Mending more, one by one, is slow and leaves little of the shape."""
MAX_SCAN = 2_000_000
Key = tuple[Field, ...]


def spread_out(ranks: Array, high: Array, groups: Groups, ties: Array) -> Array:
    """Moves values apart as little as makes them differ, keeping their order."""
    order, position = groups.order(ranks, ties), groups.position
    lowered = groups.running_max(ranks[order] - position)
    spread = np.empty_like(lowered, dtype=object if high.dtype == object else lowered.dtype)
    spread[order] = np.minimum(lowered, high - groups.length + 1) + position
    return spread


def _deepest(key: Key) -> Field:
    return max(reversed(key), key=lambda field: len(field.scope.path))


def _kind(key: Key) -> tuple[bool, ...]:
    """Only keys of one kind are compared."""
    return tuple(bool(field.words or field.letters) for field in key)


class Distinct(Rule):
    keywords = ("distinct", "permutation")
    forbids = frozenset({"repeats"})

    def __init__(self, keys: list[Key]) -> None:
        self._keys, self.fields = (
            keys,
            tuple(each for key in keys for f in key for each in (f, f.letters) if each),
        )
        self._spans: dict[Field, Expr] = {}

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        keys = [parse_names(tokens)]
        while tokens.accept(","):
            keys.append(parse_names(tokens))
        return word, tuple(keys)

    @classmethod
    def resolve(cls, statement: Statement, names: Names) -> Iterable[Rule]:
        word, given = statement.parts
        if word == "permutation":
            for name in (name for key in given for name in key):
                yield from cls._permutation(name, statement, names)
            return
        keys = [tuple(map(names.field, key)) for key in given]
        if len({field for key in keys for field in key}) < sum(map(len, keys)):
            raise names.error("a name may stand only once in a 'distinct'.", given[0][0])
        for key, written in zip(keys, given, strict=True):
            if (
                names.place.scope
                not in names.scope_of(Expr("", tuple(f.expr for f in key)), written[0]).path
            ):
                raise names.error(f"this rule cannot apply to '{key[-1].name}' here.", written[0])
        if len(keys) == 1:
            found = list_of(given[0][keys[0].index(_deepest(keys[0]))], names)
            keys = [(found,)] if len(keys[0]) == 1 else keys
        yield cls(keys).written_as(statement, names)

    @classmethod
    def _permutation(cls, name: Expr, statement: Statement, names: Names) -> Iterable[Rule]:
        field = list_of(name, names)
        names.number(name)
        yield cls([(field,)]).written_as(statement, names)
        bounds = apply("<=", number(1), field.expr), apply("<=", field.expr, field.scope.length)
        yield from (Condition.made(bound, statement, names) for bound in bounds)

    def implied(
        self, field: Field, lows: list[Expr], highs: list[Expr]
    ) -> Iterable[tuple[Expr, Scope, Expr]]:
        """There must be as many possibilities as values."""
        fixed = [
            [end for end in ends if set(scopes_in(end)) <= set(self.scope.path)]
            for ends in (lows, highs)
        ]
        if field.options:
            self._spans[field] = number(len(field.options))
        elif all(fixed) and not field.letters:
            low, high = (
                reduce(lambda a, b: apply("max", a, b), fixed[0]),
                reduce(lambda a, b: apply("min", a, b), fixed[1]),
            )
            self._spans[field] = apply("+", apply("-", high, low), number(1))
        if self._spans.keys() < set(self.fields):
            return
        needed: dict[Expr, Expr] = {}
        for key in self._keys:
            room = reduce(lambda a, b: apply("*", a, b), map(self._spans.__getitem__, key))
            if (rows := rows_within(_deepest(key).scope, self.scope)) and _deepest(
                key
            ).guard == ALWAYS:
                needed[room] = apply("+", needed[room], rows) if room in needed else rows
                yield apply("<=", needed[room], room), self.scope, self.guard

    def _parts(self, key: Key) -> list[Expr]:
        places = max(field.decimals for field in self.fields)
        return [
            Expr("word", value=f)
            if f.letters
            else apply("*", f.expr, number(10 ** (places - f.decimals)))
            for f in key
        ]

    def _entries(self, key: Key, values: Values) -> tuple[Array, list[Array]]:
        """Its written rows, and their groups and values."""
        last = _deepest(key)
        rows = np.flatnonzero(values.holds(apply("and", *(f.guard for f in key)), last.scope))
        columns = (values.column(part, last.scope)[rows] for part in self._parts(key))
        return rows, [values.groups(last.scope, self.scope).owner[rows], *columns]

    def _repeats(self, key: Key, values: Values) -> tuple[Array, list[Array]]:
        """The key's rows that repeat something, and all that it is compared with."""
        drawn = (
            each
            for each in self._keys[: self._keys.index(key)]
            if all((f.letters or f) in values.columns for f in each)
        )
        entries = [
            self._entries(each, values) for each in (*drawn, key) if _kind(each) == _kind(key)
        ]
        columns = [
            np.concatenate(parts) for parts in zip(*(each[1] for each in entries), strict=True)
        ]
        rows, size = entries[-1][0], len(columns[0])
        is_repeat = Groups(np.array([size])).repeats(joint_code(*columns))
        return rows[is_repeat[size - len(rows) :]], columns

    def violations(self, values: Values) -> Iterable[Violation]:
        for key in self._keys:
            if len(rows := self._repeats(key, values)[0]):
                what = (
                    "a value" if len(key) == 1 else f"a value of ({' '.join(f.name for f in key)})"
                )
                yield Violation(_deepest(key), rows, f"repeats {what}, against '{self.text}'")

    def exported(self, code: Code) -> Iterable[str]:
        group = At(self.scope, "group")
        for kind in dict.fromkeys(map(_kind, self._keys)):
            body = [f"using Key = std::array<Int, {len(kind)}>;", "std::set<Key> seen;"]
            for key in (key for key in self._keys if _kind(key) == kind):
                at, guard = At(_deepest(key).scope, "row"), apply("and", *(f.guard for f in key))
                entry = ", ".join(code.operand(part, at) for part in self._parts(key))
                check = self.required(
                    code, f"seen.insert(Key{{{entry}}}).second", _deepest(key), at
                )
                body += code.each(at, guard, [check], group)
            yield from code.each(group, ALWAYS, body)

    def construct(self, draft: "Draft", field: Field) -> None:
        values, slot = draft.values, draft.slots[field]
        key = next(key for key in self._keys if field in key or field.text in key)
        last = max((each.letters or each for each in key), key=draft.grammar.fields.index)
        if field is not last:
            return
        rows, columns = self._repeats(key, values)
        if not len(rows):
            return
        groups = values.written(field, self.scope)[1]
        is_level = all(
            (end == groups.spread(groups.greatest(end))).all() for end in (slot.low, slot.high)
        )
        is_one_list = self._keys == [(field,)] and is_level
        if draft.is_hasty and not is_one_list and len(rows) > max(MANY_REPEATS, slot.size // 4):
            raise Stuck("too many values repeat")
        if field.text in key:
            self._other_texts(draft, field, key, rows)
        elif is_one_list:
            shape = draft.wish.shape_of(field, "list")
            ties = -groups.position if shape == "reversed" else groups.position
            if draft.wish.lean >= 0 and shape not in ("sorted", "reversed", "nearly-sorted"):
                ties = draft.chance.fractions(slot.size)
            slot.store(values, spread_out(slot.ranks(values), slot.high, groups, ties))
        else:
            self._other_rows(
                draft, key, rows, set(zip(*(each.tolist() for each in columns), strict=True))
            )

    def _other_texts(self, draft: "Draft", letters: Field, key: Key, rows: Array) -> None:
        """Draws a string that is taken again, and longer if that does not help."""
        assert letters.text
        texts, alphabet = draft.values.texts(letters.text), [chr(code) for code in letters.options]
        others = (
            f
            for each in self._keys
            for f in each
            if f.letters and f.letters in draft.values.columns
        )
        seen = (
            {text for other in others for text in draft.values.texts(other)}
            if len(self._keys) > 1
            else set[str]()
        )
        owners = draft.values.groups(letters.text.scope, self.scope).owner.tolist()
        taken = set(zip(owners, texts, strict=True))
        longest = np.zeros(len(texts), np.int64)
        slot = draft.slots[letters.text]
        longest[slot.rows] = slot.scale.values(slot.high)
        rules, lengths = draft.rules_on(letters), slot.scale
        for row in rows.tolist():
            length = len(texts[row])
            for attempt in range(10 * TRIES):
                if attempt % 4 == 3 and lengths.nearest(length + 1, row) <= longest[row]:
                    length = lengths.nearest(length + 1, row)
                drawn = draft.chance.fractions(length).tolist()
                text = "".join(alphabet[int(fraction * len(alphabet))] for fraction in drawn)
                for rule in rules:
                    text = rule.mended(text, draft.chance)
                if (owners[row], text) not in taken and text not in seen:
                    break
            texts[row] = text
            taken.add((owners[row], text))
        draft.values.set_texts(letters.text, texts)
        draft.refresh(letters)

    def _other_rows(
        self, draft: "Draft", key: Key, rows: Array, taken: set[tuple[int, ...]]
    ) -> None:
        own = [field for field in draft.line if field in key]
        table, scope = RowByRow(draft, own), own[0].scope
        places = max(field.decimals for field in self.fields)
        columns = [
            (
                table.lists.get(f) or draft.values.column(f.expr, scope).tolist(),
                10 ** (places - f.decimals),
            )
            for f in key
        ]
        owners = draft.values.groups(scope, self.scope).owner.tolist()
        scans: dict[int, Iterator[tuple[int, ...]]] = {}

        def claims(row: int) -> bool:
            entry = (owners[row], *(column[row] * unit for column, unit in columns))
            is_free = entry not in taken and table.holds(row)
            if is_free:
                taken.add(entry)
            return is_free

        for row in rows.tolist():
            for _ in range(0 if draft.wish.lean < 0 or draft.wish.is_edit else TRIES):
                for field in own:
                    table.draw(field, row)
                if claims(row):
                    break
            else:
                for entry in scans.setdefault(owners[row], _every_value(own, table, row)):
                    for field, value in zip(own, entry, strict=True):
                        table.lists[field][row] = value
                    if claims(row):
                        break
        table.store()


def _every_value(fields: list[Field], table: RowByRow, row: int) -> Iterator[tuple[int, ...]]:
    """The plainest combinations first."""

    def combinations(rest: list[Field], chosen: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if not rest:
            yield ()
            return
        low, high = table.range_after(rest[0], row, chosen)
        for value in rest[0].options or range(low, high + 1):
            yield from ((value, *others) for others in combinations(rest[1:], (*chosen, value)))

    return islice(combinations(fields, ()), MAX_SCAN)
