"""The straight line: build, run under limits, compare, decide."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.grading.exam import Exam
from judge.grading.overlay import included_folder, with_constants, with_includes
from judge.grading.schedule import OnCase, run_cases
from judge.grading.tools import Toolbox
from judge.languages.builder import Builder, CompileError
from judge.languages.source import Source, read_source
from judge.languages.table import Language
from judge.languages.toolchain import tool_of
from judge.model.errors import BadInput, JudgeFailure, MissingToolchain
from judge.model.limits import MB, Limits, format_size
from judge.model.problem import Case, Problem, Solution
from judge.model.result import Result, Verdict
from judge.problem.load import PACKAGE
from judge.problem.lookup import bundled_library
from judge.sandbox.pool import Pool, available_cores
from judge.support.cache import cache_root
from judge.support.text import content

MAX_PICTURE_BYTES = 64 << 10


class Settings(NamedTuple):
    jobs: int | None = None
    require_sandbox: bool = False
    time_scale: float = 1.0
    time_limit: float | None = None
    memory_limit: int | None = None
    debug: bool = False


def display_path(path: Path, problem: Problem) -> str:
    """A kept solution's path: from here if it is under here, else from its repository's root."""
    home = problem.folder.parent.parent
    roots = [home] if path.is_relative_to(PACKAGE) else [Path.cwd(), home]
    return next((str(path.relative_to(r)) for r in roots if path.is_relative_to(r)), str(path))


class Grader:
    """Owns the processes that run programs; use it in a `with` block."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pool = Pool(settings.jobs or available_cores())
        try:
            if settings.require_sandbox and self.pool.gaps:
                raise JudgeFailure(
                    "the sandbox is required, but here it is partial: "
                    f"{'; '.join(self.pool.gaps)}. 'judge doctor' says more."
                )
            self.builder = Builder(self.pool)
        except BaseException:
            self.pool.close()
            raise
        self.languages = self.builder.languages
        self.tools = Toolbox(self.pool, self.builder)
        self._pictures: dict[object, str] = {}

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()

    def read(self, problem: Problem, solution: Solution) -> Source:
        """The source of one of the problem's kept solutions."""
        source = read_source(
            self.languages,
            solution.path,
            solution.language,
            entry=solution.entry,
            follow_links=solution.may_link,
        )
        return source._replace(name=display_path(solution.path, problem), is_language_named=False)

    def as_run(self, problem: Problem, source: Source) -> Source:
        """In the language that the problem runs such sources with, if it has one."""
        own = source.language
        if source.is_language_named or own.id not in problem.runs_with:
            return source
        other = self.languages.named(problem.runs_with[own.id])
        source = source._replace(is_language_named=True)
        try:
            self.builder.build(source._replace(language=other), _secrets(problem))
        except (MissingToolchain, CompileError) as error:
            why = "cannot build it" if isinstance(error, CompileError) else "is not installed"
            note = f"This format runs {own.name} with {other.name}, which {why}, so times differ."
            return source._replace(notes=(*source.notes, note))
        return source._replace(language=other)

    def reference(self, problem: Problem) -> Source:
        if problem.reference is None:
            place = problem.solutions_folder and problem.solutions_folder / "reference.py"
            advice = f" Add one as {place}." if place else ""
            raise BadInput(f"{problem.slug} has no reference solution.{advice}")
        return self.read(problem, problem.reference)

    def limits_for(self, problem: Problem, language: Language) -> Limits:
        settings = self.settings
        limits = language.allowed(problem.limits, problem.allowances)
        time = (settings.time_limit or limits.time) * settings.time_scale
        memory = settings.memory_limit or limits.memory
        if settings.debug and language.debug_flags:
            time, memory = time * 10, memory * 3 + 512 * MB
        return replace(limits, time=time, memory=memory)

    def settled(self, problem: Problem, *, refresh: bool = False) -> Problem:
        """The problem with its time limit known, which may take running its solutions."""
        if not (problem.time_rule and problem.time_rule.inferred) or self.settings.time_limit:
            return problem
        from judge.grading.timing import with_inferred_limit

        def grade(trial: Problem, solution: Solution) -> Result:
            source = self.read(trial, solution)
            self.builder.toolchain(source.language)
            return self.grade(trial, source, all_cases=True)

        return with_inferred_limit(
            problem, grade, map(tool_of, self.languages.all), refresh=refresh
        )

    def prepare(self, problem: Problem, source: Source) -> Exam:
        """Raises CompileError."""
        problem, source = self.settled(problem), self.as_run(problem, source)
        language = source.language
        own = (self.languages.named(a) for a, b in problem.runs_with.items() if b == language.id)
        aliases = (*language.aliases, *(name for row in own for name in (row.id, *row.aliases)))
        if problem.languages and not {language.id, *aliases} & set(problem.languages):
            raise CompileError(f"This problem allows only: {', '.join(problem.languages)}.")
        size = sum(len(text.encode()) for text in source.files.values())
        if problem.source_limit and size > problem.source_limit:
            raise CompileError(
                f"The source is over the limit of {format_size(problem.source_limit)}."
            )
        hidden = _secrets(problem)
        included = included_folder(problem, (language.id, *aliases))
        source = with_includes(with_constants(source, problem), problem, included)
        debug = self.settings.debug and bool(language.debug_flags)
        program = self.builder.build(source, hidden, debug=debug)
        limits = self.limits_for(problem, language)
        return Exam(self.pool, self.tools, problem, program, limits, hidden, included)

    def grade(
        self,
        problem: Problem,
        source: Source,
        *,
        all_cases: bool = False,
        threads: int | None = None,
        on_case: OnCase | None = None,
    ) -> Result:
        problem, all_cases = self.settled(problem), all_cases or bool(problem.scoring)
        with suppress(JudgeFailure):  # `prepare` meets it again
            source = self.as_run(problem, source)
        limits = self.limits_for(problem, source.language)
        result = Result(
            problem.slug,
            source.name,
            source.language.id,
            Verdict.AC,
            "",
            limits,
            total_cases=len(problem.cases),
            notes=(*self._notes(problem, source.language, limits), *source.notes),
            sandbox_gaps=self.pool.gaps,
        )
        try:
            exam = self.prepare(problem, source)
            threads = threads or self.pool.jobs
            cases = run_cases(
                exam, problem.cases, all_cases=all_cases, threads=threads, on_case=on_case
            )
        except CompileError as error:
            from judge.grading.hints import compile_hints

            message = "\n".join([*compile_hints(source, str(error)), str(error)])
            return replace(result, verdict=Verdict.CE, message=message)
        except (JudgeFailure, OSError) as error:
            return replace(result, verdict=Verdict.JE, message=str(error))
        notes = tuple(dict.fromkeys(result.notes + exam.program.notes))
        result = replace(exam.summary(cases), total_cases=result.total_cases, notes=notes)
        if problem.scoring:
            from judge.grading.score import score

            result = replace(result, score=score(problem.scoring, cases))
        if failure := result.failure:
            case = next(case for case in problem.cases if case.name == failure.name)
            return self.illustrated(problem, result, case)
        return result

    def draw(self, problem: Problem, case: Case) -> str:
        if not problem.explainer:
            return ""
        # In a batch, thousands of solutions fail on the same few cases.
        if (key := (problem.explainer, case.input)) not in self._pictures:
            tool = self.tools.get(problem, problem.explainer, "explainer")
            drawn = self.tools.run(tool, stdin=content(case.input, case.form)).stdout
            self._pictures[key] = drawn[:MAX_PICTURE_BYTES].decode(errors="replace")
        return self._pictures[key]

    def illustrated(self, problem: Problem, result: Result, case: Case) -> Result:
        """With a picture of its failed case. A broken explainer does not change the verdict."""
        failure = result.failure
        if not (problem.explainer and failure and failure.evidence):
            return result
        try:
            evidence = failure.evidence._replace(picture=self.draw(problem, case))
        except (JudgeFailure, BadInput) as error:
            return replace(result, notes=(*result.notes, f"Judge error, so no picture: {error}"))
        cases = (replace(c, evidence=evidence) if c is failure else c for c in result.cases)
        return replace(result, cases=tuple(cases))

    def _notes(self, problem: Problem, language: Language, limits: Limits) -> list[str]:
        notes = list(problem.notes)
        if self.settings.time_scale != 1:
            notes.append(f"Time limits are scaled by {self.settings.time_scale:g} (--time-scale).")
        if self.settings.debug:
            notes.append(
                "Built with sanitizers, under looser limits: time and memory are inflated."
                if language.debug_flags
                else f"--debug changes nothing for {language.name}."
            )
        if (stack := self.pool.stack_cap) and stack < limits.memory:
            notes.append(
                f"This host caps the stack at {format_size(stack)}, "
                "so deep recursion may crash below the memory limit."
            )
        return notes


def _secrets(problem: Problem) -> tuple[Path, ...]:
    """What stays hidden from a solution even if it lies within a toolchain's folders."""
    bundled = bundled_library()
    home = Path(os.path.expanduser("~"))
    own = problem.folder, problem.solutions_folder or problem.folder
    return (*own, PACKAGE, bundled, bundled.with_name("solutions"), home, cache_root())
