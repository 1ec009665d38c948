"""The studio in a real browser, worked with the mouse and the keyboard."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import HEAD, ROOT
from PIL import Image
from playwright.sync_api import expect

from ludograph.design.studio.running import running

PATIENCE = 180_000  # milliseconds; a first game of its kind is compiled
NAME = "</script><b>x{{7*7}}"
ON_SCREEN = """(glass, place) => {
    const [{ x, y }, box] = [glass.side.onScreen(glass.side.spotOf(place)), glass.getBoundingClientRect()];
    return [box.left + x, box.top + y];
}"""
# The middle of a tile picks the tile, so this is the point of the curve that is furthest from any.
ON_EDGE = """(glass, name) => {
    const [{ network, scene }, box] = [glass.side.board, glass.getBoundingClientRect()];
    const { id } = scene.network.edges.find((edge) => edge.name.replace(" ->", "") === name);
    const room = (point) => Math.min(...scene.tiles.map(({ x, y }) => Math.hypot(x - point.x, y - point.y)));
    const points = [0.05, 0.1, 0.15, 0.2].map((along) => network.body.edges[id].edgeType.getPoint(along));
    const { x, y } = network.canvasToDOM(points.sort((a, b) => room(b) - room(a))[0]);
    return [box.left + x, box.top + y];
}"""


class Studio:
    def __init__(self, page):
        self.page, self.board = page, page.locator("#variant-board")

    def spot(self, place):
        self.page.wait_for_selector("body:not([aria-busy=true])")
        return self.board.evaluate(ON_SCREEN, str(place))

    def click(self, place):
        self.page.mouse.click(*self.spot(place))

    def click_edge(self, name):
        self.page.mouse.click(*self.board.evaluate(ON_EDGE, name))

    def drag(self, origin, to):
        start, end = self.spot(origin), self.spot(to)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def enter(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def figure(self, metric="length.mean", side="variant"):
        return self.page.locator(f'#{side} [data-metric="{metric}"]')

    def reads(self, text, metric="length.mean", side="variant"):
        expect(self.figure(metric, side)).to_have_text(text, timeout=PATIENCE)

    def lists(self, *edits):
        expect(self.page.locator("#edits code")).to_have_text(list(edits), timeout=PATIENCE)

    def says(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


@pytest.fixture
def studio(browser, tmp_path, monkeypatch):
    """Opens a studio. At the end its page must have logged no error and asked no other server for anything."""
    monkeypatch.chdir(tmp_path)
    page, faults, requests, homes = browser.new_page(viewport={"width": 1440, "height": 900}), [], [], []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    with ExitStack() as stack:

        def open_studio(game):
            _, address = stack.enter_context(running(game))
            homes.append(address.partition("?")[0])
            page.goto(address)
            page.wait_for_selector("body[data-state]", timeout=PATIENCE)
            return Studio(page)

        yield open_studio
        page.close()
    assert faults == []
    assert [url for url in requests if not url.startswith(tuple(homes))] == []


def test_delete_undo_drag_save_and_ask_the_command_line(studio, cli):
    desk = studio("chutes-and-ladders")
    desk.click_edge("slide 87 24")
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
    desk.enter("Variant name", "ladder")
    desk.says("#message", "ludograph analyze my-chutes-and-ladders.toml@ladder")
    metrics = json.loads(cli("analyze", "my-chutes-and-ladders.toml@ladder", "--json").out)["metrics"]
    assert metrics["length.mean"]["value"] < 39
    desk.reads(f"{metrics['length.mean']['value']:.2f}")
    desk.reads(f"{metrics['length.q90']['value']:.0f}", "length.q90")


def test_redirect_reverse_contract_and_the_rules(studio):
    desk = studio("chutes-and-ladders")
    desk.click_edge("slide 87 24")
    desk.drag(24, 60)
    desk.lists(redirect := "redirect slide 87 24 60")
    desk.click_edge("slide 28 84")
    desk.press("Reverse")
    desk.lists(redirect, reverse := "reverse slide 28 84")
    desk.click(41)
    desk.page.get_by_label("Pick one of its edges").select_option(label="Track 41 → 42")
    desk.press("Contract")
    desk.enter("Dice", "d8")
    desk.page.get_by_label("Finish").select_option("bounce")
    desk.enter("Players", "3")
    desk.lists(redirect, reverse, "contract track 41 42", "set roll=d8", "set finish=bounce", "set players=3")
    desk.says("#seats", "Seat 3")

    desk.enter("Dice", "d0")
    desk.says("#message.error", "d0")
    expect(desk.page.get_by_label("Dice")).to_have_value("d8")


def test_the_keyboard_alone_on_a_phone(studio):
    desk = studio("chutes-and-ladders")
    desk.page.set_viewport_size({"width": 360, "height": 740})
    desk.board.focus()
    for key in ["ArrowRight"] * 3 + ["Enter"]:  # the first press only shows the cursor, on the start
        desk.page.keyboard.press(key)
    desk.says("#picked", "Square 2")
    desk.page.keyboard.press("ArrowUp")
    desk.says("#tip", "add slide 2 19: -")
    desk.page.keyboard.press("Enter")
    desk.lists("add slide 2 19")
    desk.page.keyboard.press("Control+z")
    desk.lists()
    desk.page.keyboard.press("Control+Shift+z")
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
    desk.page.get_by_label("cut_starts").select_option("true")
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
    desk.page.wait_for_function("() => document.querySelector('#base-board').side.view.scale > 0.25")
    assert abs(desk.spot(1001)[0] - desk.spot(1000)[0]) > 1.4 * abs(before)
    desk.drag(1000, 1005)
    desk.reads("1,995.00")


def test_the_page_follows_the_file(studio):
    text = HEAD + '[board]\nsquares = 10\n[rules]\nroll = [1]\n[variants.quick]\nedits = ["add slide 2 5"]\n'
    (file := Path("walk.toml")).write_text(text)
    desk = studio("walk.toml")
    desk.page.get_by_label("Start from a variant").select_option("quick")
    desk.reads("7.00")
    file.write_text(text + "[oops")
    desk.says("#fault", "walk.toml:10")
    Image.new("RGB", (4, 4)).save("board.png")
    file.write_text(text.replace("10", "12") + '[layout]\npicture = "board.png"\npicture_box = [0, 0, 5, 5]\n')
    desk.reads("12.00", side="base")
    desk.reads("9.00")
    expect(desk.page.locator("#fault")).to_be_hidden()

    desk.drag(6, 8)
    desk.press("Save variant")
    desk.press("Replace")
    desk.says("#message", "Saved.")
    assert '"add slide 6 8"' in file.read_text()


def test_names_stay_text_on_the_page_and_in_the_report(studio):
    Path("odd.toml").write_text(
        f'format = 1\nname = "{NAME}"\nkind = "track"\n[board]\nsquares = 6\n[rules]\nroll = [1]\n'
        f"[variants.'{NAME}']\nedits = ['subdivide track 2 3 \"{NAME}\"']\n"
    )
    desk = studio("odd.toml")
    desk.page.get_by_label("Start from a variant").select_option(NAME)
    desk.reads("7.00")
    desk.click(NAME)
    desk.enter("An edit, as text", f'delete slide "{NAME}" 1')
    for selector in ("#title", "#edits", "#picked", "#message"):
        desk.says(selector, NAME)
    assert desk.page.locator("b").count() == 0

    with desk.page.expect_download() as download:
        desk.press("Export report")
    report = Path(download.value.path()).read_text(encoding="utf-8")
    assert download.value.suggested_filename == "odd-report.html"
    assert "&lt;/script&gt;&lt;b&gt;x{{7*7}}" in report and "<b>x" not in report
    assert "Games get 1.0 turns longer" in report


def test_a_card_game_with_no_board_offers_its_strategies(studio):
    desk = studio(ROOT / "tests" / "data" / "games" / "lucky-dip.toml")
    assert desk.page.locator("#hints-agents option").all_text_contents()[-1] == "eager"
    desk.board.press("ArrowRight")
    desk.enter("Agents", "eager")
    desk.lists("set agents=eager")
    desk.says("body", "Your metric worth: ")
