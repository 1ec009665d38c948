"""The designer's own counters, attributes, zones and decks, by their names."""

import ast
from dataclasses import replace

from ludograph.design.views.prose.grammar import (
    Count,
    Noun,
    Shape,
    UnsaidError,
    belonging,
    deck_named,
    fact,
    looks_plural,
    quoted,
    singular,
    spoken,
)
from ludograph.design.views.prose.scope import Said, Scope, yes_or_no
from ludograph.rules.language.terms import FLAG, NUMBER, Row


def own_thing(scope: Scope, node: ast.expr, kind: Noun | None = None) -> Said:
    """A name or an attribute. Of a counter that has kinds, it is the count of one."""
    found = scope.term(node)
    of_type = found.items[0].type if isinstance(found, Row) else scope.type_of(node)
    if isinstance(found, Row) and not kind:
        raise UnsaidError
    written = node.attr if isinstance(node, ast.Attribute) else ast.unparse(node)
    name, file = spoken(written), scope.book.file
    if of_type == "zone":
        name = deck_named(written).removeprefix("the ") if written in file.decks else name
        zone = belonging(scope.noun(node.value), name) if isinstance(node, ast.Attribute) else Noun(f"the {name}")
        return replace(zone, is_deck=written in file.decks)
    if isinstance(node, ast.Attribute):
        return _attribute(scope, scope.noun(node.value), written, name, of_type, kind)
    if of_type == FLAG:
        return yes_or_no(written, kind.inner if kind else "")
    if written not in file.counters:  # a map with action points has this one word more
        return Noun("the number of action points left", Shape.PHRASE)
    text = f"the {name} counter" if of_type == NUMBER else f"the {name}"
    return (
        Noun(f"{text} for {kind.inner if kind.number is None else kind_named(kind)}", Shape.PHRASE)
        if kind
        else Noun(text)
    )


def of_kind(scope: Scope, row: ast.expr, kind: Noun) -> Said:
    if not isinstance(row, ast.Name | ast.Attribute) or scope.is_definition(row) or ast.unparse(row) in scope.names:
        raise UnsaidError
    return own_thing(scope, row, kind)


def kind_named(kind: Noun) -> str:
    is_named = kind.shape == Shape.NAME and kind.text.startswith(("the ", "that ", "kind "))
    return kind.text if is_named else f"the kind {kind.inner}"


def mark(name: str, kind: Noun | None) -> str:
    return quoted(spoken(name)) + (f" for {kind.inner}" if kind else "")


def _attribute(scope: Scope, owner: Noun, written: str, name: str, of_type: object, kind: Noun | None) -> Said:
    if of_type == FLAG:
        return fact(owner, f"is marked {mark(written, kind)}")
    which = f" of {kind_named(kind)}" if kind else ""
    found = belonging(owner, name)
    if kind:
        found = Noun(f"{found.text}{which}" if found.shape == Shape.NAME else f"the {name}{which} of {owner.inner}")
        found = replace(found, shape=Shape.PHRASE, is_plural=looks_plural(name))
    if of_type != NUMBER or not looks_plural(name):
        return found
    counter = scope.book.file.counters.get(written)
    one = singular(name) and singular(name) + which
    return replace(found, count=Count(owner, one, name + which, can_be_negative=not counter or counter.min < 0))
