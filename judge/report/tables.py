"""Tables in the terminal: their common look, scores, and several solutions compared."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from judge.model.limits import format_size, format_time
from judge.model.result import Result, Score
from judge.report.escaping import label
from judge.report.screen import Screen, verdict_style


def new_table(*headings: str) -> Table:
    """A heading that starts with '>' is aligned right. The others fold rather than cut."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        if heading.startswith(">"):
            table.add_column(heading[1:], justify="right", no_wrap=True)
        else:
            table.add_column(heading or " ", overflow="fold")  # rich misjudges an empty column
    return table


def points_text(score: Score) -> str:
    return f"{score.points:g}" + (f" of {score.maximum:g}" if score.maximum is not None else "")


def show_scores(screen: Screen, total: Score) -> None:
    table = new_table("group", ">points", "")

    def add(score: Score) -> None:
        points = Text(points_text(score), "green" if score.passed else "red")
        table.add_row(label(score.name), points, label(score.note))
        for group in score.groups:
            add(group)

    for group in total.groups:
        add(group)
    table.add_row("total", points_text(total), "", style="bold")
    screen.say()
    screen.show(table, 2)


def show_comparison(screen: Screen, results: Sequence[Result], reference: Result | None) -> None:
    table = new_table("solution", ">verdict", ">time", ">×ref", ">memory", ">×ref")
    rows = [*([reference] if reference and reference not in results else []), *results]
    for result in rows:
        figures = ["", "", "", ""]
        if result.cases:
            figures[::2] = format_time(result.cpu_ms / 1000), format_size(result.memory_kib << 10)
        if result.cases and reference and reference.cpu_ms and reference.memory_kib:
            ratios = result.cpu_ms / reference.cpu_ms, result.memory_kib / reference.memory_kib
            figures[1::2] = (f"{ratio:.{1 + (ratio < 1)}f}" for ratio in ratios)
        name = "(reference)" if result is reference else label(result.solution)
        table.add_row(name, Text(result.verdict, f"bold {verdict_style(result.verdict)}"), *figures)
    screen.say()
    screen.show(table)
