"""Whether each pawn of a track game plays as if it were alone, so that one pawn's Markov chain answers everything."""

from collections.abc import Mapping

from ludograph.boards.board import Board
from ludograph.rules.track.schema import TrackFile, TrackRules

_JOINT_RULES = ("pawns", "forks", "roll_on", "bust", "rethrows", "each_turn", "rounds", "score", "cooperative")
_JOINT_EFFECTS = {"when", "do", "trap", "repeat"}


def is_solitary(board: Board, file: TrackFile) -> bool:
    rules = file.rules
    if file.board.paths or file.counters or file.endings:
        return False
    if any(getattr(rules, name) != TrackRules.model_fields[name].default for name in _JOINT_RULES):
        return False
    actions = [rules.again_penalty, *(card for deck in file.decks.values() for card in deck.cards.values())]
    if any(action.when or action.do for action in actions):
        return False
    squares = [data for data in board.nodes.values() if len(data) > 2 or "pos" not in data]
    effects = (data["effect"] for data in squares if isinstance(data.get("effect"), Mapping))
    if any(
        effect.get(key) not in (None, "") and (effect[key] or key == "when")
        for effect in effects
        for key in _JOINT_EFFECTS
    ):
        return False
    if any("passing" in data or "home" in data for data in squares):
        return False
    if any("when" in edge.attributes or "do" in edge.attributes for edge in board.edges):
        return False
    return rules.players == 1 or not (
        rules.meet != "share" or rules.barrier == 1 or any("meet" in data for data in squares)
    )
