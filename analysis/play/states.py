"""The compiled state that some agents play on, with whatever their restrictions and a watch need."""

from collections.abc import Sequence
from typing import Any

from ludograph.analysis.play.agents import forbidden_to
from ludograph.boards.support.arrays import Ints
from ludograph.rules.engine import restricting
from ludograph.rules.engine.state import State
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import address
from ludograph.rules.restrictions import restrictions
from ludograph.rules.schema import Agent


def state_for(game: Game, agents: Sequence[Agent], **more: Any) -> Ints:
    """It can say which parts a move takes. `more` sets other fields of it."""
    for name in game.rulebook.file.strategies.keys() & {restrictions(each)[0] for each in agents if not callable(each)}:
        game.machine.compile_strategy(name)
    parts, usual = game.parts, game.machine.compiled
    rows = [parts.forbidden(forbidden_to(agent)) for agent in agents]
    fields = parts.tables() | {"list_parts": address(parts.kernel)} | more
    if any(rows):
        fields |= {"all_legal": usual[State.at("legal")], "any_sample": usual[State.at("sample")]}
        fields |= {"legal": address(restricting.legal), "sample": address(restricting.sample), "forbidden": 2 * rows}
    return game.machine.extended(fields)
