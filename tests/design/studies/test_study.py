import csv
import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import EXPECTED, HEAD, ROOT, close, mean, value

import ludograph as lg
from ludograph.analysis.running import cluster
from ludograph.design.studies.schema import read_study, shipped
from ludograph.rules import corrections

GAME = HEAD + '[board]\nsquares = 20\nslides = [[3, 11], [17, 4]]\n[variants.flat]\nedits = ["delete slide * *"]\n'
STUDY = 'format = 1\ngame = "race.toml"\nvariants = ["flat"]\nmethod = "simulation"\ngames = 6000\nseed = 5\n'
OUTPUTS = ("results.csv", "results.json", "report.html")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.toml").write_text(GAME)
    Path("trial.toml").write_text(STUDY)
    return tmp_path


def outputs(name):
    return [(Path(name) / each).read_bytes() for each in OUTPUTS]


def table(name):
    with (Path(name) / "results.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_factors_are_conditions_for_variants_and_are_swept_otherwise(folder, cli):
    Path("trial.toml").write_text(
        'format = 1\ngame = "race.toml"\nmetrics = "length.mean"\n'
        '[[experiments]]\nvariants = ["flat"]\nchanges.bad = ["delete slide 1 2"]\nfactors.players = [1, 2]\n'
        '[[experiments]]\ntitle = "Sizes"\nfactors.board.squares = "18:22:4"\n'
        '[[experiments]]\nablate = "slide"\npairs = true\n'
    )
    run = cli("study", "trial.toml", "--json")
    assert json.loads(run.out) == json.loads(Path("trial-results/results.json").read_text())
    rows = table("trial-results")
    assert [(row["conditions"], row["variant"], row["flag"]) for row in rows[:9]] == [
        *((f"players={n}", *row) for n in (1, 2) for row in (("base", ""), ("flat", ""), ("bad", "failed"))),
        *(("", name, "") for name in ("base", "board.squares=18", "board.squares=22")),
    ]
    flat = mean("race.toml@flat", players=2)
    assert (float(rows[4]["value"]), float(rows[4]["change"])) == (flat, close(flat - mean("race.toml", players=2)))
    assert (rows[4]["set.players"], rows[7]["set.board.squares"], rows[4]["finding"]) == ("2", "18", "true")
    assert [bool(row["interaction"]) for row in rows[9:]] == [False, False, False, True]
    assert len({row["fingerprint"] for row in rows[:5]}) == 5


def test_a_killed_study_resumes_with_the_same_result(folder):
    lg.study("trial.toml", output="whole", workers=1)
    script = (
        "import os, signal, ludograph as lg\n"
        "lg.study('trial.toml', workers=2, progress=lambda n, _: n > 2000 and os.kill(os.getpid(), signal.SIGKILL))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert not Path("trial-results/results.csv").exists()
    first, second = Path("trial-results/batches").iterdir()
    first.write_bytes(first.read_bytes()[:-9])  # a line that was cut short
    second.write_bytes(second.read_bytes().replace(b'"int64",[64]', b'"int64",[65]', 1))  # and one that was damaged
    assert 60 <= lg.study("trial.toml").reused < 256
    assert outputs("trial-results") == outputs("whole")
    assert lg.study("trial.toml").reused == 256


def test_ctrl_c_gives_no_result_from_a_part_of_the_games(folder):
    def interrupt(played, _):
        if played > 1000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lg.study("trial.toml", progress=interrupt)
    assert [path.name for path in Path("trial-results").iterdir()] == ["batches"]


@pytest.mark.parametrize("method", ["simulation", "exact"])
def test_only_the_same_game_is_answered_from_old_batches(folder, monkeypatch, method):
    Path("trial.toml").write_text(STUDY.replace("simulation", method).replace("6000", "8"))
    first = lg.study("trial.toml")
    Path("race.toml").write_text(GAME + "# only a comment\n")
    again = lg.study("trial.toml")
    assert again.reused and again.to_dict() == first.to_dict()
    Path("race.toml").write_text(GAME.replace("17, 4", "17, 5"))
    assert lg.study("trial.toml").reused == 0
    Path("trial.toml").write_text(Path("trial.toml").read_text() + "max_rounds = 3\n")
    assert lg.study("trial.toml").reused == 0
    monkeypatch.setitem(corrections._CORRECTIONS, "a later one", lambda game: True)
    assert lg.study("trial.toml").reused == 0


def test_the_whole_study_shares_the_chance_of_a_false_finding(folder):
    Path("trial.toml").write_text(STUDY + 'factors.roll = ["d4", "d6", "d8"]\nmetrics = ["length.mean", "length.sd"]\n')
    found = lg.study("trial.toml", games=64).comparisons[1]
    alone = lg.compare("race.toml", variants="flat", method="simulation", games=64, seed=5).variants[0]
    ratio = found.variants[0].change["length.mean"].error / alone.change["length.mean"].error
    assert ratio == pytest.approx(2.724 / 1.998, rel=1e-3)  # Student's t with 63 degrees of freedom, at 5% / 6 and 5%


def test_a_cluster_that_loses_a_worker_gives_the_same_result(folder, monkeypatch):
    Path("trial.toml").write_text(
        STUDY.replace("6000", "3000") + '[[experiments]]\n[[experiments]]\nmethod = "exact"\n'
    )
    lg.study("trial.toml", output="local")
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=0, **options) as servers:
        address = servers.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            servers.wait_for_workers(2, timeout=60)

            def kill_one(played, _):
                if played > 2000:
                    workers[0].kill()

            lg.study("trial.toml", output="far", cluster=address, progress=kill_one)
            assert [worker.poll() for worker in workers] == [-9, None]
            fair = lg.load(ROOT / "tests" / "data" / "games" / "fair.toml").variant("useless-action")
            far = lg.balance(fair, games=24, agents="greedy", cluster=address)
            assert far.restrictions and far.to_dict() == lg.balance(fair, games=24, agents="greedy").to_dict()
            monkeypatch.setattr("ludograph.analysis.running.workers.SOURCE", "a later release")
            with pytest.raises(lg.LudographError, match="a worker runs another version of Ludograph"):
                lg.ablate("race.toml", cluster=address)
            monkeypatch.undo()
            monkeypatch.chdir(folder)
            monkeypatch.setattr(cluster, "_PATIENCE", 1)
            with pytest.raises(lg.LudographError, match="the scheduler was lost"):
                lg.study("trial.toml", cluster=address, progress=lambda *_: servers.close())
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert outputs("far") == outputs("local")


def test_no_scheduler(folder, cli, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        run = cli("study", "trial.toml", "--cluster", f"127.0.0.1:{unheard.getsockname()[1]}")
    assert run.status == 2 and "no scheduler answers there" in run.err
    for malformed in ("", "foo://127.0.0.1:1", "127.0.0.1"):
        assert "give the address that `dask scheduler` prints" in cli("study", "trial.toml", "--cluster", malformed).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "-m pip install distributed" in cli("study", "trial.toml", "--cluster", "127.0.0.1:1").err


def test_text_stays_text(folder):
    name = "=1+1</script><b>{{7*7}}"
    Path("trial.toml").write_text(f'format = 1\ngame = "race.toml"\ntitle = "@A1"\nchanges."{name}" = "set roll=d8"\n')
    lg.study("trial.toml")
    row = table("trial-results")[-1]
    assert (row["experiment"], row["variant"], float(row["change"]) != 0) == ("'@A1", f"'{name}", True)
    page = Path("trial-results/report.html").read_text("utf-8")
    assert "=1+1&lt;/script&gt;&lt;b&gt;{{7*7}}" in page and "<b>" not in page


def test_a_file_of_someone_else_is_not_replaced(folder, cli):
    Path("results.csv").write_text("mine")
    run = cli("study", "trial.toml", "-o", ".")
    assert (run.status, Path("results.csv").read_text()) == (2, "mine")


def test_the_shipped_studies_of_tracks(folder):
    assert {"ludo", "monopoly", "candy-land"} <= shipped().keys()
    ludo = lg.study("ludo").comparisons[1]
    assert {each.values["p1"]: value(each.result) for each in ludo.variants} == close(
        EXPECTED["ludo-solo"]["mean_by_p1"]
    )
    assert "The transition matrix of one turn" in Path("ludo-results/report.html").read_text("utf-8")
    rows = {(row["variant"], row["metric"]): row["value"] for row in lg.study("monopoly").rows()}
    assert (rows["base", "groups.orange.break_even"], round(rows["base", "long_run.jail"], 6)) == (26, 0.093855)
    decks = lg.study("candy-land", games=2048).comparisons
    assert [each.base.game.players for each in decks] == [1, 2, 3, 4]
    assert decks[0].variants[0].change["length.mean"].low < 1.566 < decks[0].variants[0].change["length.mean"].high


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "race.toml"\nvarients = []', "trial.toml:3: unknown key 'varients'. Did you mean 'variants'?"),
        ('game = "race.toml"\n[[experiments]]\n[[experiments]]\nvariants = ["flot"]', "trial.toml:5: unknown variant"),
        ('game = "rase.toml"\n[[experiments]]', "trial.toml:2: ./rase.toml: there is no such file"),
        ('game = "monopolly"', "trial.toml:2: unknown game 'monopolly'. Did you mean 'monopoly'?"),
        ('games = ["race.toml"]', "trial.toml:2: games is how many to simulate; name the games under game."),
        ('game = "race.toml"\nmetrics = ["length"]', "trial.toml:3: unknown metric 'length'."),
        ('game = "race.toml"\n[factors]\nroll = "d4"\nplayers = "1:2:0"', "trial.toml:5: the range 1:2:0 has a step"),
        ('game = "race.toml"\nfactors.dice = [1]', "unknown rule or parameter 'dice'"),
        ('game = "race.toml"\nablate = "card"', "trial.toml:3: Race has no card to remove"),
        ('game = "race.toml"\ngames = 0', "trial.toml:3: games is 0, but it must be greater than or equal to 1."),
        ('kind = "track"', "this is a game, not a study"),
        ("", "game is missing"),
    ],
)
def test_bad_files(folder, cli, text, message):
    Path("trial.toml").write_text(f"format = 1\n{text}\n")
    run = cli("study", "trial.toml")
    assert (run.status, run.out, Path("trial-results").exists()) == (2, "", False)
    assert message in run.err


def test_the_study_in_the_manual(folder):
    (text,) = re.findall(r"```toml .*?\n(.*?)```", (ROOT / "docs" / "studies.md").read_text("utf-8"), re.DOTALL)
    Path("trial.toml").write_text(text)
    assert [len(each.variants) for each in lg.study("trial.toml").comparisons] == [2, 2, 5]


@pytest.mark.parametrize("name", ["shangri-la", "shangri-la-bridges", "cluedo"])
def test_the_long_studies_name_only_what_their_games_have(name):
    for experiment in read_study(name).experiments:
        game = lg.load(*experiment.game).seated(experiment.players, *experiment.agents)
        rows = [game.variant(each) for each in experiment.variants]
        rows += [game.edit(*edits) for edits in experiment.changes.values()]
        assert len(rows) > 1 or experiment.factors.keys() & game.parameters.keys() or experiment.ablate == ["bridge"]


def test_a_folder_belongs_to_one_study(folder):
    Path("a.toml").write_text(
        'format = 1\ngame = "race.toml"\nagents = "greedy"\nfactors.agents = ["random"]\nchanges.x = "set pawns=1"'
    )
    found = lg.study("a.toml", output="out")
    assert {row["agents"] for row in found.rows()} == {"random"}
    shutil.rmtree("out/batches")
    assert lg.study("a.toml", output="out").to_dict() == found.to_dict()
    Path("a.toml").rename("b.toml")
    with pytest.raises(lg.LudographError, match="holds the study 'a'"):
        lg.study("b.toml", output="out")
    with pytest.raises(lg.LudographError, match="roll is given twice"):
        lg.sweep("race.toml", "roll=d4", {"rules.roll": ["d8"]})
