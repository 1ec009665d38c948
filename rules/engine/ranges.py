"""The ranges of the turn machine's own cells. Positions are packed by these, so each is as narrow as can be."""

from ludograph.boards.support import limits
from ludograph.rules.engine import agenda
from ludograph.rules.engine.keeping import KEPT_RANGE
from ludograph.rules.engine.records import Step
from ludograph.rules.engine.routines import Routines
from ludograph.rules.engine.state import STALLED, State
from ludograph.rules.engine.words import cards, players, questions
from ludograph.rules.jit.image import SETTLED, Growing, varying
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.bounds import Estimator

_UNDER_A_RULE = 4  # steps: the rule itself, and what is left of its action and turn


def set_ranges(state: State, routines: Routines, estimator: Estimator, endings: int, *, pauses: bool) -> None:
    """With `pauses`, the board itself can stop play for a step in the middle of a move."""
    actions, seats = state.actions, state.players
    nests = routines.uses(questions.ask, cards.play) or bool(state.walk_on)
    holds_moves = any(each.dice or each.wins or each.order for each in actions)
    depth = int(any(each.dice or (each.wins and each.order) for each in actions))
    if routines.cut or routines.changes(State.field("step")):
        depth = _UNDER_A_RULE if routines.cut and not nests else limits.AGENDA
    pauses, offers = pauses or depth > 0, agenda.FIRST_OFFER + len(actions)
    pending = {"kind": varying(0, 0, agenda.OPEN), "subject": varying(0, 0, 2**63 - 1 if holds_moves else None)}
    pending["actor"] = varying(0, agenda.AUTOMATIC - seats, seats)
    state.agenda = [
        Step(**pending if at < depth else dict.fromkeys(pending, SETTLED)) for at in range(max(depth, _UNDER_A_RULE))
    ]

    needs = [
        each.most_names + sum(estimator.room(values) * _width(values.item.type) for values in each.lists)
        for each in routines.cut
    ]
    # Rules that set each other off wait together, each with some cells of the engine's own.
    state.kept_room = sum(needs) + max(needs, default=0) + 2 * limits.AGENDA if nests else max(needs, default=0)
    limits.within(state.kept_room, limits.STATE, "values that wait while a player is asked", "loop over fewer")
    state.kept = Growing([], state.kept_room, KEPT_RANGE) if state.kept_room else NONE

    tells_time = routines.uses(players.turns, players.round_number, players.finish_round)
    ranges = {
        "step": varying(agenda.CONCLUDE, 0, agenda.DEAL if pauses else agenda.THROW),
        "actor": varying(agenda.AUTOMATIC, agenda.OVER, seats),
        "subject": varying(0, 0, None if pauses else offers),
        "depth": varying(0, 0, depth),
        "seat": varying(state.seat, 1, seats),
        "turns": varying(0, 0, state.last_turn if state.last_turn > 0 else 2**31 - 1 if tells_time else 0),
        "again": varying(agenda.NO_MORE, agenda.NO_MORE, offers if pauses else agenda.NO_MORE),
        "phase": varying(0, 0, len(state.phases) - 1),
        "phase_turns": varying(0, 0, max(0, *(phase.turns for phase in state.phases))),
        "winners": varying(0, 0, 2**seats - 1),
        "ending": varying(0, STALLED, max(0, endings - 1)),
        "points": varying(0, 0, limits.RANGE if state.action_points else 0),
        "turns_left": varying(0, 0, seats + 1 if routines.changes(State.field("turns_left")) else 0),
        "goes_next": varying(0, 0, seats if routines.uses(players.next_turn) else 0),
        "out": varying(0, 0, 2**seats - 1),
    }
    vars(state).update(ranges)


def _width(of_type: object) -> int:
    return len(of_type) if isinstance(of_type, tuple) else 1
