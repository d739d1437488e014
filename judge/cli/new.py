"""Make a small working problem to edit, in the nearest problems/ or in a new one here.

examples:
  judge new two-sum
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.cli import OK
from judge.cli.options import open_grader
from judge.problem.lookup import local_library
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.verdicts import show_next_steps
from judge.workflows.scaffold import create_problem


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="its folder's name")


def execute(options: Namespace) -> int:
    slug = options.slug
    with open_grader(options) as grader, Progress(slug) as progress:
        written = create_problem(grader, local_library() or Path.cwd() / "problems", slug, progress)
    screen = Screen()
    for path in written:
        screen.say(("made ", "green"), os.path.relpath(path), wrap=False)
    screen.say()
    show_next_steps(screen, [("Edit these, and then", f"judge gen {slug} && judge check {slug}")])
    return OK
