"""Generating and validating large inputs, and the puzzles' own gen, check and audit."""

import sys
import tempfile
import textwrap
from pathlib import Path

from tests.benchmarks.harness import cost, interleaved, own_peak_mb, report, seconds
from tests.benchmarks.large_inputs import CHECK, KINDS, MAKE
from tests.helpers import JUDGE, PUZZLES, ROOT, SPEC, write

ROWS = 200_000
PLAN = "format: 2\ngenerate: [{name: big, style: largest}]\n"


def measure(folder, kind, rows, rounds):
    """Both check the script's input. `gen` also builds, runs and grades a reference in C."""
    grammar = textwrap.indent(f"let N = {rows}\n{kind.grammar}", "  ")
    files = {
        "problem.yaml": f"{SPEC}{PLAN}input: |\n{grammar}\n",
        "solutions/accepted/reference.c": "int main(void) { return 0; }",
        "make.py": MAKE.format(rows=rows, body=kind.make),
        "check.py": CHECK.format(rows=rows, body=kind.check),
    }
    commands = {
        "gen": f"{JUDGE} gen .",
        "make": f"{sys.executable} make.py >big",
        "validate": f"{JUDGE} validate . big",
        "check": f"{sys.executable} check.py <big",
    }
    return interleaved(commands, rounds, cwd=write(folder, files))


def main(folder):
    for name, kind in KINDS.items():
        small, large = measure(folder, kind, ROWS, 3), measure(folder, kind, 10 * ROWS, 1)
        for ours, plain in (("gen", "make"), ("validate", "check")):
            detail = seconds({each: small[each] for each in (ours, plain)})
            report(
                f"{name}: {ours}, × script", small[ours] / small[plain], at_most=1.5, detail=detail
            )
            detail = f"{large[ours] / large[plain]:.2f} × script"
            report("  ten times the rows", large[ours] / small[ours], at_most=11, detail=detail)
    integers = "input: |\n  a[10^7] where 1 <= a <= 10^9\n"
    write(folder, {"problem.yaml": SPEC + integers, "big": "123456789 " * (10**7 - 1) + "1\n"})
    report("validate 10^7, MB", own_peak_mb(["validate", ".", "big"], cwd=folder), at_most=150)
    report("judge gen --check, s", cost([JUDGE, "gen", "--check"], cwd=ROOT).wall, at_most=20)
    report("judge check, s", cost([JUDGE, "check"], cwd=ROOT).wall, at_most=45)
    for slug in PUZZLES:
        report(f"judge audit {slug}, s", cost([JUDGE, "audit", slug], cwd=ROOT).wall, at_most=60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
