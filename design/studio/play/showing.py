"""All that the page is told of a game on the table. Whatever could hold a secret is made here, for one viewer."""

from collections import Counter
from typing import Any, NamedTuple

from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.play import pointing
from ludograph.design.studio.play.playthrough import by_text
from ludograph.design.studio.play.screen import ONLOOKER
from ludograph.design.studio.play.sitting import Sitting, Waits
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.contents import Contents, contents
from ludograph.design.views.scene.counters import plain_row
from ludograph.design.views.scene.story import told
from ludograph.rules.engine.position import Move, Position, is_setting_up, reading
from ludograph.rules.engine.telling.sight import sight_of
from ludograph.rules.game import Game
from ludograph.rules.schema import agent_name

_NAMING_PLACES = ("site", "sites", "square", "squares", "bridge")


class Replay(NamedTuple):
    step: int
    shows_all: bool


def table(sitting: Sitting, replay: Replay | None) -> dict[str, Any]:
    played, waits = sitting.played, sitting.waits
    count = replay.step if replay else len(played.steps)
    viewer = None if replay and replay.shows_all else sitting.screen.viewer
    position, names = played.after(count), [seat.name for seat in played.seats]
    shown: dict[str, Any] = {
        "moment": sitting.moment,
        "seats": [{"name": name, "agent": agent and agent_name(agent)} for name, agent in played.seats],
        "viewer": viewer,
        "waits": waits,
        "seat": position.seat,
        "during": _during(position),
        "round": position.turns // len(names) + 1,
        "step": count,
        "steps": len(played.steps),
        "replay": replay and {"showsAll": replay.shows_all},
        "mayShowAll": may_show_all(sitting),
        "end": None,
        "canUndo": sitting.can_undo,
        "fault": sitting.fault,
        "isAgentsFault": sitting.is_agents_fault,
        "contents": None,
        "log": [],
        "offer": None,
    }
    try:
        shown["contents"] = _contents(position, viewer)
        if position.over:
            shown["end"] = _end(position)
            shown["contents"] = _with_scores(shown["contents"], shown["end"]["scores"])
        shown["log"] = sitting.log.lines(viewer, count)
    except LudographError as error:  # such as a score that cannot be worked out
        return shown | {"waits": Waits.FAULT, "fault": sitting.fault or str(error)}
    if waits == Waits.CHOICE and not replay:
        shown["offer"] = _offer(position, names)
    if waits == Waits.THROW:
        shown["isDraw"] = str(position.moves[0]).startswith("card ")
    return shown


def board(game: Game) -> dict[str, Any]:
    """What stays the same throughout a game. `cardPlaces` has, by a card's number, the places that it names."""
    numbers = game.narrator.card_numbers
    places = {
        numbers[card.deck, card.name]: [str(each) for key in _NAMING_PLACES for each in _many(card.shown.get(key, []))]
        for card in game.rulebook.cards.printed
    }
    return {"name": game.name, "isCooperative": game.cooperative, "scene": _scene(game), "cardPlaces": places}


def hint(sitting: Sitting) -> dict[str, Any] | None:
    """It is forgotten with each change, so it is only ever for the person who must choose now."""
    if not (sitting.is_hinting or sitting.hint or sitting.hint_fault):
        return None
    shown: dict[str, Any] = {"isComing": sitting.is_hinting, "heading": "", "moves": [], "how": sitting.hint_fault}
    if found := sitting.hint:
        texts = {move.code: text for text, move in by_text(sitting.played.position).items()}
        moves = [{"text": texts[each.code], "figure": each.text, "mayBeBest": each.may_be_best} for each in found.moves]
        shown |= {"heading": found.heading, "doubt": found.doubt, "moves": moves}
        shown["how"] = sitting.hint_fault or found.sentence
    return shown


def preview(position: Position, move: Move) -> list[dict[str, Any]]:
    """What it would do before chance has a say. A referee's rules may read secrets, so where there are any, nothing."""
    if position.game.rulebook.has_secrets:
        return []
    try:
        return [*told(position, position.play(move), position.seat)]
    except LudographError:  # it is shown if the move is made
        return []


def may_show_all(sitting: Sitting) -> bool:
    played = sitting.played
    return played.position.over and bool(played.people) and played.game.rulebook.has_secrets


def _during(position: Position) -> int:
    """The seat whose turn it is, which may have asked another. The set-up is nobody's turn."""
    if is_setting_up(position):
        return 0
    with reading(position) as now:
        return int(now(position.game.rulebook.state).seat)


def _end(position: Position) -> dict[str, Any]:
    """The final scores are announced, even where they rest on secrets."""
    scores = [*position.scores.values()] if position.game.rulebook.scored else []
    return {"name": position.ending, "winners": position.winners, "scores": scores}


def _with_scores(found: Contents, scores: list[int]) -> Contents:
    """A seat's score is the first row of its panel."""
    panels = [*found["panels"]]
    for seat, score in enumerate(scores, 1):
        (title, _), *rest = panels[seat]["rows"]
        panels[seat] = panels[seat] | {"rows": [plain_row(title, score), *rest]}
    return found | {"panels": panels}


def _contents(position: Position, viewer: int | None) -> Contents:
    """A rival's cards lie face down even if all saw them taken, as at a table. Only a private look turns them up."""
    found, narrator = contents(position, viewer), position.game.narrator
    if viewer is None:
        return found
    own, public = sight_of(position, viewer).zones, sight_of(position, ONLOOKER).zones

    def laid(number: int, zone: dict[str, Any]) -> dict[str, Any]:
        if zone["seenBy"] is None or viewer in zone["seenBy"] or own[number] != public[number]:
            return zone
        backs = Counter[int]()
        for (deck, _), copies in own[number].cards.items():
            backs[narrator.card_numbers[narrator.backs[deck], None]] += copies
        return zone | {"cards": backs}

    common, *seats = found["panels"]
    seats = [seat | {"zones": {at: laid(at, zone) for at, zone in seat["zones"].items()}} for seat in seats]
    return found | {"panels": [common, *seats]}


def _offer(position: Position, names: list[str]) -> dict[str, Any]:
    book, taken = position.game.rulebook, {move.action for move in position.moves}
    others = [*dict.fromkeys(each.name for each in book.state.actions if not each.asked and each.name not in taken)]
    return pointing.offer(position, names) | {"others": others, "hasPreviews": not book.has_secrets}


def _scene(game: Game) -> dict[str, Any] | None:
    if not game.board.nodes:
        return None
    try:
        return board_scene(game)
    except LudographError:  # a saved game may have outlived its photo
        return board_scene(game.edit('set layout.picture=""'))


def _many(value: Any) -> list[Any]:
    return [*value] if isinstance(value, list | tuple) else [value]
