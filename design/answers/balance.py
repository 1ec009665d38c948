"""What `balance` found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludograph.analysis.play.usage import Choice, Curve
from ludograph.analysis.result import Estimate, Result
from ludograph.analysis.rows import Row, Sheet
from ludograph.rules.schema import agents_text

KINDS = ("seat", "role", "strategy", "dominant", "dead", "luck", "runaway", "broken", "agents")


class Finding(NamedTuple):
    kind: str
    subject: str
    headline: str
    evidence: str  # its size with the interval, and who played
    size: Estimate  # as a share of games, unless the evidence names another unit
    players: int
    agents: str
    command: str  # that looks closer; there is none for a game that exists only in Python

    @property
    def text(self) -> str:
        return f"{self.headline} {self.evidence}"

    def to_dict(self) -> dict[str, Any]:
        head = {"kind": self.kind, "subject": self.subject, "text": self.text, "size": self.size._asdict()}
        return head | {"players": self.players, "agents": self.agents, "command": self.command}


class Doubt(NamedTuple):
    """A question that these games leave open."""

    kind: str
    subject: str
    question: str  # it goes on from "whether"
    games: int  # that might settle it


class Wish(NamedTuple):
    """A line of the brief."""

    written: str
    is_met: bool
    is_sure: bool
    found: str


class Pairing(NamedTuple):
    """One agent against rivals who are all another. With nobody to beat, there are no rivals."""

    agent: str
    rivals: str
    figure: Estimate
    games: int


class Restriction(NamedTuple):
    """What a player loses by going without these."""

    subjects: Sequence[str]
    loss: Estimate
    games: int


@dataclass(frozen=True, kw_only=True)
class Balance(Result):
    """The result of good play, and what is wrong with the game."""

    findings: tuple[Finding, ...] = ()  # the worst first
    doubts: tuple[Doubt, ...] = field(default=(), repr=False)
    brief: tuple[Wish, ...] | None = field(default=None, repr=False)
    left_out: tuple[str, ...] = field(default=(), repr=False)  # what does not apply, and why
    seatings: tuple[Result, ...] = field(default=(), repr=False)  # each number of players, and weak play
    yardstick: str = field(default="", repr=False)  # the metric of pairings and restrictions
    pairings: tuple[Pairing, ...] = field(default=(), repr=False)
    restrictions: tuple[Restriction, ...] = field(default=(), repr=False)
    work: float = field(default=0, repr=False)  # of one game, as the budget counts it
    watched: int = field(default=0, repr=False)  # the games that the rest comes from
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    holders: Mapping[str, Estimate] = field(default_factory=dict, repr=False)  # how those fare who start with a role
    known: tuple[Estimate, ...] = field(default=(), repr=False)
    curves: tuple[Curve, ...] = field(default=(), repr=False)

    @property
    def meets(self) -> bool | None:
        """Whether the game meets its brief; None if it has none."""
        return None if self.brief is None else all(wish.is_met for wish in self.brief)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "findings": [each.to_dict() for each in self.findings],
            "meets": self.meets,
            "brief": [{"wish": each.written, "met": each.is_met, "sure": each.is_sure} for each in self.brief or ()],
            "doubts": [each._asdict() for each in self.doubts],
            "left_out": list(self.left_out),
            "figures": [*self._details()],
        }

    def sheet(self) -> Sheet:
        """The findings, the figures behind them, and then the result's own rows."""
        own, about = super().sheet(), self.about()
        findings = [each.to_dict() | each.size._asdict() for each in self.findings]
        at = own.columns.index("metric")
        columns = [*own.columns[:at], "kind", "subject", "action", "rivals", *own.columns[at:]]
        columns[-1:-1] = ["text", "command"]
        return Sheet.of(columns, [*(about | row for row in (*findings, *self._details())), *own.rows])

    @property
    def why_no_games(self) -> str:
        if self.method == "exact":  # the usual remedy is an option that balance lacks
            return "an exact answer plays no games, so there is no row for each; use ludograph simulate."
        return super().why_no_games

    def _details(self) -> Iterator[Row]:
        def row(metric: str, figure: Estimate, games: int | None, **cells: Any) -> Row:
            return {"metric": metric, **cells, **figure._asdict(), "games": games}

        for each in self.seatings:
            table = {"players": each.game.players, "agents": agents_text(each.game.file.rules.agents)}
            for seat in range(1, each.game.players + 1):
                yield row("seat.win", each.metrics[f"win.{seat}"], each.games, subject=f"seat.{seat}", **table)
        for role, figure in self.holders.items():
            yield row("holders.win", figure, self.watched, subject=role)
        for choice in self.choices:
            figures = {
                "offers": Estimate(choice.offers / self.watched),
                "uses": Estimate(choice.uses / self.watched),
                "taken.share": choice.rate,
                "takers.win": choice.takers_win,
            }
            for metric, figure in figures.items():
                yield row(metric, figure, self.watched, subject=choice.part.subject, action=choice.action)
        for subjects, loss, games in self.restrictions:
            yield row("restricted.loss", loss, games, subject="; ".join(subjects))
        for agent, rivals, figure, games in self.pairings:
            yield row(
                "pairing.win" if rivals else f"pairing.{self.yardstick}", figure, games, agents=agent, rivals=rivals
            )
