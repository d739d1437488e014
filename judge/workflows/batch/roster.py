"""A class list, and which of its students a name in a path stands for."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.support.names import fold
from judge.support.text import decode, read_bounded
from judge.workflows.batch.problem_names import Unclear, is_filing, words_in

MAX_BYTES = 4 * MB
MAX_COLUMNS = 12
"""Later ones hold marks, and are not matched."""
_WHOLE_NAME = re.compile(r"(student |full |display )?name|student|이름|성명|학생( ?명| 이름)?")
_PART_OF_A_NAME = re.compile(r"(first|given|last|family|sur) ?name")
_OTHER_HEADINGS = re.compile(
    r"(.* )?(id|number|no\.?|e ?mail( address)?|login|user ?name|identifier|github)"
    r"|학번|번호|아이디|이메일"
)
_NO_STUDENTS = ("points possible", "student, test")


def _key(text: str) -> str:
    """Excel drops the zeros in front of a number."""
    return re.sub(r"[\W_]", "", fold(text)).lstrip("0")


def _keys(cells: Sequence[str]) -> Iterator[str]:
    """Each cell, with a name's parts in either order, and each two cells together."""
    for cell in cells:
        first, _, rest = cell.replace(",", " ").partition(" ")
        most, _, last = cell.rpartition(" ")
        yield from map(_key, (cell, cell.partition("@")[0], rest + first, last + most))
    yield from (_key(a + b) for a, b in permutations(filter(None, cells), 2))


def _cleaned(cell: str) -> str:
    return re.sub(r"^(\d+)\.0$", r"\1", " ".join(cell.split()))


def _rows(path: Path) -> list[list[str]]:
    raw = read_bounded(path, MAX_BYTES, "a roster")
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise BadInput("this is a workbook. In Excel, save it as CSV.", path)
    text = decode(raw)[0]
    stated = re.match(r"(?i)sep=(.)\n", text)
    unquoted = re.sub(r'"[^"]*"', "", text[:10_000]).lstrip("\n").partition("\n")[0]
    delimiter = stated[1] if stated else next((d for d in "\t;" if d in unquoted), ",")
    try:
        lines = io.StringIO(text[stated.end() if stated else 0 :])
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise BadInput(f"this is not valid CSV: {error}.", path) from None
    cleaned = (list(map(_cleaned, row[:MAX_COLUMNS])) for row in rows)
    return [row for row in cleaned if any(map(_key, row)) and row[0].lower() not in _NO_STUDENTS]


def _is_heading(cell: str) -> bool:
    return any(
        each.fullmatch(fold(cell)) for each in (_WHOLE_NAME, _PART_OF_A_NAME, _OTHER_HEADINGS)
    )


def _numbers(text: str) -> set[str]:
    return {each.lstrip("0") for each in re.findall(r"\d+", text)}


def _first_student(rows: Sequence[Sequence[str]]) -> int:
    """Headings in any language stand out where only they lack a number or an address."""
    for at, row in enumerate(rows[:3]):
        if any(map(_is_heading, row)):
            return at + 1
    marked = [bool(re.search(r"[\d@]", "".join(row))) for row in rows]
    return int(len(rows) > 2 and not marked[0] and all(marked[1:]))


def _name_in(row: Sequence[str], headings: Sequence[str]) -> str:
    cells = [(fold(heading), cell) for heading, cell in zip(headings, row, strict=False) if cell]
    whole = [cell for heading, cell in cells if _WHOLE_NAME.fullmatch(heading)]
    parts = [cell for heading, cell in cells if _PART_OF_A_NAME.fullmatch(heading)]
    words = (cell for cell in row if re.search(r"[^\W\d]", cell))
    return " ".join(whole[:1] or parts) or next(words, "") or next(filter(None, row))


class Roster:
    def __init__(self, path: Path) -> None:
        rows = _rows(path)
        start = _first_student(rows)
        headings = rows[start - 1] if start else []
        rows = list(map(list, dict.fromkeys(map(tuple, rows[start:]))))
        if not rows:
            raise BadInput("this roster lists no student.", path)
        names = [_name_in(row, headings) for row in rows]
        uses, shared = Counter(names), Counter(cell for row in rows for cell in set(row))
        self.students: list[str] = []
        self._numbers: dict[str, set[str]] = {}
        self._by_key: dict[str, set[str]] = {}
        for number, (name, row) in enumerate(zip(names, rows, strict=True), 1):
            own = [cell for cell in row if cell and shared[cell] == 1]
            told_apart = f"{name} ({max(own, key=len, default=f'row {number}')})"
            self.students.append(told_apart if uses[name] > 1 else name)
            self._numbers[self.students[-1]] = _numbers(" ".join(row))
            for key in filter(None, _keys(row)):
                self._by_key.setdefault(key, set()).add(self.students[-1])

    def _named(self, text: str) -> set[str]:
        return self._by_key.get(_key(text)) or self._by_key.get(_key(text.partition("@")[0]), set())

    def shares_numbers(self, student: str, text: str) -> bool:
        return bool(_numbers(text)) and _numbers(text) <= self._numbers[student]

    def _candidates(self, author: str, number: str, folders: Sequence[str]) -> Iterator[set[str]]:
        """The surest way first."""
        yield self._named(author)
        yield set().union(*map(self._named, re.findall(r"\d{4,}", author)))
        words = (word for word in words_in(author) if not (word.isdigit() or is_filing(word)))
        yield self._named("".join(words))
        yield self._named(number) if len(number) > 3 else set()
        yield set().union(*(self._named(folder) for folder in folders if len(folder) > 2))

    def student(self, author: str, number: str, folders: Sequence[str]) -> str:
        """By the author, by a platform's number, or else by a folder. Raises Unclear."""
        found = next(filter(None, self._candidates(author, number, folders)), set[str]())
        for numbers in (f"{author} {number}", number, author):
            found = {each for each in found if self.shares_numbers(each, numbers)} or found
        if len(found) == 1:
            return next(iter(found))
        if found:
            raise Unclear(f"'{author}' could be {' or '.join(sorted(found)[:3])} on the roster")
        raise Unclear(f"'{author}' matches no one on the roster")
