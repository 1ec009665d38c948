"""Is a seat, a role or a starting position favoured?"""

from collections import defaultdict
from collections.abc import Iterator

from ludograph.analysis.play.usage import Start, Usage
from ludograph.analysis.result import Estimate
from ludograph.analysis.sampling.intervals import proportion
from ludograph.boards.support.errors import listing
from ludograph.design.findings.bench import Played
from ludograph.design.findings.readings import MATTERS, Reading, shifted
from ludograph.design.views.text.balance_words import percent
from ludograph.rules.schema import agent_names

_KEPT = 0.9  # of its holders still have a card at the end, if it is a role
_MOST_NAMED = 3


def of_seats(played: Played) -> Iterator[Reading]:
    game, won = played.game, played.figure("win.any").value
    if played.result.together or not won or played.figure("win.1").value is None:
        return
    shares = {seat: played.figure(f"win.{seat}") for seat in range(1, game.players + 1)}
    fair = won / game.players
    worst, *_, best = sorted(shares, key=lambda seat: (shares[seat].value, -seat))
    most, least = shares[best].value or 0, shares[worst].value or 0
    is_favoured = most - fair >= fair - least - 1e-9
    seat = best if is_favoured else worst
    headline = f"Seat {seat} is {'favoured' if is_favoured else 'at a disadvantage'} with {game.players} players."
    evidence = (
        f"Seat {best} wins {percent(shares[best])} of games and seat {worst} wins {percent(shares[worst])}, "
        f"where a fair share is {fair:.0%}."
    )
    if played.usage and (own := _only_of(played.usage, seat)):
        evidence += f" Seat {seat} starts with {listing(own, _MOST_NAMED)}."
    is_confounded = len(set(agent_names(game.agents))) > 1 and not game.file.rules.rotate
    if is_confounded:
        evidence += " That may be its agent's doing; --rotate tells them apart."
    yield Reading(
        kind="agents" if is_confounded else "seat",
        subject=f"seat.{seat}",
        topic="a seat is favoured",
        size=shifted(shares[seat], fair) if is_favoured else shifted(shares[seat], -fair, -1),
        matters=min(MATTERS, 1 / game.players / 5),
        claims=game.players,
        favours=f"seat {best}",
        harm=most - least,
        headline=headline,
        evidence=evidence,
        source=played.result,
    )


def of_roles(played: Played) -> Iterator[Reading]:
    """Each against what its holders' seats would win anyway."""
    if not played.usage:
        return
    seats, groups = played.usage.seats, defaultdict(list)
    for role in roles(played.usage):
        groups[role.group].append(role)

    def usual(role: Start) -> float:
        return float(role.games @ (seats.wins / seats.games) / role.games.sum())

    def gain(role: Start) -> Estimate:
        return shifted(holders_win(role), usual(role))

    for group, members in groups.items():
        best, worst = max(members, key=lambda role: gain(role).low or 0), min(members, key=lambda r: gain(r).high or 0)
        is_favoured = (gain(best).low or 0) >= -(gain(worst).high or 0)
        role, other = (best, worst) if is_favoured else (worst, best)
        holders = "The team wins" if played.result.together else "Those who start with it win"
        evidence = f"{holders} {percent(holders_win(role))} of games, against {usual(role):.0%} for all."
        if other is not role:
            evidence += f" With {other.text} it is {percent(holders_win(other))}."
        yield Reading(
            kind="role",
            subject=role.subject,
            topic=f"the start decides too much ({group})",
            size=shifted(gain(role), 0, 1 if is_favoured else -1),
            matters=MATTERS,
            favours=role.text if is_favoured else "",
            claims=sum(map(len, groups.values())),
            harm=(gain(best).value or 0) - (gain(worst).value or 0),
            headline=f"To start with {role.text} is {'an advantage' if is_favoured else 'a handicap'}.",
            evidence=evidence,
            source=played.result,
            verb="balance --csv balance.csv",
        )


def roles(usage: Usage) -> list[Start]:
    """What differs from game to game at the start. A hand that is played out is the luck of the deal, and no role."""
    games, decks = usage.seats.games, defaultdict(list)
    drawn = {f"cards.{each.part.names[0]}" for each in usage.choices if not each.action}
    varying = [each for each in usage.starts if ((each.games > 0) & (each.games < games)).any()]
    for start in (each for each in usage.starts if each.group.startswith("cards.")):
        decks[start.group].append(start)

    def is_hand(group: str) -> bool:
        dealt = sum(each.games.sum() for each in decks[group])
        is_kept = sum(each.kept * each.games.sum() for each in decks[group]) >= _KEPT * dealt
        return not (is_kept or (dealt <= games.sum() and group not in drawn))

    hands = {*filter(is_hand, decks)}
    return [each for each in varying if each.group not in hands]


def holders_win(role: Start) -> Estimate:
    return proportion(float(role.wins.sum()), int(role.games.sum()))


def _only_of(usage: Usage, seat: int) -> list[str]:
    """What it always starts with, and some seat never does."""
    games = usage.seats.games[seat - 1]
    return [each.text for each in usage.starts if each.games[seat - 1] == games and not each.games.all()]
