"""Games and hand-made positions for the tests of what is on a board."""

from types import SimpleNamespace

import pytest
import tomlkit
from helpers import ROOT, game_from

import ludograph as lg
from ludograph.rules.engine.position import Position


@pytest.fixture
def couriers():
    return lg.load(ROOT / "examples" / "couriers.toml")


@pytest.fixture
def map_of():
    return lambda **tables: game_from(tomlkit.dumps({"format": 1, "name": "Map", "kind": "map", **tables}))


@pytest.fixture
def twin_bridges(map_of):
    """Seat 1 claims the red one, and then seat 2 the blue one."""
    bridges = [
        {"from": "a", "to": "b", "length": 3, "color": "red"},
        {"from": "b", "to": "a", "length": 4, "color": "blue"},
    ]
    return map_of(
        board={"bridges": bridges},
        sites={"a": {"pos": [0, 0]}, "b": {"pos": [1, 0]}},
        actions={"claim": {"choose": "bridge", "when": "bridge.length == 3 + turns", "do": "claim(bridge)"}},
        rules={"stuck": "end", "score": "0"},
    )


@pytest.fixture
def zone():
    def make(name, cards, of="game", holder=None, seen_by=(1, 2)):
        cards = [["goods", card] for card in cards]
        return {"name": name, "of": of, "holder": holder, "seen_by": list(seen_by), "cards": cards}

    return make


@pytest.fixture
def amend(monkeypatch):
    """After `amend(change)`, `change(position, graph)` has its say in the graph of every position."""
    real, wanted = Position.graph.fget, []

    def graph(position):
        found = real(position)
        for change in wanted:
            change(position, found)
        return found

    monkeypatch.setattr(Position, "graph", property(graph))
    return wanted.append


@pytest.fixture
def own_a_square(monkeypatch, amend):
    """Seat 2 has built 4 levels on it, and mortgaged it."""
    kinds = {"owner": ("player", 9), "level": ("number", 5), "mortgaged": ("number", 1)}
    tables = {name: SimpleNamespace(of="square", holds=holds, min=0, max=top) for name, (holds, top) in kinds.items()}

    def own(game, square):
        def build(_, graph):
            for node, data in graph.nodes(data=True):
                data.update({"owner": 2, "level": 4, "mortgaged": 1} if node == square else dict.fromkeys(tables, 0))

        game.file.counters.update(tables)
        monkeypatch.setattr(type(game.narrator), "counters", lambda *_: {})
        amend(build)

    return own
