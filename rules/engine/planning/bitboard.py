"""A map's tables for `set_words.py`, and the terms that use them. Each is made when a rule first needs it."""

import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from ludograph.rules.engine.planning import set_words as sets
from ludograph.rules.engine.planning.making import call, datum
from ludograph.rules.engine.records import Site
from ludograph.rules.engine.state import State
from ludograph.rules.jit.image import Table, at_first
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import Members, Term, Type
from ludograph.rules.language.vocabulary import as_word


class Bitboard:
    """With `keeps_bridges`, play never changes which can be crossed."""

    def __init__(self, state: State, *, keeps_bridges: bool) -> None:
        self._state, self.cells = state, state.holding_cells
        self.none = call(sets.NONE_IN[self.cells])
        self.types = ("slot", "site") if len(state.layers) == 1 else ("slot",)
        self.has_exits = keeps_bridges and "site" in self.types

    @cached_property
    def every(self) -> Term:
        return call(sets.noted, datum(Table(self._cells_of(range(len(self._state.slots))))), self.none)

    def members(self, bits: Term, of_type: Type) -> Members:
        first = sets.first_site if of_type == "site" else sets.first_slot
        return Members(bits, as_word(first, most=f"{of_type}s"))

    def held_by(self, player: Term) -> Term:
        return self._call(sets.held_by, player, self.none)

    def slots_of(self, site: Term) -> Term:
        return self._call(sets.for_site, self._slots, site, self.none)

    def neighbours(self, site: Term) -> Term:
        return self._call(sets.for_site, self._exits, site, self.none)

    def flood(self, site: Term, allowed: Term) -> Term:
        return self._call(sets.flood, self._exits, site, allowed)

    def line(self, site: Term, direction: Term, allowed: Term) -> Term:
        return self._call(sets.line, self.row_for(direction), site, allowed)

    def row_for(self, direction: Term) -> Term:
        return call(
            sets.row_for, self._directions, direction, datum(sets.HAS_STEP + self.cells * (2 + len(self._state.sites)))
        )

    @cached_property
    def is_lattice(self) -> bool:
        """Whether a step in each direction goes equally far through the order of the sites, wherever it is taken."""
        has_compass = self.has_exits and all(site.compass for site in self._state.sites)
        return has_compass and all(len(self._strides(way)) <= 1 for way in range(len(self._state.directions) + 1))

    def _call(self, kernel: Callable[..., Any], *arguments: Term) -> Term:
        return call(kernel, *arguments, fixed=(self.cells,))

    @cached_property
    def _slots(self) -> Term:
        return datum(Table(self._by_site(lambda site: (slot.bit for slot in site.slots if slot))))

    @cached_property
    def _exits(self) -> Term:
        return datum(
            Table(self._by_site(lambda site: (way.target.number - 1 for way in site.bridges if at_first(way.open))))
        )

    @cached_property
    def _directions(self) -> Term:
        cells: list[int] = []
        for way in range(len(self._state.directions) + 2):
            rays = {site: [*_ray(site, way)] for site in self._state.sites}
            (stride,) = self._strides(way) or [0]
            cells += [max(stride, 0), max(-stride, 0), max(map(len, rays.values()))]
            cells += self._cells_of(site.number - 1 for site, ray in rays.items() if ray)
            cells += self._by_site(rays.__getitem__)
        return datum(Table(cells))

    def _strides(self, way: int) -> set[int]:
        return {there.number - site.number for site in self._state.sites if (there := _step(site, way))}

    def _by_site(self, bits_of: Callable[[Site], Iterable[int]]) -> list[int]:
        """Nowhere comes first."""
        return [0] * self.cells + [cell for site in self._state.sites for cell in self._cells_of(bits_of(site))]

    def _cells_of(self, bits: Iterable[int]) -> list[int]:
        packed = sum(1 << bit for bit in {*bits}).to_bytes(8 * self.cells, sys.byteorder)
        return [*memoryview(packed).cast("q")]


def _step(site: Site, way: int) -> Site:
    bridge = site.compass[way]
    return bridge.target if bridge and at_first(bridge.open) else NONE


def _ray(site: Site, way: int) -> Iterable[int]:
    while site := _step(site, way):
        yield site.number - 1
