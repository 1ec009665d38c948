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
    Site,
    Slot,
    Square,
    SquareNumber,
    Step,
    Thing,
    ThrowTest,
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
    seats: list[Seat]
    bounds: list[Bounds]  # by counter
    agenda: list[Step]
    roll: Chance  # thrown before each choice
    actions: list[Action]
    phases: list[Phase]
    endings: list[Ending]
    ranking: list[Routine]  # the score, then each tie-break
    standing: Routine
    if_stuck: int
    stuck_ending: int
    patience: int  # the rounds to look ahead before a game has stalled
    last_turn: int
    rounds_ending: int

    # How a kind of board takes part in a turn. Any of these but the first may be missing.
    on_pass: Routine
    on_turn: Routine  # whether the player must sit it out
    on_throw: Routine  # whether it is lost
    on_draw: Routine
    on_fork: Routine
    weigh_fork: Routine  # it fills `fork_weights`
    settle: Routine  # where the move has left the pawns, before anything is judged
    after_move: Routine
    each_turn: Routine
    is_deadlocked: Routine
    fork_weights: list[int] = scratch()

    # A map.
    layers: list[int]
    things: list[Thing]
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

    # A track.
    squares: list[Square]
    earning: ThrowTest
    entering: ThrowTest
    busting: ThrowTest
    penalty: Order
    again_limit: int
    barrier: int
    capture_again: bool
    roll_on: bool
    rethrows: int
    banked: list[Pawn]  # the mover's, when the turn began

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

    owed: bool  # another throw, once any follow-up is played
    streak: int  # extra throws earned in a row
    stopped: bool  # whether the turn must end
    rethrown: int
    moving: Pawn
    order: Order  # that it follows
    origin: SquareNumber  # where it stood at the throw
    earned: bool  # `owed` as it was then
    moved: bool  # since then

    if TYPE_CHECKING:

        def __getitem__(self, address: int) -> int: ...

        def __setitem__(self, address: int, value: object) -> None: ...


POSITION = State.at("step")
