"""The dice that a game throws, and exact stand-ins for those that no box has, and for chance at forks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import lcm
from typing import Any, NamedTuple

from ludograph.boards.board import Edge, Node
from ludograph.boards.support.errors import listing
from ludograph.design.views.kit.counter_tracks import number
from ludograph.design.views.scene.naming import naming_of, spoken
from ludograph.rules.chance import dice_in, is_notation, read_dice
from ludograph.rules.map.game import MapGame
from ludograph.rules.rewrites import weight
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.paths import path_of, seen_from
from ludograph.rules.track.trails import Walker

Odds = Sequence[tuple[str, Fraction]]  # each result, and its chance

ORDINARY = (4, 6, 8, 10, 12, 20)
THROW_AGAIN = "throw again"


class Cube(NamedTuple):
    name: str
    faces: Sequence[str]
    copies: int


class Reading(NamedTuple):
    """A table that reads an ordinary die."""

    name: str
    how: str
    sides: int
    rows: Sequence[tuple[str, str]]  # what was thrown, and what that means


class Dice(NamedTuple):
    fetched: Mapping[int, int]  # how many, by their sides
    cubes: Sequence[Cube]
    readings: Sequence[Reading]


def dice_of(game: TrackGame | MapGame) -> Dice:
    fetched, cubes, readings = Counter[int](), [], []
    for name, odds, copies in _dice(game):
        sides = len(odds)
        if sides in ORDINARY and [*odds] == _even(sides):
            fetched |= {sides: copies}
        elif 6 % _parts(odds) == 0:
            cubes.append(Cube(name, [face for face, chance in odds for _ in range(int(6 * chance))], copies))
        else:
            readings.append(reading(name, odds, " Do so for each such die." if copies > 1 else ""))
    readings += _forks(game) if isinstance(game, TrackGame) else ()
    for each in readings:
        fetched |= {each.sides: 1}
    return Dice(dict(sorted(fetched.items())), cubes, readings)


def reading(name: str, odds: Odds, more: str = "") -> Reading:
    """Throws of a d6 are read as the digits of one number, so enough of them can give any odds.

    >>> reading("", [("a", Fraction(1, 7)), ("b", Fraction(6, 7))]).rows
    [('11–15', 'a'), ('16–65', 'b'), ('66', 'throw again')]
    """  # noqa: RUF002
    parts = _parts(odds)
    sides = 6 if parts <= 6 else next((each for each in ORDINARY if each % parts == 0), 6)
    throws = next(each for each in count(1) if sides**each >= parts)
    ways = sides**throws

    def thrown(way: int) -> str:
        return "".join(str(way // sides**place % sides + 1) for place in reversed(range(throws)))

    shares = [(result, int(chance * (ways - ways % parts))) for result, chance in odds]
    rows, first = [], 0
    for result, share in (*shares, (THROW_AGAIN, ways % parts)):
        if share:
            rows.append((thrown(first) + (f"\u2013{thrown(first + share - 1)}" if share > 1 else ""), result))
            first += share
    how = f"Throw a d{sides}."
    if throws > 1:
        how = f"Throw a d6 {'twice' if throws == 2 else f'{throws} times'}, and read the throws in order as digits."
    return Reading(name, how + more, sides, rows)


def _parts(odds: Odds) -> int:
    return lcm(*(chance.denominator for _, chance in odds))


def _even(sides: int) -> list[tuple[str, Fraction]]:
    return [(number(face), Fraction(1, sides)) for face in range(1, sides + 1)]


def _dice(game: TrackGame | MapGame) -> Iterator[tuple[str, Odds, int]]:
    """Each die by name, with the most of it that are thrown at once."""
    file = game.file
    uses: dict[str, Any] = {f"the die of \u201c{spoken(name)}\u201d": each.dice for name, each in file.actions.items()}
    if not (isinstance(game, TrackGame) and game.lowered.roll.deck):
        uses = {"the roll": file.rules.roll, **uses}
    plain = Counter[int]()
    for name, thrown in game.rulebook.lexicon.dice.items():
        if isinstance(written := file.dice.get(name, name), str):
            uses[written] = written
        else:
            yield spoken(name), [(face.card or number(face.roll), face.chance) for face in thrown[0].faces], 1
    for name, written in uses.items():
        if isinstance(written, str) and is_notation(written):
            plain |= Counter(sides for _, sides in dice_in(written)[0])
        elif written:
            yield (
                name,
                [(number(each.total), chance) for each, chance in read_dice(written, game.parameters).items()],
                1,
            )
    yield from ((f"d{sides}", _even(sides), copies) for sides, copies in sorted(plain.items()))


def _forks(game: TrackGame) -> Iterator[Reading]:
    rules, paths, place = game.file.rules, len(game.file.board.paths), naming_of(game).place
    goes_back = rules.finish == "bounce" or any((walk.move or 0) < 0 for walk in game.lowered.walks)
    seats_at: dict[tuple[str, tuple[tuple[str, Fraction], ...], bool], list[int]] = {}
    for seat in range(1, game.players + 1 if paths else 2):
        walker = Walker(seen_from(game.board, path_of(seat, game.players, paths) if paths else 1), "", "")
        forks: list[tuple[str, Mapping[Node, list[Edge]], set[Any]]] = [("the slides from", walker.slides, set())]
        if rules.forks == "random":
            forks += [("the fork at", walker.ahead, walker.goals)]
            forks += [("walking backwards from", walker.behind, {walker.wall})] if goes_back else []
        for what, ways, ends in forks:
            for square in (square for square, edges in ways.items() if len(edges) > 1 and square not in ends):
                edges = ways[square]
                shares = [Fraction(1) if ways is walker.behind else weight(edge) for edge in edges]
                odds = tuple((_way(game, edge), share / sum(shares)) for edge, share in zip(edges, shares, strict=True))
                can_close = any("when" in edge.attributes for edge in edges)
                seats_at.setdefault((f"{what} {place(square)}", odds, can_close), []).append(seat)
    for (name, odds, can_close), seats in seats_at.items():
        whose = f", for seat {listing(seats, len(seats))}" if paths and len(seats) < game.players else ""
        more = " If that way is closed, go back to where the move began and throw for its forks again."
        yield reading(name + whose, odds, more if can_close else "")


def _way(game: TrackGame, edge: Edge) -> str:
    label = edge.attributes.get("label")
    return f"to {naming_of(game).place(edge.target)}" + (f", by {label}" if label else "")
