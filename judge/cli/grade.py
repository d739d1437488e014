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
from judge.grading.grader import Grader
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.records import Record, result_from_record
from judge.problem.lookup import find_problem, known_folders, names_of
from judge.report.batch import batch_tally, show_batch, write_csv
from judge.report.json_report import print_records
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.webpage import Entry, write_page
from judge.workflows.batch import Batch, Examiner, LocalExaminer, scoreboard
from judge.workflows.journal import Journal, default_journal
from judge.workflows.placement import (
    Placer,
    Submission,
    Unplaced,
    doubtful_authors,
    find_submissions,
)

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
    grader: Grader, options: Namespace
) -> tuple[list[Submission], list[Unplaced], dict[str, Problem]]:
    if not options.folder.is_dir():
        raise BadInput(f"{options.folder}: no such folder. For one file, use 'judge run'.")
    only = find_problem(options.problem) if options.problem else None
    folders = [only.folder] if only else known_folders()
    names = {folder.name: list(names_of(folder)) for folder in folders}
    top = options.folder.resolve().name
    placer = Placer(names, only=only.slug if only else None, top=top, level=options.author_level)
    found = list(find_submissions(options.folder, placer, grader.languages))
    submissions = [each for each in found if isinstance(each, Submission)]
    unplaced = [each for each in found if isinstance(each, Unplaced)]
    if not submissions:
        examples = "".join(f"\n  {path}: {reason}" for path, reason in unplaced[:5])
        advice = "Put a problem's name or number in each path, or give --problem."
        raise BadInput(f"{options.folder}: no solution could be placed. {advice}{examples}")
    slugs = sorted({each.problem for each in submissions})
    return submissions, unplaced, {s: grader.settled(only or find_problem(s)) for s in slugs}


def _examiner(
    grader: Grader, problems: Mapping[str, Problem], options: Namespace, stack: ExitStack
) -> Examiner:
    if not options.cluster:
        return LocalExaminer(grader, problems)
    try:
        from judge.workflows.cluster import ClusterExaminer
    except ModuleNotFoundError:
        raise BadInput("--cluster needs Dask: install judge with its [cluster] extra.") from None
    settings = shared.settings_from(options)
    return stack.enter_context(ClusterExaminer(options.cluster, settings, problems))


def _entries(records: Iterable[Record]) -> Iterator[Entry]:
    for record in records:
        remarks = "reused" * record["reused"], record.get("worker", "")
        yield Entry(result_from_record(record), record["author"], " ".join(filter(None, remarks)))


def execute(options: Namespace) -> int:
    settings = shared.settings_from(options)
    with ExitStack() as stack:
        # With a cluster it is the workers' protection that matters.
        local = settings._replace(require_sandbox=settings.require_sandbox and not options.cluster)
        grader = stack.enter_context(Grader(local))
        journal = stack.enter_context(Journal(options.journal or default_journal(options.folder)))
        with Progress("finding solutions") as progress:
            submissions, unplaced, problems = _find(grader, options)
            examiner = _examiner(grader, problems, options, stack)
            batch = Batch(
                grader, examiner, problems, options.folder, journal, all_cases=options.all
            )
            try:
                standings = batch.run(submissions, options.fresh, progress)
            except KeyboardInterrupt:
                again = "without --fresh it" if options.fresh else "the same command"
                raise KeyboardInterrupt(f"the results are kept, and {again} resumes.") from None
        board = scoreboard(standings)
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
        heading = options.folder.resolve().name, batch_tally(standings)
        entries = _entries(batch.records(standings))
        code = max(
            shared.exit_code(each.verdict for each in standings),
            shared.write_report(
                options.csv, lambda path: write_csv(path, batch.records(standings), unplaced)
            ),
            shared.write_report(
                options.html, lambda path: write_page(path, *heading, notes + left, board, entries)
            ),
        )
        if options.json:
            print_records(
                batch.records(standings),
                scoreboard=[
                    {"rank": r, "author": a, "total": total} for r, a, total, _ in board.rows
                ],
                unplaced=[each._asdict() for each in unplaced],
            )
            if journal.trouble:
                Screen(errors=True).note(journal.trouble, "warning")
        else:
            screen = Screen()
            show_batch(screen, board, standings, unplaced)
            for note in notes:
                screen.note(note, "warning")
    return code
