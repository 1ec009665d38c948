"""Nothing is dropped: a rule reads otherwise when any number, operator or name of it changes, or its nesting."""

import ast
import copy
import random
from contextlib import suppress

import pytest
from kits import GAMES
from random_rules import random_map_game

from ludograph.boards.support.errors import LudographError
from ludograph.design.views.prose.grammar import clause
from ludograph.design.views.prose.phrasebook import Phrasebook
from ludograph.design.views.prose.reading import choice_of, condition_of, lines_for, scope_on, value_of
from ludograph.design.views.prose.speaker import Speaker
from ludograph.rules.documents import Document
from ludograph.rules.engine.schema import ActionTable
from ludograph.rules.language.source import Source
from ludograph.rules.language.statements import read_block
from ludograph.rules.language.terms import FLAG, NUMBER

SWAPS = [(ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv), (ast.Mod, ast.Mult), (ast.And, ast.Or), (ast.Eq, ast.NotEq)]
SWAPS += [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.In, ast.NotIn)]
OPERATORS = {b: a for a, b in SWAPS} | dict(SWAPS)
PAIRS = "any all, min max, sum span, source target, x y, chooses may_choose, takes may_take, me active, true false"
NAMES = {a: b for pair in PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
MOST_CHANGES = 12  # of one rule


def others(node, names):
    """What could stand in its place."""
    match node:
        case ast.Constant(int(number)):
            yield ast.Constant(number + 1)
        case ast.Name(name, ast.Load()):
            yield from (ast.Name(each) for each in [NAMES.get(name), *names] if each and each != name)
        case ast.Attribute(owner, name) if name in NAMES:
            yield ast.Attribute(owner, NAMES[name])
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BinOp(ast.BinOp(a, inner, b), outer, c):
            yield ast.BinOp(a, inner, ast.BinOp(b, outer, c))
        case ast.BoolOp(outer, [*earlier, a, ast.BoolOp(inner, [b, *later])]) if type(inner) is not type(outer):
            yield ast.BoolOp(inner, [ast.BoolOp(outer, [*earlier, a, b]), *later])
        case ast.IfExp(test, then, otherwise) if ast.dump(then) != ast.dump(otherwise):
            yield ast.IfExp(test, otherwise, then)
        case ast.Tuple([a, b], ast.Load()) | ast.Call(args=[a, b]) if ast.dump(a) != ast.dump(b):
            swapped = copy.copy(node)
            setattr(swapped, "args" if isinstance(node, ast.Call) else "elts", [b, a])
            yield swapped
        case ast.If(body=[_, *_, last]) | ast.For(body=[_, *_, last]):
            shorter = copy.copy(node)
            shorter.body = node.body[:-1]
            yield [shorter, last]
        case _ if type(node) in OPERATORS:
            yield OPERATORS[type(node)]()


def changed(tree, most=MOST_CHANGES):
    """Texts that differ from it in one place."""
    names = sorted(
        {each.id for each in ast.walk(tree) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    )
    places = [
        (parent, field, at, other)
        for parent in ast.walk(tree)
        for field, value in ast.iter_fields(parent)
        for at, node in (enumerate(value) if isinstance(value, list) else [(None, value)])
        for other in others(node, names)
        if not (
            isinstance(parent, ast.GeneratorExp) and field == "elt" and isinstance(node, ast.Constant)
        )  # of a choice
    ]
    for parent, field, at, other in random.Random(0).sample(places, min(len(places), most)):
        old = getattr(parent, field)
        new = other if isinstance(other, list) else [other]
        setattr(parent, field, other if at is None else [*old[:at], *new, *old[at + 1 :]])
        yield ast.unparse(tree)
        setattr(parent, field, old)


def as_block(scope, text):
    read_block(scope.checker, Source(text, ()).statements, set())
    return lines_for(scope, text)


def as_condition(scope, text):
    scope.checker.typed(Source.of_expression(text, ()).expression, FLAG)
    return clause(condition_of(scope, text))


def as_value(scope, text):
    scope.checker.typed(Source.of_expression(text, ()).expression, NUMBER)
    return value_of(scope, text)


def as_choice(scope, text):
    """The text is a comprehension in brackets."""
    scope.checker.clauses(Source.of_expression(text, ()).expression.generators)
    things, needs, _ = choice_of(scope, ActionTable(choose=text.partition(" for ")[2][:-1]))
    return things, [*map(clause, needs)]


def rules_of(game):
    """Each text, with where it stands and what puts it into words, after the checker has accepted it."""
    book, rules = Phrasebook(game), game.file.rules
    here = scope_on(book, "card")
    tables = [vars(card) for deck in game.file.decks.values() for card in deck.cards.values()]
    for data in [*game.board.nodes.values(), *(edge.attributes for edge in game.board.edges)]:
        tables += [data, data.get("effect", {}), {"do": data.get("passing")}]
    blocks = [rules.set_up, rules.before_turn, rules.each_turn, *(each.get("do") for each in tables)]
    tests = [test for each in game.file.endings.values() for test in (each.when, each.winners)]
    tests += [each.get("when") for each in tables]
    for texts, say in ((blocks, as_block), (tests, as_condition), ([rules.score, *rules.tie_break], as_value)):
        yield from ((text, here, say) for text in dict.fromkeys(texts))
    for action in book.actions.values():
        start = scope_on(book, None, sees_throw=bool(rules.roll or action.dice))
        scope = choice_of(start, action).scope
        yield f"(0 for {action.choose})" if " in " in action.choose else "", start, as_choice
        yield f"{action.do}\n{action.then}", scope, as_block
        yield from ((text, scope, as_condition) for text in (action.when, action.wins))


def unnoticed(game, most=MOST_CHANGES):
    """The changes that leave a rule valid, and its words as they were."""
    found = []
    for written, scope, say in (each for each in rules_of(game) if each[0]):
        source = Source(written, ()) if say is as_block else Source.of_expression(written, ())
        tree = ast.Module(source.statements, [])
        words = say(scope, original := ast.unparse(tree))
        for text in changed(tree, most):
            with suppress(LudographError):
                found += [(original, text)] if say(scope, text) == words else []
    return found


PLAYED = [name for name in GAMES if not name.startswith("cluedo")]


@pytest.mark.parametrize("name", PLAYED)
def test_a_change_to_any_rule_of_a_game_shows(name):
    assert unnoticed(GAMES[name]()) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_change_to_a_random_rule_shows(seed):
    assert unnoticed(random_map_game(seed)) == []


@pytest.mark.parametrize("name", ["lantern-fair", "towpath", "canals", "morris"])
def test_a_change_to_a_definition_shows(name):
    game = GAMES[name]()

    def told(head, text):
        contents = {**game.document.contents, "define": {**game.file.define, head: text}}
        with suppress(LudographError):
            speaker = Speaker(type(game)(name, Document(name, contents), game.changes))
            return [*speaker.rules_of_play(), speaker.terms()]

    for head, definition in zip(game.file.define, game.rulebook.language.definitions.values(), strict=True):
        tree = ast.Module(copy.deepcopy(definition.source.statements), [])
        words = told(head, ast.unparse(tree))
        assert [text for text in changed(tree, 6) if told(head, text) == words] == []
