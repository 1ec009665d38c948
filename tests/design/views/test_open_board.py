"""`openBoard` in a real browser: pointing, the view, lights and the marks of a move."""

import json

import pytest
from helpers import ROOT, game_of, race, shared

import ludograph as lg
from ludograph.design.views.pages.page import asset, network_library
from ludograph.design.views.pages.picture import BOARD_SCRIPTS
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.contents import contents

LIT, LOST = [0xFF, 0xD4, 0x00], [0xC8, 0x1E, 0x1E]
HELPERS = """
const frame = document.getElementById("frame");
const at = (thing) => { const { x, y } = board.onScreen(thing); return board.pointAt({ clientX: x, clientY: y }); };
const count = (color) => {
  const { data } = board.canvas.getContext("2d").getImageData(0, 0, board.canvas.width, board.canvas.height);
  return data.filter((_, at) => at % 4 === 0 && color.every((part, more) => data[at + more] === part)).length;
};
"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": 800, "height": 700})
    page.set_content('<div id="frame" style="margin: 17px"></div>')
    for script in (network_library(), *map(asset, BOARD_SCRIPTS), HELPERS):
        page.add_script_tag(content=script)
    yield page
    page.close()


@pytest.fixture
def opened(page):
    faults = []
    page.on("pageerror", listener := lambda error: faults.append(str(error)))

    def open_board(game, width=700, hidden=False, **options):
        script = """([scene, width, hidden, options]) => {
            window.board?.destroy();
            Object.assign(frame.style, { width: `${width}px`, height: "600px", display: hidden ? "none" : "" });
            window.board = openBoard(frame, JSON.parse(scene), options);
        }"""
        page.evaluate(script, [json.dumps(board_scene(game)), width, hidden, options])
        return page

    yield open_board
    page.remove_listener("pageerror", listener)
    assert faults == []


def moved(page, before, after):
    both = json.dumps({"before": contents(before), "contents": contents(after, before=before)})
    return page.evaluate("(both) => (board.show(JSON.parse(both)), board.moved[0])", both)


@pytest.mark.parametrize("name", ["chutes-and-ladders", "monopoly", "ticket-to-ride", ROOT / "examples/towpath.toml"])
def test_every_place_and_edge_is_picked_where_it_is_said_to_be(opened, name):
    page = opened(shared(name))
    assert page.evaluate("board.places.filter((place) => at({ place }).place !== place)") == []
    assert page.evaluate("Object.entries(board.scene.ids).filter(([, edge]) => at({ edge }).edge !== edge)") == []


def test_a_point_is_in_the_units_of_pos_across_lanes_layers_and_beyond_the_rim(opened):
    game = race(30, "add track 3 15", "add track 20 27", "layer 2")
    page = opened(game)
    for node in (0, 9, 16, 30, "16:1"):
        found = page.evaluate("(place) => at({ place })", str(node))
        data = game.board.nodes[node]
        assert (found["x"], found["y"], found["layer"]) == pytest.approx((*data["pos"], data["layer"]), abs=0.04)
    far = page.evaluate("at({ x: -7.5, y: -9.25 })")
    assert (far["x"], far["y"], far["place"]) == pytest.approx((-7.5, -9.25, None), abs=0.04)


def test_a_board_of_cards_alone_and_one_that_is_hidden_at_first(opened):
    page = opened(lg.load(ROOT / "tests" / "data" / "games" / "lucky-dip.toml"))
    assert page.evaluate("[board.places, at({ x: 2, y: 1 }).place, Math.round(at({ x: 2, y: 1 }).x)]") == [[], None, 2]
    page = opened(race(20), hidden=True)
    page.evaluate("board.show({ picked: { place: '3' } }); board.zoom(2); frame.style.display = ''")
    page.wait_for_function("() => board.at")
    spots = page.evaluate("board.places.map((place) => board.onScreen({ place }))")
    assert all(17 < each["x"] < 725 and 17 < each["y"] < 625 and each["radius"] > 35 for each in spots)


def test_the_view_outlives_an_edit_and_the_board_stays_in_its_frame(opened):
    page = opened(race(40))
    before = page.evaluate("board.zoom(2), board.pan(60, 40), window.kept = board.view, board.onScreen({ place: '9' })")
    page = opened(race(40, "set square 40 pos=[12, -9]"))
    assert page.evaluate("board.view = kept, board.onScreen({ place: '9' })") == before
    page.evaluate("board.pan(9000, -9000)")
    start = page.evaluate("board.onScreen({ place: '0' })")
    assert 17 < start["x"] < 725 and 17 < start["y"] < 625


def test_places_slots_edges_and_traps_are_lit_on_a_phone(opened):
    page = opened(lg.load("shangri-la"), width=356)
    assert page.evaluate("(color) => count(color)", LIT) == 0
    for marked in ({"places": ["5"]}, {"places": ["5:2"]}, {"edges": [3]}):
        assert page.evaluate("([marked, color]) => (board.show({ marked }), count(color))", [marked, LIT]) > 150
    hit = page.evaluate(
        "[0, 2, 6].map((layer) => at({ place: `5:${layer}` })).map(({ place, layer }) => [place, layer])"
    )
    assert hit == [["5", 0], ["5", 2], ["5", 6]]
    page = opened(race(20), width=356)
    assert page.evaluate("(color) => [[], ['7']].map((traps) => (board.show({ traps }), count(color) > 50))", LOST) == [
        False,
        True,
    ]


def test_a_pawn_glides_unless_motion_is_unwelcome_and_a_capture_is_marked(opened):
    game = race(6, players=2, roll=[2], meet="capture")
    positions = [game.start()]
    while positions[-1].turns < 2:
        positions.append(positions[-1].play(positions[-1].moves[0]))
    page = opened(game)
    found = moved(page, *positions[-2:])
    assert sorted((each["seat"], each["from"], each["to"]) for each in found["moves"]) == [(1, 2, 0), (2, 0, 2)]
    assert found["captures"] == [2] and page.evaluate("(color) => count(color)", LOST) > 50
    again = "board.show({ ...board.shown, before: { ...board.shown.before } }), board.glide"
    assert page.evaluate(again) == 0
    page.wait_for_function("() => board.glide === 1")
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(again) == 1
    page.emulate_media(reduced_motion="no-preference")


def test_a_swap_is_no_capture(opened):
    game = game_of(board={"squares": 9}, rules={"players": 2, "roll": [1, 2], "meet": "swap"})
    page = opened(game)
    script = """() => {
        const held = (one, two) => ({ places: { [one]: { pawns: [[1, 1]] }, [two]: { pawns: [[2, 1]] } } });
        return movesBetween(held(3, 5), held(5, 3), board.scene).captures;
    }"""
    assert page.evaluate(script) == []


def test_a_name_stays_beside_a_stack_and_a_pawn_is_large(opened, couriers):
    page = opened(shared("backgammon"))
    written = """() => {
        const [texts, { write }] = [[], Brushes.prototype];
        Brushes.prototype.write = (text) => texts.push(text);
        board.redraw();
        Brushes.prototype.write = write;
        return texts;
    }"""
    assert {*map(str, range(1, 25)), "\u00d75"} <= set(page.evaluate(written))
    page = opened(couriers, width=356)
    assert page.evaluate("count([0x00, 0x72, 0xb2])") > 80
