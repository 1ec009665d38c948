"""From a map game's file and board to the engine's records."""

import math
from collections import Counter, defaultdict
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under
from ludograph.rules.chance import ThrowReader
from ludograph.rules.engine.cards import Cards
from ludograph.rules.engine.choosable import readers
from ludograph.rules.engine.columns import Accessor, Columns
from ludograph.rules.engine.decks import Printed, Spots
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.moves import MOST_THINGS
from ludograph.rules.engine.records import MISSING, Bridge, Site, Slot, Span
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.schema import CardTable
from ludograph.rules.engine.turns import IF_STUCK
from ludograph.rules.engine.words import (
    directions,
    kinds_of_piece,
    paths,
    pawns,
    pieces,
    places,
    players,
    rewrites,
    sites,
)
from ludograph.rules.expressions import Scope, exact
from ludograph.rules.jit.image import Workspace, varying
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import words_in
from ludograph.rules.language.vocabulary import as_word
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.directions import leaving, opposites
from ludograph.rules.map.parts import Parts
from ludograph.rules.map.passing import count_pass
from ludograph.rules.map.pieces import add_pawns, add_pieces, kinds_of
from ludograph.rules.map.schema import MapFile
from ludograph.rules.map.shortcuts import add_shortcuts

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
_DISTANCES = 2**16  # that are kept between searches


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
        cards = Cards(file, lexicon, self._spots(), parameters, CardTable())
        self.book = book = Rulebook(file, lexicon, cards, lexicon.language(), ThrowReader(parameters))
        state = book.state
        state.seat, state.roll = file.rules.first, book.dice(file.rules.roll, "rules", "roll")
        self._read_rules()
        self._add_turns()
        spares = self._add_spares()
        self._add_lists()
        add_pieces(state, file.pieces, lexicon.counters, parameters)
        add_pawns(state, file.pieces, lexicon.counters)
        self._add_values()
        add_shortcuts(book)
        bridges = len(self.parts.bridges)
        degree = max(Counter(site for ends in atlas.ends for site in ends).values(), default=0) + spares
        sizes = {"layers": atlas.layers, "sites": len(atlas.sites), "slots": len(atlas.slots), "bridges": bridges}
        sizes |= {"crossings": 2 * bridges, "pawns": file.pieces.pawns, "directions": len(state.directions)}
        sizes["items"] = max(self.slot_columns.longest_list, self.lane_columns.longest_list)
        book.close(sizes | {"degree": bridges if self.merges else degree}, pauses=False)

    def board_order(self, slot: Slot) -> int:
        return self._atlas.board.index[slot.name]

    @property
    def merges(self) -> bool:
        return self.book.routines.changes(Slot.field("present"))

    def _check_size(self, bridges: int) -> None:
        ways = 2 * bridges * (self._atlas.layers + 1)
        limits.within(2 * len(self._atlas.slots) + ways, MOST_THINGS, "parts to play on", "use fewer bridges or layers")

    def _words(self) -> Lexicon:
        file, board = self._file, self._atlas.board
        kinds, ways = kinds_of(file.pieces), opposites(file.board)
        optional = {pawns.word: file.pieces.pawns, directions.word: ways}
        words = [*([kinds_of_piece.word] if kinds else []), sites.word, paths.word, pieces.word, rewrites.word]
        words += [each for each, wanted in optional.items() if wanted]
        lexicon = Lexicon(file, self._parameters, words, _RESERVED, "site", self.parts.sites)
        lexicon.vocabulary.named |= {"piece": dict.fromkeys(kinds), "direction": ways}
        lexicon.vocabulary.named["layer"] = dict.fromkeys(file.board.layer_names)
        lexicon.vocabulary.named["supply"] = dict.fromkeys(range(self._atlas.layers))
        if kinds:  # these could not say which
            lexicon.vocabulary.functions["place"].remove(as_word(pieces.place, changes=True))
            del lexicon.vocabulary.operators["[]", ("supply", "number")]
        if file.rules.action_points:
            lexicon.vocabulary.names["points_left"] = left = as_word(players.points_left)
            lexicon.vocabulary.setters[left] = as_word(players.set_points_left, changes=True)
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
        own = {"slot": ["piece"] if kinds else [], "lane": ["direction", "ends"] if ways else []}
        self.slot_columns = Columns(lexicon, board.nodes.values(), of_slots, (*_BOOKKEEPING, *own["slot"]))
        self.lane_columns = Columns(
            lexicon, (e.attributes for e in board.edges), of_lanes, (*_BOOKKEEPING, *own["lane"])
        )
        return lexicon

    def _spots(self) -> Spots:
        sites, between = self.parts.sites, defaultdict(list)
        for way in self.parts.crossings if self._file.decks else ():
            between[way.source.name, way.target.name].append(way)
        colors = {
            name: site.home.attributes["color"] for name, site in sites.items() if "color" in site.home.attributes
        }
        return Spots(colors, dict(between), [(each.source.name, each.target.name, each) for each in self.parts.bridges])

    def _read_rules(self) -> None:
        book, actions = self.book, self._file.actions
        book.state.action_points = self._file.rules.action_points or 0
        if book.state.action_points:
            costs = {name: each.cost or ("0" if each.follow_up else "1") for name, each in actions.items()}
            actions = {name: each.model_copy(update={"cost": costs[name]}) for name, each in actions.items()}
        book.read_rules(actions)
        book.read_cards(self._card_rules)
        book.read_strategies()
        book.read_dice()
        if not self.parts.sites and book.routines.speak_of("site", "slot", "bridge", "lane"):
            raise LudographError("the board has no sites; add sites = 9, a grid, or a list of bridges.", ("board",))
        if self.merges and (held := [name for name, zone in self._file.zones.items() if zone.of == "site"]):
            remedy = "keep those cards in a zone of the game, or contract by an edit"
            raise LudographError(f"sites cannot merge in play while each has a zone; {remedy}.", ("zones", held[0]))

    def _card_rules(self, card: Printed) -> dict[str, Any]:
        book, chosen = self.book, {"this": readers({"place": "number", "this": "card"})["this"]}
        when = book.condition(Context(book.language, chosen, in_sight=True), card.table.when, (*card.path, "when"))
        do = Context(book.language, chosen).block((card.table.do, (*card.path, "do"))) if card.table.do else None
        return {"when": book.routines.add(when, "cards"), "do": book.routines.add(do, "cards")}

    def _add_turns(self) -> None:
        book, state, stuck = self.book, self.book.state, self._file.rules.stuck
        state.on_pass, state.if_stuck = book.routines.built_in(count_pass), IF_STUCK.index(stuck)
        state.stuck_ending = 0 if stuck == "pass" else book.add_ending("stuck")
        if state.before_turn or state.each_turn:  # they may yet bring a move about
            state.most_passes *= _PATIENCE
        opening = [*(action.moves for action in state.actions), *(phase.until for phase in state.phases)]
        asked = {word.kernel for word in words_in([routine.rule for routine in opening if routine])}
        state.patience = 0 if asked.isdisjoint([players.turns, players.round_number]) else _PATIENCE
        state.moves_in_turn = varying(0, 0, 1)  # all that matters is whether a move has been made
        state.passes, state.throw = varying(0, 0, state.most_passes), varying(NONE, 0, None if book.faces else 0)

    def _add_spares(self) -> int:
        spares = self._file.board.spare_bridges
        spares = 2 * len(self._atlas.sites) if spares is None else spares
        self.book.state.first_spare = len(self.parts.bridges)
        if not self.book.routines.changes(Bridge.field("home")):
            return 0
        with under("board", "spare_bridges"):
            limits.within(spares * self._atlas.layers, limits.MAP_PARTS, "spare bridges in all layers")
            self._check_size(len(self.parts.bridges) + spares)
        for _ in range(spares):
            self.parts.add_bridge()
        return spares

    def _add_values(self) -> None:
        state, columns = self.book.state, self.lane_columns
        for slot in self.parts.slots:
            slot.values = self.slot_columns.values(slot.attributes, slot.attributes, settled=not self.merges)
        weighed = self.merges and "weight" in columns.types and "weight" not in columns.counters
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
                    span.owner = self._lexicon.counters.seat(like.get("owner", 0))
                span.values, span.open = values(span.attributes, like), varying(span.open, 0, rewrites.BOTH_WAYS)
            for way in (bridge, bridge.reverse):
                way.open = varying(way.open, 0, self._atlas.layers)
        holders: list[tuple[Columns, Any]] = [(self.slot_columns, slot) for slot in self.parts.slots]
        holders += [(columns, lane.span) for bridge in self.parts.bridges for lane in bridge.lanes]
        changing = [each for each in (Slot, Span) if self.book.routines.changes(each.field("values").items)]
        state.secrets += [each for own, holder in holders if type(holder) in changing for each in own.secrets(holder)]

    def _add_lists(self) -> None:
        state, parts = self.book.state, self.parts
        state.layers, state.sites, state.slots = [*range(self._atlas.layers)], [*parts.sites.values()], parts.slots
        state.bridges, state.crossings = parts.bridges, parts.crossings
        self.book.add_things(parts.things)
        if self.book.routines.changes(Site.field("bridges")):
            state.bridge_lists = [varying(0, 0, None)] * (len(state.sites) + len(state.crossings))
        searches = self.book.routines.changes(Bridge.field("cost"))
        state.trail = Workspace(4 * len(parts.bridges) + len(state.sites) + 1 if searches else 1)  # type: ignore[assignment]
        state.distance_rows = max(1, min(len(state.sites), _DISTANCES // (len(state.sites) + 1)))
        state.distances = Workspace(state.distance_rows * (len(state.sites) + 1) + 1 if searches else 1)  # type: ignore[assignment]
        state.wave = Workspace(len(state.crossings) + 2)  # type: ignore[assignment]
        ways, state.layer_names = opposites(self._file.board), list(self._file.board.layer_names)
        state.directions, state.opposites = list(ways), list(ways.values())
        for bridge in parts.bridges[: state.first_spare] if ways else ():
            ends = bridge.source.name, bridge.target.name
            bridge.direction, bridge.reverse.direction = leaving(bridge.home.attributes, *ends, ways)
