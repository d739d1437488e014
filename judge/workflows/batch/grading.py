"""Grades many submissions over one pool or one cluster, reusing what a journal still holds."""

import json
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from judge import __version__
from judge.grading.helpers import Helpers
from judge.grading.scoring import groups_in
from judge.grading.services import Services
from judge.languages.source import Source, read_source, with_named_files
from judge.languages.table import Language
from judge.model.errors import BadInput, JudgeError, JudgeFailure, MissingToolchain, Unreadable
from judge.model.json_form import JsonObject, result_to_json
from judge.model.problem import Problem
from judge.model.result import Result, Verdict
from judge.support.cache import digest
from judge.support.parallel import map_in_order
from judge.support.text import file_hash
from judge.workflows import Progress
from judge.workflows.batch.journal import Journal
from judge.workflows.batch.submissions import Submission


class GraderGone(JudgeFailure):
    """No further submission can be graded."""


class SubmissionGrader(Protocol):
    """Where the grading happens."""

    width: int
    """How many submissions to hand it at once."""

    def setup_of(self, language: Language) -> str:
        """Changes whenever its toolchain or its protection does."""

    def grade(self, problem: str, source: Source, all_cases: bool) -> JsonObject: ...


class LocalGrader:
    def __init__(self, services: Services, problems: Mapping[str, Problem]) -> None:
        self._services, self._problems = services, problems
        self.width = services.pool.jobs

    def setup_of(self, language: Language) -> str:
        try:
            return digest(
                self._services.builder.toolchain(language).identity, self._services.pool.gaps
            )
        except MissingToolchain:
            return ""

    def grade(self, problem: str, source: Source, all_cases: bool) -> JsonObject:
        services, asked = self._services, self._problems[problem]
        result = services.grader.grade(asked, source, all_cases=all_cases, threads=1)
        return result_to_json(services.pictures.added_to(result, asked))


class Graded(NamedTuple):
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


def _fingerprint(helpers: Helpers, problem: Problem) -> str:
    """Of all that a verdict depends on, wherever the problem is kept."""
    graders = (group.grader for group in groups_in(problem.scoring)) if problem.scoring else ()
    declared = dict.fromkeys(filter(None, (*problem.checkers, problem.interactor, *graders)))
    programs = [(h._replace(path=Path()), helpers.source(problem, h).files) for h in declared]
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
        problem.named_files,
    )
    return digest(cases, programs, includes, rules, problem.source_limit)


class Batch:
    def __init__(
        self,
        services: Services,
        grader: SubmissionGrader,
        problems: Mapping[str, Problem],
        journal: Journal,
        *,
        all_cases: bool,
    ) -> None:
        self._languages, self._options = services.languages, services.options
        self._grader, self._problems = grader, problems
        self._journal, self._all_cases = journal, all_cases
        self._fingerprints = {
            slug: _fingerprint(services.helpers, each) for slug, each in problems.items()
        }
        self._setups: dict[str, str] = {}
        self.gaps: set[str] = set()
        """In the protection under which any of the results was reached."""
        self.errors: dict[str, str] = {}
        """Each judge error, with the first submission that met it."""

    def _read(self, submission: Submission) -> Source:
        source = read_source(self._languages, submission.location)
        return with_named_files(source, submission.modules)._replace(name=submission.path)

    def _basis(self, slug: str, source: Source) -> str:
        """Changes whenever the verdict might."""
        problem, own = self._problems[slug], source.language
        rows = own, self._languages.named(problem.runs_with.get(own.id, own.id))
        for language in rows:
            if language.id not in self._setups:
                self._setups[language.id] = self._grader.setup_of(language)
        setups = [self._setups[language.id] for language in rows]
        limits = self._options.limits_for(problem, own)
        judging = self._fingerprints[slug], limits, setups, self._all_cases
        return digest(__version__, source.files, judging)

    def _graded(self, submission: Submission, record: JsonObject, *, reused: bool) -> Graded:
        self.gaps.update(record["sandbox"]["gaps"])
        if record["verdict"] == Verdict.JE:
            self.errors.setdefault(record["message"][:300], submission.path)
        points = record["score"] and record["score"]["points"]
        packed = zlib.compress(json.dumps(record).encode(), 1)
        return Graded(submission, Verdict(record["verdict"]), points, reused, packed)

    def _reused(self, submission: Submission) -> Graded | None:
        with suppress(JudgeError, OSError):  # grading it will say what is wrong
            basis = self._basis(submission.problem, self._read(submission))
            if record := self._journal.get(submission.path, basis):
                return self._graded(submission, record, reused=True)
        return None

    def _unjudged(self, submission: Submission, verdict: Verdict, error: Exception) -> JsonObject:
        problem = self._problems[submission.problem]
        message = str(error).replace(str(submission.location), submission.path)
        result = Result(problem.slug, submission.path, "", verdict, message, problem.limits)
        return result_to_json(result)

    def _record(self, submission: Submission) -> JsonObject:
        """Only what is in the submission's own files can make it CE."""
        try:
            source = self._read(submission)
        except (Unreadable, OSError) as error:
            return self._unjudged(submission, Verdict.JE, error)
        except (BadInput, UnicodeError) as error:
            return self._unjudged(submission, Verdict.CE, error)
        try:
            basis = self._basis(submission.problem, source)
            record = self._grader.grade(submission.problem, source, self._all_cases)
        except GraderGone:
            raise
        except (JudgeError, OSError, UnicodeError) as error:
            return self._unjudged(submission, Verdict.JE, error)
        if Verdict.JE not in (record["verdict"], *(case["verdict"] for case in record["cases"])):
            self._journal.put(submission.path, basis, record)
        return record

    def run(
        self, submissions: Sequence[Submission], fresh: bool, progress: Progress
    ) -> list[Graded]:
        progress.begin("reading the journal")
        known = {each: None if fresh else self._reused(each) for each in submissions}
        pending = [each for each, reused in known.items() if not reused]
        progress.begin("grading", len(pending))

        def grade(submission: Submission) -> Graded:
            graded = self._graded(submission, self._record(submission), reused=False)
            progress.advance(submission.path)
            return graded

        known.update(zip(pending, map_in_order(grade, pending, self._grader.width), strict=True))
        return list(filter(None, known.values()))


def records_of(graded: Sequence[Graded], counted_paths: Collection[str]) -> Iterator[JsonObject]:
    for each in graded:
        record, submission = json.loads(zlib.decompress(each.packed_record)), each.submission
        counts = submission.path in counted_paths
        yield record | {"author": submission.author, "reused": each.reused, "counts": counts}
