"""Comparisons that do not fit in memory give what those that fit do. Small budgets stand in for large games."""

import copy
import gc
import json
import os
import pickle
import subprocess
import sys
import time
import weakref
from dataclasses import fields
from pathlib import Path

import pytest
from helpers import EXPECTED, HEAD, close, race, value

import ludograph as lg
from ludograph.analysis import answers, keeping
from ludograph.analysis.running import workers
from ludograph.analysis.sampling import simulation
from ludograph.boards.support import spool
from ludograph.design.views.text.result_report import report
from ludograph.rules.track.game import TrackGame

SLIDES = ["add slide 3 12", "add slide 17 4", "add slide 9 15", "add slide 19 8"]
PLAYED = {"method": "simulation", "games": 5000}
QUESTIONS = {
    "exact": lambda **more: lg.ablate(race(20, *SLIDES), each="slide", pairs=True, players=2, after=3, **more),
    "a loop": lambda **more: lg.sweep("monopoly", "again_limit=2:4", **more),
    "pairs": lambda **more: lg.ablate(race(20, *SLIDES), each="slide", pairs=True, **PLAYED, **more),
    "precision": lambda **more: lg.ablate(race(20, *SLIDES), each="slide", method="simulation", precision=0.1, **more),
    "failures": lambda **more: lg.sweep("coin-slide", "roll=d0,d4,[2],[0],d6", max_rounds=50, **PLAYED, **more),
    "a hidden change": lambda **more: lg.sweep("candy-land", "decks.main.put_back=false,true", games=200, **more),
}


@pytest.fixture
def squeeze(monkeypatch):
    def leave_no_room():
        monkeypatch.setattr(keeping, "_WHOLE_BYTES", 0)
        monkeypatch.setattr(answers, "_LOT_BYTES", 0)
        monkeypatch.setattr(simulation, "LARGEST_TEAM", 2)

    return leave_no_room


@pytest.fixture
def made(monkeypatch):
    """A weak reference to each track game that is made."""
    games, prepare = [], TrackGame._prepare
    monkeypatch.setattr(
        TrackGame, "_prepare", lambda game, *rest: games.append(weakref.ref(game)) or prepare(game, *rest)
    )
    return games


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_attribute_has_the_same_value(question, squeeze):
    whole = QUESTIONS[question](workers=1)
    squeeze()
    found = QUESTIONS[question](workers=3)
    assert found == whole == pickle.loads(pickle.dumps(found)) == copy.deepcopy(found)
    assert "".join(found.json_pieces()) == json.dumps(whole.to_dict()) + "\n"
    assert (found.rows(), found.sheet().size, report(found)) == (whole.rows(), len(whole.rows()), report(whole))
    for ours, theirs in zip(found.with_base(), whole.with_base(), strict=True):
        assert ours.result.game.board.edges == theirs.result.game.board.edges
        assert ours.result.game.file == theirs.result.game.file
        for one, other in ((ours, theirs), (ours.result, theirs.result)):
            assert all(type(getattr(one, each.name)) is type(getattr(other, each.name)) for each in fields(one))


def test_rows_from_other_processes_and_from_disk_have_the_known_means(squeeze, monkeypatch):
    squeeze()
    monkeypatch.setattr(workers, "_WORTH_PROCESSES", 0)
    found = lg.ablate("chutes-and-ladders", each="slide", workers=2)
    known = EXPECTED["chutes-and-ladders"]["mean_after_edit"]
    assert [value(each.result) for each in found.variants] == close([known[each.name] for each in found.variants])
    assert found == lg.ablate("chutes-and-ladders", each="slide", workers=1)


def test_rows_stay_in_memory_if_the_disk_is_full(squeeze, monkeypatch):
    def full(**_):
        raise OSError

    whole = QUESTIONS["pairs"]()
    squeeze()
    monkeypatch.setattr(spool, "TemporaryFile", full)
    assert QUESTIONS["pairs"]() == whole


@pytest.mark.parametrize("options", [{}, {"method": "simulation", "games": 2}])
def test_only_a_few_games_live_at_once_and_no_report_makes_them_again(options, squeeze, made):
    squeeze()
    seen = []

    def progress(*_):
        gc.collect(1)
        seen.append((len(made), sum(game() is not None for game in made)))

    found = lg.ablate(race(30), each="square", workers=1, progress=progress, **options)
    assert seen[0][0] == 1  # the base alone
    assert max(alive for _, alive in seen) <= 5 < len(found.variants)
    before = len(made)
    report(found), found.rows(), found.to_dict()
    assert len(made) <= before + 1


def test_ctrl_c_leaves_all_rows_with_the_same_games(squeeze):
    def interrupt(played, expected):
        if expected > 5000 and played > 4200:
            raise KeyboardInterrupt

    squeeze()
    game = race(20, *SLIDES)
    found = lg.ablate(game, each="slide", method="simulation", games=100_000, progress=interrupt)
    (games,) = {each.result.games for each in found.with_base()}
    assert 4096 <= games < 100_000
    for each in found.variants:
        assert value(each.result) == close(value(lg.simulate(game.edit(*each.edits), games=games)))


@pytest.mark.parametrize("method", ["exact", "simulation"])
def test_a_study_writes_the_same_files_and_reuses_the_same_batches(method, squeeze, tmp_path):
    (tmp_path / "race.toml").write_text(HEAD + "[board]\nsquares = 20\nslides = [[3, 12], [17, 4], [9, 15]]\n")
    study = tmp_path / "study.toml"
    keys = f'game = "race.toml"\nmethod = "{method}"\ngames = 128\nablate = "slide"\nfactors.roll = ["d4", "d6"]'
    study.write_text(f"format = 1\n{keys}\n")

    def run(folder):
        found = lg.study(study, output=tmp_path / folder)
        return found.reused, [(found.folder / name).read_bytes() for name in ("results.json", "results.csv")]

    _, whole = run("whole")
    squeeze()
    assert run("squeezed") == (0, whole)
    assert run("whole") == (8 if method == "exact" else 8 * 64, whole)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_workers_end_with_a_command_that_is_killed():
    script = (
        "import time, ludograph.analysis.running.workers as w\n"
        "w._WORTH_PROCESSES = 0\n"
        "for _ in w.Workers(2).each(time.sleep, [0.3] * 3 + [600] * 4): print(flush=True)"
    )

    def state_and_parent(process):
        try:
            return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[:2]
        except OSError:
            return ["Z", ""]

    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as command:
        for _ in range(3):
            command.stdout.readline()
        left = [int(each) for each in os.listdir("/proc") if each.isdigit()]  # noqa: PTH208
        left = [each for each in left if state_and_parent(each)[1] == str(command.pid)]
        command.kill()
    assert len(left) >= 2
    for _ in range(600):
        if not (left := [each for each in left if state_and_parent(each)[0] != "Z"]):
            return
        time.sleep(0.1)
    for each in left:
        os.kill(each, 9)
    pytest.fail(f"{len(left)} processes lived on")
