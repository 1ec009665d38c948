"""What the parts of a game are called in findings."""

from ludograph.rules.engine.parts import Part


def part_name(part: Part) -> str:
    if part.family == "edges":
        return f"the edge {part.names[0]} - {part.names[1]}"
    return f"the {part.family.removesuffix('s')} {part.names[-1]}"
