"""Relays an interactive run between the solution and the interactor.

Everything passes through the judge. So neither program learns that the other has gone, by end of
file or a broken pipe, until the judge has already seen who went first.
"""

import fcntl
import os
import select
import termios
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from judge.checkers.excerpt import MAX_WIDTH
from judge.model.result import Excerpt
from judge.sandbox.activity import is_blocked
from judge.sandbox.job import Job, Stop, Usage
from judge.sandbox.runner import Runner
from judge.sandbox.streams import Stream

MAX_BACKLOG = 8 << 20
TRANSCRIPT_LINES = 24
LOOK_MS = 4
QUIET_LOOKS = 3


class Transcript:
    def __init__(self) -> None:
        self._lines: deque[bytes] = deque(maxlen=TRANSCRIPT_LINES)
        self._open_by = b""
        self._size = self._count = 0

    def add(self, sign: bytes, data: bytes) -> None:
        self._size += len(data)
        self._count += data.count(b"\n")
        *whole, rest = data.rsplit(b"\n", TRANSCRIPT_LINES + 1)
        for index, line in enumerate([*whole, rest] if rest else whole):
            start = self._lines.pop() if index == 0 and self._open_by == sign else sign + b" "
            self._lines.append((start + line[:MAX_WIDTH])[:MAX_WIDTH])
        self._open_by = sign if rest else b""

    def excerpt(self) -> Excerpt:
        text = b"\n".join(self._lines).decode(errors="backslashreplace")
        return Excerpt(text, self._size, cut=self._count > TRANSCRIPT_LINES)


class Party:
    """One of the two programs, with its pipes."""

    def __init__(self, runner: Runner, job: Job, stderr: Stream, sign: bytes) -> None:
        self.runner, self.job, self.stderr, self.sign = runner, job, stderr, sign
        self.backlog = bytearray()
        self.written = 0
        self.has_closed_output = False
        self.usage: Usage | None = None

    def __enter__(self) -> "Party":
        self._its_input, self.feed = os.pipe()
        self.drain, its_output = os.pipe()
        os.set_blocking(self.feed, False)
        os.set_blocking(self.drain, False)
        self.runner.start(self.job, self._its_input, its_output, self.stderr.fd)
        os.close(its_output)
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()
        os.close(self._its_input)
        os.close(self.drain)

    def hang_up(self) -> None:
        if self.feed >= 0:
            os.close(self.feed)
            self.feed = -1

    def deliver(self) -> None:
        if self.usage or self.feed < 0:
            self.backlog.clear()
        elif self.backlog:
            with suppress(BlockingIOError):
                del self.backlog[: os.write(self.feed, self.backlog)]

    def is_waiting(self) -> bool:
        """Whether it has read all that there is, and does nothing more about it."""
        unread = fcntl.ioctl(self._its_input, termios.FIONREAD, bytes(4))
        return not (self.backlog or any(unread)) and is_blocked(self.runner.pid)


class Ending(NamedTuple):
    solution: Usage
    interactor: Usage
    interactor_decided: bool
    """Whether the interactor ended on what the solution said, not on the solution being gone."""
    transcript: Excerpt


class Dialogue:
    def __init__(self, solution: Party, interactor: Party) -> None:
        self._solution, self._interactor = solution, interactor
        self._pairs = (solution, interactor), (interactor, solution)
        self._transcript = Transcript()

    def _relay(self, speaker: Party, listener: Party) -> None:
        """Raises BlockingIOError if the speaker has nothing to say."""
        data = os.read(speaker.drain, 1 << 16)
        if not data:
            speaker.has_closed_output = True
            raise BlockingIOError
        speaker.written += len(data)
        self._transcript.add(speaker.sign, data)
        listener.backlog += data
        listener.deliver()
        if speaker.written > speaker.job.output and not speaker.usage:
            speaker.runner.stop()

    def _step(self, timeout_ms: int | None = None) -> None:
        waiter = select.poll()
        for party, other in self._pairs:
            if len(other.backlog) < MAX_BACKLOG and not party.has_closed_output:
                waiter.register(party.drain, select.POLLIN)
            if party.backlog:
                waiter.register(party.feed, select.POLLOUT)
            if not party.usage:
                waiter.register(party.runner.fileno(), select.POLLIN)
        ready = dict(waiter.poll(timeout_ms))
        for party, other in self._pairs:
            has_ended = not party.usage and party.runner.fileno() in ready
            if has_ended:
                party.usage = party.runner.wait()
            with suppress(BlockingIOError):
                while party.drain in ready or has_ended:  # all of its last words, if it has ended
                    self._relay(party, other)
                    ready.pop(party.drain, None)
            party.deliver()

    def _await_rest(self, party: Party) -> None:
        """Until it has ended, or waits for more input."""
        quiet = 0
        while not party.usage and quiet < QUIET_LOOKS:
            self._step(LOOK_MS)
            quiet = quiet + 1 if not party.usage and party.is_waiting() else 0

    def _finish(self, party: Party) -> Usage:
        while not party.usage:
            if not party.backlog:
                party.hang_up()
            self._step()
        is_flood = party.written > party.job.output
        return party.usage._replace(stop=Stop.OUTPUT) if is_flood else party.usage

    def hold(self, accepting_exit_codes: tuple[int, ...]) -> Ending:
        solution, interactor = self._solution, self._interactor
        while not (solution.usage or interactor.usage):
            self._step()
            for party, other in self._pairs:
                if party.has_closed_output and other.feed >= 0 and not other.backlog:
                    self._await_rest(party)  # it may only be on its way out
                    if not party.usage:
                        other.hang_up()
        # A failed solution may already have said something wrong, which came first.
        if solution.usage and not solution.usage.succeeded:
            self._await_rest(interactor)
        first = interactor.usage
        if first and (first.stop is not Stop.NONE or first.exit_code not in accepting_exit_codes):
            solution.runner.stop()
        usages = self._finish(solution), self._finish(interactor)
        return Ending(*usages, first is not None, self._transcript.excerpt())
