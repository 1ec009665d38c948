"""The numbers of a file that can be tuned: parameters, what seats start with, and figures on cards and the board."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ludograph.boards.board import Attributes, Node
from ludograph.design.search.candidates import Constraints
from ludograph.design.variants.factors import number_text
from ludograph.design.variants.parts import sites
from ludograph.rules.edits.syntax import Edit, setting
from ludograph.rules.game import Game
from ludograph.rules.toml_text import inline, key_text

_FACTORS = (Fraction(1, 2), Fraction(2), Fraction(3, 4), Fraction(3, 2), Fraction(1, 4))
_NAMES = ("site", "square", "to", "next", "nth", "layer", "owner", "x", "y")  # these numbers are names


def number_edits(game: Game, rules: Constraints, first: Sequence[str] = ()) -> list[str]:
    """Each sets one number to a value near it. The parts of the subjects `first` lead, and small steps come early."""
    parts = {
        f"cards.{deck}.{name}": [*_of_card(deck, name, card)]
        for deck, table in getattr(game.file, "decks", {}).items()
        for name, card in table.cards.items()
        if card.count
    }
    parts |= dict(_of_board(game, rules))
    # A card may stand for the site of its name.
    subjects = (each for subject in first for each in (subject, f"sites.{subject.split('.', 2)[-1]}"))
    named = [edits for subject in subjects for edits in parts.pop(subject, ())]
    general = [
        [setting(f"{name}={number_text(each)}") for each in _near(Fraction(str(value)))]
        for name, value in game.parameters.items()
        if not isinstance(value, bool)
    ]
    others = [edits for part in parts.values() for edits in part]
    return [*_by_step(named), *_by_step([*general, *_of_starts(game), *others])]


def _by_step(keys: Sequence[Sequence[str]]) -> list[str]:
    return [edits[step] for step in range(max(map(len, keys), default=0)) for edits in keys if step < len(edits)]


def _near(value: Fraction, least: int = 0) -> list[Fraction]:
    """A whole number stays one, and keeps its sign."""
    if value.denominator > 1:
        return [value * factor for factor in _FACTORS]
    whole = int(value)
    steps = [whole - 1, whole + 1, *(round(value * factor) for factor in _FACTORS), whole - 2, whole + 2]
    return [Fraction(each) for each in dict.fromkeys(steps) if each != whole and (each >= least or whole < 0)]


def _of_card(deck: str, name: str, card: Any) -> Iterator[list[str]]:
    """To tune a card is not to take it out."""
    figures: Mapping[str, object] = card.model_dump(exclude_defaults=True) | {"count": card.count}
    for key, value in figures.items():
        if type(value) is int and key not in _NAMES:
            path = ".".join(map(key_text, ("decks", deck, "cards", name, key)))
            yield [setting(f"{path}={each}") for each in _near(Fraction(value), least=int(key == "count"))]


def _of_board(game: Game, rules: Constraints) -> Iterator[tuple[str, list[list[str]]]]:
    """Of its sites and bridges, by subject."""
    places: dict[tuple[str, tuple[Node, ...]], Attributes] = {
        ("square", (name,)): data for name, data in sites(game).items()
    }
    for edge in game.board.edges if game.has_places else ():
        if edge.kind == "bridge":
            places["bridge", tuple(game.board.nodes[end].get("site", end) for end in edge[:2])] = edge.attributes
    for (kind, names), data in places.items():
        figures = {key: value for key, value in data.items() if type(value) is int and key not in _NAMES}
        edits = [
            [str(Edit("set", kind, names, values=((key_text(key), str(each)),))) for each in _near(Fraction(value))]
            for key, value in figures.items()
        ]
        if edits and rules.locked.isdisjoint(names):
            yield ".".join(map(str, ("sites" if kind == "square" else "edges", *names))), edits


def _of_starts(game: Game) -> Iterator[list[str]]:
    """One seat gets more or less, or each seat more or less than the one before it."""
    seats = (getattr(game.file.rules, "for_players", None) or (0, game.players))[1]
    for name, counter in getattr(game.file, "counters", {}).items():
        starts = counter.start if isinstance(counter.start, list) else [counter.start] * seats
        if counter.of != "player" or counter.holds != "number" or {*map(type, starts)} != {int} or not any(starts):
            continue
        places = range(len(starts))
        shapes = [[*places], *([int(at == seat) for at in places] for seat in places), [int(at > 0) for at in places]]
        for shape in shapes if seats > 1 else shapes[1:2]:
            moved = (
                [start + step * more for start, more in zip(starts, shape, strict=True)] for step in (1, -1, 2, -2)
            )
            fitting = (each for each in moved if counter.min <= min(each) and max(each) <= counter.max)
            yield [setting(f"counters.{key_text(name)}.start={inline(each)}") for each in fitting]
