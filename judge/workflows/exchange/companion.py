"""Writes a problem that the Competitive Companion extension has sent as a folder."""

import json
import re
import unicodedata
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.problem.editors import limits_in
from judge.problem.plain import DEFAULT_LIMITS
from judge.problem.spec import SPEC_NAME, named_files
from judge.support.files import work_folder

MAX_SAMPLES = 1000
MAX_NAME = 48
MAX_TEXT = 300


class Received(NamedTuple):
    folder: Path
    samples: int
    is_new: bool
    is_interactive: bool


def _folder_name(text: str, otherwise: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower())
    return "-".join(words)[:MAX_NAME].strip("-") or otherwise


def _quoted(text: str) -> str:
    return json.dumps("".join(filter(str.isprintable, text[:MAX_TEXT])), ensure_ascii=False)


def _spec(record: dict[str, Any]) -> str:
    limits = limits_in(record, DEFAULT_LIMITS)
    lines = ["format: 2", f"title: {_quoted(record['name'])}"]
    lines += [f"aliases: [{_quoted(record['url'])}]"] if record.get("url") else []
    lines += [f"limits: {{time: {limits.time:g}s, memory: {limits.memory // MB}MB}}"]
    names = [(record.get(side) or {}).get("fileName") or "-" for side in ("input", "output")]
    if names != ["-", "-"]:
        named_files(",".join(names))
        lines.append(f"files: {_quoted(','.join(names))}")
    if record.get("interactive"):
        lines.append("# This problem is interactive. To judge it, add an 'interactor'.")
    return "".join(f"{line}\n" for line in lines)


def _files(record: dict[str, Any]) -> dict[str, bytes]:
    """The samples of a dialogue are no cases."""
    tests = [] if record.get("interactive") else record["tests"]
    if len(tests) > MAX_SAMPLES:
        raise BadInput(f"a problem may have at most {MAX_SAMPLES} samples")
    samples = {
        f"samples/{number}.{ending}": test[key].encode()
        for number, test in enumerate(tests, 1)
        for ending, key in (("in", "input"), ("ans", "output"))
    }
    return {SPEC_NAME: _spec(record).encode(), **samples}


def _is_the_same(folder: Path, spec: bytes) -> bool:
    """By its title and address, since the user may have added to it."""
    path = folder / SPEC_NAME
    own = [line for line in spec.splitlines() if line.startswith((b"title", b"aliases"))]
    return path.is_file() and set(own) <= set(path.read_bytes().splitlines())


def save_problem(root: Path, body: bytes) -> Received:
    """One of a contest goes into the contest's folder. Nothing is overwritten."""
    try:
        record = json.loads(body)
        files, name = _files(record), _folder_name(record["name"], "problem")
        is_of_a_contest = (record.get("batch") or {}).get("size", 1) > 1
        parent = root / _folder_name(record["group"], "contest") if is_of_a_contest else root
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput("this is not a problem as Competitive Companion sends it") from None
    if not parent.resolve().is_relative_to(root.resolve()):
        raise BadInput(f"{parent.name} is a link that leads out of this folder")
    parent.mkdir(exist_ok=True)
    folders = (parent / (f"{name}-{n}" if n > 1 else name) for n in count(1))
    taken = {path.name for path in parent.iterdir()}
    folder = next(f for f in folders if f.name not in taken or _is_the_same(f, files[SPEC_NAME]))
    if is_new := folder.name not in taken:
        with work_folder(parent, ".receive-") as work:
            (work / name / "samples").mkdir(parents=True)
            for path, data in files.items():
                (work / name / path).write_bytes(data)
            (work / name).rename(folder)
    return Received(folder, len(files) // 2, is_new, bool(record.get("interactive")))
