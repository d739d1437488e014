"""Which problem a path names, if it surely names one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from judge.support.names import fold

NO_PROBLEM = "its path names no problem"
Words = tuple[str, ...]

_FILING_WORDS = re.compile(
    r"백준|baekjoon|boj|acmicpc|bronze|silver|gold|platinum|diamond|unrated|src|main|solutions?|sol"
    r"|submissions?|problems?|python|java|cpp|week|day|round|hw|homework|assignment|lab|final|v"
    r"|주차|과제|숙제|학년|반|차|회|번|최종|수정|복사본|\d{1,3}"
)
"""They say how files are kept, and not whose they are."""
_REMARKS = re.compile(
    r"my|new|old|fast|slow|try|test|fixed|re|copy|of|the|solve|prob|no|bj|task|문제|풀이|\w"
    r"|bfs|dfs|dp|brute|force|naive|greedy|first|second|attempt|version|backup|debug|wip|draft"
)
_OTHER_JUDGES = re.compile(
    r"\b(swea|sw ?expert\w*|code ?tree|코드트리|programmers|프로그래머스|pgs|jungol|정올"
    r"|code ?up|코드업|softeer|goorm|leet ?code|code ?forces|at ?coder|hacker ?rank|code ?chef"
    r"|cses|usaco|uva|poj|spoj|timus|luogu|algospot|euler)\b"
)


class Unclear(Exception):
    """The message says why."""


def words_in(text: str) -> Words:
    found = re.findall(r"\d+|[^\W\d_]+", fold(text))
    return tuple(word.lstrip("0") or "0" if len(word) > 3 else word for word in found)


def is_filing(text: str) -> bool:
    return all(map(_FILING_WORDS.fullmatch, re.findall(r"\d+|[^\d\s.()\[\]]+", fold(text))))


def is_remark(text: str) -> bool:
    """Whether it tells one person's files apart, rather than people."""
    return all(is_filing(word) or _REMARKS.fullmatch(word) for word in words_in(text))


def _start_of(name: Words, words: Words) -> int | None:
    if "".join(words) == "".join(name):
        return 0
    starts = (
        at
        for at, word in enumerate(words)
        if word == "".join(name) or words[at : at + len(name)] == name
    )
    return next(starts, None)


class ProblemNames:
    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        """Each problem's slug, title and aliases."""
        self._names = {key: set(filter(None, map(words_in, each))) for key, each in names.items()}
        self.mentions = cache(self._mentions)

    def _numbers(self, problem: str) -> set[str]:
        return {name[0] for name in self._names[problem] if len(name) == 1 and name[0].isdigit()}

    def _mentions(self, part: str) -> dict[str, int]:
        """How surely this part of a path names each problem: 2 by its number or as a whole."""
        words = words_in(part)
        return {
            problem: 2 if words in names or self._numbers(problem) & set(words) else 1
            for problem, names in self._names.items()
            if any(_start_of(name, words) is not None for name in names)
        }

    def regex(self, problems: Iterable[str] | None = None) -> str:
        """For any of their names, however it is spaced."""
        names = {name for each in problems or self._names for name in self._names[each]}
        spelled = (
            rf"(?<!\d)0*{name[0]}(?!\d)"
            if name[0].isdigit() and len(name) == 1
            else r"[^\w/]*_*".join(name)
            for name in sorted(names, key=lambda name: (-len("".join(name)), name))
        )
        return f"(?i:{'|'.join(spelled)})"

    def _is_another(self, problem: str, part: str, author: str) -> bool:
        """Whether a problem that has a number elsewhere only shares some words with this part."""
        words, own = words_in(part), words_in(author)
        if not self._numbers(problem) or self.mentions(part)[problem] == 2:
            return False
        starts = (_start_of(name, words) for name in self._names[problem])
        start = min(at for at in starts if at is not None)
        numbers = [at for at, w in enumerate(words) if re.fullmatch(r"(?!20[12])\d{4,5}", w)]
        has_name = any(not word.isdigit() and not is_filing(word) for word in words[:start])
        is_id = has_name and all(words[at] in own and at < start for at in numbers)
        qualifiers = (w for w in words[:start] if not (w.isdigit() or is_remark(w)))
        return (
            bool(numbers and not is_id)
            or bool(re.search(r"[^\W\d_]\s[2-9]$|[가-힣][2-9]$", part))
            or any(word not in "".join(own) for word in qualifiers)
        )

    def named_by(self, parts: Sequence[str]) -> str:
        """Raises Unclear."""
        sureness: dict[str, int] = {}
        for part in parts:
            for problem, level in self.mentions(part).items():
                sureness[problem] = max(level, sureness.get(problem, 0))
        best = sorted(key for key, level in sureness.items() if level == max(sureness.values()))
        if len(best) != 1:
            raise Unclear(f"it could be {' or '.join(best)}" if best else NO_PROBLEM)
        return best[0]

    def rule_out_other_judges(self, problem: str, parts: Sequence[str]) -> None:
        """Raises Unclear. Their problems share numbers and names with Baekjoon's."""
        own = " ".join(word for name in self._names[problem] for word in name)
        for part in parts if self._numbers(problem) else ():
            if (site := _OTHER_JUDGES.search(" ".join(words_in(part)))) and site[0] not in own:
                raise Unclear(f"it seems to be {site[0]}'s problem, and not {problem}")

    def rule_out_namesakes(self, problem: str, parts: Sequence[str], author: str) -> None:
        """Raises Unclear if the parts may well be about another problem of a similar name."""
        for part in parts:
            if problem in self.mentions(part) and self._is_another(problem, part, author):
                raise Unclear(f"'{part}' may be about something else than {problem}")
