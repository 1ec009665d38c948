"""The metrics of length, which every game that ends has."""

from collections.abc import Callable

from ludograph.analysis.result import Estimate, Metrics
from ludograph.rules.game import Game

QUANTILES = {"median": 0.5, "q90": 0.9, "q99": 0.99}
LENGTHS = ["length.mean", "length.sd", "length.min", "length.mode", *(f"length.{name}" for name in QUANTILES)]


def minutes(game: Game, mean_turns: Estimate, turns_quantile: Callable[[float], Estimate]) -> Metrics:
    seconds = game.file.rules.seconds_per_turn
    if seconds is None:
        return {}
    turns = {"mean": mean_turns} | {name: turns_quantile(share) for name, share in QUANTILES.items()}
    return {f"minutes.{name}": each.mapped(lambda n: n * float(seconds) / 60) for name, each in turns.items()}
