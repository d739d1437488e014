"""Live progress on a terminal. It appears only once the work has taken a noticeable time."""

import threading
import time
from typing import TYPE_CHECKING

from judge.report.safe import label
from judge.report.screen import Screen

if TYPE_CHECKING:
    from rich.console import RenderableType

DELAY = 0.15
REFRESH = 0.1
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class Progress:
    """Updates only store values, so they cost the workers nothing; a thread does the drawing."""

    def __init__(self, title: str, total: int = 0) -> None:
        self._screen = Screen(errors=True)
        self._finished = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)
        self.begin(title, total)

    def __enter__(self) -> "Progress":
        if self._screen.is_terminal:
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()

    def begin(self, title: str, total: int = 0) -> None:
        self._title, self._total, self._done, self._detail = title, total, 0, ""
        self._began = time.monotonic()

    def advance(self, detail: str = "") -> None:
        self._done += 1
        self._detail = detail

    def _line(self, width: int) -> "RenderableType":
        from rich.text import Text

        elapsed = time.monotonic() - self._began
        done, total = self._done, self._total
        line = Text(no_wrap=True, overflow="ellipsis")
        line.append(SPINNER[int(elapsed / REFRESH) % len(SPINNER)] + " ", "cyan")
        title = label(self._title)
        line.append(title if len(title) <= width // 3 else "…" + title[-(width // 3) :])
        if total:
            filled = 16 * min(done, total) // total
            line.append(" " + "━" * filled, "cyan").append("─" * (16 - filled), "dim")
            line.append(f" {done:,}/{total:,}")
            if done and elapsed > 2:
                minutes, seconds = divmod(round(elapsed * (total - done) / done), 60)
                line.append(f" · {minutes}:{seconds:02} left")
        elif done:
            line.append(f" {done:,}")
        return line.append("  " + label(self._detail), "dim")

    def _paint(self) -> None:
        if self._finished.wait(DELAY):
            return
        from rich.live import Live

        console = self._screen.console
        quiet = {"redirect_stdout": False, "redirect_stderr": False, "auto_refresh": False}
        with Live(console=console, transient=True, **quiet) as live:  # type: ignore[arg-type]
            while not self._finished.is_set():
                live.update(self._line(console.width), refresh=True)
                self._finished.wait(REFRESH)
