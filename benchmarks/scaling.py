"""Ten times the usual size should cost about ten times as much, in CPU time and in peak memory.

A game is loaded, put into words, stepped and simulated. Its games have ten rounds at any size.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import ludograph as lg
from benchmarks.measure import Ratio
from ludograph.design.views.rules_sheet.sheet import rules_sheet

_MOST = 15  # times the cost
_HEAD = """\
format = 1
name = "Scaling"
endings.late = { when = "round > 10", winners = "true" }
counters.points.of = "player"
"""
_CARDS = """\
kind = "map"
rules.set_up = "for player in players: deal(deck, player.hand, 5)"
zones.hand = { of = "player", seen_by = "owner" }
actions.play = { choose = "card in me.hand", do = "me.points += card.worth; discard(card); deal(deck, me.hand)" }
"""


def _kinds(count: int, copies: int = 2) -> str:
    return _CARDS + "".join(f"decks.deck.cards.c{n} = {{ count = {copies}, worth = {n % 7} }}\n" for n in range(count))


def _zones(count: int) -> str:
    moves = "; ".join(f"move(z{n}, z{n + 1})" for n in range(count - 1))
    zones = "".join(f"zones.z{n}.of = 'player'\n" for n in range(count))
    return f"{_kinds(20)}{zones}rules.each_turn = '{moves.replace('z', 'me.z')}'\n"


def _actions(count: int) -> str:
    action = "{{ choose = 'n in range(3)', when = 'me.points + n != {0}', do = 'me.points += n + {0}' }}"
    return 'kind = "map"\n' + "".join(f"actions.a{n} = {action.format(n)}\n" for n in range(count))


def _sites(count: int) -> str:
    action = "{ choose = 'site', when = 'site.empty', do = 'place(site); me.points += site.degree' }"
    return f'kind = "map"\nboard.grid = [10, {count // 10}]\nactions.place = {action}\n'


def _squares(count: int) -> str:
    slides = [[n, n - 7] for n in range(10, count, 10)]
    rules = "{ players = 2, pawns = 2, meet = 'capture' }"
    return f'kind = "track"\nboard = {{ squares = {count}, slides = {slides} }}\nrules = {rules}\n'


def _play(write: Callable[[int], str], size: int, folder: Path) -> None:
    (path := folder / "game.toml").write_text(_HEAD + write(size))
    rules_sheet(game := lg.load(path))
    position = game.start()
    while not position.over:
        position = position.play(position.moves[0])
    lg.simulate(game, games=1_000, workers=1)


def _import(rows: int, folder: Path) -> None:
    lines = (f"{n},Field {n},{n - 7 if n % 10 == 9 else ''}\n" for n in range(1, rows + 1))
    (folder / "board.csv").write_text("Square,Name,Go to\n" + "".join(lines))
    (folder / "board.toml").unlink(missing_ok=True)
    lg.import_game(folder / "board.csv", folder / "board.toml")


def _import_cards(rows: int, folder: Path) -> None:
    lines = (f"Card {n},{1 + n % 3},{n % 7},Text of card {n}\n" for n in range(rows))
    (folder / "cards.csv").write_text("Name,Count,Cost,Text\n" + "".join(lines))
    (folder / "cards.toml").unlink(missing_ok=True)
    lg.import_game(folder / "cards.csv", folder / "cards.toml", deck="deck")


CASES = {  # each with its usual size
    "kinds of card": (partial(_play, _kinds), 100),
    "copies of 20 cards": (partial(_play, partial(_kinds, 20)), 10),
    "zones": (partial(_play, _zones), 8),
    "actions": (partial(_play, _actions), 6),
    "sites": (partial(_play, _sites), 100),
    "squares": (partial(_play, _squares), 100),
    "squares to import": (_import, 300),
    "cards to import": (_import_cards, 200),
}


def run() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for name, (job, usual) in CASES.items():
            small, large = (_cost(partial(job, size, Path(folder))) for size in (usual, 10 * usual))
            title = f"{10 * usual:,} / {usual:,} {name}"
            yield Ratio(f"{title}, CPU time", large[0] / small[0], f"{large[0]:.2f} s / {small[0]:.2f} s", _MOST)
            yield Ratio(f"{title}, peak memory", large[1] / small[1], f"{large[1]:.1f} MB / {small[1]:.1f} MB", _MOST)


def _cost(job: Callable[[], None]) -> tuple[float, float]:
    """Seconds and megabytes. The first run, which imports and compiles, is not the best of the three."""
    seconds = []
    for _ in range(3):
        began = time.process_time()
        job()
        seconds.append(time.process_time() - began)
    tracemalloc.start()  # it sees numpy's arrays too
    try:
        job()
        return min(seconds), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
