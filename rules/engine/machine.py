"""A game ready to play: its records laid out as cells, with its rules linked in as plain Python or compiled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from threading import Lock
from typing import Any

import numpy as np

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.engine import faults, turns
from ludograph.rules.engine.metering import METER
from ludograph.rules.engine.records import Player, Routine
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.engine.words.arithmetic import packed
from ludograph.rules.engine.words.players import eliminate
from ludograph.rules.jit import compiling
from ludograph.rules.jit.image import Image, Workspace
from ludograph.rules.jit.kernels import Kernel, as_kernel, plain_names
from ludograph.rules.language.codegen import Datum, Program
from ludograph.rules.language.terms import FRACTION, Constant, Place, Spread

_INTERFACE = {"legal": turns.legal, "sample": turns.sample, "apply": turns.apply, "weight": turns.weight}
_FAULT, _FAULT_AT = State.at("fault"), State.at("fault_at")


class Machine:
    """`locate` gives an error its place in the file."""

    def __init__(self, book: Rulebook, locate: Callable[[LudographError], LudographError]) -> None:
        self.book, self._locate, self._lock = book, locate, Lock()
        self.places: list[Place] = []  # in the file, by the numbers that kernels have for them
        meters = {rule: METER for rule in book.routines.rules if book.estimator.excess(rule)}
        groups = book.routines.groups.values()
        self._programs = [(Program([each.rule for each in group], meters), group) for group in groups if group]
        for program, group in self._programs:
            for routine, (number, data) in zip(group, program.entries, strict=True):
                routine.number, routine.data = number, [*map(self._datum, data)]
        book.state.moves = Workspace(book.most_moves + 1)  # type: ignore[assignment]
        called = [kernel for program, _ in self._programs for kernel in program.kernels.values()]
        written = {field for kernel in (*called, as_kernel(turns.apply)) for field in kernel.writes}
        self.image = image = Image(book.state, written, {Player: (0, book.state.players)})
        remedy = "list fewer things in the rules"
        limits.within(image.size - len(image.cells), 10 * limits.LISTED, "numbers of working space", remedy)

        self._cells: Any = image.cells + [0] * (image.size - len(image.cells))
        self._cells[State.at("position_end")] = image.position_end
        self._link(self._cells, lambda kernel: as_kernel(kernel).plain, _plain)
        with self.at(self._cells[POSITION : image.position_end]) as s:
            for seat in book.out_at_start:
                eliminate(s, seat)
            turns.start(s, book.is_arranged)
            self.opening = self.position_in(s)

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

    @cached_property
    def compiled(self) -> Ints:
        """The state at the start, for compiled kernels. They play on copies."""
        cells = np.zeros(self.image.size, dtype=np.int64)
        cells[: len(self.image.cells)] = self.image.cells
        cells[State.at("position_end")] = self.image.position_end
        cells[POSITION : self.image.position_end] = self.opening
        self._link(cells, compiling.address, compiling.program_address)
        return cells

    def extended(self, fields: Mapping[str, Any]) -> Ints:
        """`compiled` with more fields of the state set, to numbers or to lists of any depth."""
        more: list[int] = []

        def laid_out(value: Any) -> int:
            if not isinstance(value, list):
                return int(value)
            items = [*map(laid_out, value)]
            more.extend([len(items), *items])
            return self.image.size + len(more) - len(items) - 1

        values = [*map(laid_out, fields.values())]
        cells = np.append(self.compiled, np.array(more, dtype=np.int64))
        cells[[*map(State.at, fields)]] = values
        return cells

    def check(self, cells: Any) -> None:
        if not (reason := faults.REASONS[cells[_FAULT]]):
            return
        if cells[_FAULT_AT] == faults.NOWHERE:
            raise self._locate(LudographError(f"in play, {reason}.", ("rules",)))
        place = self.places[cells[_FAULT_AT]]
        raise self._locate(LudographError(f"in play, {shown(place.text)} cannot be done: {reason}.", place.path))

    def _link(self, cells: Any, kernel: Callable[[Any], Any], program: Callable[[str, Any], Any]) -> None:
        for name, function in _INTERFACE.items():
            cells[State.at(name)] = kernel(function)
        for each, group in self._programs:
            try:
                function = program(each.text, each.kernels)
            except (SyntaxError, RecursionError, MemoryError):
                error = LudographError("the rules are nested too deeply to compile; split the longest into steps.")
                raise self._locate(error) from None
            for routine in filter(self.image.holds, group):
                cells[self.image.address(routine) + Routine.at("function")] = function

    def _datum(self, datum: Datum) -> object:
        if isinstance(datum, Constant):
            value = datum.value
            return packed(value) if datum.type == FRACTION else list(value) if type(value) is tuple else value
        if isinstance(datum, Place):
            self.places.append(datum)
            return len(self.places) - 1
        most = self.book.estimator.room(datum)
        if isinstance(datum, Spread):
            return Workspace(3 * most + 4, margin=most + 2)
        return Workspace(most * (len(datum.item.type) if isinstance(datum.item.type, tuple) else 1))


def _plain(text: str, kernels: Mapping[str, Kernel]) -> Any:
    scope = plain_names(kernels)
    exec(_code(text), scope)
    return scope["run"]


@cache
def _code(text: str) -> Any:
    return compile(text, "<rules>", "exec")
