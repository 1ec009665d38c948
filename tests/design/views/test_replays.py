"""The replays of simulated games, in a real browser."""

import json
import re

import pytest
from helpers import ROOT, game_of, map_of, value

import ludograph as lg
from ludograph.analysis.play.simulation import match_for
from ludograph.analysis.settings import Settings
from ludograph.design.views.scene.contents import contents

PIXEL = (
    """({ x, y }) => [...document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)]"""
)


def slide_to(page, move):
    page.evaluate("(move) => { byId('move').value = move; byId('move').dispatchEvent(new Event('input')); }", move)
    return page.inner_text("#move-text")


def panel(page, seat):
    return " ".join(page.inner_text(f".panel[data-seat='{seat}']").split())


def on_line(page, line):
    """A point near the start of a straight bridge, and its colour."""
    script = """(line) => {
        const [x, y] = view.allEdges[line].line;
        return view.network.canvasToDOM({ x: x + 25, y });
    }"""
    point = page.evaluate(script, line)
    return point, page.evaluate(PIXEL, point)


def drawn(page):
    return page.evaluate("[view.placesIn, view.edgesIn].map((parts) => view.layers.flatMap(parts, view).length)")


def test_bridges_fall_and_villages_merge(show):
    comparison = lg.compare("shangri-la", variants=["contract"], games=1, seed=4, method="simulation")
    page = show(comparison)
    assert page.input_value("#which") == "contract"
    page.select_option("#which", "Base")
    assert drawn(page) == [13, 23]
    assert "Symmetries: none." in page.inner_text("#structure")
    assert "fell" in slide_to(page, 10_000)
    assert drawn(page) == [13, 1]
    # It is the very game that was simulated.
    assert page.inner_text("#move-turn") == "Turn {0:.0f} of {0:.0f}".format(value(comparison.base, "turns.mean"))
    scores = re.findall(r"Score (\d+)", page.inner_text("#table"))
    assert list(map(int, scores)) == [value(comparison.base, f"score.{seat}") for seat in range(1, 5)]
    page.select_option("#layers", "apart")
    assert drawn(page) == [7 * 13, 7]
    page.select_option("#layers", "merged")
    page.select_option("#which", "contract")
    slide_to(page, 10_000)
    assert drawn(page) == [2, 1]
    log = page.inner_text("#log")
    assert log.count("Merged: ") == 13 - 2 and "placed priest on" in log and not re.search(r"\d:\d", log)


def test_another_game_can_be_replayed(show):
    result = lg.simulate(lg.load("hex").edit("set size=4"), games=5)
    games = {tuple(slide_to(page, move) for move in (1, 2, 3)) for page in (show(result, replay=n) for n in (1, 2, 3))}
    assert len(games) == 3


def test_pawns_walk_home(show):
    result = lg.simulate(lg.load("ur").edit("set pawns=2"), games=1)
    page = show(result)
    assert "Pawns on A0 \u00d72" in panel(page, 1)
    winner = 1 if value(result, "win.1") else 2
    assert slide_to(page, 10_000).endswith(f"The game is over (goal)\nSeat {winner} won")
    assert f"Pawns on {'AB'[winner - 1]}15 \u00d72" in panel(page, winner)
    assert "wins" in panel(page, winner) and "wins" not in panel(page, 3 - winner)


def test_pawns_walk_a_map(show, couriers):
    page = show(lg.simulate(couriers, games=1))
    slide_to(page, 0)
    where = "view.allPlaces.flatMap(({ name, held }) => (held.pawns ?? []).map(([seat]) => [seat, name]))"
    assert dict(page.evaluate(where)) == {1: "mill", 2: "quay"}
    went_to = re.fullmatch(r"Seat 1 chose go, and moved from mill to (\w+)", slide_to(page, 1))[1]
    assert dict(page.evaluate(where)) == {1: went_to, 2: "quay"}
    assert f"Pawn on {went_to}" in panel(page, 1) and "Pawn on quay" in panel(page, 2)


NAME = "</script><b>x{{7*7}}<img src=x>"


def card_game():
    """Each turn, seat 2 gets a red card."""
    cards = {"red": {"count": 9, "color": "red"}, NAME: {"count": 2, "color": NAME, "text": NAME, "worth": 4}}
    odd = f'card("{NAME}")'
    return map_of(
        board={"sites": ["mill"]},
        decks={"goods": {"cards": cards}},
        zones={"market": {}, "hand": {"of": "player", "seen_by": "owner"}, "stall": {"of": "site"}},
        counters={"cured": {"by": ["red", NAME], "start": {"red": 1}}},
        actions={"give": {"do": 'move(card("red"), player(2).hand)'}},
        endings={"soon": {"when": "turns > 3", "winners": False}},
        rules={"set_up": f'move({odd}, market); move({odd}, site("mill").stall)', "standing": "len(me.hand)"},
    )


def test_the_table_shows_counters_and_cards_as_text(show):
    page = show(lg.simulate(card_game(), games=1))
    assert panel(page, 0) == f"The game cured red 1 {NAME} 0 goods 9 market 1 {NAME} {NAME} worth 4"
    assert page.inner_text("#meanings").startswith("Standing: who is ahead, by the game's own measure (len(me.hand)).")
    page.press(".zone-name", "Enter")
    slide_to(page, 3)
    assert "goods 6 red 6" in panel(page, 0) and page.evaluate("document.activeElement.innerText") == "goods 6"
    assert panel(page, 2).endswith("hand 3 secret red 3")
    colours = page.locator(".playing-card").evaluate_all("(all) => all.map((card) => card.style.backgroundColor)")
    assert colours == ["rgb(255, 0, 0)", "", "rgb(255, 0, 0)"]
    page.press("#board", "Home")
    assert NAME in page.inner_text("#details .zone") and page.locator("b, img").count() == 0


def test_cards_are_buttons_for_whoever_asks_and_seats_have_their_names(show):
    page = show(lg.simulate(card_game(), games=1))
    assert page.locator("button.playing-card").count() == 0
    page.evaluate("""() => paintTable(byId("panels"), replay.frames[2], {
        names: { 2: "Ada" }, offered: (zone, card) => card === 0, onCard: (...which) => (window.taken = which),
    })""")
    page.press("[data-seat='2'] button.playing-card.offered", "Enter")
    assert page.evaluate("taken") == [4, 0] and panel(page, 2).startswith(
        "Ada"
    )  # after goods, its discards, market and a hand
    said = page.evaluate("""() => storyLines(
        Array(2).fill({ seat: 2, text: "paid seat\\u00a02 for seat 2", dice: [5, "sun"] }), { names: { 2: "Ada" } },
    ).map((line) => [line.textContent, line.querySelectorAll(".pip").length])""")
    assert said == [["Ada paid Ada for seat 2 (2 times)sun", 5]]


def test_buttons_keys_and_the_log_step_through_the_moves(show):
    game = game_of(
        board={"squares": 6}, rules={"players": 2, "roll": [1], "meet": "capture", "rounds": 3, "score": "0"}
    )
    page = show(lg.simulate(game, games=1))
    page.set_viewport_size({"width": 390, "height": 650})

    def current():
        return " ".join(page.inner_text("#log [aria-current]").split())

    page.click("#previous", force=True)
    assert current() == "The start"
    page.click("#next")
    assert current() == "Seat 1 threw 1"
    page.keyboard.press("ArrowRight")
    assert current() == "Seat 1 moved from 0 to 1"
    page.keyboard.press("Shift+ArrowRight")
    assert current() == "Seat 2 moved from 0 to 1 Seat 2 captured a pawn on 1 Seat 1 went back from 1 to 0"
    page.press("#board", "ArrowLeft")  # that picks a square
    page.press("#board", ",")
    assert current() == "Seat 2 threw 1"
    page.click("#log li >> nth=2")
    assert (page.input_value("#move"), page.inner_text("#move-turn")) == ("2", "Turn 1 of 6")
    slide_to(page, 11)
    log, entry = (page.locator(each).bounding_box() for each in ("#log", "#log [aria-current]"))
    assert log["y"] <= entry["y"] < log["y"] + log["height"] - entry["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_log_of_a_long_game_follows_the_slider(show):
    page = show(lg.simulate(game_of(board={"squares": 200}, rules={"roll": [1], "pawns": 2}), games=1))
    slide_to(page, 601)
    assert page.inner_text("#log [aria-current]").strip() == "Seat 1 threw 1" and page.locator("#log li").count() == 201
    page.click("#log li >> nth=0")
    assert page.input_value("#move") == "501" and page.get_attribute("#log li >> nth=0", "data-move") == "401"


def test_the_changes_add_up_to_each_position(show):
    result = lg.simulate("shangri-la@contract", games=1)
    positions = list(match_for(result.game, Settings()).follow(result.seed, 0))
    page = show(result)
    for move in (1, len(positions) // 2, len(positions) - 1):
        whole = contents(positions[move], before=positions[move - 1])
        assert page.evaluate(f"replay.frames[{move}]") == json.loads(json.dumps(whole))


def test_parallel_bridges_show_their_colour_and_owner_and_are_picked_apart(show, twin_bridges):
    page = show(lg.simulate(twin_bridges, games=1))
    slide_to(page, 0)
    assert [on_line(page, line)[1] for line in (0, 1)] == [[255, 0, 0], [0, 0, 255]]
    slide_to(page, 2)
    assert [on_line(page, line)[1] for line in (0, 1)] == [[0x00, 0x72, 0xB2], [0xE6, 0x9F, 0x00]]
    for line, facts in enumerate(["Owner Seat 1 length 3 color red", "Owner Seat 2 length 4 color blue"]):
        page.click("#board", position=on_line(page, line)[0])
        assert " ".join(page.inner_text("#details table").split()) == f"{facts} Uses in a game both: 2.00"


def test_parallel_bridges_have_one_figure_that_says_it_is_for_both(show, twin_bridges, tmp_path):
    result = lg.simulate(twin_bridges, games=1)  # each is claimed once
    assert show(result).evaluate("Object.values(view.shown.edgeShades).map(({ text }) => text)") == ["both: 2.00", ""]
    drawn = lg.view(result, tmp_path / "heat.svg", figure="heat").read_text()
    assert re.findall(r">([^<]*2\.00)<", drawn) == ["both: 2.00"]


def test_a_replay_zooms_with_nothing_picked(show, couriers):
    page = show(lg.simulate(couriers, games=1))
    before = page.evaluate("view.onScreen({ place: 'mill' }).radius")
    page.press("#board", "+")
    assert page.evaluate("view.onScreen({ place: 'mill' }).radius") == pytest.approx(1.4 * before)


def test_a_name_keeps_its_outer_underscores_and_has_no_meaning_from_javascript(show):
    counters = {"constructor": {"of": "player"}, "gold_bars_": {"of": "player"}}
    rules = {"players": 2, "roll": [1], "meet": "capture", "rounds": 1, "score": "0"}
    page = show(lg.simulate(game_of(board={"squares": 6}, counters=counters, rules=rules), games=1))
    assert "constructor 0 gold bars_ 0" in panel(page, 1)
    assert page.locator(".token", has_text="constructor").first.get_attribute("title") is None


def test_the_key_of_layers_explains_only_what_the_game_has(show):
    def key(game):
        page = show(lg.simulate(game, games=1))
        slide_to(page, 10_000)
        return page.inner_text("#key")

    assert "stack's height" in key("shangri-la")
    cubes = map_of(
        board={"bridges": [["a", "b"]], "layers": 2, "layer_names": ["red", "blue"]},
        counters={"cubes": {"of": "slot", "start": 2}},
        actions={"wait": {}},
        endings={"soon": {"when": "turns > 1", "winners": False}},
    )
    assert key(cubes).endswith("cubes\nWedges, clockwise from the top: red, blue.")


def test_a_square_shows_its_owner_and_counters(show, estate):
    page = show(lg.simulate(estate, games=1))
    slide_to(page, 0)
    rim = page.evaluate("({ x, y, size } = scene().places[3], view.network.canvasToDOM({ x, y: y + 0.43 * size }))")
    assert page.evaluate(PIXEL, rim) == [0xE6, 0x9F, 0x00]
    page.evaluate("replay.pick({ place: '3' })")
    assert " ".join(page.inner_text("#details").split()).startswith("Square 3 owner seat 2 level 4 mortgaged yes")


def test_a_game_with_no_board_shows_only_its_table(show):
    game = lg.load(ROOT / "tests" / "data" / "games" / "lucky-dip.toml")
    page = show(lg.simulate(game, games=1, agents="eager"))
    assert not page.is_visible("#board") and "bag 4" in panel(page, 0)
    slide_to(page, 10)
    assert "bag 3" in panel(page, 0) and re.search("hand 1 (gold|tin)", panel(page, 1))


def test_an_oblong_board_has_the_whole_width_and_its_log_under_it(show):
    sites = {"a": {"pos": [0, 0]}, "b": {"pos": [1, 1]}, "c": {"pos": [9, 0]}}
    game = map_of(sites=sites, actions={"wait": {}}, endings={"soon": {"when": "turns > 1", "winners": False}})
    page = show(lg.simulate(game, games=1))
    board, log, stage = (page.locator(each).bounding_box() for each in ("#board", "#log", "#stage"))
    assert board["width"] == stage["width"] and log["y"] > board["y"] + board["height"]
