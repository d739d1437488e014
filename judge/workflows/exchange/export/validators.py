"""A package's own programs: what validates its inputs, its answers and a solution's output."""

import hashlib
import re
from decimal import Decimal
from pathlib import Path
from string import Template

from judge.grading.helpers import Helpers
from judge.inputs.cpp.program import validator_source
from judge.inputs.resolve import load_grammar
from judge.languages.source import Source
from judge.model.errors import BadInput
from judge.model.problem import Helper
from judge.model.result import Verdict
from judge.support.text import content
from judge.workflows.exchange.export.data import groups_of
from judge.workflows.exchange.export.draft import Draft

PROGRAMS = Path(__file__).with_name("programs")
_COMMANDS = {
    ".cpp": ("g++ -O2 -std=gnu++20 -o program *.c[pcx+]*", '"$here/{folder}/program"'),
    ".c": ("gcc -O2 -o program *.c -lm", '"$here/{folder}/program"'),
    ".py": ("true", 'python3 "$here/{folder}/{entry}"'),
    ".java": ("javac -encoding UTF-8 *.java", 'java -cp "$here/{folder}" {stem}'),
}
"""By a language's first extension: how a script builds a program, and how it runs it."""
_STRICT = ["case_sensitive", "space_change_sensitive"]


def _program(name: str) -> str:
    return (PROGRAMS / name).read_text("utf-8")


def _write_wrapped(
    draft: Draft, folder: str, sources: dict[str, Source], script: str, **values: object
) -> None:
    """Programs of another protocol, under `build` and `run` scripts that follow the format's."""
    build, run = ["#!/bin/sh", "set -e"], ["#!/bin/sh", 'here=$(dirname "$0")']
    for role, source in sources.items():
        commands = _COMMANDS.get(next(iter(source.language.extensions), ""))
        if not commands or not re.fullmatch(r"[\w./-]+", source.entry):
            raise BadInput(
                "to be exported, this must follow the kattis protocol, or be in C, C++, Java or "
                "Python with a plain file name.",
                source.name,
            )
        draft.write_source(f"{folder}/{role}", source)
        build.append(f'(cd "$(dirname "$0")/{role}" && {commands[0]})')
        command = commands[1].format(folder=role, entry=source.entry, stem=Path(source.entry).stem)
        run.append(f'{role}() {{ {command} "$@"; }}')
    run += (f"{name}={value}" for name, value in values.items())
    draft.write(f"{folder}/build", "\n".join([*build, ""]))
    draft.write(f"{folder}/run", "\n".join([*run, "", _program(script)]))


def write_input_validators(draft: Draft, helpers: Helpers) -> None:
    problem = draft.problem
    if problem.grammar:
        grammar = load_grammar(problem.grammar)
        tighter = [group for group in groups_of(draft) if group.where]
        groups = {group.name: load_grammar(problem.grammar, group.where) for group in tighter}
        source = validator_source(problem.grammar.text, grammar, groups)
        draft.write("input_validators/grammar.cpp", source)
        rules = (text for each in (grammar, *groups.values()) for _, text in each.answer_rules)
        for text in dict.fromkeys(rules):
            draft.notes.append(f"The validator does not check '{text}', which needs the reference.")
    for helper in problem.validators:
        folder = draft.free_name("input_validators", helper.path.stem)
        own = helpers.source(problem, helper)
        if helper.protocol == "kattis":
            draft.write_source(folder, own)
        else:
            _write_wrapped(
                draft, folder, {"validator": own}, "validate.sh", protocol=helper.protocol
            )
    if not (problem.grammar or problem.validators):
        draft.notes.append("There is no input validator, and judges want one. Declare 'input:'.")


def write_answer_validator(draft: Draft) -> None:
    """BAPCtools wants one. All that is known of an answer is that it was checked."""

    def hashed(path: Path) -> str:
        return hashlib.sha256(path.read_bytes()).hexdigest()[:16]

    inputs = sorted((draft.folder / "data").rglob("*.in"))
    pairs = dict.fromkeys(f"{hashed(path)} {hashed(path.with_suffix('.ans'))}" for path in inputs)
    text = Template(_program("answers.py.in")).substitute(pairs="\n".join(pairs))
    draft.write("answer_validators/answers.py", text)


def _depends_on_spacing(draft: Draft) -> bool:
    problem = draft.problem
    rules = (rule for solution in problem.solutions for rule in solution.expectations)
    answers = (content(case.answer, case.form) for case in problem.cases)
    return any(rule.required == {Verdict.PE} for rule in rules) or any(
        re.search(rb"(?m)(^|\S[ \t])[ \t]+\S|\n\n\S", answer) for answer in answers
    )


def _default_flags(draft: Draft) -> list[str]:
    mode, ignore_case, absolute, relative = draft.problem.comparison
    flags = [] if ignore_case else ["case_sensitive"]
    if mode == "exact":
        flags.append("space_change_sensitive")
    elif mode != "tokens":
        draft.notes.append(
            "Output is compared word by word there, so what gets PE here is accepted."
        )
    for kind, tolerance in (("absolute", absolute), ("relative", relative)):
        flags += (
            []
            if tolerance is None
            else [f"float_{kind}_tolerance", f"{Decimal(repr(tolerance)):f}"]
        )
    return flags


def _full_score(draft: Draft) -> float | None:
    """Polygon has one for each case."""
    scales = {case.full_score for case in draft.problem.cases} - {None}
    if len(scales) > 1:
        draft.notes.append(
            "If the checker gives points, they now count as a share or a percentage."
        )
    return scales.pop() if len(scales) == 1 else None


def write_output_validator(draft: Draft, helpers: Helpers) -> list[str] | None:
    """The flags for the format's default validator, or None if the package has its own."""
    problem = draft.problem
    folder = "output_validators/validator" if draft.is_legacy else "output_validator"
    roles = {"interactor": problem.interactor, "checker": next(iter(problem.checkers), None)}
    own: dict[str, Helper] = {role: helper for role, helper in roles.items() if helper}
    sources = {role: helpers.source(problem, helper) for role, helper in own.items()}
    if [helper.protocol for helper in own.values()] == ["kattis"]:
        draft.write_source(folder, *sources.values())
    elif own:
        last = [*own.values()][-1]
        _write_wrapped(
            draft,
            folder,
            sources,
            "testlib.sh",
            interacts=str("interactor" in own).lower(),
            protocol=own["checker"].protocol if "checker" in own else "none",
            full_score=last.full_score or _full_score(draft) or "",
            trims=str(last.reads_trimmed).lower(),
            scores=str(bool(problem.scoring) and not draft.is_legacy).lower(),
        )
    elif problem.comparison.mode in ("lines", "joined") and _depends_on_spacing(draft):
        switches = {"IGNORE_CASE": problem.comparison.ignore_case}
        switches["JOIN_LINES"] = problem.comparison.mode == "joined"
        head = "".join(f"const bool {name} = {str(on).lower()};\n" for name, on in switches.items())
        draft.write(f"{folder}/lines.cpp", head + _program("lines.cpp"))
    else:
        return _default_flags(draft)
    if own and problem.scoring and draft.is_legacy:
        draft.notes.append(f"A case passes or fails, whatever part the {[*own][-1]} awards.")
    if problem.is_one_run and not draft.is_legacy:
        # Without this, BAPCtools expects a checker to forgive case and spacing.
        draft.write_yaml("data/valid_output/test_group.yaml", {"output_validator_args": _STRICT})
    return None
