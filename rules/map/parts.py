"""A map's sites, slots, bridges and lanes as records, with the pieces that stand there at the start."""

from ludograph.boards.board import Edge, Node
from ludograph.rules.engine.records import Bridge, Lane, Site, Slot, Span, Thing
from ludograph.rules.engine.words.rewrites import BOTH_WAYS
from ludograph.rules.jit.records import NONE
from ludograph.rules.map.atlas import Atlas


class Parts:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._layers = atlas, range(atlas.layers)
        self.sites: dict[Node, Site] = {name: Site(name=name, bridges=[]) for name in atlas.sites}
        self.slots: list[Slot] = []
        for site in self.sites.values():
            site.survivor, site.slots = site, [self._slot(site, layer) for layer in self._layers]
            site.home = next(filter(None, site.slots))
        self.bridges: list[Bridge] = []
        for ends, edges in zip(atlas.ends, atlas.lanes, strict=True):
            self._build(self.add_bridge(), ends, edges)

    @property
    def crossings(self) -> list[Bridge]:
        return [way for bridge in self.bridges for way in (bridge, bridge.reverse)]

    @property
    def things(self) -> list[Thing]:
        lanes = (lane for bridge in self.crossings for lane in bridge.lanes)
        return [*self.sites.values(), *self.slots, *self.crossings, *lanes]

    def add_bridge(self) -> Bridge:
        """One that stands nowhere yet."""
        there, back = (Bridge(index=len(self.bridges) + 1, lanes=[]) for _ in range(2))
        there.reverse, back.reverse = back, there
        for layer in self._layers:
            span = Span(attributes={})
            out, home = (
                Lane(bridge=bridge, layer=layer, direction=direction, span=span)
                for direction, bridge in enumerate((there, back), 1)
            )
            out.reverse, home.reverse = home, out
            there.lanes.append(out)
            back.lanes.append(home)
        self.bridges.append(there)
        return there

    def _slot(self, site: Site, layer: int) -> Slot:
        if (node := self._atlas.slots.get((site.name, layer))) is None:
            return NONE
        attributes = self._atlas.board.nodes[node]
        self.slots.append(
            Slot(name=node, attributes=attributes, present=True, site=site, layer=layer, bit=len(self.slots))
        )
        return self.slots[-1]

    def _build(self, bridge: Bridge, ends: tuple[Node, Node], edges: dict[int, Edge]) -> None:
        for layer, edge in edges.items():
            lane = bridge.lanes[layer]
            along = self._atlas.board.nodes[edge.source]["site"] == ends[0]
            lane.span.attributes = edge.attributes
            lane.span.open = BOTH_WAYS if edge.two_way else (lane if along else lane.reverse).direction
        for way, (source, target) in ((bridge, ends), (bridge.reverse, ends[::-1])):
            way.source, way.target, way.home = self.sites[source], self.sites[target], way.lanes[min(edges)].span
            way.open = sum(bool(lane.span.open & lane.direction) for lane in way.lanes)
            way.source.bridges.append(way)
