"""Generating and validating large inputs, and the puzzles' own gen, check and audit."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.harness import cost, interleaved, own_peak_mb, report, seconds
from tests.helpers import JUDGE, PUZZLES, ROOT, SPEC, write

GENERATE = """import sys
from judge.inputs.generator import generate
from judge.inputs.parser import parse_grammar
from judge.inputs.writer import write_input
from judge.problem.lookup import find_problem
grammar = parse_grammar(find_problem(".", complete=False).grammar)
sys.stdout.buffer.write(write_input(grammar, generate(grammar, 1)))"""
PRINT = """from random import random
print({0})
print(" ".join([str(1 + int(random() * 10**9)) for _ in range({0})]))"""
PARSE = "import sys; numbers = list(map(int, sys.stdin.buffer.read().split()))"


def measure(folder, count, rounds):
    grammar = f"input: |\n  n where n = {count}\n  a[n] where 1 <= a <= 10^9\n"
    scripts = {"generate.py": GENERATE, "print.py": PRINT.format(count), "parse.py": PARSE}
    write(folder, {"problem.yaml": SPEC + grammar, **scripts})
    commands = {
        "generate": f"{sys.executable} generate.py >big",
        "print": f"{sys.executable} print.py >other",
        "validate": f"{JUDGE} validate . big",
        "parse": f"{sys.executable} parse.py <big",
    }
    return interleaved(commands, rounds, cwd=folder), own_peak_mb(
        ["validate", ".", "big"], cwd=folder
    )


def main(folder):
    (small, small_mb), (large, large_mb) = measure(folder, 10**6, 5), measure(folder, 10**7, 1)
    for ours, plain in (("generate", "print"), ("validate", "parse")):
        detail = seconds({name: small[name] for name in (ours, plain)})
        report(
            f"{ours} 10^6, × plain {plain}", small[ours] / small[plain], at_most=3, detail=detail
        )
        report(f"{ours} 10^7, × 10^6", large[ours] / small[ours], at_most=11)
    report(
        "validate 10^7, memory × 10^6", large_mb / small_mb, at_most=11, detail=f"{large_mb:.0f} MB"
    )
    report("judge gen --check, s", cost([JUDGE, "gen", "--check"], cwd=ROOT).wall, at_most=20)
    report("judge check, s", cost([JUDGE, "check"], cwd=ROOT).wall, at_most=45)
    for slug in PUZZLES:
        report(f"judge audit {slug}, s", cost([JUDGE, "audit", slug], cwd=ROOT).wall, at_most=60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
