"""From what is typed in a field to its edit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ludograph.boards.support.errors import LudographError, listing, shown
from ludograph.design.studio.forms.fields import Subject, written
from ludograph.design.studio.subjects import users_of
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


def removing(game: Game, keys: Sequence[str]) -> list[str]:
    table = _table_of(game, keys)
    *above, old = keys
    if above[::2] == ["decks", "cards"] and [*table.values] == [old]:
        raise LudographError("a deck needs a card; add another first, or delete the whole deck.")
    return [table.edit(old, None)]


@contextmanager
def naming_users(game: Game, keys: Sequence[str]) -> Iterator[None]:
    """A rule that has lost what it names only calls that unknown, which puzzles whoever took it away."""
    try:
        yield
    except LudographError as error:
        if keys[-1] in error.message and (users := users_of(game, contents_of(game), keys)):
            message = f"{shown(keys[-1])} is still used by {listing(users, 4)}; change that first, or both in Text."
            raise LudographError(message) from None
        raise


def renaming(game: Game, keys: Sequence[str], name: str) -> list[str]:
    """A card keeps its place in its deck, and squares go on drawing from a deck. Rules keep the old name."""
    table = _table_of(game, keys)
    *above, old = keys
    if not name or name in table.values:
        raise LudographError(f"{shown(name)} is {'taken' if name else 'no name'}; choose another.")
    if len(above) == 1:  # an edit cannot set one of the file's own tables as a whole
        drawing = [
            at for at, data in sites(game).items() if above == ["decks"] and data.get("effect", {}).get("draw") == old
        ]
        followed = [f"{Edit('set', 'square', (at,))} effect.draw={written(name)}" for at in drawing]
        return [table.edit(name, table.values[old]), table.edit(old, None), *followed]
    renamed = {name if key == old else key: value for key, value in table.values.items()}
    return [_table_of(game, above).edit(above[-1], renamed)]


def _table_of(game: Game, keys: Sequence[str]) -> Subject:
    """The table that has the last of these keys."""
    table = Subject.of_file(contents_of(game)).under(*keys[:-1])
    if len(keys) < 2 or keys[-1] not in table.values:
        raise LudographError(f"there is no {shown('.'.join(keys))} now; look again.")
    return table
