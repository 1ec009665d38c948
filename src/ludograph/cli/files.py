"""The commands about game files."""

from typing import Annotated

from typer import Argument, Option

import ludograph as lg
from ludograph.cli.options import Catalogue, Csv, Edits, GameName, Json, Page, Sets, Variants, edited, show_answer
from ludograph.design.views.text import terminal


def games(as_json: Json = False, csv: Csv = None) -> None:
    """List the built-in games and their variants."""
    found = lg.games()
    listed = [
        {"game": name, "name": g.name, "about": g.file.about, "variants": g.variants} for name, g in found.items()
    ]
    show_answer(lambda **_: Catalogue("games", listed), lambda _: terminal.show_games(found), as_json=as_json, csv=csv)


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The game's name. Its file is NAME.toml.")],
    source: Annotated[
        str | None, Option("--from", metavar="GAME", help="The game to copy. By default it is a small race.")
    ] = None,
) -> None:
    """Write a commented game file to start from."""
    terminal.say(f"Wrote {lg.new(name, source)}. Its first lines say what to try next.")


def check(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    as_json: Json = False,
    csv: Csv = None,
    report: Page = None,
) -> None:
    """Check a game, and look for dead ends, unreachable squares and squares with no way home."""
    show_answer(
        lambda **_: lg.check(edited(game, variant, edit, sets)),
        terminal.show_check,
        as_json=as_json,
        csv=csv,
        report=report,
        has_figures=False,
    )
