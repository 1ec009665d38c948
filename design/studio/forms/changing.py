"""From what is typed in a field to its edit."""

from collections.abc import Mapping, Sequence
from typing import Any

from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.studio.forms.fields import Subject, written
from ludograph.design.variants.parts import sites
from ludograph.design.variants.writing.plans import Plan
from ludograph.rules.edits.syntax import Edit, setting
from ludograph.rules.game import Game


def contents_of(game: Game) -> Mapping[str, Any]:
    """Its file's values as they are written, after its edits."""
    return Plan(game.schema, game.document.contents, [*game.file.edits, *game.edits]).contents


def filled(edit: str, text: str, after: str, *, is_text: bool) -> str:
    """An empty field removes its key."""
    if not (text := text.strip()):
        if after:
            raise LudographError("this field cannot be empty; fill it in, or remove it with its \xd7.")
        return edit + written(None)
    return edit + (written(text) if is_text else setting(f"key={text}").removeprefix("set key=")) + after


def renaming(game: Game, keys: Sequence[str], name: str) -> list[str]:
    """A card keeps its place in its deck, and squares go on drawing from a deck. Rules keep the old name."""
    *above, old = keys or [""]
    file = Subject.of_file(contents_of(game))
    table = file.under(*above)
    if old not in table.values or not above:
        raise LudographError(f"there is no {shown(old)} now; look again.")
    if not name or name in table.values:
        raise LudographError(f"{shown(name)} is {'taken' if name else 'no name'}; choose another.")
    if len(above) == 1:  # an edit cannot set one of the file's own tables as a whole
        drawing = [
            at for at, data in sites(game).items() if above == ["decks"] and data.get("effect", {}).get("draw") == old
        ]
        followed = [f"{Edit('set', 'square', (at,))} effect.draw={written(name)}" for at in drawing]
        return [table.edit(name, table.values[old]), table.edit(old, None), *followed]
    renamed = {name if key == old else key: value for key, value in table.values.items()}
    return [file.under(*above[:-1]).edit(above[-1], renamed)]
