"""Values and keys as TOML text, for game files and edits."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction


def inline(value: object) -> str:
    """A TOML value on one line. tomlkit is slow on a large board, and writes some escapes that tomllib rejects."""
    if isinstance(value, Mapping):
        return (
            f"{{ {', '.join(f'{key_text(key)} = {inline(each)}' for key, each in value.items())} }}" if value else "{}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, Fraction):
        is_short = 1000 % value.denominator == 0
        value = int(value) if value.denominator == 1 else float(value) if is_short else str(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)
