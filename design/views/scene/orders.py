"""What a card or a square tells a pawn to do, in words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_SPECIAL = "special"
_OWN_COUNTER = re.compile(r"me\.(\w+) *([-+])= *(\w+)")
_SIMPLE_CALL = re.compile(r"(\w+)\(([\w, ]*)\)")


def order_words(order: Mapping[str, Any]) -> str:
    """Of an effect or a card as the file has it. A rule that has no short form is "special".

    >>> order_words({"move": -3, "lose_turns": 1})
    'back 3, miss a turn'
    >>> order_words({"when": "me.last", "do": "me.coins += 4"})
    'if last: coins +4'
    """
    said = ", ".join([*_moves(order), *_turns(order), *_rule(str(order.get("do") or ""))])
    is_conditional = said not in ("", _SPECIAL) and order.get("when") not in (None, "", True)
    return f"if {_condition(order['when'])}: {said}" if is_conditional else said


def _rule(text: str) -> list[str]:
    """In words, if each of its statements has some."""
    found = []
    for statement in filter(None, map(str.strip, re.split(r"[;\n]", text))):
        if change := _OWN_COUNTER.fullmatch(statement):
            name, sign, amount = change.groups()
            found.append(f"{name} {sign.replace('-', chr(0x2212))}{amount}")
        elif call := _SIMPLE_CALL.fullmatch(statement):
            amounts = ", ".join(each for each in map(str.strip, call[2].split(",")) if each.isdigit())
            found.append(f"{call[1].replace('_', ' ')} {amounts}".strip())
        else:
            return [_SPECIAL]
    return found


def _moves(order: Mapping[str, Any]) -> Iterator[str]:
    if steps := order.get("move"):
        yield f"move {steps}" if not isinstance(steps, int) else f"ahead {steps}" if steps > 0 else f"back {-steps}"
    if order.get("to") is not None:
        yield f"go to {order['to']}"
    if isinstance(marks := order.get("next"), Mapping):
        kind, nth = " ".join(key if value is True else str(value) for key, value in marks.items()), order.get("nth", 1)
        if [*marks] == ["label"] and nth == 1:
            yield f"go on to {kind}"
        else:
            yield f"go to the {({1: 'next', 2: 'second', 3: 'third'}).get(nth, f'no. {nth}')} {kind}"
    if order.get("repeat"):
        yield "move as far again"
    if order.get("draw"):
        yield f"draw {order['draw']}"


def _turns(order: Mapping[str, Any]) -> Iterator[str]:
    if turns := order.get("lose_turns"):
        yield "miss a turn" if turns == 1 else f"miss {turns} turns"
    if isinstance(hold := order.get("hold"), Mapping):
        tries = f", or for {hold['tries']} tries" if hold.get("tries") else ""
        yield f"held until {_condition(hold.get('until'))}{tries}"
    if order.get("trap"):
        yield "trapped until another pawn comes"
    if order.get("again"):
        yield "throw again"
    if order.get("end_turn"):
        yield "the turn ends"


def _condition(written: object) -> str:
    return " or ".join(map(str, written)) if isinstance(written, list | tuple) else re.sub(r"\bme\.", "", str(written))
