"""A file's `[brief]`: what the designer wants of the game."""

from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.design.answers.balance import KINDS
from ludograph.design.answers.goals import Goal, Target
from ludograph.rules.game import Game

UNWANTED = "findings.count"  # the metric of those that the brief avoids
_FAMILIES = ("actions", "cards", "sites", "edges")


class Avoided(NamedTuple):
    """A kind of finding, perhaps about one family of parts alone: "dead cards"."""

    kind: str
    family: str = ""

    def covers(self, kind: str, subject: str) -> bool:
        return kind == self.kind and self.family in ("", subject.partition(".")[0])


class Brief(NamedTuple):
    targets: dict[str, Target]  # both are by their text
    avoided: dict[str, Avoided]

    def avoids(self, kind: str, subject: str = "") -> bool:
        return any(each.covers(kind, subject) for each in self.avoided.values())


def read_brief(game: Game) -> Brief | None:
    if (table := game.file.brief) is None:
        return None
    if not (table.targets or table.avoid):
        remedy = 'add targets = ["length.mean<=12"] or avoid = ["seat", "dead"]'
        raise game.located(LudographError(f"the brief asks for nothing; {remedy}.", ("brief",)))
    brief = Brief({}, {})
    for key in ("targets", "avoid"):
        for at, text in enumerate(getattr(table, key)):
            try:
                if key == "targets":
                    (brief.targets[text],) = Goal.required(None, None, [text]).targets
                else:
                    brief.avoided[text] = _read_avoided(text)
            except LudographError as error:
                raise blame(game, error, key, at) from None
    return brief


def blame(game: Game, error: LudographError, key: str, at: int) -> LudographError:
    """The same error, at that entry of the brief."""
    entry = shown(getattr(game.file.brief, key)[at])
    return game.located(LudographError(f"the brief has {entry}: {error.message}", ("brief", key, at)))


def _read_avoided(text: str) -> Avoided:
    kind, _, family = text.strip().partition(" ")
    if kind not in KINDS:
        raise unknown("kind of finding", kind, KINDS)
    if family and kind not in ("dead", "dominant"):
        raise LudographError(f"only dead and dominant take a second word; write {kind} alone.")
    if family and family.strip() not in _FAMILIES:
        raise unknown("kind of part", family, _FAMILIES)
    return Avoided(kind, family.strip())
