"""What the board calls its squares, sites and bridges."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ludograph.boards.board import Attributes, Node
from ludograph.rules.map.atlas import Atlas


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


def bridge_marks(atlas: Atlas) -> dict[int, str]:
    """By number, what a bridge is called besides its ends: its label or, beside others, its colour or its rank."""
    looks = [next(iter(lanes.values())).attributes for lanes in atlas.lanes]
    parallel = defaultdict(list)
    for number, ends in enumerate(atlas.ends):
        parallel[frozenset(ends)].append(number)
    marks: dict[int, str] = {}
    for numbers in parallel.values():
        keys = ("label", "color") if len(numbers) > 1 else ("label",)
        own = [next((str(looks[number][key]) for key in keys if looks[number].get(key)), "") for number in numbers]
        is_clear = len(numbers) == 1 or (all(own) and len({*own}) == len(own))
        marks |= {number: own[at] if is_clear else f"no. {at + 1}" for at, number in enumerate(numbers)}
    return marks
