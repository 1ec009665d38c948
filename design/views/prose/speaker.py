"""One game's rules in words."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ludograph.boards.board import Node
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.prose.blocks import Step, as_written
from ludograph.design.views.prose.places import PlaceNames
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.schema import FileTable

Table = FileTable | Mapping[str, Any]
On = Literal["square", "edge", "card"]


class ActionWords(NamedTuple):
    choice: str
    condition: str
    cost: str
    steps: list[Step]
    wins: str
    needs: list[Step]


class Speaker:
    def __init__(self, game: Game) -> None:
        assert isinstance(game.file, PlayFile)
        self._file = game.file
        board = game.atlas.board if isinstance(game, MapGame) else game.board
        self._places = PlaceNames(board.nodes, is_map=isinstance(game, MapGame))

    def condition(self, written: object, on: On = "square") -> str:
        return as_written(str(written))

    def value(self, written: object) -> str:
        return as_written(str(written))

    def steps(self, written: str, on: On = "square") -> list[Step]:
        return [Step(as_written(written.strip()))] if written.strip() else []

    def order(self, table: Table, on: On = "square") -> list[Step]:
        keys = table.model_dump(exclude_defaults=True) if isinstance(table, FileTable) else table
        return [Step(as_written(f"{key} = {value}")) for key, value in keys.items()]

    def action(self, name: str) -> ActionWords:
        table = self._file.actions[name]
        texts = (table.choose, table.when, table.cost, table.wins)
        choice, condition, cost, wins = (as_written(str(each)) if each else "" for each in texts)
        steps = [*self.steps(table.do), *self.steps(table.then)]
        return ActionWords(choice, condition, cost, steps, wins, [Step(condition)] if condition else [])

    def brief(self, table: Table, on: On = "square") -> str | None:
        return None

    def summary(self, table: Table, on: On = "square") -> str:
        return " ".join(step.text for step in self.order(table, on))

    def place(self, node: Node) -> str:
        return self._places.short(node)

    def terms(self) -> list[Step]:
        return [Step(as_written(text), lead=name) for name, text in self._file.define.items()]


speaker_of = Remembered(Speaker)
