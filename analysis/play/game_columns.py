"""What happened in each game that the engine played."""

from collections import deque
from functools import partial

import numpy as np

from ludograph.analysis.play import game_kernel as record
from ludograph.analysis.play.matches import Match
from ludograph.analysis.play.simulation import match_for, outcomes_of
from ludograph.analysis.play.spaces import figures_in
from ludograph.analysis.sampling.outcomes import Columns, PlayColumns, agent_columns, columns_of, only
from ludograph.analysis.settings import Settings
from ludograph.boards.support.arrays import Ints, Mask
from ludograph.rules.engine.words.arithmetic import unpacked
from ludograph.rules.game import Game


def engine_columns(game: Game, settings: Settings) -> PlayColumns:
    return partial(_columns, match_for(game, settings))


def _columns(match: Match, seed: int, games: range, stop: Mask) -> Columns:
    game, records = match.game, _records(match, seed, games, stop)
    outcomes = outcomes_of(game, games, records)
    over, numbers = ~outcomes.capped, outcomes.numbers
    named, endings = over & ~outcomes.stalled, np.full(len(games), None)
    endings[named] = np.array(match.book.endings, dtype=object)[records[named, record.ENDING]]
    figures = {name: only(over, each) for name, each in _figures(game, records).items()}
    return columns_of(game, outcomes, endings) | agent_columns(game, numbers) | figures | _actions(game, records)


def _records(match: Match, seed: int, games: range, stop: Mask) -> Ints:
    if not match.in_python:
        return match.play(seed, games, stop)[0]
    records = match.records(len(games))
    for number, each in zip(games, records, strict=True):
        deque(match.follow(seed, number, each, stop), maxlen=0)
    return records


def _figures(game: Game, records: Ints) -> Columns:
    """Each seat's score. For each of the file's metrics, the mean of the seats and then each seat's own."""
    book, players = game.rulebook, game.players
    figures = records[:, record.SCORES : record.SCORES + figures_in(game)]
    scores, *metrics = np.split(figures.T, figures_in(game) // players)
    found: Columns = {f"score.{seat}": each for seat, each in enumerate(scores, 1)} if book.scored else {}
    for name, by_seat in zip(book.file.metrics, map(unpacked, metrics), strict=True):
        found[f"own.{name}"] = by_seat.mean(axis=0)
        found |= {f"own.{name}.{seat}": each for seat, each in enumerate(by_seat, 1)}
    return found


def _actions(game: Game, records: Ints) -> Columns:
    *uses, passes = records[:, record.SCORES + figures_in(game) :].T
    found = {f"actions.{name}": each for name, each in zip(game.rulebook.actions, uses, strict=True)}
    return found | {"actions.pass": found.get("actions.pass", 0) + passes}
