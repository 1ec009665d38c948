"""The steps of a plan, in order. None changes what a rule gives, the order of its values, or where it fails."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from ludograph.rules.engine.holdings import know_holdings
from ludograph.rules.engine.planning import set_words as sets
from ludograph.rules.engine.planning.bitboard import Bitboard
from ludograph.rules.engine.planning.counting import Counting
from ludograph.rules.engine.planning.facts import Facts
from ludograph.rules.engine.planning.hoisting import hoisted
from ludograph.rules.engine.planning.making import call, datum, let, pinned
from ludograph.rules.engine.planning.ordering import ordered
from ludograph.rules.engine.planning.remembering import Rememberer
from ludograph.rules.engine.planning.set_loops import SetLoops
from ludograph.rules.engine.planning.sieving import sieved
from ludograph.rules.engine.planning.simplifying import simplified
from ludograph.rules.engine.records import Action, Bridge
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.jit.records import Field
from ludograph.rules.language.terms import FLAG, Call, Choice, Constant, Rule, Total, Values, parts
from ludograph.rules.language.typecheck import FALSE


class Planner:
    """For one game. `written` has the fields that its play changes."""

    def __init__(self, book: Rulebook, written: Collection[Field]) -> None:
        self._facts = facts = Facts(written, book.lexicon.attributes, book.shortcuts, book.state.directions or ())
        self._rememberer = Rememberer(facts, book.language, book.estimator)
        self._counting = Counting()
        self.counters = self._counting.counters
        self._board = self._sets = None
        if book.state.holding_cells:
            self._board = Bitboard(book.state, keeps_bridges=Bridge.field("open") not in written)
            self._sets = SetLoops(self._board, facts, self._rememberer, book.language)

    def planned(self, rule: Rule) -> Rule:
        body = hoisted(ordered(simplified(rule, self._facts)), self._facts)
        return self._finished(rule, self._sets.visit(body) if self._sets else body)

    def sifting(self, action: Action) -> Rule | None:
        """A rule that bars at once those of an action's candidates that it can, and says whether the rest are legal."""
        rule = action.test.rule
        if not (self._sets and self._board and len(rule.given) == 1):
            return None
        (item,), body = rule.given[0].variables, ordered(simplified(rule, self._facts))
        if not (item.type in self._board.types and isinstance(body, Total)):
            return None
        found, left = self._sets.narrowing(item, body.values.clauses)
        if not found:
            return None
        barred = call(sets.without, self._board.every, reduce(partial(call, sets.both), found))
        barring = pinned(sets.bar, datum(action), barred, fixed=(self._board.cells,))
        return self._finished(rule, Choice(FLAG, barring, Constant(FLAG, not left), FALSE))

    def _finished(self, rule: Rule, body: Any) -> Rule:
        body = self._counting.counted(sieved(self._rememberer.visit(body)), rule)
        if any(isinstance(each, Call) and each.word.kernel == sets.held_by for each in parts(body)):
            first = pinned(know_holdings)
            if isinstance(body, Values):
                body = Values((first, *body.clauses), body.item)
            else:
                body = (first, *body) if isinstance(body, tuple) else let([first], body)
        return replace(rule, body=body)
