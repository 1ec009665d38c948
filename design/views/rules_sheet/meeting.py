"""What happens when pawns on a track come to the same square."""

from collections.abc import Iterator

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import capital
from ludograph.design.views.rules_sheet.reading import TrackReading
from ludograph.design.views.rules_sheet.wording import by_seat, grouped, joined
from ludograph.rules.track.trails import Walker

_LEADS = {"capture": "Capture.", "swap": "Swap.", "block": "Blocking.", "undo": "Blocking."}


def meeting(game: TrackReading) -> Iterator[Step]:
    kinds = grouped(game.meetings.items())
    usual = game.rules.meet if game.rules.meet in kinds else "share"
    if usual != "share":
        text = joined(f"{_if_met(game, usual)}, {_outcome(game, usual)}", _at_the_ends(game))
        yield Step(text, lead=_LEADS.get(usual, "Giving way."))
    elif game.most_players > 1 and not _has_barriers(game):
        but = ", except as follows" if {*kinds} - {"share"} else ""
        yield Step(f"Different players' pawns may share a square, and do nothing to each other{but}.", lead="Sharing.")
    for kind, nodes in kinds.items():
        if kind == "share" and usual != "share":
            yield Step(f"On {game.squares(nodes)}, different players' pawns stand together.", lead="Safe squares.")
        elif kind != usual:
            yield Step(f"{_if_met(game, kind)} here, {_outcome(game, kind)}", lead=f"{capital(game.squares(nodes))}.")
    yield from _capacity(game)
    if _has_barriers(game):
        text = joined(
            f"Where another player has {counted(game.rules.barrier, 'pawn')} or more on one square, you can neither",
            "land on it nor pass it, so such a move cannot be made. Your own start and home are never barred.",
            "share" in kinds and usual != "share" and "A safe square can be barred.",
            usual == "share" and "Otherwise pawns share squares.",
        )
        yield Step(text, lead="Barriers.")


def _if_met(game: TrackReading, kind: str) -> str:
    after = ", after any slide," if game.slides else ""
    return f"If your move {'would end' if kind == 'block' else 'ends'}{after} on another player's pawn"


def _has_barriers(game: TrackReading) -> bool:
    return game.most_players > 1 and 0 < (game.rules.barrier or 0) <= game.rules.pawns


def _at_the_ends(game: TrackReading) -> str:
    ends = [] if len({*game.starts}) > 1 or game.starts[0] in game.meetings else ["the start"]
    ends += ["the goal"] if game.goals and len(game.views) == 1 else []
    if len(game.views) > 1:
        return "Pawns share starts and goals freely."
    return f"Pawns share {' and '.join(ends)} freely." if ends else ""


def _outcome(game: TrackReading, kind: str) -> str:
    """It ends the sentence that says that the pawns have met."""
    has_more = game.slides or game.effects
    skipped = [*(["slide"] if game.slides else []), *(["rule of a square"] if game.has_square_rules else [])]
    moved = joined(
        (game.most_players > 2 or game.rules.pawns > 1) and "So do any others there that are not yours.",
        skipped and f"No {' or '.join(skipped)} applies to a pawn that is moved in this way.",
        game.holds_pawns and "It is no longer held.",
    )
    if kind == "capture":
        again = game.rules.capture_again and f"A capture earns you another {game.throw}."
        return joined("that pawn goes back to its start.", moved, again)
    if kind == "swap":
        otherwise = ", or to its start if that is not on its path" if len(game.views) > 1 else ""
        return joined(f"that pawn goes to where yours stood {_before(game)}{otherwise}.", moved)
    if kind == "block":
        stays = game.has_ordered_moves and "If a square or card would send yours there, it stays where it has landed."
        return joined("you cannot make that move.", not _has_barriers(game) and "You may pass over the pawn.", stays)
    if kind == "undo":
        return joined(
            f"the whole {game.throw} is undone: all pawns, counters and missed turns are as they were before it.",
            has_more and "Only the square where it comes to rest at last counts, after all slides and landing rules.",
            game.file.decks and "Cards that were drawn stay drawn.",
            game.rules.again is not None and f"A {game.throw} that earns another by itself still does.",
            game.file.actions and "An action that moves a pawn is undone in the same way, with its cost.",
        )
    return _giving_way(game, backwards=kind == "back")


def _giving_way(game: TrackReading, *, backwards: bool) -> str:
    has_rules = game.slides or game.has_square_rules or not {"when", "do"}.isdisjoint(game.board.edge_keys)
    return joined(
        f"yours goes {'back' if backwards else 'on'} to the first square that has no other player's pawn,",
        "or that pawns may share.",
        _is_limited(game) and "It must also have room for yours.",
        *_turnings(game, backwards=backwards),
        f"If it finds no such square, it returns to where it stood {_before(game)}.",
        game.effects and "It does not land, either where it met the pawn or where it stops.",
        has_rules and f"As it goes, ignore {'slides, and ' if game.slides else ''}what squares and ways need or do.",
    )


def _turnings(game: TrackReading, *, backwards: bool) -> Iterator[str]:
    """Where a pawn that gives way goes, wherever that is not plain. It takes the engine's first way."""
    walkers = [Walker(view, game.rules.finish, game.rules.forks) for view in game.views]
    ways = [walker.behind if backwards else walker.ahead for walker in walkers]
    one_way = {edge.target for edge in game.tracks if backwards and not edge.attributes.get("back", True)}
    for node in game.board.nodes:
        if node in game.meetings and (node in one_way or any(own[node][1:] for own in ways)):
            onward = [f"to {game.places([own[node][0].target])}" if own[node] else "no further" for own in ways]
            yield f"From {game.squares([node])} it goes {by_seat(onward)}."


def _before(game: TrackReading) -> str:
    causes = [game.throw] if game.roll.outcomes else []
    causes += ["action"] if game.file.actions else []
    first = " first" if game.has_ordered_moves else ""  # not before the last leg
    return f"before the {' or '.join(causes)}{first} moved it"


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
        most = ("; but " if usual else "; and ").join(limits)
        text = f"You may have {most}. A move that would end with more there cannot be made."
        yield Step(text, lead="Your own pawns.")
    else:
        yield Step("Any number of them may share a square.", lead="Your own pawns.")
