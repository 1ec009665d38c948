"""The options that several commands share, and how an answer is shown."""

import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer import Argument, Option

import ludograph as lg
from ludograph.analysis.result import EXACT_HAS_NO_GAMES, FORMAT
from ludograph.analysis.rows import HasRows, Row, Sheet
from ludograph.analysis.settings import Options
from ludograph.boards.support import limits
from ludograph.boards.support.errors import listing
from ludograph.boards.support.shell import command_line
from ludograph.design.answers.any_answer import AnyAnswer
from ludograph.design.exchange.spreadsheets import csv_path, write_csv
from ludograph.design.plot import FIGURES, check_figure
from ludograph.design.view import PAGES, output_path, page_path, write_page
from ludograph.design.views.text import terminal
from ludograph.rules.edits.syntax import setting


def _count(text: str) -> int:
    """10000, 10,000 or 1e4."""
    if not re.fullmatch(r"[0-9]+|[0-9]{1,3}([,_][0-9]{3})+|[0-9]+e[0-9]{1,2}", text):
        raise typer.BadParameter(f"{text!r} is not a whole number; write one such as 100000 or 1e5.")
    return int(Decimal(text.replace(",", "")))


AGENTS = (
    "The computer players, one for all seats or one for each: random, greedy, mcts:N (N trial games for each move), "
    "optimal, or one of the game's strategies."
)
GameName = Annotated[
    str,
    Argument(metavar="GAME", help="A game file, or a name from `ludograph games`. GAME@a+b adds its variants a and b."),
]
Edits = Annotated[
    list[str] | None, Option("--edit", metavar="TEXT", help='A change, such as "delete slide 87 24". It may repeat.')
]
Sets = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="KEY=VALUE",
        help="Another value for a rule, a parameter or any key, such as roll=d8. It may repeat.",
    ),
]
Variants = Annotated[
    list[str] | None, Option("--variant", metavar="NAME", help="A variant from the game's file. It may repeat.")
]
Method = Annotated[
    str, Option(metavar="auto|exact|simulation", help="auto is exact where it can be, and otherwise simulates.")
]
Json = Annotated[bool, Option("--json", help="Print the answer as JSON, for other programs.")]
Csv = Annotated[str | None, Option(metavar="FILE.csv", help="Also write the answer as rows for a spreadsheet.")]
EachGame = Annotated[bool, Option("--each-game", help="With --csv: one row for each game played.")]
Report = Annotated[str | None, Option(metavar="FILE.html", help="Also write a web page or, as .png or .svg, a figure.")]
Page = Annotated[str | None, Option(metavar="FILE.html", help="Also write a web page.")]
Figure = Annotated[str | None, Option(metavar="NAME", help=f"What a .png or .svg shows: {', '.join(FIGURES)}.")]
Fonts = Annotated[
    list[str] | None, Option("--font", metavar="FILE.ttf", help="A font for characters that no installed font has.")
]
Games = Annotated[
    int | None, Option(metavar="N", parser=_count, help="Games to simulate: by default, a few seconds' worth.")
]
Workers = Annotated[int | None, Option(metavar="N", help="Cores to work on: by default all.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Do the work on this dask scheduler's workers.")]
Command = Callable[..., None]
Answer = TypeVar("Answer", bound=HasRows)


def output_options(
    as_json: Json = False, csv: Csv = None, each_game: EachGame = False, report: Report = None, figure: Figure = None
) -> None:
    """Only the signature matters. `show_answer` takes these."""


def settings_options(
    players: Annotated[int | None, Option(metavar="N", help="The number of players.")] = None,
    agents: Annotated[
        str | None,
        Option(
            metavar="A,B,...",
            help=AGENTS,
        ),
    ] = None,
    rotate: Annotated[bool | None, Option("--rotate", help="Move the agents one seat on after each game.")] = None,
    after: Annotated[int | None, Option(metavar="N", help="Also say where a pawn is after N turns.")] = None,
    skill: Annotated[bool, Option("--skill", help="Also measure how much thinking longer helps a player.")] = False,
    games: Games = None,
    precision: Annotated[
        float | None, Option(metavar="X", help="Simulate until the mean length is known to within X.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same simulation.")] = 0,
    max_rounds: Annotated[
        int | None, Option(metavar="N", help="A simulated game stops after N rounds, and counts as capped.")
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
with_output_and_settings = with_options(output_options, settings_options)


def edit_list(edits: list[str] | None, sets: list[str] | None) -> list[str]:
    return [*map(setting, sets or []), *(edits or [])]


def edited(game: str, variants: list[str] | None, edits: list[str] | None, sets: list[str] | None) -> lg.Game:
    return lg.load(game).variant(*variants or []).edit(*edit_list(edits, sets))


def show_answer(
    ask: Callable[..., Answer],
    show: Callable[[Answer], None],
    *,
    as_json: bool = False,
    csv: str | None = None,
    each_game: bool = False,
    report: str | None = None,
    figure: str | None = None,
    has_figures: bool = True,
    glance: Callable[..., lg.Result] | None = None,
    counting: str = terminal.GAMES,
    **options: Any,
) -> Answer:
    """Check where the answer is to go, call `ask(progress=..., **options)`, print it, and write the files.

    `show` prints it for people. `glance` takes the settings and answers for the base game alone, so that
    --each-game can be refused before a long run.
    """
    page, table = _report_path(report, figure, has_figures), None if csv is None else csv_path(csv)
    if each_game:
        _check_each_game(table, glance, options)
    with terminal.progress_bar(counting) as progress:
        found = ask(progress=progress, **options)
    try:
        if as_json:
            sys.stdout.writelines(found.json_pieces())
        else:
            show(found)
    finally:  # a reader that stops early, such as `head`, must not cost the files
        if page:
            _write_report(found, page, figure)
        if table:
            with terminal.progress_bar("rows") as progress:
                write_csv(table, found.game_sheet() if each_game else found.sheet(), progress)
        if page or table:
            terminal.say(f"Wrote {listing(filter(None, (page, table)))}.", stderr=as_json)
    return found


def _report_path(report: str | None, figure: str | None, has_figures: bool) -> Path | None:
    check_figure(figure)
    if report is not None:
        return output_path(report, figure) if has_figures else page_path(report)
    if figure:
        raise lg.LudographError("--figure needs a file to go to; add --report FILE.png.")
    return None


def _check_each_game(table: Path | None, glance: Callable[..., lg.Result] | None, options: dict[str, Any]) -> None:
    if table is None:
        raise lg.LudographError("--each-game needs a file to go to; add --csv FILE.csv.")
    if options.get("method") == "exact":
        raise lg.LudographError(EXACT_HAS_NO_GAMES)
    if glance:
        settings = {name: value for name, value in options.items() if name in Options.__annotations__}
        if reason := glance(**settings | {"games": 2, "precision": None}).why_no_games:
            raise lg.LudographError(reason)


def _write_report(found: HasRows, path: Path, figure: str | None) -> None:
    assert isinstance(found, AnyAnswer)
    if path.suffix.lower() in PAGES:
        write_page(found, path, command=_typed())
    else:
        lg.view(found, path, figure=figure)


@dataclass(frozen=True)
class Catalogue(HasRows):
    """A list of what is built in, as an answer."""

    title: str
    entries: list[Row]

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, self.title: self.entries}

    def sheet(self) -> Sheet:
        rows = [
            {key: "; ".join(value) if isinstance(value, list) else value for key, value in entry.items()}
            for entry in self.entries
        ]
        return Sheet.of([*rows[0], "format"], (row | {"format": FORMAT} for row in rows))


def _typed() -> str:
    return command_line("ludograph", *sys.argv[1:])
