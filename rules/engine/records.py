"""All that a game is made of while it is played. `state.py` has the one record from which the others are reached."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, Any

from ludograph.boards.board import Attributes, Edge, Node
from ludograph.rules.jit.records import Record, history, inline, label, scratch, shown
from ludograph.rules.language.terms import Rule

Player = Annotated[int, "player"]  # a seat from 1; nobody is 0
SquareNumber = Annotated[int, "square"]  # from 1, in the order of the board
MISSING = -(2**31)  # in place of an attribute
FINE = 2**30  # so many parts make one point of a standing


class Routine(Record):
    """A rule, as a generated function."""

    function: int
    data: list[Any]  # the numbers and names that the rule mentions
    pauses: bool  # whether it may leave steps on the agenda, which must be done before whatever follows it
    rule: Rule = label()


class Thing(Record):
    """A card or a part of a map, which a player can choose."""

    number: int  # its place in State.things


# Players.


class Pawn(Record):
    place: int  # the number of its square or site
    held: int  # the number of its next try to get free, or 0


class Seat(Record):
    """Seat 0 is the table's, and holds the counters of the game."""

    counters: list[int]
    supply: list[int]  # by layer
    aside: int
    next: Player  # among those who are still in
    waits: int  # turns still to lose
    start: SquareNumber
    path: list[Milestone]  # by square
    rival_pawns: list[Pawn]
    before: Seat  # as it was when a throw that may be undone was played
    pawns: list[Pawn] = inline()  # in order, as like pawns are alike


class Bounds(Record):
    """Of a counter."""

    least: int
    most: int


class Secret(Record):
    """A counter that some seats cannot see, and what it might hold for all that they know."""

    holder: Record  # or a list
    offset: int  # of its cell there
    seen_by: int  # a bit for each seat
    least: int
    most: int
    among: list[Thing]  # if those number its items


# Chance.


class Face(Record):
    """An outcome of dice or of a deck."""

    number: int  # among all the faces of the game, from 1
    roll: int
    double: bool
    card: str
    high: int
    low: int
    copies: int  # in a deck
    running: int  # its weight and those of the faces before it
    order: Order  # what it has a pawn do
    entering: Order  # likewise, if it lets a pawn leave the start
    forwards: Order  # likewise, if it is repeated
    backwards: Order
    name: str = label()
    chance: Fraction = label()
    facts: dict[str, Any] = label()  # what a condition on a throw alone may ask


class Chance(Record):
    """Dice, or a deck."""

    even: bool
    weights: list[int]  # by face, unless cards stay out
    left: list[int]  # by face, if they do
    faces: list[Face] = inline()
    written: object = label()  # as the file has the dice
    deck: str = label()  # or else its name


class ThrowTest(Record):
    """A condition on the throw. It holds if the face meets it, and so does the rule where there is one."""

    rule: Routine
    faces: list[bool] = inline()  # by number


# Turns.


class Step(Record):
    """On the agenda, under the step in hand."""

    kind: int
    actor: int
    subject: int


class Action(Record):
    phases: int  # a bit for each
    seats: int  # likewise
    offer: int  # by which it can be named as all that may follow
    follow_up: bool  # whether it is on offer only then
    moves: Routine
    dice: Chance
    beforehand: Routine
    do: Routine
    afterwards: Routine
    wins: Routine
    ending: int  # if it wins
    order: Order
    # To find a random move without listing them all, draw a candidate and test it.
    test: Routine
    candidates: list[Thing]
    paired: Routine  # in place of candidates: it lists the things that they are pairs of
    sift: Routine = scratch()  # only in compiled play: it bars candidates, and says whether all others are legal
    is_sifted: bool = scratch()
    listed: int = scratch()
    listed_end: int = scratch()
    earlier: int = scratch()  # how many candidates the earlier actions have
    name: str = label()
    chosen: dict[str, Any] = label()  # the type of each thing that it chooses
    asked: bool = label()  # whether it stands for a question, which has no rules of its own


class Offer(Record):
    """What a player is asked in the middle of a rule: to take one of some actions, or to answer a question."""

    actions: int  # a bit for each
    answers: Routine  # it lists the question's moves
    question: int  # the number of its action
    optional: bool


class Preference(Record):
    """A line of a strategy, for one action."""

    rank: int  # the lowest that any move meets decides
    action: int
    when: Routine
    value: list[Routine]  # each later one decides between equals


class Strategy(Record):
    takes_first: bool  # of equally good moves, and not any one
    preferences: list[Preference]
    best: list[int] = scratch()  # the value of the best move so far


class Phase(Record):
    turns: int  # how many it lasts, or -1
    until: Routine
    next: int
    name: str = label()


class Ending(Record):
    number: int
    when: Routine
    winners: Routine
    is_built_in: bool  # then it is also tried after `before_turn`


# Cards.


class Kind(Record):
    """What all copies of a card share."""

    number: int
    name: str
    deck: str
    back: Back
    discards: list[Zone]  # by seat
    when: Routine
    do: Routine
    order: Order  # on a track, what it has a pawn do
    unseen: int = scratch()
    values: list[int] = inline()  # the attributes that rules use


class Back(Record):
    """Cards that look alike when they lie face down."""

    unseen: int = scratch()
    kinds: list[Kind] = inline()


class Card(Thing):
    """A kind of card, as it lies in one zone."""

    kind: Kind
    zone: Zone


class Zone(Record):
    """A stack of piles, from the bottom up. A pile has no order, so its cards are kept sorted."""

    seen_by: int  # a bit for each seat
    holder: Player
    puts_back: bool
    refill: Zone
    cards: list[Card]
    starts: list[bool]  # by card: whether a pile starts with it. Without this there is one pile.
    known: list[int]  # by card: the seats that know it is there. Earlier copies are known first.
    by_kind: list[Card] = inline()  # those that it may hold
    name: str = label()


# Maps. A site has a slot in each layer, which is a node of the board. A bridge has a lane in each, which is an edge.


class Site(Thing):
    """One that has merged away is a copy of the site that it has become."""

    survivor: Site
    home: Slot  # which has its attributes
    bridges: list[Bridge]  # each leads away from it
    compass: list[Bridge]  # by the number of a text: the one in that direction. See `map/shortcuts.py`.
    room: int = scratch()  # for listing those again: how many there are, and then where
    spread: int = scratch()  # the number of the last wave that it passed on
    slots: list[Slot] = inline()  # by layer
    name: Node = label()


class Slot(Thing):
    owner: Player = shown()
    height: int = shown()
    present: bool
    site: Site
    layer: int
    bit: int  # its place among the slots, from 0
    stock: int  # which of a player's supplies its pieces belong to
    absorbed: Slot = history()  # the next of the slots that have merged into one
    values: list[int] = inline()  # its counters, and the attributes that rules use
    name: Node = label()
    attributes: Attributes = label()


class Bridge(Thing):
    """A bridge, seen from one end."""

    source: Site
    target: Site
    reverse: Bridge
    index: int  # among the bridges, from 1; both directions share it
    open: int  # in how many layers it can be crossed from its source
    home: Span  # which has its attributes
    lanes: list[Lane]  # by layer
    direction: str
    cost: int = scratch()  # in a search for paths, or -1 if it is barred


class Lane(Thing):
    """A lane, seen from one end."""

    bridge: Bridge
    reverse: Lane
    layer: int
    direction: int  # 1 or 2
    span: Span


class Span(Record):
    """What both directions of a lane share."""

    open: int  # the sum of the directions in which it can be crossed
    owner: Player = shown()
    values: list[int] = inline()
    attributes: Attributes = label()


# Tracks.


class Order(Record):
    """What a throw, a card, a square or an action has a pawn do."""

    walk: int  # which of a milestone's lists of ways; the first is empty
    to: SquareNumber  # in place of a walk
    lose_turns: int
    stops: bool  # the turn, even after a throw that earned another
    again: bool
    when: Routine
    do: Routine


class Square(Record):
    meet: int
    capacity: int  # for one player's pawns; 0 is no limit
    effect: Order
    deck: Chance
    trap: bool
    repeat: bool
    until: ThrowTest  # if it holds a pawn
    tries: int
    delays: list[int]  # by try: the price of the turns that a held pawn can expect to lose
    freed_again: bool
    forfeit: Routine  # when the last try fails
    sending: Order  # straight to it
    values: list[int] = inline()
    name: Node = label()


class Passage(Record):
    """A rule that a route meets on its way."""

    rule: Routine
    square: SquareNumber
    opens: bool  # for a condition: the answer that opens the route


class Route(Record):
    end: SquareNumber  # after any slide; 0 if the move cannot be made
    weight: int
    backwards: bool
    tests: list[Passage]
    statements: list[Passage]
    passed: list[SquareNumber] = inline()  # the end too
    slide: Edge | None = label()
    chance: Fraction = label()


class Milestone(Record):
    """A square as one path has it. A player chooses among ways, and chance among the open routes of a way."""

    to_go: int
    home: bool
    on_path: bool
    ahead: SquareNumber
    behind: SquareNumber
    arrival: list[Route]  # the way of a pawn that is sent straight here
    ways: list[list[list[Route]]] = inline()  # by walk
