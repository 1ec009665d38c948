"""How a restricted agent is written: `greedy without actions.rest`."""

import json
import re
from collections.abc import Iterable

from ludograph.boards.support.errors import LudographError, shown

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_WITHOUT = r"\swithout(?:\s|$)"


def restricted(agent: str, subjects: Iterable[str]) -> str:
    """
    >>> restricted("greedy", ["actions.rest", "cards.wares.Oil, cheap"])
    'greedy without actions.rest without "cards.wares.Oil, cheap"'
    """
    needs_quotes = re.compile(rf'[,"]|{_WITHOUT}|\s$').search
    written = (json.dumps(each, ensure_ascii=False) if needs_quotes(each) else each for each in subjects)
    return " without ".join([agent, *written])


def restrictions(agent: str) -> tuple[str, list[str]]:
    """The reverse of `restricted`."""
    name, *subjects = map(str.strip, split(agent, _WITHOUT))
    try:
        if all(subjects):
            return name, [json.loads(each) if re.fullmatch(_QUOTED, each) else each for each in subjects]
    except ValueError:
        pass
    raise LudographError(f'cannot read the agent {shown(agent)}; write it like "greedy without actions.rest".')


def split(text: str, separator: str) -> list[str]:
    """But not within quotes."""
    cuts = [found.span() for found in re.finditer(f"{_QUOTED}|({separator})", text) if found[1]]
    ends = [0, *(end for cut in cuts for end in cut), len(text)]
    return [text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)]
