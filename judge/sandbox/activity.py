"""Tells whether a running job is waiting on others."""

from contextlib import suppress
from pathlib import Path


def _waits_in(thread: int) -> str:
    """The kernel function that it sleeps in, where the system tells."""
    with suppress(OSError):
        return Path(f"/proc/{thread}/wchan").read_text()
    return ""


def is_blocked(backend_pid: int) -> bool:
    """Whether every thread of the back end's job sleeps, and not merely on a timer."""
    import psutil

    try:
        tasks = psutil.Process(backend_pid).children(recursive=True)
        if psutil.LINUX:
            tasks = [psutil.Process(thread.id) for each in tasks for thread in each.threads()]
        if {each.status() for each in tasks} != {psutil.STATUS_SLEEPING}:
            return False
    except psutil.Error:
        return False
    places = " ".join(_waits_in(each.pid) for each in tasks)
    return "pipe" in places or "nanosleep" not in places
