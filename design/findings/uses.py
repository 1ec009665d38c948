"""What its use says of a choice. That is only a suspicion: restricted play must bear it out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ludograph.analysis.play.usage import Choice
from ludograph.analysis.result import Estimate
from ludograph.design.findings.readings import shifted

# Likings. A search is noisy, and takes even a useless choice at times.
_SHUNNED, _DOUBTED, TOLERATED = 0.15, 0.6, 0.8
_SELDOM = 0.25  # picks, for each seat that had the offer in a game
REFUSED, REFUSED_BY_SEARCH = 0.2, 0.55
_FORCED = 0.2  # uses, for each offer
_STANDS_OUT = 0.1  # in the rate of picks, and half that in its takers' wins


class Use(NamedTuple):
    """A choice, as one kind of player takes it."""

    choice: Choice
    expected: float  # the rate of picks that would mark it as neither liked nor disliked
    peers_rate: float
    peers_win: float
    is_wanted_elsewhere: bool = False  # by another action

    @property
    def liking(self) -> Estimate:
        """How often it is picked, as a share of what is expected."""
        return self.choice.rate.mapped(lambda rate: rate / self.expected)

    @property
    def is_doubted(self) -> bool:
        value, _, high = self.liking
        return value is not None and value < _DOUBTED and (high or 0) < TOLERATED and not self.is_wanted_elsewhere

    @property
    def preference(self) -> Estimate:
        """The liking, but for picks among equals, which say nothing for it."""
        return self._replace(choice=self.choice._replace(picks=self.choice.picks - self.choice.tied)).liking

    @property
    def is_shunned(self) -> bool:
        value, _, high = self.preference
        is_seldom = self.choice.picks - self.choice.tied < _SELDOM * self.choice.faced
        return self.is_doubted and is_seldom and (value or 0) < _SHUNNED and (high or 0) < 2 * _SHUNNED

    @property
    def is_often_forced(self) -> bool:
        """Then a restricted player takes it anyway, which shows nothing. But a card can be forced and useless."""
        return (
            self.choice.part.family != "cards" and self.choice.uses - self.choice.picks > _FORCED * self.choice.offers
        )

    @property
    def life(self) -> float:
        """Under 1, it is near to being shunned."""
        return max((self.preference.value or 0) / (2 * _SHUNNED), (self.liking.value or 0) / TOLERATED)

    @property
    def refusal(self) -> Estimate:
        """How often it is turned down, as a share of how often chance would do so."""
        by_chance = 1 - self.choice.by_chance / self.choice.offers
        return shifted(self.choice.rate, -1, -1).mapped(lambda share: share / by_chance)

    def is_sought(self, most_refusal: float) -> bool:
        """If all the cards of a deck are snapped up, that says nothing about one."""
        rate, wins, (refusal, _, high) = self.choice.rate.value or 0, self.choice.takers_win.low or 0, self.refusal
        stands_out = rate > self.peers_rate + _STANDS_OUT or wins > self.peers_win + _STANDS_OUT / 2
        return stands_out and (refusal or 0) <= most_refusal and (high or 0) < (1 + most_refusal) / 2


def uses(choices: Iterable[Choice]) -> dict[str, Use]:
    """By subject. A card is judged where it is first got, and any part by the action that takes most of its kind."""
    found: dict[str, Use] = {}
    kinds: defaultdict[object, defaultdict[tuple[bool, str], list[Choice]]] = defaultdict(lambda: defaultdict(list))
    for choice in (each for each in choices if each.offers and not each.part.is_luck):
        part = choice.part
        if part.family == "actions":
            found[part.subject] = Use(choice, choice.by_chance / choice.offers, 0, 0)
        else:
            deck = part.names[0] if part.family == "cards" else ""
            kinds[part.family, deck][part.is_held, choice.action].append(choice)
    for ways in kinds.values():
        _, peers = min(ways.items(), key=lambda way: (way[0][0], -sum(each.uses for each in way[1])))
        others = (way for (is_held, _), way in ways.items() if way is not peers and not is_held)
        wanted = {use.choice.part for way in others for use in _among(way) if (use.liking.value or 0) >= _DOUBTED}
        for use in _among(peers):
            found[use.choice.part.subject] = use._replace(is_wanted_elsewhere=use.choice.part in wanted)
    return found


def _among(peers: Sequence[Choice]) -> Iterator[Use]:
    """Where all are seldom picked, no more is expected of each. Where none is, that is their action's fault."""
    names = ("picks", "offers", "by_chance", "wins", "takers")
    picks, offers, by_chance, wins, takers = (sum(getattr(each, name) for each in peers) for name in names)
    for each in peers if picks else ():
        expected = each.by_chance / each.offers * min(1, picks / by_chance)
        rate, won = (picks - each.picks) / (offers - each.offers or 1), (wins - each.wins) / (takers - each.takers or 1)
        yield Use(each, expected, rate, won)
