"""What `judge grade` adds to the submissions' own builds and runs, and how it scales."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from judge.sandbox.runner import Runner
from tests.benchmarks.harness import own_peak_mb, report
from tests.helpers import SUM, sum_problem, write

CASES = 5
SUM_C = '#include <stdio.h>\nint main(){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);}//'


def classroom(folder, count):
    """All different: one in ten is C, one in ten is wrong, and the rest are right Python."""
    data = {
        f"samples/{n}.{end}": text
        for n in range(1, CASES + 1)
        for end, text in (("in", "1 2"), ("ans", "3"))
    }
    sum_problem(folder / "problems/sum", **data)
    for n in range(count):
        end, code = {0: ("c", SUM_C), 1: ("py", "print(4)#")}.get(n % 10, ("py", SUM + "#"))
        write(folder / "class", {f"student{n}x/sum.{end}": f"{code}{n}"})
    places = {"JUDGE_CACHE": str(folder / "cache"), "XDG_STATE_HOME": str(folder / "state")}
    return {"cwd": folder, "env": {**os.environ, **places}}


def overhead():
    """Runs in a process of its own, and counts the CPU time of every build and run."""
    from judge.cli import main

    own, wait = [], Runner.wait

    def counting(runner):
        usage = wait(runner)
        own.append(usage.cpu)
        return usage

    Runner.wait = counting
    main(["grade", "class", "--csv=out.csv"])
    print(sum(os.times()[:4]), sum(own), file=sys.stderr)


def main(folder):
    options = classroom(folder / "overhead", 1000)
    options["env"]["PYTHONPATH"] = os.getcwd()
    command = [sys.executable, "-c", "from tests.benchmarks.batch import overhead; overhead()"]
    total, own = map(float, subprocess.run(command, capture_output=True, **options).stderr.split())
    report(
        "1,000: CPU × their own", total / own, at_most=1.2, detail=f"{total:.1f} s, own {own:.1f} s"
    )
    walls = []
    for count in (1000, 10_000):
        options = classroom(folder / str(count), count)
        began = time.perf_counter()
        peak = own_peak_mb(["grade", "class", "--json", "--csv=o.csv", "--html=o.html"], **options)
        walls.append(time.perf_counter() - began)
        report(f"{count:,}: the judge's MB", peak, at_most=200, detail=f"{walls[-1]:.0f} s")
    report("10,000: time × 1,000", walls[1] / walls[0], at_most=11)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
