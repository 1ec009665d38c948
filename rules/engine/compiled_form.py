"""A game's state for compiled kernels. Its rules are planned for speed, and their data follows the image."""

from collections.abc import Collection, Sequence

import numpy as np

from ludograph.boards.support.arrays import Ints
from ludograph.rules.engine.choices import BARRED_CELLS
from ludograph.rules.engine.linking import RuleWriter, link_group, link_interface
from ludograph.rules.engine.planning.plan import Planner
from ludograph.rules.engine.records import Action, Routine
from ludograph.rules.engine.routines import STRATEGY
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.jit import compiling
from ludograph.rules.jit.image import Annex, Image, Table, Workspace
from ludograph.rules.jit.kernels import Kernel
from ludograph.rules.jit.records import Field, Role, is_record, item_type


class CompiledForm:
    """`loops` has the long ones, each with the address at which play counts its steps."""

    def __init__(
        self, book: Rulebook, writer: RuleWriter, image: Image, opening: Sequence[int], written: Collection[Field]
    ) -> None:
        self._image, self._kernels = image, dict[Routine, Kernel]()
        cells, annex, planner = np.zeros(image.size, dtype=np.int64), Annex(image, image.size), Planner(book, written)
        cells[: len(image.cells)] = image.cells
        cells[State.at("position_end")], cells[POSITION : image.position_end] = image.position_end, opening
        for routine in filter(image.holds, book.routines.all):
            # A rule that counts its steps is left as it is, so that it meets the limit in both forms alike.
            rule = routine.rule if routine.rule in writer.metered else planner.planned(routine.rule)
            self._kernels[routine], data = writer.written(rule, is_plain=False)
            cells[image.address(routine) + Routine.at("data")] = annex.add(data)
        for action in book.state.actions:
            if action.candidates and action.test.rule not in writer.metered and (sifting := planner.sifting(action)):
                kernel, data = writer.written(sifting, is_plain=False)
                sift = Table([*self._addresses([kernel]), annex.add(data), 0])  # the cells of a routine
                cells[image.address(action) + Action.at("sift")] = annex.add(sift)
                cells[State.at("barred")] = cells[State.at("barred")] or annex.add(Workspace(BARRED_CELLS + 1))
        self.loops = {place: annex.add(counter) for place, counter in planner.counters.items()}
        self.cells: Ints = np.append(cells, np.array(annex.cells, dtype=np.int64))
        link_interface(self.cells, self._addresses)
        for key, group in book.routines.groups.items():
            if key[0] != STRATEGY:  # they are often the longest rules, and most questions need none
                self.link(group)

    def link(self, group: Sequence[Routine]) -> None:
        link_group(self.cells, self._image, group, self._kernels, self._addresses)

    def _addresses(self, kernels: Sequence[Kernel]) -> list[int]:
        """They leave out what this game never has. Numbers do not count, so that a sweep needs no new code."""
        unused = {each for kernel in kernels for each in kernel.reads - self._image.present}
        return compiling.addresses(kernels, {each for each in unused if _is_structure(each)})


def _is_structure(field: Field) -> bool:
    return field.role != Role.SCRATCH and bool(field.type is bool or is_record(field.type) or item_type(field.type))
