"""All the positions of a game, within a limit on memory."""

import math
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from ludograph.analysis.play import keys as k
from ludograph.analysis.play import space_kernel as sk
from ludograph.analysis.play.agent_kernel import Foresight
from ludograph.analysis.play.agents import forbidden_to
from ludograph.analysis.play.keys import Keys
from ludograph.analysis.play.space_kernel import Desk, Transitions
from ludograph.analysis.play.states import state_for
from ludograph.analysis.result import NotExact
from ludograph.boards.support.arrays import Ints
from ludograph.rules.engine.machine import Machine
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import compiled

_OPTION_BYTES = 6
_POSITION_BYTES = 8 + 1 + 12 + 16 + 33  # besides its key: its start, seat and places in the table; values; solving
_BETWEEN_CHECKS = 200_000  # options
_ROUGHNESS = 8  # how far a game's own estimate of its size may be too high
_PILOT_GAMES, _PILOT_MOVES = 64, 2_000


class Ends(NamedTuple):
    """The positions in which the game is over."""

    positions: Ints
    winners: Ints
    endings: Ints
    figures: Ints  # each seat's score, and likewise each of the file's metrics


class Space(NamedTuple):
    """Position 0 is the start."""

    keys: Keys
    options: Transitions
    ends: Ends

    @property
    def size(self) -> int:
        return len(self.options.seats)

    @property
    def bytes(self) -> int:
        return sum(each.nbytes for each in (self.keys.keys, self.keys.table, *self.options, *self.ends))


def explore(game: Game, gigabytes: float, *, greedy: bool) -> Space:
    """With `greedy`, options are tagged for that agent too."""
    machine, wanted = game.machine, int(gigabytes * 2**30)
    restrictions = {frozenset(forbidden_to(agent)) for agent in game.agents}
    if game.file.rules.rotate and len(restrictions) > 1:
        raise NotExact("--rotate moves a restriction from seat to seat")
    budget = min(wanted, _free_bytes())
    beyond = (
        f"{gigabytes:g} GB (--memory raises that)" if budget == wanted else f"the {budget / 2**30:.1f} GB that are free"
    )
    if (rough := game.rulebook.rough_size) > _ROUGHNESS * budget / _POSITION_BYTES:
        raise NotExact(f"the game has about {_rounded(rough)} positions, which would not fit in {beyond}")
    fields = k.fields_of(machine.image.varying)
    words = int(fields[-1, k.WORD]) + 1
    each = 8 * words + _POSITION_BYTES
    most = max(1, min(budget // each, 2**31 - 1))
    # The arrays are as large as the budget allows, but take memory only as they are filled.
    keys = Keys(fields, np.empty((most, words), dtype=np.int64), np.zeros(1024, dtype=np.uint32))
    state = state_for(game, game.agents) if any(restrictions) else machine.compiled.copy()
    desk = _desk(machine, words, greedy)
    if (estimate := _estimate(machine, keys, desk, most)) > most:
        raise NotExact(f"the game has more than {_rounded(estimate)} positions, which would not fit in {beyond}")
    room = budget // _OPTION_BYTES
    starts, seats = np.zeros(most + 1, dtype=np.int64), np.empty(most, dtype=np.int8)
    options = Transitions(
        starts, seats, np.empty(room, dtype=np.uint32), np.empty(room, dtype=np.uint16), np.zeros(sk.CHANCES)
    )
    counts = desk.counts
    while counts[sk.EXPANDED] < max(counts[sk.FOUND], 1):
        compiled(sk.explore)(
            state, keys, options, desk, counts[sk.EXPANDED] + _BETWEEN_CHECKS // machine.book.most_moves + 1
        )
        machine.check(state)
        found, _, listed, trouble = counts.tolist()
        if trouble in (sk.OUT_OF_RANGE, sk.MANY_CHANCES):
            raise NotExact(
                "its counts grow without bound" if trouble == sk.OUT_OF_RANGE else "it has too many different chances"
            )
        if found == most or listed == room or found * each + listed * _OPTION_BYTES > budget:
            raise NotExact(f"the game has more than {_rounded(found)} positions, which with their moves fill {beyond}")
        if trouble:
            keys = keys._replace(table=np.zeros(len(keys.table) * (4 if found < 2**18 else 2), dtype=np.uint32))
            compiled(k.fill_table)(keys, found)
            counts[sk.TROUBLE] = 0
    found, _, listed, _ = counts.tolist()
    keys = keys._replace(keys=keys.keys[:found])
    options = Transitions(
        starts[: found + 1], seats[:found], options.targets[:listed], options.tags[:listed], options.chances
    )
    over = np.flatnonzero(options.seats == 0)
    facts = np.zeros((len(over), 2 + figures_in(game)), dtype=np.int64)
    compiled(sk.describe)(state, keys, desk, over, facts)
    machine.check(state)
    return Space(keys, options, Ends(over, facts[:, 0], facts[:, 1], facts[:, 2:]))


def figures_in(game: Game) -> int:
    return game.players * (1 + len(game.rulebook.file.metrics))


def foresight_for(machine: Machine) -> Foresight:
    before, after = np.zeros((2, len(machine.opening)), dtype=np.int64)
    return Foresight(before, after, np.zeros(machine.book.most_moves, dtype=np.int64), np.zeros(1, dtype=np.int64))


def _desk(machine: Machine, words: int, greedy: bool) -> Desk:
    start = np.array(machine.opening, dtype=np.int64)
    key, moves = np.zeros(words, dtype=np.int64), np.zeros(machine.book.most_moves, dtype=np.int64)
    weights, standings = np.zeros(machine.book.most_moves), np.zeros(machine.book.most_moves)
    return Desk(
        np.zeros(4, dtype=np.int64),
        start,
        start.copy(),
        start.copy(),
        key,
        moves,
        weights,
        standings,
        foresight_for(machine),
        greedy,
    )


def _estimate(machine: Machine, keys: Keys, desk: Desk, most: int) -> float:
    """A low estimate of the number of positions, from how seldom random games are in the same one at half time."""
    state = machine.compiled.copy()

    def glimpse(games: int, moves: int) -> tuple[Ints, Ints]:
        lengths, hashes = np.zeros((2, games), dtype=np.int64)
        compiled(sk.glimpse)(state, keys, desk, moves, lengths, hashes)
        machine.check(state)
        return lengths, hashes

    half_time = int(np.median(glimpse(_PILOT_GAMES, _PILOT_MOVES)[0])) // 2
    for games in (1000, math.isqrt(16 * most) + 1000):
        repeats = np.unique(glimpse(games, half_time)[1], return_counts=True)[1]
        if (alike := int((repeats * (repeats - 1) // 2).sum())) > 10:
            break
    return games * (games - 1) / 2 / (alike + 2 * math.sqrt(alike) + 3)  # luck may hide a few


def _rounded(count: float) -> str:
    if count >= 10**12:
        return f"10^{int(math.log10(count))}"
    return f"{int(count) - int(count) % 10 ** max(0, len(str(int(count))) - 2):,}"


def _free_bytes() -> int:
    """Four fifths of what the machine, or a container on it, has left."""
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()) - psutil.Process().memory_info().rss)
    return max(0, free * 4 // 5)
