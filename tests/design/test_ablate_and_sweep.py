import itertools
import pickle
import random

import pytest
from helpers import EXPECTED, close, game_of, mean, race, standard_errors, value

import ludograph as lg
from ludograph.analysis.chain.simulation import WalkSimulator
from ludograph.design.variants.factors import read_factors
from ludograph.design.variants.parts import removals
from ludograph.design.views.text.result_report import report

CHUTES = EXPECTED["chutes-and-ladders"]
BASE = CHUTES["length_by_finish"]["exact"]["mean"]


def told(found):
    section = report(found).sections[0]
    return " ".join([*section.findings, *section.warnings])


def test_every_slide_of_the_classic_board():
    found = lg.ablate("chutes-and-ladders", each="slide")
    known = {edit: after for edit, after in CHUTES["mean_after_edit"].items() if edit.startswith("delete")}
    assert {each.name: value(each.result) for each in found.variants} == close(known)
    assert [each.name for each in found.variants] == sorted(known, key=lambda edit: -abs(known[edit] - BASE))
    assert "The slide from 56 leads backwards, yet games are longer without it (39.23 -> 39.24)." in told(found)


def test_each_kind_of_part_is_an_edit_that_can_be_typed():
    game = game_of(
        board={"squares": 9, "slides": [{"from": 2, "to": 5, "weight": w} for w in (1, 3)]},
        squares={"4": {"effect": {"draw": "my luck"}}},
        decks={"my luck": {"put_back": True, "cards": {"on": {"move": 2}, "back": {"move": -1}}}},
        rules={"roll": "d3", "finish": "bounce", "chain_slides": False, "players": 2},
    )
    found = lg.ablate(game)
    assert {each.name for each in found.variants} == {
        *("delete slide 2 5 #1", "delete slide 2 5 #2", "delete effect 4", "set finish=none"),
        *('delete card "my luck" on', 'delete card "my luck" back'),
    }
    assert [value(each.result) for each in found.variants] == [mean(game.edit(*each.edits)) for each in found.variants]
    assert lg.ablate(game, each="slide", pairs=True).variants[-1].result.game.board.graph.number_of_edges() == 9
    assert len(lg.ablate(game, each="square").variants) == 8


@pytest.mark.parametrize("method", ["exact", "simulation"])
def test_pairs_have_their_interaction(method):
    game = race(12, "add slide 2 9", "add slide 10 1", roll="d3")
    *_, pair = lg.ablate(game, pairs=True, method=method, games=20_000).variants
    a, b = "delete slide 2 9", "delete slide 10 1"
    truth = mean(game.edit(a, b)) - mean(game.edit(a)) - mean(game.edit(b)) + mean(game)
    assert pair.edits == [a, b]
    assert abs(truth) > 10 * pair.interaction["length.mean"].error
    assert standard_errors(pair.interaction["length.mean"], truth) < 3


def test_a_loop_is_ranked_by_the_share_that_changes_most():
    found = lg.ablate("monopoly", each="effect")
    assert found.variants[0].name == "delete effect 30"
    assert "The share of throws on square jail changes most with delete effect 30: 9.4% -> 3.3%." in told(found)


@pytest.mark.parametrize("method", ["exact", "simulation"])
def test_a_variant_that_fails_or_never_ends_is_one_marked_row(method):
    found = lg.sweep(race(9), "roll=d0,[2],d3,[9,10,11,12]", method=method, games=500, maximize="length.mean")
    assert [each.flag for each in found.variants] == ["failed", "endless", "", ""]
    assert found.best.name == "roll=d3"
    failed = found.to_dict()["variants"][0]
    assert (failed["result"]["edits"], failed["change"]["length.mean"]["value"]) == (["set roll=d0"], None)
    assert "roll=d0 fails: " in told(found)
    assert "roll=[2] never ends: a pawn can come to rest on " in told(found)


def test_a_variant_that_fails_in_play_leaves_the_others_as_they_were(monkeypatch):
    sound = lg.sweep(race(9), "roll=d3", method="simulation", games=9000)
    play = WalkSimulator.play

    def fragile(self, seed, games, stop):
        if self._game.edits == ["set roll=d2"] and games.start > 5000:
            raise lg.LudographError("a rule divides by zero.")
        return play(self, seed, games, stop)

    monkeypatch.setattr(WalkSimulator, "play", fragile)
    broken, other = lg.sweep(race(9), "roll=d2,d3", method="simulation", games=9000).variants
    assert (broken.flag, broken.result.warnings) == ("failed", ("a rule divides by zero.",))
    assert other.result == sound.variants[0].result


def test_games_that_reach_the_cap_are_never_best():
    found = lg.sweep(race(30), "roll=d2,d6", method="simulation", games=300, max_rounds=21, maximize="length.median")
    assert ([each.flag for each in found.variants], found.best.name) == (["capped", ""], "roll=d6")


def test_the_best_loaded_die():
    found = lg.sweep("ludo-solo", "p1=0.05:0.95:0.05")
    means = {each.values["p1"]: value(each.result) for each in found.variants}
    assert means == close(EXPECTED["ludo-solo"]["mean_by_p1"])
    assert (found.best.edits, found.to_dict()["variants"][5]["values"]) == (["set p1=0.3"], {"p1": 0.3})
    assert told(found).startswith("The mean length is lowest with p1=0.3: 25.39, and highest with p1=0.95:")


def test_a_grid_over_dice_and_player_counts():
    found = lg.sweep("chutes-and-ladders", "roll=d5:d6", {"players": range(1, 4)}, target="win.gap<=1.7%")
    assert [tuple(each.values.values()) for each in found.variants] == list(itertools.product(["d5", "d6"], "123"))
    assert value(found.variants[0].result) == close(CHUTES["mean_by_spinner_size"]["5"])
    wins = CHUTES["by_players"]["3"]["win"]
    assert value(found.variants[5].result, "win.gap") == close(wins[0] - wins[2])
    assert [each.meets for each in found.variants[3:]] == [False, True, False]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("p=0.1:0.3:0.1", ["0.1", "0.2", "0.3"]),
        ("p=0:1:0.4", ["0", "0.4", "0.8", "1"]),
        ("p=3:1", ["3", "2", "1"]),
        ("p=1/6:1/2:1/6", ["1/6", "1/3", "0.5"]),
        ("p = 1, 5:6 ,1", ["1", "5", "6"]),
        ("roll=2d4:2d8:2,[1, 2]", ["2d4", "2d6", "2d8", "[1, 2]"]),
        ('agents=mcts:8,"greedy,random"', ["mcts:8", '"greedy,random"']),
    ],
)
def test_values(text, values):
    assert read_factors(text)[0].values == values


def test_false_findings_are_no_more_frequent_than_stated():
    """Each variant deals the same cards from a pile in another order, so only its luck differs."""
    cards = [(f"c{n}", {"move": n}) for n in range(1, 10)]
    decks = {f"p{at}": {"cards": dict(random.Random(at).sample(cards, 9))} for at in range(8)}
    game = game_of(board={"squares": 14}, rules={"roll": "p0", "finish": "pass"}, decks=decks)
    alarms = uncorrected = 0
    for seed in range(40):
        options = {"report_on": "length.mean", "method": "simulation", "games": 16, "seed": seed, "workers": 1}
        changes = [each.change["length.mean"] for each in lg.sweep(game, {"roll": list(decks)[1:]}, **options).variants]
        alarms += any(not each.low <= 0 <= each.high for each in changes)
        uncorrected += any(abs(each.value) > each.error * 2.131 / 3.112 for each in changes)  # t at 5% and at 5% / 7
    assert alarms <= 4 < uncorrected  # 5% of 40 is 2, and more than 4 has a chance of 5%; a benchmark has more seeds


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["ablate", "ludo-solo", "--each", "slide"], "Ludo, one pawn has no slide to remove; the choices are rule,"),
        (["ablate", "ludo-solo", "--each", "rules"], "unknown kind of part 'rules'. Did you mean 'rule'?"),
        (
            ["ablate", "ludo-solo", "--metric", "lenght.mean"],
            "unknown metric 'lenght.mean'. Did you mean 'length.mean'?",
        ),
        (["sweep", "ludo-solo", "p1"], "'p1': write KEY=A,B,C or KEY=FROM:TO:STEP"),
        (["sweep", "ludo-solo", "p1=0.1:0.9"], "the range 0.1:0.9 needs a step; write it like 0.1:0.9:0.08."),
        (["sweep", "ludo-solo", "p1=0:1:0"], "has a step of zero"),
        (["sweep", "ludo-solo", "p1=0:1:1e-9"], "1,000,000,001 values are too many"),
        (["sweep", "ludo-solo", "p1=1..3"], "cannot read the range '1..3'"),
        (["sweep", "ludo-solo", "p1=0.1,"], "p1 lacks a value"),
        (["sweep", "ludo-solo", "p1=0.1", "p1=0.2"], "p1 is given twice"),
        (["sweep", "ludo-solo", "p2=0.1,0.2"], "unknown rule or parameter 'p2'."),
    ],
)
def test_bad_input(cli, words, message):
    run = cli(*words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_the_bridges_and_actions_of_a_map():
    """Short, who starts, wins the switching game on this board, and loses it without any one of its five edges."""
    found = lg.ablate("shannon", each=["bridge", "action"], agents="optimal", report_on="win.1")
    assert {each.name: each.change["win.1"].value for each in found.variants} == close(
        {f"delete bridge {ends}": -1 for ends in ("s a", "s b", "a t", "b t", "a b")}
        | {"delete action short": -1, "delete action cut": 0}
    )


def test_a_bridge_of_a_layered_map_is_one_part():
    bridges = removals(lg.load("shangri-la"), "bridge")
    assert len(bridges) == 23
    assert lg.load("shangri-la").edit(str(bridges[0])).board.graph.number_of_edges() == 22 * 7 * 2


def test_a_metric_that_only_the_variants_have():
    found = lg.sweep(race(4, roll=[1]), "seconds_per_turn=15,30", target="minutes.mean=2")
    assert (found.best.name, found.reached) == ("seconds_per_turn=30", True)
    assert "The targets are met with seconds_per_turn=30." in told(found)


def test_the_parts_of_a_knowledge_game():
    found = removals(lg.load("cluedo-small@first-match"))
    cards = [f"delete card persons p{n}" for n in range(1, 5)] + [f"delete card weapons w{n}" for n in range(1, 7)]
    assert [*map(str, found)] == [*cards, "set show=none"]


@pytest.mark.parametrize("name", ["chutes-and-ladders", "candy-land", "monopoly"])
def test_a_game_that_is_made_from_its_parent_is_the_one_that_its_file_gives(name):
    game = lg.load(name)
    first, second = game.board.names[6], game.board.names[11]
    for edits in ([f"add slide {second} {first}"], [f"delete square {first}"], [f"set square {first} effect.move=2"]):
        edited = game.edit(*edits)
        afresh = pickle.loads(pickle.dumps(edited))
        assert (edited.board.nodes, edited.board.edges) == (afresh.board.nodes, afresh.board.edges)
        assert lg.analyze(edited) == lg.analyze(afresh)
