"""Grades many submissions over one pool or one cluster, reusing what a journal still holds."""

import json
import os
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from judge import __version__
from judge.grading.grader import Grader
from judge.languages.source import Source, read_source
from judge.languages.table import Language
from judge.model.errors import BadInput, JudgeError, JudgeFailure, MissingToolchain, Unreadable
from judge.model.problem import Problem
from judge.model.records import Record, result_to_record
from judge.model.result import Result, Verdict
from judge.problem.manifest import file_hash
from judge.support.cache import digest
from judge.support.threads import for_each, map_in_order
from judge.workflows import Progress
from judge.workflows.journal import Journal
from judge.workflows.placement import Submission


class ExaminerGone(JudgeFailure):
    """No further submission can be graded."""


class Examiner(Protocol):
    """Where the grading happens."""

    width: int
    """How many submissions to hand it at once."""

    def setup_of(self, language: Language) -> str:
        """Changes whenever its toolchain or its protection does."""

    def grade(self, problem: str, source: Source, all_cases: bool) -> Record: ...


class LocalExaminer:
    def __init__(self, grader: Grader, problems: Mapping[str, Problem]) -> None:
        self._grader, self._problems = grader, problems
        self.width = grader.pool.jobs

    def setup_of(self, language: Language) -> str:
        try:
            return digest(self._grader.builder.toolchain(language).identity, self._grader.pool.gaps)
        except MissingToolchain:
            return ""

    def grade(self, problem: str, source: Source, all_cases: bool) -> Record:
        result = self._grader.grade(self._problems[problem], source, all_cases=all_cases, threads=1)
        return result_to_record(result)


class Standing(NamedTuple):
    """What is kept in memory about each submission."""

    submission: Submission
    verdict: Verdict
    points: float | None
    reused: bool
    packed_record: bytes
    """Its own copy, since another run may be writing to the same journal."""


def _hashes(path: Path | bytes | None) -> Iterator[object]:
    if not isinstance(path, Path):
        yield path
    else:
        files = sorted(path.rglob("*")) if path.is_dir() else [path]
        yield from ((file.name, file_hash(file, "verbatim")) for file in files)


def _fingerprint(grader: Grader, problem: Problem) -> str:
    """Of all that a verdict depends on, wherever the problem is kept."""
    helpers = (*problem.checkers, *([problem.interactor] if problem.interactor else []))
    programs = [(h.protocol, h.full_score, grader.tools.source(problem, h).files) for h in helpers]
    cases = [
        (
            replace(c, input=b"", answer=b"", files=None),
            *map(list, map(_hashes, (c.input, c.answer, c.files))),
        )
        for c in problem.cases
    ]
    includes = {name: list(_hashes(path)) for name, path in problem.includes.items()}
    rules = (
        problem.comparison,
        problem.passes,
        problem.scoring,
        problem.languages,
        problem.constants,
    )
    return digest(cases, programs, includes, rules, problem.source_limit)


class Batch:
    def __init__(
        self,
        grader: Grader,
        examiner: Examiner,
        problems: Mapping[str, Problem],
        top: Path,
        journal: Journal,
        *,
        all_cases: bool,
    ) -> None:
        self._grader, self._examiner, self._problems = grader, examiner, problems
        self._top, self._journal, self._all_cases = top, journal, all_cases
        self._fingerprints = {slug: _fingerprint(grader, each) for slug, each in problems.items()}
        self._setups: dict[str, str] = {}
        self.gaps: set[str] = set()
        """In the protection under which any of the results was reached."""
        self.errors: dict[str, str] = {}
        """Each judge error, with the first submission that met it."""

    def _read(self, submission: Submission) -> Source:
        source = read_source(self._grader.languages, self._top / submission.path)
        return source._replace(name=submission.path)

    def _basis(self, slug: str, source: Source) -> str:
        """Changes whenever the verdict might."""
        problem, own = self._problems[slug], source.language
        rows = own, self._grader.languages.named(problem.runs_with.get(own.id, own.id))
        for language in rows:
            if language.id not in self._setups:
                self._setups[language.id] = self._examiner.setup_of(language)
        setups = [self._setups[language.id] for language in rows]
        limits = self._grader.limits_for(problem, own)
        judging = self._fingerprints[slug], limits, setups, self._all_cases
        return digest(__version__, source.files, judging)

    def _standing(self, submission: Submission, record: Record, *, reused: bool) -> Standing:
        self.gaps.update(record["sandbox"]["gaps"])
        if record["verdict"] == Verdict.JE:
            self.errors.setdefault(record["message"][:300], submission.path)
        points = record["score"] and record["score"]["points"]
        packed = zlib.compress(json.dumps(record).encode(), 1)
        return Standing(submission, Verdict(record["verdict"]), points, reused, packed)

    def _reused(self, submission: Submission) -> Standing | None:
        with suppress(JudgeError, OSError):  # grading it will say what is wrong
            if self._journal.has(submission.path):
                basis = self._basis(submission.problem, self._read(submission))
                if record := self._journal.get(submission.path, basis):
                    return self._standing(submission, record, reused=True)
        return None

    def _unjudged(self, submission: Submission, verdict: Verdict, error: Exception) -> Record:
        problem = self._problems[submission.problem]
        message = str(error).replace(f"{self._top}{os.sep}", "")
        result = Result(problem.slug, submission.path, "", verdict, message, problem.limits)
        return result_to_record(result)

    def _record(self, submission: Submission) -> Record:
        """Only what is in the submission's own files can make it CE."""
        try:
            source = self._read(submission)
        except (Unreadable, OSError) as error:
            return self._unjudged(submission, Verdict.JE, error)
        except (BadInput, UnicodeError) as error:
            return self._unjudged(submission, Verdict.CE, error)
        try:
            basis = self._basis(submission.problem, source)
            record = self._examiner.grade(submission.problem, source, self._all_cases)
        except ExaminerGone:
            raise
        except (JudgeError, OSError, UnicodeError) as error:
            return self._unjudged(submission, Verdict.JE, error)
        if Verdict.JE not in (record["verdict"], *(case["verdict"] for case in record["cases"])):
            self._journal.put(submission.path, basis, record)
        return record

    def run(
        self, submissions: Sequence[Submission], fresh: bool, progress: Progress
    ) -> list[Standing]:
        progress.begin("reading the journal")
        standings = map_in_order(lambda each: None if fresh else self._reused(each), submissions, 1)
        pending = [index for index, standing in enumerate(standings) if standing is None]
        progress.begin("grading", len(pending))

        def grade(index: int) -> None:
            standings[index] = self._standing(
                submissions[index], self._record(submissions[index]), reused=False
            )
            progress.advance(submissions[index].path)

        for_each(grade, pending, self._examiner.width)
        return list(filter(None, standings))

    def records(self, standings: Sequence[Standing]) -> Iterator[Record]:
        for each in standings:
            record = json.loads(zlib.decompress(each.packed_record))
            yield record | {"author": each.submission.author, "reused": each.reused}


class Scoreboard(NamedTuple):
    problems: list[str]
    rows: list[tuple[int, str, float, dict[str, Standing]]]
    """Rank, author, total, and the best submission for each problem."""
    by_points: bool


def scoreboard(standings: Sequence[Standing]) -> Scoreboard:
    """If any problem has points the total is in points, with 100 for a pass without them."""
    by_points = any(each.points is not None for each in standings)

    def worth(each: Standing) -> float:
        passed = (each.verdict is Verdict.AC) * (100 if by_points else 1)
        return passed if each.points is None else each.points

    best: dict[str, dict[str, Standing]] = {}
    for each in standings:
        own, slug = best.setdefault(each.submission.author, {}), each.submission.problem
        own[slug] = max(
            own.get(slug, each), each, key=lambda s: (worth(s), s.verdict is Verdict.AC)
        )
    totals = {author: sum(map(worth, own.values())) for author, own in best.items()}
    rows: list[tuple[int, str, float, dict[str, Standing]]] = []
    for place, author in enumerate(sorted(best, key=lambda name: (-totals[name], name)), 1):
        rank = rows[-1][0] if rows and rows[-1][2] == totals[author] else place
        rows.append((rank, author, totals[author], best[author]))
    return Scoreboard(sorted({each.submission.problem for each in standings}), rows, by_points)
