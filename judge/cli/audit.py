"""Mutate the accepted Python solutions, and see whether the cases catch each mutant.

examples:
  judge audit king
  judge audit king --samples-only
  judge audit two-sum --save      add cases that catch the missed ones
"""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from judge.cli import FAILED, OK
from judge.cli import options as shared
from judge.cli.saving import keep_cases
from judge.model.errors import JudgeFailure
from judge.model.json_form import sandbox_json
from judge.problem.lookup import find_problem
from judge.report.json_report import print_document
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.search import audit_json, show_audit
from judge.report.verdicts import show_result
from judge.workflows.data.install import require_writable
from judge.workflows.oracle import SolutionFailed
from judge.workflows.search.audit import audit


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shared.add_problem(parser)
    add("--samples-only", action="store_true", help="audit the samples alone")
    inputs = shared.number(int, 1, 1_000_000)
    add("--inputs", metavar="N", type=inputs, default=600, help="for each survivor (default: 600)")
    add("--seed", metavar="N", type=shared.seed, default=0, help="search other inputs")
    add("--save", action="store_true", help="add the fewest cases that catch the missed ones")
    add("--verbose", action="store_true", help="show every mutant that was not caught")
    shared.add_json(parser)
    shared.add_running(parser)


def execute(options: Namespace) -> int:
    problem = find_problem(options.problem)
    if options.save:
        require_writable(problem)
    if options.samples_only:
        samples = tuple(case for case in problem.cases if case.is_sample)
        problem = replace(problem, cases=samples, scoring=None)
    screen = Screen(errors=options.json)
    search = {"seed": options.seed, "inputs": options.inputs, "cover": options.save}
    try:
        with shared.open_services(options) as services, Progress("building") as progress:
            found = audit(services, problem, progress=progress, **search)
    except SolutionFailed as failed:
        show_result(screen, failed.result)
        raise JudgeFailure(f"{failed.result.solution} fails even unchanged.") from None
    saved, code = keep_cases(problem, "audit", found.covering)
    if options.json:
        extra = {"saved": list(map(str, saved)), "sandbox": sandbox_json(services.pool.gaps)}
        print_document({"problem": problem.slug, **audit_json(found), **extra})
    else:
        show_audit(screen, problem.slug, found, verbose=options.verbose)
        for path in saved:
            screen.say(("saved ", "green"), os.path.relpath(path))
        screen.sandbox_warning(services.pool.gaps)
    return max(code, FAILED if found.missed else OK)
