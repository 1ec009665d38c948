"""Noun phrases and clauses, which know enough of their own shape to be put together without ambiguity."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

_VOWEL = "\u201c?([aeio](?!ne)|u(?!ni|s|ti))"
_FIRST_LETTER = r"^\(*."


class UnsaidError(Exception):
    """There are no words for this part of a rule, so what it stands in is quoted as written."""


class Shape(IntEnum):
    NAME = 0  # "the site"
    PHRASE = 1  # "the player after you"
    SUM = 2  # "the roll plus 2", which needs brackets inside another phrase
    CLAUSE = 3  # "the first site that is empty", which needs them unless it ends the sentence


class Count(NamedTuple):
    """A number as so many things, which somebody has, or else which there are."""

    holder: Noun | None
    one: str  # empty if we cannot be sure of the singular
    many: str
    can_be_negative: bool = False

    def of(self, number: int | Fraction) -> str:
        """Empty if it takes the singular and there is none."""
        things = self.one if number == 1 else self.many
        return f"{figure(number)} {things}" if things else ""


@dataclass(frozen=True)
class Noun:
    text: str
    shape: Shape = Shape.NAME
    is_plural: bool = False
    number: int | Fraction | None = None  # if it is a constant
    count: Count | None = None
    of: tuple[Noun, str] | None = None  # whose it is, and what it is called
    negative_of: Noun | None = None
    one_if: Condition | None = None  # if it is a condition that counts as 0 or 1
    is_deck: bool | None = None  # of a zone, unless only play can tell

    @property
    def inner(self) -> str:
        """For use inside another phrase."""
        return f"({self.text})" if self.shape >= Shape.SUM else self.text

    @property
    def side(self) -> str:
        """For one side of a verb."""
        return f"({self.text})" if self.shape == Shape.CLAUSE else self.text


YOU = Noun("you", is_plural=True)


@dataclass(frozen=True)
class Fact:
    """What it `says` and `denies` begin with a verb in the third person, unless it has no subject."""

    subject: Noun | None
    says: str
    denies: str
    is_open: bool = False  # whether a following "and" could be taken to belong to it
    short: str = ""  # for a square, where it follows "if"


@dataclass(frozen=True)
class Joined:
    needs_all: bool
    parts: tuple[Condition, ...]

    @property
    def word(self) -> str:
        return "and" if self.needs_all else "or"


Condition = Fact | Joined
ALWAYS = Fact(None, "this always holds", "this never holds")


def spoken(name: str) -> str:
    """Only an underscore between two words stands for a space."""
    return re.sub(r"(?<=[^_])_(?=[^_])", " ", name)


def quoted(name: object) -> str:
    return f"\u201c{name}\u201d"


def figure(number: int | Fraction) -> str:
    return (f"{number:,}" if isinstance(number, int) else str(number)).replace("-", "\u2212")


def number_noun(number: int | Fraction) -> Noun:
    return Noun(figure(number), number=number, negative_of=number_noun(-number) if number < 0 else None)


def series(items: Iterable[object], word: str = "and") -> str:
    """Unlike a `listing`, it is never cut short."""
    *earlier, last = [*map(str, items)] or [""]
    return f"{', '.join(earlier)} {word} {last}" if earlier else last


def seats_named(seats: Sequence[int]) -> str:
    return f"seat{'s' if len(seats) > 1 else ''} {series(seats)}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return {1: "first", 2: "second", 3: "third"}.get(number, f"{number}{ending}")


def times(count: int | Fraction) -> str:
    return "once" if count == 1 else "twice" if count == 2 else f"{figure(count)} times"


def deck_named(name: str) -> str:
    """
    >>> [deck_named(name) for name in ("luck", "the_luck_deck", "deck")]
    ['the luck deck', 'the luck deck', 'the deck']
    """
    words = spoken(name).removeprefix("the ").removesuffix(" deck")
    return "the deck" if words == "deck" else f"the {words} deck"


def sided(sides: int) -> str:
    names = {2: "two", 3: "three", 4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}
    return f"{names.get(sides, sides)}-sided"


def some_dice(count: int, kind: str) -> str:
    return f"{count} {kind} dice" if count > 1 else f"one {kind} die"


def with_article(noun: str) -> str:
    return f"{'an' if re.match(_VOWEL, noun) else 'a'} {noun}"


def capital(text: str) -> str:
    return re.sub(_FIRST_LETTER, lambda match: match[0].upper(), text)


def lowered(text: str) -> str:
    return re.sub(_FIRST_LETTER, lambda match: match[0].lower(), text)


def looks_plural(name: str) -> bool:
    return bool(re.fullmatch(r"[a-z ]*[a-z]{2}(?<![saiuo])s", name)) and name not in ("news", "lens", "series")


def singular(plural: str) -> str:
    """Empty where the spelling does not tell, as for houses and boxes, or cities and cookies."""
    return "" if re.search(r"(i|s|x|z|ch|sh|o|v)es$", plural) else plural[:-1]


def belonging(owner: Noun, name: str) -> Noun:
    """'your coins', "the site's coins", or 'the coins of the player after you'."""
    is_plain = owner.shape == Shape.NAME and not (owner.of or owner.is_plural)
    text = f"your {name}" if owner == YOU else f"{owner.text}'s {name}" if is_plain else f"the {name} of {owner.inner}"
    return Noun(text, Shape.NAME if is_plain or owner == YOU else Shape.PHRASE, looks_plural(name), of=(owner, name))


def agreeing(predicate: str, is_plural: bool) -> str:
    verb, space, rest = predicate.partition(" ")
    plural = {"is": "are", "has": "have", "does": "do", "passes": "pass"}.get(verb, verb.removesuffix("s"))
    return (plural if is_plural else verb) + space + rest


def fact(subject: Noun, predicate: str, *, is_open: bool = False) -> Fact:
    verb, _, rest = predicate.partition(" ")
    denial = {"is": "is not", "can": "cannot"}.get(verb) or f"does not {agreeing(verb, True)}"
    return Fact(subject, predicate, f"{denial} {rest}".strip(), is_open)


def sealed(condition: Fact) -> Fact:
    """With its subject in its text, so that no other clause shares it: two throws are not one."""
    return replace(condition, subject=None, says=clause(condition), denies=clause(negation(condition)))


def negation(condition: Condition) -> Condition:
    if isinstance(condition, Joined):
        return Joined(not condition.needs_all, tuple(map(negation, condition.parts)))
    return replace(condition, says=condition.denies, denies=condition.says, short="")


def joined(needs_all: bool, conditions: Iterable[Condition]) -> Condition:
    parts: list[Condition] = []
    for each in conditions:
        parts += each.parts if isinstance(each, Joined) and each.needs_all == needs_all else [each]
    if len(parts) > 1:
        return Joined(needs_all, tuple(parts))
    return parts[0] if parts else ALWAYS if needs_all else negation(ALWAYS)


def clause(condition: Condition) -> str:
    if isinstance(condition, Fact):
        subject = condition.subject
        return f"{subject.side} {agreeing(condition.says, subject.is_plural)}" if subject else condition.says
    text, subject = "", None
    for part, is_bracketed in _bracketing(condition.parts):
        if isinstance(part, Fact) and not is_bracketed and subject and part.subject == subject:
            text += f" {condition.word} {agreeing(part.says, subject.is_plural)}"
            continue
        text += (f", {condition.word} " if text else "") + (f"({clause(part)})" if is_bracketed else clause(part))
        subject = part.subject if isinstance(part, Fact) and not is_bracketed else None
    return text


def relative(condition: Condition, thing: Noun, *, is_plural: bool = False, pronoun: str = "that") -> str:
    """As it follows the thing's noun: 'that is empty', 'whose color is red', or else 'where ...'."""
    whole = condition if isinstance(condition, Joined) else Joined(True, (condition,))
    said, previous = [], None
    for part, is_bracketed in _bracketing(whole.parts):
        if isinstance(part, Joined) or not part.subject or is_bracketed:
            return f"where {clause(condition)}"
        if part.subject == thing:
            lead, predicate = pronoun, agreeing(part.says, is_plural)
        elif part.subject.of and part.subject.of[0] == thing:
            lead, predicate = f"whose {part.subject.of[1]}", agreeing(part.says, part.subject.is_plural)
        else:
            return f"where {clause(condition)}"
        said.append(predicate if lead == previous else f"{lead} {predicate}")
        previous = lead
    return f" {whole.word} ".join(said)


def _bracketing(parts: Sequence[Condition]) -> Iterable[tuple[Condition, bool]]:
    """Each part, and whether it needs brackets. Nothing follows the last, so it does only if it has parts itself."""
    for at, part in enumerate(parts, 1):
        if isinstance(part, Joined):
            yield part, True
        else:
            has_parts = len(parts) > 1 and re.search(r" (and|or|nor) ", part.says)
            yield part, part.is_open and bool(at < len(parts) or has_parts)


def as_number(condition: Condition) -> Noun:
    return replace(either(number_noun(1), condition, number_noun(0)), one_if=condition)


def either(then: Noun, test: Condition, otherwise: Noun) -> Noun:
    is_deck = then.is_deck if then.is_deck == otherwise.is_deck else None
    return Noun(f"{then.side} if {clause(test)}, otherwise {otherwise.side}", Shape.CLAUSE, is_deck=is_deck)


def addresses_you(texts: Iterable[str]) -> bool:
    return any(re.search(r"\b[Yy]ou(rs?)?\b", text) for text in texts)


def mentions(text: str, thing: Noun) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(thing.text)}(?!\w)", text))
