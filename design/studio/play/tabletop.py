"""A game on the table, with the parts of the page that show it.

playBoard  its board, which never changes
play       its position and log, and the moves on offer
playNotes  what changes while the position does not: the hint, why a thought takes long, and what is saved
"""

from collections.abc import Callable, Iterable
from typing import Any

from ludograph.design.studio.news import News
from ludograph.design.studio.play import showing
from ludograph.design.studio.play.playthrough import Playthrough
from ludograph.design.studio.play.saved_games import Save, has_same_rules
from ludograph.design.studio.play.sitting import Sitting, Waits
from ludograph.design.studio.worker import Job, Worker
from ludograph.rules.game import Game

_KEPT_EVERY = 200  # steps, while no person must act. Those that are lost are played again alike.


class Tabletop:
    """To make one may be slow, and needs no lock. `keep` has the game put where it outlasts the studio."""

    def __init__(self, played: Playthrough, news: News, worker: Worker, keep: Callable[[], None]) -> None:
        self.played, self.sitting = played, Sitting(played, self._think)
        self._news, self._worker, self._keep = news, worker, keep
        self.replay: showing.Replay | None = None
        self.save: Save | None = None
        self._board = showing.board(played.game)
        self._kept_steps, self._is_outdated, self._is_laid = len(played.steps), False, False

    @property
    def is_saved(self) -> bool:
        return bool(self.save and self.save.holds(self.played))

    @property
    def is_at_stake(self) -> bool:
        """Whether a person's moves in an unfinished game would be lost."""
        return not (self.played.position.over or self.played.last_decision() is None or self.is_saved)

    def lay(self, title: str) -> None:
        """The `title` is that of the studio's game, if it was started from one."""
        self._is_laid = True
        self._publish(playBoard=self._board | {"number": self.sitting.moment, "title": title})

    def clear(self) -> None:
        self._is_laid = False
        self._worker.stop()

    def compare_rules(self, games: Iterable[Game]) -> None:
        self._is_outdated = not any(has_same_rules(self.played.game, game) for game in games)
        self.show_notes()

    def waits_for(self, waits: Waits, moment: int) -> bool:
        return not self.replay and (self.sitting.waits, self.sitting.moment) == (waits, moment)

    def show(self, *, by_person: bool = False) -> None:
        self._publish()
        steps, is_resting = len(self.played.steps), self.sitting.waits not in (Waits.BEAT, Waits.AGENT)
        if by_person or steps - self._kept_steps >= (1 if is_resting else _KEPT_EVERY):
            self._kept_steps = steps
            self._keep()

    def show_notes(self) -> None:
        self._news.publish(playNotes=self._notes())

    def _publish(self, **more: object) -> None:
        """Both at once, so that no hint outlasts its position."""
        self._news.publish(play=showing.table(self.sitting, self.replay), playNotes=self._notes(), **more)

    def _notes(self) -> dict[str, Any]:
        save = {"name": self.save.name, "isCurrent": self.is_saved} if self.save else None
        hint, delay = showing.hint(self.sitting), self.sitting.delay
        return {"hint": hint, "delay": delay, "save": save, "isOutdated": self._is_outdated}

    def _think(self, job: Job, take: Callable[[Any], None]) -> None:
        def deliver(found: object) -> None:
            with self._news.lock:
                if not self._is_laid:
                    return
                moment = self.sitting.moment
                take(found)
                if self.sitting.moment == moment:
                    self.show_notes()
                else:
                    self.show()

        self._worker.start(job, deliver)
