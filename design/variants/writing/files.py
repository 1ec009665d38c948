"""The text of a game file with a game's edits, a value or a variant written in."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import with_line_ends_of
from ludograph.design.variants.writing.folding import folded
from ludograph.design.variants.writing.lines import Lines, as_comment
from ludograph.design.variants.writing.plans import Plan
from ludograph.design.variants.writing.rewritten import with_board, writable
from ludograph.design.variants.writing.tables import with_contents
from ludograph.design.variants.writing.values import as_written, is_same
from ludograph.design.variants.writing.whole import with_remarks
from ludograph.rules.documents import Document
from ludograph.rules.edits.applying import Contents, assign, is_python
from ludograph.rules.edits.syntax import parse
from ludograph.rules.engine.arranging import Arrangement
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame


def as_file(game: Game, *more: str) -> str:
    """The text of a file that gives this very game, with its edits written in where a person would put them.

    A variant that has been written in is dropped. Who was seated with `Game.seated` is no edit, and is not written.
    In place of a function that rewrote the board, the board that it gave is written.
    `more` edits are written in too, which is quicker than making them first. Reading the text then checks its rules.
    """
    if any(isinstance(change.edit, Arrangement) for change in game.changes):
        raise LudographError("a game that starts from a position of yours cannot be saved; use set_up in its rules.")
    document = game.document if game.document.text else _with_text(game.document)
    if not (edits := [*game.edits, *(str(parse(edit)) for edit in more)]):
        return document.text
    contents = document.contents
    for name in dict.fromkeys(change.path[1] for change in game.changes if change.path[:1] == ("variants",)):
        contents = assign(contents, ("variants", str(name)), None)
    old = Plan(game.schema, contents, contents.get("edits", []))
    if any(map(is_python, edits)):
        game = game.edit(*more)
        plan = folded(old, [edit for edit in edits if not is_python(edit) and parse(edit).changes_contents])
        plan = with_board(plan, game.whole_board if isinstance(game, MapGame) else game.board)
        return _checked(document.text, document.contents, plan, plan)
    wanted = replace(old, edits=[*old.edits, *edits])
    with suppress(LudographError, tomllib.TOMLDecodeError):
        return _checked(document.text, document.contents, folded(old, edits), wanted)
    try:
        return _checked(document.text, document.contents, wanted, wanted)
    except LudographError as error:
        raise game.located(error) from None


def with_value(text: str, keys: Sequence[str], value: object) -> str:
    """With the value at these keys, or without the key if it is None. All else stays as it is."""
    old = tomllib.loads(text)
    if value is None and _at(old, keys) is None:
        return text
    new = assign(old, keys, None if value is None else as_written(value))
    if value is None and len(keys) > 1 and new[keys[0]] == {} and not _has_comment(text, keys[:1]):
        del new[keys[0]]
    written = with_contents(text, new)
    if tomllib.loads(written) != new:
        raise LudographError(f"cannot write {'.'.join(keys)} into the file as it is laid out; change it in an editor.")
    return written


def with_variant(text: str, name: str, edits: Sequence[str]) -> str:
    """With this variant, new or changed. The lines of its edits that stay keep their comments."""
    keys = ("variants", name, "edits")
    spelled = {}
    for edit in _at(tomllib.loads(text), keys) or ():
        with suppress(LudographError):
            spelled[str(parse(edit))] = edit
    return with_value(text, keys, [spelled.get(edit, edit) for edit in edits])


def unfit_variants(game: Game) -> list[str]:
    """The variants of the file whose edits cannot be made to this game."""
    unfit = []
    for name in game.variants:
        try:
            game.variant(name)
        except LudographError:
            unfit.append(name)
    return unfit


def with_variant_as_comment(text: str, name: str, remark: str) -> str:
    """The variant is out of use, and stands at the end of the file as a comment."""
    lines = Lines(text.replace("\r\n", "\n").rstrip("\n") + "\n")
    entries = lines.under("variants", name)
    if entries and entries[0].is_header:
        source, rest = lines.cut(entries), lines.result()
    else:
        source = with_contents("", {"variants": {name: tomllib.loads(text)["variants"][name]}})
        rest = with_value(lines.text, ("variants", name), None)
    return with_line_ends_of(text, rest + "\n" + as_comment(f"{remark}\n{source}"))


def _with_text(document: Document) -> Document:
    """For a game that was built in Python. An agent that is a function has no text, and is left out."""
    contents = document.contents
    agents = contents.get("rules", {}).get("agents", "")
    if callable(agents) or any(map(callable, agents)):
        contents = assign(contents, ("rules", "agents"), None)
    return Document.of(with_remarks(with_contents("", writable(contents, ""))), document.name)


def _checked(text: str, old: Contents, plan: Plan, wanted: Plan) -> str:
    """What is written is read again, and must be the wanted game."""
    contents = {**plan.written, "edits": list(plan.edits)}
    for keys in list(_emptied(old, contents)):
        if _at(contents, keys) in ({}, []) and not _has_comment(text, keys):
            with suppress(LudographError):
                fewer = assign(contents, keys, None)
                if keys == ("edits",) or replace(plan, written=fewer).is_same_game(wanted):
                    contents = fewer
    written = with_contents(text, contents)
    read = tomllib.loads(written)
    if not Plan(plan.schema, read, read.get("edits", [])).is_same_game(wanted):
        raise LudographError("cannot write the edits into the file as it is laid out; save them as a variant.")
    return written


def _emptied(old: Any, new: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    """The tables and lists that have changed and so may have become empty, the innermost first."""
    for key, value in new.items():
        before = old.get(key) if isinstance(old, Mapping) else None
        if isinstance(value, Mapping | list) and not is_same(before, value):
            if isinstance(value, Mapping):
                yield from ((key, *keys) for keys in _emptied(before, value))
            yield (key,)


def _at(contents: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        contents = contents.get(key) if isinstance(contents, Mapping) else None
    return contents


def _has_comment(text: str, keys: Sequence[str]) -> bool:
    """On the key's own line or header, or inside its list."""
    lines = Lines(text + "\n")
    return lines.has_comment([entry for entry in lines.under(*keys) if len(entry.path) == len(keys)])
