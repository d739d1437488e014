"""How fast `judge stress` finds and shrinks each known wrong solution, and tries inputs."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import bare_python, cost, report
from tests.helpers import ROOT, judge_json

LOOP_INPUTS = 50
# Each generator's cheapest mode, which favours the shell loop.
GENERATORS = {"king": "walk 5", "chess": "6 6 1 1 1", "marble-escape": "1 overlap"}


def hunt(*arguments):
    finds = {}
    for path in sorted(ROOT.glob("solutions/*/wrong_answer/*.py")):
        began = time.perf_counter()
        found = judge_json("stress", path.parts[-3], path, "--seed=1", *arguments, cwd=ROOT)
        finds[path.stem] = found["found"] and found["minimal"], time.perf_counter() - began
    return finds


def main(python):
    for title, arguments, share in (("", (), 1), (" without stored cases", ("--no-stored",), 0.9)):
        finds = hunt(*arguments)
        times = [spent for _, spent in finds.values()]
        missed = [name for name, (is_found, _) in finds.items() if not is_found]
        detail = f"of {len(finds)}; not: {missed}"
        report(
            f"share found and minimal{title}",
            1 - len(missed) / len(finds),
            at_least=share,
            detail=detail,
        )
        report(f"median s{title}", statistics.median(times), at_most=3)
        report(f"slowest s{title}", max(times), at_most=20)
    for slug, mode in GENERATORS.items():
        reference = f"solutions/{slug}/reference.py"
        step = f"""x=$({python} -B problems/{slug}/generator.py $i {mode})
            [ "$(echo "$x" | {python} {reference})" = "$(echo "$x" | {python} {reference})" ]"""
        loop = LOOP_INPUTS / cost(f"for i in $(seq {LOOP_INPUTS}); do {step}; done", cwd=ROOT).wall
        began = time.perf_counter()
        tried = judge_json(
            "stress", slug, reference, "--no-stored", "--time=8", "--seed=1", cwd=ROOT
        )
        ours = tried["tried"] / (time.perf_counter() - began)
        detail = f"{ours:.0f}/s against {loop:.0f}/s"
        report(f"{slug}: inputs a second, × shell loop", ours / loop, at_least=5, detail=detail)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(bare_python(Path(name)))
