"""What can be known from this game so far?"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ludograph.analysis.knowledge.advice import MOST_QUESTIONS, Question, doubt, rank_questions
from ludograph.analysis.knowledge.counting import Count
from ludograph.analysis.knowledge.inference import Inference, Verdict
from ludograph.analysis.result import FORMAT
from ludograph.boards.arguments import as_many
from ludograph.boards.errors import LudographError, shown, unknown
from ludograph.rules.knowledge.log import Log, read_log

WEIGHTINGS = ("equal", "choice")
_QUESTIONS = 10

Odds = dict[str, dict[str, float]]  # by card and owner


class Certainty(NamedTuple):
    card: str
    owner: str
    turn: int  # that settled it; 0 is the deal


class Envelope(NamedTuple):
    cards: tuple[str, ...]
    chance: float


@dataclass(frozen=True, kw_only=True)
class Deduction:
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
    questions: tuple[Question, ...] = field(default=(), repr=False)  # the best first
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


def deduce(
    log: str | os.PathLike[str],
    *,
    weighting: str = "equal",
    formulas: str | Sequence[str] = (),
    after: int | None = None,
) -> Deduction:
    """Exact odds for every card and owner, what is certain, and the questions that are expected to tell most.

    `weighting="choice"` allows for a player with two matches showing a given one only half the time.
    `formulas` are answered on the full Kripke model. `after` reads only that many turns.
    """
    if weighting not in WEIGHTINGS:
        raise unknown("weighting", weighting, WEIGHTINGS)
    read = read_log(log, after)
    try:
        inference = Inference(read, by_choice=weighting == "choice")
    except LudographError as error:
        raise LudographError(error.message, place=error.place or read.document.name) from None
    setup, counts, last = read.setup, inference.counts, inference.counts[-1]
    chances = (last.envelopes.weights / last.total).tolist()
    envelopes = zip(last.envelopes.cards.tolist(), chances, strict=True)
    certain = [
        Certainty(name, owner, _since(counts, card, at, held=True))
        for card, name in enumerate(setup.cards)
        for at, owner in enumerate(setup.owners)
        if last.held[card][at] == last.total
    ]
    cleared = [card for card, held in enumerate(last.held) if not held[setup.envelope]]
    found = Deduction(
        log=read,
        inference=inference,
        weighting=weighting,
        deals=inference.deals[-1],
        deals_after_turn=tuple(inference.deals),
        odds=odds(last),
        envelopes=tuple(Envelope(tuple(setup.named(e)), p) for e, p in sorted(envelopes, key=lambda each: -each[1])),
        doubt=doubt(last),
        certain=tuple(sorted(certain, key=lambda each: each.turn)),
        cleared={setup.cards[card]: _since(counts, card, setup.envelope, held=False) for card in cleared},
        formulas=tuple(_verdict(read, inference, each) for each in as_many(formulas)),
    )
    return _advised(found)


def odds(found: Count) -> Odds:
    setup = found.setup
    rows = ([weight / found.total for weight in held] for held in found.held)
    return {card: dict(zip(setup.owners, row, strict=True)) for card, row in zip(setup.cards, rows, strict=True)}


def _since(counts: Sequence[Count], card: int, owner: int, *, held: bool) -> int:
    return next(turn for turn, each in enumerate(counts) if each.held[card][owner] == each.total * held)


def _verdict(log: Log, inference: Inference, formula: str) -> Verdict:
    try:
        return inference.verdict(formula)
    except LudographError as error:
        raise LudographError(error.message, place=f"{log.document.name}: formula {shown(formula)}") from None


def _advised(found: Deduction) -> Deduction:
    """A spectator asks nothing, and nor does a player who is out or knows the envelope."""
    log = found.log
    out = any(turn.by == log.me and turn.wrong_accusation is not None for turn in log.turns)
    if out:
        return replace(found, warnings=("The odds leave out the look into the envelope after your wrong accusation.",))
    if log.me is None or len(found.envelopes) == 1:
        return found
    if (questions := log.setup.envelope_count) > MOST_QUESTIONS:
        return replace(
            found, warnings=(f"{questions:,} questions are too many to rank; the limit is {MOST_QUESTIONS:,}.",)
        )
    deals = found.inference.listing()
    if not len(deals.weights):
        return replace(found, warnings=("No question is ranked, because a sample found none of the deals that fit.",))
    ranked = rank_questions(log.setup, log.me, deals)
    return replace(found, questions=tuple(ranked[:_QUESTIONS]), questions_exact=deals.complete)
