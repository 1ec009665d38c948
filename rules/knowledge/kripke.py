"""A knowledge board: an S5 Kripke model, and its rewrites."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, islice
from typing import Any, Self

import networkx as nx
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.arrays import Ints, Mask
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.rules.knowledge import formulas
from ludograph.rules.knowledge.facts import Facts, ListedFacts, encode, joined, renumbered, representatives, split
from ludograph.rules.knowledge.names import check_distinct, find

MOST_WORLDS = 2_000_000
MOST_EDGES = 300_000  # in a networkx view

World = Mapping[str, Any]
Formula = str | Callable[[World], Any] | Mask


class Kripke:
    """Possible worlds, and for each player the classes of worlds that look alike. Rewrites make new models.

    A world is a dict of variables. A player observes expressions over them, or a function of the world.

    >>> coins = Kripke([{"a": a, "b": b} for a in (0, 1) for b in (0, 1)], {"Ann": "a", "Bob": "b"})
    >>> coins.at("a == 0").announce("a or b").holds("knows(Ann, b == 1)")
    True
    """

    facts: Facts
    players: tuple[str, ...]
    # By world:
    rows: Ints  # of the facts
    classes: tuple[Ints, ...]  # for each player
    actual: Mask  # whether it may be the real one

    def __init__(self, worlds: Iterable[World], observes: Mapping[str, Any]) -> None:
        if not isinstance(observes, Mapping):
            raise LudographError(
                "`observes` is a dict from each player to what the player sees, like {'Ann': 'x + y'}."
            )
        rows = list(islice(worlds, MOST_WORLDS + 1))
        limits.within(len(rows), MOST_WORLDS, "worlds or more", "leave out variables that no formula needs")
        facts, every = ListedFacts(rows), np.arange(len(rows))

        def classes(seen: Any) -> Ints:
            parts = seen if isinstance(seen, Iterable) and not isinstance(seen, str) else [seen]
            columns = (
                encode(map(part, rows)) if callable(part) else facts.evaluate(str(part), every) for part in parts
            )
            return joined(facts.size, (column.codes for column in columns))

        check_distinct("player", [str(player) for player in observes])
        self._begin(facts, {str(player): classes(seen) for player, seen in observes.items()})

    def _begin(self, facts: Facts, classes: Mapping[str, Ints]) -> None:
        self.facts, self.players, self.classes = facts, tuple(classes), tuple(classes.values())
        self.rows, self.actual = np.arange(facts.size), np.ones(facts.size, bool)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self):,} worlds for {', '.join(self.players)}>"

    def truth(self, formula: Formula) -> Mask:
        """Whether the formula is true, world by world."""
        if isinstance(formula, str):
            return formulas.truth(self, formula)
        if callable(formula):
            return np.array([bool(formula(world)) for world in self.worlds()])
        if not (isinstance(formula, np.ndarray) and formula.dtype == bool and formula.shape == self.rows.shape):
            raise LudographError("a formula is text, a function of a world, or one truth value for each world.")
        return formula

    def holds(self, formula: Formula) -> bool:
        """Whether it is true in the actual world; if several may be the actual one, in all of them."""
        return bool(self.truth(formula)[self.actual].all())

    def worlds(self, where: Formula | None = None) -> list[dict[str, Any]]:
        return [self.facts.row(row) for row in (self.rows if where is None else self.rows[self.truth(where)])]

    def considered(self, player: str) -> Mask:
        """The worlds that the player cannot tell from an actual one."""
        return ~formulas.knows(self.classes_of(player), ~self.actual)

    def at(self, formula: Formula) -> Self:
        """The same model, in which the actual world is one where this is true. Nobody learns anything."""
        return self._with(self.rows, self.classes, self.actual & self.truth(formula))

    def announce(self, formula: Formula) -> Self:
        """A public announcement: delete the worlds where it is false."""
        kept = np.flatnonzero(self.truth(formula))
        return self._taking(kept, self.actual[kept])

    def tell(self, listeners: str | Iterable[str], formula: Formula) -> Self:
        """A private announcement: cut the listeners' edges between worlds that disagree on it.

        The others see that the listeners are told whether it is true.
        """
        seats = [self.seat(name) for name in as_many(listeners)]
        return self._observing(seats, self.truth(formula).astype(np.int64))

    def update(
        self,
        events: Mapping[str, Formula],
        confuses: Mapping[str, Iterable[Iterable[str]]] | None = None,
        happened: str | None = None,
    ) -> Self:
        """An action model: copy each world once for each event whose precondition is true there.

        `confuses` gives a player's groups of events that look alike; any other event the player recognises.
        """
        if not isinstance(events, Mapping):
            raise LudographError("`events` is a dict from each name to its precondition, like {'heads': 'a == 1'}.")
        names = list(events)

        def place(event: str) -> int:
            if event not in events:
                raise unknown("event", event, names)
            return names.index(event)

        looks = np.tile(np.arange(len(names)), (len(self.players), 1))
        for player, groups in (confuses or {}).items():
            look = looks[self.seat(player)]
            for group in groups:
                if isinstance(group, str):
                    raise LudographError(f"{shown(group)} is no group of events; write groups like [['a', 'b']].")
                alike = look[[place(event) for event in group]]
                look[np.isin(look, alike)] = alike[:1]
        if not names:
            raise LudographError("an action model needs events; give at least one, with its precondition.")
        preconditions = [self.truth(formula) for formula in events.values()]
        return self._product(preconditions, looks, None if happened is None else place(happened))

    def merged(self) -> Self:
        """The smallest model in which the same formulas hold: bisimilar worlds become one."""
        alike = joined(len(self), (self.facts.column(name).codes[self.rows] for name in self.facts.variables))
        while True:
            views = [_by_contents(classes, alike) for classes in self.classes]
            finer = joined(len(self), [alike, *views])
            if finer.max() == alike.max():
                kept = representatives(alike)
                return self._with(self.rows[kept], [view[kept] for view in views], np.bincount(alike, self.actual) > 0)
            alike = finer

    def part(self, where: Formula) -> nx.MultiGraph[int]:
        """The worlds where this is true as a networkx graph, with an edge for each player who confuses two."""
        nodes = np.flatnonzero(self.truth(where))
        sizes = [np.bincount(classes[nodes]) for classes in self.classes]
        edges = sum(int(each @ (each - 1)) // 2 for each in sizes)
        remedy = "look at some of the worlds with part(FORMULA)"
        limits.within(len(nodes) + edges, MOST_EDGES, "worlds and edges for a networkx graph", remedy)
        graph: nx.MultiGraph[int] = nx.MultiGraph()
        for node in nodes.tolist():
            graph.add_node(node, kind="world", facts=self.facts.row(self.rows[node]), actual=bool(self.actual[node]))
        for player, classes in zip(self.players, self.classes, strict=True):
            for group in groups_of(classes[nodes]):
                for first, second in combinations(nodes[group].tolist(), 2):
                    graph.add_edge(first, second, player, kind="confuses", player=player)
        return graph

    @property
    def graph(self) -> nx.MultiGraph[int]:
        return self.part(np.ones(len(self), bool))

    def seat(self, player: str) -> int:
        return find("player", player, self.players)

    def classes_of(self, player: str) -> Ints:
        return self.classes[self.seat(player)]

    def components(self, group: Sequence[str]) -> Ints:
        """Classes of the worlds that a path of these players' edges joins."""
        hubs = [representatives(classes)[classes] for classes in map(self.classes_of, group)] or [np.arange(len(self))]
        ends = np.tile(np.arange(len(self)), len(hubs)), np.concatenate(hubs)
        stars = coo_array((np.ones(len(ends[0])), ends), shape=(len(self), len(self)))
        return connected_components(stars, directed=False)[1].astype(np.int64)

    def has(self, owner: str, card: str) -> Mask:
        raise LudographError("has(OWNER, CARD) is for models of card deals; compare a variable instead, as in x == 3.")

    def _product(self, preconditions: Sequence[Mask], looks: Ints, happened: int | None) -> Self:
        """`looks[player, event]` is the same for the events that the player confuses."""
        counts = [int(np.count_nonzero(each)) for each in preconditions]
        limits.within(sum(counts), MOST_WORLDS, "worlds", "use fewer cards or events; in Python, merged() may help")
        originals = np.concatenate([np.flatnonzero(each) for each in preconditions])
        event = np.repeat(np.arange(len(counts)), counts)
        result = self._taking(originals, self.actual[originals] & (happened is None or event == happened))
        result.classes = tuple(
            split(classes, look[event]) if np.ptp(look) else classes
            for classes, look in zip(result.classes, looks, strict=True)
        )
        return result

    def _observing(self, seats: Sequence[int], values: Ints) -> Self:
        classes = [split(each, values) if seat in seats else each for seat, each in enumerate(self.classes)]
        return self._with(self.rows, classes, self.actual)

    def _taking(self, worlds: Ints, actual: Mask) -> Self:
        return self._with(self.rows[worlds], [classes[worlds] for classes in self.classes], actual)

    def _with(self, rows: Ints, classes: Sequence[Ints], actual: Mask) -> Self:
        if not actual.any():
            raise Impossible("this is false in the actual world, or in every world that could be the actual one.")
        result = copy.copy(self)
        result.rows, result.classes, result.actual = rows, tuple(classes), actual
        return result


class Impossible(LudographError):
    """An event that cannot have happened."""


def groups_of(labels: Ints) -> list[Ints]:
    """The places that have each label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def _by_contents(classes: Ints, kinds: Ints) -> Ints:
    """One label for all the classes that hold the same kinds of world."""
    classes, count = renumbered(classes), int(kinds.max()) + 1
    label, kind = np.divmod(np.unique(classes * count + kinds), count)
    return encode(kind[group].tobytes() for group in groups_of(label)).codes[classes]
