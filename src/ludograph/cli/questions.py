"""The commands that ask what happens when a game is played."""

from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

import ludograph as lg
from ludograph.cli.options import (
    Cluster,
    Edits,
    Figure,
    Fonts,
    GameName,
    Method,
    Sets,
    Variants,
    edit_list,
    edited,
    show_answer,
    with_output_and_settings,
    with_settings,
)
from ludograph.design.views.text import terminal


@with_output_and_settings
def analyze(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    fractions: Annotated[
        bool, Option("--fractions", help="Also give exact fractions, for one player on a small board.")
    ] = False,
    method: Method = "auto",
    **options: Any,
) -> None:
    """Work out exactly how long a game is, and how often each seat wins. A game too large for that is simulated."""
    ask = partial(lg.analyze, edited(game, variant, edit, sets), fractions=fractions)
    show_answer(ask, terminal.show, method=method, **options)


@with_output_and_settings
def simulate(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    **options: Any,
) -> None:
    """Play a game many times, and give its figures with 95% intervals."""
    ask = partial(lg.simulate, edited(game, variant, edit, sets))
    show_answer(ask, terminal.show, glance=ask, **options)


@with_output_and_settings
def balance(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    cluster: Cluster = None,
    **options: Any,
) -> None:
    """Say what is wrong with a game, the worst first, and whether it meets its brief.

    The brief is the file's [brief] table. Without --agents, the best computer players that can be found play the game.
    --games is the number of games for each question that it looks into.
    """
    ask = partial(lg.balance, edited(game, variant, edit, sets), cluster=cluster)
    show_answer(ask, terminal.show_balance, counting="per cent done", **options)


@with_output_and_settings
def compare(
    game: GameName,
    others: Annotated[list[str] | None, Argument(metavar="[OTHER]...", help="Other games to compare with.")] = None,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    method: Method = "auto",
    **options: Any,
) -> None:
    """Show what a change does.

    All --edit and --set together make one variant; each --variant and each OTHER is another.
    """
    ask = partial(lg.compare, game, *others or [], edits=edit_list(edit, sets), variants=variant or [])
    show_answer(ask, terminal.show, method=method, **options)


@with_settings
def view(
    game: GameName,
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The file to write: .html, .png, .svg or .gif.")
    ],
    figure: Figure = None,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    unfolded: Annotated[
        bool, Option("--unfolded", help="Draw a square once for each state that a pawn can have there.")
    ] = False,
    replay: Annotated[int, Option(metavar="N", help="Which of the simulated games to replay, from 1.")] = 1,
    font: Fonts = None,
    **settings: Any,
) -> None:
    """Draw a game: a page (.html), a figure (.png), a board to print (.svg), or its turns one by one (.gif)."""
    with terminal.progress_bar() as progress:
        drawing: dict[str, Any] = {"figure": figure, "unfolded": unfolded, "replay": replay, "font": font or ()}
        path = lg.view(edited(game, variant, edit, sets), output, progress=progress, **drawing, **settings)
    terminal.say(f"Wrote {path}.")


@with_settings
def print_game(
    game: GameName,
    output: Annotated[str, Option("--output", "-o", metavar="KIT.pdf", help="The file to write.")],
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of the sheets.")] = "a4",
    font: Fonts = None,
    **settings: Any,
) -> None:
    """Make a kit to play at a table: rules, board, cards, tokens and playtest notes.

    The kit is for --players players. --agents, --games and the like are for the figures in its notes.
    """
    with terminal.progress_bar() as progress:
        chosen = edited(game, variant, edit, sets)
        path = lg.print_kit(chosen, output, paper=paper, font=font or (), progress=progress, **settings)
    terminal.say(f"Wrote {path}. Print it at actual size.")
