"""The agenda: a short stack of steps, each done by a player, by chance or automatically.

The step in hand is in the state itself: its kind, its actor and its subject. Under all steps lies CONCLUDE, so when
nothing else is left, the move is wound up. An automatic step is no decision and draws no random number.
"""

from ludograph.rules.engine import faults
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined

# An actor is a seat, which need not be the one whose turn it is, or one of these.
# A step that is done automatically for a seat has AUTOMATIC less that seat.
CHANCE, OVER, AUTOMATIC = 0, -1, -2

(
    CONCLUDE,  # automatic: end the game or the turn, or go on with it
    CHOOSE,  # a player takes one of the actions of an offer
    THROW,  # chance: the roll that comes before a choice
    ROLL,  # chance: an action's own dice
    DRAW,  # chance: a card of a deck that only squares draw from
    CAST,  # chance: a die that a rule throws
    ASK,  # a player answers a rule
    FORK,  # chance: one of a way's open routes
    DEAL,  # chance: a card of a zone
    PERFORM,  # automatic: do what a move's action says
    AFTERWARDS,  # automatic: what the action has a pawn do
    JUDGE,  # automatic: see if the move wins
    RESUME,  # automatic: go on with a rule that has paused
    CLOSE,  # automatic: count the turn, and try the endings
    NEXT,  # automatic: pass the turn on
    BEGIN,  # automatic: what comes before a turn
    OPEN,  # automatic: the turn itself
) = range(17)

# An offer is the actions that a player may choose among. Each action also has one of its own, from FIRST_OFFER on.
NO_MORE, ANY_ACTION, ONLY_PASS, BETWEEN_THROWS, FIRST_OFFER = range(-1, 4)


@inlined
def push(s: State, kind: int, actor: int, subject: int) -> None:
    """This is done before all that is on the agenda."""
    if s.step != CONCLUDE:
        if s.depth == len(s.agenda):
            faults.fail(s, faults.LONG_AGENDA, faults.NOWHERE)
            return
        under = s.agenda[s.depth]
        under.kind, under.actor, under.subject = s.step, s.actor, s.subject
        s.depth += 1
    s.step, s.actor, s.subject = kind, actor, subject


@inlined
def pop(s: State) -> None:
    if s.depth == 0:
        s.step, s.actor, s.subject = CONCLUDE, AUTOMATIC, 0
    else:
        s.depth -= 1
        under = s.agenda[s.depth]
        s.step, s.actor, s.subject = under.kind, under.actor, under.subject
        under.kind = under.actor = under.subject = 0  # or they would tell like positions apart
