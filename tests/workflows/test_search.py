import json
import re
import shutil
import signal

import pytest

from judge.languages.source import source_from_bytes
from judge.workflows.search.mutants import mutants
from tests.helpers import (
    PUZZLES,
    ROOT,
    SPEC,
    SUM,
    judge,
    judge_json,
    problem_of,
    start_judge,
    sum_problem,
    wait_until,
    write,
)

GRAMMAR = "input: |\n  n where 1 <= n <= 50\n  a[n] where 0 <= a <= 100\n"
READ = "input(); a = list(map(int, input().split()))\n"


@pytest.fixture
def problem(tmp_path):
    files = {"samples/1.in": "2\n1 2\n", "solutions/reference.py": READ + "print(sum(a))"}
    return sum_problem(tmp_path, SPEC + GRAMMAR, **files)


def stress(problem, code, *arguments, name="a.py", exit_code=1):
    write(problem, {name: code})
    return judge_json("stress", ".", name, "--seed=1", *arguments, cwd=problem, code=exit_code)


def test_a_find_is_shrunk_saved_and_repeatable(problem):
    found = stress(problem, READ + "print(sum(set(a)))", "--save")
    wanted = {
        "schema": 1,
        "found": True,
        "verdict": "WA",
        "seed": 1,
        "minimal": True,
        "flaky": False,
    }
    assert found.items() >= wanted.items()
    count, first, second = found["input"].split()
    assert (count, first, found["actual"]) == ("2", second, f"{first}\n")
    assert (
        stress(problem, READ + "print(sum(set(a)))", "--no-stored", "-j1")["input"]
        == found["input"]
    )
    judge("run", ".", "a.py", cwd=problem, code=1)
    judge("run", ".", cwd=problem, code=0)


def test_shrinking_keeps_the_kind_of_failure(problem):
    code = READ + "assert len(a) < 3\nprint(sum(a) * (sum(a) > 0) or 'none')"
    write(problem, {"samples/1.in": "5\n9 9 9 9 9\n", "samples/1.ans": "45\n"})
    found = stress(problem, code)
    assert (found["verdict"], found["input"]) == ("RE", "3\n0 0 0\n")


def test_tied_values_shrink_together():
    [solution] = ROOT.glob("solutions/king/**/stone_leaves_the_board.py")
    found = judge_json("stress", "king", solution, "--seed=1", code=1)
    assert found["input"].count("\n") == 2


def test_a_compiled_solution_against_another_oracle(problem):
    write(problem, {"brute.py": READ + "print(min(sum(a), 60))"})
    code = '#include <stdio.h>\nint main(){int x,s=0;scanf("%*d");'
    code += 'while(scanf("%d",&x)>0)s+=x;printf("%d",s);}'
    found = stress(problem, code, "--against=brute.py", name="a.c")
    assert (found["expected"], found["actual"]) == ("60\n", "61")


def test_no_find_is_no_proof(problem):
    found = stress(problem, READ + "print(sum(a))", "--time=500ms", exit_code=0)
    assert (found["found"], found["input"]) == (False, None)
    assert found["tried"] > 1
    assert "does not prove" in judge("stress", ".", "a.py", "--time=0.1", cwd=problem).stdout


def test_a_solution_that_fails_only_sometimes(problem):
    assert stress(problem, READ + "import os; print(sum(a) + (os.urandom(1)[0] < 50))")["flaky"]


def test_a_failing_oracle_is_not_blamed_on_the_solution(problem):
    write(problem, {"solutions/reference.py": READ + "print(3 // (a == [1, 2]))"})
    assert "oracle" in stress(problem, READ + "print(sum(a))", exit_code=3)["error"]
    assert stress(problem, "print(", exit_code=1)["verdict"] == "CE"


def test_an_interruption_shows_the_best_so_far(problem):
    # The validator is asked only once there is a find, so its mark says that shrinking has begun.
    files = {
        "a.py": "import time; time.sleep(0.3)",
        "v.py": f"open({str(problem / 'mark')!r}, 'w')",
    }
    write(problem, {**files, "problem.yaml": SPEC + GRAMMAR + "validator: v.py"})
    process = start_judge("stress", ".", "a.py", "--json", cwd=problem)
    wait_until((problem / "mark").exists)
    process.send_signal(signal.SIGINT)
    found = json.loads(process.communicate()[0])
    assert (process.returncode, found["found"], found["interrupted"]) == (130, True, True)


@pytest.mark.parametrize(
    ("code", "output"),
    [
        (SUM, b"3\n"),
        ("open(1, 'w').write(open(0).read()); exit()", b"1 2\n"),
        ("import threading; threading.Timer(0.01, print, [7]).start()", b"7\n"),
        ("import sys; sys.n = getattr(sys, 'n', 0) + 1; print(sys.n)", b"1\n"),
        ("import sys; print(1); sys.stdout.close()", b"1\n"),
        ("print(1); exit(2)", None),
        ("for _ in range(10**9): pass", None),
        ("import time; x = b'x' * (400 << 20); time.sleep(1)", None),
        (f"open({str(ROOT / 'README.md')!r})", None),
    ],
)
def test_warm_runs_behave_like_fresh_ones(confined, code, output):
    source = source_from_bytes(confined.languages, "a.py", code.encode())
    solution = confined.grader.build(problem_of(time=0.2), source)
    with solution.runner.warm(solution.program) as warm:
        assert [warm.run(b"1 2\n") for _ in range(2)] == [output] * 2


@pytest.mark.parametrize(
    ("slug", "case", "words"),
    [
        ("king", "samples/3", "skipped: the stone would leave"),
        ("chess", "largest-in-lines", "Cropped to rows"),
        ("chess", "samples/1", "= 5 safe"),
        ("marble-escape", "twelve-tilts", "it takes 12 tilts"),
        ("marble-escape", "samples/2", "blue falls too"),
    ],
)
def test_pictures(slug, case, words):
    out = judge("show", slug, "--case", case, code=0).stdout
    assert words in out
    assert "\x1b" not in out


def test_a_broken_explainer_leaves_the_verdict_alone(problem):
    write(problem, {"problem.yaml": SPEC + "explainer: e.py", "e.py": "1 / 0", "a.py": ""})
    [result] = judge_json("run", ".", "a.py", cwd=problem, code=1)["results"]
    assert "ZeroDivisionError" in result["notes"][0]
    judge("show", ".", "--case=1", cwd=problem, code=3)


def test_mutants_cover_the_usual_slips():
    source = "steps = [(0, 1), (1, 0), '가']\nif a < 10 and b:\n    a += 1\n"
    changed = {re.sub(r"\s+", " ", mutant.after).strip() for mutant in mutants(source)}
    assert changed >= {"if a <= 10 and b:", "if a < 11 and b:", "if a < 10 or b:", "if b:", "pass"}
    assert changed >= {"a -= 1", "steps = [(1, 0), '가']", "steps = [(0, 2), (1, 0), '가']"}


@pytest.mark.parametrize("slug", PUZZLES)
def test_audit_finds_misses_in_the_samples_and_none_in_the_data(slug):
    assert judge_json("audit", slug, "--samples-only", "--inputs=40", code=1)["missed"] > 0
    full = judge_json("audit", slug, "--inputs=40", code=0)
    assert full["missed"] == 0
    assert full["caught"] > 50


def test_audit_saves_cases_that_catch_what_it_missed(tmp_path):
    shutil.copytree(ROOT / "problems/king", tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "stress")
    write(tmp_path, {"solutions/reference.py": (ROOT / "solutions/king/reference.py").read_text()})
    first = judge_json("audit", tmp_path, "--save", "--inputs=100", code=1)
    assert 0 < len(first["saved"]) < first["missed"]
    assert judge_json("audit", tmp_path, "--inputs=100", code=0)["missed"] == 0


def test_audit_does_not_trust_a_warm_interpreter_that_fails_the_original(problem):
    code = "import os\nos.listdir() and exit()\n" + READ + "print(sum(a) % 5)\n"
    write(problem, {"solutions/reference.py": code})
    misses = judge_json("audit", problem, "--inputs=20", code=1)["misses"]
    assert any("% 6" in miss["diff"] for miss in misses)


def test_inputs_that_turn_out_invalid_do_not_count_as_tried(problem):
    files = {"problem.yaml": SPEC + GRAMMAR + "validator: v.py", "v.py": "exit(1)", "a.py": ""}
    write(problem, files)
    found = judge_json("stress", ".", "a.py", "--no-stored", "--time=300ms", cwd=problem, code=0)
    assert found["tried"] == 0
