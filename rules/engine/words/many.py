"""Many values"""

import ast
from collections.abc import Sequence
from functools import reduce

from ludograph.rules.engine import faults
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import (
    FLAG,
    FRACTION,
    NUMBER,
    Bind,
    For,
    Group,
    Pairs,
    Row,
    Term,
    Total,
    Type,
    Values,
)
from ludograph.rules.language.typecheck import ONE, ZERO, Checker, blank, named, some
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
Arguments = Sequence[ast.expr]


@word.form("range(start, stop)")
def whole_numbers(checker: Checker, arguments: Arguments, node: ast.Call) -> Values:
    """The whole numbers from `start` to just before `stop`. `start` is 0 if left out, so `range(3)` is 0, 1 and 2."""
    if len(arguments) not in (1, 2):
        raise checker.source.error(node, f"has {len(arguments)} arguments; give range one or two.")
    ends = [ZERO, *(checker.typed(each, NUMBER) for each in arguments)][-2:]
    return checker.loop(checker.vocabulary.operators["range", (NUMBER, NUMBER)], ends, node)


@word.form("pairs(values)")
def pairs(checker: Checker, arguments: Arguments, node: ast.Call) -> Values:
    """Every pair of the values, once: `for a, b in pairs(players)`."""
    values = checker.values(_only(checker, arguments, node))
    if isinstance(values.item.type, tuple):
        raise _unfit(checker, values, node)
    two = (checker.language.variable(values.item.type), checker.language.variable(values.item.type))
    return Values((For(two, Pairs(values)),), Group((values.item.type,) * 2, two))


@word.form("len(values)")
def how_many(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """How many values there are. Every player may count the cards of a zone, even a hidden one."""
    found = checker.read(argument := _only(checker, arguments, node))
    if not isinstance(found, Values) and checker.vocabulary.operator("len", found.type):
        return checker.apply("len", [found], node)
    return Total(NUMBER, "sum", Values(checker.as_values(found, argument).clauses, ONE), ZERO)


@word.form("any(conditions)")
def any_of(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """Whether at least one of the conditions holds."""
    values = _each(checker, arguments, node, FLAG)
    return some(values, values.item)


@word.form("all(conditions)")
def all_of(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """Whether none of the conditions fails."""
    values = _each(checker, arguments, node, FLAG)
    return checker.apply("not", [some(values, checker.apply("not", [values.item], node))], node)


@word.form("first(values)", "default")
def first(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """The first of the values. With no values it is 0, `nobody` or `nowhere`, unless you give a `default=`."""
    found = checker.read(argument := _only(checker, arguments, node))
    name = ast.unparse(argument).rpartition(".")[2]
    if getattr(found, "type", "") == "zone" and name in (*checker.vocabulary.named["deck"], "discards"):
        remedy = "draw one, keep the top card in a zone of its own, or write first(card for card in ...) for any"
        raise checker.source.error(node, f"is not the top card, as a pile has no order; {remedy}.")
    return _total(checker, "first", checker.as_values(found, argument), node)


@word.form("sum(numbers)")
@word.form("span(numbers)")
def total(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """`sum` is the total of the numbers, and `span` is the largest less the smallest."""
    return _total(checker, ast.unparse(node.func), _each(checker, arguments, node, NUMBER), node)


@word.form("max(numbers)", "default")
@word.form("min(numbers)", "default")
def extreme(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """The smallest or the largest of a list, or of several arguments: `min(me.coins, 3)`.

    With no numbers it is 0, unless you give a `default=`.
    """
    how = ast.unparse(node.func)
    if len(arguments) < 2:
        return _total(checker, how, _each(checker, arguments, node, NUMBER), node)
    amounts = [checker.amount(each) for each in arguments]
    if FRACTION in (each.type for each in amounts):
        return reduce(lambda *two: checker.apply(how, two, node), checker.fractions(amounts, node))
    return _total(checker, how, checker.listed(Group((), tuple(amounts)), node), node)


@word.form("sorted(numbers)")
def in_order(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """The numbers from the lowest to the highest. The list must have a fixed length of 2 to 12, as a throw has."""
    found = checker.term(_only(checker, arguments, node))
    if not (isinstance(found, Group) and set(found.type) == {NUMBER} and len(found.items) <= _MOST_SORTED):
        raise checker.source.error(node, f"can sort only a list of 2 to {_MOST_SORTED} numbers, such as a throw.")
    items = tuple(checker.language.variable(NUMBER) for _ in found.items)
    swaps = [Bind(items, found)]
    for last in range(1, len(items)):
        for two in (items[at - 1 : at + 1] for at in range(last, 0, -1)):
            ends = (checker.call(as_word(end), two, node) for end in (_lower, _higher))
            swaps.append(Bind(two, Group((NUMBER, NUMBER), tuple(ends))))
    return Total(found.type, "first", Values(tuple(swaps), Group(found.type, items)), blank(found.type))


_MOST_SORTED = 12


@inlined
def _lower(a: int, b: int) -> int:
    return min(a, b)


@inlined
def _higher(a: int, b: int) -> int:
    return max(a, b)


@word.form("kinds(counters)")
def kinds(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """The kinds of a counter that has `by`, as in `for colour in kinds(me.cubes)`."""
    row = checker.term(_only(checker, arguments, node))
    if not isinstance(row, Row):
        raise checker.source.error(node, "needs a counter that has by = [...].")
    return checker.term(ast.List([ast.Constant(kind) for kind in row.kinds], ast.Load()))


@word.operator("kind")
def place_of_kind(s: State, kinds: int, kind: int, at: At) -> int:
    place = lists.index(s, kinds, kind)
    return place if place >= 0 else faults.fail(s, faults.NO_SUCH_KIND, at)


def list_of(item: Type) -> str:
    """The type of an attribute that is a list."""
    return f"list of {item}s"


@inlined
def _items(items: list[int]) -> list[int]:
    return items


@inlined
def _item(s: State, items: list[int], index: int) -> int:
    """Past either end it is the item at that end. An empty list is 0, which zeros follow."""
    return items[max(0, min(index, len(items) - 1))]


for _type in (NUMBER, "text", "site", "square"):
    word.operator("each", most="items", takes=(list_of(_type),), gives=_type)(_items)
    word.operator("[]", takes=(list_of(_type), NUMBER), gives=_type)(_item)


def _only(checker: Checker, arguments: Arguments, node: ast.Call) -> ast.expr:
    if len(arguments) != 1:
        raise checker.source.error(node, f"has {len(arguments)} arguments; give {ast.unparse(node.func)} one.")
    return arguments[0]


def _each(checker: Checker, arguments: Arguments, node: ast.Call, wanted: Type) -> Values:
    values = checker.values(_only(checker, arguments, node))
    if (item := checker.converted(values.item, wanted, node)) is None:
        raise _unfit(checker, values, node)
    return Values(values.clauses, item)


def _unfit(checker: Checker, values: Values, node: ast.AST) -> Exception:
    return checker.source.error(node, f"runs over values that are each {named(values.item.type)}, which it cannot use.")


def _total(checker: Checker, how: str, values: Values, node: ast.Call) -> Total:
    of_type = values.item.type
    return Total(
        of_type, how, values, checker.typed(node.keywords[0].value, of_type) if node.keywords else blank(of_type)
    )
