"""Cards and zones"""

import ast
from collections.abc import Sequence
from dataclasses import replace

from ludograph.boards.support.errors import listing, unknown
from ludograph.rules.engine import faults, zones
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.imagining import sees
from ludograph.rules.engine.keeping import give_order, keep_card
from ludograph.rules.engine.metering import lap
from ludograph.rules.engine.moves import choosing, run
from ludograph.rules.engine.records import Card, Kind, Player, Site, Zone
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words.places import given
from ludograph.rules.engine.zones import INTO_TOP, ON_TOP, UNDERNEATH, pick, place_of, transfer, transfer_all
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import NUMBER, Bind, Call, Constant, Term, Values, Variable
from ludograph.rules.language.typecheck import ZERO, Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
CARD, ZONE = "card", "zone"


@inlined
def _may_look(s: State, zone: Zone, player: Player, at: At) -> bool:
    return sees(zone.seen_by, player) or _knows_all(s, zone, player, at)


@kernel
def _knows_all(s: State, zone: Zone, player: Player, at: At) -> bool:
    for seats in zone.known:
        if not sees(seats, player):
            return fail(s, faults.PEEKS, at) != 0
    return True


_MAY_LOOK = as_word(_may_look)


@word(pauses=True, gives=CARD, option="bottom", says="a card turned up from [{bottom}the bottom of ]{zone:random}")
def draw(s: State, zone: Zone, bottom: bool, at: At) -> None:
    """Turns up a random card of the zone's top pile and gives it: `card = draw(deck)`.

    With `bottom=true` it comes from the lowest pile. The card lies in `drawn` until a rule moves it.
    """
    pick(s, zone, NONE, bottom, at)


@word.form("deal(zone, other, count)", says="Deal [{count:card}|1 card] from {zone:random} to {other:shuffled}")
def deal(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Call | Values:
    """Puts `count` random cards of the zone's top pile into the other zone, unseen. Without `count`, it deals one."""
    if len(arguments) not in (2, 3):
        raise checker.source.error(node, "does not fit; write deal(deck, me.hand) or deal(deck, me.hand, 3).")
    one, both = as_word(deal_one, pauses=True, changes=True), [checker.typed(each, ZONE) for each in arguments[:2]]
    if len(arguments) == 2:
        return checker.call(one, both, node)
    binds: list[Bind] = []
    both = [_found_once(checker, each, binds) for each in both]
    ends = [ZERO, checker.typed(arguments[2], NUMBER)]
    times = checker.loop(checker.vocabulary.operators["range", (NUMBER, NUMBER)], ends, node)
    return Values((*binds, *times.clauses), checker.call(one, both, node))


def _found_once(checker: Checker, term: Term, binds: list[Bind]) -> Term:
    """All the cards go between the same two zones, even in `deal(deck, poorest.hand, 3)`."""
    if isinstance(term, Call) and term.type == ZONE:  # it stays in sight whether that is a deck
        return replace(term, arguments=tuple(_found_once(checker, each, binds) for each in term.arguments))
    if isinstance(term, Constant | Variable):
        return term
    binds.append(Bind((checker.language.variable(term.type),), term))
    return binds[-1].variables[0]


@inlined
def deal_one(s: State, zone: Zone, other: Zone, at: At) -> None:
    if not other:
        fail(s, faults.NOTHING_THERE, at)
    pick(s, zone, other, False, at)


@word("move(card, zone)", changes=True, renews=True, says="Put {card} into {zone:shuffled}")
def move_card(s: State, card: Card, zone: Zone, at: At) -> Card:
    """Puts the card, or all the zone's cards, into another zone. A deck shuffles them into its top pile."""
    return transfer(s, card.zone, place_of(s, card), zone, INTO_TOP, at)


@word("move(zone, other)", changes=True, guard=_MAY_LOOK, says="Put all the cards of {zone} into {other:shuffled}")
def move_all(s: State, zone: Zone, other: Zone, at: At) -> None:
    """Puts the card, or all the zone's cards, into another zone. A deck shuffles them into its top pile."""
    transfer_all(s, zone, other, INTO_TOP, at)


@word("on_top(card, zone)", changes=True, renews=True, says="Put {card} on top of {zone}")
def card_on_top(s: State, card: Card, zone: Zone, at: At) -> Card:
    """Puts the card on top of a deck. All the cards of a zone go on top as one shuffled pile."""
    return transfer(s, card.zone, place_of(s, card), zone, ON_TOP, at)


@word(
    "on_top(zone, other)",
    changes=True,
    guard=_MAY_LOOK,
    says="Shuffle the cards of {zone}, and put them on top of {other}",
)
def all_on_top(s: State, zone: Zone, other: Zone, at: At) -> None:
    """Puts the card on top of a deck. All the cards of a zone go on top as one shuffled pile."""
    transfer_all(s, zone, other, ON_TOP, at)


@word("underneath(card, zone)", changes=True, renews=True, says="Put {card} under {zone}")
def card_underneath(s: State, card: Card, zone: Zone, at: At) -> Card:
    """Puts the card under a deck. All the cards of a zone go under it as one shuffled pile."""
    return transfer(s, card.zone, place_of(s, card), zone, UNDERNEATH, at)


@word(
    "underneath(zone, other)",
    changes=True,
    guard=_MAY_LOOK,
    says="Shuffle the cards of {zone}, and put them under {other}",
)
def all_underneath(s: State, zone: Zone, other: Zone, at: At) -> None:
    """Puts the card under a deck. All the cards of a zone go under it as one shuffled pile."""
    transfer_all(s, zone, other, UNDERNEATH, at)


STACKING = (card_on_top, all_on_top, card_underneath, all_underneath)


@word("discard(card)", changes=True, renews=True, says="Discard {card}")
def discard_card(s: State, card: Card, at: At) -> Card:
    """Puts the card, or each card of the zone, face up among the discards of its own deck."""
    return move_card(s, card, zones.discards_of(s, card), at)


@word("discard(zone)", changes=True, guard=_MAY_LOOK, says="Discard all the cards of {zone}")
def discard_all(s: State, zone: Zone, at: At) -> None:
    """Puts the card, or each card of the zone, face up among the discards of its own deck."""
    zones.discard_all(s, zone, at)


@word(changes=True, says="Shuffle {zone} together with its discards")
def shuffle(s: State, zone: Zone, at: At) -> None:
    """Shuffles all of a deck's piles and its discards together. An empty deck does so when a card is needed."""
    transfer_all(s, zone.refill, zone, INTO_TOP, at)
    zones.merge(s, zone, 0, len(zone.cards))


@kernel
def _as_move(s: State, card: Card, player: Player) -> int:
    """A card's rules see the square of the player's pawn, and the card."""
    pawns = s.seats[player].pawns
    pawn = s.moving if s.moving and player == s.seat else pawns[0] if len(pawns) else NONE
    return choosing(pawn.place, 0) | choosing(card.number, 1)


@word(says="{card} meets its own condition[ for {player}]")
def playable(s: State, card: Card, player: Player) -> bool:
    """Whether the card's `when` holds for the player."""
    return not card.kind.when or run(s, card.kind.when, player, _as_move(s, card, player)) != 0


@word(pauses=True, renews=True, gives=CARD, says="Play {card}[ for {player}], doing what it says")
def play(s: State, card: Card, player: Player, at: At) -> None:
    """Puts the card in `drawn`. If the card is playable, what it says is then done for the player."""
    played = card if card.zone.puts_back else move_card(s, card, zones.drawn_from(s, card.zone), at)
    keep_card(s, played)
    if not player:
        fail(s, faults.NOTHING_THERE, at)
    if lap(s, at) and playable(s, played, player):
        if card.kind.order:
            give_order(s, card.kind.order, 0, player)
        if card.kind.do:
            run(s, card.kind.do, player, _as_move(s, played, player))


@word("show(card, player)", changes=True, says="Show {card} to {player}")
def show_card(s: State, card: Card, player: Player, at: At) -> None:
    """Lets the player know that the card is there, or shows them all the cards of the zone."""
    if place_of(s, card) < 0:
        fail(s, faults.NO_CARD, at)
    elif card.zone.known:
        card.zone.known[place_of(s, card)] |= 1 << player


@word("show(zone, player)", changes=True, guard=_MAY_LOOK, says="Show all the cards of {zone} to {player}")
def show_all(s: State, zone: Zone, player: Player) -> None:
    """Lets the player know that the card is there, or shows them all the cards of the zone."""
    for at in range(len(zone.known)):
        zone.known[at] |= 1 << player


@word("drawn", says="the row of cards just turned up or played")
def drawn(s: State) -> Zone:
    """The zone of cards just turned up or played. Any left after an action or a rule of `[rules]` are discarded."""
    return s.drawn[s.seat]


@word("zone.discards", says="{zone}'s discards")
def discards(s: State, zone: Zone) -> Zone:
    """A deck's discard pile. For a zone with `refill`, the zone that it is refilled from."""
    return zone.refill


@word.operator("each", most="cards", guard=_MAY_LOOK)
def cards_in(s: State, zone: Zone) -> list[Card]:
    return zone.cards


@word.operator("len")
def count_cards(s: State, zone: Zone) -> int:
    return len(zone.cards)


@word('zone["name"]', guard=_MAY_LOOK, names=CARD, says="the card in {zone} whose name is {name}")
@kernel
def card_in(s: State, zone: Zone, name: str) -> Card:
    """The zone's card of that name, or `nothing`. `for card in zone` runs through all its cards, each copy too."""
    for card in zone.cards:
        if card.kind.name == name:
            return card
    return NONE


@word.form('card("name")')
def card(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Constant:
    """The card of that name, as it lies in its own deck. If two decks have the name, write `card("deck", "name")`."""
    known = checker.vocabulary.named[CARD]
    match arguments:
        case [ast.Constant(str(name)) as first] | [ast.Constant(str()) as first, ast.Constant(str(name))]:
            if name not in known:
                raise unknown(CARD, name, known, checker.source.place(node).path)
        case _:
            raise checker.source.error(node, 'needs the name of a card; write card("ace").')
    by_deck = known[name]
    deck = first.value if len(arguments) > 1 else next(iter(by_deck))
    if deck not in by_deck or len(by_deck) > len(arguments) == 1:
        raise checker.source.error(node, f'is in {listing(by_deck)}; write card("{next(iter(by_deck))}", "{name}").')
    return Constant(CARD, by_deck[deck](), checker.source.origin(node))


word.phrase("nothing", Constant(CARD, None), "No card.", says="nothing")


@word("card.name", names=CARD, says="{card}'s name")
def card_name(s: State, card: Card) -> str:
    """The card's name. Two cards are equal if they are copies of one card, wherever they lie."""
    return card.kind.name


@word("card.deck", names="deck", says="the name of {card}'s deck")
def deck_name(s: State, card: Card) -> str:
    """The name of the deck that the card comes from."""
    return card.kind.deck


@word("card.zone", says="the place where {card} lies")
def zone_of(s: State, card: Card) -> Zone:
    """The zone in which the card lies."""
    return card.zone


@word.operator("identity")
def _kind(s: State, card: Card) -> Kind:
    return card.kind


@inlined
def make_ready(s: State, deck: Zone) -> None:
    """For a square to draw from. One card may lead to another, so even those of this move are shuffled back."""
    if len(deck.cards) == 0:
        zones.tidy(s)


# A game makes a word of these for each of its zones, and for each attribute of its cards.


@inlined
def game_zone(s: State, row: int) -> Zone:
    return s.zones[row][0]


@inlined
def held_zone(s: State, holder: int, row: int) -> Zone:
    """That of a player or a square."""
    return s.zones[row][holder]


@inlined
def site_zone(s: State, site: Site, row: int) -> Zone:
    return s.zones[row][site.number]


@inlined
def card_value(s: State, card: Card, column: int) -> int:
    return given(card.kind.values[column])
