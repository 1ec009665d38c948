"""Kripke models, their rewrites and their formulas."""

import re
from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from knowledge_helpers import SCENARIOS, by_id, formula_text

import ludograph as lg

EXPLICIT = [(each["id"], rule) for each in SCENARIOS["explicit"] for rule in each["expected"]]


def figures(model, formulas):
    texts = {name: formula_text(formula) for name, formula in formulas.items()}
    assert model.actual.sum() == 1
    return {
        "worlds": len(model),
        "considered": {player: model.considered(player).sum() for player in model.players},
        "true_at_actual": {name: model.holds(text) for name, text in texts.items()},
        "worlds_where_true": {name: model.truth(text).sum() for name, text in texts.items()},
    }


def models_of(scenario, rule="free_choice"):
    game = scenario["game"]
    options = {"envelope": game.get("envelope", True), "first_match": rule == "first_match"}
    yield (model := lg.Deals(game["categories"], game["hand_sizes"], **options).dealt(scenario["deal"]))
    for event in scenario["events"]:
        yield (model := getattr(model, event["do"])(**{key: each for key, each in event.items() if key != "do"}))


@pytest.mark.parametrize(("name", "rule"), EXPLICIT)
def test_card_scenarios(name, rule):
    scenario = by_id("explicit")[name]
    assert [figures(model, scenario["formulas"]) for model in models_of(scenario, rule)] == scenario["expected"][rule]


@pytest.mark.parametrize("puzzle", SCENARIOS["puzzles"], ids=by_id("puzzles"))
def test_puzzles(puzzle):
    worlds = [dict(zip(puzzle["variables"], values, strict=True)) for values in puzzle["worlds"]]
    models = [lg.Kripke(worlds, puzzle["observes"]).at(lambda world: list(world.values()) == puzzle["actual"])]
    for formula in puzzle["announcements"]:
        models.append(models[-1].announce(formula_text(formula)))
    assert [figures(model, puzzle["formulas"]) for model in models] == puzzle["expected"]


def test_sum_and_product():
    worlds = [{"x": x, "y": y} for x in range(2, 100) for y in range(x + 1, 101 - x)]
    model = lg.Kripke(worlds, {"S": "x + y", "P": lambda world: world["x"] * world["y"]})
    for said in ["knows(S, not knows_value(P, x, y))", "knows_value(P, x, y)", "knows_value(S, x, y)"]:
        model = model.announce(said)
    assert model.worlds() == [{"x": 4, "y": 13}]


COIN = lg.Kripke([{"heads": True}, {"heads": False}], {"Ann": [], "Bob": [], "Cy": []}).at("heads")


def test_a_private_announcement_cuts_only_the_listeners_edges():
    told = COIN.tell("Ann", "heads")
    assert sorted(player for _, _, player in told.graph.edges(data="player")) == ["Bob", "Cy"]
    assert told.holds("knows(Ann, heads) and possible(Bob, not heads) and common(knows_value(Ann, heads))")
    assert told.truth("knows(Ann, heads) == heads and knows(Bob, heads) != heads").tolist() == [True, False]
    assert COIN.graph.number_of_edges() == 3


def test_an_action_model_can_hide_whether_anyone_looked():
    events = {"sees heads": "heads", "sees tails": "not heads", "does not look": "true"}
    after = COIN.update(events, {"Bob": [events], "Cy": [["sees heads", "sees tails"]]}, happened="sees heads")
    assert len(after) == 4
    assert after.holds("knows(Ann, heads) and knows(Cy, knows_value(Ann, heads)) and not knows(Cy, heads)")
    assert after.holds("possible(Bob, knows(Ann, heads)) and possible(Bob, not knows_value(Ann, heads))")


def test_formulas_nest_deeply_and_common_knowledge_is_their_limit():
    """Along a line of worlds that two players confuse in turn, each level of knowledge reaches one world further."""
    line = lg.Kripke([{"n": n} for n in range(152)], {"A": "n // 2", "B": "(n + 1) // 2"}).at("n == 0")

    def nested(depth):
        return "".join(f"knows({'AB'[level % 2]}, " for level in range(depth)) + "n < 151" + ")" * depth

    assert line.holds(nested(150))
    assert not line.holds(nested(151))
    assert not line.holds("common([A, B], n < 151)")
    assert line.holds("common([A], n < 2)")


PLAYERS = st.sampled_from("AB")
FORMULAS = st.recursive(
    st.sampled_from([["is", "p", 0], ["is", "p", 1], ["is", "q", 1]]),
    lambda inner: st.one_of(
        st.tuples(st.just("not"), inner),
        st.tuples(st.sampled_from(["and", "or", "implies"]), inner, inner),
        st.tuples(st.sampled_from("KM"), PLAYERS, inner),
        st.tuples(st.just("C"), st.just(["A", "B"]), inner),
    ),
    max_leaves=5,
)
WORLD = st.fixed_dictionaries({name: st.integers(0, top) for name, top in {"p": 1, "q": 1, "A": 3, "B": 3}.items()})


def true_on_graph(graph, node, formula):
    """The textbook definitions, edge by edge."""
    word, *parts = formula
    if word == "is":
        return graph.nodes[node]["facts"][parts[0]] == parts[1]
    if word in ("K", "M", "C"):
        own = nx.subgraph_view(graph, filter_edge=lambda _u, _v, player: player in parts[0])
        reach = nx.node_connected_component(own, node) if word == "C" else [node, *own[node]]
        return (any if word == "M" else all)(true_on_graph(graph, other, parts[1]) for other in reach)
    values = [true_on_graph(graph, node, part) for part in parts]
    return {"not": not values[0], "and": all(values), "or": any(values), "implies": values[0] <= values[-1]}[word]


@settings(max_examples=60)
@given(st.lists(WORLD, min_size=1, max_size=8), FORMULAS)
def test_formulas_agree_with_the_graph(worlds, formula):
    model = lg.Kripke(worlds, {"A": "A", "B": "B"})
    graph = model.graph
    assert model.truth(formula_text(formula)).tolist() == [true_on_graph(graph, node, formula) for node in graph]


def test_merging_stops_a_repeated_question_from_growing_the_model():
    model = lg.Deals([["a", "b", "c", "d"]], {"A": 1, "B": 2, "C": 1}, envelope=False).dealt({"A": "c", "C": "d"})
    for _ in range(6):
        model = model.show("B", "A", ["a", "b"], "a")
    merged = model.merged()
    # B holds both in 2 of the 10 deals, and A has then seen a, b or both.
    assert (len(model), len(merged)) == (8 + 2 * 2**6, 8 + 2 * 3)
    for outer, inner, card in product("ABC", "ABC", "ab"):
        for formula in (
            f"knows({outer}, knows({inner}, has(B, {card})))",
            f"possible({outer}, knows({inner}, has(B, {card})))",
        ):
            assert merged.holds(formula) == model.holds(formula)


def test_a_part_of_a_large_model_is_a_graph():
    board = lg.load("cluedo-small").board
    graph = board.part("has(A, p1) and has(A, p2) and has(B, w1) and has(B, w2) and has(envelope, p3)")
    # Four weapons for the envelope, and six ways to split the rest between C and D. A and B confuse them all.
    assert len(graph) == 24
    assert sum(player == "A" for _, _, player in graph.edges(data="player")) == 24 * 23 // 2
    assert all(facts["B"] == ["w1", "w2"] for _, facts in graph.nodes(data="facts"))


TINY = lg.Deals([["a", "b"], ["c", "d"]], {"Ann": 1, "Bob": 1}).dealt({"Ann": "a", "Bob": "c"})


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: lg.load("cluedo").board, "44,460,928,512,000 deals for a full Kripke model are too many; the limit"),
        (lambda: lg.load("cluedo-small").board.graph, "look at some of the worlds with part(FORMULA)"),
        (lambda: lg.load("cluedo-small").board.update(dict.fromkeys(map(str, range(34)), "true")), "2,056,320 worlds"),
        (lambda: TINY.holds("knows(Ann"), "cannot read the formula 'knows(Ann'"),
        (lambda: TINY.holds("know(Ann, true)"), "unknown function 'know'. Did you mean 'knows'?"),
        (lambda: TINY.holds("knows(Ann)"), "write knows(PLAYER, FORMULA)"),
        (lambda: TINY.holds("knows(Anne, true)"), "unknown player 'Anne'. Did you mean 'Ann'?"),
        (lambda: TINY.holds("knows(Ann, a)"), "not true or false; compare it with something"),
        (lambda: TINY.holds("has(Ann, a) + 1"), "join formulas with and, or, not or implies"),
        (lambda: TINY.holds("a.__class__.__name__ == 'x'"), "is no name"),
        (lambda: TINY.noshow("Ann", ["a"]), "this is false in the actual world"),
        (lambda: TINY.show("Bob", "Ann", ["a", "d"], "c"), "'c' was not asked for"),
        (lambda: TINY.announce(np.ones(3, bool)), "one truth value for each world"),
        (lambda: COIN.holds("has(Ann, heads)"), "is for models of card deals"),
        (lambda: COIN.update({"a": "heads"}, happened="b"), "unknown event 'b'"),
        (lambda: lg.Kripke([{"x": 1}, {"y": 1}], {"A": "x"}), "all with the same variables"),
        (lambda: lg.Kripke([{"x": 1}], {"A": "y"}), "unknown name in 'y'"),
        (lambda: lg.Kripke([{"x": [1]}], {"A": "x"}), "[1] cannot be a value in a world"),
        (lambda: lg.Kripke([{"x": 1}], ["A"]), "`observes` is a dict"),
        (lambda: lg.Deals(["p1", "p2"], {"A": 1, "B": 1}), "each category is a list of cards"),
        (lambda: lg.Deals([["a", "b"]], {"A": 1, "B": 1}), "add up to 2, but 1 cards are dealt"),
    ],
)
def test_errors(act, message):
    with pytest.raises(lg.LudographError, match=re.escape(message)):
        act()


def test_cards_and_owners_are_looked_up_in_comparisons():
    model = lg.Deals([["Miss Red", "p2"], ["w1", "w2"]], {"Ann": 1, "Bob": 1})

    def count(formula):
        return int(model.truth(formula).sum())

    assert len(model) == 8
    assert [count(f"knows_value(Ann, {card})") for card in ("'Miss Red'", "red")] == [
        4,
        4,
    ]  # where she holds it, or the other person
    assert [count(each) for each in ("'P2' in envelope", "p2 == ann", "p2 not in [Ann, Bob]", "p2 == w1")] == [
        4,
        2,
        4,
        2,
    ]
    assert count("envelope == [w1, p2]") == count("has(envelope, p2) and has(envelope, w1)") == 2
    for formula in ("p2 == Cy", "p3 in envelope", "knows('not Bob', p2 == Ann)", "p2 < Ann"):
        with pytest.raises(lg.LudographError):
            model.truth(formula)


def test_a_formula_is_worked_out_only_where_it_is_asked():
    model = lg.Kripke([{"a": np.int64(a), "b": b} for a in range(3) for b in range(3)], {"A": "a + 1", 20: "b"})
    assert model.announce("a != 0").truth("b % a == 0").sum() == 5
    assert model.truth("a != 0 and b / a == 1").sum() == model.truth("b / a == 1 if a != 0 else false").sum() == 2
    assert model.announce("a < 2").truth("a").sum() == 3
    with pytest.raises(lg.LudographError, match="unknown player"):
        model.truth("knows(2, a == 1)")
