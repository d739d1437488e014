"""The gate for CI: specs, data and every kept solution. It gathers all failures."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from judge.grading.expectations import unmet_expectations
from judge.grading.grader import Grader
from judge.grading.score import groups_in
from judge.inputs.parser import parse_grammar
from judge.model.errors import BadInput, JudgeError, MissingToolchain, UnknownLanguage
from judge.model.problem import Problem, Solution
from judge.model.result import Result, Verdict
from judge.problem.lookup import find_problem, folders_in
from judge.problem.manifest import FOLDER, file_hash, read_manifest
from judge.problem.solutions import VERDICT_FOLDERS, programs_in
from judge.support.names import did_you_mean
from judge.support.text import content
from judge.support.threads import map_in_order
from judge.workflows import Progress
from judge.workflows.headroom import Advice, suggest_limit, tight_margins
from judge.workflows.regenerate import drift, fresh_inputs
from judge.workflows.selection import Selection
from judge.workflows.validate import Validator, violation_of


class Severity(IntEnum):
    """Each is also the exit code that it calls for."""

    WARNING = 0
    FAILED = 1
    BAD_PROBLEM = 2
    JUDGE_FAILED = 3


class Finding(NamedTuple):
    severity: Severity
    path: Path
    message: str
    line: int | None = None


class Item(NamedTuple):
    """One thing that was checked: a problem's spec, its data, or a solution."""

    name: str
    findings: tuple[Finding, ...]
    solution: Solution | None = None
    result: Result | None = None
    skipped: bool = False

    @property
    def severity(self) -> Severity:
        return max((finding.severity for finding in self.findings), default=Severity.WARNING)


class Section(NamedTuple):
    slug: str
    items: tuple[Item, ...]
    advice: Advice | None = None


def _finding_for(error: JudgeError, path: Path) -> Finding:
    severity = Severity.BAD_PROBLEM if isinstance(error, BadInput) else Severity.JUDGE_FAILED
    placed = re.match(r"(?s)(/.*?)(?::(\d+):\d+)?: (.*)", str(error))
    if placed and os.path.lexists(placed[1]):
        return Finding(severity, Path(placed[1]), placed[3], int(placed[2]) if placed[2] else None)
    return Finding(severity, path, str(error))


def _invalid_inputs(grader: Grader, problem: Problem, validator: Validator) -> Iterator[Finding]:
    violations = map_in_order(validator.check, problem.cases, grader.pool.jobs)
    for case, violation in zip(problem.cases, violations, strict=True):
        if violation and isinstance(case.input, Path):
            column = f" at column {violation.column}" if violation.column else ""
            message = f"Invalid input{column}: {violation.reason}"
            yield Finding(Severity.FAILED, case.input, message, violation.line)


def _drifted(
    grader: Grader, problem: Problem, validator: Validator, progress: Progress
) -> Iterator[Finding]:
    """Inputs are made again. Answers only need to match their hashes, since every accepted
    solution is about to be checked against them."""
    manifest = read_manifest(problem)
    if not (problem.plan or manifest):
        return
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        wanted = {}
        for case in fresh_inputs(grader, problem, validator, Path(folder), progress):
            stem = case.name.removeprefix(f"{FOLDER}/")
            wanted[f"{stem}.in"] = file_hash(Path(folder, f"{stem}.in")) or ""
            wanted[f"{stem}.ans"] = manifest.files.get(f"{stem}.ans", "") if manifest else ""
    for path, difference in drift(problem, wanted).items():
        message = f"Generated data has drifted: this file {difference}. Run 'judge gen'."
        yield Finding(Severity.FAILED, path, message)


def _outside_their_groups(problem: Problem) -> Iterator[Finding]:
    for group in groups_in(problem.scoring) if problem.scoring else ():
        if group.where and problem.grammar:
            grammar = parse_grammar(problem.grammar, group.where)
            for case in (case for case in problem.cases if case.name in group.members):
                violation = violation_of(grammar, content(case.input))
                if violation and isinstance(case.input, Path):
                    message = f"Not within the group {group.name}: {violation.reason}"
                    yield Finding(Severity.FAILED, case.input, message, violation.line)


def _unavailable(path: Path, why: JudgeError, allow_missing: bool) -> Finding:
    reason = str(why).removeprefix(f"{path}: ").partition(" Give --language")[0]
    if allow_missing:
        return Finding(Severity.WARNING, path, f"Skipped: {reason}")
    advice = "To go on without it, give --allow-missing-toolchains."
    return Finding(Severity.JUDGE_FAILED, path, f"Not checked: {reason} {advice}")


def check_data(
    grader: Grader, problem: Problem, progress: Progress, *, allow_missing: bool = False
) -> Item:
    spec = problem.folder / "problem.yaml"
    findings = []
    if problem.reference is None:
        message = "No accepted solution shows that this problem can be solved."
        findings.append(Finding(Severity.FAILED, spec, message))
    try:
        for helper in problem.validators:
            try:
                grader.tools.get(problem, helper, "validator")
            except (MissingToolchain, UnknownLanguage) as missing:
                findings.append(_unavailable(helper.path, missing, allow_missing))
                others = tuple(each for each in problem.validators if each != helper)
                problem = replace(problem, validators=others)
        validator = Validator(problem, grader.tools)
        findings += _invalid_inputs(grader, problem, validator)
        findings += _outside_their_groups(problem)
        findings += _drifted(grader, problem, validator, progress)
    except JudgeError as error:
        findings.append(_finding_for(error, spec))
    if not any(finding.severity for finding in findings):
        findings += (Finding(Severity.WARNING, spec, note) for note in problem.notes)
    return Item("data", tuple(findings))


def _misfiled(solution: Solution) -> Finding | None:
    path = solution.path
    if not solution.expectations:
        advice = did_you_mean(path.name, VERDICT_FOLDERS) or (
            f" Use one of: {', '.join(VERDICT_FOLDERS)}. A solution of several files goes in one."
        )
        return Finding(
            Severity.FAILED, path, f"Unknown folder: nothing says what to expect.{advice}"
        )
    if (path.is_symlink() or path.parent.is_symlink()) and not solution.may_link:
        return Finding(
            Severity.FAILED, path, "A solution may not be a link; it could point anywhere."
        )
    return None


def check_solution(
    grader: Grader, problem: Problem, solution: Solution, *, allow_missing: bool = False
) -> Item:
    path = solution.path
    name = os.path.relpath(path, problem.solutions_folder)
    if finding := _misfiled(solution):
        return Item(name, (finding,), solution)
    try:
        source = grader.read(problem, solution)
        grader.builder.toolchain(source.language)
    except (MissingToolchain, UnknownLanguage) as missing:
        finding = _unavailable(path, missing, allow_missing)
        return Item(name, (finding,), solution, skipped=allow_missing)
    except BadInput as error:
        return Item(name, (_finding_for(error, path)._replace(severity=Severity.FAILED),), solution)
    result = grader.grade(replace(problem, notes=()), source, all_cases=True)
    verdicts = {result.verdict, *(case.verdict for case in result.cases)}
    severity = Severity.JUDGE_FAILED if Verdict.JE in verdicts else Severity.FAILED
    findings = [Finding(severity, path, text) for text in unmet_expectations(solution, result)]
    is_binding = problem.time_rule and problem.time_rule.binding
    tightness = Severity.FAILED if is_binding else Severity.WARNING
    findings += (
        Finding(tightness, path, text) for text in tight_margins(problem, solution, result)
    )
    return Item(name, tuple(findings), solution, result)


def _check_problem(
    grader: Grader, name: str, selection: Selection, allow_missing: bool, progress: Progress
) -> Section:
    try:
        problem = find_problem(name)
    except BadInput as error:
        return Section(os.path.basename(name), (Item("spec", (_finding_for(error, Path(name)),)),))
    with_data, solutions = selection.parts_of(problem)
    data = [check_data(grader, problem, progress, allow_missing=allow_missing)] if with_data else []
    try:
        problem = grader.settled(problem, refresh=True) if solutions else problem
    except BadInput as error:
        return Section(problem.slug, (*data, Item("limit", (_finding_for(error, problem.folder),))))
    progress.begin(f"{problem.slug}: solutions", len(solutions))

    def check(solution: Solution) -> Item:
        item = check_solution(grader, problem, solution, allow_missing=allow_missing)
        progress.advance(item.name)
        return item

    items = map_in_order(check, solutions, grader.pool.jobs)
    graded = [(item.solution, item.result) for item in items if item.solution and item.result]
    is_whole = len(solutions) == len(problem.solutions)
    advice = suggest_limit(grader, problem, graded) if is_whole else None
    return Section(problem.slug, (*data, *items), advice)


def check_problems(
    grader: Grader,
    names: Sequence[str],
    selection: Selection,
    allow_missing: bool,
    progress: Progress,
) -> list[Section]:
    sections = (_check_problem(grader, name, selection, allow_missing, progress) for name in names)
    return [section for section in sections if section.items]


def stray_solutions(library: Path, selection: Selection) -> list[Section]:
    """What lies in solutions/ under the name of no problem, and so would never be judged."""
    slugs = [folder.name for folder in folders_in(library)]
    folder = library.with_name("solutions")
    items = []
    for path in programs_in(folder) if folder.is_dir() else ():
        if path.name not in slugs and selection.touches(path):
            message = f"No problem has this name.{did_you_mean(path.name, slugs)}"
            items.append(Item(path.name, (Finding(Severity.FAILED, path, message),)))
    return [Section("solutions", tuple(items))] if items else []
