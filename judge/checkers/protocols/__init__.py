"""How a problem's own programs are called, and what their answers mean. A class for each way."""

from judge.checkers.protocols.base import Protocol
from judge.checkers.protocols.kattis import Kattis
from judge.checkers.protocols.testlib import Testlib
from judge.model.problem import Helper

_PROTOCOLS: dict[str, type[Protocol]] = {"plain": Protocol, "kattis": Kattis, "testlib": Testlib}


def protocol_of(helper: Helper) -> Protocol:
    return _PROTOCOLS[helper.protocol](helper)
