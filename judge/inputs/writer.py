"""A record as the text of an input."""

from collections.abc import Iterator

from judge.inputs.grammar import Block, Grammar, Line, Record, Repeat, Table


def _rows(table: Table, record: Record) -> Iterator[str]:
    columns = [map(f.spell if f.decimals else str, record[f.name]) for f in table.fields]
    return map(" ".join, zip(*columns, strict=True)) if len(columns) > 1 else columns[0]


def _lines(block: Block, record: Record) -> Iterator[str]:
    for part in block.parts:
        if isinstance(part, Line):
            pieces = (
                " ".join(_rows(item, record))
                if isinstance(item, Table)
                else item.spell(record[item.name])
                for item in part.items
            )
            yield " ".join(filter(None, pieces))
        elif isinstance(part, Table):
            yield from _rows(part, record)
        elif isinstance(part, Repeat):
            for inner in record[part.name]:
                yield from _lines(part.body, inner)
        else:
            yield from record[part.cells.name]


def write_input(grammar: Grammar, record: Record) -> bytes:
    return "\n".join([*_lines(grammar.body, record), ""]).encode()
