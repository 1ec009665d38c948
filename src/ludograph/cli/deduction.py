"""The command that reads the log of a real game."""

from typing import Annotated

from typer import Argument, Option

import ludograph as lg
from ludograph.cli.options import Json, Page, print_json, typed
from ludograph.design.view import page_path, write_page
from ludograph.design.views.text import terminal
from ludograph.design.views.text.deduction_report import report_of


def deduce(
    log: Annotated[str, Argument(metavar="LOG", help="A TOML file with the players, your hand and the turns so far.")],
    weighting: Annotated[
        str, Option(metavar="equal|choice", help="Weigh deals equally, or allow for a choice of cards to show.")
    ] = "equal",
    formula: Annotated[
        list[str] | None, Option(metavar="TEXT", help='On a small game, a formula such as "knows(Bob, has(Cy, w1))".')
    ] = None,
    after: Annotated[int | None, Option(metavar="N", help="Read only the first N turns.")] = None,
    as_json: Json = False,
    report: Page = None,
) -> None:
    """From the log of a deduction game: exact odds for every card, and the best next question."""
    path = None if report is None else page_path(report)
    found = lg.deduce(log, weighting=weighting, formulas=formula or [], after=after)
    try:
        if as_json:
            print_json(found.to_dict())
        else:
            terminal.show_report(report_of(found))
    finally:  # a reader that stops early, such as `head`, must not cost the page
        if path:
            terminal.say(f"Wrote {write_page(found, path, command=typed())}.", stderr=as_json)
