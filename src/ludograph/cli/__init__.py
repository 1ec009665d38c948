"""The command line. Each command reads its options, calls the function of the same name, and shows the answer."""

import gc
import io
import os
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

import ludograph as lg
from ludograph import _start_up
from ludograph.boards.support.files import NO_ROOM
from ludograph.boards.support.waits import listening
from ludograph.cli import deduction, exchange, files, questions, studies, studio
from ludograph.cli.help_page import HelpPage
from ludograph.design.views.text import terminal
from ludograph.design.views.text.waiting import WaitingLine

# click leaves the lines after \b as they are.
_FIRST_STEPS = """\b
To start:
  ludograph new my-race            writes my-race.toml, a game to edit
  ludograph balance my-race.toml   says what is wrong with it
  ludograph balance --help         any command's examples and options
"""
app = typer.Typer(
    help="Change a rule of a board game and compare the outcomes.",
    epilog=_FIRST_STEPS,
    context_settings={"help_option_names": ["-h", "--help"]},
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
    app.command(command.__name__.removesuffix("_game"), cls=HelpPage, short_help=summary)(command)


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
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the shell has closed it
            setattr(sys, name, io.StringIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.showwarning = _show_warning
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)
    except lg.LudographError as error:
        _fail(str(error), 2)
    except MemoryError:
        _fail("there is not enough memory; close other programs, or ask about a smaller game.", 1)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        _fail("", 1)
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        _fail(f"cannot write the output ({error.strerror}); make room, or send it elsewhere.", 1)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    for line in f"Warning: {message}".splitlines():
        terminal.say(line, "yellow", stderr=True)


def _run() -> None:
    _start_up.finish()
    try:
        with listening(WaitingLine()):
            app(prog_name="ludograph")
    finally:
        sys.stdout.flush()  # at exit it would be too late to say that this failed


def _fail(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        if message:
            terminal.say(message, "red", stderr=True)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again at exit, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
