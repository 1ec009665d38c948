"""A game's rules, checked and made into records. Tracks and maps each lower their file onto one of these."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, under, unknown
from ludograph.rules.chance import Dice, ThrowReader, read_dice
from ludograph.rules.engine import agenda
from ludograph.rules.engine.actions import read_choosing, readers
from ludograph.rules.engine.conditions import Conditions
from ludograph.rules.engine.faces import dice_faces, fill
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.records import Action, Chance, Ending, Face, Phase, Routine, Seat, Step
from ludograph.rules.engine.schema import ActionTable, PlayFile
from ludograph.rules.engine.state import STALLED, State
from ludograph.rules.engine.words import players, throws
from ludograph.rules.jit.image import SETTLED, varying
from ludograph.rules.jit.kernels import Kernel, as_kernel
from ludograph.rules.jit.records import NONE, Field
from ludograph.rules.language.bounds import Estimator
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.source import Source
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import NOTHING, NUMBER, OUT, Call, Place, Rule, Values, words_in
from ludograph.rules.language.vocabulary import as_word

_BUILT_IN = "built in"
_EVERY = -1  # as a set of phases or seats


class Rulebook:
    """Make one, `read_rules`, add the board's own routines, `read_dice`, and `close` it."""

    def __init__(self, file: PlayFile, lexicon: Lexicon, language: Language, reader: ThrowReader) -> None:
        self.file, self.lexicon, self.language, self.conditions = file, lexicon, language, Conditions(reader)
        seats = range(1, file.rules.players + 1)
        self.state = State(
            players=len(seats),
            cooperative=file.rules.cooperative,
            all_players=list(seats),
            seats=[Seat(counters=lexicon.counters_of(seat)) for seat in (0, *seats)],
            bounds=lexicon.bounds(),
            seat=1,
            last_turn=-1,
            actions=[],
        )
        self.endings: list[str] = []  # by number
        # Each group is compiled apart, so that a change to one leaves the others in the cache.
        self.groups: defaultdict[Hashable, list[Routine]] = defaultdict(list)
        self.faces: list[Face] = []
        self.most_moves = 1
        self.rough_size = 0  # about how many positions the game has, or 0 if there is no telling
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
    def planned_rounds(self) -> int:
        """How many rounds the rules themselves set out."""
        in_phases = sum(max(phase.turns, 0) for phase in self.state.phases)
        return max(in_phases, self.state.last_turn) // self.state.players

    @property
    def rules(self) -> list[Rule]:
        """Those that the designer wrote."""
        return [routine.rule for key, group in self.groups.items() if key != _BUILT_IN for routine in group]

    @property
    def unused_definitions(self) -> list[str]:
        return [name for name in self.language.definitions if name not in self.language.used]

    @cached_property
    def kernels(self) -> set[Kernel]:
        """Of the words in those rules. Ask only when all are read."""
        return {word.kernel for word in words_in(self.rules)}

    def uses(self, *words: Callable[..., Any]) -> bool:
        return not self.kernels.isdisjoint(words)

    def changes(self, field: Field) -> bool:
        return any(field in kernel.writes for kernel in self.kernels)

    @property
    def tells_time(self) -> bool:
        return self.uses(players.turns, players.round_number)

    def routine(self, rule: Rule | None, group: Hashable) -> Routine:
        if rule is None:
            return NONE
        self.groups[group].append(Routine(rule=rule, number=len(self.groups[group])))
        return self.groups[group][-1]

    def built_in(self, kernel: Callable[..., Any]) -> Routine:
        """A kernel as a routine. It takes `s`, and any of `me`, `move` and `out`."""
        word, me, move = as_word(kernel), self.language.variable(NUMBER), self.language.variable(NUMBER)
        given = tuple({"me": me, "move": move, "out": OUT}[name] for name in as_kernel(kernel).parameters[1:])
        call = Call(word.gives, word, given, Place((), ""))
        return self.routine(Rule(me, move, (), (call,) if word.gives == NOTHING else call, call.place), _BUILT_IN)

    def condition(self, context: Context, written: object, path: KeyPath, *, short: bool = False) -> Rule | None:
        if written is None:
            return None
        term = self.conditions.term(context.checker, written, path, short=short)
        return context.rule(term, Source.of_expression(written if isinstance(written, str) else 0, path))

    def add_action(self, name: str, **fields: Any) -> Action:
        usual = {"phases": _EVERY, "seats": _EVERY, "offer": agenda.FIRST_OFFER + len(self.state.actions), "chosen": {}}
        self.state.actions.append(Action(name=name, **usual | fields))
        return self.state.actions[-1]

    def add_ending(self, name: str) -> int:
        self.endings.append(name)
        return len(self.endings) - 1

    def dice(self, written: object, *path: str) -> Chance:
        """They get their faces from `read_dice`."""
        if written is None:
            return NONE
        with under(*path):
            self._dice.append((Chance(), read_dice(written, self.language.parameters), written, path))
        return self._dice[-1][0]

    def give_faces(self, chance: Chance, faces: Sequence[Face]) -> None:
        fill(chance, faces)
        self.faces += faces
        self.most_moves = max(self.most_moves, len(faces))

    def read_rules(self) -> None:
        """The phases, actions, endings and scores. The state must have its roll, and any built-in actions."""
        file, first = self.file, agenda.FIRST_OFFER + len(self.state.actions)
        limits.within(len(self.state.actions) + len(file.actions), limits.ACTIONS, "actions")
        offers = {action.name: action.offer for action in self.state.actions[:1]}
        self.lexicon.vocabulary.named["action"] = offers | {name: first + at for at, name in enumerate(file.actions)}
        self.state.phases = self._phases()
        for name, action in file.actions.items():
            if name in self.actions:
                raise LudographError(f"the game already has an action {name}; call yours otherwise.", ("actions", name))
            self._read_action(name, action)
        self._read_endings()

    def read_dice(self) -> None:
        """Only when all rules are read is it known whether any tells dice apart."""
        for chance, dice, written, path in self._dice:
            with under(*path):
                self.give_faces(chance, dice_faces(dice, written, told_apart=self.uses(throws.high, throws.low)))
        for number, face in enumerate(self.faces, 1):
            face.number = number
        self.conditions.work_out(self.faces)

    def close(self, sizes: Mapping[str, int], *, pauses: bool, built_in_moves: int = 0) -> None:
        """`sizes` bounds the board's lists. With `pauses`, play can stop for a step in the middle of a move."""
        self.estimator = Estimator({"players": self.state.players, **sizes})
        for rule in self.rules:
            self.estimator.check(rule)
        lists = (action.moves.rule.body for action in self.state.actions)
        listed = sum(max(2, self.estimator.most(body)) for body in lists if isinstance(body, Values))
        self.most_moves = max(self.most_moves, listed + built_in_moves)
        for action, name in self._candidates:
            action.candidates = getattr(self.state, name)
        self._set_ranges(pauses)

    @property
    def asks(self) -> bool:
        """Whether a rule can put a step on the agenda."""
        return self.changes(State.field("step"))

    def _set_ranges(self, pauses: bool) -> None:
        """Positions are packed by these, so each is as narrow as what can be pending at a pause allows."""
        state, actions = self.state, self.state.actions
        depth = limits.AGENDA if self.asks else int(any(each.dice or (each.wins and each.order) for each in actions))
        pauses, offers = pauses or depth > 0, agenda.FIRST_OFFER + len(actions)
        pending = {"kind": varying(0, 0, agenda.JUDGE), "subject": varying(0, 0, 2**63 - 1)}
        pending["actor"] = varying(0, agenda.AUTOMATIC - state.players, state.players)
        state.agenda = [
            Step(**pending if at < depth else dict.fromkeys(pending, SETTLED)) for at in range(limits.AGENDA)
        ]
        ranges = {
            "step": varying(agenda.CONCLUDE, 0, agenda.FORK if pauses else agenda.THROW),
            "actor": varying(agenda.AUTOMATIC, agenda.OVER, state.players),
            "subject": varying(0, 0, None if pauses else offers),
            "depth": varying(0, 0, depth),
            "seat": varying(state.seat, 1, state.players),
            "turns": varying(0, 0, state.last_turn if state.last_turn > 0 else 2**31 - 1 if self.tells_time else 0),
            "again": varying(agenda.NO_MORE, agenda.NO_MORE, offers if pauses else agenda.NO_MORE),
            "phase": varying(0, 0, len(state.phases) - 1),
            "phase_turns": varying(0, 0, max(0, *(phase.turns for phase in state.phases))),
            "winners": varying(0, 0, 2**state.players - 1),
            "ending": varying(0, STALLED, max(0, len(self.endings) - 1)),
        }
        vars(state).update(ranges)

    def _phases(self) -> list[Phase]:
        names, phases = list(self.file.phases), []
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
            phases.append(Phase(name=name, turns=turns, until=self.routine(until, "endings"), next=following))
        return phases or [Phase(name="", turns=-1)]

    def _read_action(self, name: str, table: ActionTable) -> None:
        path, phases = ("actions", name), list(self.file.phases)
        for phase in table.phase or ():
            if phase not in phases:
                raise unknown("phase", phase, phases, (*path, "phase"))
        language = self.lexicon.with_throw(self.language) if self.state.roll else self.language
        choosing = read_choosing(Context(language), self.conditions, table, path)
        dice = self.dice(table.dice, *path, "dice")
        context = Context(self.lexicon.with_throw(self.language) if dice else language, readers(choosing.chosen))
        do = context.block((table.do, (*path, "do")), (table.then, (*path, "then")))
        wins = self.condition(context, table.wins, (*path, "wins"))
        action = self.add_action(
            name,
            chosen=choosing.chosen,
            phases=_EVERY if table.phase is None else sum(1 << phases.index(each) for each in set(table.phase)),
            seats=_EVERY if table.seats is None else sum(1 << seat for seat in set(table.seats)),
            follow_up=table.follow_up,
            moves=self.routine(choosing.moves, (name, "choose")),
            test=self.routine(choosing.test, (name, "choose")),
            paired=self.routine(choosing.paired, (name, "choose")),
            dice=dice,
            do=self.routine(do, (name, "do")),
            wins=self.routine(wins, (name, "do")),
            ending=self.add_ending(name) if wins else 0,
        )
        if choosing.candidates:
            self._candidates.append((action, choosing.candidates))

    def _read_endings(self) -> None:
        rules, state, context = self.file.rules, self.state, Context(self.language)
        if rules.tie_break and rules.score is None:
            raise LudographError("there is a tie_break but no score; add score.", ("rules", "tie_break"))
        state.endings = []
        for name, ending in self.file.endings.items():
            if ending.winners is None and (rules.score is None or rules.cooperative):
                remedy = "add winners, such as winners = false for a draw" + (
                    "" if rules.cooperative else ", or a score"
                )
                raise LudographError(f"nothing says who wins at the ending {name}; {remedy}.", ("endings", name))
            when, winners = (
                self.routine(self.condition(context, getattr(ending, key), ("endings", name, key)), "endings")
                for key in ("when", "winners")
            )
            state.endings.append(Ending(number=self.add_ending(name), when=when, winners=winners))

        def number(written: str | None, *path: str | int) -> Routine:
            return self.routine(None if written is None else context.value(written, NUMBER, "rules", *path), "scores")

        ties = (number(text, "tie_break", at) for at, text in enumerate(rules.tie_break))
        state.ranking = [] if rules.score is None else [number(rules.score, "score"), *ties]
        state.standing = number(rules.standing, "standing") or next(iter(state.ranking), NONE)
