"""What is wrong with my game, and does it meet my brief?"""

from typing import Unpack

from ludograph.analysis.running.cluster import workers_for
from ludograph.analysis.settings import Options, Settings
from ludograph.design.answers.balance import Balance
from ludograph.design.findings.bench import Bench
from ludograph.design.findings.survey import survey
from ludograph.rules.loading import GameLike, load


def balance(game: GameLike, *, cluster: str | None = None, **options: Unpack[Options]) -> Balance:
    """Look for favoured seats and roles, dead and dominant choices, a best strategy, runaway leaders and broken rules.

    The answer is the result of good play, with `findings`, the worst first, and whether it `meets` the file's brief.
    The options are those of `simulate`. Without `agents`, good players are found. `games` is for each question.
    """
    settings = Settings(**options)
    seated = settings.seat(load(game))
    with workers_for(settings.workers, cluster) as workers:
        return survey(Bench(settings, workers), seated)
