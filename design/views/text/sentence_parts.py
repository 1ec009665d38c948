"""The pieces that findings are made of."""

from ludograph.analysis.result import Estimate, Result
from ludograph.design.answers.comparison import Variant, within_noise
from ludograph.design.views.text.digits import write
from ludograph.rules.game import Game


def length_unit(*results: Result) -> str:
    return "turns" if all(result.outline.players == 1 for result in results) else "rounds"


def differ_in_players(*results: Result) -> bool:
    """Then a round of one is not as long as a round of another."""
    return len({result.outline.players for result in results}) > 1


def with_unit(amount: str, unit: str) -> str:
    """'1 round', '2 rounds'."""
    return f"{amount} {unit.removesuffix('s') if amount == '1' else unit}"


def all_of(count: int, things: str) -> str:
    """'both rows', 'all 3 rows'."""
    return f"both {things}" if count == 2 else f"all {count:,} {things}"


def with_edits(game: Game, *sentences: str) -> str:
    """These sentences, after one that lists the game's edits if it has any."""
    return " ".join([*([f"With {'; '.join(game.edits)}."] if game.edits else []), *sentences])


def value(result: Result, metric: str) -> float | None:
    return result.metrics.get(metric, Estimate()).value


def brief(result: Result, metric: str) -> str:
    return write(metric, result.metrics[metric], decimals=1, bounds=False)


def from_to(base: Result, variant: Variant, metric: str) -> str:
    """'39.2 -> 31.9', with as many decimals as it takes to see the change."""
    for decimals in range(1, 7):
        before, after = (
            write(metric, r.metrics[metric], decimals=decimals, bounds=False) for r in (base, variant.result)
        )
        if before != after:
            break
    return f"{before} -> {after}"


def moved(variant: Variant, metric: str) -> bool:
    change = variant.change.get(metric, Estimate())
    return change.value is not None and not within_noise(change)
