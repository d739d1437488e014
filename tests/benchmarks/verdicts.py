"""How long three kinds of verdict take: a long dialogue, a million floats, an endless loop."""

import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.harness import interleaved, report, seconds
from tests.helpers import JUDGE, SPEC, judge_json, sum_problem, write

ROUNDS = 7
INTERACTOR = """#include <stdio.h>
int main(void) {
    for (int turn = 0, heard; turn < 100000; turn++) {
        printf("%d\\n", turn), fflush(stdout);
        if (scanf("%d", &heard) != 1 || heard != turn) return 43;
    }
    return 42;
}"""
ECHO = """#include <stdio.h>
int main(void) { for (int n; scanf("%d", &n) == 1;) printf("%d\\n", n), fflush(stdout); }"""
DIRECT = """import os, subprocess
(a, b), (c, d) = os.pipe(), os.pipe()
subprocess.Popen("./i", stdin=a, stdout=d)
solution = subprocess.Popen("./a", stdin=c, stdout=b)
os.close(d)
print(sum(os.wait4(solution.pid, 0)[2][:2]))"""
CAT = """#include <unistd.h>
int main(void) { char b[65536]; for (int n; (n = read(0, b, 65536)) > 0;) write(1, b, n); }"""
PLAIN = """import sys
expected, actual = open("samples/1.ans").read().split(), sys.stdin.read().split()
assert len(expected) == len(actual)
for wanted, given in zip(map(float, expected), map(float, actual)):
    assert abs(wanted - given) <= 1e-6 * max(1, abs(wanted))"""


def built(folder, *names):
    for name in names:
        subprocess.run(["cc", "-O2", "-w", f"{name}.c", "-o", name], cwd=folder, check=True)


def dialogue(folder):
    files = {"i.c": INTERACTOR, "a.c": ECHO, "direct.py": DIRECT}
    built(sum_problem(folder, SPEC.replace("1s", "9s") + "interactor: i.c", **files), "a", "i")
    direct = [sys.executable, "-S", "direct.py"]
    t = interleaved({"judge": f"{JUDGE} run . a.c", "pipes": direct}, ROUNDS, cwd=folder)
    report(
        "100,000 round trips, × direct pipes", t["judge"] / t["pipes"], at_most=2, detail=seconds(t)
    )
    charged, own = [], []
    for _ in range(ROUNDS):
        charged.append(
            judge_json("run", ".", "a.c", cwd=folder)["results"][0]["cases"][0]["cpu_ms"]
        )
        own.append(1000 * float(subprocess.check_output(direct, cwd=folder)))
    report(
        "CPU time charged, × direct pipes",
        statistics.median(charged) / statistics.median(own),
        at_most=2,
    )


def floats(folder):
    chance = random.Random(1)
    numbers = [chance.uniform(-1000, 1000) for _ in range(10**6)]
    files = {
        "samples/1.in": "".join(f"{each + 3e-9:.9f}\n" for each in numbers),
        "samples/1.ans": "".join(f"{each:.9f}\n" for each in numbers),
    }
    write(folder, {"problem.yaml": SPEC + "compare: float", "a.c": CAT, "plain.py": PLAIN, **files})
    built(folder, "a")
    both = {
        "judge": f"{JUDGE} run . a.c",
        "plain": f"./a <samples/1.in | {sys.executable} plain.py",
    }
    t = interleaved(both, ROUNDS, cwd=folder)
    report(
        "a million floats, × plain Python", t["judge"] / t["plain"], at_most=1.5, detail=seconds(t)
    )


def endless(folder):
    sum_problem(folder, **{"a.py": "for _ in range(10**10): pass"})
    t = interleaved({"judge": f"{JUDGE} run . a.py; test $? = 1"}, ROUNDS, cwd=folder)
    report("an endless loop at 1 s, s", t["judge"], at_most=2)


if __name__ == "__main__":
    for measure in (dialogue, floats, endless):
        with tempfile.TemporaryDirectory() as name:
            measure(Path(name))
