"""The cards of a position. Each kind is described once, and a zone only counts them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ludograph.design.views.scene.colors import color_or
from ludograph.design.views.scene.facts import facts_of
from ludograph.rules.engine.schema import PlayFile

_LONGEST_PILE = 5  # of discards that are laid out


class Zone(NamedTuple):
    number: int  # it stays the same from move to move
    of: str
    holder: Any
    shown: dict[str, Any]


class Cards:
    """`facts` are the attributes of a position's graph. With no `viewer`, every card is seen."""

    def __init__(self, facts: Mapping[str, Any], file: PlayFile, viewer: int | None) -> None:
        self._decks: Mapping[str, Mapping[str, Any]] = facts.get("cards", {})
        self._tables, self._players, self._viewer = file.decks, file.rules.players, viewer
        kinds = ((deck, name) for deck, cards in self._decks.items() for name in (*cards, None))
        self._numbers = {kind: number for number, kind in enumerate(kinds)}
        self.zones = [*self._zones(facts.get("zones", ()))]
        self.hides_any = viewer is not None and any(viewer not in zone["seen_by"] for zone in facts.get("zones", ()))

    def kinds(self) -> list[dict[str, Any]]:
        """By number. A kind with no name is the back of its deck's cards."""
        found = []
        for deck, name in self._numbers:
            about = self._decks.get(deck, {}).get(name, {}) if name is not None else {}
            table = self._tables[deck].cards.get(name) if deck in self._tables and name else None
            rules = table.model_dump(exclude_defaults=True, exclude={*about}) if table else {}
            facts = [fact for fact in facts_of({**about, **rules}) if fact[0] != "text"]
            color, text = color_or(str(about.get("color", ""))), str(about.get("text", ""))
            found.append({"deck": deck, "name": name, "color": color, "text": text, "facts": facts})
        return found

    def _zones(self, zones: Any) -> Iterator[Zone]:
        for number, zone in enumerate(zones):
            name, seen_by, count = zone["name"], zone["seen_by"], len(zone["cards"])
            is_discards = name.endswith(".discards")
            if not count and (is_discards or name == "drawn"):
                continue
            is_seen = self._viewer is None or self._viewer in seen_by
            kinds = ((deck, card if is_seen else None) for deck, card in zone["cards"])
            shown = {
                "name": name.removesuffix(".discards") + ", discards" if is_discards else name,
                "cards": dict(Counter(self._numbers.setdefault(kind, len(self._numbers)) for kind in kinds)),
                "seenBy": list(seen_by) if len(seen_by) < self._players else None,  # None: by everyone
                "folded": not seen_by or (is_discards and count > _LONGEST_PILE),
            }
            yield Zone(number, zone["of"], zone["holder"], shown)
