"""Something that was measured, and whether it is a finding."""

import math
from dataclasses import dataclass

from ludograph.analysis.result import Estimate, Result, around
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import GROUPS
from ludograph.boards.support.errors import KeyPath, counted
from ludograph.boards.support.shell import command_line
from ludograph.design.answers.balance import Doubt, Finding
from ludograph.design.findings.bench import MOST_GAMES
from ludograph.design.variants.saving import is_text
from ludograph.rules.loading import typed_name
from ludograph.rules.restrictions import restrictions
from ludograph.rules.schema import agent_names, agents_text

MATTERS = 0.05  # of games: a smaller difference in the chance to win is none to a player
_QUESTIONS = 8  # that share the 5% chance of a false finding
_MOST_TIMES = 16  # the games, that are worth advising


@dataclass(frozen=True, kw_only=True)
class Reading:
    kind: str
    subject: str = ""
    also: tuple[str, ...] = ()  # more subjects, where one finding stands for many
    path: KeyPath = ()  # where the file has what it is about, if that is no subject
    topic: str  # it goes on from "whether", and is the same whoever plays
    size: Estimate  # 0 is sound, and more is worse
    matters: float  # from this size on
    claims: int = 1  # how many were looked at, to pick this one
    harm: float  # it ranks findings: about the share of games that this one spoils
    headline: str
    evidence: str
    source: Result
    verb: str = "simulate"  # of the command that looks closer, with any options of its own
    favours: str = ""  # which seat or role does best, if that may differ from one kind of play to another
    is_proven: bool | None = None  # if other evidence than its size decides

    @property
    def is_finding(self) -> bool:
        """It is large enough to matter, and more than noise even as the largest of all that were looked at."""
        value, low, _ = self.size
        if self.is_proven is not None or value is None or low is None:
            return bool(self.is_proven)
        strict = intervals.widened(self.size, intervals.widening(_QUESTIONS * self.claims, GROUPS))
        return value >= self.matters and low > self.matters / 2 and (strict.low or 0) > 0

    @property
    def is_open(self) -> bool:
        if self.is_proven is not None:
            return not self.is_proven
        return not self.is_finding and (self.size.value or 0) > 0 and (self.size.high or 0) >= self.matters

    def finding(self) -> Finding:
        source, players = self.source, self.source.game.players
        evidence = f"{self.evidence} ({who_played(source)})"
        lineup = agents_text(source.game.file.rules.agents)
        again = command(source, self.verb)
        return Finding(self.kind, self.subject, self.headline, evidence, self.size, players, lineup, again)

    def doubt(self, asked: int | None) -> Doubt:
        """The table of strategies plays only a share of the games that are asked for."""
        games = (asked or MOST_GAMES) if self.kind == "strategy" else self.source.games or 0
        margin = max(abs((self.size.value or 0) - self.matters), self.matters / 4)
        times = min(_MOST_TIMES, max(2, 1.5 * (self.size.error / margin) ** 2))
        question = f"{self.topic} with {counted(self.source.game.players, 'player')}"
        return Doubt(self.kind, self.subject, question, round_up(times * games))


def who_played(result: Result) -> str:
    names = dict.fromkeys(restrictions(name)[0] for name in agent_names(result.game.agents))
    table = counted(result.game.players, "player") + (f", {' against '.join(names)}" if result.chooses else "")
    return f"{table}, {counted(result.games, 'game') if result.games else 'exact'}"


def command(result: Result, verb: str) -> str:
    """It plays the same games again."""
    game = result.game
    if not is_text(game):
        return ""
    name, *options = verb.split()
    if name == "simulate" and result.method == "exact":
        name = "analyze"
    words = ["ludograph", name, typed_name(game), *(word for edit in game.edits for word in ("--edit", edit))]
    words += ["--players", str(game.players)]
    words += ["--agents", agents_text(game.file.rules.agents)] if result.chooses else []
    words += ["--rotate"] if game.file.rules.rotate else []
    words += ["--games", str(result.games)] if result.games else []
    words += ["--seed", str(result.seed)] if result.seed else []
    words += ["--max-rounds", str(result.max_rounds)] if result.max_rounds else []
    return command_line(*words, *options)


def shifted(estimate: Estimate, by: float, sign: int = 1) -> Estimate:
    """`sign` times the estimate, less a number."""
    value, *ends = estimate.mapped(lambda number: sign * number - by)
    return Estimate(value, *ends[::sign])


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Of two figures from different games."""
    if first.value is None or second.value is None:
        return Estimate()
    return around(first.value - second.value, math.hypot(first.error, second.error))


def round_up(games: float) -> int:
    power = 10 ** max(0, len(str(int(games))) - 1)
    return int(math.ceil(games / power) * power)
