"""The tokens, tracks and dice of a printed kit, and the list of what to fetch."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from helpers import HEAD, close, game_from, game_of, map_of, row
from kits import GAMES, letter_boxes, page_texts, pdf_of, rendered

import ludograph as lg
from ludograph.design.views.kit import edition
from ludograph.design.views.kit.box import box_blocks
from ludograph.design.views.kit.counter_tracks import number_track
from ludograph.design.views.kit.dice import SPARE, dice_of
from ludograph.design.views.kit.kit import parts_of
from ludograph.design.views.kit.notes import notes_part
from ludograph.design.views.kit.sheets import PAPERS
from ludograph.design.views.kit.tokens import supplies_of, token_parts
from ludograph.design.views.kit.typesetting import typeset
from ludograph.design.views.prose.blocks import lines_of

A4 = PAPERS["a4"]
TRIANGLE = {"bridges": [["a", "b"], ["b", "c"], ["c", "a"]]}


def tokens(game, name):
    """By mark and caption."""
    (found,) = (each for each in supplies_of(game).lots if each.name == name)
    return {(token.mark, token.caption): token.copies for token in found.tokens}


def sizes(game):
    return {each.name: each.size for each in supplies_of(game).lots}


def tracks(game, seat=0):
    return {track.name: track for mat in supplies_of(game).mats if mat.seat == seat for track in mat.tracks}


def listed(game):
    return "\n".join(lines_of(box_blocks(game)))


def odds_of(reading):
    """What a person gets who throws the dice in every way, and looks each up in the table."""
    throws = len(reading.rows[0][0].split("\u2013")[0]) if reading.sides == 6 else 1
    ranges = [([int(end) for end in thrown.split("\u2013")], result) for thrown, result in reading.rows]
    found = Counter()
    for faces in product(range(1, reading.sides + 1), repeat=throws):
        (result,) = (result for ends, result in ranges if ends[0] <= int("".join(map(str, faces))) <= ends[-1])
        found[result] += 1
    assert found.pop(SPARE, 0) < found.total()
    return {result: Fraction(ways, found.total()) for result, ways in found.items()}


def odds_of_stand_in(game):
    _, cubes, readings = dice_of(game)
    (only,) = [*cubes, *readings]
    if readings:
        return odds_of(only)
    assert len(only.faces) == 6
    return {face: Fraction(count, 6) for face, count in Counter(only.faces).items()}


def engine_odds(die):
    return {face.card or f"{face.roll:,}".replace("-", "\u2212"): face.chance for face in die.faces}


# Pawns, pieces and markers


@pytest.mark.parametrize(
    ("name", "lot", "each"),
    [
        ("ludo", "Pawns", [4] * 4),
        ("ur", "Pawns", [7, 7]),
        ("backgammon", "Pieces", [15, 15]),
        ("morris", "Pieces", [9, 9]),
        ("reversi", "Pieces", [64, 64]),
    ],
)
def test_each_seat_has_the_pawns_and_pieces_of_the_real_game(name, lot, each):
    assert tokens(GAMES[name](), lot) == {(str(seat), ""): count for seat, count in enumerate(each, 1)}


def test_pieces_are_marked_with_their_kind_and_layer_and_include_those_on_the_board():
    assert Counter(tokens(GAMES["shangri-la"](), "Pieces").values()) == {6: 4 * 7}
    game = map_of(
        board=TRIANGLE,
        sites={"a": {"owner": 2, "height": 3, "piece": "fort"}, "b": {}, "c": {}},
        pieces={"supply": {"hut": 5, "fort": [0, 2]}},
        actions={"build": {"choose": "site", "do": 'place(site, "hut")'}},
    )
    assert tokens(game, "Pieces") == {("1", "hut"): 5, ("2", "hut"): 5, ("2", "fort"): 5}


@pytest.mark.parametrize(
    ("do", "expected"),
    [
        ("claim(bridge)", {"Claim markers": 2 * 3}),
        ("claim(bridge[0])", {"Claim markers": 2 * 6}),
        ("delete(bridge)", {"Removed-bridge markers": 3}),
        ("direct(bridge[1])", {"One-way markers": 6}),
        ("add(bridge.source, bridge.target)", {"New-bridge markers": 2 * 4}),
        ("contract(bridge)", {"Merge markers": 2 * 2}),
        ("pass", {}),
    ],
)
def test_there_are_markers_for_what_rules_do_to_the_board(do, expected):
    board = {**TRIANGLE, "layers": 2, "spare_bridges": 4}
    assert sizes(map_of(board=board, actions={"act": {"choose": "bridge", "do": do}})) == expected


def test_there_are_markers_for_lost_turns_and_tries():
    squares = {"2": {"effect": {"lose_turns": 2}}, "4": {"effect": {"hold": {"until": 6, "tries": 3}}}}
    game = game_of(board={"squares": 9}, squares=squares, rules={"players": 3})
    assert sizes(game) == {"Pawns": 3, "Lost-turn markers": 6, "Held markers": 3, "Try markers": 6}


def test_what_would_take_hundreds_of_tokens_is_fetched():
    assert sizes(GAMES["hex"]()) == {"Pieces": 0}
    assert "up to 121 counters" in listed(GAMES["hex"]())
    assert "a colour for each layer (black, blue, red and yellow)" in listed(GAMES["pandemic"]())
    assert "1,000,000,000 counters" in listed(GAMES["morris"]().edit("set men=1000000000"))


# Counters


def test_a_track_runs_from_min_to_max_and_starts_where_its_seat_does():
    counters = {"goods": {"of": "player", "by": ["ore", "wood"], "min": -1, "max": 2, "start": {"ore": [1, 2]}}}
    game = game_of(board={"squares": 9}, counters=counters, rules={"players": 2})
    for seat, name, start in [(1, "goods: ore", "1"), (2, "goods: ore", "2"), (2, "goods: wood", "0")]:
        ((cells, at),) = tracks(game, seat)[name].rows
        assert (cells, cells[at]) == (["\u22121", "0", "1", "2"], start)
    assert tokens(game, "Track markers") == {("1", ""): 2, ("2", ""): 2}


@pytest.mark.parametrize(
    ("most", "start"), [(64, 64), (100, 7), (101, 101), (1_000, 0), (1_000, 1_000), (2_500, 1_234)]
)
def test_digit_tracks_can_show_every_value(most, start):
    rows = [([int(cell.replace(",", "")) for cell in cells], at) for cells, at in number_track("", 0, most, start).rows]
    assert sum(len(cells) for cells, _ in rows) <= 41
    assert {*map(sum, product(*(cells for cells, _ in rows)))} >= {*range(most + 1)}
    assert sum(cells[at] for cells, at in rows) == start


def test_other_counters_get_what_suits_them():
    counters = {
        "cash": {"start": 1500, "max": 10**6},
        "king": {"holds": "player", "start": 2},
        "night": {"holds": "flag"},
        "word": {"holds": "text", "start": "hello"},
        "robber": {"holds": "square", "start": 3},
        "grain": {"of": "square"},
        "huts": {"of": "square", "max": 2},
    }
    squares = {"3": {"label": "Desert", "grain": 400, "huts": 1}}
    game = game_of(board={"squares": 4}, squares=squares, counters=counters, rules={"players": 2})
    assert {name: ([*track.rows], track.start) for name, track in tracks(game).items()} == {
        "cash": ([], "1,500"),
        "king": ([(["nobody", "seat 1", "seat 2"], 2)], "seat 2"),
        "night": ([(["no", "yes"], 0)], "no"),
        "word": ([], "hello"),
    }
    assert sizes(game)["Tokens for \u201chuts\u201d"] == 5 * 2
    text = " ".join(page_texts(pdf_of(token_parts(game, A4))))
    assert all(each in text for each in ("set-up: Desert.", "1 on Desert; 0 on every other square", "Desert 400"))


@pytest.mark.parametrize(
    ("seen_by", "says"),
    [("owner", "only seat 2 may"), ("others", "all but seat 2 may"), ("nobody", "no player may"), ([1, 3], "1 and 3")],
)
def test_a_secret_counter_has_a_mat_of_its_own_and_a_screen(seen_by, says):
    counters = {"bid": {"of": "player", "max": 3, "seen_by": seen_by}, "coins": {"of": "player", "max": 3}}
    supplies = supplies_of(game_of(board={"squares": 9}, counters=counters, rules={"players": 3}))
    secrecy = {track.name: mat.secrecy for mat in supplies.mats if mat.seat == 2 for track in mat.tracks}
    assert says in secrecy["bid"]
    assert not secrecy["coins"]
    assert ("Seat 2", secrecy["bid"]) in supplies.screens


def test_rounds_phases_and_action_points_have_tracks():
    assert tracks(GAMES["lantern-fair"]())["round"].rows == [([str(each) for each in range(1, 13)], 0)]
    assert tracks(GAMES["pandemic"]())["action points left"].rows == [(["0", "1", "2", "3", "4"], 4)]
    assert "4" in tracks(GAMES["backgammon"]())["action points left"].rows[0].cells  # a double gives four moves
    assert tracks(GAMES["shangri-la"]())["phase"].rows == [(["set-up", "play"], 0)]
    assert "turns that are over" in tracks(GAMES["morris"]())  # it ends after 200


def test_each_player_of_a_knowledge_game_has_a_notepad():
    text = " ".join(page_texts(pdf_of(token_parts(GAMES["cluedo"]().seated(players=5), A4))))
    assert [text.count(each) for each in ("candlestick", "conservatory", "Seat 5", "Seat 6")] == [5, 5, 1, 0]


# Dice


def test_ordinary_dice_are_fetched_in_the_numbers_that_are_thrown_at_once():
    actions = {"a": {"dice": "3d4+1"}, "b": {"do": 'x = sum(throw("d6", 5)) + throw("big")'}}
    game = map_of(actions=actions, dice={"big": [*range(1, 21)]}, rules={"roll": "2d6-d8"})
    assert dice_of(game) == ({4: 3, 6: 5, 8: 1, 20: 1}, [], [])
    assert "3 d4, 5 d6, 1 d8 and 1 d20" in listed(game)
    assert dice_of(GAMES["candy-land"]()) == ({}, [], [])
    assert dice_of(GAMES["backgammon"]()) == ({6: 2}, [], [])  # it throws them in two places


UNUSUAL = ["d2", "d3", "d5", "d7", "d36", [*range(0, 100)], [1, 2, 3, -2], [2, 3, 3, 4, 4, 5], [0, 1, 2, 3, 4, 5, 6, 7]]
UNUSUAL += [{"1": 3, "2": 1, "3": 0}, {"1": 0.15, "2": 0.85}, {"1": "1/7", "2": "1/11", "5": 1}]


@pytest.mark.parametrize("written", UNUSUAL, ids=str)
def test_a_stand_in_has_exactly_the_odds_of_the_engine(written):
    rolled = game_of(board={"squares": 9}, rules={"roll": written})
    assert odds_of_stand_in(rolled) == engine_odds(rolled.rulebook.state.roll)
    acted = map_of(actions={"act": {"dice": written}})
    assert odds_of_stand_in(acted) == engine_odds(acted.rulebook.state.actions[0].dice)
    named = map_of(dice={"own": written}, actions={"act": {"do": 'x = throw("own")'}})
    assert odds_of_stand_in(named) == engine_odds(named.rulebook.lexicon.dice["own"][0])


@pytest.mark.parametrize(("sides", "throws"), [(37, 2), (100, 2), (101, 3), (1_000, 3), (9_999, 4)])
def test_a_large_die_is_thrown_digit_by_digit(sides, throws):
    fetched, _, (table,) = dice_of(map_of(actions={"act": {"dice": f"d{sides}"}}))
    assert fetched == {10: 1} and f"Make {throws} throws of a d10" in table.how
    (plain, _), (other, result) = table.rows
    low, high = plain.split("\u2013")
    thrown = ["".join(digits) for digits in product("0123456789", repeat=throws)]
    found = [int(each) for each in thrown if low <= each <= high]
    found += [] if result == SPARE else [int(result.replace(",", ""))] * thrown.count(other)
    assert found == [*range(1, sides + 1)]


def test_symbols_and_the_dice_of_ur_have_their_odds():
    game = map_of(dice={"sky": ["sun", "sun", "rain"]}, actions={"act": {"do": 'x = throw("sky", 2)'}})
    assert dice_of(game).cubes == [("sky", ["sun"] * 4 + ["rain"] * 2, 2)]
    assert odds_of_stand_in(GAMES["ur"]()) == {str(k): Fraction(ways, 16) for k, ways in enumerate([1, 4, 6, 4, 1])}


def test_forks_and_slides_have_the_odds_of_the_engine():
    track = [{"from": 2, "to": 6, "weight": "2/7"}, {"from": 2, "to": 8, "weight": 0}]
    slides = [{"from": 4, "to": 1, "weight": 0.15}, {"from": 4, "to": 7, "weight": 0.85}]
    board = {"squares": 9, "track": track, "slides": slides}

    def check(roll, name, square):
        game = game_of(board=board, rules={"roll": [roll]})
        (table,) = (each for each in dice_of(game).readings if each.name == name)
        assert {way.removeprefix("to "): chance for way, chance in odds_of(table).items()} == close(row(game, square))

    check(1, "the fork at 2", 2)
    check(1, "the slides from 4", 3)
    chosen = game_of(board=board, rules={"forks": "choose"})
    assert [each.name for each in dice_of(chosen).readings] == ["the slides from 4"]
    back = game_of(board=board, rules={"roll": [-1, 9]})
    (table,) = (each for each in dice_of(back).readings if each.name == "walking backwards from 6")
    assert odds_of(table) == {f"to {square}": close(2 * row(back, 6)[square]) for square in ("2", "5")}


# Sheets


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_all_stays_on_the_sheet_and_takes_at_least_the_pages_that_were_foreseen(paper):
    long = "W" * 150
    counters = {
        long: {"of": "player", "by": ["red", long], "max": 40, "seen_by": "owner"},
        "word": {"holds": "text", "start": long},
        "x" + long: {"of": "square", "holds": "flag"},
        "y" + long: {"of": "square"},
    }
    dice = {long: [long, "b"], "seven": [long, *"abcdef"]}
    game = game_of(board={"squares": 9}, squares={"3": {"label": long}}, counters=counters, dice=dice)
    (part,) = token_parts(game, paper)
    pdf, margin = pdf_of([part], paper), (paper.width - paper.area[0]) / 2
    pages = len(page_texts(pdf))
    assert part.pages <= pages
    boxes = [box for page in range(pages) for box in letter_boxes(pdf, page)]
    assert margin - 0.5 < min(box[1] for box in boxes)
    assert max(box[3] for box in boxes) < paper.width - margin + 0.5


@pytest.mark.parametrize("most", [3, 60, 10**6], ids=["short tracks", "long tracks", "ledgers"])
def test_the_pages_that_tracks_take_are_foreseen_closely(most):
    game = game_of(board={"squares": 9}, counters={"goods": {"of": "player", "by": 40, "max": most}})
    (part,) = token_parts(game, A4)
    assert part.pages <= len(page_texts(pdf_of([part]))) <= 2 * part.pages


def test_small_lots_stand_beside_the_pawns():
    pdf = pdf_of(token_parts(game_of(board={"squares": 9}, squares={"2": {"effect": {"lose_turns": 1}}}), A4))
    pawns, lost = (next(box for box in letter_boxes(pdf, 0) if box[0] == letter) for letter in "PL")
    assert lost[2] == pytest.approx(pawns[2], abs=0.5) and lost[1] > A4.width / 2


def test_a_line_to_cut_along_parts_two_pawns_of_one_colour():
    pdf = pdf_of(token_parts(game_of(board={"squares": 9}, rules={"pawns": 2}), A4))
    pixels = np.asarray(rendered(pdf, 0, 10).convert("RGB"))
    is_blue = (pixels == (0, 114, 178)).all(axis=2)
    across = is_blue[np.flatnonzero(is_blue.any(axis=1))[0] + 15]
    assert np.count_nonzero(np.diff(across)) == 4


def test_too_many_tracks_are_refused():
    counters = {name: {"of": "player", "by": 60, "max": 3} for name in "abc"}
    with pytest.raises(lg.LudographError, match=r"tokens, tracks and dice would take at least \d+ pages"):
        token_parts(game_of(board={"squares": 9}, counters=counters, rules={"players": 60}), A4)


def test_the_foot_keeps_the_fingerprint_whatever_the_name():
    game = game_from(
        f'{HEAD.replace("Race", "W" * 2_000)}board.squares = 9\nvariants.{"M" * 500}.edits = ["set roll=d4"]'
    )
    foot = edition.foot(game.variant("M" * 500))
    (text,) = page_texts(typeset(token_parts(game, A4), A4, foot))
    assert f"fingerprint {foot[-12:]}" in text and "WWW" in text and "MMM" in text


@pytest.mark.parametrize(("players", "where"), [(6, "under their seat"), (7, "in the order of the seats")])
def test_the_record_asks_for_names_where_it_has_room_for_them(players, where):
    data = notes_part(game_of(board={"squares": 9}, rules={"players": players}), lg.LudographError("none")).data
    assert where in data["ask"] and (("Seat 1", 3) in data["columns"]) == (players == 6)


def test_the_notes_give_only_the_steps_that_changed_under_what_they_belong_to():
    rule = "if me.coins > 3:\n  me.coins -= toll\n  me.coins -= toll\n  me.stars += 77"
    counters = {name: {"of": "player"} for name in ("coins", "stars")}
    game = game_of(
        board={"squares": 9}, parameters={"toll": 21}, counters=counters, squares={"2": {"effect": {"do": rule}}}
    )
    ((_, before, after),) = edition.changes(game.edit("set toll=35"))[-1].rows
    assert before.count("21") == after.count("35") == 2
    assert all("Square 2" in side and "3" in side.splitlines()[0] and "77" not in side for side in (before, after))


def test_the_box_lists_what_is_cut_out():
    text = listed(GAMES["monopoly-money"]())
    assert all(each in text for each in ("Cards: chance | 16", "Cards: chest | 16", "Pawns | 2", "Dice: 2 d6"))
    assert "Cards: bids | 6 | 3 for each seat" in listed(GAMES["goofspiel"]())
    assert "envelope" in listed(GAMES["cluedo"]())


def test_bridges_between_the_same_sites_have_one_name_throughout_the_kit():
    pages = page_texts(pdf_of(parts_of(GAMES["canals"](), PAPERS["a4"])))
    for part in ("Rules", "Board", "Tokens, tracks and dice"):
        text = " ".join(page for page in pages if f"{part} \xb7 page" in page)
        assert "no. 1" in text and "no. 2" in text, part
