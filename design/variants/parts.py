"""The parts of a game that can be taken out, each as the edit that a user could type."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ludograph.boards.board import Attributes, Board, Node
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.errors import LudographError, listing, unknown
from ludograph.rules.edits.applying import NEVER
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.schema import Seating

# Rules whose default is no removal.
_NO_PARTS = (
    *(*Seating.model_fields, "for_players"),  # another table of players
    *("roll", "action_points"),  # another die, or another number of actions
    *("full_model", "longest_advance"),  # another way to work out the same game
    "set_up",  # a game that is still in its box
    "standing",  # it guides greedy and the lead metrics, and the game is the same without it
)


def removals(game: Game, kinds: str | Sequence[str] = ()) -> list[Edit]:
    """With no kinds named, all but squares and track, of which there are many and each matters little."""
    named = list(dict.fromkeys(as_many(kinds)))
    for kind in named:
        if kind not in _KINDS:
            raise unknown("kind of part", kind, _KINDS)
        if not parts(game, kind):
            has = listing(each for each in _KINDS if parts(game, each))
            raise LudographError(
                f"{game.name} has no {kind} to remove; {f'the choices are {has}' if has else 'use sweep'}."
            )
    usual = (kind for kind in _KINDS if kind not in ("square", "track"))
    if not (found := [edit for kind in named or usual for edit in parts(game, kind)]):
        raise LudographError(f"{game.name} has only squares and track to remove; add --each square or --each track.")
    return found


def parts(game: Game, kind: str) -> list[Edit]:
    return list(dict.fromkeys(_KINDS[kind](game, kind)))


def sites(game: Game) -> dict[Node, Attributes]:
    """The places of a board by name. On a layered board a name stands for all copies."""
    nodes = game.board.nodes.items() if game.has_places else ()
    return {data.get("site", node): data for node, data in nodes if not data.get("layer")}


def _edges(game: Game, kind: str) -> Iterator[Edit]:
    if not game.has_places:
        return
    board: Board = game.board
    copies: Counter[tuple[tuple[Node, ...], object]] = Counter()
    for edge in (edge for edge in board.edges if edge.kind == kind):
        layers = [board.nodes[end].get("layer") for end in edge[:2]]
        ends = tuple(board.nodes[end].get("site", end) for end in edge[:2])
        if layers[0] != layers[1]:
            ends = tuple(end if layer is None else f"{end}:{layer}" for end, layer in zip(ends, layers, strict=True))
        copies[ends, layers[0]] += 1
    for (ends, _), count in copies.items():
        yield from (Edit("delete", kind, ends, pick if count > 1 else None) for pick in range(1, count + 1))


def _squares(game: Game, kind: str) -> Iterator[Edit]:
    for name, data in sites(game).items():
        if "effect" in data if kind == "effect" else data["kind"] not in ("start", "goal"):
            yield Edit("delete", kind, (name,))


def _cards(game: Game, kind: str) -> Iterator[Edit]:
    decks = {}
    for name, deck in getattr(game.file, "decks", {}).items():
        made = {card.name: card.table for card in game.rulebook.cards.printed if card.deck == name} if deck.each else {}
        decks[name] = [card for card, table in (made or deck.cards).items() if table.count]
    for name, cards in (decks | getattr(game.file, "cards", {})).items():
        yield from (Edit("delete", kind, (name, card)) for card in cards)


def _actions(game: Game, kind: str) -> Iterator[Edit]:
    actions = getattr(game.file, "actions", {})
    yield from (Edit("delete", kind, (name,)) for name, action in actions.items() if action.when != NEVER)


def _endings(game: Game, kind: str) -> Iterator[Edit]:
    """One with no `when` only names the result of the rule that calls `end`."""
    endings = getattr(game.file, "endings", {})
    yield from (Edit("delete", kind, (name,)) for name, ending in endings.items() if ending.when is not None)


def _rules(game: Game, _: str) -> Iterator[Edit]:
    """Without its line, a rule has its default."""
    rules = game.file.rules
    # With nobody to beat there is no tie, and a team's score is only reported.
    idle = ("score", "tie_break") if game.cooperative else ("tie_break",) if game.players == 1 else ()
    for name, about in type(rules).model_fields.items():
        optional = name not in (*_NO_PARTS, *idle) and not about.is_required()
        if optional and getattr(rules, name) != about.get_default(call_default_factory=True):
            yield Edit("set", values=((name, "none"),))


_KINDS: dict[str, Callable[[Game, str], Iterator[Edit]]] = {
    "slide": _edges,
    "bridge": _edges,
    "effect": _squares,
    "card": _cards,
    "action": _actions,
    "ending": _endings,
    "rule": _rules,
    "square": _squares,
    "track": _edges,
}
