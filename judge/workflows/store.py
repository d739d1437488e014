"""Writes data into a problem's folder, without harm to what is there."""

import hashlib
import os
import shutil
import signal
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.problem.manifest import FOLDER, NAME, file_hash, read_manifest
from judge.support.cache import unique_name, write_atomically
from judge.workflows.regenerate import Fresh

KEPT_FOLDER = "cases"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def require_writable(problem: Problem) -> None:
    if problem.read_only:
        raise BadInput(
            f"{problem.slug} is read-only here: the judge writes neither into its own "
            "installation nor into another tool's folder. To change a bundled puzzle, "
            "work in a clone of the judge's repository."
        )


def _exchange(new: Path, old: Path) -> None:
    """In one step where the system can, so that not even a kill leaves `old` missing."""
    import ctypes

    swap = getattr(ctypes.CDLL(None), "renameat2", None)
    if swap and swap(_AT_FDCWD, bytes(new), _AT_FDCWD, bytes(old), _RENAME_EXCHANGE) == 0:
        return
    aside = old.with_name(unique_name(f".{old.name}-"))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        old.rename(aside)
        new.rename(old)
        aside.rename(new)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _replaceable(problem: Problem, fresh: Fresh, stored: Path) -> set[str]:
    manifest = read_manifest(problem)
    made = manifest.files if manifest else {}
    for name, wanted in fresh.manifest.files.items():
        if (
            name not in made
            and os.path.lexists(stored / name)
            and file_hash(stored / name) != wanted
        ):
            raise BadInput(f"{stored / name} is in the way, and was not generated. Move it.")
    # A case that has left the plan stays if someone has edited it.
    edited = {Path(n).stem for n, pin in made.items() if file_hash(stored / n) not in (pin, None)}
    return {NAME, *fresh.manifest.files, *(n for n in made if Path(n).stem not in edited)}


def install(problem: Problem, fresh: Fresh) -> None:
    stored = (problem.folder / FOLDER).resolve()
    if fresh.manifest.files or (stored / NAME).exists():
        stored.mkdir(exist_ok=True)
        replaceable = _replaceable(problem, fresh, stored)
        draft = stored.with_name(unique_name(f".{FOLDER}-"))
        try:
            shutil.copytree(
                stored, draft, True, lambda parent, _: replaceable if parent == str(stored) else ()
            )
            for name in fresh.manifest.files:
                shutil.copyfile(fresh.folder / name, draft / name)
            (draft / NAME).write_bytes(fresh.manifest.encode())
            _exchange(draft, stored)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    for path, answer in fresh.new_answers.items():
        write_atomically(path, answer)


def keep_case(problem: Problem, purpose: str, given: bytes, answer: bytes) -> Path:
    """Save a case among the hand-written ones, named after its content."""
    require_writable(problem)
    folder = problem.folder / KEPT_FOLDER
    folder.mkdir(exist_ok=True)
    path = folder / f"{purpose}-{hashlib.sha256(given).hexdigest()[:8]}.in"
    write_atomically(path.with_suffix(".ans"), answer)
    write_atomically(path, given)
    return path
