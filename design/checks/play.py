"""What a few random games show to be amiss."""

from ludograph.analysis.play.trial import Trial
from ludograph.boards.support.errors import counted, listing


def games_of(trial: Trial) -> str:
    return counted(trial.games, "random game")


def trial_warnings(trial: Trial) -> list[str]:
    if not trial.games:
        return ["A random game was too long to play to its end here; simulate it, to see how it ends."]
    capped, stalled, drawn = (count / trial.games for count in (trial.capped, trial.stalled, trial.drawn_by_stall))
    warnings = []
    if unused := [name for name in trial.unused if name != "pass"]:
        warnings.append(f"No player could ever {listing(unused)} in {games_of(trial)}; check the conditions.")
    if capped > 0.01:
        warnings.append(f"{capped:.0%} of {games_of(trial)} did not end.")
    if stalled > 0.5 or drawn > 0.01:
        warnings.append(f"{stalled:.0%} of {games_of(trial)} stalled, with nobody able to move.")
    return warnings
