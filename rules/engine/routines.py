"""A game's rules as routines, in the groups that are compiled together, and what they are found to use."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ludograph.rules.engine.cutting import Cutter
from ludograph.rules.engine.records import Routine
from ludograph.rules.jit.kernels import Kernel, as_kernel
from ludograph.rules.jit.records import NONE, Field
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.terms import (
    NOTHING,
    NUMBER,
    OUT,
    Call,
    Constant,
    Place,
    Question,
    Rule,
    Variable,
    Word,
    parts,
    pauses,
    words_in,
)
from ludograph.rules.language.vocabulary import as_word

Group = tuple[str, ...]
_BUILT_IN, STRATEGY = "built in", "strategy"  # how the keys of some groups begin


class Routines:
    """`question` gives the number of a question's action."""

    def __init__(self, language: Language, question: Callable[[Question], int]) -> None:
        self._language, self._question = language, question
        # Each group is compiled apart, so that a change to one leaves the others in the cache.
        self.groups: defaultdict[Group, list[Routine]] = defaultdict(list)
        self.cut: list[Cutter] = []  # one for each rule that pauses
        self.kernels: set[Kernel] = set()  # of the words in the designer's rules

    @property
    def all(self) -> list[Routine]:
        return [routine for group in self.groups.values() for routine in group]

    @property
    def rules(self) -> list[Rule]:
        """Those that the designer wrote."""
        return [routine.rule for key, group in self.groups.items() if key[0] != _BUILT_IN for routine in group]

    @cached_property
    def constants(self) -> list[Constant]:
        """Those in the designer's rules, once all have been added."""
        return [each for each in parts(tuple(self.rules)) if isinstance(each, Constant)]

    @cached_property
    def words(self) -> set[Word]:
        """Those that the designer's rules call, once all have been added."""
        return words_in(self.rules)

    def uses(self, *words: Callable[..., Any]) -> bool:
        return not self.kernels.isdisjoint(words)

    def speak_of(self, *types: str) -> bool:
        terms = parts(tuple(rule.body for rule in self.rules))
        return any(isinstance(each, Call | Constant | Variable) and each.type in types for each in terms)

    def changes(self, field: Field) -> bool:
        return any(field in kernel.writes for kernel in self.kernels)

    def add(self, rule: Rule | None, *group: str) -> Routine:
        if rule is None:
            return NONE
        self.kernels |= {word.kernel for word in words_in([rule])}
        if not pauses(rule.body):
            return self._routine(rule, group)
        self.cut.append(Cutter(rule, self._language, lambda part: self._routine(part, group), self._question))
        return self.cut[-1].routine

    def built_in(self, kernel: Callable[..., Any], group: str = "") -> Routine:
        """A kernel as a routine. It takes `s`, and any of `me`, `move` and `out`."""
        word, me, move = as_word(kernel), self._language.variable(NUMBER), self._language.variable(NUMBER)
        given = tuple({"me": me, "move": move, "out": OUT}[name] for name in as_kernel(kernel).parameters[1:])
        call = Call(word.gives, word, given, Place((), ""))
        return self._routine(
            Rule(me, move, (), (call,) if word.gives == NOTHING else call, call.place), (_BUILT_IN, group)
        )

    def _routine(self, rule: Rule, group: Group) -> Routine:
        self.groups[group].append(Routine(rule=rule))
        return self.groups[group][-1]
