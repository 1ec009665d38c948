"""Games play as they did in the first release, but for the faults that have been corrected since."""

import pytest
from oracles import traces

from ludograph.rules.corrections import corrections

RECORDED = traces.recorded()
FREED, CIRCLES, SOURCE = "freed pawns stay free", "walks leave circles", "bridges keep their source"
CORRECTED = {"lone 22": FREED, "lone 1": CIRCLES, "track 40": CIRCLES} | {
    f"map {number}": SOURCE for number in (0, 2, 3, 7, 8, 9, 13, 14, 17, 27, 29, 33, 36, 37, 41, 51, 56, 61, 65, 67)
}
# The chain of the first was right. The others name some moves from their other end, and no rule there cares.
SAME_FIGURES = ["lone 1", *(f"map {number}" for number in (0, 2, 3, 7, 8, 9, 14, 17, 33, 61, 65))]
# Random files each need compiling, so only a few are simulated.
SIMULATED = [name for name in RECORDED if "text" not in RECORDED[name]]
SIMULATED += [f"track {number}" for number in range(12)] + ["map 1", "map 4", "map 5", *SAME_FIGURES[:3]]
# Here greedy alone plays otherwise.
DELAYS, CHANCE = "greedy weighs delays", "greedy settles chance"
GREEDY_CORRECTED = {
    "examples/lantern-fair.toml@free-ferry": CHANCE,
    "track 4": CHANCE,
    "track 5": CHANCE,
    "track 8": DELAYS,
}


def differences(name, game):
    """For each seed, the first position that differs: as it is, and as it was."""
    trace = RECORDED[name]
    for seed, then in enumerate(trace["games"]):
        now = traces.steps(game, seed, trace["most"], trace["graph_every"])
        pairs = zip(now, then, strict=True)
        yield from filter(None, [next(((found, was) for found, was in pairs if found != was), None)])


@pytest.mark.parametrize("name", [name for name in RECORDED if name not in CORRECTED])
def test_every_position_is_as_it_was(name):
    assert list(differences(name, traces.game_of(name, RECORDED[name]))) == []


@pytest.mark.parametrize("name", CORRECTED)
def test_a_corrected_game_parts_from_its_trace_only_in_its_moves(name):
    game = traces.game_of(name, RECORDED[name])
    found = list(differences(name, game))
    assert found
    assert corrections(game) == [] if name in SAME_FIGURES else CORRECTED[name] in corrections(game)
    for now, then in found:
        assert {key for key in then if now[key] != then[key]} <= {"moves", "chosen"}


@pytest.mark.parametrize("name", SIMULATED)
def test_a_seed_gives_the_figures_that_it_gave(name, request):
    if "text" in RECORDED[name]:
        request.getfixturevalue("quick_compiling")
    game = traces.game_of(name, RECORDED[name])
    then = RECORDED[name]["simulated"]
    now = {agent: traces.simulated(game, agent) for agent in then}
    if name in GREEDY_CORRECTED:
        assert GREEDY_CORRECTED[name] in corrections(game.seated(game.players, "greedy"))
        assert now["greedy"] != then["greedy"]
        now["greedy"] = then["greedy"]
    assert now == then


def test_no_correction_touches_a_built_in_game():
    named = (name for name, trace in RECORDED.items() if "text" not in trace and not name.startswith("examples"))
    assert [name for name in named if corrections(traces.game_of(name, RECORDED[name]))] == []
