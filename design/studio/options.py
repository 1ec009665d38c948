"""Advice that names an option of the command line, as the studio's page gives it."""

import re

_OPTION = re.compile(r"(?<![\w-])--[a-z][-a-z]+")
_OWN = {"--players", "--agents", "--seed", "--max-rounds"}


def advised(text: str, command: str = "analyze") -> str:
    """An option that the studio does not take gets the command that does."""
    others = [*dict.fromkeys(each for each in _OPTION.findall(text) if each not in _OWN)]
    return f"{text} To give {' or '.join(others)}, save and run: ludograph {command}" if others else text
