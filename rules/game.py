"""A game: the contents of its file, plus a list of edits."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from ludograph.boards import limits
from ludograph.boards.board import Board
from ludograph.boards.errors import KeyPath, LudographError, shown, unknown
from ludograph.boards.files import built_in_games
from ludograph.boards.graphs import as_board, node_name
from ludograph.rules.documents import Document
from ludograph.rules.editing import Rewrite, edit_board, edit_contents, edit_text
from ludograph.rules.edits import Edit, parse
from ludograph.rules.schema import FORMAT, check_format, read_parameters
from ludograph.rules.track.build import EDGE_KEYS, build_board, check_playable
from ludograph.rules.track.groups import read_groups
from ludograph.rules.track.moves import move_table
from ludograph.rules.track.schema import Rules, TrackFile
from ludograph.rules.track.unfolding import unfold


class Step(NamedTuple):
    """An edit, and where it was written."""

    edit: str | Rewrite
    path: KeyPath = ()  # in the file, if it stands there
    listed: bool = True  # whether results name it as a change to the game


class Game:
    """A game that has been checked and can be played. It never changes: `edit` and `variant` give new ones.

    It is made in one direction: edit the file's contents, build the board, rewrite it in order, unfold it.
    """

    def __init__(self, label: str, document: Document, steps: Sequence[Step] = ()) -> None:
        self.label = label
        self.document, self._steps = document, tuple(steps)
        try:
            with _collector_paused():
                self._make(self._steps)
        except LudographError as error:
            raise self._placed(error) from None

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def board(self) -> Board:
        return self.unfolded.folded

    @property
    def players(self) -> int:
        return self.file.rules.players

    @property
    def edits(self) -> list[str]:
        """The text of each edit, those of variants included."""
        steps = (step.edit for step in self._steps if step.listed)
        return [edit_text(parse(edit) if isinstance(edit, str) else edit) for edit in steps]

    @property
    def variants(self) -> list[str]:
        return list(self.file.variants)

    def edit(self, *edits: str | Rewrite) -> Game:
        """This game with more edits: lines of text, or functions from a board to a board or networkx graph."""
        for edit in edits:
            if not (isinstance(edit, str) or callable(edit)):
                raise LudographError(
                    f"{shown(edit)} is no edit; pass each edit as one argument, as text or a function."
                )
        return self._with([Step(edit) for edit in edits])

    def variant(self, *names: str) -> Game:
        """This game with the edits of these variants from its file."""
        steps = []
        for name in names:
            if name not in self.variants:
                raise LudographError(unknown("variant", name, self.variants).message, place=self.document.name)
            edits = self.file.variants[name].edits
            steps += [Step(edit, ("variants", name, "edits", at)) for at, edit in enumerate(edits)]
        return self._with(steps)

    def with_players(self, players: int | None) -> Game:
        if players is None or players == self.players:
            return self
        limits.check_range("players", players, 1, limits.PLAYERS)
        return self._with([Step(f"set players={players}", listed=False)])

    def __repr__(self) -> str:
        return f"<Game {'; '.join([self.label, *self.edits])}>"

    def _with(self, steps: list[Step]) -> Game:
        return Game(self.label, self.document, [*self._steps, *steps]) if steps else self

    def _make(self, steps: Sequence[Step]) -> None:
        edits = [parse(step.edit) if isinstance(step.edit, str) else step.edit for step in steps]
        contents = self.document.contents
        check_format(contents)
        for edit in edits:
            if isinstance(edit, Edit) and edit.changes_contents:
                contents = edit_contents(contents, edit, list(Rules.model_fields))
        self.parameters = read_parameters(contents)
        self.file = TrackFile.read(contents, self.parameters)
        board = build_board(self.file, self.parameters)
        for edit in edits:
            if not (isinstance(edit, Edit) and edit.changes_contents):
                board = edit_board(board, edit, self.parameters)
        check_playable(board, self.file)
        self.unfolded = unfold(board, self.file, self.parameters)
        self.moves = move_table(self.unfolded)
        self.groups = read_groups(board, self.file.groups, self.parameters)

    def _placed(self, error: LudographError) -> LudographError:
        """Blame the edit that brought this fault in, or else the line of the file."""
        for count in reversed(range(len(self._steps))):
            try:
                self._make(self._steps[:count])
            except LudographError as earlier:
                if earlier.message == error.message:
                    continue
            step = self._steps[count]
            place = f"{self.document.place(step.path)}: edit {shown(edit_text(step.edit))}"
            return LudographError(error.message, place=place)
        return LudographError(error.message, place=self.document.place(error.path))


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


GameLike = Game | str | os.PathLike[str]


def load(game: GameLike) -> Game:
    """A built-in game by name, or a game file by path. `GAME@a+b` has its variants a and b."""
    if isinstance(game, Game):
        return game
    if not isinstance(game, str | os.PathLike):
        raise LudographError(f"expected a game, its name or its path, not {type(game).__name__}; see from_networkx.")
    text = os.fspath(game)
    name, at, variants = text.rpartition("@")
    if not at or os.path.isfile(text) or "/" in variants or os.sep in variants:  # noqa: PTH113 - it never raises
        name, variants = text, ""
    label, document = _open(name)
    written = document.contents.get("edits")
    own = enumerate(written if isinstance(written, list) else [])
    base = Game(label, document, [Step(edit, ("edits", at), listed=False) for at, edit in own if isinstance(edit, str)])
    return base.variant(*variants.split("+")) if variants else base


def _open(name: str) -> tuple[str, Document]:
    """A game's label and its file. A built-in name comes first; write ./NAME for a file of that name."""
    built_in = built_in_games()
    if name in built_in:
        return name, Document.read(built_in[name], f"{name}.toml")
    for path in (name, f"{name}.toml"):
        if os.path.isfile(path):  # noqa: PTH113 - it never raises
            return Path(path).stem, Document.read(Path(path), path)
    if Path(name).suffix or Path(name).name != name:
        raise LudographError("there is no such file; check the path, or make one with `ludograph new`.", place=name)
    error = unknown("game", name, built_in)
    raise LudographError(f"{error.message} Or give the path of a game file.")


def from_networkx(
    graph: Board | nx.Graph[Any], *, name: str = "My game", start: object = None, goal: object = None, **rules: object
) -> Game:
    """A track game on a user's own graph. The keywords are those of a game file's [rules].

    `start` and `goal` (one node, or a list) may be left out where nodes have those kinds. With no goal it is a loop.
    """
    board = as_board(graph)
    table: dict[str, Any] = {key: [] for key in EDGE_KEYS.values()}
    for edge in board.edges:
        if edge.kind not in EDGE_KEYS:
            raise unknown("kind of edge", edge.kind, EDGE_KEYS)
        directed = {"directed": True} if edge.kind == "bridge" and not edge.two_way else {}
        table[EDGE_KEYS[edge.kind]].append({**edge.attributes, **directed, "from": edge.source, "to": edge.target})
    if not table["track"]:
        raise LudographError(
            "pawns walk track edges, and this graph has none; pass a directed graph, or set kind='track'."
        )
    if start is not None:
        table["start"] = node_name(start)
    if goal is not None:
        table["goal"] = [node_name(node) for node in (goal if isinstance(goal, list) else [goal])]
    squares = {str(node): attributes for node, attributes in board.nodes.items()}
    contents = {"format": FORMAT, "name": name, "kind": "track", "board": table, "squares": squares, "rules": rules}
    return Game(name, Document(name, contents))
