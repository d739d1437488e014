"""The C++ that declares a grammar's columns, and reads an input into them."""

from collections.abc import Iterator

from judge.inputs.columns import MAX_ALTERNATIVES, has_fixed_width
from judge.inputs.cpp.code import At, Code, block, quoted
from judge.inputs.grammar import Block, Choice, Field, Grammar, Line, Piece, Repeat, Row
from judge.inputs.read import delimited_fields, last_word_of


def _traits(field: Field, is_delimited: bool) -> str:
    words = (field.letters or field).words.values()
    holds = {
        "DELIMITED": is_delimited,
        "MAY_BE_EMPTY": field.may_be_empty,
        "GRID": field.is_grid,
        "UNPADDED": not field.pads_decimals,
        "FIXED_WIDTH": has_fixed_width(field, is_delimited),
        "ANY_WORD": words and is_delimited and not any(" " in word for word in words),
        "BY_BYTES": len(words) > MAX_ALTERNATIVES,
    }
    return " | ".join(name for name, is_so in holds.items() if is_so) or "0"


def declarations(grammar: Grammar, code: Code) -> Iterator[str]:
    for scope in (grammar.root, *grammar.scopes):
        parent = f"&{code.scope(scope.parent)}" if scope.parent else "nullptr"
        yield f"Scope {code.scope(scope)}({parent});"
    delimited = delimited_fields(grammar)
    for field in grammar.names.values():
        spelling = f"{field.decimals}, {field.digits}"
        if words := (field.letters or field).words.values():
            rows = f"&{code.scope(field.letters.scope)}" if field.letters else "nullptr"
            spelling = f"{rows}, " + quoted("".join(f"{word}\n" for word in words))
        traits = _traits(field, field in delimited)
        yield f"Field {code.field(field)}({quoted(field.name)}, {traits}, {spelling});"


def _inside(node: Repeat | Row) -> At:
    return At(node.scope, f"row{len(node.scope.path) - 1}")


def _loop(code: Code, node: Repeat | Row, at: At, goes_on: str, body: list[str]) -> list[str]:
    scope, first = code.scope(node.scope), code.whole(node.scope.first, at)
    named = " is_first" if isinstance(node, Row) else ""
    read = f"[&](Row {_inside(node).row}, bool{named})"
    if not node.counter:
        count = code.operand(node.scope.length, at)
        return block(f"counted({scope}, {at.row}, {count}, {first}, {read}", body, ");")
    test = f"[&](bool{named}) {{ return {goes_on}; }}"
    head = f"uncounted({scope}, {at.row}, {code.field(node.counter)}, {first}, {test}, {read}"
    return block(head, body, ");")


def _pieces(code: Code, pieces: tuple[Piece, ...], at: At, name: str) -> Iterator[str]:
    yield f"Pieces {name};"
    for place, (what, is_glued) in enumerate(pieces):
        glued = str(is_glued).lower()
        if isinstance(what, Field):
            yield f"{name}.value({code.field(what)}, {at.row}, {glued});"
        elif isinstance(what, str):
            yield f"{name}.text({quoted(what)}, {glued});"
        else:
            lead = f"is_first ? {name}.space({glued}) : {quoted(what.separator)}"
            first = what.pieces[0].what
            start = code.field(first) if isinstance(first, Field) else quoted(str(first))
            last_word = quoted(last_word_of(pieces, place))
            goes_on = f"has_room({lead}, {last_word}) && starts({start}, {lead})"
            inner = _pieces(code, what.pieces, _inside(what), f"{name}_element")
            yield from _loop(code, what, at, goes_on, [f"{name}.element({lead});", *inner])


def _choice(code: Code, choice: Choice, at: At) -> Iterator[str]:
    words = [str(line.pieces[0].what) for line in choice.lines.values()]
    for word, line in zip(words, choice.lines.values(), strict=True):
        body = [
            f"{code.field(choice.tag)}.keep({at.row}, {quoted(word)});",
            *reading(code, (line,), at),
        ]
        yield from block(f"if (first_word() == {quoted(word)})", body, " else")
    yield f"    reject({quoted('expected one of ' + ', '.join(words))}, line_number);"


def reading(code: Code, parts: Block, at: At) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Line):
            yield from block("", [*_pieces(code, part.pieces, at, "line"), 'expect("\\n");'])
        elif isinstance(part, Repeat):
            sentinel = part.sentinel
            goes_on = "at < input.size()" if sentinel is None else f"is_before({quoted(sentinel)})"
            yield from _loop(code, part, at, goes_on, list(reading(code, part.body, _inside(part))))
        elif isinstance(part, Choice):
            yield from _choice(code, part, at)
        else:
            yield from block(f"if ({code.test(part.guard, at)})", reading(code, part.body, at))
