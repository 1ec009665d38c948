"""The text editor, on a page of its own with the studio's policy, and the words that it is given."""

import json
import re
import tomllib

import pytest
from helpers import ROOT, game_of
from playwright.sync_api import expect

import ludograph as lg
from ludograph.design.studio.completions import EDITOR_SCRIPTS, words_of

ASSETS = ROOT / "design" / "studio" / "assets"
POLICY = "default-src 'none'; script-src 'nonce-test'; style-src 'unsafe-inline'; img-src data:"
OPENING = """
const changes = [], saves = [], strayKeys = [];
const listeners = { onChange: (text) => changes.push(text), onSave: () => saves.push(1) };
const editor = openEditor(document.querySelector("div"), listeners);
document.addEventListener("keydown", (event) => event.ctrlKey && strayKeys.push(event.key));
"""
MARKET = """\
format = 1
name = "Market"
kind = "map"

[parameters]
price = 2

[board]
bridges = [{ from = "Mill", to = "Old Quay", length = 3 }]

[pieces]
pawns = 1
start = "Mill"

[counters]
coins = { of = "player" }

[decks.wares.cards]
salt = { worth = 1 }
silk = { worth = 3 }

[zones]
hand = { of = "player", seen_by = "owner" }

[define]
"can_pay(amount)" = "me.coins >= amount"
dear = "(each for each in me.hand if each.worth > price)"

[actions.buy]
choose = "ware in me.hand"
when = "can_pay(price) and ware.name != 'salt'"  # not the cheap one
do = "me.coins -= price"

[rules]
players = 2
"""


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    path = tmp_path_factory.mktemp("editor") / "market.toml"
    path.write_text(MARKET)
    return words_of(lg.load(path))


@pytest.fixture
def page(show, tmp_path, market):
    scripts = [*((ASSETS / name).read_text("utf-8") for name in EDITOR_SCRIPTS), OPENING]
    head = f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    body = '<button>Before</button><div style="width: 500px; height: 560px"></div><button>After</button>'
    html = head + body + "".join(f'<script nonce="test">{each}</script>' for each in scripts)
    (tmp_path / "page.html").write_text(html, "utf-8")
    page = show()
    page.evaluate("([text, words]) => { editor.setText(text); editor.setWords(words); }", [MARKET, market])
    return page


def offered(page, text):
    """The labels that are on offer at the bar."""
    found = "new GameWords(words).completions(text.replace('|', ''), text.indexOf('|'), true)"
    return page.evaluate(f"([text, words]) => {found}?.options.map((each) => each.label) ?? []", [text, page.words])


def type_at_end_of(page, line, text):
    page.evaluate("(line) => editor.goTo(line)", line)
    page.keyboard.press("End")
    page.keyboard.type(text)


def accept(page, label):
    expect(page.locator("[role=option][aria-selected] .cm-completionLabel")).to_have_text(label)
    page.wait_for_timeout(100)  # the library ignores a key that comes just as the list opens
    page.keyboard.press("Tab")


def test_completion_knows_where_it_is(page, market):
    page.words = market
    action = '[actions.buy]\nchoose = "ware in me.hand"\n'
    cases = [
        ("[rules]\nplayers = 2\n|", {"action_points", "score"}, {"players", "finish", "choose"}),
        ("[|", {"rules", "actions"}, {"name"}),
        ("[sites.|", {"Mill", '"Old Quay"'}, {"rules"}),
        ("[rules]\nstuck = |", {'"pass"', '"lose"', '"end"'}, {"true"}),
        ('[rules]\nstuck = "|"', {"pass", "lose", "end"}, {"stuck"}),
        ("[counters]\nx = { of = 'player', |", {"max", "seen_by"}, {"of", "players"}),
        ("[counters]\nx.holds = |", {'"flag"', '"site"'}, {'"square"'}),
        ("[zones]\nx = { holds = [|", {'"wares"'}, {'"hand"'}),
        ("[board]\nbridges = [\n  [1, 2],\n  { from = |", {'"Mill"'}, {"to"}),
        ("[board]\nbridges = [[1, 2]\n[rules]\nplayers = 2\n[actions.x]\n|", {"choose"}, {"bridges"}),
        (action + 'when = "|"', {"ware", "price", "can_pay", "wares", "me", "any", "sites"}, {"coins", "squares"}),
        (action + 'when = "me.|"', {"coins", "hand", "rivals", "pawn"}, {"worth", "price", "target"}),
        (action + 'when = "ware.|"', {"worth", "name"}, {"coins"}),
        (action + 'when = "me.pawn.|"', {"neighbours", "empty"}, {"coins", "worth"}),
        (action + 'do = """\nfor way in me.pawn.exits:\n    claim(way.|', {"length", "target"}, {"worth"}),
        (action + 'do = "top = draw(wares); top.|"', {"worth"}, {"coins"}),
        (action + 'do = "for one in dear: one.|"', {"worth"}, {"coins"}),
        (action + 'do = "me.chooses(me.rivals).|"', {"coins"}, {"worth"}),
        (action + 'do = "first(way.target for way in bridges if way.open).|"', {"neighbours"}, {"length"}),
        (action + 'do = "x = x.y; x.|"', {"worth", "coins"}, {"price"}),
        (action + "do = \"discard(card('|'))\"", {"salt", "silk"}, {"Mill", "me"}),
        (action + "do = 'jump(me.pawn, site(\"|\"))'", {"Mill", "Old Quay"}, {"salt"}),
        (action + 'do = "again(\\"|"', {"buy"}, {"salt"}),
        ('[define]\n"twice(amount)" = "|"', {"amount"}, {"ware"}),
        ('[define]\n"far(thing)" = "thing.|"', {"worth", "coins", "length"}, {"price"}),
    ]
    for text, wanted, unwanted in cases:
        labels = {*offered(page, text)}
        assert (wanted - labels, unwanted & labels) == (set(), set()), text
    for text in ('name = "me.|"', "[rules]\n# pl|", '[rules]\nscore = "1 # me.|"', '[rules]\nscore = "1"|'):
        assert offered(page, text) == [], text


def test_a_rule_and_a_key_are_written_with_completions_and_their_meanings(page):
    type_at_end_of(page, 35, "\nstu")
    accept(page, "stuck")
    page.keyboard.type('"lo')
    accept(page, "lose")
    page.keyboard.type('\nscore = "me.coi')
    accept(page, "coins")
    page.keyboard.type(" + dista")
    expect(page.locator(".cm-completionInfo")).to_contain_text("distance(")
    accept(page, "distance")
    assert page.evaluate("changes.at(-1)") == MARKET + 'stuck = "lose"\nscore = "me.coins + distance(\n'


def test_rules_are_coloured_and_other_texts_are_not(page):
    page.evaluate("editor.goTo(30)")
    line = page.locator(".cm-line", has_text="not the cheap one")
    colours = line.evaluate(
        "(line) => [...line.querySelectorAll('span')].map((each) => [each.textContent, each.className])"
    )
    wanted = {"when": "key", "can_pay": "own", "and": "keyword", "name": "word", "'salt'": "string"}
    assert {(text, f"cm-is-{colour}") for text, colour in wanted.items()} <= {*map(tuple, colours)}
    assert colours[-1] == ["# not the cheap one", "cm-is-comment"]
    page.locator(".cm-is-own", has_text="price").first.hover()
    expect(page.locator(".cm-tooltip-hover")).to_contain_text("A parameter, which is 2.")
    page.evaluate("editor.goTo(1)")
    expect(page.locator(".cm-is-string").first).to_have_text('"Market"')


def test_new_text_keeps_the_cursor_and_the_scroll_and_is_not_undone(page):
    padding = "# more\n" * 200
    page.evaluate("(text) => editor.setText(text)", padding + MARKET + padding)
    type_at_end_of(page, 206, "5")
    line = page.locator(".cm-line", has_text="price = 25")
    top = line.bounding_box()["y"]
    changed = "# first\n# second\n" + page.evaluate("editor.text") + "# last\n"
    page.evaluate("(text) => editor.setText(text)", changed)
    assert page.evaluate("changes.length") == 1
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert line.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.keyboard.type("0")
    assert page.evaluate("changes.at(-1)") == changed.replace("price = 25", "price = 250")
    for _ in range(4):
        page.keyboard.press("Control+z")
    assert page.evaluate("editor.text") == changed.replace("price = 25", "price = 2")
    assert "z" not in page.evaluate("strayKeys")


def test_odd_characters_stay_as_they_are(page):
    odd = "# a\rb \u2028 \u0085 \ufeff \u00a0 \t \x00 \U0001f3b2 e\u0301 <b>\n"
    page.evaluate("(text) => editor.setText(text)", (odd + MARKET).replace("\n", "\r\n"))
    assert page.evaluate("[editor.text, changes]") == [odd + MARKET, []]
    type_at_end_of(page, 7, "0")
    assert page.evaluate("changes") == [odd + MARKET.replace("price = 2", "price = 20")]


def test_faults_stand_at_their_lines_as_text_and_follow_them(page):
    faults = [{"line": 6, "message": "<b>too dear</b>"}, {"line": 999, "message": "odd", "isWarning": True}]
    page.evaluate("(faults) => editor.setFaults(faults)", [*faults, {"line": None, "message": "whole"}])
    expect(page.locator(".cm-note")).to_have_text(["whole", "<b>too dear</b>", "odd"])
    type_at_end_of(page, 3, "\n\n")
    expect(page.locator(".cm-error-line")).to_have_text("price = 2")
    expect(page.locator(".cm-error-line + .cm-note")).to_have_text("<b>too dear</b>")
    page.evaluate("editor.setFaults([])")
    expect(page.locator(".cm-note, .cm-error-line")).to_have_count(0)


def test_the_keyboard_saves_searches_and_leaves(page):
    page.get_by_text("Before").focus()
    page.keyboard.press("Tab")
    assert page.evaluate("editor.hasFocus")
    page.keyboard.press("Control+s")
    page.keyboard.press("Control+f")
    page.keyboard.type("silk")
    for key in ("Enter", "Control+s", "Escape"):
        page.keyboard.press(key)
    page.keyboard.type("wool")
    assert page.evaluate("[saves.length, editor.text]") == [2, MARKET.replace("silk", "wool")]
    assert "s" not in page.evaluate("strayKeys")
    page.keyboard.press("Tab")
    expect(page.get_by_text("After", exact=True)).to_be_focused()


def leaves(value, path=()):
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else ((None, each) for each in value)
        return [leaf for key, each in items for leaf in leaves(each, path if key is None else (*path, key))]
    return [path] if isinstance(value, str) else []


def test_every_text_of_real_files_is_read_under_the_keys_that_tomllib_gives_it(page):
    for path in [*(ROOT / "boards" / "library").glob("*.toml"), *(ROOT / "examples").glob("*.toml")]:
        text = path.read_text("utf-8")
        strings = "readToml(text).tokens.filter((each) => each.kind === 'string').map((each) => each.path)"
        assert sorted(map(tuple, page.evaluate(f"(text) => {strings}", text))) == sorted(leaves(tomllib.loads(text))), (
            path
        )


def test_the_words_are_those_of_the_manual_for_that_kind_of_game(market):
    sections = (ROOT / "docs" / "words.md").read_text("utf-8").split("\n## ")[1:]
    for words, other in ((market, "track"), (words_of(lg.load("ludo")), "map")):
        rows = (row for each in sections if f"on a {other}" not in each.split("\n")[0] for row in each.split("\n"))
        listed = {word for row in rows if row.startswith("| `") for word in re.findall("`(.*?)`", row.split(" | ")[0])}
        assert {word["spelling"] for word in words["language"]} == {"me", *(each for each in listed if "[" not in each)}


def test_any_game_has_words_without_being_made_ready_for_the_engine():
    race = game_of(board={"squares": 9}, squares={"3": {"toll": 2, "effect": {"move": 1}}})
    words = json.loads(json.dumps(words_of(race)))
    assert [word["spelling"] for word in words["own"]] == ["square.toll"]
    assert words["shape"]["keys"]["squares"]["any"]["keys"]["effect"]["keys"]["draw"] == {"names": "deck"}
    assert "lowered" not in vars(race)
    assert words_of(lg.load("cluedo"))["shape"]["keys"]["rules"]["keys"]["show"]["usual"] == '"any-match"'


def test_the_library_fits_in_a_script_element_and_has_the_versions_of_its_recipe():
    assert not re.search("</script|<!--", (ASSETS / EDITOR_SCRIPTS[0]).read_text("ascii"), re.IGNORECASE)
    pinned = json.loads((ROOT / "tools" / "editor-library" / "package.json").read_text())["dependencies"]
    bundled = re.findall(r"^(\S+) ([\d.]+)$", (ASSETS / "editor-licences.txt").read_text("utf-8"), re.MULTILINE)
    assert "@codemirror/view" in dict(bundled)
    assert {*bundled} <= pinned.items()
