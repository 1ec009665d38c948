"""All the questions of `balance`, in the order in which they are asked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import chain
from typing import NamedTuple

from ludograph.analysis.play.agents import plays_for_score
from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.brief import UNWANTED, read_brief
from ludograph.design.findings import breakage, course, starts
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.choices import Trials
from ludograph.design.findings.left_out import what_is_missing
from ludograph.design.findings.players import AFFORDABLE, HARDLY_EVER, Field
from ludograph.design.findings.readings import Reading
from ludograph.design.findings.wishes import check_targets, wishes
from ludograph.rules.game import Game
from ludograph.rules.schema import agent_name
from ludograph.rules.track.game import lone_pawn

_MAIN_SHARE, _COUNTS_SHARE, _WEAK_SHARE = 0.25, 0.15, 0.03
_MAIN_QUESTION = "Are the seats fair, and do games end?"
_WEAKER = 0.25  # a finding of weak play alone does this part of the harm


class SoFar(NamedTuple):
    """The findings up to now, the worst first. They stand, though later games may add to their evidence."""

    findings: Sequence[Reading]
    main: Result
    is_early: bool = False  # then they are of random play, before the best players are known, and may not stand


def survey(
    bench: Bench, game: Game, most_work: float = AFFORDABLE, show: Callable[[SoFar], None] | None = None
) -> Balance:
    """Unless somebody has named the game's agents, the best play it whose games take no more than that work."""
    brief = read_brief(game)
    if brief:
        check_targets(brief, bench.glance(game, _method(game)))
    found = _Survey(bench, game, most_work, show)
    found.show()
    bench.finish()
    readings = sorted(found.readings, key=lambda each: -each.harm)
    findings = tuple(each.finding() for each in _findings(readings))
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
        brief=brief and (*wishes(brief, main, findings, doubts),),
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


def _findings(readings: Iterable[Reading]) -> Iterator[Reading]:
    """The worst first. The worst of each stands for the same finding with other numbers of players."""
    alike: defaultdict[object, list[Reading]] = defaultdict(list)
    for each in sorted((each for each in readings if each.is_finding), key=lambda each: -each.harm):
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
    def __init__(self, bench: Bench, game: Game, most_work: float, show: Callable[[SoFar], None] | None) -> None:
        self._bench, self._most_work, self._show = bench, most_work, show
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
        self.left_out += what_is_missing(self.main, self.watched)

    def show(self, more: Iterable[Reading] = ()) -> None:
        if self._show:
            self._show(SoFar([*_findings([*self.readings, *more])], self.main.result))

    def _glimpse(self, weak: Played) -> None:
        if self._show:
            self._show(SoFar([*_findings(of_table(weak))], weak.result, is_early=True))

    def _of_lone_pawns(self, game: Game) -> None:
        """Their figures are exact. The engine plays them too, to see who leads."""
        bench = self._bench
        bench.expect(1, 0.3, _MAIN_QUESTION)
        self.main = bench.play_as_asked(game, bench.games(1, 1), closely=False, method="auto")
        self.show(chain(of_table(self.main), breakage.of_idle_rules([self.main])))
        self.seatings = [self.main, *self._other_counts(game, "auto")]
        is_race = self.main.figure("win.any").value and not self.main.result.together
        if is_race and game.players <= limits.SEATS and len(game.board.nodes) <= limits.DRAWN_NODES:
            self.show(chain(*map(of_table, self.seatings), breakage.of_idle_rules([self.main])))
            bench.expect(1, 1, "Does the leader run away, or one card decide?")
            self.watched = bench.play(game.seated(agents="random"), min(1_000, bench.games(1, 1)), closely=True)
            self.watched = self.watched._replace(result=replace(self.watched.result, chooses=False))
            self.readings += of_course(self.watched)
        self.readings += [*(r for each in self.seatings for r in of_table(each)), *breakage.of_idle_rules([self.main])]

    def _of_players(self, game: Game) -> None:
        bench, is_engine = self._bench, game.has_places
        is_named = bench.settings.agents is not None or game.file.rules.agents != ["random"] or not is_engine
        named = [each for each in dict.fromkeys(game.agents) if isinstance(each, str)] if is_named else []
        self.field = field = Field(bench, game, named, self._glimpse)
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
        bench.expect(1, 0.55, _MAIN_QUESTION)
        self.main = main = bench.play_as_asked(game, games, closely=is_engine)
        self.watched = main if is_engine else None
        self.show(chain(of_table(main), of_course(main), field.readings()))
        counts = self._other_counts(game, "simulation")
        self.seatings = sorted([main, *counts], key=lambda each: each.game.players)
        self.readings += [*(r for each in self.seatings for r in of_table(each)), *of_course(main), *field.readings()]
        self.left_out += field.left_out
        self.readings += breakage.of_idle_rules([main, *counts, *field.own.values()])
        self.show()
        if not is_engine or len(field.work) == 1:
            return
        if {*game.agents} != {"random"}:
            self._compare_with_weak_play(game)
            self.show()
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
        self.readings += self.trials.readings(self.show)
        self.left_out += self.trials.remarks

    def _other_counts(self, game: Game, method: str) -> list[Played]:
        bench, found = self._bench, []
        counts = [count for count in player_counts(game, bench.settings.players) if count != game.players]
        bench.expect(len(counts), 0.7, "Is it fair with other numbers of players?")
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
        bench.expect(1, 0.72, "Does weak play show the same?")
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
