"""Printed commands can be pasted into any shell."""

import json
import shutil
import subprocess
import sys

import pytest

from ludograph.boards.support.shell import command_line, quoted

EVERYWHERE = ["delete slide 87 24", "length.q90<=49", "Bob's race.toml", "set when=a != b", "Größe=to", "", "@a", "a&b"]
EVERYWHERE += [r"C:\games\race.toml", "win.*", "(1)"]
AWKWARD = ['set score="a > b"', "$HOME", "`pwd`", "Go!", "folder\\", "a\\\\b", "\u201ca b\u201d", "it's $5"]


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_double_quotes_wherever_they_will_do(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert [quoted(word) for word in EVERYWHERE] == [f'"{word}"' for word in EVERYWHERE]
    assert command_line("race.toml@a+b", "--agents", "mcts:9,random", 2) == "race.toml@a+b --agents mcts:9,random 2"


@pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")
def test_a_shell_gives_the_words_back():
    words = [*EVERYWHERE, *AWKWARD]
    line = command_line(sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", *words)
    assert json.loads(subprocess.run(["sh", "-c", line], capture_output=True, check=True).stdout) == words


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ('set score="a > b"', '"set score=""a > b"""'),
        ("my folder\\", '"my folder\\\\"'),
        ("Go!", '"Go!"'),
        ("it's $(pwd)", "'it''s $(pwd)'"),
    ],
)
def test_awkward_words_on_windows(word, written, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(word) == written
