"""Folders of headers and modules that a solution's author has asked to use."""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.model.errors import BadInput

MAX_FILES = 50_000


def _is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").is_file()


def own_python(libraries: Iterable[Path]) -> str | None:
    """A virtual environment's packages are built for its interpreter."""
    pythons = (each / "bin" / "python" for each in libraries if _is_environment(each))
    return next((os.path.realpath(each) for each in pythons if each.exists()), None)


def module_folders(libraries: Iterable[Path]) -> list[str]:
    return [
        str(folder)
        for each in libraries
        for folder in (
            sorted(each.glob("lib/*/site-packages")) if _is_environment(each) else [each]
        )
    ]


def stamps(libraries: Iterable[str]) -> list[tuple[str, int, int]]:
    """They change when a header does, so that its users are built again."""
    found = []
    for library in (each for each in libraries if not _is_environment(Path(each))):
        for parent, folders, names in os.walk(library):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in filter(
                os.path.exists, (os.path.join(parent, name) for name in sorted(names))
            ):
                status = os.stat(path)
                found.append((path, status.st_size, status.st_mtime_ns))
            if len(found) > MAX_FILES:
                raise BadInput(f"a library may have at most {MAX_FILES:,} files", library)
    return found
