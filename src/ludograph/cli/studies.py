"""The commands that try many variants."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ludograph as lg
from ludograph.boards.support.errors import listing
from ludograph.cli.options import (
    Catalogue,
    Cluster,
    Csv,
    EachGame,
    Edits,
    GameName,
    Games,
    Json,
    Method,
    Page,
    Sets,
    Variants,
    Workers,
    edited,
    output_options,
    settings_options,
    show_answer,
    with_options,
)
from ludograph.design.answers.study import Study
from ludograph.design.studies import running
from ludograph.design.studies.schema import read_study, shipped
from ludograph.design.views.text import study_report, terminal

_COUNTING = "done"


def _many(
    edit: Edits = None,
    sets: Sets = None,
    variant: Variants = None,
    report_on: Annotated[
        list[str] | None,
        Option(
            "--metric",
            metavar="METRIC",
            help="A figure to report, such as length.mean. * stands for any text. It may repeat.",
        ),
    ] = None,
    method: Method = "auto",
    cluster: Cluster = None,
) -> None:
    """Only the signature matters."""


def _goal(
    minimize: Annotated[
        str | None, Option(metavar="METRIC", help="Make this figure, such as length.mean, as low as can be.")
    ] = None,
    maximize: Annotated[str | None, Option(metavar="METRIC", help="Make this figure as high as can be.")] = None,
    target: Annotated[
        list[str] | None,
        Option(
            metavar="METRIC=X",
            help='A figure to reach: length.mean=30, win.1=50%+-1% or "length.q90<=49". It may repeat.',
        ),
    ] = None,
) -> None:
    """Only the signature matters."""


def _search(
    add: Annotated[
        list[str] | None, Option(metavar="KIND", help="Try adding a slide, bridge or track wherever there is none.")
    ] = None,
    move: Annotated[
        list[str] | None, Option(metavar="KIND", help="Try moving an end of each slide, bridge or track.")
    ] = None,
    delete: Annotated[
        list[str] | None,
        Option(metavar="KIND", help="Try deleting each slide, card or other part that ablate removes."),
    ] = None,
    lock: Annotated[
        list[str] | None, Option(metavar="SQUARES", help="Leave these squares alone: 28,84 or the range 90:100.")
    ] = None,
    max_slide: Annotated[int | None, Option(metavar="N", help="The most squares that a new slide spans.")] = None,
    no_chains: Annotated[bool, Option("--no-chains", help="No slide may end where another starts.")] = False,
) -> None:
    """Only the signature matters."""


def _answer(verb: Callable[..., lg.Comparison], game: str, *words: str, **options: Any) -> None:
    base = edited(game, options.pop("variant"), options.pop("edit"), options.pop("sets"))
    glance = partial(lg.analyze, base, method=options["method"])
    given = {name: value for name, value in options.items() if value is not None}
    show_answer(partial(verb, base, *words), terminal.show, glance=glance, counting=_COUNTING, **given)


@with_options(_many, output_options, settings_options)
def ablate(
    game: GameName,
    each: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help="What to remove: slide, bridge, effect, card, action, ending, rule, square or track. "
            "By default, all but the last two.",
        ),
    ] = None,
    pairs: Annotated[bool, Option("--pairs", help="Also remove every two parts together.")] = False,
    **options: Any,
) -> None:
    """Find which parts of a game matter, by removing each in turn."""
    _answer(lg.ablate, game, each=each, pairs=pairs, **options)


@with_options(_goal, _many, output_options, settings_options)
def sweep(
    game: GameName,
    factors: Annotated[
        list[str],
        Argument(metavar="KEY=VALUES...", help="A list, as in roll=d4,d6,d8, or from:to:step, as in players=2:6:2."),
    ],
    **options: Any,
) -> None:
    """Try each value of a rule or parameter, or a grid of several."""
    _answer(lg.sweep, game, *factors, **options)


@with_options(_goal, _search, _many, output_options, settings_options)
def suggest(
    game: GameName, top: Annotated[int, Option(metavar="N", help="How many edits to show.")] = 10, **options: Any
) -> None:
    """Score every single edit of a kind, and show those nearest a goal."""
    _answer(lg.suggest, game, top=top, **options)


@with_options(_goal, _search, _many, output_options, settings_options)
def tune(
    game: GameName,
    max_edits: Annotated[
        int | None, Option(metavar="N", help="The most edits in one solution: by default 3, or none with --vary.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUES", help="Values to try: a list such as roll=d4,d6, or a range such as luck=0:1."),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many different solutions to show.")] = 3,
    output: Annotated[str | None, Option("--output", "-o", metavar="FILE.toml", help="Save the best game.")] = None,
    **options: Any,
) -> None:
    """Find a few edits, or values, that reach a goal."""
    _answer(lg.tune, game, max_edits=max_edits, vary=vary, top=top, output=output, **options)


def study(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="A study file, or a shipped study's name.")] = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FOLDER", help="Where the results go: by default NAME-results.")
    ] = None,
    games: Games = None,
    seed: Annotated[int | None, Option(metavar="N", help="In place of the file's seed.")] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: Json = False,
    csv: Csv = None,
    each_game: EachGame = False,
    report: Page = None,
) -> None:
    """Run a saved experiment, or resume it. With no FILE, list the shipped studies."""
    if file is None:
        return _list_studies(as_json, csv, each_game)
    found = show_answer(
        partial(_resumable, file, output=output, games=games, seed=seed, workers=workers, cluster=cluster),
        lambda found: terminal.show_report(study_report.report(found)),
        as_json=as_json,
        csv=csv,
        each_game=each_game,
        report=report,
        has_figures=False,
        counting=_COUNTING,
    )
    written = [found.folder / name for name in (running.TABLE, running.DOCUMENT, running.REPORT)]
    reused = f"Reused {found.reused:,} saved batch{'es' if found.reused > 1 else ''}. " if found.reused else ""
    terminal.say(f"{reused}Wrote {listing(written)}.", stderr=as_json)
    if not csv and not _is_ascii(written[0]):
        # A byte order mark there would become part of the first column's name, for programs that read it as UTF-8.
        terminal.say(
            f"Excel will garble the accents in {running.TABLE}; --csv FILE.csv writes a copy for it.", stderr=as_json
        )
    return None


def _is_ascii(path: Path) -> bool:
    with path.open("rb") as file:
        return all(line.isascii() for line in file)


def _resumable(file: str, **options: Any) -> Study:
    try:
        return lg.study(file, **options)
    except KeyboardInterrupt:
        terminal.say("Stopped. The finished batches are saved; the same command resumes.", stderr=True)
        raise typer.Exit(130) from None


def _list_studies(as_json: bool, csv: str | None, each_game: bool) -> None:
    if each_game:
        raise lg.LudographError("--each-game needs a study to play; give its file or its name.")

    def show(found: Catalogue) -> None:
        for entry in found.entries:
            terminal.say(f"{entry['study']}: {entry['about']}")

    listed = [{"study": name, "about": read_study(name).about} for name in shipped()]
    show_answer(lambda **_: Catalogue("studies", listed), show, as_json=as_json, csv=csv)
