"""Nobody who plays can use what their seat does not see."""

import pytest
from helpers import ROOT, cards_in, counters, map_of, played, standard_errors, value

import ludograph as lg
from ludograph.analysis.play.matches import Match

pytestmark = pytest.mark.usefixtures("quick_compiling")

SUITS = {"suits": {"cards": {f"s{n}": {"n": n} for n in range(1, 5)}}}
GUESS = {"choose": "n in range(1, 5)", "do": "guess = n"}


def guessing(secret, set_up, **tables):
    """Seat 1 has one guess. The standing would give the secret away to an agent that looked."""
    tables["counters"] = {"guess": {"max": 4}, **tables.get("counters", {})}
    right = f"guess == {secret}"
    rules = {"set_up": set_up, "score": f"({right}) == (me.seat == 1)"}
    return map_of(**tables, actions={"guess": GUESS}, endings={"end": {"when": "guess > 0"}}, rules=rules)


GAMES = {
    "a rival's hand": lambda: guessing(
        "first(player(2).hand).n",
        "deal(suits, player(2).hand)",
        decks=SUITS,
        zones={"hand": {"of": "player", "seen_by": "owner"}},
    ),
    "a counter": lambda: guessing(
        "code", 'code = throw("d4")', counters={"code": {"seen_by": [2], "min": 1, "max": 4, "start": 1}}
    ),
}


def snooper(position):
    """It tries each move, and takes the one that seems to win."""
    return max(position.moves, key=lambda move: position.play(move).scores[1])


@pytest.mark.parametrize("secret", GAMES)
@pytest.mark.parametrize("agent", ["random", "greedy", "mcts:64", snooper])
def test_no_agent_guesses_one_of_four_more_often_than_chance(secret, agent):
    result = lg.simulate(GAMES[secret](), agents=agent, games=1500, workers=1)
    assert standard_errors(result.metrics["win.1"], 1 / 4) < 4


@pytest.mark.parametrize("agent", ["greedy", "mcts:64", snooper])
def test_an_agent_uses_what_it_was_shown(agent):
    game = GAMES["a rival's hand"]()
    game = game.edit('set set_up="deal(suits, player(2).hand); show(player(2).hand, player(1))"')
    assert value(lg.simulate(game, agents=agent, games=100, workers=1), "win.1") == 1


def first_choice(position, agent, seed):
    match = Match(position.game, [agent] * 2, rotate=False, max_rounds=None, memory=1)
    positions = match.follow(seed=seed, number=0)
    return next(str(each.last) for each in positions if each.last)


@pytest.mark.parametrize("agent", ["greedy", "mcts:64", snooper])
def test_what_a_seat_cannot_see_never_changes_its_choice(agent):
    by_card, by_counter = (make() for make in GAMES.values())
    for starts in (
        [by_card.start(cards={"hand": {2: [f"s{n}"]}}) for n in range(1, 5)],
        [by_counter.start(counters={"code": n}) for n in range(1, 5)],
    ):
        choices = [{first_choice(start, agent, seed) for start in starts} for seed in range(8)]
        assert [len(each) for each in choices] == [1] * 8
        assert len(set.union(*choices)) > 1


def test_a_view_of_a_large_game_does_not_depend_on_its_secrets():
    def view(hand, goal):
        cards = {"hand": {1: ["red"], 2: hand}, "goals": {2: [goal]}, "market": ["blue"] * 5}
        return lg.load("ticket-to-ride").start(cards=cards).seen_by(1, seed=3)

    one, other = view(["red", "pink"], "Boston to Miami"), view(["locomotive", "black"], "Denver to El Paso")
    assert one._cells == other._cells


@pytest.mark.parametrize("secret", GAMES)
def test_play_leaves_earlier_positions_as_they_were(secret):
    start = GAMES[secret]().start()
    before = start.graph.graph
    assert counters(start.play(start.moves[-1]).play("guess 2"))["guess"] == 2
    assert start.graph.graph == before


def test_a_view_hides_cards_and_counters():
    dealt = GAMES["a rival's hand"]().start().play("card s3")
    assert [cards_in(dealt.seen_by(seat), "hand", 2) for seat in (1, 2)] == [[None], ["s3"]]
    thrown = GAMES["a counter"]().start().play("throw 3")
    assert [counters(thrown.seen_by(seat))["code"] for seat in (1, 2)] == [None, 3]
    assert thrown.seen_by(1).last is None


def test_a_bid_made_at_once_with_a_rivals_stays_hidden_until_both_are_made():
    game = lg.load(ROOT / "tests" / "data" / "games" / "goofspiel.toml")
    second = played(game.start(), "turn-up", "card two", "bid high")
    assert (second.seat, cards_in(second.seen_by(2), "face_down", 1)) == (2, [None])
    imagined = {second.seen_by(2, seed=seed).play("bid middle").scores[2] for seed in range(30)}
    assert imagined == {0, 2}


@pytest.mark.parametrize(("secret", "named"), [("a rival's hand", "hand"), ("a counter", "code")])
def test_best_play_is_refused_where_it_would_peek(secret, named):
    with pytest.raises(lg.LudographError, match=f"optimal would have to peek at {named}"):
        lg.analyze(GAMES[secret](), agents="optimal")


@pytest.mark.parametrize(
    "edit",
    [
        'set actions.guess.when="n == {}"',
        'set actions.guess.choose="n in range({}, 5)"',
        'set strategies.cheat={{ value.guess = "n == {}" }}',
    ],
)
@pytest.mark.parametrize(("secret", "reading"), [("a rival's hand", "first(player(2).hand).n"), ("a counter", "code")])
def test_moves_and_strategies_cannot_read_a_secret(edit, secret, reading):
    with pytest.raises(lg.LudographError, match="secret"):
        lg.simulate(GAMES[secret]().edit(edit.format(reading)), agents="cheat" if "cheat" in edit else None, games=2)


def test_a_result_says_that_agents_do_not_bluff():
    assert "bluff" in str(lg.simulate(GAMES["a counter"](), agents="mcts:64", games=8))


def asking(do):
    """The second seat is asked about a secret of the first, which is in its hand or in a counter."""
    hidden = {"k": {"seen_by": "nobody", "max": 4}, "bid": {"of": "player", "seen_by": "owner", "max": 4}}
    return map_of(
        decks=SUITS,
        zones={"hand": {"of": "player", "seen_by": "owner"}, "table": {}},
        counters={"hit": {"holds": "flag"}, **hidden},
        actions={"go": {"do": f'deal(suits, me.hand); k = throw("d4")\n{do}', "wins": True}},
    )


ASK = "g = me.next.chooses(range(5))"


@pytest.mark.parametrize(
    "do",
    [
        f"x = first(me.hand).n; {ASK}; hit = g == x",
        f"x = 0\nif first(me.hand).n == 1: x = 1\n{ASK}; hit = g == x",
        f"x = 0\nwhile x < k: x += 1\n{ASK}; hit = g == x",
        f"x = 0\nfor card in me.hand: x += card.n\n{ASK}; hit = g == x",
        f"x = 0\nfor n in range(5):\n  if n == k: break\n  x += 1\n{ASK}; hit = g == x",
        f'x = 9 if k == 1 else throw("d2"); {ASK}; hit = g == x',
        f"if k == 1: {ASK}; hit = g == 1\nelse: {ASK}; hit = g == 2",
        f"if k == 1: {ASK}; hit = g == 1\nif k == 2: {ASK}; hit = g == 2",
        "x = 0\nfor p in players:\n  g = p.chooses(range(5)); hit = g == x; x = first(p.hand).n",
        "p = me; x = first(p.hand).n; p = me.next; g = p.chooses(range(5)); hit = g == x",
    ],
)
def test_no_name_or_line_carries_a_secret_to_a_question(do):
    with pytest.raises(lg.LudographError, match=r"race\.toml:\d+: .*may be a secret"):
        asking(do)


@pytest.mark.parametrize(
    "do",
    [
        f"{ASK}; hit = g == k",
        f"if k == 1: x = 3; {ASK}; hit = g == x",
        "x = 0\nfor card in me.hand: x += card.n\ng = me.chooses(range(5)); hit = g == x",
        "for p in players:\n  x = first(p.hand).n; g = p.chooses(range(5)); hit = g == x",
        f"if k == 1: {ASK}; hit = g == 1\nelse: g = me.chooses(range(5)); hit = g == 2",
    ],
)
def test_a_question_that_shows_no_secret_is_allowed(do):
    assert played(asking(do).start(), "go", "card s1", "throw 1").moves[0].action == "g"


@pytest.mark.parametrize(("kept", "warned"), [("x", True), ("me.bid", False)])
def test_check_sees_a_sealed_bid_that_keeps_its_name(kept, warned):
    warnings = lg.check(asking(f"x = me.chooses(range(5)); me.bid = x; {ASK}; hit = g == {kept}")).warnings
    assert any("lies face up" in each for each in warnings) == warned


@pytest.mark.parametrize(
    "edit",
    [
        'set actions.guess.when="after(move(me.next.hand, suits.discards), len(suits.discards) > 0)"',
        'set actions.guess.when="after(show(me.next.hand, me), first(me.next.hand).n == n)"',
        """set actions.guess.when="playable(card('s1'))" decks.suits.cards.s1.when="first(me.next.hand).n > 1" """,
    ],
)
def test_there_is_no_way_round_to_a_secret(edit):
    with pytest.raises(lg.LudographError, match="secret"):
        lg.check(GAMES["a rival's hand"]().edit(edit))


@pytest.mark.parametrize("agent", ["greedy", "mcts:64"])
def test_a_guess_that_breaks_a_rule_is_no_fault_of_the_game(agent):
    do = "for p in players: p.bid = p.chooses(range(len(p.purse) + 1))\nfor p in players: deal(p.purse, suits, p.bid)"
    game = map_of(
        decks=SUITS,
        zones={"purse": {"of": "player"}},
        counters={"bid": {"of": "player", "seen_by": "owner", "max": 4}},
        actions={"auction": {"do": do}},
        endings={"end": {"when": True}},
        rules={"set_up": "for p in players: deal(suits, p.purse)", "score": "me.bid"},
    )
    result = lg.simulate(game, agents=["random", agent], games=200)
    assert value(result, "win.any") == 1 and value(result, "win.2") > value(result, "win.1")
