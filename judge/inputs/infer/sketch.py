"""A layout as lines of the notation, with a name for each value and the words that it has held."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from judge.inputs.infer.layout import Choice, Count, Cursor, Layout, Line, Repeat, read, turns_of

_COUNT_NAMES = "nmkqpr"
_OTHER_NAMES = "abcdefghstuvwxyz"


@dataclass(eq=False)
class Value:
    words: list[str]
    in_sight: list["Value"]
    """The single values that are read before it."""
    name: str = ""
    is_count: bool = False
    is_text: bool = False


@dataclass(eq=False)
class Row:
    """A line of the notation. In its template, {0} stands for the name of `named[0]`."""

    template: str
    named: list[Value]
    singles: list[Value] = field(default_factory=list)
    listed: list[Value] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    body: "list[Row]" = field(default_factory=list)
    rules_after: list[str] = field(default_factory=list)
    turns: Value | None = None
    length: Value | None = None
    """Of its one string, where the input gives that."""

    def lines(self, indent: str = "") -> Iterator[str]:
        rules = f"  where {'; '.join(self.rules)}" if self.rules else ""
        yield indent + self.template.format(*(value.name for value in self.named)) + rules
        for row in self.body:
            yield from row.lines(indent + "  ")
        if self.rules_after:
            yield f"{indent}where {'; '.join(self.rules_after)}"


def all_rows(rows: list[Row]) -> Iterator[Row]:
    for row in rows:
        yield row
        yield from all_rows(row.body)


def _counted(own: Count, in_sight: list[Value], named: list[Value]) -> str:
    if own.value is None:
        return str(own.plus)
    in_sight[own.value].is_count = True
    named.append(in_sight[own.value])
    times, plus = (
        f"{own.times} * " if own.times > 1 else "",
        f" {'+-'[own.plus < 0]} 1" if own.plus else "",
    )
    return f"{times}{{{len(named) - 1}}}{plus}"


def _line(line: Line, words: list[tuple[str, ...]], in_sight: list[Value], start: str = "") -> Row:
    singles = []
    for at in range(line.singles):
        singles.append(Value([each[at] for each in words], list(in_sight)))
        in_sight.append(singles[-1])
    parts, rests = (
        [start, *(f"{{{n}}}" for n in range(line.singles))],
        [each[line.singles :] for each in words],
    )
    listed, named = list[Value](), list(singles)
    if line.rest == "text":
        singles = named = [Value([" ".join(each) for each in rests], list(in_sight), is_text=True)]
        parts.append("{0}")
    elif line.rest is not None:
        for at in range(line.width):
            listed.append(
                Value([w for rest in rests for w in rest[at :: line.width]], list(in_sight))
            )
        entry = " ".join(f"{{{len(named) + n}}}" for n in range(line.width))
        named += listed
        length = _counted(line.rest, in_sight, named) if isinstance(line.rest, Count) else "..."
        parts.append(f"({entry})[{length}]" if line.width > 1 else f"{entry}[{length}]")
    return Row(" ".join(parts).strip() or '""', named, singles, listed)


def _repeat(repeat: Repeat, cursors: list[Cursor], in_sight: list[Value]) -> Row:
    starts = [start for c in cursors for start in list(turns_of(repeat, c))[:-1] if start]
    named, inside, turns = list[Value](), list(in_sight), repeat.turns
    if isinstance(turns, str):
        template = f'repeat until "{turns}":' if turns else "repeat until end:"
    else:
        length = _counted(turns, in_sight, named)
        template = f"for i in 1..{length}:" if repeat.has_index else f"repeat {length}:"
        inside += [Value([], [], "i")] if repeat.has_index else []
    return Row(
        template, named, body=_rows(repeat.body, starts, inside), turns=named[0] if named else None
    )


def _rows(layout: Layout, cursors: list[Cursor], in_sight: list[Value]) -> list[Row]:
    rows = []
    for item in layout:
        words = [cursor.line or () for cursor in cursors]
        if isinstance(item, Repeat):
            rows.append(_repeat(item, cursors, in_sight))
        elif isinstance(item, Choice):
            lines = [
                _line(
                    Line(length), [w[1:] for w in words if w[0] == tag], list(in_sight), f'"{tag}"'
                )
                for tag, length in item.lines
            ]
            rows.append(Row("one of:", [], body=lines))
        else:
            rows.append(_line(item, words, in_sight))
        cursors = list(filter(None, (read((item,), cursor) for cursor in cursors)))
    return rows


def _names(letters: str) -> Iterator[str]:
    return (f"{letter}{turn if turn > 1 else ''}" for turn in count(1) for letter in letters)


def sketch(layout: Layout, cursors: list[Cursor]) -> list[Row]:
    return _rows(layout, cursors, [])


def give_names(rows: list[Row]) -> None:
    names = _names(_OTHER_NAMES), _names(_COUNT_NAMES)
    for row in all_rows(rows):
        for value in (*row.singles, *row.listed):
            value.name = next(names[value.is_count])
