"""One game's rules in words. Each method takes what the file has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ludograph.boards.board import Node
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.prose import statements
from ludograph.design.views.prose.blocks import Step, lines_of
from ludograph.design.views.prose.grammar import (
    Joined,
    clause,
    joined,
    lowered,
)
from ludograph.design.views.prose.layout import headed
from ludograph.design.views.prose.orders import order_lines
from ludograph.design.views.prose.phrasebook import Phrasebook
from ludograph.design.views.prose.quoting import explained
from ludograph.design.views.prose.reading import On as On
from ludograph.design.views.prose.reading import choice_of, condition_of, lines_for, scope_on, value_of
from ludograph.design.views.prose.scope import Line, Scope
from ludograph.design.views.prose.usage import notes_on
from ludograph.rules.game import Game
from ludograph.rules.schema import FileTable
from ludograph.rules.track.schema import Effect, OrderTable

Table = FileTable | Mapping[str, Any]
_LONGEST_BRIEF = 60  # characters


class ActionWords(NamedTuple):
    """What an action lacks is empty."""

    choices: list[str]  # each follows "Choose"
    condition: str
    cost: str
    steps: list[Step]
    wins: str
    needs: list[Step]  # the condition again, as steps that must all hold


class Speaker:
    def __init__(self, game: Game) -> None:
        self._book = Phrasebook(game)
        self._orders: dict[tuple[str, On], tuple[list[Line], str | None]] = {}

    def condition(self, written: object, on: On = "square") -> str:
        """A clause: 'you have at least 3 coins'."""
        return clause(condition_of(scope_on(self._book, on), written))

    def value(self, written: object) -> str:
        """A noun phrase."""
        return value_of(scope_on(self._book, "square"), written)

    def steps(self, written: str, on: On = "square") -> list[Step]:
        return [line.step for line in lines_for(scope_on(self._book, on), written)]

    def order(self, table: Table, on: On = "square") -> list[Step]:
        """A whole card, effect or penalty, or the `when` and `do` of an edge."""
        return [line.step for line in self._order(table, on)[0]]

    def brief(self, table: Table, on: On = "square") -> str | None:
        """A few words that leave nothing out, though they may name one of the terms. None if there are none."""
        return self._order(table, on)[1]

    def summary(self, table: Table, on: On = "square") -> str:
        """Its brief, or else all its steps in one line."""
        return self.in_full(table, on) if (brief := self.brief(table, on)) is None else brief

    def in_full(self, table: Table, on: On = "square") -> str:
        """All its steps in one line."""
        return _in_a_line(self._order(table, on)[0])

    def place(self, node: Node | None) -> str:
        return self._book.places.short(node)

    def action(self, name: str) -> ActionWords:
        table, has_roll = self._book.actions[name], self._book.file.rules.roll is not None
        choices, tests, scope = choice_of(scope_on(self._book, None, sees_throw=has_roll), table)
        tests += [] if table.when in (None, "") else [condition_of(scope, table.when)]
        test = joined(True, tests) if tests else None
        cost = "" if table.cost is None else value_of(scope, table.cost)
        if table.dice is not None:
            language = self._book.for_one_rule(sees_throw=True)
            scope = replace(scope, checker=replace(scope.checker, language=language))
        lines = lines_for(scope, table.do, table.then)
        lines += self._keys(table, scope) if isinstance(table, OrderTable) else []
        lines = statements.with_again_last(lines)
        wins = "" if table.wins is None else clause(condition_of(scope, table.wins))
        needs = test.parts if isinstance(test, Joined) and test.needs_all else [test] if test else []
        steps, parts = [line.step for line in lines], [headed("", each).step for each in needs]
        return ActionWords(choices, clause(test) if test else "", cost, steps, wins, parts)

    def terms(self, *, with_briefs: bool = True) -> list[Step]:
        """The definitions that the rules of play go by, their turns of phrase, and all that any quote needs.

        A brief may name a definition that the rule in full spells out.
        """
        text, found = "\n".join(self.rules_of_play(with_briefs=with_briefs)), dict[str, Step]()
        titled = {each.title: each for each in self._book.defined.values()}
        while new := {title: each for title, each in titled.items() if title in text and title not in found}:
            for title, defined in new.items():
                found[title] = replace(defined.lines[0].step, lead=f"{title}:")
            text += "\n".join(["", *lines_of(found[title] for title in new)])
        has_many_pawns = not self._book.is_map and self._book.file.rules.pawns > 1
        return [*found.values(), *notes_on(text, has_many_pawns=has_many_pawns), *explained(self._book, text)]

    def rules_of_play(self, *, with_briefs: bool = True) -> Iterator[str]:
        """All of them, line by line. Strategies, metrics and the standing are none."""
        file, board = self._book.file, self._book.board
        rules, tables = file.rules, list[tuple[Table, On]]()
        tests = [getattr(rules, key, None) for key in ("enter", "again", "bust")]
        tests += [each.until for each in file.phases.values()]
        tests += [test for each in file.endings.values() for test in (each.when, each.winners)]
        yield from (self.condition(each) for each in tests if each is not None)
        yield from (self.value(each) for each in (rules.score, *rules.tie_break) if each is not None)
        for each in (rules.set_up, rules.before_turn, rules.each_turn):
            yield from lines_of(self.steps(each))
        for words in map(self.action, self._book.actions):
            yield from (*words.choices, words.condition, words.cost, words.wins, *lines_of(words.steps))
        tables += [(card, "card") for deck in file.decks.values() for card in deck.cards.values() if card.count]
        if not self._book.is_map:
            tables += [(rules.again_penalty, "square")]
            tables += [(data["effect"], "square") for data in board.nodes_with("effect").values()]
            tables += [({"do": data["passing"]}, "square") for data in board.nodes_with("passing").values()]
            tables += [(edge.attributes, "edge") for edge in board.edges if {"when", "do"} & {*edge.attributes}]
        for table, on in tables:
            yield from lines_of(self.order(table, on))
            yield (self.brief(table, on) or "") if with_briefs and not self._book.is_map else ""

    def _keys(self, order: OrderTable, scope: Scope) -> list[Line]:
        return order_lines(
            order, self._book.places, lambda each: condition_of(scope, each), lambda each: lines_for(scope, each)
        )

    def _order(self, table: Table, on: On) -> tuple[list[Line], str | None]:
        """Many squares have the same."""
        if isinstance(table, Mapping):
            known = ("when", "do") if on == "edge" else Effect.model_fields
            table = {key: value for key, value in table.items() if key in known}
        if (key := (repr(table), on)) not in self._orders:
            order: Any = Effect.read(table, self._book.parameters) if isinstance(table, Mapping) else table
            self._orders[key] = self._read_order(order, on)
        return self._orders[key]

    def _read_order(self, order: Any, on: On) -> tuple[list[Line], str | None]:
        scope = scope_on(self._book, on)
        lines = lines_for(scope, order.do) + (self._keys(order, scope) if isinstance(order, OrderTable) else [])
        shorts = [each.short or _plainly(each) for each in lines]
        is_clear = all(shorts) and not any(":" in each for each in shorts[:-1])
        brief = ", ".join(shorts)
        if order.when not in (None, ""):
            test = condition_of(scope, order.when)
            short = statements.short_test(test)
            if on == "edge":
                lines = [headed("This way is open only if", test), *lines]
                needs = (
                    clause(test).replace("you have at least", "needs") if short[:1].isdigit() else f"only if {short}"
                )
                brief = "; ".join(filter(None, [needs, brief]))
            else:
                lines, brief = statements.conditional("If", test, lines), f"if {short}: {brief or 'nothing'}"
        return lines, brief if is_clear and len(brief) <= _LONGEST_BRIEF else None


def _plainly(line: Line) -> str:
    """A plain sentence as a part of a brief."""
    text = line.text.removesuffix(".")
    return "" if line.lines or any(sign in text for sign in ".,:\u2039") else lowered(text)


def _in_a_line(lines: Sequence[Line]) -> str:
    return " ".join(f"{each.text} [{_in_a_line(each.lines)}]" if each.lines else each.text for each in lines)


speaker_of = Remembered(Speaker)
