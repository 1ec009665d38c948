"""Games with cards, money and secrets against one without, and Backgammon against OpenSpiel. All on one core."""

from collections.abc import Iterator
from functools import partial

import pyspiel

import ludograph as lg
from benchmarks.maps import open_spiel_search
from benchmarks.measure import Ratio, fastest

GAMES = {"shangri-la": 30_000, "monopoly-money": 8_000, "ticket-to-ride": 10_000, "pandemic": 40_000}
STRATEGY_GAMES = 4_000
PLAYOUTS = 20_000


def simulation(name, games, agents="random"):
    """A job that simulates, and how many moves its players make."""
    job = partial(lg.simulate, name, games=games, agents=agents, workers=1)
    return job, games * sum(each.value for metric, each in job().metrics.items() if metric.startswith("actions."))


def run() -> Iterator[Ratio]:
    (base, base_games), *others = GAMES.items()
    base_job, base_decisions = simulation(base, base_games)
    for name, random_games in others:
        for agents in ["random", *lg.load(name).file.strategies]:
            games = random_games if agents == "random" else STRATEGY_GAMES
            job, decisions = simulation(name, games, agents)
            ours, theirs = fastest(job, base_job, repeats=2)
            rate, base_rate = decisions / ours, base_decisions / theirs
            detail = f"{rate / 1e6:.2f} against {base_rate / 1e6:.2f} million a second; {games / ours:,.0f} games"
            least = 1 / 5 if agents == "random" else None
            yield Ratio(f"{name}, {agents} / {base}, decisions", rate / base_rate, detail, at_least=least)

    search = open_spiel_search(pyspiel.load_game("backgammon"), PLAYOUTS // 10, 1)
    ours, theirs = fastest(simulation("backgammon", PLAYOUTS)[0], search, repeats=2)
    detail = f"{PLAYOUTS / ours:,.0f} against {PLAYOUTS // 10 / theirs:,.0f} a second"
    yield Ratio("backgammon playouts / OpenSpiel", 10 * theirs / ours, detail, at_least=3)
