"""Who holds what in each deal, and the comparisons that a formula may make of cards and owners."""

import ast
from functools import cached_property
from typing import Any

import numpy as np

from ludograph.boards.support.arrays import Ints, Mask
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.knowledge.cardsets import cardset
from ludograph.rules.knowledge.facts import Column, Facts, name_in
from ludograph.rules.knowledge.names import find
from ludograph.rules.knowledge.setup import ENVELOPE, Setup


class DealFacts(Facts):
    """Each card is a variable whose value is its owner, and `envelope` is one whose value is its cards."""

    def __init__(self, setup: Setup, hands: Ints) -> None:
        self.setup, self.hands = setup, hands  # by owner and deal
        self.size, self.variables = hands.shape[1], [*setup.cards, *([ENVELOPE] if setup.has_envelope else [])]

    def column(self, variable: str) -> Column:
        if variable == ENVELOPE:
            return self._envelope
        return Column(((self.hands >> self.setup.cards.index(variable)) & 1).argmax(axis=0), self.setup.owners)

    def row(self, number: int) -> dict[str, Any]:
        hands = self.hands[:, number].tolist()
        return {owner: self.setup.named(hand) for owner, hand in zip(self.setup.owners, hands, strict=True)}

    def evaluate(self, text: str, rows: Ints) -> Column:
        """Every name is looked up, so that a mistyped one is an error and not just false."""
        match ast.parse(text, mode="eval").body:
            case ast.Constant(bool(constant)):
                return Column(rows * 0, [constant])
            case ast.Name("true" | "false" as word):
                return Column(rows * 0, [word == "true"])
            case ast.Name() | ast.Constant() as node:
                whole = self._envelope if self._is_envelope(node) else self._owners_of(node)
                return Column(whole.codes[rows], whole.values)
            case ast.Compare(left, [ast.Eq() | ast.In() | ast.NotEq() | ast.NotIn() as op], [right]):
                holds = self._related(left, right) != isinstance(op, ast.NotEq | ast.NotIn)
                return Column(holds[rows].astype(np.int64), [False, True])
        raise LudographError(f"cannot work out {shown(text)}; write has(OWNER, CARD), or compare a card with an owner.")

    @cached_property
    def _envelope(self) -> Column:
        envelopes, codes = np.unique(self.hands[self.setup.envelope], return_inverse=True)
        return Column(codes, [tuple(self.setup.named(each)) for each in envelopes.tolist()])

    def _is_envelope(self, node: ast.expr) -> bool:
        return self.setup.has_envelope and name_in(node).lower() == ENVELOPE

    def _owners_of(self, card: ast.expr) -> Column:
        return self.column(self.setup.cards[self.setup.card(name_in(card))])

    def _related(self, left: ast.expr, right: ast.expr) -> Mask:
        """`rope == Ann`, `rope in envelope`, `rope in [Ann, Bob]`, `rope == pipe` or `envelope == [plum, rope]`."""
        others = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
        if self._is_envelope(left) and others == [right]:
            left, others = right, [left]
        elif self._is_envelope(left):
            return np.asarray(self.hands[self.setup.envelope] == cardset(self.setup.card(name_in(c)) for c in others))
        owners = self._owners_of(left).codes
        return np.asarray(np.any([owners < 0, *(owners == self._owner(each) for each in others)], axis=0))

    def _owner(self, node: ast.expr) -> int | Ints:
        """The one that is named or, for a card, whoever holds it."""
        owners = self.setup.owners
        if name_in(node) not in owners and name_in(node) in self.setup.cards:
            return self._owners_of(node).codes
        return find("owner", name_in(node), owners)
