"""Pawns, on a map"""

from ludograph.rules.engine import faults
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.records import Bridge, Pawn, Player, Site
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words.places import sort_pawns
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()


@inlined
def site_of(s: State, pawn: Pawn) -> Site:
    return s.sites[pawn.place - 1].survivor if pawn.place else NONE


@word(
    "player.pawns",
    most="pawns",
    each=as_word(site_of),
    says="site under a pawn of {player} (once for each pawn) | pawn of {player}",
)
def pawns(s: State, player: Player) -> list[Pawn]:
    """The site of each of the player's pawns."""
    return s.seats[player].pawns


@word("player.pawn", says="{player}'s pawn's site")
def pawn(s: State, player: Player) -> Site:
    """The site of the player's pawn, in a game with one pawn each."""
    return site_of(s, s.seats[player].pawns[0]) if player else NONE


word.phrase(
    "site.pawns",
    "(player for player in players for at in player.pawns if at == it)",
    "The owner of each pawn that stands on the site.",
    says="player with a pawn on {site} (once for each pawn) | pawn on {site}",
)


@word(changes=True, says="Move {player}'s pawn over {bridge}, to its far end")
def walk(s: State, bridge: Bridge, player: Player, at: At) -> None:
    """A pawn of the player crosses the bridge, from its source to its target."""
    if bridge.open:
        jump(s, bridge.source, bridge.target, player, at)
    else:
        fail(s, faults.NOT_OPEN, at)


@word(changes=True, says="Move {player}'s pawn from {site} straight to {other}")
def jump(s: State, site: Site, other: Site, player: Player, at: At) -> None:
    """A pawn of the player goes straight from the site to the other."""
    if not other:
        fail(s, faults.NOTHING_THERE, at)
        return
    for each in s.seats[player].pawns:
        if site and site_of(s, each) == site.survivor:
            each.place = other.survivor.number
            sort_pawns(s, s.seats[player])
            return
    fail(s, faults.NO_PAWN, at)
