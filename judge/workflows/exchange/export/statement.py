"""A statement as the LaTeX that a package holds."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from mistletoe.block_token import Document
from mistletoe.latex_renderer import LaTeXRenderer

from judge.model.limits import MB
from judge.support.text import chunks, decode, read_bounded
from judge.workflows.exchange.export.draft import Draft

_SIGNS = {"≤": "le", "≥": "ge", "≠": "ne", "×": "times", "·": "cdot", "→": "to", "∞": "infty"}
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "$#{}&_%"}
    | {"^": r"\^{}", "~": r"\~{}", "\\": r"\textbackslash{}", "[": "{[}", "]": "{]}"}
    | {sign: f"$\\{name}$" for sign, name in _SIGNS.items()}
    | {"−": "$-$", "<": "$<$", ">": "$>$"}
)
_DOLLAR = "\ue000"
"""Stands in for an escaped one, which the library would take for the start of mathematics."""
_POLYGON_SECTIONS = {"InputFile": "Input", "OutputFile": "Output", "Interaction": "Interaction"}
_POLYGON_SECTIONS |= {"Scoring": "Scoring", "Notes": "Notes", "Note": "Note"}


class _Renderer(LaTeXRenderer):
    """Keeps to the packages that the format's own document class loads."""

    def render_document(self, token: Any) -> Any:
        return self.render_inner(token)

    def render_raw_text(self, token: Any, escape: bool = True) -> Any:
        return token.content.translate(_ESCAPES) if escape else token.content

    def render_inline_code(self, token: Any) -> str:
        return f"\\texttt{{{self.render_inner(token)}}}"

    def render_heading(self, token: Any) -> str:
        return f"\n\\{'sub' if token.level > 2 else ''}section*{{{self.render_inner(token)}}}\n"

    def render_quote(self, token: Any) -> str:
        return f"\\begin{{quote}}\n{self.render_inner(token)}\\end{{quote}}\n"

    def render_block_code(self, token: Any) -> str:
        text = token.children[0].content.replace("\\end{verbatim}", "\\end {verbatim}")
        return f"\n\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n"

    def render_table(self, token: Any) -> str:
        if token.column_align == [None]:  # for which it would give LaTeX no columns
            token.column_align = [0]
        return f"\n{super().render_table(token)}"  # type: ignore[no-untyped-call]

    def render_image(self, token: Any) -> str:
        if "://" in token.src:
            return f"\\url{{{self.escape_url(token.src)}}}"
        return f"\n\\includegraphics[width=0.6\\textwidth]{{{quote(unquote(token.src))}}}\n"


def _from_markdown(text: str) -> tuple[str | None, str]:
    """Its title, if it starts with one, and the rest."""
    heading = re.match(r"\s*# +(.+)\n?", text)
    with _Renderer() as renderer:  # type: ignore[no-untyped-call]
        rest = text[heading.end() if heading else 0 :].replace("\\$", _DOLLAR)
        body: str = renderer.render(Document(rest)).replace(_DOLLAR, "\\$")
    return heading and heading[1].strip(), body


def _from_polygon(text: str) -> tuple[str | None, str]:
    """Without its examples, which the format adds from the samples."""
    start = re.search(r"\\begin\{problem\}\{(.*?)\}\{.*\n", text)
    text = text[start.end() if start else 0 :].replace("\\end{problem}", "")
    text = re.sub(r"(?s)\\Examples?\b|\\begin\{example\}.*?\\end\{example\}", "", text)
    text = re.sub(r"<<([^<>$]*)>>", r"``\1''", text.replace("\\t{", "\\texttt{"))
    text = re.sub(r",\s*nat(width|height)=\w+", "", text)  # LuaTeX refuses these
    for command, title in _POLYGON_SECTIONS.items():
        text = re.sub(rf"\\{command}\b", rf"\\section*{{{title}}}", text)
    return start and start[1], text


def _with_pictures(draft: Draft, folder: str, body: str, home: Path) -> str:
    """Each is copied, under a name that the format and LaTeX both take."""

    def copied(match: re.Match[str]) -> str:
        path = Path(os.path.realpath(home / unquote(match[2]).replace("\0", "")))
        if not (os.path.isfile(path) and path.is_relative_to(home.resolve())):
            draft.notes.append(f"The picture {unquote(match[2])} is not in the statement's folder.")
            return ""
        draft.write(name := draft.free_name(folder, path.name), chunks(path, "verbatim"))
        return f"{match[1]}{{{os.path.basename(name)}}}"

    return re.sub(r"(\\includegraphics(?:\[[^]]*\])?)\{(.*?)\}", copied, body)


def write_statements(draft: Draft) -> dict[str, str]:
    """The problem's name in each language."""
    problem, names = draft.problem, {}
    folder = "problem_statement" if draft.is_legacy else "statement"
    for language, path in problem.statements.items():
        if not re.fullmatch(r"[a-z]{2,3}(-[A-Z]{2})?", language):
            draft.notes.append(f"{path.name} is left out, since '{language}' is no language code.")
            continue
        convert = _from_markdown if path.suffix == ".md" else _from_polygon
        title, body = convert(decode(read_bounded(path, MB, "a statement"))[0])
        names[language] = " ".join(
            (problem.title if language == "en" else title or problem.title).split()
        )
        body = _with_pictures(draft, folder, body, path.parent)
        draft.write(f"{folder}/problem.{language}.tex", _heading(draft, names[language]) + body)
    if not names:
        names["en"] = " ".join(problem.title.split())
        draft.write(f"{folder}/problem.en.tex", _heading(draft, names["en"]))
        draft.notes.append("There is no statement, so the package has only a title.")
    return names


def _heading(draft: Draft, name: str) -> str:
    """BAPCtools compares the two spellings, unless it is left to take the name from the spec."""
    escaped = name.translate(_ESCAPES)
    if escaped == name:
        return f"\\problemname{{{name}}}\n"
    return f"\\problemname{{{escaped if draft.is_legacy else ''}}}\n%% plainproblemname: {name}\n"
