"""Finds the shapes that a plan names, for the values that they fit."""

from collections.abc import Iterable

from judge.inputs.bounds import limits_of, solved_for
from judge.inputs.grammar import Field, Grammar
from judge.inputs.shapes.columns import BANDS, CHOICES, GRIDS, LISTS, NUMBERS, RANGES
from judge.inputs.shapes.edges import GRAPHS, LABELLINGS, TREES
from judge.model.errors import BadInput, Location
from judge.model.problem import Notation
from judge.support.names import did_you_mean

Shapes = dict[Field, dict[str, str]]
"""For each field, a shape by its kind."""

TESTS = {
    "one-huge": ("lowest", "highest"),
    "many-tiny": ("highest", "tiny"),
    "large-first": ("few", "reversed"),
    "same-twice": ("two", "equal"),
}
"""The shape of the number of tests, and that of each test's sizes."""
SHAPES: dict[str, Iterable[str]] = {
    "tests": TESTS,
    "tree": TREES,
    "graph": GRAPHS,
    "labels": LABELLINGS,
    "ranges": RANGES,
    "grid": GRIDS,
    "placing": ("adjacent", "far-apart"),
    "string": ("piece",),
    "choice": CHOICES,
    "list": LISTS,
    "number": NUMBERS,
    "copy": ("earlier", "below-earlier"),
    "band": BANDS,
}
NEEDS = {
    "repeats": "equal two-values three-values runs palindrome outlier alternating periodic "
    "almost-periodic one-letter two-letters fibonacci thue-morse abacaba whole repeated",
    "any order": "nearly-sorted organ-pipe sawtooth palindrome alternating periodic "
    "almost-periodic fibonacci thue-morse abacaba",
    "a rising order": "sorted",
    "a falling order": "reversed",
    "cycles": " ".join(GRAPHS.keys() - {"several-parts", "bipartite"}),
    "odd cycles": "complete thin against-dijkstra",
    "parts": "several-parts",
}


def range_start(field: Field, grammar: Grammar) -> Field | None:
    """If the field ends a range, as r does in l <= r, the one that starts it."""
    lows = limits_of([solved_for(test, field) for test in grammar.tests[field]])[0]
    starts = (each.args[0] if each.op == "+" else each for each in lows)
    fields = (each.value for each in starts if each.op == "field")
    return next((each for each in fields if each.scope is field.scope and field.scope.parent), None)


def test_sizes(count: Field, grammar: Grammar) -> list[Field]:
    """If the field counts tests, the sizes in each."""
    return [f for f in grammar.fields if f.is_size and f.scope.length == count.expr and not f.text]


def _is_parent(field: Field, grammar: Grammar) -> bool:
    highs = limits_of([solved_for(test, field) for test in grammar.tests[field]])[1]
    return any(
        part.op == "index" and part.value is field.scope for high in highs for part in high.walk()
    )


def kinds_of(field: Field, grammar: Grammar) -> list[str]:
    """The most particular first."""
    built = [kind for rule in grammar.rules if field in rule.fields for kind in rule.kinds]
    if built:
        return built
    is_in_a_range = range_start(field, grammar) or any(
        range_start(f, grammar) is field for f in grammar.fields
    )
    fitting = {
        "tests": not field.scope.parent and test_sizes(field, grammar),
        "tree": _is_parent(field, grammar),
        "ranges": is_in_a_range,
        "grid": field.text.is_grid if field.text else len(field.scope.path) > 2,
        "placing": any(rule.rationed for rule in grammar.rules if field in rule.fields),
        "string": field.text and not field.text.is_grid,
        "choice": len(field.options) > 1,
        "list": field.scope.parent,
        "number": not field.words,
        "copy": not field.text,
        "band": not field.words,
    }
    return [kind for kind, fits in fitting.items() if fits]


def partners(field: Field, kind: str, grammar: Grammar) -> list[Field]:
    """The fields that share this shape with it."""
    if kind == "ranges":
        return [
            each
            for f in grammar.fields
            if (start := range_start(f, grammar)) and field in (f, start)
            for each in (start, f)
        ]
    return [
        field,
        *(
            each
            for rule in grammar.rules
            if field in rule.made_together
            for each in rule.made_together
        ),
    ]


def shaped_name(field: Field) -> str:
    """A string's own name stands for its letters."""
    return f"len({field.name})" if field.letters else (field.text or field).name


def _by_name(grammar: Grammar) -> dict[str, Field]:
    return {shaped_name(field): field for field in grammar.fields}


def possible_shapes(field: Field, grammar: Grammar) -> dict[str, list[str]]:
    """By kind, those that no rule is in the way of."""
    return {
        kind: names
        for kind in kinds_of(field, grammar)
        if (names := [name for name in SHAPES[kind] if not _conflict(name, kind, field, grammar)])
    }


def _fitting(name: str, value: str, grammar: Grammar) -> dict[Field, str]:
    """The fields to give the shape to, each with its kind."""
    fits = {}
    named = _by_name(grammar)
    for field in [named[value]] if value else named.values():
        kind = next((kind for kind in kinds_of(field, grammar) if name in SHAPES[kind]), None)
        if (
            kind
            and (value or not field.letters)
            and (value or kind == "tests" or not field.is_size)
        ):
            fits[field] = kind
    best = min(fits.values(), key=list(SHAPES).index, default=None)
    return {field: kind for field, kind in fits.items() if kind == best}


def find_shapes(grammar: Grammar, asked: Iterable[tuple[str, Notation]]) -> Shapes:
    """Each is asked for by a value's name, or by "" for every value that it fits."""
    shapes: Shapes = {}
    everything = sorted({name for names in SHAPES.values() for name in names})
    for value, names in asked:
        place = Location(names.path, names.line + 1, names.column + 1)
        if value and value not in _by_name(grammar):
            advice = did_you_mean(value, grammar.names)
            raise BadInput(f"the grammar has no value '{value}' to shape.{advice}", place)
        for name in names.text.replace(",", " ").split():
            if name not in everything:
                advice = did_you_mean(name, everything)
                raise BadInput(f"there is no shape '{name}'.{advice}", place)
            if not (fits := _fitting(name, value, grammar)):
                wanted = " or ".join(kind for kind, own in SHAPES.items() if name in own)
                found = f"'{value}' is not" if value else "no value here is"
                raise BadInput(f"the shape '{name}' is of the kind {wanted}; {found}.", place)
            for field, kind in fits.items():
                if conflict := _conflict(name, kind, field, grammar):
                    raise BadInput(conflict, place)
                for each in partners(field, kind, grammar):
                    shapes.setdefault(each, {})[kind] = name
    return shapes


def _conflict(name: str, kind: str, field: Field, grammar: Grammar) -> str | None:
    for rule in (rule for rule in grammar.rules if field in rule.fields):
        for need in sorted(rule.forbids):
            is_about_the_strings = field.text in rule.fields or (
                kind == "list" and len(rule.fields) > 1
            )
            if name in NEEDS[need].split() and not is_about_the_strings:
                return f"the shape '{name}' needs {need}, which '{rule.text}' rules out."
    return None
