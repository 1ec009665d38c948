"""A map game's rules, checked: everything that both engines need besides the board."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under, unknown
from ludograph.rules.chance import Dice, read_dice
from ludograph.rules.expressions import Scope
from ludograph.rules.map import words
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.schema import Action, MapFile
from ludograph.rules.play import vocabulary as common
from ludograph.rules.play.bounds import Bounds
from ludograph.rules.play.checking import FALSE, TRUE, some
from ludograph.rules.play.endings import read_verdicts
from ludograph.rules.play.language import Language, read_definitions
from ludograph.rules.play.sources import Source
from ludograph.rules.play.statements import Context
from ludograph.rules.play.terms import (
    FLAG,
    NUMBER,
    Bind,
    Call,
    Clause,
    For,
    Group,
    Only,
    Pairs,
    Routine,
    Term,
    Type,
    Values,
    Variable,
    Word,
    words_in,
)

_SHORT_FORMS = {
    "site": "site in sites",
    "slot": "slot in slots",
    "bridge": "bridge in bridges",
    "crossing": "bridge in crossings",
}
_PATIENCE = 100  # the rounds to look ahead before a game has stalled, where time alone can allow a move
_RECORDS = (words.SITES, words.SLOTS, words.BRIDGES, words.CROSSINGS)


class Draw(NamedTuple):
    """How to find a random move without listing them all: draw one of these candidates, and test it."""

    candidates: Word | Routine  # all records of one kind, or the pairs of what a routine lists
    test: Routine


class Rule(NamedTuple):
    """An action."""

    name: str
    chosen: Mapping[str, Type]
    phases: list[int]
    seats: list[int]
    follow_up: bool
    moves: Routine
    draw: Draw | None
    dice: Dice | None
    do: Routine
    wins: Routine | None


class Stage(NamedTuple):
    """A phase."""

    name: str
    turns: int | None
    until: Routine | None
    next: int


class Rulebook:
    def __init__(self, file: MapFile, atlas: Atlas, parameters: Scope) -> None:
        self.file, self._parameters = file, parameters
        if not limits.within(len(file.actions), limits.ACTIONS, "actions"):
            raise LudographError("the game has no action; add one, such as [actions.place].", ("actions",))
        if file.rules.first > file.rules.players:
            raise LudographError(f"there is no seat {file.rules.first} to go first; lower it.", ("rules", "first"))
        vocabulary, self.slot_fields, self.lane_fields = words.map_vocabulary(file, atlas)
        taken = ["me", *vocabulary.names, *vocabulary.functions, *vocabulary.forms, *parameters]
        self._language = Language(vocabulary, parameters, read_definitions(file.define, taken))
        self.dice = self._dice(file.rules.roll, "rules", "roll")
        context = Context(self._language)
        self.phases = list(self._stages(context))
        self.actions = [self._rule(name, action) for name, action in file.actions.items()]
        self.verdicts = read_verdicts(context, file.endings, file.rules)

        self.words = words_in(self.routines)
        opening = [*(rule.moves for rule in self.actions), *filter(None, (phase.until for phase in self.phases))]
        self.patience = _PATIENCE if words_in(opening) & {common.TURNS, common.ROUND} else 0
        spares = 2 * len(atlas.sites) if file.board.spare_bridges is None else file.board.spare_bridges
        self.spares = spares * self.uses(words.ADDING_WORDS)
        with under("board", "spare_bridges"):
            limits.within(self.spares * atlas.layers, limits.MAP_PARTS, "spare bridges in all layers")
        bridges = len(atlas.ends) + self.spares
        ends = [site for pair in atlas.ends for site in pair]
        degree = max(Counter(ends).values(), default=0) + self.spares
        sizes = {"players": file.rules.players, "layers": atlas.layers, "sites": len(atlas.sites), "bridges": bridges}
        sizes |= {"slots": len(atlas.slots), "crossings": 2 * bridges}
        self.bounds = Bounds(sizes | {"degree": bridges if self.uses(words.MERGING_WORDS) else degree})
        for routine in self.routines:
            self.bounds.check(routine)

    @property
    def groups(self) -> list[list[Routine]]:
        """The routines, in groups that variants tend to change together."""
        choosing = [(rule.moves, *(rule.draw or ())) for rule in self.actions]
        doing = [(rule.do, rule.wins) for rule in self.actions]
        ending = [
            *(phase.until for phase in self.phases),
            *(each for ending in self.verdicts.endings for each in ending),
        ]
        groups = [*choosing, *doing, ending, [*self.verdicts.ranking, self.verdicts.standing]]
        return [[each for each in group if isinstance(each, Routine)] for group in groups]

    @property
    def routines(self) -> list[Routine]:
        return [routine for group in self.groups for routine in group]

    @property
    def unused_definitions(self) -> list[str]:
        return [name for name in self._language.definitions if name not in self._language.used]

    def uses(self, functions: Mapping[str, list[Word]]) -> bool:
        return any(word in self.words for forms in functions.values() for word in forms)

    def _dice(self, written: Any, *path: str) -> Dice | None:
        with under(*path):
            return None if written is None else read_dice(written, self._parameters)

    def _stages(self, context: Context) -> Iterator[Stage]:
        names = list(self.file.phases)
        limits.within(len(names), limits.ACTIONS, "phases")
        for at, (name, phase) in enumerate(self.file.phases.items()):
            if phase.next is not None and phase.next not in names:
                raise unknown("phase", phase.next, names, ("phases", name, "next"))
            if phase.next is None and name == names[-1] and (phase.rounds, phase.until) != (None, None):
                remedy = "add a phase after it, or name one as next; [endings] ends the game"
                raise LudographError(f"nothing follows the phase {name}; {remedy}.", ("phases", name))
            turns = None if phase.rounds is None else phase.rounds * self.file.rules.players
            until = context.optional(phase.until, FLAG, "phases", name, "until")
            yield Stage(name, turns, until, at + 1 if phase.next is None else names.index(phase.next))
        if not names:
            yield Stage("", None, None, 0)

    def _speaking(self, *, of_dice: bool) -> Language:
        vocabulary = self._language.vocabulary
        names = {**vocabulary.names, "roll": common.ROLL, "double": common.DOUBLE} if of_dice else vocabulary.names
        return replace(self._language, vocabulary=replace(vocabulary, names=names))

    def _rule(self, name: str, action: Action) -> Rule:
        path, phases = ("actions", name), [phase.name for phase in self.phases]
        for phase in action.phase or ():
            if phase not in self.file.phases:
                raise unknown("phase", phase, self.file.phases, (*path, "phase"))
        context = Context(self._speaking(of_dice=self.dice is not None))
        chosen, moves, draw = _choices(context, action, path)
        dice = self._dice(action.dice, *path, "dice")
        context = Context(self._speaking(of_dice=(dice or self.dice) is not None), chosen)
        return Rule(
            name=name,
            chosen=chosen,
            phases=[at for at, phase in enumerate(phases) if action.phase is None or phase in action.phase],
            seats=list(range(1, self.file.rules.players + 1)) if action.seats is None else action.seats,
            follow_up=action.follow_up,
            moves=moves,
            draw=draw,
            dice=dice,
            do=context.block((action.do, (*path, "do")), (action.then, (*path, "then"))),
            wins=context.optional(action.wins, FLAG, *path, "wins"),
        )


def _choices(context: Context, action: Action, path: tuple[str, ...]) -> tuple[dict[str, Type], Routine, Draw | None]:
    clauses: list[Clause] = []
    names: dict[str, Variable] = {}
    source = Source(action.choose, (*path, "choose")) if not action.choose.strip() else None
    if source is None:
        source = Source(_SHORT_FORMS.get(action.choose.strip(), action.choose), (*path, "choose"), "(0 for {}\n)")
        if not isinstance(written := source.expression, ast.GeneratorExp):
            raise source.error(written, "is no choice; write one such as site in sites if site.empty.")
        clauses, names = context.checker(source).clauses(written.generators)
        if len(names) > 3 or "me" in names or any(isinstance(each.type, tuple) for each in names.values()):
            raise source.error(written, "does not fit; choose at most three single things, none of them called me.")
    checker = context.checker(source)
    if action.when is not None:
        condition = Source.of_expression(action.when, (*path, "when"))
        clauses.append(Only(context.checker(condition).knowing(names).typed(condition.expression, FLAG)))
    items: list[Term] = [
        checker.call(common.CHOOSABLE, [v], ast.Pass()) if v.type == NUMBER else v for v in names.values()
    ]
    moves = context.routine(Values(tuple(clauses), Group(tuple(each.type for each in items), tuple(items))), source)
    return {name: each.type for name, each in names.items()}, moves, _draw(moves, clauses, list(names.values()))


def _draw(moves: Routine, clauses: list[Clause], chosen: list[Variable]) -> Draw | None:
    """There is one if the choice is a single loop over all records of a kind, or over pairs."""
    loop, *rest = clauses or [Only(FALSE)]
    if not isinstance(loop, For) or any(isinstance(each, For) for each in rest) or NUMBER in (v.type for v in chosen):
        return None
    origins: dict[Term, Term] = {}
    for bind in (each for each in rest if isinstance(each, Bind)):
        values = bind.value.items if isinstance(bind.value, Group) else (bind.value,)
        origins |= {
            variable: origins.get(value, value) for variable, value in zip(bind.variables, values, strict=False)
        }
    if tuple(origins.get(each) for each in chosen) != loop.variables:
        return None
    test = Routine(moves.me, loop.variables, some(Values(tuple(rest), TRUE), TRUE), moves.place)
    if isinstance(loop.source, Pairs):
        return Draw(replace(moves, body=loop.source.values), test)
    return Draw(loop.source.word, test) if isinstance(loop.source, Call) and loop.source.word in _RECORDS else None
