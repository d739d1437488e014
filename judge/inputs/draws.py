"""Combines sizes and shapes for any grammar: by name for the usual suspects, and at random.

`generate: auto` is made of these, so a change here changes users' data.
"""

import re
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from judge.inputs.bounds import limits_of, solved_for
from judge.inputs.chance import Chance
from judge.inputs.grammar import Field, Grammar, free_options
from judge.inputs.shapes.columns import MAX_CHOICES, choices_of
from judge.inputs.shapes.registry import (
    TESTS,
    Shapes,
    partners,
    possible_shapes,
    shaped_name,
    test_sizes,
)

MAX_NAMED_SHAPES = 24
MAX_LOPSIDED = 4
_STRUCTURES = ("tree", "graph", "ranges", "grid", "placing", "string")
_LIST_SHAPES = (
    *(
        "equal",
        "two-values",
        "sorted",
        "reversed",
        "multiples",
        "alternating",
        "three-values",
        "outlier",
    ),
    *("palindrome", "organ-pipe", "sawtooth", "runs", "nearly-sorted", "periodic"),
)
_STRING_SHAPES = (
    *("one-letter", "two-letters", "almost-periodic", "periodic", "palindrome", "outlier"),
    *("fibonacci", "thue-morse", "abacaba", "sorted", "reversed", "runs", "three-values"),
)
_WORD_SHAPES = ("sorted", "reversed", "alternating", "runs")
_NUMBER_SHAPES = (
    *("near-zero", "bounds", "powers-of-two", "primes"),
    *("composite", "squares", "powers-of-ten", "any-magnitude"),
)
_RANGES_OF_VALUES: tuple[dict[str, str], ...] = (
    *({"band": band} for band in ("tiny", "tiny", "small", "small", "medium", "topmost")),
    *({"number": name} for name in ("uniform", "uniform", "any-magnitude", "bounds")),
)
_OTHER_SIZES: tuple[dict[str, str], ...] = (
    *({"number": name} for name in ("middle", "large", "uniform", "any-magnitude")),
    {"band": "small"},
    {"copy": "earlier"},
)
_MIXED_SIZES = ("tiny", "small", "medium", "small", "tiny", "small", "medium", "full")


class Draw(NamedTuple):
    size: str
    """tiny, small, medium or full."""
    title: str
    style: str
    shapes: Shapes

    @property
    def named_shapes(self) -> dict[str, str]:
        """As a plan states them."""
        return {shaped_name(f): " ".join(own.values()) for f, own in self.shapes.items() if own}


def count_of_tests(grammar: Grammar) -> Field | None:
    """A file's only value outside its repeat, if each turn states a size of its own."""
    outside = [field for field in grammar.fields if not field.scope.parent]
    sizes = test_sizes(outside[0], grammar) if len(outside) == 1 else []
    is_tests = any(not size.letters or outside[0].is_unbounded for size in sizes)
    return outside[0] if is_tests else None


def _word(text: str) -> str:
    """For a file's name."""
    return "-".join(re.findall("[a-z0-9]+", re.sub(r"the (\w+) on line", r"\1", text).lower()))[:20]


class Draws:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._tests = grammar, count_of_tests(grammar)
        free = [f for f in grammar.fields if f.low < f.high and not f.is_grid]
        self._possible = {field: possible_shapes(field, grammar) for field in free}
        for field in free if self._tests else ():
            if not field.text and len(field.scope.path) == 3:  # a list in each test is no grid
                self._possible[field].pop("grid", None)
        self._partners = {
            (field, kind): partners(field, kind, grammar)
            for field, kinds in self._possible.items()
            for kind in kinds
        }
        self._sizes = [f for f in free if f.is_size and not f.words and f is not self._tests]
        self._values = [f for f in free if f not in self._sizes and f is not self._tests]

        self._singles = [f for f in self._values if not f.scope.parent and not f.options]
        may_be_empty = sum(field.is_count and field.low == 0 for field in self._sizes)
        self._empty_odds = 3 if may_be_empty > 1 else 12
        self._parts = [field for field in self._sizes if self._is_a_part(field)]

    def _is_a_part(self, size: Field) -> bool:
        """Such as a window's width or a pattern's length, which is the most work at half."""
        earlier = self._sizes[: self._sizes.index(size)]
        if size.scope.parent or any(
            rule.kinds and rule.fields[0].scope.length == size.expr for rule in self._grammar.rules
        ):
            return False
        highs = limits_of([solved_for(test, size) for test in self._grammar.tests[size]])[1]
        return any(each.expr in highs or (each.letters and size.letters) for each in earlier)

    def _give(self, shapes: Shapes, field: Field, wanted: dict[str, str]) -> None:
        for kind, name in wanted.items():
            if name in self._possible[field].get(kind, ()):
                for each in self._partners[field, kind]:
                    shapes.setdefault(each, {})[kind] = name

    def _sized(self, size: str, chance: Chance, *, may_vary: bool) -> Shapes:
        """At full size, a few tests stand for the file: few solutions could do the most of both."""
        shapes: Shapes = {}
        for place, field in enumerate(self._sizes):
            wanted = {"number": "highest"}
            if size != "full":
                wanted = {"band": size, "number": chance.pick(("uniform", "large", "large"))}
            elif may_vary and chance.number(3 if place else 6) == 0:
                wanted = chance.pick(_OTHER_SIZES)
            elif field in self._parts and chance.number(4):
                wanted = {"number": "middle"}
            if (
                may_vary
                and field.is_count
                and field.low == 0
                and chance.number(self._empty_odds) == 0
            ):
                wanted = {"number": "lowest"}
            self._give(shapes, field, wanted)
        if self._tests:
            band = {"tiny": "small", "small": "medium", "medium": "small"}.get(size, "tiny")
            number = "lowest" if size == "full" and not may_vary else "uniform"
            self._give(shapes, self._tests, {"band": band, "number": number})
        return shapes

    def _mixed(self, size: str, chance: Chance, *, may_vary: bool = True) -> Shapes:
        """Most values share one range, so that they meet. Each input leaves some choices out."""
        shapes = self._sized(size, chance, may_vary=may_vary)
        shared = chance.pick(
            _RANGES_OF_VALUES[: 4 if size in ("tiny", "small") and chance.number(2) else None]
        )
        has_few_choices = chance.number(3) > 0
        for field in self._values:
            kinds = self._possible[field]
            wanted = dict(shared if chance.number(4) else chance.pick(_RANGES_OF_VALUES))
            structures = [kind for kind in _STRUCTURES if kind in kinds]
            luck = chance.number(12)
            if structures and luck < 4:
                kind = chance.pick(structures)
                wanted = {kind: chance.pick(kinds[kind])}
            elif "choice" in kinds and field.scope.parent and has_few_choices:
                wanted = {"choice": "some-choices"}
            elif luck == 8:
                wanted |= {"copy": "earlier"}
            elif luck == 9 and "list" in kinds:
                wanted |= {"list": chance.pick(kinds["list"])}
            elif luck == 10:
                wanted = {"number": chance.pick((*_NUMBER_SHAPES, "lowest", "highest"))}
            if "labels" in kinds and not chance.number(4):
                wanted |= {"labels": chance.pick(("in-order", "in-order", "in-reverse"))}
            is_a_place = structures[:1] == ["ranges"] and chance.number(4) > 0
            self._give(
                shapes, field, {k: v for k, v in wanted.items() if k != "band" or not is_a_place}
            )
        return shapes

    def mixed(self, size: str, chance: Chance) -> Draw:
        return Draw(size, "mixed", "random", self._mixed(size, chance))

    def _choices(self, field: Field) -> list[list[int]]:
        return choices_of(field, free_options(field, self._grammar))

    def _named_shapes(self, field: Field) -> list[tuple[str, str]]:
        kinds = self._possible[field]
        named = [(kind, name) for kind in _STRUCTURES for name in kinds.get(kind, ())]
        named.sort(key=lambda each: not each[1].startswith(("against", "path", "star")))
        if len(choices := self._choices(field)) <= MAX_CHOICES:
            named += (("choice", f"mostly-{n}") for n in range(1, len(choices) + 1))
        if field.text and not field.text.is_grid:
            named += (("list", name) for name in _STRING_SHAPES)
        elif field.words:
            named += (("list", name) for name in _WORD_SHAPES)
        elif "ranges" not in kinds:
            named += (("list", name) for name in _LIST_SHAPES)
            named += (("number", name) for name in _NUMBER_SHAPES)
        return [(kind, name) for kind, name in named if name in kinds.get(kind, ())]

    def _title_of(self, field: Field, kind: str, name: str) -> str:
        if kind != "choice":
            return name
        option = self._choices(field)[int(name.removeprefix("mostly-")) - 1][0]
        word = _word(field.words.get(option, str(option)))
        return f"mostly-{word}" if word else name

    def _shaped(self, chance: Chance) -> Iterator[Draw]:
        """All values go through their shapes side by side, so that few cases show them all."""
        lists = [field for field in self._values if field not in self._singles]
        own = {field: self._named_shapes(field) for field in lists or self._singles}
        leading = sorted(own, key=lambda field: not field.scope.parent)
        for turn in range(min(MAX_NAMED_SHAPES, max(map(len, own.values()), default=0))):
            wanted = [own[field][turn] for field in own if turn < len(own[field])]
            is_about_numbers = all(kind == "number" for kind, _ in wanted)
            sizes = ("small", "full")  # a kind of number is the same in a list of any length
            for size in [sizes[turn % 2]] if is_about_numbers and self._sizes else sizes:
                shapes, titles = (
                    self._mixed(
                        size,
                        chance,
                        may_vary=turn % 3 == 2 and not any(kind == "graph" for kind, _ in wanted),
                    ),
                    list[str](),
                )
                taken: set[Field] = set()
                for field in self._singles if size == "full" and turn % 3 < 2 else ():
                    shapes[field] = {"number": "uniform"}
                for field in (f for f in leading if turn < len(own[f])):
                    if field in taken:
                        continue
                    kind, name = own[field][turn]
                    taken.update(self._partners[field, kind])
                    for each in self._partners[field, kind]:
                        band = shapes.pop(each, {}).get("band")
                        if kind == "list" and size != "full" and name != "multiples":
                            self._give(shapes, each, {"band": band or "small"})
                    self._give(shapes, field, {kind: name})
                    titles.append(self._title_of(field, kind, name))
                    taken.update(self._complete_graph(shapes, field, kind, name, chance))
                yield Draw(size, "-".join(list(dict.fromkeys(titles))[:2]), "random", shapes)

    def _complete_graph(
        self, shapes: Shapes, end: Field, kind: str, name: str, chance: Chance
    ) -> list[Field]:
        """Gives a graph the edges and weights that its shape needs. Returns the weights."""
        if "labels" not in self._possible[end]:
            return []
        if name.startswith("against") or not chance.number(3):  # searches start at vertex 1
            self._give(shapes, end, {"labels": "in-order"})
        for edges in (f for f in self._sizes[1:] if f.expr == end.scope.length):
            if kind == "tree" or name == "cycle":
                shapes[edges] = {"copy": "earlier" if name == "cycle" else "below-earlier"}
        ends = self._partners[end, kind]
        weights = [f for f in self._values if f.scope is end.scope and f not in ends]
        if not name.startswith("against"):
            return []
        for field in weights:
            shapes.pop(field, None)
        return weights

    def _extreme(self, sizes: str, values: str) -> Shapes:
        """Structures are left to the style."""
        shapes: Shapes = {}
        for field in self._sizes:
            self._give(shapes, field, {"number": sizes})
        if self._tests:
            self._give(shapes, self._tests, {"number": "lowest"})
        for field in self._values if values else ():
            if "ranges" not in self._possible[field]:
                self._give(shapes, field, {"number": values})
        return shapes

    def _lopsided(self, chance: Chance) -> Iterator[Draw]:
        singles = self._singles
        for field in [*self._sizes, *singles][:MAX_LOPSIDED]:
            for own, others in (("lowest", "highest"), ("highest", "lowest")):
                shapes = self._mixed("full", chance, may_vary=False)
                for each in [*self._sizes, *singles]:
                    shapes[each] = {"number": own if each is field else others}
                if own == "lowest" or len(self._sizes) + len(singles) > 2:
                    yield Draw("full", f"{_word(shaped_name(field))}-{own}", "random", shapes)

    def in_order(self, chance: Chance) -> Iterator[Draw]:
        """Endless, and the most telling first."""
        yield Draw("tiny", "smallest", "smallest", {})
        for values in ("highest", "uniform"):
            yield Draw("tiny", f"shortest-{values}", "random", self._extreme("lowest", values))
        yield Draw("full", "largest", "largest", self._extreme("highest", ""))
        has_numbers = any("number" in self._possible[field] for field in self._values)
        for values in ("highest", "lowest", "uniform", "bounds") if has_numbers else ():
            yield Draw("full", f"all-{values}", "largest", self._extreme("highest", values))
        if any(field.low < 0 < field.high for field in self._values):
            yield Draw("full", "all-zero", "largest", self._extreme("highest", "zero"))
        for name in TESTS if self._tests else ():
            assert self._tests
            yield Draw("full", name, "largest", {self._tests: {"tests": name}})
        yield from self._lopsided(chance)
        yield from self._shaped(chance)
        for size in cycle(_MIXED_SIZES):
            yield self.mixed(size, chance)
