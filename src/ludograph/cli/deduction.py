"""The command that reads the log of a real game."""

from typing import Annotated

from typer import Argument, Option

import ludograph as lg
from ludograph.cli.options import Csv, Json, Page, show_answer
from ludograph.design.views.text import terminal
from ludograph.design.views.text.deduction_report import report_of


def deduce(
    log: Annotated[str, Argument(metavar="LOG", help="A TOML file with the players, your hand and the turns so far.")],
    weighting: Annotated[
        str,
        Option(metavar="equal|choice", help="choice allows for the choice that a player had of which card to show."),
    ] = "equal",
    formula: Annotated[
        list[str] | None, Option(metavar="TEXT", help='On a small game, a formula such as "knows(Bob, has(Cy, w1))".')
    ] = None,
    after: Annotated[int | None, Option(metavar="N", help="Read only the first N turns.")] = None,
    as_json: Json = False,
    csv: Csv = None,
    report: Page = None,
) -> None:
    """From the log of a deduction game: exact odds for every card, and the best next question."""
    show_answer(
        lambda **_: lg.deduce(log, weighting=weighting, formulas=formula or [], after=after),
        lambda found: terminal.show_report(report_of(found)),
        as_json=as_json,
        csv=csv,
        report=report,
        has_figures=False,
    )
