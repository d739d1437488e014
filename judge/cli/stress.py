"""Search for an input on which a solution fails, shrink it, and draw it.

examples:
  judge stress marble-escape mine.py
  judge stress king a.cpp --time 60s --save
  judge stress chess fast.cpp --against brute.py
  judge stress king a.cpp --debug
"""

import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.cli import FAILED, INTERRUPTED, OK
from judge.cli import options as shared
from judge.cli.saving import keep_cases
from judge.grading.kept_solutions import read_reference
from judge.languages.source import read_source
from judge.model.errors import JudgeFailure
from judge.model.json_form import sandbox_json
from judge.model.problem import Case
from judge.model.result import Verdict
from judge.problem.lookup import find_problem
from judge.report.json_report import print_document
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.search import outcome_json, show_outcome
from judge.report.verdicts import show_next_steps, show_result
from judge.workflows.data.install import require_writable
from judge.workflows.oracle import SolutionFailed
from judge.workflows.search.stress import Outcome, stress


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shared.add_problem(parser)
    add("solution", metavar="SOLUTION", help="a file, a folder, or - for stdin")
    add("--time", metavar="TIME", type=shared.duration, default=20, help="to search (default: 20s)")
    add("--seed", metavar="N", type=shared.seed, help="repeat an earlier search")
    add("--against", metavar="FILE", help="the oracle, instead of the reference")
    add("--no-stored", action="store_true", help="skip the stored cases")
    add("--debug", action="store_true", help="build C and C++ with sanitizers")
    add("--save", action="store_true", help="keep the find in the problem's cases/")
    shared.add_language(parser)
    shared.add_json(parser)
    shared.add_running(parser, limits=True)


def _repeat_command(options: Namespace, seed: int) -> str:
    words = [options.problem, options.solution, "--seed", str(seed), *shared.given_flags(options)]
    words += ["--against", options.against] if options.against else []
    words += [
        flag
        for flag, is_set in (("--no-stored", options.no_stored), ("--debug", options.debug))
        if is_set
    ]
    return shlex.join(["judge", "stress", *words])


def execute(options: Namespace) -> int:
    problem = find_problem(options.problem)
    if options.save:
        require_writable(problem)
    seed = int.from_bytes(os.urandom(2)) if options.seed is None else options.seed
    screen = Screen(errors=options.json)
    with shared.open_services(options) as services:
        solution = shared.read_solution(services.languages, options.solution, options.language)
        oracle = None
        if options.against:
            oracle = read_source(services.languages, Path(options.against))
        elif problem.reference:
            oracle = read_reference(services.languages, problem)
        try:
            with Progress("building") as progress:
                outcome = stress(
                    services,
                    problem,
                    solution,
                    oracle,
                    seed=seed,
                    seconds=options.time,
                    stored=not options.no_stored,
                    progress=progress,
                )
        except SolutionFailed as failed:
            result = failed.result
            show_result(screen, result)
            if result.verdict is not Verdict.CE or result.solution != solution.name:
                raise JudgeFailure(f"the oracle {result.solution} failed.") from None
            if options.json:
                found = {"verdict": result.verdict, "message": result.message}
                print_document(outcome_json(Outcome(seed)) | found)
            return FAILED
    find = outcome.find
    finds = []
    if find and options.save and find.expected is None:
        screen.note("The find was not saved, since no oracle gave its answer.", "warning")
    elif find and options.save and find.expected is not None:
        finds = [Case("", find.given, find.expected)]
    paths, code = keep_cases(problem, "found", finds)
    saved = paths[0] if paths else None
    if options.json:
        extra = {"saved": saved and str(saved), "sandbox": sandbox_json(services.pool.gaps)}
        print_document(outcome_json(outcome) | extra)
    else:
        show_outcome(screen, outcome)
        if find:
            screen.say()
            show_next_steps(screen, [("Repeat this search", _repeat_command(options, seed))])
        if saved:
            screen.say(("saved ", "green"), os.path.relpath(saved), indent=2)
        screen.sandbox_warning(services.pool.gaps)
    return INTERRUPTED if outcome.interrupted else max(code, FAILED if find else OK)
