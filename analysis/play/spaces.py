"""All the positions of a game, within a limit on memory."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

from ludograph.analysis.play import allowance
from ludograph.analysis.play import keys as k
from ludograph.analysis.play import space_kernel as sk
from ludograph.analysis.play.agent_kernel import Foresight
from ludograph.analysis.play.agents import GREEDY, OPTIMAL, forbidden_to, read_agent
from ludograph.analysis.play.components import components_of
from ludograph.analysis.play.keys import Keys
from ludograph.analysis.play.renumbering import renumber
from ludograph.analysis.play.space_kernel import Desk, Transitions
from ludograph.analysis.play.states import state_for
from ludograph.analysis.result import NotExact
from ludograph.analysis.settings import Report, unheard
from ludograph.boards.support.arrays import Array, Ints
from ludograph.rules.engine.machine import Machine
from ludograph.rules.engine.symmetry import like_squares
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import compiled

_WANTS = {GREEDY: sk.GREEDY, OPTIMAL: sk.BEST}
_OPTION_BYTES = 6  # its target, its tag, and how many are taken with it
_POSITION_BYTES = 4 + 1 + 12 + 16 + 33  # besides its key: its start, seat and places in the table; values; solving
_BETWEEN_CHECKS = 200_000  # options
_PENDING = 32  # options
_LISTING_STEPS = 50  # of the allowance for one option, besides one for each cell of a position
_ROUGHNESS = 8  # how far a game's own estimate of its size may be too high
_PILOT_GAMES, _PILOT_MOVES = 64, 2_000


class Ends(NamedTuple):
    """The positions in which the game is over."""

    positions: Ints
    winners: Ints
    endings: Ints
    figures: Ints  # each seat's score, and likewise each of the file's metrics


class Space(NamedTuple):
    """Position 0 is the start. Positions lie by component, and play never goes back to an earlier one."""

    keys: Keys
    options: Transitions
    ends: Ends
    components: Array  # the first position of each, and then the size

    @property
    def size(self) -> int:
        return len(self.options.seats)

    @property
    def counted(self) -> str:
        if self.options.frames == 1:
            return f"{self.size:,} positions"
        return f"{self.size:,} positions (each for any of the {self.options.frames} seats, which play alike)"


def explore(game: Game, gigabytes: float, report: Report = unheard, *, each_seat: bool = False) -> Space:
    """With `each_seat`, no position stands for another."""
    listing = _Listing(game, gigabytes, each_seat)
    if not listing.try_plainly():
        listing.finish(report)
    return listing.space(report)


def wants_of(game: Game) -> list[int]:
    """By agent: the flag of the options that it takes, or 0 if it may take any."""
    return [_WANTS.get(read_agent(agent, game.rulebook).kind, 0) for agent in game.agents]


def drop_untaken(options: Transitions, game: Game) -> None:
    """Forget the options that none of its agents takes."""
    if all(wants := wants_of(game)):
        kept = allowance.form_for(sk.keep_tagged, len(options.tags))(options, sum({*wants}))
        _shorten(kept, options.targets, options.tags)


class _Listing:
    """Its arrays are as large as the budget allows, but take memory only as they are filled."""

    def __init__(self, game: Game, gigabytes: float, each_seat: bool) -> None:
        self._game, self._machine, wanted = game, game.machine, int(gigabytes * 2**30)
        restrictions = {frozenset(forbidden_to(agent)) for agent in game.agents}
        if game.file.rules.rotate and len(restrictions) > 1:
            raise NotExact("--rotate moves a restriction from seat to seat")
        self._is_restricted, self._budget = any(restrictions), min(wanted, _free_bytes())
        self._beyond, self._remedy = f"{gigabytes:g} GB", "--memory raises that"
        if self._budget < wanted:
            self._beyond, self._remedy = f"the {self._budget / 2**30:.1f} GB that are free", ""
        wants = {*wants_of(game)}
        squares = [] if each_seat or self._is_restricted or len(wants) > 1 else like_squares(game.machine)
        frames = game.players if squares else 1
        if (rough := game.rulebook.rough_size) > _ROUGHNESS * frames * self._budget / _POSITION_BYTES:
            problem = f"the game has about {_rounded(rough)} positions"
            raise NotExact(f"{problem}, which would not fit in {self._beyond}", self._remedy)
        fields = k.fields_of(game.machine.image.varying)
        words = int(fields[-1, k.WORD]) + 1
        self._position_bytes = 8 * words + _POSITION_BYTES
        most, room = max(1, min(self._budget // self._position_bytes, 2**31 - 1)), self._budget // _OPTION_BYTES
        self._keys = Keys(
            fields,
            np.empty((most, words), dtype=np.int64),
            np.zeros(1024, dtype=np.uint32),
            np.array(squares, dtype=np.int64),
        )
        self._options = Transitions(
            starts=np.zeros(most + 1, dtype=np.uint32 if room < 2**32 else np.int64),
            seats=np.empty(most, dtype=np.int8),
            targets=np.empty(room, dtype=np.uint32),
            tags=np.empty(room, dtype=np.uint8),
            chances=np.zeros(2**8 >> sk.CHANCE_SHIFT),
            frames=frames,
        )
        self._desk = _desk(game.machine, words, sk.GREEDY in wants)
        self._option_steps = _LISTING_STEPS + len(game.machine.opening)

    def try_plainly(self) -> bool:
        """List as much as the allowance pays for, and say whether that was all."""
        patience, counts = allowance.left() // self._option_steps, self._desk.counts
        if self._is_restricted or not patience or self._game.rulebook.rough_size > _ROUGHNESS * patience:
            return False
        while not self._is_done() and counts[sk.TROUBLE] != sk.TIRED:
            self._plainly(sk.explore, self._options, self._desk._replace(patience=patience), len(self._keys.keys))
            self._make_room()
        allowance.spend(int(counts[sk.OPTIONS] + self._desk.foresight.steps[0]) * self._option_steps)
        counts[sk.TROUBLE] = 0
        return self._is_done()

    def finish(self, report: Report) -> None:
        counts, most = self._desk.counts, len(self._keys.keys)
        allowance.spend(allowance.left())
        if (estimate := _estimate(self._machine, self._keys, self._desk, most)) > most:
            problem = f"the game has more than {_rounded(estimate)} positions"
            raise NotExact(f"{problem}, which would not fit in {self._beyond}", self._remedy)
        stretch = _BETWEEN_CHECKS // self._machine.book.most_moves + 1
        while not self._is_done():
            self._compiled(sk.explore, self._options, self._desk, counts[sk.EXPANDED] + stretch)
            self._make_room()
            report("positions listed", int(counts[sk.EXPANDED]), int(counts[sk.FOUND]))

    def space(self, report: Report) -> Space:
        found, listed, options = self._desk.counts[sk.FOUND], self._desk.counts[sk.OPTIONS], self._options
        _shorten(listed, options.targets, options.tags)
        _shorten(found, options.seats, self._keys.keys)
        _shorten(found + 1, options.starts)
        report("positions sorted", 0, len(options.seats))
        order, components = components_of(options, self._keys)
        renumber(self._keys, options, order)
        report("positions sorted", len(order), len(order))
        over = np.flatnonzero(options.seats == 0)
        facts = np.zeros((len(over), 2 + figures_in(self._game)), dtype=np.int64)
        run = self._plainly if allowance.spend(1 + len(over) * self._option_steps) else self._compiled
        run(sk.describe, self._desk, over, facts.ravel())
        return Space(self._keys, options, Ends(over, facts[:, 0], facts[:, 1], facts[:, 2:]), components)

    def _is_done(self) -> bool:
        return bool(0 < self._desk.counts[sk.FOUND] == self._desk.counts[sk.EXPANDED])

    def _make_room(self) -> None:
        """Or say why the listing cannot go on."""
        counts, keys = self._desk.counts, self._keys
        found, _, listed, _, trouble = counts.tolist()
        if trouble == sk.OUT_OF_RANGE:
            raise NotExact("its counts grow without bound")
        used = found * self._position_bytes + listed * _OPTION_BYTES
        if found == len(keys.keys) or listed == len(self._options.tags) or used > self._budget:
            problem = f"the game has more than {_rounded(found)} positions"
            raise NotExact(f"{problem}, which with their moves fill {self._beyond}", self._remedy)
        if trouble == sk.FULL:
            self._keys = keys._replace(table=np.zeros(len(keys.table) * (4 if found < 2**18 else 2), dtype=np.uint32))
            allowance.form_for(k.fill_table, found * len(self._desk.key))(self._keys, found, self._desk.key)
        elif trouble == sk.MANY_CHANCES:
            self._options = _with_wide_tags(self._options, listed)
        if trouble != sk.TIRED:
            counts[sk.TROUBLE] = 0

    def _plainly(self, function: Callable[..., None], *arguments: Any) -> None:
        with self._machine.at(self._machine.opening) as state:
            allowance.plain(function)(state, self._keys, *arguments)

    def _compiled(self, function: Callable[..., None], *arguments: Any) -> None:
        compiled(function)(self._state, self._keys, *arguments)
        self._machine.check(self._state)

    @cached_property
    def _state(self) -> Ints:
        return state_for(self._game, self._game.agents) if self._is_restricted else self._machine.compiled.copy()


def figures_in(game: Game) -> int:
    return game.players * (1 + len(game.rulebook.file.metrics))


def foresight_for(machine: Machine) -> Foresight:
    before, after = np.zeros((2, len(machine.opening)), dtype=np.int64)
    return Foresight(before, after, np.zeros(machine.book.most_moves, dtype=np.int64), np.zeros(1, dtype=np.int64))


def _shorten(length: int, *arrays: Array) -> None:
    """In place, as a copy would need more memory just when the most is in use. There must be no views of them."""
    for array in arrays:
        array.resize((length, *array.shape[1:]), refcheck=False)


def _with_wide_tags(options: Transitions, listed: int) -> Transitions:
    if options.tags.dtype == np.uint16:
        raise NotExact("it has too many different chances")
    tags, chances = np.empty(len(options.tags), dtype=np.uint16), np.zeros(2**16 >> sk.CHANCE_SHIFT)
    tags[:listed], chances[: len(options.chances)] = options.tags[:listed], options.chances
    return options._replace(tags=tags, chances=chances)


def _desk(machine: Machine, words: int, greedy: bool) -> Desk:
    start, most_moves = np.array(machine.opening, dtype=np.int64), machine.book.most_moves
    return Desk(
        counts=np.zeros(5, dtype=np.int64),
        start=start,
        before=start.copy(),
        after_throw=start.copy(),
        key=np.zeros(words, dtype=np.int64),
        pending=np.zeros(_PENDING * words, dtype=np.int64),
        homes=np.zeros(_PENDING, dtype=np.int64),
        moves=np.zeros(most_moves, dtype=np.int64),
        weights=np.zeros(most_moves),
        standings=np.zeros(most_moves),
        foresight=foresight_for(machine),
        greedy=greedy,
        patience=2**63 - 1,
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
