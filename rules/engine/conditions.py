"""Conditions of play, under any key.

A condition is a rule. One that is about the throw alone may also be written as any of the file's expressions, or be
short: a roll, a card's name, or a list of which any may hold. Such a one is worked out for each face before play.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce

from ludograph.boards.support.errors import KeyPath, LudographError, under
from ludograph.rules.chance import NO_THROW, ThrowReader
from ludograph.rules.engine.records import Face, ThrowTest
from ludograph.rules.engine.words import throws
from ludograph.rules.expressions import Scope
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import FLAG, Call, Choice, Constant, Place, Term
from ludograph.rules.language.typecheck import FALSE, TRUE, Checker
from ludograph.rules.language.vocabulary import as_word

Checking = Callable[[Source], Checker]


class Conditions:
    def __init__(self, reader: ThrowReader) -> None:
        self._reader = reader
        self._tests: list[tuple[ThrowTest, Callable[[Scope], bool], KeyPath]] = []

    def term(self, checking: Checking, written: object, path: KeyPath, *, short: bool = False) -> Term:
        """Only with `short` does a bare number mean a roll: `winners = 1` must not."""
        if short and isinstance(written, list | tuple):
            return _any_of([self.term(checking, part, path, short=True) for part in written])
        checker = checking(Source.of_expression(True, path))
        try:
            source = Source.of_expression(written, path)
            return checking(source).typed(source.expression, FLAG)
        except LudographError as error:
            names = _names(written)
            if "roll" in checker.vocabulary.names and (short or names & NO_THROW.keys()) and not _own(checker, names):
                with suppress(LudographError):
                    return _meeting(self.test(written, path), path)
            raise error

    def of_throw(self, checking: Checking, written: object, path: KeyPath) -> tuple[ThrowTest, Term | None]:
        """For a key that is about the throw, such as `again`: a test of the face, and a rule if it asks for more."""
        try:
            return self.test(written, path), None
        except LudographError:
            if isinstance(written, list | tuple):
                parts = (self.of_throw(checking, part, path) for part in written)
                return self.test(True, path), _any_of([rule or _meeting(test, path) for test, rule in parts])
            checker = checking(Source.of_expression(True, path))
            known = {*checker.scope, *checker.vocabulary.names, *checker.language.definitions}
            if not _names(written) & known - {*NO_THROW, "true", "false", "none"}:
                raise
            return self.test(True, path), self.term(checking, written, path)

    def test(self, written: object, path: KeyPath) -> ThrowTest:
        with under(*path):
            self._tests.append((ThrowTest(), self._reader.read(written), path))
        return self._tests[-1][0]

    def work_out(self, faces: Sequence[Face]) -> None:
        """Once all the game's faces are known."""
        for test, meets, path in self._tests:
            test.faces = [False]
            with suppress(LudographError):  # it may divide by the roll
                test.faces = [meets(NO_THROW)]
            with under(*path):
                test.faces += [meets(face.facts) for face in faces]


def _names(written: object) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", str(written)))


def _own(checker: Checker, names: set[str]) -> bool:
    """Whether the designer has given one of them a meaning of their own."""
    words = checker.vocabulary
    counters = (name for name in names if words.names.get(name) in words.setters)
    return bool(names & {*checker.scope, *checker.language.definitions, *counters})


def _meeting(test: ThrowTest, path: KeyPath) -> Term:
    word = as_word(throws.face_meets)
    return Call(FLAG, word, (Constant(word.takes[0], test),), Place(path, ""))


def _any_of(terms: Sequence[Term]) -> Term:
    return reduce(lambda first, second: Choice(FLAG, first, TRUE, second), terms) if terms else FALSE
