"""Sites and bridges, on a map"""

import ast
from collections.abc import Sequence

from ludograph.rules.engine import faults
from ludograph.rules.engine.records import Bridge, Lane, Player, Site, Slot, Span
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words.places import given, named_place
from ludograph.rules.engine.words.players import clamped
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import Constant
from ludograph.rules.language.typecheck import Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()


@word("bridge.source", says="{bridge}'s near end")
def bridge_source(s: State, bridge: Bridge) -> Site:
    """The site that the bridge leaves. In `bridges`, a two-way bridge leaves the end that is first among the sites."""
    return bridge.source


@word("bridge.target", says="{bridge}'s far end")
def bridge_target(s: State, bridge: Bridge) -> Site:
    """The site that the bridge leads to."""
    return bridge.target


@word("bridge.reverse", says="{bridge}'s way back")
def bridge_reverse(s: State, bridge: Bridge) -> Bridge:
    """The same bridge, seen from its other end."""
    return bridge.reverse


@word("bridge.open", says="{bridge} can be crossed")
def bridge_is_open(s: State, bridge: Bridge) -> bool:
    """Whether the bridge can be crossed from its source to its target, in any layer."""
    return bridge.open != 0


@word("bridge.standing", says="{bridge} is still on the board")
def bridge_stands(s: State, bridge: Bridge) -> bool:
    """Whether the bridge can be crossed in at least one direction."""
    return (bridge.open | bridge.reverse.open) != 0


@word("bridge.owner", says="{bridge}'s owner")
def bridge_owner(s: State, bridge: Bridge) -> Player:
    """The player who has claimed the bridge, or `nobody`."""
    return bridge.home.owner


@word("bridge.order", says="{bridge}'s place in the list of bridges")
def bridge_order(s: State, bridge: Bridge) -> int:
    """The bridge's place among `bridges`, from 1."""
    return bridge.index


@word("lane.source", says="{lane}'s near end")
def lane_source(s: State, lane: Lane) -> Slot:
    """The slot that the lane leaves."""
    return lane.bridge.source.slots[lane.layer]


@word("lane.target", says="{lane}'s far end")
def lane_target(s: State, lane: Lane) -> Slot:
    """The slot that the lane leads to."""
    return lane.bridge.target.slots[lane.layer]


@word("lane.reverse", says="{lane}'s way back")
def lane_reverse(s: State, lane: Lane) -> Lane:
    """The same lane, seen from its other end."""
    return lane.reverse


@word("lane.open", says="{lane} can be crossed")
def lane_is_open(s: State, lane: Lane) -> bool:
    """Whether the lane can be crossed from its source to its target."""
    return (lane.span.open & lane.direction) != 0


@word("lane.standing", says="{lane} is still on the board")
def lane_stands(s: State, lane: Lane) -> bool:
    """Whether the lane can be crossed in at least one direction."""
    return lane.span.open != 0


@word("lane.owner", says="{lane}'s owner")
def lane_owner(s: State, lane: Lane) -> Player:
    """The player who has claimed the lane, or `nobody`."""
    return lane.span.owner


@word("lane.bridge", says="{lane}'s bridge")
def lane_bridge(s: State, lane: Lane) -> Bridge:
    """The bridge that the lane is part of."""
    return lane.bridge


@word("lane.layer", says="{lane}'s layer")
def lane_layer(s: State, lane: Lane) -> int:
    """The number of the lane's layer, from 0."""
    return lane.layer


@word.operator("each", most="layers", keep=as_word(lane_stands))
@word("bridge.lanes", most="layers", keep=as_word(lane_stands), says="lane in {bridge}")
def lanes_of(s: State, bridge: Bridge) -> list[Lane]:
    """The bridge's lanes that still stand. `for lane in bridge` runs through them too."""
    return bridge.lanes


@word("bridge[layer]", says="the lane of {bridge} in {layer:layer}")
def lane_at(s: State, bridge: Bridge, layer: int) -> Lane:
    """The bridge's lane in the layer of that number."""
    return bridge.lanes[layer] if 0 <= layer < len(s.layers) else NONE


@word("slot.site", says="{slot}'s site")
def slot_site(s: State, slot: Slot) -> Site:
    """The site that the slot is part of."""
    return slot.site


@word("slot.layer", says="{slot}'s layer")
def slot_layer(s: State, slot: Slot) -> int:
    """The number of the slot's layer, from 0."""
    return slot.layer


@inlined
def _is_somewhere(slot: Slot) -> bool:
    return slot != NONE


@word.operator("each", most="layers", keep=as_word(_is_somewhere))
@word("site.slots", most="layers", keep=as_word(_is_somewhere), says="slot in {site}")
def slots_of(s: State, site: Site) -> list[Slot]:
    """The site's slots, one for each layer. `for slot in site` runs through them too."""
    return site.slots


@word("site[layer]", says="the slot of {site} in {layer:layer}")
def slot_at(s: State, site: Site, layer: int) -> Slot:
    """The site's slot in the layer of that number."""
    return site.slots[layer] if 0 <= layer < len(s.layers) else NONE


@word('site["layer"]', names="layer", says="the slot of {site} in {layer:layer}")
def slot_named(s: State, site: Site, layer: str) -> Slot:
    """The site's slot in the layer of that name, which is one of `layer_names`."""
    return slot_at(s, site, lists.index(s, s.layer_names, layer))


@word("site.exits", most="degree", keep=as_word(bridge_is_open), says="bridge leading out of {site}")
@word("site.bridges", most="degree", keep=as_word(bridge_stands), says="bridge at {site}")
def bridges_at(s: State, site: Site) -> list[Bridge]:
    """The bridges at the site, each with the site as its source. `exits` has only those that are open from there."""
    return site.bridges


@kernel
def is_first_way_there(s: State, bridge: Bridge) -> bool:
    for other in bridge.source.bridges:
        if other.open and other.target == bridge.target:
            return other == bridge
    return False


@word(
    "site.neighbours",
    most="degree",
    keep=as_word(is_first_way_there),
    each=as_word(bridge_target),
    says="site next to {site}",
)
def neighbours(s: State, site: Site) -> list[Bridge]:
    """Each site that an exit of this site leads to, once."""
    return site.bridges


word.phrase("site.degree", "len(it.bridges)", "How many bridges the site has.", says="{site} has #bridge")
word.phrase(
    "site.isolated",
    "not any(true for bridge in it.bridges)",
    "Whether the site has no bridges.",
    says="{site} has no bridges | has a bridge",
)


@word.form('site("name")')
def site(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Constant:
    """The site of that name or number. A site that has merged away means the site that it has become."""
    return named_place("site", checker, arguments, node)


word.phrase("nowhere", Constant("site", None), "No site, slot, bridge or lane.", says="nowhere")


@inlined
def site_is_present(s: State, site: Site) -> bool:
    return site.survivor == site


@word("sites", most="sites", keep=as_word(site_is_present), says="site")
def sites(s: State) -> list[Site]:
    """All the sites of the map."""
    return s.sites


@inlined
def slot_is_present(s: State, slot: Slot) -> bool:
    return slot.present


@word("slots", most="slots", keep=as_word(slot_is_present), says="slot")
def slots(s: State) -> list[Slot]:
    """All the slots of the map, site by site."""
    return s.slots


@word("bridges", most="bridges", keep=as_word(bridge_stands), says="bridge")
def bridges(s: State) -> list[Bridge]:
    """All the bridges that still stand, each once."""
    return s.bridges


@word(
    "crossings",
    most="crossings",
    keep=as_word(bridge_is_open),
    says="bridge (taken in a direction in which it can be crossed)",
)
def crossings(s: State) -> list[Bridge]:
    """Each bridge, once for each direction in which it is open."""
    return s.crossings


word.phrase(
    "lanes",
    "(lane for bridge in bridges for lane in bridge)",
    "All the lanes that still stand, each once.",
    says="lane",
)


@word("layers", most="layers", says="layer")
def layers(s: State) -> list[int]:
    """The numbers of the layers, from 0."""
    return s.layers


@word.operator("identity")
def survivor(s: State, site: Site) -> Site:
    return site.survivor


@word.operator("identity")
def _either_way(s: State, bridge: Bridge) -> int:
    return bridge.index


@word.operator("identity")
def _span(s: State, lane: Lane) -> Span:
    return lane.span


# A game makes a word of these for each attribute and counter of its map.


@inlined
def home_slot(s: State, site: Site) -> Slot:
    return site.home


@inlined
def slot_value(s: State, slot: Slot, column: int) -> int:
    return given(slot.values[column])


@inlined
def site_value(s: State, site: Site, column: int) -> int:
    return given(site.home.values[column])


@inlined
def lane_value(s: State, lane: Lane, column: int) -> int:
    return given(lane.span.values[column])


@inlined
def bridge_value(s: State, bridge: Bridge, column: int) -> int:
    return given(bridge.home.values[column])


@inlined
def set_slot_value(s: State, slot: Slot, value: int, column: int, counter: int, at: At) -> None:
    if slot:
        slot.values[column] = clamped(s, value, counter)
    else:
        faults.fail(s, faults.NOTHING_THERE, at)


@inlined
def set_site_value(s: State, site: Site, value: int, column: int, counter: int, at: At) -> None:
    set_slot_value(s, site.home, value, column, counter, at)


@inlined
def _set_span_value(s: State, span: Span, value: int, column: int, counter: int, at: At) -> None:
    if span:
        span.values[column] = clamped(s, value, counter)
    else:
        faults.fail(s, faults.NOTHING_THERE, at)


@inlined
def set_lane_value(s: State, lane: Lane, value: int, column: int, counter: int, at: At) -> None:
    _set_span_value(s, lane.span, value, column, counter, at)


@inlined
def set_bridge_value(s: State, bridge: Bridge, value: int, column: int, counter: int, at: At) -> None:
    _set_span_value(s, bridge.home, value, column, counter, at)
