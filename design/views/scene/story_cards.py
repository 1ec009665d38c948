"""Where cards went in a move, as far as a viewer can tell from the zones before it and after."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ludograph.boards.board import Node
from ludograph.design.views.scene.naming import Line, Naming, line
from ludograph.rules.engine.narrator import CardName, Lying
from ludograph.rules.engine.telling.deeds import Choice, Deal, Deed

_Flows = defaultdict[tuple[int | None, int | None], Counter[CardName]]  # by the numbers of the source and the target
_Amounts = Counter[tuple[int, CardName]]  # by zone and card


class CardStory:
    """`backs` gives the back of each deck's cards."""

    def __init__(self, names: Naming, backs: Mapping[str, str], old: Sequence[Lying], new: Sequence[Lying]) -> None:
        self._names, self._backs, self._old, self._zones = names, backs, old, new

    def dealt(self, deal: Deal) -> Line:
        names, seat, card = self._names, deal.seat, self._names.some_cards({deal.card: 1})
        source = names.zone(self._zones[deal.source], seat) if deal.source is not None else deal.card[0]
        shown: Line = {"card": names.card_numbers[deal.card]}
        if deal.target is None:
            origin = f" from {source}" if len(self._backs) > 1 or source != deal.card[0] else ""
            said = f"turned up {card}{origin}" if seat else f"Turned up{origin}: {card}"
            return line(seat, said + self._text_of(deal.card), **shown)
        target = self._zones[deal.target]
        if seat:
            return line(seat, f"drew {card} from {source}{self._into(target)}", **shown)
        return line(0, f"Dealt from {source} to {names.zone(target)}: {card}", places=_places(target), **shown)

    def moved(self, deed: Deed | None, seat: int, viewer: int | None) -> Iterator[Line]:
        chosen = (deed.picks or ()) if isinstance(deed, Choice) and deed.plays else ()
        has_played = any(pick.type == "card" for pick in chosen)
        for (source, target), cards in self._flows(deed if isinstance(deed, Deal) else None).items():
            ends = [None if at is None else self._zones[at] for at in (source, target)]
            if told := self._flow(ends[0], ends[1], cards, seat, viewer or 0, has_played=has_played):
                shown: Line = {"card": self._names.card_numbers[next(iter(cards))]} if len(cards) == 1 else {}
                yield line(*told, places=[place for end in ends if end for place in _places(end)], **shown)

    def _flow(
        self,
        source: Lying | None,
        target: Lying | None,
        cards: Counter[CardName],
        seat: int,
        viewer: int,
        *,
        has_played: bool,
    ) -> tuple[int, str] | None:
        zone, some = self._names.zone, self._names.some_cards(cards)
        giver, taker = _holder(source), _holder(target)
        if source is None or target is None:  # it changed places with a card that nobody here can see
            known = source or target
            assert known
            return 0, f"{'Out of' if source else 'Into'} {zone(known)}: {some}"
        if source is target:
            return (
                (viewer, f"saw {some} in {zone(source, viewer)}") if viewer else (0, f"Seen in {zone(source)}: {some}")
            )
        is_discarded = target.name.endswith(".discards")
        if source.name == "drawn":
            if is_discarded or target.name in self._backs:  # that is only tidying up
                return None
            return (taker, f"kept {some}{self._into(target, 'in')}") if taker else (0, f"To {zone(target)}: {some}")
        if target.name == "drawn" or (has_played and giver == seat and not taker and cards.total() == 1):
            return giver or seat, f"played {some}{self._text_of(next(iter(cards))) if len(cards) == 1 else ''}"
        if is_discarded:
            return (giver, f"discarded {some}") if giver else (0, f"Discarded from {zone(source)}: {some}")
        if source.name == f"{target.name}.discards" and not source.cards:
            return taker, f"shuffled {zone(source, taker)} back in" if taker else f"Shuffled back in: {zone(source)}"
        if taker and taker != giver:
            return taker, f"took {some} from {zone(source)}{self._into(target)}"
        if giver:
            return giver, f"moved {some} from {zone(source, giver)} to {zone(target, giver)}"
        return 0, f"From {zone(source)} to {zone(target)}: {some}"

    def _into(self, target: Lying, word: str = "into") -> str:
        """A player's first zone, which is a hand in most games, goes without saying."""
        own = (zone.name for zone in self._zones if zone.of == "player" and zone.name.split(".")[0] not in self._backs)
        return "" if target.name == next(own, None) else f" {word} {self._names.zone(target, target.holder)}"

    def _text_of(self, card: CardName) -> str:
        text = self._names.cards[self._names.card_numbers[card]]["text"]
        return f": {text}" if text else ""

    def _flows(self, deal: Deal | None) -> _Flows:
        """Each card that a zone has gained is paired with one that another has lost: first those known at both ends."""
        lost, gained = self._changes(deal)
        flows: _Flows = defaultdict(Counter)
        for unknown_ends in (0, 1, 2):
            for target, arrived in sorted(gained, key=self._rank):
                # A card that turns up in the zone which a back has left was only shown; so that is tried last.
                for source, left in sorted(lost, key=lambda each: (each[0] == target, self._rank(each))):
                    is_alike = left == arrived if not unknown_ends else self._backs[left[0]] == self._backs[arrived[0]]
                    count = min(lost[source, left], gained[target, arrived])
                    if count and is_alike and [left[1], arrived[1]].count(None) == unknown_ends:
                        flows[source, target][left if arrived[1] is None else arrived] += count
                        lost[source, left] -= count
                        gained[target, arrived] -= count
            lost, gained = +lost, +gained
        for (source, card), count in lost.items():
            flows[source, None][card] += count
        for (target, card), count in gained.items():
            flows[None, target][card] += count
        return flows

    def _changes(self, deal: Deal | None) -> tuple[_Amounts, _Amounts]:
        """What each zone has lost and gained, apart from the card that was dealt."""
        changes: _Amounts = Counter()
        for at, (old, new) in enumerate(zip(self._old, self._zones, strict=True)):
            if new.is_zone and old.cards != new.cards:
                changes.update({(at, card): count for card, count in new.cards.items()})
                changes.subtract({(at, card): count for card, count in old.cards.items()})
        if deal and deal.source is not None:
            changes[deal.source, deal.card] += 1
            changes[self._drawn(deal) if deal.target is None else deal.target, deal.card] -= 1
        for (at, card), change in [*changes.items()]:
            # Of a hidden zone, a viewer who is no longer sure of a card has not seen it leave.
            is_forgotten = change < 0 or (deal and (at, card) == (deal.source, deal.card))
            if not self._zones[at].is_seen and card[1] is not None and is_forgotten:
                changes[at, (self._backs[card[0]], None)] += changes.pop((at, card))
        return -changes, +changes

    def _drawn(self, deal: Deal) -> int:
        """The zone in which it lies when it has been turned up."""
        open_zones = [at for at, zone in enumerate(self._zones) if zone.name == "drawn"]
        return next((at for at in open_zones if self._zones[at].holder == deal.seat), open_zones[0])

    def _rank(self, amount: tuple[int, CardName]) -> tuple[int, int]:
        return amount[0], self._names.card_numbers[amount[1]]


def _holder(zone: Lying | None) -> int:
    return zone.holder if zone and zone.of == "player" else 0


def _places(zone: Lying) -> list[Node]:
    return [] if zone.of in ("game", "player") else [zone.holder]
