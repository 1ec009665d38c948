"""Nothing is lost: to an editor that saves the same file, a reload, a double-click or a killed studio."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from helpers import HEAD, ROOT, close, mean
from playwright.sync_api import expect

import ludograph as lg
from ludograph.design.studio.merging import merged
from ludograph.design.studio.running import running

RACE = HEAD + "\n[board]\nsquares = 30\n\n[rules]\nroll = [1]\n"


@pytest.fixture
def race():
    (path := Path("race.toml")).write_text(RACE)
    return path


def records():
    return [json.loads(path.read_text()) for path in Path(os.environ["LUDOGRAPH_STATE"]).glob("*.json")]


def test_an_editors_change_to_the_open_variant_is_not_replaced(studio, race):
    desk = studio(race, edits="add slide 2 5")
    desk.save_variant("v1")
    desk.choose("Start from a variant", "v1")
    race.write_text(race.read_text().replace('"add slide 2 5"', '"add slide 2 6", "add slide 20 22"'))
    desk.lists("add slide 2 6", "add slide 20 22")
    desk.drag(10, 12)
    desk.save_variant("v1")
    desk.press("Replace")
    assert lg.load("race.toml@v1").edits == ["add slide 2 6", "add slide 20 22", "add slide 10 12"]


def test_comments_among_a_variants_edits_stay(studio, race):
    variant = '[variants.v1]\nedits = [\n  "add slide 2 5",  # for the young\n  # "add slide 3 9",\n]\n'
    race.write_text(RACE + variant)
    desk = studio(race)
    desk.choose("Start from a variant", "v1")
    desk.drag(10, 12)
    desk.save_variant("v1")
    desk.press("Replace")
    lines = race.read_text().splitlines()
    assert [line for line in lines if line != '  "add slide 10 12",'] == (RACE + variant).splitlines()
    assert mean("race.toml@v1") == close(25)


def test_taking_an_edit_back_spares_those_that_need_a_longer_board(studio, race):
    desk = studio(race)
    desk.enter("Last square", "40")
    for ends in [(32, 38), (5, 9), (5, 10)]:
        desk.drag(*ends)
    desk.enter("Last square", "50")
    desk.press("Take back add slide 5 9")
    expect(desk.page.locator("#edits .unfit code")).to_have_text(["redirect slide 5 9 10"])
    desk.save_variant("long")
    assert mean("race.toml@long") == close(44)


def test_a_variant_outlasts_an_editors_older_copy(studio, race):
    desk = studio(race, edits="add slide 2 5")
    desk.save_variant("v1")
    desk.choose("Start from a variant", "the base")
    desk.says("#saved", "Saved in race.toml")
    race.write_text(RACE.replace("30", "31"))
    desk.says("#notices", "race.toml was saved from an older copy")
    desk.says("#saved", "Unsaved changes")
    desk.press("Save")
    assert mean("race.toml@v1") == close(28)


def test_ctrl_c_after_an_editors_older_copy_warns_and_keeps_the_variant(bare, race):
    first = bare(race, edits="add slide 2 5")
    first.save_variant("v1")
    race.write_text(RACE)
    bare.close()
    assert "Some of your work is not in race.toml" in " ".join(first.bench.filing.farewell())
    bare(race).save()
    assert mean("race.toml@v1") == close(27)


def test_the_page_says_what_is_unsaved_after_a_reload(studio, race):
    desk = studio(race, edits="add slide 2 5")
    desk.save_variant("v1")
    desk.says("#saved", "Saved in race.toml")
    desk.drag(10, 12)
    for _ in range(2):
        desk.lists("add slide 2 5", "add slide 10 12")
        desk.says("#saved", "Unsaved variant")
        assert "Saved" not in desk.page.locator("body").inner_text()
        desk.page.reload()


def test_replace_is_offered_only_for_the_name_that_was_taken(studio, race):
    race.write_text(RACE + '[variants.v1]\nedits = ["add slide 2 5"]\n')
    desk = studio(race, edits="add slide 10 12")
    desk.save_variant("v1")
    expect(replace := desk.page.get_by_role("button", name="Replace")).to_be_visible()
    desk.page.get_by_label("Variant name").fill("v2")
    expect(replace).to_be_hidden()
    desk.press("Save variant")
    assert [lg.load(f"race.toml@{name}").edits for name in ("v1", "v2")] == [["add slide 2 5"], ["add slide 10 12"]]


def test_a_double_click_acts_once(studio, race):
    desk = studio(race, edits=["add slide 2 5", "add slide 10 12", "add slide 20 22"])

    def twice(label):
        """As slowly as a person, so that the page has changed before the second click."""
        box = desk.page.get_by_role("button", name=label, exact=True).bounding_box()
        desk.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for count in (1, 2):
            desk.page.mouse.down(click_count=count)
            desk.page.mouse.up(click_count=count)
            desk.settled()

    twice("Take back add slide 2 5")
    desk.lists("add slide 10 12", "add slide 20 22")
    desk.click(10)
    twice("Delete slide to 12")
    desk.lists("add slide 10 12", "add slide 20 22", "delete slide 10 12")
    desk.press("Save")
    desk.page.get_by_label("Variant name").fill("v1")
    twice("Save variant")
    expect(desk.page.locator("#saving")).to_be_hidden()
    desk.lists("add slide 10 12", "add slide 20 22", "delete slide 10 12")
    desk.says("#saved", "Saved in race.toml")


def test_work_outlasts_a_killed_studio(studio, race):
    command = [sys.executable, "-c", "from ludograph.cli import main; main()", "studio", "race.toml", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"COLUMNS": "200"}) as process:
        try:
            address = process.stdout.readline().split()[-1]
            orders = {"bench/edit": {"texts": ["add slide 2 5"]}, "draft/name": {"text": "Rally"}}
            for route, order in orders.items():
                build_opener(ProxyHandler({})).open(
                    address.replace("?", f"{route}?"), json.dumps(order).encode()
                ).close()
            deadline = time.monotonic() + 60
            while "Rally" not in str(records()) and time.monotonic() < deadline:
                time.sleep(0.02)
        finally:
            process.kill()
    race.write_text(RACE.replace("30", "20"))

    desk = studio(race)
    desk.says("#notices", "This is your unsaved work from last time.")
    expect(desk.page.get_by_label("The game's name")).to_have_value("Rally")
    desk.reads("17.00")
    desk.press("Discard what is unsaved")
    desk.reads("20.00")
    desk.says("#saved", "Saved in race.toml")


def test_an_editors_change_joins_unsaved_work_and_undo_leaves_it(bare, race):
    studio = bare(race)
    studio.tab("make")
    studio.drag("2", "5", "slide")
    race.write_text(RACE + "players = 1  # so far\n")
    studio.work.look_at_file()
    assert studio.text == RACE.replace("30\n", "30\nslides = [[2, 5]]\n") + "players = 1  # so far\n"
    studio.undo()
    assert (studio.text, studio.part("file")["unsaved"]["text"]) == (race.read_text(), False)


def test_a_clash_keeps_both_versions_until_the_designer_chooses(bare, race):
    studio = bare(race)
    studio.tab("make")
    studio.edit("set board.squares=40")
    race.write_text(RACE.replace("30", "50"))
    studio.work.look_at_file()
    assert studio.headline()[0] == "50.00"
    bare.close()

    studio = bare(race)
    studio.name("Rally")
    studio.bring_back(*studio.part("file")["aside"])
    assert (studio.work.game.name, studio.headline()[0], studio.part("file")["aside"]) == ("Rally", "40.00", [])


def test_other_edits_on_the_command_line_set_the_old_ones_aside(bare, race):
    bare(race).edit("add slide 2 5")
    bare.close()
    studio = bare(race, edits="delete square 9")
    assert studio.edits == ["delete square 9"]
    studio.bring_back(*studio.part("file")["aside"])
    assert studio.edits == ["add slide 2 5"]


def test_two_studios_on_one_game_keep_their_own_work(bare, race):
    first = bare(race)
    first.edit("add slide 2 5")
    while not records():
        time.sleep(0.01)
    second = bare(race)
    assert second.edits == []
    second.edit("add slide 3 9")
    bare.close()
    third = bare(race)
    opened_with = third.edits
    third.bring_back(*third.part("file")["aside"])
    assert sorted([opened_with, third.edits]) == [["add slide 2 5"], ["add slide 3 9"]]


def test_a_new_game_that_was_never_saved_comes_back_and_saved_work_leaves_nothing(bare):
    bare().start_from("Blank map")
    bare.close()
    studio = bare()
    assert studio.work.game.kind == "map"
    studio.save()
    bare.close()
    assert records() == []


def test_unsaved_work_on_another_game_of_the_folder_is_named(bare, race):
    bare(race).edit("add slide 2 5")
    bare.close()
    assert "unsaved work on race.toml" in bare().part("file")["notice"]


def test_a_deleted_file_is_saved_again(bare, race):
    studio = bare(race)
    race.unlink()
    studio.work.look_at_file()
    assert studio.part("file")["unsaved"]["text"]
    studio.save()
    assert race.read_text() == RACE


def test_the_page_warns_when_unsaved_work_cannot_be_kept(bare, race, monkeypatch):
    monkeypatch.setenv("LUDOGRAPH_STATE", str(race / "state"))
    studio = bare(race)
    studio.until(lambda: "Unsaved work would not outlast the studio" in studio.part("file")["warning"])


def test_a_record_of_format_1_opens(bare, race):
    shutil.copy(
        ROOT / "tests" / "data" / "studio" / "unsaved-1.json",
        path := Path(os.environ["LUDOGRAPH_STATE"]) / "unsaved-1.json",
    )
    path.write_text(json.dumps(json.loads(path.read_text()) | {"file": str(race.resolve())}))
    studio = bare(race)
    assert (studio.work.game.name, studio.edits, len(studio.part("file")["aside"])) == ("Rally", ["add slide 2 5"], 1)


@pytest.mark.parametrize(
    ("winner", "other", "wanted", "clash"),
    [
        ("[a] x=2 y=1", "[a] x=1 y=2", "[a] x=2 y=2", False),
        ("[a] x=2 y=1", "[a] x=2 y=1", "[a] x=2 y=1", False),
        ("[a] x=2 y=1", "[a] x=3 y=1 z=1", "[a] x=2 y=1 z=1", True),
        ("[a] y=1", "[a] x=3 y=1", "[a] y=1", True),
        ("[a] x=1 y=1 [b] w=1", "[a] x=1 y=1 z=1", "[a] x=1 y=1 z=1 [b] w=1", False),  # z must stay in a
        ("[a] x=1 y=1 [b] w=1", "[a] x=1 y=1 z=1 [c]", "[a] x=1 y=1 z=1 [c] [b] w=1", False),
        ("[a] x=1 y=1 v=1 [b]", "[a] x=1 y=1 z=1 [c]", "[a] x=1 y=1 v=1 [b]", True),
        ("[a] x=1 y=2 [b] w=1", "[a] x=1 y=1 z=1", "[a] x=1 y=2 [b] w=1", True),
    ],
)
def test_merging(winner, other, wanted, clash):
    ancestor, winner, other, wanted = (text.replace(" ", "\n") for text in ("[a] x=1 y=1", winner, other, wanted))
    assert merged(ancestor, winner, other) == (wanted, clash)


@pytest.mark.parametrize("again", ["race.toml", "race.toml@v1"])
def test_edits_that_were_made_on_a_variant_come_back_on_it(bare, race, again):
    race.write_text(RACE + '[variants.v1]\nedits = ["add slide 2 5"]\n')
    bare("race.toml@v1").edit("add slide 10 12")
    bare.close()
    assert mean(bare(again).work.variant) == close(25)


def test_an_output_that_was_never_written_is_not_called_saved(bare, race):
    studio = bare(race, output="out.toml")
    assert studio.part("file")["isNew"]
    studio.edit("add slide 2 5")
    assert [*studio.bench.filing.farewell()][-1].endswith("in this folder in the same way.")
    studio.save_variant("v1")
    assert not studio.part("file")["isNew"]


def test_a_game_in_play_comes_back_on_its_tab(bare, race):
    studio = bare(race)
    studio.tab("play")
    studio.bench.rooms["play"].start("The game", [("Ann", "")])
    bare.close()
    studio = bare(race)
    assert (studio.part("tab"), studio.bench.rooms["play"].table.played.seats[0].name) == ("play", "Ann")


def test_the_page_stays_when_the_studio_has_stopped(browser, race):
    page = browser.new_page()
    with running(race) as (bench, address):
        page.goto(address)
        page.wait_for_selector("body[aria-busy=false]")
    with bench.news.lock:
        bench.news.publish()  # which ends the request that was waiting for news
    for _ in range(2):
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("#lost")).to_contain_text("Your work is kept")
    page.close()
