"""Playing in a real browser, by pointing at what is lit."""

import json
import shutil
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import flask
import pytest
from helpers import HEAD, ROOT, built_in, shared
from playing import PATIENCE, PERSON, compiling_for_ever
from playwright.sync_api import expect

from ludograph.design.studio.play import advice
from ludograph.design.studio.play.hints import Hint, Rated
from ludograph.design.studio.play.pointing import offer
from ludograph.design.studio.play.screen import Screen

EXAMPLES = [path.name for path in sorted(ROOT.glob("examples/*.toml")) if "\nkind = " in path.read_text("utf-8")]
FORK = """
[board]
squares = 12
track = [[0, 5]]
slides = [[6, 9]]
[counters]
coins = { of = "player", max = 3 }
[actions.sprint]
when = "me.coins >= 2"
move = 2
[rules]
players = 2
roll = [2]
forks = "choose"
finish = "pass"
"""
HIDING = """
[board]
bridges = [["a", "b"], ["b", "c"]]
[counters]
lair = { of = "player", holds = "site", seen_by = "owner" }
[actions.hide]
choose = "site in sites"
do = "me.lair = site; guess = me.next.chooses(sites)"
[rules]
players = 2
"""


def example(name):
    return shutil.copy(ROOT / "examples" / name, name)


def own_game(text, head=HEAD):
    Path("own.toml").write_text(head + text, encoding="utf-8")
    return "own.toml"


@pytest.fixture
def replies():
    """The body of everything that the server sends."""
    bodies = []
    with flask.request_finished.connected_to(lambda _, response: bodies.append(response.get_data(as_text=True))):
        yield bodies


def leaks(bodies, played, seat):
    """What they tell that the seat may not know, by the true positions. Seat 0 has no secrets of its own."""

    @cache
    def hidden(step):
        zones = enumerate(played.after(step).graph.graph.get("zones", ()))
        return {str(at): zone for at, zone in zones if zone["of"] == "player" and seat not in zone["seen_by"]}

    @cache
    def dealt(step):
        old, new = (
            Counter(name for zone in hidden(at).values() for _, name in zone["cards"]) for at in (step - 1, step)
        )
        return [*(new - old)] if played.after(step - 1).by_chance else []

    found = {"the seed" for body in bodies if str(played.seed) in body}
    found |= {
        "the moves"
        for body in bodies
        for step in played.steps[:9]
        if step.text[:5] == "card " and f'"{step.text}"' in body
    }
    for shown in filter(None, (json.loads(body).get("parts", {}).get("play") for body in bodies if body[0] == "{")):
        cards, step = shown["contents"]["cards"], shown["step"]
        for number, zone in (each for panel in shown["contents"]["panels"] for each in panel["zones"].items()):
            if number in hidden(step) and any(cards[int(card)]["name"] for card in zone["cards"]):
                found.add("a hand")
        for line in (*shown["log"], *shown["contents"]["happened"]):
            told = line["text"] + (cards[line["card"]]["name"] or "" if "card" in line else "")
            if any(name in told for name in dealt(line.get("step", step))):
                found.add("a deal")
        if shown["offer"] and played.after(step).seat != seat:
            found.add("a rival's moves")
    return found


@pytest.mark.parametrize(
    ("game", "rivals", "pointed_at"),
    [
        ("ludo", ["greedy"], {"place"}),
        ("shangri-la", ["random"] * 3, {"place", "edge"}),
        ("ticket-to-ride", ["blind"], {"card", "edge"}),
        *((name, ["random"], set()) for name in EXAMPLES),
    ],
)
def test_a_whole_game_is_played_by_pointing_and_no_reply_holds_a_secret(player, replies, game, rivals, pointed_at):
    me = player(example(game) if game in EXAMPLES else game)
    me.start(PERSON, *rivals)
    assert me.play_to_the_end(replies) == "nothing"
    end = me.played.game.start()
    for text in me.moves:
        end = end.play(text)
    assert end.over
    nobody, everybody = ("The game is lost", "You all win!") if end.game.cooperative else ("Nobody wins", "A draw")
    verdicts = {(): nobody, (1,): "You win!", (1, 2): everybody}
    assert me.text("ribbon").endswith(verdicts.get(end.winners) or f"Seat {end.winners[0]} wins")
    assert pointed_at <= me.clicks.keys() != {"button"}
    assert leaks(replies, me.played, 1) == set()
    assert me.page.evaluate("document.scrollingElement.scrollHeight <= innerHeight")


def test_the_check_of_secrets_can_fail(player, replies, monkeypatch):
    monkeypatch.setattr(Screen, "viewer", None)
    monkeypatch.setattr(Screen, "awaited", 0)
    me = player(example("towpath.toml"))
    me.start(PERSON, PERSON)
    me.play(3)
    assert leaks(replies, me.played, 1) == {"a hand", "a deal", "a rival's moves"}
    assert leaks([json.dumps(me.desk.bench.rooms["play"].kept())], me.played, 1) == {"the seed", "the moves"}


def test_two_people_hand_the_screen_over(player, replies):
    def hand():
        return me.page.locator("#play-front .card-name").count()

    def reloaded():
        me.reload()
        return me.rest()

    me = player(example("towpath.toml"))
    assert me.start(PERSON, PERSON, "random", names=["Ann", "Bob"]) == "handover"
    for seat, name in ((1, "Ann"), (2, "Bob")):
        replies.clear()
        assert reloaded() == "handover"
        assert me.key("Space") == "handover"
        assert (me.text("headline").split("\n")[-1], hand()) == (f"Pass the screen to {name}", 0)
        assert leaks(replies, me.played, 0) == set()
        me.press(f"{name} is ready")
        assert hand() > 0
        assert leaks(replies, me.played, 0) >= {"a hand"}
        assert me.play() == "handover"
        assert hand() == 0
        assert leaks(replies, me.played, seat) == set()


def test_a_site_that_is_chosen_in_secret_leaves_no_trace_on_the_board(player):
    me = player(own_game(HIDING, 'format = 1\nname = "Hiding"\nkind = "map"'))
    me.start(PERSON, PERSON, names=["Ann", "Bob"])
    me.press("Ann is ready")
    whole = me.spot(place="a")
    for key in ("+", "ArrowRight", "ArrowRight"):
        me.key(key)
    assert me.spot(place="a") != whole
    assert me.key("Enter") == "handover"
    assert me.page.evaluate("window.playBoard.shown.picked") is None
    assert me.spot(place="a") == pytest.approx(whole, abs=3)
    me.press("Bob is ready")
    assert me.text("headline").endswith("Bob\u2019s reply, in Ann\u2019s turn")


def test_a_hint_stars_no_move_unless_it_tells_some_apart(player, monkeypatch):
    def hint(*figures):
        def think(_, take):
            rated = zip(me.played.position.moves, figures, strict=False)
            take(Hint("chance", "Chance", [Rated(move.code, 0, 0, "", is_close) for move, is_close in rated], "", ""))

        monkeypatch.setattr(me.desk.bench.rooms["play"].table.sitting, "_think", think)
        me.press("Hint")
        return me.page.locator("#play .hinted:not(#play-help *)").count()

    me = player(own_game(HIDING, 'format = 1\nname = "Hiding"\nkind = "map"'))
    me.start(PERSON, "random")
    assert hint(True, True, True) == 0
    me.play(1)
    assert hint(True, True, False) == 1


def test_a_fork_is_taken_by_pointing_then_explained_hinted_and_undone(player):
    me = player(own_game(FORK))
    me.start(PERSON, "random")
    me.key("Space")
    edges = {edge[:2]: edge.serial for edge in me.played.game.board.edges}
    assert me.lit() == {"0", "2", "6", "9", edges[0, 1], edges[0, 5]}
    me.page.mouse.move(*me.spot(place="6"))
    expect(me.page.locator("#play-peek .story-line").last).to_contain_text("9")

    me.point(place="11")
    assert "Why not 11?" in me.text("help")
    assert me.page.locator(".play-reason").count() > 0
    me.press("Why can\u2019t I?")
    me.press("Sprint")
    assert me.page.inner_text(".play-reason code") == "me.coins >= 2"
    assert me.page.inner_text(".play-reason small") == "line 12"

    # From 9 two more throws finish, and the rival needs three.
    me.press("Hint")
    expect(me.page.locator("#play-help .best")).to_have_text("Move 0 \u2192 9100.0%", timeout=1000 * PATIENCE)
    assert "exact" in me.text("help")
    assert me.page.locator("#play-pins .hinted").count() == 4

    me.point(place="0")  # the pawn has two ways
    assert me.moves == ["roll 2"]
    assert me.point(edge=edges[0, 5]) == "throw"
    assert me.moves[1] == "move 0 -> 9"
    assert me.page.locator("#play-pins i").count() == 0
    assert me.press("Undo") == "choice"
    me.point(place="2")
    assert me.moves[:2] == ["roll 2", "move 0 -> 2"]


def test_only_what_is_still_in_doubt_is_asked(player):
    me = player("shangri-la")
    me.start(PERSON, "random")
    me.point(place="3")
    assert me.buttons() == [*me.played.game.file.board.layer_names, "Cancel"]
    me.press("priest")
    assert me.moves[0] == f"found 3:{me.played.game.file.board.layer_names.index('priest')}"
    while me.played.position.graph.graph["phase"] != "play":
        me.play(1)
    first, second = me.moves[0].split()[1], me.moves[2].split()[1]
    me.point(place=first)
    assert me.buttons() == ["Recruit priest on 3", "Recruit two\u2026", "Cancel"]
    assert len(me.lit()) == 6
    me.point(place=second)
    assert {*me.moves[14].split()} == {"recruit-two", first, second}
    me.press("Undo")
    me.point(place=first)
    me.point(place=first)
    assert me.moves[14] == f"recruit {first}"


def test_a_route_is_chosen_at_its_city_and_then_only_its_colour_is_asked(player):
    me = player("ticket-to-ride")
    expect(me.page.get_by_label("Seat 2 is played by")).to_contain_text("tickets (this game\u2019s strategy)")
    me.start(PERSON, "random")
    me.press("Pass")
    me.page.locator("#play-common .offered.back").first.click()
    me.rest()
    assert "take-blind" in me.moves
    me.press("Undo")
    me.point(place="Seattle")
    me.page.get_by_role("button", name="Seattle \u2013 Vancouver").first.click()
    hand = next(zone for zone in me.played.position.graph.graph["zones"] if zone["name"] == "hand")["cards"]
    colours = {name.replace("locomotive", "locomotives") for _, name in hand}
    assert {*me.buttons()} == {*colours, "Cancel"}
    me.press(colour := max(colours))
    assert f"claim {colour} Seattle -> Vancouver" in me.moves


def test_every_move_of_every_game_can_be_reached_by_pointing(new_tab):
    offers = []
    for name in [
        *built_in("map"),
        "ludo",
        "monopoly-money",
        "shangri-la@contract",
        ROOT / "tests/data/games/fair.toml",
    ]:
        position, random = shared(name).start(), Random(0)
        for step in range(120):
            if not (position.over or position.by_chance or step % 7):
                offers.append(offer(position, ["A", "B", "C", "D"]))
            position = position if position.over else position.play(random.choice(position.moves))
    page = new_tab(800, 600)
    page.add_script_tag(path=ROOT / "design/studio/assets/play-aim.js")
    missed = page.evaluate(
        """(offers) => JSON.parse(offers).flatMap((offer) => offer.moves.filter((move) => {
          const reaches = (aim) => aim.only === move || aim.unreachable.includes(move)
            || [...aim.words, ...[...aim.open].filter((thing) => offer.things[thing].kind !== "word")]
              .filter((thing) => !aim.picks.includes(thing))
              .some((thing) => aim.with(thing).moves.includes(move) && reaches(aim.with(thing)));
          return !reaches(new Aim(offer));
        }))""",
        json.dumps(offers),  # Playwright is slow to pass so many small objects
    )
    page.close()
    assert missed == []
    assert sum(len(each["moves"]) for each in offers) > 2_000


def test_the_page_says_that_an_agent_is_being_compiled_and_can_be_used_meanwhile(player, monkeypatch):
    monkeypatch.setattr(advice, "move_job", lambda *_: compiling_for_ever)
    me = player("connect-four")
    me.start(PERSON, "mcts:256")
    me.page.mouse.click(*me.spot(place=min(me.lit())))
    expect(me.page.locator("#play-subline")).to_contain_text("Compiling the rules", timeout=1000 * PATIENCE)
    assert len(me.moves) == 1
    assert (me.press("Undo"), me.moves) == ("choice", [])


def test_a_game_outlasts_its_studio(player):
    me = player(example("coin-run.toml"))
    me.start(PERSON, "random")
    me.play(4)
    moves, log = me.moves, me.text("log")
    me.desk.bench.filing.close()
    me = player("coin-run.toml")
    me.rest()
    assert (me.moves, me.text("log")) == (moves, log)


def test_a_game_is_saved_opened_and_replayed(player):
    me = player(example("lantern-fair.toml"))
    me.start(PERSON, "random")
    me.play(6)
    moves, log = me.moves, me.text("log")
    me.reload()
    assert (me.rest(), me.text("log"), me.text("saved")) == (me.desk.part("play")["waits"], log, "Not saved")

    Path("taken.play.json").write_text("{")
    me.press("New game")
    me.press("Start")
    me.press("Save it first")
    me.page.fill("#play-save-name", "taken")
    me.press("Save")
    expect(me.page.locator("#play-replace")).to_be_visible()
    me.page.fill("#play-save-name", "first try")
    expect(me.page.locator("#play-replace")).to_be_hidden()
    me.press("Save")
    assert (me.moves, Path("taken.play.json").read_text()) == ([], "{")

    me.press("Open")
    me.press("taken")
    assert "taken.play.json:1: this is no saved game" in me.page.inner_text("#message")
    me.press("first try")
    assert (me.moves, me.text("log"), me.text("saved")) == (moves, log, "Saved as first try")
    me.press("Replay")
    assert (me.text("headline"), me.text("log")) == (f"Step 0 of {len(moves)}", "")
    me.key("ArrowRight")
    assert me.text("log") == f"You threw {moves[0][-1]}"
    me.page.locator("#play-step").fill(str(len(moves)))
    me.rest()
    assert me.text("log") == log
    me.press("Back to the game")
    me.play(2)
    assert len(me.moves) > len(moves)


def test_the_next_game_obeys_a_changed_rule(player):
    me = player(own_game("[board]\nsquares = 12\n[rules]\nroll = [2]\n"))
    me.start(PERSON)
    me.desk.tab("Compare")
    me.desk.enter("An edit, as text", "add slide 2 9")
    me.desk.tab("Play")
    me.play(2)
    assert me.moves == ["roll 2", "move 0 -> 2"]
    me.press("New game")
    me.press("Start")
    me.press("Give it up")
    me.play(2)
    assert me.moves == ["roll 2", "move 0 -> 9"]
    expect(me.page.locator("#play-outdated")).to_be_hidden()

    Path("own.toml").write_text(Path("own.toml").read_text().replace("[2]", "[3]"))
    expect(me.page.locator("#play-outdated")).to_be_visible(timeout=1000 * PATIENCE)
    me.play(1)
    assert me.moves[2] == "roll 2"


def test_a_race_with_no_choices_needs_only_throws(player):
    me = player(own_game('[board]\nsquares = 6\n[rules]\nroll = [2]\nfinish = "pass"\n'))
    me.page.wait_for_selector(".play-chair")
    me.press("Start")
    me.page.check("#play-forced")
    for throws in (1, 2, 3):
        me.page.get_by_role("button", name="Throw").click()
        me.page.wait_for_function("(steps) => parts.play.steps === steps", arg=min(4 * throws, 10))
    assert me.text("headline") == "You win!"


def test_the_keyboard_alone_plays(player):
    me = player(example("pedlars.toml"))
    me.page.wait_for_selector(".play-chair")
    me.page.get_by_label("Seat 2 is played by").select_option("random")
    assert me.key("Enter") == "choice"
    start = len(me.moves)
    me.key("ArrowUp")
    cursor = me.page.evaluate("window.playBoard.shown.picked.place")
    me.key("Enter")
    assert me.moves[start] == f"walk Cross -> {cursor}"

    while not me.page.evaluate("document.activeElement.matches('.offered')"):
        me.page.keyboard.press("Tab")
    ware = me.page.evaluate("document.activeElement.querySelector('.card-name').textContent")
    me.key("Enter")
    assert me.moves[start + 1] == f"take {ware}"

    me.key("u")
    me.key("m")
    me.page.keyboard.type("walk cross")
    me.key("Enter")
    assert me.moves[start + 1] == f"walk {cursor} -> Cross"


def test_a_phone_has_room_to_play(player):
    me = player(example("towpath.toml"))
    me.page.set_viewport_size({"width": 390, "height": 700})
    me.start(PERSON, "random", "random", "random")
    widths = "[document.scrollingElement, byId('play-table'), byId('play-front')].map((each) => each.scrollWidth)"
    assert max(me.page.evaluate(widths)) <= 390
    for part in ("#play-board", "#play-prompt", "#play-front .offered"):
        expect(me.page.locator(part).first).to_be_in_viewport(ratio=1)
    me.play(4)
    assert me.played.position.turns >= 4


def test_names_stay_text(player):
    odd = "<img src=x onerror=go()>"
    text = f"""
about = "{odd}"
[board]
bridges = [["{odd}", "b"]]
[decks.deck.cards]
"{odd}" = {{ count = 9, text = "{odd}" }}
[zones]
hand = {{ of = "player" }}
[actions.put]
choose = 'card in me.hand for site in sites for word in ["{odd}", "b"]'
when = "site.empty"
do = "discard(card); place(site)"
[rules]
players = 1
set_up = "deal(deck, me.hand, 3)"
"""
    me = player(own_game(text, f'format = 1\nname = "{odd}"\nkind = "map"'))
    me.start(PERSON, names=[odd])
    me.point(place=odd)
    me.key("m")
    assert me.buttons()[0] == me.text("name") == odd
    assert odd in me.text("help")
    me.press(odd)
    me.point(place=odd)
    assert all(odd in me.text(part) for part in ("log", "help", "front"))
    assert me.page.locator("#play img").count() == 0
