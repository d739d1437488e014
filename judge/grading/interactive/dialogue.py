"""Watches an interactive run between the solution and the interactor.

The interactor sees the end of its input only once it has dealt with all that the solution said.
So whether it rejected the solution's words or only its absence never depends on timing.
"""

import math
import select
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from judge.grading.interactive.channel import Channel, Transcript
from judge.model.result import Excerpt
from judge.sandbox.activity import Activity, State, job_processes
from judge.sandbox.job import ENDLESS, Job, Stop, Usage
from judge.sandbox.runner import Runner
from judge.sandbox.streams import Stream

LOOK = 0.1
CLOSE_LOOK = 0.004
QUIET_LOOKS = 3
FLOOD_BYTES = 32 << 10


class Party:
    """One of the two programs."""

    def __init__(self, runner: Runner, job: Job, stderr: Stream) -> None:
        self.runner, self.job, self.stderr = runner, job, stderr

    def start(self, hears: Channel, says: Channel) -> None:
        self.hears, self.says = hears, says
        self.usage: Usage | None = None
        self.idle, self._reason, self._activity = 0.0, Stop.ASKED, Activity()
        self.stderr.clear()
        job = self.job._replace(wall=ENDLESS)  # only the dialogue knows whose wait it is
        self.runner.start(job, hears.listener_end, says.speaker_end, self.stderr.fd)
        says.hand_over()

    def state(self) -> State:
        return self._activity.state_of(job_processes(self.runner.pid))

    def stop(self, reason: Stop = Stop.ASKED) -> None:
        if not self.usage:
            self._reason = reason
            self.runner.stop()

    def note_end(self) -> None:
        usage = self.runner.wait()
        self.usage = usage._replace(stop=self._reason) if usage.stop is Stop.ASKED else usage
        self.hears.desert()


class Ending(NamedTuple):
    solution: Usage
    interactor: Usage
    interactor_decided: bool
    """Whether the interactor ended on what the solution said, not on the solution being gone."""
    flooded: bool
    """Whether the solution wrote far ahead of the interactor, without reading the replies."""
    transcript: Excerpt | None


class _Dialogue:
    def __init__(self, solution: Party, interactor: Party) -> None:
        self._solution, self._interactor = self._parties = solution, interactor
        self._looked = time.monotonic()
        self.quiet_looks = 0
        """For how many looks in a row the interactor has only waited for the solution."""

    def step(self, interval: float = LOOK) -> None:
        waiter = select.poll()
        for party in self._parties:
            for fd, event in party.says.interests():
                waiter.register(fd, event)
            if not party.usage:
                waiter.register(party.runner.fileno(), select.POLLIN)
        ready = dict(waiter.poll(interval * 1000))
        for party in self._parties:
            party.says.pump(ready)
            if party.says.carried > party.job.output:
                party.stop(Stop.OUTPUT)
            if party.runner.fileno() in ready:
                party.note_end()
        if (elapsed := time.monotonic() - self._looked) >= interval:
            self._look(min(elapsed, 2 * interval))
            self._looked = time.monotonic()

    def _look(self, elapsed: float) -> None:
        """Charges the wait to whoever holds the dialogue up."""
        solution, interactor = self._parties
        had_input = solution.hears.unread
        own = None if solution.usage else solution.state()
        is_asleep = own not in (None, State.BUSY)
        other = None if interactor.usage else interactor.state()
        is_waited_for = other in (State.ON_A_PIPE, State.ASLEEP) and not interactor.hears.unread
        is_silent = is_asleep or solution.usage
        self.quiet_looks = self.quiet_looks + 1 if is_waited_for and is_silent else 0
        if is_asleep and (
            other in (None, State.ON_A_PIPE) or (had_input and solution.hears.unread)
        ):
            solution.idle += elapsed
        elif is_silent and other not in (None, State.BUSY):
            interactor.idle += elapsed
        is_deadlock = self.quiet_looks >= QUIET_LOOKS and is_asleep and own is not State.ON_A_TIMER
        if is_deadlock and solution.says.may_be_closed:
            solution.says.release()  # it may be waiting for a reply to the end of its output
        # An interactor that sleeps for no known reason, with nothing to read, is taken to wait.
        has_waited_out = interactor.idle > interactor.job.cpu and is_waited_for and is_asleep
        if solution.idle > solution.job.wall or has_waited_out:
            solution.stop(Stop.IDLE)
            interactor.idle = 0
        elif interactor.idle > interactor.job.wall:
            interactor.stop(Stop.IDLE)

    def finish(self, party: Party) -> Usage:
        while not party.usage:
            self.step()
        return party.usage

    def is_flooded(self) -> bool:
        solution = self._solution
        is_ignoring = solution.hears.unread > 0 or not solution.usage
        return solution.says.unread >= FLOOD_BYTES and is_ignoring


def hold_dialogue(
    solution: Party,
    interactor: Party,
    is_rejection: Callable[[Usage], bool],
    *,
    recorded_turns: float = math.inf,
) -> Ending | None:
    """None if it was broken off for having more turns. With none recorded, nothing is relayed."""
    transcript = Transcript() if recorded_turns else None
    with ExitStack() as stack:
        questions = stack.enter_context(Channel(b">", transcript))
        replies = stack.enter_context(Channel(b"<", transcript))
        interactor.start(questions, replies)
        solution.start(replies, questions)
        replies.release()
        dialogue = _Dialogue(solution, interactor)
        while not (solution.usage or interactor.usage):
            dialogue.step()
            if transcript and transcript.turns > recorded_turns:
                solution.stop()
                interactor.stop()
                dialogue.finish(solution)
                dialogue.finish(interactor)
                return None
        if solution.usage and solution.usage.stop is Stop.IDLE and dialogue.is_flooded():
            interactor.stop()
        # A failed solution may already have said something wrong, which came first.
        if solution.usage and not solution.usage.succeeded:
            dialogue.quiet_looks = 0
            while not interactor.usage and dialogue.quiet_looks < QUIET_LOOKS:
                dialogue.step(CLOSE_LOOK)
        first, was_flooded = interactor.usage, dialogue.is_flooded()
        if questions.is_released and solution.usage and not solution.usage.succeeded:
            first = None
        if first and is_rejection(first):
            solution.stop()
        own = dialogue.finish(solution)
        questions.release()
        other = dialogue.finish(interactor)
        while any(questions.interests()) or any(replies.interests()):  # their last words
            dialogue.step()
        if questions.carried > solution.job.output:
            own = own._replace(stop=Stop.OUTPUT)
        flooded = (was_flooded and bool(first)) or dialogue.is_flooded()
        return Ending(
            own, other, first is not None, flooded, transcript.excerpt() if transcript else None
        )
