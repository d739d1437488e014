"""Make a small working problem to edit, in the nearest problems/ or a new one.

examples:
  judge new two-sum
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.cli import OK
from judge.cli.options import open_services
from judge.problem.lookup import bundled_library, local_library
from judge.report.progress import Progress
from judge.report.screen import Screen
from judge.report.verdicts import show_next_steps
from judge.workflows.exchange.new import create_problem


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="its folder's name")


def execute(options: Namespace) -> int:
    slug = options.slug
    is_bundled = (bundled_library() / slug).is_dir()
    with open_services(options) as services, Progress(slug) as progress:
        written = create_problem(
            services, local_library() or Path.cwd() / "problems", slug, progress
        )
    screen = Screen()
    for path in written:
        screen.say(("made ", "green"), os.path.relpath(path), wrap=False)
    if is_bundled:
        screen.note(f"Here, '{slug}' now means this problem and not the bundled puzzle.")
    screen.say()
    show_next_steps(
        screen,
        [
            (
                "Edit the spec, the statement and the solutions, and then",
                f"judge gen {slug} && judge check {slug}",
            )
        ],
    )
    return OK
