"""What a move did, in the game's own words, as a person at the table would tell it.

A line is `{"seat", "text"}` with, where they apply, `dice` (their faces), `card` (its number in the contents' `cards`),
`places` (names) and `edges` (ids). The text goes on from the name of the seat, in words that also fit "You". That of
seat 0 stands by itself.

All comes from the viewer's sights of the two positions and from the deed as they saw it, so no line can hold a secret.
"""

from collections.abc import Iterator, Sequence

from ludograph.boards.board import Node
from ludograph.boards.support.errors import listing
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.scene.dice import faces_of
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.design.views.scene.naming import Line, Naming, line, naming_of
from ludograph.design.views.scene.story_cards import CardStory
from ludograph.design.views.scene.story_counters import CounterStory
from ludograph.design.views.scene.story_map import bridge_lines, merge_lines, piece_lines
from ludograph.design.views.scene.story_pawns import pawn_lines
from ludograph.rules.engine.narrator import Viewer, Way
from ludograph.rules.engine.position import Move, Position
from ludograph.rules.engine.telling.deeds import Choice, Deal, Pass, Pick, Throw, deed_between, picks_of, walks_between
from ludograph.rules.engine.telling.sight import Sight, sight_of
from ludograph.rules.map.game import MapGame


def told(before: Position | None, position: Position, viewer: Viewer = None) -> list[Line]:
    """If `before` is not the position just before, the lines say only what differs."""
    if before is None:
        return [*_ending(position)]
    game = position.game
    names, old, new = naming_of(game), sight_of(before, viewer), sight_of(position, viewer)
    deed, walks = deed_between(before, position, viewer), walks_between(before, position)
    seat, cards = deed.seat if deed else before.seat, CardStory(names, game.narrator.backs, old.zones, new.zones)
    is_own_action = isinstance(deed, Choice) and (deed.action != "move" or "move" in game.file.actions)
    effects = [
        *cards.moved(deed, seat, viewer),
        *pawn_lines(names, game, old, new, walks),
        *merge_lines(names, old, new),
        *piece_lines(names, old, new, seat),
        *bridge_lines(names, old, new),
        *CounterStory(names, game, old, new).lines(seat, is_willing=is_own_action, has_thrown=isinstance(deed, Throw)),
        *_of_players(old, new),
    ]
    match deed:
        case Deal():
            head = [cards.dealt(deed)]
        case Throw():
            head = [*_thrown(deed, before, position)]
        case Pass():
            head = [line(seat, _passed(deed, has_thrown=old.roll is not None and bool(game.rulebook.state.squares)))]
        case Choice(action="move") if not is_own_action:  # the walk says it, unless a rule on the way has paused
            head = [] if walks else [line(seat, "set out")]
        case Choice():
            head, effects = [], _chosen(names, deed, effects)
        case _:
            head = []
    lines = [*head, *effects, *_ending(position)]
    for each in lines if isinstance(game, MapGame) else ():  # the engine has its own numbers for bridges
        each |= {"edges": [*map(plan_of(game).bridge_id, each["edges"])]} if "edges" in each else {}
    return lines


def move_text(position: Position, move: Move) -> str:
    """One of its moves, for a button. No two of them get the same text."""
    names = naming_of(position.game)
    if move.chance is not None:
        return str(move)
    picks = [*picks_of(position, move.code)]
    said = [_with_label(names, pick, move.action) for pick in picks]
    if isinstance(way := move.chosen.get("pawn"), tuple) and not said:
        said = [" \u2192 ".join(map(names.place, way))]
    # Only a bridge that was built in play has no mark to tell it from those beside it.
    are_marked = all(names.is_marked(pick.value.number) for pick in picks if isinstance(pick.value, Way))
    keys = ("way", "from") if are_marked else ("way", "pick", "from")
    unsaid = move.chosen.keys() - {pick.label for pick in picks}  # a file may call its own choice "way"
    apart = [str(move.chosen[key]) for key in keys if key in unsaid]
    text = f"{_action(move.action)} {', '.join(said)}".strip()
    return f"{text} ({', '.join(apart)})" if apart else text


def _action(name: str) -> str:
    return spoken(name).replace("-", " ")


def _with_label(names: Naming, pick: Pick, action: str) -> str:
    """A bare number says what it is of, unless the move's own name or a letter is all that it has."""
    is_bare = isinstance(pick.value, int) and pick.type in ("number", "condition")
    return (
        f"{spoken(pick.label)} {names.pick(pick)}"
        if is_bare and len(pick.label) > 1 and pick.label != action
        else names.pick(pick)
    )


def _thrown(throw: Throw, before: Position, position: Position) -> Iterator[Line]:
    if throw.face is None:
        yield line(throw.seat, "threw in secret")
        return
    faces = faces_of(throw.dice, throw.face, before.turns)
    total = "" if faces in ([throw.face.roll], [throw.face.card]) else f", making {throw.face.roll}"
    if total and sum(map(int, faces)) != throw.face.roll:  # they are not simply added
        total += f" as {throw.dice.written}"
    yield line(throw.seat, f"threw {listing(faces)}{total}", dice=faces)
    if throw.is_roll and position.game.rulebook.state.busting and sight_of(position, 0).roll is None:
        yield line(throw.seat, "went bust")


def _passed(deed: Pass, *, has_thrown: bool) -> str:
    if deed.declined:
        return "passed on " + listing(f"\u201c{_action(each)}\u201d" for each in deed.declined)
    return "sat out the turn" if deed.sits_out else "could not move" if has_thrown else "passed"


def _chosen(names: Naming, choice: Choice, effects: list[Line]) -> list[Line]:
    """The effects, with as much of the choice as they leave unsaid."""
    seat, own = choice.seat, [each for each in effects if each["seat"] == choice.seat]
    if choice.action is None:
        return effects if own else [line(seat, "chose in secret"), *effects]
    action = _action(choice.action)
    if choice.picks is None:
        return [line(seat, f"chose {action}{'' if own else ' in secret'}"), *effects]
    left = [pick for pick in choice.picks if not any(_tells(names, each, pick) for each in own)]
    if own and not left:
        main = next((each for each in own if any(_tells(names, each, pick) for pick in choice.picks)), own[0])
        first = main if _is_past_of(action, own) else main | {"text": f"chose {action}, and {main['text']}"}
        return [first, *(each for each in effects if each is not main)]
    said = ", ".join(_with_label(names, pick, choice.action) for pick in left)
    places = [place for pick in left if (place := _place_of(names, pick)) is not None]
    edges = [pick.value.number for pick in left if isinstance(pick.value, Way)]
    return [line(seat, f"chose {action}{f': {said}' if said else ''}", places=places, edges=edges), *effects]


def _place_of(names: Naming, pick: Pick) -> Node | None:
    if pick.type == "slot" and pick.value is not None:
        return names.slots[pick.value][0]
    return pick.value if pick.type in ("site", "square") else None


def _tells(names: Naming, told: Line, pick: Pick) -> bool:
    if pick.type == "card" and pick.value:
        return "card" in told and (pick.value[1] is None or told["card"] == names.card_numbers[pick.value])
    if isinstance(pick.value, Way):
        return pick.value.number in told.get("edges", ()) or [*map(str, pick.value[:2])] == told.get("places")
    if pick.type == "player":
        return bool(pick.value == told["seat"])
    return (place := _place_of(names, pick)) is not None and str(place) in told.get("places", ())


def _is_past_of(action: str, lines: Sequence[Line]) -> bool:
    """Whether one of them starts with the action's own verb, as "placed a piece" does."""
    verbs = (each["text"].split()[0] for each in lines)
    return any(verb in (f"{action}d", f"{action}ed") or (action, verb) == ("take", "took") for verb in verbs)


def _of_players(old: Sight, new: Sight) -> Iterator[Line]:
    for seat in new.out:
        if seat not in old.out:
            yield line(seat, "dropped out")
    if new.phase != old.phase:
        yield line(0, f"A new phase begins: {new.phase}")


def _ending(position: Position) -> Iterator[Line]:
    if not position.over:
        return
    winners, is_team = position.winners, position.game.file.rules.cooperative
    verdict = ". Nobody wins" if not winners else ". The team wins" if is_team else ""
    yield line(0, f"The game is over ({position.ending}){verdict}")
    for seat in winners if not is_team else ():
        yield line(seat, "shared the win" if len(winners) > 1 else "won")
