"""The command that opens the studio."""

from typing import Annotated

from typer import Option

import ludograph as lg
from ludograph.cli.options import Edits, GameName, Sets, Variants, edit_list


def studio(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE.toml", help="A new file to save variants in.")
    ] = None,
    players: Annotated[int | None, Option(metavar="N", help="The number of players.")] = None,
    agents: Annotated[str | None, Option(metavar="A,B,...", help="One for all seats or one for each.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same simulation.")] = 0,
    port: Annotated[int, Option(metavar="N", help="The port to listen on; 0 is any free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Edit the board in a browser and watch the numbers."""
    edits = edit_list(edit, sets)
    if variant:
        base = lg.load(game)
        edits[:0] = base.variant(*variant).edits[len(base.edits) :]
    lg.studio(
        game, edits=edits, output=output, players=players, agents=agents, seed=seed, port=port, browser=not no_browser
    )
