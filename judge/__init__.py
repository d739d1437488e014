"""A local online judge.

>>> import judge
>>> judge.grade(judge.load_problem("king")).accepted
True
"""

__version__ = "0.2.0"
_EXPORTS = {
    "judge.api": ("grade", "load_problem"),
    "judge.model.errors": ("BadInput", "JudgeError", "JudgeFailure"),
    "judge.model.limits": ("Limits",),
    "judge.model.problem": ("Problem",),
    "judge.model.result": ("CaseResult", "Result", "Verdict"),
}

TYPE_CHECKING = False  # the command starts here too, and has no time to import any of this
if TYPE_CHECKING:
    from judge.api import grade as grade
    from judge.api import load_problem as load_problem
    from judge.model.errors import BadInput as BadInput
    from judge.model.errors import JudgeError as JudgeError
    from judge.model.errors import JudgeFailure as JudgeFailure
    from judge.model.limits import Limits as Limits
    from judge.model.problem import Problem as Problem
    from judge.model.result import CaseResult as CaseResult
    from judge.model.result import Result as Result
    from judge.model.result import Verdict as Verdict
else:
    __all__ = [name for names in _EXPORTS.values() for name in names]

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                from judge.model.errors import require_posix

                require_posix()
                return getattr(__import__(module, fromlist=names), name)
        raise AttributeError(f"module 'judge' has no attribute '{name}'")
