"""From what a run used and how it ended to a verdict. Limits come before signals."""

import re
import signal
from collections.abc import Sequence

from judge.model.limits import Limits, format_size, format_time
from judge.model.result import Verdict
from judge.sandbox.job import MAX_TASKS, SCRATCH_BYTES, Stop, Usage

OVERTIME = 1.5
"""A run may go this far past its time limit, which tells a near miss from a clear one."""
MIN_OVERTIME = 0.5
"""In seconds."""
MAX_RUNS = 5

_HEADLINE = (
    r"^(?:Exception in thread .*|panic: .*|fatal error: .*|thread .* panicked at .*\n.*"
    r"|SUMMARY: \w+Sanitizer: \S+|\S+ runtime error: .*"
    r"|[A-Z]\w*(?:Error|Exception)(?: \[\w+\])?: .*)"
)


def deserves_rerun(runs: Sequence[Usage], limits: Limits, *, is_known_slow: bool) -> bool:
    """Whether the machine may be why these runs of one case were too slow.

    Disturbances only ever add time, so one run within the limit settles it. A solution that is
    known to be too slow gets fewer chances, or judging all of its cases would take very long.
    """
    if runs[-1].stop is Stop.STARVED:
        return len(runs) == 1
    if runs[-1].stop not in (Stop.NONE, Stop.CPU) or runs[-1].cpu <= limits.time:
        return False
    is_doubtful = any(run.stop is Stop.NONE for run in runs) or all(run.paused for run in runs)
    return is_doubtful and len(runs) < (2 if is_known_slow else MAX_RUNS)


def last_words(stderr: str) -> str:
    """The line of a crash's output that says the most: usually the last."""
    last = stderr.rstrip().rpartition("\n")[2]
    if "Traceback (most recent call last)" not in stderr:
        headlines = re.findall(_HEADLINE, stderr, re.MULTILINE)
        last = headlines[-1] if headlines else last
    words = " ".join(last.split())
    return words if len(words) <= 300 else "…" + words[-300:]


def _over_a_limit(usage: Usage, limits: Limits) -> tuple[Verdict, str] | None:
    if usage.stop is Stop.MEMORY or usage.memory > limits.memory:
        used = "Was stopped at" if usage.stop is Stop.MEMORY else "Used"
        limit = format_size(limits.memory)
        return Verdict.MLE, f"{used} {format_size(usage.memory)} of memory; the limit is {limit}."
    if usage.stop is Stop.OUTPUT:
        return Verdict.OLE, f"Printed more than the output limit of {format_size(limits.output)}."
    if usage.stop is Stop.SCRATCH or usage.exit_code == -signal.SIGXFSZ:
        return Verdict.OLE, f"Wrote more than {format_size(SCRATCH_BYTES)} of files."
    if usage.stop is Stop.CPU or usage.cpu > limits.time:
        used = "Was stopped after" if usage.stop is Stop.CPU else "Took"
        limit = format_time(limits.time)
        return Verdict.TLE, f"{used} {format_time(usage.cpu)} of CPU time; the limit is {limit}."
    if usage.stop is Stop.IDLE:
        return Verdict.TLE, (
            f"Was idle (asleep, deadlocked or waiting for input): stopped after "
            f"{format_time(usage.wall)} on the wall clock, "
            f"with {format_time(usage.cpu)} of CPU time."
        )
    if usage.stop is Stop.STARVED:
        return Verdict.JE, "The machine is too busy to time this run. Try again when it is quieter."
    if usage.stop is Stop.TASKS:
        return Verdict.RE, f"Started more than {MAX_TASKS} threads."
    return None


def decide(
    usage: Usage, limits: Limits, stderr: str, out_of_memory: str, program: str
) -> tuple[Verdict, str] | None:
    """None if the run ended well, so that its output decides."""
    if exceeded := _over_a_limit(usage, limits):
        return exceeded
    if usage.exit_code == 0:
        return None
    if out_of_memory and (refusal := re.search(out_of_memory, stderr.rstrip(), re.MULTILINE)):
        return Verdict.MLE, f"Asked for more memory than it could get: {last_words(refusal[0])}"
    if usage.exit_code == -signal.SIGSEGV:
        from judge.sandbox.loading import refused_static_bytes

        if size := refused_static_bytes(program):
            return Verdict.MLE, f"The system refused its {format_size(size)} of global arrays."
    ending = usage.ending()
    said = f": {last_words(stderr)}" if stderr.strip() else "."
    return Verdict.RE, ending[0].upper() + ending[1:] + said
