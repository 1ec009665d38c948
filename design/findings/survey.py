"""All the questions of `balance`, in the order in which they are asked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from ludograph.analysis.play.agents import plays_for_score
from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing
from ludograph.design.answers.balance import Balance, Doubt, Finding, Wish
from ludograph.design.answers.brief import UNWANTED, Brief, blame, read_brief
from ludograph.design.answers.metric_patterns import check_names
from ludograph.design.findings import breakage, course, starts
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.choices import Trials
from ludograph.design.findings.players import AFFORDABLE, HARDLY_EVER, Field
from ludograph.design.findings.readings import Reading
from ludograph.design.views.text.digits import write
from ludograph.rules.game import Game
from ludograph.rules.schema import agent_name
from ludograph.rules.track.game import lone_pawn

_MAIN_SHARE, _COUNTS_SHARE, _WEAK_SHARE = 0.25, 0.15, 0.03
_WEAKER = 0.25  # a finding of weak play alone does this part of the harm


def survey(bench: Bench, game: Game, most_work: float = AFFORDABLE) -> Balance:
    """Unless somebody has named the game's agents, the best play it whose games take no more than that work."""
    brief = read_brief(game)
    if brief:
        _check_targets(brief, bench.glance(game, _method(game)))
    found = _Survey(bench, game, most_work)
    bench.finish()
    readings = sorted(found.readings, key=lambda each: -each.harm)
    findings = tuple(each.finding() for each in _once([each for each in readings if each.is_finding]))
    doubts = tuple(each.doubt(bench.settings.games) for each in readings if each.is_open and each.source.games)
    main, usage, field = found.main.result, found.watched and found.watched.usage, found.field
    main = replace(main, assumptions=(*main.assumptions, *found.assumptions))
    if brief and brief.avoided:
        count = sum(brief.avoids(each.kind, each.subject) for each in findings)
        main = replace(main, metrics={**main.metrics, UNWANTED: Estimate(count, count, count)})
    return Balance(
        **{each.name: getattr(main, each.name) for each in fields(Result)},
        findings=findings,
        doubts=doubts,
        brief=brief and (*_wishes(brief, main, findings, doubts),),
        left_out=tuple(found.left_out),
        seatings=tuple(each.result for each in found.seatings if each.figure("win.1").value is not None),
        yardstick=field.yardstick.metric if field else "",
        pairings=tuple(field.pairings if field else ()),
        restrictions=tuple(found.trials.restrictions if found.trials else ()),
        work=found.main.work,
        watched=usage.games if usage else 0,
        choices=tuple(each for each in usage.choices if each.uses or each.offers) if usage else (),
        holders={role.subject or role.text: starts.holders_win(role) for role in starts.roles(usage)} if usage else {},
        known=tuple(usage.known if usage else ()),
        curves=tuple(usage.curves if usage else ()),
    )


def _once(readings: Sequence[Reading]) -> Iterator[Reading]:
    """The worst of each stands for the same finding with other numbers of players."""
    alike: defaultdict[object, list[Reading]] = defaultdict(list)
    for each in readings:
        alike[each.kind, each.topic, each.subject if each.kind == "seat" else ""].append(each)
    for worst, *others in alike.values():
        counts = listing(sorted(each.source.game.players for each in others))
        yield replace(worst, evidence=f"{worst.evidence} It also shows with {counts} players.") if others else worst


def player_counts(game: Game, asked: int | None) -> list[int]:
    """Those that the game is for. Agents who are named seat by seat fit only one."""
    least, most = getattr(game.file.rules, "for_players", None) or (game.players, game.players)
    return [game.players] if asked or len(game.file.rules.agents) > 1 else [*range(least, most + 1)]


def of_table(played: Played) -> Iterator[Reading]:
    """What is asked at each number of players."""
    for ask in (starts.of_seats, starts.of_roles, breakage.of_play_stopping, breakage.of_ties):
        yield from ask(played)


def of_course(played: Played) -> Iterator[Reading]:
    for ask in (course.of_lead, course.of_luck, breakage.of_counters):
        yield from ask(played)


class _Survey:
    def __init__(self, bench: Bench, game: Game, most_work: float) -> None:
        self._bench, self._most_work = bench, most_work
        self.left_out: list[str] = []
        self.assumptions: list[str] = []
        self.readings: list[Reading] = []
        self.field: Field | None = None
        self.trials: Trials | None = None
        self.watched: Played | None = None
        if lone_pawn(game):
            self._of_lone_pawns(game)
        else:
            self._of_players(game)
        self.left_out += _what_is_missing(self.main, self.watched)

    def _of_lone_pawns(self, game: Game) -> None:
        """Their figures are exact. The engine plays them too, to see who leads."""
        bench = self._bench
        bench.expect(1, 0.3)
        self.main = bench.play_as_asked(game, bench.games(1, 1), closely=False, method="auto")
        self.seatings = [self.main, *self._other_counts(game, "auto")]
        is_race = self.main.figure("win.any").value and not self.main.result.together
        if is_race and game.players <= limits.SEATS and len(game.board.nodes) <= limits.DRAWN_NODES:
            bench.expect(1, 1)
            self.watched = bench.play(game.seated(agents="random"), min(1_000, bench.games(1, 1)), closely=True)
            self.watched = self.watched._replace(result=replace(self.watched.result, chooses=False))
            self.readings += of_course(self.watched)
        self.readings += [*(r for each in self.seatings for r in of_table(each)), *breakage.of_idle_rules([self.main])]

    def _of_players(self, game: Game) -> None:
        bench, is_engine = self._bench, game.has_places
        is_named = bench.settings.agents is not None or game.file.rules.agents != ["random"] or not is_engine
        named = [each for each in dict.fromkeys(game.agents) if isinstance(each, str)] if is_named else []
        self.field = field = Field(bench, game, named)
        if not is_named:
            game = game.seated(agents=(best := field.best(self._most_work)))
            if better := [
                name for name in field.work if field.beats(name, best) and field.work[name] > self._most_work
            ]:
                self.assumptions.append(
                    f"{better[0]} plays better than {best}, but slowly; --agents {better[0]} insists."
                )
        work = sum(field.work.get(agent_name(each), 0) for each in game.agents) / game.players
        share = _MAIN_SHARE + (_COUNTS_SHARE if len(player_counts(game, bench.settings.players)) == 1 else 0)
        games = min(bench.games(share, work), bench.settings.games or _python_games(game))
        bench.expect(1, 0.55)
        self.main = main = bench.play_as_asked(game, games, closely=is_engine)
        self.watched = main if is_engine else None
        counts = self._other_counts(game, "simulation")
        self.seatings = sorted([main, *counts], key=lambda each: each.game.players)
        self.readings += [*(r for each in self.seatings for r in of_table(each)), *of_course(main), *field.readings()]
        self.left_out += field.left_out
        self.readings += breakage.of_idle_rules([main, *counts, *field.own.values()])
        if not is_engine or len(field.work) == 1:
            return
        if {*game.agents} != {"random"}:
            self._compare_with_weak_play(game)
        if reason := _why_no_trials(main):
            self.left_out.append(f"Dead and dominant choices are left out, as {reason}.")
        else:
            self._try_choices(game, field)

    def _try_choices(self, game: Game, field: Field) -> None:
        if not any(field.beats(str(each), "random") for each in game.agents):
            names = listing(dict.fromkeys(map(agent_name, game.agents)))
            self.assumptions.append(
                f"{names} does not clearly beat random: choices matter little here, or it does not see how."
            )
        self.trials = Trials(self._bench, self.main, field)
        self.readings += self.trials.readings()
        self.left_out += self.trials.remarks

    def _other_counts(self, game: Game, method: str) -> list[Played]:
        bench, found = self._bench, []
        counts = [count for count in player_counts(game, bench.settings.players) if count != game.players]
        bench.expect(len(counts), 0.7)
        for count in counts:
            games = bench.games(_COUNTS_SHARE / len(counts), self.main.work * max(1, count / game.players))
            games = min(games, bench.settings.games or _python_games(game))
            try:
                found.append(bench.play(game.seated(count), games, closely=self.watched is not None, method=method))
            except LudographError as error:
                self.readings.append(breakage.unplayable(self.main, count, error))
        return found

    def _compare_with_weak_play(self, game: Game) -> None:
        """Each finding says whether random play has it too. One of random play alone is of the kind agents."""
        assert self.field
        bench = self._bench
        bench.expect(1, 0.72)
        games = bench.games(_WEAK_SHARE, self.field.work["random"])
        weak = bench.play(game.seated(agents="random", rotate=False), games, closely=True)
        self.seatings.append(weak)
        of_weak = {each.topic: each for each in (*of_table(weak), *of_course(weak))}
        telling = {
            each.topic for each in (*starts.of_seats(weak), *starts.of_roles(weak), *breakage.of_play_stopping(weak))
        }
        strong = listing(dict.fromkeys(map(agent_name, game.agents)))
        for at, own in enumerate(list(self.readings)):
            if (other := of_weak.get(own.topic)) is None or own.source.game.players != game.players:
                continue
            is_alike = other.favours == own.favours
            if own.is_finding and not other.is_open:
                remark = "shows it too" if other.is_finding and is_alike else "does not show it"
                self.readings[at] = replace(own, evidence=f"{own.evidence} Random play {remark}.")
            is_gone = (own.size.high or 0) < (other.size.low or 0) and not own.is_finding
            if other.is_finding and own.topic in telling and (is_gone or (own.is_finding and not is_alike)):
                headline = f"Under weak play only: {other.headline[0].lower()}{other.headline[1:]}"
                evidence = f"{other.evidence} With {strong} that is not so."
                self.readings.append(
                    replace(
                        other, kind="agents", harm=_WEAKER * min(other.harm, 1), headline=headline, evidence=evidence
                    )
                )


def _why_no_trials(main: Played) -> str:
    if {*main.game.agents} == {"random"}:
        return "random players prefer nothing"
    if any(map(callable, main.game.agents)):
        return "a function cannot be restricted"
    is_hopeless = (main.figure("win.any").value or 0) < HARDLY_EVER and not plays_for_score(main.game.rulebook)
    return "players who hardly ever win cannot show what they miss" if is_hopeless else ""


def _method(game: Game) -> str:
    return "auto" if lone_pawn(game) else "simulation"


def _python_games(game: Game) -> int:
    """The budget cannot know how long a Python agent thinks."""
    return 240 if any(map(callable, game.agents)) else 10**12


def _what_is_missing(main: Played, watched: Played | None) -> Iterator[str]:
    game, usage = main.game, watched and watched.usage
    if main.result.long_run:
        yield "Seats, leaders and endings do not apply: the board is a loop with no goal, so nobody wins."
    elif game.players == 1:
        yield "Seats and runaway leaders do not apply to one player" + (
            "; try --players 4." if lone_pawn(game) else "."
        )
    elif game.cooperative:
        yield "Seats and runaway leaders do not apply, as all win or lose together."
    elif not game.has_places:
        yield "Runaway leaders do not apply: a deduction game has no standing."
    elif not (usage and usage.known):
        why = "nobody wins" if game.rulebook.ranked else "the file has no score or standing to say who leads"
        yield (
            f"Runaway leaders are not looked for, as {why}."
            if usage
            else "The game is too large to follow its leaders."
        )
    if not game.has_places:
        yield "Roles and choices do not apply: every card is alike to the rules, and questions are not tallied."
    elif lone_pawn(game) or (usage and not any(each.offers for each in usage.choices)):
        yield "Choices and strategies do not apply: nobody ever has a choice."


def _check_targets(brief: Brief, pilot: Result) -> None:
    """A mistyped metric is found before the work is done."""
    assert pilot.game.file.brief
    for text, target in brief.targets.items():
        try:
            check_names([target.metric], [pilot])
        except LudographError as error:
            raise blame(pilot.game, error, "targets", pilot.game.file.brief.targets.index(text)) from None


def _wishes(brief: Brief, result: Result, findings: Sequence[Finding], doubts: Sequence[Doubt]) -> Iterator[Wish]:
    for text, target in brief.targets.items():
        figure = result.metrics.get(target.metric, Estimate())
        is_sure = not result.games or target.is_settled(figure)
        yield Wish(text, target.is_met(figure), is_sure, write(target.metric, figure))
    for text, avoided in brief.avoided.items():
        found = [each.subject or each.kind for each in findings if avoided.covers(each.kind, each.subject)]
        is_open = any(avoided.covers(each.kind, each.subject) for each in doubts)
        yield Wish(f"avoid {text}", not found, bool(found) or not is_open, listing(dict.fromkeys(found), 3) or "none")
