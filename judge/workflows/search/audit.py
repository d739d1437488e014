"""Measures a problem's data by how many mutants of its right solutions it catches."""

import math
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, partial

from judge.grading.kept_solutions import read_kept
from judge.grading.services import Services
from judge.languages.source import Source
from judge.model.errors import BadInput, MissingToolchain, UnknownLanguage
from judge.model.problem import Case, Problem
from judge.support.parallel import map_in_order
from judge.support.text import content
from judge.workflows import Progress
from judge.workflows.data.validate import Validator
from judge.workflows.oracle import SolutionFailed
from judge.workflows.search.candidates import Candidates
from judge.workflows.search.code.outline import Mutant, evenly
from judge.workflows.search.covering import Miss, covering
from judge.workflows.search.feedback import Trial
from judge.workflows.search.gaps import (
    Gap,
    lopsided_answers,
    missing_answers,
    slower_inputs,
    untaken_branches,
)
from judge.workflows.search.guided import MAX_PARENT_BYTES, ROUND, GuidedSearch
from judge.workflows.search.instrumented import can_be_read
from judge.workflows.search.minimise import shrunk
from judge.workflows.search.mutant_runs import Baseline, MutantRunner
from judge.workflows.search.observed import small_inputs

EXPLORED = 8
"""Times as many inputs are searched as each surviving mutant is tried on."""
EXPLORING_SHARE = 0.35
MAX_LARGE_BYTES = 60_000_000
CHEAP_SECONDS = 0.01
CHEAP_BYTES = 50_000
SHRINK_SECONDS = 3
BATCH = 5


@dataclass
class Audit:
    inputs: int
    caught: int = 0
    missed: list[Miss] = field(default_factory=list)
    undecided: list[tuple[str, Mutant]] = field(default_factory=list)
    unfinished: int = 0
    """How many of those the time did not allow to try on everything."""
    gaps: list[Gap] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    covering: list[Baseline] = field(default_factory=list)
    """Few inputs that together expose the missed mutants and close the gaps."""


def _by_cost(baselines: list[Baseline], quickest: float) -> tuple[list[Baseline], list[Baseline]]:
    """The cheap ones as they come, and the others from the quickest up."""
    cheap, costly = list[Baseline](), list[Baseline]()
    for baseline in baselines:
        given = baseline.case.input
        size = len(given) if isinstance(given, bytes) else given.stat().st_size
        is_cheap = size <= CHEAP_BYTES and baseline.cpu <= 2 * quickest + CHEAP_SECONDS
        (cheap if is_cheap else costly).append(baseline)
    return cheap, sorted(costly, key=lambda baseline: baseline.cpu)


class _Auditor:
    """Of one solution. What is cheap comes first, since the time may run out."""

    def __init__(
        self,
        runner: MutantRunner,
        search: GuidedSearch,
        jobs: int,
        seconds: float,
        progress: Progress,
    ) -> None:
        self.runner, self.search, self.jobs, self.progress = runner, search, jobs, progress
        self.seconds, self.deadline = seconds, time.monotonic() + seconds
        self.is_valid = cache(self._is_valid)
        self.unfinished: set[Mutant] = set()
        self.failing_input: str | None = None

    def _is_valid(self, baseline: Baseline) -> bool:
        return self.search.is_valid(content(baseline.case.input), content(baseline.case.answer))

    def explore(self, inputs: int) -> tuple[list[Baseline], list[Baseline]]:
        """The pool's inputs, and all the others."""
        self.progress.begin("fresh inputs", EXPLORED * inputs)
        stop, rounds = time.monotonic() + EXPLORING_SHARE * self.seconds, EXPLORED * inputs // ROUND
        found, room = dict[bytes, Baseline](), MAX_LARGE_BYTES
        for step in self.search.rounds(self.runner.baseline_of):
            self.progress.advance()
            if step and step[1] and len(step[0].given) <= room:
                found[step[0].given], room = step[1], room - len(step[0].given)
            elif step and not step[1] and not self.failing_input:
                self._note_failure(step[0])
            rounds -= not step
            if rounds < 0 or time.monotonic() > stop:
                break
        held = (found.pop(trial.given, None) for trial in self.search.pool.trials)
        return list(filter(None, held)), list(found.values())

    def _note_failure(self, trial: Trial) -> None:
        if (
            trial.oracle
            and trial.oracle.is_too_slow
            and trial.cpu < self.runner.observed.solution.limits.time
        ):
            return
        try:
            if self.search.is_valid(trial.given, b""):
                self.runner.oracle.answer(Case("input", trial.given, b""))
        except SolutionFailed as failed:
            start = trial.given[:200].decode(errors="replace").rstrip() + "..." * (
                len(trial.given) > 200
            )
            self.failing_input = (
                f"gets {failed.result.verdict} on an input that the grammar allows:\n{start}"
            )

    def failures(
        self,
        title: str,
        mutants: Iterable[Mutant],
        baselines: Sequence[Baseline],
        *,
        are_fresh: bool = False,
        share: float = 1,
    ) -> dict[Mutant, Baseline]:
        """In that share of the time that is left. All advance together, a few inputs at a time."""
        left, found, now = list(mutants), dict[Mutant, Baseline](), time.monotonic()
        stop = now + share * max(self.deadline - now, self.seconds / 10)
        batches = [baselines[start : start + BATCH] for start in range(0, len(baselines), BATCH)]
        self.progress.begin(title, len(batches))

        def first(batch: Sequence[Baseline], mutant: Mutant) -> Baseline | None:
            for baseline in batch:
                if time.monotonic() > stop:
                    self.unfinished.add(mutant)
                    break
                if self.runner.fails(mutant, baseline) and (
                    not are_fresh or self.is_valid(baseline)
                ):
                    return baseline
            return None

        for batch in batches:
            results = zip(left, map_in_order(partial(first, batch), left, self.jobs), strict=True)
            found |= {mutant: baseline for mutant, baseline in results if baseline}
            left = [mutant for mutant in left if mutant not in found]
            self.progress.advance(f"{len(left)} left")
        return found

    def _shrunk(self, mutant: Mutant, baseline: Baseline, seconds: float) -> Baseline:
        best = baseline

        def still_fails(given: bytes) -> bool:
            nonlocal best
            smaller = self.runner.baseline_of(self.search.observe_small(Trial(given)))
            is_better = smaller and self.runner.fails(mutant, smaller) and self.is_valid(smaller)
            best = smaller if smaller and is_better else best
            return bool(is_better)

        shrunk(self.search, content(baseline.case.input), still_fails, seconds)
        is_still_large = len(content(best.case.input)) > CHEAP_BYTES
        return baseline if is_still_large and baseline.recipe else best

    def misses(self, exposed: dict[Mutant, Baseline]) -> list[Miss]:
        """An input that was shrunk for one mutant is tried for the next before its own."""
        self.progress.begin("shrinking", len(exposed))
        runner, found, small = self.runner, [], list[Baseline]()
        stop = max(self.deadline, time.monotonic() + self.seconds / 8)
        for number, (mutant, own) in enumerate(
            sorted(exposed.items(), key=lambda pair: len(content(pair[1].case.input)))
        ):
            self.progress.advance(f"line {mutant.line}")
            best = runner.first_failure(mutant, small)
            if not best:
                share = 3 * (stop - time.monotonic()) / (len(exposed) - number + 2)
                best = self._shrunk(mutant, own, min(SHRINK_SECONDS, share))
            confirmed = (
                each
                for each in dict.fromkeys((best, own))
                if runner.fails(mutant, each, is_final=True)
            )
            if baseline := next(confirmed, None):
                found.append(Miss(runner.source.name, mutant, baseline))
                small += (
                    [baseline]
                    if baseline not in small
                    and len(content(baseline.case.input)) <= MAX_PARENT_BYTES
                    else []
                )
        return sorted(found, key=lambda miss: miss.mutant.line)

    def _sift(
        self, stored: list[Baseline], inputs: int, samples: Iterable[Case]
    ) -> tuple[set[Mutant], dict[Mutant, Baseline], list[Baseline]]:
        """The mutants that are caught, those that only a fresh input exposes, and all of those."""
        quickest = min((each.cpu for each in stored), default=0)
        cheap, costly = _by_cost(stored, quickest)
        cheap.sort(key=lambda each: -sum(map(bool, each.counts or ())))
        costly[1:1] = [costly.pop()] if costly else []
        left, caught = list(self.runner.mutants), set[Mutant]()
        caught.update(self.failures("mutants on the cases", left, cheap))
        unsure = set(self.unfinished)
        self.search.start_from(small_inputs(samples))
        pool, others = self.explore(inputs)
        small, large = _by_cost(others, quickest)
        tried = [*pool, *evenly(small, max(0, inputs - len(pool)))]
        left = [mutant for mutant in left if mutant not in caught]
        exposed = self.failures("survivors on fresh inputs", left, tried, are_fresh=True, share=0.6)
        left = [mutant for mutant in left if mutant not in exposed]
        caught.update(self.failures("survivors on the large cases", left, costly, share=0.6))
        left = [mutant for mutant in left if mutant not in caught]
        exposed |= self.failures(
            "survivors on large inputs", left, large, are_fresh=True, share=0.7
        )
        # Whatever the time, a miss is reported only if it passes every case.
        caught.update(
            self.failures("misses on the cases", unsure & exposed.keys(), cheap, share=math.inf)
        )
        caught.update(self.failures("misses on the large cases", exposed, costly, share=math.inf))
        return caught, {m: own for m, own in exposed.items() if m not in caught}, [*pool, *others]

    def add_to(self, audit: Audit, problem: Problem, *, is_first: bool) -> None:
        runner = self.runner
        self.progress.begin("the cases")
        stored = list(map_in_order(runner.baseline, problem.cases, self.jobs))
        samples = (case for case in problem.cases if case.is_sample)
        caught, exposed, fresh = self._sift(stored, audit.inputs, samples)
        missed = self.misses(exposed)
        decided = {*caught, *(miss.mutant for miss in missed)}
        audit.caught += len(caught)
        audit.missed += missed
        audit.undecided += (
            (runner.source.name, each) for each in runner.mutants if each not in decided
        )
        audit.unfinished += len(self.unfinished - decided)
        found = [*untaken_branches(runner, stored, fresh, self.is_valid)]
        if is_first and problem.is_one_run:
            found += lopsided_answers(stored, fresh, self.is_valid)
            found += missing_answers(stored, fresh, self.is_valid)
        found += slower_inputs(runner, stored, fresh, self.is_valid)
        if self.failing_input:
            found.append(Gap("failure", self.failing_input, (), runner.source.name))
        audit.gaps += found
        audit.covering += covering(runner, missed, found, audit.covering, len(problem.cases))


def _sources(services: Services, problem: Problem, audit: Audit) -> list[Source]:
    sources = []
    for solution in (each for each in problem.solutions if each.is_accepted):
        try:
            source = read_kept(services.languages, problem, solution)
            if can_be_read(source):
                services.builder.toolchain(source.language)
                sources.append(source)
            else:
                audit.notes.append(f"{source.name} was not mutated.")
        except (MissingToolchain, UnknownLanguage) as missing:
            audit.notes.append(f"{solution.path.name} was not mutated: {missing.message}")
    if not sources:
        reasons = "".join(f" {note}" for note in audit.notes)
        raise BadInput(
            f"{problem.slug} has no accepted solution in Python, C, C++ or Java to mutate.{reasons}"
        )
    return sources


def audit(
    services: Services,
    problem: Problem,
    *,
    seed: int,
    inputs: int,
    seconds: float,
    progress: Progress,
) -> Audit:
    """Raises SolutionFailed if an unchanged solution does not pass."""
    found, grader, deadline = Audit(inputs), services.grader, time.monotonic() + seconds
    sources = _sources(services, problem, found)
    for number, source in enumerate(sources):
        progress.begin(f"building {source.name}")
        with ExitStack() as stack:
            candidates = Candidates(services, problem, seed, stack, [source.files[source.entry]])
            if not (result := grader.grade(problem, source)).accepted:
                raise SolutionFailed(result)
            runner = MutantRunner(grader, problem, source, stack)
            search = GuidedSearch(candidates, Validator(problem, services), grader, runner.observed)
            share = max(deadline - time.monotonic(), seconds / 4) / (len(sources) - number)
            _Auditor(runner, search, grader.jobs, share, progress).add_to(
                found, problem, is_first=not number
            )
    return found
