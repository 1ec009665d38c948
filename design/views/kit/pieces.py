"""The players' pawns and pieces, and markers for all that rules can do to the board or to a pawn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from ludograph.boards.support.errors import counted
from ludograph.design.views.kit.lots import MOST_MARKED, MOST_PLAIN, Lot, Token, for_seats, lot, seat_paint
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.scene.naming import naming_of
from ludograph.rules.engine.words import kinds_of_piece, pieces, players, rewrites
from ludograph.rules.jit.image import at_first
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame


def lots_of(game: TrackGame | MapGame) -> list[Lot]:
    each = game.file.rules.pawns if isinstance(game, TrackGame) else game.file.pieces.pawns
    use = "Fold along the dotted lines into a tent, and stick its two flaps together."
    pawns = for_seats(game.players, "pawn", each)
    found = lot("Pawns", use, pawns, f"{counted(each, 'pawn')} for each player, in a colour of their own")
    found += _delays(game) if isinstance(game, TrackGame) else [*_pieces(game), *_rewrites(game)]
    if game.rulebook.routines.uses(players.last_round, players.finish_round):
        use = "Put it before the player who has the last turn, once the last round is called."
        found += lot("Last-turn marker", use, [Token("piece", 1, "!", "last turn")], "a coin")
    return found


def _delays(game: TrackGame) -> Iterator[Lot]:
    rules, state = game.file.rules, game.rulebook.state
    lost = state.seats[1].waits.most  # type: ignore[attr-defined]
    use = "Take one for each turn that you must miss, and give one back in place of each."
    tokens = [Token("marker", game.players * lost, "\u22121", "turn")]
    yield from lot("Lost-turn markers", use, tokens, f"{counted(lost, 'coin')} for each player")
    pawns = game.players * rules.pawns
    if holds := [square for square in state.squares if square.until]:
        use = "Put one under a pawn while it is held or trapped, and take it away when the pawn is freed."
        yield from lot("Held markers", use, [Token("marker", pawns, "\u25a0", "held")], "a coin for each pawn")
        tries = max(0, *(square.tries - 1 for square in holds))
        use = "Take one for each throw that fails to free your pawn, and give them back when it is free."
        tokens = [Token("marker", pawns * tries, "\u00d7", "try")]
        yield from lot("Try markers", use, tokens, f"{counted(tries, 'coin')} for each pawn")
    if state.busting:
        use = "Put one where each of your pawns stands as your turn begins, in case you go bust."
        tokens = [Token("marker", rules.pawns, "\u21a9", "began")]
        yield from lot("Turn-start markers", use, tokens, counted(rules.pawns, "coin"))


def _pieces(game: MapGame) -> list[Lot]:
    state, layers = game.rulebook.state, naming_of(game).layers
    is_placed = game.rulebook.routines.uses(pieces.place, kinds_of_piece.place)
    stocks = [*product(state.kinds_of_piece[:-1] or [""], layers or [""])]  # in the order of a seat's supply
    counts = Counter[tuple[int, int]]()
    if state.counts_supply:
        for seat in state.all_players:
            counts.update({(seat, at): at_first(each) for at, each in enumerate(state.seats[seat].supply)})
    else:  # there are no kinds, and a piece belongs to no layer
        stocks = [("", "")]
        counts.update({(seat, 0): len(state.slots) for seat in state.all_players if is_placed})
    for slot in (slot for slot in state.slots if slot.owner):
        is_counted = is_placed and not state.counts_supply  # its first piece
        counts[slot.owner, at_first(slot.stock) if state.counts_supply else 0] += at_first(slot.height) - is_counted
    tokens = [
        Token("small" if layers else "piece", each, str(seat), spoken(" ".join(stocks[at]).strip()), seat_paint(seat))
        for (seat, at), each in sorted(counts.items())
    ]
    use = "Each player's supply, and the pieces that start on the board." if state.counts_supply else ""
    if is_placed and not state.counts_supply:
        use = "The supply has no limit, and this many can fill the board. If stacks need more, use coins."
    most = max(sum(token.copies for token in tokens if token.mark == str(seat)) for seat in state.all_players)
    instead = f"up to {counted(most, 'counter')} or cubes for each player, in a colour of their own"
    if len(stocks) > 1:
        instead += f", of {len(stocks):,} sorts"
    return lot("Pieces", use, tokens, instead, MOST_MARKED if len(stocks) > 1 else MOST_PLAIN)


def _rewrites(game: MapGame) -> Iterator[Lot]:
    state, uses = game.rulebook.state, game.rulebook.routines.uses
    spares = len(state.bridges) - state.first_spare
    bridges, lanes = len(state.bridges), sum(map(len, game.atlas.lanes)) + spares * game.atlas.layers

    def most(of_bridge: object, of_lane: object) -> int:
        return lanes if uses(of_lane) else bridges if uses(of_bridge) else 0  # type: ignore[arg-type]

    claims = most(rewrites.claim_bridge, rewrites.claim_lane)
    instead = f"a coloured pencil or cubes for each player, to mark their bridges among the {claims:,}"
    yield from lot(
        "Claim markers", "Lay one on a bridge that you own.", for_seats(game.players, "bar", claims), instead
    )
    deleted = Token("bar", most(rewrites.delete_bridge, rewrites.delete_lane), "\u2715\u2715\u2715")
    use = "Lay one on a bridge that has been removed."
    yield from lot("Removed-bridge markers", use, [deleted], "a pencil, to cross out bridges")
    directed = Token("bar", most(rewrites.direct_bridge, rewrites.direct_lane), "\u27f6")
    use = "Lay one along a bridge that has been made one-way."
    yield from lot("One-way markers", use, [directed], "a pencil, to draw arrows on bridges")
    use = "Draw a new bridge in pencil, or put the two markers of one letter on its ends."
    added = _pairs(spares, "\u2194", "\u2194")
    yield from lot("New-bridge markers", use, added, "a pencil, to draw new bridges", MOST_PLAIN // 2)
    by_layer = uses(rewrites.contract_lane, rewrites.merge_slots)
    if by_layer or uses(rewrites.contract_bridge, rewrites.merge_sites):
        use = "Put \u201cgone to\u201d on what merges away, and \u201chere\u201d of that letter on what it joins."
        merged = _pairs(len(state.slots if by_layer else state.sites) - 1, "gone to", "here")
        yield from lot("Merge markers", use, merged, "a pencil, to ring the sites that have merged")


def _pairs(pairs: int, first: str, second: str) -> Iterable[Token]:
    letters = ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))
    marks = (letter for letter, _ in zip(letters, range(pairs), strict=False))
    return (Token("marker", 1, mark, caption) for mark in marks for caption in (first, second))
