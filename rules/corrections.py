"""Corrections since the first release that may change a game's figures.

Saved work is filed under those that touch its game. So it is done again for such a game, and reused for all others.
A test here may err towards touching, but never the other way.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ludograph.rules.engine.records import Slot
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import pieces, rewrites, sites
from ludograph.rules.game import Game
from ludograph.rules.language.terms import Bind, Call, For, Group, Repeat, Rule, Spread, parts
from ludograph.rules.language.typecheck import TRUE
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame, lone_pawn

_DIRECTED: set[object] = {
    *(sites.bridge_source, sites.bridge_target, sites.bridge_reverse, sites.bridge_is_open),
    *(sites.lane_source, sites.lane_target, sites.lane_reverse, sites.lane_is_open),
    *(rewrites.direct_bridge, rewrites.direct_lane, rewrites.contract_lane),
}


def corrections(game: Game) -> list[str]:
    return [name for name, touches in _CORRECTIONS.items() if touches(game)]


def _end_turn_is_final(game: Game) -> bool:
    alone = lone_pawn(game)
    return alone is not None and alone.unfolded.layers.stopping


def _freed_pawns_stay_free(game: Game) -> bool:
    if alone := lone_pawn(game):
        return bool(alone.unfolded.stranding)
    return isinstance(game, TrackGame) and any(effect.hold for effect in game.effects.values())


def _scores_see_the_last_throw(game: Game) -> bool:
    return isinstance(game, TrackGame) and not game.walks_alone and game.lowered.scores_by_throw


def _walks_leave_circles(game: Game) -> bool:
    return isinstance(game, TrackGame) and not game.walks_alone and game.lowered.circles


def _bridges_keep_their_source(game: Game) -> bool:
    """Play must be able to turn a bridge round, and a rule that lists bridges must care which way they run."""
    if not (isinstance(game, MapGame) and game.rulebook.routines.changes(State.field("bridges").items)):
        return False
    book = game.rulebook
    units = [[each.rule for each in (action.moves, action.do, action.wins) if each] for action in book.state.actions]
    others = (each.word.kernel for each in _calls(book.routines.rules) if each.word.kernel != rewrites.contract_bridge)
    which_site_matters = any(
        field.record is Slot or field.name in ("sites", "slots") for kernel in others for field in kernel.reads
    )

    def cares(call: Call) -> bool:
        if call.word.kernel == rewrites.contract_bridge:
            keeps_parallel = getattr(call.arguments[-1], "value", None) == TRUE.value
            return which_site_matters or not keeps_parallel
        return call.word.kernel in _DIRECTED

    for rules in [*units, *([rule] for rule in book.routines.rules)]:
        calls = list(_calls(rules))
        searches = (part.onward for part in parts(tuple(rules)) if isinstance(part, Spread))
        searching = {id(call) for each in searches for call in _calls([each.clauses[:2], each.item])}  # its own steps
        lists_bridges = any(call.word.kernel == sites.bridges for call in calls)
        if lists_bridges and any(cares(call) for call in calls if id(call) not in searching):
            return True
    return False


def _names_keep_a_supply(game: Game) -> bool:
    """A rule must give a name to something that has a whole supply in it, or to a list of its layers."""
    for part in parts(tuple(game.rulebook.routines.rules)) if isinstance(game, MapGame) else ():
        if isinstance(part, Bind | For | Repeat):
            named = part.values if isinstance(part, Repeat) else part
            is_list = isinstance(part, Bind) and isinstance(part.value, Group)
            words = {pieces.supply, pieces.supply_in} if is_list else {pieces.supply}
            if any(call.word.kernel in words for call in _calls([named])):
                return True
    return False


def _greedy_weighs_delays(game: Game) -> bool:
    return _greedy_chooses(game) and bool(game.rulebook.state.delay)


def _greedy_settles_chance(game: Game) -> bool:
    """A move must be able to lead to chance of its own: dice, a card or a random fork."""
    if not _greedy_chooses(game):
        return False
    book, state = game.rulebook, game.rulebook.state
    has_dice = book.lexicon.dice or any(action.dice for action in state.actions)
    has_cards = state.on_card or any(square.deck for square in state.squares or ())
    return bool(has_dice or has_cards or book.most_items > 1)


def _greedy_chooses(game: Game) -> bool:
    has_choices = isinstance(game, MapGame | TrackGame) and not lone_pawn(game)
    return has_choices and any(isinstance(agent, str) and agent.lower() == "greedy" for agent in game.agents)


def _calls(things: Iterable[Rule | Any]) -> Iterator[Call]:
    return (part for part in parts(tuple(things)) if isinstance(part, Call))


_CORRECTIONS: dict[str, Callable[[Game], bool]] = {
    "end_turn is final": _end_turn_is_final,
    "freed pawns stay free": _freed_pawns_stay_free,
    "scores see the last throw": _scores_see_the_last_throw,
    "walks leave circles": _walks_leave_circles,
    "bridges keep their source": _bridges_keep_their_source,
    "greedy weighs delays": _greedy_weighs_delays,
    "greedy settles chance": _greedy_settles_chance,
    "names keep a supply": _names_keep_a_supply,
}
