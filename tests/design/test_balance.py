"""`balance` finds the flaws that are planted, and no others."""

import csv
import json
import math
import pickle
import shlex
from pathlib import Path

import pytest
from helpers import ROOT, close, game_of, map_of, standard_errors

import ludograph as lg
from ludograph.design.findings.course import steady_luck

FAIR = ROOT / "tests" / "data" / "games" / "fair.toml"
SPICE = ROOT / "tests" / "data" / "faults" / "spice-roads.toml"
GAMES = 600
# Both throw at once, so no seat is favoured.
DICE = """
[counters]
points = { of = "player", max = 999 }
%s
[actions.work]
do = 'me.points += throw("d20")'
[endings.done]
when = "turns == 12"
[rules]
score = "me.points"
"""


def named(found):
    return [(each.kind, each.subject) for each in found.findings]


def headlines(found):
    return [each.headline for each in found.findings]


@pytest.mark.parametrize(
    ("variant", "flaw"),
    [
        ("useless-action", ("dead", "actions.rest")),
        ("overpowered-card", ("dominant", "cards.wares.drum")),
        ("rich-seat", ("seat", "seat.2")),
        ("toll-road", ("dead", "edges.4.toll")),
        ("snowball", ("runaway", "")),
    ],
)
def test_a_planted_flaw_leads_in_nine_seeds_of_ten(variant, flaw):
    game = lg.load(FAIR).variant(variant)
    assert sum(named(lg.balance(game, games=GAMES, seed=seed, workers=1))[:1] == [flaw] for seed in range(10)) >= 9


@pytest.mark.parametrize("cards", [4, 150])
def test_a_sound_game_has_a_finding_in_at_most_one_seed_of_twenty(cards):
    more = (f"set decks.wares.cards.c{number}={{ cost = 2, worth = 3 }}" for number in range(cards - 4))
    game = lg.load(FAIR).edit(*more)
    assert sum(bool(lg.balance(game, games=300, seed=seed, workers=1).findings) for seed in range(20)) <= 1


def test_a_difference_too_small_to_matter_is_none():
    game = map_of(DICE % "").edit("set counters.points.start=[1, 0]")
    found = lg.balance(game, games=40_000)
    assert found.metrics["win.1"].low > 0.51 and not found.findings and not found.doubts


def test_a_card_that_only_the_leader_gets_is_not_called_strong():
    found = lg.balance(lg.load(FAIR).variant("trophy"), games=2_000)
    (cup,) = (each for each in found.choices if each.part.subject == "cards.trophies.cup")
    assert cup.rate.low > 0.9 and cup.takers_win.low > 0.6
    assert not found.findings
    without = lg.simulate(found.game, agents="greedy without cup,greedy", rotate=True, games=2_000)
    assert standard_errors(without.metrics["agents.greedy without cup.win"], 1 / 2) < 4


def test_spice_roads_leads_with_the_seat_that_wins(cli):
    run = cli("balance", SPICE, "--games", 1000)
    assert "1. Seat 2 is favoured with 3 players." in run.out and "Seat 2 starts with power = 2." in run.out
    assert "(3 players, greedy, 1,000 games)" in run.out


def test_each_command_gives_the_figure_of_its_finding(cli):
    (finding,) = lg.balance(lg.load(FAIR).variant("overpowered-card"), games=GAMES, seed=3).findings
    closer = json.loads(cli(*shlex.split(finding.command)[1:], "--json").out)["metrics"]
    assert 0.5 - closer["agents.greedy without cards.wares.drum.win"]["value"] == close(finding.size.value)


def test_a_role_is_held_against_its_seat():
    roles = """
    [decks.roles.cards]
    king = { bonus = 1000 }
    cook = { bonus = 0 }
    page = { bonus = 0 }
    [zones]
    role = { of = "player" }
    """
    edits = [
        'set set_up="for player in players: deal(roles, player.role)"',
        'set score="me.points + first(me.role).bonus"',
    ]
    found = lg.balance(map_of(DICE % roles).edit(*edits), games=GAMES)
    assert named(found) == [("role", "cards.roles.king"), ("runaway", "")]  # the king's score gives the winner away
    assert found.holders["cards.roles.king"].value == 1
    assert standard_errors(found.holders["cards.roles.cook"], 1 / 4) < 4  # it ties with the page half the time


def test_a_hand_that_is_played_out_is_no_role():
    found = lg.balance(ROOT / "examples" / "towpath.toml", agents="keeper", players=3, games=120)
    assert not found.holders and [each.game.players for each in found.seatings] == [3, 3]


def test_a_start_that_is_thrown():
    game = map_of(DICE % 'rich = { of = "player", holds = "flag" }')
    edits = [
        """set set_up='for player in players: player.rich = throw("d3") == 1'""",
        'set score="me.points + 99 * me.rich"',
    ]
    assert headlines(lg.balance(game.edit(*edits), games=GAMES))[0] == "To start with rich = true is an advantage."


def test_each_number_of_players_is_asked_about():
    game = map_of(DICE % "").edit("set for_players=[2, 4]", "set counters.points.start=[0, 0, 99]")
    found = lg.balance(game, games=GAMES)
    assert [(each.kind, each.subject, each.players) for each in found.findings] == [
        ("broken", "", 2),
        ("seat", "seat.3", 3),
    ]
    assert "cannot be played with 4 players" in found.findings[0].text
    assert not lg.balance(game, games=GAMES, players=2).findings


def test_a_card_that_chance_gives_and_that_decides_the_game():
    deck = "[decks.fate.cards]\nboon = { gain = 500 }\ndust = { count = 40, gain = 0 }\nash = { count = 40, gain = 1 }"
    game = map_of(DICE % deck).edit("""set actions.work.then="me.points += draw(fate).gain\"""")
    assert named(lg.balance(game, games=2_000)) == [("luck", "cards.fate.boon")]


HANDS = """
[counters]
hand = { of = "player", max = 2, seen_by = "owner" }
[actions.rock]
do = "me.hand = 0"
[actions.paper]
do = "me.hand = 1"
[actions.scissors]
do = "me.hand = 2"
[endings.shown]
when = "turns == 2"
winners = "(me.hand - me.next.hand) % 3 != 2"
[strategies.stone]
prefer = ["rock"]
[strategies.sheet]
prefer = ["paper"]
"""


def test_a_strategy_that_beats_all_and_a_circle():
    found = lg.balance(map_of(HANDS), games=GAMES, agents="random")
    assert named(found) == [("strategy", "strategies.sheet")]
    table = {(each.agent, each.rivals): each.figure.value for each in found.pairings}
    assert (table["sheet", "stone"], table["stone", "sheet"]) == (1, 0)
    found = lg.balance(map_of(HANDS + '[strategies.blade]\nprefer = ["scissors"]'), games=GAMES, agents="random")
    assert headlines(found) == ["Ways to play beat each other in a circle."]
    assert "sheet beats stone (100" in found.findings[0].evidence


def test_steady_luck():
    assert steady_luck(2, 1 / 3) == pytest.approx(0.5 + math.asin(math.sqrt(1 / 3)) / math.pi, abs=2e-3)
    assert [steady_luck(players, 1e-9) for players in (3, 6)] == pytest.approx([1 / 3, 1 / 6], abs=0.02)


@pytest.mark.parametrize(
    ("edits", "headline"),
    [
        (['set endings.done.when="turns == 12 and me.points % 2 == 0"'], "Some games never end."),
        (
            ['set actions.work.when="me.points < 30"', 'set endings.done.when="me.points > 40"'],
            "Games stall, with nobody able to move.",
        ),
        (['set endings.done.winners="me.points > me.next.points + 20"'], "Many games are drawn."),
        (['set score="min(me.points, 30)"'], "Many games end in a tie."),
        (
            ['set counters.fuel={ of = "player", max = 3 }', 'set each_turn="me.fuel += 3"'],
            "The counter fuel is stuck at its max, 3.",
        ),
        (
            ['set actions.sell={ when = "me.points > 500", do = "me.points += 1" }'],
            "The action sell is never on offer.",
        ),
        (['set endings.rich={ when = "me.points > 500" }'], "The ending rich is never reached."),
    ],
)
def test_broken_games(edits, headline):
    found = lg.balance(map_of(DICE % "").edit(*edits), games=GAMES, max_rounds=20)
    assert (found.findings[0].kind, found.findings[0].headline.replace("Most", "Some")) == ("broken", headline)


def test_a_rule_that_never_fires_is_named_by_its_line():
    rules = """each_turn = '''
if me.points > 500:
    if me.points > 600:
        me.points = 0
if me.points > 90:
    me.points += 1
if bonus and me.points > 1:
    me.points += 1
if len(players) > 2:
    me.points += 1
'''
[parameters]
bonus = false
[endings.late]
when = "round > 50"
"""
    found = lg.balance(map_of(DICE % "" + rules), games=GAMES)
    assert headlines(found) == ["A rule never fires: 'me.points > 500', at line 14, is never true."]


def test_a_counter_that_is_used_up_is_not_stuck():
    game = map_of(DICE % 'wishes = { of = "player", start = 1 }').edit(
        'set each_turn="if me.wishes > 0: me.wishes -= 1"'
    )
    assert not lg.balance(game, games=GAMES).findings


def test_a_finding_of_weak_play_alone():
    """Only the second seat can blunder."""
    game = map_of(DICE % '[actions.blunder]\nseats = 2\ndo = "pass"')
    found = lg.balance(game, games=GAMES)
    (weak,) = (each for each in found.findings if each.subject == "seat.1")
    assert (weak.kind, weak.agents) == ("agents", "random") and "With greedy that is not so." in weak.text


def test_unlike_agents_in_fixed_seats_are_not_blamed_on_the_seats():
    game = lg.load(FAIR).variant("useless-action")
    assert ("agents", "seat.1") in named(lg.balance(game, agents="greedy,random", games=GAMES))
    assert "seat.1" not in dict(
        map(reversed, named(lg.balance(game, agents="greedy,random", rotate=True, games=GAMES)))
    )


def test_a_lone_player_is_judged_by_the_score():
    found = lg.balance(map_of(DICE % '[actions.rest]\ndo = "pass"').edit("set players=1"), games=GAMES)
    assert named(found) == [("dead", "actions.rest")] and found.yardstick == "score.total"
    assert "Seats and runaway leaders do not apply to one player." in found.left_out


def test_a_python_agent_is_watched_but_not_restricted():
    found = lg.balance(FAIR, agents=lambda position: position.moves[0], games=20)
    assert found.watched == 20 and any("cannot be restricted" in each for each in found.left_out)


def test_lone_pawns_are_exact():
    """On one square and a coin, the first seat wins 2/3 of games."""
    found = lg.balance(game_of(board={"squares": 1}, rules={"roll": [0, 1], "players": 2}))
    assert (found.method, named(found)) == ("exact", [("seat", "seat.1")])
    assert found.findings[0].size.value == close(2 / 3 - 1 / 2)
    assert "Choices and strategies do not apply: nobody ever has a choice." in found.left_out


def test_few_games_say_what_more_could_settle():
    found = lg.balance(map_of(DICE % "").edit("set counters.points.start=[3, 0]"), games=60, seed=1)
    (doubt,) = (each for each in found.doubts if each.kind == "seat")
    assert doubt.question == "a seat is favoured with 2 players" and doubt.games > 60


def test_workers_change_nothing():
    game = lg.load(FAIR).variant("toll-road")
    one, three = (lg.balance(game, games=200, workers=count) for count in (1, 3))
    assert one.to_dict() == three.to_dict() and pickle.loads(pickle.dumps(one)).findings == one.findings


def test_json_and_rows(cli):
    run = cli("balance", f"{FAIR}@rich-seat", "--games", 200, "--json", "--csv", "found.csv")
    document = json.loads(run.out)
    assert document.keys() >= lg.simulate(FAIR, games=2).to_dict().keys() and document["meets"] is None
    assert [(each["kind"], each["subject"]) for each in document["findings"]] == [("seat", "seat.2")]
    rows = list(csv.DictReader(Path("found.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["kind"], rows[0]["text"]) == ("seat", document["findings"][0]["text"])
    assert {"seat.win", "taken.share", "takers.win", "pairing.win", "length.mean"} <= {row["metric"] for row in rows}
    assert cli("balance", FAIR, "--games", 200, "--csv", "found.csv", "--each-game").status == 0
    assert len(Path("found.csv").read_text().splitlines()) == 201


def test_too_many_parts_are_refused_at_once():
    game = map_of("[board]\ngrid = [30, 30]\n" + "".join(f'[actions.a{n}]\nchoose = "site"\n' for n in range(40)))
    with pytest.raises(lg.LudographError, match="once for each action"):
        lg.balance(game)


RANKS = """
[parameters]
dragon = 4
[counters]
points = { of = "player", max = 500 }
[decks.deck.cards]
scout = { count = 8, power = 2 }
archer = { count = 8, power = 3 }
knight = { count = 8, power = 4 }
dragon = { count = 2, power = "(dragon)" }
[zones]
hand = { of = "player", seen_by = "owner" }
[actions.play]
choose = "card in me.hand"
dice = "d4"
do = "me.points += card.power + roll; discard(card); deal(deck, me.hand)"
[endings.done]
when = "turns == 24"
[rules]
players = 3
set_up = "for player in players: deal(deck, player.hand, 3)"
score = "me.points"
"""


@pytest.mark.parametrize(("power", "dominant"), [(4, []), (9, ["cards.deck.dragon"])])
def test_the_best_card_of_a_hand_is_dominant_only_if_it_stands_out(power, dominant):
    found = lg.balance(map_of(RANKS).edit(f"set dragon={power}"), games=1_000, agents="greedy")
    assert [subject for kind, subject in named(found) if kind == "dominant"] == dominant
    assert any("knight is not called dominant" in each for each in found.left_out)  # so the games are enough to ask


def test_a_team_that_never_wins_shows_nothing_of_its_choices():
    game = map_of(DICE % '[actions.rest]\ndo = "pass"').edit(
        "set cooperative=true", 'set endings.done.winners="me.points > 500"'
    )
    found = lg.balance(game, games=GAMES)
    assert headlines(found) == ["The game is hardly ever won."]
    assert any("cannot show what they miss" in each for each in found.left_out)


def test_an_action_that_is_mostly_forced_is_not_dead():
    """Players buy whenever they can, and otherwise must work."""
    shop = 'coins = { of = "player" }\n[actions.buy]\nwhen = "me.coins >= 15"\ndo = "me.coins -= 15; me.points += 9"'
    game = map_of(DICE % shop).edit("""set actions.work.do='me.coins += throw("d20")'""", 'set tie_break="me.coins"')
    found = lg.balance(game, games=GAMES, agents="greedy")
    (work,) = (each for each in found.choices if each.action == "work")
    assert work.picks == work.tied < work.offers / 20 and not found.findings


def test_a_long_way_round_that_the_best_strategy_never_takes():
    game = map_of("""
    [board]
    bridges = [["west", "a"], ["a", "b"], ["b", "east"], ["west", "isle"], ["isle", "east"]]
    [pieces]
    pawns = 1
    start = "west"
    [counters]
    coins = { of = "player" }
    laden = { of = "player", holds = "flag" }
    [define]
    goal = 'site("west") if me.laden else site("east")'
    [actions.go]
    choose = "way in me.pawn.exits"
    do = "walk(way)"
    then = 'if me.pawn == goal: me.laden = not me.laden; me.coins += throw("d20")'
    [endings.done]
    when = "turns == 80"
    [rules]
    score = "me.coins"
    [strategies.ferry]
    value.go = "-distance(way.target, goal)"
    """)
    assert {("dead", "edges.west.a"), ("dead", "edges.b.east")} <= {*named(lg.balance(game, games=GAMES))}
