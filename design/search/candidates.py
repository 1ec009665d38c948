"""Every single edit of a kind that the designer's constraints allow."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from typing import cast

import numpy as np

from ludograph.analysis.chain.landings import leads_to
from ludograph.boards.board import Board, Node, as_node, describe_squares
from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.arrays import Ints, Mask
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.design.variants.parts import parts, removals, sites
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame

Move = tuple[str, str]  # add, move or delete, and a kind of part
Subject = tuple[str, frozenset[object]]  # a kind of part, and what tells it from the others
Names = str | Sequence[str]
NOTHING_TO_TRY = "the constraints leave no edit to try; lock fewer squares, or allow longer slides."
_MOST_SLIDES, _MOST_LISTED = 20_000_000, 200_000
_EDGES = {"track": ("slide", "track"), "map": ("bridge",)}  # by kind of game; the first is the usual one


@dataclass(frozen=True)
class Listed:
    """Candidates, each as its lines of text."""

    lines: Sequence[Sequence[str]]

    def __len__(self) -> int:
        return len(self.lines)

    def edits(self, at: int) -> Sequence[str]:
        return self.lines[at]


@dataclass(frozen=True)
class Rerouted:
    """Candidates that each let one square of `game` lead elsewhere. There can be millions, so they are arrays."""

    game: TrackGame
    squares: Ints
    ends: Ints
    old_ends: Ints  # of every square
    first: Sequence[str] = ()  # the edits that made `game`, if they are part of each candidate

    def __len__(self) -> int:
        return len(self.squares)

    def edits(self, at: int) -> Sequence[str]:
        square = self.squares[at]
        foot, old, new = (self.game.board.names[each] for each in (square, self.old_ends[square], self.ends[at]))
        if old == foot:
            return [*self.first, str(Edit("add", "slide", (foot, new)))]
        return [
            str(Edit("delete", "slide", (foot, old)) if new == foot else Edit("redirect", "slide", (foot, old, new)))
        ]


Candidates = Listed | Rerouted


@dataclass(frozen=True)
class Constraints:
    locked: frozenset[Node] = frozenset()  # no edit names these squares
    max_slide: int | None = None
    no_chains: bool = False
    settled: frozenset[Subject] = frozenset()  # what has been edited already, and so is not edited again
    origin: Game | None = None  # chains with its slides count too, so that any of the edits since can be taken back

    @classmethod
    def read(cls, game: Game, lock: Node | Iterable[Node], max_slide: int | None, no_chains: bool) -> "Constraints":
        limits.check_range("max-slide", max_slide, 1, limits.SQUARES)
        written = [lock] if isinstance(lock, int | str) else lock
        return cls(frozenset(_squares(list(sites(game)), written)), max_slide, no_chains, origin=game)

    def allow(self, edit: Edit) -> bool:
        on_board = edit.kind in ("slide", "bridge", "track", "square", "effect")
        return self.settled.isdisjoint(touched(edit)) and (not on_board or self.locked.isdisjoint(edit.places))


def touched(edit: Edit) -> list[Subject]:
    """A slide is known by its foot, and another edge by its ends: those that it had, and those that it gets."""
    if edit.kind == "slide":
        return [(edit.kind, frozenset(edit.places[:1]))]
    ends = [edit.places[:2], edit.places[::2]] if edit.verb == "redirect" else [(*edit.places, *edit.values)]
    return [(edit.kind, frozenset(each)) for each in ends]


def read_moves(game: Game, add: Names, move: Names, delete: Names, *, may_be_none: bool = False) -> list[Move]:
    """With none named, all three verbs on the usual kind of edge."""
    edges = _EDGES[game.kind] if sites(game) else ()
    named = {"add": add, "move": move, "delete": delete}
    moves = [(verb, kind) for verb, kinds in named.items() for kind in as_many(kinds)]
    for verb, kind in moves:
        if verb != "delete" and kind not in edges:
            raise unknown(f"thing to {verb} in a {game.kind} game:", kind, edges)
        if verb != "add":
            removals(game, kind)
    if not (moves or edges):
        if may_be_none:
            return []
        raise LudographError(f"{game.label} has no board to edit; name what to change with --delete or --vary.")
    return list(dict.fromkeys(moves)) or [(verb, edges[0]) for verb in named]


def candidates(game: Game, moves: Sequence[Move], rules: Constraints, *, feet: bool = True) -> list[Candidates]:
    """Without `feet`, a move keeps an edge's start, so that it is one line of text."""
    pools: list[Candidates] = []
    lines: list[Sequence[Edit]] = []
    if (verbs := [verb for verb, kind in moves if kind == "slide"]) and isinstance(game, TrackGame):
        slides = _Slides(game, rules)
        pools += [slides.rerouted(verbs), *(slides.with_new_feet() if feet and "move" in verbs else ())]
        lines += slides.of_forks(verbs)
    for verb, kind in (move for move in moves if move[1] != "slide"):
        existing = [edit for edit in parts(game, kind) if rules.allow(edit)]
        if verb == "delete":
            lines += [[edit] for edit in existing]
        else:
            lines += _new_edges(game, kind, rules) if verb == "add" else _moved_edges(game, existing, rules, feet)
    return [pool for pool in (*pools, Listed([[*map(str, edits)] for edits in lines])) if len(pool)]


class _Slides:
    """A slide starts on any square but the start of a race and a goal, and ends on any but that start."""

    def __init__(self, game: TrackGame, rules: Constraints) -> None:
        self._game, self._rules, self._old = game, rules, leads_to(game)
        board = game.board
        kinds, places = np.array([data["kind"] for data in board.nodes.values()]), np.arange(len(self._old))
        goal, settled = kinds == "goal", [foot for kind, feet in rules.settled if kind == "slide" for foot in feet]
        self._unlocked = _among(board, sites(game).keys() - rules.locked)
        self._open = self._unlocked & ~_among(board, settled)
        self._may_end = usable = self._unlocked & ~((kinds == "start") & goal.any())
        self._may_start = usable & self._open & ~goal & (self._old == places)
        if rules.no_chains:
            boards = (board, (rules.origin or game).board)
            slides = [edge for each in boards for edge in each.edges if edge.kind == "slide"]
            self._may_end = usable & ~_among(board, {edge.source for edge in slides})
            self._may_start &= ~_among(board, {edge.target for edge in slides})

    def rerouted(self, verbs: Sequence[str]) -> Rerouted:
        has_one = (self._old >= 0) & (self._old != np.arange(len(self._old)))
        feet = np.flatnonzero(has_one & self._open & self._unlocked[self._old])
        starts = {"add": np.flatnonzero(self._may_start), "move": feet}
        pairs = [self._pairs(starts[verb], self._may_end) if verb in starts else (feet, feet) for verb in verbs]
        squares, ends = map(np.concatenate, zip(*pairs, strict=True))
        return Rerouted(self._game, squares, ends, self._old)

    def with_new_feet(self) -> Iterator[Rerouted]:
        for foot, edit in self._slides:
            end = self._old[foot]
            if end >= 0 and self._may_end[end]:
                without = self._game.edit(str(edit))
                starts = _Slides(without, self._rules)._may_start
                starts[foot] = False
                ends, feet = self._pairs(np.array([end]), starts)
                yield Rerouted(without, feet, ends, leads_to(without), [str(edit)])

    def of_forks(self, verbs: Sequence[str]) -> Iterator[Sequence[Edit]]:
        """Several slides that leave one square share it by their weights, so each is edited by name."""
        for foot, edit in self._slides if self._old.min() < 0 else ():
            if self._old[foot] < 0 and "delete" in verbs:
                yield [edit]
            if self._old[foot] < 0 and "move" in verbs:
                ends = (self._game.board.names[end] for end in self._pairs(np.array([foot]), self._may_end)[1])
                yield from ([_redirected(edit, end)] for end in ends if end != edit.places[1])

    @cached_property
    def _slides(self) -> list[tuple[int, Edit]]:
        """Those that may be edited: each one's foot, and the edit that deletes it."""
        board, free = self._game.board, filter(self._rules.allow, parts(self._game, "slide"))
        return [(board.index[board.named(str(edit.places[0]))[0]], edit) for edit in free]

    def _pairs(self, squares: Ints, allowed: Mask) -> tuple[Ints, Ints]:
        """Each of these squares with each allowed one within reach, but for itself and where it leads already."""
        size = len(allowed)
        reach = min(self._rules.max_slide or size, size)
        width = min(2 * reach + 1, size)
        limits.within(len(squares) * width, _MOST_SLIDES, "slides to try", "add --max-slide or --lock")
        here = squares[:, None]
        there = np.clip(here - reach, 0, size - width) + np.arange(width)
        kept = allowed[there] & (there != here) & (abs(there - here) <= reach) & (there != self._old[here])
        return np.repeat(squares, kept.sum(axis=1)), there[kept]


def _among(board: Board, names: Iterable[object]) -> Mask:
    chosen = np.zeros(len(board.nodes), dtype=bool)
    chosen[[at for name in names if (at := board.index.get(cast(Node, name))) is not None]] = True
    return chosen


def _unjoined(game: Game, kind: str, rules: Constraints) -> list[tuple[Node, Node]]:
    names = [name for name in sites(game) if name not in rules.locked]
    limits.within(len(names) ** 2 // (1 + (kind == "bridge")), _MOST_LISTED, "edges to try", "lock some squares")
    joined = {edit.places for edit in parts(game, kind)}
    joined |= {ends for ends in permutations(names, 2) if (kind, frozenset(ends)) in rules.settled}
    if kind == "bridge":
        return [ends for ends in combinations(names, 2) if ends not in joined and ends[::-1] not in joined]
    goals = game.board.nodes_of_kind("goal")
    return [(a, b) for a, b in permutations(names, 2) if (a, b) not in joined and a not in goals]


def _new_edges(game: Game, kind: str, rules: Constraints) -> list[Sequence[Edit]]:
    return [[Edit("add", kind, ends)] for ends in _unjoined(game, kind, rules)]


def _moved_edges(game: Game, edges: Sequence[Edit], rules: Constraints, feet: bool) -> list[Sequence[Edit]]:
    free = _unjoined(game, edges[0].kind, rules) if edges else []
    free += [ends[::-1] for ends in free if edges[0].kind == "bridge"]
    found: list[Sequence[Edit]] = []
    for edge in edges:
        source, target = edge.places
        found += [[_redirected(edge, b)] for a, b in free if a == source]
        if edge.kind == "bridge":  # either end can be named first
            turned = Edit("delete", edge.kind, (target, source), edge.pick)
            found += [[_redirected(turned, b)] for a, b in free if a == target]
        elif feet:
            found += [[edge, Edit("add", edge.kind, (a, b))] for a, b in free if b == target]
    return found


def _redirected(edge: Edit, end: Node) -> Edit:
    return Edit("redirect", edge.kind, (*edge.places, end), edge.pick)


def _squares(names: list[Node], written: Iterable[Node]) -> Iterator[Node]:
    """From names, lists of them with commas, and stretches such as 90:100."""
    known = set(names)
    for text in map(str, written):
        for item in [text] if as_node(text) in known else map(str.strip, text.split(",")):
            stretch = None if as_node(item) in known else re.fullmatch(r"(.+?)(?::|\.\.|-)(.+)", item)
            ends = [as_node(end.strip()) for end in (stretch.groups() if stretch else [item])]
            for end in ends:
                if end not in known:
                    hint = describe_squares(names, end) if names else "this game has none"
                    raise LudographError(f"there is no square {shown(end)}; {hint}.", place=f"--lock {shown(text)}")
            places = [names.index(end) for end in ends]
            yield from names[min(places) : max(places) + 1]
