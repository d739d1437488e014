"""One self-contained HTML page for a batch or a check."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from judge.model.limits import format_size, format_time
from judge.model.result import Evidence, Excerpt, Result, Verdict
from judge.report.batch import cell_text
from judge.report.safe import label, readable, visible
from judge.report.verdicts import points_text
from judge.workflows.batch import Scoreboard

ASSETS = Path(__file__).with_name("page")
MAX_DETAILED = 3000


class Entry(NamedTuple):
    result: Result
    tag: str
    """Its author, or whether it fared as expected."""
    remark: str = ""


def _text(text: str) -> str:
    return escape(label(text))


def _heading(*names: str) -> str:
    return "<thead><tr>" + "".join(f"<th><button>{_text(n)}</button>" for n in names) + "</thead>"


def _pane(title: str, excerpt: Excerpt) -> str:
    lines = []
    for index, line in enumerate(excerpt.text.split("\n")):
        column = excerpt.mark[1] if excerpt.mark and excerpt.mark[0] == index else None
        head, tail = (escape(visible(part)) for part in (line[:column], line[column:]))
        lines.append(head if column is None else f"{head}<mark>{tail or ' '}</mark>")
    start = f", from line {excerpt.first_line}" * (excerpt.first_line > 1)
    cut = f" (cut from {format_size(excerpt.size)}{start})" * excerpt.cut
    body = "\n".join(lines)
    return f"<figure><figcaption>{title}{cut}</figcaption><pre>\n{body}\n</pre></figure>"


def _picture(picture: str) -> str:
    first, *rest = re.split(r"\x1b\[([\d;]*)m", picture.rstrip())
    body = escape(readable(first))
    for codes, text in zip(rest[::2], rest[1::2], strict=True):
        classes = " ".join(f"c{code}" for code in codes.split(";"))
        body += f'<span class="{classes}">{escape(readable(text))}</span>' * bool(text)
    return f"<figure><figcaption>picture</figcaption><pre>\n{body}</pre></figure>"


def _panes(evidence: Evidence) -> str:
    titles = ("input", "expected", "actual", "standard error", "dialogue")
    texts = zip(titles, evidence[:5], strict=True)
    panes = "".join(_pane(title, text) for title, text in texts if text)
    return (
        f'<div class="panes">{panes}{_picture(evidence.picture) if evidence.picture else ""}</div>'
    )


def _gauge(used: float, limit: float, words: str, limit_words: str) -> str:
    meter = f'<meter value="{used / limit:.4f}" low="0.5" high="0.99" optimum="0"></meter>'
    faint = f'<span class="faint">of {limit_words}</span>'
    return f'<td class="figure" data-value="{used:.6f}">{meter}{words} {faint}'


def _entry(entry: Entry, *, detailed: bool) -> Iterator[str]:
    result, limits = entry.result, entry.result.limits
    yield f'<tbody data-verdict="{result.verdict}"><tr><td>{_text(entry.tag)}'
    yield f'<td class="figure">{_text(result.problem)}<td>{_text(result.solution)}'
    yield f' <span class="faint">{_text(entry.remark)}</span>'
    score = f' <span class="faint">{points_text(result.score)}</span>' if result.score else ""
    yield f'<td class="verdict {result.verdict}" title="{result.verdict.meaning}">'
    yield result.verdict + score
    if result.cases:
        seconds, memory = result.cpu_ms / 1000, result.memory_kib << 10
        yield _gauge(seconds, limits.time, format_time(seconds), format_time(limits.time))
        yield _gauge(memory, limits.memory, format_size(memory), format_size(limits.memory))
    else:
        yield '<td data-value="0"><td data-value="0">'
    if not result.accepted:
        failure = result.failure
        first, _, more = result.message.partition("\n")
        summary = _text((f"{failure.name}: " if failure else "") + first)
        yield f'<tr class="detail"><td><td colspan="5"><details><summary>{summary}</summary>'
        yield f'<pre class="words">{escape(readable(more))}</pre>' if more else ""
        if failure and failure.evidence:
            yield _panes(failure.evidence) if detailed else "Too many failures to draw; see --json."
        yield "</details>"
    yield "</tbody>\n"


def _scoreboard(board: Scoreboard) -> Iterator[str]:
    yield '<h2>Scoreboard</h2><table id="scoreboard">'
    yield _heading("Rank", "Author", "Points" if board.by_points else "Solved", *board.problems)
    for rank, author, total, best in board.rows:
        yield f"<tbody><tr><td>{rank}<td>{_text(author)}<td>{total:g}"
        for each in map(best.get, board.problems):
            yield f'<td class="verdict {each.verdict}">{cell_text(each)}' if each else "<td>"
        yield "</tbody>\n"
    yield "</table>"


def _hashed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _page(
    title: str,
    summary: str,
    notes: Sequence[str],
    board: Scoreboard | None,
    entries: Iterable[Entry],
) -> Iterator[str]:
    style, script = ((ASSETS / name).read_text("utf-8") for name in ("style.css", "script.js"))
    # A second line of defence: only this very script and style may run, and nothing may load.
    policy = f"default-src 'none'; style-src {_hashed(style)}; script-src {_hashed(script)}"
    yield '<!doctype html><html lang="en"><meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{_text(title)}</title><style>{style}</style>"
    yield f"<h1>{_text(title)}</h1><p>{_text(summary)}</p>"
    if notes:
        yield '<pre class="words">' + escape(readable("\n".join(notes))) + "</pre>"
    yield from _scoreboard(board) if board else ()
    options = "".join(f'<option value="{each}">{each.meaning}' for each in Verdict)
    yield '<h2>Solutions</h2><p id="filters">'
    yield '<input id="search" type="search" placeholder="Filter" aria-label="Filter"> '
    yield f'<select id="verdict" aria-label="Verdict"><option value="">Any{options}</select>'
    yield '</p><table id="solutions">'
    yield _heading(
        "Author" if board else "Check", "Problem", "Solution", "Verdict", "Time", "Memory"
    )
    failures = 0
    for entry in entries:
        failures += not entry.result.accepted
        yield from _entry(entry, detailed=failures <= MAX_DETAILED)
    yield f"</table><script>{script}</script></html>\n"


def write_page(
    path: Path,
    title: str,
    summary: str,
    notes: Sequence[str],
    board: Scoreboard | None,
    entries: Iterable[Entry],
) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(_page(title, summary, notes, board, entries))
