"""A place in a text that is read piece by piece, so that the whole is never held."""

import re
from collections.abc import Iterable

from judge.support.names import shortened

WINDOW = 1 << 20
_WORD = re.compile(rb"[^ \n\t\r]{0,100}")
_NAMES = {b" ": "a space", b"\n": "the end of the line", b"\t": "a tab", b"": "the end of the file"}


class Invalid(Exception):
    def __init__(self, line: int, column: int, reason: str) -> None:
        super().__init__(f"{line}:{column}: {reason}")
        self.line, self.column, self.reason = line, column, reason


class Cursor:
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self.data, self.offset = b"", 0
        self._line = self._column = 1
        """Of the start of `data`."""
        self._refill_at: float = -1
        self.look_ahead()

    def _place(self) -> tuple[int, int]:
        start = self.data.rfind(b"\n", 0, self.offset) + 1
        width = len(self.data[start : self.offset].decode(errors="replace"))
        return self._line + self.data.count(b"\n", 0, self.offset), width + (
            1 if start else self._column
        )

    def look_ahead(self, size: int = WINDOW) -> None:
        """Afterwards `data` holds that much after the offset, or all that there is."""
        if self.offset + size - WINDOW <= self._refill_at:
            return
        self._line, self._column = self._place()
        parts = [self.data[self.offset :]]
        held = len(parts[0])
        while held < 2 * size and (chunk := next(self._chunks, None)) is not None:
            parts.append(chunk)
            held += len(chunk)
        self.data, self.offset = b"".join(parts), 0
        self._refill_at = held - WINDOW if held >= 2 * size else float("inf")

    def token(self, pattern: re.Pattern[bytes]) -> bytes:
        """What matches here, however long it is. The cursor stays."""
        self.look_ahead()
        match = pattern.match(self.data, self.offset)
        while match and match.end() == len(self.data) and self._refill_at != float("inf"):
            self.look_ahead(2 * len(self.data))
            match = pattern.match(self.data, self.offset)
        return match[0] if match else b""

    def accept(self, text: bytes) -> bool:
        if is_here := self.data.startswith(text, self.offset):
            self.offset += len(text)
        return is_here

    def expect(self, text: bytes, then: str = "") -> None:
        if not self.accept(text):
            wanted = _NAMES.get(text) or f"'{text.decode()}'"
            raise self.unexpected(wanted + (f" and then {then}" if then else ""))

    @property
    def is_at_the_end(self) -> bool:
        self.look_ahead()
        return self.offset >= len(self.data)

    def invalid(self, reason: str) -> Invalid:
        return Invalid(*self._place(), reason)

    def unexpected(self, wanted: str) -> Invalid:
        found = _NAMES.get(self.data[self.offset : self.offset + 1])
        found = found or f"'{shortened(self.token(_WORD).decode(errors='replace'), 30)}'"
        return self.invalid(f"expected {wanted}, but found {found}")
