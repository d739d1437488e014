"""From the notation's text to its syntax."""

from judge.inputs.expressions import Expr, ExpressionParser, accept_keyword
from judge.inputs.rules import RULES
from judge.inputs.syntax import Entry, Extent, Item, Statement
from judge.inputs.tokens import Tokens, lines_of
from judge.model.errors import BadInput
from judge.model.problem import Notation

MAX_NESTING = 8
RESERVED = ("where", "repeat", "grid", "distinct", "permutation", "tree", "graph")
_BARE_MARKS = ",:./-+*="


def _statement(tokens: Tokens) -> Statement:
    """A rule is known by its first word, or by the word after its subjects."""
    start, subjects, word = tokens.next.start, tuple[Expr, ...](), None
    for name, rule in RULES.items():
        if word := accept_keyword(tokens, *rule.keywords):
            return Statement(name, rule.parse(tokens, word, ()), tokens.since(start), tokens, start)
    ahead = tokens.copy()
    try:
        subjects, word = ExpressionParser(ahead).side().args, ahead.next.text
    except BadInput:
        word = ""
    for name, rule in RULES.items():
        if word in rule.verbs and rule.follows(ahead.copy()):
            ExpressionParser(tokens).side()
            if any(subject.op != "name" for subject in subjects):
                raise tokens.error(f"only names may stand before '{word}'.", start)
            parts = rule.parse(tokens, tokens.take().text, subjects)
            return Statement(name, parts, tokens.since(start), tokens, start)
    test = ExpressionParser(tokens).condition()
    return Statement("condition", (test,), tokens.since(start), tokens, start)


def _statements(tokens: Tokens) -> tuple[Statement, ...]:
    found = [_statement(tokens)]
    while tokens.accept(";") and tokens.next.text:
        found.append(_statement(tokens))
    if tokens.next.text:
        raise tokens.unexpected("';' or the end of the line")
    return tuple(found)


def _name(tokens: Tokens) -> Expr:
    token = tokens.expect_kind("name", "a name for a value (rules go after 'where')")
    if token.text in RESERVED:
        advice = "Put 'where' before a rule, or choose another name."
        raise tokens.error(f"'{token.text}' is a word of the notation. {advice}", token.start)
    return Expr("name", (), token.text, token.text, token.start)


def _extent(tokens: Tokens) -> Extent:
    first = ExpressionParser(tokens).arithmetic()
    return (
        Extent(ExpressionParser(tokens).arithmetic(), first)
        if tokens.accept("..")
        else Extent(first)
    )


def _item(tokens: Tokens, after: Item | None) -> Item:
    token, is_close = tokens.next, tokens.is_glued
    if token.kind in ("string", "number") or token.text in _BARE_MARKS:
        text = tokens.take().text[1:-1] if token.kind == "string" else tokens.take().text
        return Item(Expr("quoted", (), text, token.text, token.start), is_close)
    is_glued = is_close and bool(after and after.leaf and after.leaf.op == "quoted")
    is_group = tokens.accept("(")
    items = _items(tokens, ")") if is_group else (Item(_name(tokens), False),)
    if is_group:
        tokens.expect(")")
    elif tokens.next.text != "[":
        return items[0]._replace(is_glued=is_glued)
    if any(item.extent for item in items):
        raise tokens.error("a list cannot hold another on the same line.", token.start)
    tokens.expect("[")
    extent = Extent(None) if tokens.accept("...") else _extent(tokens)
    tokens.expect("]")
    return Item(None, is_glued, items, extent)


def _items(tokens: Tokens, end: str) -> tuple[Item, ...]:
    items = [_item(tokens, None)._replace(is_glued=False)]
    while tokens.next.text not in ("", end):
        items.append(_item(tokens, items[-1]))
    return tuple(items)


def _repeat(tokens: Tokens) -> Extent:
    if accept_keyword(tokens, "until"):
        if tokens.accept("end"):
            return Extent(None)
        return Extent(
            None, sentinel=tokens.expect_kind("string", "'end', or a line in quotes").text[1:-1]
        )
    extent = _extent(tokens)
    tokens.accept("times")
    return extent


def _opens_block(tokens: Tokens, word: str) -> bool:
    """These words may also be names, but no line of names has a colon at its end."""
    ahead = tokens.copy()
    if not ahead.accept(word):
        return False
    while ahead.peek() not in ("", "where", "#") and ahead.next.text not in ("", "where"):
        ahead.take()
    return ahead.next.text == ":" and bool(tokens.take())


def _heading(tokens: Tokens) -> Entry:
    parser = ExpressionParser(tokens)
    if tokens.next.text == "where":
        return Entry("where", tokens)
    if tokens.accept("repeat"):
        return Entry("repeat", tokens, extent=_repeat(tokens))
    if tokens.accept("grid"):
        name, rows = _name(tokens), parser.arithmetic()
        tokens.expect("by")
        return Entry("grid", tokens, expressions=(name, rows, parser.arithmetic()))
    if _opens_block(tokens, "for"):
        index = _name(tokens)
        tokens.expect("in")
        return Entry("repeat", tokens, extent=_extent(tokens)._replace(index_name=index))
    if _opens_block(tokens, "one"):
        tokens.expect("of")
        return Entry(
            "one of", tokens, expressions=() if tokens.next.text == ":" else (_name(tokens),)
        )
    if _opens_block(tokens, "if"):
        return Entry("if", tokens, expressions=(parser.condition(),))
    ahead = tokens.copy()
    if ahead.accept("let") and ahead.peek() == "=":
        tokens.take()
        name, _ = _name(tokens), tokens.take()
        return Entry("let", tokens, expressions=(name, parser.arithmetic()))
    return Entry("line", tokens, items=_items(tokens, "where"))


def _block(lines: list[Tokens], depth: int) -> tuple[Entry, ...]:
    """Takes its lines from the end of the list."""
    entries, indent = [], lines[-1].indent if lines else 0
    while lines and lines[-1].indent >= indent:
        tokens = lines.pop()
        if tokens.indent > indent and tokens.next.text != "where":
            raise tokens.error("only a 'where', or the lines under a 'repeat', are indented.")
        entry = _heading(tokens)
        if entry.kind in ("repeat", "one of", "if"):
            tokens.accept(":")
            if not lines or lines[-1].indent <= tokens.indent:
                raise tokens.error("expected the lines that this is about below it, indented.")
            if depth >= MAX_NESTING:
                raise tokens.error(f"repeats may nest at most {MAX_NESTING} deep.")
            entry = entry._replace(body=_block(lines, depth + 1))
            if all(inner.kind in ("where", "let") for inner in entry.body):
                raise tokens.error("this repeats no line.")
        if tokens.accept("where"):
            entry = entry._replace(statements=_statements(tokens))
        elif tokens.next.text:
            raise tokens.unexpected("'where' or the end of the line")
        entries.append(entry)
    return tuple(entries)


def parse(notation: Notation, tighter: Notation | None = None) -> tuple[Entry, ...]:
    """`tighter` holds further rules, as they would follow a `where`."""
    lines = lines_of(notation)[::-1]
    entries = _block(lines, 0)
    if lines:
        raise lines[-1].error("this line is indented less than the first.")
    extra = lines_of(tighter) if tighter else []
    return (*entries, *(Entry("where", tokens, _statements(tokens)) for tokens in extra))
