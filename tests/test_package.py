import re
import shutil
import subprocess
import sys
import zipfile

from helpers import ROOT

import ludograph as lg
from ludograph.analysis.settings import Options, Settings

FOLDERS = ("boards", "rules", "analysis", "design")


def source_files():
    paths = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def test_the_wheel_has_every_file(tmp_path):
    clone = tmp_path / "clone"
    shutil.copytree(
        ROOT, clone, symlinks=True, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "*.egg-info")
    )
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=clone, check=True, capture_output=True)
    with zipfile.ZipFile(next((clone / "dist").glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    wanted = {f"ludograph/{path.relative_to(ROOT).as_posix()}" for path in source_files()}
    assert (wanted | {"ludograph/cli/options.py", "ludograph/__main__.py", "ludograph/py.typed"}) - packed == set()


def test_no_module_knows_a_game_by_name():
    names = re.compile("|".join(rf"(?<![a-z]){name.replace('-', '.')}(?![a-z])" for name in lg.games()), re.IGNORECASE)
    modules = [path for path in source_files() if path.suffix == ".py"] + list(ROOT.glob("src/ludograph/cli/*.py"))
    assert [path.name for path in modules if names.search(path.read_text("utf-8"))] == []


def test_the_keywords_that_editors_complete_are_the_settings():
    assert {*Options.__annotations__, "fractions", "closely"} == Settings.__annotations__.keys()
