"""What can be known from this game so far?"""

import os
from collections.abc import Sequence
from dataclasses import replace

from ludograph.analysis.knowledge.advice import MOST_QUESTIONS, doubt, rank_questions
from ludograph.analysis.knowledge.counting import Count
from ludograph.analysis.knowledge.inference import Inference, Verdict
from ludograph.analysis.knowledge.log import Log, read_log
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.design.answers.deduction import Certainty, Deduction, Envelope, Odds

WEIGHTINGS = ("equal", "choice")
_QUESTIONS = 10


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
    return next(turn for turn, each in enumerate(counts) if each.held[card][owner] == (each.total if held else 0))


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
