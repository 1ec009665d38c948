"""What the squares and edges of a track do. Those that do the same are told together."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import compress, pairwise
from typing import Any

from ludograph.boards.board import Edge, Node
from ludograph.boards.support.errors import LudographError
from ludograph.design.views.prose.blocks import Block, Step
from ludograph.design.views.prose.grammar import capital, series
from ludograph.design.views.rules_sheet.attributes import attribute_table
from ludograph.design.views.rules_sheet.reading import TrackReading
from ludograph.design.views.rules_sheet.wording import grouped, joined, own_words, rule, runs, value_named
from ludograph.rules.engine.words import squares as words
from ludograph.rules.track.moves import squares_with

_LONGEST_LEAD = 100  # letters in bold


def squares(game: TrackReading) -> Iterator[Block]:
    ruled = {node: rules for node in game.board.nodes if any(rules := _rules_of(game, node))}
    for nodes in grouped((node, repr(rules)) for node, rules in ruled.items()).values():
        text, passing, effect = ruled[nodes[0]]
        parts = [("On passing, or ending a walk here:", game.speaker.steps(passing))] if passing else []
        parts += [("On landing:", steps)] if effect and (steps := game.speaker.order(effect)) else []
        lead, text = f"{capital(game.squares(nodes))}.", own_words(text)
        if len(lead) > _LONGEST_LEAD:
            lead, text = f"These {len(nodes)} squares:", joined(f"{game.places(nodes)}.", text)
        if len(parts) == 1:
            yield rule(lead, joined(text, parts[0][0]), parts[0][1])
        elif parts or text:
            yield Step(text, [rule("", *part) for part in parts], lead)
    yield from _holding(game)
    yield from _edges(game)
    yield from _sought(game)
    if game.book:
        yield from attribute_table("Squares", game.board.nodes, game.game.lowered.columns, game.places, ["label"])


def _sought(game: TrackReading) -> Iterator[Step]:
    """The squares that pawns are sent on to, which a board in black and white may not tell apart."""
    kinds = {value_named(order.next): order.next for order in game.orders if order.next and [*order.next] != ["label"]}
    steps = []
    for name, wanted in kinds.items():
        with suppress(LudographError):  # a card that nothing draws may seek what no square has
            found = compress(game.board.nodes, squares_with(game.board, wanted))
            steps.append(Step(f"{game.places(found)}.", lead=f"{capital(name)}:"))
    if steps:
        yield Step("Where a pawn is sent on to the next square of a kind, these count:", steps, "Kinds of square.")


def _rules_of(game: TrackReading, node: Node) -> tuple[Any, Any, Mapping[str, Any] | None]:
    data = game.board.nodes[node]
    return data.get("text"), data.get("passing"), data.get("effect") if node in game.effects else None


def _holding(game: TrackReading) -> Iterator[Step]:
    """What the squares' own rules leave unsaid."""
    holds = [effect.hold for effect in game.effects.values() if effect.hold]
    has_traps, throw = any(effect.trap for effect in game.effects.values()), game.throw
    if not (holds or has_traps):
        return
    is_moved = any(each.moves for each in game.file.actions.values()) or game.uses(*words.ADVANCING, *words.SENDING)
    several, gives_way = game.rules.pawns > 1, not {"back", "skip"}.isdisjoint(game.meetings.values())
    held = "held" if holds else "trapped"
    has_tries, has_fines = (several and any(getattr(hold, key) for hold in holds) for key in ("tries", "forfeit"))
    text = joined(
        f"You still {'draw' if game.roll.deck else 'throw'} in your turns, as usual,",
        f"but no {throw} moves a {held} pawn until it is free.",
        game.rules.again is not None and _no_other_throw(game),
        holds and "A pawn that gets free stays free, even if it cannot make its move.",
        holds and several and f"You may use a freeing {throw} for another pawn, which leaves this one held.",
        has_tries and f"Each {throw} is a try for all your held pawns, whether you move by it or pass.",
        has_tries and "A last try that you use for another pawn does not count, and costs nothing.",
        has_fines and "If you pass, and several pawns would pay for a last try, only the rearmost pays and is freed.",
        several and (has_fines or game.rules.again is not None) and _rearmost(game),
        has_traps and gives_way and "A pawn that comes to a trap and must give way still frees the one that is in it.",
        is_moved and f"A rule other than the {throw} can move a {held} pawn, which frees it.",
    )
    yield Step(text, lead="Held pawns.")


def _no_other_throw(game: TrackReading) -> str:
    if game.rules.pawns == 1:
        return f"A {game.throw} that leaves it there earns no other."
    return f"If no pawn can move and your rearmost one stays held, the {game.throw} earns no other."


def _rearmost(game: TrackReading) -> str:
    """A pass goes by the pawn that comes first on the board, which need not be furthest from home."""
    if [edge[:2] for edge in game.tracks] == [*pairwise(game.board.nodes)]:
        return ""
    return f"Here the rearmost is the first in this order: {', '.join(runs(game.board.nodes))}."


def _edges(game: TrackReading) -> Iterator[Step]:
    def rules_of(edge: Edge) -> list[Any]:
        return [edge.attributes.get(key) for key in ("text", "when", "do")]

    ruled = [edge for edge in (*game.tracks, *game.slides) if any(each is not None for each in rules_of(edge))]
    for edges in grouped((edge, repr([edge.kind, *rules_of(edge)])) for edge in ruled).values():
        text, when, do = rules_of(edges[0])
        names = (joined(game.edge(e), (label := e.attributes.get("label")) and f"({label})") for e in edges)
        noun = "slide" if edges[0].kind == "slide" else "way"
        steps = game.speaker.steps(do, on="edge") if do else []
        said = joined(
            own_words(text),
            when is not None and f"Open only if {game.speaker.condition(when, on='edge')}.",
            steps and "On taking it:",
        )
        yield rule(f"The {noun}{'s' if edges[1:] else ''} {series(names)}.", said, steps)
