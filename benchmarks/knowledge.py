"""Knowledge games, in units of one `numpy.unique` of as many numbers as the small game has worlds."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import ludograph as lg
from benchmarks.measure import Ratio, fastest
from ludograph.analysis.knowledge.counting import count
from ludograph.design.deduce import odds
from ludograph.rules.knowledge.cardsets import cardset
from ludograph.rules.knowledge.setup import Turn

_SCENARIOS = Path(__file__).parent.parent / "tests" / "data" / "cluedo.json"
_UNIT = partial(np.unique, np.random.default_rng(0).permutation(60_480), return_inverse=True)
_PLAYED = [  # the game, its edits, and how many to time
    ("cluedo-small", [], 4_000),
    ("cluedo-small", ["set agents=least-known+least-telling+risky", "set nowin=true"], 2_000),
    ("cluedo-small", ["set full_model=false"], 100_000),
    ("cluedo", [], 10_000),
    ("cluedo", ["set players=3"], 40_000),
]


def run() -> Iterator[Ratio]:
    yield from _rewrites()
    yield from _odds()
    yield from _play()


def _in_units(name: str, *jobs: Callable[[], object], at_most: float, repeats: int) -> Ratio:
    """The slowest of the jobs. The unit is run many times over, so that it too is timed with a warm cache."""
    times = fastest(*[_UNIT] * 5, *jobs, repeats=repeats)
    unit, slowest = min(times[:5]), max(times[5:])
    return Ratio(f"{name} / unit", slowest / unit, f"{1e3 * slowest:.2f} ms / {1e3 * unit:.2f} ms", at_most=at_most)


def _rewrites() -> Iterator[Ratio]:
    """Each on all 60,480 worlds."""
    hands = {"A": ["p2", "w2"], "B": ["p3", "w3"], "C": ["p4", "w4"], "D": ["w5", "w6"]}
    model = lg.load("cluedo-small").board.dealt(hands)
    jobs = {
        "show": partial(model.show, "B", "A", ["p3", "w3"], "p3"),
        "noshow": partial(model.noshow, "C", ["p1", "w5"]),
        "nowin": partial(model.nowin, "A"),
        "a formula of depth 3": partial(model.truth, "knows(A, knows(B, not knows_envelope(C)))"),
    }
    for name, job in jobs.items():
        yield _in_units(name, job, at_most=2, repeats=30)


def _odds() -> Iterator[Ratio]:
    """Each from the clues alone, with nothing kept from the turn before."""
    scenario = next(each for each in json.loads(_SCENARIOS.read_text())["counting"] if each["id"] == "midgame_6")
    setup = lg.load("cluedo").setup
    seat, card = setup.players.index, setup.card
    turns = [
        Turn(seat(t["by"]), tuple(map(card, t["cards"])), seat(t["refuter"]), t["shown"] and card(t["shown"]))
        for t in scenario["log"]
    ]
    hand, unseen = {0: cardset(map(card, scenario["hand"]))}, [turn._replace(card=None) for turn in turns]

    def jobs(seen: dict[int, int], log: list[Turn]) -> list[Callable[[], object]]:
        return [lambda done=done: odds(count(setup, seen, log[:done])) for done in range(len(log) + 1)]

    yield _in_units("odds, slowest turn of midgame_6", *jobs(hand, turns), at_most=50, repeats=5)
    yield _in_units("odds, last turn of midgame_6", jobs(hand, turns)[-1], at_most=10, repeats=10)
    yield _in_units("odds, slowest turn for a spectator", *jobs({}, unseen), at_most=500, repeats=3)


def _play() -> Iterator[Ratio]:
    """All of `simulate`, on one core."""
    for name, edits, games in _PLAYED:
        game = lg.load(name).edit(*edits)
        lg.simulate(game, games=1)
        *units, took = fastest(*[_UNIT] * 5, partial(lg.simulate, game, games=games, workers=1), repeats=3)
        detail = f"{games / took:,.0f} games a second; {'; '.join(edits) or 'as built in'}"
        yield Ratio(f"one game of {name} / unit", took / games / min(units), detail)


if __name__ == "__main__":
    ratios = list(run())
    print(*ratios, sep="\n")
    sys.exit(not all(ratio.holds for ratio in ratios))
