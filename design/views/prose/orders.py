"""What the keys of a card, an effect or a penalty tell a pawn to do."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ludograph.design.views.prose.grammar import (
    Condition,
    clause,
    number_noun,
    ordinal,
    quoted,
    series,
    spoken,
)
from ludograph.design.views.prose.places import PlaceNames
from ludograph.design.views.prose.scope import Line
from ludograph.design.views.prose.statements import governed
from ludograph.design.views.prose.templates import walk_of
from ludograph.rules.track.schema import Effect, Hold, OrderTable

_NO_LANDING = "Ignore any rule for landing there, except that it may hold your pawn."


def order_lines(
    order: OrderTable, places: PlaceNames, condition: Callable[[object], Condition], steps: Callable[[str], list[Line]]
) -> list[Line]:
    """All but its `when` and `do`."""
    lines = [*_moves(order, places)]
    if order.lose_turns:  # this must be read before the pawn lands
        lines = [line._replace(text=f"{line.text} {_NO_LANDING}") for line in lines]
    if isinstance(order, Effect):
        lines += _of_a_square(order)
        lines += [_hold(order.hold, condition(order.hold.until), steps(order.hold.forfeit))] if order.hold else []
    return [*lines, *_turns(order)]


def _moves(order: OrderTable, places: PlaceNames) -> Iterator[Line]:
    if steps := order.move:
        yield Line(f"Move {walk_of(number_noun(steps))}.", short=f"ahead {steps}" if steps > 0 else f"back {-steps}")
    if order.to is not None:
        yield Line(f"Go straight to {places.in_sentence(order.to)}.", short=f"go to {places.short(order.to)}")
    if order.next is not None:
        which = "next" if order.nth == 1 else f"{ordinal(order.nth)} next"
        marks = series(_mark(key, value) for key, value in order.next.items())
        yield Line(f"Move forward to the {which} square {marks}.", short=_to_the_next(order.next, order.nth))


def _mark(key: str, value: object) -> str:
    if isinstance(value, bool):
        return f"{'that is' if value else 'that is expressly not'} marked {quoted(spoken(key))}"
    return f"whose {spoken(key)} is {quoted(value) if isinstance(value, str) else value}"


def _to_the_next(marks: Mapping[str, Any], nth: int) -> str:
    """A text such as a colour needs no key."""
    if [*marks] == ["label"] and nth == 1:
        return f"go on to {marks['label']}"
    words = (
        key if value is True else value if isinstance(value, str) else f"{key} {value}" for key, value in marks.items()
    )
    return f"go to the {'next' if nth == 1 else ordinal(nth)} {' '.join(words)}"


def _of_a_square(effect: Effect) -> Iterator[Line]:
    if effect.repeat:
        text = "Move by the same throw again (forwards, unless you walked here backwards)."
        yield Line(text, short="move as far again")
    if effect.draw is not None:
        deck = spoken(effect.draw) + ("" if effect.draw.endswith("deck") else " deck")
        yield Line(f"Draw a card from the {deck}, and do what it says.", short=f"draw {spoken(effect.draw)}")
    if effect.trap:
        text = "Your turn ends, and your pawn is trapped here until another pawn, of any player, lands here."
        yield Line(text, short="trapped until another pawn comes")


def _hold(hold: Hold, until: Condition, forfeit: list[Line]) -> Line:
    lines = [Line(f"Throw in each later turn. If {clause(until)}, you are free, and move by that throw.")]
    if hold.tries:
        failing = f"If your {ordinal(hold.tries)} try fails{' too' if hold.tries > 1 else ''}"
        lines.append(governed(failing, [*forfeit, Line("You are free all the same, and move by that throw.")]))
    if hold.again:
        lines.append(Line("A throw that passes the test also earns another, if it would in any other turn."))
    else:
        lines.append(Line("The throw that frees you does not earn another by what it shows."))
    short = f"held until {getattr(until, 'short', '') or clause(until)}"
    short += f", or for {hold.tries} {'tries' if hold.tries > 1 else 'try'}" if hold.tries else ""
    is_whole = not (forfeit or hold.again)
    return Line("Your turn ends, and your pawn is held here:", tuple(lines), short if is_whole else "")


def _turns(order: OrderTable) -> Iterator[Line]:
    if turns := order.lose_turns:
        missed = "turn" if turns == 1 else f"{turns} turns"
        short = "miss a turn" if turns == 1 else f"miss {turns} turns"
        yield Line(f"Your turn ends, and you miss your next {missed}.", short=short)
    if order.again:
        yield Line("Throw again.", short="throw again")
    if order.end_turn:
        yield Line("Your turn ends, with no more throws.", short="the turn ends")
