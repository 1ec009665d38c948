"""Working out any part of a rule in one position, as the seat to move sees it. It uses the plain form, on a copy."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine.linking import value_of
from ludograph.rules.engine.metering import METER
from ludograph.rules.engine.narrator import Narrator
from ludograph.rules.engine.position import Position, cells_of
from ludograph.rules.engine.records import Card, Slot, Thing, Zone
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import sites
from ludograph.rules.engine.words.arithmetic import unpacked
from ludograph.rules.jit.image import Annex, Reading, Workspace
from ludograph.rules.jit.kernels import Kernel
from ludograph.rules.language.codegen import program_of
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import (
    FLAG,
    FRACTION,
    NOTHING,
    NUMBER,
    PLAYER,
    TEXT,
    Bind,
    Constant,
    Rule,
    Values,
    Variable,
)
from ludograph.rules.language.typecheck import Checker

_FAULT = State.at("fault")
_THINGS = ("site", "slot", "bridge", "lane", "card")
_NAMED = (*_THINGS, NUMBER, FRACTION, FLAG, TEXT, PLAYER, "square", "zone")


@dataclass(frozen=True)
class Value:
    type: str
    cell: int  # as kernels hold it
    origin: str = field(default="", compare=False)  # the text that a definition was given for it


Scope = Mapping[str, Value]


class Found(NamedTuple):
    rows: list[tuple[Value, ...]]  # one, unless there are many; a row has several values if they are in brackets
    is_many: bool


class _Program(NamedTuple):
    """It lists one column of the rows."""

    kernel: Kernel
    type: str
    data: int
    out: int
    names: dict[int, str]  # the cells of its data that take the values of the scope


_Prepared = tuple[list[_Program], bool]  # and whether there are many rows


class Probe:
    """The two functions say what the people at the table call a site or square, and a seat."""

    def __init__(self, position: Position, place_name: Callable[[Any], str], seat_name: Callable[[int], str]) -> None:
        machine, self._place_name, self._seat_name = position.game.machine, place_name, seat_name
        self.book, self.me = machine.book, Value(PLAYER, position.seat)
        self._narrator: Narrator = position.game.narrator
        with machine.at(cells_of(position)) as cells:
            self.now = Reading(machine.image, [*cells])
        language = self.book.language
        language = self.book.lexicon.with_throw(language) if self.book.state.roll else language
        # Reading a rule leaves marks on its language, which must not be the game's.
        self.language = replace(language, serials=count(), terms=count(), used=set(), shapes={**language.shapes})
        self._programs: dict[object, _Prepared | None] = {}

    def find(self, source: Source, node: ast.expr, scope: Scope, *, many: bool = False) -> Found | None:
        """None if it is no rule, cannot be done, or would read a secret. With `many` it is run through."""
        if not (prepared := self._prepared(source, node, scope, many)):
            return None
        (programs, is_many), s, columns = prepared, self.now.cells, []
        s[_FAULT] = 0
        for kernel, of_type, data, out, names in programs:
            for at, name in names.items():
                s[at] = scope[name].cell
            columns.append([Value(of_type, cell) for cell in s[out : kernel(s, data, self.me.cell, 0, out)]])
        return None if s[_FAULT] else Found([*zip(*columns, strict=True)], is_many)

    def one(self, source: Source, node: ast.expr, scope: Scope) -> Value | None:
        found = self.find(source, node, scope)
        return found.rows[0][0] if found and not found.is_many and len(found.rows[0]) == 1 else None

    def is_condition(self, source: Source, node: ast.expr, scope: Scope) -> bool:
        programs, is_many = self._prepared(source, node, scope, False) or ([], False)
        return [each.type for each in programs] == [FLAG] and not is_many

    def chosen(self, of_type: str, number: int) -> Value:
        """From what a move has for it."""
        thing = self.book.state.things[number] if of_type in _THINGS else None
        return self.thing(thing) if thing else Value(of_type, number)

    def thing(self, thing: Thing) -> Value:
        return Value(type(thing).__name__.lower(), self.now.image.address(thing))

    def name(self, value: Value) -> str:
        """As a player would say it."""
        now, of_type, cell = self.now, value.type, value.cell
        if of_type == FLAG:
            return "true" if cell else "false"
        if of_type == PLAYER:
            return self._seat_name(cell) if cell else "nobody"
        if of_type == FRACTION:
            return str(Fraction(unpacked(cell)).limit_denominator())
        if of_type == "zone":
            return now.decoded(cell, Zone).name if cell else "nothing"
        if of_type == "slot" and cell and len(self.book.state.layers) > 1:
            slot = now.decoded(cell, Slot)
            layer = (self.book.state.layer_names or ())[slot.layer : slot.layer + 1] or [f"layer {slot.layer}"]
            return f"{self.name(Value('site', now.cells[cell + Slot.at('site')]))} {layer[0]}"
        name: Any = self._narrator.name(
            now, of_type, now.cells[cell + Thing.at("number")] if of_type in _THINGS else cell
        )
        if name is None:
            return "nothing" if of_type == "card" else "nowhere"
        if of_type in ("site", "slot", "square"):
            return self._place_name(name)
        if isinstance(name, tuple):
            return " -> ".join(map(self._place_name, name))
        return f'"{name}"' if of_type == TEXT else str(name)

    def zone_of(self, card: Value) -> str:
        zone = self.now.decoded(card.cell, Card).zone
        return str(zone.name) if zone.holder in (0, self.me.cell) else f"{self._seat_name(zone.holder)}'s {zone.name}"

    def has_fallen(self, value: Value) -> bool:
        stands = {"bridge": sites.bridge_stands, "lane": sites.lane_stands}.get(value.type)
        return bool(stands and not stands(self.now.cells, value.cell))  # type: ignore[operator]

    def can_name(self, value: Value) -> bool:
        return value.type in _NAMED

    def _prepared(self, source: Source, node: ast.expr, scope: Scope, many: bool) -> _Prepared | None:
        key = node, many, *((name, value.type) for name, value in scope.items())
        if key not in self._programs:
            try:
                self._programs[key] = self._prepare(source, node, scope, many)
            except LudographError:
                self._programs[key] = None
        return self._programs[key]

    def _prepare(self, source: Source, node: ast.expr, scope: Scope, many: bool) -> _Prepared | None:
        variables = {name: self.language.variable(value.type) for name, value in scope.items()}
        viewer, move = self.language.variable(PLAYER), self.language.variable(NUMBER)
        checker = Checker(self.language, source, variables, viewer=viewer)
        found = checker.values(node) if many else checker.read(node)
        values = found if isinstance(found, Values) else Values((), found)
        types = values.item.type if isinstance(values.item.type, tuple) else (values.item.type,)
        if any(isinstance(each, tuple) or each == NOTHING for each in types):
            return None
        columns = tuple(map(self.language.variable, types))
        clauses = (*values.clauses, Bind(columns, values.item))
        # Each name is read from the data, where a variable stands in for its value until it is known.
        given = tuple(Bind((each,), Constant(NUMBER, Variable(NUMBER, name))) for name, each in variables.items())
        rules = (Rule(viewer, move, given, Values(clauses, column), source.place(node)) for column in columns)
        return [*map(self._laid_out, rules)], isinstance(found, Values)

    def _laid_out(self, rule: Rule) -> _Program:
        assert isinstance(rule.body, Values)
        (kernel, data), estimator = program_of(rule, METER, is_plain=True), self.book.estimator
        values = [value_of(datum, estimator, {}) for datum in data]
        annex = Annex(self.now.image, len(self.now.cells))
        start = annex.add([0 if isinstance(each, Variable) else each for each in values])
        out = annex.add(Workspace(estimator.room(rule.body) + 1))
        self.now.cells += annex.cells
        names = {at: each.name for at, each in enumerate(values, start + 1) if isinstance(each, Variable)}
        return _Program(kernel, str(rule.body.item.type), start, out, names)
