"""Balance beside the board."""

from ludograph.design.studio.news import News
from ludograph.rules.game import Game


class Balancing:
    def __init__(self, news: News, seed: int) -> None:
        self._news, self._seed = news, seed

    def follow(self, game: Game | None) -> None:
        pass

    def close(self) -> None:
        pass
