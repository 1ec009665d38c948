"""What the board calls its squares and sites."""

from collections import Counter
from collections.abc import Mapping

from ludograph.boards.board import Attributes, Node


class PlaceNames:
    def __init__(self, nodes: Mapping[Node, Attributes], *, is_map: bool) -> None:
        self._noun = "site" if is_map else "square"
        labelled = ((node, data) for node, data in nodes.items() if data.get("label"))
        labels = {data["site"] if is_map else node: str(data["label"]) for node, data in labelled}
        shared = Counter(labels.values())
        self._labels = {place: f"{label} ({place})" if shared[label] > 1 else label for place, label in labels.items()}

    def short(self, place: Node | None) -> str:
        """Brackets keep the sites of a grid apart in a list: (0,1), (1,1)."""
        if place is None:
            return "nowhere"
        return self._labels.get(place) or (f"({place})" if "," in str(place) else str(place))

    def in_sentence(self, place: Node) -> str:
        return self._labels.get(place) or f"{self._noun} {self.short(place)}"
