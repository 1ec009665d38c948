"""The parts of a game that a move can take: its action, and the cards, sites and edges that it names.

Restricted play forbids some of them, and `balance` counts them all. The tables for that are added to a state only when
it is to be played so, and the functions that read them are called by address.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, cast

from ludograph.boards.support.errors import LudographError, listing, unknown
from ludograph.rules.engine import luck
from ludograph.rules.engine.agenda import CHANCE, DEAL, FORK
from ludograph.rules.engine.moves import PASS, chosen
from ludograph.rules.engine.records import Action, Bridge, Card, Zone
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words.pawns import walk
from ludograph.rules.engine.zones import first_to_pick
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.terms import words_in

ACTIONS = PASS + 1  # the first parts, by their numbers in a move
NO_PART = -1
_OTHER, _THING, _SQUARE, WALKED = range(4)  # what an action chooses
_THINGS = ("site", "slot", "bridge", "lane", "card")
_MOST_IN_A_MOVE = 256


class Part(NamedTuple):
    family: str  # actions, cards, sites or edges
    names: tuple[str, ...]  # a card has its deck's too, and an edge has two
    is_held: bool = False  # a card is one part in a player's zone, and another anywhere else
    is_luck: bool = False  # whether it is there to be sought or shunned, as a track's squares and slides are

    @property
    def subject(self) -> str:
        return ".".join((self.family, *self.names))


class Parts:
    """Each kind of board adds its sites and edges, and may have its own `kernel`."""

    def __init__(self, book: Rulebook) -> None:
        state = book.state
        names = [*book.actions, *[""] * (PASS - len(book.actions)), "pass"]
        self.all = [Part("actions", (name,)) for name in names]
        self.kernel, self._numbers, self._two_way = list_parts, dict[Part, int](), set[Part]()
        self.of_card = {
            (card.deck, card.name): [self.add(Part("cards", (card.deck, card.name), held)) for held in (False, True)]
            for card in book.cards.printed
            if card.table.count
        }
        self.of_things = [self._of_card(each) if isinstance(each, Card) else NO_PART for each in state.things]
        self.of_faces = [NO_PART] * (len(book.faces) + 1)
        self.of_places = [NO_PART]  # by a pawn's place
        self.turnings: list[list[int]] = []  # by square: each square that an edge leads to, and then that edge
        self.choosing = [[_how_chosen(action, each) for each in action.chosen.values()] for action in state.actions]

    def add(self, part: Part) -> int:
        """Its number. Parallel edges are one part."""
        if part not in self._numbers:
            self._numbers[part] = len(self.all)
            self.all.append(part)
        return self._numbers[part]

    def add_bridge(self, source: object, target: object) -> int:
        there, back = (Part("edges", (str(a), str(b))) for a, b in ((source, target), (target, source)))
        if back in self._numbers:
            return self._numbers[back]
        self._two_way.add(there)
        return self.add(there)

    def takes_parts(self, action: int) -> bool:
        """Whether its moves can take more than the action."""
        return (action < len(self.choosing) and any(self.choosing[action])) or (action == 0 and bool(self.turnings))

    def forbidden(self, subjects: Iterable[str]) -> list[int]:
        """By part, a bit for each action that may not take it. `SUBJECT in ACTION` means that one alone."""
        actions = {part.names[0]: 1 << number for number, part in enumerate(self.all[:ACTIONS]) if part.names[0]}
        bits: defaultdict[str, int] = defaultdict(int)
        for written in subjects:
            subject, _, action = written.rpartition(" in ")
            if written in self._spellings or action not in actions:
                bits[self._named(written)] = -1
            elif not self.takes_parts(actions[action].bit_length() - 1):
                raise LudographError(f"the action {action} chooses no card, site or edge; write {subject} alone.")
            else:
                bits[self._named(subject)] |= actions[action]
        return [bits.get(part.subject, 0) for part in self.all] if bits else []

    def tables(self) -> dict[str, Any]:
        """By field of the state."""
        tables = {"thing_parts": self.of_things, "face_parts": self.of_faces, "place_parts": self.of_places}
        return tables | {"turnings": self.turnings, "choosing": self.choosing, "taken": [0] * _MOST_IN_A_MOVE}

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """A subject may lack its family, and a card its deck. A bridge may be named from either end."""
        found: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for part in (part for part in self.all if part.names[0]):
            turned = [part.names[::-1]] if part in self._two_way else []
            for names in (part.names, *turned):
                for spelling in ((part.family, *names), names, names[part.family == "cards" :]):
                    found[".".join(spelling)][part.subject] = None
        return {spelling: [spelling] if spelling in each else [*each] for spelling, each in found.items()}

    def _named(self, written: str) -> str:
        if written not in self._spellings:
            subjects = dict.fromkeys(part.subject for part in self.all if part.names[0])
            raise unknown("action, card, site or edge", written, subjects)
        if len(fitting := self._spellings[written]) > 1:
            raise LudographError(f"{written} could be {listing(fitting, 4)}; write it in full.")
        return fitting[0]

    def _of_card(self, card: Card) -> int:
        return self.of_card.get((card.kind.deck, card.kind.name), [NO_PART] * 2)[card.zone.holder != 0]


def _how_chosen(action: Action, of_type: str) -> int:
    if of_type == "bridge" and action.do and any(word.kernel == walk for word in words_in([action.do.rule])):
        return WALKED
    return _THING if of_type in _THINGS else _SQUARE if of_type == "square" else _OTHER


@inlined
def note(s: State, part: int) -> None:
    if part != NO_PART and len(s.taken) < _MOST_IN_A_MOVE and lists.index(s, s.taken, part) < 0:
        lists.append(s, s.taken, part)


@kernel
def list_parts(s: State, move: int) -> int:
    """Fill `taken`. A player's move takes its action first, and chance's takes the card that it gives to a player."""
    lists.resize(s, s.taken, 0)
    if s.actor == CHANCE:
        note(s, _card_given(s, move))
        return 0
    note(s, move & PASS)
    for place in range(0 if move == PASS else len(s.choosing[move & PASS])):
        how, number = s.choosing[move & PASS][place], chosen(move, place)
        if how != _OTHER:
            note(s, s.place_parts[number] if how == _SQUARE else s.thing_parts[number])
        if how == WALKED:
            note(s, s.thing_parts[cast(Bridge, s.things[number]).target.number])
    return 0


@inlined
def _card_given(s: State, outcome: int) -> int:
    if s.step < FORK:
        return s.face_parts[luck.source(s).faces[luck.item_of(s, outcome)].number]
    if s.step != DEAL or (s.dealt_to and not s.dealt_to.holder):
        return NO_PART
    zone = cast(Zone, s.subject)
    card = zone.cards[first_to_pick(s, zone) + luck.item_of(s, outcome)]
    return s.thing_parts[card.number]
