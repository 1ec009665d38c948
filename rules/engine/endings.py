"""How a game ends, and who wins."""

from ludograph.rules.engine.agenda import CONCLUDE, OVER, pop
from ludograph.rules.engine.keeping import drop
from ludograph.rules.engine.moves import run
from ludograph.rules.engine.records import Ending, Player, Routine
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel


@inlined
def everyone(s: State) -> int:
    """A set of seats has a bit for each, from the lowest."""
    return (1 << s.players) - 1


@kernel
def end(s: State, ending: int, winners: int) -> None:
    while s.step != CONCLUDE:
        pop(s)
    drop(s, len(s.kept))
    s.actor, s.ending, winners = OVER, ending, winners & ~s.out
    s.winners = everyone(s) if winners and s.cooperative else winners


@inlined
def reaches_ending(s: State) -> bool:
    """End the game by the first of its endings that holds."""
    for ending in s.endings:
        if run(s, ending.when, s.seat, 0):
            end_by(s, ending)
            return True
    return False


@kernel
def end_by(s: State, ending: Ending) -> None:
    end(s, ending.number, _seats_for(s, ending.winners) if ending.winners else best_by_score(s))


@inlined
def is_out(s: State, player: Player) -> bool:
    return (s.out << 1 >> player) & 1 != 0


@inlined
def is_in(s: State, me: Player) -> bool:
    return not is_out(s, me)


@inlined
def is_last_one_left(s: State) -> bool:
    """With nobody to beat, the game goes on until all are out."""
    return len(s.playing) <= (0 if s.cooperative or s.players == 1 else 1)


@kernel
def _seats_for(s: State, condition: Routine) -> int:
    seats = 0
    for seat in range(s.players):
        seats |= run(s, condition, seat + 1, 0) << seat
    return seats


@kernel
def best_by_score(s: State) -> int:
    """Nobody, if there is no score or no rival."""
    seats = everyone(s) & ~s.out if s.ranking and not s.cooperative else 0
    for routine in s.ranking:
        if seats & (seats - 1):
            seats = _best(s, seats, routine)
    return seats


@inlined
def _best(s: State, seats: int, routine: Routine) -> int:
    found, most = 0, 0
    for seat in range(s.players):
        if (seats >> seat) & 1:
            value = run(s, routine, seat + 1, 0)
            if found == 0 or value > most:
                found, most = 0, value
            found |= (value == most) << seat
    return found
