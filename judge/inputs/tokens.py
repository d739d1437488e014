"""One line of the notation, read word by word."""

import copy
import re
from typing import NamedTuple

from judge.model.errors import BadInput, Location, caret_excerpt
from judge.model.problem import Notation

MAX_TOKENS = 400
MAX_LINES = 500

_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
    | (?P<number>[0-9][0-9_]{0,200}(?:\.[0-9]{1,50})?(?:[eE][0-9]{1,3}(?![0-9]))?)
    | (?P<name>[^\W\d]\w*)
    | (?P<string>"[^"]*"|'[^']*')
    | (?P<mark><=|>=|!=|==|\+=|-=|\.\.\.|\.\.|\*\*|\S)""",
    re.VERBOSE,
)
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "×": "*", "·": "*", "−": "-", "**": "^"}
_ADVICE = {"|": " Write len(s) or abs(x).", ",": " Put ';' between rules."}
"""By the word that was not expected: how the notation says what statements say that way."""


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class Tokens:
    def __init__(self, notation: Notation, number: int, line: str) -> None:
        self._notation, self.number, self.line = notation, number, line
        self._position = self.previous_end = self._count = 0
        self.next = self._scan()
        self.indent = self.next.start

    def _scan(self) -> Token:
        match = _TOKEN.search(self.line, self._position)
        if not match or match.lastgroup == "comment":
            return Token("end", "", self.previous_end, self.previous_end)
        self._position = match.end()
        self._count += 1
        if self._count > MAX_TOKENS:
            raise self.error(f"a line may have at most {MAX_TOKENS} words and signs.")
        return Token(match.lastgroup or "", _SPELLINGS.get(match[0], match[0]), *match.span())

    def take(self) -> Token:
        token, self.previous_end = self.next, self.next.end
        self.next = self._scan()
        return token

    @property
    def is_glued(self) -> bool:
        """Whether the next token follows the last with no space."""
        return self.next.start == self.previous_end

    def accept(self, *texts: str) -> str | None:
        return self.take().text if self.next.text in texts else None

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(f"'{text}'")

    def expect_kind(self, kind: str, what: str) -> Token:
        if self.next.kind != kind:
            raise self.unexpected(what)
        return self.take()

    def peek(self) -> str:
        """The text of the token after the next."""
        match = _TOKEN.search(self.line, self._position)
        return match[0] if match else ""

    def copy(self) -> "Tokens":
        """To read ahead with."""
        return copy.copy(self)

    def take_raw(self, pattern: str, what: str) -> str:
        """Text that is not made of tokens, such as a set of characters."""
        match = re.compile(pattern).match(self.line, self.next.start)
        if not match:
            raise self.unexpected(what)
        self._position = self.previous_end = match.end()
        self.next = self._scan()
        return match[0]

    def since(self, start: int) -> str:
        return self.line[start : self.previous_end]

    def unexpected(self, wanted: str) -> BadInput:
        found = f"'{self.next.text}'" if self.next.text else "the end of the line"
        return self.error(f"expected {wanted}, but found {found}.{_ADVICE.get(self.next.text, '')}")

    def error(self, message: str, column: int | None = None) -> BadInput:
        column = self.next.start if column is None else column
        _, path, first_line, margin = self._notation
        place = first_line + self.number + 1, margin + column + 1
        return BadInput(message, Location(path, *place, caret_excerpt(self.line, column)))


def lines_of(notation: Notation) -> list[Tokens]:
    numbered = enumerate(notation.text.expandtabs(4).split("\n"))
    lines = [tokens for n, line in numbered if (tokens := Tokens(notation, n, line)).next.text]
    if len(lines) > MAX_LINES:
        raise lines[MAX_LINES].error(f"the grammar may have at most {MAX_LINES} lines.")
    return lines
