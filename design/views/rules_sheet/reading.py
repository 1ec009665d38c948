"""A track or map as the rule book reads it: its names, and what can arise in it."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic, TypeVar

from ludograph.boards.board import Board, Edge, Node
from ludograph.boards.support.errors import KeyPath
from ludograph.design.views.prose.grammar import series
from ludograph.design.views.prose.places import bridge_marks
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.rules_sheet.wording import dice_named, grouped, runs
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.words import squares
from ludograph.rules.game import Game
from ludograph.rules.language.terms import Call, Constant, Repeat, Term, Total, parts
from ludograph.rules.map.game import MapGame
from ludograph.rules.rewrites import weight
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.paths import path_of, seen_from
from ludograph.rules.track.schema import Effect, Meeting, OrderTable

Played = TypeVar("Played", TrackGame, MapGame)


class Reading(Generic[Played]):
    noun: str  # for its places
    book: Rulebook | None  # a lone pawn needs none, and its board may be too large for one

    def __init__(self, game: Played) -> None:
        self.game: Played = game
        self.speaker, self.players = speaker_of(game), game.players
        self.place = self.speaker.place
        self.arranged = game.arrangement.parts if game.arrangement else {}  # the keywords of `Game.start`

    @property
    def most_players(self) -> int:
        return (self.game.file.rules.for_players or [self.players])[-1]

    @cached_property
    def _terms(self) -> list[tuple[KeyPath, object]]:
        """All that the rules of play are made of, each with the keys of its rule."""
        rules = (rule for rule in (self.book.routines.rules if self.book else ()) if _is_of_play(rule.place.path))
        kinds = Call | Total | Repeat
        return [(rule.place.path, term) for rule in rules for term in parts(rule.body) if isinstance(term, kinds)]

    def calls(self, *words: Callable[..., Any]) -> list[tuple[KeyPath, Call]]:
        return [(path, term) for path, term in self._terms if isinstance(term, Call) and term.word.kernel in words]

    def uses(self, *words: Callable[..., Any]) -> bool:
        return bool(self.book and self.book.routines.uses(*words) and self.calls(*words))

    def heeds_order_of(self, kind: str) -> bool:
        """Whether a rule takes the first of such things, or goes through them one by one."""
        firsts = (term.type for _, term in self._terms if isinstance(term, Total) and term.how == "first")
        loops = (each.type for _, term in self._terms if isinstance(term, Repeat) for each in term.variables)
        return kind in firsts or kind in loops

    def dice(self, written: object) -> str:
        return dice_named(written, self.game.parameters)

    def places(self, nodes: Iterable[Node]) -> str:
        return series(runs(map(self.place, nodes)))


class MapReading(Reading[MapGame]):
    noun = "site"
    book: Rulebook

    def __init__(self, game: MapGame) -> None:
        super().__init__(game)
        self.file, self.rules, self.book, self.atlas = game.file, game.file.rules, game.rulebook, game.atlas
        names = game.file.board.layer_names
        self.layers = [names[at] if at < len(names) else f"layer {at}" for at in range(self.atlas.layers)]
        self._marks = bridge_marks(self.atlas)

    @property
    def can_be_stuck(self) -> bool:
        """Unless some action is always legal."""
        return not any(
            action.model_dump(exclude_defaults=True).keys() <= {"about", "dice", "do", "then", "wins"}
            for action in self.file.actions.values()
        ) or bool(self.rules.action_points and self.rules.before_turn)

    def bridge(self, number: int, lane: Edge | None = None) -> str:
        """An arrow is that of the lane."""
        lane = lane or next(iter(self.atlas.lanes[number].values()))
        source, target = (self.atlas.board.nodes[end]["site"] for end in lane[:2])
        name, mark = _arrow(lane, self.place(source), self.place(target)), self._marks[number]
        return f"{name} ({mark})" if mark else name


class TrackReading(Reading[TrackGame]):
    noun = "square"

    def __init__(self, game: TrackGame) -> None:
        super().__init__(game)
        self.file, self.rules, self.board = game.file, game.file.rules, game.board
        self.book = None if game.walks_alone else game.rulebook
        self.roll = game.unfolded.roll if game.walks_alone else game.lowered.roll
        self.throw = "card" if self.roll.deck else "throw"
        self.tracks, self.slides = (
            [edge for edge in self.board.edges_of_kind(kind) if weight(edge)] for kind in ("track", "slide")
        )

    def places(self, nodes: Iterable[Node]) -> str:
        """'3, 5 to 9 and Chance (7, 22 and 36)'."""
        labelled = grouped((node, str(self.board.nodes[node].get("label", ""))) for node in nodes)
        named = (_with_label(label, own) if label else runs(own) for label, own in labelled.items())
        return series(name for names in named for name in names)

    def edge(self, edge: Edge) -> str:
        return _arrow(edge, *(self.places([end]) for end in edge[:2]))

    def squares(self, nodes: Iterable[Node]) -> str:
        """As `places`, but it says that a number is a square."""
        nodes = list(nodes)
        if self.board.nodes[nodes[0]].get("label"):
            return self.places(nodes)
        return f"square{'s' if len(nodes) > 1 else ''} {self.places(nodes)}"

    @cached_property
    def views(self) -> list[Board]:
        """The board as each seat walks it."""
        return [seen_from(self.board, path) for path in self.paths] if self.file.board.paths else [self.board]

    @property
    def paths(self) -> list[int]:
        """The number of each seat's."""
        return [path_of(seat, self.players, len(self.file.board.paths)) for seat in range(1, self.players + 1)]

    @cached_property
    def starts(self) -> list[Node]:
        return [view.nodes_of_kind("start")[0] for view in self.views]

    @cached_property
    def goals(self) -> list[Node]:
        return [*dict.fromkeys(goal for view in self.views for goal in view.nodes_of_kind("goal"))]

    @cached_property
    def homes(self) -> list[Node]:
        """Other than goals."""
        return [node for node, data in self.board.nodes_with("home").items() if data["home"] and node not in self.goals]

    @cached_property
    def chained(self) -> set[Node]:
        """The squares where one slide ends and another starts."""
        return {slide.source for slide in self.slides} & {slide.target for slide in self.slides}

    @cached_property
    def effects(self) -> dict[Node, Effect]:
        """Those that a pawn can meet. A slide takes it past the effect of the square that it starts on."""
        sliding = {slide.source for slide in self.slides if slide.attributes.keys().isdisjoint(["when", "paths"])}
        sliding -= {slide.target for slide in self.slides}
        missed = sliding | self.chained if self.rules.chain_slides else sliding
        return {node: effect for node, effect in self.game.effects.items() if node not in missed}

    @cached_property
    def later_orders(self) -> list[OrderTable]:
        """Those of squares, of cards that are not the roll, and of actions."""
        decks = (deck for name, deck in self.file.decks.items() if name != self.roll.deck)
        cards = (card for deck in decks for card in deck.cards.values() if card.count)
        return [*self.effects.values(), *cards, *self.file.actions.values(), self.rules.again_penalty]

    @cached_property
    def orders(self) -> list[OrderTable]:
        return [*self.later_orders, *(outcome.order for outcome in self.roll.outcomes)]

    @property
    def holds_pawns(self) -> bool:
        return any(effect.hold or effect.trap for effect in self.effects.values())

    @property
    def has_square_rules(self) -> bool:
        return bool(self.effects) or "passing" in self.board.node_keys

    @property
    def has_ordered_moves(self) -> bool:
        """Whether anything but the throw moves a pawn."""
        ordered = any(order.moves or getattr(order, "repeat", False) for order in self.later_orders)
        return ordered or self.uses(*squares.ADVANCING, *squares.SENDING)

    @property
    def walks_backwards(self) -> bool:
        if any((order.move or 0) < 0 for order in self.orders):
            return True
        steps = (call.arguments[-2] for _, call in self.calls(*squares.ADVANCING))
        return not all(map(self._is_never_negative, steps))

    def _is_never_negative(self, steps: Term) -> bool:
        """As far as is plain: it is a number, or an attribute that is nowhere below 0."""
        if isinstance(steps, Constant):
            return bool(steps.value >= 0)
        assert self.book
        if not (isinstance(steps, Call) and steps.word in self.book.lexicon.attributes):
            return False
        holders = [*self.board.nodes.values(), *(card.attributes for card in self.book.cards.printed)]
        return not any(isinstance(value, int) and value < 0 for data in holders for value in data.values())

    @cached_property
    def meetings(self) -> dict[Node, str]:
        """What happens where a rival stands, on each square on which two players' pawns can meet."""
        if self.most_players == 1 or (self.rules.meet == "share" and "meet" not in self.board.node_keys):
            return {}
        walkers = Counter(node for view in self.views for node in squares_on(view))
        is_shared = not self.file.board.paths or self.most_players > self.players
        can_jump = any(order.to is not None for order in self.orders) or self.uses(*squares.SENDING)
        found: dict[Node, str] = {}
        for node, data in self.board.nodes.items():
            own = self.meeting_on(node)
            if data["kind"] in ("start", "goal") and (data["kind"], own.meet) != ("start", "undo"):
                continue
            if is_shared or walkers[node] > 1 or can_jump:
                found[node] = "share" if own.safe else own.meet or self.rules.meet
        return found

    def meeting_on(self, node: Node) -> Meeting:
        data = self.board.nodes[node]
        return Meeting.read({key: data[key] for key in Meeting.model_fields if key in data}, self.game.parameters)


def _is_of_play(path: KeyPath) -> bool:
    return path[:1] not in (("strategies",), ("metrics",)) and path[:2] != ("rules", "standing")


def squares_on(view: Board) -> set[Node]:
    return {end for edge in view.edges for end in edge[:2]}


def _with_label(label: str, nodes: list[Node]) -> list[str]:
    is_same = [str(node).lower() for node in nodes] == [label.lower()]
    return [label if is_same else f"{label} ({series(runs(nodes))})"]


def _arrow(edge: Edge, source: str, target: str) -> str:
    """No line breaks at the arrow."""
    return "\u00a0".join([source, "\u2013" if edge.two_way else "\u2192", target])


AnyReading = TrackReading | MapReading


def reading_of(game: Game) -> AnyReading:
    assert isinstance(game, TrackGame | MapGame)
    return TrackReading(game) if isinstance(game, TrackGame) else MapReading(game)
