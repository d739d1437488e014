"""Reads many rows of single values at once. What it does not take is read value by value."""

import re

import numpy as np

from judge.inputs.arithmetic import Array
from judge.inputs.columns import Column
from judge.inputs.cursor import WINDOW, Cursor
from judge.inputs.grammar import Choice, Field, Line, Piece, Repeat, Row

BYTES_PER_VALUE = 24


class _Shape:
    """A run of pieces: as a pattern to match, and as the columns to fill."""

    def __init__(
        self,
        lines: list[tuple[Piece, ...]],
        columns: dict[Field, Column],
        before: bytes,
        after: bytes,
    ) -> None:
        self.columns = [
            columns[what] for line in lines for what, _ in line if isinstance(what, Field)
        ]
        words = [what for line in lines for what, _ in line if isinstance(what, str)]
        self._is_numeric = all(c.is_integer for c in self.columns) and before in (b"", b" ")
        self._is_numeric &= not any(is_glued for line in lines for _, is_glued in line)
        self._is_numeric &= all(re.fullmatch(r"\d{1,9}", word) for word in words)
        self._places = [
            at
            for at, (what, _) in enumerate(p for line in lines for p in line)
            if isinstance(what, Field)
        ]
        self._width = sum(map(len, lines))

        def pattern(template: bytes) -> bytes:
            spelled = (
                b"".join(
                    (b"" if is_glued or not at else b" ")
                    + (
                        template % columns[what].bulk_pattern
                        if isinstance(what, Field)
                        else re.escape(str(what).encode())
                    )
                    for at, (what, is_glued) in enumerate(line)
                )
                + after
                for line in lines
            )
            return re.escape(before) + b"".join(spelled)

        self.pattern, self._capturing = pattern(b"%b"), pattern(b"(%b)")

    def split(self, text: bytes) -> list[Array]:
        if self._is_numeric:
            numbers = np.fromstring(text, np.int64, sep=" ") if text else np.zeros(0, np.int64)
            return [numbers[place :: self._width] for place in self._places]
        found = re.findall(self._capturing, text)
        tokens = (
            [found]
            if len(self.columns) == 1
            else list(zip(*found, strict=True)) or [()] * len(self.columns)
        )
        return [column.converted(own) for column, own in zip(self.columns, tokens, strict=False)]


class Bulk:
    def __init__(self, node: Repeat | Row, columns: dict[Field, Column]) -> None:
        self._choice = (
            node.body[0] if isinstance(node, Repeat) and isinstance(node.body[0], Choice) else None
        )
        self._mark, self._marks_per_row, ahead = b"\n", 1, b""
        if isinstance(node, Row):
            self._mark = node.separator.encode()
            self._shapes = [_Shape([node.pieces], columns, self._mark, b"")]
            spaces = sum(not is_glued for _, is_glued in node.pieces[1:])
            self._marks_per_row += spaces if self._mark == b" " else 0
            ahead = rb"(?=[^-0-9.])"
        elif self._choice:
            self._shapes = [
                _Shape([line.pieces], columns, b"", b"\n") for line in self._choice.lines.values()
            ]
            self._tag = columns[self._choice.tag]
        else:
            self._shapes = [
                _Shape(
                    [line.pieces for line in node.body if isinstance(line, Line)],
                    columns,
                    b"",
                    b"\n",
                )
            ]
            self._marks_per_row = len(node.body)
        self._is_line = isinstance(node, Repeat)
        sentinel = (
            b"(?!%b\n)" % re.escape(node.sentinel.encode())
            if isinstance(node, Repeat) and node.sentinel is not None
            else b""
        )
        rows = b"|".join(shape.pattern for shape in self._shapes)
        self._rows = re.compile(b"(?:%b(?:%b)%b)*+" % (sentinel, rows, ahead))
        self._first = re.compile(rows.removeprefix(re.escape(self._mark)) + ahead)
        self._row_bytes = BYTES_PER_VALUE * max(len(shape.columns) + 1 for shape in self._shapes)
        self._pending: list[bytes] = []
        self._pending_bytes = 0

    @staticmethod
    def fits(node: Repeat | Row, columns: dict[Field, Column]) -> bool:
        if isinstance(node, Row):
            lines = [node.pieces]
            words = [
                word
                for what, _ in node.pieces
                if isinstance(what, Field)
                for word in (what.letters or what).words.values()
            ]
            words += (what for what, _ in node.pieces if isinstance(what, str))
            if node.separator not in (" ", ",", ", ") or any(
                mark in word for word in words for mark in " ,"
            ):
                return False
            if node.separator != " " and len(node.pieces) > 1:
                return False
        elif len(node.body) == 1 and isinstance(choice := node.body[0], Choice):
            lines = [line.pieces for line in choice.lines.values()]
            if columns[choice.tag].is_needed:
                return False
        elif all(isinstance(part, Line) for part in node.body):
            lines = [part.pieces for part in node.body if isinstance(part, Line)]
        else:
            return False
        pieces = [what for line in lines for what, _ in line]
        return not any(
            isinstance(what, Row)
            or (isinstance(what, Field) and (columns[what].is_needed or what.may_be_empty))
            for what in pieces
        )

    def take(self, cursor: Cursor, most: int) -> int:
        """Returns how many rows it took."""
        cursor.look_ahead()
        end = cursor.offset + min(WINDOW, most * self._row_bytes)
        match = self._rows.match(cursor.data, cursor.offset, end)
        text = match[0] if match else b""
        rows = text.count(self._mark) // self._marks_per_row
        if not self._is_line and text and cursor.offset + len(text) >= end - 1:
            most = min(most, rows - 1)  # its last value may go on
        if rows > most:
            rest = text.split(self._mark, most * self._marks_per_row + (not self._is_line))[-1]
            text, rows = (
                text[: len(text) - len(rest) - (0 if self._is_line else len(self._mark))],
                most,
            )
        cursor.offset += len(text)
        self._pending.append(text)
        self._pending_bytes += len(text)
        if self._pending_bytes >= WINDOW:
            self.flush()
        return rows

    def take_first(self, cursor: Cursor) -> bool:
        """A list's first row, which has no separator before it."""
        match = self._first.match(cursor.data, cursor.offset)
        if match and match.end() < len(cursor.data):
            cursor.offset = match.end()
            self._pending.append(self._mark + match[0])
            return True
        return False

    def flush(self) -> None:
        text, self._pending, self._pending_bytes = b"".join(self._pending), [], 0
        if not text:
            return
        if not self._choice:
            for column, values in zip(
                self._shapes[0].columns, self._shapes[0].split(text), strict=True
            ):
                column.extend(values)
            return
        lines = text.split(b"\n")[:-1]
        tags = self._tag.converted(re.findall(rb"(?m)^[^ \n]+", text))
        self._tag.extend(tags)
        for code, shape in zip(self._choice.lines, self._shapes, strict=True):
            rows = np.flatnonzero(tags == code)
            own = (
                b"\n".join([*map(lines.__getitem__, rows.tolist()), b""]) if shape.columns else b""
            )
            for column, values in zip(shape.columns, shape.split(own), strict=True):
                whole = np.zeros(len(tags), values.dtype)
                whole[rows] = values
                column.extend(whole)
