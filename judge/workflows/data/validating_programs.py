"""The programs that have a say in whether an input is valid: validators, and the reference."""

from functools import cached_property

from judge.checkers.protocols import protocol_of
from judge.grading.kept_solutions import read_reference
from judge.grading.limit_verdict import last_words
from judge.grading.services import Services
from judge.model.problem import Case, Problem
from judge.support.text import content
from judge.workflows.oracle import Oracle


class ValidatingPrograms:
    def __init__(self, services: Services, problem: Problem) -> None:
        self._services, self._problem = services, problem
        self._programs = [services.helpers.get(problem, v, "validator") for v in problem.validators]

    @cached_property
    def _reference(self) -> Oracle:
        source = read_reference(self._services.languages, self._problem)
        return Oracle(self._services.grader.without_debugging(), self._problem, source)

    def answer(self, case: Case) -> bytes:
        return self._reference.answer(case)

    def objection(self, case: Case) -> str | None:
        for program in self._programs:
            protocol, data = protocol_of(program.declared), content(case.input, case.form)
            names = "", program.declared.path.name, program.declared.path.stem
            arguments = [w for name, words in case.validator_args if name in names for w in words]
            run = self._services.helpers.run(program, arguments, data, protocol.validator_codes)
            if run.usage.exit_code == protocol.valid_code:
                continue
            if protocol.crash_words and protocol.crash_words.search(run.stderr):
                raise program.failure(run.usage, run.stderr)
            said = last_words(run.stderr or run.stdout[-2000:].decode(errors="replace"))
            return f"{program.title} rejects it" + (f": {said}" if said else "")
        return None
