"""Finding the parts of a condition that fail, and the choices that come nearest to being on offer.

It follows the text as it was written, into the file's definitions and a card's `when`.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ludograph.boards.support.errors import KeyPath, LudographError
from ludograph.rules.engine.records import Card
from ludograph.rules.engine.telling.probing import Probe, Scope, Value
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import NUMBER

_MOST_FAILURES = 3  # a candidate with so many is far from legal, and is followed no further
_MOST_CANDIDATES = 2_000


class Part(NamedTuple):
    """Of a rule, with what its names stand for."""

    source: Source
    node: ast.expr
    scope: Scope

    def at(self, node: ast.expr) -> Part:
        return self._replace(node=node)

    def knowing(self, names: Scope) -> Part:
        return self._replace(scope={**self.scope, **names})

    @property
    def text(self) -> str:
        return self.source.place(self.node).text


class Failure(NamedTuple):
    """A condition that is false or, if it `lacks` something, values that do."""

    part: Part
    lacks: Collection[Value] | None = None  # any of these would have done; with none, anything would
    one_of: str = ""  # the name in an `any`, if this is only the nearest of several tries


class Candidate(NamedTuple):
    names: Scope
    failures: tuple[Failure, ...] = ()
    is_whole: bool = True  # whether all its names have values


class _Item(NamedTuple):
    """One of many values, or with failures, one that might have been."""

    row: tuple[Value, ...]
    failures: tuple[Failure, ...] = ()


def condition(written: object, path: KeyPath, scope: Scope) -> Part | None:
    try:
        source = Source.of_expression(written, path)
        return Part(source, source.expression, scope)
    except LudographError:  # it is a short form about the throw
        return None


class Examiner:
    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self._card_tests: dict[int, Part | None] = {}

    def failures(self, part: Part) -> tuple[Failure, ...]:
        """In the order in which play would meet them. What cannot be worked out counts as failing."""
        holds = self.probe.one(*part)
        if holds and holds.cell:
            return ()
        match part.node:
            case ast.BoolOp(ast.And(), operands):
                inner: Sequence[Failure] = [each for operand in operands for each in self.failures(part.at(operand))]
                if holds is None and len(inner) > 1:  # one that reads a secret may well be true
                    inner = [each for each in inner if self.probe.find(*each.part, many=each.lacks is not None)]
            case _ if holds is None:
                inner = ()
            case ast.IfExp(test, then, otherwise):
                inner = self.failures(part.at(otherwise if self.failures(part.at(test)) else then))
            case ast.Compare(left, [ast.In()], [right]) if sought := self.probe.one(*part.at(left)):
                inner = [each for each in self.absence(part.at(right), [sought]) if each.part.node is not right]
            case ast.Call(ast.Name("any" | "all" as how), [ast.GeneratorExp(item, loops)]):
                inner = self._of_loops(part.at(item), loops, needs_all=how == "all")
            case _:
                inner = self.failures(body) if (body := self.meaning(part)) else ()
        return tuple(inner) or (Failure(part),)

    def meaning(self, part: Part) -> Part | None:
        """The body of a definition that it names, or the `when` of a card that it asks about."""
        definitions = self.probe.language.definitions
        match part.node:
            case ast.Name(name) if name in definitions and name not in part.scope:
                arguments: Sequence[ast.expr] = ()
            case ast.Call(ast.Name(name), arguments) if name in definitions or name == "playable":
                pass
            case _:
                return None
        values = [value for each in arguments if (value := self.probe.one(*part.at(each)))]
        if len(values) < len(arguments):
            return None
        if name not in definitions:
            return self._card_test(*values)
        parameters, source = definitions[name]
        for at, each in enumerate(arguments):
            if not isinstance(each, ast.Name | ast.Constant):
                values[at] = replace(values[at], origin=part.at(each).text)
        return Part(source, source.expression, {**part.scope, **dict(zip(parameters, values, strict=True))})

    def candidates(
        self, part: Part, loops: Sequence[ast.comprehension], sought: Collection[Value] = (), by: int = 0
    ) -> Iterator[Candidate]:
        """The ways through the loops, whether or not they pass the filters. The loop `by` must give what is sought."""

        def onward(candidate: Candidate, at: int) -> Iterator[Candidate]:
            if at == len(loops) or not candidate.is_whole:
                yield candidate
                return
            loop, known = loops[at], part.knowing(candidate.names)
            names = targets(loop)
            for row, failures in self.among(known.at(loop.iter), sought if at == by else ()):
                values = dict(zip(names, row, strict=True)) if len(row) == len(names) else {}
                further = Candidate({**candidate.names, **values}, candidate.failures + failures, bool(values))
                yield from onward(self.tested(further, *map(part.at, loop.ifs)), at + 1)

        return islice(onward(Candidate({}), 0), _MOST_CANDIDATES)

    def tested(self, candidate: Candidate, *tests: Part) -> Candidate:
        for test in tests:
            if not candidate.is_whole or len(candidate.failures) >= _MOST_FAILURES:
                return candidate._replace(is_whole=False)
            candidate = candidate._replace(failures=candidate.failures + self.failures(test.knowing(candidate.names)))
        return candidate

    def nearest(self, candidates: Iterable[Candidate]) -> Candidate | None:
        return min(candidates, key=self.distance, default=None)

    def distance(self, candidate: Candidate) -> tuple[float, ...]:
        """The fewer failures the better, and then a number that just falls short."""
        failures = candidate.failures
        count = len(failures) if candidate.is_whole else max(len(failures), _MOST_FAILURES)
        return count, *(self._shortfall(each) for each in failures[:_MOST_FAILURES])

    def _of_loops(self, test: Part, loops: Sequence[ast.comprehension], *, needs_all: bool) -> list[Failure]:
        tried = (each for each in self.candidates(test, loops) if not (needs_all and each.failures))
        failing = [found for each in tried if (found := self.tested(each, test)).failures]
        nearest, name = self.nearest(failing), targets(loops[0])[0] if len(failing) > 1 and not needs_all else ""
        return [each._replace(one_of=name) for each in nearest.failures] if nearest else []

    def _shortfall(self, failure: Failure) -> float:
        match failure:
            case Failure(Part(node=ast.Compare(left, [_], [right])) as part, None):
                one, other = (self.probe.one(*part.at(each)) for each in (left, right))
                if one and other and one.type == other.type == NUMBER:
                    return abs(one.cell - other.cell)
        return math.inf

    def absence(self, part: Part, sought: Collection[Value]) -> tuple[Failure, ...]:
        """Why none of these is among its values."""
        nearest = self.nearest(Candidate({}, each.failures, bool(each.row)) for each in self.among(part, sought))
        return nearest.failures if nearest else ()

    def among(self, part: Part, sought: Collection[Value]) -> list[_Item]:
        """Its values that are sought or, if it has none, the near misses."""
        found = self.probe.find(*part, many=True)
        rows = [row for row in (found.rows if found else ()) if not sought or not {*row}.isdisjoint(sought)]
        if rows:
            return [*map(_Item, dict.fromkeys(rows))]
        misses = [each for each in self._misses(part, sought) if each.failures] if found else []
        return misses or [_Item(tuple(sought)[:1], (Failure(part, sought),))]

    def _misses(self, part: Part, sought: Collection[Value]) -> Iterator[_Item]:
        match part.node:
            case ast.GeneratorExp(ast.Name(name), loops) | ast.ListComp(ast.Name(name), loops):
                for by in [at for at, loop in enumerate(loops) if targets(loop) == [name]][-1:]:
                    for names, failures, _ in self.candidates(part, loops, sought, by):
                        yield _Item((names[name],) if name in names else (), failures)
            case ast.Call(ast.Name("pairs"), [values]) if sought:
                yield from (each._replace(row=()) for each in self.among(part.at(values), sought))
            case _ if body := self.meaning(part):
                yield from self.among(body, sought)

    def _card_test(self, card: Value, player: Value | None = None) -> Part | None:
        book, now, player = self.probe.book, self.probe.now, player or self.probe.me
        if not card.cell:
            return None
        number = now.decoded(card.cell, Card).kind.number
        if number not in self._card_tests:
            printed = book.cards.printed[number]
            self._card_tests[number] = condition(printed.table.when, (*printed.path, "when"), {})
        names = {"me": player, "this": card}
        if book.state.squares:
            pawn = (player == self.probe.me and now(book.state).moving) or book.state.seats[player.cell].pawns[0]
            names["square"] = Value("square", now(pawn).place)
        test = self._card_tests[number]
        return test.knowing(names) if test and self.probe.is_condition(*test.knowing(names)) else None


def targets(loop: ast.comprehension) -> list[str]:
    return [each.id for each in ast.walk(loop.target) if isinstance(each, ast.Name)]
