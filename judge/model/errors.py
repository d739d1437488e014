"""Errors that end a command with a message, never a traceback."""

import sys


class JudgeError(Exception):
    """Base of every error that the judge raises on purpose."""


class BadInput(JudgeError):
    """The command line, a problem or a solution's file cannot be used as given."""


class Unreadable(BadInput):
    """The system would not hand a file over, which says nothing about what is in it."""


class UnknownLanguage(BadInput):
    """A source file is in no language of the table."""


class JudgeFailure(JudgeError):
    """The judge, or one of a problem's own programs, failed."""


class MissingToolchain(JudgeFailure):
    """A language's compiler or runtime is not installed."""


def require_posix() -> None:
    if sys.platform == "win32":
        raise JudgeFailure("judge does not run on Windows itself; use it in WSL (wsl --install).")
