"""The commands about game files."""

from typing import Annotated

from typer import Argument, Option

import ludograph as lg
from ludograph.analysis.result import FORMAT
from ludograph.cli.options import Edits, GameName, Json, Page, Sets, Variants, edited, print_json, typed
from ludograph.design.view import page_path, write_page
from ludograph.design.views.text import terminal


def games(as_json: Json = False) -> None:
    """List the built-in games and their variants."""
    found = lg.games()
    if as_json:
        listed = [
            {"game": name, "name": g.name, "about": g.file.about, "variants": g.variants} for name, g in found.items()
        ]
        print_json({"format": FORMAT, "games": listed})
    else:
        terminal.show_games(found)


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The file is NAME.toml.")],
    source: Annotated[str | None, Option("--from", metavar="GAME", help="The game to copy.")] = None,
) -> None:
    """Write a commented game file to start from."""
    terminal.say(f"Wrote {lg.new(name, source)}. Its first lines say what to try next.")


def check(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    as_json: Json = False,
    report: Page = None,
) -> None:
    """Check a game, and look for dead ends, traps and unreachable squares."""
    path = None if report is None else page_path(report)
    found = lg.check(edited(game, variant, edit, sets))
    try:
        if as_json:
            print_json(found.to_dict())
        else:
            terminal.show_check(found)
    finally:
        if path:
            terminal.say(f"Wrote {write_page(found, path, command=typed())}.", stderr=as_json)
