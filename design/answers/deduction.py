"""What can be known from the log of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludograph.analysis.knowledge.advice import RankedQuestion
from ludograph.analysis.knowledge.inference import Inference, Verdict
from ludograph.analysis.knowledge.log import Log
from ludograph.analysis.result import FORMAT, naming
from ludograph.analysis.rows import HasRows, Sheet

Odds = dict[str, dict[str, float]]  # by card and owner


class Certainty(NamedTuple):
    card: str
    owner: str
    turn: int  # that settled it; 0 is the deal


class Envelope(NamedTuple):
    cards: tuple[str, ...]
    chance: float


@dataclass(frozen=True, kw_only=True)
class Deduction(HasRows):
    """What the keeper of a log can know. `to_dict()` is the JSON that the command line prints."""

    log: Log = field(compare=False, repr=False)
    inference: Inference = field(compare=False, repr=False)
    weighting: str
    deals: int
    deals_after_turn: tuple[int, ...] = field(repr=False)
    odds: Odds = field(repr=False)
    envelopes: tuple[Envelope, ...] = field(repr=False)  # the likeliest first
    doubt: float  # the entropy of the envelope, in bits
    certain: tuple[Certainty, ...] = field(repr=False)
    cleared: Mapping[str, int] = field(repr=False)  # the turn since which a card is known not to be in the envelope
    questions: tuple[RankedQuestion, ...] = field(default=(), repr=False)  # the best first
    questions_exact: bool = field(default=True, repr=False)
    formulas: tuple[Verdict, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        log = self.log
        return {
            "format": FORMAT,
            "game": log.game.label,
            "edits": log.game.edits,
            "me": None if log.me is None else log.setup.players[log.me],
            "turns": len(log.turns),
            "weighting": self.weighting,
            "deals": self.deals,
            "deals_after_turn": list(self.deals_after_turn),
            "odds": {card: dict(owners) for card, owners in self.odds.items()},
            "envelopes": [{"cards": list(cards), "chance": chance} for cards, chance in self.envelopes],
            "doubt": self.doubt,
            "certain": [each._asdict() for each in self.certain],
            "cleared": dict(self.cleared),
            "questions": [{"cards": list(cards), "bits": bits} for cards, bits in self.questions],
            "questions_exact": self.questions_exact,
            "formulas": [each._asdict() for each in self.formulas],
            "warnings": list(self.warnings),
        }

    def sheet(self) -> Sheet:
        """A row for each card and owner."""
        rows = (
            {"card": card, "owner": owner, "chance": chance, "format": FORMAT}
            for card, owners in self.odds.items()
            for owner, chance in owners.items()
        )
        about = naming(self.log.game.outline) | {"turns": len(self.log.turns), "weighting": self.weighting}
        return Sheet.of(("card", "owner", "chance", "format"), rows).after(about)
