"""Which parts of which problems a check covers: all, those that a branch touches, or a shard."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Problem, Solution


def _git(*arguments: str, folder: str | None = None) -> str:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, cwd=folder)
    except FileNotFoundError:
        raise BadInput("--changed needs git, which is not installed.") from None
    if done.returncode != 0:
        said = os.fsdecode(done.stderr).strip() or "it shares no history with HEAD"
        raise BadInput(f"--changed: {said}. In CI, fetch the whole history (fetch-depth: 0).")
    return os.fsdecode(done.stdout).removesuffix("\n")


def changed_since(ref: str) -> set[Path]:
    """What differs from where this branch left `ref`, committed or not, with its folders."""
    top = _git("rev-parse", "--show-toplevel")
    base = _git("merge-base", "--end-of-options", ref, "HEAD")
    names = _git("diff", "--name-only", "--no-renames", "-z", base, "--", folder=top)
    names += _git("ls-files", "--others", "--exclude-standard", "-z", folder=top)
    return {Path(top, name) for name in names.split("\0") if name}


def _inside(paths: Iterable[Path], place: Path | None) -> set[Path]:
    real = place and place.parent.resolve() / place.name
    return {path for path in paths if real and path.is_relative_to(real)}


def _places_of(problem: Problem) -> set[Path]:
    """Its folder, and what it uses from elsewhere: linked cases, and programs with their peers."""
    home = problem.folder.resolve()
    helpers = [*problem.checkers, *problem.validators, problem.interactor, problem.explainer]
    helpers += (recipe.generator for recipe in problem.plan)
    programs = (helper.path.resolve() for helper in helpers if helper)
    files = (data for case in problem.cases for data in (case.input, case.answer))
    places = {path if path.is_dir() else path.parent for path in programs}
    places |= {path.resolve() for path in problem.shared_files}
    places |= {file.resolve() for file in files if isinstance(file, Path)}
    return {problem.folder, home, *(place for place in places if not place.is_relative_to(home))}


class Selection:
    """Hands out the work in a fixed order, so that the shards together cover all of it once."""

    def __init__(self, changed: set[Path] | None = None, shard: tuple[int, int] = (1, 1)) -> None:
        self._changed, self._shard = changed, shard
        self._dealt = 0

    def touches(self, path: Path) -> bool:
        return self._changed is None or bool(_inside(self._changed, path))

    def _deal(self) -> bool:
        index, count = self._shard
        self._dealt += 1
        return (self._dealt - 1) % count == index - 1

    def parts_of(self, problem: Problem) -> tuple[bool, list[Solution]]:
        """Whether to check its data, and which of its solutions."""
        data, solutions = True, list(problem.solutions)
        if self._changed is not None:
            kept = _inside(self._changed, problem.solutions_folder)
            own = any(_inside(self._changed, place) - kept for place in _places_of(problem))
            if not own and not any(path.name == "submissions.yaml" for path in kept):
                solutions = [each for each in solutions if self.touches(each.path)]
                data = any(not os.path.lexists(path) for path in kept)
        return data and self._deal(), [each for each in solutions if self._deal()]
