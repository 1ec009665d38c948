"""All that the page is told of a game on the table. Whatever could hold a secret is made here, for one viewer."""

from typing import Any, NamedTuple

from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.play import pointing
from ludograph.design.studio.play.playthrough import by_text
from ludograph.design.studio.play.sitting import Sitting, Waits
from ludograph.design.views.scene.contents import contents
from ludograph.design.views.scene.story import told
from ludograph.rules.engine.position import Move, Position
from ludograph.rules.schema import agent_name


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
        "round": position.turns // len(names) + 1,
        "step": count,
        "steps": len(played.steps),
        "replay": replay and {"showsAll": replay.shows_all, "mayShowAll": may_show_all(sitting)},
        "end": {"name": position.ending, "winners": position.winners} if position.over else None,
        "canUndo": sitting.can_undo,
        "fault": sitting.fault,
        "isAgentsFault": sitting.is_agents_fault,
        "contents": None,
        "log": [],
        "offer": None,
    }
    try:
        shown["contents"] = contents(position, viewer, before=played.after(count - 1) if count else None)
        shown["log"] = sitting.log.lines(viewer, count)
    except LudographError as error:  # such as a score that cannot be worked out
        return shown | {"waits": Waits.FAULT, "fault": sitting.fault or str(error)}
    if waits == Waits.CHOICE and not replay:
        shown["offer"] = _offer(position, names)
    if waits == Waits.THROW:
        shown["isDraw"] = str(position.moves[0]).startswith("card ")
    return shown


def hint(sitting: Sitting) -> dict[str, Any] | None:
    """It is forgotten with each change, so it is only ever for the person who must choose now."""
    if not (sitting.is_hinting or sitting.hint or sitting.hint_fault):
        return None
    shown: dict[str, Any] = {"isComing": sitting.is_hinting, "heading": "", "moves": [], "how": sitting.hint_fault}
    if found := sitting.hint:
        texts = {move.code: text for text, move in by_text(sitting.played.position).items()}
        moves = [{"text": texts[each.code], "figure": each.text, "mayBeBest": each.may_be_best} for each in found.moves]
        shown |= {"heading": found.heading, "moves": moves, "how": sitting.hint_fault or found.sentence}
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


def _offer(position: Position, names: list[str]) -> dict[str, Any]:
    book, taken = position.game.rulebook, {move.action for move in position.moves}
    others = [name for name in book.actions if name not in taken]
    return pointing.offer(position, names) | {"others": others, "hasPreviews": not book.has_secrets}
