"""The options that several commands share, and how an answer is shown."""

import inspect
import json
import re
import shlex
import sys
from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ludograph as lg
from ludograph.boards.support import limits
from ludograph.design.plot import FIGURES, check_figure
from ludograph.design.view import PAGES, output_path, write_page
from ludograph.design.views.text import terminal
from ludograph.rules.edits.syntax import setting


def _count(text: str) -> int:
    """10000, 10,000 or 1e4."""
    if not re.fullmatch(r"[0-9]+|[0-9]{1,3}([,_][0-9]{3})+|[0-9]+e[0-9]{1,2}", text):
        raise typer.BadParameter(f"{text!r} is not a whole number; write one such as 100000 or 1e5.")
    return int(Decimal(text.replace(",", "")))


GameName = Annotated[
    str, Argument(metavar="GAME", help="A built-in name or a game file; GAME@a+b has variants a and b.")
]
Edits = Annotated[list[str] | None, Option("--edit", metavar="TEXT", help='An edit, such as "delete slide 87 24".')]
Sets = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="A rule, a parameter or a dotted path.")]
Variants = Annotated[list[str] | None, Option("--variant", metavar="NAME", help="A variant from the game's file.")]
Method = Annotated[str, Option(metavar="auto|exact|simulation", help="How to get the answer.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Report = Annotated[str | None, Option(metavar="FILE.html", help="Also write a page or, as .png or .svg, a figure.")]
Page = Annotated[str | None, Option(metavar="FILE.html", help="Also write a page.")]
Figure = Annotated[str | None, Option(metavar="NAME", help=f"What a .png or .svg shows: {', '.join(FIGURES)}.")]
Games = Annotated[
    int | None, Option(metavar="N", parser=_count, help="Games to simulate: by default, a few seconds' worth.")
]
Workers = Annotated[int | None, Option(metavar="N", help="Cores to work on: by default all.")]
Command = Callable[..., None]


def settings_options(
    players: Annotated[int | None, Option(metavar="N", help="The number of players.")] = None,
    agents: Annotated[
        str | None,
        Option(
            metavar="A,B,...",
            help="One for all seats or one for each: random, greedy, mcts:N, optimal, or one of the game's strategies.",
        ),
    ] = None,
    rotate: Annotated[bool | None, Option("--rotate", help="Move the agents one seat on after each game.")] = None,
    after: Annotated[int | None, Option(metavar="N", help="Also say where a pawn is after N turns.")] = None,
    skill: Annotated[bool, Option("--skill", help="Also measure how much more search wins.")] = False,
    games: Games = None,
    precision: Annotated[
        float | None, Option(metavar="X", help="Simulate until the mean length is known to within X.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same simulation.")] = 0,
    max_rounds: Annotated[
        int | None, Option(metavar="N", help="A simulated game stops here, and counts as capped.")
    ] = None,
    memory: Annotated[
        float, Option(metavar="GB", help="The most memory for solving all positions of a game.")
    ] = limits.SOLVER_GIGABYTES,
    workers: Workers = None,
) -> None:
    """Only the signature matters."""


def with_options(*groups: Command) -> Callable[[Command], Command]:
    """Give a command the options of these functions in place of its `**options`. typer reads them from signatures."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**options: Any) -> None:
            command(**options)

        every = (each for function in (command, *groups) for each in inspect.signature(function).parameters.values())
        parameters = [each for each in every if each.kind != each.VAR_KEYWORD]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


with_settings = with_options(settings_options)


def edit_list(edits: list[str] | None, sets: list[str] | None) -> list[str]:
    return [*map(setting, sets or []), *(edits or [])]


def edited(game: str, variants: list[str] | None, edits: list[str] | None, sets: list[str] | None) -> lg.Game:
    return lg.load(game).variant(*variants or []).edit(*edit_list(edits, sets))


def show_answer(
    ask: Callable[..., lg.Result | lg.Comparison],
    as_json: bool,
    report: str | None,
    figure: str | None = None,
    *,
    counting: str = terminal.GAMES,
) -> None:
    check_figure(figure)
    if figure and report is None:
        raise lg.LudographError("--figure needs a file to go to; add --report FILE.png.")
    path = None if report is None else output_path(report, figure)
    with terminal.progress_bar(counting) as progress:
        found = ask(progress=progress)
    try:
        if as_json:
            print_json(found.to_dict())
        else:
            terminal.show(found)
    finally:  # a reader that stops early, such as `head`, must not cost the page
        if path:
            is_page = path.suffix.lower() in PAGES
            written = write_page(found, path, command=typed()) if is_page else lg.view(found, path, figure=figure)
            terminal.say(f"Wrote {written}.", stderr=as_json)


def typed() -> str:
    return shlex.join(["ludograph", *sys.argv[1:]])


def print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False))
