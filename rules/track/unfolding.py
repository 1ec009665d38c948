"""Rewriting a board so that the node a pawn is on says all that it must remember.

* Extra throws are layers. A pawn in layer 0 has ended its turn; one in any other layer throws again.
* A card still to be drawn, or a move that a square orders, is an `effect` node.
* Each turn to be lost is a `wait` node.
* Each further try to get free is a `held` node, and so is being free on a square that holds others.

`link` edges lead to and through these nodes. A link's `on` says when it is followed: on `landing`, after a lost
`turn`, or after a `miss`.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ludograph.boards.board import Attributes, Board, Edge, Node, new_edge
from ludograph.boards.builders import layered
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, counted, under, unknown
from ludograph.rules import rewrites
from ludograph.rules.expressions import Scope
from ludograph.rules.track.outcomes import Randomizer, certain, read_decks, read_roll
from ludograph.rules.track.schema import Effect, OrderTable, TrackFile, TrackRules, read_effect

_PLAIN = {"kind", "pos"}


@dataclass(frozen=True)
class Layers:
    """Layers 1 to `counted` count the extra throws earned in a row. One more may hold those that are not counted.

    With `stopping`, a last one is for a pawn whose turn must end although it is still on its way.
    """

    counted: int
    bonus: bool
    stopping: bool

    def __len__(self) -> int:
        return 1 + self.counted + self.bonus + self.stopping

    @property
    def throwing_again(self) -> int:
        return self.counted + self.bonus

    @property
    def stopped(self) -> int:
        return len(self) - 1 if self.stopping else 0

    def streak(self, layer: int) -> int:
        return layer if layer <= self.counted else 0

    def after(self, layer: int, order: OrderTable) -> int:
        """The layer in which an order leaves a pawn that was bound for this one."""
        if order.stops:
            return self.stopped
        return self.throwing_again if order.again and not layer else layer

    def caption(self, layer: int) -> str:
        if self.streak(layer):
            return f"{counted(layer, 'extra throw')} earned in a row"
        return "the turn ends" if not layer else "the turn must end" if layer == self.stopped else "throws again"


@dataclass(frozen=True)
class Unfolded:
    """The unfolded board starts with its copies of the folded one, layer by layer. The inserted nodes follow."""

    folded: Board
    board: Board
    rules: TrackRules
    parameters: Scope
    layers: Layers
    roll: Randomizer
    effects: dict[Node, Effect]
    draws: dict[Node, Randomizer]  # what decides each effect that moves or draws
    stranding: Collection[Node]  # the squares that hold, and on which a pawn that is freed may be unable to move


def wait_node(square: Node, turns: int) -> str:
    return f"{square} (wait {turns})"


def free_node(square: Node, layer: int) -> str:
    return f"{square} (free, {layer})" if layer else f"{square} (free)"


def unfold(board: Board, file: TrackFile, parameters: Scope, stranding: Collection[Node] = ()) -> Unfolded:
    rules, decks = file.rules, read_decks(file.decks)
    roll = read_roll(rules.roll, decks, parameters)
    effects = read_effects(board, rules, parameters)
    draws = {
        node: _source(board, node, effect, decks) for node, effect in effects.items() if effect.moves or effect.draw
    }

    thrown = [rules.again_penalty, *(outcome.order for outcome in roll.outcomes)]
    drawn = [outcome.order for source in set(draws.values()) for outcome in source.outcomes]
    with under("rules", "again"):
        repeats = any(roll.meeting(rules.again, parameters))
    later = [*drawn, *effects.values()]
    goes_on = [each for each in (*thrown, *later) if each.moves or getattr(each, "draw", None)]
    layers = Layers(
        stopping=any(each.end_turn and not each.lose_turns for each in goes_on) and any(each.again for each in later),
        counted=rules.again_limit - 1 if repeats and rules.again_limit else 0,
        bonus=(repeats and not rules.again_limit) or any(each.again for each in (*thrown, *later)),
    )

    # A throw, or a card that also moves, can leave the pawn to wait on any square.
    anywhere = max(order.lose_turns for order in (*thrown, *(each for each in drawn if each.moves)))
    waits = {}
    for square in board.nodes if anywhere else effects:
        here = [outcome.order for outcome in draws[square].outcomes] if square in draws else []
        turns = max([anywhere, *(order.lose_turns for order in [*here, effects.get(square)] if order)])
        if board.nodes[square]["kind"] != "goal":
            waits[square] = turns
    tries = sum(_tries(effect) - 1 for effect in effects.values())
    _check_size(len(layers) * len(board.nodes) + len(draws), sum(waits.values()) + anywhere * len(stranding) + tries)

    copies = layered(board, len(layers), "+") if len(layers) > 1 or effects or anywhere else board
    insertions = _Insertions(board, copies, layers)
    for square, turns in waits.items():
        insertions.add_waits(square, square, turns)
    for square, effect in effects.items():
        insertions.add_effect(square, effect, undecided=square in draws)
    for square in stranding:
        insertions.add_freedom(square, anywhere)
    unfolded = copies if copies is board else rewrites.add(copies, insertions.nodes, insertions.links)
    return Unfolded(board, unfolded, rules, parameters, layers, roll, effects, draws, stranding)


def _tries(effect: Effect) -> int:
    return (effect.hold and effect.hold.tries) or 1


def _check_size(standing: int, waiting: int) -> None:
    """Before the nodes are made, which would take gigabytes."""
    remedy = "use a shorter board" + (", or fewer lost turns or tries" if waiting else "")
    with under("board"):
        what = "places for a pawn (each square, with each turn to lose, try and extra throw)"
        limits.within(standing + waiting, limits.SQUARES, what, remedy)


class _Insertions:
    def __init__(self, folded: Board, copies: Board, layers: Layers) -> None:
        self._folded, self._layers, self._names = folded, layers, copies.names
        self.nodes: dict[Node, Attributes] = {}
        self.links: list[Edge] = []

    def add_waits(self, square: Node, node: Node, turns: int) -> None:
        """They lead to this node of the square."""
        then = node
        for left in range(1, turns + 1):
            self._insert(wait_node(node, left), "wait", square, 0)
            self._link(wait_node(node, left), then, "turn")
            then = wait_node(node, left)

    def add_freedom(self, square: Node, turns: int) -> None:
        for layer in range(self._layers.throwing_again + 1):
            self._insert(free_node(square, layer), "held", square, layer, attempt=0)
        self.add_waits(square, free_node(square, 0), turns)

    def add_effect(self, square: Node, effect: Effect, *, undecided: bool) -> None:
        for layer in range(len(self._layers)):
            bound_for = self._layers.after(layer, effect)
            then = self._copy(square, 0 if bound_for == self._layers.stopped else bound_for)
            if undecided:
                then = self._insert(f"{self._copy(square, bound_for)} (effect)", "effect", square, bound_for)
            elif effect.lose_turns:
                then = wait_node(square, effect.lose_turns)
            self._link(self._copy(square, layer), then, "landing")
        before = square
        for attempt in range(2, _tries(effect) + 1):
            held = self._insert(f"{square} (try {attempt})", "held", square, 0, attempt=attempt)
            self._link(before, held, "miss")
            before = held

    def _copy(self, square: Node, layer: int) -> Node:
        return self._names[layer * len(self._folded.nodes) + self._folded.index[square]]

    def _insert(self, name: str, kind: str, square: Node, layer: int, **more: Any) -> Node:
        self.nodes[name] = {"kind": kind, "site": square, "layer": layer, **more}
        return name

    def _link(self, source: Node, target: Node, on: str) -> None:
        if source != target:
            self.links.append(new_edge("link", source, target, on=on))


def read_effects(board: Board, rules: TrackRules, parameters: Scope) -> dict[Node, Effect]:
    effects = {}
    for node, attributes in board.nodes.items() if board.node_keys - _PLAIN else ():
        if attributes.keys() != _PLAIN:
            with under("squares", str(node)):
                if (effect := read_effect(attributes, parameters)) and attributes["kind"] != "goal":
                    effects[node] = effect
    if rules.chain_slides:
        # To go on sliding is to land again on the square where the last slide ended.
        slides = board.edges_of_kind("slide")
        ends = {slide.target for slide in slides}
        effects |= {slide.source: Effect(to=slide.source) for slide in slides if slide.source in ends}
    return effects


def _source(board: Board, square: Node, effect: Effect, decks: dict[str, Randomizer]) -> Randomizer:
    path = ("squares", str(square), "effect") if "effect" in board.nodes[square] else ("board", "slides")
    if effect.draw is None:
        return certain(f"the effect of square {square}", path, effect)
    if effect.draw not in decks:
        error = unknown("deck", effect.draw, decks)
        raise LudographError(f"square {square} draws from an {error.message}", path)
    return decks[effect.draw]
