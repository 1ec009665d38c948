"""A game: the contents of its file, plus a list of edits."""

from __future__ import annotations

import gc
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown, unknown
from ludograph.rules.documents import Document
from ludograph.rules.edits.applying import Rewrite, assign, edit_contents, edit_text
from ludograph.rules.edits.syntax import Edit, parse
from ludograph.rules.engine.arranging import Arrangement
from ludograph.rules.engine.machine import Machine
from ludograph.rules.engine.narrator import Narrator
from ludograph.rules.engine.parts import Parts
from ludograph.rules.engine.position import Position
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.schema import Agent, Agents, GameFile, Seating, check_format, read_parameters


class Setting(NamedTuple):
    """A value for a key of [rules] that need not have a text form, such as agents written in Python."""

    key: str
    value: object


class Change(NamedTuple):
    """An edit, and where it was written."""

    edit: str | Rewrite | Setting | Arrangement
    path: KeyPath = ()  # in the file, if it stands there
    listed: bool = True  # whether results name it as a change to the game


class Outline(NamedTuple):
    """What names a game and its players. It takes next to no memory, as variants share their document."""

    label: str
    document: Document
    edits: list[str]
    players: int
    agents: list[Agent]
    rotate: bool
    cooperative: bool


class Game(ABC):
    """A game that has been checked and can be played. It never changes: `edit` and `variant` give new ones.

    It is made in one direction: edit the file's contents, build the board, rewrite it in order, prepare it for play.
    Each kind of game is a subclass, in `rules/KIND/game.py`.
    """

    schema: ClassVar[type[GameFile]]
    file: GameFile
    has_places: ClassVar[bool] = True  # whether its board is made of squares or sites
    _like: Game | None = None  # the same game with other agents, whose machine it plays on

    def __init__(self, label: str, document: Document, changes: Sequence[Change] = ()) -> None:
        self.label = label
        self.document, self.changes = document, tuple(changes)
        if len(self.changes) > limits.EDITS:
            remedy = f"the limit is {limits.EDITS:,}, so use patterns, or write the changes into the board"
            raise LudographError(
                f"{len(self.changes):,} edits are too many; {remedy}.", place=document.place(("edits",))
            )
        try:
            with _collector_paused():
                self._make(self.changes)
        except LudographError as error:
            raise self._placed(error) from None

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def kind(self) -> str:
        return self.file.kind

    @property
    @abstractmethod
    def board(self) -> Any:
        """Its `graph` is a networkx graph."""

    @property
    def cooperative(self) -> bool:
        """Whether all players win or lose together."""
        return False

    @property
    def agents(self) -> list[Agent]:
        """Who plays each seat."""
        agents = self.file.rules.agents
        return agents * self.players if len(agents) == 1 else agents

    @property
    def players(self) -> int:
        return self.file.rules.players

    @property
    def edits(self) -> list[str]:
        """The text of each edit, those of variants included."""
        changes = (change.edit for change in self.changes if change.listed and not isinstance(change.edit, Setting))
        return [edit_text(parse(edit) if isinstance(edit, str) else edit) for edit in changes]

    @cached_property
    def outline(self) -> Outline:
        seating = self.players, self.agents, self.file.rules.rotate
        return Outline(self.label, self.document, self.edits, *seating, self.cooperative)

    @property
    def variants(self) -> list[str]:
        return list(self.file.variants)

    def edit(self, *edits: str | Rewrite) -> Self:
        """This game with more edits: lines of text, or functions from a board to a board or networkx graph."""
        for edit in edits:
            if not (isinstance(edit, str) or callable(edit)):
                raise LudographError(
                    f"{shown(edit)} is no edit; pass each edit as one argument, as text or a function."
                )
        return self._with([Change(edit) for edit in edits])

    def variant(self, *names: str) -> Self:
        """This game with the edits of these variants from its file."""
        changes = []
        for name in names:
            if name not in self.variants:
                raise LudographError(unknown("variant", name, self.variants).message, place=self.document.name)
            edits = self.file.variants[name].edits
            changes += [Change(edit, ("variants", name, "edits", at)) for at, edit in enumerate(edits)]
        return self._with(changes)

    def seated(self, players: int | None = None, agents: Agents | None = None, rotate: bool | None = None) -> Self:
        """This game with other people at the table. That is no change to the game, so it is not listed as an edit."""
        limits.check_range("players", players, 1, limits.PLAYERS)
        rules = [Setting("players", None if players in (None, self.players) else int(players or 0))]
        rules += [Setting("agents", agents), Setting("rotate", rotate)]
        changes = [Change(rule, listed=False) for rule in rules if rule.value is not None]
        if changes and self.has_places and rules[0].value is None:
            with suppress(LudographError):  # which is raised again below, with its place
                return self._with_agents(changes, {key: value for key, value in rules if value is not None})
        return self._with(changes)

    def start(
        self,
        *,
        seat: int | None = None,
        phase: str | None = None,
        pawns: Mapping[int, Any] | None = None,
        pieces: Mapping[Any, Any] | None = None,
        claims: Mapping[tuple[Any, ...], int] | None = None,
        counters: Mapping[str, Any] | None = None,
        cards: Mapping[str, Any] | None = None,
        out: Sequence[int] | None = None,
    ) -> Position:
        """The position before the first move, from which to step through a game.

        With any keyword it is one that you set up, in place of `set_up`. Its `game` then starts there.
        """
        given: dict[str, Any] = {"seat": seat, "phase": phase, "pawns": pawns, "pieces": pieces, "claims": claims}
        given |= {"counters": counters, "cards": cards, "out": out}
        parts = {key: deepcopy(value) for key, value in given.items() if value is not None}
        game = self._with([Change(Arrangement(parts))] if parts else [])
        return Position(game, game.machine.opening)

    @property
    def narrator(self) -> Narrator:
        """What tells the engine's positions in the designer's names."""
        raise LudographError(f"a {self.kind} game cannot be stepped through; simulate it instead.")

    @property
    def rulebook(self) -> Rulebook:
        return self.narrator.book

    @cached_property
    def parts(self) -> Parts:
        return self._like.parts if self._like else self.narrator.parts()

    @cached_property
    def machine(self) -> Machine:
        if self._like:
            return self._like.machine
        try:
            return Machine(self.rulebook, self.located)
        except LudographError as error:
            raise self.located(error) from None

    def located(self, error: LudographError) -> LudographError:
        """An error that arose in play, with its place in the file."""
        return LudographError(error.message, place=error.place or self.document.place(error.path))

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled code belongs to one process, so a game travels as what it is made from."""
        return type(self), (self.label, self.document, self.changes)

    def __repr__(self) -> str:
        return f"<Game {'; '.join([self.label, *self.edits])}>"

    @abstractmethod
    def _build(self, edits: Sequence[Edit | Rewrite]) -> None:
        """Build the board from `file` and `parameters`, rewrite it with these edits, and prepare it for play."""

    def _with(self, changes: list[Change]) -> Self:
        if not changes:
            return self
        with suppress(LudographError):  # which is raised again below, with its place
            if rewritten := self._with_rewrites(changes):
                return rewritten
        return type(self)(self.label, self.document, [*self.changes, *changes])

    def _with_rewrites(self, changes: list[Change]) -> Self | None:
        """Edits of the board alone need not read the file again. None if there are others."""
        edits = [parse(change.edit) for change in changes if isinstance(change.edit, str)]
        if len(edits) < len(changes) or any(edit.changes_contents for edit in edits):
            return None
        limits.within(len(self.changes) + len(changes), limits.EDITS, "edits")
        twin = object.__new__(type(self))
        twin.label, twin.document, twin.changes = self.label, self.document, (*self.changes, *changes)
        twin.file, twin.parameters, twin.arrangement = self.file, self.parameters, self.arrangement
        with _collector_paused():
            return twin if twin._build_on(self, edits) else None

    def _build_on(self, parent: Self, edits: Sequence[Edit]) -> bool:
        """As `_build`, but from the parent's board. False if this kind of game must start from its file."""
        return False

    def _with_agents(self, changes: list[Change], given: dict[str, object]) -> Self:
        """The board and the rules do not depend on who plays, so all that was made of them is shared."""
        seating = Seating.read({"players": self.players, **given}, {})
        rules = self.file.rules.model_copy(update={key: getattr(seating, key) for key in given})
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), changes=(*self.changes, *changes), _like=self._like or self)
        vars(twin).pop("outline", None)
        twin.file = self.file.model_copy(update={"rules": rules})
        return twin

    def _make(self, changes: Sequence[Change]) -> None:
        contents, of_board = self.document.contents, []
        check_format(contents)
        self.arrangement: Arrangement | None = None
        for edit in (parse(change.edit) if isinstance(change.edit, str) else change.edit for change in changes):
            if isinstance(edit, Setting):
                contents = assign(contents, ("rules", edit.key), edit.value)
            elif isinstance(edit, Arrangement):
                self.arrangement = edit
            elif isinstance(edit, Edit) and edit.changes_contents:
                contents = edit_contents(contents, edit, self.schema)
            else:
                of_board.append(edit)
        self.parameters = read_parameters(contents)
        self.file = self.schema.read(contents, self.parameters)
        self._build(of_board)

    def _placed(self, error: LudographError) -> LudographError:
        """Blame the edit that brought this fault in, or else the line of the file."""

        def fault_after(count: int) -> str | None:
            try:
                self._make(self.changes[:count])
            except LudographError as earlier:
                return earlier.message
            return None

        count = bisect_left(range(len(self.changes)), True, key=lambda count: fault_after(count) == error.message)
        if not count:
            return self.document.placed(error)
        change = self.changes[count - 1]
        if isinstance(change.edit, Setting | Arrangement):
            return LudographError(error.message, place=self.document.name)
        if error.path and not change.listed and fault_after(count - 1):  # the file needs its own edit to get this far
            return self.document.placed(error)
        text = edit_text(change.edit)
        place = f"{self.document.place(change.path)}: edit {shown(text)}"
        if len(error.path) > 1 and text.split()[0] in ("delete", "contract"):  # name what needs the part that is gone
            place += f": {'.'.join(key for key in error.path if isinstance(key, str))}"
        return LudographError(error.message, place=place)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large graph is a million small dicts and no garbage, which the collector would scan again and again."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
