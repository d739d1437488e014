"""What a solution may use on one case."""

from dataclasses import dataclass

KB = 1 << 10
MB = 1 << 20
GB = 1 << 30


@dataclass(frozen=True)
class Limits:
    time: float
    """CPU seconds."""
    memory: int
    """Peak resident bytes."""
    output: int = 64 * MB
    """Bytes, for each of standard output and standard error."""


MAX_MILLISECONDS = 86_400_000
GENEROUS_HELPER_LIMITS = Limits(60, 2 * GB, GB)
"""For the programs of a format that states no limits for them."""


def format_time(seconds: float) -> str:
    if seconds < 0.00995:
        return f"{seconds * 1000:.2g} ms"
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f} ms"
    return f"{round(seconds, 2):g} s"


def format_size(size: float) -> str:
    if size < KB:
        return f"{size:.0f} bytes"
    unit, name = (MB, "MB") if size >= MB else (KB, "KB")
    return f"{round(size / unit, 1):g} {name}"
