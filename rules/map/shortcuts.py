"""Quicker kernels for some words, which compiled rules use where this map's shape and rules allow."""

from collections.abc import Callable
from typing import cast

from ludograph.rules.engine.holdings import cells_for
from ludograph.rules.engine.records import Bridge, Site, Slot
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import arithmetic, directions, sites
from ludograph.rules.jit.image import at_first
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.records import NONE


def add_shortcuts(book: Rulebook) -> None:
    """The state must have its sites and directions."""
    state, changes, quicker = book.state, book.routines.changes, book.shortcuts.quicker
    if not changes(Slot.field("present")):
        quicker |= {sites.survivor: arithmetic.itself}
        state.holding_cells = cells_for(len(state.slots), len(state.layers))
        state.holdings = [0] * (state.holding_cells * len(state.seats))
        book.shortcuts.idle_filters |= {sites.site_is_present, sites.slot_is_present}
    if not changes(Bridge.field("open")) and all(at_first(bridge.open) for bridge in state.crossings):
        book.shortcuts.idle_filters |= {sites.bridge_is_open, sites.bridge_stands}
    if not changes(Site.field("bridges")) and all(_differ(site, lambda bridge: bridge.target) for site in state.sites):
        quicker |= {sites.is_first_way_there: sites.bridge_is_open}
    if state.directions and not changes(Site.field("bridges")) and all(map(_has_compass, state.sites)):
        for site in state.sites:
            by_direction = {bridge.direction: bridge for bridge in site.bridges}
            site.compass = [*(by_direction.get(each, NONE) for each in ("", *state.directions)), NONE]
        quicker |= {directions.exit_toward: _bridge_toward, directions.toward: _toward}
        book.shortcuts.has_simple_lines = True


def _differ(site: Site, fact: Callable[[Bridge], object]) -> bool:
    return len({*map(fact, site.bridges)}) == len(site.bridges)


def _has_compass(site: Site) -> bool:
    """Whether at most one bridge leaves it in each direction, and at most one arrives. Then lines never merge."""
    return _differ(site, lambda bridge: bridge.direction) and _differ(site, lambda bridge: bridge.reverse.direction)


@inlined
def _bridge_toward(s: State, site: Site, direction: str) -> Bridge:
    """It may be shut, which a line tests next. The last place of a compass stands for all other texts."""
    return site.compass[min(cast(int, direction), len(s.directions) + 1)]


@inlined
def _toward(s: State, site: Site, direction: str) -> Site:
    bridge = _bridge_toward(s, site, direction)
    return bridge.target if bridge.open else NONE
