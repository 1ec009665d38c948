"""What a move did to a map: to its pieces, its bridges and its sites."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ludograph.boards.board import Attributes, Node
from ludograph.boards.support.errors import listing
from ludograph.design.views.scene.naming import MOST_LISTED, Line, Naming, line
from ludograph.rules.engine.narrator import Arc
from ludograph.rules.engine.telling.sight import Sight


class Lane(NamedTuple):
    ends: tuple[Node, Node]  # its sites, the way that it runs
    is_two_way: bool
    data: Attributes


class _Stock(NamedTuple):
    """Pieces that are all alike."""

    seat: int
    layer: int
    piece: str


_Heights = defaultdict[_Stock, Counter[Node]]  # by site
_Deeds = defaultdict[tuple[int, str, tuple[Node, ...]], Counter[_Stock]]  # by the seat, the verb and the sites


def merge_lines(names: Naming, old: Sight, new: Sight) -> Iterator[Line]:
    layers: defaultdict[tuple[Node, Node], list[int]] = defaultdict(list)
    for slot in (slot for slot in new.merged if slot not in old.merged):
        data = old.nodes[slot]
        layers[data["site"], new.nodes[new.merged[slot]]["site"]].append(data["layer"])
    for (site, heir), some in layers.items():
        part = f" ({listing(names.layers[layer] for layer in some)})" if len(some) < len(names.layers) else ""
        yield line(0, f"Merged: {names.place(site)} into {names.place(heir)}{part}", places=[site, heir])


def piece_lines(names: Naming, old: Sight, new: Sight, mover: int) -> Iterator[Line]:
    """Like pieces that one site has lost and another gained have moved. A stack that has a new owner was taken over."""
    changes: _Heights = defaultdict(Counter)
    for slot, data in old.nodes.items():
        if "height" in data and (now := new.nodes.get(slot)) is not data:
            site = new.nodes[new.merged.get(slot, slot)]["site"]  # a stack does not move when its site merges
            for each, sign in ((data, -1), (now or {}, 1)):
                if each.get("height"):
                    changes[_Stock(each["owner"], each["layer"], each.get("piece", ""))][site] += sign * each["height"]
    deeds: _Deeds = defaultdict(Counter)
    for stock, heights in sorted(changes.items(), key=lambda each: each[0].seat != mover):
        lost, gained = -heights, +heights
        if lost and gained and 1 in (len(lost), len(gained)):
            for source, target in ((source, target) for source in lost for target in gained):
                if count := min(-heights[source], heights[target]):
                    deeds[stock.seat, "moved", (source, target)][stock] += count
                    heights.update({source: count, target: -count})
    for stock, heights in sorted(changes.items(), key=lambda each: each[0].seat != mover):
        for site, count in (+heights).items():
            ousted = next(
                (each for each in changes if each.layer == stock.layer and changes[each][site] == -count), None
            )
            if ousted:
                changes[ousted][site] = 0
            verb = "placed" if not ousted else "took over" if ousted.seat != stock.seat else "changed to"
            deeds[stock.seat, verb, (site,)][stock] += count
    for stock, heights in changes.items():
        for site, count in (-heights).items():
            deeds[stock.seat, "removed" if stock.seat == mover else "lost", (site,)][stock] += count
    yield from _summed(names, deeds, mover)


def _summed(names: Naming, deeds: _Deeds, mover: int) -> Iterator[Line]:
    """The same deed on several sites is one line."""
    alike: defaultdict[tuple[int, str, str], list[Node]] = defaultdict(list)
    for (seat, verb, sites), stocks in deeds.items():
        pieces = listing((_pieces(names, stock, count) for stock, count in stocks.items()), MOST_LISTED + 2)
        if verb == "moved":
            way = f"from {names.place(sites[0])} to {names.place(sites[1])}"
            said = f"moved {pieces} {way}" if seat in (mover, 0) else f"had {pieces} moved {way}"
            yield _of_owner(seat, said, sites)
        else:
            alike[seat, verb, pieces] += sites
    for (seat, verb, pieces), on in alike.items():
        where = f"{'each of ' if len(on) > 1 else ''}{names.places(on)}"
        yield _of_owner(seat, f"{verb} {pieces} {'from' if verb == 'removed' else 'on'} {where}", on)


def _of_owner(seat: int, said: str, places: Sequence[Node]) -> Line:
    return line(seat, said if seat else f"The rules {said}", places=places)


def _pieces(names: Naming, stock: _Stock, count: int) -> str:
    layer = names.layers[stock.layer] if names.layers else ""
    if layer == f"layer {stock.layer}":  # it has no name that a piece could go by
        return f"{_counted(stock.piece, count)} in {layer}"
    return _counted(f"{layer} {stock.piece}".strip(), count)


def _counted(name: str, count: int) -> str:
    if not name:
        return f"{count} pieces" if count > 1 else "a piece"
    return f"{name} \u00d7{count}" if count > 1 else name


def lanes_of(arcs: Sequence[Arc], nodes: Mapping[Node, Attributes]) -> dict[tuple[int, int], Lane]:
    """By the number of the bridge, and the layer."""
    found: dict[tuple[int, int], Lane] = {}
    for source, target, _, data in arcs:
        key, ends = (data["bridge"], nodes[source]["layer"]), (nodes[source]["site"], nodes[target]["site"])
        found[key] = found[key]._replace(is_two_way=True) if key in found else Lane(ends, False, data)
    return found


def bridge_lines(names: Naming, old: Sight, new: Sight) -> Iterator[Line]:
    if old.arcs is new.arcs:
        return
    was, now = lanes_of(old.arcs, old.nodes), lanes_of(new.arcs, new.nodes)
    merged = {old.nodes[slot]["site"] for slot in new.merged if slot not in old.merged}
    events: defaultdict[tuple[int, str], dict[int, list[tuple[int, Lane]]]] = defaultdict(dict)
    for key in was | now:
        if not (key in was and merged.intersection(was[key].ends)):  # the merge says what became of those
            for seat, said, lane in _lane_events(was.get(key), now.get(key)):
                events[seat, said].setdefault(key[0], []).append((key[1], lane))
    sizes = Counter(number for number, _ in was | now)
    for (seat, said), bridges in events.items():
        named = []
        for number, lanes in bridges.items():
            some = [layer for layer, _ in lanes] if len(lanes) < sizes[number] else []
            _, lane = lanes[0]
            named.append(names.bridge(number, *lane.ends, some, is_one_way=not lane.is_two_way))
        noun = "bridges" if len(named) > 1 else "bridge"
        yield line(seat, said.format(listing(named, MOST_LISTED), noun), edges=bridges)


def _lane_events(was: Lane | None, now: Lane | None) -> Iterator[tuple[int, str, Lane]]:
    """Each with the seat that it is told of, and a sentence that has room for the bridges and for their noun."""
    is_same = bool(was and now and {*was.ends} == {*now.ends})  # a spare one may fall and be added elsewhere
    if was and not is_same:
        yield 0, "The {1} {0} fell", was
    if not now:
        return
    if not is_same:
        yield 0, "New {1}: {0}", now
    elif was and not now.is_two_way and was[:2] != now[:2]:
        yield 0, "One way from now on: {0}", now
    owner = was.data["owner"] if was and is_same else 0
    if owner != now.data["owner"]:
        if now.data["owner"]:
            yield now.data["owner"], "claimed {0}", now
        if owner:
            yield owner, "lost {0}", now
