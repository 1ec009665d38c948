import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from helpers import EXPECTED, HEAD, close, mean, race, value

import ludograph as lg
from ludograph.analysis.running import workers
from ludograph.design.answers.goals import Target
from ludograph.rules.edits.syntax import parse

MEANS = EXPECTED["chutes-and-ladders"]["mean_after_edit"]
SMALL = race(7, "add slide 2 5", "add slide 6 3", roll="d2", finish="pass")


def slides(game):
    return {edge.source: edge.target for edge in game.board.edges if edge.kind == "slide"}


@pytest.mark.parametrize(("goal", "best"), [("--minimize", "add slide 46 100"), ("--maximize", "add slide 94 1")])
def test_the_best_new_slide(cli, goal, best):
    found = json.loads(
        cli("suggest", "chutes-and-ladders", "--add", "slide", goal, "length.mean", "--top", 2, "--json").out
    )
    assert (found["considered"], found["best"], len(found["variants"])) == (7920, best, 2)
    assert found["variants"][0]["result"]["metrics"]["length.mean"]["value"] == close(MEANS[best])


@pytest.mark.parametrize("metric", ["length.mean", "length.mode"], ids=["updates", "solves"])
def test_every_single_edit_is_ranked_as_brute_force_ranks_it(metric):
    every = [[f"add slide {a} {b}"] for a in (1, 3, 4, 5) for b in range(1, 8) if a != b]
    for a, b in slides(SMALL).items():
        every += [[f"redirect slide {a} {b} {c}"] for c in range(1, 8) if c not in (a, b)]
        every += [[f"delete slide {a} {b}", f"add slide {c} {b}"] for c in (1, 3, 4, 5) if c != b]
        every += [[f"delete slide {a} {b}"]]
    results = {tuple(edits): lg.analyze(SMALL.edit(*edits)) for edits in every}
    endless = {edits for edits, result in results.items() if value(result, "endless")}
    found = lg.suggest(SMALL, maximize=metric, top=4).to_dict()
    assert found["considered"] == len(every)
    assert {tuple(each["edits"]) for each in found["flagged"]} == endless != set()
    ranked = sorted((value(result, metric) for edits, result in results.items() if edits not in endless), reverse=True)
    assert [each["result"]["metrics"][metric]["value"] for each in found["variants"]] == close(ranked[:4])


def test_constraints():
    found = lg.suggest(SMALL, minimize="length.mean", lock=[1, "7:7"], max_slide=1, no_chains=True, top=99)
    assert {each.name for each in found.variants} == {
        *("add slide 4 3", "add slide 4 5", "redirect slide 2 5 3", "redirect slide 6 3 5"),
        *("delete slide 2 5", "delete slide 6 3"),
        *("delete slide 2 5; add slide 4 5", "delete slide 6 3; add slide 4 3"),
    }


def test_elimination_finds_the_best_edit_and_checks_it_on_other_games():
    game = race(12, roll="d3")
    exact = lg.suggest(game, add="slide", max_slide=2, minimize="length.mean", top=1).best
    found = lg.suggest(game, add="slide", max_slide=2, minimize="length.mean", top=2, method="simulation", games=4000)
    assert found.best.edits == exact.edits
    assert found.best.result == lg.simulate(game.edit(*exact.edits), games=4000)


def test_an_endless_game_is_mended_only_by_an_edit_that_ends_it():
    game = race(6, "add slide 3 1", "add slide 4 1", "add slide 5 2", roll="d2")
    found = lg.suggest(game, delete="slide", minimize="length.mean")
    assert [(each.name, each.flag) for each in found.variants[1:]] == [
        ("delete slide 3 1", "endless"),
        ("delete slide 5 2", "endless"),
    ]
    assert found.best.name == "delete slide 4 1"


def test_other_processes_give_the_same_answer(monkeypatch):
    here = lg.suggest(SMALL, move="slide", minimize="length.mode", top=5, workers=1).to_dict()
    monkeypatch.setattr(workers, "_WORTH_PROCESSES", 0)
    started, processes = [], workers._processes
    monkeypatch.setattr(workers, "_processes", lambda count: started.append(count) or processes(count))
    assert lg.suggest(SMALL, move="slide", minimize="length.mode", top=5, workers=2).to_dict() == here
    assert started == [2, 2]  # for the candidates, and for the winners


def test_the_best_chance_of_a_one(cli):
    run = cli("tune", "ludo-solo", "--minimize", "length.mean", "--vary", "p1=0.05:0.95", "-o", "best.toml", "--json")
    (best,) = json.loads(run.out)["variants"]
    p1, length = EXPECTED["ludo-solo"]["best_p1_and_mean"]
    assert best["values"]["p1"] == pytest.approx(p1, abs=2e-6)
    assert mean("best.toml") == close(length)
    assert f"p1 = {best['values']['p1']}   # the chance of a 1" in Path("best.toml").read_text()


def test_two_targets_on_the_classic_board(tmp_path):
    targets = ["length.mean=30", "length.q90<=49"]
    found = lg.tune("chutes-and-ladders", target=targets, max_edits=3, max_slide=15, output=tmp_path / "t.toml")
    assert found.reached
    before = slides(lg.load("chutes-and-ladders"))
    changed = []
    for each in found.variants:
        game = lg.load("chutes-and-ladders").edit(*each.edits)
        result, new = lg.analyze(game), slides(game).items() - before.items()
        assert abs(value(result) - 30) <= 0.01 and value(result, "length.q90") <= 49
        assert len(each.edits) <= 3 and all(abs(a - b) <= 15 for a, b in new)
        changed.append({parse(edit).places[0] for edit in each.edits})
    assert len(changed) == 3 and all(a != b for a, b in combinations(changed, 2))
    assert lg.analyze(tmp_path / "t.toml").metrics == found.best.result.metrics
    assert lg.check(tmp_path / "t.toml").warnings == ()


def test_a_target_out_of_reach_is_called_so(cli):
    run = cli("tune", "chutes-and-ladders", "--target", "length.mean=5", "--max-edits", 1, "--add", "slide")
    assert run.status == 0
    assert "The target was not reached. The nearest of 7,920 candidates is add slide 46 100." in run.out
    assert "The mean length is 24.843, which misses 5 ± 0.01." in run.out


def test_whole_numbers_and_lists_are_varied_too():
    found = lg.tune(race(5, finish="pass"), vary={"board.squares": "2:90", "roll": [[1], [2]]}, target="length.mean=37")
    assert found.reached
    assert {"board.squares": "37", "roll": "[1]"} in [each.values for each in found.variants]


def test_seat_balance_with_values_and_edits_together():
    game = race(8, roll="d2", finish="pass", players=2)
    found = lg.tune(
        game, vary="roll=d2,d3", max_edits=1, add="slide", minimize="win.gap", target="length.mean<=9", top=1
    )
    assert [parse(edit).verb for edit in found.best.edits] == ["set", "add"]
    assert value(found.best.result, "win.gap") < value(found.base, "win.gap") / 2
    assert found.reached and value(found.best.result) <= 9


def test_simulated_values_are_checked_on_new_seeds(monkeypatch):
    from ludograph.analysis.chain.simulation import WalkSimulator

    seeds, play = [], WalkSimulator.play
    monkeypatch.setattr(WalkSimulator, "play", lambda self, seed, *rest: seeds.append(seed) or play(self, seed, *rest))
    found = lg.tune(race(20), vary="roll=d2,d6", minimize="length.mean", method="simulation", games=64, seed=7, top=1)
    assert (found.best.name, found.best.result.seed) == ("roll=d6", 7)
    assert len(set(seeds)) == 2 and seeds[-1] == 7


def test_saving_loses_nothing(cli):
    text = HEAD + (
        "# my board\n[board]\nsquares = 12  # short\nslides = [[9, 2]]\n"
        '[variants.kind]  # for children\nedits = ["redirect slide 9 2 8"]\n'
    )
    Path("mine.toml").write_bytes(text.replace("\n", "\r\n").encode())
    run = cli("tune", "mine.toml", "--delete", "slide", "--minimize", "length.mean", "--players", 3, "-o", "mine.toml")
    saved = Path("mine.toml").read_bytes().decode()
    assert saved.replace("\r\n", "\n") == HEAD + (
        "# my board\n[board]\nsquares = 12  # short\n\n[rules]\nplayers = 3\n\n"
        "# This variant no longer fits the game:\n"
        '# [variants.kind]  # for children\n# edits = ["redirect slide 9 2 8"]\n'
    )
    assert saved.count("\n") == saved.count("\r\n")
    assert Path("mine.toml.bak").read_text() == text
    assert "Its variant kind no longer fits the game" in run.out
    assert mean("mine.toml") == mean(race(12), players=3)


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("x=30", 30.009, 30.02),
        ("x == 30 +- 2", 28, 27.9),
        ("win.1=50%±1%", 0.51, 0.52),
        ("x<3", 2, 3),
        ("x>=-1", -1, -2),
    ],
)
def test_targets(text, inside, outside):
    assert [Target.read(text).is_met((number,) * 3) for number in (inside, outside)] == [True, False]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["suggest"], "there is no goal; add --minimize METRIC"),
        (["suggest", "--minimize", "length.mean", "--maximize", "length.sd"], "cannot go together"),
        (["suggest", "--minimize", "win.2"], "Seats need --players 2 or more."),
        (["suggest", "--target", "length.q90"], "target 'length.q90': write it like length.mean=30"),
        (["suggest", "--target", "win.1=50"], "win.1 is a share; write 0.5 or 50%."),
        (
            ["suggest", "--target", "length.mean=9", "--add", "ladder"],
            "unknown thing to add in a track game: 'ladder'.",
        ),
        (
            ["suggest", "--target", "length.mean=9", "--lock", "5,99"],
            "there is no square 99; squares run from 0 to 57.",
        ),
        (["suggest", "--target", "length.mean=9", "--lock", "0:57"], "the constraints leave no edit to try"),
        (["tune", "--target", "length.mean=9", "--max-edits", "0"], "max-edits is 0; use a whole number from 1"),
        (["tune", "--target", "length.mean=9", "--vary", "p2=0:1"], "unknown rule or parameter 'p2'."),
        (["tune", "--target", "length.mean=9", "-o", "best.html"], "a game is a TOML file"),
    ],
)
def test_bad_input(cli, words, message):
    run = cli(words[0], "ludo-solo", *words[1:])
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_the_bridge_that_lets_short_win_from_second_place():
    """Lehman: Short wins on the complete graph of four nodes whoever starts."""
    game = lg.load("shannon@square").edit("set cut_starts=true")
    assert not lg.suggest(game, add="bridge", target="win.1=1", agents="optimal").reached
    found = lg.tune(game, add="bridge", target="win.1=1", agents="optimal", max_edits=2)
    assert found.reached and sorted(found.best.edits) == ["add bridge a b", "add bridge s t"]


@pytest.mark.parametrize(
    "rest",
    [
        'board = { squares = 12, slides = [[9, 2]] }\nvariants.kind.edits = ["delete slide 9 2"]',
        'edits = ["set roll=d4"]  # mine\nvariants = { kind = { edits = ["delete slide 9 2"] } }\n'
        "[board]\nsquares = 12\nslides = [[9, 2]]\n[rules]\nroll = 'd8'",
        "[variants.a]\nedits = []\n[board]\nsquares = 12\nslides = [[9, 2]]\n[rules.roll]\n1 = 1 # one\n"
        '[variants.kind]\nedits = ["delete slide 9 2"]',
    ],
)
def test_a_file_of_any_layout_is_saved_as_the_game_that_was_found(tmp_path, rest):
    (tmp_path / "in.toml").write_text(HEAD + rest)
    options = {"vary": "roll=d2,d3", "delete": "slide", "max_edits": 1, "players": 2, "agents": "greedy,random"}
    found = lg.tune(tmp_path / "in.toml", minimize="length.mean", output=tmp_path / "out.toml", top=1, **options)
    saved = lg.load(tmp_path / "out.toml")
    assert found.best.edits == ["set roll=d3", "delete slide 9 2"]
    assert (mean(saved), saved.agents) == (close(mean(race(12, roll="d3"), players=2)), ["greedy", "random"])
    assert lg.check(saved).warnings == ()
    assert all(comment in saved.document.text for comment in re.findall("#.*", rest))


def test_a_game_that_meets_the_targets_is_left_alone(tmp_path):
    found = lg.tune("chutes-and-ladders", target="length.mean<=100", max_edits=1, output=tmp_path / "same.toml")
    assert (found.reached, found.best.edits, lg.load(tmp_path / "same.toml").file.edits) == (True, [], [])


def test_few_games_do_not_make_a_target_easy():
    found = lg.tune("candy-land", players=4, vary="finish=exact,pass", target="win.1=50%", method="simulation", games=9)
    assert found.reached is False


def test_a_knowledge_game_too_large_for_its_model():
    assert lg.tune("cluedo", vary="players=3:4", minimize="turns.mean", games=16).best
    assert len(lg.ablate("cluedo", games=2).variants) >= 21
