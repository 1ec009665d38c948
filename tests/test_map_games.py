"""The built-in map games against figures that were found without this engine."""

import json
from collections import Counter

import pytest
from engines import played_in_both, sequences
from helpers import ROOT, built_in, close, shared, standard_errors, value, with_variants

import ludograph as lg

KNOWN = json.loads((ROOT / "tests" / "data" / "shangri-la.json").read_text())
CANALS = ROOT / "examples" / "canals.toml"
# Turns, total score and the share of stalls, for four random players.
VARIANTS = {
    "last-bridge": (139.3, 83.8, 0),
    "one-way": (154.1, 87.2, 0),
    "contract": (81.4, 12.2, 0),
    "contract-bank": (81.1, 56.0, 0),
    "ropes": (200.1, 89.4, 0.008),
    "trodden": (285.3, 91.0, 0.93),
    "trodden-clock": (128.7, 78.1, 0),
}


def test_the_map_is_the_published_one():
    arcs = {(u, v) for u, v in lg.load("shangri-la@one-way").edit("set guilds=1").board.graph.edges()}
    assert arcs == set(map(tuple, KNOWN["one_way_bridges"]))
    assert {frozenset(arc) for arc in arcs} == set(map(frozenset, KNOWN["bridges"]))
    shape, known = lg.check(lg.load("shangri-la").edit("set guilds=7")).structure, KNOWN["structure"]
    assert [shape["degrees"][str(site)] for site in range(13)] == known["degrees"]
    assert (shape["diameter"], len(shape["smallest_cut"]), shape["symmetries"]) == (4, known["connectivity"], 1)


@pytest.mark.parametrize("name", ["triangle_2p", "diamond_2p", "diamond_3p", "real_4p", "real_3p"])
def test_shangri_la_has_the_known_move_sequences(name):
    case, game = KNOWN["move_sequences"][name], lg.load("shangri-la").seated(int(name[-2]))
    if "bridges" in case:
        sites = max(map(max, case["bridges"])) + 1
        spare = " ".join(f"sites.{site}=none" for site in range(2, 13))
        game = game.edit(
            f"set guilds=2 tiles=3 {spare} board.sites={sites} board.bridges={json.dumps(case['bridges'])}"
        )
    counts = [count for count in case["counts"] if count < 4_000_000]  # the rest take too long for every run
    assert sequences(game, len(counts)) == counts


def test_hex_and_morris_have_the_known_move_sequences():
    assert sequences(lg.load("hex").edit("set size=3"), 9) == [9, 72, 504, 3024, 15120, 54720, 146880, 207360, 120960]
    assert sequences(lg.load("morris"), 5) == [24, 552, 12144, 255024, 5140800]


@pytest.mark.parametrize("players", [3, 4])
def test_random_shangri_la_has_the_known_figures(players):
    known, result = (
        KNOWN["random_play_200000_games"][str(players)],
        lg.simulate("shangri-la", players=players, games=20_000),
    )
    for metric in ("turns.mean", "turns.sd", "legal_moves.mean", "score.total"):
        assert standard_errors(result.metrics[metric], known[metric], known[metric] / 2000) < 4, metric
    for seat, share in enumerate(known["win"], 1):
        assert standard_errors(result.metrics[f"win.{seat}"], share, 0.001) < 4
    assert value(result, "actions.journey") == pytest.approx(22 if players == 4 else 19, abs=0.01)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_has_the_known_figures(variant):
    (turns, score, stalled), result = VARIANTS[variant], lg.simulate(shared(f"shangri-la@{variant}"), games=3000)
    assert (value(result, "turns.mean"), value(result, "score.total")) == pytest.approx((turns, score), rel=0.01)
    assert value(result, "stalled") == pytest.approx(stalled, abs=0.02 if stalled else 0.001)


@pytest.mark.parametrize("name", [*with_variants(built_in("map")), *with_variants([str(CANALS)])])
def test_both_forms_agree(name):
    game = shared(name).edit(*["set size=5"] * (name == "hex"))
    for seed, players in enumerate([3, 4] if name.startswith("shangri-la") else [game.players] * 2):
        *_, last = played_in_both(game.seated(players), seed)
        assert last.over


@pytest.mark.parametrize("name", with_variants(["shangri-la"]))
def test_tiles_are_conserved_and_a_filled_slot_never_empties(name):
    filled = set()
    for position in played_in_both(lg.load(name).edit("set guilds=3"), seed=5):
        graph, tiles = position.graph, Counter()
        for _, slot in graph.nodes(data=True):
            tiles[slot["owner"]] += slot["height"]
        for seat in range(1, 5):
            assert tiles[seat] + sum(graph.graph["supply"][seat]) + graph.graph["aside"][seat] == 3 * 6
        assert all(graph.nodes[slot]["height"] in (1, 2) for slot in filled if slot in graph)
        filled = {slot for slot, height in graph.nodes(data="height") if height}


@pytest.mark.parametrize(
    ("name", "short_wins"), [("shannon@square", [0, 0]), ("shannon", [1, 0]), ("shannon@complete", [1, 1])]
)
def test_the_switching_game_has_the_known_results(name, short_wins):
    games = [lg.load(name).edit(f"set cut_starts={flag}") for flag in ("false", "true")]
    for method in ("exact", "simulation"):
        found = [value(lg.analyze(game, agents="optimal", method=method, games=200), "win.1") for game in games]
        assert found == close(short_wins)


def test_small_hex_has_the_known_results():
    game = lg.load("hex").edit("set size=3")
    result = lg.analyze(game)
    assert (result.method, value(result, "win.1"), value(result, "turns.mean")) == (
        "exact",
        close(2 / 3),
        close(160 / 21),
    )
    assert value(lg.analyze(game, agents="optimal"), "win.1") == close(1)
    # The short diagonal and its two neighbours in the middle row win, as is well known.
    winning = {move.chosen["site"] for move, chance in lg.move_values(game.start()).items() if chance > 0.5}
    assert winning == {"2,0", "0,1", "1,1", "2,1", "0,2"}


def test_search_beats_random_players():
    result = lg.simulate("shangri-la", agents="mcts:256,random,random,random", rotate=True, games=48)
    assert value(result, "agents.mcts:256.win") >= 0.88


def test_more_search_beats_less():
    result = lg.simulate(lg.load("hex").edit("set size=5"), skill=True, games=128)
    assert all(result.metrics[f"skill.ladder.mcts:{n}"].low > 0.5 for n in (16, 64, 256))
    assert value(result, "skill.over_random") > 0.95
    assert value(result, "skill.depth") == close(
        sum(2 * value(result, f"skill.ladder.mcts:{n}") - 1 for n in (16, 64, 256))
    )


def test_the_comparison_says_what_breaks(cli):
    words = ["--variant", "one-way", "--variant", "contract", "--variant", "trodden", "--games", 500]
    said = cli("compare", "shangri-la", *words).out
    one_way, contract, trodden = (said.split(f"\n{name}: ")[1].split("Lengths in")[0] for name in words[1:6:2])
    assert "This ruins the scoring" in contract and "seldom reaches its ending" in trodden
    assert "ruins" not in one_way + trodden and "seldom" not in one_way + contract


def test_the_route_game_plays_on_another_map():
    towns = " ".join(f"sites.{name}=none" for name in lg.load(CANALS).file.sites)
    game = lg.load(CANALS).edit(f"set {towns} board.bridges=[] board.grid=[3,3]")
    result = lg.simulate(game, games=200)
    assert (value(result, "actions.dig"), value(result, "endings.all-dug")) == (12, 1)
