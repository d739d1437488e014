"""The strict validator. It gives a valid input back as a record."""

import json
import re
from fractions import Fraction
from typing import Any

from judge.inputs.grammar import Block, Field, Grammar, Grid, Line, Record, Repeat, Table
from judge.inputs.state import Broken, State

Reached = set[tuple[str, object]]
"""The limits that inputs have touched: (name, "low"), (name, "high") or (name, option)."""

MAX_DIGITS = 4000
BULK_FROM = 16
_WORD = re.compile(rb"[^ \n\t\r]*")
_INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
_NAMES = {b" ": "a space", b"\n": "the end of the line", b"\t": "a tab", b"": "the end of the file"}


class Invalid(Exception):
    def __init__(self, line: int, column: int, reason: str) -> None:
        super().__init__(f"{line}:{column}: {reason}")
        self.line, self.column, self.reason = line, column, reason


def _short(text: str) -> str:
    return text if len(text) <= 30 else text[:27] + "..."


class _Reader:
    def __init__(self, data: bytes, reached: Reached | None) -> None:
        self.data, self.reached = data, reached
        self.offset = 0
        self.state = State()
        self.options: dict[Field, dict[bytes, Any]] = {}

    def invalid(self, reason: str) -> Invalid:
        start = self.data.rfind(b"\n", 0, self.offset) + 1
        column = len(self.data[start : self.offset].decode(errors="replace")) + 1
        return Invalid(self.data.count(b"\n", 0, self.offset) + 1, column, reason)

    def word(self) -> bytes:
        match = _WORD.match(self.data, self.offset)
        return match[0] if match else b""

    def unexpected(self, wanted: str) -> Broken:
        found = _NAMES.get(self.data[self.offset : self.offset + 1])
        found = found or f"'{_short(self.word().decode(errors='replace'))}'"
        return Broken(f"expected {wanted}, but found {found}")

    def skip(self, separator: bytes, then: str = "") -> None:
        if not self.data.startswith(separator, self.offset):
            raise self.unexpected(_NAMES[separator] + (f" and then {then}" if then else ""))
        self.offset += 1

    def block(self, block: Block) -> Record:
        record: Record = {}
        with self.state.inside(block):
            for part in block.parts:
                if isinstance(part, Line):
                    self.line(part, record)
                elif isinstance(part, Table):
                    record |= self.table(part, first=True)
                elif isinstance(part, Repeat):
                    turns = range(self.state.length(part.length))
                    record[part.name] = [self.repeated(part.body) for _ in turns]
                else:
                    record[part.cells.name] = self.grid(part)
        return record

    def repeated(self, block: Block) -> Record:
        start, record = self.offset, self.block(block)
        if self.offset == start:
            raise Broken("a repeat holds no line here")
        return record

    def line(self, line: Line, record: Record) -> None:
        start = self.offset
        for item in line.items:
            if isinstance(item, Table):
                record |= self.table(item, first=self.offset == start)
            else:
                record[item.name] = self.value(item, first=self.offset == start)
        self.skip(b"\n")

    def parse(self, field: Field, word: bytes) -> Any:
        if field.kind == "choice":
            if field not in self.options:
                self.options[field] = {str(option).encode(): option for option in field.options}
            if word not in self.options[field]:
                options = list(map(str, field.options))
                listed = options if len(options) <= 10 else [*options[:3], "...", options[-1]]
                raise self.unexpected(f"{field.name}, one of {', '.join(listed)}")
            return self.options[field][word]
        if field.kind == "string":
            return self.letters(field, word)
        if len(word) > MAX_DIGITS:
            raise Broken(f"{field.name} has more than {MAX_DIGITS} digits")
        if not field.decimals:
            if not _INTEGER.fullmatch(word):
                raise self.unexpected(f"{field.name}, an integer with no '+' or leading zero")
            return int(word)
        places = rb"\.[0-9]{%d}" if field.pads_decimals else rb"(\.[0-9]{1,%d})?"
        if re.fullmatch(rb"(?!-0(\.0*)?$)-?(0|[1-9][0-9]*)" + places % field.decimals, word):
            return Fraction(word.decode())
        amount = f"{'up to ' * (not field.pads_decimals)}{field.decimals}"
        raise self.unexpected(f"{field.name}, a number with {amount} decimals")

    def letters(self, field: Field, word: bytes) -> str:
        text = word.decode(errors="replace")
        if rest := text.lstrip(field.alphabet):
            self.offset += len(text[: -len(rest)].encode())
            raise Broken(
                f"{field.name} may not hold '{rest[0]}', only \"{_short(field.alphabet)}\""
            )
        return text

    def value(self, field: Field, *, first: bool) -> Any:
        if not first:
            self.skip(b" ", field.name)
        word = self.word()
        if not word:
            raise self.unexpected(field.name)
        value = self.parse(field, word)
        if objection := self.state.objection(field, value):
            raise Broken(f"{field.name} = {_short(word.decode())} {objection}")
        self.state.accept(field, value)
        self.offset += len(word)
        if self.reached is not None and field.kind == "choice":
            self.reached.add((field.name, value))
        elif self.reached is not None:
            self.note_reach(field, field.steps(value), field.steps(value))
        return value

    def note_reach(self, field: Field, least: int, most: int) -> None:
        if self.reached is not None:
            ends = zip(("low", "high"), (least, most), self.state.range(field), strict=True)
            self.reached.update((field.name, end) for end, got, limit in ends if got == limit)

    def table(self, table: Table, *, first: bool) -> Record:
        rows = self.state.length(table.length)
        if rows >= BULK_FROM and table.is_plain and (bulk := self.bulk(table, rows, first)):
            return bulk
        columns: Record = {field.name: [] for field in table.fields}
        for _ in range(rows):
            for field in table.fields:
                columns[field.name].append(self.value(field, first=first))
                first = False
            if table.vertical:
                self.skip(b"\n")
                first = True
        return columns

    def bulk(self, table: Table, rows: int, first: bool) -> Record | None:
        """Read a table of integers at C speed. None leaves it to be read value by value."""
        data, width = self.data, len(table.fields)
        start = self.offset + (not first)
        if rows * width > len(data) or not (first or data.startswith(b" ", self.offset)):
            return None
        if table.vertical:
            lines = re.compile(rb"(?:[^\n]*+\n){%d}+" % rows).match(data, start)
            end = lines.end() - 1 if lines else -1
            separators = ((b" " * (width - 1) + b"\n") * rows)[:-1]
        else:
            end, separators = data.find(b"\n", start), b" " * (rows * width - 1)
        text = data[start:end]
        if end < 0 or text.translate(None, b"-0123456789") != separators or b"-0" in text:
            return None
        try:  # JSON's integers are spelled as strictly as ours
            numbers = json.loads(b"[%b]" % text.translate(bytes.maketrans(b" \n", b",,")))
        except ValueError:
            return None
        columns = {field.name: numbers[i::width] for i, field in enumerate(table.fields)}
        for field in table.fields:
            low, high = self.state.range(field)
            least, most = min(columns[field.name]), max(columns[field.name])
            if least < low or most > high:
                return None
            self.note_reach(field, least, most)
        if not self.state.accept_columns(table, columns):
            return None
        self.offset = end + table.vertical
        return columns

    def grid(self, grid: Grid) -> list[str]:
        field, start = grid.cells, self.offset
        height, width = self.state.length(grid.rows), self.state.length(grid.columns)
        wanted = {letter: self.state.length(count) for letter, count in field.counts.items()}
        found = dict.fromkeys(wanted, 0)
        rows: list[str] = []

        def at(column: int, reason: str) -> Broken:
            self.offset += len(rows[-1][:column].encode())
            return Broken(reason)

        for index in range(height):
            if not (word := self.word()) and width:
                raise self.unexpected(f"row {index + 1} of {field.name}")
            rows.append(row := self.letters(field, word))
            if len(row) != width:
                size = f"{len(row)} characters, but {grid.columns.text} is {width}"
                raise at(width, f"this row of {field.name} has {size}")
            edge = range(width) if index in (0, height - 1) else (0, width - 1)
            for column in edge if field.border and width else ():
                if row[column] != field.border:
                    raise at(column, f"the border of {field.name} must be '{field.border}'")
            for letter, count in wanted.items():
                if found[letter] + row.count(letter) > count:
                    column = [i for i, cell in enumerate(row) if cell == letter][
                        count - found[letter]
                    ]
                    raise at(column, f"{field.name} has more than {count} '{letter}'")
                found[letter] += row.count(letter)
            self.offset += len(word)
            self.skip(b"\n")
        for letter, count in wanted.items():
            if found[letter] < count:
                self.offset = start
                raise Broken(f"{field.name} must have {count} '{letter}', but has {found[letter]}")
        return rows


def read_input(grammar: Grammar, data: bytes, reached: Reached | None = None) -> Record:
    """Raises Invalid at the first place that breaks a rule."""
    reader = _Reader(data, reached)
    try:
        record = reader.block(grammar.body)
        if reader.offset < len(data):
            if data.startswith(b"\n", reader.offset):
                raise Broken("expected the end of the file, but found an empty line")
            raise reader.unexpected("the end of the file")
    except Broken as broken:
        raise reader.invalid(str(broken)) from None
    return record


def unreached(grammar: Grammar, reached: Reached) -> list[str]:
    """The bounds and choices that no input touched."""
    missed = []
    for name, field in grammar.fields.items():
        subject = f"len({name})" if field.kind == "string" else name
        if field.kind == "choice":
            options = field.options if len(field.options) <= 16 else []
            missed += [f"{name} = {option}" for option in options if (name, option) not in reached]
            continue
        for end, word, bounds in (("low", "lower", field.lows), ("high", "upper", field.highs)):
            if bounds and (name, end) not in reached:
                missed.append(f"the {word} bound of {subject} in '{bounds[0].rule}'")
    return missed
