"""A game as a Markov chain in the PRISM language, which the model checkers PRISM and Storm read."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from ludograph.analysis.chain.chains import transition_matrix
from ludograph.analysis.play.space_kernel import CHANCE_SHIFT, LAST, NEW_TURN
from ludograph.analysis.play.spaces import explore
from ludograph.analysis.result import NotExact
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame, lone_pawn

OPENING = "// Written by Ludograph.\n"
QUESTION = 'R{"rounds"}=? [F "over"]'
_HEAD = f"""\
// The mean length is {QUESTION}, and the chance that the game ends is P=? [F "over"].
// If that is below 1, Storm gives the mean of the games that end as R{{"rounds"}}=? [F "over" || F "over"].
dtmc
"""


def model(game: Game) -> str:
    if not game.has_places:
        raise LudographError("a knowledge game has no PRISM model, as its players hide cards; export its graph.")
    lines = _race(alone) if (alone := lone_pawn(game)) else _positions(game)
    return "\n".join([f"{OPENING}// {game.name!a}", _HEAD, *lines, ""])


def _race(game: TrackGame) -> Iterator[str]:
    """Pawns that never meet are copies of one module, which all step together."""
    chain, table = transition_matrix(game), game.moves
    limits.within(len(chain.labels), limits.PRISM_STATES, "states for PRISM", "export the matrix as .mtx")
    goals = {str(name) for name, is_goal in zip(table.names, table.goal, strict=True) if is_goal}
    ends = [state for state, label in enumerate(chain.labels) if label in goals]
    seats, matrix = range(1, game.players + 1), chain.matrix
    yield "// One step is one round. Cards are put back after they are drawn."
    yield "module pawn1"
    yield f"  s1 : [0..{len(chain.labels) - 1}] init {chain.labels.index(str(table.names[table.start]))};"
    for state, label in enumerate(chain.labels):
        row = slice(*matrix.indptr[state : state + 2])
        updates = {f"(s1'={to})": p for to, p in zip(matrix.indices[row], matrix.data[row].tolist(), strict=True)}
        yield f"  [step] s1={state} -> {_choice(updates)}; // {label!a}"
    yield "endmodule"
    yield from (f"module pawn{seat} = pawn1 [s1=s{seat}] endmodule" for seat in seats[1:])
    yield f'label "over" = {" | ".join(f"s{seat}={end}" for seat in seats for end in ends) or "false"};'
    yield 'rewards "rounds"\n  true : 1;\nendrewards'


def _positions(game: Game) -> Iterator[str]:
    """Any other game is the list of its positions, with those where it is over merged into one."""
    if set(game.agents) != {"random"}:
        raise LudographError("a PRISM model is of random play; add --set agents=random.")
    try:
        options = explore(game, limits.SOLVER_GIGABYTES / 10, each_seat=True).options
    except NotExact:
        raise LudographError("the game has too many positions for a PRISM model; use a smaller board.") from None
    over = limits.within(len(options.seats), limits.PRISM_STATES, "states for PRISM", "use a smaller board")
    rewards = []
    yield "// s is the position, and t counts the turns of a round. Players choose at random."
    yield f"module game\n  s : [0..{over}] init {0 if options.seats[0] else over};"
    yield f"  t : [0..{game.players}] init 0;"
    for state in options.seats.nonzero()[0].tolist():
        span = slice(*options.starts[state : state + 2])
        updates: Counter[str] = Counter()
        choices = []
        for target, tag in zip(options.targets[span].tolist(), options.tags[span].tolist(), strict=True):
            turn = f" & (t'=mod(t+1,{game.players}))" if tag & NEW_TURN else ""
            choices.append(f"(s'={target if options.seats[target] else over}){turn}")
            if tag & LAST:
                for choice in choices:
                    updates[choice] += options.chances[tag >> CHANCE_SHIFT].item() / len(choices)
                choices = []
        yield f"  [] s={state} -> {_choice(updates)};"
        ends_turn = sum(p for update, p in updates.items() if "t'" in update)
        rewards.append(f"  s={state} & t=0 : {_fraction(ends_turn) or ends_turn};")
    yield f'  [] s={over} -> true;\nendmodule\nlabel "over" = s={over};\nrewards "rounds"'
    yield from rewards or ["  true : 0;"]
    yield "endrewards"


def _choice(updates: Mapping[str, float]) -> str:
    """Fractions where the chances plainly are such, so that an exact solver finds that they sum to 1."""
    fractions = [*filter(None, map(_fraction, updates.values()))]
    chances = fractions if len(fractions) == len(updates) and sum(fractions) == 1 else updates.values()
    return " + ".join(f"{p} : {update}" for update, p in zip(updates, chances, strict=True))


@lru_cache(maxsize=4096)
def _fraction(chance: float) -> Fraction | None:
    near = Fraction(chance).limit_denominator(10**6)
    return near if abs(near - chance) <= 1e-14 * chance else None
