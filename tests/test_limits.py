"""Input past a limit is refused before memory is spent on it."""

import tracemalloc

import pytest
from helpers import HEAD, game_from

import ludograph as lg
from ludograph.rules.track import unfolding

RACE = HEAD + "[board]\nsquares = 30\n"
MAP = HEAD.replace("track", "map")
TOO_MUCH = {
    "squares": (HEAD + "[board]\nsquares = 10000000000", "the limit is 1,999,999"),
    "dice": (RACE + '[rules]\nroll = "999999d999999"', "the limit is 100"),
    "power": (HEAD + '[board]\nsquares = "9**9**9"', "too large"),
    "brackets": (RACE + "slides = " + "[" * 100_000 + "]" * 100_000, "nested too deeply"),
    "lists": (RACE + "slides = " + "[" * 100 + "]" * 100, "race.toml:6: lists or tables are nested more than 30"),
    "dotted key": (RACE + "[squares]\n1" + ".a" * 100_000 + " = 1", "nested too deeply"),
    "header": (RACE + "[a" + ".a" * 100_000 + "]", "nested too deeply"),
    "digits": (RACE + f"slides = [[1, 0x{'f' * 50_000}]]", "more than 1,000 bits"),
    "deck": (RACE + "[decks.luck.cards]\na = { count = 99999999999 }", "10000"),
    "paths": (HEAD + "[board]\npaths = [" + '["0..1999999"],' * 50 + "]", "squares in all paths"),
    "layers": (HEAD + "[board]\nsquares = 1000000\n[rules]\nagain = 6\nagain_limit = 100", "again_limit needs"),
    "edits": ("edits = [" + '"set finish=pass",' * 1001 + "]\n" + RACE, "1,001 edits are too many"),
    "edit key": (f'edits = ["set square 1 a{".a" * 2000}=1"]\n' + RACE, "parts in one key"),
    "grid": (MAP + "[board]\ngrid = [400000, 400000]\n[actions.a]", "the limit is 50,000"),
    "spares": (
        MAP + '[board]\nsites = 2\nlayers = 64\nspare_bridges = 500000\n[actions.a]\ndo = "add(site(0), site(1))"',
        "spare bridges in all layers",
    ),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_refused_early(case, tmp_path):
    text, message = TOO_MUCH[case]
    (tmp_path / "race.toml").write_text(text)
    lg.load("coin-slide"), lg.load("shannon")  # their imports would count
    tracemalloc.start()
    try:
        with pytest.raises(lg.LudographError, match=message):
            lg.load(tmp_path / "race.toml")
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_lost_turns_count_towards_the_limit_of_squares(monkeypatch):
    monkeypatch.setattr(unfolding, "_Insertions", None)  # so that none of them can have been made
    card = "[rules]\nroll = 'd'\n[decks.d.cards]\na = { move = 1, lose_turns = 100 }"
    with pytest.raises(lg.LudographError, match=r"race.toml:4: 2,020,001 places .* fewer lost turns"):
        game_from(f"{HEAD}[board]\nsquares = 20000\n{card}")


def test_too_many_rows_for_a_study():
    with pytest.raises(lg.LudographError, match="too many"):
        lg.sweep("ludo-solo", "p1=0:1:0.0000000001")
