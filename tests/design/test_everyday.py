"""Help pages, and the mishaps of a terminal, of Windows and of Excel."""

import codecs
import csv
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from helpers import HEAD, ROOT

import ludograph as lg
from ludograph.boards.support import files
from ludograph.cli import app
from ludograph.rules import loading

COMMANDS = typer.main.get_command(app).commands
ONLY_PARSED = {"games", "studio", "print", "view", "balance", "simulate"}  # they take seconds, or wait for a browser
ACCENTS = HEAD + '[board]\nring = ["Zürich", "Genève"]\n'
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_of_a_help_page(cli, name):
    if name != "new":
        lg.new("my-race")
    shutil.copy(ROOT / "examples" / "cluedo-small-log.toml", "my-log.toml")
    shutil.copy(ROOT / "examples" / "mill-race.csv", "my-board.csv")
    Path("my-cards.csv").write_text("Name,Count,Text\nGust,3,A fair wind\nEddy,2,Round and round\n")
    Path("my-study.toml").write_text('format = 1\ngame = "my-race.toml"\nvariants = ["gentle"]\n')
    examples = re.findall(rf"^  ludograph ({name}\b.*)", cli(name, "-h").out, re.MULTILINE)
    assert examples
    for words in map(shlex.split, examples):
        if name in ONLY_PARSED:
            COMMANDS[name].make_context(name, words[1:])
        else:
            run = cli(*words)
            assert (run.status, run.err) == (0, "")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_help_page_has_every_option_in_a_short_list(cli, name):
    page = cli(name, "--help").out
    lists = [re.findall(r"^  (?:-\w, )?(--[\w-]+)", part, re.MULTILINE) for part in page.split("\n\n")]
    flags = [flag for each in COMMANDS[name].params for flag in each.opts if flag.startswith("--")]
    assert sorted(flag for each in lists for flag in each) == sorted(flags)
    assert max(map(len, lists)) <= 8
    assert max(map(len, page.splitlines())) <= 80


def test_h_is_help(cli):
    assert cli("-h") == cli("--help")
    assert "ludograph new my-race " in cli("-h").out


@posix
@pytest.mark.parametrize("words", [["study"], ["study", "--json"]])
def test_a_full_standard_output(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "ludograph", *words], stdout=full, stderr=subprocess.PIPE)
    said = b"cannot write the output (No space left on device); make room, or send it elsewhere.\n"
    assert (done.returncode, done.stderr) == (1, said)


@posix
def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "ludograph", "study", "--json"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_no_standard_output(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert cli("study", "--json", "--csv", "studies.csv").status == 0
    assert Path("studies.csv").exists()


def test_no_memory(cli, monkeypatch):
    monkeypatch.setattr(lg, "games", lambda: bytearray(2**62))
    assert cli("games") == (1, "", "there is not enough memory; close other programs, or ask about a smaller game.\n")


@posix
@pytest.mark.parametrize(
    ("words", "quiet"), [(["-m", "ludograph"], True), (["bin/ludograph"], True), (["mine"], False)]
)
def test_ctrl_c_during_start_up(words, quiet, tmp_path):
    """A stand-in for numpy presses it. A user's own program still gets its KeyboardInterrupt."""
    (tmp_path / "bin").mkdir()
    for script in ("bin/ludograph", "mine"):
        (tmp_path / script).write_text("from ludograph.cli import main\nmain()")
    for folder in (tmp_path, tmp_path / "bin"):
        (folder / "numpy.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")
    done = subprocess.run(
        [sys.executable, *words, "check", "ludograph"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert done.returncode == -signal.SIGINT
    assert done.stderr == b"" if quiet else done.stderr.endswith(b"KeyboardInterrupt\n")


def test_a_clone_with_windows_line_ends(cli, monkeypatch, tmp_path):
    (library := tmp_path / "library").mkdir()
    text = (files.LIBRARY / "chutes-and-ladders.toml").read_text("utf-8")
    (library / "chutes-and-ladders.toml").write_text(text, "utf-8", newline="\r\n")
    monkeypatch.setattr(files, "LIBRARY", library)
    assert loading.typed_name(lg.load("chutes-and-ladders")) == "chutes-and-ladders"
    for name, source in {"plain": "chutes-and-ladders", "edited": "chutes-and-ladders@no-long-chute"}.items():
        written = lg.new(name, source).read_bytes()
        assert written.count(b"\n") == written.count(b"\r\n") == written.count(b"\r") > 40


def test_a_matrix_with_accents_is_marked_for_excel(cli):
    Path("tour.toml").write_text(ACCENTS, "utf-8")
    for _ in range(2):  # the second replaces the first
        assert cli("export", "tour.toml", "-o", "tour.csv").status == 0
    assert Path("tour.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"from (row)")
    assert next(csv.reader(Path("tour.csv").read_text("utf-8").splitlines()))[1:] == ["Zürich", "Genève"]
    assert lg.export("coin-ring", "tour.csv").read_bytes().startswith(b"from (row)")


def test_a_study_with_accents_says_how_to_open_it_in_excel(cli):
    Path("tour.toml").write_text(ACCENTS, "utf-8")
    Path("trial.toml").write_text('format = 1\ngame = "tour.toml"\nchanges."Würfel" = "set roll=d3"', "utf-8")
    assert "Excel will garble the accents in results.csv; --csv FILE.csv" in cli("study", "trial.toml").out
    assert "Excel" not in cli("study", "trial.toml", "--csv", "copy.csv").out
    assert Path("copy.csv").read_bytes() == codecs.BOM_UTF8 + Path("trial-results/results.csv").read_bytes()


@pytest.mark.parametrize("step", ["open", "replace"])
def test_a_file_that_is_open_in_excel(cli, monkeypatch, step):
    """Windows refuses to open it for writing, and to move another file over it."""
    cli("study", "--csv", "rows.csv")
    before, real = Path("rows.csv").read_bytes(), getattr(Path, step)

    def locked(path, *arguments, **keywords):
        if step == "replace" or arguments == ("r+b",):
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **keywords)

    monkeypatch.setattr(Path, step, locked)
    run = cli("analyze", "coin-ring", "--csv", "rows.csv")
    assert run.err.startswith("rows.csv: cannot write the file (Permission denied); close it if it is open in another")
    assert (run.status, bool(run.out)) == (2, step == "replace")  # where it can, it says so before the work
    assert [path.read_bytes() for path in Path().iterdir()] == [before]
