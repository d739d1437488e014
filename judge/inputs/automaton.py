"""A pattern as an automaton, which spells strings of a given length without trial and error."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from judge.inputs.expressions import letters_in

MAX_STATES = 3000
MAX_DEPTH = 30
_PRINTABLE = letters_in("[ -~]")
_CLASSES = {"\\d": letters_in("[0-9]"), "\\w": letters_in("[a-zA-Z0-9_]"), ".": _PRINTABLE}
_ATOM = re.compile(r"\[(\^?)((?:\\.|[^\]\\])+)\]|\\[^\w\s]|\\[dw ]|[^\\()|*+?{\[^$]")
_REPEAT = re.compile(r"[*+?]|\{(\d{1,9})(,(\d{0,9}))?\}")


class _Part(NamedTuple):
    """The states are bits."""

    starts: int = 0
    ends: int = 0
    may_be_empty: bool = True


def _bits(states: int) -> list[int]:
    return [state for state in range(states.bit_length()) if states >> state & 1]


def _letters(atom: re.Match[str]) -> str:
    if not atom[2]:
        return _CLASSES.get(atom[0], atom[0][-1])
    parts = re.findall(r"\\.|[^\\]-[^\\]|.", atom[2])
    own = "".join(
        _CLASSES.get(p, p[-1]) if p[0] == "\\" else letters_in(f"[{p}]") or p[::2] for p in parts
    )
    return "".join(c for c in _PRINTABLE if c not in own) if atom[1] else own


class Automaton:
    """Glushkov's: a state for each place in the pattern, and state 0 before them all.

    Raises ValueError for a pattern that it cannot take.
    """

    def __init__(self, pattern: str) -> None:
        self._pattern, self._at = pattern, 0
        self._letters, self._follows = [""], [0]
        whole = self._alternatives(0)
        if self._at < len(pattern):
            raise ValueError(f"'{pattern[self._at]}' is not understood here")
        self._follows[0] = whole.starts
        self._finishing = [whole.ends | whole.may_be_empty]
        """By the number of letters to come, the states from which the end is reached."""
        self._before: dict[int, int] = {}
        self._moves: dict[tuple[int, int], dict[str, int]] = {}
        self.alphabet = "".join(dict.fromkeys("".join(self._letters)))
        self.is_endless = bool(
            re.search(
                r"[*+]|,\}", _ATOM.sub(lambda atom: atom[0] if atom[0] in ",}" else "x", pattern)
            )
        )
        self.states = len(self._letters)

    def _alternatives(self, depth: int) -> _Part:
        if depth > MAX_DEPTH:
            raise ValueError(f"it nests more than {MAX_DEPTH} deep")
        whole = _Part(may_be_empty=False)
        while True:
            part = _Part()
            while self._pattern[self._at : self._at + 1] not in ("", "|", ")"):
                part = self._joined(part, self._repeated(depth))
            whole = _Part(
                whole.starts | part.starts,
                whole.ends | part.ends,
                whole.may_be_empty or part.may_be_empty,
            )
            if not self._pattern.startswith("|", self._at):
                return whole
            self._at += 1

    def _joined(self, left: _Part, right: _Part) -> _Part:
        for state in _bits(left.ends):
            self._follows[state] |= right.starts
        starts = left.starts | (right.starts if left.may_be_empty else 0)
        ends = right.ends | (left.ends if right.may_be_empty else 0)
        return _Part(starts, ends, left.may_be_empty and right.may_be_empty)

    def _single(self, depth: int) -> _Part:
        if len(self._letters) > MAX_STATES:
            raise ValueError(f"it has more than {MAX_STATES} places; use + and bound len() instead")
        if self._pattern.startswith("(", self._at):
            self._at += 1
            part = self._alternatives(depth + 1)
            if not self._pattern.startswith(")", self._at):
                raise ValueError("a ')' is missing")
            self._at += 1
            return part
        if not (atom := _ATOM.match(self._pattern, self._at)):
            raise ValueError(f"'{self._pattern[self._at]}' is not understood here")
        self._at, state = atom.end(), 1 << len(self._letters)
        self._letters.append(_letters(atom))
        self._follows.append(0)
        return _Part(state, state, False)

    def _repeated(self, depth: int) -> _Part:
        start, copies = self._at, [self._single(depth)]
        if not (sign := _REPEAT.match(self._pattern, self._at)):
            return copies[0]
        least = int(sign[1] or sign[0] == "+")
        most = (
            1 if sign[0] == "?" else None if sign[3] == "" or not sign[1] else int(sign[3] or least)
        )
        if (most is not None and most < max(least, 1)) or max(least, most or 0) > MAX_STATES:
            raise ValueError(f"{sign[0]} is out of range; use + and bound len() instead")
        while len(copies) < (most or least):
            self._at = start
            copies.append(self._single(depth))
        self._at = sign.end()
        if most is None:
            self._joined(copies[-1], copies[-1])
        whole = _Part()
        for index in reversed(range(len(copies))):
            whole = self._joined(copies[index], whole)
            whole = whole._replace(may_be_empty=whole.may_be_empty or index >= least)
        return whole

    def _finish_in(self, length: int) -> int:
        while len(self._finishing) <= length:
            last = self._finishing[-1]
            if last not in self._before:
                self._before[last] = sum(
                    1 << s for s, follows in enumerate(self._follows) if follows & last
                )
            self._finishing.append(self._before[last])
        return self._finishing[length]

    def table(self) -> list[tuple[str, bool, list[int]]]:
        """For each state: its letters, whether a text may end there, and what may follow it."""
        return [
            (letters, bool(self._finishing[0] >> state & 1), _bits(self._follows[state]))
            for state, letters in enumerate(self._letters)
        ]

    def has_length(self, length: int) -> bool:
        return bool(self._finish_in(length) & 1)

    def _moves_from(self, states: int, allowed: int) -> dict[str, int]:
        if (states, allowed) not in self._moves:
            moves = self._moves[states, allowed] = {}
            for state in _bits(
                allowed & reduce(or_, (self._follows[each] for each in _bits(states)), 0)
            ):
                for letter in self._letters[state]:
                    moves[letter] = moves.get(letter, 0) | 1 << state
        return self._moves[states, allowed]

    def matches(self, text: str) -> bool:
        states, everything = 1, (1 << self.states) - 1
        for letter in text:
            states = self._moves_from(states, everything).get(letter, 0)
        return bool(states & self._finishing[0])

    def spell(self, wanted: str, fractions: Sequence[float]) -> str:
        """A string of the same length. It keeps each wanted letter that can still lead to one."""
        states, letters = 1, []
        self._finish_in(len(wanted))
        for left, letter, fraction in zip(
            reversed(range(len(wanted))), wanted, fractions, strict=True
        ):
            moves = self._moves_from(states, self._finishing[left])
            if letter not in moves and moves:
                letter = list(moves)[int(fraction * len(moves))]
            states = moves.get(letter, 0)
            letters.append(letter)
        return "".join(letters)
