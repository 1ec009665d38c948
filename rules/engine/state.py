"""The root of a game in play. In a kernel `s` is both the array of all cells and this record."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ludograph.rules.engine.records import (
    Action,
    Bounds,
    Bridge,
    Chance,
    Ending,
    Face,
    Order,
    Pawn,
    Phase,
    Player,
    Routine,
    Seat,
    Secret,
    Site,
    Slot,
    Square,
    SquareNumber,
    Step,
    Strategy,
    Thing,
    ThrowTest,
    Zone,
)
from ludograph.rules.jit.records import ZEROS, Record, history, scratch

At = Annotated[int, "at"]  # numbers the place in the file to blame for a fault
STALLED = -1  # in place of an ending


class State(Record):
    fixed_address = ZEROS

    # The functions of the play interface.
    legal: int
    sample: int
    apply: int
    weight: int
    moves: int  # the address at which `legal` lists them
    position_end: int

    players: int
    cooperative: bool
    all_players: list[Player]
    playing: list[Player]  # those who are still in
    seats: list[Seat]
    bounds: list[Bounds]  # by counter
    agenda: list[Step]
    kept: list[int]  # what the rules on the agenda will need when they go on
    kept_room: int
    things: list[Thing]
    roll: Chance  # thrown before each choice
    actions: list[Action]
    phases: list[Phase]
    endings: list[Ending]
    ranking: list[Routine]  # the score, then each tie-break
    standing: Routine
    delay: Routine  # what lost turns and holds add to a standing, in FINE parts
    turn_price: int  # of one lost turn, likewise
    metrics: list[Routine]
    strategies: list[Strategy]
    prefer: Routine  # it gives a strategy's move
    set_up: Routine
    before_turn: Routine
    each_turn: Routine
    action_points: int
    if_stuck: int
    most_passes: int  # in a row, before the game has stalled
    stuck_ending: int
    patience: int  # the rounds to look ahead before a game has stalled
    last_turn: int
    rounds_ending: int
    last_round_ending: int
    sieve: list[int] = scratch()  # for dropping moves that are listed twice
    barred: int = scratch()  # the address of a bit for each of the first candidates for a random move
    barred_cells: int = scratch()  # how many are in use
    item_weights: list[int] = scratch()  # of routes or cards, when chance must pick one
    steps: int = scratch()  # that the rule in hand has taken, if it is metered
    steady: bool = scratch()  # whether a strategy is weighing moves, so that nothing changes

    # Cards and secrets.
    zones: list[list[Zone]]  # by name and holder
    drawn: list[Zone]  # by seat; they are all one, unless each player has a deck
    hidden_zones: list[Zone]
    secrets: list[Secret]
    weigh_cards: Routine  # it fills `item_weights`
    card_weight: Routine  # that of one outcome
    random_card: Routine  # it gives an outcome
    on_card: Routine
    tidy: Routine  # it discards the cards that were drawn
    imagine: Routine  # it deals afresh what a player cannot see

    # How a kind of board takes part in a turn. Any of these but the first may be missing.
    on_pass: Routine
    on_turn: Routine  # whether the player must sit it out
    on_throw: Routine  # whether it is lost
    on_draw: Routine
    on_fork: Routine
    weigh_fork: Routine  # it fills `item_weights`
    settle: Routine  # where the move has left the pawns, before anything is judged
    after_move: Routine
    is_deadlocked: Routine
    obey: Routine  # it has a pawn follow the order that was kept last
    can_walk: Routine  # whether it could follow one
    come_back: Routine  # from such an order
    walk_on: Routine  # after a rule that has paused
    on_route: Routine  # it hears of each that the moving pawn follows, while a move is played again to be told

    # A map.
    layers: list[int]
    sites: list[Site]
    slots: list[Slot]
    bridges: list[Bridge]  # each from its source
    crossings: list[Bridge]  # each from both ends
    first_spare: int  # among the bridges
    bridge_lists: list[int]  # room for each site's, once play has changed them
    fresh_values: list[int]  # of a new lane
    weight_column: int  # among those, or -1
    unit_weight: int
    counts_supply: bool
    layer_names: list[str]
    kinds_of_piece: list[str]
    directions: list[str]
    opposites: list[str]  # by direction
    holdings: list[int] = history()  # for nobody and each player, a bit for each slot. See `holdings.py`.
    holding_cells: int  # for each of those
    trail: list[int] = scratch()  # room for a search
    priced: int = scratch()  # the shape of the rule that gave the bridges their costs
    priced_for: int = scratch()  # the one value that it was given
    pricings: int = scratch()  # how many there have been
    distances: list[int] = scratch()  # in rows, each from one site
    distance_rows: int
    wave: list[int] = scratch()  # the sites that it reaches, in order
    wave_at: int = scratch()
    waves: int = scratch()  # how many there have been

    # A track.
    squares: list[Square]
    all_squares: list[SquareNumber]
    earning: ThrowTest
    entering: ThrowTest
    busting: ThrowTest
    penalty: Order
    again_limit: int
    barrier: int
    has_forks: bool  # whether any walk has several ways or routes
    has_capacities: bool
    capture_again: bool
    roll_on: bool
    rethrows: int
    banked: list[Pawn]  # the mover's, when the turn began
    advances: list[Order]  # by steps, from the most backwards

    # Only a state that is watched or restricted has these. See `parts.py`.
    list_parts: int
    taken: list[int]
    choosing: list[list[int]]  # by action: what each thing is that it chooses
    thing_parts: list[int]
    face_parts: list[int]
    place_parts: list[int]
    turnings: list[list[int]]
    all_legal: int
    any_sample: int
    forbidden: list[list[int]]  # by agent, twice over, and then by part: a bit for each action
    shift: int = scratch()  # the agent that has the first seat
    tested: list[int] = scratch()  # by place in the file: a bit for each answer that its condition has given
    cut_off: list[int] = scratch()  # by counter: how many changes its min has stopped, and how many its max
    is_real: bool = scratch()  # whether the move in hand is a watched one, and not imagined

    # Taking a move back leaves these alone.
    dice_luck: int = scratch()
    choice_luck: int = scratch()
    fault: int = scratch()
    fault_at: int = scratch()
    passed: bool = scratch()  # whether the last move was a pass
    displaced: bool = scratch()  # whether it moved a rival's pawn

    # The position starts here, with the step in hand.
    step: int
    actor: int
    subject: int
    depth: int  # of the agenda under it
    seat: Player  # whose turn it is
    turns: int
    moves_in_turn: int
    throw: Face
    again: int  # the offer with which the turn is to go on
    phase: int
    phase_turns: int
    passes: int  # in a row, by players who are stuck
    winners: int  # a bit for each seat
    ending: int
    can_move: bool = history()  # that somebody is known to, which saves looking again
    knows_holdings: int = history()
    laps: int = history()  # of loops that only the rules can end, in this turn
    points: int  # for actions in this turn
    goes_next: Player  # if a rule has said so
    turns_left: int  # once the last round has begun
    out: int  # a bit for each seat
    skipped: int = history()  # turns of players who are out; they count among `turns`

    dealt_to: Zone  # the card that chance must pick, unless it is drawn
    from_bottom: bool
    dealt_at: int = history()

    owed: bool  # another throw, once any follow-up is played
    streak: int  # extra throws earned in a row
    stopped: bool  # whether the turn must end
    rethrown: int
    moving: Pawn
    order: Order  # that it follows
    origin: SquareNumber  # where it stood at the throw
    passing: SquareNumber  # where it is while a rule on its way has paused
    earned: bool  # `owed` as it was then
    moved: bool  # since then

    if TYPE_CHECKING:

        def __getitem__(self, address: int) -> int: ...

        def __setitem__(self, address: int, value: object) -> None: ...


POSITION = State.at("step")
