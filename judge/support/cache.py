"""The cache on disk. Entries are named by what they depend on and appear atomically."""

import marshal
import os
import stat
from _blake2 import blake2b  # hashlib would load OpenSSL, which takes as long as five cases
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from judge import __version__
from judge.model.errors import JudgeFailure

T = TypeVar("T")


def digest(*parts: object) -> str:
    """A name for values whose repr is stable: strings, bytes, numbers and tuples of them."""
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def temporary_root() -> str:
    folder = os.environ.get("TMPDIR", "")
    return os.path.realpath(folder if os.access(folder, os.W_OK) else "/tmp")


def unique_name(prefix: str) -> str:
    return prefix + os.urandom(8).hex()


def cache_root() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    chosen = Path(os.environ.get("JUDGE_CACHE") or f"{base}/judge")
    try:
        chosen.mkdir(0o700, parents=True, exist_ok=True)
        if os.access(chosen, os.W_OK):
            return chosen.resolve()
    except OSError:
        pass
    shared = Path(temporary_root(), f"judge-cache-{os.getuid()}")
    shared.mkdir(0o700, exist_ok=True)
    status = shared.lstat()
    if status.st_uid != os.getuid() or not stat.S_ISDIR(status.st_mode):
        raise JudgeFailure(f"cannot write to {chosen}; set JUDGE_CACHE to a writable folder")
    return shared


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(unique_name(".draft-"))
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_tree(folder: str | Path) -> None:
    """Also of subfolders that a program has made unreadable."""
    import shutil

    for parent, folders, _ in os.walk(folder):
        for path in (os.path.join(parent, name) for name in folders):
            if not os.path.islink(path):
                os.chmod(path, 0o700)
    shutil.rmtree(folder, ignore_errors=True)


def remembered(kind: str, key: object, compute: Callable[[], T], *, refresh: bool = False) -> T:
    """Compute a value made of built-in types once for each key."""
    path = cache_root() / kind / digest(__version__, marshal.version, key)
    if not refresh:
        try:
            return cast(T, marshal.loads(path.read_bytes()))
        except (OSError, EOFError, ValueError, TypeError):
            pass
    value = compute()
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, marshal.dumps(value))  # type: ignore[arg-type]
    return value


def cached_folder(kind: str, key: object, fill: Callable[[Path], None]) -> Path:
    """Fill a folder once for each key. When two judges race, both end up using the winner's."""
    folder = cache_root() / kind / digest(__version__, key)
    if folder.is_dir():
        return folder
    draft = folder.with_name(unique_name(".draft-"))
    draft.mkdir(parents=True)
    try:
        fill(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
    finally:
        remove_tree(draft)
    return folder
