"""Games play as they did in the first release."""

import pytest
from oracles import traces

RECORDED = traces.recorded()


@pytest.mark.parametrize("name", RECORDED)
def test_every_position_is_as_it_was(name):
    trace = RECORDED[name]
    game = traces.game_of(name, trace)
    for seed, then in enumerate(trace["games"]):
        now = traces.steps(game, seed, trace["most"], trace["graph_every"])
        for number, (found, expected) in enumerate(zip(now, then, strict=True)):
            assert found == expected, f"seed {seed}, move {number}"
