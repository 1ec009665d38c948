"""The cards of a printed kit: every copy, at its true size, with a back that gives nothing away."""

from collections import Counter

import numpy as np
import pytest
from helpers import game_of, map_of
from kits import GAMES, letter_boxes, page_texts, pdf_of, rendered

import ludograph as lg
from ludograph.design.views.kit.card_faces import faces_of
from ludograph.design.views.kit.cards import card_parts
from ludograph.design.views.kit.sheets import PAPERS
from ludograph.design.views.prose.blocks import lines_of

A4 = PAPERS["a4"]
on_each_paper = pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)


def printed(game, paper=A4):
    """Each card that stands on a sheet."""
    parts = card_parts(game, paper)
    return [part.data["faces"][card] for part in parts for sheet in part.data["sheets"] for card in sheet]


def with_decks(decks, **tables):
    return game_of(board={"squares": 9}, decks=decks, **tables)


def face(game, name):
    return next(each for each, _ in faces_of(game) if each.name == name)


def cuts(pdf, paper):
    """Where the cut marks of the first page stand, across and down, in millimetres."""
    dark = np.asarray(rendered(pdf, 0, pixels_per_mm=10).convert("L")) < 150

    def middles(line):
        found = np.flatnonzero(line)
        return [(run.mean() + 0.5) / 10 for run in np.split(found, np.flatnonzero(np.diff(found) > 1) + 1)]

    across = middles(dark[np.flatnonzero(dark.any(axis=1))[0] + 5])
    above_the_foot = dark[: 10 * (paper.area[1] + 10)]
    return across, middles(above_the_foot[:, round(10 * across[-1]) + 15])


def cell_of(x, y, across, down):
    return int(np.searchsorted(across, x)), int(np.searchsorted(down, y))


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("monopoly", {"chance": 16, "chest": 16}),
        ("ticket-to-ride", {"deck": 110, "tickets": 30}),
        ("pandemic", {"cities": 48, "infections": 48, "events": 5, "plagues": 4, "roles": 7}),
        ("cluedo", {"suspects": 6, "weapons": 6, "rooms": 9}),
        ("goofspiel", {"prizes": 3, "bids": 6}),
        ("ludo", {}),
    ],
)
def test_every_copy_is_printed(name, sizes):
    assert Counter(card.deck for card in printed(GAMES[name]())) == sizes


def test_a_deck_that_is_the_roll_is_printed_with_the_colour_that_it_leads_to():
    cards = printed(GAMES["candy-land"]())
    assert Counter(card.swatches for card in cards if card.color == "red") == {1: 6, 2: 4}


def test_counts_follow_the_parameters_and_each_seat_has_its_own_deck():
    cards = {"coin": {"count": "2 * n"}, "gone": {"count": 0}}
    game = with_decks({"own": {"of": "player", "cards": cards}}, parameters={"n": 2}, rules={"players": 3})
    assert Counter((card.name, card.seat) for card in printed(game)) == {("coin", seat): 4 for seat in (1, 2, 3)}
    fronts, backs, *_ = page_texts(pdf_of(card_parts(game, A4)))
    assert [fronts.count(f"seat {seat}") for seat in (1, 2, 3)] == [4, 4, 1]
    assert "seat" not in backs


def test_a_card_has_its_attributes_and_names_places_as_the_board_does():
    game = map_of("""
[parameters]
prize = 4
[board]
bridges = [{ from = "a", to = "b", color = "red" }, { from = "a", to = "b", color = "blue" }]
[sites]
a = { label = "Abbey", color = "gold" }
b = {}
[decks.towns]
each = "site"
[decks.roads]
each = "bridge"
[decks.goals.cards]
trip = { sites = ["a", "b"], move = "(prize + 1)", wild = true, mood = "cheerful", text = "Go there" }
[actions.wait]
""")
    trip = face(game, "trip")
    assert (trip.main, trip.text, [*trip.effect]) == ([("move", "5")], "Go there", [])
    assert trip.facts == [("sites", "Abbey, b"), ("wild", "yes"), ("mood", "cheerful")]
    assert face(game, "Abbey").color == "gold"
    assert face(game, "a to b #2").facts == [("bridge", "Abbey \u2013 b (blue)")]


def test_the_text_comes_first_and_the_effect_follows_it():
    cards = {"gust": {"text": "Hold your hat", "when": "me.coins > 17", "move": 23}, "calm": {}}
    game = with_decks({"wind": {"cards": cards}}, counters={"coins": {"of": "player"}})
    text = page_texts(pdf_of(card_parts(game, A4)))[0]
    assert text.index("Hold your hat") < text.index("17") < text.index("23")
    assert "+23" not in text  # in the corner it would seem to hold always
    assert "No effect" in next(lines_of(face(game, "calm").effect))


def test_decks_that_are_shuffled_together_have_one_back():
    backs = {card.deck: tuple(card.back) for card in printed(GAMES["pandemic"]())}
    assert backs["cities"] == backs["events"] == backs["plagues"]
    assert len({backs["cities"], backs["infections"], backs["roles"], ()}) == 4
    assert len({tuple(card.back) for card in printed(GAMES["cluedo"]())}) == 1


@pytest.mark.parametrize(("seen_by", "has_back"), [("all", False), ("owner", True), ([1], True)])
def test_an_open_deck_has_a_back_only_if_its_cards_can_be_hidden(seen_by, has_back):
    zones = {"hand": {"of": "player", "seen_by": seen_by}}
    game = with_decks({"shop": {"seen_by": "all", "cards": {"hat": {}}}}, zones=zones, rules={"players": 2})
    assert len(page_texts(pdf_of(card_parts(game, A4)))) == 1 + has_back


@pytest.mark.parametrize(("paper", "wide", "high"), [("a4", [63] * 3, [88] * 3), ("letter", [88] * 2, [63] * 4)])
def test_cards_are_of_poker_size_and_fill_the_sheet(paper, wide, high):
    pdf = pdf_of(card_parts(with_decks({"deck": {"cards": {"ace": {"count": 9}}}}), PAPERS[paper]), PAPERS[paper])
    across, down = cuts(pdf, PAPERS[paper])
    assert np.diff(across) == pytest.approx(wide, abs=0.15)
    assert np.diff(down) == pytest.approx(high, abs=0.15)


@on_each_paper
def test_each_back_lies_behind_its_front(paper):
    """The decks have names whose letters stand nowhere else. The last is open, and has no back."""
    counts = {"Ж": 1, "Щ": 3, "Ю": 1, "Я": 2}
    decks = {name: {"cards": {"card": {"count": count}}} for name, count in counts.items()}
    decks["Я"]["seen_by"] = "all"
    pdf = pdf_of(card_parts(with_decks(decks), paper), paper)
    across, down = cuts(pdf, paper)
    fronts = {(cell_of(left, top, across, down), letter) for letter, left, top, *_ in letter_boxes(pdf, 0)}
    behind = [(letter, paper.width - (a + b) / 2, (c + d) / 2) for letter, a, c, b, d in letter_boxes(pdf, 1)]
    backs = {(cell_of(x, y, across, down), letter) for letter, x, y in behind if letter in counts}
    assert len(backs) == 5
    assert backs == {each for each in fronts if each[1] in "ЖЩЮ"}
    x, y = np.mean([spot for letter, *spot in behind if letter == "Ж"], axis=0)
    assert (x, y) == pytest.approx((np.mean(across[:2]), np.mean(down[:2])), abs=0.3)
    assert "pages 1 to 2 by themselves, two-sided and turned on the long edge" in page_texts(pdf)[1]


@on_each_paper
def test_long_words_stay_inside_their_cards_and_nothing_is_cut_off_silently(paper):
    story = " ".join(f"word{number}" for number in range(1_000))
    steps = "\n".join(f"if me.coins > {number}: me.coins -= {number}" for number in range(50))
    cards = {
        "endless": {"text": story},
        "long": {"text": story[:700] + " finis"},
        "wordy": {"text": "In short", "do": steps},
        "W" * 70: {"text": "M" * 300, "color": "lightgoldenrodyellow", "cost": 12345, "worth": -3, "suit": "♥"},
        "Очень длинное название карты #[]$*_": {"text": "M" * 20 + " *Ελληνικά* #panic()"},
        "very long name " * 40: {f"attribute_{number}": number for number in range(40)},
        "last": {"count": 3},
    }
    game = with_decks({"a deck with a long name " * 4: {"cards": cards}}, counters={"coins": {"of": "player"}})
    pdf = pdf_of(card_parts(game, paper), paper)
    across, down = cuts(pdf, paper)
    boxes = [box for box in letter_boxes(pdf, 0) if across[0] < box[1] < across[-1] and box[2] < down[-1]]
    assert len(boxes) > 2_000
    for _, left, top, right, bottom in boxes:  # each keeps inside the frame, which is 3 mm from the cuts
        assert cell_of(left - 3, top - 3, across, down) == cell_of(right + 3, bottom + 3, across, down)
    text = page_texts(pdf)[0]
    assert text.count("Continued in the rules sheet") == 3  # the story, the steps and the longest name
    assert all(each in text for each in ("finis", "In short", "*Ελληνικά*", "#panic()", "attribute 39"))


def test_a_long_name_stands_on_its_card_in_full():
    name = " ".join(f"name{number}" for number in range(60))
    text = page_texts(pdf_of(card_parts(with_decks({"deck": {"cards": {name: {"move": 2}}}}), A4)))[0]
    assert name in text and "Move forward 2" in text


def test_long_text_keeps_clear_of_the_name_and_the_deck():
    cards = {"Ж": {"text": "lorem ipsum " * 500}}
    boxes = letter_boxes(pdf_of(card_parts(with_decks({"Щ": {"cards": cards}}), A4)), 0)
    (name,), (deck,) = ([box for box in boxes if box[0] == letter] for letter in "ЖЩ")
    body = [box for box in boxes if box[0].islower() and box[2] < 100]
    assert name[4] < min(box[2] for box in body)
    assert max(box[4] for box in body) < deck[2]


def test_too_many_cards_are_refused():
    game = with_decks({"deck": {"of": "player", "cards": {"ace": {"count": 10_000}}}}, rules={"players": 4})
    with pytest.raises(lg.LudographError, match="40,000 cards would take at least 4,445 pages"):
        card_parts(game, A4)
    with pytest.raises(lg.LudographError, match="1,000 cards and their backs would take at least 224 pages"):
        card_parts(with_decks({"deck": {"cards": {"ace": {"count": 1_000}}}}), A4)
