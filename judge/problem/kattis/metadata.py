"""A package's problem.yaml."""

from typing import Any, NamedTuple

from judge.support.document import Node
from judge.support.shapes import ANYTHING, FLAG, TEXT, Key, choice, entries, list_of, number, record

LEGACY = ("legacy", "legacy-icpc")
DRAFTS = ("2023-07-draft", "2023-07", "2025-09-draft")
CURRENT = "2025-09"

_AMOUNT = Key(number(0.001))
_IGNORED = Key(ANYTHING)
_SIZES = ("memory", "output", "code", "compilation_time", "compilation_memory")
_VALIDATION = ("validation_time", "validation_memory", "validation_output")
_LIMITS = dict.fromkeys((*_SIZES, *_VALIDATION), _AMOUNT)
_COMMON = {
    **dict.fromkeys(("problem_format_version", "name", "uuid", "source", "license"), _IGNORED),
    **dict.fromkeys(("rights_owner", "keywords"), _IGNORED),
    "languages": Key(list_of(TEXT)),
}
_LEGACY_SPEC = record(
    {
        **_COMMON,
        **dict.fromkeys(("author", "source_url"), _IGNORED),
        **dict.fromkeys(("validation", "validator_flags"), Key(TEXT)),
        "type": Key(list_of(choice("pass-fail", "scoring"))),
        "limits": Key(
            record({**_LIMITS, "time_multiplier": _AMOUNT, "time_safety_margin": _AMOUNT})
        ),
        **dict.fromkeys(
            ("grading", "scoring"),
            Key(
                record({"objective": Key(choice("max", "min")), "show_test_data_groups": _IGNORED})
            ),
        ),
    }
)
_MULTIPLIERS = record({"ac_to_time_limit": _AMOUNT, "time_limit_to_tle": _AMOUNT})
_CURRENT_LIMITS = {
    **_LIMITS,
    "time_limit": _AMOUNT,
    "time_resolution": _AMOUNT,
    "time_multipliers": Key(_MULTIPLIERS),
    "validation_passes": Key(number(2, whole=True)),
}
_TYPES = choice("pass-fail", "scoring", "interactive", "multi-pass", "submit-answer")
_CURRENT_SPEC = record(
    {
        **_COMMON,
        **dict.fromkeys(("version", "credits", "embargo_until", "constants"), _IGNORED),
        "type": Key(list_of(_TYPES)),
        "limits": Key(record(_CURRENT_LIMITS)),
        "allow_file_writing": Key(FLAG),
    }
)


class Metadata(NamedTuple):
    version: str
    title: str
    types: frozenset[str]
    """With the words of a legacy `validation`."""
    limits: dict[str, Any]
    validator_flags: tuple[str, ...]
    languages: tuple[str, ...]
    constants: dict[str, str]
    minimises: bool

    @property
    def is_legacy(self) -> bool:
        return self.version in LEGACY


def _constants(node: Node) -> dict[str, str]:
    constants: dict[str, str] = {}
    for name, (_, value) in entries(node).items():
        variants = entries(value) if isinstance(value.value, dict) else {"value": (value, value)}
        constants |= {f"{name}.{key}": TEXT.read(text) for key, (_, text) in variants.items()}
        constants[name] = TEXT.read(value.at("value"))
    return constants


def read_metadata(root: Node) -> Metadata:
    version = "legacy"
    if "problem_format_version" in entries(root):
        version = choice(*LEGACY, *DRAFTS, CURRENT).read(root.at("problem_format_version"))
    spec = (_LEGACY_SPEC if version in LEGACY else _CURRENT_SPEC).read(root)
    validation = set(spec.get("validation", "default").split())
    if not validation <= {"default", "custom", "interactive", "score"}:
        raise root.at("validation").error("expected default, or custom with interactive or score.")
    if "submit-answer" in spec.get("type", ()):
        raise root.at("type").error("problems of the type submit-answer are not supported.")
    name = spec.get("name")
    if name and isinstance(name.value, dict) and name.value:
        name = name.at("en" if "en" in name.value else next(iter(name.value)))
    languages = " ".join(spec.get("languages", ())).split()
    return Metadata(
        version,
        TEXT.read(name) if name else "",
        frozenset({*spec.get("type", ()), *validation}),
        spec.get("limits", {}),
        tuple(spec.get("validator_flags", "").split()),
        () if languages == ["all"] else tuple(languages),
        _constants(spec["constants"]) if "constants" in spec else {},
        (spec.get("grading") or spec.get("scoring") or {}).get("objective") == "min",
    )
