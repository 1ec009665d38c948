"""A board's structure in sentences."""

from collections.abc import Sequence

from ludograph.boards.structure import Structure
from ludograph.boards.support.errors import counted, listing


def sentences(shape: Structure) -> list[str]:
    least, most = min(shape.degrees.values()), max(shape.degrees.values())
    said = [f"Degrees: each site has {f'{least} to ' if least < most else ''}{counted(most, 'bridge')}."]
    if shape.diameter:
        said.append(f"Diameter: no two sites are more than {counted(shape.diameter, 'bridge')} apart.")
    chokes = [*(f"site {name}" for name in shape.choke_points), *(f"bridge {a} -- {b}" for a, b in shape.choke_links)]
    said.append(f"Choke points, whose loss splits the map: {listing(chokes) or 'none'}.")
    if shape.smallest_cut:
        cut = listing((f"{a} -- {b}" for a, b in shape.smallest_cut), most=6)
        said.append(f"Smallest cut: {counted(len(shape.smallest_cut), 'bridge')} ({cut}).")
    if busiest := sorted(
        (name for name, share in shape.betweenness.items() if share), key=shape.betweenness.__getitem__
    ):
        shares = listing(f"{name} ({shape.betweenness[name]:.0%})" for name in reversed(busiest[-3:]))
        said.append(f"Betweenness: the most shortest routes pass through {shares}.")
    said.append(f"Communities: {_groups(shape.communities)}.")
    if shape.symmetries:
        said.append(
            f"Symmetries: {f'{shape.symmetries:,}, the identity included' if shape.symmetries > 1 else 'none'}."
        )
    return said


def _groups(communities: Sequence[Sequence[str]]) -> str:
    if sum(map(len, communities)) > 30:
        return f"{len(communities):,}, of {listing(sorted(map(len, communities), reverse=True), most=8)} sites"
    return " | ".join(", ".join(each) for each in communities)
