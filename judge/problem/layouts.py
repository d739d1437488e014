"""Tells by its files which tool a problem's folder comes from."""

import os
import re
from pathlib import Path

from judge.problem.spec import SPEC_NAME
from judge.support.document import read_document

POLYGON, TESTCASE_AC, SPEC = "Polygon", "testcase.ac", SPEC_NAME
NOT_READ = {
    "a contest from Polygon": ("contest.xml",),
    "a CMS task": ("task.yaml",),
    "a TPS problem": ("problem.json", "subtasks.json"),
    "a DMOJ problem": ("init.yml",),
    "a Sinol package": ("config.yml", "prog"),
    "a UOJ problem": ("problem.conf",),
    "a Hydro problem": ("testdata/config.yaml",),
    "a Library Checker problem": ("info.toml", "gen"),
    "an rbx problem": ("problem.rbx.yml",),
}
"""By the files that each has."""


def _is_testcase_ac(folder: Path) -> bool:
    if os.path.isfile(metadata := folder / "metadata.yaml"):
        keys = r"(?m)^(externalLink|timeLimitMs|memoryLimitMb|isSpecialJudge|outputOnly):"
        if re.search(keys, read_document(metadata).text):
            return True
    has_programs = any(folder.glob("correct*.*")) and (folder / "validator.cpp").exists()
    return has_programs and (metadata.exists() or "testcase" in folder.parts)


def layout_of(folder: Path) -> str | None:
    """None for a plain folder."""
    if os.path.lexists(folder / SPEC_NAME):
        return SPEC
    if os.path.isfile(folder / "problem.xml"):
        return POLYGON
    if _is_testcase_ac(folder):
        return TESTCASE_AC
    for name, files in NOT_READ.items():
        if all(os.path.exists(folder / each) for each in files):
            return name
    return None
