"""Compiled code on disk. Each test runs a copy of the package, with a kernel that is quick to compile."""

import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

PROGRAM = """
from types import SimpleNamespace
from ludograph.boards.support.waits import listening
from ludograph.rules.engine.moves import choosing
from ludograph.rules.jit.compiling import compiled

waits = []
with listening(SimpleNamespace(wait=waits.append)):
    print(compiled(choosing)(5, 0), "compiled" if waits else "loaded")
"""
CHOSEN = (5 + 4096) << 6


@pytest.fixture
def place(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "install", ignore=shutil.ignore_patterns("*.egg-info"))
    return tmp_path


def run(place, program=PROGRAM, cache="cache"):
    names = {"PYTHONPATH": place / "install", "LUDOGRAPH_CACHE": place / cache, "HOME": place / "home"}
    names = {**os.environ, **{name: str(path) for name, path in names.items()}, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run([sys.executable, "-c", program], env=names, cwd=place, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.strip()


def test_a_change_to_an_imported_constant_leaves_no_stale_code(place):
    assert [run(place), run(place)] == [f"{CHOSEN} compiled", f"{CHOSEN} loaded"]
    source = place / "install" / "ludograph" / "rules" / "engine" / "moves.py"
    source.write_text(source.read_text().replace("_OFFSET = 4096", "_OFFSET = 4097"))
    assert run(place) == f"{CHOSEN + 64} compiled"


def test_a_damaged_file_is_made_again(place):
    run(place)
    (file,) = (place / "cache").iterdir()
    code = file.read_bytes()
    for damaged in (b"", code[: len(code) // 2], code[:-99] + bytes([code[-99] ^ 1]) + code[-98:]):
        file.write_bytes(damaged)
        assert (run(place), file.read_bytes()) == (f"{CHOSEN} compiled", code)
    assert run(place) == f"{CHOSEN} loaded"


def test_the_folder_may_go_while_a_process_lives(place):
    later = "import shutil; shutil.rmtree('cache')\nfrom ludograph.rules.engine.moves import chosen\n"
    assert run(place, f"{PROGRAM}{later}print(compiled(chosen)({CHOSEN}, 0))").endswith("\n5")
    assert len([*(place / "cache").iterdir()]) == 1


def test_no_cache_is_needed(place):
    (place / "file").touch()
    assert run(place, cache="file/cache") == f"{CHOSEN} compiled"


def test_nothing_is_written_outside_the_cache(place):
    before = {*place.rglob("*")}
    run(place, "import ludograph as lg; lg.simulate('chutes-and-ladders', games=5)")
    assert {path.relative_to(place).parts[0] for path in {*place.rglob("*")} - before} == {"cache"}


def test_what_needs_no_speed_imports_no_compiler(place):
    works = [
        "lg.check('ur'); lg.check('shannon'); lg.check('monopoly'); lg.check('cluedo')",
        "lg.view('ludo', 'a.png'); lg.view('shangri-la', 'b.svg')",
        "p = lg.load('ludo').start(); p = p.play(p.moves[5]); p.play(p.moves[0]).graph, p.standings",
        "p = lg.load('shangri-la').start(); p.play(p.moves[0]).graph, p.scores",
    ]
    program = "".join(f"\n{work}; print('llvmlite' in sys.modules)" for work in works)
    assert run(place, f"import sys, ludograph as lg{program}").split() == ["False"] * len(works)
