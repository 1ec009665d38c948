"""The move table: all that matrices and kernels know about a track game."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from ludograph.boards.board import Board, Node, name_squares
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.boards.support.errors import LudographError, listing, under
from ludograph.rules.expressions import Scope
from ludograph.rules.track.flows import Flow, totals
from ludograph.rules.track.outcomes import Outcome, Randomizer, certain
from ludograph.rules.track.schema import OrderTable, TrackFile
from ludograph.rules.track.unfolding import Unfolded, free_node, unfold, wait_node
from ludograph.rules.track.walks import Walks

# Sorting takes longer than solving on a long track, and is needless if its squares are listed in order.
_LONG_TRACK, _NEARBY = 20_000, 48
_STAY = OrderTable()
_NOTHING = certain("nothing", (), _STAY)


@dataclass(frozen=True, eq=False)
class MoveTable:
    """One step of a pawn, for each node of the unfolded board and each outcome of that node's source of chance.

    A step is a throw, a card drawn on a square, or a lost turn. A turn ends on reaching a node where pawns rest.
    """

    squares: tuple[Node, ...]
    sources: tuple[Randomizer, ...]  # the first is the roll
    start: int

    # For each node:
    names: tuple[Node, ...]
    square: Ints
    source: Ints
    goal: Mask
    rests: Mask
    throws: Mask

    # For each entry, in order of origin and outcome:
    origin: Ints
    outcome: Ints
    landed: Ints  # the square where the walk ended, before any slide
    destination: Ints
    share: Numbers  # its chance, given the outcome
    chance: Numbers

    walked_like: "MoveTable | None" = None  # one that differs only in its slides

    @cached_property
    def flow(self) -> Flow:
        """The transition matrix of single steps."""
        return Flow.of(len(self.names), (self.origin, self.destination, self.chance))

    @cached_property
    def at_start(self) -> Mask:
        return np.asarray(np.arange(len(self.names)) == self.start)

    @cached_property
    def reachable(self) -> Mask:
        return self.flow.reachable(self.at_start)

    @cached_property
    def can_finish(self) -> Mask:
        return self.flow.reachable(self.goal, backwards=True)

    @cached_property
    def shortest_game(self) -> int:
        """The fewest turns to a goal. There must be a way to one."""
        return int(self.flow.distances(self.at_start, self.rests)[self.goal].min())

    @cached_property
    def track_order(self) -> Ints:
        """The nodes, arranged so that ordinary moves lead to nodes nearby."""
        if self.walked_like:
            return self.walked_like.track_order
        here = self.square[self.origin]
        if len(self.squares) >= _LONG_TRACK and abs(self.landed - here).max() <= _NEARBY:
            return np.argsort(self.square, kind="stable")
        ends = here.astype(np.int32), self.landed.astype(np.int32)
        walked = sparse.csr_array((np.ones(len(here), dtype=bool), ends), shape=(len(self.squares),) * 2)
        rank = np.argsort(reverse_cuthill_mckee(walked))
        return np.argsort(rank[self.square], kind="stable")

    def by_square(self, by_node: Numbers) -> Numbers:
        return totals(self.square, by_node, len(self.squares))

    def named(self, by_square: Numbers) -> dict[str, Any]:
        return dict(zip(map(str, self.squares), by_square.tolist(), strict=True))

    def squares_of(self, nodes: Mask) -> list[Node]:
        return [self.squares[square] for square in np.unique(self.square[nodes])]


def move_table(unfolded: Unfolded, *, exact: bool = False) -> MoveTable:
    """Walk the unfolded board. Chances are floats, or Fractions if `exact`."""
    table = _Builder(unfolded, exact).table()
    _check_turns_end(table)
    return table


class Walked(NamedTuple):
    """A board as it was unfolded and walked, and the move table that came of it."""

    unfolded: Unfolded
    walks: Walks
    table: MoveTable


def chain_of(board: Board, file: TrackFile, parameters: Scope, like: Walked | None = None) -> Walked:
    """`like` is from the same file. Its walks are used again if only slides differ.

    Only walking the board shows where a freed pawn can be left standing, and so needs a node of its own.
    """
    builder = _Builder(unfold(board, file, parameters), exact=False, like=like)
    table = builder.table()
    if builder.stranding:
        stranding = sorted(builder.stranding, key=board.index.__getitem__)
        builder = _Builder(unfold(board, file, parameters, stranding), exact=False, like=like)
        table = builder.table()
    _check_turns_end(table)
    return Walked(builder.unfolded, builder.walks, table)


def squares_with(board: Board, wanted: dict[str, Any]) -> list[bool]:
    """Which squares have these attributes. A square with a list of values has each of them."""

    def has(value: object, sought: object) -> bool:
        return value == sought or (isinstance(value, tuple) and sought in value)

    marked = [all(has(data.get(key), value) for key, value in wanted.items()) for data in board.nodes.values()]
    if not any(marked):
        sought = listing(f"{key} = {value!r}" for key, value in wanted.items())
        raise LudographError(f"no square has {sought}; correct the spelling, or give a square that attribute.")
    return marked


class _Steps(NamedTuple):
    origin: Ints
    landed: Ints
    destination: Ints
    share: Numbers


class _Builder:
    walked_like: MoveTable | None = None

    def __init__(self, unfolded: Unfolded, exact: bool, like: Walked | None = None) -> None:
        self.unfolded, self.rules, self.exact = unfolded, unfolded.rules, exact
        board, folded = unfolded.board, unfolded.folded
        self.squares, self.width = folded.names, len(folded.nodes)
        self.attributes = list(board.nodes.values())
        self.layer, self.square = np.divmod(np.arange(len(board.nodes)), self.width)
        for node in range(self.width * len(unfolded.layers), len(board.nodes)):
            inserted = self.attributes[node]
            self.layer[node], self.square[node] = inserted["layer"], folded.index[inserted["site"]]
        self.start = board.index[board.nodes_of_kind("start")[0]]
        self.goal, self.drawing, waiting = (_of_kind(board, kind) for kind in ("goal", "effect", "wait"))
        self.idle = self.goal | waiting
        self.throwing = ~(self.idle | self.drawing)
        if like and like.walks.fit(board):
            self.walks, self.walked_like = like.walks, like.table.walked_like or like.table
        else:
            self.walks = Walks(board, self.square == self.start, self.goal, self.rules.finish, exact=exact)
        self.slides = self.walks.slides(board)
        self.links = {on: np.arange(len(board.nodes)) for on in ("landing", "turn", "miss")}
        self.links["landing"][self.goal] = self.links["turn"][self.goal] = self.square[self.goal]  # layer 0's copy
        for edge in board.edges_of_kind("link"):
            self.links[edge.attributes["on"]][board.index[edge.source]] = board.index[edge.target]
        self.again = self._meeting(self.rules.again, "rules", "again")
        self.entering = self._meeting(self.rules.enter, "rules", "enter")
        self.holding = np.zeros(self.width, dtype=bool)  # by square
        self.holding[[folded.index[square] for square, effect in unfolded.effects.items() if effect.hold]] = True
        self.stranding: set[Node] = set()
        self._walked: dict[str, Flow] = {}

    def table(self) -> MoveTable:
        numbers = {self.unfolded.roll: 0}
        source = np.zeros(len(self.square), dtype=np.int64)
        limits.within(len(source) * len(self.unfolded.roll.outcomes), limits.MOVES, "moves (squares times outcomes)")
        parts = []
        for nodes, decider, each_outcome in self._plans():
            source[nodes] = numbers.setdefault(decider, len(numbers))
            for number, (outcome, steps) in enumerate(zip(decider.outcomes, each_outcome, strict=True)):
                chance = steps.share * (outcome.chance if self.exact else float(outcome.chance))
                parts.append((*steps, np.full(len(chance), number), chance))
        origin, landed, destination, share, outcomes, chances = map(np.concatenate, zip(*parts, strict=True))
        by_origin = np.argsort(origin, kind="stable")
        return MoveTable(
            squares=self.squares,
            sources=tuple(numbers),
            start=self.start,
            names=self.unfolded.board.names,
            square=self.square,
            source=source,
            goal=self.goal & (self.layer == 0),
            rests=(self.layer == 0) & ~self.drawing,
            throws=self.throwing,
            origin=origin[by_origin],
            outcome=outcomes[by_origin],
            landed=landed[by_origin],
            destination=destination[by_origin],
            share=share[by_origin],
            chance=chances[by_origin],
            walked_like=self.walked_like,
        )

    def _plans(self) -> Iterator[tuple[Ints, Randomizer, list[_Steps]]]:
        """Each set of nodes that play alike, its source of chance, and the steps for each outcome."""
        idle = np.flatnonzero(self.idle)
        yield idle, _NOTHING, [self._follow("turn", idle)]

        drawing: defaultdict[tuple[Randomizer, int], list[int]] = defaultdict(list)
        for node in np.flatnonzero(self.drawing).tolist():
            drawing[self.unfolded.draws[self.squares[self.square[node]]], self.layer[node]].append(node)
        for (source, layer), members in drawing.items():
            nodes = np.array(members)
            yield nodes, source, [self._play(nodes, outcome, layer) for outcome in source.outcomes]

        roll, throwing = self.unfolded.roll, self.throwing
        guarded = self.holding[self.square] | ((self.square == self.start) & (self.rules.enter is not None))
        for layer in range(len(self.unfolded.layers)):
            nodes = np.flatnonzero(throwing & ~guarded & (self.layer == layer))
            outcomes = zip(roll.outcomes, self.again, strict=True)
            yield nodes, roll, [self._throw(nodes, outcome, again, layer) for outcome, again in outcomes]
        for node in np.flatnonzero(throwing & guarded).tolist():
            held = self.holding[self.square[node]] and self.attributes[node].get("attempt") != 0
            steps = self._get_free(node) if held else self._enter(node)
            yield np.array([node]), roll, list(steps)

    def _get_free(self, node: int) -> Iterator[_Steps]:
        square = self.squares[self.square[node]]
        hold = self.unfolded.effects[square].hold
        assert hold is not None
        freeing = self._meeting(hold.until, "squares", str(square), "effect", "hold", "until")
        last_try = self.attributes[node].get("attempt", 1) == hold.tries
        for outcome, frees, again in zip(self.unfolded.roll.outcomes, freeing, self.again, strict=True):
            if frees or last_try:
                yield self._throw(np.array([node]), outcome, again and frees and hold.again, self.layer[node])
            else:
                ended = np.array([self.square[node] if self.layer[node] else node])  # a miss ends the turn
                yield self._follow("miss", ended)._replace(origin=np.array([node]))

    def _enter(self, node: int) -> Iterator[_Steps]:
        """Or, for a pawn that is free, simply throw."""
        for outcome, enters, again in zip(self.unfolded.roll.outcomes, self.entering, self.again, strict=True):
            waits_to_enter = self.square[node] == self.start and self.rules.enter is not None
            if waits_to_enter and (not enters or self.rules.enter_by == "step"):
                outcome = outcome._replace(order=OrderTable(move=int(enters)))
            yield self._throw(np.array([node]), outcome, again, self.layer[node])

    def _throw(self, nodes: Ints, outcome: Outcome, again: bool, layer: int) -> _Steps:
        layers, limit = self.unfolded.layers, self.rules.again_limit
        if not again:
            return self._play(nodes, outcome, 0)
        if limit is None:
            return self._play(nodes, outcome, layers.throwing_again)
        if layers.streak(layer) + 1 < limit:
            return self._play(nodes, outcome, layers.streak(layer) + 1)
        penalty = outcome._replace(name="the penalty", path=("rules", "again_penalty"), order=self.rules.again_penalty)
        return self._play(nodes, penalty, 0)

    def _play(self, nodes: Ints, outcome: Outcome, layer: int) -> _Steps:
        """Walk, take any slide, and meet the square's effect. A move that is not made does none of these."""
        order = outcome.order
        layers = self.unfolded.layers
        layer = layers.after(layer, order)
        standing = layer * self.width + self.square[nodes]
        try:
            walker, landed, share = self._walk(standing, order)
        except LudographError as error:
            raise LudographError(f"{outcome.name} cannot be played: {error.message}", outcome.path) from None
        slider, stop, slide_share = self.slides.expand(landed)
        walker, landed = walker[slider], landed[slider]
        made, stayed = stop != self.walks.blocked, standing[walker]
        stop, landed = np.where(made, stop, stayed), np.where(made, landed, stayed)
        if order.lose_turns:
            index = self.unfolded.board.index
            waits = [index.get(wait_node(self.squares[self.square[at]], order.lose_turns), at) for at in stop]
            destination = np.array(waits, dtype=np.int64)
        else:
            destination = np.where(made, self.links["landing"][stop], stop)
        if layers.stopping:  # it has come to rest, so its turn is over
            at_rest = destination // self.width == layers.stopped
            destination = np.where(at_rest, self.square[destination], destination)
        for at in np.flatnonzero(~made & self.holding[self.square[stop]]).tolist() if self.unfolded.effects else ():
            destination[at] = self._freed(nodes[walker[at]], layer, order.lose_turns) or destination[at]
        return _Steps(nodes[walker], self.square[landed], destination, share[slider] * slide_share)

    def _freed(self, node: int, layer: int, turns_lost: int) -> int | None:
        """Where a pawn is that threw on a square that holds, was free, and could not move."""
        square = self.squares[self.square[node]]
        if self.layer[node] == 0:
            self.stranding.add(square)
        free = free_node(square, 0 if layer == self.unfolded.layers.stopped else layer)
        return self.unfolded.board.index.get(wait_node(free, turns_lost) if turns_lost else free)

    def _walk(self, standing: Ints, order: OrderTable) -> tuple[Ints, Ints, Numbers]:
        if order.move:
            return self.walks.by(order.move).expand(standing)
        if order.next is not None:
            if (key := f"{order.nth} {order.next}") not in self._walked:
                marked = np.array(squares_with(self.unfolded.folded, order.next))[self.square]
                self._walked[key] = self.walks.to_next(marked, order.nth)
            return self._walked[key].expand(standing)
        landed = np.full(len(standing), self.walks.blocked)
        if order.to is not None:
            folded, here = self.unfolded.folded, self.square[standing]
            targets = [folded.index[folded.copy_beside(order.to, self.squares[square])] for square in here]
            landed = standing - here + np.array(targets, dtype=np.int64)
        return np.arange(len(standing)), landed, self.walks.ones(len(standing))

    def _follow(self, on: str, nodes: Ints) -> _Steps:
        return _Steps(nodes, self.square[nodes], self.links[on][nodes], self.walks.ones(len(nodes)))

    def _meeting(self, condition: object, *path: str) -> list[bool]:
        with under(*path):
            return self.unfolded.roll.meeting(condition, self.unfolded.parameters)


def _of_kind(board: Board, kind: str) -> Mask:
    nodes = np.zeros(len(board.nodes), dtype=bool)
    nodes[[board.index[node] for node in board.nodes_of_kind(kind)]] = True
    return nodes


def _check_turns_end(table: MoveTable) -> None:
    if table.rests.all() or (ends := table.flow.reachable(table.rests, backwards=True)).all():
        return
    squares = name_squares(table.squares_of(~ends))
    if (table.throws & ~ends).any():
        message = f"a turn never ends on {squares}, as each throw earns another; set again_limit or end the turn."
        raise LudographError(message, ("rules", "again"))
    sources = [table.sources[number] for number in np.unique(table.source[~ends])]
    decks = [f"the deck {source.deck}" for source in sources if source.deck]
    raise LudographError(
        f"slides, effects or cards{f' of {listing(decks)}' if decks else ''} send a pawn round for ever, through "
        f"{squares}; let one of them lead elsewhere.",
        sources[0].outcomes[0].path,
    )
