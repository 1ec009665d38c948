"""Compiled play, checked turn by turn against the Kripke model and against counting."""

import json
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from helpers import built_in, standard_errors, value, with_variants
from knowledge_helpers import knowledge_game, records, seen_by

import ludograph as lg
from ludograph.analysis.knowledge import playing
from ludograph.analysis.knowledge.counting import count
from ludograph.rules.knowledge.cardsets import cardset, members

TINY = {"persons": 3, "weapons": 4}
CLEVER = "least-known+least-telling+risky,repeat,least-known+risky"
HOUSE_RULES = [
    {},
    {"show": "first-match"},
    {"shown_to": "all"},
    {"shown_to": "all", "show": "first-match"},
    {"spare_cards": "face-up"},
    {"accusations": "secret"},
    {"hand_sizes": [0, 3, 2]},
]


def possible_cards(model, player):
    return cardset(
        at for at, card in enumerate(model.setup.cards) if model.holds(f"possible({player}, has(envelope, {card}))")
    )


def allowed_questions(model, me, strategy):
    """For each category, by the words of the manual."""
    for cards in model.setup.categories.values():
        still_open = [card for card in cards if not model.holds(f"knows_value({me}, has(envelope, {card}))")] or cards
        others = [other for other in model.players if other != me and strategy == "least-known"]
        known = {
            c: sum(model.holds(f"knows({me}, knows_value({o}, has(envelope, {c})))") for o in others)
            for c in still_open
        }
        is_open = not model.holds(f"knows_value({me}, has(envelope, {still_open[0]}))")
        yield [card for card in still_open if not is_open or known[card] == min(known.values())]


def allowed_answers(model, me, asker, matches, strategy):
    def ruled_out(card):
        return model.holds(f"knows({me}, knows({asker}, not has(envelope, {card})))")

    def left_open(card):
        category = next(cards for cards in model.setup.categories.values() if card in cards)
        return Fraction(sum(not ruled_out(other) for other in category if other != card), len(category))

    if model.setup.first_match or strategy == "random":
        return matches[:1] if model.setup.first_match else matches
    if any(map(ruled_out, matches)) or strategy == "repeat":
        return list(filter(ruled_out, matches)) or matches
    return [card for card in matches if left_open(card) == max(map(left_open, matches))]


@pytest.mark.parametrize("rules", [*HOUSE_RULES, {"nowin": True}], ids=str)
def test_every_choice_follows_its_strategy_on_the_reference_model(rules):
    game = knowledge_game({"persons": 4, "weapons": 3}, players=3, agents=CLEVER, **rules)
    setup, narrowed = game.setup, Counter()
    for hands, turns, possible, winner in records(game, 12):
        model = game.board.seeing(dict(enumerate(hands)))
        for number, turn in enumerate(turns):
            me, strategy, asks = setup.players[turn.by], game.strategies[turn.by], [setup.cards[c] for c in turn.asks]
            choices = list(allowed_questions(model, me, strategy.ask))
            assert all(card in each for card, each in zip(asks, choices, strict=True))
            for seat in setup.passers(turn.by, turn.shown_by):
                model = model.noshow(setup.players[seat], asks)
            if turn.shown_by is not None:
                shower, card = setup.players[turn.shown_by], setup.cards[turn.card]
                matches = setup.named(hands[turn.shown_by] & cardset(turn.asks))
                assert card in allowed_answers(model, shower, me, matches, game.strategies[turn.shown_by].answer)
                model = model.show(shower, me, asks, card)
            left = {tuple(world["envelope"]) for world in model.worlds(model.considered(me))}
            wins = winner is not None and number == len(turns) - 1
            assert (wins or turn.wrong_accusation is not None) == (len(left) <= 1 + (strategy.accuse == "risky"))
            if setup.nowin and not wins:
                model = model.nowin(me)
            if turn.wrong_accusation:
                assert tuple(setup.named(turn.wrong_accusation)) in left
                model = model.accuse(me, setup.named(turn.wrong_accusation))
                narrowed["wrong"] += 1
            assert possible[number] == [possible_cards(model, player) for player in setup.players]
    assert narrowed["wrong"]


@pytest.mark.parametrize(("agents", "players"), [("least-known+least-telling", 3), ("repeat", 2)])
def test_clever_strategies_narrow_the_choice(agents, players):
    """Larger hands and longer games give the strategies real choices, which must sometimes bind."""
    game = knowledge_game({"persons": 4, "weapons": 5}, players=players, agents=agents)
    setup, strategy, binding = game.setup, game.strategies[0], Counter()
    for hands, turns, _, _ in records(game, 40):
        model = game.board.seeing(dict(enumerate(hands)))
        for turn in turns:
            me, asks = setup.players[turn.by], [setup.cards[card] for card in turn.asks]
            choices = list(allowed_questions(model, me, strategy.ask))
            assert all(card in each for card, each in zip(asks, choices, strict=True))
            binding["ask"] += choices != list(allowed_questions(model, me, "random"))
            models = [model, *(after for _, after in model.events(turn, goes_on=True))]
            if turn.shown_by is not None:
                matches = setup.named(hands[turn.shown_by] & cardset(turn.asks))
                answers = allowed_answers(models[-2], setup.players[turn.shown_by], me, matches, strategy.answer)
                assert setup.cards[turn.card] in answers
                binding["answer"] += answers != matches
            model = models[-1]
    assert binding["answer"]
    assert bool(binding["ask"]) == (strategy.ask != "random")


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_first_order_play_is_the_same_as_play_on_the_full_model(rules):
    cards = {"persons": 3, "weapons": 2, "rooms": 3}
    clues, model = (
        knowledge_game(cards, players=3, agents="risky,random,risky", full_model=full, **rules)
        for full in (False, True)
    )
    assert records(clues, 150) == records(model, 150)


@pytest.mark.parametrize(("variant", "players"), [("", 6), ("@first-match+face-up", 4), ("@secret-accusations", 5)])
def test_the_real_game_is_played_on_exact_knowledge_and_never_rules_out_the_true_deal(variant, players):
    game = lg.load(f"cluedo{variant}").seated(players, "risky")
    setup = game.setup
    for hands, turns, possible, _ in records(game, 2):
        for done in range(8, len(turns) + 1):
            seat = done % players
            if not any(turn.by == seat and turn.wrong_accusation for turn in turns[:done]):
                seen = {seat: hands[seat]} | ({len(hands) - 1: hands[-1]} if setup.face_up else {})
                found = count(setup, seen, seen_by(setup, seat, turns[:done]))
                assert possible[done - 1][seat] == np.bitwise_or.reduce(found.envelopes.cards)
                assert all(hand in each.cards for hand, each in zip(hands, found.hands, strict=True))


@pytest.mark.parametrize(
    "rules",
    [{"agents": "risky"}, {"agents": CLEVER}, {"agents": CLEVER, "nowin": True, "accusations": "secret"}],
    ids=str,
)
def test_no_choice_depends_on_what_the_player_has_not_seen(rules):
    """Every deal is played with the same luck. Wherever a player has seen the same, the player must do the same."""
    game = knowledge_game({"persons": 3, "weapons": 5}, players=3, **rules)
    dealer, setup, choices, repeats = playing.Dealer(game, 50), game.setup, {}, 0
    for deal in game.board.facts.hands.T:
        hands, turns, _, winner = dealer.record(dealer.deal(5, np.array([0]))._replace(hands=np.array([deal])))
        for at, turn in enumerate(turns):
            accused = hands[setup.envelope] if winner is not None and at == len(turns) - 1 else turn.wrong_accusation
            made = [(turn.by, "asks", turn.asks), (turn.by, ("accuses", *turn[:4]), accused)]
            made += [(turn.shown_by, ("shows", *turn[:3]), turn.card)] * (turn.shown_by is not None)
            for seat, decision, choice in made:
                looked = hands[setup.envelope] * any(t.by == seat and bool(t.wrong_accusation) for t in turns[:at])
                view = (seat, hands[seat], looked, *seen_by(setup, seat, turns[:at]), decision)
                repeats += at > 1 and view in choices
                assert choices.setdefault(view, choice) == choice
    assert repeats > 1000


def test_every_deal_is_equally_likely():
    game = knowledge_game(TINY, players=2, spare_cards="face-up")
    dealt = playing.Dealer(game).deal(1, np.arange(72_000)).hands
    deals, times = np.unique(dealt, axis=0, return_counts=True)
    assert sorted(deals.tolist()) == sorted(game.board.facts.hands.T.tolist())
    assert len(deals) == 12 * 30
    assert abs(((times - 200) ** 2 / 200).sum() - 359) < 4 * (2 * 359) ** 0.5


def test_random_agents_finish_the_small_game_in_the_published_time():
    on_the_model = lg.simulate("cluedo-small", games=600)
    assert "full Kripke model of 60,480 deals" in on_the_model.assumptions[0]
    assert standard_errors(on_the_model.metrics["turns.mean"], 6.38, 0.04) < 3
    faster = lg.simulate(lg.load("cluedo-small").edit("set full_model=false"), games=20_000)
    assert standard_errors(faster.metrics["turns.mean"], 6.38, 0.04) < 3


def test_a_guess_between_two_is_right_half_the_time():
    """A holds nothing and asks for one of three cards. If it is shown, two are left; if not, A knows."""
    game = knowledge_game({"cards": 3}, players=2, hand_sizes=[0, 2], agents="risky,random")
    found = lg.simulate(game, games=20_000)
    assert standard_errors(found.metrics["win.1"], 2 / 3) < 4
    assert standard_errors(found.metrics["wrong_accusations.mean"], 1 / 3) < 4
    assert standard_errors(found.metrics["turns.mean"], 4 / 3) < 4
    assert value(found, "agents.risky.win") + value(found, "agents.random.win") == pytest.approx(1)


def test_a_game_stalls_when_everyone_has_accused_wrongly_and_stops_at_the_cap():
    found = lg.simulate(knowledge_game({"a": 4, "b": 4}, players=3, agents="risky", accusations="secret"), games=20_000)
    assert 0 < value(found, "stalled") == value(found, "draw") == pytest.approx(1 - value(found, "win.any"))
    capped = lg.simulate("cluedo", games=200, max_rounds=1)
    assert value(capped, "capped") > 0.9
    assert "reached the cap of 1 rounds" in capped.warnings[0]


@pytest.mark.parametrize("name", with_variants(built_in("knowledge")))
def test_built_in_games_are_sound_and_repeat_for_any_number_of_workers(name):
    assert lg.check(name).warnings == ()
    assert lg.load(name).file.credits
    runs = [lg.simulate(name, games=12, seed=seed, workers=n).to_dict() for seed, n in ((7, 1), (7, 3), (8, 3))]
    assert runs[0] == runs[1] == json.loads(json.dumps(runs[0], allow_nan=False))
    assert runs[1]["metrics"] != runs[2]["metrics"]


def test_a_seventh_weapon_lengthens_the_game():
    found = lg.compare("cluedo", edits="set cards.weapons=7", players=3, games=3000)
    assert found.variants[0].change["turns.mean"].low > 0
    assert "That rules out least-known, repeat, least-telling and the rule nowin." in found.base.assumptions[1]


def test_a_model_that_outgrows_its_room_is_refused(monkeypatch):
    game = knowledge_game({"persons": 4, "weapons": 4, "rooms": 4}, players=3, hand_sizes=[0, 9, 0], full_model=True)
    monkeypatch.setattr(playing, "_ROOM", game.setup.deal_count)
    with pytest.raises(lg.LudographError, match="grew the Kripke model past 64 worlds"):
        lg.simulate(game, games=10)


def test_settings_that_do_not_apply_are_named():
    game = lg.load("cluedo@face-up")
    found = lg.simulate(game, games=5, after=3, skill=True, metrics={"mine": len}, memory=2)
    starts = ["No card lies face up", "--after is ignored", "--skill is ignored", "Your own metrics", "--memory"]
    assert [warning[: len(start)] for warning, start in zip(found.warnings, starts, strict=True)] == starts
    idle = lg.simulate("cluedo-small@first-match", games=2, agents="repeat").warnings
    assert idle == ("With first-match nobody chooses what to show, so repeat changes nothing.",)
    assert lg.simulate("cluedo@secret-accusations", games=2).warnings[0].startswith("No agent is risky")


def test_cards_can_be_deleted_and_counted():
    game = lg.load("cluedo").edit("delete card weapons rope", "set cards.rooms=4", "delete card rooms r2")
    assert game.setup.named(cardset(members(game.setup.all_cards)[6:])) == [
        *("knife", "candlestick", "revolver", "pipe", "wrench", "r1", "r3", "r4")
    ]
    assert game.edits[0] == "delete card weapons rope"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--agents", "least-known"], "least-known needs the full Kripke model, but this game has 44,460,928,512,000"),
        (["--set", "nowin=true"], "which rules out least-known, repeat, least-telling and nowin"),
        (["--agents", "riskey"], "unknown strategy 'riskey'. Did you mean 'risky'?"),
        (["--agents", "mcts:100"], "The choices are random, least-known, repeat, least-telling, certain and risky."),
        (["--agents", "risky+certain"], "has two ways to accuse; keep certain or risky."),
        (["--players", "1"], "rules.players is 1, but it must be greater than or equal to 2"),
        (["--set", "hand_sizes=[9,9]"], "there are 2 hand sizes for 6 players"),
        (["--set", "hand_sizes=[1,1,1,1,1,1]"], "add up to 6, but 18 cards are dealt"),
        (["--set", "cards.rooms=60"], "72 cards are too many; the limit is 62"),
        (["--set", 'cards.rooms=["Rope"]'], "the name 'Rope' is used twice"),
        (["--set", "cards.rooms=[]"], "the category 'rooms' has no cards"),
        (["--set", "cards.rooms=hall"], "give a number of cards, or their names"),
        (["--edit", "delete slide 1 2"], "edit 'delete slide 1 2': a knowledge game has no squares or edges to edit"),
        (["--edit", "delete card weapons rop"], "Did you mean 'rope'?"),
        (["--method", "exact"], "there is no exact answer, because a knowledge game"),
    ],
)
def test_errors(cli, words, message):
    run = cli("analyze", "cluedo", *words)
    assert run.status == 2
    assert re.search(re.escape(message), run.err)
