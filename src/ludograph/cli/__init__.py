"""The command line. Each command reads its options, calls the function of the same name, and shows the answer."""

import io
import sys
from collections.abc import Callable

import typer

import ludograph as lg
from ludograph.cli import deduction, exchange, files, questions, studies, studio
from ludograph.design.views import terminal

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
    questions.compare,
    studies.ablate,
    studies.sweep,
    studies.suggest,
    studies.tune,
    studies.study,
    deduction.deduce,
    questions.view,
    studio.studio,
]
for command in COMMANDS:
    app.command()(command)
app.command("import")(exchange.import_game)
app.command()(exchange.export)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="ludograph")
    except lg.LudographError as error:
        terminal.say(str(error), "red", stderr=True)
        sys.exit(2)
