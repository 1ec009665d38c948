"""The JSON Schema of the game file, and how a new file points to it."""

import json
import tomllib
from functools import cache
from pathlib import Path

import pytest
from helpers import HEAD, ROOT, game_from
from jsonschema import Draft7Validator

import ludograph as lg
from ludograph.design.exchange.editor_schema import schema_text

FILES = [
    path
    for folder in ("boards/library", "examples", "tests/data", "design/studio/templates")
    for path in sorted((ROOT / folder).rglob("*.toml"))
    if tomllib.loads(path.read_text("utf-8-sig")).get("kind") in ("track", "map", "knowledge")
]
TRACK = HEAD + "[board]\nsquares = 9\n"
MAP = HEAD.replace("track", "map") + '[actions.wait]\ndo = "pass"\n'
SCHEMA = Path("ludograph.schema.json")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def validator():
    return Draft7Validator(json.loads(schema_text()))


def faults(text):
    errors = validator().iter_errors(tomllib.loads(text))
    return {".".join(map(str, error.absolute_path)) for error in errors}


def test_it_is_a_schema_that_every_game_fits():
    Draft7Validator.check_schema(json.loads(schema_text()))
    assert len(FILES) > len(lg.games())
    assert {path.name: found for path in FILES if (found := faults(path.read_text("utf-8-sig")))} == {}


def test_each_key_has_a_description_and_each_description_a_key():
    tables = json.loads(schema_text())["definitions"].values()
    used = {key["description"] for table in tables for key in table["properties"].values()}
    written = tomllib.loads((ROOT / "design/exchange/keys.toml").read_text("utf-8"))
    assert used == {text for table in written.values() for text in table.values()}


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (TRACK.replace("track", "trak"), "kind"),
        (TRACK.replace("format = 1", "format = 2"), "format"),
        (TRACK.replace('name = "Race"', ""), ""),
        (HEAD, ""),
        (TRACK + "[rule]", ""),
        (TRACK + "slide = [[1, 2]]", "board"),
        (TRACK + "slides = [[1, 2, 3]]", "board.slides.0"),
        (TRACK + "slides = [{ from = 1, too = 2 }]", "board.slides.0"),
        (TRACK + "[squares]\n2.lose_turns = 1", "squares.2"),
        (TRACK + "[squares]\n2.effect.lose_turn = 1", "squares.2.effect"),
        (TRACK + "[squares]\n2.pos = [1]", "squares.2.pos"),
        (TRACK + '[rules]\nfinish = "bounces"', "rules.finish"),
        (TRACK + "[rules]\nplayers = 0", "rules.players"),
        (TRACK + "[rules]\nseconds_per_turn = 0", "rules.seconds_per_turn"),
        (TRACK + "[rules]\nroll = 6", "rules.roll"),
        (TRACK + '[rules]\nchain_slides = "yes"', "rules.chain_slides"),
        (TRACK + '[variants.a]\nedits = "set roll=d4"', "variants.a.edits"),
        (TRACK + "[decks.a.cards]\nb.count = 1.5", "decks.a.cards.b.count"),
        (MAP + '[rules]\nfinish = "pass"', "rules"),
        (MAP + '[zones]\nhand.seen_by = "me"', "zones.hand.seen_by"),
        (MAP + "[board]\ngrid = 3", "board.grid"),
        (HEAD.replace("track", "knowledge") + '[cards]\na = 3\n[rules]\nshow = "any"', "rules.show"),
    ],
)
def test_a_mistake_that_ludograph_refuses_is_found_at_its_place(text, place):
    assert faults(text) == {place}
    with pytest.raises(lg.LudographError):
        game_from(text)


def test_a_new_game_points_to_the_schema_beside_it():
    Path("games").mkdir()
    for path in (lg.new("games/a"), lg.new("games/b", "games/a.toml"), lg.export("games/b.toml", "c.toml")):
        text = path.read_text()
        assert text.startswith("#:schema ./ludograph.schema.json\n\n# A Ludograph game")
        assert text.count("#:schema") == text.count("# A Ludograph game") == 1
        assert path.with_name(SCHEMA.name).read_text() == schema_text()
    SCHEMA.unlink()
    assert lg.load("c.toml").name == "b"


def test_an_older_schema_is_renewed_and_a_users_own_is_kept():
    lg.new("a")
    SCHEMA.write_text(SCHEMA.read_text().replace("finish", "older"), newline="\r\n")
    lg.new("b")
    assert SCHEMA.read_text() == schema_text()
    SCHEMA.write_text('{"mine": true}')
    lg.new("c")
    with pytest.raises(lg.LudographError, match="not an earlier export"):
        lg.export("a.toml", SCHEMA)
    assert SCHEMA.read_text() == '{"mine": true}'
    assert lg.export("a.toml", "other.schema.json").read_text() == schema_text()


def test_a_game_is_written_even_if_the_schema_cannot_be():
    SCHEMA.mkdir()
    assert lg.load(lg.new("a")).name == "a"


def test_a_copy_keeps_its_line_ends_and_a_pointer_of_the_users():
    Path("a.toml").write_bytes(TRACK.replace("\n", "\r\n").encode())
    copied = lg.new("b", "a.toml").read_bytes()
    assert copied.count(b"\n") == copied.count(b"\r\n")
    Path("c.toml").write_text(f"#:schema ../mine.json\n{TRACK}")
    text = lg.new("d", "c.toml").read_text()
    assert text.startswith("#:schema ../mine.json\n") and text.count("#:schema") == 1
