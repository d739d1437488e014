"""How values are written: x has 2 decimals; h has 2 digits; a separated by ","; s may be empty."""

from typing import Any

from judge.inputs.expressions import Expr
from judge.inputs.grammar import Field
from judge.inputs.rules.base import Rule, is_subject
from judge.inputs.syntax import Statement
from judge.inputs.tokens import Tokens

MAX_PLACES = 30
_UNITS = ("decimals", "decimal", "digits")


class Spelling(Rule):
    verbs = ("has", "separated", "may")

    @classmethod
    def follows(cls, tokens: Tokens) -> bool:
        return tokens.take().text != "has" or tokens.peek() in ("to", *_UNITS)

    @classmethod
    def parse(cls, tokens: Tokens, word: str, subjects: tuple[Expr, ...]) -> tuple[Any, ...]:
        """The second part holds attributes of `Field`."""
        if word == "may":
            tokens.expect("be")
            tokens.expect("empty")
            return subjects, {"may_be_empty": True}
        if word == "separated":
            tokens.expect("by")
            return subjects, {
                "separator": tokens.expect_kind("string", 'a text such as ","').text[1:-1]
            }
        is_most = tokens.accept("up") and tokens.accept("to")
        places = tokens.expect_kind("number", "a number of decimals")
        if not places.text.isdigit() or int(places.text) > MAX_PLACES:
            raise tokens.error(
                f"a number may have at most {MAX_PLACES} decimals or filled digits.", places.start
            )
        if not is_most and tokens.accept("digits"):
            return subjects, {"digits": int(places.text)}
        if not tokens.accept(*_UNITS[:2]):
            raise tokens.unexpected("'decimals'")
        return subjects, {"decimals": int(places.text), "pads_decimals": not is_most}

    @classmethod
    def declare(cls, statement: Statement, field: Field) -> None:
        if is_subject(statement, field):
            if "decimals" in statement.parts[1] and (field.letters or field.options):
                raise statement.line.error(f"'{field.name}' is not a number.", statement.column)
            vars(field).update(statement.parts[1])
