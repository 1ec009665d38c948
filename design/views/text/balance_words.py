"""The words that findings and their report share."""

from ludograph.analysis.result import Estimate
from ludograph.design.views.text.digits import write
from ludograph.rules.engine.parts import Part


def part_name(part: Part) -> str:
    if part.family == "edges":
        return f"the edge {part.names[0]} - {part.names[1]}"
    return f"the {part.family.removesuffix('s')} {part.names[-1]}"


def percent(share: Estimate) -> str:
    return "" if share.value is None else write("win.any", share, decimals=1)
