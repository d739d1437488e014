"""Whole tasks made of gradings. They return data, and tell of their progress as they go."""

from typing import Protocol


class Progress(Protocol):
    def begin(self, title: str, total: int = 0) -> None: ...

    def advance(self, detail: str = "") -> None: ...
