"""A game's rules, checked and made into records. Tracks and maps each lower their file onto one of these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown, under, unknown
from ludograph.rules.chance import Dice, ThrowReader, read_dice
from ludograph.rules.engine import agenda, endings, zones
from ludograph.rules.engine.actions import pays, read_choosing
from ludograph.rules.engine.cards import Cards
from ludograph.rules.engine.choosable import readers
from ludograph.rules.engine.conditions import Conditions
from ludograph.rules.engine.faces import dice_faces, fill
from ludograph.rules.engine.imagining import imagine
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.moves import MOST_THINGS
from ludograph.rules.engine.ranges import set_ranges
from ludograph.rules.engine.records import Action, Chance, Ending, Face, Phase, Routine, Seat, Thing
from ludograph.rules.engine.routines import STRATEGY, Routines
from ludograph.rules.engine.schema import ActionTable, PlayFile
from ludograph.rules.engine.shortcuts import Shortcuts
from ludograph.rules.engine.state import State
from ludograph.rules.engine.strategies import prefer, read_strategy
from ludograph.rules.engine.words import cards as card_words
from ludograph.rules.engine.words import players, throws
from ludograph.rules.jit.image import Growing, Workspace
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.bounds import Estimator
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.source import Source
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import (
    FRACTION,
    NUMBER,
    Branch,
    Call,
    Question,
    Rule,
    Values,
    parts,
    words_in,
)

_EVERY = -1  # as a set of phases or seats


class Rulebook:
    """Make one, `read_rules`, add the board's own routines, `read_dice`, and `close` it."""

    def __init__(self, file: PlayFile, lexicon: Lexicon, cards: Cards, language: Language, reader: ThrowReader) -> None:
        self.file, self.lexicon, self.cards, self.language = file, lexicon, cards, language
        self.conditions, self.routines = Conditions(reader), Routines(language, self._question)
        seats = range(1, file.rules.players + 1)
        self.state = State(
            players=len(seats),
            cooperative=file.rules.cooperative,
            all_players=list(seats),
            playing=list(seats),
            seats=[Seat(counters=lexicon.counters.of_seat(seat), next=seat % len(seats) + 1) for seat in (0, *seats)],
            bounds=lexicon.counters.bounds(),
            seat=1,
            last_turn=-1,
            most_passes=len(seats),
            actions=[],
            things=[NONE],
            secrets=[],
        )
        self.shortcuts = Shortcuts()
        self.endings: list[str] = []  # by number
        self.faces: list[Face] = []
        self.action_tables: Mapping[str, ActionTable] = {}  # the designer's own, with their usual costs filled in
        self.most_moves = 1
        self.most_items = 0  # that chance picks among by weight
        self.rough_size = 0  # about how many positions the game has, or 0 if there is no telling
        self.is_arranged = False  # whether it starts from a position that was set up
        self.out_at_start: list[int] = []
        self._dice: list[tuple[Chance, Dice, object, KeyPath]] = []
        self._candidates: list[tuple[Action, str]] = []

    @property
    def actions(self) -> list[str]:
        return [action.name for action in self.state.actions]

    @property
    def scored(self) -> bool:
        return bool(self.state.ranking)

    @property
    def ranked(self) -> bool:
        """Whether the game says who is ahead."""
        return bool(self.state.standing)

    @property
    def has_secrets(self) -> bool:
        return bool(self.state.imagine)

    @property
    def secrets(self) -> list[str]:
        """The names of the zones and counters that somebody cannot see."""
        counters = (name for name, table in self.file.counters.items() if table.hidden and self.state.secrets)
        names = (zone.name for zone in self.state.hidden_zones or ())
        return [*dict.fromkeys(sorted(names, key=self.file.decks.__contains__)), *counters]

    @property
    def planned_rounds(self) -> int:
        """How many rounds the rules themselves set out."""
        in_phases = sum(max(phase.turns, 0) for phase in self.state.phases)
        return max(in_phases, self.state.last_turn) // self.state.players

    @property
    def unused_definitions(self) -> list[str]:
        return [name for name in self.language.definitions if name not in self.language.used]

    @property
    def names_cards(self) -> bool:
        """Whether a rule that has been read speaks of a card or a zone."""
        return bool(self.file.decks or self.file.zones) and self.routines.speak_of("card", "zone")

    def names_zone(self, name: str) -> bool:
        word = self.cards.word([row.name for row in self.cards.rows].index(name))
        return word in words_in(self.routines.rules)

    def condition(self, context: Context, written: object, path: KeyPath, *, short: bool = False) -> Rule | None:
        if written is None:
            return None
        term = self.conditions.term(context.checker, written, path, short=short)
        return context.rule(term, Source.of_expression(written if isinstance(written, str) else 0, path))

    def add_action(self, name: str, **fields: Any) -> Action:
        limits.within(len(self.state.actions) + 1, limits.ACTIONS, "actions and questions")
        usual = {"phases": _EVERY, "seats": _EVERY, "offer": agenda.FIRST_OFFER + len(self.state.actions), "chosen": {}}
        self.state.actions.append(Action(name=name, **usual | fields))
        return self.state.actions[-1]

    def add_ending(self, name: str) -> int:
        self.endings.append(name)
        return len(self.endings) - 1

    def add_things(self, things: Sequence[Thing]) -> None:
        limits.within(len(self.state.things) + len(things), MOST_THINGS, "cards and parts to play on")
        for number, thing in enumerate(things, len(self.state.things)):
            thing.number = number
        self.state.things += things

    def dice(self, written: object, *path: str) -> Chance:
        """They get their faces from `read_dice`."""
        if written is None:
            return NONE
        with under(*path):
            self._dice.append((Chance(written=written), read_dice(written, self.language.parameters), written, path))
        return self._dice[-1][0]

    def give_faces(self, chance: Chance, faces: Sequence[Face]) -> None:
        fill(chance, faces)
        self.faces += faces
        self.most_moves = max(self.most_moves, len(faces))

    def read_rules(self, actions: Mapping[str, ActionTable]) -> None:
        """The phases, actions, endings and scores. The state must have its roll, and any built-in actions."""
        state, named, self.action_tables = self.state, self.lexicon.vocabulary.named, actions
        with under("actions"):
            limits.within(len(state.actions) + len(actions), limits.ACTIONS, "actions")
        offers, first = {action.name: action.offer for action in state.actions[:1]}, len(state.actions)
        for name in actions:
            if name in self.actions:
                raise LudographError(f"the game already has an action {name}; call yours otherwise.", ("actions", name))
            self.add_action(name)
        own = state.actions[first:]
        named["action"] = offers | {action.name: action.offer for action in own}
        named["own action"] = {name: at for at, name in enumerate(actions, first)}
        named["ending"] = {name: Ending() for name in self.file.endings}
        state.phases = self._phases()
        for action in own:
            self._read_action(action, actions[action.name])
        for key in ("set_up", "before_turn", "each_turn"):
            setattr(state, key, self._turn_rule(key))
        self._read_endings()

    def read_cards(self, read: Callable[[Any], dict[str, Any]]) -> None:
        """`read` gives the fields of a card's kind that hold its rules."""
        for kind, card in zip(self.cards.kinds, self.cards.printed, strict=True):
            vars(kind).update(read(card) if card.table.count else {})
            if kind.when and any(word.kernel == card_words.playable for word in words_in([kind.when.rule])):
                problem = "a card's when cannot use playable, as it could ask about itself without end"
                remedy = "put the condition under [define], and use it for both cards"
                raise LudographError(f"{problem}; {remedy}.", (*card.path, "when"))

    def read_strategies(self) -> None:
        """Only when all other rules are read are the questions known."""
        state = self.state
        with under("strategies"):
            limits.within(len(self.file.strategies), limits.FIELDS, "strategies")
        language = self.lexicon.with_throw(self.language) if state.roll else self.language
        state.strategies = [
            read_strategy(name, table, state.actions, language, lambda rule: self.routines.add(rule, STRATEGY, name))  # noqa: B023 - it is called at once
            for name, table in self.file.strategies.items()
        ]
        state.prefer = self.routines.built_in(prefer, "strategies") if state.strategies else NONE

    def read_dice(self) -> None:
        """Only when all rules are read is it known whether any tells dice apart."""
        told_apart = self.routines.uses(throws.high, throws.low)
        for chance, dice, written, path in self._dice:
            with under(*path):
                self.give_faces(chance, dice_faces(dice, written, told_apart=told_apart))
        for number, face in enumerate(self.faces, 1):
            face.number = number
        self.conditions.work_out(self.faces)

    def close(self, sizes: Mapping[str, int], *, pauses: bool, built_in_moves: int = 0) -> None:
        """`sizes` bounds the board's lists. With `pauses`, play can stop for a step in the middle of a move."""
        state, routines = self.state, self.routines
        self._add_other_endings()
        own = {"players": state.players, "cards": self._lay_out_cards() if self.names_cards else 0}
        self.estimator = Estimator({**own, **sizes, "items": max(sizes["items"], self.cards.columns.longest_list)})
        for rule in routines.rules:
            self.estimator.check(rule)
        self._hide_counters()
        lists = [rule.body for rule in routines.rules if isinstance(rule.body, Values)]
        listed = sum(max(2, self.estimator.room(body)) for body in lists) + built_in_moves + 1
        thrown = (len(die.faces) for dice in self.lexicon.dice.values() for die in dice)
        self.most_moves = max(self.most_moves, self.most_items, listed, *thrown)
        state.item_weights = Workspace(self.most_items + 1)  # type: ignore[assignment]
        sifted = (self.estimator.room(rule.body) for rule in routines.rules if rule.sifted_by)  # type: ignore[arg-type]
        state.sieve = Workspace(4 * max(sifted, default=0) + 5)  # type: ignore[assignment]
        for action, name in self._candidates:
            action.candidates = getattr(state, name)
        set_ranges(state, routines, self.estimator, len(self.endings), pauses=pauses)

    def _lay_out_cards(self) -> int:
        """It gives the most cards that a zone can have."""
        state, routines, cards = self.state, self.routines, self.cards
        stacked = routines.uses(*card_words.STACKING)
        dealing = (each for each in parts(tuple(routines.rules)) if isinstance(each, Call))
        targets = (each.arguments[1] for each in dealing if each.word.kernel == card_words.deal_one)
        decks = {cards.word(at) for at, row in enumerate(cards.rows) if row.name in self.file.decks}
        buried = any(not isinstance(each, Call) or each.word in decks for each in targets)  # for all that we know
        secret = stacked or buried or cards.hides_cards()
        cards.lay_out(state, stacked=stacked, secret=secret)
        self.add_things(cards.things)
        picking = (zones.weigh_cards, zones.card_weight, zones.random_card, zones.take_picked, zones.tidy)
        state.weigh_cards, state.card_weight, state.random_card, state.on_card, state.tidy = (
            routines.built_in(each, "cards") for each in picking
        )
        self.most_items = max(self.most_items, cards.most_in_a_zone)
        return cards.most_in_a_zone

    def _hide_counters(self) -> None:
        state, counters = self.state, self.lexicon.counters
        for number, seat in enumerate(state.seats if self.routines.changes(Seat.field("counters").items) else ()):
            cells = [(cell.number + 1, cell) for cell in counters.of("player" if number else "game")]
            state.secrets += counters.secrets(cells, seat.counters, number)
        if state.secrets or state.hidden_zones:
            state.imagine = self.routines.built_in(imagine, "secrets")

    def _question(self, question: Question) -> int:
        """Questions of one name are one action."""
        if question.name not in self.actions and question.name != "pass":
            with under(*question.place.path):
                self.add_action(question.name, chosen=dict(question.chosen), follow_up=True, asked=True)
        for number, action in enumerate(self.state.actions):
            if action.name == question.name and action.asked and [*action.chosen.items()] == [*question.chosen]:
                return number
        problem = f"makes a move called {question.name}, and so does an action or a question about other things"
        raise LudographError(f"{shown(question.place.text)} {problem}; rename one.", question.place.path)

    def _turn_rule(self, key: str) -> Routine:
        if not (text := getattr(self.file.rules, key)):
            return NONE
        rule = Context(self.language).block((text, ("rules", key)))
        if any(isinstance(each, Call) and each.word.kernel == players.go_on for each in parts(rule)):
            when = "comes when the turn is over, too late" if key == "each_turn" else "comes before the turn, too early"
            remedy = "use the rule again, or again() in an action or an effect"
            raise LudographError(f"{key} {when} for again(); {remedy}.", rule.place.path)
        return self.routines.add(rule, "turn", key)

    def _phases(self) -> list[Phase]:
        names, phases = list(self.file.phases), []
        with under("phases"):
            limits.within(len(names), limits.ACTIONS, "phases")
        for at, (name, phase) in enumerate(self.file.phases.items()):
            if phase.next is not None and phase.next not in names:
                raise unknown("phase", phase.next, names, ("phases", name, "next"))
            if phase.next is None and name == names[-1] and (phase.rounds, phase.until) != (None, None):
                remedy = "add a phase after it, or name one as next; [endings] ends the game"
                raise LudographError(f"nothing follows the phase {name}; {remedy}.", ("phases", name))
            until = self.condition(Context(self.language), phase.until, ("phases", name, "until"))
            turns = -1 if phase.rounds is None else phase.rounds * self.state.players
            following = at + 1 if phase.next is None else names.index(phase.next)
            phases.append(Phase(name=name, turns=turns, until=self.routines.add(until, "endings"), next=following))
        return phases or [Phase(name="", turns=-1)]

    def _read_action(self, action: Action, table: ActionTable) -> None:
        path, phases, add = ("actions", action.name), list(self.file.phases), self.routines.add
        for phase in table.phase or ():
            if phase not in phases:
                raise unknown("phase", phase, phases, (*path, "phase"))
        if table.cost is not None and not self.state.action_points:
            remedy = "add action_points under [rules] of a map, or pay in a counter under do"
            raise LudographError(f"a cost is in action points, and the game has none; {remedy}.", (*path, "cost"))
        language = self.lexicon.with_throw(self.language) if self.state.roll else self.language
        choosing = read_choosing(Context(language, in_sight=True), self.conditions, table, path)
        action.chosen, action.dice = choosing.chosen, self.dice(table.dice, *path, "dice")
        context = Context(self.lexicon.with_throw(self.language) if action.dice else language, readers(choosing.chosen))
        paying = [] if table.cost is None else [(f"points_left -= ({table.cost})", (*path, "cost"))]
        do = context.block(*paying, (table.do, (*path, "do")), (table.then, (*path, "then")))
        if paying and isinstance(do.body, tuple):
            do = replace(do, body=(Branch(pays(context), do.body[:1], ()), *do.body[1:]))
        wins = self.condition(context, table.wins, (*path, "wins"))
        action.phases = _EVERY if table.phase is None else sum(1 << phases.index(each) for each in set(table.phase))
        action.seats = _EVERY if table.seats is None else sum(1 << seat for seat in set(table.seats))
        action.follow_up, action.ending = table.follow_up, self.add_ending(action.name) if wins else 0
        action.moves, action.test, action.paired = (
            add(rule, *path, "choose") for rule in (choosing.moves, choosing.test, choosing.paired)
        )
        action.do, action.wins = add(do, *path, "do"), add(wins, *path, "do")
        if choosing.candidates:
            self._candidates.append((action, choosing.candidates))

    def _read_endings(self) -> None:
        rules, state, context = self.file.rules, self.state, Context(self.language)
        if rules.tie_break and rules.score is None:
            raise LudographError("there is a tie_break but no score; add score.", ("rules", "tie_break"))
        state.endings = []
        for name, table in self.file.endings.items():
            if table.winners is None and (rules.score is None or rules.cooperative):
                remedy = "add winners, such as winners = false for a draw" + (
                    "" if rules.cooperative else ", or a score"
                )
                raise LudographError(f"nothing says who wins at the ending {name}; {remedy}.", ("endings", name))
            ending = self.lexicon.vocabulary.named["ending"][name]
            ending.number = self.add_ending(name)
            ending.when, ending.winners = (
                self.routines.add(self.condition(context, getattr(table, key), ("endings", name, key)), "endings")
                for key in ("when", "winners")
            )
            state.endings += [ending] if ending.when else []

        def number(written: str | None, *path: str | int) -> Routine:
            rule = None if written is None else context.value(written, NUMBER, "rules", *path)
            return self.routines.add(rule, "scores")

        ties = (number(text, "tie_break", at) for at, text in enumerate(rules.tie_break))
        state.ranking = [] if rules.score is None else [number(rules.score, "score"), *ties]
        state.standing = number(rules.standing, "standing") or next(iter(state.ranking), NONE)
        state.metrics = [self._metric(name, text) for name, text in self.file.metrics.items()]

    def _metric(self, name: str, text: str) -> Routine:
        with under("metrics"):
            limits.within(len(self.file.metrics), limits.FIELDS, "metrics")
        context, source = Context(self.language), Source.of_expression(text, ("metrics", name))
        checker = context.checker(source)
        term = checker.fitted(checker.amount(source.expression), FRACTION, source.expression)
        return self.routines.add(context.rule(term, source), "metrics")

    def _add_other_endings(self) -> None:
        """Those that words bring with them."""
        state, routines = self.state, self.routines
        named = self.lexicon.vocabulary.named["ending"]
        by_end = {name: ending for name, ending in named.items() if not ending.when}
        values = {id(getattr(each, "value", None)) for each in parts(tuple(routines.rules) if by_end else ())}
        for name, ending in by_end.items():
            if id(ending) not in values:
                remedy = f'add when, or write end("{name}") in a rule'
                raise LudographError(f"nothing reaches the ending {name}; {remedy}.", ("endings", name))
        if routines.changes(State.field("turns_left")):
            if not (state.ranking or state.cooperative):
                raise LudographError("nothing says who wins after the last round; add a score.", ("rules",))
            state.last_round_ending = self.add_ending("last round")
        if routines.uses(players.eliminate):
            state.playing = Growing(state.playing, state.players, (0, state.players))
            when, winners = (routines.built_in(each, "out") for each in (endings.is_last_one_left, endings.is_in))
            state.endings.append(
                Ending(number=self.add_ending("last player"), when=when, winners=winners, is_built_in=True)
            )
