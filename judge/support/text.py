"""Text as people save it, turned into UTF-8 with LF line ends."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import format_size

CHUNK = 1 << 17


def wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec that a file's first bytes call for."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in head[:2]:
        even, odd = head[:8:2], head[1:8:2]
        if len(head) % 2 == 0 and all(even) and not any(odd):
            return "utf-16-le"
        if len(head) % 2 == 0 and all(odd) and not any(even):
            return "utf-16-be"
    return None


def decode(raw: bytes, declared: str | None = None) -> tuple[str, str]:
    """Return a whole file's text and the encoding that it was in."""
    wide = wide_encoding(raw)
    for encoding in filter(None, (wide, "utf-8", declared, "cp949", "cp1252")):
        try:
            text = raw.decode(encoding)
            break
        except (UnicodeError, LookupError):
            continue
    else:
        text, encoding = raw.decode("latin-1"), "latin-1"
    return re.sub("\r+\n?", _line_ends, text.removeprefix("\ufeff")), encoding


def _line_ends(match: re.Match[str]) -> str:
    return "\n" if match[0].endswith("\n") else "\n" * len(match[0])


def read_bounded(path: Path, limit: int, what: str) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"{path}: {what} must be a regular file")
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(raw) > limit:
        raise BadInput(f"{path}: {what} may be at most {format_size(limit)}")
    return raw


def fd_chunks(fd: int) -> Iterator[bytes]:
    offset = 0
    while chunk := os.pread(fd, CHUNK, offset):
        yield chunk
        offset += len(chunk)


def _file_chunks(path: Path) -> Iterator[bytes]:
    try:
        fd = os.open(path, os.O_RDONLY)
        try:
            while chunk := os.read(fd, CHUNK):
                yield chunk
        finally:
            os.close(fd)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _cleaned(raw: Iterator[bytes]) -> Iterator[bytes]:
    head = next(raw, b"")
    pieces: Iterable[bytes] = chain([head.removeprefix(codecs.BOM_UTF8)], raw)
    if encoding := wide_encoding(head):
        pieces = (text.encode() for text in codecs.iterdecode(pieces, encoding, "replace"))
    last = b"\n"
    for piece in pieces:
        if last == b"\r":
            piece = piece.removeprefix(b"\n")
            last = b"\n"
        if piece:
            last = piece[-1:]
            yield piece.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in piece else piece
    if last not in b"\r\n":
        yield b"\n"


def chunks(data: Path | bytes, *, verbatim: bool = False) -> Iterator[bytes]:
    """Stream test data. Unless verbatim: no BOM, LF line ends, and a last newline."""
    raw = iter([data] if data else []) if isinstance(data, bytes) else _file_chunks(data)
    return raw if verbatim else _cleaned(raw)


def content(data: Path | bytes, *, verbatim: bool = False) -> bytes:
    return b"".join(chunks(data, verbatim=verbatim))
