"""Starts the parts that judging needs, for a command to hand on as each of them is wanted."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from judge.grading.building import GradingOptions, SolutionBuilder
from judge.grading.grader import Grader
from judge.grading.helpers import Helpers
from judge.grading.pictures import Pictures
from judge.languages.builder import Builder
from judge.languages.table import Languages
from judge.model.errors import JudgeFailure
from judge.sandbox.pool import Pool, available_cores


class Services(NamedTuple):
    options: GradingOptions
    pool: Pool
    languages: Languages
    builder: Builder
    helpers: Helpers
    grader: Grader
    pictures: Pictures


@contextmanager
def start_services(options: GradingOptions) -> Iterator[Services]:
    with Pool(options.jobs or available_cores()) as pool:
        if options.require_sandbox and pool.gaps:
            raise JudgeFailure(
                "the sandbox is required, but here it is partial: "
                f"{'; '.join(pool.gaps)}. 'judge doctor' says more."
            )
        builder = Builder(pool)
        helpers = Helpers(pool, builder, confines_all=options.untrusted)
        solutions = SolutionBuilder(pool, builder, helpers, options)
        grader = Grader(solutions, helpers, builder.languages, pool.jobs)
        yield Services(
            options, pool, builder.languages, builder, helpers, grader, Pictures(helpers)
        )
