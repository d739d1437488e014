"""Checks inputs against a problem's grammar and its validator programs."""

from typing import NamedTuple

from judge.grading.decide import last_words
from judge.grading.tools import Toolbox
from judge.inputs.grammar import Grammar
from judge.inputs.parser import parse_grammar
from judge.inputs.reader import Invalid, Reached, read_input
from judge.model.problem import Case, Problem
from judge.support.text import content

# Each protocol's exit code for a valid input, and all the codes that are not a crash.
# The Kattis format counts any other ending as a rejection, and its validators rely on that.
_EXIT_CODES = {"plain": (0, (0, 1)), "testlib": (0, (0, 3)), "kattis": (42, range(-64, 256))}


class Violation(NamedTuple):
    reason: str
    line: int | None = None
    column: int | None = None

    def at(self, name: object) -> str:
        place = f"{name}:{self.line}:{self.column}" if self.line else name
        return f"{place}: {self.reason}"


def violation_of(grammar: Grammar, data: bytes, reached: Reached | None = None) -> Violation | None:
    try:
        read_input(grammar, data, reached)
    except Invalid as invalid:
        return Violation(invalid.reason, invalid.line, invalid.column)
    return None


class Validator:
    def __init__(self, problem: Problem, tools: Toolbox | None) -> None:
        """The toolbox is needed only if the problem has validator programs."""
        self.grammar = parse_grammar(problem.grammar) if problem.grammar else None
        self._tools = tools
        self._programs = [tools.get(problem, v, "validator") for v in problem.validators if tools]

    def check(self, case: Case, reached: Reached | None = None) -> Violation | None:
        data = content(case.input, verbatim=case.verbatim)
        violation = self.grammar and violation_of(self.grammar, data, reached)
        return violation or self.ask_programs(data, case.validator_args)

    def ask_programs(self, data: bytes, arguments: tuple[str, ...] = ()) -> Violation | None:
        for tool in self._programs:
            assert self._tools
            valid, endings = _EXIT_CODES[tool.helper.protocol]
            run = self._tools.run(tool, arguments, data, endings)
            if run.usage.exit_code == valid:
                continue
            # Python exits with 1 on any exception; only a failed assertion means "invalid".
            said = last_words(run.stderr or run.stdout[-2000:].decode(errors="replace"))
            is_crash = "Traceback (most" in run.stderr and not said.startswith("AssertionError")
            if is_crash and tool.helper.protocol == "plain":
                raise tool.failure(run.usage, run.stderr)
            return Violation(f"{tool.title} rejects it" + (f": {said}" if said else ""))
        return None
