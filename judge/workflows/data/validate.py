"""Checks inputs against a problem's grammar and its validator programs."""

from typing import NamedTuple

from judge.checkers.protocols import protocol_of
from judge.grading.helpers import Helpers
from judge.grading.limit_verdict import last_words
from judge.inputs.grammar import Grammar
from judge.inputs.parser import parse_grammar
from judge.inputs.reader import Invalid, Reached, read_input
from judge.model.problem import Case, Problem
from judge.support.text import content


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
    def __init__(self, problem: Problem, helpers: Helpers | None) -> None:
        """The helpers are needed only if the problem has validator programs."""
        self.grammar = parse_grammar(problem.grammar) if problem.grammar else None
        self._helpers = helpers
        self._programs = [
            helpers.get(problem, v, "validator") for v in problem.validators if helpers
        ]

    def check(self, case: Case, reached: Reached | None = None) -> Violation | None:
        data = content(case.input, case.form)
        violation = self.grammar and violation_of(self.grammar, data, reached)
        return violation or self._ask_programs(case, data)

    def _ask_programs(self, case: Case, data: bytes) -> Violation | None:
        for program in self._programs:
            assert self._helpers
            protocol = protocol_of(program.declared)
            names = "", program.declared.path.name, program.declared.path.stem
            arguments = [w for name, words in case.validator_args if name in names for w in words]
            run = self._helpers.run(program, arguments, data, protocol.validator_codes)
            if run.usage.exit_code == protocol.valid_code:
                continue
            if protocol.crash_words and protocol.crash_words.search(run.stderr):
                raise program.failure(run.usage, run.stderr)
            said = last_words(run.stderr or run.stdout[-2000:].decode(errors="replace"))
            return Violation(f"{program.title} rejects it" + (f": {said}" if said else ""))
        return None
