"""What a game calls its places, bridges and cards, as a person at the table would say them."""

from collections.abc import Iterable, Mapping
from typing import Any

from ludograph.boards.board import Node
from ludograph.boards.colors import color_or
from ludograph.boards.support.errors import listing
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.prose.places import bridge_marks
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.scene.facts import facts_of
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.rules.engine.decks import Printed
from ludograph.rules.engine.narrator import CardName, Lying, Way
from ludograph.rules.engine.telling.deeds import Pick
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame

Line = dict[str, Any]

MOST_LISTED = 6  # things in one line
_MOST_MARKS = 3  # attributes on the face of a card


def line(seat: int, text: str, *, places: Iterable[Node] = (), edges: Iterable[int] = (), **more: Any) -> Line:
    """A line of the story. It goes on from the name of the seat; that of seat 0 is a whole sentence."""
    marks = {"places": [*dict.fromkeys(map(str, places))], "edges": [*dict.fromkeys(edges)]}
    return {"seat": seat, "text": text} | {key: each for key, each in marks.items() if each} | more


def seat_name(seat: int) -> str:
    """Its space does not break, and by that a painter who has another name for the seat finds it."""
    return f"seat\u00a0{seat}" if seat else "nobody"


def signed(change: int) -> str:
    return f"{change:+,}".replace("-", "\u2212")


class Naming:
    def __init__(self, game: Game) -> None:
        is_map = isinstance(game, MapGame)
        nodes = (game.atlas.board if isinstance(game, MapGame) else game.board).nodes
        self.slots: dict[Node, tuple[Node, int]] = {
            node: (data["site"], data["layer"]) if is_map else (node, 0) for node, data in nodes.items()
        }
        self.layers: list[str] = []  # none, unless there are several
        if isinstance(game, MapGame) and game.atlas.layers > 1:
            self.layers = plan_of(game).layers
        self._speaker = speaker_of(game)
        self._bridges = bridge_marks(game.atlas) if isinstance(game, MapGame) else {}
        self.card_numbers: Mapping[CardName, int] = game.narrator.card_numbers
        printed = {(card.deck, card.name): card for card in game.rulebook.cards.printed}
        self.cards = [self._face(card, printed.get(card)) for card in self.card_numbers]  # type: ignore[arg-type]

    def place(self, place: Node | None) -> str:
        return self._speaker.place(place)

    def places(self, places: Iterable[Node]) -> str:
        return listing(map(self.place, places), MOST_LISTED)

    def is_marked(self, bridge: int) -> bool:
        return bool(self._bridges.get(bridge))

    def bridge(
        self, number: int, source: Node, target: Node, layers: Iterable[int] = (), *, is_one_way: bool = False
    ) -> str:
        """With the layers, if only some of its lanes are meant."""
        lanes = listing((self.layers[layer] for layer in layers if self.layers), MOST_LISTED)
        some = ", ".join(filter(None, [self._bridges.get(number), lanes]))
        sign = "\u2192" if is_one_way else "\u2013"
        return f"{self.place(source)} {sign} {self.place(target)}{f' ({some})' if some else ''}"

    def zone(self, zone: Lying, seat: int = 0) -> str:
        """It does not say whose, if it is that seat's."""
        name = (
            f"the discards of {zone.name.removesuffix('.discards')}" if zone.name.endswith(".discards") else zone.name
        )
        name = spoken(name)
        if zone.of == "game" or (zone.of == "player" and zone.holder == seat):
            return name
        return f"{name} of {seat_name(zone.holder)}" if zone.of == "player" else f"{name} on {self.place(zone.holder)}"

    def some_cards(self, cards: Mapping[CardName, int]) -> str:
        """'red ×2, blue and a card'."""  # noqa: RUF002
        named = sorted((card for card in cards if card[1] is not None), key=self.card_numbers.__getitem__)
        total, unseen = sum(cards.values()), sum(count for card, count in cards.items() if card[1] is None)
        if len(named) > MOST_LISTED:
            return f"{total} cards"
        said = [_card(card) + (f" \u00d7{cards[card]}" if cards[card] > 1 else "") for card in named]
        return listing([*said, *([f"{unseen} cards" if unseen > 1 else "a card"] if unseen else [])])

    def pick(self, pick: Pick) -> str:
        match pick.type, pick.value:
            case "card", (deck, name):
                return self.some_cards({(deck, name): 1})
            case "card", None:
                return "nothing"
            case _, Way(source, target, number, layer):
                return self.bridge(number, source, target, [] if layer is None else [layer])
            case "slot", node if node is not None and self.layers:
                site, layer = self.slots[node]
                return f"{self.layers[layer]} on {self.place(site)}"
            case "site" | "slot" | "square" | "bridge" | "lane", place:
                return self.place(place)
            case "player", seat:
                return seat_name(seat)
            case _, bool(value):
                return "yes" if value else "no"
        return str(pick.value)

    def _face(self, name: CardName, card: Printed | None) -> dict[str, Any]:
        """`text` is its own or else its order in words, `marks` are its main attributes, and `facts` all else."""
        found: dict[str, Any] = {"deck": name[0], "name": name[1], "color": "", "text": "", "marks": [], "facts": []}
        if card is None:
            return found
        effect = self._speaker.in_full(card.table, "card")
        own = [fact for fact in facts_of(card.shown) if fact[0] not in ("color", "site", "square", "bridge")]
        color = card.shown.get("color") or (getattr(card.table, "next", None) or {}).get("color", "")
        return found | {
            "color": color_or(str(color)),
            "text": card.table.text or self._speaker.summary(card.table, "card"),
            "marks": [fact for fact in own if fact[0] not in ("sites", "squares")][:_MOST_MARKS],
            "facts": [*facts_of({"count": card.table.count, **card.shown}), *([("effect", effect)] if effect else [])],
        }


def _card(card: CardName) -> str:
    """Quotes keep a name of several words apart from the sentence."""
    name = spoken(str(card[1]))
    return f"\u201c{name}\u201d" if " " in name else name


@Remembered
def naming_of(game: Game) -> Naming:
    return Naming(game)
