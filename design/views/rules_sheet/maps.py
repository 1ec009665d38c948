"""A map's sites and bridges, and the pieces on them."""

from collections.abc import Iterator
from functools import partial

from ludograph.boards.board import Attributes, Node, as_node
from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Block, Step, as_written
from ludograph.design.views.prose.grammar import series, spoken
from ludograph.design.views.rules_sheet.attributes import attribute_table
from ludograph.design.views.rules_sheet.reading import MapReading
from ludograph.design.views.rules_sheet.wording import by_seat, grouped, joined, one_of, own_words
from ludograph.rules.engine.words import pieces as piece_words
from ludograph.rules.expressions import evaluate, whole
from ludograph.rules.map.directions import leaving, opposites
from ludograph.rules.map.pieces import kinds_of, supply_of


def pieces(game: MapReading) -> Iterator[Step]:
    written, kinds = game.file.pieces.supply, kinds_of(game.file.pieces)
    stacks = [slot for slot in game.game.lowered.parts.slots if slot.attributes.get("owner")]
    if written is not None:
        seats = range(1, min(game.most_players, len(written) if isinstance(written, list) else game.most_players) + 1)

        def supply(seat: int) -> str:
            counts = {kind: supply_of(written, seat, kind, game.game.parameters) for kind in kinds or [""]}
            return (
                series(counted(count, joined(spoken(kind), "piece")) for kind, count in counts.items() if count)
                or "none"
            )

        layers = f" for each of the {len(game.layers)} layers" if game.layers[1:] else ""
        yield Step(f"Each player takes a supply{layers}: {by_seat([*map(supply, seats)])}.", lead="Pieces.")
    elif game.uses(piece_words.place):
        yield Step("Each player has as many as they need.", lead="Pieces.")
    if placed := grouped((slot.name, stack) for slot in stacks if (stack := _stack(game, slot.attributes))):
        each = "each slot of " if game.layers[1:] else "each of "
        steps = [
            Step(f"{stack} on {each if own[1:] else ''}{_slots(game, own)}.") for stack, own in sorted(placed.items())
        ]
        yield Step(f"Put these out{'' if written is None else ', besides the supplies'}:", steps, "On the board.")
    owners = grouped((number, _owner(game, lane)) for number, lane in _first_lanes(game).items())
    if owned := [f"Seat {seat} owns {series(map(game.bridge, own))}." for seat, own in sorted(owners.items()) if seat]:
        yield Step(joined(*owned), lead="Bridges.")


def _has_pieces(game: MapReading) -> bool:
    is_placed = any(data.get("owner") for data in game.atlas.board.nodes.values())
    return is_placed or game.file.pieces.supply is not None or game.uses(piece_words.place)


def _stack(game: MapReading, data: Attributes) -> str:
    height = whole(data.get("height", 1), game.game.parameters)
    kind = joined(kinds_of(game.file.pieces) and spoken(data.get("piece", "")), "piece")
    return f"Seat {data['owner']}: {counted(height, kind)}" if height and _owner(game, data) else ""


def _owner(game: MapReading, data: Attributes) -> int:
    return game.book.lexicon.counters.seat(data.get("owner", 0))


def _first_lanes(game: MapReading) -> dict[int, Attributes]:
    return {number: next(iter(lanes.values())).attributes for number, lanes in enumerate(game.atlas.lanes)}


def _slots(game: MapReading, nodes: list[Node]) -> str:
    """A site stands for all its slots."""
    slots = (game.atlas.board.nodes[node] for node in nodes)
    by_site = grouped((game.layers[data["layer"]], data["site"]) for data in slots)
    parts = grouped((site, series(own) if len(own) < len(game.layers) else "") for site, own in by_site.items())
    return "; ".join(joined(game.places(sites), layers and f"({layers})") for layers, sites in parts.items())


def _lanes(game: MapReading, lanes: list[tuple[int, int]]) -> str:
    """A bridge stands for all its lanes."""
    by_bridge = grouped((game.layers[layer], number) for number, layer in lanes)
    return ", ".join(
        joined(game.bridge(number), len(own) < len(game.atlas.lanes[number]) and f"({series(own)})")
        for number, own in by_bridge.items()
    )


def board(game: MapReading) -> Iterator[Block]:
    atlas, lowered = game.atlas, game.game.lowered
    if not atlas.sites:
        return
    text = joined(
        f"It has {counted(len(atlas.sites), 'site')}: {_sites(game)}.",
        atlas.ends and f"The board shows its {counted(len(atlas.ends), 'bridge')}.",
        game.heeds_order_of("bridge") and f"Their order is {', '.join(map(game.bridge, range(len(atlas.ends))))}.",
        game.file.pieces.pawns and "Any number of pawns may share a site, unless a rule says otherwise.",
    )
    yield Step(text, lead="The map.")
    yield from _layers(game)
    if _has_pieces(game):
        text = joined(
            f"A {'slot' if game.layers[1:] else 'site'} holds a stack of one player's pieces, and belongs to that",
            "player. With no pieces it is empty, and has no owner.",
            game.file.pieces.pawns and "Pawns do not count as pieces.",
        )
        yield Step(text, lead="Stacks.")
    yield from _one_way(game)
    yield from _optional_sites(game)
    yield from _directions(game)
    slots = atlas.board.nodes
    lanes = {(n, layer): lane.attributes for n, own in enumerate(atlas.lanes) for layer, lane in own.items()}
    for holders, name, noun in ((slots, _slots, "Site"), (lanes, _lanes, "Bridge")):
        for own_text, own in grouped((key, own_words(data.get("text"))) for key, data in holders.items()).items():
            if own_text:
                yield Step(own_text, lead=f"{noun} {name(game, own)}.")
    is_lattice = all(f"{data.get('x')},{data.get('y')}" == data["site"] for data in slots.values())
    if is_lattice and lowered.slot_columns.in_rules & {"x", "y"}:
        yield Step("The two numbers in a site's name are its x and its y.", lead="Coordinates.")
    told = ["x", "y"] if is_lattice else []
    yield from attribute_table("Sites", slots, lowered.slot_columns, partial(_slots, game), told)
    yield from attribute_table("Bridges", lanes, lowered.lane_columns, partial(_lanes, game))


def _sites(game: MapReading) -> str:
    """In their order, which some rules heed."""
    sites, (columns, rows) = game.atlas.sites, game.file.board.grid or game.file.board.hexes or (0, 0)
    if sites == [f"{x},{y}" for y in range(rows) for x in range(columns)]:
        return f"{game.place(sites[0])} to {game.place(sites[-1])}, row by row"
    return game.places(sites)


def _layers(game: MapReading) -> Iterator[Step]:
    if len(game.layers) == 1:
        return
    lanes = ((n, series(game.layers[layer] for layer in own)) for n, own in enumerate(game.atlas.lanes))
    steps = [
        Step(f"Only in {layers}: {', '.join(map(game.bridge, numbers))}.")
        for layers, numbers in grouped(lanes).items()
        if layers != series(game.layers)
    ]
    missing = [(site, at) for site in game.atlas.sites for at in range(len(game.layers))]
    missing = [each for each in missing if each not in game.atlas.slots]
    steps += [Step(f"{game.place(site)} has no slot in {game.layers[at]}.") for site, at in missing]
    text = (
        f"There are {len(game.layers)}: {series(game.layers)}, which count from 0 in that order. A site has a slot in "
        "each layer. A bridge has a lane in each layer, between two such slots."
    )
    yield Step(text, steps, "Layers.")


def _one_way(game: MapReading) -> Iterator[Step]:
    named = []
    for number, lanes in enumerate(game.atlas.lanes):
        arrows = ((game.layers[at], game.bridge(number, lane)) for at, lane in lanes.items() if not lane.two_way)
        named += [joined(name, len(own) < len(lanes) and f"({series(own)})") for name, own in grouped(arrows).items()]
    if named:
        yield Step(f"These bridges can be crossed in one direction only: {', '.join(named)}.", lead="One way.")


def _optional_sites(game: MapReading) -> Iterator[Step]:
    conditions = {as_node(name): data["only_if"] for name, data in game.file.sites.items() if "only_if" in data}
    conditions |= {data["site"]: data["only_if"] for data in game.atlas.board.nodes_with("only_if").values()}
    for site, condition in conditions.items():
        here = "This board has it." if site in game.atlas.sites else "This board leaves it out."
        text = f"is used, with its bridges, {_only_if(game, condition)}. {here}"
        yield Step(text, lead=f"Site {game.place(site) if site in game.atlas.sites else site}")


def _only_if(game: MapReading, condition: object) -> str:
    if not (game.rules.for_players and isinstance(condition, str)):
        return f"only if {as_written(str(condition))}"
    counts = range(game.rules.for_players[0], game.most_players + 1)
    fitting = [count for count in counts if evaluate(condition, {**game.game.parameters, "players": count})]
    return f"only if the number of players is {one_of(fitting)}" if fitting else "with no number of players"


def _directions(game: MapReading) -> Iterator[Step]:
    if not (known := opposites(game.file.board)):
        return
    pairs = "; ".join(f"{name} and {back}" for name, back in [*known.items()][: (len(known) + 1) // 2])
    text = f"Each bridge runs in a direction, and lines follow bridges. These are opposite: {pairs}."
    if isinstance(game.file.board.directions, int):
        yield Step(f"{text} North is the top of the board.", lead="Directions.")
        return
    ways = ((n, leaving(data, *game.atlas.ends[n], known)[0]) for n, data in _first_lanes(game).items())
    steps = [Step(", ".join(map(game.bridge, own)) + ".", lead=f"{way}:") for way, own in grouped(ways).items() if way]
    yield Step(f"{text} From the first site named to the second, the bridges run:", steps, "Directions.")
