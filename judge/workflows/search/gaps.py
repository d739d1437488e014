"""What a problem's data lacks beside mutants that it misses, and the inputs that would mend it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from judge.support.text import content
from judge.workflows.search.answers import kinds_of, numbers_of
from judge.workflows.search.feedback import bucket
from judge.workflows.search.mutant_runs import Baseline, MutantRunner

LOPSIDED = 0.8
"""The share of cases with one answer; half of it where there are more than FEW_ANSWERS."""
FEW_ANSWERS = 4
MIN_CASES = 5
MAX_MORE_ANSWERS = 8
RARE = 0.34
"""The share of cases that take a branch, up to which it is rare."""
MAX_FOR_A_BRANCH = 7
SMALL_BYTES = 2000
MAX_KINDS = 3
MUCH = 2
"""How many times slower, or greater, something must be."""
NOISE_SECONDS = 0.05
MIN_STEPS = 100_000


class Gap(NamedTuple):
    kind: str
    """branch, rare, lopsided, answer, slow or failure."""
    message: str
    inputs: tuple[Baseline, ...] = ()
    """They would close it."""
    solution: str = ""
    line: int = 0
    code: str = ""
    site: int | None = None


IsValid = Callable[[Baseline], bool]


def _first(baselines: Iterator[Baseline], is_valid: IsValid) -> tuple[Baseline, ...]:
    return next(((each,) for each in baselines if is_valid(each)), ())


def untaken_branches(
    runner: MutantRunner, stored: Sequence[Baseline], fresh: Sequence[Baseline], is_valid: IsValid
) -> Iterator[Gap]:
    """Without those that lie inside another."""
    if not stored or not all(each.counts for each in stored):
        return
    sites, lines = runner.outline.sites, runner.outline.code.decode().split("\n")
    untaken = [
        n
        for n in sorted(runner.working_sites)
        if not any(each.counts and each.counts[n] for each in stored)
    ]
    unreached = [sites[n] for n in untaken if sites[n].form in ("block", "body") and sites[n].end]
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line.encode()) + 1)
    for number in sorted(untaken, key=lambda number: sites[number].line):
        site = sites[number]
        at = site.start or starts[site.line] - 2
        if site.branch and not any(o is not site and o.start < at <= o.end for o in unreached):
            taking = sorted(
                (each for each in fresh if each.counts and each.counts[number]),
                key=attrgetter("size"),
            )
            code = lines[site.line - 1].strip()
            yield Gap(
                "branch",
                site.branch,
                _first(iter(taking), is_valid),
                runner.source.name,
                site.line,
                code,
                number,
            )


def _lines(baseline: Baseline) -> list[bytes]:
    return content(baseline.case.answer, baseline.case.form).strip().split(b"\n", 1000)[:1000]


def _shown(answer: bytes) -> str:
    return answer[:40].decode(errors="replace")


def _behaviour(baseline: Baseline) -> set[object]:
    counts = {(site, bucket(count)) for site, count in enumerate(baseline.counts or ())}
    return {*counts, *kinds_of(content(baseline.case.answer, baseline.case.form))}


def _wording(baseline: Baseline) -> set[object]:
    """Its neighbouring words, and the letters of its answer, which count for more."""
    words, answer = (content(each).split() for each in (baseline.case.input, baseline.case.answer))
    letters = {(at, letter, n) for at, letter in enumerate(b" ".join(answer)[:8]) for n in range(8)}
    return {*pairwise(words), *letters}


def _most_varied(
    offered: Sequence[Baseline],
    features: Callable[[Baseline], set[object]],
    held: Sequence[Baseline],
    is_valid: IsValid,
) -> Iterator[Baseline]:
    """Each shows the most features that no earlier one did."""
    known = set[object]().union(*map(features, held))
    left = {each: features(each) for each in offered if each.size <= SMALL_BYTES}
    while left:
        best = max(left, key=lambda each: len(left[each] - known))
        own = left.pop(best)
        if is_valid(best):
            known |= own
            yield best


def rare_branches(
    runner: MutantRunner, stored: Sequence[Baseline], fresh: Sequence[Baseline], is_valid: IsValid
) -> Iterator[Gap]:
    """Few cases take them, and none nearly as often as a small input can."""
    if len(stored) < MIN_CASES or not all(each.counts for each in stored):
        return
    lines, told = runner.outline.code.decode().split("\n"), set[int]()
    counted = [(each, each.counts) for each in fresh if each.counts and each.size <= SMALL_BYTES]
    for number, site in enumerate(runner.outline.sites):
        usual = [each.counts[number] for each in stored if each.counts and each.counts[number]]
        if site.form == "value" or site.line in told or not 0 < len(usual) <= RARE * len(stored):
            continue
        often = [each for each, counts in counted if counts[number] > MUCH * max(usual)]
        taking = [each for each, counts in counted if counts[number] > max(usual) // 2]
        if most := _first(iter(often), is_valid):
            more = islice(_most_varied(taking, _wording, most, is_valid), MAX_FOR_A_BRANCH - 1)
            message = f"has a branch that only {len(usual)} of {len(stored)} cases take"
            code = lines[site.line - 1].strip()
            yield Gap("rare", message, (*most, *more), runner.source.name, site.line, code)
            told.add(site.line)


def lopsided_answers(
    stored: Sequence[Baseline], fresh: Sequence[Baseline], is_valid: IsValid
) -> Iterator[Gap]:
    """A case counts for the answer on nine tenths of its lines."""

    def usual(baseline: Baseline) -> bytes | None:
        [(line, times)] = Counter(lines := _lines(baseline)).most_common(1)
        return line if 10 * times >= 9 * len(lines) else None

    answers = {each: usual(each) for each in fresh}
    share = LOPSIDED if len(set(answers.values())) <= FEW_ANSWERS else LOPSIDED / 2
    counted = Counter(answer for answer in map(usual, stored) if answer is not None)
    for answer, times in counted.most_common(1):
        if len(stored) >= MIN_CASES and times >= share * len(stored):
            wanted = min(int(times / share) + 1 - len(stored), MAX_MORE_ANSWERS)
            others = _most_varied(
                [each for each in fresh if answers[each] != answer], _behaviour, stored, is_valid
            )
            message = f"{times} of {len(stored)} cases have the answer {_shown(answer)}"
            yield Gap("lopsided", message, tuple(islice(others, max(0, wanted))))


def _special_words(baseline: Baseline) -> set[bytes]:
    """Such as 0, -1 or IMPOSSIBLE, on a line of its own."""
    lines = _lines(baseline)
    return {
        line
        for line in lines
        if line in (b"0", b"-1", b"1") or (line.replace(b" ", b"").isalpha() and len(line) < 30)
    }


def missing_answers(
    stored: Sequence[Baseline], fresh: Sequence[Baseline], is_valid: IsValid
) -> Iterator[Gap]:
    known = set[bytes]().union(*map(_special_words, stored))
    holders: dict[bytes, list[Baseline]] = {}
    for baseline in fresh:
        for word in sorted(_special_words(baseline) - known):
            holders.setdefault(word, []).append(baseline)
    are_words_data = len(known) + len(holders) > 12
    for word in [each for each in holders if not are_words_data or not each[-1:].isalpha()][
        :MAX_KINDS
    ]:
        if shortest := _first(iter(sorted(holders[word], key=attrgetter("size"))), is_valid):
            yield Gap("answer", f"no case has the answer {_shown(word)}", shortest)

    def greatest(baseline: Baseline) -> int:
        return max(map(abs, numbers_of(b" ".join(_lines(baseline)))), default=0)

    most = max(map(greatest, stored), default=0)
    greater = sorted((each for each in fresh if greatest(each) > most), key=greatest, reverse=True)
    for found in _first(iter(greater), is_valid):
        if greatest(found) > MUCH * most or greatest(found) < 100:
            yield Gap(
                "answer",
                f"the greatest answer is {most:,}, but one can be {greatest(found):,}",
                (found,),
            )


def slower_inputs(
    runner: MutantRunner, stored: Sequence[Baseline], fresh: Sequence[Baseline], is_valid: IsValid
) -> Iterator[Gap]:
    """By the steps that were counted, or else by time."""

    def steps(baseline: Baseline) -> int:
        counts = zip(runner.outline.sites, baseline.counts or (), strict=False)
        return sum(count for site, count in counts if site.form != "value")

    def seconds(baseline: Baseline) -> float:
        given = content(baseline.case.input, baseline.case.form)
        return min(runner.observed.plain(given, 0, baseline.case.args).cpu for _ in range(2))

    if not stored or not all(each.counts for each in stored):
        return
    most = max(MIN_STEPS // MUCH, *map(steps, stored))
    costly = sorted((each for each in fresh if steps(each) > MUCH * most), key=steps, reverse=True)
    for found in _first(iter(costly), is_valid):
        times = steps(found) / max(1, *map(steps, stored))
        yield Gap(
            "slow",
            f"an input takes {times:,.0f} times the steps of the slowest case",
            (found,),
            runner.source.name,
        )
        return
    slowest = max(stored, key=lambda each: each.cpu)
    slower = (
        each for each in fresh if each.counts and each.cpu > MUCH * slowest.cpu + NOISE_SECONDS
    )
    for found in _first(iter(sorted(slower, key=lambda each: -each.cpu)), is_valid):
        if (own := seconds(found)) > MUCH * (usual := seconds(slowest)) + NOISE_SECONDS:
            message = f"an input takes {own:.2f} s, and the slowest case {usual:.2f} s"
            yield Gap("slow", message, (found,), runner.source.name)
