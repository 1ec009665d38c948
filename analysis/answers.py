"""`analyze` and `simulate`, and the choice between the two ways to an answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from ludograph.analysis import methods
from ludograph.analysis.each_game import PlayAgain
from ludograph.analysis.result import Metrics, NotExact, Result
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import GROUPS
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.sampling.simulation import Played, Simulator, play_all
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load

METHODS = ("auto", "exact", "simulation")


class Answer(NamedTuple):
    """A result, with the games behind it if it was simulated."""

    result: Result
    sample: Sample | None = None
    interrupted: bool = False

    def minus(self, base: "Answer") -> Metrics:
        """The change in each metric that both have."""
        before = base.result.metrics
        change = {name: each.minus(before[name]) for name, each in self.result.metrics.items() if name in before}
        return change | (self.sample.minus(base.sample) if self.sample and base.sample else {})


def analyze(game: GameLike, *, fractions: bool = False, method: str = "auto", **options: Unpack[Options]) -> Result:
    """The exact answer. If the game is too large for that, it says so and simulates, as `simulate` does.

    `after` asks where a pawn is after that many turns, and `fractions` for exact fractions as well as floats.
    """
    settings = Settings(fractions=fractions, **options)
    return answer([settings.seat(load(game))], method, settings)[0][0]


def simulate(game: GameLike, **options: Unpack[Options]) -> Result:
    """The answer by play, with 95% intervals. The same seed gives the same result for any number of workers.

    It plays `games` games, or until the mean length is known to ± `precision`, whichever comes first.
    `progress(played, expected)` is called as it goes, and Ctrl-C returns what is done.
    """
    return analyze(game, method="simulation", **options)


def answer(games: Sequence[Game], method: str, settings: Settings) -> list[tuple[Result, Metrics]]:
    """Each game's result, and its change from the first game, all by one method."""
    found = [
        each for each in answer_all(games, method, settings, Workers(settings.workers)) if isinstance(each, Answer)
    ]
    return [(each.result, each.minus(found[0])) for each in found]


def answer_one(game: Game, method: str, settings: Settings, workers: Workers) -> Answer:
    (found,) = answer_all([game], method, settings, workers)
    assert isinstance(found, Answer)
    return found


def answer_all(
    games: Sequence[Game], method: str, settings: Settings, workers: Workers, *, tolerant: bool = False
) -> list[Answer | LudographError]:
    """All by one method. If `tolerant`, a game after the first that cannot be answered gives its error."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if settings.fractions and method == "simulation":
        raise LudographError("a simulation gives no exact fractions; leave out --fractions or --method.")
    notes = []
    if method != "simulation":
        try:
            return _exactly(games, settings, workers, method == "exact" or settings.fractions, tolerant)
        except NotExact as reason:
            notes.append(f"Simulated, because {reason}.")
    return _by_play(games, settings, workers, notes, tolerant)


def with_gap(result: Result) -> Result:
    """With `win.gap`, the measure of seat balance: the best seat's share of wins less the worst seat's."""
    seats = [result.metrics.get(f"win.{seat + 1}") for seat in range(result.game.players)]
    if result.together or not all(seats):
        return result
    factor = intervals.widening(len(seats), GROUPS) if result.games and len(seats) > 2 else 1
    return replace(result, metrics={**result.metrics, "win.gap": intervals.gap([*filter(None, seats)], factor)})


def interaction(base: Answer, first: Answer, second: Answer, both: Answer) -> Metrics:
    """What two changes do together, beyond the sum of what each does alone."""
    late, early = both.minus(second), first.minus(base)
    found = {name: late[name].minus(early[name]) for name in late if name in early}
    if base.sample and first.sample and second.sample and both.sample:
        none, a, b, ab = (each.statistics for each in (base.sample, first.sample, second.sample, both.sample))
        for name in found.keys() & none.keys() & a.keys() & b.keys() & ab.keys():
            found[name] = ((ab[name] - b[name]) - (a[name] - none[name])).estimate()
    return found


def _exactly(
    games: Sequence[Game], settings: Settings, workers: Workers, insist: bool, tolerant: bool
) -> list[Answer | LudographError]:
    hiding = next(filter(None, (methods.hides(games[0], other) for other in games[1:])), "")
    if hiding and not insist:
        raise NotExact(f"the exact method {hiding}, which would hide this change")
    found: list[Answer | LudographError] = []
    for solved in workers.solve(games, settings, insist=insist):
        if isinstance(solved, NotExact):
            if not insist:
                raise solved
            solved = LudographError(f"there is no exact answer, because {solved}; use --method simulation.")
        if isinstance(solved, LudographError) and not (tolerant and found):
            raise solved
        if hiding and not found and isinstance(solved, Result):
            warning = f"The exact method {hiding}, which hides this change; use --method simulation."
            solved = replace(solved, warnings=(*solved.warnings, warning))
        found.append(Answer(with_gap(solved)) if isinstance(solved, Result) else solved)
    return found


def _by_play(
    games: Sequence[Game], settings: Settings, workers: Workers, notes: list[str], tolerant: bool
) -> list[Answer | LudographError]:
    simulators: dict[int, Simulator] = {}
    found: dict[int, Answer | LudographError] = {}
    for at, game in enumerate(games):
        try:
            simulators[at] = methods.simulator(game, settings)
        except LudographError as error:
            if not (tolerant and at):
                raise
            found[at] = error
    plays = [workers.player(games[at], settings, simulator) for at, simulator in simulators.items()]
    played = play_all([*simulators.values()], replace(settings, workers=workers.threads), plays, tolerant=tolerant)
    for at, each in zip(simulators, played, strict=True):
        if isinstance(each, Played):
            again = PlayAgain.like(simulators[at], settings)
            result = replace(each.result, assumptions=(*notes, *each.result.assumptions), play_again=again)
            found[at] = Answer(with_gap(result), each.sample, each.interrupted)
        else:
            found[at] = each
    return [found[at] for at in range(len(games))]
