"""Build hook: copy the puzzles and their solutions into the wheel.

An editable install gets no copy, since it reads them from the checkout.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundlePuzzles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            for folder in ("problems", "solutions"):
                build_data["force_include"][str(Path(self.root, folder))] = (
                    f"judge/bundled/{folder}"
                )
