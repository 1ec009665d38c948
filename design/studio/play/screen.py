"""Whose secrets the page may show. Several people share one screen, and hand it over."""

from ludograph.design.studio.play.playthrough import Playthrough
from ludograph.rules.engine.position import Position
from ludograph.rules.engine.telling.sight import sight_of

ONLOOKER = 0


class Screen:
    def __init__(self, played: Playthrough) -> None:
        self._played = played
        self._holder = ONLOOKER  # among several people

    @property
    def viewer(self) -> int | None:
        """As `contents` takes it. Somebody who only watches agents sees all."""
        people = self._played.people
        return self._holder if len(people) > 1 else next(iter(people), None)

    @property
    def is_overstayed(self) -> bool:
        """Whether one person's secrets are still shown, though another must act or the game is over."""
        others_turn = self._played.person_to_act not in (0, self._holder)
        return self._holder != ONLOOKER and (others_turn or self._played.position.over)

    @property
    def awaited(self) -> int:
        """The person who must say that they are ready, or 0."""
        person = self._played.person_to_act
        return person if person not in (0, self.viewer) and _knows_more(self._played.position, person) else 0

    def clear(self) -> None:
        self._holder = ONLOOKER

    def hand_over(self) -> None:
        self._holder = self.awaited


def _knows_more(position: Position, seat: int) -> bool:
    """Than an onlooker. Where hands are open and only decks are hidden, that is so only after a look at a deck."""
    book = position.game.rulebook
    if not book.has_secrets:
        return False
    tables = (*book.file.decks.values(), *book.file.zones.values(), *book.file.counters.values())
    if any(table.seen_by not in ("all", "nobody") for table in tables):
        return True
    return sight_of(position, seat).zones != sight_of(position, ONLOOKER).zones
