"""Runs a program on many inputs as fast as its language allows.

These runs only point to inputs worth a real look. No verdict or time comes from them.
"""

import os
import select
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from judge.languages.program import Program, wall_limit
from judge.sandbox.job import ENDLESS, Job
from judge.sandbox.pool import Pool


class _Server:
    """A warm interpreter in the sandbox. What it says is as untrusted as the program."""

    def __init__(self, pool: Pool, job: Job) -> None:
        self._held = ExitStack()
        runner = self._held.enter_context(pool.runner())
        its_input, self._requests = os.pipe()
        self._replies, its_output = os.pipe()
        self._held.callback(os.close, self._requests)
        self._held.callback(os.close, self._replies)
        os.set_blocking(self._requests, False)
        with open(os.devnull, "wb") as nowhere:
            runner.start(job, its_input, its_output, nowhere.fileno())
        os.close(its_input)
        os.close(its_output)
        self._max_output = job.output
        self._source = ""

    def close(self) -> None:
        self._held.close()

    def _ready(self, fd: int, event: int, patience: float) -> int:
        waiter = select.poll()
        waiter.register(fd, event)
        if not waiter.poll(patience * 1000):
            raise TimeoutError
        return fd

    def _receive(self, patience: float) -> bytes:
        if piece := os.read(self._ready(self._replies, select.POLLIN, patience), 1 << 16):
            return piece
        raise BrokenPipeError

    def ask(self, source: str, arguments: Sequence[str], given: bytes, cpu: float) -> bytes | None:
        """Raises OSError or ValueError if the server is no longer of use."""
        parts = (
            source.encode() if source is not self._source else b"",
            os.fsencode("".join(f"{argument}\0" for argument in arguments)),
            given,
        )
        self._source, patience = source, wall_limit(cpu) + 5
        request = memoryview(b"%d %d %d %f\n" % (*map(len, parts), cpu) + b"".join(parts))
        while request:
            fd = self._ready(self._requests, select.POLLOUT, patience)
            request = request[os.write(fd, request) :]
        header, _, start = self._receive(patience).partition(b"\n")
        size, output = int(header), bytearray(start)
        if size > self._max_output:
            raise ValueError(size)
        while len(output) < size:
            output += self._receive(patience)
        return bytes(output) if size >= 0 else None


class WarmRunner:
    def __init__(self, pool: Pool, program: Program, job: Job) -> None:
        """`job` is the program's ordinary one."""
        self._pool, self._job = pool, job
        self._source = program.source.files.get(program.source.entry, "")
        self._idle: list[_Server] = []
        self._warm_job = None
        if warm := program.source.language.warm:
            argv = program.command(warm)
            self._warm_job = job._replace(argv=argv, cpu=ENDLESS, wall=ENDLESS, may_fork=True)

    def __enter__(self) -> "WarmRunner":
        return self

    def __exit__(self, *_: object) -> None:
        while self._idle:
            self._idle.pop().close()

    def run(
        self, given: bytes, arguments: Sequence[str] = (), source: str = "", cpu: float = 0
    ) -> bytes | None:
        """Its output, or None if it may have failed. A warm one can run another `source`."""
        if self._warm_job is None:
            job = self._job._replace(argv=(*self._job.argv, *arguments)) if arguments else self._job
            run = self._pool.capture(job, given)
            is_sound = run.usage.succeeded and run.usage.memory <= job.memory
            return run.stdout if is_sound and run.usage.cpu <= job.cpu else None
        try:
            server = self._idle.pop()
        except IndexError:
            server = _Server(self._pool, self._warm_job)
        with ExitStack() as unless_sound, suppress(OSError, ValueError):
            unless_sound.callback(server.close)
            output = server.ask(source or self._source, arguments, given, cpu or self._job.cpu)
            unless_sound.pop_all()
            self._idle.append(server)
            return output
        return None
