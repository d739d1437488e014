"""Makes each problem's data and each kept solution a test: pytest -p judge.pytest_plugin

It has no entry point, so pytest never imports it unasked.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from judge.grading.grader import Grader, Settings
from judge.model.errors import JudgeError
from judge.problem.load import load_folder
from judge.problem.spec import SPEC_NAME
from judge.report.check import place_of
from judge.report.progress import Progress
from judge.report.safe import label, readable
from judge.workflows.check.data import check_data
from judge.workflows.check.findings import Item
from judge.workflows.check.solutions import check_solution

_GRADER = pytest.StashKey[Grader]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("judge")
    group.addoption("--judge-time-scale", type=float, default=1.0, help="multiply time limits")
    group.addoption("--judge-require-sandbox", action="store_true", help="fail if it is partial")


def _grader(config: pytest.Config) -> Grader:
    if _GRADER not in config.stash:
        option = config.option
        grader = Grader(Settings(None, option.judge_require_sandbox, option.judge_time_scale))
        config.stash[_GRADER] = grader
        config.add_cleanup(grader.pool.close)
    return config.stash[_GRADER]


class CheckItem(pytest.Item):
    def __init__(self, *, check: Callable[[Grader], Item], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._check = check

    def runtest(self) -> None:
        grader = _grader(self.config)
        findings = self._check(grader).findings
        texts = [
            (each.severity, readable(f"{place_of(each)}: {each.message}")) for each in findings
        ]
        for warning in (*grader.pool.gaps, *(text for severity, text in texts if not severity)):
            self.warn(pytest.PytestWarning(warning))
        if failures := [text for severity, text in texts if severity]:
            pytest.fail("\n".join(failures), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"{self.path.parent.name}: {self.name}"


class ProblemFile(pytest.File):
    def collect(self) -> Iterator[CheckItem]:
        try:
            problem = load_folder(self.path.parent)
        except JudgeError as error:
            raise self.CollectError(readable(str(error))) from None
        data = partial(check_data, problem=problem, progress=Progress(problem.slug))
        yield CheckItem.from_parent(self, name="data", check=data)
        for solution in problem.solutions:
            name = label(str(solution.path.relative_to(problem.solutions_folder or "/")))
            check = partial(check_solution, problem=problem, solution=solution)
            yield CheckItem.from_parent(self, name=name, check=check)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ProblemFile | None:
    return ProblemFile.from_parent(parent, path=file_path) if file_path.name == SPEC_NAME else None
