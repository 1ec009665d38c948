"""The compiled meaning of each word of a map game. world.py is the reference, and has the same names."""

from ludograph.rules.map import records as r
from ludograph.rules.play import faults
from ludograph.rules.play import machine as m
from ludograph.rules.play.machine import State, compiled, inlined


@inlined
def given(value: int) -> int:
    return 0 if value == r.MISSING else value


@inlined
def count(s: State, record: int, field: int, counter: int, value: int, at: int) -> int:
    return m.count(s, record, record + field, counter, value, at)


@inlined
def ask_again(s: State, action: int) -> None:
    s[r.AGAIN] = action


# Sites and slots.


@inlined
def site_present(s: State, site: int) -> bool:
    return bool(s[site + r.SURVIVOR] == site)


@inlined
def slot_at(s: State, site: int, layer: int) -> int:
    return s[site + r.FIRST_SLOT + layer] if 0 <= layer < s[r.LAYERS] else 0


@compiled
def new_neighbour(s: State, site: int, place: int) -> int:
    """Where the bridge at this place in the site's list leads, unless it is shut or an earlier one leads there too."""
    target = s[(s[place] ^ 1) + r.SOURCE]
    for earlier in range(s[site + r.FIRST_INCIDENT], place):
        if s[s[earlier] + r.OPEN] and s[(s[earlier] ^ 1) + r.SOURCE] == target:
            return 0
    return target if s[s[place] + r.OPEN] else 0


# Bridges and lanes.


@inlined
def crossing_count(s: State) -> int:
    return int(2 * ((s[r.BRIDGES_END] - s[r.BRIDGES]) // s[r.BRIDGE_SIZE]))


@inlined
def reverse(s: State, way: int) -> int:
    return way ^ 1 if way else 0


@inlined
def bridge_stands(s: State, way: int) -> bool:
    return bool(s[way + r.OPEN] | s[(way ^ 1) + r.OPEN])


lane_stands = bridge_stands


@inlined
def lane_at(s: State, bridge: int, layer: int) -> int:
    return bridge + r.FIRST_LANE + layer * s[r.LANE_SIZE] if bridge and 0 <= layer < s[r.LAYERS] else 0


@inlined
def lane_source(s: State, lane: int) -> int:
    return int(s[s[s[lane + r.BRIDGE] + r.SOURCE] + r.FIRST_SLOT + s[(lane & -2) + r.LANE_LAYER]])


@inlined
def lane_target(s: State, lane: int) -> int:
    return lane_source(s, lane ^ 1)


# Pieces.


@inlined
def _stock(s: State, seat: int) -> int:
    """The address of the count set aside. The supplies follow it."""
    return int(s[r.SUPPLIES] + seat * (s[r.LAYERS] + 1))


@inlined
def aside(s: State, seat: int) -> int:
    return int(s[_stock(s, seat)])


@inlined
def supply_in(s: State, seat: int, layer: int) -> int:
    return s[_stock(s, seat) + 1 + layer] if 0 <= layer < s[r.LAYERS] else 0


@inlined
def whole_supply(s: State, seat: int) -> int:
    total = 0
    for layer in range(s[r.LAYERS]):
        total += supply_in(s, seat, layer)
    return total


@inlined
def _spend(s: State, seat: int, slot: int, pieces: int) -> int:
    s[_stock(s, seat) + 1 + s[slot + r.LAYER]] -= pieces * s[r.COUNTED]
    return 0


@inlined
def _push(s: State, slot: int, seat: int, at: int) -> int:
    if s[slot + r.HEIGHT] and s[slot + r.OWNER] != seat:
        return m.fail(s, faults.RIVAL_THERE, at)
    s[slot + r.OWNER] = seat
    s[slot + r.HEIGHT] += 1
    return 0


@inlined
def _pop(s: State, slot: int, at: int) -> int:
    if s[slot + r.HEIGHT] == 0:
        return m.fail(s, faults.EMPTY, at)
    owner: int = s[slot + r.OWNER]
    s[slot + r.HEIGHT] -= 1
    s[slot + r.OWNER] = owner if s[slot + r.HEIGHT] else 0
    return owner


@compiled
def place(s: State, slot: int, seat: int, at: int) -> int:
    if seat == 0 or not s[slot + r.PRESENT]:
        return m.fail(s, faults.NOTHING_THERE, at)
    if supply_in(s, seat, s[slot + r.LAYER]) == 0:
        return m.fail(s, faults.NO_SUPPLY, at)
    _push(s, slot, seat, at)
    return _spend(s, seat, slot, 1)


@compiled
def move(s: State, source: int, target: int, at: int) -> int:
    if not s[target + r.PRESENT]:
        return m.fail(s, faults.NOTHING_THERE, at)
    return _push(s, target, _pop(s, source, at), at)


@compiled
def remove(s: State, slot: int, at: int) -> int:
    return _spend(s, _pop(s, slot, at), slot, -1)


@compiled
def clear(s: State, slot: int, at: int) -> int:
    _spend(s, s[slot + r.OWNER], slot, -s[slot + r.HEIGHT])
    s[slot + r.OWNER] = s[slot + r.HEIGHT] = 0
    return 0


@compiled
def discard(s: State, slot: int, at: int) -> None:
    s[_stock(s, _pop(s, slot, at))] += 1


# Rewrites.


@inlined
def _set_open(s: State, lane: int, there: int, back: int) -> None:
    bridge = s[lane + r.BRIDGE]
    s[bridge + r.OPEN] += there - s[lane + r.OPEN]
    s[(bridge ^ 1) + r.OPEN] += back - s[(lane ^ 1) + r.OPEN]
    s[lane + r.OPEN], s[(lane ^ 1) + r.OPEN] = there, back


@inlined
def _exists(s: State, thing: int, at: int) -> bool:
    return thing != 0 or m.fail(s, faults.NOTHING_THERE, at) != 0


@compiled
def delete_lane(s: State, lane: int, at: int) -> None:
    if _exists(s, lane, at):
        _set_open(s, lane, 0, 0)


@compiled
def direct_lane(s: State, lane: int, at: int) -> None:
    if _exists(s, lane, at) and lane_stands(s, lane):
        _set_open(s, lane, 1, 0)


@compiled
def claim_lane(s: State, lane: int, seat: int, at: int) -> None:
    if _exists(s, lane, at):
        s[(lane & -2) + r.LANE_OWNER] = seat


@compiled
def delete_bridge(s: State, bridge: int, at: int) -> None:
    for layer in range(s[r.LAYERS]):
        delete_lane(s, lane_at(s, bridge, layer), at)


@compiled
def direct_bridge(s: State, bridge: int, at: int) -> None:
    for layer in range(s[r.LAYERS]):
        direct_lane(s, lane_at(s, bridge, layer), at)


@compiled
def claim_bridge(s: State, bridge: int, seat: int, at: int) -> None:
    for layer in range(s[r.LAYERS]):
        claim_lane(s, lane_at(s, bridge, layer), seat, at)


@compiled
def _relink(s: State) -> None:
    """List the bridges at each site again, in their order, by a counting sort."""
    for site in range(s[r.SITES], s[r.SITES_END], s[r.SITE_SIZE]):
        s[site + r.INCIDENT_END] = 0
    for bridge in range(s[r.BRIDGES], s[r.BRIDGES_END], s[r.BRIDGE_SIZE]):
        for way in range(bridge, bridge + 2 * (s[bridge + r.SOURCE] != 0)):
            s[s[way + r.SOURCE] + r.INCIDENT_END] += 1
    place = s[r.INCIDENT]
    for site in range(s[r.SITES], s[r.SITES_END], s[r.SITE_SIZE]):
        size = s[site + r.INCIDENT_END]
        s[site + r.FIRST_INCIDENT] = s[site + r.INCIDENT_END] = place
        place += size
    for bridge in range(s[r.BRIDGES], s[r.BRIDGES_END], s[r.BRIDGE_SIZE]):
        for way in range(bridge, bridge + 2 * (s[bridge + r.SOURCE] != 0)):
            s[s[s[way + r.SOURCE] + r.INCIDENT_END]] = way
            s[s[way + r.SOURCE] + r.INCIDENT_END] += 1
    for site in range(s[r.SITES], s[r.SITES_END], s[r.SITE_SIZE]):
        for field in range(r.NUMBER, s[r.SITE_SIZE]):
            s[site + field] = s[s[site + r.SURVIVOR] + field]


@compiled
def _join(s: State, first: int, second: int, lowest: int, highest: int, at: int) -> int:
    """A new bridge in the layers from the lowest to the highest."""
    joined, bridge = 0, s[r.SPARES]
    for layer in range(lowest, highest + 1):
        source, target = slot_at(s, first, layer), slot_at(s, second, layer)
        joined |= (source != 0 and target != 0 and source != target) << layer
    while bridge < s[r.BRIDGES_END] and bridge_stands(s, bridge):
        bridge += s[r.BRIDGE_SIZE]
    if joined == 0 or bridge == s[r.BRIDGES_END]:
        return m.fail(s, faults.NO_SPARE_BRIDGE if joined else faults.NO_JOIN, at)
    s[bridge + r.SOURCE], s[bridge + 1 + r.SOURCE] = s[first + r.SURVIVOR], s[second + r.SURVIVOR]
    for layer in range(s[r.LAYERS] - 1, -1, -1):
        lane = lane_at(s, bridge, layer)
        s[lane + r.LANE_OWNER] = 0
        for field in range(r.LANE_FIELDS, s[r.LANE_SIZE]):
            s[lane + field] = s[s[r.FRESH_LANE] + field]
        if joined >> layer & 1:
            s[bridge + r.HOME_LANE] = lane
            _set_open(s, lane, 1, 1)
    _relink(s)
    return int(bridge)


@compiled
def join_sites(s: State, first: int, second: int, at: int) -> int:
    return _join(s, first, second, 0, s[r.LAYERS] - 1, at)


@compiled
def join_slots(s: State, first: int, second: int, at: int) -> int:
    if not (s[first + r.PRESENT] and s[second + r.PRESENT]):
        return m.fail(s, faults.NOTHING_THERE, at)
    layer = s[first + r.LAYER]
    return _join(s, s[first + r.SITE], s[second + r.SITE], layer, layer - (layer != s[second + r.LAYER]), at)


@compiled
def _twin(s: State, lane: int, source: int) -> int:
    """The first lane that is like this one but leaves `source`, or 0."""
    for bridge in range(s[r.BRIDGES], s[r.BRIDGES_END], s[r.BRIDGE_SIZE]):
        for way in range(bridge, bridge + 2):
            other = lane_at(s, way, s[source + r.LAYER])
            alike = s[other + r.OPEN] == s[lane + r.OPEN] and s[(other ^ 1) + r.OPEN] == s[(lane ^ 1) + r.OPEN]
            if alike and lane_source(s, other) == source and lane_target(s, other) == lane_target(s, lane):
                return other
    return 0


@compiled
def _drop_lanes(s: State, loser: int, winner: int, keep_parallel: bool) -> None:
    for bridge in range(s[r.BRIDGES], s[r.BRIDGES_END], s[r.BRIDGE_SIZE]):
        for way in range(bridge, bridge + 2):
            lane = lane_at(s, way, s[loser + r.LAYER])
            if not lane_stands(s, lane) or lane_source(s, lane) != loser:
                continue
            twin, field = 0 if keep_parallel else _twin(s, lane, winner) & -2, s[r.WEIGHT_FIELD]
            gained = s[(lane & -2) + field]
            if twin and field and gained and max(s[twin + field], gained) != r.MISSING:
                s[twin + field] = _weight(s[twin + field]) + _weight(gained)
            if twin or lane_target(s, lane) == winner:
                _set_open(s, lane, 0, 0)


@inlined
def _weight(value: int) -> int:
    return 1 if value == r.MISSING else value


@compiled
def merge_slots(s: State, loser: int, winner: int, keep_parallel: bool, at: int) -> int:
    if not (s[loser + r.PRESENT] and s[winner + r.PRESENT]):
        return m.fail(s, faults.NOTHING_THERE, at)
    if s[loser + r.LAYER] != s[winner + r.LAYER]:
        return m.fail(s, faults.NO_JOIN, at)
    if loser == winner:
        return 0
    if s[winner + r.HEIGHT] == 0:
        s[winner + r.OWNER], s[winner + r.HEIGHT], s[loser + r.HEIGHT] = s[loser + r.OWNER], s[loser + r.HEIGHT], 0
    clear(s, loser, at)
    _drop_lanes(s, loser, winner, keep_parallel)
    s[loser + r.PRESENT] = 0
    for field in range(r.SLOT_FIELDS, s[r.SLOT_SIZE]):
        if s[winner + field] == r.MISSING:
            s[winner + field] = s[loser + field]
    for site in range(s[r.SITES], s[r.SITES_END], s[r.SITE_SIZE]):
        for place in (site + r.HOME_SLOT, site + r.FIRST_SLOT + s[loser + r.LAYER]):
            if s[place] == loser:
                s[place] = winner
    return 0


@compiled
def merge_sites(s: State, first: int, second: int, keep_parallel: bool, at: int) -> None:
    loser, winner = s[first + r.SURVIVOR], s[second + r.SURVIVOR]
    if not (_exists(s, loser, at) and _exists(s, winner, at)):
        return
    for layer in range(s[r.LAYERS]):
        lost, kept = slot_at(s, loser, layer), slot_at(s, winner, layer)
        if lost and kept:
            merge_slots(s, lost, kept, keep_parallel, at)
        elif lost:
            s[winner + r.FIRST_SLOT + layer] = lost
    _rename(s, s[r.SITES] + r.SURVIVOR, r.SITES, loser, winner)
    _rename(s, s[r.SLOTS] + r.SITE, r.SLOTS, loser, winner)
    for way in range(2):
        _rename(s, s[r.BRIDGES] + way + r.SOURCE, r.BRIDGES, loser, winner)
    _relink(s)


@compiled
def _rename(s: State, first: int, run: int, old: int, new: int) -> None:
    """In one field of each record of a run."""
    for place in range(first, s[run + 1], s[run + 2]):
        if s[place] == old:
            s[place] = new


@compiled
def contract_bridge(s: State, bridge: int, keep_parallel: bool, at: int) -> None:
    merge_sites(s, s[bridge + r.SOURCE], s[(bridge ^ 1) + r.SOURCE], keep_parallel, at)


@compiled
def contract_lane(s: State, lane: int, keep_parallel: bool, at: int) -> None:
    merge_slots(s, lane_source(s, lane), lane_target(s, lane), keep_parallel, at)
