"""The Make tab in a real browser."""

import json
from pathlib import Path

from helpers import HEAD
from PIL import Image
from playwright.sync_api import expect

import ludograph as lg

DERBY = """\
format = 1
name = "Balloon Derby"
kind = "track"
about = "A race from the start to the goal."

[board]
squares = 21
slides = [[19, 8]]
track = [[2, "A1"], ["A1", "A2"], ["A2", "A3"], ["A3", 4]]

[squares]
10 = { effect.draw = "luck" }
A1 = { pos = [1, 1] }
A2 = { pos = [2, 1], label = "Bog", color = "seagreen", effect.lose_turns = 1 }
A3 = { pos = [3, 1] }

[decks.luck.cards]
tailwind = { count = 2, move = 2 }
card = { count = 1, move = -2 }

[rules]
players = 3
roll = "d4"
finish = "pass"

[layout]
columns = 7
"""


def test_from_blank_to_a_saved_race_with_no_typed_syntax(studio, cli):
    desk = studio()
    desk.press("Blank track")
    desk.enter("The game's name", "Balloon Derby")
    desk.tool("Square")
    desk.click((6, -2))
    desk.tool("Track")
    desk.drag(2, (1, 1), (3, 1), 4)
    desk.tool("Slide")
    desk.drag(19, 8)
    desk.click("A2")
    desk.enter("Label", "Bog")
    desk.press("seagreen")
    desk.choose("Add an effect to the square", "Miss a turn")
    desk.click(10)
    desk.choose("Add an effect to the square", "Draw from a new deck")
    desk.tab("Cards")
    desk.choose("Add an effect to card", "Move forward")
    desk.press("More: Copies of card")
    desk.enter("Card", "tailwind")
    desk.press("Add a card to luck")
    desk.choose("Add an effect to card", "Move back")
    desk.tab("Rules")
    desk.press("d4")
    desk.press("More: Players")
    desk.says("#saved", "Unsaved changes")
    desk.press("Save")
    desk.says("#saved", "Saved in balloon-derby.toml")

    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("balloon-derby.toml", DERBY)]
    metrics = json.loads(cli("analyze", "balloon-derby.toml", "--json").out)["metrics"]
    desk.reads(f"{metrics['length.mean']['value']:.2f}")
    desk.reads(f"{metrics['win.1']['value']:.2%}", "win.1")


def test_a_map_is_made_over_a_photo(studio, tmp_path_factory):
    desk = studio()
    desk.press("Blank map")
    photo = tmp_path_factory.mktemp("phone") / "IMG_1.png"
    Image.new("RGB", (300, 200), "navy").save(photo)
    with desk.page.expect_file_chooser() as chooser:
        desk.press("Choose a photo…")
    chooser.value.set_files(photo)
    desk.says("#unpicked button:visible >> nth=-1", "Remove it")
    desk.tool("Site")
    desk.click((4, 2))
    desk.enter("treasure", "3")
    desk.tool("Bridge")
    desk.drag("C", "E")
    desk.tool("Move")
    desk.drag("D", (0, 2))
    desk.click("B")
    desk.press("Delete site")
    desk.press("Undo")
    desk.press("Save")

    game = lg.load("my-game.toml")
    assert (game.board.nodes["E"]["pos"], game.board.nodes["E"]["treasure"]) == ((4, 2), 3)
    assert game.board.nodes["D"]["pos"] == (0, 2)
    assert {"".join(edge[:2]) for edge in game.board.edges} == {"AB", "BC", "BD", "CE"}
    left, top, right, bottom = game.file.layout.picture_box
    assert left < 0 and top < 0 and right > 4 and bottom > 2 and abs((right - left) / (bottom - top) - 1.5) < 0.02
    assert Image.open(game.file.layout.picture).getpixel((5, 5))[2] in range(120, 136)


def test_a_board_is_made_by_keyboard(studio, walk):
    desk = studio(walk)
    desk.page.get_by_role("tab", name="Make").press("Enter")
    desk.settled()
    tools, board = desk.page.get_by_role("radio", name="Move"), desk.page.locator("#variant-board")
    board.focus()
    desk.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter")
    tools.press("ArrowRight")  # to Square
    board.focus()
    desk.keys("Shift+ArrowDown")
    desk.says("#picked-title", "Square 2a")
    desk.reads("11.00")
    desk.keys("Delete")
    desk.reads("10.00")
    desk.keys("Control+z", "Control+s")
    assert [*lg.load(walk).board.nodes][:5] == [0, 1, 2, "2a", 3]


def test_the_text_is_edited_with_errors_at_their_line(studio, walk):
    desk = studio(walk)
    desk.tab("Make")
    desk.tab("Text")
    desk.page.locator("#editor .cm-content").click()
    desk.keys("Control+End")
    desk.page.keyboard.insert_text("finnish = 1\n")
    desk.says("#fault", "walk.toml:10: in rules, unknown key 'finnish'. Did you mean 'finish'?")
    desk.says("#editor", "Did you mean 'finish'?")
    desk.reads("10.00")

    desk.keys("Shift+ArrowUp", "Delete")
    desk.page.keyboard.insert_text("[squares]\n3.effect.lose_turns = 2\n")
    desk.reads("12.00")
    expect(desk.page.locator("#fault")).to_be_hidden()
    desk.tool("Slide")
    desk.drag(5, 7)
    desk.says("#editor", "slides = [[5, 7]]")
    desk.press("Save")
    assert walk.read_text().endswith("slides = [[5, 7]]\n\n[rules]\nroll = [1]\n[squares]\n3.effect.lose_turns = 2\n")


def test_a_finding_marks_its_subject(studio):
    cards = "[decks.luck.cards]\nplain = {}\n[squares]\n2.effect.draw = 'luck'\n"
    Path("game.toml").write_text(HEAD + "[board]\nsquares = 6\n" + cards)
    desk = studio("game.toml")
    point = "(detail) => document.dispatchEvent(new CustomEvent('subject', { detail }))"
    desk.page.evaluate(point, {"places": ["2"], "edges": [], "keys": ["squares", "2"], "line": 9})
    assert desk.page.evaluate("byId('variant-board').side.board.shown.marked.places") == ["2"]
    desk.page.evaluate(point, {"places": [], "edges": [], "keys": ["decks", "luck", "cards", "plain"], "line": 7})
    expect(desk.page.locator("#cards-pane .subject").get_by_label("Card", exact=True)).to_have_value("plain")
    desk.page.evaluate(point, {"places": [], "edges": [], "keys": ["rules", "players"], "line": None})
    expect(desk.page.locator("#rules-pane .subject h3")).to_have_text("Players")
    desk.page.evaluate(point, {"places": [], "edges": [], "keys": ["board"], "line": 4})
    expect(desk.page.locator("#editor .cm-activeLineGutter").first).to_have_text("4")


def test_clicks_and_typing_that_outrun_the_studio_all_count(studio):
    cards = "[decks.luck.cards]\nfirst = {}\n[squares]\n2.effect.draw = 'luck'\n"
    Path("game.toml").write_text(HEAD + "[board]\nsquares = 6\n" + cards)
    desk = studio("game.toml")
    desk.tab("Make")
    desk.tab("Cards")
    desk.press("Add a card to luck")
    with desk.bench.news.lock:  # so that it answers nothing
        desk.page.keyboard.type("storm")
        desk.page.get_by_label("More: Copies of card").click(click_count=3)
        desk.page.get_by_label("Text of card").fill("Hold on")
    desk.settled()
    desk.page.keyboard.type(" tight")
    desk.keys("Control+s")
    expect(desk.page.get_by_label("Text of storm")).to_be_focused()
    assert 'first = {}\nstorm = { count = 4, text = "Hold on tight" }\n' in Path("game.toml").read_text()


def test_rows_are_widened_from_the_width_that_they_have(studio):
    Path("game.toml").write_text(HEAD + "[board]\nsquares = 100\n")
    desk = studio("game.toml")
    desk.press("More: Squares in a row")
    assert desk.bench.work.variant.file.layout.columns == 11


def test_a_click_stays_with_its_effect_when_another_is_put_above_it(studio):
    Path("game.toml").write_text(HEAD + "[board]\nsquares = 6\n[squares]\n2.effect.lose_turns = 1\n")
    desk = studio("game.toml")
    desk.click(2)
    with desk.bench.news.lock:
        desk.page.get_by_label("Add an effect to the square").select_option(label="Move back")
        desk.page.get_by_label("More: Turns missed").click()
    desk.settled()
    assert desk.bench.work.variant.board.nodes[2]["effect"] == {"lose_turns": 2, "move": -2}


def test_a_colour_of_ones_own_gets_a_swatch(studio, walk):
    desk = studio(walk)
    desk.click(2)
    desk.page.get_by_label("Another colour").fill("#123456")
    expect(desk.page.locator(".swatches [aria-current=true]")).to_have_css("background-color", "rgb(18, 52, 86)")
