"""Where pawns went in a move, whom they met, and what holds them up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ludograph.boards.board import Board, Edge, Node
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.scene.naming import Line, Naming, line
from ludograph.rules.engine.telling.deeds import Walk
from ludograph.rules.engine.telling.sight import Sight
from ludograph.rules.game import Game
from ludograph.rules.track.meeting import CAPTURE, SHARE, SWAP


def pawn_lines(names: Naming, game: Game, old: Sight, new: Sight, walks: Sequence[Walk]) -> Iterator[Line]:
    """The walks are told as they went. Whatever they leave unexplained, a pawn was moved by a rule or a meeting."""
    where = {seat: Counter(places) for seat, places in old.pawns.items()}
    ends = {seat: Counter(places) for seat, places in new.pawns.items()}
    landings: dict[Node, Walk] = {}
    for walk in walks:
        own, end = where[walk.seat], walk.slide.target if walk.slide else walk.passed[-1]
        if not own[walk.origin]:  # a rule has stopped it on its way
            left = next(iter((own - ends[walk.seat]) or +own))
            yield _went(names, walk.seat, "moved", left, walk.origin)
            own.update({left: -1, walk.origin: 1})
        yield from _walked(
            names, game.board, walk, goes_on=walk.origin in landings and landings[walk.origin].seat == walk.seat
        )
        own[walk.origin] -= 1
        own[end] += 1
        landings[end] = walk
    for seat in where:  # the pawns of a player who is out have left the board
        steps = Counter(zip((where[seat] - ends[seat]).elements(), (ends[seat] - where[seat]).elements(), strict=False))
        for (source, target), count in steps.items():
            yield from _displaced(names, game, seat, source, target, count, landings.get(source))
    yield from _delays(names, old, new)


def _walked(names: Naming, board: Board, walk: Walk, *, goes_on: bool) -> Iterator[Line]:
    steps, lands = pairwise([walk.origin, *walk.passed]), walk.passed[-1]
    named = [edge for step in steps if (edge := _named_edges(board).get(step))]
    by = f" by {', '.join(str(edge.attributes['label']) for edge in named)}" if named else ""
    is_back = walk.is_backwards and board.index[lands] <= board.index[walk.origin]  # a bounce may still gain ground
    verb = "moved back" if is_back else "moved"
    start = ("went back" if is_back else "went on") if goes_on else f"{verb} from {names.place(walk.origin)}"
    text = f"{start} to {names.place(lands)}{by}" if lands != walk.origin else f"ended on {names.place(lands)} again"
    yield line(walk.seat, text, places=[walk.origin, lands], edges=[edge.serial for edge in named])
    if slide := walk.slide:
        verb = "climbed" if board.index[slide.target] > board.index[slide.source] else "slid back"
        verb = f"took {slide.attributes['label']}" if slide.attributes.get("label") else verb
        yield _went(names, walk.seat, verb, slide.source, slide.target) | {"edges": [slide.serial]}


def _displaced(
    names: Naming, game: Game, seat: int, source: Node, target: Node, count: int, met: Walk | None
) -> Iterator[Line]:
    """`met` is a walk that ended where these pawns stood."""
    pawns = f"{count} pawns" if count > 1 else "a pawn"
    meeting = game.rulebook.state.squares[game.board.index[source] + 1].meet if met else SHARE
    if met and met.seat != seat and meeting in (CAPTURE, SWAP):
        verb = "captured" if meeting == CAPTURE else "swapped places with"
        yield line(met.seat, f"{verb} {pawns} on {names.place(source)}", places=[source])
        yield _went(names, seat, "went back" if meeting == CAPTURE else "went", source, target)
    else:
        verb = f"moved {pawns}" if count > 1 else "had to go" if met else "moved"
        yield _went(names, seat, verb, source, target)


def _delays(names: Naming, old: Sight, new: Sight) -> Iterator[Line]:
    for seat in new.waits:
        was, now = Counter(old.held[seat]), Counter(new.held[seat])
        for place in now - was:
            yield line(seat, f"got stuck on {names.place(place)}", places=[place])
        for place in was - now:
            if Counter(new.pawns[seat])[place] >= Counter(old.pawns[seat])[place]:  # or else it was seen to leave
                yield line(seat, f"got free on {names.place(place)}", places=[place])
        if (turns := new.waits[seat]) > old.waits[seat]:
            yield line(seat, f"must miss {turns} turns" if turns > 1 else "must miss a turn")


def _went(names: Naming, seat: int, verb: str, source: Node, target: Node) -> Line:
    return line(seat, f"{verb} from {names.place(source)} to {names.place(target)}", places=[source, target])


@Remembered
def _named_edges(board: Board) -> dict[tuple[Node, Node], Edge]:
    return {edge[:2]: edge for edge in board.edges if edge.kind == "track" and edge.attributes.get("label")}
