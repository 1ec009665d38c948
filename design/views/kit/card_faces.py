"""What stands on the front of each card, and which back it has."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ludograph.boards.board import Node, as_node
from ludograph.boards.colors import color_or
from ludograph.design.views.kit.lots import WHITE, Paint, paint, seat_paint
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.scene.colors import SEAT_COLORS, pale
from ludograph.design.views.scene.facts import facts_of
from ludograph.design.views.scene.naming import naming_of, signed
from ludograph.rules.engine.decks import Printed
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.map.game import MapGame
from ludograph.rules.schema import read_name
from ludograph.rules.track.game import TrackGame

_MOST_MAIN, _LONGEST_MAIN = 3, 5  # attributes in the corner, and the letters of one's value
_PLACES = {"track": ("square", "squares"), "map": ("site", "sites", "bridge")}


class Face(NamedTuple):
    name: str
    deck: str
    back: Sequence[str]  # the decks that share it; none, if the card needs no back
    paint: Paint
    color: str = ""  # by name: its own, or that of the square that it leads to
    main: Sequence[tuple[str, str]] = ()  # attributes that stand in the corner, and large
    facts: Sequence[tuple[str, str]] = ()  # the others
    nodes: Sequence[str] = ()  # the places that it names
    text: str = ""
    effect: Sequence[Step] = ()
    seat: int = 0  # whose deck it starts in
    seat_paint: Paint = WHITE
    swatches: int = 1  # of its colour: two, if it leads to the second square that has it


def deck_sizes(game: Game) -> Counter[str]:
    """With the copies for all seats. The categories of a knowledge game are its decks."""
    if isinstance(game, KnowledgeGame):
        return Counter({category: len(cards) for category, cards in game.setup.categories.items()})
    assert isinstance(game, TrackGame | MapGame)
    sizes, decks = Counter[str](), game.file.decks
    for card in game.rulebook.cards.printed if decks else ():
        sizes[card.deck] += card.table.count * (game.players if decks[card.deck].of == "player" else 1)
    return +sizes


def faces_of(game: Game) -> list[tuple[Face, int]]:
    """Each with its number of copies."""
    if isinstance(game, KnowledgeGame):
        return [(face, 1) for face in _clues(game)]
    assert isinstance(game, TrackGame | MapGame)
    found, backs = [], _backs(game)
    for name, deck in game.file.decks.items():
        printed = [card for card in game.rulebook.cards.printed if card.deck == name and card.table.count]
        # An attribute has the same place on all cards of a deck, so its longest value decides.
        long = {spoken(key) for card in printed for key, value in facts_of(card.shown) if len(value) > _LONGEST_MAIN}
        faces = [(_face(game, card, backs[name], long), card.table.count) for card in printed]
        if any(face.effect for face, _ in faces):
            faces = [(_with_no_effect(face), copies) for face, copies in faces]
        for seat in range(1, game.players + 1) if deck.of == "player" else [0]:
            found += [(face._replace(seat=seat, seat_paint=seat_paint(seat)), copies) for face, copies in faces]
    return found


def _clues(game: KnowledgeGame) -> Iterator[Face]:
    """They are dealt from one pile, so they have one back."""
    for at, (category, cards) in enumerate(game.setup.categories.items()):
        tint = paint(pale(SEAT_COLORS[at % len(SEAT_COLORS)]))
        yield from (Face(spoken(card), spoken(category), [game.name], tint) for card in cards)


def _backs(game: TrackGame | MapGame) -> dict[str, list[str]]:
    """A deck that holds others comes first."""
    decks, rows = game.file.decks, game.rulebook.cards.rows
    hidden = {deck for row in rows if row.table.hidden for deck in row.decks}
    order = sorted(decks, key=lambda name: not decks[name].holds)
    shared = {row.name: [spoken(name) for name in order if name in row.decks] for row in rows if row.name in decks}
    return {name: shared[name] if name in hidden else [] for name in decks}


def _face(game: TrackGame | MapGame, card: Printed, back: Sequence[str], long: Collection[str]) -> Face:
    speaker, table, attributes = speaker_of(game), card.table, dict(card.shown)
    rules = table.model_dump(exclude_defaults=True, exclude={"count", "text", *card.shown})
    name, nodes = spoken(card.name), list[Node]()
    for key in (key for key in _PLACES[game.kind] if key in attributes):
        written = attributes[key] if isinstance(attributes[key], list) else [attributes[key]]
        nodes += (own := [as_node(read_name(each, game.parameters)) for each in written])
        attributes[key] = ", ".join(map(speaker.place, own))
        if key == "bridge":  # with what tells it from one that runs beside it
            attributes[key] = naming_of(game).bridge(card.attributes[key].index - 1, own[0], own[1])
    if (noun := game.file.decks[card.deck].each) in ("site", "square") and str(nodes[0]) == card.name:
        name = attributes.pop(noun)
    own_color = attributes.pop("color") if isinstance(attributes.get("color"), str) else ""
    color = own_color or str(rules.get("next", {}).get("color", ""))
    facts = [(spoken(key), _yes_or_no(attributes.get(key), value)) for key, value in facts_of(attributes)]
    flags = (spoken(key) for key, value in attributes.items() if isinstance(value, bool))
    minor = {*_PLACES[game.kind], *flags, *long}
    main = [(key, value) for key, value in facts if value and key not in minor]
    if rules.get("move") and "when" not in rules:
        main.insert(0, ("move", signed(rules["move"])))
    main = main[:_MOST_MAIN]
    rest = [fact for fact in facts if fact not in main]
    effect = speaker.order(rules, on="card")
    face = Face(name, spoken(card.deck), back, paint(color_or(color)), color, main, rest, [*map(str, nodes)])
    return face._replace(text=table.text, effect=effect, swatches=1 if own_color else rules.get("nth", 1))


def _with_no_effect(face: Face) -> Face:
    """Among cards that do something, a blank one would look like a misprint."""
    is_blank = not (face.effect or face.text or face.main or face.facts or face.nodes or face.color)
    return face._replace(effect=[Step("No effect of its own.")]) if is_blank else face


def _yes_or_no(value: object, text: str) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else text
