"""What a close watch saw, in the designer's names."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ludograph.analysis.play import watch_kernel as kernel
from ludograph.analysis.play.watching import Watcher
from ludograph.analysis.result import Estimate
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.sampling.intervals import proportion
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.parts import ACTIONS, Part
from ludograph.rules.engine.words.players import tested
from ludograph.rules.game import Game
from ludograph.rules.language.terms import FLAG, NUMBER, Call, parts

_FEWEST_FOR_A_CURVE = 0.05  # of all the seats of its side: the long games that are left would mislead


class Choice(NamedTuple):
    """An action, or a part as one action takes it. The figures are sums over the games that were watched."""

    part: Part
    action: str  # none for a card that chance gives
    uses: float  # forced ones too
    offers: float  # decisions with it and something else
    picks: float  # of those
    tied: float  # picks where greedy or optimal found something else as good
    by_chance: float  # how many of those random play would pick
    faced: float  # seats in games that had an offer
    takers: float
    wins: float  # of the takers

    @property
    def rate(self) -> Estimate:
        """Of picks. A seat's offers in one game may all go the same way, so they count as one."""
        return proportion(self.faced * self.picks / self.offers, int(self.faced)) if self.offers else Estimate()

    @property
    def takers_win(self) -> Estimate:
        return proportion(self.wins, int(self.takers)) if self.takers else Estimate()


class Start(NamedTuple):
    """Something that a seat can start with. The figures are by seat."""

    group: str  # a deck, a counter, or the pawns
    subject: str
    text: str
    games: Numbers
    wins: Numbers
    kept: float  # the share of its holders who end with it too


class Curve(NamedTuple):
    """The mean at the start of each round, in the games that last so long."""

    name: str
    losers: list[float]
    winners: list[float]
    is_shared: bool  # by all players


class Pressure(NamedTuple):
    """Of a counter on one of its bounds."""

    counter: str
    bound: str  # min or max
    value: int
    share: float  # of rounds that begin with it there
    cut_off: float  # changes that the bound stops, for each holder and round


class Usage:
    def __init__(self, game: Game, total: Tally) -> None:
        self._game, self._total = game, total
        self._watcher = Watcher(game, is_close=True, every=1)
        self._sums = {name: total[name].reshape(shape) for name, shape in self._watcher.shapes().items()}
        self._cells = game.rulebook.lexicon.counters.cells
        self.games = int(total["watched"][0])

    @cached_property
    def choices(self) -> list[Choice]:
        """Every action, and the other parts wherever they were seen."""
        every, rows = self._game.parts.all, self._sums["choices"]
        found = [Choice(part, part.names[0], *row) for part, row in zip(every, rows[:ACTIONS].tolist(), strict=False)]
        found = [choice for choice in found if choice.action]
        for action in self._watcher.blocks:
            block = rows[self._watcher.offsets[action] :][ACTIONS : len(every)]
            seen = np.flatnonzero(block.any(axis=1)).tolist()
            found += [Choice(every[ACTIONS + at], every[action].names[0], *block[at].tolist()) for at in seen]
        return found

    @property
    def seats(self) -> Start:
        """All that sat down."""
        return self._start(0, "", "", "")

    @cached_property
    def starts(self) -> list[Start]:
        return [*self._starts()]

    @property
    def known(self) -> list[Estimate]:
        """At each of `STAGES` equal parts of a game: how often whoever leads then goes on to win."""
        return [proportion(wins, int(games)) for games, wins in self._sums["known"].tolist() if games]

    @property
    def curves(self) -> list[Curve]:
        def side(sums: Numbers, column: int) -> list[float]:
            kept = sums[(sums[:, 0] >= _FEWEST_FOR_A_CURVE * sums[0, 0]) & (sums[:, 0] > 0)]
            return [*map(float, kept[:, column] / kept[:, 0])]

        losers, winners = self._sums["curves"]
        columns = {1 + cell.number: (_name(cell), cell.table.of == "game") for cell in self._counted(NUMBER, FLAG)}
        columns |= {1 + len(self._cells): ("standing", False)} if self._game.rulebook.ranked else {}
        return [
            Curve(name, side(losers, column), side(winners, column), is_shared)
            for column, (name, is_shared) in columns.items()
        ]

    @property
    def pressures(self) -> Iterator[Pressure]:
        rounds = self._sums["curves"][:, :, 0].sum() or 1
        for cell in self._counted(NUMBER):
            holders = rounds / (self._game.players if cell.table.of == "game" else 1)
            for side, bound in enumerate(("min", "max")):
                share = self._sums["at_bounds"][cell.number, side] / rounds
                cut_off = self._total["cut_off"][2 * cell.number + side] / holders
                yield Pressure(_name(cell), bound, getattr(cell.table, bound), float(share), float(cut_off))

    @cached_property
    def conditions(self) -> list[tuple[Call, bool]]:
        """Each that was tested, and whether it ever held."""
        answers = [*zip(self._game.machine.places, self._total["failed"], self._total["held"], strict=True)]
        failed, held = ({each[0] for each in answers if each[column]} for column in (1, 2))
        calls = (each for each in parts(tuple(self._game.rulebook.routines.rules)) if isinstance(each, Call))
        tests = {call.place: call for call in calls if call.word.kernel == tested}
        return [(call, place in held) for place, call in tests.items() if place in failed | held]

    def _counted(self, *types: str) -> list[Cell]:
        return [cell for cell in self._cells if cell.table.of in ("game", "player") and cell.table.type in types]

    def _starts(self) -> Iterator[Start]:
        every = self._game.parts.all
        for row in np.flatnonzero(self._sums["starts"][:, :, kernel.GAMES].any(axis=0))[1:].tolist():
            if row >= len(every):
                number, offset = divmod(row - len(every), kernel.VALUES)
                if (cell := self._cells[number]).table.of == "player" and cell.table.type in (NUMBER, FLAG):
                    value = offset + cell.table.min if cell.table.type == NUMBER else str(bool(offset)).lower()
                    yield self._start(row, f"counters.{_name(cell)}", "", f"{_name(cell)} = {value}")
            elif (part := every[row]).family == "cards":
                yield self._start(row, f"cards.{part.names[0]}", part.subject, f"the card {part.names[1]}")
            else:
                yield self._start(row, "pawns", part.subject, f"a pawn on {part.names[0]}")

    def _start(self, row: int, group: str, subject: str, text: str) -> Start:
        games, wins, kept = self._sums["starts"][1:, row].T
        return Start(group, subject, text, games, wins, float(kept.sum() / games.sum()))


def _name(cell: Cell) -> str:
    return cell.name if cell.kind is None else f"{cell.name}[{cell.kind}]"
