"""Follows a page of the manual as its reader would: block by block, in one folder.

| A block of | Is |
|---|---|
| anything with `title="NAME"` | added to the end of the file NAME |
| `toml` | a whole game, which must have no warnings |
| `sh` | commands that must succeed |
| `console` | commands after `$ `, each with what it prints; a line `...` stands for lines left out |
| `python`, `pycon` | run, the second as a doctest; they share their names |
"""

import doctest
import re
import shlex
from pathlib import Path

from helpers import ROOT

import ludograph as lg

PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    """The language, title and text of each."""
    return re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', PAGES[page].read_text("utf-8"), re.DOTALL | re.M)


def followed(page, cli):
    """It gives a game file's name after each addition to it."""
    Path("examples").symlink_to(ROOT / "examples")
    names = {}
    for language, title, text in blocks(page):
        if language == "sh":
            for line in text.splitlines():
                run = _run(line, cli)
                assert run is None or run.status == 0, f"{line}\n{run.err}"
        elif language == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                _check_output(line, shown, cli)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            faults = []
            doctest.DocTestRunner(optionflags=LOOSELY).run(example, out=faults.append, clear_globs=False)
            assert not faults, "".join(faults)
            names = example.globs
        elif title.endswith(".py"):
            assert text in (ROOT / title).read_text("utf-8")  # a quotation
        elif language == "python":
            exec(text, names)
        elif title:
            with Path(title).open("a", encoding="utf-8") as file:
                file.write(f"{text}\n")
            if language == "toml":
                yield title
        elif language == "toml":
            Path("game.toml").write_text(text, encoding="utf-8")
            assert lg.check("game.toml").warnings == ()


def _run(line, cli):
    words = shlex.split(line.removeprefix("python3 run.py "), comments=True)
    return cli(*words[1:]) if words[:1] == ["ludograph"] else None


def _check_output(line, shown, cli):
    run = _run(line, cli)
    said = run.err if run.status else run.out
    parts = [" ".join(part.split()) for part in re.split(r"^\.\.\.$", shown, flags=re.M)]
    assert any(parts), f"{line} shows no output"
    assert re.fullmatch(".*".join(map(re.escape, parts)), " ".join(said.split())), f"$ {line}\n{said}"
