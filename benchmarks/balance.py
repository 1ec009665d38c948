"""What the tallies of `balance` cost, and how long it takes on the examples."""

import time
from collections.abc import Iterator
from functools import partial

import ludograph as lg
from benchmarks.measure import Ratio, fastest

SIMULATIONS = [
    ("examples/towpath.toml", "random", 100_000),
    ("examples/towpath.toml", "keeper", 40_000),
    ("examples/towpath.toml", "greedy", 3_000),
    ("examples/towpath.toml", "mcts:32", 200),
    ("examples/pedlars.toml", "greedy", 3_000),
    ("examples/canals.toml", "greedy", 10_000),
    ("ludo", "greedy", 5_000),
    ("shangri-la", "random", 20_000),
    ("shangri-la", "greedy", 400),
]
EXAMPLES = ["towpath", "pedlars"]


def run() -> Iterator[Ratio]:
    for name, agent, games in SIMULATIONS:
        plain = partial(lg.simulate, lg.load(name).seated(agents=agent), games=games, workers=1)
        without, with_them = fastest(plain, partial(plain, closely=True), repeats=3)
        detail = f"{with_them:.2f} s against {without:.2f} s for {games:,} games"
        yield Ratio(f"tallies / none: {name}, {agent}", with_them / without, detail, at_most=1.2)
    for name in EXAMPLES:
        lg.balance(game := lg.load(f"examples/{name}.toml"), games=2)  # it compiles
        began = time.perf_counter()
        found = lg.balance(game, workers=2)
        detail = f"{found.games:,} games of {found.game.agents[0]}"
        yield Ratio(f"balance {name} on two cores, minutes", (time.perf_counter() - began) / 60, detail)
