"""Games for the tests of what is on a board."""

import pytest
from helpers import ROOT, game_of, map_of

import ludograph as lg


@pytest.fixture
def couriers():
    return lg.load(ROOT / "examples" / "couriers.toml")


@pytest.fixture
def twin_bridges():
    """Seat 1 claims the red one, and then seat 2 the blue one. The site c leaves them room beside their badges."""
    bridges = [
        {"from": "a", "to": "b", "length": 3, "color": "red"},
        {"from": "b", "to": "a", "length": 4, "color": "blue"},
    ]
    return map_of(
        board={"bridges": bridges},
        sites={"a": {"pos": [0, 0]}, "b": {"pos": [4, 0]}, "c": {"pos": [0, 1]}},
        actions={"claim": {"choose": "bridge", "when": "bridge.length == 3 + turns", "do": "claim(bridge)"}},
        rules={"stuck": "end", "score": "0"},
    )


@pytest.fixture
def estate():
    """Seat 2 has built 4 levels on square 3, and mortgaged it."""
    counters = {
        "owner": {"of": "square", "holds": "player"},
        "level": {"of": "square", "max": 5},
        "mortgaged": {"of": "square", "holds": "flag"},
        "hideout": {"holds": "square"},
    }
    set_up = "square(3).owner = player(2); square(3).level = 4; square(3).mortgaged = true"
    return game_of(board={"squares": 5}, counters=counters, rules={"players": 2, "set_up": set_up})
