"""Cutting a block where it pauses, so that each part is an ordinary rule.

    pot += 1                             pot += 1; keep(rival); resume(B); ask(rival)
    if rival.agrees("call"):        B:   answer = take_back(); rival = take_back()
        rival.coins -= 1                 if answer: rival.coins -= 1

A part ends by keeping the names that are still needed, and putting the next part on the agenda under the step that
it waits for. Branches and loops with a pause in them go from part to part in the same way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under
from ludograph.rules.engine import keeping
from ludograph.rules.engine.actions import EACH_ONCE
from ludograph.rules.engine.peeking import Origins
from ludograph.rules.engine.records import Offer, Routine
from ludograph.rules.engine.words import arithmetic, questions
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.statements import loop_while
from ludograph.rules.language.terms import (
    NOTHING,
    NUMBER,
    Bind,
    Block,
    Branch,
    Break,
    Call,
    Constant,
    For,
    Loop,
    Place,
    Question,
    Repeat,
    Rule,
    Statement,
    Term,
    Total,
    Values,
    Variable,
    free_variables,
    is_pause,
    parts,
    pauses,
)
from ludograph.rules.language.typecheck import ONE, ZERO
from ludograph.rules.language.vocabulary import as_word


@dataclass(eq=False)
class _Part:
    steps: tuple[Any, ...] = ()  # statements, any last of which may go to another part
    live: set[Variable] = field(default_factory=set)
    entries: int = 0
    routine: Routine | None = None


@dataclass(frozen=True)
class _Goto:
    part: _Part
    pause: Bind | None = None  # which comes first


class Cutter:
    """`add` makes a routine of a rule, and `question` gives the number of a question's action."""

    def __init__(
        self, rule: Rule, language: Language, add: Callable[[Rule], Routine], question: Callable[[Question], int]
    ) -> None:
        assert isinstance(rule.body, tuple)
        with under(*rule.place.path):
            cuts = sum(is_pause(each) or isinstance(each, Break) for each in parts(rule.body))
            limits.within(cuts, limits.PAUSES, "questions, throws, draws and breaks in one rule", "use a loop")
        self.rule, self._language, self._add, self._question = rule, language, add, question
        self._origins, self._parts = Origins(rule.body), list[_Part]()
        self._origins.check_twins()
        self.lists: list[Values] = []  # whose values wait to be gone through
        self.most_names = 0
        self.waits: dict[Routine, Bind] = {}  # for each part that follows a pause, that pause
        self.given_away: list[tuple[Place, Place]] = []  # where a choice is hidden, and where a rival sees it
        steps = self._flow(rule.body, (), ())
        self._find_live_names()
        for goto in (each for own in (steps, *(part.steps for part in self._parts)) for each in _gotos(own)):
            goto.part.entries += 1
        self.routine = add(replace(rule, body=self._written(steps)))
        self.routine.pauses = True

    def _flow(self, block: Sequence[Statement], rest: tuple[Any, ...], leave: tuple[Any, ...]) -> tuple[Any, ...]:
        """The block, and then `rest`. A `Break` goes to `leave`."""
        for at, statement in enumerate(block):
            if isinstance(statement, Break):
                return (*block[:at], *leave)
            if not (pauses(statement) or _breaks(statement)):
                continue
            if isinstance(statement, Repeat):
                return self._flow((*block[:at], *self._as_loop(statement), *block[at + 1 :]), rest, leave)
            following = self._flow(block[at + 1 :], rest, leave)
            if isinstance(statement, Branch):
                onward = self._shared(following)
                then, otherwise = (self._flow(each, onward, leave) for each in (statement.then, statement.otherwise))
                return (*block[:at], Branch(statement.test, then, otherwise))
            part = self._part()
            if isinstance(statement, Loop):
                part.steps = self._flow(statement.body, (_Goto(part),), self._shared(following))
                return (*block[:at], _Goto(part))
            assert isinstance(statement, Bind)
            assert is_pause(statement.value)
            part.steps = following
            return (*block[:at], _Goto(part, statement))
        return (*block, *rest)

    def _part(self, steps: tuple[Any, ...] = ()) -> _Part:
        self._parts.append(_Part(steps))
        return self._parts[-1]

    def _shared(self, steps: tuple[Any, ...]) -> tuple[Any, ...]:
        """Steps that several places go on to. A few are written out in each, which spares a part."""
        if steps and isinstance(last := steps[-1], Branch) and isinstance(last.test, Variable):
            steps = (*steps[:-1], Branch(last.test, self._shared(last.then), self._shared(last.otherwise)))
        return steps if _is_short(steps) else (_Goto(self._part(steps)),)

    def _as_loop(self, repeat: Repeat) -> Block:
        """A range counts. Any other values are kept, and taken back one by one."""
        count, end = self._language.variable(NUMBER), self._language.variable(NUMBER)
        call, values, variables = self._call, repeat.values, repeat.variables
        self._origins.add(count, values)
        match values:
            case Values((For((item,), Call(_, word, (start, stop)) as whole),), same) if (
                word.most == "range" and same == item
            ):
                body = (Bind(variables, count), Bind((count,), call(arithmetic.plus, count, ONE)), *repeat.body)
                ends = Bind((count,), start), Bind((end,), replace(whole, arguments=(count, stop)))
                return (*ends, loop_while(call(arithmetic.less, count, end), body))
        self.lists.append(values)
        size, names = Constant(NUMBER, len(variables)), tuple(self._language.variable(each.type) for each in variables)
        listing = Repeat(names, values, (*map(self._keep, names), Bind((count,), call(arithmetic.plus, count, size))))
        body = (*map(self._take_back, variables), Bind((count,), call(arithmetic.minus, count, size)), *repeat.body)
        going = loop_while(call(arithmetic.more, count, ZERO), body)
        return Bind((count,), ZERO), listing, call(keeping.turn_over, count), going, call(keeping.drop, count)

    def _find_live_names(self) -> None:
        changed = True
        while changed:
            before = [len(part.live) for part in self._parts]
            for part in self._parts:
                part.live |= _needed(part.steps, set()) - {self.rule.me}
            changed = before != [len(part.live) for part in self._parts]

    def _written(self, steps: Sequence[Any]) -> Block:
        block: list[Statement] = []
        for step in steps:
            if isinstance(step, Branch):
                block.append(Branch(step.test, self._written(step.then), self._written(step.otherwise)))
            else:
                block += self._going(step) if isinstance(step, _Goto) else [step]
        return tuple(block)

    def _going(self, goto: _Goto) -> Block:
        part, answers = goto.part, goto.pause.variables if goto.pause else ()
        wanted = goto.pause.value if goto.pause else None
        if not goto.pause and part.entries == 1 and not part.routine:
            return self._written(part.steps)
        listed = free_variables(wanted.values) if isinstance(wanted, Question) else []
        names = sorted((part.live - {*answers}) | {*listed}, key=lambda each: int(each.name[1:]))
        self.most_names = max(self.most_names, len(names) + 1)
        if not part.routine:
            part.routine = self._add(replace(self.rule, given=(), body=()))
            taking = tuple(map(self._take_back, (*answers, *reversed(names))))
            part.routine.rule = replace(part.routine.rule, body=taking + self._written(part.steps))
        if goto.pause:
            self.waits[part.routine] = goto.pause
        going = (*map(self._keep, names), self._call(keeping.resume, Constant("routine", part.routine), self.rule.me))
        if isinstance(wanted, Question):
            self._origins.check(part.live - {*answers}, wanted.player, wanted.place)
            self.given_away += self._origins.given_away((name for name in names if name not in listed), wanted)
            return (*going, self._call(questions.ask, wanted.player, Constant("offer", self._offer(wanted, names))))
        if isinstance(wanted, Call) and wanted.word == questions.TAKES:
            self._origins.check(names, wanted.arguments[0], wanted.place)
        return (*going, replace(wanted, type=NOTHING)) if isinstance(wanted, Call) else going

    def _offer(self, question: Question, names: Sequence[Variable]) -> Offer:
        """Its moves are listed from the names as they were kept."""
        given = (
            Bind((name,), self._call(keeping.kept, fixed=(depth, _mark(name)), gives=name.type))
            for depth, name in enumerate(reversed(names))
        )
        asked, move = self._language.variable(NUMBER), self._language.variable(NUMBER)
        sifting = EACH_ONCE if any(isinstance(each, For) for each in question.values.clauses) else None
        listing = Rule(asked, move, tuple(given), question.values, question.place, sifting)
        return Offer(answers=self._add(listing), question=self._question(question), optional=question.optional)

    def _keep(self, name: Variable) -> Call:
        if isinstance(name.type, tuple):
            problem = (
                "a list is handed to a definition that waits for chance or a player; hand over its items one by one."
            )
            raise LudographError(problem, self.rule.place.path)
        return self._call(keeping.keep_card if _mark(name) else keeping.keep, name)

    def _take_back(self, name: Variable) -> Bind:
        return Bind((name,), self._call(keeping.take_back, fixed=(_mark(name),), gives=name.type))

    def _call(self, kernel: Any, *arguments: Term, **options: Any) -> Call:
        word = as_word(kernel, **options)
        return Call(word.gives, word, arguments, self.rule.place)


def _mark(name: Variable) -> int:
    return keeping.CARD_MARK if name.type == "card" else 0


def _is_short(steps: Sequence[Any], depth: int = 1) -> bool:
    """Whether they only pass names on, and pick where to go."""
    return all(
        (isinstance(step, Bind) and not any(isinstance(each, Total) for each in parts(step)) and len(steps) <= 4)
        or (isinstance(step, _Goto) and not step.pause)
        or (
            isinstance(step, Branch)
            and depth
            and isinstance(step.test, Variable)
            and _is_short((*step.then, *step.otherwise), 0)
        )
        for step in steps
    )


def _breaks(statement: Statement) -> bool:
    """Whether it may leave the loop that it stands in."""
    inner = (*statement.then, *statement.otherwise) if isinstance(statement, Branch) else ()
    return isinstance(statement, Break) or any(map(_breaks, inner))


def _gotos(steps: Sequence[Any]) -> Iterator[_Goto]:
    for step in steps:
        if isinstance(step, Branch):
            yield from _gotos((*step.then, *step.otherwise))
        elif isinstance(step, _Goto):
            yield step


def _needed(steps: Sequence[Any], later: set[Variable]) -> set[Variable]:
    """The names that these steps, or what follows them, read before they set them."""
    for step in reversed(steps):
        match step:
            case _Goto(part, pause):
                later = _needed([pause], set(part.live)) if pause else set(part.live)
            case Bind(variables, value):
                later = (later - {*variables}) | {*free_variables(value)}
            case Branch(test, then, otherwise):
                later = {*free_variables(test)} | _needed(then, later) | _needed(otherwise, later)
            case Repeat(variables, values, body):
                later = later | {*free_variables(values)} | (_needed(body, set()) - {*variables})
            case Loop(body):
                later = later | _needed(body, set())
            case _:
                later = later | {*free_variables(step)}
    return later
