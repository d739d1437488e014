"""Grade every solution in a tree. Problem and author come from each path.

The same command resumes after an interruption, and grades only what changed.

examples:
  judge grade class/     holding NAME/king.py, king/NAME.cpp, ...
  judge grade class/ --csv marks.csv --html report.html
  judge grade generated/ --problem king --cluster tcp://HOST:8786
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from judge.cli import options as shared
from judge.cli.saving import write_report
from judge.grading.services import Services, start_services
from judge.languages.table import Languages
from judge.model.errors import BadInput
from judge.model.json_form import JsonObject, result_from_json
from judge.model.problem import Problem
from judge.problem.lookup import find_problem, known_folders, names_of
from judge.report.batch import batch_tally, show_batch, write_csv
from judge.report.json_report import print_records
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.webpage import PageRow, write_page
from judge.workflows.batch.grading import Batch, LocalGrader, SubmissionGrader
from judge.workflows.batch.journal import Journal, default_journal
from judge.workflows.batch.placement import (
    Placer,
    Submission,
    Unplaced,
    doubtful_authors,
    find_submissions,
)
from judge.workflows.batch.scoreboard import scoreboard

MAX_NOTES = 50


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="the tree of solutions")
    add("--problem", metavar="NAME", help="the problem that all of them solve")
    level = shared.number(int, 1, 100)
    add("--author-level", metavar="N", type=level, default=0, help="part N of a path is its author")
    add("--all", action="store_true", help="go on after a solution's first failing case")
    add("--fresh", action="store_true", help="reuse nothing from the journal")
    add("--journal", metavar="FILE", type=shared.output_file, help="where to keep the results")
    add("--cluster", metavar="ADDRESS", help="grade on this Dask scheduler's workers")
    shared.add_json(parser)
    add("--csv", metavar="FILE", type=shared.output_file, help="also write a spreadsheet")
    shared.add_html(parser)
    shared.add_running(parser, limits=True)


def _find(
    languages: Languages, options: Namespace
) -> tuple[list[Submission], list[Unplaced], dict[str, Problem]]:
    if not options.folder.is_dir():
        raise BadInput("no such folder. For one file, use 'judge run'.", options.folder)
    only = find_problem(options.problem) if options.problem else None
    folders = [only.folder] if only else known_folders()
    names = {folder.name: list(names_of(folder)) for folder in folders}
    top = options.folder.resolve().name
    placer = Placer(names, only=only.slug if only else None, top=top, level=options.author_level)
    found = list(find_submissions(options.folder, placer, languages))
    submissions = [each for each in found if isinstance(each, Submission)]
    unplaced = [each for each in found if isinstance(each, Unplaced)]
    if not submissions:
        examples = "".join(f"\n  {path}: {reason}" for path, reason in unplaced[:5])
        advice = "Put a problem's name or number in each path, or give --problem."
        raise BadInput(f"no solution could be placed. {advice}{examples}", options.folder)
    slugs = sorted({each.problem for each in submissions})
    return submissions, unplaced, {s: only or find_problem(s) for s in slugs}


def _grader(
    services: Services, problems: Mapping[str, Problem], options: Namespace, stack: ExitStack
) -> SubmissionGrader:
    if not options.cluster:
        return LocalGrader(services, problems)
    try:
        from judge.workflows.batch.cluster import ClusterGrader
    except ModuleNotFoundError:
        raise BadInput("--cluster needs Dask: install judge with its [cluster] extra.") from None
    settings = shared.grading_options(options)
    return stack.enter_context(ClusterGrader(options.cluster, settings, problems))


def _entries(records: Iterable[JsonObject]) -> Iterator[PageRow]:
    for record in records:
        remarks = ("reused" if record["reused"] else ""), record.get("worker", "")
        yield PageRow(result_from_json(record), record["author"], " ".join(filter(None, remarks)))


def execute(options: Namespace) -> int:
    settings = shared.grading_options(options)
    with ExitStack() as stack:
        # With a cluster it is the workers' protection that matters.
        local = settings._replace(require_sandbox=settings.require_sandbox and not options.cluster)
        services = stack.enter_context(start_services(local))
        journal = stack.enter_context(Journal(options.journal or default_journal(options.folder)))
        with Progress("finding solutions") as progress:
            submissions, unplaced, problems = _find(services.languages, options)
            problems = {s: services.grader.prepared(p) for s, p in problems.items()}
            grader = _grader(services, problems, options, stack)
            batch = Batch(
                services, grader, problems, options.folder, journal, all_cases=options.all
            )
            try:
                graded = batch.run(submissions, options.fresh, progress)
            except KeyboardInterrupt:
                again = "without --fresh it" if options.fresh else "the same command"
                raise KeyboardInterrupt(f"the results are kept, and {again} resumes.") from None
        board = scoreboard(graded)
        notes = [f"{slug}: {note}" for slug, problem in problems.items() for note in problem.notes]
        notes += shared.caveats(tuple(batch.gaps), options.time_scale)
        errors = list(batch.errors.items())[:MAX_NOTES]
        notes += [f"Judge error, first on {path}: {message}" for message, path in errors]
        if not options.author_level and (doubtful := doubtful_authors(submissions)):
            notes.append(
                "Counted as one author each, with one problem solved in several folders: "
                f"{', '.join(doubtful[:5])}. If that is wrong, give --author-level."
            )

        notes += filter(None, [journal.trouble])

        left = [f"Not placed: {path}: {reason}" for path, reason in unplaced[:MAX_NOTES]]
        heading = options.folder.resolve().name, batch_tally(graded)
        entries = _entries(batch.records(graded))
        code = max(
            shared.exit_code(each.verdict for each in graded),
            write_report(
                options.csv, lambda path: write_csv(path, batch.records(graded), unplaced)
            ),
            write_report(
                options.html, lambda path: write_page(path, *heading, notes + left, board, entries)
            ),
        )
        if options.json:
            print_records(
                batch.records(graded),
                scoreboard=[
                    {"rank": r, "author": a, "total": total} for r, a, total, _ in board.rows
                ],
                unplaced=[each._asdict() for each in unplaced],
            )
            if journal.trouble:
                Screen(errors=True).note(journal.trouble, "warning")
        else:
            screen = Screen()
            show_batch(screen, board, graded, unplaced)
            for note in notes:
                screen.note(note, "warning")
    return code
