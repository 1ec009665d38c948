"""What happens when pawns on a track come to the same square."""

from collections.abc import Iterator

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import capital
from ludograph.design.views.rules_sheet.reading import TrackReading
from ludograph.design.views.rules_sheet.wording import grouped, joined

_LEADS = {"capture": "Capture.", "swap": "Swap.", "block": "Blocking.", "undo": "Blocking."}


def meeting(game: TrackReading) -> Iterator[Step]:
    kinds = grouped(game.meetings.items())
    usual = game.rules.meet if game.rules.meet in kinds else "share"
    after = ", after any slide," if game.slides else ""
    if usual != "share":
        text = joined(f"If your move ends{after} on another player's pawn, {_outcome(game, usual)}", _at_the_ends(game))
        yield Step(text, lead=_LEADS.get(usual, "Giving way."))
    elif game.most_players > 1 and not _has_barriers(game):
        but = ", except as follows" if {*kinds} - {"share"} else ""
        yield Step(f"Different players' pawns may share a square, and do nothing to each other{but}.", lead="Sharing.")
    for kind, nodes in kinds.items():
        if kind == "share" and usual != "share":
            yield Step(f"On {game.squares(nodes)}, different players' pawns stand together.", lead="Safe squares.")
        elif kind != usual:
            text = f"If your move ends{after} on another player's pawn here, {_outcome(game, kind)}"
            yield Step(text, lead=f"{capital(game.squares(nodes))}.")
    yield from _capacity(game)
    if _has_barriers(game):
        text = joined(
            f"Where another player has {counted(game.rules.barrier, 'pawn')} or more on one square, you can neither",
            "land on it nor pass it, so such a move cannot be made. Your own start and home are never barred.",
            "share" in kinds and usual != "share" and "A safe square can be barred.",
            usual == "share" and "Otherwise pawns share squares.",
        )
        yield Step(text, lead="Barriers.")


def _has_barriers(game: TrackReading) -> bool:
    return game.most_players > 1 and 0 < (game.rules.barrier or 0) <= game.rules.pawns


def _at_the_ends(game: TrackReading) -> str:
    ends = [] if len({*game.starts}) > 1 or game.starts[0] in game.meetings else ["the start"]
    ends += ["the goal"] if game.goals and len(game.views) == 1 else []
    if len(game.views) > 1:
        return "Pawns never meet on a start or a goal."
    return f"Pawns share {' and '.join(ends)} freely." if ends else ""


def _outcome(game: TrackReading, kind: str) -> str:
    """It ends the sentence that says that the pawns have met."""
    has_more = game.slides or game.effects
    skipped = [*(["slide"] if game.slides else []), *(["rule of a square"] if game.has_square_rules else [])]
    moved = joined(
        skipped and f"No {' or '.join(skipped)} applies to a pawn that is moved in this way.",
        game.holds_pawns and kind in ("capture", "swap") and "It is no longer held.",
    )
    rivals = "all such pawns there go"
    if kind == "capture":
        again = game.rules.capture_again and f"A capture earns you another {game.throw}."
        return joined(f"{rivals} back to their start.", moved, again)
    if kind == "swap":
        otherwise = ", or to their start if that is not on their path" if len(game.views) > 1 else ""
        return joined(f"{rivals} to where yours stood {_before(game)}{otherwise}.", moved)
    if kind == "block":
        stays = (
            game.has_ordered_moves and "If a square or card would send a pawn on to it, it stays where it has landed."
        )
        return joined("you cannot make that move.", not _has_barriers(game) and "You may pass over the pawn.", stays)
    if kind == "undo":
        return joined(
            f"the whole {game.throw} is undone: all pawns, counters and missed turns are as they were before it.",
            has_more and "Only the square where it comes to rest at last counts, after all slides and landing rules.",
            game.file.decks and "Cards that were drawn stay drawn.",
            game.rules.again is not None and f"A {game.throw} that earns another by itself still does.",
            game.file.actions and "An action that moves a pawn is undone in the same way, with its cost.",
        )
    has_forks = len(game.tracks) > len({edge.target if kind == "back" else edge.source for edge in game.tracks})
    return joined(
        f"yours goes {'back' if kind == 'back' else 'on'} to the first square that is free.",
        "A square is free if no other player's pawn is on it, or if pawns share it.",
        _is_limited(game) and "It must also have room for yours.",
        has_forks and len(game.views) == 1 and "At a fork, keep to the way that is listed first under Moving.",
        f"If there is none, it returns to where it stood {_before(game)}.",
        moved,
    )


def _before(game: TrackReading) -> str:
    causes = [game.throw] if game.roll.outcomes else []
    causes += ["action"] if game.file.actions else []
    return f"before the {' or '.join(causes)} moved it"


def _is_limited(game: TrackReading) -> bool:
    return game.rules.pawns > 1 and (game.rules.capacity is not None or "capacity" in game.board.node_keys)


def _capacity(game: TrackReading) -> Iterator[Step]:
    if game.rules.pawns == 1:
        return
    usual = game.rules.capacity
    own = grouped((node, game.meeting_on(node).capacity) for node in game.board.nodes_with("capacity"))
    limits = [f"at most {usual} of your pawns on one square, other than a start or a goal"] if usual else []
    limits += [
        f"at most {most} on {'each of ' if nodes[1:] else ''}{game.squares(nodes)}" for most, nodes in own.items()
    ]
    if limits:
        text = f"You may have {'; and '.join(limits)}. A move that would end with more there cannot be made."
        yield Step(text, lead="Your own pawns.")
    else:
        yield Step("Any number of them may share a square.", lead="Your own pawns.")
