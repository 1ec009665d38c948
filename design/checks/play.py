"""What a few random games show to be amiss."""

from collections import Counter
from random import Random

from ludograph.analysis.play.random_games import RandomGames
from ludograph.boards.support.errors import counted, listing
from ludograph.rules.engine.position import after, legal_codes
from ludograph.rules.game import Game

_SAMPLED_MOVES = 30


def games_of(played: RandomGames) -> str:
    return counted(played.games, "random game")


def play_warnings(played: RandomGames) -> list[str]:
    if not played.games:
        return [
            *played.slow_rules,
            "A random game was too long to play to its end here; simulate it, to see how it ends.",
        ]
    capped, stalled, drawn = (count / played.games for count in (played.capped, played.stalled, played.drawn_by_stall))
    warnings = [*played.slow_rules]
    if unused := [name for name in played.unused if name != "pass"]:
        warnings.append(f"No player could ever {listing(unused)} in {games_of(played)}; check the conditions.")
    if capped > 0.01:
        warnings.append(f"{capped:.0%} of {games_of(played)} did not end.")
    if stalled > 0.5 or drawn > 0.01:
        warnings.append(f"{stalled:.0%} of {games_of(played)} stalled, with nobody able to move.")
    return warnings


def moves_listed_twice(game: Game) -> list[str]:
    position, random = game.start(), Random(0)
    for _ in range(_SAMPLED_MOVES):
        if not (codes := legal_codes(position)):
            break
        ((code, count),) = Counter(codes).most_common(1)
        if count > 1:
            twice = after(position, code).last
            return [f"The move {twice} is offered twice, so random play takes it twice as often; list it once."]
        position = after(position, random.choice(codes))
    return []
