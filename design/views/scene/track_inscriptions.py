"""What a printed track says on its squares and edges."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ludograph.boards.board import Attributes, Edge, Node
from ludograph.boards.support.errors import called, counted, listing
from ludograph.design.views.prose.speaker import On, speaker_of
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.inscriptions import Inscriber, Inscriptions, Line, Term, title
from ludograph.design.views.scene.tracks import Scene
from ludograph.rules.rewrites import weight
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.paths import path_of
from ludograph.rules.track.schema import EDGE_RULES, SQUARE_RULES, Meeting

_OF_SQUARES = {*SQUARE_RULES, "kind", "site", "layer", "pos", "label", "color", "paths", "start_of", "goal_of"}
_OF_EDGES = {*EDGE_RULES, "kind", "label", "color"}
_MOST_LETTERS = 130  # of a rule that has no short form, on the board
_MEETINGS = {
    "share": ("safe", "you share the square, and nothing happens"),
    "capture": ("capture", "they go back to their start"),
    "swap": ("swap", "they go to where you stood at the throw, or to their start if that is not on their path"),
    "block": ("blocked by a rival", "the move cannot be made"),
    "undo": ("undone by a rival", "and the whole throw ends there too, the throw is undone"),
    "back": ("rival here: go back", "you go back to the first free square, or with none to where you stood"),
    "skip": ("rival here: go on", "you go on to the first free square, or with none to where you stood"),
}


class TrackInscriber(Inscriber):
    def __init__(self, game: TrackGame) -> None:
        super().__init__(game)
        self._track, self._speaker = game, speaker_of(game)
        self._paths = [*range(1, len(game.file.board.paths) + 1)]
        self._walker = "seat" if len(self._paths) == game.players else "path"
        self._leaving: defaultdict[tuple[str, Node], list[Edge]] = defaultdict(list)
        self._walkers: defaultdict[Node, set[int]] = defaultdict(set)
        for edge in game.board.edges:
            self._leaving[edge.kind, edge.source].append(edge)
            for end in edge[:2] if edge.kind == "track" else ():
                self._walkers[end] |= self._paths_of(edge)

    def inscribe(self, scene: Scene) -> Inscriptions:
        board = self._track.board
        places = {str(node): self._square(node, data) for node, data in board.nodes.items()}
        walked = {key: board.edges[serial] for key, serial in scene["ids"].items()}
        edges = {key: [*self._edge(edge)] for key, edge in walked.items() if edge.kind != "slide" or not weight(edge)}
        return Inscriptions(places, {}, edges, [*self._seatings(), *self._remarks()])

    def _square(self, node: Node, data: Attributes) -> list[Line]:
        ends, label = [*self._ends(data)], str(data.get("label", ""))
        heading = title(str(node), "" if label in map(str, ends) else label)
        rules = [*self._landing(node, data), *self._meeting(data), *self._ways(node)]
        colors = self.colors(data, "square", is_bare=not (label or ends or SQUARE_RULES & data.keys()))
        own = [] if ends else [*self._own_path(node)]
        return [*heading, *ends, *own, *colors, *self.facts(data, "square", _OF_SQUARES, ["square"]), *rules]

    def _ends(self, data: Attributes) -> Iterator[Line]:
        for kind, meaning in (("start", "Pawns begin here"), ("goal", "Pawns finish here")):
            paths = [*(data.get("paths", self._paths) if data["kind"] == kind else ()), *data.get(f"{kind}_of", ())]
            if paths and {*paths} != {*self._paths}:
                term = Term(f"{kind} of", f"{meaning}, if they are of that {self._walker}.")
                yield Line(self._who(paths), "label", term, kind.capitalize(), self._color(paths))
            elif data["kind"] == kind:
                yield Line(kind.capitalize(), "label", Term(kind, f"{meaning}."))

    def _own_path(self, node: Node) -> Iterator[Line]:
        if (paths := self._walkers[node]) and paths != {*self._paths}:
            term = Term("own path", "Whose pawns walk over this square.")
            yield Line(self._who(paths), "fact", term, color=self._color(paths))

    def _landing(self, node: Node, data: Attributes) -> Iterator[Line]:
        slides = [*filter(weight, self._leaving["slide", node])]
        for slide in slides:
            yield from self._slide(slide, slides, has_effect="effect" in data)
        if effect := data.get("effect"):
            yield from self._rule(effect, "land" if data.get("passing") else "", "When you land here:")
        if rule := data.get("passing"):
            yield from self._rule({"do": rule}, "pass", "Whenever you walk onto this square, to stop or not:")

    def _slide(self, slide: Edge, slides: Sequence[Edge], *, has_effect: bool) -> Iterator[Line]:
        """All about it stands on its square, as it may never come into the open."""
        is_sure = len(slides) == 1 and not {"when", "paths"} & slide.attributes.keys()
        meaning = f"If you land here{'' if is_sure else ' and take this slide'}, go at once to that square."
        if has_effect:
            meaning += " The effect of this one then does not apply."
        if self._leaving["slide", slide.target]:
            meaning += f" {'Take' if self._track.file.rules.chain_slides else 'Do not take'} the slide from there."
        yield Line(f"slide to {slide.target}", "rule", Term(meaning, meaning), str(slide.attributes.get("label", "")))
        yield from self._odds(slide, slides)
        yield from (line._replace(lead=self._to(slide)) for line in self._rules_of(slide))

    def _rule(self, table: Any, lead: str, when: str, on: On = "square") -> Iterator[Line]:
        if (brief := self._speaker.brief(table, on)) != "":
            steps = self._speaker.order(table, on)
            text = brief or self._speaker.summary(table, on)
            yield Line(
                text if brief or len(text) <= _MOST_LETTERS else "", "rule", Term(f"{when} {steps}", when, steps), lead
            )

    def _meeting(self, data: Attributes) -> Iterator[Line]:
        given = {key: data[key] for key in Meeting.model_fields if key in data}
        own = Meeting.read(given, self._track.parameters) if given else None
        if own is None:
            return
        if meet := "share" if own.safe else own.meet:
            text, outcome = _MEETINGS[meet]
            joint = " " if outcome.startswith("and") else ", "
            yield Line(text, "rule", Term(text, f"If your move ends here where rivals stand{joint}{outcome}."))
        if own.capacity:
            term = Term("capacity", "The square takes no more than so many pawns of each player.")
            yield Line(f"room for {own.capacity}", "rule", term)
        if own.home:
            yield Line("home", "rule", Term("home", "A pawn here counts as home, as if it were on the goal."))

    def _ways(self, node: Node) -> Iterator[Line]:
        """At a fork: who goes which way, and by what odds."""
        ways = self._leaving["track", node]
        for way in ways:
            if self._paths_of(way) != self._walkers[node]:
                term = Term("way of", "Whose pawns walk on from here to that square.")
                yield Line(self._who(self._paths_of(way)), "rule", term, self._to(way))
            if self._track.file.rules.forks == "random":
                yield from self._odds(way, ways)

    def _odds(self, edge: Edge, others: Sequence[Edge]) -> Iterator[Line]:
        rivals = [each for each in others if not self._paths or self._paths_of(each) & self._paths_of(edge)]
        if len(rivals := [*filter(weight, rivals)]) < 2 or not weight(edge):
            return
        if any("when" in each.attributes or self._paths_of(each) != self._paths_of(edge) for each in rivals):
            term = Term("weight", "Chance picks among the ways that are open to you, in proportion to their weights.")
            yield Line(f"weight {weight(edge)}", "rule", term, self._to(edge))
        else:
            term = Term("chance", "You do not choose: a pawn goes on to that square with this chance.")
            yield Line(f"chance {weight(edge) / sum(map(weight, rivals))}", "rule", term, self._to(edge))

    def _edge(self, edge: Edge) -> Iterator[Line]:
        if len(twins := self._twins(edge)) > 1:
            term = Term("twins", "Several ways join these two squares, and are drawn as one. Each has its own rules.")
            yield Line(f"way {twins.index(edge) + 1} of {len(twins)}", "fact", term)
        if label := str(edge.attributes.get("label", "")):
            yield Line(label, "label")
        yield from self._rules_of(edge)

    def _rules_of(self, edge: Edge) -> Iterator[Line]:
        data, noun = edge.attributes, "way" if edge.kind == "track" else edge.kind
        if edge.kind != "track" and self._paths_of(edge) != {*self._paths}:
            term = Term(f"{noun} of", f"Only pawns of that {self._walker} take this {noun}.")
            yield Line(self._who(self._paths_of(edge)), "rule", term)
        if rules := {key: data[key] for key in ("when", "do") if key in data}:
            yield from self._rule(rules, "", f"On this {noun}:", "edge")
        if edge.kind != "bridge" and not weight(edge):
            yield Line("never taken", "rule", Term("no weight", "Its weight is 0, so play as if it were not there."))
        if data.get("back") is False:
            yield Line("no way back", "rule", Term("back", "A pawn that walks backwards cannot take this way."))
        yield from self.colors(data, noun, is_bare=False)
        yield from self.facts(data, noun, _OF_EDGES, ())

    def _remarks(self) -> Iterator[str]:
        ways = {edge[:2] for edge in self._track.board.edges_of_kind("track") if edge.source != edge.target}
        if any(way[::-1] in ways for way in ways):
            yield "Where two arrows cross each other, a way leads in each direction."
        if self._has_ornaments or any(each.color for each in self._track.file.layout.scenery):
            yield "A colour whose name is not written makes no difference."

    def _seatings(self) -> Iterator[str]:
        """Which seat takes which path, for each number of players at which their numbers differ."""
        game, count = self._track, len(self._paths)
        least, most = game.file.rules.for_players or (game.players, game.players)
        for players in range(least, min(most, count) + 1):
            taken = [path_of(seat, players, count) for seat in range(1, players + 1)]
            if self._walker == "path" or taken != [*range(1, players + 1)]:
                each = (f"seat {seat} takes {self._mark(path)}" for seat, path in enumerate(taken, 1))
                yield f"With {counted(players, 'player')}, {listing(each)}."

    def _to(self, edge: Edge) -> str:
        twins = self._twins(edge)
        way = f" by way {twins.index(edge) + 1}" if len(twins) > 1 else ""
        return f"{'slide ' if edge.kind == 'slide' else ''}to {edge.target}{way}"

    def _twins(self, edge: Edge) -> list[Edge]:
        return [each for each in self._leaving[edge.kind, edge.source] if each.target == edge.target]

    def _mark(self, path: int) -> str:
        return f"path {path}" if self._walker == "path" else f"the path marked \u201cseat {path}\u201d"

    def _paths_of(self, edge: Edge) -> set[int]:
        return {*edge.attributes.get("paths", self._paths)} & {*self._paths}

    def _who(self, paths: Collection[int]) -> str:
        if len(others := {*self._paths} - {*paths}) == 1 < len(paths):
            return f"all but {called(self._walker, others)}"
        return called(self._walker, sorted(paths)) if paths else "nobody"

    def _color(self, paths: Iterable[int]) -> str:
        """That of the seat, if they are one path that is in use."""
        players = self._track.players
        seats: Mapping[int, int] = {path_of(seat, players, len(self._paths)): seat for seat in range(1, players + 1)}
        first, *others = paths
        return "" if others else seat_color(seats.get(first, 0))
