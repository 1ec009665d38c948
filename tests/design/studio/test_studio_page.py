"""The Compare tab in a real browser, worked with the mouse and the keyboard."""

import json
from pathlib import Path

from helpers import HEAD, ROOT
from PIL import Image
from playwright.sync_api import expect

NAME = "</script><b>x{{7*7}}"


def test_delete_undo_drag_save_and_ask_the_command_line(studio, cli):
    desk = studio("chutes-and-ladders")
    desk.click({"edge": "slide 87 -> 24"})
    desk.press("Delete")
    desk.lists("delete slide 87 24")
    desk.reads("31.94")
    desk.reads("39.23", side="base")
    expect(desk.page.locator("#lengths polyline")).to_have_count(2)

    desk.press("Undo")
    desk.lists()
    desk.reads("39.23")

    desk.drag(30, 52)
    desk.lists("add slide 30 52")
    desk.save_variant("ladder")
    desk.says("#tool-help", "ludograph analyze my-chutes-and-ladders.toml@ladder")
    metrics = json.loads(cli("analyze", "my-chutes-and-ladders.toml@ladder", "--json").out)["metrics"]
    assert metrics["length.mean"]["value"] < 39
    desk.reads(f"{metrics['length.mean']['value']:.2f}")
    desk.reads(f"{metrics['length.q90']['value']:.0f}", "length.q90")


def test_redirect_reverse_contract_and_the_rules(studio):
    desk = studio("chutes-and-ladders")
    desk.click({"edge": "slide 87 -> 24"})
    desk.drag(24, 60)
    desk.lists(redirect := "redirect slide 87 24 60")
    desk.click({"edge": "slide 28 -> 84"})
    desk.press("Reverse")
    desk.lists(redirect, reverse := "reverse slide 28 84")
    desk.click(41)
    desk.choose("Pick one of its edges", "Track 41 → 42")
    desk.press("Contract")
    desk.tab("Rules")
    desk.enter("Dice", "d8")
    desk.choose("Finish", "bounce")
    desk.enter("Players", "3")
    desk.lists(redirect, reverse, "contract track 41 42", "set roll=d8", "set finish=bounce", "set players=3")
    desk.says("#seats", "Seat 3")

    desk.enter("Dice", "d0")
    desk.says("#message.error", "d0")
    expect(desk.page.get_by_label("Dice", exact=True)).to_have_value("d8")


def test_the_keyboard_alone_on_a_phone(studio):
    desk = studio("chutes-and-ladders")
    desk.page.set_viewport_size({"width": 360, "height": 740})
    desk.page.locator("#variant-board").focus()
    desk.keys(*["ArrowRight"] * 3, "Enter")  # the first press only shows the cursor, on the start
    desk.says("#picked", "Square 2")
    desk.keys("ArrowUp")
    desk.says("#tip", "add slide 2 19: -")
    desk.keys("Enter")
    desk.lists("add slide 2 19")
    desk.keys("Control+z")
    desk.lists()
    desk.keys("Control+Shift+z")
    desk.lists("add slide 2 19")
    assert desk.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_map(studio):
    """On the square, Short wins if Cut spares the last edge of the path begun (2/3), and Short then takes it (1/2)."""
    desk = studio("shannon")
    (x, top), (_, bottom) = desk.spot("a"), desk.spot("b")
    desk.page.mouse.click(x, (top + bottom) / 2)
    desk.press("Delete")
    desk.lists("delete bridge a b")
    desk.reads("33.33%", "win.1")

    desk.click("s")
    desk.page.mouse.move(*desk.spot("t"))
    desk.says("#tip", "add bridge s t: ")
    desk.drag("s", "t")
    desk.tab("Rules")
    desk.choose("cut_starts", "true")
    desk.lists("delete bridge a b", "add bridge s t", "set cut_starts=true")


def test_a_large_board_is_edited_close_up(studio):
    Path("long.toml").write_text(HEAD + "[board]\nsquares = 2000\n[rules]\nroll = [1]\n")
    desk = studio("long.toml")
    desk.reads("2,000.00")
    before = desk.spot(1001)[0] - desk.spot(1000)[0]
    desk.page.mouse.move(*desk.spot(1000))
    desk.page.keyboard.down("Control")
    desk.page.mouse.wheel(0, -100)
    desk.page.keyboard.up("Control")
    on_base = "byId('base-board').side.board.onScreen({ place: '1000' }).radius"
    desk.page.wait_for_function(f"() => {on_base} > {0.7 * abs(before)}")
    assert abs(desk.spot(1001)[0] - desk.spot(1000)[0]) > 1.4 * abs(before)
    desk.drag(1000, 1005)
    desk.reads("1,995.00")


def test_the_page_follows_the_file(studio):
    text = HEAD + '[board]\nsquares = 10\n[rules]\nroll = [1]\n[variants.quick]\nedits = ["add slide 2 5"]\n'
    (file := Path("walk.toml")).write_text(text)
    desk = studio("walk.toml")
    desk.choose("Start from a variant", "quick")
    desk.reads("7.00")
    file.write_text(text + "[oops")
    desk.says("#fault", "walk.toml:10")
    desk.click(3)
    desk.tab("Make")
    desk.enter("Last square", "11")
    desk.says("#message", "mend it first")
    desk.tab("Compare")

    Image.new("RGB", (4, 4)).save("board.png")
    file.write_text(text.replace("10", "12") + '[layout]\npicture = "board.png"\npicture_box = [-2, -3, 7, 2]\n')
    desk.reads("12.00", side="base")
    desk.reads("9.00")
    expect(desk.page.locator("#fault")).to_be_hidden()

    desk.drag(6, 8)
    desk.save_variant("quick")
    desk.press("Replace")
    desk.says("#tool-help", "Saved.")
    assert '"add slide 6 8"' in file.read_text()


def test_an_error_goes_when_the_file_is_mended(studio, walk):
    desk = studio(walk)
    walk.write_text((text := walk.read_text()) + "[oops")
    desk.says("#fault", "walk.toml:10")
    desk.press("Save")
    desk.says("#message", "mend it first")
    walk.write_text(text)
    expect(desk.page.locator("#message")).to_be_hidden()


def test_no_control_is_covered_or_out_of_sight_on_a_small_laptop(studio):
    desk = studio("chutes-and-ladders", edits="delete slide 87 24")
    desk.save_variant("kind")
    desk.click(45)
    covered = """(controls) => controls.filter((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return width && !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((each) => each.outerHTML)"""
    controls = ":is(#bar, #drawer, #felt, #variant-edits) :is(button, select, input)"
    assert desk.page.locator(controls).evaluate_all(covered) == []
    assert desk.page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        1366,
        650,
    ]
    status = desk.page.locator("#variant h2")
    status.evaluate("(box) => box.dataset.doing = 'Compiling a part of Ludograph for its first use '.repeat(3)")
    assert status.evaluate("(box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight")


def test_trap_squares_are_marked(studio, walk):
    desk = studio(walk, edits="add slide 4 2")
    traps = desk.page.evaluate("['base', 'variant'].map((side) => byId(`${side}-board`).side.board.shown.traps)")
    assert traps == [[], ["0", "1", "2", "3"]]


def test_names_stay_text_on_the_page_and_in_the_report(studio):
    Path("odd.toml").write_text(
        f'format = 1\nname = "{NAME}"\nkind = "track"\n[board]\nsquares = 6\n[rules]\nroll = [1]\n'
        f"[squares]\n5 = {{ label = '{NAME}', '{NAME}' = 1, effect.draw = '{NAME}' }}\n"
        f"[decks.'{NAME}'.cards]\n'{NAME}' = {{ text = '{NAME}' }}\n"
        f"[variants.'{NAME}']\nedits = ['subdivide track 2 3 \"{NAME}\"']\n"
    )
    desk = studio("odd.toml")
    desk.choose("Start from a variant", NAME)
    desk.reads("7.00")
    desk.click(5)
    desk.says("#picked-form", NAME)
    desk.click(NAME)
    desk.enter("An edit, as text", f'delete slide "{NAME}" 1')
    for selector in ("#edits", "#picked", "#message", "#editor"):
        desk.tab("Text" if selector == "#editor" else "Board")
        desk.says(selector, NAME)
    desk.tab("Cards")
    for label in ("The game's name", "The deck's name", "Card", f"Text of {NAME}"):
        expect(desk.page.get_by_label(label, exact=True)).to_have_value(NAME)
    assert desk.page.locator("b").count() == 0

    with desk.page.expect_download() as download:
        desk.press("Export report")
    report = Path(download.value.path()).read_text(encoding="utf-8")
    assert download.value.suggested_filename == "odd-report.html"
    assert "&lt;/script&gt;&lt;b&gt;x{{7*7}}" in report and "<b>x" not in report
    assert "Games get 1.0 turns longer" in report


def test_a_card_game_with_no_board_offers_its_strategies(studio):
    desk = studio(ROOT / "tests" / "data" / "games" / "lucky-dip.toml")
    desk.says("#no-board", "This game has no board")
    desk.page.locator("#variant-board").press("ArrowRight")
    desk.tab("Rules")
    desk.press("eager")
    desk.lists("set agents=eager")
    desk.says("body", "Your metric worth: ")
