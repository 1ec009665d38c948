"""What a few random games show to be amiss."""

from ludograph.analysis.answers import simulate
from ludograph.boards.support.errors import listing
from ludograph.rules.game import Game

TRIAL_GAMES = 256


def trial_warnings(game: Game) -> list[str]:
    result = simulate(game, agents="random", games=TRIAL_GAMES)
    values = {name: each.value or 0 for name, each in result.metrics.items()}
    unused = [name.removeprefix("actions.") for name in values if name.startswith("actions.") and not values[name]]
    warnings = []
    if unused := [name for name in unused if name != "pass"]:
        warnings.append(f"No player could ever {listing(unused)} in {TRIAL_GAMES} random games; check the conditions.")
    if values["capped"] > 0.01:
        warnings.append(f"{values['capped']:.0%} of {TRIAL_GAMES} random games did not end.")
    if values["stalled"] > 0.5 or min(values["stalled"], values["draw"]) > 0.01:
        warnings.append(f"{values['stalled']:.0%} of {TRIAL_GAMES} random games stalled, with nobody able to move.")
    return warnings
