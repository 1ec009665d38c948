"""Who may sit down to a game: how many, and which agents."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ludograph.analysis.play.agents import read_agent
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.studio.play.advice import agents_for
from ludograph.design.studio.play.playthrough import Seat
from ludograph.rules.game import Game
from ludograph.rules.schema import Agent, agent_names
from ludograph.rules.track.game import TrackGame, lone_pawn

_SEARCHES = ("mcts:64", "mcts:256", "mcts:4096")
_USUAL_MOST = 6  # players, where the file sets no limit
_LONGEST_NAME = 24


def seated(game: Game, players: int) -> Game:
    """With so many players, and ready to be stepped through. Agents belong to the seats, not to this game."""
    game = game.seated(players, "random", rotate=False)
    _ = game.machine
    return game


def choices(game: Game, players: int | None) -> dict[str, Any]:
    """What the page offers for a new game, with what it should have at first."""
    counts = _counts(game)
    if players is None or players not in counts:  # a race that is analysed for one pawn is more fun with a rival
        players = 2 if game.players == 1 and lone_pawn(game) and 2 in counts else game.players
    found = {"name": game.name, "about": game.file.about, "counts": counts, "players": players}
    try:
        table = seated(game, players)
    except LudographError as error:
        return found | {"problem": str(error)}
    if lone_pawn(table):  # nobody has a choice
        return found | {"agents": ["random"], "usual": "random"}
    fitting = [each for name in agents_for(table) for each in (_SEARCHES if name in _SEARCHES else [name])]
    own = [name for name in agent_names(game.agents) if name != "random" and (name != "optimal" or name in fitting)]
    found["strategies"] = [*game.rulebook.file.strategies]
    return found | {"agents": [*dict.fromkeys([*fitting, *own])], "usual": next(iter(own), _stand_in(table))}


def seats_for(game: Game, wanted: Sequence[tuple[str, str]], functions: Mapping[str, Agent]) -> list[Seat]:
    """From a name and an agent's name for each. Either may be empty: a person has no agent."""
    seats = []
    for number, (name, agent) in enumerate(wanted, 1):
        if len(name := " ".join(name.split())) > _LONGEST_NAME or not name.isprintable():
            raise LudographError(f"{shown(name)} cannot name a player; use up to {_LONGEST_NAME} letters.")
        plays = agent_called(agent, agent in functions, game, functions) if agent else None
        seats.append(Seat(name or f"Seat {number}", plays))
        if seats[-1].name in [seat.name for seat in seats[:-1]]:
            raise LudographError(f"two players are called {shown(seats[-1].name)}; give each a name of their own.")
    return seats


def agent_called(name: str, is_function: bool, game: Game, functions: Mapping[str, Agent]) -> Agent:
    agent = functions.get(name, _stand_in(game)) if is_function else name
    read_agent(agent, game.rulebook)
    return agent


def functions_of(games: Iterable[Game]) -> dict[str, Agent]:
    """The agents written in Python, by name."""
    pairs = (pair for game in games for pair in zip(agent_names(game.agents), game.agents, strict=True))
    return {name: agent for name, agent in pairs if callable(agent)}


def _stand_in(game: Game) -> str:
    """A fair opponent that does not keep a person waiting. Files tend to list their best strategy last."""
    return next(reversed(game.rulebook.file.strategies), "greedy" if game.rulebook.ranked else "mcts:256")


def _counts(game: Game) -> list[int]:
    paths = len(game.file.board.paths) if isinstance(game, TrackGame) else 0
    usual = 1 if game.kind == "track" else min(2, game.players), paths or max(_USUAL_MOST, game.players)
    least, most = getattr(game.file.rules, "for_players", None) or usual
    return [*range(least, min(most, paths or most, limits.SEATS) + 1)]
