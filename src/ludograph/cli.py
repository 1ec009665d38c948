"""The command line. Each command reads its options, calls the function of the same name, and shows the answer."""

import io
import json
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

import ludograph as lg
from ludograph.analysis.result import FORMAT
from ludograph.analysis.settings import DEFAULT_MAX_ROUNDS
from ludograph.design.view import page_path
from ludograph.design.views import terminal
from ludograph.rules.edits import setting

app = typer.Typer(
    help="Change a rule of a board game and compare the outcomes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
Players = Annotated[int | None, Option(metavar="N", help="The number of players.")]
After = Annotated[int | None, Option(metavar="N", help="Also say where a pawn is after N turns.")]
Method = Annotated[str, Option(metavar="auto|exact|simulation", help="How to get the answer.")]
Games = Annotated[
    int | None, Option(metavar="N", parser=_count, help="Games to simulate: by default a million, or fewer if long.")
]
Precision = Annotated[float | None, Option(metavar="X", help="Simulate until the mean length is known to within X.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same simulation.")]
MaxRounds = Annotated[int, Option(metavar="N", help="A simulated game stops here, and counts as capped.")]
Workers = Annotated[int | None, Option(metavar="N", help="Cores to simulate on: by default all.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Report = Annotated[str | None, Option(metavar="FILE.html", help="Also write an interactive page.")]


@app.command()
def games(as_json: Json = False) -> None:
    """List the built-in games and their variants."""
    found = lg.games()
    if as_json:
        listed = [
            {"game": name, "name": g.name, "about": g.file.about, "variants": g.variants} for name, g in found.items()
        ]
        _print_json({"format": FORMAT, "games": listed})
    else:
        terminal.show_games(found)


@app.command()
def new(
    name: Annotated[str, Argument(metavar="NAME", help="The file is NAME.toml.")],
    source: Annotated[str | None, Option("--from", metavar="GAME", help="The game to copy.")] = None,
) -> None:
    """Write a commented game file to start from."""
    terminal.say(f"Wrote {lg.new(name, source)}. Its first lines say what to try next.")


@app.command()
def check(
    game: GameName, edit: Edits = None, sets: Sets = None, variant: Variants = None, as_json: Json = False
) -> None:
    """Check a game, and look for dead ends, traps and unreachable squares."""
    found = lg.check(_load(game, variant, edit, sets))
    if as_json:
        _print_json(found.to_dict())
    else:
        terminal.show_check(found)


@app.command()
def analyze(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    players: Players = None,
    after: After = None,
    fractions: Annotated[bool, Option("--fractions", help="Also give exact fractions (small boards).")] = False,
    method: Method = "auto",
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 0,
    max_rounds: MaxRounds = DEFAULT_MAX_ROUNDS,
    workers: Workers = None,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """Give the exact answer: lengths, seat odds and long-run shares."""
    ask = partial(
        lg.analyze, _load(game, variant, edit, sets), players=players, after=after, fractions=fractions, method=method
    )
    _answer(ask, as_json, report, games=games, precision=precision, seed=seed, max_rounds=max_rounds, workers=workers)


@app.command()
def simulate(
    game: GameName,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    players: Players = None,
    after: After = None,
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 0,
    max_rounds: MaxRounds = DEFAULT_MAX_ROUNDS,
    workers: Workers = None,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """Give the answer by play, with real decks and 95% intervals."""
    ask = partial(lg.simulate, _load(game, variant, edit, sets), players=players, after=after)
    _answer(ask, as_json, report, games=games, precision=precision, seed=seed, max_rounds=max_rounds, workers=workers)


@app.command()
def compare(
    game: GameName,
    others: Annotated[list[str] | None, Argument(metavar="[OTHER]...", help="Other games to compare with.")] = None,
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    players: Players = None,
    after: After = None,
    method: Method = "auto",
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 0,
    max_rounds: MaxRounds = DEFAULT_MAX_ROUNDS,
    workers: Workers = None,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """Show what a change does.

    All --edit and --set together make one variant; each --variant and each OTHER is another.
    """
    ask = partial(
        lg.compare,
        game,
        *others or [],
        edits=_edits(edit, sets),
        variants=variant or [],
        players=players,
        after=after,
        method=method,
    )
    _answer(ask, as_json, report, games=games, precision=precision, seed=seed, max_rounds=max_rounds, workers=workers)


@app.command()
def view(
    game: GameName,
    output: Annotated[str, Option("--output", "-o", metavar="FILE.html", help="The page to write.")],
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    players: Players = None,
    after: After = None,
    unfolded: Annotated[bool, Option("--unfolded", help="Draw a node for all that a pawn must remember.")] = False,
) -> None:
    """Draw the board as an interactive page."""
    path = page_path(output)
    result = lg.analyze(_load(game, variant, edit, sets), players=players, after=after)
    terminal.say(f"Wrote {lg.view(result, path, unfolded=unfolded)}.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="ludograph")
    except lg.LudographError as error:
        terminal.say(str(error), "red", stderr=True)
        sys.exit(2)


def _edits(edits: list[str] | None, sets: list[str] | None) -> list[str]:
    return [*map(setting, sets or []), *(edits or [])]


def _load(game: str, variants: list[str] | None, edits: list[str] | None, sets: list[str] | None) -> lg.Game:
    return lg.load(game).variant(*variants or []).edit(*_edits(edits, sets))


def _answer(
    ask: Callable[..., lg.Result | lg.Comparison], as_json: bool, report: str | None, **settings: object
) -> None:
    path = None if report is None else page_path(report)
    with terminal.progress_bar() as progress:
        found = ask(progress=progress, **settings)
    try:
        if as_json:
            _print_json(found.to_dict())
        else:
            terminal.show(found)
    finally:  # a reader that stops early, such as `head`, must not cost the page
        if path:
            terminal.say(f"Wrote {lg.view(found, path)}.", stderr=as_json)


def _print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False))
