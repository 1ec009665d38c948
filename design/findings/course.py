"""Is a game decided too early, or by one card?"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
import scipy

from ludograph.analysis.play.watch_kernel import STAGES
from ludograph.analysis.sampling.intervals import proportion
from ludograph.design.findings.bench import Played
from ludograph.design.findings.readings import Reading, difference, shifted
from ludograph.design.views.text.balance_words import percent

_EARLY = STAGES // 3
_HOPE_LOST = 0.4
_LEAST_SWING = 0.2  # of games, for one card


def of_lead(played: Played) -> Iterator[Reading]:
    """A leader runs away if those behind have lost much of the hope that steady luck would leave them."""
    if not (played.usage and played.usage.known):
        return
    players, known = played.game.players, played.usage.known[_EARLY]
    best_seat = max(played.figure(f"win.{seat}").value or 0 for seat in range(1, players + 1))
    steady = steady_luck(players, _EARLY / STAGES)
    usual = max(steady, best_seat / (played.figure("win.any").value or 1))  # a favoured seat is a finding of its own
    size = shifted(known, usual)
    yield Reading(
        kind="runaway",
        topic="the leader runs away",
        size=size,
        matters=_HOPE_LOST * max(1 - usual, (1 - steady) / 2),
        harm=size.value or 0,
        headline="The leader runs away: the winner is known early.",
        evidence=(
            f"Whoever leads after a third of the game wins {percent(known)} of the time. "
            f"Steady luck would make that {steady:.0%}."
        ),
        source=played.result,
        verb="balance --report balance.html",
    )


@cache
def steady_luck(players: int, part: float) -> float:
    """How often the leader at this part of a game wins, if all scores are alike and move as random walks.

    >>> round(steady_luck(2, 1 / 2), 2)  # 1/2 + arcsin(sqrt(1/2)) / pi
    0.75
    """
    points = np.linspace(-5, 5, 81)
    weights = np.exp(-(points**2) / 2) / np.exp(-(points**2) / 2).sum()
    mine, luck, rival = np.meshgrid(points, points, points, indexing="ij", sparse=True)
    stays_behind = scipy.special.ndtr(math.sqrt(part / (1 - part)) * (mine - rival) + luck)
    beaten = (np.heaviside(mine - rival, 0.5) * stays_behind) @ weights
    return float(players * weights @ beaten ** (players - 1) @ weights)


def of_luck(played: Played) -> Iterator[Reading]:
    """Chance gives these cards, so those who get one can be held against those who get the deck's others."""
    decks = defaultdict(list)
    for choice in played.usage.choices if played.usage else ():
        if not choice.action:
            decks[choice.part.names[0]].append(choice)
    for deck, cards in (each for each in decks.items() if len(each[1]) > 1):
        wins, takers, readings = sum(card.wins for card in cards), sum(card.takers for card in cards), []
        for card in cards:
            others, name = proportion(wins - card.wins, int(takers - card.takers)), card.part.names[1]
            swing, usual = difference(card.takers_win, others), others.value or 0
            is_good = (swing.value or 0) > 0
            readings.append(
                Reading(
                    kind="luck",
                    subject=card.part.subject,
                    topic=f"one card of {deck} decides the game",
                    size=shifted(swing, 0, 1 if is_good else -1),
                    matters=max(_LEAST_SWING, (1 - usual) / 2 if is_good else 0.75 * usual),
                    claims=sum(map(len, decks.values())),
                    harm=abs(swing.value or 0) * min(1, card.takers / played.usage.games),  # type: ignore[union-attr]
                    headline=f"Drawing the card {name} all but {'wins' if is_good else 'loses'} the game.",
                    evidence=(
                        f"Those who draw it win {percent(card.takers_win)} of games, "
                        f"against {usual:.0%} for the other cards of {deck}."
                    ),
                    source=played.result,
                    verb="ablate --each card",
                )
            )
        yield max(readings, key=lambda each: (each.size.low or 0) / each.matters)
