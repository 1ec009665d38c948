"""The counters that a move changed, and by how much. One that the viewer cannot see is None before and after."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes, Node
from ludograph.boards.support.errors import listing
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.scene.counters import OF_EDGES, OF_NODES
from ludograph.design.views.scene.naming import MOST_LISTED, Line, Naming, line, seat_name, signed
from ludograph.design.views.scene.story_map import lanes_of
from ludograph.rules.engine.schema import CounterTable
from ludograph.rules.engine.telling.sight import Sight
from ludograph.rules.game import Game


class _Change(NamedTuple):
    name: str  # with its kind or layer, as in "blue cubes"
    holds: str  # as its table says, or "note" for a number that is only ever set
    was: Any
    now: Any

    @property
    def amount(self) -> int:
        return self.now - self.was if self.holds == "number" else 0

    @property
    def how_many(self) -> str:
        is_plural = self.name.endswith("s") and not self.name.endswith(("ss", "us", "is", "ies", "hes", "xes"))
        return f"{abs(self.amount):,} {self.name[:-1] if is_plural and abs(self.amount) == 1 else self.name}"


class _Spot(NamedTuple):
    """A place or a bridge."""

    name: str
    place: Node | None = None
    edge: int | None = None


class CounterStory:
    def __init__(self, names: Naming, game: Game, old: Sight, new: Sight) -> None:
        self._names, self._old, self._new = names, old, new
        self._tables: Mapping[str, CounterTable] = game.rulebook.file.counters
        self._notes = game.narrator.notes

    def lines(self, mover: int, *, is_willing: bool, has_thrown: bool) -> Iterator[Line]:
        """A mover who `is_willing` has chosen to do this, and so spends what another would lose."""
        old, new = self._old.counters, self._new.counters
        own = {
            seat: [
                each for name in self._of("player") for each in self._changes(name, old[name][seat], new[name][seat])
            ]
            for seat in sorted(self._new.waits, key=lambda seat: seat != mover)
        }
        shared = [each for name in self._of("game") for each in self._changes(name, old[name], new[name])]
        on_the_board = [*self._of_nodes(), *self._of_lanes()]
        yield from self._payments(own, shared)
        for seat, changes in own.items():
            if changes:
                yield line(
                    seat, listing((self._of_seat(each, is_willing and seat == mover) for each in changes), MOST_LISTED)
                )
        yield from self._summed(on_the_board)
        # A store, such as a bank, only mirrors what was told. A note that is wiped says nothing.
        given = [each for changes in own.values() for each in changes], [each for _, each in on_the_board]
        mirrored = [-sum(each.amount for each in changes) for changes in given]
        shared = [each for each in shared if not (each.amount and each.amount in mirrored)]
        shared = [each for each in shared if each.holds != "note" or each.now]
        if shared and has_thrown and all(each.holds == "note" for each in shared):
            yield line(0, f"That sets {listing(f'{each.name} to {each.now}' for each in shared)}")
        elif shared:
            yield line(0, f"On the table: {'; '.join(map(self._now, shared))}")

    def _payments(self, own: dict[int, list[_Change]], shared: list[_Change]) -> Iterator[Line]:
        """If just two counters change, by opposite amounts, one has paid the other. Both are taken off their lists."""
        amounts = [(seat, each) for seat, changes in own.items() for each in changes if each.amount]
        for name in dict.fromkeys(each.name for _, each in amounts):
            alike = sorted((each for each in amounts if each[1].name == name), key=lambda each: each[1].amount)
            (seat, change), total = alike[0], sum(each.amount for _, each in alike)
            stores = [each for each in shared if each.amount == -total] if len(alike) == len(amounts) == 1 else []
            if len(alike) == 2 and not total:
                said = f"paid {change.how_many} to {seat_name(alike[1][0])}"
            elif len(stores) == 1:
                shared.remove(store := stores[0])
                said = (
                    f"paid {change.how_many} to {store.name}"
                    if total < 0
                    else f"took {change.how_many} from {store.name}"
                )
            else:
                continue
            for holder, each in alike:
                own[holder].remove(each)
            yield line(seat, f"{said}, {'leaving' if change.amount < 0 else 'making'} {change.now:,}")

    def _of_seat(self, change: _Change, is_willing: bool) -> str:
        if change.amount:
            verb = "gained" if change.amount > 0 else "spent" if is_willing else "lost"
            return f"{verb} {change.how_many} (now {change.now:,})"
        return f"set {change.name} to {self._value(change)}"

    def _summed(self, changes: list[tuple[_Spot, _Change]]) -> Iterator[Line]:
        """The same change in several places is one line."""
        alike: defaultdict[tuple[int, str], list[_Spot]] = defaultdict(list)
        for spot, change in changes:
            if change.holds != "player":
                alike[0, self._now(change)].append(spot)
            elif change.now:
                alike[change.now, f"became {change.name} of"].append(spot)
            else:
                alike[change.was, f"stopped being {change.name} of"].append(spot)
        for (seat, said), spots in alike.items():
            where = listing((spot.name for spot in spots), MOST_LISTED)
            places, edges = (
                [each for each in column if each is not None] for column in [*zip(*spots, strict=True)][1:]
            )
            yield line(seat, f"{said} {where}" if seat else f"On {where}: {said}", places=places, edges=edges)

    def _of_nodes(self) -> Iterator[tuple[_Spot, _Change]]:
        for node, now in self._new.nodes.items() if self._of(*OF_NODES) else ():
            if (was := self._old.nodes.get(node, now)) is not now and was != now:
                site, layer = self._names.slots[node]
                for change in self._of_holder(was, now, OF_NODES, layer):
                    yield _Spot(self._names.place(site), place=site), change

    def _of_lanes(self) -> Iterator[tuple[_Spot, _Change]]:
        if self._old.arcs is self._new.arcs or not self._of(*OF_EDGES):
            return
        before = lanes_of(self._old.arcs, self._old.nodes)
        for (number, layer), lane in lanes_of(self._new.arcs, self._new.nodes).items():
            for change in self._of_holder(before.get((number, layer), lane).data, lane.data, OF_EDGES, layer):
                yield _Spot(self._names.bridge(number, *lane.ends), edge=number), change

    def _of_holder(self, was: Attributes, now: Attributes, of: tuple[str, ...], layer: int) -> Iterator[_Change]:
        for name in self._of(*of):
            is_layered = self._names.layers and self._tables[name].of in ("slot", "lane")
            for change in self._changes(name, was[name], now[name]):
                yield change._replace(name=f"{self._names.layers[layer]} {change.name}") if is_layered else change

    def _of(self, *holders: str) -> list[str]:
        return [name for name, table in self._tables.items() if table.of in holders]

    def _changes(self, name: str, was: Any, now: Any) -> Iterator[_Change]:
        holds, name = "note" if name in self._notes else self._tables[name].holds, spoken(name)
        if isinstance(now, Mapping):
            for kind in (kind for kind in now if now[kind] != was[kind]):
                yield _Change(
                    f"{kind} {name}" if isinstance(kind, str) else f"{name} {kind}", holds, was[kind], now[kind]
                )
        elif was != now:
            yield _Change(name, holds, was, now)

    def _now(self, change: _Change) -> str:
        if change.amount:
            return f"{change.name} {signed(change.amount)} (now {change.now:,})"
        if change.holds == "flag":
            return f"{'now' if change.now else 'no longer'} {change.name}"
        return f"{change.name} is now {self._value(change)}"

    def _value(self, change: _Change) -> str:
        if change.holds == "flag":
            return "yes" if change.now else "no"
        if change.holds in OF_NODES:
            return self._names.place(change.now)
        return seat_name(change.now) if change.holds == "player" else str(change.now or "nothing")
