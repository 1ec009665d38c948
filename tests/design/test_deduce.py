"""Deduction from logs, against the scenarios and against brute force."""

import json
import math
import random
import shlex
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from helpers import close
from knowledge_helpers import EXAMPLES, SCENARIOS, by_id, every_deal, scenario_log, write_log

import ludograph as lg
from ludograph.analysis.knowledge import listing
from ludograph.analysis.knowledge.advice import rank_questions
from ludograph.analysis.knowledge.counting import count
from ludograph.analysis.knowledge.log import read_log
from ludograph.analysis.knowledge.partitions import Hands


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.toml"


@pytest.mark.parametrize("scenario", SCENARIOS["counting"], ids=by_id("counting"))
def test_counting_scenarios(scenario, path):
    log = read_log(scenario_log(path, scenario))
    assert list(log.setup.hand_sizes) == list(scenario["game"]["hand_sizes"].values())
    totals = [count(log.setup, log.seen, log.turns[:done]).total for done in range(len(log.turns) + 1)]
    assert totals == scenario["deals_after_turn"]
    for point in scenario["checkpoints"]:
        found = count(log.setup, log.seen, log.turns[: point["turn"]], by_choice=point["random_choice"])
        assert len(found.envelopes.cards) == point["possible_envelopes"]
        assert point["random_choice"] or found.total == point["total"]
        for card, held in zip(log.setup.cards, found.held, strict=True):
            expected = [point["owner_counts"].get(card, {}).get(owner, 0) for owner in log.setup.owners]
            assert [each * point["total"] for each in held] == [each * found.total for each in expected]


@pytest.mark.parametrize(("weighting", "point"), [("equal", 0), ("choice", 1)])
def test_the_json_of_the_example(cli, weighting, point):
    scenario = by_id("counting")["midgame_3"]
    expected = scenario["checkpoints"][point]
    found = json.loads(cli("deduce", EXAMPLES / "cluedo-log.toml", "--json", "--weighting", weighting).out)
    assert (found["deals"], found["weighting"]) == (650, weighting)
    assert found["deals_after_turn"] == scenario["deals_after_turn"]
    assert found["odds"]["kitchen"] == {"Ann": 0, "Bob": 0, "Cy": 1, "envelope": 0}
    for card, counts in expected["owner_counts"].items():
        assert found["odds"][card]["envelope"] == close(counts.get("envelope", 0) / expected["total"])
    assert found == lg.deduce(EXAMPLES / "cluedo-log.toml", weighting=weighting).to_dict()


def random_log(seed):
    """A custom edition under house rules, played at random. Gives the log's keys and turns, and the true deal."""
    luck = random.Random(seed)
    cards = {
        name: [f"{name}{n}" for n in range(size)]
        for name, size in zip("xyz", luck.choice([(3, 4), (2, 3, 3)]), strict=False)
    }
    sizes = dict(zip("ABC", luck.choice([(2, 2, 1), (1, 3, 1), (0, 2, 3), (1, 1, 2)]), strict=True))
    sizes |= {"table": 1} if sum(sizes.values()) == 4 else {}
    first_match, deals = luck.random() < 0.3, list(every_deal(cards.values(), sizes))
    deal, me, turns, playing = luck.choice(deals), luck.choice(["A", "B", None]), [], list("ABC")
    for _ in range(luck.randint(1, 6)):
        by, asks = luck.choice(playing), [luck.choice(each) for each in cards.values()]
        luck.shuffle(asks)
        shown_by = next((p for p in "ABCAB"["ABC".index(by) + 1 :][:2] if deal[p] & set(asks)), None)
        matches = [card for card in asks if shown_by and card in deal[shown_by]]
        card = (matches[0] if first_match else luck.choice(matches)) if shown_by and me in (by, shown_by) else None
        turns.append({"by": by, "asks": asks, "shown_by": shown_by, "card": card})
        if by == "C" and set(asks) != deal["envelope"] and luck.random() < 0.5:
            turns[-1]["wrong_accusation"] = asks
            playing.remove(by)
    keys = {"game": "cluedo" + "@first-match" * first_match, "cards": cards, "players": list("ABC"), "me": me}
    keys |= {
        "hand_sizes": [sizes[p] for p in "ABC"],
        "hand": me and sorted(deal[me]),
        "face_up": sorted(deal.get("table", [])) or None,
    }
    return keys, turns, deal, deals


def brute_weight(deal, keys, turns, by_choice):
    weight = Fraction(
        set(keys["hand"] or []) == deal.get(keys["me"], set())
        and set(keys["face_up"] or []) == deal.get("table", set())
    )
    for turn in turns:
        answers = answers_in(deal, turn["by"], turn["asks"], "@" in keys["game"])
        chance = sum(
            p for (who, card), p in answers.items() if who == turn["shown_by"] and turn["card"] in (card, None)
        )
        weight *= (chance if by_choice else chance > 0) * (set(turn.get("wrong_accusation", [])) != deal["envelope"])
    return weight


def answers_in(deal, by, asks, first_match):
    for player in "ABCAB"["ABC".index(by) + 1 :][:2]:
        if matches := [card for card in asks if card in deal[player]][: 1 if first_match else None]:
            return {(player, card): Fraction(1, len(matches)) for card in matches}
    return {(None, None): 1}


def brute_bits(weighed, me, asks, first_match):
    joint = Counter()
    for deal, chance in weighed:
        for answer, share in answers_in(deal, me, asks, first_match).items():
            joint[answer, frozenset(deal["envelope"])] += chance * share
    margins = Counter()
    for pair, chance in joint.items():
        margins.update(dict.fromkeys(pair, chance))
    return sum(chance * math.log2(chance / margins[a] / margins[e]) for (a, e), chance in joint.items())


@pytest.mark.parametrize("seed", range(40))
def test_counting_agrees_with_brute_force_and_with_the_explicit_model(seed, path):
    keys, turns, true_deal, deals = random_log(seed)
    by_choice, cards = seed % 2 == 1, [card for each in keys["cards"].values() for card in each]
    formulas = [f"has({owner}, {card})" for card in cards for owner in ("B", "envelope")]
    found = lg.deduce(write_log(path, turns, **keys), weighting="choice" if by_choice else "equal", formulas=formulas)

    fitting = [[deal for deal in deals if brute_weight(deal, keys, [], False)]]
    for turn in turns:
        fitting.append([deal for deal in fitting[-1] if brute_weight(deal, keys, [turn], False)])
    assert list(found.deals_after_turn) == list(map(len, fitting))
    weights = [brute_weight(deal, keys, turns, by_choice) for deal in fitting[-1]]
    weighed = [(deal, float(weight / sum(weights))) for deal, weight in zip(fitting[-1], weights, strict=True)]
    for card in cards:
        assert found.odds[card] == close(
            {owner: sum(p for deal, p in weighed if card in deal[owner]) for owner in true_deal}
        )
    assert all(found.odds[card][owner] > 0 for owner, hand in true_deal.items() for card in hand)
    assert [each.chance for each in found.formulas] == close(
        [found.odds[c][o] for c in cards for o in ("B", "envelope")]
    )

    settled = defaultdict(list)
    for (done, left), card, owner in product(enumerate(fitting), cards, true_deal):
        settled[card, owner] += [done] * all(card in deal[owner] for deal in left)
    assert set(found.certain) == {(*pair, since[0]) for pair, since in settled.items() if since}

    assert bool(found.questions) == (
        keys["me"] is not None and len({frozenset(d["envelope"]) for d in fitting[-1]}) > 1
    )
    if found.questions:
        bits = {q: brute_bits(weighed, keys["me"], q, "@" in keys["game"]) for q in product(*keys["cards"].values())}
        assert [each.bits for each in found.questions] == pytest.approx(sorted(bits.values())[::-1][:10], abs=1e-9)
        assert all(each.bits == pytest.approx(bits[each.cards], abs=1e-9) for each in found.questions)


@pytest.mark.parametrize("pairs", [listing._PAIRS, 0], ids=["from the hands that fit", "by drawing cards"])
def test_a_sample_ranks_questions_nearly_as_all_deals_do(path, monkeypatch, pairs):
    log = read_log(scenario_log(path, by_id("counting")["midgame_3"]))
    hands = [Hands(each.cards, np.ones(len(each.cards))) for each in count(log.setup, log.seen, log.turns[:1]).hands]
    everything = listing.list_deals(hands)
    monkeypatch.setattr(listing, "_PAIRS", pairs)
    sample = listing.list_deals(hands, most=2400 if pairs else 60_000)
    assert set(map(tuple, sample.hands.T)) <= set(map(tuple, everything.hands.T))
    assert (len(everything.weights), everything.complete, sample.complete) == (12_432, True, False)
    assert dict(rank_questions(log.setup, 0, sample)) == pytest.approx(
        dict(rank_questions(log.setup, 0, everything)), abs=0.06
    )


def test_weights_beyond_a_machine_word_stay_exact(path):
    """Bob shows p3 seventy times. A deal in which he could have shown w3 instead weighs 2 ** -70 of another."""
    turns = [{"by": "A", "asks": ["p3", "w3"], "shown_by": "B", "card": "p3"}] * 70
    log = read_log(write_log(path, turns, game="cluedo-small", players=list("ABCD"), me="A", hand=["p2", "w2"]))
    equal, found = (count(log.setup, log.seen, log.turns, by_choice=each) for each in (False, True))
    w3 = log.setup.card("w3")
    assert (equal.total, equal.held[w3][1]) == (300, 48)
    assert Fraction(found.held[w3][1], found.total) == Fraction(48, 48 + 252 * 2**70)


def test_an_announced_nowin_is_a_clue(path):
    scenario = by_id("explicit")["nowin_gives_it_away"]
    turns, events = [], scenario["events"]
    for at, event in enumerate(events):
        if event["do"] == "nowin":
            last = events[at - 1]
            shows = last["do"] == "show"
            card = last["card"] if shows and "D" in (last["player"], last["to"]) else None
            turns.append(
                {
                    "by": event["player"],
                    "asks": last["cards"],
                    "shown_by": last["player"] if shows else None,
                    "card": card,
                }
            )
    # Only the next turn says that the last asker did not win. D's own question here tells D nothing.
    turns.append({"by": "C", "asks": ["p1", "w6"], "shown_by": "D", "card": "p1"})
    keys = {"players": list("ABCD"), "me": "D", "hand": scenario["deal"]["D"]}
    told, untold = (
        lg.deduce(write_log(path, turns, game=f"cluedo-small{v}", **keys), weighting="choice") for v in ("@nowin", "")
    )
    assert told.envelopes == ((("p3", "w5"), 1.0),)
    assert len(untold.envelopes) > 1


def test_formulas_are_true_false_or_open():
    formulas = ["knows(bob, knows(ann, has(bob, P3)))", "knows_envelope(Ann)", "has(envelope, p4)"]
    found = lg.deduce(EXAMPLES / "cluedo-small-log.toml", formulas=formulas)
    expected = by_id("counting")["small_game"]["checkpoints"][2]["owner_counts"]["p4"]["envelope"] / 45
    assert [each[1:] for each in found.formulas] == [(True, 1), (False, 0), (None, close(expected))]


ANN = {
    "players": ["Ann", "Bob", "Cy"],
    "me": "Ann",
    "hand": ["plum", "peacock", "scarlet", "knife", "wrench", "mustard"],
}
ASKS = {"by": "Ann", "asks": ["green", "candlestick", "kitchen"]}


def test_names_may_be_typed_loosely(path):
    exact = lg.deduce(write_log(path, [ASKS | {"shown_by": "Cy", "card": "kitchen"}], **ANN)).to_dict()
    hand = ["Prof. Plum", "PEA", "Miss Scarlet", "kn", "Wrench ", "mus"]
    turn = {"by": "a", "asks": ["Kit", "GREEN", "candle stick"], "shown_by": "CY", "card": "k"}
    assert lg.deduce(write_log(path, [turn], **ANN | {"game": "Cluedo", "me": "ann", "hand": hand})).to_dict() == exact


def test_a_game_file_is_found_beside_the_log(path):
    lg.new(path.parent / "mine", "cluedo@seventh-weapon")
    found = lg.deduce(
        write_log(
            path, game="mine.toml", players=["Ann", "Bob"], me="Bob", hand=[*ANN["hand"], "hall", "study", "poison"]
        )
    )
    assert found.deals == 2 * 4 * 7


def test_a_secret_accusation_only_puts_a_player_out(path):
    found = lg.deduce(write_log(path, [{"by": "Bob", "wrong_accusation": True}], **ANN))
    assert found.deals_after_turn == (66528, 66528)


def test_the_terminal_shows_the_grid_and_keeps_names_as_text(cli, path):
    turns = [ASKS | {"shown_by": "Cy", "card": "kitchen"}]
    out = cli("deduce", write_log(path, turns, **ANN | {"players": ["Ann", "[red]Bob", "Cy"]})).out
    lines = [line.split() for line in out.splitlines()]
    assert ["Card", "Ann", "[red]Bob", "Cy", "envelope"] in lines
    assert ["kitchen", "-", "-", "yes", "-"] in lines
    assert ["kitchen", "Cy", "turn", "1"] in lines
    assert "12,432 deals fit the log." in out
    assert "weighs the same (--weighting equal)" in out


def test_a_contradiction_names_the_first_turn_that_cannot_be_true(cli, path):
    scenario = by_id("counting")["contradiction"]
    text = scenario_log(path, scenario | {"log": scenario["log"] * 2}).read_text()
    line = [at for at, each in enumerate(text.splitlines(), 1) if each == "[[turns]]"][3]
    run = cli("deduce", "log.toml")
    assert run.status == 2
    assert run.err.startswith(
        f"log.toml:{line}: turn 4 cannot be true: B shows a card, but cannot hold any of peacock, "
    )


BIG = {"cards": {"a": 10, "b": 10, "c": 12}, "players": list("ABCDEF"), "me": None, "hand": None}


@pytest.mark.parametrize(
    ("keys", "turns", "message"),
    [
        (
            {},
            [ASKS | {"asks": ["green", "rope", "kichen"]}],
            "log.toml:9: in turn 1, unknown card 'kichen'. Did you mean 'kitchen'?",
        ),
        ({}, [ASKS | {"asks": ["green", "rope", "l"]}], "'l' fits lounge and library; write more of the name."),
        ({}, [ASKS | {"asks": ["green", "rope", "pipe"]}], "rope and pipe are all weapons; name one card of each"),
        ({}, [ASKS | {"asks": ["green", "rope"]}], "none of the rooms is named"),
        ({}, [ASKS | {"card": "green"}], "'green' is shown, but by whom?"),
        ({}, [ASKS | {"shown_by": "nobody"}], "Leave `shown_by` out if nobody could answer."),
        ({}, [ASKS | {"shown_by": "Ann"}], "Ann both asks and answers"),
        (
            {},
            [ASKS | {"shown_by": "Bob", "card": "rope"}],
            "rope is shown, but the question was green, candlestick and",
        ),
        ({}, [ASKS | {"shows": "Bob"}], "unknown key 'shows'"),
        ({}, [{"by": "Bob"}], "nothing is asked"),
        (
            {},
            [{"by": "Bob", "asks": ["plum", "rope", "hall"]}],
            "turn 1 cannot be true: Ann is passed over, but must hold",
        ),
        ({}, [ASKS, {"by": "Cy", "wrong_accusation": ASKS["asks"]}], "it names the only possible envelope"),
        ({}, [ASKS | {"wrong_accusation": True}, ASKS], "in turn 2, Ann plays, but is out since turn 1"),
        ({"hand": ["plum"]}, [], "log.toml:5: Ann is dealt 6 cards, but the hand lists 1"),
        ({"hand": ["plum"] * 6}, [], "plum is listed twice"),
        ({"hand": SCENARIOS["cards"]["weapons"]}, [], "leave no card of some category for the envelope"),
        ({"me": None}, [], "whose hand is this?"),
        ({"players": ["Ann", "ann"]}, [], "the name 'ann' is used twice"),
        ({"players": ["Ann", "Envelope"]}, [], "cannot name a player"),
        ({"hand_sizes": [6, 6, 5]}, [], "add up to 17, but 18 cards are dealt"),
        ({"game": "clue"}, [], "log.toml:2: unknown game 'clue'. Did you mean 'cluedo'?"),
        ({"game": "monopoly"}, [], "a log needs a knowledge game"),
        ({"game": "cluedo@face-up", "players": list("ABCD"), "me": None, "hand": None}, [], "2 cards lie face up"),
        ({"format": 2}, [], "this Ludograph reads format 1, not 2"),
        (
            BIG,
            [],
            "log.toml: 32 cards with an unknown owner to count are too many; the limit is 26, so use a smaller deck",
        ),
    ],
)
def test_errors(cli, path, keys, turns, message):
    run = cli("deduce", write_log(path, turns, **ANN | keys).name)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            ["--formula", "has(Bob, rope)"],
            "formula 'has(Bob, rope)': 5,557,616,064 deals for a full Kripke model are too",
        ),
        (["--weighting", "fair"], "unknown weighting 'fair'"),
        (["--after", "10"], "after is 10; use a whole number from 0 to 9."),
    ],
)
def test_bad_options(cli, words, message):
    run = cli("deduce", EXAMPLES / "cluedo-log.toml", *words)
    assert run.status == 2
    assert message in run.err


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("cluedo*log.toml")), ids=lambda each: each.name)
def test_the_command_at_the_head_of_each_example(cli, example):
    _, _, command, name, *words = shlex.split(example.read_text("utf-8").splitlines()[0])
    assert cli(command, EXAMPLES.parent / name, *words).status == 0


def test_the_log_in_the_manual(path):
    path.write_text((EXAMPLES.parent / "docs" / "knowledge.md").read_text("utf-8").split("```ini")[1].split("```")[0])
    found = lg.deduce(path)
    assert found.deals_after_turn[:2] == (66528, 12432)
    assert ("white", "rope", "hall") not in dict(found.envelopes)
    assert ("white", "rope", "study") in dict(found.envelopes)
