"""Checks a Python solution's syntax and writes __start__.pyc. Usage: ENTRY SOURCE...

This runs on the solution's interpreter, which may be older than the judge's.
"""

import _ast
import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER

# Solutions start without `site`, which is faster and keeps installed packages out of reach,
# but `site` is what defines exit() and quit().
PRELUDE = "__builtins__.exit = __builtins__.quit = __import__('sys').exit"
IN_A_FOLDER = """
__file__ = __file__.rpartition('/')[0] + '/' + {!r}
__import__('sys').path.insert(0, __file__.rpartition('/')[0])"""


def parse(path: str) -> _ast.Module:
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(tree, _ast.Module)
    return tree


def add_prelude(tree: _ast.Module, path: str) -> None:
    position = 0
    for index, statement in enumerate(tree.body):
        is_docstring = index == 0 and isinstance(getattr(statement, "value", None), _ast.Constant)
        if is_docstring or getattr(statement, "module", None) == "__future__":
            position = index + 1
    text = PRELUDE + (IN_A_FOLDER.format(path) if "/" in path else "")
    prelude = compile(text, "", "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(prelude, _ast.Module)
    tree.body[position:position] = prelude.body


def build(entry: str, sources: "list[str]") -> None:
    for source in sources:
        path = source[2:]
        tree = parse(path)
        if source == entry:
            add_prelude(tree, path)
        code = compile(tree, path, "exec")
        if source == entry:
            with open("__start__.pyc", "wb") as file:
                file.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    try:
        build(sys.argv[1], sys.argv[2:])
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback

        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
