"""The commands that bring a board in from other files, and take it out to other tools."""

from typing import Annotated, Any

from typer import Argument, Option

import ludograph as lg
from ludograph.cli.options import Edits, GameName, Sets, Variants, edited
from ludograph.design.views.text import terminal
from ludograph.rules.track.game import lone_pawn


def import_game(
    file: Annotated[str, Argument(metavar="FILE", help="CSV, TSV, XLSX, JSON, typed text or GraphML.")],
    output: Annotated[str | None, Option("-o", "--output", metavar="GAME.toml", help="The new game file.")] = None,
    squares: Annotated[int | None, Option(metavar="N", help="The number of the last square.")] = None,
    rules: Annotated[str | None, Option(metavar="GAME", help="Play this game's rules on the board.")] = None,
    sheet: Annotated[list[str] | None, Option(metavar="NAME", help="Read this sheet. It may repeat.")] = None,
    columns: Annotated[
        str, Option(metavar="HEADER=MEANING,...", help="What columns mean; with no header row, just from,to.")
    ] = "",
    encoding: Annotated[str | None, Option(metavar="NAME", help="A text file's encoding, such as cp1251.")] = None,
    deck: Annotated[str | None, Option(metavar="NAME", help="The file holds cards, for a deck of this name.")] = None,
    into: Annotated[
        str | None, Option(metavar="GAME.toml", help="Add the cards to this game, or bring its deck up to date.")
    ] = None,
) -> None:
    """Make a game file from a board or a sheet of cards: a spreadsheet, a typed list or a graph file."""
    if output is None and into is None:
        raise lg.LudographError("name the new game file with -o GAME.toml, or a game for the cards with --into.")
    reading: dict[str, Any] = {"sheets": sheet or (), "columns": columns, "encoding": encoding, "deck": deck}
    found = lg.import_game(file, output, squares=squares, rules=rules, into=into, **reading)
    for heading, lines, style in (("Understood:", found.understood, ""), ("Left out:", found.left_out, "yellow")):
        terminal.say(heading if lines else "Nothing was left out.", "bold")
        for line in lines:
            terminal.say(f"  {line}", style)
    terminal.say(f"Wrote {found.game.document.name if output is None else output}.")


def export(
    game: GameName,
    output: Annotated[
        str,
        Option("-o", "--output", metavar="FILE", help="Ends in .toml, .graphml, .json, .dot, .csv, .mtx or .prism."),
    ],
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
) -> None:
    """Write the game as a file, the board as a graph, one pawn's transition matrix, or a PRISM model."""
    from ludograph.design.exchange import matrices, prism  # most commands need neither

    chosen = edited(game, variant, edit, sets)
    path = lg.export(chosen, output)
    terminal.say(f"Wrote {path}.")
    if path.suffix.lower() in (".csv", ".mtx"):
        terminal.say(f"It holds the chances of {matrices.MEANING}.")
        if not lone_pawn(chosen):
            terminal.say("It leaves out other pawns, counters, actions, and every when and do.")
    elif path.suffix.lower() in (".prism", ".pm"):
        terminal.say(f"The mean length is {prism.QUESTION}.")
