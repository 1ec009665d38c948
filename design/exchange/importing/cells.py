"""What the text of one cell says."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal

from ludograph.boards.support.errors import LudographError, shown

ARROW = r"(?:-+>|=+>|>+|[\u2190-\u21ff\u2794-\u27bf\u27f6\u27f9](?<![\u2190\u21d0\u2194\u21d4])\ufe0f?)"
DASH = r"[-\u2010-\u2015\u2212]+"
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}(?:[.,][0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?")
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")  # its mark may be a decimal one too
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
DATE = re.compile(
    rf"\d+([-/.])\d+\1\d+(?:[ T].*)?|\d+[-/. ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+|\d+:\d\d:\d\d", re.I
)
_PAIR = re.compile(rf"[(\[]?(\d{{1,9}}) ?(?:{ARROW}|{DASH}|:|=|to) ?(\d{{1,9}})[)\]]?", re.I)
_MONEY = r"(?:[A-Z]{0,2}[$\u00a2-\u00a5\u20a0-\u20c0] ?)"
_PRICE = re.compile(rf"(\(|-?){_MONEY}(-?[\d.,' ]+)\)?|(-?)([\d.,' ]+){_MONEY}")
FAULT = re.compile(r"#[A-Z/0_]+[!?]|#N/A|#{3,}|Err:\d+")
YES = {"x", "y", "yes", "true", "1", "ja", "oui", "si", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}"}


class Lines(str):
    """A cell of several lines, as one. Only a card's text wants them apart."""

    apart = ""


def clean(text: str) -> str:
    """One spelling for accents and spaces, and no invisible characters. A rule of dashes is empty."""
    text = unicodedata.normalize("NFC", re.sub("[\0\ufeff\u200b\ud800-\udfff]", "", text)).strip()
    if "\n" in text:
        lines = Lines(" ".join(text.split()))
        lines.apart = "\n".join(map(clean, text.splitlines()))
        return lines
    return "" if re.fullmatch(r":?[-=_]{3,}:?", text) else " ".join(text.split())


def folded(text: str) -> str:
    """What is left when letter case, width, the form of an apostrophe and a final stop make no difference."""
    return unicodedata.normalize("NFKC", text).replace("\u2019", "'").casefold().rstrip(".") or text


def is_blank(text: str) -> bool:
    return bool(re.fullmatch(rf"(?i:none|null|n/a|{DASH}|)|nan|NaN", text))


def is_nothing(text: str) -> bool:
    """With words that could be names too: NA may be a continent, and Nan a town."""
    return is_blank(word := folded(text)) or word in ("nil", "na", "nan", "no", "false", "nothing")


def number(text: str) -> int | float | None:
    """4, 4.0 and 4,0 are all the whole number 4."""
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(text):
        return None
    value = Decimal(text.replace(",", "."))
    return int(value) if abs(value) < 10**18 and value == int(value) else float(value)


def without_currency(text: str) -> str:
    """$1,200 is 1200, as money never has three decimals. An accountant's ($50) is -50."""
    if not (found := _PRICE.fullmatch(text.replace("\N{MINUS SIGN}", "-"))):
        return text
    return ("-" if found[1] or found[3] else "") + re.sub(r"[.,' ](?=\d{3}\b)", "", found[2] or found[4]).strip()


def is_number(text: str) -> bool:
    return number(text) is not None


def is_numeric(text: str) -> bool:
    """Whether it is meant as the number of a square, or as two."""
    return bool(re.fullmatch(r"(?i)(?:square |space |field |tile |cell |#)?[-+\d(][-+\d.,e ]*", text) or pair(text))


def mostly(test: Callable[[str], bool], texts: Sequence[str], *, or_half: bool = False) -> bool:
    return 2 * sum(map(test, texts)) + or_half > len(texts)


def whole(text: str, title: str, wanted: str) -> int:
    value = number(re.sub(r"(?i)^(?:square|space|field|tile|cell|no\.|#) ?", "", text))
    if not isinstance(value, int) or THOUSANDS.fullmatch(text):
        raise unreadable(text, title, wanted)
    return value


def pair(text: str) -> tuple[str, ...]:
    """Both ends of a slide in one cell: 4-14, or 4 -> 14."""
    return found.groups() if (found := _PAIR.fullmatch(folded(text))) else ()


def ends(text: str) -> tuple[str, ...]:
    """Likewise for a slide or a route."""
    return found if len(found := pair(text) or tuple(re.split(rf" (?:{DASH}|<->|to) ", text))) == 2 else ()


def unreadable(text: str, title: str, wanted: str, remedy: str = "") -> LudographError:
    problem = f"is not {wanted}; correct it, or {remedy or 'say what the column means with --columns'}"
    if not text:
        return LudographError(f"the cell under {shown(title)} is empty; write {wanted} there, or remove the row.")
    if THOUSANDS.fullmatch(text):
        problem = f"can be read in two ways; write {re.sub('[.,]', '', text)}, or {text}0 for the decimal"
    elif DATE.fullmatch(text):
        problem = "is a date, which a spreadsheet makes of text such as 4-14; format the column as text, and retype it"
    return LudographError(f"{shown(text)} under {shown(title)} {problem}.")


def narrow(text: str) -> str:
    """With full-width digits and signs as ordinary ones."""
    return re.sub("[\uff01-\uff5e]", lambda found: unicodedata.normalize("NFKC", found[0]), text)


def several(text: str) -> list[str]:
    """The names in a list such as "Bern, Basel"."""
    padding = " []'\"" if text.startswith("[") else " "  # as Python writes a list
    names = (name.strip(padding) for name in re.split(";" if ";" in text else r"[,|]", text))
    return [] if is_nothing(text) else [name for name in names if name]
