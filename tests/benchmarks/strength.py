"""How many known faults the recipe catches, given only a grammar and a reference.

The recipe is `generate: auto`, `judge gen` and `judge audit --save`.
Name problems to run only those.
"""

import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import report
from tests.helpers import PUZZLES, ROOT, TESTDATA, judge, judge_json


def bare_copy(problem, solutions, folder):
    shutil.copytree(problem / "samples", folder / "samples")
    (folder / "solutions").mkdir()
    shutil.copy(next(solutions.glob("reference.*")), folder / "solutions")
    spec = re.sub(r"(?ms)^generate:.*", "", (problem / "problem.yaml").read_text())
    spec = re.sub(r"(?m)^explainer:.*", "", spec)
    (folder / "problem.yaml").write_text(spec + "\ngenerate: auto\n")


def passing(folder, faults):
    return [path for path in faults if judge("run", folder, path).returncode == 0]


def measure(problem, solutions):
    faults = sorted(solutions.glob("*/*.*"))
    with tempfile.TemporaryDirectory() as name:
        bare_copy(problem, solutions, folder := Path(name))
        began = time.perf_counter()
        judge("gen", folder, code=0)
        seconds = time.perf_counter() - began
        after_gen = passing(folder, faults)
        began = time.perf_counter()
        judge_json("audit", folder, "--save")
        seconds += time.perf_counter() - began
        after_audit = passing(folder, after_gen)
        after_stress = [
            path
            for path in after_audit
            if not judge_json("stress", folder, path, "--no-stored", "--seed=1")["found"]
        ]
        inputs = list(folder.glob("*/*.in"))
        size = sum(path.stat().st_size for path in folder.glob("*/*.*")) / 1e6
    left = [[path.stem for path in each] for each in (after_gen, after_audit, after_stress)]
    detail = f"{len(inputs)} cases, {size:.0f} MB; passing after gen, audit and stress: {left}"
    report(f"{problem.name}: seconds", seconds, at_most=180, detail=detail)
    return len(faults), *map(len, left)


def main(names):
    contest = [(path, path / "solutions") for path in sorted((TESTDATA / "strength").iterdir())]
    puzzles = [(ROOT / "problems" / slug, ROOT / "solutions" / slug) for slug in PUZZLES]
    for title, problems in (("contest-size problems", contest), ("puzzles", puzzles)):
        rows = [measure(*pair) for pair in problems if not names or pair[0].name in names]
        if rows:
            faults, *left = map(sum, zip(*rows, strict=True))
            detail = f"of {faults}, gen, audit and stress catch {[faults - each for each in left]}"
            report(f"{title}: share caught", 1 - left[1] / faults, at_least=0.9, detail=detail)


if __name__ == "__main__":
    main(sys.argv[1:])
