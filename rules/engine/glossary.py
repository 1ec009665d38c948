"""All the modules of words, for the manual and the editor. A module's docstring is its heading."""

import importlib
import pkgutil
from types import ModuleType

from ludograph.rules.engine import words


def word_modules() -> list[ModuleType]:
    """Each has its `Words` under the name `word`."""
    names = (f"{words.__name__}.{each.name}" for each in pkgutil.iter_modules(words.__path__))
    return [module for module in map(importlib.import_module, names) if hasattr(module, "word")]


def board_of(module: ModuleType) -> str:
    """The kind of game that its words are for, or "" if they are for tracks and maps alike."""
    return str(module.__doc__).partition(", on a ")[2]
