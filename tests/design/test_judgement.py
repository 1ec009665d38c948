"""True figures must not mislead: flags, headlines, and what greedy can see."""

import pytest
from helpers import ROOT, close, game_from, game_of, map_of, race, standard_errors, value
from matplotlib.figure import Figure

import ludograph as lg
from ludograph.analysis.result import Estimate
from ludograph.analysis.sampling.intervals import proportion
from ludograph.analysis.settings import Settings
from ludograph.design.studio.answering import sharpening, unpacked
from ludograph.design.studio.figures import figures
from ludograph.design.variants.parts import parts
from ludograph.design.variants.trials import Norm
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.result_report import report
from ludograph.rules.corrections import corrections

pytestmark = pytest.mark.usefixtures("quick_compiling")

FAULTS = ROOT / "tests" / "data" / "faults"
STALL, SPICE, SHORTCUT, REROLL = (
    FAULTS / f"{name}.toml" for name in ("stall", "spice-roads", "slow-shortcut", "reroll")
)
CUT = "delete track 0 1"  # nobody can leave the start


def section(found):
    return report(found).sections[0]


def flags(found):
    return {each.name: each.flag for each in found.variants}


def timed_race(**rules):
    """Ten steps with a d2 take five to ten rounds."""
    return race(10, roll="d2", finish="pass", rounds=10, **rules)


# Flags.


def test_tune_never_saves_a_game_that_stalls(tmp_path):
    found = lg.tune(STALL, target="win.gap<=3%", delete="track", max_edits=1, output=tmp_path / "out.toml")
    assert not found.reached and ((CUT,), "stalled") in found.question.flagged
    assert value(lg.analyze(tmp_path / "out.toml"), "win.any") == close(1)


@pytest.mark.parametrize("options", [{}, {"method": "simulation", "games": 200}], ids=["exact", "simulated"])
@pytest.mark.optimised
def test_every_command_flags_a_stall(options):
    compared = lg.compare(STALL, edits=CUT, **options)
    assert flags(compared) == {CUT: "stalled"} and "This variant stalls" in section(compared).warnings[-1]
    ablated = lg.ablate(STALL, each="track", **options)
    assert flags(ablated)[CUT] == "stalled" and CUT not in " ".join(section(ablated).findings)
    suggested = lg.suggest(STALL, delete="track", minimize="length.mean", top=2, **options)
    assert value(suggested.best.result, "stalled") < 0.1


def test_a_study_flags_a_stall(tmp_path):
    (tmp_path / "s.toml").write_text(f'format = 1\ngame = "{STALL.as_posix()}"\nchanges.cut = ["{CUT}"]\n')
    rows = lg.study(tmp_path / "s.toml", output=tmp_path / "out").rows()
    assert {row["flag"] for row in rows if row["variant"] == "cut"} == {"stalled"}


def test_the_studio_flags_a_stall():
    base = lg.load(STALL)
    variant = base.edit(CUT)
    parcel = next(sharpening([lambda: base, lambda: variant], Settings(), lambda *_: None))
    assert "This variant stalls" in figures(unpacked(base, variant, parcel))["warnings"][-1]


@pytest.mark.parametrize(("rules", "flag"), [({}, "drawn"), ({"score": "me.home"}, "shared")])
def test_ties_do_not_pass_for_balance(rules, flag):
    found = lg.sweep(timed_race(players=2, **rules), "rounds=2,10", target="win.gap<=3%")
    assert value(found.variants[0].result, "win.gap") == close(0)
    assert flags(found) == {"rounds=2": flag, "rounds=10": ""}
    assert not found.reached and found.best.name == "rounds=10"
    assert "100.0% of games, against 0% in the base" in section(found).warnings[0]


@pytest.mark.parametrize("rules", [{"players": 1}, {"players": 2, "cooperative": True}], ids=["solo", "team"])
def test_a_harder_game_is_fair_as_long_as_it_can_be_won(rules):
    found = lg.sweep(timed_race(**rules), "rounds=4,5,10", minimize="length.mean")
    assert value(found.variants[1].result, "win.any") == close(0.5 ** (5 * rules["players"]))
    assert flags(found) == {"rounds=4": "lost", "rounds=5": "", "rounds=10": ""} and found.best.name == "rounds=5"


def sampled(games, **counts):
    metrics = {name: proportion(counts.get(name, 0), games) for name in ("stalled", "draw", "capped")}
    return lg.Result(game=lg.load(STALL), method="simulation", games=games, metrics=metrics)


@pytest.mark.parametrize(
    ("base", "variant", "flag"),
    [
        (sampled(5000), sampled(64, stalled=5, draw=5), ""),  # a true 4% gives five or more in one stage of nine
        (sampled(5000), sampled(64, stalled=20, draw=20), "stalled"),
        (sampled(8), sampled(8, draw=4), ""),
        (sampled(5000), sampled(5000, capped=1), ""),
        (sampled(5000), sampled(5000, capped=50), "capped"),
        (sampled(5000, draw=2500), sampled(5000, draw=3000), ""),
        (sampled(5000, draw=2500), sampled(5000, draw=4900), "drawn"),
        (sampled(5000, stalled=1500), sampled(5000, stalled=5000), ""),  # it is scored, and a usual way to end
        (sampled(5000, stalled=1500, draw=1500), sampled(5000, stalled=5000, draw=5000), "stalled"),
    ],
)
def test_a_flag_needs_far_more_than_the_base_and_than_noise(base, variant, flag):
    assert Norm.of(base).flag(variant) == flag


# Headlines.


def test_an_unfair_seat_leads_the_headline():
    result = lg.simulate(SPICE, agents="greedy", games=300)
    first = section(result).findings[0]
    assert value(result, "win.2") > 0.6 and first.startswith("Seat 2 wins most") and "seat 3 least" in first


def test_the_worst_problem_leads():
    # With two rounds for four steps, only 2 and 2 gets home: 1/4 for the first seat, and 3/16 for the second.
    findings = section(lg.analyze(race(4, roll="d2", finish="pass", rounds=2, players=2))).findings
    assert findings[0] == "56.2% of games are drawn."
    assert findings[-1] == "Seat 1 wins most, 25.0% of games, and seat 2 least, 18.8%."


def test_a_gap_within_noise_is_called_so():
    findings = section(lg.simulate("chutes-and-ladders", players=3, games=100)).findings
    assert findings[0].startswith("A game lasts") and findings[-1].endswith("the gap is within noise.")


def test_the_largest_change_leads():
    findings = section(lg.compare("ludo", edits="add slide 2 20", games=1000)).findings
    assert findings[0].startswith("Seat 2's share of wins changes most") and findings[1].startswith("Games get")


def test_other_numbers_of_players_are_compared_in_one_unit():
    # Each step takes a turn, so one player needs 5 turns, and of three the first is home after 13.
    found = lg.compare(race(5, roll=[1]), edits="set players=3")
    told = section(found)
    assert told.findings == ["Counting the turns of all players, games get 8.0 turns longer (5.0 -> 13.0)."]
    assert told.tables[0].header[0] == "Lengths in turns of all players"
    assert told.tables[0].rows[0] == ["Mean length", "5.00", "13.00", "+8.00"]
    assert [each["metric"] for each in figures(found)["headlines"]] == ["turns.mean"]


def test_a_sweep_tells_of_each_metric_and_draws_it():
    found = lg.sweep(race(5, roll=[1]), "players=2:4", report_on=["turns.mean", "length.mean", "win.*"])
    told = section(found)
    assert told.findings == [
        "The mean of all players' turns is lowest with players=2: 9.00, and highest with players=4: 17.00.",
        "The mean length is 5.00 rounds in every row.",
    ]
    names = ["Mean turns of all players", "Mean length in rounds", "Seats' shares of wins"]
    assert [plot.sketch.partition(" by ")[0] for plot in told.plots] == names
    sheet = Figure()
    lg.plot(found, ax=sheet.add_subplot())
    assert [ax.get_ylabel() for ax in sheet.axes] == names
    assert list(sheet.axes[0].lines[0].get_ydata()) == close([9, 13, 17])


def test_a_grid_draws_each_seat():
    found = lg.sweep(race(5, players=2), "roll=d2,d3", "finish=pass,exact", report_on="win.*")
    assert [plot.title for plot in section(found).plots] == [f"Seat {n} wins by roll and finish" for n in (1, 2)]


def test_rows_that_cannot_be_told_apart_are_both_named():
    found = lg.sweep(race(20), "finish=pass,exact", "seconds_per_turn=1,2", method="simulation", games=200)
    rivals = "finish=pass, seconds_per_turn=1 from finish=pass, seconds_per_turn=2"
    assert f"In the mean length, these games cannot tell {rivals}; more --games may." in section(found).findings


@pytest.mark.parametrize(
    ("metric", "estimate", "text"),
    [
        ("length.min", Estimate(10, 1, 10), "10 seen, maybe fewer"),
        ("length.min", Estimate(10, 10, 10), "10"),
        ("length.median", Estimate(13, 12, 13), "13 (or 12)"),
        ("length.mode", Estimate(13, 13, 17), "13 (or up to 17)"),
        ("length.q99", Estimate(40, 35, None), "40 (maybe more)"),
        ("length.q90", Estimate(40, 38, 41), "40 (38 to 41)"),
        ("win.gap", Estimate(0.04, 0, 0.09), "4% (at most 9)"),
        ("win.any", Estimate(1, 0.96, 1), "100% (at least 96)"),
    ],
)
def test_doubt_is_put_in_words(metric, estimate, text):
    assert write(metric, estimate) == text


def test_the_chance_of_having_finished_is_shown(cli):
    assert "finished after 4 turns is 0.0098%, or about 1 in 10,000." in cli("analyze", "candy-land", "--after", 4).out
    game = race(4, roll="d2", finish="pass")
    assert section(lg.analyze(game, after=2)).findings[0].endswith("finished after 2 turns is 25.00%.")
    assert section(lg.compare(game, edits="set roll=[2]", after=2)).findings[-1].endswith("25.00% -> 100.00%.")


def test_what_only_guides_agents_or_is_only_reported_is_no_rule():
    assert [str(edit) for edit in parts(lg.load(SPICE), "rule")] == ["set score=none", "set tie_break=none"]
    team = timed_race(players=2, cooperative=True, score="-me.to_go")
    assert "set score=none" not in map(str, parts(team, "rule"))


# Greedy.


def fork(effect, *, short=2, **rules):
    """Step by step: 0, 1, 2, 3, 4, 5, or by way of a square with this effect, which saves so many steps."""
    board = {"squares": 5, "track": [[0, "a"], ["a", 2 + short]]}
    rules = {"roll": [1], "finish": "pass", "forks": "choose", "agents": "greedy"} | rules
    return game_of(board=board, squares={"a": {"effect": effect}}, rules=rules)


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(
    ("effect", "rounds"),
    [
        ({"lose_turns": 1}, 4),
        ({"lose_turns": 3}, 5),
        ({"hold": {"until": 1}}, 3),
        ({"hold": {"until": 6, "tries": 2}}, 4),
        ({"hold": {"until": 6, "tries": 4}}, 5),
        ({"trap": True}, 5),
    ],
)
def test_greedy_takes_a_shortcut_only_if_it_pays(effect, rounds, players):
    assert value(lg.analyze(fork(effect, players=players))) == close(rounds)


def test_a_lost_turn_costs_a_mean_throw():
    """The shortcut saves 3 steps, and a throw makes 2."""
    track = [[0, "a"], ["a", "b"], ["b", 6]]
    rules = {"roll": [2], "finish": "pass", "forks": "choose", "agents": "greedy"}
    for lost, rounds in ((1, 1 + 1 + 3), (2, 6)):
        game = game_of(
            board={"squares": 11, "track": track}, squares={"a": {}, "b": {"effect": {"lose_turns": lost}}}, rules=rules
        )
        assert value(lg.analyze(game)) == close(rounds)


def test_greedy_beats_random_on_a_slow_shortcut():
    options = {"agents": "greedy,random", "rotate": True}
    exact = value(lg.analyze(SHORTCUT, **options), "agents.greedy.win")
    assert exact > 0.65
    assert standard_errors(lg.simulate(SHORTCUT, games=4000, **options).metrics["agents.greedy.win"], exact) < 4


def test_lost_turns_break_ties_in_a_standing_and_a_word_counts_them():
    assert value(lg.analyze(fork({"lose_turns": 3}, short=0, standing="-me.to_go"))) == close(5)
    assert value(lg.analyze(fork({"lose_turns": 3}, standing="-me.to_go"))) == close(6)
    assert value(lg.analyze(fork({"lose_turns": 3}, standing="-me.to_go - me.turns_to_lose"))) == close(5)


def test_lost_turns_leave_the_standings_alone():
    position = fork({"lose_turns": 3}, players=2).start()
    position = position.play(position.moves[0])
    assert sorted(position.play(move).standings[1] for move in position.moves) == [3 - 4, 3 - 2]  # steps to go


@pytest.mark.parametrize("luck", ['dice = "d2"', 'dice = "d1000"', "then = \"a = throw('d6') + throw('d4')\""])
def test_idle_dice_change_nothing_for_greedy(luck):
    text = REROLL.read_text().replace("[rules]", "[rules]\nplayers = 1")
    games = [game_from(text.replace('dice = "d2"', each)) for each in (luck, "")]
    if "1000" in luck:  # too many chances to solve
        idle, plain = lg.simulate(games[0], agents="greedy", games=100), lg.analyze(games[1], agents="greedy")
        assert standard_errors(idle.metrics["length.mean"], value(plain)) < 4
    else:
        idle, plain = (lg.analyze(game, agents="greedy") for game in games)
        assert value(idle) == close(value(plain))
    assert value(lg.simulate(games[0], agents="greedy", games=20), "actions.redo") > 1


@pytest.mark.parametrize(("sure", "takes_it"), [(4, False), (5, True)])
def test_greedy_weighs_the_dice_of_the_next_move(sure, takes_it):
    """After `wait` comes a throw, and then a gamble that gives 2d2 + 1.5 = 4.5 on average."""
    game = map_of(
        f"""
        counters.points = {{ of = "player", max = 9 }}
        actions.sure = {{ when = "waited == 0", do = "me.points = {sure}" }}
        actions.wait = {{ when = "waited == 0", do = "waited = 1; again()" }}
        actions.gamble = {{ when = "waited == 1", dice = "2d2", do = "me.points = roll + throw('d2')" }}
        counters.waited = {{ max = 1 }}
        endings.over.when = "me.points > 0"
        rules = {{ players = 1, roll = "d3", score = "me.points" }}
        """
    )
    assert value(lg.analyze(game, agents="greedy"), "score.total") == close(sure if takes_it else 4.5)


def test_only_greedy_games_with_delays_or_chance_are_played_again():
    def touched(game, agents):
        return corrections(lg.load(game).seated(2, agents))

    assert touched(SHORTCUT, "greedy,random") == ["greedy weighs delays"]
    assert touched(REROLL, "Greedy") == ["greedy settles chance"]
    assert touched(SHORTCUT, "random") == touched(REROLL, "mcts:4") == []
    assert [name for name in ("ur", "ludo", "hex", "candy-land") if touched(name, "greedy")] == []
