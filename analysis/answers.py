"""`analyze` and `simulate`, and the choice between the two ways to an answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Unpack

from ludograph.analysis import methods
from ludograph.analysis.each_game import PlayAgain
from ludograph.analysis.result import Metrics, NotExact, Result
from ludograph.analysis.running.jobs import Recipe
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import GROUPS
from ludograph.analysis.sampling.intervals import Jackknife
from ludograph.analysis.sampling.samples import Sample, differences
from ludograph.analysis.sampling.simulation import Entrant, play_all
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support.deferred import changed, deferrable
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load

METHODS = ("auto", "exact", "simulation")
_LOT_BYTES = 4_000_000


@deferrable("statistics")
@dataclass(frozen=True)
class Answer:
    """A result, with the games behind it and their statistics if it was simulated."""

    result: Result
    sample: Sample | None = None
    interrupted: bool = False
    statistics: Mapping[str, Jackknife] = field(default_factory=dict)

    def minus(self, base: "Answer") -> Metrics:
        """The change in each metric that both have."""
        return differences(self.result.metrics, base.result.metrics, self.statistics, base.statistics)


Found = Answer | LudographError


def analyze(game: GameLike, *, fractions: bool = False, method: str = "auto", **options: Unpack[Options]) -> Result:
    """The exact answer. If the game is too large for that, it says so and simulates, as `simulate` does.

    `after` asks where a pawn is after that many turns, and `fractions` for exact fractions as well as floats.
    If `progress` has a parameter `counting`, it also hears of the solver's stages, such as "positions listed".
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
    base, *others = games
    answers = answer_all(base, [*map(_ready, others)], method, settings, Workers(settings.workers))
    found = [each for each in answers if isinstance(each, Answer)]
    return [(each.result, each.minus(found[0])) for each in found]


def answer_one(game: Game, method: str, settings: Settings, workers: Workers) -> Answer:
    (found,) = answer_all(game, [], method, settings, workers)
    assert isinstance(found, Answer)
    return found


def answer_all(
    base: Game,
    others: Sequence[Recipe],
    method: str,
    settings: Settings,
    workers: Workers,
    *,
    tolerant: bool = False,
    keep: Callable[[Answer], Answer] = lambda found: found,
) -> list[Found]:
    """All by one method, the base first. If `tolerant`, another game that cannot be made or answered gives its error.

    Only a few of the games are in memory at a time, unless `keep` holds on to them.
    """
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if settings.fractions and method == "simulation":
        raise LudographError("a simulation gives no exact fractions; leave out --fractions or --method.")

    def kept(answers: Iterator[Found]) -> list[Found]:
        return [keep(each) if isinstance(each, Answer) else each.bare() for each in answers]

    games, reason = _Games(base, others), ""
    if method != "simulation":
        try:
            first, *rest = kept(_exactly(games, settings, workers, method == "exact" or settings.fractions, tolerant))
            return [_warned(first, games.hiding), *rest]
        except NotExact as error:
            reason = str(error)
    return kept(_by_play(games, settings, workers, reason, tolerant))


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
    none, a, b, ab = (each.statistics for each in (base, first, second, both))
    for name in found.keys() & none.keys() & a.keys() & b.keys() & ab.keys():
        found[name] = ((ab[name] - b[name]) - (a[name] - none[name])).estimate()
    return found


def _ready(game: Game) -> Recipe:
    return lambda: game


class _Games:
    """The games of one comparison. Each is made whenever it is asked for."""

    def __init__(self, base: Game, others: Sequence[Recipe]) -> None:
        self._base, self._others, self.count = base, others, 1 + len(others)
        self.hiding = ""  # the assumption of the exact method that would hide a change among those made so far

    def make(self, at: int) -> Game:
        if not at:
            return self._base
        game = self._others[at - 1]()
        self.hiding = self.hiding or methods.hides(self._base, game)
        return game

    @property
    def why_not_exact(self) -> str:
        return self.hiding and f"the exact method {self.hiding}, which would hide this change"


def _exactly(games: _Games, settings: Settings, workers: Workers, insist: bool, tolerant: bool) -> Iterator[Found]:
    def made(at: int) -> Game | LudographError:
        try:
            game = games.make(at)
        except LudographError as error:
            return error
        if games.hiding and not insist:
            raise NotExact(games.why_not_exact)
        return game

    ahead = _in_lots(map(made, range(games.count)))
    for at, solved in enumerate(workers.solve(ahead, games.count, settings, insist=insist)):
        if isinstance(solved, NotExact):
            if not insist:
                raise solved
            solved = LudographError(f"there is no exact answer, because {solved}; use --method simulation.")
        if isinstance(solved, LudographError) and not (tolerant and at):
            raise solved
        yield Answer(with_gap(solved)) if isinstance(solved, Result) else solved


def _in_lots(games: Iterator[Game | LudographError]) -> Iterator[Game | LudographError]:
    """To make several small games and then solve them is a tenth quicker than to take turns."""
    lot, size = [], 0
    for game in games:
        lot.append(game)
        size += methods.footprint(game) if isinstance(game, Game) else _LOT_BYTES
        if size >= _LOT_BYTES:
            yield from lot
            lot, size = [], 0
    yield from lot


def _warned(base: Found, hiding: str) -> Found:
    if not (hiding and isinstance(base, Answer)):
        return base
    warning = f"The exact method {hiding}, which hides this change; use --method simulation."
    return Answer(changed(base.result, warnings=(*base.result.warnings, warning)))


def _by_play(games: _Games, settings: Settings, workers: Workers, reason: str, tolerant: bool) -> Iterator[Found]:
    def entrant(at: int) -> Entrant:
        game = games.make(at)
        simulator = methods.simulator(game, settings)
        return Entrant(simulator, workers.player(game, settings, simulator), methods.footprint(game) + simulator.tables)

    entrants = [partial(entrant, at) for at in range(games.count)]
    for each in play_all(entrants, replace(settings, workers=workers.threads), tolerant=tolerant):
        if isinstance(each, LudographError):
            yield each
            continue
        notes = [f"Simulated, because {games.why_not_exact or reason}."] if reason else []
        again = PlayAgain.like(each.simulator, settings)
        result = replace(each.result, assumptions=(*notes, *each.result.assumptions), play_again=again)
        yield Answer(with_gap(result), each.sample, each.interrupted, each.sample.statistics)
