"""Conditions that are too long for one sentence, as nested steps."""

from ludograph.design.views.prose.grammar import Condition, Joined, capital, clause
from ludograph.design.views.prose.scope import Line

_LONGEST = 150  # characters


def is_long(condition: Condition) -> bool:
    if not isinstance(condition, Joined):
        return False
    return len(clause(condition)) > _LONGEST or any(_has_parts(each, 2) for each in condition.parts)


def headed(head: str, condition: Condition) -> Line:
    """'If all of these hold:' and its parts, or one sentence."""
    if not is_long(condition):
        return Line(f"{head} {clause(condition)}." if head else f"{capital(clause(condition))}.")
    assert isinstance(condition, Joined)
    which = "all of these hold" if condition.needs_all else "at least one of these holds"
    return Line(capital(f"{head} {which}:".strip()), tuple(headed("", each) for each in condition.parts))


def _has_parts(condition: Condition, depth: int) -> bool:
    return isinstance(condition, Joined) and (
        depth == 1 or any(_has_parts(each, depth - 1) for each in condition.parts)
    )
