"""A package's submissions/ folder, and what is expected of each submission."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any

from judge.model.problem import Case, Expectation, Solution
from judge.model.result import Verdict
from judge.problem.kattis.data import visible
from judge.problem.kattis.yaml_reader import YamlReader
from judge.support.document import Node
from judge.support.names import did_you_mean
from judge.support.yaml_types import ANYTHING, TEXT, Key, choice, entries, list_of, number, record

Rule = dict[str, Any]

# The format has four verdicts. It files a memory hog under run-time errors.
_VERDICTS = {
    "AC": {Verdict.AC},
    "WA": {Verdict.WA, Verdict.PE, Verdict.OLE},
    "TLE": {Verdict.TLE},
    "RTE": {Verdict.RE, Verdict.MLE},
}
_FOLDERS: dict[str, Rule] = {
    "accepted": {"permitted": ["AC"]},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "rejected": {"required": ["WA", "TLE", "RTE"]},
    "brute_force": {"permitted": ["AC", "TLE", "RTE"], "required": ["TLE", "RTE"]},
    "partially_accepted": {"partial": True},
}
_LEGACY_FOLDERS: dict[str, Rule] = {
    **_FOLDERS,
    "wrong_answer": {**_FOLDERS["wrong_answer"], "use_for_time_limit": "false"},
    "time_limit_exceeded": {"permitted": ["AC", "WA", "TLE"], "required": ["TLE"]},
    "run_time_error": {"required": ["RTE"]},
}
_NAMES = Key(list_of(choice(*_VERDICTS)))
_EXPECTATION = {
    "permitted": _NAMES,
    "required": _NAMES,
    "score": Key(list_of(number(-1e18))),
    "message": Key(TEXT),
    "use_for_time_limit": Key(choice("true", "false", "lower", "upper")),
}
_SUBMISSION = {
    **_EXPECTATION,
    **dict.fromkeys(("language", "entrypoint"), Key(TEXT)),
    **dict.fromkeys(("authors", "model_solution"), Key(ANYTHING)),
}


def _pattern(key: Node) -> re.Pattern[str]:
    """A glob matches a path, or any folder above it."""
    glob = str(key.value).replace(" ", "").rstrip("/")
    if re.search(r"\*\*|[\[\]]", glob):
        raise key.error("globs may use * and {a,b}, but neither ** nor brackets.")
    signs = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|"}
    try:
        return re.compile(f"(?:{''.join(signs.get(c) or re.escape(c) for c in glob)})(/.*)?")
    except (re.error, RecursionError):
        raise key.error("this glob's braces do not match.") from None


def _expectation(rule: Rule, cases: frozenset[str] | None = None, scope: str = "") -> Expectation:
    permitted, required = (
        frozenset(verdict for name in rule.get(key, _VERDICTS) for verdict in _VERDICTS[name])
        for key in ("permitted", "required")
    )
    implied = (
        "lower" if Verdict.TLE not in permitted else "upper" if required == {Verdict.TLE} else None
    )
    side = rule.get("use_for_time_limit", "true")
    side = implied if side == "true" else side
    if side == "lower":
        permitted -= {Verdict.TLE}
    score = (rule["score"][0], rule["score"][-1]) if rule.get("score") else None
    return Expectation(
        permitted,
        frozenset({Verdict.TLE}) if side == "upper" else required,
        cases,
        rule.get("message", ""),
        score,
        scope,
        (),
        rule.get("partial", False),
        None if side == "false" else side,
    )


def _case_rules(node: Node, cases: Sequence[Case]) -> Iterator[Expectation]:
    for name, (key, value) in entries(node).items():
        if name not in _SUBMISSION:
            pattern = _pattern(key)
            matched = frozenset(case.name for case in cases if pattern.fullmatch(case.name))
            if not matched:
                raise key.error(
                    f"'{name}' is no key and matches no case.{did_you_mean(name, _SUBMISSION)}"
                )
            folders = {str(folder) for each in matched for folder in PurePath(each).parents}
            groups = (f for f in sorted(folders) if (m := pattern.fullmatch(f)) and not m[1])
            rule = _expectation(record(_EXPECTATION).read(value), matched, name)
            yield rule._replace(groups=tuple(group for group in groups if group != "."))


def _own_keys(node: Node) -> Rule:
    known = {name: entry for name, entry in entries(node).items() if name in _SUBMISSION}
    rule: Rule = record(_SUBMISSION).read(node._replace(value=known))
    return rule


def _is_python2(path: Path) -> bool:
    if path.suffix != ".py" or not path.is_file():
        return path.suffix == ".py2"
    with path.open("rb") as file:
        return bool(re.match(rb"#!.*python2", file.readline(200)))


def read_submissions(
    folder: Path, cases: Sequence[Case], reader: YamlReader, *, is_legacy: bool
) -> tuple[Solution, ...]:
    """The accepted ones come first."""
    path, notes = folder / "submissions.yaml", reader.notes
    stated = entries(reader.load(path)) if path.is_file() else {}
    globs = [
        (name, _pattern(key), _own_keys(node), list(_case_rules(node, cases)))
        for name, (key, node) in stated.items()
    ]
    defaults = _LEGACY_FOLDERS if is_legacy else _FOLDERS
    loose = (each.name for each in visible(folder) if each.is_file() and each != path)
    notes += (f"submissions/{name} is in no folder, so it is not run." for name in loose)
    programs = [each for inner in visible(folder) for each in visible(inner)]
    for name, pattern, *_ in globs:
        if not any(pattern.fullmatch(f"{each.parent.name}/{each.name}") for each in programs):
            notes.append(f"In submissions.yaml, '{name}' matches no submission.")
    solutions = []
    for program in programs:
        home = program.parent.name
        matches = [glob for glob in globs if glob[1].fullmatch(f"{home}/{program.name}")]
        if home not in defaults and not matches:
            notes.append(
                f"Nothing says what to expect of submissions/{home}, so any verdict passes."
            )
        own = defaults.get(home, {}) | next(
            (rule for name, _, rule, _ in matches if name == home), {}
        )
        rules = [own, *(rule for name, _, rule, _ in matches if name != home)]
        merged = {key: value for rule in rules for key, value in rule.items()}
        expectations = (
            *map(_expectation, rules),
            *(each for match in matches for each in match[3]),
        )
        language = merged.get("language") or ("python2" if _is_python2(program) else None)
        solutions.append(
            Solution(program, expectations, language, merged.get("entrypoint"), may_link=True)
        )
    solutions.sort(key=lambda solution: not solution.is_accepted)
    return tuple(solutions)
