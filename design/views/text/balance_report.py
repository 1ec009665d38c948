"""The report of `balance`: its verdict, and the figures behind its findings."""

from collections.abc import Iterator, Sequence

from ludograph.analysis.play.usage import Choice, Curve
from ludograph.analysis.result import Estimate
from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.balance import Balance, Doubt
from ludograph.design.views.text import plots, result_sentences, track_tables
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.balance_words import percent
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.metric_labels import label
from ludograph.design.views.text.plots import Plot
from ludograph.design.views.text.report import Report, Section, Table
from ludograph.design.views.text.sentence_parts import brief, length_unit, value, with_edits
from ludograph.rules.track.game import lone_pawn

_MOST_CURVES, _MOST_DOUBTS = 12, 5
_CORRELATION = (
    "How takers fare shows no cause, as those who are ahead can afford more. Only restricted play shows that."
)


def report(found: Balance) -> Report:
    """The findings themselves belong after the first section."""
    sections = [
        Section("", _verdict(found), list(found.warnings), []),
        Section("The brief", [], [], _brief(found)),
        Section("Seats and roles", [], [], [*_seats(found), *_roles(found)]),
        Section("Ways to play", [], [], _pairings(found), method=_how_they_met(found)),
        Section("Choices", [], [], [*_choices(found), *_restrictions(found)], method=_how_watched(found)),
        Section("The board", [], [], [each for each in _of_lone_pawn(found) if each.rows]),
        Section("The course of a game", [], [], [], [*_lead_plot(found), *_curve_plots(found)]),
    ]
    notes = [*unsaid(found), *assumptions(found)]
    method = with_edits(found.game, result_sentences.method(found))
    shown = [sections[0], *(each for each in sections[1:] if each.tables or each.plots)]
    return Report(found.game.name, method, shown, notes, found.game.edits)


def unsaid(found: Balance) -> list[str]:
    """What more games could settle, and what does not apply."""
    return [*_doubts(found.doubts), *found.left_out]


def _verdict(found: Balance) -> list[str]:
    count = len(found.findings)
    sentences = [f"{counted(count, 'finding')}{', the worst first' if count > 1 else ''}." if count else "No findings."]
    if not count and found.doubts:
        sentences[0] = f"No findings, but {counted(len(found.doubts), 'question')} that more games could settle."
    if found.brief:
        missed = [wish.written for wish in found.brief if not wish.is_met]
        doubt = "" if all(wish.is_sure for wish in found.brief) else ", as far as these games can tell"
        sentences.append(f"It misses its brief: {listing(missed)}." if missed else f"It meets its brief{doubt}.")
    if value(found, "length.mean") is not None:
        minutes = f", or about {brief(found, 'minutes.mean')} minutes" if value(found, "minutes.mean") else ""
        games = "The games that end last" if value(found, "capped") or value(found, "endless") else "A game lasts"
        sentences.append(f"{games} {brief(found, 'length.mean')} {length_unit(found)} on average{minutes}.")
    return sentences


def _brief(found: Balance) -> list[Table]:
    rows = [
        [wish.written, wish.found, ("met" if wish.is_met else "missed") + ("" if wish.is_sure else " (unsure)")]
        for wish in found.brief or ()
    ]
    return [Table(["Wish", "Found", "Verdict"], rows)] if rows else []


def _seats(found: Balance) -> Iterator[Table]:
    results = [each for each in found.seatings if not each.long_run]
    names = [
        counted(each.game.players, "player") + (f", {result_sentences.agents(each)}" if each.chooses else "")
        for each in results
    ]
    if found.game.cooperative:
        yield Table(["Table", "Won"], [[n, percent(r.metrics["win.any"])] for n, r in zip(names, results, strict=True)])
    elif (most := max((each.game.players for each in results), default=0)) > 1:
        seats = range(1, most + 1)
        cells = [[percent(each.metrics.get(f"win.{seat}", Estimate())) for seat in seats] for each in results]
        yield Table(["Wins", *(f"Seat {seat}" for seat in seats)], [[n, *c] for n, c in zip(names, cells, strict=True)])


def _roles(found: Balance) -> Iterator[Table]:
    ranked = sorted(found.holders.items(), key=lambda each: -(each[1].value or 0))
    if ranked:
        yield Table(["Starts with", "Wins"], [[name, percent(share)] for name, share in ranked], ranked=True)


def _pairings(found: Balance) -> list[Table]:
    if not found.pairings:
        return []
    if found.together:
        rows = [[each.agent, write(found.yardstick, each.figure)] for each in found.pairings]
        return [Table(["Agent", label(found.yardstick)], rows)]
    shares = {(each.agent, each.rivals): each.figure for each in found.pairings}
    names = [*dict.fromkeys(each.agent for each in found.pairings)]
    rows = [[name, *(percent(shares.get((name, rivals), Estimate())) for rivals in names)] for name in names]
    return [Table(["Wins against", *names], rows)]


def _how_they_met(found: Balance) -> str:
    players = found.game.players
    if found.together:
        return ""
    others = "the column's" if players == 2 else f"{players - 1} of the column's"
    return f"The row's agent takes each seat in turn against {others}. A fair share is {1 / players:.0%}."


def _how_watched(found: Balance) -> str:
    return f"From {counted(found.watched, 'game')}, for all players together. {_CORRELATION}"


def _choices(found: Balance) -> Iterator[Table]:
    def each_game(count: float) -> str:
        return f"{count / found.watched:,.2f}"

    def name(choice: Choice, is_shared: bool) -> str:
        part = choice.part
        own = " - ".join(part.names) if part.family == "edges" else part.names[-1]
        return own + (f" ({choice.action})" if is_shared else "")

    for family in ("actions", "cards", "sites", "edges"):
        chosen = [each for each in found.choices if each.part.family == family and each.action]
        chosen = [each for each in chosen if each.offers or not each.part.is_luck]
        chosen.sort(key=lambda each: -(each.rate.value or 0) if each.offers else 1)
        is_shared = family != "actions" and len({each.action for each in chosen}) > 1
        rows = [
            [
                name(each, is_shared),
                each_game(each.offers),
                percent(each.rate),
                each_game(each.uses),
                percent(each.takers_win),
            ]
            for each in chosen
        ]
        if any(each.offers for each in chosen):
            yield Table(
                [family[:-1].capitalize(), "Offers a game", "Taken", "Uses a game", "Takers win"], rows, ranked=True
            )
    drawn = sorted((each for each in found.choices if not each.action), key=lambda each: -(each.takers_win.value or 0))
    if drawn:
        rows = [[name(each, False), each_game(each.uses), percent(each.takers_win)] for each in drawn]
        yield Table(["Card by chance", "Draws a game", "Drawers win"], rows, ranked=True)


def _restrictions(found: Balance) -> Iterator[Table]:
    rows = [
        [listing(subjects, 3), write(found.yardstick, loss, change=True, decimals=1), f"{games:,}"]
        for subjects, loss, games in found.restrictions
    ]
    if rows:
        yield Table(["A player without", "Loses", "Games"], rows)


def _of_lone_pawn(found: Balance) -> list[Table]:
    return track_tables.tables(found) if lone_pawn(found.game) else []


def _lead_plot(found: Balance) -> Iterator[Plot]:
    if found.known:
        steps = [f"{100 * at / len(found.known):.3g}" for at in range(len(found.known))]
        title = "How often the leader goes on to win"
        yield plots.lines(title, "per cent of the game", steps, "win.any", {"the leader": found.known})


def _curve_plots(found: Balance) -> Iterator[Plot]:
    moving = [each for each in found.curves if len({round(mean, 9) for mean in (*each.winners, *each.losers)}) > 1]
    for curve in [each for each in moving if _changes(each)][:_MOST_CURVES]:
        names = ("games won", "games lost") if found.together else ("winners", "losers")
        sides = dict(zip(names, (curve.winners, curve.losers), strict=True))
        if curve.is_shared and not found.together:
            sides = {"all games": curve.winners or curve.losers}
        rounds = max(map(len, sides.values()))
        series = {
            name: [*map(Estimate, means), *[Estimate()] * (rounds - len(means))]
            for name, means in sides.items()
            if means
        }
        yield plots.lines(f"{curve.name}, by round", "rounds played", [*map(str, range(rounds))], "counter", series)


def _changes(curve: Curve) -> bool:
    """One that stays as it starts is a role, and has no course."""
    return any(max(side) - min(side) > 0.02 * max(map(abs, side)) for side in (curve.winners, curve.losers) if side)


def _doubts(doubts: Sequence[Doubt]) -> Iterator[str]:
    for each in doubts[:_MOST_DOUBTS]:
        yield f"These games cannot tell whether {each.question}; --games {each.games} may."
    if len(doubts) > _MOST_DOUBTS:
        yield f"{counted(len(doubts) - _MOST_DOUBTS, 'more question')} are open; --json has them all."
