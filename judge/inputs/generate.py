"""Makes valid inputs from a grammar, in a style and with named shapes."""

from dataclasses import replace

import numpy as np

from judge.inputs.arithmetic import Array, column_of, magnitude
from judge.inputs.chance import Chance
from judge.inputs.draft import Draft
from judge.inputs.edits import Edit, edited
from judge.inputs.grammar import Field, Grammar, Scope, fields_in
from judge.inputs.groups import Groups
from judge.inputs.shapes.columns import BANDS, CHOICES, GRIDS, LISTS, NUMBERS, RANGES, choices_of
from judge.inputs.shapes.edges import draw_parents
from judge.inputs.shapes.registry import TESTS, Shapes, kinds_of, range_start, test_sizes
from judge.inputs.slots import Slot, Stuck, TooLarge
from judge.inputs.values import Values
from judge.model.errors import BadInput

MAX_VALUES = 50_000_000
MAX_TRIES = 100
HASTY_TRIES = 4
MAX_WASTE = 3_000_000
"""How many values may be drawn and thrown away before the grammar is called unsatisfiable."""
FAITHFUL_TRIES = 30
"""After these, sizes are of any magnitude, whatever the style."""
SMALL = 6
_LEANS = {"smallest": -1, "largest": 1}
_MOST_WORK = {"tree": "deep", "ranges": "long"}


class Unsatisfiable(BadInput):
    pass


class _Style:
    """The wish for a fresh input. Later tries stray further from what the style asks for."""

    is_edit = False

    def __init__(
        self, grammar: Grammar, style: str, shapes: Shapes, small: int, chance: Chance, tried: int
    ) -> None:
        self.most_rows: int | None = None
        self._weights: dict[object, tuple[Array, int]] = {}
        self._grammar, self._style, self._shapes, self._small, self._tried = (
            grammar,
            style,
            shapes,
            small,
            tried,
        )
        self.lean = _LEANS.get(style, 0)
        self._is_crowded = style == "small" and chance.number(3) > 0
        self._size_shapes = {
            size: shape
            for count, own in shapes.items()
            if "tests" in own
            for size, shape in [
                (count, TESTS[own["tests"]][0]),
                *((s, TESTS[own["tests"]][1]) for s in test_sizes(count, grammar)),
            ]
        }

    def rows_are_set(self, draft: Draft, scope: Scope) -> None:
        """Nothing follows from it."""

    def shape_of(self, field: Field, kind: str) -> str | None:
        if field in self._shapes:
            return self._shapes[field].get(kind)
        if kind == "list" and self._size_shapes.get(field) in LISTS:
            return self._size_shapes[field]
        is_at_work = self.lean > 0 and kind in _MOST_WORK and not self._tried and not field.is_size
        return (
            _MOST_WORK[kind] if is_at_work and kind in kinds_of(field, self._grammar)[:1] else None
        )

    def ranks(self, draft: Draft, slot: Slot) -> Array:
        field = slot.field
        if not slot.size:
            return slot.low
        if self.most_rows and field.is_count:
            slot = replace(slot, high=slot.near(np.array([self.most_rows])))
        if band := self.shape_of(field, "band"):
            slot = BANDS[band](slot)
        if (
            field in draft.hints
            and field not in self._shapes
            and not self.shape_of(field, "ranges")
        ):
            return slot.at(draft.hints[field][slot.rows])
        shaped = self._shaped(draft, slot)
        if shaped is not None:
            return slot.clipped(shaped)
        if field.is_size and not field.options:
            return slot.clipped(self._size(slot))
        return self._option(draft, slot) if field.options else slot.clipped(self._number(slot))

    def _shaped(self, draft: Draft, slot: Slot) -> Array | None:
        field, groups = slot.field, slot.groups
        if name := self._size_shapes.get(field):
            fixed = {
                "tiny": slot.low + slot.chance.below(3, slot.size),
                "few": slot.low + 4,
                "two": slot.near(np.array([2])),
            }
            return fixed[name] if name in fixed else (NUMBERS | LISTS)[name](slot)
        if (name := self.shape_of(field, "tree")) and not any(
            rule.kinds for rule in draft.rules_on(field)
        ):
            vertices = Groups(groups.counts + 1)
            return slot.low + draw_parents(name, vertices, slot.chance)[vertices.position > 0]
        if name := self.shape_of(field, "ranges"):
            if start := range_start(field, self._grammar):
                whole = replace(
                    slot,
                    low=np.minimum(draft.slots[start].low, slot.low)
                    if start.guard == field.guard
                    else slot.low,
                )
                return whole.at(draft.hints.pop(start, slot.chance.fractions(slot.size)))
            first, draft.hints[field] = RANGES[name](groups.position, groups.length, slot.chance)
            return slot.at(first)
        if name := self.shape_of(field, "grid"):
            return self._grid(draft, slot, name)
        if self.shape_of(field, "string"):
            return self._piece(draft, slot)
        if name := self.shape_of(field, "choice"):
            return self._weighted(draft, slot, name)
        if name := self.shape_of(field, "copy"):
            return _copied(draft, slot) - (name == "below-earlier")
        name = self.shape_of(field, "list") or self.shape_of(field, "number")
        return (NUMBERS | LISTS)[name](slot) if name else None

    def _weighted(self, draft: Draft, slot: Slot, name: str) -> Array:
        """Values with the same choices favour the same ones, so that they meet."""
        choices, chance = choices_of(slot.field, draft.free_options(slot.field)), slot.chance
        own = CHOICES[name](len(choices), chance), chance.pick((2, 99))
        weights, variety = self._weights.setdefault((name, *map(tuple, choices)), own)
        shares = np.cumsum(weights)
        drawn = np.searchsorted(shares[:-1], chance.fractions(slot.size) * shares[-1], "right")
        drawn = drawn if slot.field.scope.parent else np.array([weights.argmax()])
        groups = Groups(np.array(list(map(len, choices))))
        within = chance.below(np.minimum(groups.counts[drawn], variety), slot.size)
        listed = column_of([each for choice in choices for each in choice])
        return slot.scale.rank_from(listed[groups.starts[drawn] + within])

    def _grid(self, draft: Draft, slot: Slot, name: str) -> Array:
        field, values = slot.field, draft.values
        assert field.scope.parent
        lines, cells = values.groups(field.scope.parent), slot.groups
        margin = int(slot.low[0] == slot.high[0])  # a border
        place = cells.spread(lines.position) - margin, cells.position - margin
        is_wall = GRIDS[name](
            *place, cells.spread(lines.length) - 2 * margin, cells.length - 2 * margin, slot.chance
        )
        if not field.options:
            return np.where(is_wall, slot.high, slot.low)
        floor, wall = (
            slot.scale.rank_from(column_of([each])) for each in (draft.free_options(field) * 2)[:2]
        )
        return np.where(is_wall, wall, floor)

    def _piece(self, draft: Draft, slot: Slot) -> Array:
        """Of the first string in the input, or of this list's first."""
        earlier = next(
            (f for f in self._grammar.fields if f.text and f in draft.values.columns), None
        )
        groups = slot.groups
        whole = draft.values.columns[earlier] if earlier else slot.scale.values(slot.uniform())
        length = int((draft.values.groups(earlier.scope) if earlier else groups).counts[0])
        starts = slot.chance.below(np.maximum(length - groups.counts + 1, 1), len(groups.counts))
        return slot.scale.rank_from(
            np.append(whole, 0)[(groups.spread(starts) + groups.position) % max(length, 1)]
        )

    def _size(self, slot: Slot) -> Array:
        chance, size, tried = slot.chance, slot.size, self._tried
        if tried > FAITHFUL_TRIES and self._style not in ("small", "smallest"):
            return slot.low + chance.any_magnitude(slot.span, size)
        if self.lean:
            strayed = chance.below(1 + (tried // 2 if self.lean < 0 else tried * tried // 2), size)
            return slot.low + strayed if self.lean < 0 else slot.high - strayed
        return (
            self._near_zero(slot, self._small + tried // 4)
            if self._style == "small"
            else self._number(slot)
        )

    def _near_zero(self, slot: Slot, reach: int) -> Array:
        centre = slot.near(np.zeros(1, np.int64))
        return slot.chance.between(
            slot.clipped(centre - reach), slot.clipped(centre + reach), slot.size
        )

    def _number(self, slot: Slot) -> Array:
        chance, is_single = slot.chance, not slot.field.scope.parent
        if self.lean < 0:
            return slot.low + chance.below(1 + self._tried, slot.size)
        if self.lean > 0 and is_single:
            return slot.high - chance.below(1 + self._tried**2, 1)
        if (
            self.lean > 0
        ):  # equal values are the least work, and so are places that all lie at the end
            is_place = any(
                f.is_size
                for test in self._grammar.tests[slot.field]
                for f in fields_in(test)
                if f is not slot.field
            )
            drawn = slot.uniform() if is_place else NUMBERS["large"](slot)
            return np.where(np.arange(slot.size) == chance.number(slot.size), slot.high, drawn)
        if self._style == "boundary":
            return NUMBERS["bounds"](slot)
        return self._near_zero(slot, self._small) if self._is_crowded else slot.uniform()

    def _option(self, draft: Draft, slot: Slot) -> Array:
        field, chance = slot.field, slot.chance
        options = column_of(draft.free_options(field))
        ends = (
            options[[0, -1]]
            if field.words
            else column_of([options.min().item(), options.max().item()])
        )
        if self.lean < 0 and not self._tried:
            drawn = ends[:1]
        elif self.lean > 0 and not self._tried and (field.is_size or not field.scope.parent):
            drawn = ends[1:]
        elif self._style == "boundary" and not field.text:
            drawn = ends[chance.below(2, slot.size)]
        elif field.text and (
            self.lean <= 0 or self._tried
        ):  # shares vary, so that some grids are open and some dense
            shares = np.cumsum(0.05 + chance.fractions(len(options)))
            drawn = options[np.searchsorted(shares[:-1], chance.fractions(slot.size) * shares[-1])]
        else:
            drawn = options[chance.below(len(options), slot.size)]
        ranks = np.broadcast_to(slot.scale.rank_from(drawn), slot.size)
        return np.where((slot.low <= ranks) & (ranks <= slot.high), ranks, slot.uniform())


def _copied(draft: Draft, slot: Slot) -> Array:
    """From an earlier value of the same kind, or else from a few of its own."""
    field = slot.field
    earlier = [
        column
        for other, column in draft.values.columns.items()
        if other is not field
        and len(column)
        and (other.is_size or not field.is_size)
        and (other.words, other.decimals) == (field.words, field.decimals)
    ]
    source = slot.scale.values(slot.uniform())[: 1 + slot.size // 3]
    if earlier:
        source = earlier[0] if field.is_size else max(reversed(earlier), key=len)
    return slot.near(source[slot.chance.below(len(source), slot.size)])


def _with_the_first_test_twice(grammar: Grammar, values: Values, shapes: Shapes) -> Values:
    for count in (field for field, own in shapes.items() if own.get("tests") == "same-twice"):
        scope = test_sizes(count, grammar)[0].scope
        values = (
            edited(grammar, values, Edit(rows={scope: np.zeros(values.size(scope), np.int64)}))
            or values
        )
    return values


def generate(
    grammar: Grammar,
    seed: int,
    style: str = "random",
    shapes: Shapes | None = None,
    *,
    small: int = SMALL,
    max_values: int | None = None,
    tried: int = 0,
) -> Values:
    """In the small style, sizes stay within `small` of their lower bounds.

    `tried` counts earlier draws that were turned down, so that this one strays from the style.
    `max_values` is for a caller to whom any one draw matters little: the counts are lowered until
    the input fits, and a draw that does not work out is given up early.
    """
    chance, waste, reason, most_rows = Chance(seed), 0, "", None
    attempt = tried
    while attempt < tried + (HASTY_TRIES if max_values else MAX_TRIES) and waste <= MAX_WASTE:
        wish = _Style(grammar, style, shapes or {}, small, chance, attempt)
        wish.most_rows = most_rows
        draft = Draft(grammar, wish, chance, max_values or MAX_VALUES, is_hasty=bool(max_values))
        try:
            return _with_the_first_test_twice(grammar, draft.complete(), shapes or {})
        except Stuck as stuck:
            if isinstance(stuck, TooLarge) and max_values:
                counts = (c for f, c in draft.values.columns.items() if f.is_count)
                fewer = min(max(map(magnitude, counts), default=0), max_values) * 4 // 5
                if 0 < fewer < (most_rows or max_values):
                    most_rows = fewer
                    continue
            elif isinstance(stuck, TooLarge) and style == "largest":
                raise Unsatisfiable(f"{stuck}. Make it smaller with 'where'.") from None
            attempt, waste, reason = attempt + 1, waste + draft.made + draft.redrawn, str(stuck)
    raise Unsatisfiable(
        f"found no {style} input that obeys the grammar; in the last try, {reason}. If the rules "
        "can be met, state the bounds that follow from them, or write a generator."
    )
