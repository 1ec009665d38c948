"""A game ready to play: its records laid out as cells, with its rules linked in as plain Python or compiled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.engine import faults, turns
from ludograph.rules.engine.linking import RuleWriter, link_group, link_interface
from ludograph.rules.engine.records import Player
from ludograph.rules.engine.routines import STRATEGY
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.engine.words.players import eliminate
from ludograph.rules.jit.image import Annex, Image, Workspace
from ludograph.rules.jit.kernels import Kernel, as_kernel
from ludograph.rules.language.terms import Place

if TYPE_CHECKING:
    from ludograph.rules.engine.compiled_form import CompiledForm

_FAULT, _FAULT_AT = State.at("fault"), State.at("fault_at")


class Machine:
    """`locate` gives an error its place in the file."""

    def __init__(self, book: Rulebook, locate: Callable[[LudographError], LudographError]) -> None:
        self.book, self._locate, self._lock, self._writer = book, locate, Lock(), RuleWriter(book)
        state, kernels = book.state, {}
        with self._not_too_deep():
            for routine in book.routines.all:
                kernels[routine], routine.data = self._writer.written(routine.rule, is_plain=True)
        state.moves = Workspace(book.most_moves + 1)  # type: ignore[assignment]
        self._written = {field for kernel in (*kernels.values(), as_kernel(turns.apply)) for field in kernel.writes}
        self.image = image = Image(state, self._written, {Player: (0, state.players)}, state.directions or ())
        remedy = "list fewer things in the rules"
        limits.within(image.size - len(image.cells), 10 * limits.LISTED, "numbers of working space", remedy)

        self._cells: Any = image.cells + [0] * (image.size - len(image.cells))
        self._cells[State.at("position_end")] = image.position_end
        with self._not_too_deep():
            link_interface(self._cells, _plain)
            link_group(self._cells, image, book.routines.all, kernels, _plain)
        with self.at(self._cells[POSITION : image.position_end]) as s:
            for seat in book.out_at_start:
                eliminate(s, seat)
            turns.start(s, book.is_arranged)
            self.opening = self.position_in(s)

    @property
    def places(self) -> list[Place]:
        """In the file, by the numbers that kernels have for them."""
        return [*self._writer.places]

    @contextmanager
    def at(self, position: Sequence[int]) -> Iterator[Any]:
        """The state with this position in it, for plain kernels. A fault is raised at the end."""
        with self._lock:
            cells = self._cells
            cells[POSITION : self.image.position_end], cells[_FAULT] = position, 0
            yield cells
            self.check(cells)

    def position_in(self, cells: Any) -> list[int]:
        return cells[POSITION : self.image.position_end]

    @property
    def compiled(self) -> Ints:
        """The state at the start, for compiled kernels. They play on copies."""
        return self._form.cells

    @property
    def loops(self) -> dict[Place, int]:
        """The long ones, each with the address at which compiled play counts its steps."""
        return self._form.loops

    def compile_strategy(self, name: str) -> None:
        """Only copies of `compiled` that are made after this can play it."""
        with self._not_too_deep():
            self._form.link(self.book.routines.groups.get((STRATEGY, name), ()))

    def extended(self, fields: Mapping[str, Any]) -> Ints:
        """`compiled` with more fields of the state set, to numbers or to lists of any depth."""
        annex = Annex(self.image, len(self.compiled))
        values = [*map(annex.add, fields.values())]
        cells = np.append(self.compiled, np.array(annex.cells, dtype=np.int64))
        cells[[*map(State.at, fields)]] = values
        return cells

    def check(self, cells: Any) -> None:
        if not (reason := faults.REASONS[cells[_FAULT]]):
            return
        if cells[_FAULT_AT] == faults.NOWHERE:
            raise self._locate(LudographError(f"in play, {reason}.", ("rules",)))
        place = self.places[cells[_FAULT_AT]]
        raise self._locate(LudographError(f"in play, {shown(place.text)} cannot be done: {reason}.", place.path))

    @cached_property
    def _form(self) -> "CompiledForm":
        from ludograph.rules.engine.compiled_form import CompiledForm  # small questions must not wait for the planner

        with self._not_too_deep():
            return CompiledForm(self.book, self._writer, self.image, self.opening, self._written)

    @contextmanager
    def _not_too_deep(self) -> Iterator[None]:
        try:
            yield
        except (SyntaxError, RecursionError, MemoryError):
            error = LudographError("the rules are nested too deeply to compile; split the longest into steps.")
            raise self._locate(error) from None


def _plain(kernels: Sequence[Kernel]) -> list[Any]:
    return [each.plain for each in kernels]
