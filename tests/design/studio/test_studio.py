"""The studio without a browser: its edits, its figures, its file and its server."""

import json
import re
import socket
import threading
import tomllib
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from helpers import HEAD, ROOT, close, mean
from loky import wrap_non_picklable_objects
from PIL import Image

import ludograph as lg
from ludograph.analysis.settings import Settings
from ludograph.design.studio.running import running
from ludograph.design.studio.worker import Ended, Worker

# The pawn takes one step a turn, so a game lasts as many turns as the squares that it walks.
WALK = HEAD + "\n[board]\nsquares = 10  # short, for children\n\n[rules]\nroll = [1]\n"
PATIENCE = 180  # seconds; a first game of its kind is compiled


@pytest.fixture
def walk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("walk.toml").write_text(WALK)
    return Path("walk.toml")


@pytest.fixture
def bench(walk):
    """Opens a studio, and holds its lock as a request would."""
    with ExitStack() as stack:

        def open_studio(game=walk, **options):
            opened, _ = stack.enter_context(running(game, **options))
            stack.enter_context(opened.lock)
            return opened

        yield open_studio


def part(bench, name):
    return bench.news(0)["parts"][name]


def until(bench, condition):
    assert bench.lock.wait_for(condition, PATIENCE)


def edits(bench):
    return [each["text"] for each in part(bench, "draft")["edits"]]


def headline(bench, metric="length.mean"):
    return next(
        (each["base"], each["variant"]) for each in part(bench, "figures")["headlines"] if each["metric"] == metric
    )


def save(bench, name, replace=False):
    bench.save(name, replace, bench.version)


def test_undo_and_redo_walk_through_the_edits(bench):
    studio = bench()
    studio.drag("2", "5")
    studio.drag("2", "8")
    assert (edits(studio), headline(studio)) == (["add slide 2 5", "redirect slide 2 5 8"], ("10.00", "4.00"))
    studio.undo()
    assert headline(studio) == ("10.00", "7.00")
    studio.redo()
    assert headline(studio) == ("10.00", "4.00")
    studio.undo()
    studio.edit("delete square 9")
    studio.redo()
    assert (edits(studio), headline(studio)) == (["add slide 2 5", "delete square 9"], ("10.00", "6.00"))


def test_an_edit_that_does_not_fit_changes_nothing(bench):
    studio = bench(edits="add slide 2 5")
    with pytest.raises(lg.LudographError, match="delete slide 3 4"):
        studio.edit("delete slide 3 4")
    assert (edits(studio), headline(studio)) == (["add slide 2 5"], ("10.00", "7.00"))


def test_an_edit_that_has_lost_its_footing_stays_in_the_list(bench):
    studio = bench(edits=["add slide 2 5", "redirect slide 2 5 8", "delete square 9"])
    studio.drop(0)
    assert [bool(each["unfit"]) for each in part(studio, "draft")["edits"]] == [True, False]
    assert headline(studio) == ("10.00", "9.00")


def test_a_field_leaves_one_edit_or_none(bench):
    studio = bench()
    studio.set("roll", "d4")
    studio.set("roll", "[2]")
    assert (edits(studio), headline(studio)) == (["set roll=[2]"], ("10.00", "5.00"))
    studio.set("roll", "[1]")
    assert edits(studio) == []


def test_destinations_show_what_each_slide_would_do(bench):
    studio = bench()
    studio.pick("4", "")
    until(studio, lambda: not part(studio, "destinations")["busy"])
    shades = part(studio, "destinations")["variant"]
    assert {end: shades[str(end)]["text"] for end in range(5, 11)} == {
        end: f"\u2212{end - 4}.00" for end in range(5, 11)
    }
    assert shades["1"]["tip"] == "add slide 4 1: the game may never end"


@pytest.mark.parametrize("players", [1, 3])
def test_destinations_agree_with_a_full_analysis(bench, players):
    game = lg.load("chutes-and-ladders").seated(players)
    studio = bench(game)
    studio.pick("87", "")
    for end in (3, 60, 100):
        edit = f"redirect slide 87 24 {end}"
        assert (
            part(studio, "destinations")["variant"][str(end)]["tip"]
            == f"{edit}: {mean(game.edit(edit)) - mean(game):+.2f}"
        )


def test_one_busy_square_does_not_swamp_the_heat(bench):
    """The jail has about three times the share of any other square."""
    shades = part(bench("monopoly"), "heat")["Share of throws"]
    assert float(shades["high"].rstrip("%")) < 6 < float(shades["base"]["jail"]["text"].rstrip("%"))


def test_simulated_figures_sharpen_and_start_again_after_an_edit(bench):
    studio = bench("ur")

    def games():
        if part(studio, "status")["state"] != "waiting":
            return int(part(studio, "figures")["methods"]["variant"]["brief"].split()[2].replace(",", ""))
        return 0

    until(studio, games)
    first = games()
    until(studio, lambda: games() > first)
    studio.drag("A1", "A13")
    assert games() == 0
    until(studio, games)
    before, after = (float(text.split()[0].rstrip("%")) for text in headline(studio, "win.1"))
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
def test_saving_keeps_the_rest_of_the_file(bench, walk, ending):
    walk.write_bytes(before := b"\xef\xbb\xbf" + WALK.replace("\n", ending).encode())
    save(bench(edits="add slide 2 5"), "short cut")
    added = '\n[variants."short cut"]\nedits = ["add slide 2 5"]\n'.replace("\n", ending)
    assert walk.read_bytes() == before + added.encode()
    assert mean("walk.toml@short cut") == close(7)
    assert list(Path().iterdir()) == [walk]


def test_a_variant_is_replaced_only_on_request(bench, walk):
    walk.write_text(
        before := WALK + '\n[variants.quick]  # Ann likes it\nabout = "Quick."\nedits = ["delete square 1"]\n'
    )
    studio = bench(edits="add slide 2 5")
    with pytest.raises(lg.LudographError, match="there is already a variant"):
        save(studio, "quick")
    assert walk.read_text() == before
    save(studio, "quick", replace=True)
    assert walk.read_text() == before.replace("delete square 1", "add slide 2 5")


def test_a_saved_variant_holds_the_base_and_the_players(bench, walk):
    walk.write_text(WALK + '\n[variants.quick]\nedits = ["delete square 1"]\n')
    with running("walk.toml@quick", "add slide 2 5", settings=Settings(players=3)) as (studio, _), studio.lock:
        save(studio, "both")
    saved = lg.load("walk.toml@both")
    assert (saved.players, mean(saved)) == (3, close(6))


@pytest.mark.parametrize("name", ["", "a+b", "a@b", "../b"])
def test_a_name_that_could_not_be_loaded_is_refused(bench, walk, name):
    with pytest.raises(lg.LudographError, match="cannot name a variant"):
        save(bench(edits="add slide 2 5"), name)
    assert walk.read_text() == WALK


def test_a_built_in_game_goes_to_a_new_file(bench):
    taken = Path("my-coin-ring.toml")
    taken.write_text("mine")
    save(bench("coin-ring", edits="add slide 2 4"), "slide")
    assert taken.read_text() == "mine"
    assert Path("my-coin-ring-2.toml").read_text().startswith(lg.load("coin-ring").document.text)
    assert lg.load("my-coin-ring-2.toml@slide").edits == ["add slide 2 4"]


def test_a_file_that_takes_the_new_name_is_left_alone(bench, walk):
    with pytest.raises(lg.LudographError, match=r"walk\.toml: this file exists already"):
        bench("coin-ring", output=walk)
    studio = bench("coin-ring", edits="add slide 2 4", output="new.toml")
    Path("new.toml").write_text("mine")
    with pytest.raises(lg.LudographError, match="another file has taken this name"):
        save(studio, "slide")
    assert Path("new.toml").read_text() == "mine"


def test_a_change_on_disk_is_seen_before_it_is_saved_over(bench, walk):
    studio = bench(edits="add slide 2 5")
    walk.write_text(longer := WALK.replace("10", "12"))
    with pytest.raises(lg.LudographError, match="the file has just changed"):
        save(studio, "slide")
    assert (walk.read_text(), headline(studio)) == (longer, ("12.00", "9.00"))
    save(studio, "slide")
    assert tomllib.loads(walk.read_text())["board"]["squares"] == 12


@pytest.mark.parametrize(
    ("broken", "fault"),
    [(WALK + "[oops", "walk.toml:10"), (WALK + '[layout]\npicture = "gone.png"\n', "gone.png.* is missing")],
)
def test_a_broken_file_is_reported_and_not_saved_over(bench, walk, broken, fault):
    studio = bench(edits="add slide 2 5")
    walk.write_text(broken)
    studio.look_at_file()
    with pytest.raises(lg.LudographError, match=f"mend it first.*{fault}"):
        save(studio, "slide")
    assert (walk.read_text(), headline(studio)) == (broken, ("10.00", "7.00"))
    walk.write_text(WALK)
    studio.look_at_file()
    assert part(studio, "file")["fault"] == ""


def test_a_game_is_not_saved_away_from_its_picture(bench, walk):
    Image.new("RGB", (4, 4)).save("board.png")
    walk.write_text(WALK + '[layout]\npicture = "board.png"\npicture_box = [0, 0, 5, 5]\n')
    Path("other").mkdir()
    with pytest.raises(lg.LudographError, match="the game's picture would be left behind"):
        bench(output="other/walk.toml")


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
    assert "not saved: --edit 'delete slide 87 24' --edit 'set roll=d8'" in " ".join(run.out.split())
    assert list(Path().iterdir()) == []


def test_a_port_in_use_is_refused(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("studio", "coin-ring", "--no-browser", "--port", port := taken.getsockname()[1])
    assert run.status == 2
    assert f"cannot listen on port {port}" in run.err


def test_the_server_answers_only_its_own_page(walk):
    with running(walk) as (studio, address):
        _, host, _, token, _ = urlsplit(address)

        def status(method, target, body='{"text": "add slide 2 5"}', **headers):
            with closing(HTTPConnection(host)) as connection:
                connection.request(method, target, body if method == "POST" else None, headers)
                return connection.getresponse().status

        for method, route in [("GET", "/"), ("GET", "/news"), ("POST", "/report"), ("POST", "/edit")]:
            assert status(method, route) == 403
            assert status(method, f"{route}?{token}x") == 403
            assert status(method, f"{route}?{token}", Host="games.example") == 403
            assert status(method, f"{route}?{token}", Origin="http://games.example") == 403
            assert status(method, f"{route}?{token}", Origin="null") == 403
        assert status("POST", f"/save?{token}", json.dumps({"name": "a", "path": "other.toml"})) == 400
        assert studio.variant.edits == []
        assert status("POST", f"/edit?{token}", Origin=f"http://{host}") == 200
        assert studio.variant.edits == ["add slide 2 5"]


def test_the_server_listens_on_loopback_only(walk):
    with running(walk) as (_, address):
        listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
        assert {ip for ip, port in listening if port == urlsplit(address).port} == {"127.0.0.1"}


def test_a_game_that_nobody_wins_is_lost_and_not_drawn(bench):
    studio = bench(ROOT / "tests" / "data" / "games" / "lucky-dip.toml")
    studio.edit('set endings.done.winners="len(me.hand) > 0"')
    until(studio, lambda: part(studio, "status")["state"] == "done")
    assert headline(studio, "win.any") == ("100.00%", "50.00%")
