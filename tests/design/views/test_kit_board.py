"""The printed board: its words and legend, and its tiles as they come out in the PDF."""

import math
import re
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import HEAD, game_of, map_of, race
from kits import GAMES, letter_boxes, page_texts, pdf_of, rendered
from PIL import Image
from scipy import ndimage

import ludograph as lg
from ludograph.design.views.kit import board as kit_board
from ludograph.design.views.kit.board import board_parts
from ludograph.design.views.kit.sheets import PAPERS
from ludograph.design.views.kit.typesetting import check
from ludograph.design.views.prose.blocks import lines_of
from ludograph.design.views.scene.drawing import Shape, Words
from ludograph.design.views.scene.printed import printed_board

A4 = PAPERS["a4"]
COINS = {"coins": {"of": "player"}}
IDLE = {"actions": {"wait": {}}, "endings": {"now": {"when": True, "winners": False}}}
STORY = "It was a dark and stormy night, and the rain fell in torrents except at occasional intervals. " * 4
CROWDED = ["chutes-and-ladders", "candy-land", "ludo", "monopoly-money", "ticket-to-ride", "pandemic", "backgammon"]


@cache
def board_of(name):
    return printed_board(GAMES[name]())


def rows(marks):
    return [mark for mark in marks if isinstance(mark, Words)]


def faces(board):
    return [mark for mark in board.marks if isinstance(mark, Shape) and mark.name == "places"]


def holds(box, point):
    return box[0] < point.real < box[2] and box[1] < point.imag < box[3]


def said(board):
    """The words on each place, by the first of them, and under None those that are on none."""
    found, left = {}, rows(board.marks)
    for box in (face.box for face in faces(board)):
        own = [row.text for row in left if holds(box, row.at)]
        found[own[0] if own else ""], left = " ".join(own[1:]), [row for row in left if not holds(box, row.at)]
    return found | {None: " ".join(row.text for row in left)}


def legend(board):
    """Meanings by the words of their signs, or by their number if they are lines."""
    signs = (" ".join(row.text for row in rows(entry.sign)) or at for at, entry in enumerate(board.legend))
    meanings = (" ".join(" ".join(lines_of([entry.meaning])).replace("•", "").split()) for entry in board.legend)
    return dict(zip(signs, meanings, strict=True))


def track(square=None, rules=None, **board):
    return printed_board(
        game_of(board={"squares": 9, **board}, squares={"3": square or {}}, counters=COINS, rules=rules or {})
    )


@pytest.mark.parametrize(
    ("square", "words", "meaning"),
    [
        ({"effect": {"when": "me.last", "move": 4}}, "if last: ahead 4", "If you are last"),
        ({"passing": "me.coins += 2"}, "pass: coins +2", "to stop or not"),
        ({"safe": True, "meet": "capture"}, "safe", "you share the square"),
        ({"meet": "capture"}, "capture", "back to their start"),
        ({"capacity": 2}, "room for 2", "of each player"),
        ({"home": True}, "home", "counts as home"),
        ({"price": 60}, "price 60", "it is 0"),
        ({"color": "red"}, "red", "colour"),
        ({"color": "#c7e0f0"}, "pale blue", "#c7e0f0"),
    ],
)
def test_a_square_says_its_rule_and_the_legend_explains_it(square, words, meaning):
    board = track(square)
    assert said(board)["3"] == words
    assert meaning in legend(board)[words]
    assert [*legend(board)] == [0, "Start", words, "Goal"]  # and nothing that the board lacks


def test_a_colour_beside_a_label_is_named_only_if_a_rule_reads_it():
    square = {"label": "Inn", "color": "gold"}
    assert said(track(square))["3"] == "Inn" and "makes no difference" in track(square).remarks[0]
    assert said(track(square, {"each_turn": "me.coins += me.pawn.color == 'gold'"}))["3"] == "Inn gold"


def test_a_fork_has_its_odds_unless_players_choose():
    fork = [{"from": 3, "to": 8, "weight": "1/4"}]
    assert said(track(track=fork))["3"] == "to 4: chance 4/5 to 8: chance 1/5"
    assert said(track(track=[fork[0] | {"when": "me.last"}]))["3"].startswith("to 4: weight 1 to 8: weight 1/4")
    assert said(track(rules={"forks": "choose"}, track=fork))["3"] == ""


def test_ways_that_are_drawn_as_one_are_told_apart():
    words = " ".join(said(track(track=[{"from": 3, "to": 4, "do": "me.coins += 1", "back": False}])).values())
    assert "way 1 of 2" in words
    assert "way 2 of 2 coins +1 no way back" in words.replace(";", "")


@pytest.mark.parametrize(("chains", "advice"), [(False, "Do not take the slide from there."), (True, "Take the slide")])
def test_a_slide_names_its_end_and_whether_it_goes_on(chains, advice):
    board = track(rules={"chain_slides": chains}, slides=[[1, 5], {"from": 5, "to": 2, "label": "Bog"}])
    assert (said(board)["1"], said(board)["5"]) == ("slide to 5", "Bog: slide to 2")
    assert advice in legend(board)["slide to 5"]


def test_a_slide_between_layers_is_no_ladder_in_the_legend():
    meanings = " ".join(legend(printed_board(race(8, "layer 2", "add slide 5:0 5:1"))).values())
    assert "A slide to another layer" in meanings and "A slide forwards" not in meanings


def test_slides_that_chance_picks_have_their_odds():
    words = said(track(slides=[{"from": 3, "to": 1, "weight": 2}, {"from": 3, "to": 8, "weight": 1}]))["3"]
    assert "slide to 1: chance 2/3" in words and "slide to 8: chance 1/3" in words


def test_what_does_not_fit_is_a_note_that_is_told_in_full():
    board = track({"label": "Inn", "story": STORY})
    assert said(board)["3"] == "Inn note 1"
    assert STORY.strip() in legend(board)["note 1"]


def test_squares_that_lie_on_each_other_keep_their_words_apart():
    board = printed_board(race(6, "set square 2 pos=[9, 9]", "set square 4 pos=[9, 9]"))
    first, second = (row.at for row in rows(board.marks) if row.text in ("2", "4"))
    assert abs(first - second) > 5


def test_a_term_of_the_game_is_explained():
    board = board_of("lantern-fair")
    assert "“poorest”" in said(board)["9"] and "coins" in legend(board)["“poorest”"]
    assert {"“land on deed”", "“street rent”", "“pay”"} <= {*legend(board_of("monopoly-money"))}


def test_a_term_that_a_square_tells_in_full_is_not_told_again():
    assert sum("You become" in meaning for meaning in legend(board_of("towpath")).values()) == 1


def test_the_designers_text_stands_as_it_is_written():
    board = track({"text": "Sing a song"})
    assert said(board)["3"] == "Sing a song" and [*legend(board)] == [0, "Start", "Goal"]


@pytest.mark.parametrize(("start", "words"), [({}, ""), ({"start": 0}, "portal 0"), ({"start": 5}, "portal 5")])
def test_a_counter_that_holds_a_square_starts_nowhere_unless_it_is_told(start, words):
    game = game_of(board={"squares": 9}, counters={"portal": {"of": "square", "holds": "square", **start}})
    assert said(printed_board(game))["3"] == words


def test_a_whole_book_on_a_square_is_refused_by_its_pages():
    game = game_of(board={"squares": 9}, squares={"3": {"text": STORY * 4_000}})
    with pytest.raises(lg.LudographError, match="Legend” would take at least"):
        check(board_parts(game, A4), "", ())


def test_a_board_with_nothing_to_explain_has_no_legend():
    assert [part.title for part in board_parts(map_of(board={"sites": 1}, **IDLE), A4)] == ["Board"]


def test_each_path_has_its_seats_number():
    words = said(board_of("ludo"))
    assert (words["B"], words["B3"], words["B6"]) == ("Yard Start: seat 2", "seat 2", "Goal: seat 2")
    assert "to B1: seat 2" in words["11"] and "to 12: all but seat 2" in words["11"]
    two = printed_board(lg.load("ludo").edit("set players=2"))
    assert said(two)["C3"] == "path 3"
    assert "With 2 players, seat 1 takes path 1 and seat 2 takes path 3." in two.remarks


def test_a_map_has_its_colours_attributes_and_pieces_in_words():
    assert said(board_of("pedlars"))["Brook"] == "gold points 3"
    assert said(board_of("backgammon"))["6"] == "home 1 seat 1: 5 pieces"
    assert said(board_of("couriers"))[None] == "ford ford"
    routes = [
        f"{edge.attributes['length']} {edge.attributes['color']}" for edge in lg.load("ticket-to-ride").board.edges
    ]
    text, ranks = re.subn(r"no\. [12]", "", said(board_of("ticket-to-ride"))[None])
    assert ranks == 2 * 10  # so many double routes are grey twice
    words = text.split()
    assert sorted(map(" ".join, zip(words[::2], words[1::2], strict=True))) == sorted(routes)


def test_a_bridge_says_its_direction_its_layers_and_its_ends_if_it_passes_a_site():
    bridges = [{"from": "b", "to": "a", "direction": "up"}, {"from": "a", "to": "c", "layers": ["air"]}]
    table = {"bridges": bridges, "directions": {"up": "down"}, "layers": 2, "layer_names": ["road", "air"]}
    sites = {"a": {"pos": [0, 0]}, "b": {"pos": [2, 0]}, "c": {"pos": [0, 2]}}
    board = printed_board(map_of(board=table, sites=sites, **IDLE))
    assert {"up ←", "only air", "road"} <= {*legend(board)}
    assert "San Francisco \u2013 Tokyo" in said(board_of("pandemic"))[None]


@pytest.mark.parametrize("name", CROWDED)
def test_words_are_legible_and_keep_off_each_other_and_the_rims(name):
    board = board_of(name)
    boxes = np.array([row.box for row in rows(board.marks)])
    overlap = np.minimum(boxes[:, None, 2:], boxes[None, :, 2:]) > np.maximum(boxes[:, None, :2], boxes[None, :, :2])
    assert overlap.all(axis=2).sum() == len(boxes)
    assert min(row.height for row in rows(board.marks)) > 2.09  # 6 points
    for box in (face.box for face in faces(board)):
        assert box[2] - box[0] > 19.9
        for row in (row for row in rows(board.marks) if holds(box, row.at) and name in CROWDED[:4]):
            assert holds(box, complex(*row.box[:2])) and holds(box, complex(*row.box[2:])), row.text
    assert all(entry.sign for entry in board.legend)
    assert not any("…" in row.text or "special" in row.text for row in rows(board.marks))


def test_no_slide_runs_through_the_words_of_a_square():
    board = board_of("chutes-and-ladders")
    slides = [mark for mark in board.marks if isinstance(mark, Shape) and mark.stroke in ("#0072b2", "#d55e00")]
    points = np.concatenate([np.linspace(each.points[:-1], each.points[1:], 100).ravel() for each in slides])
    for left, top, right, bottom in (row.box for row in rows(board.marks)):
        assert not ((left < points.real) & (points.real < right) & (top < points.imag) & (points.imag < bottom)).any()


def test_the_kit_and_the_figure_tell_the_rules_that_were_once_misprinted(tmp_path):
    game = GAMES["print"]()
    svg = ElementTree.parse(lg.view(game, tmp_path / "print.svg")).iter("{http://www.w3.org/2000/svg}text")
    for text in (" ".join(each.text for each in svg), " ".join(page_texts(pdf_of(board_parts(game, A4))))):
        for words in ("1 coins +3", "5 if last: ahead 4", "Toll 3 needs 3 coins; coins \u22123", "Gain 3 coins"):
            assert words in text
        assert "★" not in text


@pytest.mark.parametrize(("name", "a4", "letter"), [("ur", 1, 1), ("chutes-and-ladders", 4, 4), ("ludo", 6, 6)])
def test_a_board_takes_few_sheets(name, a4, letter):
    assert [board_parts(GAMES[name](), paper)[0].pages for paper in PAPERS.values()] == [a4, letter]


def test_the_empty_middle_of_a_ring_takes_no_sheet():
    tiles = board_parts(game_of(board={"ring": 80}), A4)[0].data["tiles"]
    assert "B2" not in [tile["name"] for tile in tiles]
    assert all(tile["marks"] for tile in tiles)


def test_a_game_without_a_board_has_none():
    assert board_parts(GAMES["kuhn"](), A4) == board_parts(GAMES["cluedo"](), A4) == []


@pytest.mark.parametrize(
    "game",
    [lambda: race(20_000), lambda: race(20, "set square 20 pos=[100000, 5]"), lambda: game_of(board={"ring": 3_000})],
    ids=["many squares", "a long road", "a wide ring"],
)
def test_a_board_that_is_too_large_is_refused_before_it_is_laid_out(game, monkeypatch):
    monkeypatch.delattr(kit_board, "printed_board")
    with pytest.raises(lg.LudographError, match="the board would take at least"):
        board_parts(game(), A4)


def test_the_pages_of_a_long_legend_are_foreseen_closely():
    squares = {str(at): {"text": f"{at} {STORY * 8}"} for at in range(1, 9)}
    _, part = board_parts(game_of(board={"squares": 9}, squares=squares), A4)
    assert 4 <= part.pages <= len(page_texts(pdf_of([part]))) <= 2 * part.pages


PIXELS = 6  # in a millimetre


def trimmed(pdf, page, is_turned=False):
    """A tile in grey, cut out along its trim marks, which alone are a neutral black."""
    image = np.asarray(rendered(pdf, page, PIXELS).convert("RGB"))
    red, green, blue = np.moveaxis(image, 2, 0)
    blots, _ = ndimage.label((red == green) & (green == blue) & (red < 200))
    marks = ndimage.find_objects(blots)
    ys = [down.start for down, across in marks if across.stop - across.start > 2 * PIXELS]
    xs = [across.start for down, across in marks if down.stop - down.start > 2 * PIXELS]
    tile = ((red.astype(float) + green + blue) / 3)[min(ys) : max(ys), min(xs) : max(xs)]
    return np.rot90(tile) if is_turned else tile


@pytest.mark.parametrize(("name", "paper"), [("chutes-and-ladders", "a4"), ("backgammon", "letter")])
def test_tiles_that_are_cut_at_their_marks_join(name, paper):
    parts = board_parts(GAMES[name](), PAPERS[paper])
    pdf, data = pdf_of(parts[:1], PAPERS[paper]), parts[0].data
    tiles = {tile["name"]: trimmed(pdf, page, data["turned"]) for page, tile in enumerate(data["tiles"])}
    seams = [(tiles[a].T, tiles[b].T) for a, b in (("A1", "B1"), ("A2", "B2")) if b in tiles]
    seams += [(tiles[a], tiles[b]) for a, b in (("A1", "A2"), ("B1", "B2")) if b in tiles]
    assert seams
    for first, second in seams:
        assert abs(first.shape[1] - second.shape[1]) <= 1
        length = min(first.shape[1], second.shape[1])
        here, there = (np.flatnonzero(row[:length] < 170) for row in (first[-2], second[3]))
        assert len(here) and len(there)
        apart = abs(here[:, None] - there)  # each line that reaches the seam goes on beyond it
        assert np.mean(apart.min(axis=0) < 1.5 * PIXELS) > 0.9 < np.mean(apart.min(axis=1) < 1.5 * PIXELS)


def test_a_pawn_fits_each_square_of_the_pdf_and_its_words_stay_on_it():
    squares = {
        "2": {"label": "The Long Winding Road", "effect": {"when": "me.last", "move": 4}, "passing": "me.coins += 1"}
    }
    pdf = pdf_of(board_parts(game_of(board={"squares": 8}, squares=squares, counters=COINS), A4)[:1])
    grey = np.asarray(rendered(pdf, 0, PIXELS).convert("L"))
    found = ndimage.find_objects(ndimage.label(grey > 200)[0])
    boxes = [np.array([across.start, down.start, across.stop, down.stop]) / PIXELS for down, across in found]
    boxes = [box for box in boxes if 20 < min(box[2:] - box[:2]) < 100]
    assert len(boxes) == 9 and all(24 < side < 36 for box in boxes for side in box[2:] - box[:2])
    letters = [box for _, *box in letter_boxes(pdf, 0) if 18 < box[1] < 275]
    assert len(letters) > 60
    for letter in letters:
        assert any(holds(box, complex(*letter[:2])) and holds(box, complex(*letter[2:])) for box in boxes)
    for first, second in combinations(letters, 2):
        assert min(np.minimum(first[2:], second[2:]) - np.maximum(first[:2], second[:2])) < 0.3  # as kerning may


def test_each_tile_names_its_neighbours_and_holds_only_its_own_words():
    pdf = pdf_of(board_parts(lg.load("chutes-and-ladders"), A4))
    *tiles, key = page_texts(pdf)
    assert "glue here, under B1" in tiles[0] and "cut here, and glue onto A1" in tiles[1] and "50 mm" in tiles[0]
    assert ["Start" in text for text in tiles] == [False, False, True, False]
    assert sum(text.count("slide to") for text in tiles) == 19
    assert "A1 B1 A2 B2" in key
    for _, left, top, right, bottom in (box for page in range(4) for box in letter_boxes(pdf, page)):
        assert left > 4.9 < top and right < 205.1 and bottom < 292


def test_the_designers_picture_lies_under_the_squares(tmp_path):
    picture = Image.new("RGB", (300, 100), "red")
    picture.paste("blue", (150, 0, 300, 100))
    picture.save(tmp_path / "art.png")
    squares = "".join(f"{at}.pos = [{50 + 100 * at}, 50]\n" for at in range(3))
    (tmp_path / "art.toml").write_text(f'{HEAD}board.squares = 2\nlayout.picture = "art.png"\n[squares]\n{squares}')
    parts = board_parts(lg.load(tmp_path / "art.toml"), A4)
    pdf = pdf_of(parts[:1])
    reds = np.concatenate([np.asarray(rendered(pdf, page, 1).convert("RGB")) for page in range(parts[0].pages)])
    red, blue = ((reds[..., own] > 240) & (reds[..., 2 - own] < 15) for own in (0, 2))
    assert red.sum() > 5_000 and math.isclose(red.sum(), blue.sum(), rel_tol=0.05)
