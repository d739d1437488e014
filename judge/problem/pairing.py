"""The one rule by which inputs find their answers, in whatever folder of cases.

An answer's path is its input's, with an answer word in place of one or more input words:
`1.in` and `1.out`, `in/a.txt` and `out/a.txt`, `t.in.2a` and `t.out.2a`, `I.1` and `O.1`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

INPUT_WORDS = ("in", "input", "i")
ANSWER_WORDS = ("ans", "out", "output", "answer", "expected", "o")
"""The earlier word wins where an input has two answers."""

_WORD = re.compile(
    r"(?<![a-z])(in|input|ans|out|output|answer|expected)s?(?![a-z])|(?<![^/])([io])(?=\.\d+$)"
)
_ENDING, _FOLDER, _WITHIN_A_NAME = range(3)


class _Word(NamedTuple):
    text: str
    place: int
    """The lower, the more surely it says what the file is."""


class Pairing(NamedTuple):
    answers: dict[str, str]
    """By input."""
    unpaired: list[str]
    """What looks like an input or an answer, and has no partner."""


def _place(word: re.Match[str]) -> int:
    before, after = word.string[: word.start()], word.string[word.end() :]
    if before.endswith(".") and re.fullmatch(r"(\.[^/]*)?", after):
        return _ENDING
    return _FOLDER if before[-1:] in "/" and after.startswith("/") else _WITHIN_A_NAME


def _split(path: str) -> tuple[str, list[_Word]]:
    """The path with its words blanked, and the words; none for a file such as input.py."""
    plain = path.lower().removesuffix(".txt")
    words = [_Word(word[1] or word[2], _place(word)) for word in _WORD.finditer(plain)]
    is_data = re.search(r"(?i)\.(txt|dat|\d\w*)$|(^|/)[^./]*$", path)
    if not is_data and all(word.place == _WITHIN_A_NAME for word in words):
        words = []
    return _WORD.sub("\0", plain), words


def _candidates(files: dict[str, list[_Word]]) -> Iterator[tuple[object, str, str]]:
    """Each possible pair among paths that differ only in their words, after its rank."""
    for given, answer in product(files, repeat=2):
        changes = [(a, b) for a, b in zip(files[given], files[answer], strict=True) if a != b]
        if changes and all(a.text in INPUT_WORDS and b.text in ANSWER_WORDS for a, b in changes):
            place, word = min((a.place, ANSWER_WORDS.index(b.text)) for a, b in changes)
            respelled = len(set(given) ^ set(answer))  # A.in goes with A.out rather than a.out
            yield (place, len(changes), word, respelled), given, answer


def pair_files(paths: Iterable[str]) -> Pairing:
    alike: dict[str, dict[str, list[_Word]]] = {}
    for path in paths:
        blanked, words = _split(path)
        if words:
            alike.setdefault(blanked, {})[path] = words
    pairing = Pairing({}, [])
    for files in alike.values():
        left, second_answers = set(files), set()
        for _, given, answer in sorted(_candidates(files)):
            if given in left and answer in left:
                pairing.answers[given] = answer
                left -= {given, answer}
            elif given in pairing.answers:
                second_answers.add(answer)
        pairing.unpaired.extend(left - second_answers)
    return pairing
