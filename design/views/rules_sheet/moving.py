"""How a pawn moves on a track."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ludograph.boards.board import Board, Edge, Node
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import quoted, seats_named, series
from ludograph.design.views.rules_sheet.reading import TrackReading, squares_on
from ludograph.design.views.rules_sheet.wording import by_seat, grouped, joined, one_of, runs
from ludograph.rules.chance import whole_weights
from ludograph.rules.engine.words import squares
from ludograph.rules.rewrites import weight

_STAYING = "A pawn that does not move does not land."
_OUT_OF_TURN = (
    f"If it is another player's pawn, they make the move, and {quoted('you')} in all that follows from it means them. "
    "Out of turn, that earns nobody a throw, and ends nobody's turn."
)
_FINISHES = {
    "exact": "A pawn must reach the goal by exact count: a move that would take it further is not made.",
    "bounce": "A pawn must end its move on the goal. With steps left over, it turns round there and walks them back.",
    "pass": "A pawn that reaches the goal stops there, even with steps left over.",
}


def ways(game: TrackReading) -> Iterator[Step]:
    """The order of the squares, as stretches that are each walked from first to last."""
    routes = [[" \u2192 ".join(runs(stretch)) for stretch in _stretches(view)] for view in game.views]
    if game.file.board.paths:
        steps = [Step("; also ".join(own) + ".", lead=f"Seat {seat}:") for seat, own in enumerate(routes, 1)]
        least, most = game.rules.for_players or (0, 0)
        other = least < most and "The paths depend on the number of players, so print the kit again for another number."
        yield Step(joined("Each player walks a path of their own.", other), steps, "Paths.")
    else:
        main, *others = routes[0] or ["nowhere"]
        also = others and f"Other ways, on which each arrow is one step: {'; '.join(others)}."
        is_loop = any(edge.target == game.starts[0] for edge in game.tracks) and not game.goals
        yield Step(joined(f"runs {'in a loop: ' if is_loop else 'from '}{main}.", also), lead="The track")
    is_one_line = routes[0][:1] == [" \u2192 ".join(runs(game.board.nodes))]
    if not is_one_line and (game.heeds_order_of("square") or game.uses(squares.order_of)):
        yield Step(f"Where a rule needs it, it is {', '.join(runs(game.board.nodes))}.", lead="Order of the squares.")
    if any(data.get("layer") for data in game.board.nodes.values()):
        text = joined(
            "A number after a colon is a square's layer. A square with none is in layer 0.",
            any(order.to is not None for order in game.orders)
            and f"But {quoted('go straight to')} a square with none means the one in the layer where the pawn is.",
        )
        yield Step(text, lead="Layers.")
    if unused := [edge for edge in game.board.edges if edge.kind == "bridge" or not weight(edge)]:
        yield Step(f"Pawns never take {series(map(game.edge, unused))}.", lead="Unused ways.")


def _stretches(board: Board) -> Iterator[list[Node]]:
    ahead: defaultdict[Node, list[Node]] = defaultdict(list)
    for edge in reversed(board.edges_of_kind("track")):
        if weight(edge):
            ahead[edge.source].append(edge.target)
    walked: set[Node] = set()
    for first in (*board.nodes_of_kind("start"), *board.nodes):
        while ahead[first]:
            stretch = [first]
            while ahead[stretch[-1]] and (len(stretch) == 1 or stretch[-1] not in walked):
                walked.add(stretch[-1])
                stretch.append(ahead[stretch[-1]].pop())
            walked.add(stretch[-1])
            yield stretch


def entering(game: TrackReading) -> Iterator[Step]:
    if game.rules.enter is not None:
        far = "just one step" if game.rules.enter_by == "step" else f"by that whole {game.throw}"
        text = joined(
            f"A {game.throw} moves a pawn that is on its start only if {game.speaker.condition(game.rules.enter)}.",
            f"It then moves {far}.",
            game.roll.deck and "A card that is not played in full in this way does nothing else.",
            game.has_ordered_moves and "Other rules can move a pawn from its start.",
        )
        yield Step(text, lead="Entering.")


def finishing(game: TrackReading) -> Iterator[Step]:
    if game.goals:
        seeks = any(order.next is not None for order in game.orders)
        also = "That holds too if the goal comes before a square that it is sent on to." if seeks else ""
        rests = (game.rules.pawns > 1 or game.rules.cooperative) and "One that rests on its goal walks no more."
        yield Step(joined(_FINISHES[game.rules.finish], also, rests), lead="Finishing.")


def forks(game: TrackReading) -> Iterator[Step]:
    found = {fork: None for view in game.views for fork in _forks(view)}
    if not found:
        return
    if game.rules.forks == "choose":
        where = game.squares(dict.fromkeys(source for source, _ in found))
        text = (
            f"The track forks at {where}. Whether you set out from a fork or pass it, you choose your way. "
            "You may not choose one on which the move cannot be made."
        )
        yield Step(text, lead="Forks.")
        return
    steps = [Step(f"From {game.squares([source])}: {_odds(game, options)}.") for source, options in found]
    text = joined(
        "Whether a pawn sets out from a fork or passes it, draw lots for its way.",
        game.rules.pawns > 1 and "Choose the pawn first.",
        "Draw all the lots of a move before you walk.",
        _has(game.tracks, "when") and "If they lead onto a closed way, draw them all again.",
        "If the pawn cannot make its move by the way that was drawn, it stays where it is.",
    )
    yield Step(text, steps, "Forks.")


def _forks(board: Board) -> Iterator[tuple[Node, tuple[tuple[Node, object], ...]]]:
    leaving = grouped((edge, edge.source) for edge in board.edges_of_kind("track") if weight(edge))
    for source, edges in leaving.items():
        if len(edges) > 1 and board.nodes[source]["kind"] != "goal":
            yield source, tuple((edge.target, weight(edge)) for edge in edges)


def _odds(game: TrackReading, options: Sequence[tuple[Node, object]]) -> str:
    shares = whole_weights([share for _, share in options])  # type: ignore[misc]
    if len({*shares}) == 1:
        return f"to {one_of(game.places([target]) for target, _ in options)}, with equal chances"
    pairs = zip(options, shares, strict=True)
    return one_of(f"to {game.places([target])} ({share} in {sum(shares)})" for (target, _), share in pairs)


def slides(game: TrackReading) -> Iterator[Step]:
    if not game.slides:
        return
    leaving = grouped((slide, (slide.source, slide.attributes.get("paths"))) for slide in game.slides)
    plain = [own[0] for (_, paths), own in leaving.items() if len(own) == 1 and not paths]
    steps = [Step(", ".join(map(game.edge, plain)) + ".")] if plain else []
    for (source, paths), own in leaving.items():
        seats = [seat for seat, path in enumerate(game.paths, 1) if not paths or path in paths]
        if seats and (len(own) > 1 or paths):
            whose = f", for {seats_named(seats)} only" if paths else ""
            lots = f"draw lots, {_odds(game, [(slide.target, weight(slide)) for slide in own])}"
            steps.append(Step(f"From {game.squares([source])}{whose}: {lots if own[1:] else game.edge(own[0])}."))
    onward = "goes on by that one too" if game.rules.chain_slides else "does not take that one"
    text = joined(
        "A pawn that ends a move where a slide starts must go to its other end.",
        game.chained and f"If another starts there, it {onward}.",
        game.chained and game.rules.chain_slides and game.meetings and "It meets other pawns at the end of each.",
        _has(game.slides, "when") and "A slide that is closed does not count.",
        "passing" in game.board.node_keys and "A pawn that slides passes no square, not even the one at the end.",
    )
    yield Step(text, steps, "Slides.")


def fine_print(game: TrackReading) -> Iterator[Step]:
    yield from _dead_ends(game)
    yield from _backwards(game)
    if _has([*game.tracks, *game.slides], "when"):
        text = joined(
            "What is open is settled as the move begins, before anything that is gained or paid during it.",
            _has(game.tracks, "when") and "No pawn can walk along a closed way.",
        )
        yield Step(text, lead="Closed ways.")
    yield from _order_of_a_move(game)
    yield from _ordered_moves(game)
    yield from _counting_steps(game)


def _dead_ends(game: TrackReading) -> Iterator[Step]:
    ends: dict[Node, None] = {}
    for view in game.views:
        tracks = [edge for edge in view.edges_of_kind("track") if weight(edge)]
        stops = {edge.source for edge in tracks} | {*view.nodes_of_kind("goal")}
        ends |= dict.fromkeys(edge.target for edge in view.edges if edge.kind != "bridge" and edge.target not in stops)
    if ends:
        yield Step(
            f"No way leads on from {game.squares(ends)}. A move that would go further is not made.", lead="Dead ends."
        )


def _backwards(game: TrackReading) -> Iterator[Step]:
    if not (game.walks_backwards or (game.goals and game.rules.finish == "bounce")):
        return
    one_way = [edge for edge in game.tracks if not edge.attributes.get("back", True)]
    behind = [
        grouped((edge, edge.target) for edge in view.edges_of_kind("track") if weight(edge) and edge not in one_way)
        for view in game.views
    ]
    walking = [squares_on(view) - {start} for view, start in zip(game.views, game.starts, strict=True)]
    joins = any(len(edges) > 1 for own in behind for edges in own.values())
    stuck = [
        node
        for node in game.board.nodes
        if any(node in walked and node not in own for walked, own in zip(walking, behind, strict=True))
    ]
    has_wall = game.goals or game.starts[0] not in behind[0]
    at_joins = "you choose the way" if game.rules.forks == "choose" else "draw lots, with equal chances for all ways"
    text = joined(
        "A pawn that walks backwards stops at the start." if has_wall else "A pawn may walk backwards past the start.",
        joins and f"Where ways have joined, {at_joins}.",
        one_way and f"It cannot walk back along {series(map(game.edge, one_way))}.",
        stuck and f"No way leads back from {game.squares(stuck)}, so a move that would go further is not made.",
        (_has_passing(game) or _has(game.tracks, "when"))
        and "Rules for passing a square or taking a way hold backwards too.",
    )
    yield Step(text, lead="Backwards.")


def _order_of_a_move(game: TrackReading) -> Iterator[Step]:
    of_ways, of_squares = _has(game.tracks, "do"), "passing" in game.board.node_keys
    walk = joined(
        "Walk, step by step.",
        of_ways and "Obey the rule of each way as you take it.",
        of_squares
        and "You pass each square that you step onto, the last one too, but not the one that you set out from.",
    )
    kinds = {*game.meetings.values()}
    unless = ", unless your pawn has given way" if kinds & {"back", "skip"} else ""
    stages = {
        walk: True,
        "Take any slide that starts where the walk has ended.": game.slides,
        "Meet any other player's pawn that is there, as told under Meeting.": kinds - {"share", "undo"},
        f"Land{unless}: obey the square's rule for landing. {_STAYING}": game.effects,
    }
    steps = [Step(stage) for stage, arises in stages.items() if arises]
    if steps[2:] or (steps[1:] and (of_ways or of_squares)):
        yield Step("has these parts, in this order:", steps, "A move")
    elif of_squares:
        yield Step(walk, lead="A move.")
    elif game.effects:
        yield Step(f"A pawn lands on the square where its move ends. {_STAYING}", lead="Landing.")


def _ordered_moves(game: TrackReading) -> Iterator[Step]:
    jumps = any(order.to is not None for order in game.orders) or game.uses(*squares.SENDING)
    by_rule = game.uses(*squares.ADVANCING, *squares.SENDING)
    paths = (path for path, _ in game.calls(*squares.ADVANCING, *squares.SENDING))
    diverts = any(path[:1] == ("board",) or "passing" in path for path in paths)
    if game.has_ordered_moves:
        follows = series(
            name
            for name, arises in {
                "slides": game.slides,
                "meeting": {*game.meetings.values()} - {"share"},
                "landing": game.effects,
            }.items()
            if arises
        )
        text = joined(
            "When another rule moves a pawn, that is a move like any other"
            + (f", and the rules for {follows} apply to it." if follows else "."),
            "If it cannot be made, the pawn stays where it is, and the rest of the rule still applies.",
            jumps and _has_passing(game) and "A pawn that goes straight to a square passes none, not even that one.",
            by_rule and "The move is finished, with all that follows from it, before the rule goes on.",
            by_rule and game.most_players > 1 and _moves_others(game) and _OUT_OF_TURN,
            diverts and "If a rule on the way moves the walking pawn, its first walk ends there.",
        )
        yield Step(text, lead="Other moves.")


def _moves_others(game: TrackReading) -> bool:
    """Whether a rule may move a pawn that is not yours."""
    assert game.book
    mine = [rule.me for rule in game.book.routines.rules]
    return any(call.arguments[-1] not in mine for _, call in game.calls(*squares.ADVANCING, *squares.SENDING))


def _counting_steps(game: TrackReading) -> Iterator[Step]:
    if not (game.book and game.uses(squares.to_go)):
        return
    if not game.goals:
        yield Step("With no goal, all pawns count as having no steps to go.", lead="Who is ahead.")
        return
    at_start = by_seat([str(seat.path[seat.start].to_go) for seat in game.book.state.seats[1:]])
    has_forks = any(any(_forks(view)) for view in game.views)
    text = joined(
        has_forks and f"Count by the shortest way{', open or closed' if _has(game.tracks, 'when') else ''}.",
        game.slides and "Leave slides out.",
        game.rules.enter is not None and f"A pawn that waits to enter counts as having this many: {at_start}.",
    )
    if text:
        yield Step(f"That goes by the steps that a pawn has to go to the goal. {text}", lead="Who is ahead.")


def _has_passing(game: TrackReading) -> bool:
    return "passing" in game.board.node_keys or _has(game.tracks, "do")


def _has(edges: Sequence[Edge], key: str) -> bool:
    return any(key in edge.attributes for edge in edges)
