"""A hint in a player's words."""

from typing import NamedTuple

from ludograph.analysis.play.outlook import Measure, Outlook
from ludograph.analysis.play.stand_ins import HORIZON
from ludograph.analysis.result import Estimate
from ludograph.boards.support.errors import counted
from ludograph.design.views.text.digits import write
from ludograph.rules.game import Game

_HOW = {"random": "at random", "greedy": "greedily"}
_FEWEST_GAMES = 30  # after each move; with fewer, the list would only show which moves were lucky


class Rated(NamedTuple):
    """A move, with the figure that the hint's `measure` names."""

    code: int  # as in `Move.code`
    value: float  # a chance is from 0 to 1
    error: float | None  # how far the truth may lie from it, 19 times in 20; 0 if it is exact, None if unknown
    text: str  # "54 ± 3%"
    may_be_best: bool  # whether the figures fail to show that it is worse than the first


class Hint(NamedTuple):
    measure: str  # "chance", "score", "turns" (fewer are better), "lead", or "none"
    heading: str  # for the figures: "Chance of winning"
    moves: list[Rated]  # the best first; there are none if the measure is "none", or the games are too few
    sentence: str  # how it was found
    doubt: str  # that the first is the best, or ""
    is_final: bool = False

    @property
    def best(self) -> int | None:
        return self.moves[0].code if self.moves else None


def hint_of(outlook: Outlook, game: Game) -> Hint:
    if outlook.agent != "optimal" and outlook.games < _FEWEST_GAMES * len(outlook.values):
        too_few = f"{outlook.games:,} games are too few to compare {counted(len(outlook.values), 'move')}."
        return Hint(outlook.measure.value, "", [], too_few, "")
    close = {*outlook.contenders}
    moves = [_rated(outlook, code, each, code in close) for code, each in outlook.values.items()]
    sentences = _solved(outlook, game) if outlook.agent == "optimal" else _played(outlook, game)
    return Hint(outlook.measure.value, _heading(outlook, game), moves, " ".join(sentences), _doubt(outlook, len(close)))


def _doubt(outlook: Outlook, contenders: int) -> str:
    if contenders < 2:
        return ""
    which = f"{contenders} of the moves" if contenders < len(outlook.values) else "The moves"
    return f"{which} are {'equally good' if outlook.agent == 'optimal' else 'too close to call'}."


def _rated(outlook: Outlook, code: int, estimate: Estimate, may_be_best: bool) -> Rated:
    text = write("win.1" if outlook.measure == Measure.CHANCE else "mean", estimate, decimals=1)
    return Rated(code, estimate.value or 0.0, None if estimate.low is None else estimate.error, text, may_be_best)


def _has_rivals(game: Game) -> bool:
    return game.players > 1 and not game.cooperative


def _heading(outlook: Outlook, game: Game) -> str:
    when = f"after {outlook.rounds} rounds" if outlook.rounds == HORIZON else "at the end"
    return {
        Measure.CHANCE: "The team's chance of winning" if game.cooperative else "Chance of winning",
        Measure.SCORE: "Expected score",
        Measure.TURNS: "Expected turns to win",
        Measure.LEAD: f"Lead in standing {when}" if _has_rivals(game) else f"Standing {when}",
        Measure.NONE: "No hint",
    }[outlook.measure]


def _solved(outlook: Outlook, game: Game) -> list[str]:
    who = "you play" if game.players == 1 else "everyone plays"
    sentences = [f"The game is solved, so these figures are exact if {who} at best from here."]
    if outlook.measure == Measure.TURNS:
        sentences.append("The win is sure after any move.")
    if _has_rivals(game):
        sentences.append("A draw counts as half a win.")
    return sentences


def _played(outlook: Outlook, game: Game) -> list[str]:
    measure, games = outlook.measure, f"{outlook.games:,} games"
    if measure == Measure.NONE:
        problem = f"Most games from here do not end in {outlook.rounds:,} rounds, and nothing says who is ahead."
        return [problem, "Add an ending, or a standing under [rules]."]
    how = _HOW.get(outlook.agent, f"like the agent {outlook.agent}")
    who = "you went on playing" if game.players == 1 else "everyone, you too, went on playing"
    sentences = [f"From {games} in which {who} {how}."]
    if game.rulebook.has_secrets:
        sentences.append("What you cannot see was dealt afresh for each.")
    if outlook.rounds == HORIZON:
        return [*sentences, "Most games from here do not end, so there is no chance of winning to give."]
    if measure in (Measure.TURNS, Measure.LEAD):
        rare = f"Only {outlook.won:,.0f} of them ended in a win" if outlook.won else "None was won"
        verdict = "All were won" if measure == Measure.TURNS else rare
        sentences.append(f"{verdict}, so a chance of winning would not tell the moves apart.")
    if outlook.shared:
        sentences.append("A draw counts as half a win." if game.players == 2 else "A draw or a tie splits the win.")
    if cut := outlook.games - outlook.ended:
        how = "as a draw" if _has_rivals(game) else "as lost" if measure == Measure.CHANCE else "as it stood"
        sentences.append(f"{cut:,} did not come to an end, and {'it' if cut == 1 else 'each'} counts {how}.")
    return sentences
