"""The values that a key is to take: `roll=d4,d6,d8`, `players=2:4` or `p1=0.05:0.95:0.05`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.variants.trials import MOST_ROWS
from ludograph.rules.edits.syntax import parse, setting
from ludograph.rules.toml_text import inline

Factors = str | Sequence[str] | Mapping[str, Any]

_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_FACTOR = re.compile(rf"""((?>(?<=\w)'|{_QUOTED}|[^"'=])+)=(.*)""", re.DOTALL)  # a key may have an apostrophe
_NUMBER = r"\s*[-+]?(?:[0-9]{1,18}/[1-9][0-9]{0,17}|(?:[0-9]{1,18}\.?[0-9]{0,18}|\.[0-9]{1,18})(?:e-?[0-9]{1,2})?)\s*"
# Numbers may follow a word, as in d4:d12.
_RANGE = re.compile(rf"(?P<word>[0-9]*[a-z]+|)(?P<low>{_NUMBER}):(?P=word)(?P<high>{_NUMBER})(?::(?P<step>{_NUMBER}))?")
_FORMS = "write KEY=A,B,C or KEY=FROM:TO:STEP, such as roll=d4,d6,d8 or p1=0.1:0.9:0.1"


class Factor(NamedTuple):
    key: str
    values: Sequence[str]  # as they would be typed after `set KEY=`
    span: tuple[Fraction, Fraction] | None = None  # if it was one range with no step

    def edit(self, value: str) -> str:
        return setting(f"{self.key}={value}")


def read_factors(factors: Factors, *, spans: bool = False) -> list[Factor]:
    """From texts, or from a table of keys and lists. With `spans`, a range with no step has all numbers in it."""
    if isinstance(factors, Mapping):
        found = [read_factor(str(key), values, spans=spans) for key, values in factors.items()]
    else:
        found = [_from_text(text, spans) for text in as_many(factors)]
    check_different(found)
    return found


def check_different(factors: Sequence[Factor]) -> None:
    for key, count in Counter(bare_key(factor.key) for factor in factors).items():
        if count > 1:
            raise LudographError(f"{key} is given twice; list all its values once, with commas.")


def bare_key(key: str) -> str:
    return re.sub(r"^(rules|parameters)\.", "", key)


def read_factor(key: str, values: object, *, spans: bool = False) -> Factor:
    if not isinstance(values, str):
        listed = list(values) if hasattr(values, "__iter__") and not isinstance(values, Mapping) else [values]
        factor = Factor(key, list(dict.fromkeys(map(_written, listed))))
    elif spans and (span := _RANGE.fullmatch(values.strip())) and not (span["word"] or span["step"]):
        low, high = sorted(Fraction(span[end].strip()) for end in ("low", "high"))
        factor = Factor(key, list(dict.fromkeys([number_text(low), number_text(high)])), (low, high))
    else:
        factor = Factor(key, list(dict.fromkeys(value for item in _items(values) for value in _unrolled(item))))
    if not factor.values or not all(factor.values):
        raise LudographError(f"{key} lacks a value; {_FORMS}.")
    for value in factor.values:
        parse(factor.edit(value)).assignments()
    return factor


def number_text(number: Fraction) -> str:
    """As a decimal if that is exact."""
    decimal = Decimal(number.numerator) / number.denominator
    return f"{decimal:f}" if decimal == number else str(number)


def _from_text(text: str, spans: bool) -> Factor:
    try:
        found = _FACTOR.fullmatch(text) if isinstance(text, str) else None
        if not found:
            raise LudographError(f"{_FORMS}.")
        return read_factor(found[1].strip(), found[2], spans=spans)
    except LudographError as error:
        raise LudographError(error.message, place=shown(text)) from None


def _written(value: Any) -> str:
    if isinstance(value, str | Fraction):
        return str(value)
    if value is not None:
        with suppress(ValueError, TypeError):
            return inline(value.item() if hasattr(value, "item") else value)
    raise LudographError(f"{shown(value)} cannot stand in a game file; use a number, text or a list.")


def _items(text: str) -> Iterator[str]:
    """Commas inside quotes or brackets do not end an item."""
    item, depth = "", 0
    for piece in re.findall(rf"{_QUOTED}|.", text, re.DOTALL):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == "," and not depth:
            yield item.strip()
            item = ""
        else:
            item += piece
    yield item.strip()


def _unrolled(item: str) -> list[str]:
    """Both ends of a range are included, even where the steps do not land on the last."""
    if not (found := _RANGE.fullmatch(item)):
        if re.match(rf"{_NUMBER}(:|\.\.)", item):
            raise LudographError(f"cannot read the range {shown(item)}; {_FORMS}.")
        return [item]
    low, high, step = (Fraction((found[part] or "1").strip()) for part in ("low", "high", "step"))
    if not found["step"] and (low.denominator > 1 or high.denominator > 1):
        tenth = number_text(abs(high - low) / 10)
        raise LudographError(f"the range {item} needs a step; write it like {item}:{tenth}.")
    if not step:
        raise LudographError(f"the range {item} has a step of zero; use one above zero.")
    count = limits.within(int(abs((high - low) / step)) + 1, MOST_ROWS, "values", "use a larger step")
    numbers = [*(low + at * (abs(step) if high > low else -abs(step)) for at in range(count)), high]
    return [found["word"] + number_text(number) for number in numbers]
