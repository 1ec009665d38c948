"""The command that opens the studio."""

from typing import Annotated

from typer import Argument, Option

import ludograph as lg
from ludograph.cli.options import AGENTS, Edits, Sets, Variants, edit_list


def studio(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="A game file or a built-in name. Without it, start a new game.")
    ] = None,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    output: Annotated[str | None, Option("--output", "-o", metavar="FILE.toml", help="A new file to save in.")] = None,
    players: Annotated[int | None, Option(metavar="N", help="The number of players.")] = None,
    agents: Annotated[str | None, Option(metavar="A,B,...", help=AGENTS)] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same simulation.")] = 0,
    max_rounds: Annotated[
        int | None, Option(metavar="N", help="A simulated game stops after N rounds, and counts as capped.")
    ] = None,
    port: Annotated[int, Option(metavar="N", help="The port to listen on; 0 is any free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Print the address, and open no browser.")] = False,
) -> None:
    """Make a game in a browser, watch its numbers and play it."""
    edits = edit_list(edit, sets)
    if variant:
        if game is None:
            raise lg.LudographError("--variant needs a game; name one, or leave it out to start a new game.")
        base = lg.load(game)
        edits[:0] = base.variant(*variant).edits[len(base.edits) :]
    lg.studio(
        game,
        edits=edits,
        output=output,
        players=players,
        agents=agents,
        seed=seed,
        max_rounds=max_rounds,
        port=port,
        browser=not no_browser,
    )
