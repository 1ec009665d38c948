"""Many values in words: which things a rule runs over, and what it takes of each."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ludograph.design.views.prose import definitions, nouns, templates
from ludograph.design.views.prose.grammar import (
    Condition,
    Noun,
    Shape,
    UnsaidError,
    fact,
    joined,
    mentions,
    number_noun,
    quoted,
    relative,
    series,
    with_article,
)
from ludograph.design.views.prose.numbers import calculated
from ludograph.design.views.prose.scope import Called, Said, Scope, yes_or_no
from ludograph.rules.language.terms import FLAG, Group, Row, Type, Values

_UNNAMED = Called("", "", Noun(""))
_SELF_EVIDENT = ("number", "name", "kind", "pile")  # kinds that their qualifier shows: "a count from 1 to 3"


@dataclass(frozen=True)
class Loop:
    """'each village (site) next to the mill that is empty' has the kind site, a qualifier, and a test."""

    kind: str
    qualifier: str
    called: Called = _UNNAMED
    tests: tuple[Condition, ...] = ()
    is_open: bool = False  # whether its qualifier ends in a clause
    counted: str = ""  # what is counted in its place, if that is plainer

    @property
    def thing(self) -> Noun:
        return self.called.thing

    @property
    def has_clause(self) -> bool:
        return bool(self.tests) or self.is_open

    def with_tests(self, *tests: Condition) -> "Loop":
        return replace(self, tests=(*self.tests, *tests))

    def text(self, later: str = "", *, is_plural: bool = False, is_named: bool = False) -> str:
        """It has its own name only if that is used, here or in what is said `later`."""
        qualifier, tests, (noun, label, thing) = self.qualifier, self.tests, self.called
        if tests and qualifier and self._would_mislead():
            qualifier, tests = "", (fact(thing, f"is {qualifier}", is_open=self.is_open), *tests)
        pronoun = "who" if self.kind == "player" else "that"
        which = relative(joined(True, tests), thing, is_plural=is_plural, pronoun=pronoun) if tests else ""
        head = _plural(self.kind) if is_plural else self.kind
        if is_named or mentions(f"{which} {later}", thing):
            own = f"{noun} {label}".strip()
            if is_plural:
                head += f" (each called {own})" if own != self.kind else ""
            else:
                is_plain = noun == self.kind or (self.qualifier and self.kind in _SELF_EVIDENT)
                head = own if is_plain else f"{own} ({self.kind})"
        return " ".join(filter(None, [head, qualifier, which]))

    def _would_mislead(self) -> bool:
        """Whether a clause after the qualifier could be taken to be about that: 'site next to the site that is red'."""
        is_plain = self.qualifier.startswith(("in ", "from ", "among ", "(")) and self.kind not in ("slot", "lane")
        return self.is_open or not (is_plain or self.qualifier.endswith(" you"))


class Many(NamedTuple):
    loops: tuple[Loop, ...]
    item: Said | tuple[Said, ...]  # several for pairs
    taken: frozenset[str]

    @property
    def is_plain(self) -> bool:
        """Whether its values are just the things of one loop."""
        return len(self.loops) == 1 and self.item == self.loops[0].thing


def many(scope: Scope, node: ast.expr, name: str | None = "", article: str = "that") -> Many:
    """`name` is what the rule calls each. With None they go by their kind, which has a plural that we know."""
    match node:
        case ast.GeneratorExp(item, generators) | ast.ListComp(item, generators):
            own = {item.id: name} if isinstance(item, ast.Name) and name else {}
            loops, inner = looping(scope, generators, article, own, by_kind=name is None)
            return Many(loops, inner.read(inner, item), inner.taken)
        case _ if scope.is_definition(node):
            return many(*definitions.inlined(scope, node), name, article)
        case ast.Call(ast.Name("pairs"), [values]):
            return _pairs(scope, values, article)
    found = scope.term(node)
    if isinstance(found, Row):
        called, inner = scope.calling("", "kind", article)
        loop = Loop("kind", f"among {_kinds(found)}", called)
        return Many((loop,), nouns.of_kind(scope, node, called.thing), inner.taken)
    source = _source(scope, node)
    called, inner = scope.calling(name or "", source.kind, article)
    is_flag = _item_type(scope, node) == FLAG
    each = replace(yes_or_no(""), subject=called.thing) if is_flag else called.thing
    return Many((replace(source, called=called),), each, inner.taken)


def looping(
    scope: Scope,
    generators: list[ast.comprehension],
    article: str,
    renamed: Mapping[str, str] = {},
    *,
    by_kind: bool = False,
) -> tuple[tuple[Loop, ...], Scope]:
    """The clauses of a comprehension, and a scope with the names that they bind."""
    loops: list[Loop] = []
    for generator in generators:
        name = getattr(generator.target, "id", "")
        found = many(scope, generator.iter, None if by_kind else renamed.get(name, name), article)
        if not found.is_plain and scope.waits(generator.iter):
            raise UnsaidError
        scope = _binding(replace(scope, taken=found.taken), generator.target, _item_type(scope, generator.iter), found)
        loops += [*found.loops[:-1], found.loops[-1].with_tests(*map(scope.condition, generator.ifs))]
    return tuple(loops), scope


def _binding(scope: Scope, target: ast.expr, of_type: Type, found: Many) -> Scope:
    names = [ast.unparse(each) for each in getattr(target, "elts", [target])]
    items = found.item if isinstance(found.item, tuple) else (found.item,)
    if len(names) != len(items):
        raise UnsaidError
    for name, each, item in zip(names, of_type if len(names) > 1 else [of_type], items, strict=True):
        scope = scope.knowing(name, each, item)
    return scope


def a_choice(loops: tuple[Loop, ...], *, is_named: bool = True) -> str:
    texts = [with_article(loop.text(is_named=is_named)) for loop in loops]
    return ("; and " if any(loop.has_clause for loop in loops) else " and ").join(texts)


def in_turn(loops: Sequence[Loop], word: str, later: str) -> str:
    """'each direction; and each site on the line', where `later` is what is then said of them."""
    texts = []
    for loop in reversed(loops):
        texts.append(f"{word} {loop.text(later)}")
        later += f" {texts[-1]}"
    return "; and ".join(reversed(texts))


def listed(found: Many) -> str:
    if not isinstance(found.item, Noun):
        raise UnsaidError
    return f"these values ({found.item.text}, for {in_turn(found.loops, 'every', found.item.text)})"


def _item_type(scope: Scope, node: ast.expr) -> Type:
    found = scope.term(node)
    return "site" if getattr(found, "type", "") == "wave" else scope.checker.as_values(found, node).item.type


def _source(scope: Scope, node: ast.expr) -> Loop:
    found, kind = scope.term(node), scope.book.noun_for(_item_type(scope, node))
    match node:
        case ast.Call(ast.Name("range"), ends):
            start = scope.noun(ends[0]) if len(ends) > 1 else number_noun(0)
            return Loop(kind, f"from {start.inner} to {_before(scope, ends[-1]).inner}")
        case ast.Call(ast.Name("throw")):
            return Loop("die", f"in {scope.noun(node).inner}")
        case ast.Call(ast.Name("kinds"), [row]):
            return Loop("kind", f"among {_kinds(scope.term(row))}")
        case ast.List(items) | ast.Tuple(items):
            return Loop(kind, f"among {series(scope.noun(each).inner for each in items)}")
    if isinstance(found, Values) or found.type == "wave":
        if not (word := templates.word_in(scope, node)):
            raise UnsaidError
        each, _, counted = (templates.filled(part, word[1]) for part in word[0].partition(" | "))
        kind, _, qualifier = each.partition(" ")
        return Loop(kind, qualifier, is_open=templates.is_open(word[1]), counted=counted)
    return Loop(kind, f"{'among' if isinstance(found, Group) else 'in'} {scope.noun(node).inner}")


def _before(scope: Scope, stop: ast.expr) -> Noun:
    match stop:
        case ast.BinOp(last, ast.Add(), ast.Constant(1)):
            return scope.noun(last)
    return calculated("-", scope.noun(stop), number_noun(1))


def _kinds(row: object) -> str:
    assert isinstance(row, Row)
    return series(quoted(kind) if isinstance(kind, str) else str(kind) for kind in row.kinds)


def _pairs(scope: Scope, values: ast.expr, article: str) -> Many:
    """Each two once: the second is one that comes after the first."""
    taken = many(scope, values, None, article).taken  # so that both get a letter
    first = many(replace(scope, taken=taken), values, "a", article)
    second = many(replace(scope, taken=first.taken), values, "b", article)
    if not (first.is_plain and second.is_plain) or scope.waits(values):
        raise UnsaidError
    one, other = first.loops[0], second.loops[0]
    later = other.with_tests(fact(other.thing, f"comes after {one.thing.text} in their order"))
    return Many((one, later), (one.thing, other.thing), second.taken)


def _plural(kind: str) -> str:
    return "dice" if kind == "die" else f"{kind}s"


def shape_of(found: Many) -> Shape:
    return Shape.CLAUSE if len(found.loops) > 1 or found.loops[0].has_clause else Shape.PHRASE
