"""Which metrics a question is about."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support.errors import unknown

_SHARES = (
    *("win.", "endless", "stalled", "capped", "draw", "endings.", "agents.", "lead.comebacks"),
    *("skill.over_random", "skill.ladder.", "long_run.", "turn_end.", "position."),
)


def is_share(metric: str) -> bool:
    return metric.startswith(_SHARES) or metric.endswith(".share")


def matching(pattern: str, names: Iterable[str]) -> list[str]:
    """* stands for any text, except that `win.*` and `score.*` are the seats alone."""
    anything = "[0-9]+" if pattern in ("win.*", "score.*") else ".*"
    return list(filter(re.compile(anything.join(map(re.escape, pattern.split("*"))), re.DOTALL).fullmatch, names))


def expanded(patterns: Sequence[str], results: Iterable[Result]) -> list[str]:
    names = dict.fromkeys(name for result in results for name in result.metrics)
    return list(dict.fromkeys(name for pattern in patterns for name in matching(pattern, names)))


def check_names(patterns: Sequence[str], results: Sequence[Result]) -> None:
    for pattern in patterns:
        if not expanded([pattern], results):
            error = unknown("metric", pattern, expanded(["*"], results))
            if pattern.startswith("win.") and results[0].game.players == 1:
                error.message += " Seats need --players 2 or more."
            raise error


def usual(result: Result) -> list[str]:
    """What a designer looks at first."""
    if result.long_run:
        return ["long_run.*", *(["groups.*.revenue"] if matching("groups.*", result.metrics) else [])]
    if result.together:
        others = ["win.any"] if result.metrics.get("draw", Estimate()).value or result.outline.cooperative else []
        return ["length.mean", *(others or ["length.q90"])]
    return ["length.mean", "win.*"]


def largest(pattern: str, changes: Mapping[str, Estimate]) -> str | None:
    """The metric of this pattern that changes most."""
    defined = (name for name in matching(pattern, changes) if changes[name].value is not None)
    return max(defined, key=lambda name: round(abs(changes[name].value or 0), 12), default=None)
