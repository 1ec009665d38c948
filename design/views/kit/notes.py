"""The playtest notes: what to expect, what has changed, and a table for what really happens."""

from ludograph.analysis.result import Result
from ludograph.boards.support.errors import LudographError, counted
from ludograph.design.views.kit import edition
from ludograph.design.views.kit.sheets import Part
from ludograph.design.views.prose.blocks import Block, Section, Step, Table
from ludograph.design.views.text import result_sentences
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.sentence_parts import value
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.game import Game
from ludograph.rules.schema import agent_names

_AGENTS = {
    "random": "takes any legal move, with no plan",
    "greedy": "takes the move that looks best at once",
    "mcts": "plays many games out at random before each move",
    "optimal": "plays as well as is possible",
}
_MOST_SEATS = 6  # that have a column of their own in the record


def notes_part(game: Game, figures: Result | LudographError) -> Part:
    if isinstance(figures, Result):
        expected = _expected(figures)
    else:
        expected = [f"There are no figures, as the computer could not play this game through: {figures}"]
    blocks = [Section("What to expect", expected), Section("Changes from the base", edition.changes(game))]
    return Part("Playtest notes", "notes", {"blocks": blocks, **_record(game)}, 1)


def _expected(result: Result) -> list[Block]:
    cautions = [Step(note) for note in (*result.warnings, *assumptions(result))]
    return [" ".join(result_sentences.of_result(result)), *_seats(result), *_who_played(result), *cautions]


def _seats(result: Result) -> list[Block]:
    seats = range(1, result.outline.players + 1)
    if result.together or not value(result, "win.any"):
        return []
    columns = {"Seat": [*map(str, seats)]}
    if result.chooses and not result.outline.rotate:
        columns["Played by"] = agent_names(result.outline.agents)
    for head, family in (("Wins", "win"), ("Mean score", "score")):
        names = [f"{family}.{seat}" for seat in seats]
        if all(value(result, name) is not None for name in names):
            columns[head] = [write(name, result.metrics[name]) for name in names]
    return [Table([*columns], [*zip(*columns.values(), strict=True)])] if len(columns) > 1 else []


def _who_played(result: Result) -> list[Block]:
    method = f"Method: {result_sentences.method(result)}."
    if not result.chooses:
        return [f"{method} Nobody has a choice to make, so it does not matter who plays."]
    names = dict.fromkeys(agent_names(result.outline.agents))
    agents = [Step(how, lead=name) for name in names if (how := _how_it_plays(result.game, name))]
    return [f"{method} The computer played every seat, and people will play otherwise.", *agents]


def _how_it_plays(game: Game, agent: str) -> str:
    if not isinstance(game.file, PlayFile):
        return ""
    if strategy := game.file.strategies.get(agent):
        return f"is a strategy of the designer's. {strategy.about}"
    how = _AGENTS.get(agent.partition(":")[0]) if " " not in agent else None
    return f"{how}." if how else ""


def _record(game: Game) -> dict[str, object]:
    """Each column has its share of the width."""
    has_score = isinstance(game.file, PlayFile) and game.file.rules.score is not None
    seats, where = [(f"Seat {seat}", 3) for seat in range(1, game.players + 1)], "under their seat"
    if game.players > _MOST_SEATS:
        seats, where = [("Players, by seat", 12)], "in the order of the seats"
    columns = [
        ("Date", 2),
        *seats,
        ("Rounds" if game.players > 1 else "Turns", 2),
        ("Minutes", 2),
        ("Won?" if game.cooperative or game.players == 1 else "Winner", 2),
        ("How it ended, and what to change", 7),
    ]
    ask = f"Write each player's name{' and score' if has_score else ''} {where}."
    length = f" A round is {counted(game.players, 'turn')}, one for each player." if game.players > 1 else ""
    return {"columns": columns, "ask": ask + length}
