"""A fixed amount of work, at 80% and 120% of its time limit, while every core is busy."""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.benchmarks.harness import report
from tests.helpers import SPEC, judge_json, write

RUNS = 100
WORK = """#include <stdio.h>
int main(void) {
    unsigned long x = 1;
    for (long i = 0; i < 130000000; i++) x ^= x << 13, x ^= x >> 7, x ^= x << 17;
    puts(x ? "ok" : "zero");
}"""
HOG = "import time\nend = time.time() + 600\nwhile time.time() < end: pass"


def cases(folder, *arguments):
    return judge_json("run", ".", "a.c", "--all", *arguments, cwd=folder)["results"][0]["cases"]


def main(folder):
    write(folder, {"problem.yaml": SPEC.replace("1s", "9s"), "a.c": WORK})
    for n in range(RUNS):
        write(folder / "samples", {f"{n}.in": "", f"{n}.ans": "ok"})
    quiet = min(c["cpu_ms"] for c in cases(folder, "-j1", *(f"--case={n}" for n in range(21))))
    hogs = [subprocess.Popen([sys.executable, "-c", HOG]) for _ in range(os.cpu_count())]
    try:
        for share, false in ((0.8, "TLE"), (1.2, "AC")):
            found = Counter(
                c["verdict"] for c in cases(folder, f"--time-limit={quiet / share:.0f}ms")
            )
            detail = f"{dict(found)}, work of {quiet:.0f} ms"
            report(f"{false} at {share:.0%} of the limit", found[false], at_most=0, detail=detail)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
