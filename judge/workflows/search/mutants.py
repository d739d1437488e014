"""Small changes to Python source, of the kinds that people make by mistake."""

import ast
import copy
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

_SWAPS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt,),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt,),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
}
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Continue, ast.Break)


class Mutant(NamedTuple):
    source: str
    line: int
    before: str
    after: str


def _changed(node: Any, **fields: Any) -> ast.AST:
    twin: ast.AST = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _without(items: list[Any], index: int) -> list[Any]:
    return items[:index] + items[index + 1 :]


def _operators(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for other in _SWAPS[type(operator)]:
                yield _changed(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])
        if len(node.ops) == 2:
            yield ast.Compare(node.left, node.ops[:1], node.comparators[:1])
            yield ast.Compare(node.comparators[0], node.ops[1:], node.comparators[1:])
    if isinstance(node, ast.BoolOp | ast.BinOp | ast.AugAssign):
        yield from (_changed(node, op=other()) for other in _SWAPS.get(type(node.op), ()))
    if isinstance(node, ast.BoolOp):
        yield from (
            _changed(node, values=_without(node.values, i)) for i in range(len(node.values))
        )
    if isinstance(node, ast.UnaryOp):
        yield node.operand


def _literals(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    elif isinstance(node, ast.Name) and node.id in ("min", "max"):
        yield ast.Name("max" if node.id == "min" else "min")
    elif isinstance(node, ast.List | ast.Tuple | ast.Set) and len(node.elts) > 2:
        yield from (_changed(node, elts=_without(node.elts, i)) for i in range(len(node.elts)))


def _replacements(tree: ast.AST) -> Iterator[tuple[Any, ast.AST]]:
    for node in ast.walk(tree):
        yield from ((node, new) for new in (*_operators(node), *_literals(node)))
        if isinstance(node, ast.If | ast.IfExp):
            yield from ((node.test, ast.Constant(value)) for value in (True, False))
        if isinstance(node, ast.Continue | ast.Break):
            yield node, ast.Break() if isinstance(node, ast.Continue) else ast.Continue()
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, _DROPPABLE) and not is_docstring:
            yield node, ast.Pass()


def mutants(source: str) -> list[Mutant]:
    """Each differs from the source in one place, and from all the others."""
    tree, lines = ast.parse(source), source.encode().split(b"\n")
    seen, found = {ast.dump(tree)}, []
    for node, new in _replacements(tree):
        first, last = node.lineno - 1, node.end_lineno - 1
        head, tail = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        after = head + ast.unparse(new).encode() + tail
        mutated = b"\n".join([*lines[:first], after, *lines[last + 1 :]]).decode()
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(mutated, "", "exec")
                shape = ast.dump(ast.parse(mutated))
        except SyntaxError:
            continue
        if shape not in seen:
            seen.add(shape)
            before = b"\n".join(lines[first : last + 1]).decode()
            found.append(Mutant(mutated, first + 1, before, after.decode()))
    return sorted(found, key=lambda mutant: mutant.line)
