"""What stands on a map, and on its counters, before the first move."""

from collections.abc import Mapping
from typing import Any

from ludograph.boards.board import Attributes, Node, describe_squares
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, under
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.schema import MapCounter, MapFile
from ludograph.rules.play.counters import Counts
from ludograph.rules.schema import read_name


class SetUp:
    """What belongs to a seat that is not in use is left off the board."""

    def __init__(self, file: MapFile, atlas: Atlas, parameters: Scope) -> None:
        self._atlas, self._parameters, self._players = atlas, parameters, file.rules.players
        slots = atlas.board.nodes
        lanes: dict[Any, Attributes] = {
            (number, layer): of_bridge.get(layer, of_bridge[min(of_bridge)]).attributes
            for number, of_bridge in enumerate(atlas.lanes)
            for layer in range(atlas.layers)
        }
        self.stacks: dict[Node | None, tuple[int, int]] = {}
        for node, data in atlas.board.nodes.items():
            with under("sites", str(data["site"])):
                owner = self._seat(data.get("owner", 0))
                height = whole(data.get("height", int(bool(data.get("owner")))), parameters)
                if not 0 <= height <= limits.RANGE or (height and not data.get("owner")):
                    raise LudographError(
                        f"site {node} has the height {height}; give it an owner, and 0 to 1,000 pieces."
                    )
            if owner and height:
                self.stacks[node] = (owner, height)
        with under("board", "bridges"):
            self.claims: dict[tuple[int, int], int] = {
                at: self._seat(data.get("owner", 0)) for at, data in lanes.items()
            }
        self.counts: Counts = {}
        self.fresh_lane: dict[str, Any] = {}
        for name, counter in file.counters.items():
            holders: dict[str, Mapping[Any, Attributes]] = {
                "game": {0: {}},
                "player": {seat: {} for seat in range(1, self._players + 1)},
            }
            with under("counters", name):
                for holder, data in (holders | {"site": slots, "slot": slots}).get(counter.of, lanes).items():
                    start = counter.written_start(int(holder) if counter.of == "player" else 0)
                    self.counts[name, holder] = self._value(counter, data.get(name, start))
                if counter.of in ("bridge", "lane"):
                    self.fresh_lane[name] = self._value(counter, counter.written_start(0))

    def _value(self, counter: MapCounter, written: object) -> Any:
        if counter.holds == "number":
            return counter.number(written, self._parameters)
        if counter.holds == "player":
            return self._seat(written)
        if written == "nowhere" or (written == 0 and "start" not in counter.model_fields_set):
            return None
        if (site := read_name(written, self._parameters)) not in self._atlas.sites:
            raise LudographError(
                f"there is no site {site}; {describe_squares(self._atlas.sites, site, 'site')}.", ("start",)
            )
        return site

    def _seat(self, written: object) -> int:
        if type(written) is not int or written < 0:
            raise LudographError(f"the owner {shown(written)} is no seat; write its number, such as 1.")
        return written if written <= self._players else 0
