"""The dice that a game throws, and exact stand-ins for those that no box has, and for chance at forks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import lcm
from typing import NamedTuple

from ludograph.boards.board import Edge, Node
from ludograph.design.views.prose.grammar import figure, quoted, seats_named, series, spoken
from ludograph.design.views.prose.speaker import Speaker, speaker_of
from ludograph.rules.chance import dice_in, read_dice
from ludograph.rules.game import Game
from ludograph.rules.language.terms import Constant, parts
from ludograph.rules.map.game import MapGame
from ludograph.rules.rewrites import weight
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.paths import path_of, seen_from
from ludograph.rules.track.trails import Walker

Odds = tuple[tuple[str, Fraction], ...]  # each result, and its chance

ORDINARY = (4, 6, 8, 10, 12, 20)
SPARE = "void: throw again"
_BACKWARDS = "walking backwards from"
_MOST_CUBES = 6  # of one kind, to fold
_MOST_LOOKED_UP = 36  # sides of a plain die; a larger one is thrown digit by digit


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
    names, copies = defaultdict[Odds, list[str]](list), Counter[Odds]()
    for name, odds, at_once in _dice(game):  # one die serves for all that have its odds
        names[odds].append(name)
        copies |= {odds: at_once}
    fetched, cubes, readings = Counter[int](), [], []
    for odds in (odds for odds in names if len(odds) > 1):
        name, more = series(dict.fromkeys(names[odds])), " Do so for each such die." if copies[odds] > 1 else ""
        if len(odds) in ORDINARY and odds == _even(len(odds)):
            fetched[len(odds)] = copies[odds]
        elif len(odds) > _MOST_LOOKED_UP and odds == _even(len(odds)):
            readings.append(_by_digits(name, len(odds), more))
        elif 6 % _common_denominator(odds) == 0 and copies[odds] <= _MOST_CUBES:
            cubes.append(Cube(name, [face for face, chance in odds for _ in range(int(6 * chance))], copies[odds]))
        else:
            readings.append(reading(name, odds, more))
    readings += _forks(game) if isinstance(game, TrackGame) else ()
    for each in readings:
        fetched |= {each.sides: 1}
    return Dice(dict(sorted(fetched.items())), cubes, readings)


def reading(name: str, odds: Odds, more: str = "") -> Reading:
    """Throws of a d6 are read as the digits of one number, so enough of them can give any odds.

    >>> reading("", (("a", Fraction(1, 7)), ("b", Fraction(6, 7)))).rows
    [('11–15', 'a'), ('16–65', 'b'), ('66', 'void: throw again')]
    """  # noqa: RUF002
    lowest = _common_denominator(odds)
    sides = 6 if lowest <= 6 else next((each for each in ORDINARY if each % lowest == 0), 6)
    throws = next(each for each in count(1) if sides**each >= lowest)
    ways = sides**throws

    def thrown(way: int) -> str:
        return "".join(str(way // sides**place % sides + 1) for place in reversed(range(throws)))

    shares = [(result, int(chance * (ways - ways % lowest))) for result, chance in odds]
    rows, first = [], 0
    for result, share in (*shares, (SPARE, ways % lowest)):
        if share:
            rows.append((thrown(first) + (f"\u2013{thrown(first + share - 1)}" if share > 1 else ""), result))
            first += share
    how = f"Throw a d{sides}."
    if throws > 1:
        how = f"Make {throws} throws of a d6, and read them in order as the digits of one number."
    return Reading(name, how + more, sides, rows)


def _by_digits(name: str, sides: int, more: str) -> Reading:
    """As percentile dice are read."""
    throws = len(str(sides - 1))
    zero, last = "0" * throws, min(sides, 10**throws - 1)
    rows = [(f"{1:0{throws}}\u2013{last}", "that number"), (zero, figure(sides)) if last < sides else ("others", SPARE)]
    how = f"Make {throws} throws of a d10, whose 10 is 0, and read them in order as the digits of one number."
    return Reading(name, how + more, 10, rows)


def _common_denominator(odds: Odds) -> int:
    return lcm(*(chance.denominator for _, chance in odds))


def _even(sides: int) -> Odds:
    return tuple((figure(face), Fraction(1, sides)) for face in range(1, sides + 1))


def _dice(game: TrackGame | MapGame) -> Iterator[tuple[str, Odds, int]]:
    """Each die by name, with how many of it are thrown at once."""
    file, at_once = game.file, _thrown_together(game)
    is_deck = isinstance(game, TrackGame) and game.lowered.roll.deck
    throws = [("the roll", None if is_deck else file.rules.roll, 1)]
    throws += [(f"the action {quoted(spoken(name))}", action.dice, 1) for name, action in file.actions.items()]
    for name, (die, *_) in game.rulebook.lexicon.dice.items():
        written, times = file.dice.get(name, name), max(1, at_once[id(die)])
        if die.faces[0].card:
            yield spoken(name), tuple((face.card, face.chance) for face in die.faces), times
        else:
            throws.append((spoken(name), written, times))
    for name, written, times in throws:
        if isinstance(written, str):
            dice = Counter(sides for _, sides in dice_in(written)[0])
            yield from ((f"d{sides}", _even(sides), times * copies) for sides, copies in dice.items())
        elif written:
            chances = read_dice(written, game.parameters)
            yield name, tuple((figure(throw.total), chance) for throw, chance in chances.items()), times


def _thrown_together(game: Game) -> Counter[int]:
    """By the `id` of a die, the most of it in one throw. `throw("d6", 5)` has one term for its die, five times."""
    terms = parts(tuple(cutter.rule for cutter in game.rulebook.routines.cut))
    dice = Counter((id(each), id(each.value)) for each in terms if isinstance(each, Constant) and each.type == "chance")
    most = Counter[int]()
    for (_, die), times in dice.items():
        most |= {die: times}
    return most


def _forks(game: TrackGame) -> Iterator[Reading]:
    paths = len(game.file.board.paths)
    seats_at = defaultdict(list)
    for seat in range(1, game.players + 1) if paths else [1]:
        for fork in _forks_of(game, path_of(seat, game.players, paths) if paths else 1):
            seats_at[fork].append(seat)
    closed = " If the move then meets a closed way, go back to where it began and throw for its forks again."
    for (name, odds), seats in seats_at.items():
        whose = f", for {seats_named(seats)}" if paths and len(seats) < game.players else ""
        yield reading(name + whose, odds, closed if "when" in game.board.edge_keys else "")


def _forks_of(game: TrackGame, path: int) -> Iterator[tuple[str, Odds]]:
    rules, speaker = game.file.rules, speaker_of(game)
    walker = Walker(seen_from(game.board, path), rules.finish, rules.forks)
    forks: dict[str, Mapping[Node, list[Edge]]] = {"the slides from": walker.slides}
    if rules.forks == "random":
        forks["the fork at"] = {at: ways for at, ways in walker.ahead.items() if at not in walker.goals}
        if rules.finish == "bounce" or any((walk.move or 0) < 0 for walk in game.lowered.walks):
            forks[_BACKWARDS] = {at: ways for at, ways in walker.behind.items() if at != walker.wall}
    for what, ways in forks.items():
        for square, edges in (each for each in ways.items() if len(each[1]) > 1):
            shares = [Fraction(1) if what == _BACKWARDS else weight(edge) for edge in edges]
            chances = (share / sum(shares) for share in shares)
            yield f"{what} {speaker.place(square)}", tuple(zip(_ways(speaker, edges), chances, strict=True))


def _ways(speaker: Speaker, edges: Sequence[Edge]) -> Iterator[str]:
    """Edges that lead to one square are told apart by their rules."""
    targets = Counter(edge.target for edge in edges)
    for edge in edges:
        rules = speaker.summary(edge.attributes, on="edge") if targets[edge.target] > 1 else ""
        marks = "; ".join(filter(None, [str(edge.attributes.get("label", "")), rules]))
        yield f"to {speaker.place(edge.target)}" + (f" ({marks})" if marks else "")
