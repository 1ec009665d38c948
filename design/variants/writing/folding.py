"""Edits folded into a file's contents. Those that cannot be said there stay in its list, as few as will do."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from ludograph.boards.board import Board, Node, is_number
from ludograph.boards.diff import diff
from ludograph.boards.support.errors import LudographError
from ludograph.design.variants.writing.maps import map_contents
from ludograph.design.variants.writing.plans import Plan
from ludograph.design.variants.writing.tracks import track_contents
from ludograph.design.variants.writing.values import is_same
from ludograph.rules.edits.applying import Contents
from ludograph.rules.edits.syntax import Computed, Edit, Every, parse, read_value
from ludograph.rules.expressions import Expression, amount
from ludograph.rules.map.schema import MapFile
from ludograph.rules.toml_text import inline

T = TypeVar("T")
_FEW = 6  # a pattern that changes more places and edges than this says it better than they would
_RECENT = 8  # of the listed edits that name the same places, so many are tried together with a new one


def folded(plan: Plan, edits: Sequence[str]) -> Plan:
    """The plan of a file that has these edits too."""
    of_contents = [edit for edit in edits if parse(edit).changes_contents]
    if of_contents:
        plan = _with_contents_edits(plan, of_contents)
    of_board = [_rounded(plan, edit) for edit in edits if not parse(edit).changes_contents]
    may_go_together = len(of_board) > 1 and not any(_is_pattern(parse(edit)) for edit in of_board)
    if may_go_together and (together := _said_in_place(plan, of_board, plan.rewritten(plan.board, of_board))):
        return together
    for edit in of_board:
        wanted = plan.rewritten(plan.board, [edit])
        plan = _said_in_place(plan, [edit], wanted) or _listed(plan, edit, wanted)
    return plan


def _rounded(plan: Plan, text: str) -> str:
    edit = parse(text)
    pos = read_value(dict(edit.values).get("pos", "none"))
    if not (isinstance(pos, list) and all(map(is_number, pos))):
        return text
    return str(replace(edit, values=tuple((dict(edit.values) | {"pos": inline(plan.rounded(pos))}).items())))


def _with_contents_edits(plan: Plan, edits: Sequence[str]) -> Plan:
    """The file's own edits are made after what is written in, so any that would undo it are written in as well."""
    wanted = replace(plan, edits=[*plan.edits, *edits]).contents
    own = [at for at, edit in enumerate(plan.edits) if parse(edit).changes_contents]
    for chosen in ([], *([at] for at in own)):
        with suppress(LudographError):
            written = replace(plan, edits=[*(plan.edits[at] for at in chosen), *edits]).contents
            if is_same((found := Plan(plan.schema, written, _but(plan.edits, chosen))).contents, wanted):
                return found
    return Plan(plan.schema, wanted, _but(plan.edits, own))


def _said_in_place(plan: Plan, edits: Sequence[str], wanted: Board) -> Plan | None:
    """Listed edits that name the same places may have to be written in with them, as a new square with its track."""
    if any(edit.verb == "layer" or _uses_parameters(edit, plan) for edit in map(parse, edits)):
        return None
    if _is_pattern(parse(edits[0])) and count_changes(plan.board, wanted) > _FEW:
        return None
    related = _related(plan, edits)
    own = [at for at, edit in enumerate(plan.edits) if parse(edit).changes_contents]

    def said(chosen: Sequence[int]) -> Iterator[Plan]:
        made = [*(plan.edits[at] for at in chosen), *edits]
        board = plan.rewritten(plan.built, made)
        for contents in contents_for(Plan(plan.schema, plan.contents), board, made):
            yield Plan(plan.schema, _overlaid(plan.written, plan.contents, contents), _but(plan.edits, chosen))
            if own:
                yield Plan(plan.schema, contents, _but(plan.edits, [*chosen, *own]))

    choices = [[], *([at] for at in related), *([related] if len(related) > 1 else [])]
    for chosen in choices:
        with suppress(LudographError):
            if found := _first(said(chosen), lambda each: each.is_same_board(each.board, wanted)):
                return found
    return None


def _overlaid(written: Any, before: Any, after: Any) -> Any:
    """`before` is what the file's own edits make of `written`. This has only the changes from that to `after`."""
    if written is before or not all(isinstance(each, Mapping) for each in (written, before, after)):
        return after
    changed = {key: value for key, value in after.items() if not is_same(before.get(key), value)}
    kept = {key: value for key, value in written.items() if key in after or key not in before}
    return kept | {key: _overlaid(written.get(key), before.get(key), value) for key, value in changed.items()}


def contents_for(plan: Plan, board: Board, edits: Sequence[str]) -> Iterator[Contents]:
    weights: dict[Any, str] = {}
    for path, value in chain.from_iterable(parse(edit).assignments() for edit in edits):
        if path == ("weight",) and isinstance(value, str):
            with suppress(LudographError):
                weights[amount(value, plan.parameters)] = value
    if isinstance(plan.file, MapFile):
        return map_contents(plan, plan.file.board, board, weights)
    return track_contents(plan, board, weights)


def _listed(plan: Plan, edit: str, wanted: Board) -> Plan:
    """At the end of the list, unless it undoes, replaces or adds to an edit that is there."""
    old, related = list(plan.edits), _related(plan, [edit])

    def shorter() -> Iterator[list[str]]:
        if len(related) > 1:
            yield _but(old, related)
        for at in reversed(related):
            yield _but(old, [at])
            if merged := _merged(parse(old[at]), parse(edit)):
                yield [*old[:at], str(merged), *old[at + 1 :]]
            yield [*_but(old, [at]), edit]
        if len(related) > 1:
            yield [*_but(old, related), edit]

    if plan.is_same_board(wanted, plan.board) and plan.is_same_board(plan.board, wanted):
        return plan
    found = _first(shorter(), lambda edits: plan.is_same_board(plan.rewritten(plan.built, edits), wanted))
    return replace(plan, edits=[*old, edit] if found is None else found)


def _merged(first: Edit, second: Edit) -> Edit | None:
    """One edit that may do what both do."""
    if second.verb == "set" and first.verb in ("add", "set") and first.kind == second.kind:
        values = {**dict(first.values), **dict(second.values)}.items()
        return replace(first, values=tuple(pair for pair in values if first.verb == "set" or pair[1] != "none"))
    if second.verb == "redirect" and first.verb in ("add", "redirect") and first.kind == second.kind:
        return replace(first, places=(*first.places[:-1], second.places[-1]))
    return None


def _related(plan: Plan, edits: Sequence[str]) -> list[int]:
    """The listed edits of the board that share a place with these, or with each other. Patterns stay as they are."""
    names = {name for edit in edits for name in _names(parse(edit))}
    found: list[int] = []
    for at, edit in reversed([*enumerate(map(parse, plan.edits))]):
        is_plain = not (edit.changes_contents or _is_pattern(edit) or _uses_parameters(edit, plan))
        is_same_pattern = any((edit.places, edit.where) == (new.places, new.where) for new in map(parse, edits))
        if (is_plain and names & _names(edit)) or (is_same_pattern and edit.verb == "set" and edit.places):
            found.insert(0, at)
            names |= _names(edit)
    return found[-_RECENT:]


def _names(edit: Edit) -> set[Node]:
    return {place for place in edit.places if isinstance(place, int | str)}


def _is_pattern(edit: Edit) -> bool:
    return Every() in edit.places or edit.verb == "layer"


def _uses_parameters(edit: Edit, plan: Plan) -> bool:
    """Then its result alone would no longer follow them."""
    parts = [*edit.places, *(value for _, value in edit.assignments())]
    texts = [part.text for part in parts if isinstance(part, Computed)] + ([edit.where] if edit.where else [])
    return any(Expression(text).names & plan.parameters.keys() for text in texts)


def count_changes(before: Board, after: Board) -> int:
    """How many places or edges differ. The copies in all layers count as one."""
    found = diff(before, after)
    layers = len({data.get("layer") for data in after.nodes.values()})
    places = len(found.changed_nodes) + len(found.added_nodes) + len(found.removed_nodes)
    return max(places, len(found.added_edges), len(found.removed_edges)) // max(layers, 1)


def _but(edits: Sequence[str], left_out: Sequence[int]) -> list[str]:
    return [edit for at, edit in enumerate(edits) if at not in left_out]


def _first(candidates: Iterable[T], is_right: Callable[[T], bool]) -> T | None:
    """One that is no game at all is not right either."""
    for candidate in candidates:
        with suppress(LudographError):
            if is_right(candidate):
                return candidate
    return None
