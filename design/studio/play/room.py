"""The Play tab."""

from typing import Any

from ludograph.design.studio.news import News


class PlayRoom:
    def __init__(self, news: News, bench: Any) -> None:
        self._news, self._bench = news, bench

    def games_changed(self) -> None:
        pass

    def kept(self) -> Any:
        return None

    def restore(self, kept: Any) -> None:
        pass

    def close(self) -> None:
        pass
