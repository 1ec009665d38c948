"""Filling in what a word `says`.

A slot is named as in the word's spelling: "Discard {card}". What stands in [square brackets] is left out if its slot is
not given or is you, or gives way to what follows a bar. `{count:card}` counts cards, and `_STYLES` has other styles.

| The word gives | It says |
|---|---|
| A condition | A subject and a verb: "{slot} is empty". After " | " may stand its denial. |
| A value | A noun phrase, "{slot}'s owner", or what somebody has so many of: "{player} has #piece in supply" |
| Many values | The noun for one, and which they are: "site next to {site}". After " | " stands what `len` counts. |
| Nothing | A sentence, without its full stop |
"""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ludograph.design.views.prose.grammar import (
    ALWAYS,
    YOU,
    Count,
    Fact,
    Noun,
    Shape,
    UnsaidError,
    agreeing,
    belonging,
    fact,
    negation,
    relative,
)
from ludograph.design.views.prose.phrasebook import entry_for
from ludograph.design.views.prose.scope import Scope
from ludograph.rules.language.terms import NUMBER, Call
from ludograph.rules.language.vocabulary import Entry

Slots = Mapping[str, Noun]
_ABOUT_A_STEP = ("condition", "by")  # these see each bridge of a way as `step`


def walk_of(steps: Noun) -> str:
    if steps.number is None:
        return f"back by {steps.negative_of.inner}" if steps.negative_of else f"forward by {steps.inner}"
    way, far = ("back", -steps.number) if steps.number < 0 else ("forward", steps.number)
    return f"{way} {Count(None, 'square', 'squares').of(far)}"


def _taken_from(zone: Noun) -> str:
    return zone.inner + {True: "", False: " at random", None: " (at random, unless that is a deck)"}[zone.is_deck]


def _put_into(zone: Noun) -> str:
    shuffled = ", shuffled into its top pile"
    return zone.inner + {True: shuffled, False: "", None: f"{shuffled} if that is a deck"}[zone.is_deck]


def _layer(layer: Noun) -> str:
    if "layer" in layer.text:
        return layer.inner
    return f"the layer for {layer.inner}" if layer.text.startswith("th") else f"layer {layer.inner}"


_STYLES: dict[str, Callable[[Noun], str]] = {
    "": lambda noun: noun.inner,
    "walk": walk_of,
    "layer": _layer,
    "random": _taken_from,
    "shuffled": _put_into,
}


def filled(template: str, slots: Slots) -> str:
    def optional(match: re.Match[str]) -> str:
        own, _, otherwise = match[1].partition("|")
        return own if all(slots.get(name, YOU) != YOU for name in re.findall(r"\{(\w+)", own)) else otherwise

    def slot(match: re.Match[str]) -> str:
        noun, style, owned, verb = slots[match[1]], match[2] or "", match[3], match[4]
        if owned:
            return belonging(noun, owned).text
        if noun == YOU and match.string[: match.start()].endswith(" of "):
            return "yours"
        if style not in _STYLES:
            counted = noun.number is not None and Count(None, style, f"{style}s").of(noun.number)
            return counted or f"as many {style}s as {noun.inner}"
        ends_sentence = template[0].isupper() and not style and match.end() == len(match.string)
        if ends_sentence and ", otherwise " not in noun.text:
            return noun.text
        return _STYLES[style](noun) + (f" {agreeing(verb, noun.is_plural)}" if verb else "")

    return re.sub(r"\{(\w+)(?::(\w+))?\}(?:'s (\w+)| (is|has)\b)?", slot, re.sub(r"\[(.*?)\]", optional, template))


def is_open(slots: Slots) -> bool:
    return any(name in slots for name in _ABOUT_A_STEP)


def as_fact(template: str, slots: Slots) -> Fact:
    match = re.fullmatch(r"(?:\{(\w+)\}|(the \w+)) (.*)", template)
    assert match, template
    subject = slots[match[1]] if match[1] else Noun(match[2])
    says, _, denies = (filled(part, slots) for part in match[3].partition(" | "))
    found = fact(subject, says, is_open=is_open(slots))
    return replace(found, denies=denies) if denies else found


def as_noun(template: str, slots: Slots) -> Noun:
    if match := re.fullmatch(r"\{(\w+)\}'s ([^{]*)", template):
        owner = slots[match[1]]
        return replace(belonging(owner, match[2]), is_deck=False if owner.is_deck else None)  # a deck has its discards
    if match := re.fullmatch(r"\{(\w+)\} has #(\w+)(.*)", template):
        holder, thing, rest = slots[match[1]], match[2], filled(match[3], slots)
        that = "which" if holder.text.startswith("that ") else "that"
        text = f"the number of {thing}s {that} {holder.inner} {agreeing('has', holder.is_plural)}{rest}"
        return Noun(text, Shape.PHRASE, count=Count(holder, thing + rest, f"{thing}s{rest}"))
    shape = Shape.SUM if template.startswith("{") else Shape.PHRASE if slots or " of " in template else Shape.NAME
    return Noun(filled(template, slots), Shape.CLAUSE if is_open(slots) else shape)


def word_in(scope: Scope, node: ast.expr) -> tuple[str, Slots] | None:
    """What the built-in word that this is says, and its slots. None if it is something of the designer's."""
    entry, arguments = _resolved(scope, node)
    if entry is None:
        return None
    if not entry.says:
        raise UnsaidError
    names = re.findall(r"(?<!\.)\b\w+\b(?!\()", entry.spelling)
    given = dict(zip(names, arguments, strict=False))
    given |= {str(each.arg): each.value for each in getattr(node, "keywords", ())}
    if "player" in names and "player" not in given and "(" in entry.spelling:
        given["player"] = ast.Name("me")
    slots = {name: _slot(scope, name, each, entry) for name, each in given.items()}
    return _for_the_board(scope, entry.says), {name: each for name, each in slots.items() if each}


def _for_the_board(scope: Scope, says: str) -> str:
    if scope.book.has_layers:
        return says
    says = re.sub(r", in (its|their) layer only", "", says)
    return re.sub(r"(?<!\{)\b(slot|lane)\b", lambda match: scope.book.noun_for(match[1]), says)


def _slot(scope: Scope, name: str, node: ast.expr, entry: Entry) -> Noun | None:
    if name == getattr(entry.meaning, "option", ""):
        if (setting := scope.condition(node)) not in (ALWAYS, negation(ALWAYS)):
            raise UnsaidError
        return Noun("") if setting == ALWAYS else None
    if name not in _ABOUT_A_STEP:
        noun = scope.noun(node)
        layers = scope.book.file.board.layer_names if name == "layer" else ()
        is_named = isinstance(noun.number, int) and 0 <= noun.number < len(layers)
        return scope.noun(ast.Constant(layers[noun.number])) if is_named else noun  # type: ignore[index]
    called, inner = scope.calling("", "step" if "bridge" in scope.taken else "bridge", "that")
    inner = inner.knowing("step", "bridge", called.thing)
    if name == "by":
        return inner.noun(node)
    which = relative(inner.condition(node), called.thing, is_plural=True)
    is_named = called.thing.text != "that bridge" and called.thing.text in which
    return Noun(f"(each called {called.thing.text.removeprefix('that ')}) {which}" if is_named else which)


def _resolved(scope: Scope, node: ast.expr) -> tuple[Entry | None, Sequence[ast.expr]]:
    """It looks names up in the checker's own vocabulary, and has the checker pick among a function's forms."""
    vocabulary = scope.checker.vocabulary
    match node:
        case ast.Name(name):
            return entry_for(name, vocabulary.names.get(name)), []
        case ast.Attribute(owner, name):
            own = scope.type_of(owner)
            for each in (own, *(other for given, other in vocabulary.conversions if given == own)):
                if meaning := vocabulary.attributes.get(each, {}).get(name):
                    return entry_for(name, meaning, each), [owner]
        case ast.Subscript(owner, index):
            found = scope.term(owner)
            own = (isinstance(found, Call) and found.word.total_of) or scope.type_of(owner)
            word = vocabulary.operator("[]", own, scope.type_of(index)) or vocabulary.operator("[]", own, NUMBER)
            if (entry := entry_for("[]", word)) and "." in entry.spelling:  # it names the owner's owner
                if not isinstance(owner, ast.Attribute):
                    raise UnsaidError
                owner = owner.value
            return entry, [owner, index]
        case ast.Call(ast.Name(name), arguments):
            call = None if name in vocabulary.forms else scope.term(node)
            return entry_for(name, call.word if isinstance(call, Call) else vocabulary.forms.get(name)), arguments
    return None, []
