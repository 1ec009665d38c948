"""Giving each routine of a game its function and its data, in either form."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ludograph.rules.engine import turns
from ludograph.rules.engine.metering import METER
from ludograph.rules.engine.records import Routine
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words.arithmetic import packed
from ludograph.rules.jit.image import Image, Workspace
from ludograph.rules.jit.kernels import Kernel, as_kernel
from ludograph.rules.language.bounds import Estimator
from ludograph.rules.language.codegen import Datum, program_of
from ludograph.rules.language.terms import FRACTION, Constant, Place, Rule, Spread

_INTERFACE = {"legal": turns.legal, "sample": turns.sample, "apply": turns.apply, "weight": turns.weight}
Functions = Callable[[Sequence[Kernel]], Sequence[Any]]  # what cells hold for some kernels, which come together


class RuleWriter:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.places: dict[Place, int] = {}  # in the file, with the numbers that kernels have for them
        self.metered = {rule for rule in book.routines.rules if book.estimator.excess(rule)}

    def written(self, rule: Rule, *, is_plain: bool) -> tuple[Kernel, list[Any]]:
        """Its kernel, and its data."""
        kernel, data = program_of(rule, METER if rule in self.metered else None, is_plain=is_plain)
        return kernel, [value_of(each, self._book.estimator, self.places) for each in data]


def value_of(datum: Datum, estimator: Estimator, places: dict[Place, int]) -> object:
    """What a rule's data hold for it. A place gets the next number among these, if it has none."""
    if isinstance(datum, Constant):
        value = datum.value
        return packed(value) if datum.type == FRACTION else list(value) if type(value) is tuple else value
    if isinstance(datum, Place):
        return places.setdefault(datum, len(places))
    most = estimator.room(datum)
    if isinstance(datum, Spread):
        return Workspace(2 * most + 4, margin=most + 2)
    return Workspace(most * (len(datum.item.type) if isinstance(datum.item.type, tuple) else 1))


def link_interface(cells: Any, functions: Functions) -> None:
    for name, function in zip(_INTERFACE, functions([*map(as_kernel, _INTERFACE.values())]), strict=True):
        cells[State.at(name)] = function


def link_group(
    cells: Any, image: Image, group: Sequence[Routine], kernels: Mapping[Routine, Kernel], functions: Functions
) -> None:
    routines = [*filter(image.holds, group)]
    if different := [*dict.fromkeys(kernels[routine] for routine in routines)]:
        found = dict(zip(different, functions(different), strict=True))
        for routine in routines:
            cells[image.address(routine) + Routine.at("function")] = found[kernels[routine]]
