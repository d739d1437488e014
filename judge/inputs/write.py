"""Columns of values as the text of an input."""

from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from judge.inputs.arithmetic import Array
from judge.inputs.grammar import Block, Choice, Field, Grammar, Line, Optional, Piece, Row, Scope
from judge.inputs.values import Values

Rows = Array | slice
_ALL = slice(None)


def _spell(field: Field, steps: int) -> str:
    """By way of Decimal, which unlike str() takes any number of digits."""
    digits = str(Decimal(abs(steps))).zfill(max(field.digits, 1) + field.decimals)
    if field.decimals:
        digits = f"{digits[: -field.decimals]}.{digits[-field.decimals :]}"
        digits = digits if field.pads_decimals else digits.rstrip("0").removesuffix(".")
    return "-" + digits if steps < 0 else digits


def _picked(texts: list[str], rows: Rows) -> list[str]:
    return texts if isinstance(rows, slice) else [texts[row] for row in rows.tolist()]


class _Writer:
    """Each method gives a text for each of the scope's rows that is asked for."""

    def __init__(self, values: Values) -> None:
        self._values = values

    def _field(self, field: Field, rows: Rows) -> list[Any]:
        if field.letters:
            return _picked(self._values.texts(field), rows)
        column = self._values.columns[field][rows]
        if field.words:
            return list(map(field.words.get, column.tolist()))
        if field.decimals or field.digits or column.dtype == object:
            return [_spell(field, steps) for steps in column.tolist()]
        return list(column.tolist())

    def _joined(self, texts: list[str], scope: Scope, separator: str) -> list[str]:
        edges = [0, *self._values.groups(scope).ends.tolist()]
        return [separator.join(texts[start:end]) for start, end in pairwise(edges)]

    def _pieces(
        self, pieces: tuple[Piece, ...], scope: Scope, rows: Rows, end: str = ""
    ) -> list[str]:
        size = self._values.size(scope) if isinstance(rows, slice) else len(rows)
        columns: list[list[Any]] = []
        for what, _ in pieces:
            if isinstance(what, Row):
                columns.append(
                    _picked(
                        self._joined(
                            self._pieces(what.pieces, what.scope, _ALL), what.scope, what.separator
                        ),
                        rows,
                    )
                )
            else:
                columns.append(
                    self._field(what, rows) if isinstance(what, Field) else [what] * size
                )
        if not any(
            isinstance(what, Row) or (isinstance(what, Field) and what.may_be_empty)
            for what, _ in pieces
        ):
            template = "".join("%s" if is_glued else " %s" for _, is_glued in pieces)[1:] + end
            return list(
                map(
                    str if template == "%s" else template.__mod__,
                    columns[0] if template == "%s" else zip(*columns, strict=True),
                )
            )
        texts = list(map(str, columns[0]))
        for column, (_, is_glued) in zip(
            columns[1:], pieces[1:], strict=True
        ):  # an empty list takes no space
            space = "" if is_glued else " "
            texts = [
                f"{a}{space}{b}" if a and b != "" else f"{a}{b}"
                for a, b in zip(texts, column, strict=True)
            ]
        return [text + end for text in texts]

    def _where(
        self, texts: list[str], scope: Scope, rows: Rows, is_chosen: Array, block: Block
    ) -> None:
        places = np.flatnonzero(is_chosen[rows])
        chosen = places if isinstance(rows, slice) else rows[places]
        for place, text in zip(places.tolist(), self.block(block, scope, chosen), strict=True):
            texts[place] = text

    def block(self, block: Block, scope: Scope, rows: Rows) -> list[str]:
        values, parts = self._values, []
        for part in block:
            texts = [""] * (values.size(scope) if isinstance(rows, slice) else len(rows))
            if isinstance(part, Line):
                texts = self._pieces(part.pieces, scope, rows, "\n")
            elif isinstance(part, Choice):
                for code, line in part.lines.items():
                    self._where(texts, scope, rows, values.columns[part.tag] == code, (line,))
            elif isinstance(part, Optional):
                self._where(texts, scope, rows, values.holds(part.guard, scope), part.body)
            else:
                texts = _picked(
                    self._joined(self.block(part.body, part.scope, _ALL), part.scope, ""), rows
                )
                texts = (
                    texts
                    if part.sentinel is None
                    else [f"{text}{part.sentinel}\n" for text in texts]
                )
            parts.append(texts)
        return parts[0] if len(parts) == 1 else list(map("".join, zip(*parts, strict=True)))


def write_input(grammar: Grammar, values: Values) -> bytes:
    return "".join(_Writer(values).block(grammar.body, grammar.root, _ALL)).encode()
