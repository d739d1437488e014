"""Makes the valid inputs of a problem's plan."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.grading.services import Services
from judge.inputs.auto import auto_inputs
from judge.inputs.resolve import load_grammar
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import AUTO, Case, Problem, Recipe
from judge.problem.manifest import FOLDER, file_hash, read_manifest, why_changed
from judge.support.parallel import map_in_order
from judge.support.seeds import seed_of
from judge.support.text import content
from judge.workflows import Progress
from judge.workflows.data.plan import PlannedCase, make_input, planned_cases
from judge.workflows.data.validate import Validator, Violation

REDRAWS = 200
REDRAWS_PER_STEP = 5
BYTES_PER_STEP = 2_000_000
"""After either, the draws stray one step further from the style that was asked for."""


class _Maker:
    def __init__(self, services: Services, problem: Problem, validator: Validator) -> None:
        self._services, self._problem, self._validator = services, problem, validator

    def drawn(self, case: PlannedCase) -> bytes | Violation:
        """What only a program can check filters the draws. If none passes, the last objection."""
        problem, validator, recipe, drawn = self._problem, self._validator, case.recipe, 0
        grammar = load_grammar(problem.grammar, recipe.where) if problem.grammar else None
        for redraw in range(REDRAWS):
            seed = seed_of(case.seed, redraw) if redraw else case.seed
            tried = -(-redraw // REDRAWS_PER_STEP) + drawn // BYTES_PER_STEP
            data = make_input(problem, self._services.helpers, case, seed, tried)
            made, drawn = Case(case.name, data, b""), drawn + len(data)
            violation = (
                validator.ask_programs(made, grammar) if recipe.is_drawn else validator.check(made)
            )
            if not violation:
                return data
            if not recipe.is_drawn:
                start = data[:300].decode(errors="replace") + ("..." if len(data) > 300 else "")
                raise (JudgeFailure if recipe.generator else BadInput)(
                    f"{problem.slug}: a generated input is invalid: "
                    f"{violation.at(case.name)}\n{start}"
                )
        assert violation
        return violation

    def asks_for_a_find(self, recipe: Recipe) -> bool:
        base = self._validator.grammar
        if not (base and self._problem.grammar and recipe.is_drawn):
            return False
        rules = load_grammar(self._problem.grammar, recipe.where).answer_rules
        return bool(recipe.defeats) or len(rules) > len(base.answer_rules)

    def stored(self, case: PlannedCase) -> bytes | None:
        """A find is not searched for again while all that led to it is as it was."""
        manifest, folder = read_manifest(self._problem), self._problem.folder / FOLDER
        if manifest and not why_changed(self._problem, manifest):
            for name, pinned in manifest.files.items():
                is_its_own = re.fullmatch(rf"\d+-{re.escape(case.name)}\.in", name)
                if is_its_own and file_hash(folder / name) == pinned:
                    return content(folder / name)
        return None

    def found(self, case: PlannedCase, taken: set[bytes]) -> bytes | str:
        """The input, or why there is none. A style or a shape gets its draws first."""
        from judge.workflows.search import requested  # it loads the parsers

        recipe = case.recipe
        data = self.stored(case)
        if data is None and not recipe.defeats and (recipe.shapes or recipe.style != "random"):
            data = None if isinstance(drawn := self.drawn(case), Violation) else drawn
        if data is None:
            data = requested.requested_input(self._services, self._problem, case, taken)
        if data is None:
            return (
                f"'{case.name}', since a search of up to {requested.MAX_INPUTS:,} inputs found none"
            )
        taken.add(data)
        return data

    def auto(self, recipe: Recipe) -> Iterator[tuple[str, bytes]]:
        assert self._problem.grammar
        grammar = load_grammar(self._problem.grammar, recipe.where)
        shares = sum(each.style == AUTO for each in self._problem.plan)

        def is_valid(data: bytes) -> bool:
            return not self._validator.ask_programs(Case(recipe.name, data, b""), grammar)

        for name, data in auto_inputs(
            grammar, seed_of(recipe.name), recipe.cases, shares, is_valid
        ):
            yield f"{recipe.name}-{name}", data

    def all(self) -> Iterator[tuple[str, bytes | str]]:
        """Each case's name with its input, or with why it is left out."""
        problem, taken = self._problem, set[bytes]()
        finds = {recipe for recipe in problem.plan if self.asks_for_a_find(recipe)}
        plain = [case for case in planned_cases(problem) if case.recipe not in finds]
        for case, data in zip(
            plain, map_in_order(self.drawn, plain, self._services.pool.jobs), strict=True
        ):
            yield (
                case.name,
                f"'{case.name}', since in all of {REDRAWS} draws {data.reason}"
                if isinstance(data, Violation)
                else data,
            )
        for case in (case for case in planned_cases(problem) if case.recipe in finds):
            yield case.name, self.found(case, taken)
        for recipe in (recipe for recipe in problem.plan if recipe.style == AUTO):
            is_empty = True
            for name, data in self.auto(recipe):
                is_empty = False
                yield name, data
            if is_empty:
                yield recipe.name, f"'{recipe.name}', since none of its draws was valid"


def fresh_inputs(
    services: Services, problem: Problem, validator: Validator, folder: Path, progress: Progress
) -> tuple[list[Case], list[str]]:
    """Write the inputs into the folder, numbered from the shortest up.

    Also returns, for each case for which no input was found, why it is left out.
    """
    has_auto = any(recipe.style == AUTO for recipe in problem.plan)
    progress.begin(f"{problem.slug}: inputs", 0 if has_auto else len(list(planned_cases(problem))))
    made, left_out = list[tuple[int, int, str]](), []
    for index, (name, data) in enumerate(_Maker(services, problem, validator).all()):
        progress.advance(name)
        if isinstance(data, str):
            left_out.append(data)
        else:
            made.append(((folder / str(index)).write_bytes(data), index, name))
    if left_out and not made:
        raise BadInput(f"{problem.slug}: no valid input was found for {left_out[0]}")
    cases, width = [], max(2, len(str(len(made) + len(left_out))))
    for rank, (_, index, name) in enumerate(sorted(made), 1):
        path = (folder / str(index)).rename(folder / f"{rank:0{width}}-{name}.in")
        cases.append(Case(f"{FOLDER}/{path.stem}", path, path.with_suffix(".ans")))
    return cases, left_out
