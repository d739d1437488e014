"""Starts a new problem from a small one that works."""

import os
import re
from pathlib import Path

from judge.grading.services import Services
from judge.model.errors import BadInput
from judge.problem.load import PACKAGE, load_folder
from judge.problem.manifest import FOLDER
from judge.problem.spec import SCHEMA_NAME, schema_text
from judge.support.files import work_folder
from judge.support.names import is_litter
from judge.workflows import Progress
from judge.workflows.data.install import install
from judge.workflows.data.regenerate import regenerate

TEMPLATES = PACKAGE / "templates"


def create_problem(services: Services, library: Path, slug: str, progress: Progress) -> list[Path]:
    """Returns what it made."""
    if not re.fullmatch(r"\w[\w-]{0,63}", slug):
        raise BadInput(f"'{slug}' cannot be a slug. Use letters, digits and dashes: two-sum.")
    places = {"problem": library / slug, "solutions": library.with_name("solutions") / slug}
    for place in places.values():
        if os.path.lexists(place):
            raise BadInput(f"{os.path.relpath(place)} already exists. Nothing was written.")
    title = re.sub("[-_]", " ", slug).title()
    written = []
    for part, place in places.items():
        for template in sorted((TEMPLATES / part).rglob("*.*")):
            inner = template.relative_to(TEMPLATES / part)
            if not any(map(is_litter, inner.parts)):
                written.append(path := place / inner)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(template.read_text("utf-8").replace("{title}", title), "utf-8")
    if not os.path.lexists(library / SCHEMA_NAME):
        written.append(library / SCHEMA_NAME)
        written[-1].write_text(schema_text(), "utf-8")
    problem = load_folder(places["problem"], complete=False)
    with work_folder() as folder:
        install(problem, regenerate(services, problem, folder, progress))
    return [*written, problem.folder / FOLDER]
