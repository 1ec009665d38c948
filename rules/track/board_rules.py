"""The rules that stand on a track's squares, edges and cards, as routines and orders. Like texts are one routine."""

from dataclasses import replace
from typing import Any

from ludograph.boards.support.errors import KeyPath, LudographError, shown
from ludograph.rules.engine.choosable import readers
from ludograph.rules.engine.decks import Printed
from ludograph.rules.engine.records import Order, Routine, ThrowTest
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.words import cards, players
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.source import Source
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import (
    FLAG,
    Bind,
    Call,
    Constant,
    Place,
    Rule,
    Term,
    Variable,
    free_variables,
    parts,
)
from ludograph.rules.language.typecheck import FALSE
from ludograph.rules.language.vocabulary import as_word
from ludograph.rules.track.schema import Card, Effect, OrderTable

_GROUP = "board"


class BoardRules:
    def __init__(self, book: Rulebook, roll: str | None) -> None:
        """`roll` names the deck that is the roll, if one is."""
        self._book, self._roll, language = book, roll, book.language
        self._here = Context(language, readers({"square": "square"}))
        own = "this" in (*language.parameters, *language.definitions, *language.vocabulary.names)
        given = readers({"square": "square"} | ({} if own else {"this": "card"}))
        self._on_card = Context(language, given, yielding="" if own else "this")
        self._card_test = Context(language, given, in_sight=True)  # as a player's moves may depend on it
        self._routines: dict[object, Routine] = {}
        self._walk_numbers: dict[str, int] = {}
        self.walks: dict[str, tuple[OrderTable, KeyPath]] = {}
        self.orders: list[Order] = []

    def order(self, table: OrderTable, path: KeyPath, *, of_card: bool = False, in_roll: str | None = None) -> Order:
        """`in_roll` is the name of a card of the deck that is the roll."""
        order = Order(lose_turns=table.lose_turns, stops=table.stops, again=table.again)
        if table.moves:
            key = repr((table.move, table.to, table.next, table.nth))
            self.walks.setdefault(key, (table, path))
            order.walk = self._walk_numbers.setdefault(key, len(self.walks))
        order.when, order.do = (
            self.routine(key, getattr(table, key), path, of_card=of_card, in_roll=in_roll) for key in ("when", "do")
        )
        self.orders.append(order)
        return order

    def of_card(self, card: Printed) -> dict[str, Any]:
        """The fields of its kind."""
        table = card.table
        assert isinstance(table, Card)
        order = self.order(table, card.path, of_card=True)
        rules, order.when, order.do = {"when": order.when, "do": order.do}, NONE, NONE
        return rules | {"order": order if table.moves or table.stops or table.again else NONE}

    def routine(
        self, key: str, written: object, path: KeyPath, *, of_card: bool = False, in_roll: str | None = None
    ) -> Routine:
        """`when` is a condition, and any other key has statements."""
        if written is None or written == "":
            return NONE
        if key != "when" and not isinstance(written, str):
            raise LudographError(f"{key} is {shown(written)}; write a rule in quotes.", (*path, key))
        context = self._here if not of_card else self._card_test if key == "when" else self._on_card
        known = key, repr(written), of_card, in_roll is None
        if known not in self._routines:
            if key == "when":
                rule = self._book.condition(context, written, (*path, key), short=True)
                assert rule
                rule = replace(rule, body=Call(FLAG, as_word(players.tested), (rule.body,), rule.place))  # type: ignore[arg-type]
            else:
                rule = context.block((str(written), (*path, key)))
            if in_roll is not None and (this := context.chosen.get("this")) and this in free_variables(rule.body):
                return self._book.routines.add(self._for_roll(rule, this, in_roll), _GROUP)
            self._routines[known] = self._book.routines.add(rule, _GROUP)
        return self._routines[known]

    def _for_roll(self, rule: Rule, this: Variable, name: str) -> Rule:
        """The roll's cards are the faces of a die, which no move carries. So each has a rule with its own `this`."""
        deck, names = self._roll, {this}
        for part in parts(rule.body):
            if isinstance(part, Bind) and not names.isdisjoint(free_variables(part.value)):
                names |= {each for each in part.variables if each.type == cards.CARD}
            elif isinstance(part, Call) and _needs_a_zone(part) and part.arguments[0] in names:
                problem = f"needs the card to lie in a zone, but the deck {deck} is the roll"
                remedy = "set roll = false, and play its cards in an action"
                raise LudographError(f"{shown(part.place.text)} {problem}; {remedy}.", part.place.path)
        card = Constant(cards.CARD, self._book.language.vocabulary.named["card"][name][deck]())
        given = (Bind((this,), card) if each.variables == (this,) else each for each in rule.given)
        return replace(rule, given=tuple(given))

    def drawing(self, effect: Effect, path: KeyPath) -> Routine:
        """What the effect does, and then play(draw(deck))."""
        if (known := ("draw", effect.draw, effect.do)) not in self._routines:
            book, place, me = self._book, Place((*path, "draw"), f"draw = {effect.draw}"), self._here.me
            row = [each.name for each in book.cards.rows].index(str(effect.draw))

            def call(word: Any, *arguments: Term) -> Call:
                return Call(word.gives, word, arguments, place)

            deck_word = book.cards.word(row)
            deck = call(deck_word, *([me] if deck_word.takes else []))
            card, played = book.language.variable(cards.CARD), book.language.variable(cards.CARD)
            draw, play = (as_word(each, pauses=True, gives=cards.CARD) for each in (cards.draw, cards.play))
            steps = (
                call(as_word(cards.make_ready, changes=True), deck),
                Bind((card,), call(draw, deck, FALSE)),
                Bind((played,), call(play, card, me)),
            )
            rule = self._here.block((effect.do, (*path, "do")))
            self._routines[known] = book.routines.add(replace(rule, body=(*rule.body, *steps)), _GROUP)  # type: ignore[misc]
        return self._routines[known]

    def throw_test(self, written: object, *path: Any) -> ThrowTest:
        if written is None:
            return NONE
        test, term = self._book.conditions.of_throw(self._here.checker, written, path)
        if term:
            test.rule = self._book.routines.add(self._here.rule(term, Source.of_expression(written, path)), _GROUP)
        return test


def _needs_a_zone(call: Call) -> bool:
    return call.word.renews or call.word.kernel == cards.zone_of
