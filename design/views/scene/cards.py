"""The zones of a position as they are shown. Each kind of card is described once, and a zone only counts them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ludograph.rules.engine.narrator import CardName, Lying

_LONGEST_PILE = 5  # of discards that are laid out


def shown_zones(
    zones: Sequence[Lying], numbers: Mapping[CardName, int], players: int
) -> Iterator[tuple[int, Lying, dict[str, Any]]]:
    """Each with its number, which never changes. Discards and drawn cards show only while there are any."""
    for number, zone in enumerate(zones):
        count, is_discards = sum(zone.cards.values()), zone.name.endswith(".discards")
        if count or not (is_discards or zone.name == "drawn"):
            shown = {
                "name": zone.name.removesuffix(".discards") + ", discards" if is_discards else zone.name,
                "cards": {numbers[card]: copies for card, copies in zone.cards.items()},
                "seenBy": list(zone.seen_by) if len(zone.seen_by) < players else None,  # None: by everyone
                "folded": not zone.seen_by or (is_discards and count > _LONGEST_PILE),
            }
            yield number, zone, shown
