"""The studio without a browser: its edits, its figures, its file and its server."""

import json
import re
import socket
import threading
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from helpers import HEAD, ROOT, close, mean, shared
from loky import wrap_non_picklable_objects
from PIL import Image

import ludograph as lg
from ludograph.analysis.settings import Settings
from ludograph.design.studio.gestures import examples
from ludograph.design.studio.orders import orders_of
from ludograph.design.studio.running import running
from ludograph.design.studio.worker import Ended, Worker

WALK = HEAD + "\n[board]\nsquares = 10  # short, for children\n\n[rules]\nroll = [1]\n"  # as the fixture has it
PATIENCE = 180  # seconds


def test_undo_and_redo_walk_through_the_edits(bare, walk):
    studio = bare(walk)
    studio.drag("2", "5", "slide")
    studio.drag("2", "8", "slide")
    assert (studio.edits, studio.headline()) == (["add slide 2 5", "redirect slide 2 5 8"], ("10.00", "4.00"))
    studio.undo()
    assert studio.headline() == ("10.00", "7.00")
    studio.redo()
    assert studio.headline() == ("10.00", "4.00")
    studio.undo()
    studio.edit("delete square 9")
    studio.redo()
    assert (studio.edits, studio.headline()) == (["add slide 2 5", "delete square 9"], ("10.00", "6.00"))


def test_an_edit_that_does_not_fit_changes_nothing(bare, walk):
    studio = bare(walk, edits="add slide 2 5")
    with pytest.raises(lg.LudographError, match="delete slide 3 4"):
        studio.edit("delete slide 3 4")
    assert (studio.edits, studio.headline()) == (["add slide 2 5"], ("10.00", "7.00"))


def test_an_edit_that_has_lost_its_footing_stays_in_the_list(bare, walk):
    studio = bare(walk, edits=["add slide 2 5", "redirect slide 2 5 8", "delete square 9"])
    studio.drop(0, "add slide 2 5")
    assert [bool(each["unfit"]) for each in studio.part("draft")["edits"]] == [True, False]
    assert studio.headline() == ("10.00", "9.00")


def test_a_field_leaves_one_edit_or_none(bare, walk):
    studio = bare(walk)
    studio.put("set roll=", "d4")
    studio.put("set roll=", "[2]")
    assert (studio.edits, studio.headline()) == (["set roll=[2]"], ("10.00", "5.00"))
    studio.put("set roll=", "[1]")
    assert studio.edits == []


def test_destinations_show_what_each_slide_would_do(bare, walk):
    studio = bare(walk)
    studio.pick("4", scout=True)
    studio.until(lambda: not studio.part("destinations")["busy"])
    shades = studio.part("destinations")["variant"]
    assert {end: shades[str(end)]["text"] for end in range(5, 11)} == {
        end: f"\u2212{end - 4}.00" for end in range(5, 11)
    }
    assert shades["1"]["tip"] == "add slide 4 1: the game may never end"


@pytest.mark.parametrize("players", [1, 3])
def test_destinations_agree_with_a_full_analysis(bare, players):
    game = lg.load("chutes-and-ladders").seated(players)
    studio = bare(game)
    studio.pick("87", scout=True)
    for end in (3, 60, 100):
        edit = f"redirect slide 87 24 {end}"
        assert (
            studio.part("destinations")["variant"][str(end)]["tip"]
            == f"{edit}: {mean(game.edit(edit)) - mean(game):+.2f}"
        )


def test_one_busy_square_does_not_swamp_the_heat(bare, walk):
    """The jail has about three times the share of any other square."""
    shades = bare("monopoly").part("heat")["Share of throws"]
    assert float(shades["high"].rstrip("%")) < 6 < float(shades["base"]["jail"]["text"].rstrip("%"))


def test_simulated_figures_sharpen_and_start_again_after_an_edit(bare, walk):
    studio = bare("ur")

    def games():
        if studio.part("status")["state"] != "waiting":
            return int(studio.part("figures")["methods"]["variant"]["brief"].split()[-2].replace(",", ""))
        return 0

    studio.until(games)
    first = games()
    studio.until(lambda: games() > first)
    studio.drag("A1", "A13", "slide")
    assert games() == 0
    studio.until(games)
    before, after = (float(text.split()[0].rstrip("%")) for text in studio.headline("win.1"))
    assert before < 70 < after  # only the first seat's pawns can take that slide


def test_a_new_job_stops_the_one_before():
    @wrap_non_picklable_objects
    def endless(check):
        while True:
            yield "old"

    @wrap_non_picklable_objects
    def brief(check):
        yield "new"

    heard, started, ended = [], threading.Event(), threading.Event()
    with closing(Worker()) as worker:
        worker.start(endless, lambda _: started.set())
        assert started.wait(PATIENCE)
        worker.start(brief, lambda news: ended.set() if news == Ended() else heard.append(news))
        assert ended.wait(PATIENCE)
    assert heard == ["new"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_saving_keeps_the_rest_of_the_file(bare, walk, ending):
    walk.write_bytes(before := b"\xef\xbb\xbf" + WALK.replace("\n", ending).encode())
    bare(walk, edits="add slide 2 5").save_variant("short cut")
    added = '\n[variants."short cut"]\nedits = ["add slide 2 5"]\n'.replace("\n", ending)
    assert walk.read_bytes() == before + added.encode()
    assert mean("walk.toml@short cut") == close(7)
    assert list(Path().iterdir()) == [walk]


def test_a_variant_is_replaced_only_on_request(bare, walk):
    walk.write_text(
        before := WALK + '\n[variants.quick]  # Ann likes it\nabout = "Quick."\nedits = ["delete square 1"]\n'
    )
    studio = bare(walk, edits="add slide 2 5")
    assert studio.save_variant("quick") == {"taken": "quick"}
    assert walk.read_text() == before
    studio.save_variant("quick", replace=True)
    assert walk.read_text() == before.replace("delete square 1", "add slide 2 5")


def test_a_saved_variant_holds_the_base_and_the_players(bare, walk):
    walk.write_text(WALK + '\n[variants.quick]\nedits = ["delete square 1"]\n')
    bare("walk.toml@quick", edits="add slide 2 5", settings=Settings(players=3)).save_variant("both")
    saved = lg.load("walk.toml@both")
    assert (saved.players, mean(saved)) == (3, close(6))


@pytest.mark.parametrize("name", ["", "a+b", "a@b", "../b"])
def test_a_name_that_could_not_be_loaded_is_refused(bare, walk, name):
    with pytest.raises(lg.LudographError, match="cannot name a variant"):
        bare(walk, edits="add slide 2 5").save_variant(name)
    assert walk.read_text() == WALK


def test_a_built_in_game_goes_to_a_new_file(bare, walk):
    taken = Path("my-coin-ring.toml")
    taken.write_text("mine")
    bare("coin-ring", edits="add slide 2 4").save_variant("slide")
    assert taken.read_text() == "mine"
    assert Path("my-coin-ring-2.toml").read_text().startswith(lg.load("coin-ring").document.text)
    assert lg.load("my-coin-ring-2.toml@slide").edits == ["add slide 2 4"]


def test_a_file_that_takes_the_new_name_is_left_alone(bare, walk):
    with pytest.raises(lg.LudographError, match=r"walk\.toml: this file exists already"):
        bare("coin-ring", output=walk)
    studio = bare("coin-ring", edits="add slide 2 4", output="new.toml")
    Path("new.toml").write_text("mine")
    with pytest.raises(lg.LudographError, match="another file has taken this name"):
        studio.save_variant("slide")
    assert Path("new.toml").read_text() == "mine"


def test_a_change_on_disk_is_seen_before_it_is_saved_over(bare, walk):
    studio = bare(walk, edits="add slide 2 5")
    walk.write_text(longer := WALK.replace("10", "12"))
    with pytest.raises(lg.LudographError, match="the file has just changed"):
        studio.save_variant("slide")
    assert (walk.read_text(), studio.headline()) == (longer, ("12.00", "9.00"))
    studio.save_variant("slide")
    assert tomllib.loads(walk.read_text())["board"]["squares"] == 12


@pytest.mark.parametrize(
    ("broken", "fault"),
    [(WALK + "[oops", "walk.toml:10"), (WALK + '[layout]\npicture = "gone.png"\n', "gone.png.* is missing")],
)
def test_a_broken_file_is_reported_and_not_saved_over(bare, walk, broken, fault):
    studio = bare(walk, edits="add slide 2 5")
    walk.write_text(broken)
    studio.work.look_at_file()
    with pytest.raises(lg.LudographError, match=f"mend it first.*{fault}"):
        studio.save_variant("slide")
    assert (walk.read_text(), studio.headline()) == (broken, ("10.00", "7.00"))
    walk.write_text(WALK)
    studio.work.look_at_file()
    assert studio.part("file")["fault"] is None


def test_a_game_is_not_saved_away_from_its_picture(bare, walk):
    Image.new("RGB", (4, 4)).save("board.png")
    walk.write_text(WALK + '[layout]\npicture = "board.png"\npicture_box = [0, 0, 5, 5]\n')
    Path("other").mkdir()
    with pytest.raises(lg.LudographError, match="the game's picture would be left behind"):
        bare(walk, output="other/walk.toml")


def test_a_knowledge_game_is_refused(cli):
    run = cli("studio", "cluedo", "--no-browser")
    assert run.status == 2
    assert "a knowledge game has no board to edit" in " ".join(run.err.split())


def test_the_command_prints_its_address_and_the_edits_that_were_not_saved(cli, monkeypatch):
    def ctrl_c(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("ludograph.design.studio.running.time", SimpleNamespace(sleep=ctrl_c))
    run = cli("studio", "chutes-and-ladders", "--variant", "no-long-chute", "--set", "roll=d8", "--no-browser")
    assert run.status == 0
    assert re.search(r"^The studio is at http://127\.0\.0\.1:\d+/\?token=[-\w]{32}$", run.out, re.MULTILINE)
    assert 'not saved: --edit "delete slide 87 24" --edit "set roll=d8"' in " ".join(run.out.split())
    assert list(Path().iterdir()) == []


def test_a_port_in_use_is_refused(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("studio", "coin-ring", "--no-browser", "--port", port := taken.getsockname()[1])
    assert run.status == 2
    assert f"cannot listen on port {port}" in run.err


def test_the_server_answers_only_its_own_page(walk):
    with running(walk) as (studio, address):
        _, host, _, token, _ = urlsplit(address)

        def status(method, target, body='{"texts": ["add slide 2 5"]}', **headers):
            with closing(HTTPConnection(host)) as connection:
                connection.request(method, target, body if method == "POST" else None, headers)
                return connection.getresponse().status

        orders = [f"/{name}/{order}" for name, room in studio.rooms.items() for order in orders_of(room)]
        assert {"/bench/edit", "/draft/photo", "/file/save"} <= {*orders}
        for method, route in [("GET", "/"), ("GET", "/news"), *(("POST", route) for route in orders)]:
            assert status(method, route) == 403
            assert status(method, f"{route}?{token}x") == 403
            assert status(method, f"{route}?{token}", Host="games.example") == 403
            assert status(method, f"{route}?{token}", Origin="http://games.example") == 403
            assert status(method, f"{route}?{token}", Origin="null") == 403
        assert status("POST", f"/file/save?{token}", json.dumps({"seen": 0, "path": "other.toml"})) == 400
        assert status("POST", f"/bench/close?{token}", "{}") == 404
        assert studio.work.variant.edits == []
        assert status("POST", f"/bench/edit?{token}", Origin=f"http://{host}") == 200
        assert studio.work.variant.edits == ["add slide 2 5"]


def test_the_server_listens_on_loopback_only(walk):
    with running(walk) as (_, address):
        listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
        assert {ip for ip, port in listening if port == urlsplit(address).port} == {"127.0.0.1"}


def test_a_game_that_nobody_wins_is_lost_and_not_drawn(bare, walk):
    studio = bare(ROOT / "tests" / "data" / "games" / "lucky-dip.toml")
    studio.edit('set endings.done.winners="len(me.hand) > 0"')
    studio.until(lambda: studio.part("status")["state"] == "done")
    assert studio.headline("win.any") == ("100.00%", "50.00%")


def test_every_assumption_is_on_the_page(bare):
    assert any("put back" in note for note in bare("candy-land").part("figures")["notes"])


def test_a_variant_that_holds_the_base_is_opened_without_it(bare, walk):
    variants = '[variants]\nquick.edits = ["delete square 1"]\nboth.edits = ["delete square 1", "add slide 2 5"]\n'
    walk.write_text(WALK + variants)
    studio = bare("walk.toml@quick")
    assert studio.part("opened")["variants"] == ["both"]
    studio.open("both")
    assert (studio.edits, studio.headline()) == (["add slide 2 5"], ("9.00", "6.00"))


def test_the_cap_that_a_warning_advises_can_be_given(bare, walk):
    walk.write_text(WALK + 'players = 4\npawns = 4\nmeet = "capture"\n')
    studio = bare(walk, settings=Settings(max_rounds=5))
    studio.until(lambda: studio.part("status")["state"] != "waiting")
    assert any("--max-rounds" in each for each in studio.part("figures")["warnings"])
    assert studio.headline("capped")[0].startswith("100")


@pytest.mark.parametrize("name", ["chutes-and-ladders", "coin-ring", "shannon", "shangri-la", "ur"])
def test_the_hints_for_typed_edits_fit_the_game(name):
    game = shared(name)
    assert [game.edit(each).edits for each in examples(game)] == [[each] for each in examples(game)]
    assert len(examples(game)) >= 3


def test_a_variant_is_saved_as_a_game_of_its_own(bare, walk):
    studio = bare(walk, edits=["set board.squares=12", "add slide 2 5"])
    studio.save_as_game("Long walk!")
    wanted = WALK.replace("10  # short, for children", "12  # short, for children\nslides = [[2, 5]]")
    assert Path("long-walk.toml").read_text() == re.sub('name = ".*"', 'name = "Long walk!"', wanted)
    assert (walk.read_text(), studio.part("file")["unsaved"]["edits"]) == (WALK, False)
    for name in ("long walk", "../walk"):
        with pytest.raises(lg.LudographError, match="this file exists already"):
            studio.save_as_game(name)


def test_a_variant_becomes_the_game(bare, walk):
    studio = bare(walk, edits="set board.squares=12")
    studio.adopt()
    assert (walk.read_text(), studio.edits, studio.headline()) == (WALK.replace("10", "12"), [], ("12.00", "12.00"))
    studio.undo()
    assert (studio.headline(), studio.part("file")["unsaved"]) == (("10.00", "12.00"), {"text": True, "edits": True})


def test_agents_written_in_python_are_seated_but_not_saved(bare, walk):
    def first(position):
        return position.moves[0]

    walk.write_text(WALK + "players = 2\npawns = 2\n")
    studio = bare(walk, edits="add slide 2 5", settings=Settings(agents=first))
    studio.save_variant("quick")
    assert (studio.work.variant.agents, lg.load("walk.toml@quick").edits) == ([first, first], ["add slide 2 5"])
    studio.until(lambda: studio.part("status")["state"] != "waiting")
    assert studio.part("status")["state"] != "failed"


def test_figures_that_depend_on_choices_say_who_chooses(bare, walk):
    studio = bare(walk, edits=["add track 1 5", "set forks=choose"])
    studio.until(lambda: studio.part("status")["state"] == "done")
    methods = studio.part("figures")["methods"]
    assert (methods["base"]["brief"], methods["variant"]["brief"]) == ("1 player, exact", "1 player (random), exact")


def test_an_option_that_the_studio_lacks_comes_with_its_command(bare):
    studio = bare("ludo", settings=Settings(players=2, agents="optimal"))
    studio.until(lambda: studio.part("status")["state"] == "failed")
    assert studio.part("status")["error"].endswith("To give --memory, save and run: ludograph analyze")


def test_an_agents_own_error_is_told(bare, walk):
    walk.write_text(WALK + "players = 2\npawns = 2\n")
    studio = bare(walk, settings=Settings(agents=lambda position: 1 / 0))
    studio.until(lambda: studio.part("status")["state"] == "failed")
    assert "ZeroDivisionError" in studio.part("status")["error"]
