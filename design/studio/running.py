"""Let me make my game, watch its numbers and play it."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

from ludograph.analysis.settings import Settings
from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike
from ludograph.rules.schema import Agents

if TYPE_CHECKING:
    from ludograph.design.studio.workbench import Workbench


def studio(
    game: GameLike | None = None,
    *,
    edits: str | Sequence[str] = (),
    output: str | os.PathLike[str] | None = None,
    players: int | None = None,
    agents: Agents | None = None,
    seed: int = 0,
    max_rounds: int | None = None,
    port: int = 0,
    browser: bool = True,
) -> Game:
    """Serve a page on which a game is made and played, until Ctrl-C. It returns the game with the edits made there.

    With no game it starts a new one. Work is saved in the game's own file or, for a new or built-in game, in a new
    one. `output` names another new file.
    """
    import webbrowser

    from ludograph.design.views.text.terminal import say

    settings = Settings(players=players, agents=agents, seed=seed, max_rounds=max_rounds)
    with running(game, edits, output, settings, port) as (bench, address), suppress(KeyboardInterrupt):
        say(f"The studio is at {address}")
        say(f"It saves in {'this folder' if game is output is None else bench.path}. Ctrl-C stops it.")
        if browser:  # a browser that runs in the terminal would not return
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(3600)
    for sentence in bench.filing.farewell():
        say(sentence)
    return bench.work.variant


@contextmanager
def running(
    game: GameLike | None = None,
    edits: str | Sequence[str] = (),
    output: str | os.PathLike[str] | None = None,
    settings: Settings | None = None,
    port: int = 0,
) -> Iterator[tuple["Workbench", str]]:
    """A studio in the background, and its address."""
    # Importing flask is slow, and only this command needs it.
    from ludograph.design.studio.opening import opened
    from ludograph.design.studio.server import serving
    from ludograph.design.studio.work import Work
    from ludograph.design.studio.workbench import Workbench

    limits.check_range("port", port, 0, 65_535)
    settings = settings or Settings()
    work = Work(*opened(game, output, settings.players, settings.agents), as_many(edits))
    bench = Workbench(work, Settings(seed=settings.seed, max_rounds=settings.max_rounds))
    with closing(bench), serving(bench, port) as address:
        yield bench, address
