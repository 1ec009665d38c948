"""What many tests share."""

import json
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
import tomlkit

import ludograph as lg

ROOT = Path(__file__).parent.parent
EXPECTED = json.loads((ROOT / "tests" / "data" / "expected.json").read_text())
HEAD = 'format = 1\nname = "Race"\nkind = "track"\n'


_library = cache(lg.games)


@cache
def shared(name):
    """The game, loaded once for all tests. It may have been played, solved and compiled already."""
    base, _, variants = str(name).partition("@")
    return shared(base).variant(*variants.split("+")) if variants else _library().get(base) or lg.load(name)


def built_in(kind):
    return [name for name, game in _library().items() if game.kind == kind]


def with_variants(names):
    return [f"{name}@{variant}".strip("@") for name in names for variant in ["", *shared(name).variants]]


def game_from(text, name="race.toml"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_text(text, encoding="utf-8")
        return lg.load(path)


def game_of(text="", **tables):
    """A game from the text of a file after its first three lines, or from its tables."""
    return game_from(HEAD + text + tomlkit.dumps(tables))


def map_of(text="", **tables):
    """Likewise. Its own text starts at line 4."""
    return game_from(HEAD.replace("track", "map") + text.lstrip("\n") + tomlkit.dumps(tables))


def race(squares, *edits, **rules):
    return game_of(board={"squares": squares}, rules=rules).edit(*edits)


def value(result, metric="length.mean"):
    return result.metrics[metric].value


def mean(game, **options):
    return value(lg.analyze(game, **options))


def close(expected, rel=1e-9):
    return pytest.approx(expected, rel=rel, abs=1e-12)


def row(game, square):
    return lg.transition_matrix(game).row(square)


def edges(board, kind):
    """The arcs of one kind, read from the networkx graph."""
    return sorted(((u, v) for u, v, each in board.graph.edges(data="kind") if each == kind), key=str)


def standard_errors(estimate, truth, truth_error=0.0):
    """How far a simulated value lies from the truth."""
    error = ((estimate.high - estimate.low) / 2 / 1.96) ** 2 + truth_error**2
    return 0 if abs(estimate.value - truth) < 1e-9 else abs(estimate.value - truth) / (error**0.5 or 1e-300)


def facts(name):
    return json.loads((ROOT / "tests" / "data" / f"{name}.json").read_text())


def played(position, *moves):
    for move in moves:
        position = position.play(move)
    return position


def offered(position):
    return [str(move) for move in position.moves]


def counters(position):
    return position.graph.graph["counters"]


def cards_in(position, zone, holder=None):
    """Their names, from the bottom."""
    (found,) = (each for each in position.graph.graph["zones"] if (each["name"], each["holder"]) == (zone, holder))
    return [name for _, name in found["cards"]]


def all_cards(graph):
    """How many of each lie anywhere."""
    return Counter(tuple(card) for zone in graph.graph["zones"] for card in zone["cards"])
