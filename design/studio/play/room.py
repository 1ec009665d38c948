"""The orders of the Play tab."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.design.studio.news import News
from ludograph.design.studio.orders import order
from ludograph.design.studio.play import seating, showing
from ludograph.design.studio.play.playthrough import Playthrough
from ludograph.design.studio.play.reasons import why_not
from ludograph.design.studio.play.saved_games import Folder, Save, read, written
from ludograph.design.studio.play.sitting import Waits
from ludograph.design.studio.play.tabletop import Tabletop
from ludograph.design.studio.worker import Worker
from ludograph.rules.game import Game
from ludograph.rules.schema import Agent


class Bench(Protocol):
    @property
    def games(self) -> dict[str, Game]: ...

    @property
    def path(self) -> Path: ...

    def keep(self) -> None: ...


def fresh_seed() -> int:
    """Not from the studio's seed, which is no secret and is the same at each start."""
    return secrets.randbits(48)


class PlayRoom:
    """An order with a `moment` is dropped if the game has changed since the page showed that."""

    def __init__(self, news: News, bench: Bench) -> None:
        self._news, self._bench, self._worker = news, bench, Worker()
        self.table: Tabletop | None = None
        self._changes, self._notice = 0, ""

    def games_changed(self) -> None:
        self._changes += 1
        self._news.publish(playGames={"titles": [*self._bench.games], "changes": self._changes, "notice": self._notice})
        if self.table:
            self.table.compare_rules(self._bench.games.values())

    def kept(self) -> dict[str, Any] | None:
        if not (table := self.table):
            return None
        try:
            return {"game": written(table.played), "save": [*table.save] if table.save else None}
        except LudographError:  # a game from Python that no file can hold
            return None

    def restore(self, kept: Any) -> None:
        if not isinstance(kept, dict):
            return
        try:
            table = self._table_for(read(kept.get("game"), self._folder.path, self._functions))
        except LudographError as error:
            self._notice = f"The game that was being played cannot go on: {error}"
            self.games_changed()
        else:
            self._lay(table, Save(*kept["save"]) if kept.get("save") else None)

    def close(self) -> None:
        self._worker.close()

    @order
    def choices(self, title: str, players: int | None = None) -> dict[str, Any]:
        game = self._game(title)
        with self._unlocked():
            return seating.choices(game, players)

    @order
    def start(self, title: str, seats: list[tuple[str, str]], discard: bool = False) -> dict[str, Any]:
        """Each seat has a name and an agent, which is empty for a person."""
        if self.table and self.table.is_at_stake and not discard:
            return {"isAtStake": True}
        limits.check_range("the number of players", len(seats), 1, limits.SEATS)
        game, functions = self._game(title), self._functions
        with self._unlocked():
            game = seating.seated(game, len(seats))
            table = self._table_for(Playthrough(game, seating.seats_for(game, seats, functions), fresh_seed()))
        self._lay(table, None, title)
        self._bench.keep()
        return {}

    @order
    def saves(self) -> dict[str, Any]:
        """Their names, and one for the game on the table."""
        folder, save = self._folder, self.table and self.table.save
        name = save.name if save else folder.free_name(self.table.played.game.label if self.table else "")
        return {"names": folder.names(), "name": name}

    @order
    def save(self, name: str, replace: bool = False) -> dict[str, Any]:
        """Only the file that this game last saved or came from, as it was then, is replaced unasked."""
        table = self._table
        save = Save(name.strip(), written(table.played))
        if not (replace or self._folder.may_store(save.name, table.save)):
            return {"isTaken": True}
        self._folder.store(save)
        table.save = save
        table.show_notes()
        self._bench.keep()
        return {}

    @order
    def open(self, name: str, discard: bool = False) -> dict[str, Any]:
        if self.table and self.table.is_at_stake and not discard:
            return {"isAtStake": True}
        folder, functions = self._folder, self._functions
        with self._unlocked():
            played, save = folder.open(name, functions)
            table = self._table_for(played)
        self._lay(table, save)
        self._bench.keep()
        return {}

    @order
    def go_on(self, moment: int, hurry: bool = False) -> None:
        if (table := self._table).waits_for(Waits.BEAT, moment):
            table.sitting.go_on(hurry=hurry)
            table.show()

    @order
    def throw(self, moment: int) -> None:
        if (table := self._table).waits_for(Waits.THROW, moment):
            table.sitting.throw()
            table.show(by_person=True)

    @order
    def move(self, moment: int, text: str) -> None:
        if (table := self._table).waits_for(Waits.CHOICE, moment):
            table.sitting.choose(table.played.move_called(text))
            self._worker.stop()
            table.show(by_person=True)

    @order
    def ready(self, moment: int) -> None:
        if (table := self._table).waits_for(Waits.HANDOVER, moment):
            table.sitting.hand_over()
            table.show()

    @order
    def play_on(self, moment: int) -> None:
        if (table := self._table).waits_for(Waits.PATIENCE, moment):
            table.sitting.be_patient()
            table.show()

    @order
    def replace_agent(self, moment: int, agent: str) -> None:
        """For one that cannot play on. No person may step in, who would then have seen two seats' secrets."""
        if (table := self._table).waits_for(Waits.FAULT, moment) and table.sitting.is_agents_fault:
            table.sitting.replace_agent(seating.agent_called(agent, False, table.played.game, {}))
            table.show(by_person=True)

    @order
    def undo(self) -> None:
        if (table := self._table).sitting.can_undo:
            table.replay = None
            table.sitting.undo()
            self._worker.stop()
            table.show(by_person=True)

    @order
    def replay(self, step: int | None, show_all: bool = False) -> None:
        """Show the game after so many steps, or with None go back to playing it."""
        table = self._table
        shows_all = show_all and showing.may_show_all(table.sitting)
        table.replay = None if step is None else showing.Replay(max(0, min(step, len(table.played.steps))), shows_all)
        table.show()

    @order
    def hint(self, moment: int) -> None:
        if (table := self._table).waits_for(Waits.CHOICE, moment):
            table.sitting.ask_for_hint()
            table.show_notes()

    @order
    def preview(self, moment: int, text: str) -> dict[str, Any]:
        if not (table := self._table).waits_for(Waits.CHOICE, moment):
            return {"lines": []}
        return {"lines": showing.preview(table.played.position, table.played.move_called(text))}

    @order
    def why(
        self,
        moment: int,
        action: str | None = None,
        place: str | None = None,
        layer: int | None = None,
        edge: int | None = None,
        card: tuple[int, str, str | None] | None = None,
    ) -> dict[str, Any]:
        if not (table := self._table).waits_for(Waits.CHOICE, moment):
            return {"reasons": []}
        ask = partial(why_not, table.played.position, seat_name=lambda seat: table.played.seats[seat - 1].name)
        with self._unlocked():
            reasons = ask(action=action, place=place, layer=layer, edge=edge, card=card)
        return {"reasons": [reason._asdict() for reason in reasons]}

    @property
    def _table(self) -> Tabletop:
        if not self.table:
            raise LudographError("no game is being played; start one.")
        return self.table

    @property
    def _folder(self) -> Folder:
        return Folder(self._bench.path.parent)

    @property
    def _functions(self) -> dict[str, Agent]:
        return seating.functions_of(self._bench.games.values())

    def _game(self, title: str) -> Game:
        if title not in (games := self._bench.games):
            raise unknown("game", title, games)
        return games[title]

    def _table_for(self, played: Playthrough) -> Tabletop:
        return Tabletop(played, self._news, self._worker, self._bench.keep)

    def _lay(self, table: Tabletop, save: Save | None, title: str = "") -> None:
        if self.table:
            self.table.clear()
        self.table, table.save, self._notice = table, save, ""
        table.lay(title)
        self.games_changed()

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        """For slow work, in an order, that touches nothing that another order could change."""
        self._news.lock.release()
        try:
            yield
        finally:
            self._news.lock.acquire()
