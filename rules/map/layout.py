"""A map game at its start, laid out as records.py describes."""

from collections.abc import Hashable, Iterable
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.map import records as r
from ludograph.rules.map import turn_kernel, words, world_kernel
from ludograph.rules.map.atlas import Bridge, Lane
from ludograph.rules.map.rulebook import Rule
from ludograph.rules.map.turns import MapState
from ludograph.rules.map.words import BRIDGE, LANE, SITE, SLOT, Fields
from ludograph.rules.play import header as h
from ludograph.rules.play.memory import ANY, Engine, Memory
from ludograph.rules.play.terms import NUMBER, Routine, Values


class Layout:
    def __init__(self, start: MapState) -> None:
        self.start, self.book, self.layers = start, start.book, start.atlas.layers
        self.memory = Memory(start, self.book.groups, [tuple(rule.chosen.values()) for rule in self.book.actions])
        self.bridges = len(start.ends) + self.book.spares
        self.lane_size = _even(r.LANE_FIELDS + len(self.book.lane_fields.used))

    def engine(self) -> Engine:
        memory, book, start = self.memory, self.book, self.start
        first = len(memory.cells)
        self._reserve()
        self._fill_sites()
        self._fill_bridges()
        if book.uses(words.ADDING_WORDS | words.MERGING_WORDS):
            memory.varying |= dict.fromkeys(range(first, len(memory.cells)), ANY)
        if len(memory.cells) > limits.STATE:
            raise start.game.located(
                LudographError("the map is too large to play; use fewer sites, bridges or layers.")
            )
        self._add_supplies()
        memory.add_counters(start.game.file.counters)
        memory.vary(r.PHASE, start.phase, 0, len(book.phases))
        memory.vary(r.PHASE_TURNS, start.phase_turns, 0, max(phase.turns or 0 for phase in book.phases))
        memory.vary(h.MOVES_IN_TURN, 0, 0, 1)  # all that matters is whether a move has been made
        memory.vary(r.PASSES, 0, 0, start.players)
        memory.vary(r.FOLLOW, r.ANY_ACTION, r.NO_ACTION, len(book.actions))
        memory.vary(r.PENDING, -1, -1, 2**63 - 2 if any(rule.dice for rule in book.actions) else -1)
        if rolls := [
            throw.total for dice in (book.dice, *(rule.dice for rule in book.actions)) for throw in dice or ()
        ]:
            memory.varying |= {h.ROLL: (min(0, *rolls), max(0, *rolls)), h.DOUBLE: (0, 1)}
        memory.end_position()

        stuck = {"pass": r.PASS_IF_STUCK, "lose": r.LOSE_IF_STUCK, "end": r.END_IF_STUCK}[start.game.file.rules.stuck]
        phases = [(-1 if turns is None else turns, memory.number(until), then) for _, turns, until, then in book.phases]
        actions = [self._action(rule) for rule in book.actions]
        memory.set(
            {r.LAYERS: self.layers, r.STUCK: stuck, r.PATIENCE: book.patience, r.DICE: memory.add_dice(book.dice)}
        )
        memory.set({r.PHASES: memory.add(_flat(phases)), r.PHASE_COUNT: len(phases)})
        memory.set({r.ACTIONS: memory.add(_flat(actions)), r.ACTION_COUNT: len(actions)})
        fresh = self._fields(book.lane_fields, None, start.game.set_up.fresh_lane)
        memory.set({r.FRESH_LANE: memory.add([0] * r.LANE_FIELDS + fresh + [0])})
        memory.set(
            {r.WEIGHT_FIELD: book.lane_fields.used.get("weight", 0) * ("weight" not in book.lane_fields.counters)}
        )
        memory.add_verdicts(book.verdicts)
        listed = sum(
            max(2, book.bounds.most(rule.moves.body)) for rule in book.actions if isinstance(rule.moves.body, Values)
        )
        throws = max(len(dice or ()) for dice in (book.dice, *(rule.dice for rule in book.actions)))
        return memory.engine(turn_kernel, world_kernel, book.bounds, max(listed, throws))

    def _reserve(self) -> None:
        """Give every site, slot, bridge and lane its address."""
        start, memory = self.start, self.memory
        runs = (
            (r.SITES, SITE, start.all_sites(), r.FIRST_SLOT + self.layers),
            (r.SLOTS, SLOT, start.all_slots(), r.SLOT_FIELDS + len(self.book.slot_fields.used)),
            (r.BRIDGES, BRIDGE, list(map(Bridge, range(self.bridges))), r.FIRST_LANE + self.layers * self.lane_size),
        )
        for run, of_type, things, size in runs:
            first = memory.add([0] * size * len(things))
            memory.set({run: first, run + 1: len(memory.cells), run + 2: size})
            memory.name(of_type, {thing: first + size * at for at, thing in enumerate(things)})
        for number in range(self.bridges):
            first = memory.encode(BRIDGE, Bridge(number))
            memory.name(BRIDGE, {Bridge(number, backwards=True): first + 1})
            for layer in range(self.layers):
                lane = first + r.FIRST_LANE + layer * self.lane_size
                memory.name(LANE, {Lane(number, layer): lane, Lane(number, layer, backwards=True): lane + 1})
        spares = memory.cells[r.BRIDGES] + len(start.ends) * memory.cells[r.BRIDGE_SIZE]
        memory.set({r.LANE_SIZE: self.lane_size, r.SPARES: spares, r.INCIDENT: memory.add([0] * 2 * self.bridges)})

    def _fill_sites(self) -> None:
        start, memory, at = self.start, self.memory, self.memory.encode
        place = memory.cells[r.INCIDENT]
        for number, site in enumerate(start.all_sites()):
            slots = [at(SLOT, slot) for slot in (start.home_slot(site), *start.slots_of(site))]
            incident = [at(BRIDGE, way) for way in start.incident(site)]
            memory.write(at(SITE, site), [at(SITE, site), number, place, place + len(incident), *slots])
            memory.write(place, incident)
            place += len(incident)
        supply = start.game.file.pieces.supply
        pieces = ANY[1] if supply is None else supply * self.layers + sum(height for _, height in start.stacks.values())
        for slot in start.all_slots():
            record = at(SLOT, slot)
            memory.write(record + r.PRESENT, [1, at(SITE, start.site_of(slot)), start.slot_layer(slot)])
            memory.write(record + r.SLOT_FIELDS, self._fields(self.book.slot_fields, slot))
            memory.vary(record + r.OWNER, start.slot_owner(slot), 0, start.players)
            memory.vary(record + r.HEIGHT, start.height(slot), 0, min(pieces, ANY[1]))
            self._vary_counters(self.book.slot_fields, record)

    def _fill_bridges(self) -> None:
        start, memory, at, book = self.start, self.memory, self.memory.encode, self.book
        closing, claiming = book.uses(words.CLOSING_WORDS), book.uses(words.CLAIMING_WORDS)
        for way in (Bridge(number, backwards) for number in range(self.bridges) for backwards in (False, True)):
            record, lanes, built = at(BRIDGE, way), start.lanes_of(way), way.number in start.ends
            memory.vary(record + r.OPEN, sum(map(start.lane_open, lanes)), 0, self.layers, only_if=closing)
            if built:
                memory.set({record + r.SOURCE: at(SITE, start.bridge_source(way))})
            for lane in lanes:
                memory.set({at(LANE, lane) + r.BRIDGE: record})
                memory.vary(at(LANE, lane) + r.OPEN, start.lane_open(lane), 0, 1, only_if=closing)
            for lane in [] if way.backwards else lanes:
                memory.vary(at(LANE, lane) + r.LANE_OWNER, start.lane_owner(lane), 0, start.players, only_if=claiming)
                memory.write(at(LANE, lane) + r.LANE_LAYER, [lane.layer, *self._fields(book.lane_fields, lane[:2])])
                self._vary_counters(book.lane_fields, at(LANE, lane))
            if built and not way.backwards:
                memory.set({record + r.HOME_LANE: at(LANE, start.home_lane(way))})

    def _fields(self, fields: Fields, holder: Hashable, given: dict[str, Any] | None = None) -> list[int]:
        counts = {
            name: self.start.counts[name, holder] for name in fields.counters if (name, holder) in self.start.counts
        }
        values = {**self.start.attributes.get(holder, {}), **counts, **(given or {})}
        return [
            self.memory.encode(fields.types[name] or NUMBER, values[name]) if name in values else r.MISSING
            for name in fields.used
        ]

    def _vary_counters(self, fields: Fields, record: int) -> None:
        for name in fields.used.keys() & fields.counters.keys():
            self.memory.varying.setdefault(record + fields.used[name], fields.counters[name].span)

    def _add_supplies(self) -> None:
        start, memory, supply = self.start, self.memory, self.start.game.file.pieces.supply
        row = self.layers + 1
        first = memory.add([0] * row * (start.players + 1))
        memory.set({r.SUPPLIES: first, r.COUNTED: supply is not None})
        most = ANY[1] if supply is None else supply * self.layers + sum(height for _, height in start.stacks.values())
        for seat in start.seats:
            memory.vary(first + seat * row, 0, 0, most)
            for layer in start.all_layers():
                memory.vary(
                    first + seat * row + 1 + layer, start.supply_in(seat, layer), 0, most, only_if=supply is not None
                )

    def _action(self, rule: Rule) -> list[int]:
        number, cells = self.memory.number, self.memory.cells
        record = {
            r.IN_PHASES: sum(1 << phase for phase in rule.phases),
            r.FOR_SEATS: sum(1 << seat for seat in set(rule.seats)),
            r.FOLLOW_UP: int(rule.follow_up),
            r.LIST: number(rule.moves),
            r.DO: number(rule.do),
            r.WINS: number(rule.wins),
            r.OWN_DICE: self.memory.add_dice(rule.dice),
        }
        candidates, test = rule.draw or (rule.moves, None)
        record |= {r.TEST: number(test), r.CANDIDATES: number(candidates) if isinstance(candidates, Routine) else -1}
        if not isinstance(candidates, Routine):
            run = {SITE: r.SITES, SLOT: r.SLOTS, BRIDGE: r.BRIDGES}[str(candidates.gives)]
            record |= {r.FIRST: cells[run], r.SIZE: cells[run + 2], r.BOTH_WAYS: int(candidates == words.CROSSINGS)}
            record[r.COUNT] = self.book.bounds.sizes[candidates.most]
        return [record.get(field, 0) for field in range(r.ACTION_SIZE)]


def _even(size: int) -> int:
    return size + size % 2


def _flat(records: Iterable[Iterable[int]]) -> list[int]:
    return [cell for record in records for cell in record]
