"""Saved games, and the copy that outlasts a studio."""

import json
import re
import shutil
from pathlib import Path

import networkx as nx
import pytest
from helpers import ROOT, game_of, race, shared
from playing import PERSON

import ludograph as lg

SAMPLES = ROOT / "tests" / "data" / "saved-games"


def saved(name):
    return json.loads(Path(f"{name}.play.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["ticket-to-ride", "monopoly-money", "shangri-la@contract", "backgammon", "pandemic"])
def test_a_saved_game_goes_on_as_if_it_had_not_been_left(sit, name):
    table, other = sit(shared(name).seated(2)), sit(race(5))
    table.start(PERSON, "random")
    table.play(15)
    table.order("save", name="Friday night")
    other.order("open", name="Friday night")
    assert other.shown | {"moment": 0} == table.shown | {"moment": 0}
    assert other.parts["playNotes"]["isOutdated"]
    for each in (table, other):
        each.play(8)
    assert other.moves == table.moves


def test_the_example_of_the_manual_opens(sit):
    (example,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/playing.md").read_text(encoding="utf-8"), re.DOTALL)
    Path("example.play.json").write_text(example)
    (table := sit(race(5))).order("open", name="example")
    assert table.played.position.graph.graph["pawns"] == {1: [14], 2: [2]}
    table.order("save", name="again")
    assert saved("again") == json.loads(example)


@pytest.mark.parametrize(
    ("name", "waits", "fact", "expected"),
    [
        ("forks", "throw", "pawns", {1: [4], 2: [4]}),
        ("kuhn", "nothing", "counters", {"folded": {1: False, 2: False}}),
        ("couriers", "choice", "pawns", {1: ["abbey"], 2: ["market"]}),
    ],
)
def test_the_files_of_format_1_still_open(sit, name, waits, fact, expected):
    shutil.copy(SAMPLES / f"{name}.play.json", ".")
    (table := sit(race(5))).order("open", name=name)
    assert table.moves == saved(name)["moves"]
    assert (table.shown["waits"], table.played.position.graph.graph[fact]) == (waits, expected)


def test_a_game_from_python_can_be_played_but_not_saved(sit):
    table = sit(lg.from_networkx(nx.path_graph(12, nx.DiGraph), start=0, goal=11))
    table.start(PERSON)
    table.play(4)
    assert (len(table.moves), table.kept) == (4, None)
    with pytest.raises(lg.LudographError, match="built or edited by Python code cannot be saved"):
        table.order("save", name="path")


def test_a_game_that_has_lost_its_photo_opens_without_it(sit):
    layout = {"picture": "gone.png", "picture_box": [0, 0, 9, 9]}
    (table := sit(game_of(board={"squares": 9}, layout=layout))).start(PERSON)
    assert not table.parts["playBoard"]["scene"]["backdrop"]


def test_the_kept_game_is_restored_with_nobody_at_the_screen(sit):
    table, next_studio = (sit(lg.load(ROOT / "examples/towpath.toml")) for _ in range(2))
    table.start(PERSON, PERSON)
    table.play(6)
    table.order("save", name="two")
    next_studio.order("restore", kept=table.kept)
    assert next_studio.moves == table.moves
    assert (next_studio.shown["waits"], next_studio.shown["viewer"]) == ("handover", 0)
    assert next_studio.parts["playNotes"]["save"] == {"name": "two", "isCurrent": True}


def test_a_kept_game_that_cannot_go_on_is_told_of(sit):
    (table := sit(race(5))).order("restore", kept={"game": {"kind": "ludograph saved game", "format": 9}})
    assert "cannot go on: it was saved in format 9" in table.parts["playGames"]["notice"]


def test_no_other_file_is_replaced_unasked(sit):
    (table := sit(race(30))).start(PERSON)
    Path("theirs.play.json").write_text("precious")
    assert table.order("save", name="theirs") == {"isTaken": True}
    assert table.order("save", name="mine") == {}
    table.play(2)
    assert table.order("save", name="mine") == {}
    assert len(saved("mine")["moves"]) == 2
    Path("mine.play.json").write_text(json.dumps(saved("mine") | {"seed": 1}))
    assert table.order("save", name="mine") == {"isTaken": True}
    assert Path("theirs.play.json").read_text() == "precious"
    table.order("save", name="theirs", replace=True)
    assert saved("theirs")["moves"] == table.moves
    assert table.order("saves").items() >= {"name": "theirs"}.items()
    assert sorted(table.order("saves")["names"]) == ["mine", "theirs"]


@pytest.mark.parametrize("name", ["", "../up", "sub/in", "a\\b", ".hidden", "c:", "game.toml", "a\nb", "a\0", "x" * 61])
def test_the_page_cannot_name_a_path(sit, tmp_path, name):
    (table := sit(race(30))).start(PERSON)
    for order in ("save", "open"):
        with pytest.raises(lg.LudographError, match="cannot name a saved game"):
            table.order(order, name=name)
    assert list(tmp_path.iterdir()) == []


def test_a_link_is_neither_listed_nor_written_through(sit):
    Path("notes.txt").write_text("precious")
    Path("link.play.json").symlink_to("notes.txt")
    (table := sit(race(30))).start(PERSON)
    assert table.order("saves")["names"] == []
    with pytest.raises(lg.LudographError, match="not a plain file"):
        table.order("save", name="link", replace=True)
    assert Path("notes.txt").read_text() == "precious"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: json.dumps(file)[:-40], "bad.play.json:1: this is no saved game, or it is damaged or cut short"),
        (lambda _: "[" * 100_000, "bad.play.json: this is no saved game, or"),
        (lambda _: {"nodes": []}, "bad.play.json: this is no saved game of Ludograph's"),
        (lambda file: file | {"format": 2, "more": 1}, "saved in format 2, and this Ludograph reads 1; upgrade"),
        (lambda file: file | {"format": True}, "its format is true, and should be 1"),
        (lambda file: file | {"seed": "7"}, "damaged: seed is '7'"),
        (lambda file: file | {"seats": []}, "damaged: seats is"),
        (lambda file: file | {"mooves": []}, "damaged: unknown key 'mooves'. Did you mean 'moves'?"),
        (lambda file: file | {"moves": ["card king", "card king"]}, "damaged: move 2 of 2 cannot be made by its rules"),
        (lambda file: file | {"moves": [*file["moves"], "bet"]}, "damaged: move 6 of 6 cannot be made"),
        (lambda file: file | {"seats": [{"name": "A", "agent": "wise"}] * 2}, "unknown agent 'wise'"),
        (lambda file: file | {"game": file["game"] | {"text": "format = "}}, "kuhn.toml:1: this is not valid TOML"),
        (lambda file: file | {"game": file["game"] | {"file": "\0", "edits": ["delete deck x"]}}, "delete deck x"),
    ],
)
def test_a_bad_file_is_refused_and_the_game_on_the_table_stays(sit, damage, message):
    bad = damage(json.loads((SAMPLES / "kuhn.play.json").read_text()))
    Path("bad.play.json").write_text(bad if isinstance(bad, str) else json.dumps(bad))
    (table := sit(race(30))).start(PERSON)
    before = table.parts
    with pytest.raises(lg.LudographError) as error:
        table.order("open", name="bad")
    assert message in str(error.value)
    assert "king" not in str(error.value)
    assert table.parts == before
