"""A class for each rule. A file here that defines one is all that a new rule takes."""

from importlib import import_module
from pkgutil import iter_modules

from judge.inputs.rules.base import Rule

_MODULES = {each.name: import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)}
RULES: dict[str, type[Rule]] = {
    name: found
    for name, module in sorted(_MODULES.items())
    for found in vars(module).values()
    if isinstance(found, type) and Rule in found.__bases__ and found.__module__ == module.__name__
}
"""By the name of its file."""
