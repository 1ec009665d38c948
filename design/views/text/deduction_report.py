"""A deduction in words and tables, with the detective's grid."""

from ludograph.analysis.knowledge.counting import Count
from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.deduction import Deduction
from ludograph.design.views.text.report import Report, Section, Table
from ludograph.design.views.text.sentence_parts import with_edits
from ludograph.rules.knowledge.setup import ENVELOPE

_SHOWN = 5  # envelopes and questions
_WEIGHTINGS = {
    "equal": "every deal that fits weighs the same (--weighting equal)",
    "choice": "deals are weighed by the chance that the cards you saw were the ones picked (--weighting choice)",
}
_VERDICTS = {True: "true", False: "false", None: "open"}


def report_of(found: Deduction, *, with_grid: bool = True) -> Report:
    log = found.log
    seat = "a spectator" if log.me is None else log.setup.players[log.me]
    knows = f"What {seat} knows after {counted(len(log.turns), 'turn')}."
    method = with_edits(log.game, knows, f"Exact; {_WEIGHTINGS[found.weighting]}.")
    envelopes = [[", ".join(cards), percent(chance)] for cards, chance in found.envelopes[:_SHOWN]]
    questions = [[", ".join(cards), f"{bits:.2f}"] for cards, bits in found.questions[:_SHOWN]]
    formulas = [[each.formula, _VERDICTS[each.holds], percent(each.chance)] for each in found.formulas]
    tables = [
        *([grid(found.inference.counts[-1])] if with_grid else []),
        Table(["Settled", "Where", "By"], _settled(found)),
        Table(["Likeliest envelope", "Chance"], envelopes if len(envelopes) > 1 else []),
        Table(["Next question", "Bits it tells"], questions),
        Table(["Formula", "Verdict", "Chance"], formulas),
    ]
    notes = ["Nothing is read into which questions the players chose."]
    if not found.questions_exact:
        notes.append("The bits that a question tells are estimated from a sample of the deals that fit.")
    section = Section("", _findings(found), list(found.warnings), [table for table in tables if table.rows])
    return Report(log.game.name, method, [section], notes)


def grid(found: Count) -> Table:
    def cell(weight: int) -> str:
        return "yes" if weight == found.total else "-" if not weight else percent(min(weight / found.total, 0.999))

    rows = [[card, *map(cell, held)] for card, held in zip(found.setup.cards, found.held, strict=True)]
    return Table(["Card", *found.setup.owners], rows)


def percent(chance: float) -> str:
    """0% and 100% are kept for what is certain."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _findings(found: Deduction) -> list[str]:
    best, *others = found.envelopes
    known = [each for each in found.certain if each.owner == ENVELOPE]
    if not others:
        sentences = [f"The envelope holds {listing(best.cards)}, as settled by {_when(known[-1].turn)}."]
    else:
        tied = sum(each.chance == best.chance for each in others)
        if tied == len(others):
            sentences = [f"{len(found.envelopes):,} envelopes are possible, all equally likely."]
        else:
            tie = f", tied with {counted(tied, 'other')}" if tied else ""
            likeliest = f"{listing(best.cards)} ({percent(best.chance)}{tie})"
            sentences = [f"Of {len(found.envelopes):,} possible envelopes, the likeliest is {likeliest}."]
        if known:
            sentences.append(f"It certainly holds {listing(each.card for each in known)}.")
    sentences.append(f"{counted(found.deals, 'deal')} fit{'s' if found.deals == 1 else ''} the log.")
    if found.questions:
        cards, bits = found.questions[0]
        gain = f"{bits:.2f}" if found.questions_exact else f"about {bits:.1f}"
        sentences.append(f"Ask for {listing(cards)}: expect to learn {gain} of the {found.doubt:.2f} bits you lack.")
    return sentences


def _settled(found: Deduction) -> list[list[str]]:
    """What was seen in the deal is no news."""
    placed = {each.card for each in found.certain}
    rows = [(turn, card, owner) for card, owner, turn in found.certain]
    rows += [(turn, card, "not in the envelope") for card, turn in found.cleared.items() if card not in placed]
    return [[card, where, _when(turn)] for turn, card, where in sorted(rows, key=lambda row: row[0]) if turn]


def _when(turn: int) -> str:
    return f"turn {turn}" if turn else "the deal"
