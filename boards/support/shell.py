"""Commands and options as somebody can paste them into sh, bash, zsh, cmd.exe or PowerShell."""

import re
import shlex
import sys

_BARE = re.compile(r"[\w./-][\w./,:=+@%-]*", re.ASCII)
# Inside double quotes, some shell still acts on each of these. PowerShell takes curly quotes for straight ones.
_ACTIVE = re.compile(r'["$`\u201c-\u201e]|!(?![= ])|\\(?:[\\\n]|\Z)')


def command_line(*words: object) -> str:
    """
    >>> print(command_line("ludograph", "analyze", "my race.toml", "--players", 2))
    ludograph analyze "my race.toml" --players 2
    """
    return " ".join(quoted(str(word)) for word in words)


def quoted(word: str) -> str:
    """In double quotes if it needs any, as cmd.exe knows no others.

    No spelling of a word with `"` or `$` suits all shells. Such a word is written for those of this system.
    """
    if _BARE.fullmatch(word):
        return word
    if sys.platform == "win32":
        if re.search(r"[$`\u201c-\u201e]", word):  # only PowerShell's single quotes keep it from running these
            return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
        return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if _ACTIVE.search(word) else f'"{word}"'
