"""What a few random games show to be amiss."""

from ludograph.analysis.play.random_games import RandomGames
from ludograph.boards.support.errors import counted, listing


def games_of(played: RandomGames) -> str:
    return counted(played.games, "random game")


def play_warnings(played: RandomGames) -> list[str]:
    if not played.games:
        return ["A random game was too long to play to its end here; simulate it, to see how it ends."]
    capped, stalled, drawn = (count / played.games for count in (played.capped, played.stalled, played.drawn_by_stall))
    warnings = []
    if unused := [name for name in played.unused if name != "pass"]:
        warnings.append(f"No player could ever {listing(unused)} in {games_of(played)}; check the conditions.")
    if capped > 0.01:
        warnings.append(f"{capped:.0%} of {games_of(played)} did not end.")
    if stalled > 0.5 or drawn > 0.01:
        warnings.append(f"{stalled:.0%} of {games_of(played)} stalled, with nobody able to move.")
    return warnings
