"""From a map game's file and board to the engine's records."""

import math
from collections import Counter
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under
from ludograph.rules.chance import ThrowReader
from ludograph.rules.engine.lexicon import Accessor, Columns, Lexicon
from ludograph.rules.engine.moves import MOST_THINGS
from ludograph.rules.engine.records import MISSING, Bridge, Pawn, Site, Slot
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.turns import IF_STUCK
from ludograph.rules.engine.words import paths, pawns, pieces, places, players, rewrites, sites
from ludograph.rules.expressions import Scope, exact, whole
from ludograph.rules.jit.image import ANY, SETTLED, varying
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import words_in
from ludograph.rules.language.vocabulary import as_word
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.parts import Parts
from ludograph.rules.map.passing import count_pass
from ludograph.rules.map.schema import MapFile

_RESERVED = """
    sites slots bridges crossings lanes layers nowhere site again reach connected distance
    place move remove clear discard delete direct claim add contract player.supply player.aside
    site.slots site.bridges site.exits site.neighbours site.degree site.isolated
    slot.owner slot.height slot.empty slot.site slot.layer
    bridge.source bridge.target bridge.reverse bridge.lanes bridge.open bridge.standing bridge.owner
    lane.source lane.target lane.reverse lane.bridge lane.layer lane.open lane.standing lane.owner
"""
_BOOKKEEPING = ("kind", "pos", "layers", "only_if")
_PATIENCE = 100  # the rounds to look ahead before a game has stalled, where time alone can allow a move
_HEAVIEST = 2**53


class LoweredMap:
    def __init__(self, file: MapFile, atlas: Atlas, parameters: Scope) -> None:
        if not file.actions:
            raise LudographError("the game has no action; add one, such as [actions.place].", ("actions",))
        if file.rules.first > file.rules.players:
            raise LudographError(f"there is no seat {file.rules.first} to go first; lower it.", ("rules", "first"))
        self._file, self._atlas, self._parameters = file, atlas, parameters
        self._check_size(len(atlas.ends))
        self.parts = Parts(atlas)
        self._lexicon = lexicon = self._words()
        self.book = book = Rulebook(file, lexicon, lexicon.language(), ThrowReader(parameters))
        state = book.state
        state.seat, state.roll = file.rules.first, book.dice(file.rules.roll, "rules", "roll")
        book.read_rules()
        book.read_dice()
        self._add_turns()
        spares = self._add_spares()
        self._add_pieces()
        self._add_pawns()
        self._add_values()
        self._add_lists()
        bridges = len(self.parts.bridges)
        degree = max(Counter(site for ends in atlas.ends for site in ends).values(), default=0) + spares
        sizes = {"layers": atlas.layers, "sites": len(atlas.sites), "slots": len(atlas.slots), "bridges": bridges}
        sizes |= {"crossings": 2 * bridges, "pawns": file.pieces.pawns}
        book.close(sizes | {"degree": bridges if self._merges else degree}, pauses=False)

    def board_order(self, slot: Slot) -> int:
        return self._atlas.board.index[slot.name]

    @property
    def _merges(self) -> bool:
        return self.book.changes(Slot.field("present"))

    def _check_size(self, bridges: int) -> None:
        ways = 2 * bridges * (self._atlas.layers + 1)
        limits.within(2 * len(self._atlas.slots) + ways, MOST_THINGS, "parts to play on", "use fewer bridges or layers")

    def _words(self) -> Lexicon:
        file, board = self._file, self._atlas.board
        words = [sites.word, paths.word, pieces.word, rewrites.word, *([pawns.word] if file.pieces.pawns else [])]
        lexicon = Lexicon(file, self._parameters, words, _RESERVED, {"site": self.parts.sites})
        hints = lexicon.vocabulary.hints
        if self._atlas.layers == 1:
            lexicon.vocabulary.conversions["site", "slot"] = as_word(sites.home_slot)
        for name in ("owner", "height", "empty"):
            hints["site", name] = "asks of a site, which has a slot in each layer; pick one, as in site[0], or loop."
        for owner, name in (("player", "pawn"), ("player", "pawns"), ("site", "pawns")):
            hints[owner, name] = "asks about pawns, and the game has none; add pawns = 1 and a start under [pieces]."
        if file.pieces.pawns > 1:
            lexicon.withdraw("player", "pawn", places.WHICH_PAWN)
        of_slots: dict[str, Accessor] = {
            "slot": (sites.slot_value, sites.set_slot_value),
            "site": (sites.site_value, sites.set_site_value),
        }
        of_lanes: dict[str, Accessor] = {
            "lane": (sites.lane_value, sites.set_lane_value),
            "bridge": (sites.bridge_value, sites.set_bridge_value),
        }
        self.slot_columns = Columns(lexicon, file.counters, board.nodes.values(), of_slots, _BOOKKEEPING)
        self.lane_columns = Columns(lexicon, file.counters, (e.attributes for e in board.edges), of_lanes, _BOOKKEEPING)
        return lexicon

    def _add_turns(self) -> None:
        book, state, stuck = self.book, self.book.state, self._file.rules.stuck
        state.on_pass, state.if_stuck = book.built_in(count_pass), IF_STUCK.index(stuck)
        state.stuck_ending = 0 if stuck == "pass" else book.add_ending("stuck")
        opening = [*(action.moves for action in state.actions), *(phase.until for phase in state.phases)]
        asked = {word.kernel for word in words_in([routine.rule for routine in opening if routine])}
        state.patience = 0 if asked.isdisjoint([players.turns, players.round_number]) else _PATIENCE
        state.moves_in_turn = varying(0, 0, 1)  # all that matters is whether a move has been made
        state.passes, state.throw = varying(0, 0, state.players), varying(NONE, 0, None if book.faces else 0)

    def _add_spares(self) -> int:
        spares = self._file.board.spare_bridges
        spares = 2 * len(self._atlas.sites) if spares is None else spares
        self.book.state.first_spare = len(self.parts.bridges)
        if not self.book.changes(Bridge.field("home")):
            return 0
        with under("board", "spare_bridges"):
            limits.within(spares * self._atlas.layers, limits.MAP_PARTS, "spare bridges in all layers")
            self._check_size(len(self.parts.bridges) + spares)
        for _ in range(spares):
            self.parts.add_bridge()
        return spares

    def _add_pieces(self) -> None:
        state, supply, layers = self.book.state, self._file.pieces.supply, self._atlas.layers
        stacks = [self._stack(slot) for slot in self.parts.slots]
        most = ANY[1] if supply is None else supply * layers + sum(height for _, height in stacks)
        for slot, (owner, height) in zip(self.parts.slots, stacks, strict=True):
            slot.owner, slot.height = owner, varying(height, 0, most)
        state.counts_supply = supply is not None
        for seat in state.seats[1:]:
            seat.supply = [varying(limits.PLAY_NUMBER, 0, 0) if supply is None else varying(supply, 0, most)] * layers
            seat.aside = varying(0, 0, most)
        state.seats[0].aside = SETTLED

    def _stack(self, slot: Slot) -> tuple[int, int]:
        data = slot.attributes
        with under("sites", str(data["site"])):
            owner = self._lexicon.seat(data.get("owner", 0))
            height = whole(data.get("height", int(bool(data.get("owner")))), self._parameters)
            if not 0 <= height <= limits.RANGE or (height and not data.get("owner")):
                raise LudographError(
                    f"site {slot.name} has the height {height}; give it an owner, and 0 to 1,000 pieces."
                )
        return (owner, height) if owner and height else (0, 0)

    def _add_pawns(self) -> None:
        table, seats = self._file.pieces, self.book.state.seats[1:]
        if bool(table.pawns) != (table.start is not None):
            remedy = "give both, such as pawns = 1 and start = 0, or neither"
            raise LudographError(f"pawns and their start go together; {remedy}.", ("pieces",))
        starts = table.start if isinstance(table.start, list) else [table.start] * len(seats)
        with under("pieces", "start"):
            if len(starts) < len(seats):
                raise LudographError(f"there are {len(starts)} starts for {len(seats)} players; give each seat one.")
            for seat, start in zip(seats, starts if table.pawns else (), strict=False):
                place = self._atlas.sites.index(self._lexicon.site(start, " for the pawns' start").name) + 1
                seat.pawns = [
                    Pawn(place=varying(place, 1, len(self._atlas.sites)), held=SETTLED) for _ in range(table.pawns)
                ]

    def _add_values(self) -> None:
        state, columns = self.book.state, self.lane_columns
        for slot in self.parts.slots:
            slot.values = self.slot_columns.values(slot.attributes, slot.attributes, settled=not self._merges)
        weighed = self._merges and "weight" in columns.types and "weight" not in columns.counters
        state.weight_column = columns.column("weight") if weighed else -1
        weights = [exact(edge.attributes.get("weight", 1)) for edge in self._atlas.board.edges] if weighed else []
        state.unit_weight = min(math.lcm(*(weight.denominator for weight in weights)), limits.PLAY_NUMBER)
        settled = state.first_spare == len(self.parts.bridges)

        def values(attributes: Attributes, counted_from: Attributes) -> list[Any]:
            cells = columns.values(attributes, counted_from, settled=settled)
            if weighed:  # in units, as it may be a fraction
                units = round(exact(attributes.get("weight", 0)) * state.unit_weight)
                first = min(units, _HEAVIEST) if "weight" in attributes else MISSING
                cells[state.weight_column] = varying(first, MISSING, _HEAVIEST)
            return cells

        state.fresh_values = values({}, {})
        for bridge in self.parts.bridges:
            for span in (lane.span for lane in bridge.lanes):
                like = span.attributes or (bridge.home.attributes if bridge.home else {})
                with under("board", "bridges"):
                    span.owner = self._lexicon.seat(like.get("owner", 0))
                span.values, span.open = values(span.attributes, like), varying(span.open, 0, rewrites.BOTH_WAYS)
            for way in (bridge, bridge.reverse):
                way.open = varying(way.open, 0, self._atlas.layers)

    def _add_lists(self) -> None:
        state, parts = self.book.state, self.parts
        state.layers, state.sites, state.slots = [*range(self._atlas.layers)], [*parts.sites.values()], parts.slots
        state.bridges, state.crossings, state.things = parts.bridges, parts.crossings, [NONE, *parts.things]
        for number, thing in enumerate(state.things[1:], 1):
            thing.number = number
        if self.book.changes(Site.field("bridges")):
            state.bridge_lists = [varying(0, 0, None)] * (len(state.sites) + len(state.crossings))
