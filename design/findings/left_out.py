"""Which questions do not apply to a game, and why."""

from collections.abc import Iterator

from ludograph.design.findings.bench import Played
from ludograph.rules.track.game import lone_pawn


def what_is_missing(main: Played, watched: Played | None) -> Iterator[str]:
    game, usage = main.game, watched and watched.usage
    if main.result.long_run:
        yield "Seats, leaders and endings do not apply: the board is a loop with no goal, so nobody wins."
    elif game.players == 1:
        yield "Seats and runaway leaders do not apply to one player" + (
            "; try --players 4." if lone_pawn(game) else "."
        )
    elif game.cooperative:
        yield "Seats and runaway leaders do not apply, as all win or lose together."
    elif not game.has_places:
        yield "Runaway leaders do not apply: a deduction game has no standing."
    elif not (usage and usage.known):
        why = "nobody wins" if game.rulebook.ranked else "the file has no score or standing to say who leads"
        yield (
            f"Runaway leaders are not looked for, as {why}."
            if usage
            else "The game is too large to follow its leaders."
        )
    if not game.has_places:
        yield "Roles and choices do not apply: every card is alike to the rules, and questions are not tallied."
    elif lone_pawn(game) or (usage and not any(each.offers for each in usage.choices)):
        yield "Choices and strategies do not apply: nobody ever has a choice."
