"""One pawn's race to the goal, from linear solves. It works alike in floats and in fractions."""

from functools import cached_property
from typing import Any

import numpy as np

from ludograph.analysis.chain.chains import Chain, start_cloud
from ludograph.analysis.chain.solvers import system
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.track.flows import Flow
from ludograph.rules.track.moves import MoveTable


class Race:
    """The chance of finishing, and the race of a pawn that does.

    Weighing each step by the chance of finishing after it (Doob's transform) gives the chain of the pawns that finish.
    That chain always ends, so traps need no further thought.
    """

    def __init__(self, table: MoveTable, tolerance: float = 0) -> None:
        """`tolerance` is as for `system`."""
        self.table = table
        self.live = table.reachable & table.can_finish & ~table.goal
        self.finishes: Any = int(self.live[table.start])
        self.endless: Any = 1 - self.finishes
        self.endless_error = 0.0
        self._bias = 0.0
        self.flow = Flow(len(self.live), *table.flow.leaving(self.live))
        if self.finishes and not table.can_finish[table.reachable].all():
            self._keep_to_finishers()
        self._system = system(self.flow, self.live, table.track_order, tolerance)
        self._turn_starts = table.flow.ones(table.rests)

    @cached_property
    def chances(self) -> Numbers:
        """Of each entry of the move table."""
        return np.where(self.live[self.table.origin], self.table.chance, 0)

    @cached_property
    def turns(self) -> Chain:
        return Chain(self.table, self.flow, self.table.rests | ~self.live)

    @cached_property
    def turns_left(self) -> Numbers:
        """The expected turns from each node."""
        return self._system.expected(self._turn_starts)

    @cached_property
    def departures(self) -> Numbers:
        """The expected number of steps that start from each node."""
        return self._system.visits(start_cloud(self.table))

    @property
    def mean(self) -> Any:
        return self.turns_left[self.table.start]

    @cached_property
    def variance(self) -> Any:
        """The sum of each step's squared surprise. Unlike E[T²] - E[T]², it loses no digits to subtraction."""
        flow, left = self.flow, self.turns_left
        surprise = self._turn_starts[flow.rows] + left[flow.columns] - left[flow.rows]
        return (self.departures[flow.rows] * flow.weights * surprise**2).sum()

    @cached_property
    def relative_error(self) -> float:
        """A bound on the relative error of the mean. It is infinite if floats cannot hold the answer."""
        error = self._system.expected_error(self.turns_left, self._turn_starts)[self.table.start]
        return float(error / self.mean + self._bias) if self.mean > 0 else np.inf

    @cached_property
    def departures_error(self) -> float:
        error = self._system.visits_error(self.departures, start_cloud(self.table))
        return float(error + self._bias * self.departures.sum())

    def _keep_to_finishers(self) -> None:
        table = self.table
        before = system(table.flow, self.live, table.track_order)
        into_goal, into_trap = (table.flow.pull(table.flow.ones(nodes)) for nodes in (table.goal, ~table.can_finish))
        finishing, trapped = before.expected(into_goal), before.expected(into_trap)
        self.finishes, self.endless = finishing[table.start], trapped[table.start]
        self.endless_error = float(before.expected_error(trapped, into_trap)[table.start])

        self.live &= finishing > 0  # a chance can be too small for a float
        finishing = np.where(self.live, finishing, table.goal * 1)
        here = np.where(self.live, finishing, 1)[table.origin]
        self.chances = np.where(self.live[table.origin], table.chance * finishing[table.destination] / here, 0)
        taken = self.chances > 0
        self.flow = Flow.of(len(self.live), (table.origin[taken], table.destination[taken], self.chances[taken]))
        # Each step misses a total chance of 1 by the relative error of `finishing` at its node.
        miss = abs(table.flow.pull(finishing)[self.live] / finishing[self.live] - 1)
        steps = before.expected(finishing)[self.live] / finishing[self.live]
        self._bias = 2 * float(miss.max(initial=0) * abs(steps).max(initial=0))
