"""Asking a condition of all sites or slots at once, as the set of those that meet it.

site.empty and toward(site, "south").owner == me   ->   held_by(nobody) & stepping_to(south, held_by(me))
"""

from collections.abc import Callable, Sequence
from typing import Any

from ludograph.rules.engine.planning import set_words as sets
from ludograph.rules.engine.planning.bitboard import Bitboard
from ludograph.rules.engine.planning.facts import Facts, is_long, is_safe, replaced, set_by, variables_in
from ludograph.rules.engine.planning.making import call, let
from ludograph.rules.engine.planning.remembering import Rememberer
from ludograph.rules.engine.words import arithmetic, directions, pieces, sites
from ludograph.rules.language.terms import (
    PLAYER,
    Bind,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Line,
    Only,
    Spread,
    Statement,
    Term,
    Total,
    Type,
    Values,
    Variable,
    parts,
)
from ludograph.rules.language.typecheck import TRUE


class OneByOne(Exception):
    """A condition can be asked only of one at a time."""


class SetTests:
    def __init__(
        self, board: Bitboard, facts: Facts, rememberer: Rememberer, variable: Callable[[Type], Variable]
    ) -> None:
        self._board, self._means, self._rememberer, self._variable = board, facts.shortcuts.means, rememberer, variable

    def meeting(self, test: Term, item: Variable) -> Term:
        board = self._board
        if not is_safe(test):
            raise OneByOne
        if item not in variables_in(test):
            return call(sets.provided, test, board.every)
        if self._rememberer.depends_on_board(test, item):
            found = self._rememberer.bits(test, item, board.members(board.every, item.type), board.none, board.cells)
            return call(sets.noted, found, board.none)
        match test:
            case Call(_, word, (inner,)) if word.kernel == arithmetic.opposite:
                return call(sets.without, board.every, self.meeting(inner, item))
            case Choice(_, first, second, Constant(_, False)):
                return call(sets.both, self.meeting(first, item), self.meeting(second, item))
            case Choice(_, first, Constant(_, True), second):
                return call(sets.either, self.meeting(first, item), self.meeting(second, item))
            case Total(_, "first", Values(clauses, last), Constant(_, False)):
                if last == TRUE or all(isinstance(each, Bind) for each in clauses):
                    return self.passing(clauses if last == TRUE else (*clauses, Only(last)), item)
            case Call():
                return self._by_owner(test, item) or self._by_step(test, item)
        raise OneByOne

    def allowed(self, spread: Spread) -> Term:
        """The sites that its steps may lead to. Its conditions must ask about nothing else of a step."""
        if not (self._board.is_lattice if isinstance(spread, Line) else self._board.has_exits):
            raise OneByOne
        (step,), there = variables_in(spread.onward.item), self._variable("site")
        tests = [each.test for each in spread.onward.clauses if isinstance(each, Only)]
        tests = [each for each in tests if not (self._means(each, sites.bridge_is_open) and each.arguments == (step,))]
        asked = replaced(
            tuple(tests), lambda part: self._means(part, sites.bridge_target) and part.arguments == (step,), there
        )
        setting = [each for each in spread.onward.clauses if not isinstance(each, Only)]
        if step in variables_in(asked) or len(setting) > 1:
            raise OneByOne
        return self.passing([*map(Only, asked)], there)

    def direction_of(self, line: Line) -> Term:
        return next(each for each in parts(line.onward) if self._means(each, directions.exit_toward)).arguments[1]

    def _by_owner(self, test: Call, item: Variable) -> Term | None:
        def asks(term: Term, kernel: Any) -> bool:
            if not self._means(term, kernel):
                return False
            (slot,) = term.arguments
            return slot == item or (self._means(slot, sites.home_slot) and slot.arguments == (item,))

        if asks(test, pieces.is_empty):
            return self._board.held_by(Constant(PLAYER, 0))
        if test.word.kernel in (arithmetic.equal, arithmetic.unequal):
            for owner, player in (test.arguments, test.arguments[::-1]):
                if asks(owner, pieces.owner) and item not in variables_in(player):
                    held = self._board.held_by(player)
                    return held if test.word.kernel == arithmetic.equal else call(sets.without, self._board.every, held)
        return None

    def _by_step(self, test: Term, item: Variable) -> Term:
        """It asks about the site that lies one step from the item, which may be nowhere."""
        steps = (each for each in parts(test) if self._means(each, directions.toward) and each.arguments[0] == item)
        step, there = next(steps, None), self._variable("site")
        if not (step and self._board.is_lattice) or variables_in(step.arguments[1]) & {item, *set_by(test)}:
            raise OneByOne
        of_there, of_nowhere = (
            replaced(test, lambda part: part == step, each) for each in (there, Constant("site", None))
        )
        if item in variables_in(of_there):
            raise OneByOne
        row, every = self._board.row_for(step.arguments[1]), self._board.every
        on_the_edge = call(sets.without, every, call(sets.stepping_to, row, every))
        inside = call(sets.stepping_to, row, self.meeting(of_there, there))
        return call(sets.either, inside, call(sets.provided, of_nowhere, on_the_edge))

    def passing(self, clauses: Sequence[Clause | Statement], item: Variable) -> Term:
        """Those for which there is a way through these clauses."""
        if not clauses:
            return self._board.every
        first, rest = clauses[0], tuple(clauses[1:])
        depends = item in variables_in(first)
        match first:
            case Only(test):
                found = self.meeting(test, item)
                return call(sets.both, found, self.passing(rest, item)) if rest else found
            case Bind() if not depends:
                return let([first], self.passing(rest, item))
            case Bind((name,), value) if name not in {*set_by(rest)}:
                return self.passing(replaced(rest, lambda part: part == name, value), item)
            case For() if not (depends or is_long(first)):
                return Total(
                    self._board.none.type, "union", Values((first,), self.passing(rest, item)), self._board.none
                )
            case For((there,), Line(start, _, onward) as line) if start == item and item not in variables_in(
                (onward, rest)
            ):
                allowed = self.allowed(line)
                return call(
                    sets.running_to, self._board.row_for(self.direction_of(line)), self.passing(rest, there), allowed
                )
        raise OneByOne
