"""Which version of a game a kit is, and how that differs from its base."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise

from ludograph.analysis.running.jobs import fingerprint
from ludograph.boards.support.errors import LudographError, counted
from ludograph.design.views.prose.blocks import Block, Section, Step, Table, as_written
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document

Lines = tuple[str, ...]

_LONGEST_NAMED = 60  # letters, of the edits that a page's foot spells out
_LONGEST_IN_A_FOOT = 120  # letters of a name, which leave room for the fingerprint
_MOST_CHANGES = 40


def foot(game: Game) -> str:
    """The fingerprint is that of a study with random agents, since who played for the notes is no part of the game."""
    outline = game.outline._replace(agents=["random"] * game.players, rotate=False)
    mark = f"fingerprint {fingerprint(outline)[:12]}"
    names = (
        each if len(each) <= _LONGEST_IN_A_FOOT else f"{each[:_LONGEST_IN_A_FOOT]}\u2026"
        for each in (game.name, title(game))
    )
    return " \xb7 ".join([*names, counted(game.players, "player"), mark])


def caption(game: Game) -> str:
    return f"A print-and-play kit for {counted(game.players, 'player')}: {title(game)}"


def title(game: Game) -> str:
    """'base game', or 'variant calm, edited (set toll=2)'."""
    variants, edits = _variants(game), _own_edits(game)
    spelt = "; ".join(edits)
    named = [f"variant {' + '.join(variants)}"] if variants else []
    if edits:
        named.append(f"edited ({spelt if len(spelt) <= _LONGEST_NAMED else counted(len(edits), 'edit')})")
    return ", ".join(named) or "base game"


def changes(game: Game) -> list[Block]:
    """The designer's words for each variant, the edits, and what they change on the rules sheet."""
    if not game.edits:
        return ["This is the base game, with no changes."]
    found: list[Block] = []
    for name in _variants(game):
        variant = game.file.variants[name]
        found.append(Step(variant.about, _quoted(variant.edits), f"Variant {name}."))
    if edits := _own_edits(game):
        found.append(Step("", _quoted(edits), "Edits."))
    rows = [*_differences(rules_sheet(_base(game)), rules_sheet(game))]
    if rows:
        found += ["The rules read differently here:", Table(["Where", "Base", "This kit"], rows[:_MOST_CHANGES])]
    if len(rows) > _MOST_CHANGES:
        found.append(f"They also differ in {counted(len(rows) - _MOST_CHANGES, 'more place')}.")
    return found


def _variants(game: Game) -> list[str]:
    return [*dict.fromkeys(str(change.path[1]) for change in game.changes if change.path[:1] == ("variants",))]


def _own_edits(game: Game) -> list[str]:
    listed = [change for change in game.changes if change.listed]
    return [edit for edit, change in zip(game.edits, listed, strict=True) if not change.path]


def _quoted(edits: Iterable[str]) -> list[Step]:
    return [Step(as_written(edit)) for edit in edits]


def _base(game: Game) -> Game:
    """For as many players, if it can be."""
    base = from_document(game.label, game.document)
    with suppress(LudographError):
        return base.seated(game.players, "random")
    return base


def _differences(before: Iterable[Block], after: Iterable[Block]) -> Iterator[list[str]]:
    old, new = [*_statements(before)], [*_statements(after)]
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            sides = old[old_start:old_end], new[new_start:new_end]
            for where in dict.fromkeys(where for side in sides for where, _ in side):
                yield [where, *(_outline(lines for at, lines in side if at == where) or "\u2013" for side in sides)]


def _outline(statements: Iterable[Lines]) -> str:
    """What several of them stand under is said once."""
    return "\n".join(
        ("  " * depth + "\u2022 " if depth else "") + line
        for before, lines in pairwise([(), *statements])
        for depth, line in enumerate(lines)
        if depth + 1 == len(lines) or lines[: depth + 1] != before[: depth + 1]
    )


def _statements(blocks: Iterable[Block], where: str = "", above: Lines = ()) -> Iterator[tuple[str, Lines]]:
    """Each with its headings. A step comes after those that it is indented under, as it means little alone."""
    for block in blocks:
        match block:
            case Section(heading, inner):
                yield from _statements(inner, f"{where}: {heading}" if where else heading)
            case Table(heads, rows):
                for row in rows:
                    yield where, ("; ".join(f"{head}: {cell}" for head, cell in zip(heads, row, strict=True) if cell),)
            case Step(text, steps, lead):
                yield where, (lines := (*above, f"{lead} {text}".strip()))
                yield from _statements(steps, where, lines)
            case _:
                yield where, (block,)
