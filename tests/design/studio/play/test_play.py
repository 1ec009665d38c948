"""Playing in the studio, with no page: chance, undo, agents, faults and what is offered."""

import re
import threading
from collections import Counter

import pytest
from helpers import ROOT, built_in, game_of, map_of, race, shared
from playing import PERSON

import ludograph as lg
from ludograph.design.studio.play import room, seating
from ludograph.design.studio.play.playthrough import Playthrough, Seat
from ludograph.design.studio.play.seating import seats_for
from ludograph.rules.engine.machine import Machine

EMPTY_DECK = """
[decks.deck.cards]
ace = {}
[zones]
hand = { of = "player" }
[actions.take]
do = "deal(deck, me.hand)"
[actions.wait]
do = "pass"
[rules]
players = 1
score = "len(me.hand)"
"""
QUESTIONS = """
[actions.raid]
do = "guards = me.next.chooses(range(3))"
[actions.rest]
when = "turns > 5"
[rules]
players = 2
set_up = "stake = me.chooses(range(2))"
"""


def offered(table):
    """By the text of each move, the things that are lit for it at first."""
    offer = table.shown["offer"]
    named = [
        thing.get("place", thing.get("label", thing["kind"])) + (f" layer {thing['layer']}" if "layer" in thing else "")
        for thing in offer["things"]
    ]
    return {move["text"]: [named[number] for number in move["first"]] for move in offer["moves"]}


def test_a_person_throws_their_own_dice_and_nobody_elses(sit):
    table = sit(race(30))
    assert table.start(PERSON, "random") == "throw"
    assert table.moves == []
    table.act("throw")
    (text,) = offered(table)
    assert table.move(text) == "throw"
    first, _, second, _ = table.moves
    assert table.moves == [first, f"move 0 -> {first[-1]}", second, f"move 0 -> {second[-1]}"]


def test_dice_that_a_rule_throws_together_take_one_click(sit):
    fight = {"do": 'best = max(throw("3d6"))'}
    (table := sit(map_of(counters={"best": {}}, actions={"fight": fight}))).start(PERSON)
    assert table.move("fight") == "throw"
    table.act("throw")
    assert [move.split()[0] for move in table.moves] == ["fight", "throw", "throw", "throw"]


def test_chance_has_the_odds_of_the_dice():
    game = race(30, roll=[3, 3, 4, 5])
    throws = Counter(str(Playthrough(game, [Seat("Ann")], seed).outcome()) for seed in range(2_000))
    assert throws["roll 3"] == pytest.approx(1_000, abs=90)  # four standard errors
    assert throws["roll 4"] == pytest.approx(500, abs=80)


def test_undo_goes_back_to_the_last_choice_and_the_dice_stay_the_same(sit):
    table = sit(lg.load(ROOT / "examples/coin-run.toml"))
    table.start(PERSON, "random")
    assert not table.shown["canUndo"]
    table.act("throw")
    before, text = table.moves, next(iter(offered(table)))
    table.move(text)
    table.act("throw")
    after = table.moves
    table.order("undo")
    assert (table.moves, table.shown["waits"]) == (before, "choice")
    assert max(line["step"] for line in table.shown["log"]) == len(before)
    table.move(text)
    table.act("throw")
    assert table.moves == after


def test_each_new_game_has_other_dice():
    assert len({room.fresh_seed() for _ in range(5)}) == 5


def test_an_order_about_an_earlier_moment_is_dropped(sit):
    table = sit(race(30))
    table.start(PERSON)
    moment = table.shown["moment"]
    table.play(2)
    table.order("throw", moment=moment)
    assert len(table.moves) == 2


def test_a_long_game_can_be_stepped_through_from_any_point(sit):
    table = sit(lg.load("ludo"))
    table.start("random", "random")
    position, positions = table.played.game.start(), []
    for text in table.moves:
        positions.append(position := position.play(text))
    assert len(positions) > 200
    for step in (200, 7, 129, 128, len(positions)):
        assert table.played.after(step).graph.graph == positions[step - 1].graph.graph


@pytest.mark.parametrize("name", built_in("track") + built_in("map"))
def test_every_game_starts_with_its_defaults_and_compiles_nothing_for_people(sit, monkeypatch, name):
    monkeypatch.setattr(Machine, "_form", property(lambda _: pytest.fail("compiled")))
    table = sit(shared(name))
    choices = table.order("choices", title="The game")
    assert choices["usual"] in choices["agents"]
    table.start(PERSON, *["random"] * (choices["players"] - 1))
    assert table.play(12) in ("throw", "choice", "nothing")
    assert table.shown["log"]


def test_only_players_and_agents_that_fit_are_offered():
    ludo, ticket = (seating.choices(shared(name), None) for name in ("ludo", "ticket-to-ride"))
    assert (ludo["counts"], ludo["players"], ludo["usual"]) == ([1, 2, 3, 4], 4, "greedy")
    assert "optimal" not in ludo["agents"]
    assert "optimal" in seating.choices(lg.load("ludo"), 2)["agents"]
    assert (ticket["counts"], ticket["usual"]) == ([2, 3, 4, 5], "tickets")
    assert "optimal" not in ticket["agents"]
    assert seating.choices(lg.load("connect-four"), None)["usual"] == "mcts:256"
    assert seating.choices(race(9), None).items() >= {"players": 2, "agents": ["random"]}.items()


def test_the_set_up_is_dealt_at_once(sit):
    table = sit(lg.load(ROOT / "examples/towpath.toml"))
    table.order("start", title="The game", seats=[("", PERSON), ("", "random"), ("", "random")])
    assert (table.shown["waits"], len(table.moves)) == ("choice", 9)


def test_a_pawn_is_moved_by_itself_or_by_where_it_lands(sit):
    game = game_of(board={"squares": 20, "slides": [[8, 12]]}, rules={"roll": [3], "pawns": 2})
    table = sit(game.start(pawns={1: [2, 5]}).game)
    table.start(PERSON)
    table.play(1)
    # The first could land on the second, but to point there means the second.
    assert offered(table) == {"move 2 -> 5": ["move", "2"], "move 5 -> 12": ["move", "5", "8", "12"]}


def test_two_ways_to_one_square_are_told_apart_by_their_edges(sit):
    board = {"squares": 9, "track": [[0, "side"], ["side", 2]]}
    table = sit(
        game := game_of(board=board, squares={"side": {"label": "Side"}}, rules={"roll": [2], "forks": "choose"})
    )
    table.start(PERSON)
    table.play(1)
    offer = table.shown["offer"]
    edges = {
        move["text"]: [game.board.edges[offer["things"][at]["edge"]][:2] for at in move["first"][3:]]
        for move in offer["moves"]
    }
    assert edges == {"move 0 -> 2 via 1, 2": [(0, 1)], "move 0 -> 2 via side, 2": [(0, "side")]}


def test_a_bridge_from_the_pawn_is_also_chosen_by_its_far_end(sit):
    table = sit(lg.load(ROOT / "examples/couriers.toml"))
    table.start(PERSON, "random")
    assert offered(table) == {"go mill -> market": ["go", "edge", "market"], "go mill -> farm": ["go", "edge", "farm"]}


def test_a_deck_is_lit_for_a_move_that_draws_from_it_but_not_for_one_that_only_ends_the_turn(sit):
    table = sit(map_of(EMPTY_DECK + 'each_turn = "if len(deck) > 0: deal(deck, me.hand)"'))
    table.start(PERSON)
    assert offered(table) == {"take": ["take", "card"], "wait": ["wait"]}


def test_a_preview_tells_what_a_move_would_do_but_not_where_there_are_secrets(sit):
    table = sit(race(30, "add slide 3 20", roll=[3]))
    table.start(PERSON)
    table.play(1)
    assert "20" in " ".join(line["text"] for line in table.act("preview", text="move 0 -> 20")["lines"])
    assert len(table.moves) == 1
    table = sit(lg.load(ROOT / "tests/data/games/kuhn.toml"))
    table.start(PERSON, "random")
    assert table.act("preview", text="bet") == {"lines": []}


def test_a_question_says_whose_turn_it_is_asked_in_and_is_not_listed_as_an_action(sit):
    table = sit(map_of(QUESTIONS))
    table.start(PERSON, PERSON)
    assert (table.shown["seat"], table.shown["during"]) == (1, 0)
    table.move("stake 0")
    assert (table.shown["seat"], table.shown["during"], table.shown["offer"]["others"]) == (1, 1, ["rest"])
    table.move("raid")
    assert (table.shown["seat"], table.shown["during"]) == (2, 1)


def test_a_fault_of_the_rules_is_shown_with_its_line_and_can_be_undone_or_saved(sit):
    table = sit(map_of(EMPTY_DECK))
    table.start(PERSON)
    table.move("take")
    assert table.move("take") == "fault"
    assert "race.toml:9: in play, 'deal(deck, me.hand)' cannot be done" in table.shown["fault"]
    table.order("save", name="faulty")
    table.order("undo")
    assert (table.moves, table.shown["waits"], table.shown["fault"]) == (["take", "card ace"], "choice", "")
    table.order("undo")
    assert table.moves == []


def test_a_game_with_no_end_stops_to_say_so(sit, monkeypatch):
    monkeypatch.setattr("ludograph.design.studio.play.sitting.MAX_ROUNDS", 20)
    table = sit(lg.load("coin-ring"))
    assert table.start("random") == "patience"
    assert table.played.position.turns == 20
    table.act("play_on")
    assert (table.run(), table.played.position.turns) == ("patience", 40)


def test_an_agent_in_python_plays_in_the_worker_and_one_that_fails_can_be_replaced(sit):
    def leftmost(position):
        return min(position.moves, key=str) if position.turns < 4 else "resign"

    table = sit(lg.load("connect-four").seated(agents=["random", leftmost]))
    assert table.order("choices", title="The game")["usual"] == "leftmost"
    table.start(PERSON, "leftmost")
    assert table.play(3) == "fault"
    assert table.moves[1] == min(map(str, table.played.after(1).moves))
    assert "the agent leftmost gave 'resign', which is no legal move" in table.shown["fault"]
    table.act("replace_agent", agent="random")
    assert (table.run(), len(table.moves)) == ("choice", 6)


def test_an_agent_that_raises_is_told_of_with_its_own_error_and_line(sit):
    def clumsy(position):
        return {}["best"]

    table = sit(lg.load("connect-four").seated(agents=["random", clumsy]))
    assert table.start("clumsy", PERSON) == "fault"
    line = clumsy.__code__.co_firstlineno + 1
    assert table.shown["fault"] == f"the agent clumsy raised KeyError('best') at line {line}; mend it, or seat another."
    assert table.shown["isAgentsFault"]


def test_an_agent_that_cannot_play_advises_no_option_that_the_studio_lacks(sit):
    table = sit(game_of("[board]\nsquares = 90\n[rules]\nplayers = 2\npawns = 6\n"))
    table.start("optimal", PERSON)
    assert table.play(20) == "fault"
    assert re.fullmatch(r"optimal cannot play, because [^-]* GB[^-]*; seat another agent\.", table.shown["fault"])


def test_an_unfinished_game_is_not_lost_unasked(sit):
    table = sit(race(30))
    table.start(PERSON)
    table.start(PERSON)  # nothing has been played yet
    table.play(4)
    again = {"title": "The game", "seats": [("", PERSON)]}
    assert table.order("start", **again) == {"isAtStake": True}
    table.order("save", name="mine")
    table.play(1)
    assert table.order("open", name="mine") == {"isAtStake": True}
    assert len(table.moves) == 5
    table.order("open", name="mine", discard=True)
    assert table.order("start", **again) == {}
    assert table.moves == []


def test_a_game_keeps_its_rules_and_says_when_they_have_changed(sit):
    table = sit(game := race(30, roll=[2]))
    table.start(PERSON)
    for games, is_outdated in (([game, game.edit("set roll=[5]")], False), ([game.edit("set roll=[5]")], True)):
        table.games = dict(zip(["The game", "The variant"], games, strict=False))
        table.order("games_changed")
        assert table.parts["playNotes"]["isOutdated"] == is_outdated
    table.play(2)
    assert table.moves == ["roll 2", "move 0 -> 2"]


def test_the_studio_is_not_locked_while_a_game_is_set_out(sit, monkeypatch):
    table, seated, could_lock = sit(race(30)), seating.seated, []

    def try_the_lock():
        could_lock.append(table.news.lock.acquire(blocking=False))
        table.news.lock.release()

    def watched(*arguments):
        (other := threading.Thread(target=try_the_lock)).start()
        other.join()
        return seated(*arguments)

    monkeypatch.setattr(seating, "seated", watched)
    table.start(PERSON)
    assert could_lock == [True]


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ([], "the number of players is 0"),
        ([("", PERSON)] * 5, "there are 4 paths for 5 players"),
        ([("", "grredy")], "Did you mean 'greedy'?"),
        ([("x" * 25, PERSON)], "cannot name a player"),
    ],
)
def test_seats_that_do_not_fit_are_refused(sit, seats, message):
    with pytest.raises(lg.LudographError, match=message):
        sit(lg.load("ludo")).order("start", title="The game", seats=seats)


def test_two_players_cannot_share_a_name():
    with pytest.raises(lg.LudographError, match="two players are called 'Ann'"):
        seats_for(lg.load("ur"), [("Ann", ""), (" Ann ", "random")], {})
