"""From saving a C++ file that includes <bits/stdc++.h> to its verdict."""

import os
import tempfile
from pathlib import Path

from tests.benchmarks.harness import cost, interleaved, report
from tests.helpers import JUDGE, sum_problem, wait_until

CODE = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> v;
    map<long long, int> seen;
    for (long long x; cin >> x; seen[x]++) v.push_back(x);
    sort(v.begin(), v.end());
    priority_queue<long long> most(v.begin(), v.end());
    cout << most.top() + seen.begin()->first << "\\n";
}
"""
SAVE = "echo // $(date +%N) >> a.cpp; "


def main(folder):
    sum_problem(folder / "p", **{"a.cpp": CODE, "b.cpp": "int main() {}"})
    place = {"cwd": folder / "p", "env": {**os.environ, "JUDGE_CACHE": str(folder / "cache")}}
    both = {"judge": f"{SAVE}{JUDGE} run . a.cpp", "g++": f"{SAVE}g++ -O2 a.cpp"}
    cost(f"{JUDGE} run . b.cpp", codes=(1,), **place)  # builds the launcher
    plain, first = (cost(both[name], **place).wall for name in ("g++", "judge"))
    report("the first run, × g++ -O2", first / plain, at_most=1.3)
    wait_until(lambda: list(folder.glob("cache/precompiled/*/bits/*.gch")), 120)
    times = interleaved(both, 7, **place)
    detail = f"{times['judge']:.2f} s against {times['g++']:.2f} s"
    report(
        "from a save to its verdict, × g++ -O2",
        times["judge"] / times["g++"],
        at_most=0.5,
        detail=detail,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
