"""The figures are those of two programs that share nothing with this one, over 1,000,000 games."""

from collections import Counter

import pytest
from engines import now_and_then, random_positions
from helpers import all_cards, cards_in, counters, facts, offered, played, shared, standard_errors

import ludograph as lg

FACTS = facts("pandemic")
GAME = shared("pandemic")
COLOURS = ["black", "blue", "red", "yellow"]
BLUE_CARDS = ["Chicago", "Essen", "London", "Madrid", "Milan"]
KNOWN = {
    "turns.mean": (9.564, 0.003),
    "own.epidemics": (1.694, 0.001),
    "own.lost_on_outbreaks_alone": (0.2056, 0.0004),
    "own.lost_on_cubes_alone": (0.3572, 0.0005),
    "own.lost_on_both": (0.4372, 0.0005),
}


def cubes(position):
    found = {}
    for _, slot in position.graph.nodes(data=True):
        if slot["cubes"]:
            found.setdefault(COLOURS[slot["layer"]], {})[slot["site"]] = slot["cubes"]
    return found


def start(board=None, game=GAME, given=None, pawns=None, **cards):
    board = board or {}
    slots = {f"{city}:{colour}": n for colour, cities in board.items() for city, n in cities.items()}
    supply = {colour: 24 - sum(board.get(colour, {}).values()) for colour in COLOURS}
    return game.start(counters={"cubes": slots, "supply": supply, **(given or {})}, cards=cards, pawns=pawns)


def infected(position, city):
    return played(position, "stop", "card Tokyo", "card Osaka", f"card {city}")


def test_the_map_is_the_published_one():
    graph = GAME.board.graph
    assert {city: graph.nodes[city]["color"] for city in FACTS["cities"]} == {
        c: d[0] for c, d in FACTS["cities"].items()
    }
    for layer in range(4):
        ends = ((graph.nodes[a], graph.nodes[b]) for a, b in graph.edges())
        links = [[a["site"], b["site"]] for a, b in ends if a["layer"] == layer and a["site"] < b["site"]]
        assert sorted(links) == FACTS["links"]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("epidemics", [4, 5, 6])
def test_the_piles_have_the_known_sizes(players, epidemics):
    positions = random_positions(GAME.edit(f"set players={players} epidemics={epidemics}"), seed=0)
    position = next(each for each in positions if not each.by_chance)
    assert sorted(n for cities in cubes(position).values() for n in cities.values()) == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert len(cards_in(position, "hand", players)) == FACTS["constants"]["start_hand"][str(players)]
    sizes, deck = FACTS["piles"][str(players)][str(epidemics)], cards_in(position, "cities")[::-1]
    assert len(position.play("stop").moves) == sizes[0] and len(deck) == sum(sizes)
    assert [deck[sum(sizes[:at]) :][:size].count("epidemic") for at, size in enumerate(sizes)] == [1] * epidemics


@pytest.mark.parametrize("known", FACTS["positions"], ids=lambda known: known["card"])
def test_the_chains_of_outbreaks(known):
    drawn = ["epidemic" if known["epidemic"] else "Osaka", "Tokyo"]
    position = played(start(known["before"], cities=drawn), "stop", *(f"card {n}" for n in [*drawn, known["card"]]))
    assert (cubes(position), counters(position)["outbreaks"]) == (known["after"], len(known["outbreaks"]))


def test_idle_players_lose_as_is_known():
    result = lg.simulate(shared("pandemic@no-roles"), agents="idle", games=40_000)
    for metric, (truth, error) in KNOWN.items():
        assert standard_errors(result.metrics[metric], truth, error) < 4, metric


@pytest.mark.parametrize(("name", "players"), [("pandemic", 2), ("pandemic", 4), ("pandemic@no-roles", 3)])
def test_cubes_and_cards_are_conserved(name, players):
    game = shared(name).seated(players)
    cards, sizes = (
        all_cards(game.start().graph),
        {"cities": 48, "infections": 48, "events": 5, "plagues": 4, "roles": 7},
    )
    assert Counter(deck for deck, _ in cards.elements()) == sizes
    for position in (each for seed in range(2) for each in now_and_then(game, seed)):
        board, supply = cubes(position), counters(position)["supply"]
        assert [supply[colour] + sum(board.get(colour, {}).values()) for colour in COLOURS] == [24] * 4
        assert all_cards(position.graph) == cards
    assert position.over


@pytest.mark.parametrize(("role", "needed"), [("Medic", 5), ("Scientist", 4)])
def test_the_fourth_cure_wins(role, needed):
    def holding(count):
        cured = {"cured": {"black": True, "red": True, "yellow": True}}
        return start(given=cured, hand={1: BLUE_CARDS[:count]}, role={1: [role]})

    assert "cure blue" not in offered(holding(needed - 1))
    assert played(holding(needed), "cure blue", *(f"spent {card}" for card in BLUE_CARDS[:needed])).winners == (1, 2)


@pytest.mark.parametrize(("role", "left"), [("Medic", {}), ("Scientist", {"blue": {"Atlanta": 2}})])
def test_treating(role, left):
    assert cubes(start({"blue": {"Atlanta": 3}}, role={1: [role]}).play("treat blue")) == left


def test_the_medic_clears_a_cured_disease_which_then_stays_away():
    position = start({"blue": {"Chicago": 2}}, given={"cured": {"blue": True}}, role={1: ["Medic"]})
    assert cubes(infected(position.play("drive 1 Chicago"), "Paris")) == {}


@pytest.mark.parametrize(("city", "after"), [("Chicago", {}), ("Paris", {"blue": {"Paris": 1}})])
def test_quarantine_shields_the_linked_cities(city, after):
    assert cubes(infected(start(role={2: ["Quarantine Specialist"]}), city)) == after


@pytest.mark.parametrize(
    ("role", "move"),
    [
        ("Researcher", "share 1 2 Paris"),
        ("Dispatcher", "drive 2 Miami"),
        ("Operations Expert", "operate Paris"),
        ("Contingency Planner", "plan Airlift"),
    ],
)
def test_a_role_has_a_move_of_its_own(role, move):
    cards = {"hand": {1: ["Paris"]}, "events.discards": ["Airlift"]}
    assert [move in offered(start(role={1: [each]}, **cards)) for each in (role, "Medic")] == [True, False]


def test_an_event_costs_no_action_and_can_be_played_out_of_turn():
    assert start(hand={1: ["One Quiet Night"]}).play("event One Quiet Night").graph.graph["points_left"] == 4
    asked = played(start(hand={2: ["One Quiet Night"]}), "stop", "card Tokyo", "card Osaka")
    assert (asked.seat, asked.turns, offered(asked)) == (2, 0, ["event One Quiet Night", "pass"])
    assert (asked.play("event One Quiet Night").turns, asked.play("pass").by_chance) == (1, True)


def test_a_forecast_orders_the_next_infections():
    cities = ["Lima", "Paris", "Cairo"]
    position = played(
        start(hand={1: ["Forecast"]}, infections=cities), "event Forecast", *(f"card {c}" for c in cities)
    )
    position = played(position, *(f"put_back {city}" for city in cities), "stop", "card Tokyo", "card Osaka")
    assert (offered(position), offered(position.play("card Cairo"))) == (["card Cairo"], ["card Paris"])


def test_two_cities_that_are_contracted_play_as_one():
    game = GAME.edit("contract site Washington Atlanta")
    links = [link for link in FACTS["links"] if {"Atlanta", "Washington"} & {*link}]
    neighbours = {city for link in links for city in link} - {"Atlanta", "Washington"}
    position = start({"blue": {"Atlanta": 3}}, game)
    assert {move.chosen["city"] for move in position.moves if move.action == "drive"} == neighbours
    assert cubes(infected(position, "Atlanta")) == {"blue": {"Atlanta": 3, **dict.fromkeys(neighbours, 1)}}
    assert "Washington" not in cards_in(position, "infections")
