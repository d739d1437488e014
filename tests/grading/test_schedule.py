import threading
from dataclasses import replace

import pytest

from judge.grading.decide import deserves_rerun
from judge.grading.exam import Exam
from judge.grading.grader import Grader, Settings
from judge.languages.source import read_source
from judge.model.limits import MB, Limits
from judge.sandbox.job import Stop, Usage
from judge.sandbox.runner import Runner
from tests.helpers import TESTDATA, problem_of


def misbehave(grader):
    return read_source(grader.languages, TESTDATA / "programs/misbehave.c")


@pytest.mark.parametrize("jobs", [1, 4])
def test_the_first_failure_in_order_decides(jobs):
    problem = problem_of(("nothing", "ok"), ("sleep 200", "no"), ("abort", "ok"), ("nothing", "ok"))
    with Grader(Settings(jobs=jobs)) as grader:
        first = grader.grade(problem, misbehave(grader))
        every = grader.grade(problem, misbehave(grader), all_cases=True)
    assert (first.verdict, [case.verdict for case in first.cases]) == ("WA", ["AC", "WA"])
    assert (every.verdict, [case.verdict for case in every.cases]) == (
        "WA",
        ["AC", "WA", "RE", "AC"],
    )


def test_a_failure_stops_later_cases_that_are_running(grader, monkeypatch):
    stops = []
    wait = Runner.wait

    def spy(self):
        usage = wait(self)
        stops.append(usage.stop)
        return usage

    source = misbehave(grader)
    grader.prepare(problem_of(), source)
    monkeypatch.setattr(Runner, "wait", spy)
    grader.grade(problem_of(("sleep 300", "no"), ("sleep 9000", "ok"), time=9), source)
    assert stops == ["none", "asked"]


def test_a_near_miss_is_run_again_alone(grader, monkeypatch):
    running, company = set(), []
    attempt = Exam._attempt

    def spy(self, case, stdout):
        running.add(threading.get_ident())
        if case.name == "1":
            company.append(len(running) - 1)
        try:
            return attempt(self, case, stdout)
        finally:
            running.remove(threading.get_ident())

    monkeypatch.setattr(Exam, "_attempt", spy)
    problem = problem_of(("spin 230", "ok"), *[("sleep 150", "ok")] * 5, time=0.2)
    assert grader.grade(problem, misbehave(grader), all_cases=True).verdict == "TLE"
    assert set(company[1:]) == {0}


def test_one_undisturbed_run_is_enough(grader, monkeypatch):
    attempt, spins = Exam._attempt, [230, 5000, 0]

    def disturbed(self, case, stdout):
        return attempt(self, replace(case, input=b"spin %d" % spins.pop(0)), stdout)

    monkeypatch.setattr(Exam, "_attempt", disturbed)
    assert grader.grade(problem_of(("", "ok"), time=0.2), misbehave(grader)).verdict == "AC"
    assert not spins


@pytest.mark.parametrize(
    ("limit", "times", "is_known_slow", "again"),
    [
        (1, [1.4], False, True),
        (1, [1.4], True, True),
        (1, [1.4, 0.9], False, False),
        (1, [1.4, 1.41], False, False),
        (1, [1.4, 1.2], False, True),
        (1, [1.1] * 7, False, True),
        (1, [1.1] * 8, False, False),
        (1, [1.1] * 2, True, False),
        (1, [1.51], False, True),
        (1, [1.51], True, False),
        (1, [1.51, 1.52], False, False),
        (4, [6.01], False, False),
    ],
)
def test_which_runs_are_doubtful(limit, times, is_known_slow, again):
    stops = [Stop.CPU if cpu > 1.5 * limit else Stop.NONE for cpu in times]
    runs = [Usage(stop, 0, cpu, cpu, 0, 0, False) for stop, cpu in zip(stops, times, strict=True)]
    assert deserves_rerun(runs, Limits(limit, MB), is_known_slow=is_known_slow) == again
