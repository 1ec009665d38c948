"""Rewrites, on a map"""

from typing import cast

from ludograph.rules.engine import faults
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.records import MISSING, Bridge, Lane, Player, Site, Slot, Span
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words.pieces import clear
from ludograph.rules.engine.words.sites import bridge_stands, lane_is_open, lane_source, lane_target
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.vocabulary import Words

word = Words()
SHUT, BOTH_WAYS = 0, 3


@word("delete(bridge)", changes=True, says="Remove {bridge} from the board")
def delete_bridge(s: State, bridge: Bridge, at: At) -> None:
    """Removes the bridge."""
    if _exists(s, bridge, at):
        for lane in bridge.lanes:
            _open(s, lane, SHUT)


@word("delete(lane)", changes=True, says="Remove {lane} from the board, in its layer only")
def delete_lane(s: State, lane: Lane, at: At) -> None:
    """Removes the lane. The bridge stays in the other layers."""
    if _exists(s, lane, at):
        _open(s, lane, SHUT)
        _orient(s, lane.bridge)


@word("direct(bridge)", changes=True, says="Make {bridge} one-way, from its near end to its far end")
def direct_bridge(s: State, bridge: Bridge, at: At) -> None:
    """Makes the bridge one-way, from its source to its target."""
    if _exists(s, bridge, at):
        for lane in bridge.lanes:
            if lane.span.open:
                _open(s, lane, lane.direction)
        _orient(s, bridge)


@word("direct(lane)", changes=True, says="Make {lane} one-way, from its near end to its far end, in its layer only")
def direct_lane(s: State, lane: Lane, at: At) -> None:
    """Makes the lane one-way, from its source to its target. Other layers do not change."""
    if _exists(s, lane, at) and lane.span.open:
        _open(s, lane, lane.direction)
        _orient(s, lane.bridge)


@word("claim(bridge, player)", changes=True, says="Mark {bridge} as belonging to {player}")
def claim_bridge(s: State, bridge: Bridge, player: Player, at: At) -> None:
    """Makes the player the bridge's owner. The player may be `nobody`."""
    if _exists(s, bridge, at):
        for lane in bridge.lanes:
            lane.span.owner = player


@word("claim(lane, player)", changes=True, says="Mark {lane} as belonging to {player}, in its layer only")
def claim_lane(s: State, lane: Lane, player: Player, at: At) -> None:
    """Makes the player the lane's owner. Other layers do not change."""
    if _exists(s, lane, at):
        lane.span.owner = player


@word("add(site, other)", changes=True, says="Add a two-way bridge from {site} to {other}")
def join_sites(s: State, site: Site, other: Site, at: At) -> Bridge:
    """Adds a two-way bridge between the sites, and gives it with the first as its source: `new = add(a, b)`."""
    return _join(s, site, other, 0, len(s.layers), at)


@word("add(slot, other)", changes=True, says="Add a two-way bridge from {slot} to {other}, in their layer only")
def join_slots(s: State, slot: Slot, other: Slot, at: At) -> Bridge:
    """Adds a two-way bridge between the slots, in their layer only, and gives it."""
    if not (slot.present and other.present):
        return cast(Bridge, fail(s, faults.NOTHING_THERE, at))
    return _join(s, slot.site, other.site, slot.layer, slot.layer + (slot.layer == other.layer), at)


@word(
    "contract(bridge)",
    changes=True,
    option="keep_parallel",
    says="Merge {bridge}'s near end into its far end[{keep_parallel}, keeping parallel bridges apart]",
)
def contract_bridge(s: State, bridge: Bridge, keep_parallel: bool, at: At) -> None:
    """Merges the bridge's source into its target, as the edit `contract` does.

    With `keep_parallel=true`, bridges that become parallel stay apart.
    """
    merge_sites(s, bridge.source, bridge.target, keep_parallel, at)


@word(
    "contract(lane)",
    changes=True,
    option="keep_parallel",
    says="Merge {lane}'s near end into its far end, in its layer only[{keep_parallel}, keeping parallel bridges apart]",
)
def contract_lane(s: State, lane: Lane, keep_parallel: bool, at: At) -> None:
    """Merges the lane's source into its target, in its layer only. The two sites then share that slot."""
    merge_slots(s, lane_source(s, lane), lane_target(s, lane), keep_parallel, at)


@word(
    "contract(site, other)",
    changes=True,
    option="keep_parallel",
    says="Merge {site} into {other}[{keep_parallel}, keeping parallel bridges apart]",
)
@kernel
def merge_sites(s: State, site: Site, other: Site, keep_parallel: bool, at: At) -> None:
    """Merges the first site into the other. If both have a stack of pieces, the first site's goes to the supply."""
    loser, winner = site.survivor, other.survivor
    if not (_exists(s, loser, at) and _exists(s, winner, at)):
        return
    for layer in range(len(s.layers)):
        if loser.slots[layer] and winner.slots[layer]:
            _merge(s, loser.slots[layer], winner.slots[layer], keep_parallel, at)
        elif loser.slots[layer]:
            winner.slots[layer] = loser.slots[layer]
    for each in s.sites:
        if each.survivor == loser:
            each.survivor = winner
    for slot in s.slots:
        if slot.site == loser:
            slot.site = winner
    for bridge in s.crossings:
        if bridge.source == loser:
            bridge.source = bridge.reverse.target = winner
    _relink(s)
    for bridge in winner.bridges:
        _orient(s, bridge)


@word(
    "contract(slot, other)",
    changes=True,
    option="keep_parallel",
    says="Merge {slot} into {other}, in their layer only[{keep_parallel}, keeping parallel bridges apart]",
)
@kernel
def merge_slots(s: State, slot: Slot, other: Slot, keep_parallel: bool, at: At) -> None:
    """Merges the first slot into the other, in their layer only."""
    _merge(s, slot, other, keep_parallel, at)
    for bridge in s.bridges:
        _orient(s, bridge)


@inlined
def _exists(s: State, thing: object, at: At) -> bool:
    if not thing:
        fail(s, faults.NOTHING_THERE, at)
    return thing != NONE


@inlined
def _open(s: State, lane: Lane, directions: int) -> None:
    there, back = lane_is_open(s, lane), lane_is_open(s, lane.reverse)
    lane.span.open = directions
    lane.bridge.open += int(lane_is_open(s, lane)) - int(there)
    lane.bridge.reverse.open += int(lane_is_open(s, lane.reverse)) - int(back)


@kernel
def _orient(s: State, bridge: Bridge) -> None:
    """List it as a file would: the way that its first lane runs or, if that runs both, from its earlier site."""
    for lane in bridge.lanes:
        if lane.span.open:
            two_way = lane.span.open == BOTH_WAYS
            forwards = bridge.source.number < bridge.target.number if two_way else lane_is_open(s, lane)
            s.bridges[bridge.index - 1] = bridge if forwards else bridge.reverse
            return


@kernel
def _relink(s: State) -> None:
    """List the bridges at each site again, and let each site that has merged away copy its survivor."""
    for site in s.sites:
        site.room = 0
    for bridge in s.crossings:
        if bridge.source:
            bridge.source.room += 1
    at = 0
    for site in s.sites:
        s.bridge_lists[at] = 0  # a list is its length and then its items
        site.bridges = cast(list[Bridge], cast(int, s.bridge_lists) + 1 + at)
        site.room, at = at, at + 1 + site.room
    for bridge in s.crossings:
        if bridge.source:
            at = bridge.source.room
            s.bridge_lists[at] += 1
            s.bridge_lists[at + s.bridge_lists[at]] = cast(int, bridge)
    for site in s.sites:
        site.bridges, site.home = site.survivor.bridges, site.survivor.home
        for layer in range(len(s.layers)):
            site.slots[layer] = site.survivor.slots[layer]


@kernel
def _join(s: State, site: Site, other: Site, first_layer: int, end_layer: int, at: At) -> Bridge:
    layers, spare = 0, s.first_spare
    for layer in range(first_layer, end_layer):
        if site.slots[layer] and other.slots[layer] and site.slots[layer] != other.slots[layer]:
            layers |= 1 << layer
    while spare < len(s.bridges) and bridge_stands(s, s.bridges[spare]):
        spare += 1
    if layers == 0 or spare == len(s.bridges):
        return cast(Bridge, fail(s, faults.NO_SPARE_BRIDGE if layers else faults.NO_JOIN, at))
    bridge = s.crossings[2 * spare]
    bridge.source = bridge.reverse.target = site.survivor
    bridge.target = bridge.reverse.source = other.survivor
    for layer in range(len(s.layers) - 1, -1, -1):
        lane = bridge.lanes[layer]
        lane.span.owner = 0
        for column in range(len(s.fresh_values)):
            lane.span.values[column] = s.fresh_values[column]
        if (layers >> layer) & 1:
            bridge.home = bridge.reverse.home = lane.span
            _open(s, lane, BOTH_WAYS)
    _relink(s)
    _orient(s, bridge)
    return bridge


@kernel
def _merge(s: State, loser: Slot, winner: Slot, keep_parallel: bool, at: At) -> None:
    if not (loser.present and winner.present):
        fail(s, faults.NOTHING_THERE, at)
    elif loser.layer != winner.layer:
        fail(s, faults.NO_JOIN, at)
    elif loser != winner:
        if winner.height == 0:
            winner.owner, winner.height, winner.stock, loser.height = loser.owner, loser.height, loser.stock, 0
        clear(s, loser)
        _drop_lanes(s, loser, winner, keep_parallel)
        _absorb(s, loser, winner)


@inlined
def _absorb(s: State, loser: Slot, winner: Slot) -> None:
    """The winner takes the loser's place at every site, and gains the attributes that it lacks."""
    loser.present, last = False, winner
    while last.absorbed:
        last = last.absorbed
    last.absorbed = loser
    for column in range(len(winner.values)):
        if winner.values[column] == MISSING:
            winner.values[column] = loser.values[column]
    for site in s.sites:
        if site.home == loser:
            site.home = winner
        if site.slots[loser.layer] == loser:
            site.slots[loser.layer] = winner


@inlined
def _drop_lanes(s: State, loser: Slot, winner: Slot, keep_parallel: bool) -> None:
    """Those between the two go, and so do those that would run beside one of the winner's."""
    for bridge in s.crossings:
        lane = bridge.lanes[loser.layer]
        if lane.span.open and lane_source(s, lane) == loser:
            twin = NONE if keep_parallel else _twin(s, lane, winner)
            if twin and s.weight_column >= 0:
                _add_weight(s, twin, lane.span)
            if twin or lane_target(s, lane) == winner:
                _open(s, lane, SHUT)


@kernel
def _twin(s: State, lane: Lane, source: Slot) -> Span:
    """That of the first lane that is like this one but leaves `source`, if there is one."""
    for bridge in s.crossings:
        other = bridge.lanes[source.layer]
        if lane_source(s, other) == source and lane_target(s, other) == lane_target(s, lane):
            there, back = lane_is_open(s, other), lane_is_open(s, other.reverse)
            if there == lane_is_open(s, lane) and back == lane_is_open(s, lane.reverse):
                return other.span
    return NONE


@inlined
def _add_weight(s: State, span: Span, dropped: Span) -> None:
    """If either has a weight. The other then counts as 1."""
    own, gained = span.values[s.weight_column], dropped.values[s.weight_column]
    if gained != 0 and max(own, gained) != MISSING:
        own, gained = s.unit_weight if own == MISSING else own, s.unit_weight if gained == MISSING else gained
        span.values[s.weight_column] = own + gained
