"""The names that stand at one place in a rule: their types, from the checker, and what a sentence calls them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import NamedTuple

from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import Condition, Fact, Noun, UnsaidError, as_number, quoted, spoken
from ludograph.design.views.prose.phrasebook import Phrasebook
from ludograph.rules.language.terms import FLAG, Term, Type, Values, pauses
from ludograph.rules.language.typecheck import Checker

Said = Noun | Condition
# Names that are no nouns, or that would mislead: `other` runs over the thing itself too.
_NO_NOUNS = {"other", "others", "another", "each", "one", "two", "it", "me", "you", "here", "there", "first", "this"}


class Line(NamedTuple):
    """A step, with its few words for a square if it has any."""

    text: str
    lines: tuple[Line, ...] = ()
    short: str = ""

    @property
    def step(self) -> Step:
        return Step(self.text, tuple(each.step for each in self.lines))


class Called(NamedTuple):
    """How a new name is brought in, and how it is referred to."""

    noun: str
    label: str  # a letter, if another thing has the same noun
    thing: Noun


@dataclass(frozen=True)
class Scope:
    """`read` and `carry_out` put an expression and statements into words. The parts of a rule go back through them."""

    book: Phrasebook
    checker: Checker
    read: Callable[[Scope, ast.expr], Said]
    carry_out: Callable[[Scope, list[ast.stmt]], list[Line]]
    names: Mapping[str, Said] = field(default_factory=dict)
    given: frozenset[str] = frozenset()  # the names that mean the same wherever a definition sees them
    taken: frozenset[str] = frozenset()  # nouns and letters

    def noun(self, node: ast.expr) -> Noun:
        found = self.read(self, node)
        return found if isinstance(found, Noun) else as_number(found)

    def condition(self, node: ast.expr) -> Condition:
        if isinstance(found := self.read(self, node), Noun):
            raise UnsaidError
        return found

    def term(self, node: ast.expr) -> Term | Values:
        return self.checker.read(node)

    def type_of(self, node: ast.expr) -> Type:
        """Empty for many values."""
        return getattr(self.term(node), "type", "")

    def waits(self, *nodes: ast.expr) -> bool:
        """Whether one throws, draws or asks, so that it must not be said twice."""
        return any(pauses(self.term(node)) for node in nodes)

    def is_definition(self, node: ast.expr) -> bool:
        definitions = self.checker.language.definitions
        match node:
            case ast.Name(name):
                return name in definitions and name not in self.names
            case ast.Call(ast.Name(name)):
                return name in definitions
        return False

    def knowing(self, name: str, of_type: Type, said: Said) -> Scope:
        checker = self.checker.knowing({name: self.checker.language.variable(of_type)})
        return replace(self, checker=checker, names={**self.names, name: said}, given=self.given - {name})

    def calling(self, name: str, kind: str, article: str = "the") -> tuple[Called, Scope]:
        """By the designer's name if that is a noun, and otherwise by its kind."""
        noun = spoken(name) if is_noun(name) else kind
        if noun != "number" and noun not in self.taken:
            return Called(noun, "", Noun(f"{article} {noun}")), replace(self, taken=self.taken | {noun})
        own = [name.upper()] if 0 < len(name) < 3 and name not in _NO_NOUNS and name != "at" else []
        letters = "NMKJ" if noun == "number" else ascii_uppercase[1:8]
        spare = (f"{letters[0]}{number}" for number in range(2, len(self.taken) + 3))
        label = next(each for each in (*own, *letters, *spare) if each not in self.taken)
        thing = Noun(label if noun == "number" else f"{noun} {label}")
        return Called(noun, label, thing), replace(self, taken=self.taken | {label})

    def naming(self, name: str, of_type: Type) -> tuple[Said, Scope]:
        """A parameter of a definition."""
        if of_type == FLAG:
            return (said := yes_or_no(name)), self.knowing(name, of_type, said)
        kind = self.book.noun_for(of_type)
        called, scope = self.calling(f"{quoted(name)} amount" if name in _NO_NOUNS and kind == "number" else name, kind)
        return called.thing, scope.knowing(name, of_type, called.thing)


def is_noun(name: str) -> bool:
    return (len(name) > 2 or not name.isascii()) and name not in _NO_NOUNS and not name[-1].isdigit()


def yes_or_no(name: str, kind: str = "") -> Fact:
    title = quoted(spoken(name)) + (f" for {kind}" if kind else "")
    return Fact(Noun(title), "is yes", "is no")
