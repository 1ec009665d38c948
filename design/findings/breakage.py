"""Is the game broken? It may stall, be drawn or never end, or have a counter or a rule that does nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from ludograph.analysis.result import Estimate, chance
from ludograph.analysis.sampling.intervals import proportion
from ludograph.boards.support.errors import KeyPath, LudographError, counted, shown
from ludograph.design.findings.bench import Played
from ludograph.design.findings.readings import Reading, shifted
from ludograph.design.views.text.balance_words import percent
from ludograph.rules.edits.applying import NEVER
from ludograph.rules.game import Game
from ludograph.rules.language.terms import Call, free_variables, parts

_UNENDED, _STALLED, _DRAWN, _SHARED = 0.02, 0.05, 0.15, 1 / 3  # of games, from which each matters
_HOPELESS = 0.01
_AT_BOUND, _CUT_OFF = 0.5, 0.25  # of rounds
_IDLE_HARM = 0.03  # it spoils no game, so it comes late
_FIXED, _CLOCK = ("players", "playing", "all_players", "fault", "fault_at"), ("turns", "skipped")


def of_play_stopping(played: Played) -> Iterator[Reading]:
    """Where a file has no ending, to stall is the way to end."""
    broken = partial(Reading, kind="broken", source=played.result, verb="view -o replay.html")
    if played.result.long_run:
        return
    is_exact = played.result.method == "exact" or played.figure("endless").value
    unended = played.figure("endless" if is_exact else "capped")
    yield broken(
        topic="some games never end",
        size=unended,
        matters=1e-12 if is_exact else _UNENDED,
        harm=_harm(unended),
        headline="Some games never end." if (unended.value or 0) < 0.5 else "Most games never end.",
        evidence=f"{percent(unended)} {'can never end' if is_exact else 'were still going at the cap on rounds'}.",
    )
    stalled = played.figure("stalled")
    is_scored = (played.figure("draw").value or 0) < (stalled.value or 0) / 2
    if not played.game.has_places or any(name.startswith("endings.") for name in played.result.metrics):
        yield broken(
            topic="games stall",
            size=stalled,
            matters=_STALLED,
            harm=_harm(stalled) / (4 if is_scored else 1),
            headline="Games stall, with nobody able to move.",
            evidence=f"{percent(stalled)} stop so, before any ending{', and are then scored' if is_scored else ''}.",
        )


def of_ties(played: Played) -> Iterator[Reading]:
    broken = partial(Reading, kind="broken", source=played.result)
    drawn, won = played.figure("draw"), played.figure("win.any")
    if played.result.together:
        if drawn.value and (won.high or 0) < _HOPELESS:
            yield broken(
                topic="the game can be won",
                size=shifted(won, -1, -1),
                matters=1 - _HOPELESS,
                harm=0.5,
                headline="The game is hardly ever won.",
                evidence=f"These players win {percent(won)} of games. A better strategy in the file might do better.",
                verb="view -o replay.html",
            )
        return
    if (drawn.value or 0) > 1.5 * (played.figure("stalled").value or 0):  # or the stalls say it all
        yield broken(
            topic="too many games are drawn",
            size=drawn,
            matters=_DRAWN,
            harm=drawn.value or 0,
            headline="Many games are drawn.",
            evidence=f"{percent(drawn)} end with no winner.",
        )
    shared = played.figure("win.shared")
    is_by_score = any(name.startswith("score.") for name in played.result.metrics)
    if is_by_score and not any(each.winners for each in played.game.rulebook.file.endings.values()):  # not as teams
        yield broken(
            topic="too many wins are shared",
            size=shared,
            matters=_SHARED,
            harm=(shared.value or 0) / 2,
            headline="Many games end in a tie.",
            evidence=f"{percent(shared)} have several winners. A tie_break would tell them apart.",
        )


def of_counters(played: Played) -> Iterator[Reading]:
    """One that rests on a bound is stuck only if the rules keep pushing it there."""
    for counter, bound, value, share, cut_off in played.usage.pressures if played.usage else ():
        if cut_off >= _CUT_OFF:
            size = proportion(share * (games := played.usage.games), games)  # type: ignore[union-attr]
            yield Reading(
                kind="broken",
                path=("counters", counter),
                topic=f"{counter} is stuck at its {bound}",
                size=size,
                matters=_AT_BOUND,
                harm=share / 5,
                headline=f"The counter {counter} is stuck at its {bound}, {value}.",
                evidence=f"It is there in {percent(size)} of rounds, and {cut_off:.1f} changes a round are cut off.",
                source=played.result,
                verb="balance --report balance.html",
            )


def of_idle_rules(runs: Sequence[Played]) -> Iterator[Reading]:
    """Those that fired in none of these runs, whoever played. The first is the main one."""
    main, watched = runs[0], [run.usage for run in runs if run.usage]
    games = sum(usage.games for usage in watched)

    def idle(subject: str, headline: str, evidence: str = "", kind: str = "broken", path: KeyPath = ()) -> Reading:
        return Reading(
            kind=kind,
            subject=subject,
            path=path,
            topic=headline,
            size=proportion(0, games) if games else chance(0),
            matters=1,
            is_proven=True,
            harm=_IDLE_HARM,
            headline=headline,
            evidence=evidence or f"That holds in all {games:,} games that were watched, with every kind of player.",
            source=main.result,
            verb="view -o replay.html",
        )

    for name, figure in main.result.metrics.items():
        if name.startswith("slides.") and figure.value == 0 and main.result.method == "exact":
            ends = name.removeprefix("slides.")
            yield idle(
                f"edges.{ends}", f"The slide {ends.replace('.', ' -> ')} is never taken.", "No pawn lands there."
            )
    if not watched:
        return
    game, file = main.game, main.game.rulebook.file
    choices = [each for usage in watched for each in usage.choices if each.uses or each.offers]
    seen = {each.part.subject for each in choices}
    for name, action in file.actions.items():
        is_off = str(action.when).lower() == NEVER or _is_switched_off(game, f"{action.choose} {action.when}")
        if f"actions.{name}" not in seen and not is_off:
            yield idle(f"actions.{name}", f"The action {name} is never on offer.")
    unseen = dict(_unseen_parts(main, seen))
    yield from (idle(subject, headline, kind="dead") for subject, headline in unseen.items())
    for name, table in file.endings.items():
        reached = any(run.figure(f"endings.{name}").value for run in runs)
        rule = game.rulebook.lexicon.vocabulary.named["ending"][name].when
        if not (reached or not rule or _is_fixed(rule.rule.body, _CLOCK) or _is_switched_off(game, table.when or "")):
            yield idle("", f"The ending {name} is never reached.", path=("endings", name))
    held = {call.place for usage in watched for call, has_held in usage.conditions if has_held}
    tested = {call.place: call for usage in watched for call, _ in usage.conditions}
    for place, call in tested.items():
        is_said = place.path[:1] == ("board",) and any(subject.startswith("edges.") for subject in unseen)
        if not (place in held or is_said or _is_fixed(call.arguments) or _is_switched_off(game, place.text)):
            line = game.document.place(place.path).rpartition(":")[2]
            where = f", at line {line}," if line.isdecimal() else ""
            yield idle("", f"A rule never fires: {shown(place.text)}{where} is never true.", path=place.path)


def unplayable(main: Played, players: int, error: LudographError) -> Reading:
    headline = f"The game cannot be played with {counted(players, 'player')}, though for_players says so."
    return Reading(
        kind="broken",
        topic=headline,
        size=chance(1),
        matters=1,
        is_proven=True,
        harm=1,
        headline=headline,
        evidence=str(error),
        source=main.result,
        verb=f"simulate --players {players}",
    )


def _unseen_parts(main: Played, seen: set[str]) -> Iterator[tuple[str, str]]:
    """A card of a deck that players choose from, or a turning of a track."""
    assert main.usage
    chosen_from = {each.part.names[0] for each in main.usage.choices if each.part.family == "cards" and each.offers}
    starting = {each.subject for each in main.usage.starts}
    has_turnings = any(each.part.family == "edges" and not each.part.is_luck for each in main.usage.choices)
    for part in {part.subject: part for part in main.game.parts.all if part.subject not in {*seen, *starting}}.values():
        if part.family == "cards" and part.names[0] in chosen_from:
            yield part.subject, f"The card {part.names[1]} is never on offer."
        if part.family == "edges" and main.game.parts.turnings and has_turnings and not part.is_luck:
            yield part.subject, f"The way from {part.names[0]} to {part.names[1]} is never open."


def _is_switched_off(game: Game, text: str) -> bool:
    """A parameter that is false or 0 is how a file turns a rule off."""
    return any(not game.parameters.get(name, True) for name in re.findall(r"\w+", text))


def _is_fixed(term: object, but_for: Sequence[str] = ()) -> bool:
    """Whether it reads no field of the game but these, and none that players can change."""
    words = {each.word.kernel for each in parts(term) if isinstance(each, Call)}
    return not free_variables(term) and {field.name for word in words for field in word.reads} <= {*_FIXED, *but_for}


def _harm(share: Estimate) -> float:
    """A game that does not end is worse than any that is unfair."""
    return min(3 * (share.value or 0), 1 + (share.value or 0))
