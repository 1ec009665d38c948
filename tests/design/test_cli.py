import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import HEAD, ROOT, close

import ludograph as lg


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def test_the_main_job(cli):
    run = cli("compare", "chutes-and-ladders", "--edit", "delete slide 87 24", "--report", "chutes.html")
    assert run.status == 0
    assert "Games get 7.3 turns shorter (39.2 -> 31.9)." in run.out
    assert ["Mean", "length", "39.23", "31.94", "-7.28"] in [line.split() for line in run.out.splitlines()]
    assert "Games get 7.3 turns shorter" in Path("chutes.html").read_text(encoding="utf-8")


def test_json_equals_the_python_result(cli):
    run = cli("analyze", "chutes-and-ladders", "--players", 2, "--json", "--report", "x.html")
    found = strict_json(run.out)
    assert found == lg.analyze(lg.load("chutes-and-ladders"), players=2).to_dict()
    assert [found[key] for key in ("format", "game", "edits", "players", "method")] == [
        1,
        "chutes-and-ladders",
        [],
        2,
        "exact",
    ]
    assert {"endless", "stalled", "capped", "draw", "win.any", "turns.mean"} <= found["metrics"].keys()
    assert run.err == "Wrote x.html.\n"


def test_the_json_of_a_comparison(cli):
    found = strict_json(
        cli("compare", "chutes-and-ladders", "--set", "roll=d1", "--variant", "no-long-chute", "--json").out
    )
    never, shorter = found["variants"]
    assert never["change"]["length.mean"] == {"value": None, "low": None, "high": None}
    assert never["result"]["metrics"]["endless"]["value"] == 1
    assert shorter["change"]["length.mean"] == pytest.approx(dict.fromkeys(("value", "low", "high"), -7.2838), abs=5e-5)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["games"], "@leave-jail: A jailed player pays at once"),
        (["analyze", "ludo-solo", "--set", "seconds_per_turn=60"], "26.8 turns on average, or about 26.8 minutes."),
        (
            ["analyze", "chutes-and-ladders", "--players", 4],
            "Seat 1 wins most, 26.0% of games, and seat 4 least, 24.0%.",
        ),
        (["analyze", "chutes-and-ladders", "--edit", "delete track 41 42"], "74.6% of games never end."),
        (["analyze", "chutes-and-ladders", "--set", "roll=d1"], "No game ends."),
        (["analyze", "coin-slide", "--fractions", "--after", 1], "2/3"),
        (["analyze", "coin-ring"], "25.0% of throws end on each square."),
        (
            ["analyze", "monopoly"],
            "orange pays back first, after 26 throws by opponents; green earns most, 96.78 a throw.",
        ),
        (["simulate", "candy-land", "--games", 1000, "--seed", 3], "1,000 simulated games (seed 3)"),
        (["simulate", "monopoly", "--games", 1, "--after", 2], "the busiest square is Jail"),
        (["compare", "coin-ring", "ludo-solo"], "Only one of the two has a goal"),
        (["compare", "ludo-solo", "--variant", "exact-finish"], "The mean length stays at 26.8 turns."),
        (["compare", "ludo-solo", "--set", "players=4"], "turns of all players, games get 51.2 turns longer"),
        (["compare", "monopoly", "--edit", "set square 1 price=500"], "the group dark_purple: 620 -> 1,060"),
        (["simulate", "ludo-solo", "--games", "1,000", "--max-rounds", 2], "No game ends before the cap."),
        (["check", "monopoly"], "There are no dead ends, unreachable squares or squares with no way home."),
    ],
)
def test_answers_lead_with_a_sentence(cli, words, expected):
    run = cli(*words)
    assert (run.status, run.err) == (0, "")
    assert expected in run.out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["analyze", "chutes"], "unknown game 'chutes'."),
        (["analyze", "monopolly"], "Did you mean 'monopoly'?"),
        (["analyze", "gone.toml"], "gone.toml: there is no such file"),
        (["analyze", "monopoly@leave"], "unknown variant 'leave'."),
        (["compare", "monopoly", "--variant", "x"], "The choices are leave-jail and jail-double-rolls-again."),
        (["compare", "monopoly"], "there is nothing to compare with"),
        (
            ["compare", "ludo-solo", "--edit", "delete slide 1 2", "--json"],
            "edit 'delete slide 1 2': the board has no slide",
        ),
        (["analyze", "ludo-solo", "--set", "p1"], "write it as KEY=VALUE"),
        (["analyze", "ludo-solo", "--set", "p1=2"], "edit 'set p1=2': the face 2 has the weight -0.2"),
        (["analyze", "ludo-solo", "--players", 0], "players is 0"),
        (["analyze", "ludo-solo", "--after", -1], "after is -1"),
        (["analyze", "ludo-solo", "--method", "guess"], "The choices are auto, exact and simulation."),
        (["simulate", "ludo-solo", "--games", 0], "games is 0"),
        (["view", "ludo-solo", "-o", "game.toml"], "game.toml: a page is an HTML file"),
        (["analyze", "ludo-solo", "--report", "nowhere/x.html"], "there is no folder nowhere"),
    ],
)
def test_bad_input_gives_status_2_and_a_remedy(cli, words, expected):
    run = cli(*words)
    assert (run.status, run.out) == (2, "")
    assert expected in run.err


def test_check_finds_dead_ends_traps_and_unreachable_squares(cli):
    edits = ("--edit", "delete track 41 42", "--edit", "add square island")
    found = strict_json(cli("check", "chutes-and-ladders", *edits, "--json").out)
    assert (found["dead_ends"], found["traps"]) == (["41", "island"], ["37", "38", "39", "40", "41"])
    assert found["unreachable"] == ["island"]


def test_check_builds_every_variant(cli):
    Path("x.toml").write_text(HEAD + "[board]\nsquares = 9\n[variants.old]\nedits = ['delete slide 1 2']\n")
    assert cli("analyze", "x.toml").status == 0
    assert cli("check", "x.toml").err.startswith("x.toml:7: edit 'delete slide 1 2'")


@pytest.mark.parametrize("source", lg.games())
def test_new_copies_a_game_with_its_comments(cli, source):
    """A game is its file's contents and its edits, so none needs to be played."""
    assert cli("new", "mine", "--from", source).status == 0
    copied, original = lg.load("mine.toml"), lg.load(source)
    assert (copied.name, copied.file.edits) == ("mine", original.file.edits)
    assert copied.file.model_dump(exclude={"name"}) == original.file.model_dump(exclude={"name"})
    assert Path("mine.toml").read_text().count("#") > original.document.text.count("#")


def test_new_writes_a_variant_into_the_copy(cli):
    rest = 'kind = "track"\n\n[board]\nsquares = 30  # short\n\n[variants.quick]\nedits = ["set roll=d8"]\n'
    Path("old.toml").write_text(
        f'format = 1\nname = "Old"\n{rest}\n[variants.long]\nedits = ["set board.squares=50"]\n'
    )
    assert cli("new", "mine", "--from", "old.toml@long").status == 0
    assert Path("mine.toml").read_text().endswith(f'\n\nformat = 1\nname = "mine"\n{rest.replace("30", "50")}')


@pytest.mark.parametrize("source", ["monopoly", "chutes-and-ladders@no-long-chute", "candy-land@limbo"])
def test_a_copy_has_the_same_figures(cli, source):
    assert cli("new", "mine", "--from", source).status == cli("check", "mine.toml").status == 0
    copied, original = lg.analyze("mine.toml"), lg.analyze(source)
    assert [each.value for each in copied.metrics.values()] == close([each.value for each in original.metrics.values()])


def test_new_never_replaces_a_file(cli):
    Path("mine.toml").write_text("precious")
    assert cli("new", "mine").status == 2
    assert Path("mine.toml").read_text() == "precious"


def test_names_stay_text_in_the_terminal(cli):
    Path("x.toml").write_text(
        HEAD.replace("Race", "[bold]x[/oops] :smile: \\u001b[2J") + "[board]\nring = ['[red]a', 'b']\n"
    )
    out = cli("analyze", "x.toml").out
    assert "[bold]x[/oops] :smile: \\x1b[2J" in out
    assert "[red]a" in out


def test_the_page_is_written_when_nobody_reads_the_table(tmp_path):
    words = [sys.executable, "-m", "ludograph", "analyze", "coin-ring", "--report", tmp_path / "x.html"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (tmp_path / "x.html").exists()


def test_an_exact_question_imports_nothing_heavy():
    words = [sys.executable, "-X", "importtime", "-m", "ludograph", "analyze", "monopoly"]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "scipy" in imported
    assert not imported & {"llvmlite", "pyvis", "jinja2", "tomlkit"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_long_run_shows_progress_and_survives_ctrl_c(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # standard error is treated as a terminal
    monkeypatch.setenv("TERM", "xterm")
    words = [
        sys.executable,
        "-m",
        "ludograph",
        "simulate",
        "candy-land",
        "--games",
        "1000000000",
        "--workers",
        "1",
        "--json",
    ]
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seen = b""
        while b"Ctrl-C reports" not in seen and (more := process.stderr.read1()):
            seen += more
        process.send_signal(signal.SIGINT)
        found = strict_json(process.communicate()[0])
    assert process.returncode == 0
    assert 0 < found["games"] < 10**9
    assert found["warnings"][0].startswith("Interrupted")


def test_the_version_and_the_list_of_commands(cli):
    assert f'version = "{cli("--version").out.strip()}"' in (ROOT / "pyproject.toml").read_text()
    assert [line for line in cli("--help").out.splitlines()[1:] if "..." in line] == []


def test_a_terminal_without_unicode_gets_plain_signs():
    words = ["sweep", "ludo-solo", "p1=0.1:0.9:0.4", "--method", "simulation", "--games", "640"]
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-m", "ludograph", *words], env=plain, capture_output=True, check=True)
    assert b"+/-" in done.stdout
    assert b"Mean length by p1: 0.1 " in done.stdout
    assert b"\\" not in done.stdout
