"""How a game ends and who wins, as checked rules."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError
from ludograph.rules.play.schema import Ending, Scoring
from ludograph.rules.play.statements import Context
from ludograph.rules.play.terms import FLAG, NUMBER, Routine


class Finish(NamedTuple):
    name: str
    when: Routine
    winners: Routine | None


class Verdicts(NamedTuple):
    endings: list[Finish]
    ranking: list[Routine]  # the score, then each tie-break
    standing: Routine | None

    @property
    def score(self) -> Routine | None:
        return next(iter(self.ranking), None)

    def routines(self) -> Iterator[Routine]:
        conditions = (each for ending in self.endings for each in (ending.when, ending.winners))
        return filter(None, [*conditions, *self.ranking, self.standing])


def read_verdicts(context: Context, endings: Mapping[str, Ending], rules: Scoring) -> Verdicts:
    if rules.tie_break and rules.score is None:
        raise LudographError("there is a tie_break but no score; add score.", ("rules", "tie_break"))
    finishes = []
    for name, ending in endings.items():
        if ending.winners is None and (rules.score is None or rules.cooperative):
            remedy = "add winners, such as winners = false for a draw" + ", or a score" * (not rules.cooperative)
            raise LudographError(f"nothing says who wins at the ending {name}; {remedy}.", ("endings", name))
        when, winners = (
            context.optional(getattr(ending, key), FLAG, "endings", name, key) for key in ("when", "winners")
        )
        assert when
        finishes.append(Finish(name, when, winners))
    ranking = [context.optional(rules.score, NUMBER, "rules", "score")]
    ranking += [context.value(text, NUMBER, "rules", "tie_break", at) for at, text in enumerate(rules.tie_break)]
    return Verdicts(
        finishes, list(filter(None, ranking)), context.optional(rules.standing, NUMBER, "rules", "standing")
    )
