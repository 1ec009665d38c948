"""Change a rule of a board game and compare the outcomes.

The public API is what `__all__` lists, with the members that docs/python.md describes.

>>> import ludograph as lg
>>> found = lg.compare("chutes-and-ladders", edits=["delete slide 87 24"])
>>> round(found.variants[0].change["length.mean"].value, 1)
-7.3
"""

from ludograph import _start_up  # noqa: F401 - before all that is slow to import
from ludograph.analysis.answers import analyze, simulate
from ludograph.analysis.chain.chains import transition_matrix
from ludograph.analysis.play.methods import move_values
from ludograph.analysis.result import Result
from ludograph.boards import builders
from ludograph.boards.board import Board
from ludograph.boards.diff import diff
from ludograph.boards.support.errors import LudographError
from ludograph.design.ablate import ablate
from ludograph.design.answers.any_answer import AnyAnswer
from ludograph.design.answers.comparison import Comparison
from ludograph.design.balance import balance
from ludograph.design.check import check
from ludograph.design.compare import compare
from ludograph.design.deduce import deduce
from ludograph.design.export import export
from ludograph.design.from_networkx import from_networkx
from ludograph.design.import_game import import_game
from ludograph.design.library import games, new
from ludograph.design.plot import plot
from ludograph.design.print_kit import print_kit
from ludograph.design.studies.running import study
from ludograph.design.studio.running import studio
from ludograph.design.suggest import suggest
from ludograph.design.sweep import sweep
from ludograph.design.tune import tune
from ludograph.design.view import view
from ludograph.rules.edits.applying import rewrite
from ludograph.rules.engine.position import Position
from ludograph.rules.game import Game
from ludograph.rules.knowledge.deals import Deals
from ludograph.rules.knowledge.kripke import Kripke
from ludograph.rules.loading import load

__version__ = "0.2.0"
__all__ = [
    "Board",
    "Comparison",
    "Deals",
    "Game",
    "Kripke",
    "LudographError",
    "Position",
    "Result",
    "ablate",
    "analyze",
    "balance",
    "builders",
    "check",
    "compare",
    "deduce",
    "diff",
    "export",
    "from_networkx",
    "games",
    "import_game",
    "load",
    "move_values",
    "new",
    "plot",
    "print_kit",
    "rewrite",
    "simulate",
    "studio",
    "study",
    "suggest",
    "sweep",
    "transition_matrix",
    "tune",
    "view",
]


def _repr_html_(self: Game | AnyAnswer) -> str:
    from ludograph.design.views.pages.notebook import html  # only a notebook pays for the import

    return html(self)


for _shown in (Game, *AnyAnswer.__args__):
    setattr(_shown, "_repr_html_", _repr_html_)  # noqa: B010 - the classes know nothing of it
