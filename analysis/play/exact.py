"""The exact answer for the joint game: all its positions, played by fixed agents or at best."""

import math
from collections.abc import Sequence

import numpy as np

from ludograph.analysis.metrics import (
    LENGTHS,
    Quantile,
    agent_metrics,
    figure_metrics,
    quantiles,
    win_metrics,
    winners_of,
)
from ludograph.analysis.play.best_play import best_play
from ludograph.analysis.play.chains import Followed, chain_of, follow
from ludograph.analysis.play.space_kernel import BEST
from ludograph.analysis.play.spaces import Ends, Space, drop_untaken, explore, wants_of
from ludograph.analysis.result import Estimate, Lengths, Metrics, Result, around, chance
from ludograph.analysis.sampling.batches import added
from ludograph.analysis.settings import Settings, report_to
from ludograph.boards.support.arrays import Mask, Numbers
from ludograph.rules.engine.state import STALLED
from ludograph.rules.game import Game

_ROUNDING = 1e-12
_SHOWN_TAIL = 1e-9


def solve(game: Game, settings: Settings) -> Result:
    wants, report = wants_of(game), report_to(settings.progress)
    if BEST in wants:
        solution = best_play(game, settings.memory, report)
        space, notes = solution.space, [solution.note]
    else:
        space = explore(game, settings.memory, report)
        drop_untaken(space.options, game)
        notes = [f"All {space.counted} of the game were followed."]
    assert space
    shifts = range(game.players if game.file.rules.rotate and len(set(wants)) > 1 else 1)
    seatings, most_moves = (np.roll(wants, shift).tolist() for shift in shifts), game.rulebook.most_moves
    chains = [follow(chain_of(space, seating, most_moves), game.players, report) for seating in seatings]
    errors = np.max([chain.errors for chain in chains], axis=0)
    metrics = _outcomes(game, _real_ends(space), chains, float(errors[0]))
    turns = added({"turns": chain.turns / len(chains)} for chain in chains)["turns"]
    lengths, found = (
        _lengths(game, turns, errors)
        if turns.any()
        else (None, dict.fromkeys([*LENGTHS, "turns.mean", "turns.sd"], Estimate()))
    )
    metrics, warnings = found | metrics, []
    if endless := metrics["endless"].value:
        warnings.append(f"{endless:.3%} of games never end. Lengths and scores describe the games that do.")
    return Result(
        game=game,
        method="exact",
        metrics=metrics,
        lengths=lengths,
        chooses=True,
        memory=settings.memory,
        assumptions=tuple(notes),
        warnings=tuple(warnings),
    )


def _real_ends(space: Space) -> Ends:
    """Those that the listed ends stand for, if the table has been turned no times, once, and so on."""
    ends, frames = space.ends, space.options.frames
    if frames == 1:
        return ends
    winners = [(ends.winners << turned | ends.winners >> (frames - turned)) % 2**frames for turned in range(frames)]
    return Ends(*(np.concatenate([each] * frames) for each in ends))._replace(winners=np.concatenate(winners))


def _outcomes(game: Game, ends: Ends, chains: Sequence[Followed], error: float) -> Metrics:
    book, chances = game.rulebook, np.mean([chain.ends for chain in chains], axis=0)
    winners = winners_of(game, ends.winners)
    events = win_metrics(game, winners, np.ones(len(winners), dtype=bool), ends.endings == STALLED)
    reached = np.array([*book.endings, ""])[ends.endings]
    events |= {f"endings.{name}": reached == name for name in book.endings}
    metrics = {name: chance(chances @ each, error if each.any() else 0) for name, each in events.items()}
    endless = float(np.mean([chain.endless for chain in chains]))
    metrics |= {"endless": chance(endless, error if endless else 0), "capped": chance(0)}
    by_shift = [agent_metrics(game, winners, np.roll(np.arange(game.players), shift)) for shift in range(len(chains))]
    for name in by_shift[0]:
        shares = [chain.ends @ wins[name] for chain, wins in zip(chains, by_shift, strict=True)]
        metrics[name] = chance(float(np.mean(shares)), error)
    for name, each in figure_metrics(game, ends.figures).items():
        ended = chances.sum() or math.nan
        metrics[name] = around(float(chances @ each / ended), 2 * error * np.abs(each).max(initial=0) / ended)
    return metrics


def _lengths(game: Game, turns: Numbers, errors: Numbers) -> tuple[Lengths, Metrics]:
    """From the chance that the game ends after 0, 1, 2, ... turns."""
    players, errors, turns = game.players, errors / turns.sum(), turns / turns.sum()
    rounds = np.append(turns[0], turns[1:].reshape(-1, players).sum(axis=1))
    found: Metrics = {}
    for name, chances in (("length", rounds), ("turns", turns)):  # rounds are fewer, so the bounds on turns hold
        counts = np.arange(len(chances), dtype=float)
        mean, square = float(chances @ counts), float(chances @ counts**2)
        error = errors[1] + (errors[0] + _ROUNDING) * mean
        doubt = errors[2] + (errors[0] + _ROUNDING) * square + 3 * mean * error
        deviations = (math.sqrt(max(square - mean**2 + shift, 0)) for shift in (0, -doubt, doubt))
        found |= {f"{name}.mean": around(mean, error, 0), f"{name}.sd": Estimate(*deviations)}

    def first(among: Mask) -> Estimate:
        return Estimate(*[int(among.argmax())] * 3)

    def quantile_of(chances: Numbers) -> Quantile:
        return lambda share: first(chances.cumsum() >= share - _ROUNDING)

    found |= {"length.min": first(rounds > 0), "length.mode": first(rounds >= rounds.max() - _ROUNDING)}
    found |= quantiles(game, found["turns.mean"], quantile_of(rounds), quantile_of(turns))
    beyond = np.append(rounds[::-1].cumsum()[::-1], 0)[1:]
    last = int((beyond < _SHOWN_TAIL).argmax())
    ratio = float(beyond[last + 1] / beyond[last]) if beyond[last] else 0.0
    return Lengths(rounds[: last + 1].tolist(), float(beyond[last]), ratio), found
