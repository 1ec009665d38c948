"""What an import says of the game that it made."""

from collections import Counter

import networkx as nx

from ludograph.boards.board import Node
from ludograph.boards.support.errors import counted, listing, shown
from ludograph.design.exchange.importing.reading import Draft, Notes
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.map.lint import lint as lint_map
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.lint import lint


def remark_on(game: Game, notes: Notes) -> None:
    if isinstance(game, TrackGame):
        unread = game.board.nodes_with("effect_text")
        texts = [f"{shown(data['effect_text'])} on square {square}" for square, data in unread.items()]
        notes.leave_out("Effects that are not understood, and are kept only as text:", *texts)
        if any("card" in text.casefold() for text in texts):
            notes.leave_out('To draw cards, import a sheet of them with --into, or write effect.draw = "DECK" there.')
        slides = [] if game.file.rules.chain_slides else game.board.edges_of_kind("slide")
        feet = {slide.source for slide in slides}
        chained = (f"square {slide.target}" for slide in slides if slide.target in feet)
        notes.understand("A slide that ends where another starts does not go on, unless chain_slides is set:", *chained)
    for warning in lint(game) if isinstance(game, TrackGame) else lint_map(game) if isinstance(game, MapGame) else []:
        notes.understand(warning)


def describe(draft: Draft, notes: Notes) -> str:
    if draft.kind == "map":
        graph: nx.Graph[Node] = nx.Graph([*(edge[:2] for edge in draft.edges), *((node, node) for node in draft.nodes)])
        main = sorted(nx.connected_components(graph), key=len)[-1]
        notes.understand("No bridges join these sites to the rest:", *(shown(n) for n in draft.nodes if n not in main))
        parallel = sum(n for n in Counter(frozenset(edge[:2]) for edge in draft.edges).values() if n > 1)
        sorts = {"parallel": parallel, "one-way": sum(not edge.two_way for edge in draft.edges)}
        among = "".join(f", {count:,} of them {sort}" for sort, count in sorts.items() if count)
        return f"A map of {counted(len(draft.nodes), 'site')} and {counted(len(draft.edges), 'bridge')}{among}."
    starts, goals = (listing(n for n, data in draft.nodes.items() if data.get("kind") == r) for r in ("start", "goal"))
    way = f"A track from square {starts} to {goals}" if goals else f"A loop of {len(draft.nodes):,} squares"
    slides = [f"{edge.source} -> {edge.target}" for edge in draft.edges if edge.kind == "slide"]
    return f"{way}, with {counted(len(slides), 'slide')}{': ' if slides else ''}{listing(slides, 24)}."
