"""Parts as a PDF. Users' text reaches Typst only as data, so none of it can be taken for markup."""

import dataclasses
import json
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import typst

from ludograph.boards.support.errors import LudographError
from ludograph.design.views import fonts
from ludograph.design.views.kit.sheets import Paper, Part, refuse_past_limit

_ASSETS = Path(__file__).parent / "assets"
# Controls, what turns the direction of the text that follows, and what is no character.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def typeset(parts: Sequence[Part], paper: Paper, foot: str = "", given: Sequence[fonts.Font] = ()) -> bytes:
    cover = check(parts, foot, given)
    kit = {"paper": paper, "foot": foot, "fallback": cover.families, "parts": [_without_files(part) for part in parts]}
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(_ASSETS, Path(name, "kit"), copy_function=shutil.copyfile, dirs_exist_ok=True)
        folder.chmod(0o700)  # an install may be read-only
        (folder / "kit.json").write_text(_as_json(kit), encoding="utf-8")
        for part in parts:
            for file, data in part.files.items():
                (folder / file).write_bytes(data)
        for number, path in enumerate([*fonts.USUAL, *(font.path for font in cover.fonts)]):
            shutil.copyfile(path, folder / f"font-{number}{path.suffix}")
        compiler = typst.Compiler(folder / "kit.typ", font_paths=[folder], ignore_system_fonts=True)
        refuse_past_limit(json.loads(compiler.query("<pages>", field="value", one=True)), "the kit")
        pdf = compiler.compile(format="pdf", pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def check(parts: Sequence[Part], foot: str, given: Sequence[fonts.Font]) -> fonts.Cover:
    """Refuses what cannot be printed, and gives the fonts that the rest needs."""
    longest = max(parts, key=lambda part: part.pages)
    refuse_past_limit(longest.pages, f"the part \u201c{longest.title}\u201d")
    refuse_past_limit(sum(part.pages for part in parts), "the kit")
    cover = fonts.cover(_as_json([foot, *map(_without_files, parts)]), given)
    if cover.missing:
        remedy = "install one that does, or give its file with --font FILE.ttf"
        raise LudographError(f"no installed font has {cover.missing_names}; {remedy}.")
    return cover


def _without_files(part: Part) -> dict[str, object]:
    return {"title": part.title, "template": part.template, "data": part.data}


def _as_json(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return _in_its_direction(_UNPRINTABLE.sub(" ", value))
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {_plain(key): _plain(each) for key, each in value.items()}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value


def _in_its_direction(text: str) -> str:
    """Text that is all in a right-to-left script is set apart, so that its full stop comes at its end."""
    directions = {*map(unicodedata.bidirectional, {*text})}
    return f"\u2067{text}\u2069" if directions & {"R", "AL"} and "L" not in directions else text
