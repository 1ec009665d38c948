"""The exact answer for the joint game: all its positions, played by fixed agents or at best."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludograph.analysis.lengths import LENGTHS, QUANTILES, minutes
from ludograph.analysis.play import agents, chain_kernel, space_kernel
from ludograph.analysis.play.best_play import best_play
from ludograph.analysis.play.simulation import score_metrics
from ludograph.analysis.play.spaces import Space, explore
from ludograph.analysis.result import Estimate, Lengths, Metrics, NotExact, Result, around, chance
from ludograph.analysis.settings import Settings
from ludograph.boards import limits
from ludograph.boards.arrays import Ints, Mask, Numbers
from ludograph.rules.game import Game
from ludograph.rules.play import header as h
from ludograph.rules.play.cache import kernel
from ludograph.rules.schema import agent_name

_WANTS = {agents.RANDOM: 0, agents.GREEDY: space_kernel.GREEDY, agents.OPTIMAL: space_kernel.BEST}
_LEFT_OVER = 1e-13  # the chance that is not followed to the end
_ROUNDING = 1e-12
_MOST_SWEEPS = 100_000
_TAIL = 0.005  # lengths are followed until no more than this share of games goes on, and on small games further


class Chain(NamedTuple):
    """Where one seating of the agents leads."""

    wants: Ints
    live: Mask
    moments: Numbers  # for each end: its chance, and that times the turns and the squared turns
    errors: Numbers  # of the sum of each of those
    endless: float


def solve(game: Game, settings: Settings) -> Result:
    kinds = [agents.read_agent(agent, game.opening()).kind for agent in game.agents]
    notes = []
    if agents.OPTIMAL in kinds:
        solution = best_play(game, settings.memory)
        space, notes = solution.space, [solution.note]
    else:
        space = explore(game, settings.memory, greedy=agents.GREEDY in kinds)
        notes = [f"All {space.size:,} positions of the game were followed."]
    assert space
    shifts = range(game.players if game.file.rules.rotate and len(set(kinds)) > 1 else 1)
    chains = [_follow(space, np.array([0, *np.roll([_WANTS[kind] for kind in kinds], shift)])) for shift in shifts]
    moments, errors = np.mean([c.moments for c in chains], axis=0), np.max([c.errors for c in chains], axis=0)
    metrics = _outcomes(game, space, chains, moments[:, 0], float(errors[0]))
    ended = float(moments[:, 0].sum())
    metrics |= dict.fromkeys([*LENGTHS, "turns.mean", "turns.sd"], Estimate())
    lengths, warnings = None, []
    if ended:
        metrics |= _moments(space, game.players, moments, errors)
        turns = _turn_by_turn(space, chains, ended)
        lengths, found = _distribution(game, turns, metrics["turns.mean"])
        metrics |= found
        warnings += ["The game is too large to follow to its longest lengths; simulation gives them."] * (
            found["length.q99"].value is None
        )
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


def _follow(space: Space, wants: Ints) -> Chain:
    options, can_end = space.options, space.options.seats == 0
    while kernel(chain_kernel.find_ways_out)(options, wants, can_end):
        pass
    live = can_end & (options.seats > 0)
    longest = _longest(space, wants, live)
    moments = np.zeros((space.size, 3))
    moments[0, 0] = 1
    for _ in range(_MOST_SWEEPS):
        mass, turns, squares = kernel(chain_kernel.push)(options, wants, live, moments)
        if mass < _LEFT_OVER:
            break
    else:
        raise NotExact("its games are too long to follow")
    # What is still under way has at most `longest` turns to go on average, and twice its square for their square.
    errors = np.array([mass, turns + mass * longest, squares + 2 * turns * longest + 2 * mass * (longest + 1) ** 2])
    at_ends = moments[space.ends.positions]
    return Chain(wants, live, at_ends, errors + _ROUNDING * at_ends.sum(axis=0), float(moments[~can_end, 0].sum()))


def _longest(space: Space, wants: Ints, live: Mask) -> float:
    ahead = np.zeros((space.size, 2))
    ahead[:, 1] = live
    for _ in range(_MOST_SWEEPS):
        going, longest = kernel(chain_kernel.look_ahead)(space.options, wants, live, ahead)
        if going < 0.99:
            return float(longest)
    raise NotExact("its games are too long to follow")


def _outcomes(game: Game, space: Space, chains: Sequence[Chain], chances: Numbers, error: float) -> Metrics:
    ends, opening = space.ends, game.opening()
    winners = ends.winners[:, None] >> np.arange(game.players) & 1
    count = winners.sum(axis=1)
    wins = winners / np.maximum(count * (not game.cooperative), 1)[:, None]
    events = {f"win.{seat}": each for seat, each in enumerate(wins.T, 1)}
    events |= {"win.any": count > 0, "win.shared": count > 1, "draw": count == 0, "stalled": ends.endings == h.STALLED}
    reached = np.array([*(name or "" for name in opening.endings), ""])[ends.endings]
    events |= {f"endings.{name}": reached == name for name in filter(None, opening.endings)}
    metrics = {name: chance(chances @ each, error * each.any()) for name, each in events.items()}
    endless = float(np.mean([chain.endless for chain in chains]))
    metrics |= {"endless": chance(endless, error * bool(endless)), "capped": chance(0)}
    names = np.array([agent_name(agent) for agent in game.agents])
    for name in dict.fromkeys(names.tolist()) if len(set(names)) > 1 else ():
        shares = [c.moments[:, 0] @ wins[:, np.roll(names, at) == name].mean(axis=1) for at, c in enumerate(chains)]
        metrics[f"agents.{name}.win"] = chance(float(np.mean(shares)), error)
    for name, each in score_metrics(ends.scores).items() if opening.scored else ():
        ended = chances.sum() or math.nan
        metrics[name] = around(float(chances @ each / ended), 2 * error * np.abs(each).max(initial=0) / ended)
    return metrics


def _moments(space: Space, players: int, moments: Numbers, errors: Numbers) -> Metrics:
    """A game's last round is filled up with the turns that were not played."""
    found: Metrics = {}
    mass, turns, squares = moments.T
    for name, filled, unit in (("turns", 0, 1), ("length", -space.ends.turns % players, players)):
        ended = mass.sum()
        mean = (turns + filled * mass).sum() / ended
        square = (squares + 2 * filled * turns + filled**2 * mass).sum() / ended
        error = (errors[1] + errors[0] * (players + mean)) / ended
        doubt = (errors[2] + 2 * players * errors[1] + errors[0] * (players**2 + square)) / ended + 3 * mean * error
        deviations = (math.sqrt(max(square - mean**2 + shift, 0)) / unit for shift in (0, -doubt, doubt))
        found |= {f"{name}.mean": around(mean / unit, error / unit, 0), f"{name}.sd": Estimate(*deviations)}
    return found


def _turn_by_turn(space: Space, chains: Sequence[Chain], ended: float) -> Numbers:
    """The share of the games that end which do so after 0, 1, 2, ... turns, as far as the work allows."""
    now, then = np.zeros((2, len(chains), space.size))
    now[:, 0] = 1 / len(chains) / ended
    shares: list[float] = []
    left, work, players = 1.0, 0, len(chains[0].wants) - 1
    while len(shares) % players != 1 % players or not shares or _goes_on(left, work):
        turns = [
            kernel(chain_kernel.play_turn)(space.options, c.wants, c.live, now[at], then[at])
            for at, c in enumerate(chains)
        ]
        shares.append(sum(share for share, _ in turns))
        left, work, now, then = left - shares[-1], work + sum(done + 2_000 for _, done in turns), then, now
    return np.array(shares)


def _goes_on(left: float, work: int) -> bool:
    return left > 1e-9 and work < limits.STEPPING // (1 if left > _TAIL else 100)


def _distribution(game: Game, turns: Numbers, mean_turns: Estimate) -> tuple[Lengths | None, Metrics]:
    rounds = np.append(turns[0], turns[1:].reshape(-1, game.players).sum(axis=1))
    beyond = max(0.0, 1 - float(rounds.sum()))

    def certain(number: int | None) -> Estimate:
        return Estimate(number, number, number)

    def quantile(chances: Numbers, share: float) -> Estimate:
        reached = np.flatnonzero(chances.cumsum() >= share - _ROUNDING)
        return certain(int(reached[0]) if len(reached) else None)

    found = {f"length.{name}": quantile(rounds, share) for name, share in QUANTILES.items()}
    found["length.min"] = certain(int(np.flatnonzero(rounds)[0]) if rounds.any() else None)
    found["length.mode"] = certain(
        int((rounds >= rounds.max() - _ROUNDING).argmax()) if rounds.max() > beyond else None
    )
    found |= minutes(game, mean_turns, lambda share: quantile(turns, share))
    ratio = beyond / (beyond + float(rounds[-1]) or 1)
    return Lengths(rounds.tolist(), beyond, ratio) if beyond < 0.1 else None, found
