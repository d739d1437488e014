"""From the notation to a grammar that is known to make sense."""

import re

from judge.inputs.expressions import Expression, constant
from judge.inputs.grammar import Block, Bound, Field, Grammar, Line, Repeat, Table
from judge.inputs.layout import Declared, Layout, lines_of
from judge.inputs.rules import RuleParser
from judge.inputs.tokens import Tokens
from judge.model.problem import Notation


def _is_number(field: Field) -> bool:
    return field.kind == "number" or (field.kind == "choice" and isinstance(field.options[0], int))


def _check_kinds(layout: Layout, expression: Expression, tokens: Tokens) -> None:
    for name in sorted(expression.names):
        field = layout.declared[name].field
        column = max(0, tokens.line.find(expression.text))
        if name in expression.measured and field.kind != "string":
            advice = f"Give it an alphabet, as in: {name} of [a-z]"
            raise tokens.error(f"len() needs a string, and '{name}' is none. {advice}", column)
        if name not in expression.measured and not _is_number(field):
            advice = f" Its length is len({name})." * (field.kind == "string")
            raise tokens.error(f"'{name}' is not a number.{advice}", column)


def _complete(declared: Declared, tighter: list[Tokens]) -> None:
    field, name = declared.field, declared.field.name
    problem = ""
    if field.kind == "string":
        field.lows.append(Bound(constant(1), False, "a string is not empty"))
    bounds = field.lows + field.highs
    if field.kind == "grid":
        if not field.free_letters:
            problem = f'needs characters to be filled with, as in: {name} of ".#"'
        elif strays := set(field.border + "".join(field.counts)) - set(field.alphabet):
            problem = f"has no '{min(strays)}' in its alphabet."
        elif field.border in field.counts:
            problem = "cannot have an exact count of its border's character."
    elif field.kind == "string" and not field.alphabet:
        problem = "is left with no characters."
    elif field.kind != "choice" and not (field.lows and field.highs):
        subject = f"len({name})" if field.kind == "string" else name
        problem = (
            f"needs {'an upper' if field.lows else 'a lower'} bound that is known when it is "
            f"read, as in: where 1 <= {subject} <= 100"
        )
    elif not field.decimals and any(re.fullmatch(r"-?\d+\.\d+", b.limit.text) for b in bounds):
        problem = f"is whole, but its bound is not. If it has decimals, add: {name} has 2 decimals"
    elif field.kind != "choice" and not any(bound.limit.names for bound in bounds):
        low, high = field.range({})
        rules = "; ".join(dict.fromkeys(bound.rule for bound in bounds))
        problem = f"can have no value: {rules}" * (low > high)
    if problem:
        for tokens in tighter:
            if any(bound.rule in tokens.line for bound in bounds):
                raise tokens.error(f"'{name}' {problem}", tokens.indent)
        raise declared.tokens.error(f"'{name}' {problem}", declared.column)


def _flatten(block: Block) -> None:
    """A repeat of one line of single values is a table, which is read and made in bulk."""
    for index, part in enumerate(block.parts):
        if isinstance(part, Repeat):
            _flatten(part.body)
            line, *others = part.body.parts
            if isinstance(line, Line) and not others and not part.body.rules:
                fields = tuple(item for item in line.items if isinstance(item, Field))
                if len(fields) == len(line.items):
                    block.parts[index] = Table(fields, part.length, vertical=True)


def parse_grammar(notation: Notation, tighter: Notation | None = None) -> Grammar:
    """`tighter` holds further rules, as they would follow a `where`."""
    layout = Layout(notation)
    extra = lines_of(tighter) if tighter else []
    for tokens, scope in (*layout.wheres, *((tokens, (layout.body,)) for tokens in extra)):
        RuleParser(layout, tokens, scope).parse()
    fields = {name: declared.field for name, declared in layout.declared.items()}

    for left, sign, right, tokens in layout.comparisons:
        if not (
            sign == "!=" and left.is_plain and right.is_plain and not left.measured | right.measured
        ):
            _check_kinds(layout, left, tokens)
            _check_kinds(layout, right, tokens)
    for length, tokens in layout.lengths:
        _check_kinds(layout, length, tokens)
    for declared in layout.declared.values():
        _complete(declared, extra)

    sizes = {name for length, _ in layout.lengths for name in length.names}
    for name, field in fields.items():
        for bound in field.highs:
            is_outside = (
                layout.declared[n].scope != layout.declared[name].scope for n in bound.limit.names
            )
            if field.kind == "string" or any(is_outside):
                sizes |= bound.limit.names
    for name, field in fields.items():
        field.is_size = name in sizes or field.kind == "string"
    _flatten(layout.body)
    return Grammar(layout.body, fields)
