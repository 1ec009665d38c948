"""The kernels for sets of slots, with a bit for each. On a map of one layer they are sets of sites too.

A kernel that makes a set is given another, such as `none`, to be as wide as. `bitboard.py` has the tables.
"""

from typing import Annotated, cast

from ludograph.rules.engine.choices import BARRED_CELLS
from ludograph.rules.engine.records import Action, Player, Site, Slot, Thing
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.primitives import bit_length, count_bits, lowest_bit, no_bits, read_bits, write_bits

BITS = "bits"
Bits = Annotated[int, BITS]
DOWN, UP, LONGEST, HAS_STEP = range(4)  # a direction's row: a step as two shifts, its longest line, where it has one


@inlined
def _none_in_1() -> Bits:
    return no_bits(1)


@inlined
def _none_in_2() -> Bits:
    return no_bits(2)


@inlined
def _none_in_4() -> Bits:
    return no_bits(4)


@inlined
def _none_in_8() -> Bits:
    return no_bits(8)


NONE_IN = {1: _none_in_1, 2: _none_in_2, 4: _none_in_4, 8: _none_in_8}


@inlined
def both(bits: Bits, others: Bits) -> Bits:
    return bits & others


@inlined
def either(bits: Bits, others: Bits) -> Bits:
    return bits | others


@inlined
def without(bits: Bits, others: Bits) -> Bits:
    return bits & ~others


@inlined
def provided(holds: bool, bits: Bits) -> Bits:
    return bits & -int(holds)


@inlined
def has_any(bits: Bits) -> bool:
    return bits != 0


@inlined
def count(bits: Bits, each: int) -> int:
    return each * count_bits(bits)


@inlined
def first_site(s: State, bits: Bits) -> Site:
    return s.sites[lowest_bit(bits)]


@inlined
def first_slot(s: State, bits: Bits) -> Slot:
    return s.slots[lowest_bit(bits)]


@inlined
def only(s: State, thing: Thing, none: Bits) -> Bits:
    """The set of one site or slot."""
    return (none + 1) << (thing.number - 1 - (len(s.sites) if thing.number > len(s.sites) else 0))


@inlined
def note(s: State, address: int, bits: Bits) -> None:
    write_bits(s, address, bits)


@inlined
def noted(s: State, address: int, none: Bits) -> Bits:
    return read_bits(s, address, none)


@inlined
def bar(s: State, action: Action, barred: Bits, cells: int) -> bool:
    """Whether there was room. Its candidates follow those of earlier actions, so their bits need not start a cell."""
    first, shift = action.earlier >> 6, action.earlier & 63
    if first + cells < BARRED_CELLS:
        at, s.barred_cells = s.barred + first, first + cells + 1
        s[at + cells] = barred >> (64 * cells - 1 - shift) >> 1
        write_bits(s, at, barred << shift | read_bits(s, at, barred))
    return first + cells < BARRED_CELLS


@inlined
def held_by(s: State, player: Player, none: Bits, cells: int) -> Bits:
    """Nobody holds those that are empty."""
    return read_bits(s, cast(int, s.holdings) + 1 + player * cells, none)


@inlined
def for_site(s: State, table: int, site: Site, none: Bits, cells: int) -> Bits:
    return read_bits(s, table + site.number * cells, none)


@inlined
def row_for(s: State, table: int, direction: int, width: int) -> int:
    """The last row stands for all texts that are no direction."""
    return table + min(direction, len(s.directions) + 1) * width


@inlined
def stepping_to(s: State, row: int, bits: Bits) -> Bits:
    """Those from which a step in this direction leads to one of these."""
    return (bits >> s[row + DOWN] << s[row + UP]) & read_bits(s, row + HAS_STEP, bits)


@inlined
def running_to(s: State, row: int, goals: Bits, allowed: Bits) -> Bits:
    """Those whose line over allowed sites has a goal. Each round doubles its reach (Kogge and Stone, 1973)."""
    found, onward, reach = goals & allowed, allowed & read_bits(s, row + HAS_STEP, goals), 1
    while reach < s[row + LONGEST]:
        down, up = reach * s[row + DOWN], reach * s[row + UP]
        found |= onward & (found >> down << up)
        onward &= onward >> down << up
        reach *= 2
    return stepping_to(s, row, found)


@inlined
def line(s: State, row: int, site: Site, allowed: Bits, cells: int) -> Bits:
    """The site's ray, as far as the first that is not allowed. The rays follow the rest of the row."""
    ray = read_bits(s, row + HAS_STEP + (1 + site.number) * cells, allowed)
    stops = ray & ~allowed
    below_lowest = (stops - 1) & ~stops
    above_highest = (allowed | ~allowed) << (bit_length(stops | 1) - 1)
    return ray & allowed & (below_lowest if s[row + DOWN] else above_highest)


@inlined
def flood(s: State, exits: int, site: Site, allowed: Bits, cells: int) -> Bits:
    """The site, and all that it leads to over allowed ones."""
    start = only(s, site, allowed ^ allowed) if site else allowed ^ allowed
    waiting, unseen = start, allowed & ~start
    while waiting:
        new = read_bits(s, exits + (1 + lowest_bit(waiting)) * cells, allowed) & unseen
        waiting, unseen = (waiting & (waiting - 1)) | new, unseen ^ new
    return start | (allowed ^ unseen)
