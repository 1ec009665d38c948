"""What a board's shape allows a plan to do. Each kind of board fills this in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeGuard

from ludograph.rules.language.terms import Call


@dataclass
class Shortcuts:
    quicker: dict[Any, Any] = field(default_factory=dict)  # kernels that may stand in for others
    idle_filters: set[Callable[..., Any]] = field(default_factory=set)  # built-in ones that let every item through
    has_simple_lines: bool = False

    def means(self, thing: object, kernel: Callable[..., Any]) -> TypeGuard[Call]:
        """Whether it is a call to that kernel, or to what stands in for it."""
        return isinstance(thing, Call) and thing.word.kernel in (kernel, self.quicker.get(kernel))
