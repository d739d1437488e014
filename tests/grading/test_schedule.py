import threading
from dataclasses import replace

import pytest

from judge.grading.exam import Exam
from judge.grading.grader import Grader, Settings
from judge.languages.source import read_source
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
    assert company[1:] == [0, 0, 0]


@pytest.mark.parametrize(
    ("spins", "verdicts", "runs"),
    [
        ([230, 5000, 230, 0, 0], ["AC", "AC"], 5),
        ([5000, 0, 0], ["AC", "AC"], 3),
        ([5000] * 9, ["TLE", "TLE"], 3),
        ([230] * 9, ["TLE", "TLE"], 6),
    ],
)
def test_a_disturbed_run_gets_more_chances(grader, monkeypatch, spins, verdicts, runs):
    attempt, left = Exam._attempt, spins.copy()

    def disturbed(self, case, stdout):
        return attempt(self, replace(case, input=b"spin %d" % left.pop(0)), stdout)

    monkeypatch.setattr(Exam, "_attempt", disturbed)
    problem = problem_of(("", "ok"), ("", "ok"), time=0.2)
    result = grader.grade(problem, misbehave(grader), all_cases=True, threads=1)
    assert ([case.verdict for case in result.cases], len(spins) - len(left)) == (verdicts, runs)
