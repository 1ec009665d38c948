"""The list of edits that makes the variant: adding to it, and leaving out those that no longer fit."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.edits.syntax import Edit, parse
from ludograph.rules.game import Game


def drawable(game: Game) -> Game:
    if game.kind not in ("track", "map"):
        message = f"a {game.kind} game has no board to edit; try changes with `ludograph compare --set KEY=VALUE`."
        raise LudographError(message, place=game.document.name)
    limits.within(len(game.board.nodes), limits.DRAWN_NODES, "squares to draw", "use `ludograph compare`")
    return game


def fitted(base: Game, edits: Sequence[str]) -> tuple[Game, dict[int, str]]:
    """The variant, and why it lacks those edits that no longer fit: the file, or another edit, has changed."""

    def fault_of(numbers: Sequence[int]) -> str:
        try:
            drawable(base.edit(*(edits[at] for at in numbers)))
        except LudographError as error:
            return error.message
        return ""

    with suppress(LudographError):
        return drawable(base.edit(*edits)), {}
    kept = sorted(range(len(edits)), key=lambda at: not parse(edits[at]).changes_contents)  # as a game makes them
    unfit = {}
    while fault := fault_of(kept):
        blamed = bisect_left(range(len(kept)), True, key=lambda last: fault_of(kept[: last + 1]) == fault)
        unfit[kept.pop(blamed)] = fault
    return base.edit(*(edits[at] for at in sorted(kept))), unfit


def joined(base: Game, edits: Sequence[str], more: Sequence[str], wanted: Game) -> list[str]:
    """A short list that gives `wanted`. A second value takes the place of the first, and one put back leaves none."""
    added = [parse(text) for text in more]
    rest = [old for old in edits if not any(_overrules(new, parse(old)) for new in added)]
    for shorter in (rest, [*rest, *map(str, added)]) if len(rest) < len(edits) else ():
        if _is_same(fitted(base, shorter)[0], wanted):
            return shorter
    return [*edits, *map(str, added)]


def beyond(edits: Sequence[str], made: Sequence[str]) -> list[str]:
    """The edits without those that are made already."""
    left, rest = Counter(made), []
    for edit in edits:
        left[edit] -= 1
        if left[edit] < 0:
            rest.append(edit)
    return rest


def _overrules(new: Edit, old: Edit) -> bool:
    if not (new.verb == old.verb == "set") or (new.kind, new.places, new.pick) != (old.kind, old.places, old.pick):
        return False
    keys = [path for path, _ in new.assignments()]
    return all(any(path[: len(key)] == key for key in keys) for path, _ in old.assignments())


def _is_same(game: Game, other: Game) -> bool:
    return (game.file, game.board.nodes, game.board.edges) == (other.file, other.board.nodes, other.board.edges)
