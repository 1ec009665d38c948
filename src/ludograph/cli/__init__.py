"""The command line. Each command reads its options, calls the function of the same name, and shows the answer."""

import gc
import io
import re
import sys
import warnings
from collections.abc import Callable
from typing import Annotated

import typer

import ludograph as lg
from ludograph.boards.support.waits import listening
from ludograph.cli import deduction, exchange, files, questions, studies, studio
from ludograph.design.views.text import terminal
from ludograph.design.views.text.waiting import WaitingLine

app = typer.Typer(
    help="Change a rule of a board game and compare the outcomes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: list[Callable[..., None]] = [
    files.games,
    files.new,
    files.check,
    questions.analyze,
    questions.simulate,
    questions.balance,
    questions.compare,
    studies.ablate,
    studies.sweep,
    studies.suggest,
    studies.tune,
    studies.study,
    deduction.deduce,
    questions.view,
    questions.print_game,
    studio.studio,
    exchange.import_game,
    exchange.export,
]
for command in COMMANDS:
    summary = re.split(r"(?<=\.)\s", command.__doc__ or "")[0]  # the list of commands would cut it short
    app.command(command.__name__.removesuffix("_game"), short_help=summary)(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        print(version("ludograph"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.freeze()  # the imports hold no garbage, and searching them for some takes a tenth of a short command
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: terminal.say(f"Warning: {message}", "yellow", stderr=True)
    try:
        with listening(WaitingLine()):
            app(prog_name="ludograph")
    except lg.LudographError as error:
        terminal.say(str(error), "red", stderr=True)
        sys.exit(2)
