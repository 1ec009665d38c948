"""Why a move is not legal, in a sentence that quotes the rule and gives the values that make it fail."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ludograph.boards.support.errors import KeyPath, listing
from ludograph.rules.engine.telling.failing import Examiner, Failure, Part, condition
from ludograph.rules.engine.telling.probing import Scope, Value
from ludograph.rules.language.terms import FLAG

_MOST_FACTS, _MOST_VALUES = 6, 6


class Bar(NamedTuple):
    """What stands in the way of a move."""

    clause: str  # a sentence with no capital and no full stop
    condition: str = ""  # as it is written
    path: KeyPath = ()

    @classmethod
    def of_key(cls, clause: str, path: KeyPath, value: object) -> "Bar":
        return cls(clause, f"{path[-1]} = {_as_written(value)}", path)

    def led_by(self, words: str) -> "Bar":
        return self._replace(clause=f"{words} {self.clause}")


def bar_of(examiner: Examiner, failure: Failure, said: Mapping[str, Value] = {}) -> Bar:
    """The values of the names that have been `said` are left out."""
    probe, part = examiner.probe, failure.part
    known = {f"{name} is {probe.name(value)}" for name, value in said.items() if probe.can_name(value)}
    facts = (each for each in _facts(examiner, part, is_whole=True) if each not in known)
    found, lacked = probe.find(*part, many=failure.lacks is not None), next(iter(failure.lacks or ()), None)
    if found is None:
        clause = f"{part.text} does not hold, for a reason that you cannot see"
    elif failure.lacks is None:
        clause = _with_facts(f"{part.text} is false", facts)
    elif lacked is None:
        clause = _with_facts(f"there is nothing in {part.text}", facts)
    elif all(map(probe.has_fallen, failure.lacks)):
        clause = f"{probe.name(lacked)} is not in {part.text}, as it does not stand"
    else:
        name = probe.name(lacked) + (f" from {probe.zone_of(lacked)}" if lacked.type == "card" and lacked.cell else "")
        clause = f"{name} is not in {part.text}, which has {_rows(examiner, found.rows)}"
    clause += f"; no other {failure.one_of} will do either" if failure.one_of else ""
    return Bar(clause, part.text, part.source.place(part.node).path)


def bar_in(examiner: Examiner, written: object, path: KeyPath, scope: Scope) -> Bar:
    """For a condition that is known to fail. A short one, such as `enter = 6`, is about the throw."""
    probe, part = examiner.probe, condition(written, path, {"me": examiner.probe.me, **scope})
    if part and probe.is_condition(*part) and (failures := examiner.failures(part)):
        return bar_of(examiner, failures[0])
    throw = probe.now(probe.book.state).throw
    bar = Bar.of_key("is not met" + (f" by {throw.name}" if throw else ""), path, written)
    return bar.led_by(bar.condition)


def _as_written(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_written, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _with_facts(clause: str, facts: Iterator[str]) -> str:
    *earlier, last = [*dict.fromkeys(facts)][:_MOST_FACTS] or [""]
    if not last:
        return clause
    return f"{clause}: {', '.join(earlier)}, and {last}" if earlier else f"{clause}: {last}"


def _facts(examiner: Examiner, part: Part, *, is_whole: bool = False) -> Iterator[str]:
    """The values that it is worked out from. That of the whole has been said."""
    probe, inner = examiner.probe, list[ast.expr]()
    match part.node:
        case ast.Constant():
            return
        case ast.BoolOp(_, inner) | ast.Tuple(inner) | ast.List(inner):
            pass
        case ast.UnaryOp(_, operand):
            inner = [operand]
        case ast.BinOp(left, _, right):
            inner = [left, right]
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]) if not isinstance(right, ast.Tuple | ast.List):
            yield from _facts(examiner, part.at(left))
            if found := probe.find(*part.at(right), many=True):
                yield f"{part.at(right).text} has {_rows(examiner, found.rows)}"
            return
        case ast.Compare(left, _, rest):
            inner = [left, *rest]
        case _:
            yield from _own_facts(examiner, part, is_whole)
    for node in inner:
        yield from _facts(examiner, part.at(node))


def _own_facts(examiner: Examiner, part: Part, is_whole: bool) -> Iterator[str]:
    probe, found = examiner.probe, examiner.probe.find(*part)
    if not found or not all(probe.can_name(value) for row in found.rows for value in row):
        return
    is_flag = not found.is_many and found.rows[0][0].type == FLAG
    if is_flag and (body := examiner.meaning(part)) and (facts := [*_facts(examiner, body)]):
        yield from facts
    elif is_flag and (witness := _witness(examiner, part)):
        yield witness
    elif is_whole:
        yield from (fact for each in _given(examiner, part.node) for fact in _facts(examiner, part.at(each)))
    elif not _names_itself(part, probe.name(found.rows[0][0]) if found.rows else ""):
        origin = part.scope[part.text].origin if part.text in part.scope else ""
        text = f"{part.text} (given as {origin})" if origin else part.text
        yield f"{text} {'has' if found.is_many else 'is'} {_rows(examiner, found.rows)}"


def _given(examiner: Examiner, node: ast.expr) -> list[ast.expr]:
    """What a function was given, or whose attribute it is. A form may read its arguments in another position."""
    match node:
        case ast.Call(ast.Name(name), arguments) if name in examiner.probe.language.vocabulary.forms:
            return [each for each in arguments if isinstance(each, ast.Name)]
        case ast.Call(_, arguments):
            return arguments
        case ast.Attribute(owner):
            return [owner]
    return []


def _names_itself(part: Part, name: str) -> bool:
    """Such as `nobody` or `card("Medic")`."""
    node = part.node
    given = node.args if isinstance(node, ast.Call) else []
    return part.text == name or any(isinstance(each, ast.Constant) and str(each.value) == name for each in given)


def _witness(examiner: Examiner, part: Part) -> str:
    """For which values an `any` holds."""
    match part.node:
        case ast.Call(ast.Name("any"), [ast.GeneratorExp(item, loops)]):
            for each in examiner.candidates(part, loops):
                if not examiner.tested(each, part.at(item)).failures:
                    return f"there is {named(examiner, each.names)}"
    return ""


def named(examiner: Examiner, names: Scope) -> str:
    """'colour "red" and route Boston -> Montreal'."""
    probe = examiner.probe
    return listing(f"{name} {probe.name(value)}" for name, value in names.items() if probe.can_name(value))


def _rows(examiner: Examiner, rows: list[tuple[Value, ...]]) -> str:
    names = (", ".join(map(examiner.probe.name, row)) for row in dict.fromkeys(rows))
    return listing((f"({each})" if len(rows[0]) > 1 else each for each in names), _MOST_VALUES) or "nothing"
