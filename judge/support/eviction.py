"""Keeps the cache within its size, by removing what was least recently used."""

import os
import time
from contextlib import suppress
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import GB
from judge.support.files import remove_tree

USUAL_SIZE = 2 * GB
IN_USE_SECONDS = 1800
KINDS = dict.fromkeys(("builds", "precompiled", "yaml"), IN_USE_SECONDS)
KINDS |= dict.fromkeys(("cases", "archives"), 24 * IN_USE_SECONDS)
"""What was opened within so many seconds may be in use, and stays. A batch opens its data once."""
LOOK_EVERY_SECONDS = 600
BLOCK = 4096


def mark_as_used(entry: Path) -> None:
    with suppress(OSError):
        os.utime(entry)


def _bound() -> int:
    from judge.support.yaml_types import SIZE_EXAMPLE, size  # it imports the cache

    try:
        return (
            size(os.environ["JUDGE_CACHE_SIZE"])
            if os.environ.get("JUDGE_CACHE_SIZE")
            else USUAL_SIZE
        )
    except ValueError:
        raise BadInput(f"JUDGE_CACHE_SIZE must be {SIZE_EXAMPLE}") from None


def _size(entry: Path) -> int:
    files = (os.path.join(parent, name) for parent, _, names in os.walk(entry) for name in names)
    return sum(BLOCK + os.lstat(path).st_size for path in (str(entry), *files))


def trim(root: Path) -> None:
    """It looks through the cache only now and then."""
    bound, now = _bound(), time.time()
    stamp = root / f"trimmed-to-{bound}"
    with suppress(OSError):
        if stamp.exists() and now - stamp.stat().st_mtime < LOOK_EVERY_SECONDS:
            return
        stamp.touch()
        entries = [
            (each.lstat().st_mtime, each) for kind in KINDS for each in root.glob(f"{kind}/*")
        ]
        for used, entry in sorted(entries, reverse=True):
            bound -= _size(entry)
            if bound < 0 and now - used > KINDS[entry.parent.name]:
                remove_tree(entry) if entry.is_dir() else entry.unlink()
