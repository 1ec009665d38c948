"""Let me edit the board and watch the numbers."""

import os
import shlex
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
    game: GameLike,
    *,
    edits: str | Sequence[str] = (),
    output: str | os.PathLike[str] | None = None,
    players: int | None = None,
    agents: Agents | None = None,
    seed: int = 0,
    port: int = 0,
    browser: bool = True,
) -> Game:
    """Serve a page on which the board is edited, until Ctrl-C. It returns the game with the edits made there.

    Variants are saved in the game's own file or, for a built-in game, in a new one. `output` names another new file.
    """
    import webbrowser

    from ludograph.design.views.text.terminal import say

    with running(game, edits, output, Settings(players=players, agents=agents, seed=seed), port) as (bench, address):
        with suppress(KeyboardInterrupt):
            say(f"The studio is at {address}")
            say(f"Variants are saved in {bench.file.path}. Ctrl-C stops it.")
            if browser:  # a browser that runs in the terminal would not return
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            while True:
                time.sleep(3600)
        if bench.unsaved:
            say("These edits were not saved: " + " ".join(f"--edit {shlex.quote(edit)}" for edit in bench.unsaved))
        return bench.variant


@contextmanager
def running(
    game: GameLike,
    edits: str | Sequence[str] = (),
    output: str | os.PathLike[str] | None = None,
    settings: Settings | None = None,
    port: int = 0,
) -> Iterator[tuple["Workbench", str]]:
    """A studio in the background, and its address."""
    # Importing flask is slow, and only this command needs it.
    from ludograph.design.studio.game_file import WatchedFile
    from ludograph.design.studio.server import serving
    from ludograph.design.studio.workbench import Workbench

    limits.check_range("port", port, 0, 65_535)
    settings = settings or Settings()
    file = WatchedFile(game, output, settings.players, settings.agents)
    bench = Workbench(file, as_many(edits), settings.seed)
    with closing(bench), serving(bench, port) as address:
        yield bench, address
