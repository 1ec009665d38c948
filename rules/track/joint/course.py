"""A track game's rules and routes, checked: everything that both joint engines need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from ludograph.boards.board import Attributes, Edge, Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown, under, unknown
from ludograph.rules.chance import extremes
from ludograph.rules.play import vocabulary as common
from ludograph.rules.play.bounds import Bounds
from ludograph.rules.play.endings import read_verdicts
from ludograph.rules.play.language import Language, read_definitions
from ludograph.rules.play.statements import Context
from ludograph.rules.play.terms import FLAG, Routine, words_in
from ludograph.rules.rewrites import weight
from ludograph.rules.track.build import path_of_edge
from ludograph.rules.track.joint import records as r
from ludograph.rules.track.joint.routes import Trail, Walker
from ludograph.rules.track.joint.words import FACTS, SQUARE, TrackWords
from ludograph.rules.track.outcomes import Outcome, Randomizer, read_decks, read_roll
from ludograph.rules.track.paths import path_of, seen_from
from ludograph.rules.track.schema import Effect, Meeting, Order
from ludograph.rules.track.unfolding import read_effects

if TYPE_CHECKING:
    from ludograph.rules.track.game import TrackGame


class Deed(NamedTuple):
    """What a throw, a card or a square has a pawn do."""

    walk: int = -1  # its place in Course.walks
    lose_turns: int = 0
    stops: bool = False
    again: bool = False
    when: Routine | None = None
    do: Routine | None = None


class Face(NamedTuple):
    """An outcome of the dice or of a deck."""

    name: str
    chance: Fraction
    copies: int  # in a real deck
    facts: dict[str, Any]
    played: Deed
    entering: Deed  # for a pawn on the start
    repeated: tuple[Deed, Deed]  # forwards and backwards
    earns: bool
    busts: bool


class Pack(NamedTuple):
    """Dice or a deck."""

    faces: list[Face]
    real: bool


class Square(NamedTuple):
    meet: int = r.SHARE
    capacity: int = 0  # for one player's pawns; 0 is no limit
    effect: Deed | None = None
    deck: int | None = None  # its place in Course.packs
    trap: bool = False
    repeat: bool = False
    freeing: list[bool] | None = None  # by face of the roll, if it holds a pawn
    tries: int = 0
    freed_again: bool = False


class Route(NamedTuple):
    end: int  # after any slide; 0 if the move cannot be made
    chance: Fraction
    backwards: bool
    tests: list[tuple[Routine, int, bool]]  # each with its square, and the answer that opens the route
    deeds: list[tuple[Routine, int]]
    passed: list[int]  # the end too


Way = list[Route]  # a player chooses among ways, and chance among the open routes of one


class Path(NamedTuple):
    """Each list is by square, with a blank for square 0."""

    start: int
    ways: list[list[list[Way]]]  # by walk
    to_go: list[int]
    home: list[bool]
    on_path: list[bool]
    ahead: list[int]
    behind: list[int]


NOTHING = Deed()
NO_THROW = Face(
    "",
    Fraction(0),
    0,
    {"roll": 0, "double": False, "card": "", "high": 0, "low": 0},
    NOTHING,
    NOTHING,
    (NOTHING, NOTHING),
    False,
    False,
)


class Course:
    def __init__(self, game: TrackGame) -> None:
        self._game, self._board, self.rules = game, game.board, game.file.rules
        file, rules, parameters = game.file, self.rules, game.parameters
        limits.within(rules.players, limits.SEATS, "players whose pawns meet or choose")
        self.words = TrackWords(file, self._board)
        vocabulary = self.words.vocabulary
        taken = ["me", "square", *vocabulary.names, *vocabulary.functions, *parameters]
        language = Language(vocabulary, parameters, read_definitions(file.define, taken))
        self._here, self._routines = Context(language, {"square": SQUARE}), dict[tuple[str, str], Routine]()
        self.verdicts = read_verdicts(Context(language), file.endings, rules)
        self.each_turn = Context(language).block((rules.each_turn, ("rules", "each_turn"))) if rules.each_turn else None
        self.walks: list[tuple[Order, KeyPath]] = []

        decks = read_decks(file.decks)
        self.effects, self.roll = read_effects(self._board, rules, parameters), read_roll(rules.roll, decks, parameters)
        self._sources = list(
            dict.fromkeys([self.roll, *(decks[each.draw] for each in self.effects.values() if each.draw in decks)])
        )
        self.squares = [Square(), *(self._square(node, data, decks) for node, data in self._board.nodes.items())]
        for edge in self._board.edges:
            self._of_edge(edge)
        self.packs = [self._pack(source) for source in self._sources]
        limited = rules.again_limit and any(face.earns for face in self.packs[0].faces)
        self.penalty = self._deed(rules.again_penalty, ("rules", "again_penalty")) if limited else NOTHING
        if words_in(self.routines) & {FACTS["high"], FACTS["low"]}:
            self._tell_dice_apart()

        count = len(file.board.paths)
        self.path_count = count or 1
        numbers = [path_of(seat, rules.players, count) if count else 1 for seat in range(1, rules.players + 1)]
        paths = {number: self.path(number) for number in dict.fromkeys(numbers)}
        self.paths = dict(enumerate((paths[number] for number in numbers), 1))  # by seat
        self.counts: dict[tuple[str, Any], Any] = {}
        for name, counter in file.counters.items():
            with under("counters", name):
                for seat in range(1, rules.players + 1) if counter.of == "player" else [0]:
                    self.counts[name, seat] = counter.number(counter.written_start(seat), parameters)
        self.bounds = Bounds({"players": rules.players, "pawns": rules.pawns})
        for routine in self.routines:
            self.bounds.check(routine)
        self.unused_definitions = [name for name in language.definitions if name not in language.used]
        # Where time passing can change anything, nobody is stuck for good.
        timed = rules.rounds or self.each_turn or words_in(self.routines) & {common.TURNS, common.ROUND}
        thrown = [face.played for face in self.packs[0].faces]
        self.may_deadlock = not (timed or any(deed.do for deed in thrown))

    @property
    def has_goal(self) -> bool:
        return any(any(path.home) for path in self.paths.values())

    @property
    def routines(self) -> list[Routine]:
        return [*self._routines.values(), *self.verdicts.routines(), *filter(None, [self.each_turn])]

    def _number(self, square: Node | None) -> int:
        return 0 if square is None else self._board.index[square] + 1

    def _routine(self, key: str, text: object, path: KeyPath) -> Routine | None:
        """`when` is a condition, and any other key has statements. Like texts are one routine."""
        if text in (None, ""):
            return None
        if not isinstance(text, str):
            raise LudographError(f"{key} is {shown(text)}; write a rule in quotes.", (*path, key))
        if (key, text) not in self._routines:
            here = self._here
            self._routines[key, text] = (
                here.value(text, FLAG, *path, key) if key == "when" else here.block((text, (*path, key)))
            )
        return self._routines[key, text]

    def _deed(self, action: Order, path: KeyPath) -> Deed:
        walks = [(each.move, each.to, each.next, each.nth) for each in (*(walk for walk, _ in self.walks), action)]
        if (walk := walks.index(walks[-1]) if action.moves else -1) == len(self.walks):
            self.walks.append((action, path))
        when, do = self._routine("when", action.when, path), self._routine("do", action.do, path)
        return Deed(walk, action.lose_turns, action.stops, action.again, when, do)

    def _square(self, node: Node, data: Attributes, decks: dict[str, Randomizer]) -> Square:
        rules = self.rules
        path: KeyPath = ("squares", str(data.get("site", node)))
        with under(*path):
            own = Meeting.read({key: data[key] for key in Meeting.model_fields if key in data}, self._game.parameters)
        self._routine("passing", data.get("passing"), path)
        apart = data["kind"] in ("start", "goal")  # pawns wait here, and never meet
        meet = "share" if own.safe or apart else own.meet or rules.meet
        square = Square(r.MEETINGS.index(meet), own.capacity or (0 if apart else rules.capacity or 0))
        effect: Effect | None = self.effects.get(node)
        if effect is None:
            return square
        path = (*path, "effect")
        if effect.draw is not None and effect.draw not in decks:
            raise unknown("deck", effect.draw, decks, path)
        deck = None if effect.draw is None else self._sources.index(decks[effect.draw])
        square = square._replace(effect=self._deed(effect, path), deck=deck, trap=effect.trap, repeat=effect.repeat)
        if effect.hold is None and not effect.trap:
            return square
        with under(*path, "hold", "until"):
            freeing = self._sources[0].meeting(effect.hold.until if effect.hold else False, self._game.parameters)
        return square._replace(
            freeing=freeing,
            tries=(effect.hold and effect.hold.tries) or 0,
            freed_again=bool(effect.hold and effect.hold.again),
        )

    def _pack(self, source: Randomizer) -> Pack:
        def meeting(key: str) -> list[bool]:
            with under("rules", key):
                return source.meeting(
                    getattr(self.rules, key) if source is self._sources[0] else None, self._game.parameters
                )

        counts = source.pile or [0] * len(source.outcomes)
        each = zip(source.outcomes, counts, meeting("enter"), meeting("again"), meeting("bust"), strict=True)
        return Pack([self._face(*facts) for facts in each], bool(source.pile))

    def _face(self, outcome: Outcome, count: int, enters: bool, earns: bool, busts: bool) -> Face:
        played, total = self._deed(outcome.action, outcome.path), outcome.facts["roll"] or 0
        if self.rules.enter is None or (enters and self.rules.enter_by == "roll"):
            entering = played
        else:
            entering = self._deed(Order(move=int(enters)), outcome.path)
        repeats = any(square.repeat for square in self.squares)
        forwards, backwards = (self._deed(Order(move=sign * abs(total) * repeats), outcome.path) for sign in (1, -1))
        card, double = outcome.facts["card"], outcome.facts["double"]
        facts = {"roll": total, "double": double, "card": card or "", "high": total, "low": total}
        name = f"card {card}" if card is not None else f"roll {total}" + " (double)" * double
        return Face(name, outcome.chance, count, facts, played, entering, (forwards, backwards), earns, busts)

    def _tell_dice_apart(self) -> None:
        """Split each throw by its highest and lowest die."""
        with under("rules", "roll"):
            found = extremes(self.rules.roll)
        if found:
            old = {(face.facts["roll"], face.facts["double"]): at for at, face in enumerate(self.packs[0].faces)}
            order, faces = [old[throw] for throw, _, _ in found], self.packs[0].faces
            split = (
                faces[at]._replace(
                    name=f"roll {throw.total} ({high} and {low})",
                    chance=chance,
                    facts={**faces[at].facts, "high": high, "low": low},
                )
                for at, ((throw, high, low), chance) in zip(order, found.items(), strict=True)
            )
            self.packs[0] = Pack(list(split), real=False)
            self.squares = [
                each._replace(freeing=each.freeing and [each.freeing[at] for at in order]) for each in self.squares
            ]

    def _of_edge(self, edge: Edge) -> tuple[Routine | None, Routine | None]:
        """Its condition, and what crossing it does."""
        if "when" not in edge.attributes and "do" not in edge.attributes:
            return None, None
        path = path_of_edge(edge, self._game.file)
        return self._routine("when", edge.attributes.get("when"), path), self._routine(
            "do", edge.attributes.get("do"), path
        )

    def path(self, number: int) -> Path:
        board = seen_from(self._board, number)
        walker = Walker(board, self.rules.finish)
        if board.nodes[walker.start].get("home") is True:
            problem = f"pawns are home before they move, as their start {walker.start} has home = true; remove that."
            raise LudographError(problem, ("squares", str(walker.start), "home"))
        reach = nx.node_connected_component(board.graph.to_undirected(as_view=True), walker.start)
        jumps = any(action.to is not None for action, _ in self.walks)
        ways = []
        for action, path in self.walks:
            with under(*path):
                ways.append(
                    [
                        [],
                        *(
                            list(self._ways(walker, node, action)) if jumps or node in reach else []
                            for node in board.nodes
                        ),
                    ]
                )
        tracks = nx.DiGraph((edge.target, edge.source) for edges in walker.ahead.values() for edge in edges)
        tracks.add_nodes_from(board.nodes)
        to_go: dict[Node, Any] = nx.multi_source_dijkstra_path_length(tracks, walker.goals) if walker.goals else {}
        if walker.start in to_go and self.rules.enter is not None:  # waiting to enter costs the throws that it takes
            faces = self.packs[0].faces
            entering = sum(face.chance for face in faces if face.entering.walk >= 0) or 1
            to_go[walker.start] += int(sum(face.chance * abs(face.facts["roll"]) for face in faces) / entering)
        far = max(to_go.values(), default=-1) + 1

        def first(edges: Sequence[Edge]) -> int:
            return self._number(edges[0].target if edges else None)

        return Path(
            start=self._number(walker.start),
            ways=ways,
            to_go=[0, *(to_go.get(node, far) for node in board.nodes)],
            home=[False, *(data["kind"] == "goal" or data.get("home") is True for data in board.nodes.values())],
            on_path=[False, *(node in reach for node in board.nodes)],
            ahead=[0, *(first(walker.ahead[node] * (node not in walker.goals)) for node in board.nodes)],
            behind=[0, *(first(walker.behind[node] * (node != walker.wall)) for node in board.nodes)],
        )

    def _ways(self, walker: Walker, square: Node, action: Order) -> Iterator[Way]:
        ways = [list(self._routes(walker, trail)) for trail in walker.trails(square, action)]
        if self.rules.forks == "random":
            ways = [[route for way in ways for route in way]]
        return (way for way in ways if any(route.end for route in way))

    def _routes(self, walker: Walker, trail: Trail) -> Iterator[Route]:
        """The trail with each slide that may follow it, and with none if all may be shut."""
        slides = [] if trail.end is None else walker.slides[trail.end]
        conditions = [(self._of_edge(slide)[0], self._number(slide.target)) for slide in slides]
        for slide in [*slides, *[None] * all(when for when, _ in conditions)]:
            edges = [*trail.edges, *filter(None, [slide])]
            tests = [(when, self._number(edge.target), True) for edge in edges if (when := self._of_edge(edge)[0])]
            tests += [(when, square, False) for when, square in conditions if when and slide is None]
            deeds = []
            for edge in edges:
                passing = edge is not slide and self._board.nodes[edge.target].get("passing")
                both = (self._of_edge(edge)[1], self._routine("passing", passing or None, ()))
                deeds += [(routine, self._number(edge.target)) for routine in both if routine]
            end = self._number(slide.target if slide else trail.end)
            chance = trail.chance * (weight(slide) / sum(map(weight, slides)) if slide else 1)
            yield Route(
                end, chance, trail.backwards, tests, deeds, [*(self._number(edge.target) for edge in trail.edges), end]
            )
