"""The list of edits that make the variant, with its past for undo and redo."""

from collections.abc import Sequence
from typing import NamedTuple

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.edits.syntax import parse
from ludograph.rules.game import Game

Edits = tuple[str, ...]


class EditHistory(NamedTuple):
    edits: Edits = ()
    past: tuple[Edits, ...] = ()
    future: tuple[Edits, ...] = ()

    def then(self, edits: Sequence[str]) -> "EditHistory":
        return self if tuple(edits) == self.edits else EditHistory(tuple(edits), (*self.past, self.edits))

    def undone(self) -> "EditHistory":
        return EditHistory(self.past[-1], self.past[:-1], (self.edits, *self.future)) if self.past else self

    def redone(self) -> "EditHistory":
        return EditHistory(self.future[0], (*self.past, self.edits), self.future[1:]) if self.future else self


def joined(edits: Sequence[str], text: str) -> list[str]:
    """With one more edit. A second value for a key takes the place of the first."""
    new = parse(text)

    def is_overruled(old: str) -> bool:
        earlier = parse(old)
        both_set = (earlier.verb, earlier.kind) == (new.verb, new.kind) == ("set", "")
        return both_set and dict(earlier.values).keys() == dict(new.values).keys()

    return [*(old for old in edits if not is_overruled(old)), str(new)]


def drawable(game: Game) -> Game:
    if game.kind not in ("track", "map"):
        message = f"a {game.kind} game has no board to edit; try changes with `ludograph compare --set KEY=VALUE`."
        raise LudographError(message, place=game.document.name)
    limits.within(len(game.board.nodes), limits.DRAWN_NODES, "squares to draw", "use `ludograph compare`")
    return game


def fitted(base: Game, edits: Sequence[str]) -> tuple[Game, dict[int, str]]:
    """The variant, and why it lacks those edits that no longer fit: the file, or an edit before them, has changed."""
    try:
        return drawable(base.edit(*edits)), {}
    except LudographError:
        variant, unfit = base, {}
    for at, edit in enumerate(edits):
        try:
            variant = drawable(variant.edit(edit))
        except LudographError as error:
            unfit[at] = error.message
    return variant, unfit
