"""Judge solutions on a problem. With none given, judge its reference.

examples:
  judge run marble-escape
  judge run king a.py b.cpp      compare several
  judge run king a.cpp --debug   find the line that crashes
  judge run . main.py --watch    cases in this folder
"""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.cli import INTERRUPTED
from judge.cli import options as shared
from judge.grading.kept_solutions import read_reference
from judge.grading.services import Services
from judge.languages.source import Source
from judge.languages.table import Languages
from judge.model.errors import BadInput
from judge.model.json_form import result_to_json
from judge.model.problem import Problem
from judge.model.result import Result, Verdict
from judge.problem.lookup import find_problem
from judge.report.json_report import print_records
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.verdicts import show_problem_heading, show_result
from judge.support.watching import saves

SMALL_INPUT_BYTES = 40


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shared.add_problem(parser)
    add("solutions", metavar="SOLUTION", nargs="*", help="a file, a folder, or - for stdin")
    add("--all", action="store_true", help="go on after the first failing case")
    add("--case", metavar="NAME", action="append", help="run only this case; may be repeated")
    shared.add_language(parser)
    add("--debug", action="store_true", help="build C and C++ with sanitizers")
    add("--watch", action="store_true", help="judge again on every save")
    shared.add_json(parser)
    shared.add_running(parser, limits=True)


def _sources(languages: Languages, problem: Problem, options: Namespace) -> list[Source]:
    if options.solutions.count("-") > 1:
        raise BadInput("standard input holds one solution, but '-' is given twice.")
    sources = [
        shared.read_solution(languages, name, options.language) for name in options.solutions
    ]
    return sources or [read_reference(languages, problem)]


def _next_steps(
    problem: Problem, result: Result, source: Source, options: Namespace
) -> list[tuple[str, str]]:
    failure = result.failure
    if not failure:
        return []
    solution = f"./{result.solution}" if result.solution.startswith("-") else result.solution
    named = [solution if result.solution != "-" else "-"] if options.solutions else []
    words = shlex.join([options.problem, *named, *shared.given_flags(options)])
    rerun = f"judge run {words} --case {shlex.quote(failure.name)}"
    steps = [("Run this case again", rerun + (" --debug" if options.debug else ""))]
    if result.verdict is Verdict.RE and source.language.debug_flags and not options.debug:
        steps.append(("Find the line at fault", rerun + " --debug"))
    is_large = failure.evidence and failure.evidence.input.size > SMALL_INPUT_BYTES
    can_shrink = problem.grammar and problem.reference and named not in ([], ["-"])
    if result.verdict in (Verdict.WA, Verdict.RE) and is_large and can_shrink:
        steps.append(("Find a smaller input that fails", f"judge stress {words}"))
    return steps


def _grade(services: Services, problem: Problem, source: Source, options: Namespace) -> Result:
    with Progress(source.name, len(problem.cases)) as progress:
        result = services.grader.grade(
            problem, source, all_cases=options.all, on_case=lambda case: progress.advance(case.name)
        )
        return services.pictures.added_to(result, problem)


def _judge(options: Namespace) -> int:
    problem = find_problem(options.problem)
    chosen = {shared.find_case(problem, name).name for name in options.case or ()}
    screen = Screen()
    results = []
    with shared.open_services(options) as services:
        sources = _sources(services.languages, problem, options)
        with Progress("inferring the time limit"):
            problem = services.grader.with_time_limit(problem)
        if chosen:
            cases = tuple(case for case in problem.cases if case.name in chosen)
            problem = replace(problem, cases=cases, scoring=None)
        if not options.json:
            show_problem_heading(screen, problem)
        for source in sources:
            results.append(_grade(services, problem, source, options))
            if not options.json:
                screen.say()
                show_result(screen, results[-1], _next_steps(problem, results[-1], source, options))
        if options.json:
            print_records(map(result_to_json, results))
        else:
            if len(results) > 1:
                from judge.report.tables import show_comparison  # it loads rich

                source_of_truth = problem.reference and read_reference(services.languages, problem)
                reference = source_of_truth and _grade(services, problem, source_of_truth, options)
                show_comparison(screen, results, reference)
            screen.sandbox_warning(services.pool.gaps)
    return shared.exit_code(result.verdict for result in results)


def _watch(options: Namespace) -> None:
    if options.json or "-" in options.solutions:
        raise BadInput("--watch cannot be used with --json or with standard input.")
    problem = find_problem(options.problem)
    kept = [solution.path for solution in problem.solutions[:1]]
    screen = Screen()
    for _ in saves(
        [problem.folder, *(map(Path, options.solutions) if options.solutions else kept)]
    ):
        if screen.is_terminal:
            screen.console.clear()
        try:
            _judge(options)
        except BadInput as error:
            screen.error(str(error))
        screen.say(("\nWatching for changes. Ctrl-C stops.", "dim"))
        if getattr(sys.stdout, "error", None):  # nobody is reading any more
            return


def execute(options: Namespace) -> int:
    if not options.watch:
        return _judge(options)
    with suppress(KeyboardInterrupt):  # it is how watching ends, and so no error
        _watch(options)
    Screen().say()
    return INTERRUPTED
