"""What the text of one cell says."""

import re
import unicodedata
from decimal import Decimal

from ludograph.boards.support.errors import LudographError, shown

ARROW = r"(?:-+>|=+>|>+|[\u2190-\u21ff\u2794-\u27bf\u27f6\u27f9](?<![\u2190\u21d0\u2194\u21d4])\ufe0f?)"
DASH = r"[-\u2010-\u2015\u2212]+"
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}(?:[.,][0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d+(?:[ T].*)?|\d+[-/. ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+|\d+:\d\d:\d\d", re.I
)
_PAIR = re.compile(rf"[(\[]?(\d{{1,9}}) ?(?:{ARROW}|{DASH}|:|=|to) ?(\d{{1,9}})[)\]]?", re.I)
_NOTHING = {"", "none", "null", "nil", "n/a", "na", "nan", "no", "false", "nothing", "-"}
_YES = {"x", "y", "yes", "true", "1", "ja", "oui", "si", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}"}


def clean(text: str) -> str:
    """One spelling for accents and spaces, and no invisible characters. A rule of dashes is empty."""
    text = " ".join(unicodedata.normalize("NFC", re.sub("[\0\ufeff\u200b\ud800-\udfff]", "", text)).split())
    return "" if re.fullmatch(r":?[-=_]{3,}:?", text) else text


def folded(text: str) -> str:
    """What is left when letter case, width and a final stop make no difference."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".") or text


def is_nothing(text: str) -> bool:
    return re.sub(DASH, "-", folded(text)) in _NOTHING


def is_yes(text: str, title: str) -> bool:
    if folded(text) in _YES or number(text) == 1:
        return True
    if is_nothing(text) or number(text) == 0 or folded(text) in ("n", "nein", "non"):
        return False
    raise LudographError(f"{shown(text)} under {shown(title)} is neither yes nor no; write one of them.")


def number(text: str) -> int | float | None:
    """4, 4.0 and 4,0 are all the whole number 4."""
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(text):
        return None
    value = Decimal(text.replace(",", "."))
    return int(value) if abs(value) < 10**18 and value == int(value) else float(value)


def doubtful_mark(text: str) -> str:
    """The mark in 1,234 or 1.234, which may be a decimal one or stand between thousands."""
    found = _THOUSANDS.fullmatch(text)
    return found[1] if found else ""


def two_readings(text: str) -> LudographError:
    digits = re.sub("[.,]", "", text)
    return LudographError(f"{shown(text)} can be read in two ways; write {digits}, or {text}0 for the decimal.")


def square(text: str, title: str) -> int:
    value = number(re.sub(r"(?i)^(?:square|space|field|tile|cell|no\.|#) ?", "", text))
    if doubtful_mark(text):
        raise two_readings(text)
    if not isinstance(value, int):
        raise unreadable(text, title, "the number of a square")
    return value


def pair(text: str) -> tuple[str, str] | None:
    """Both ends of a slide in one cell: 4-14, or 4 -> 14."""
    found = _PAIR.fullmatch(folded(text))
    return (found[1], found[2]) if found else None


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_fault(text: str) -> bool:
    return bool(re.fullmatch(r"#[A-Z/0_]+[!?]|#N/A|#{3,}|Err:\d+", text))


def unreadable(text: str, title: str, wanted: str) -> LudographError:
    if not text:
        return LudographError(f"the cell under {shown(title)} is empty; write {wanted} there, or remove the row.")
    value = f"{shown(text)} under {shown(title)}"
    if is_date(text):
        remedy = "format the column as text, and type the squares again"
        return LudographError(f"{value} is a date, which a spreadsheet makes of text such as 4-14; {remedy}.")
    if is_fault(text):
        return LudographError(f"{value} is a spreadsheet's error, or a formula that was never worked out; mend it.")
    return LudographError(f"{value} is not {wanted}; correct it, or say what the column means with --columns.")


def narrow(text: str) -> str:
    """With full-width digits and signs as ordinary ones."""
    return re.sub("[\uff01-\uff5e]", lambda found: unicodedata.normalize("NFKC", found[0]), text)


def several(text: str) -> list[str]:
    """The names in a list such as "Bern, Basel"."""
    names = (name.strip() for name in re.split(";" if ";" in text else r"[,|]", text))
    return [] if is_nothing(text) else [name for name in names if name]
