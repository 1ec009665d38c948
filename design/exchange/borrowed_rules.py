"""One game's rules on another board, as `import` and `from_networkx` put them there."""

import re
import tomllib
from collections.abc import Callable, Iterable
from typing import Any

from ludograph.boards.board import Edge, Node
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.portable_rules import PortableRules
from ludograph.design.variants.writing import unfit_variants, with_value
from ludograph.rules.game import Game

Nodes = dict[Node, dict[str, Any]]


def fitted(
    rules: PortableRules, lender: Game | None, make: Callable[[PortableRules], Game]
) -> tuple[Game, PortableRules, list[str]]:
    """The game, with the rules that fit and the keys of those that do not.

    It can do without its variants, its groups, and a deck that only the old board drew from.
    """
    left_out: list[str] = []
    while True:
        try:
            game = make(rules)
            break
        except LudographError as error:
            if not lender:
                raise
            keys = [str(key) for key in error.path[: 1 if error.path[:1] == ("groups",) else 2]]
            rest = with_value(rules.tables, keys, None) if keys[:1] in (["groups"], ["decks"]) else rules.tables
            if rest == rules.tables or re.search(rf"\b{re.escape(keys[-1])}\b", str(tomllib.loads(rest))):
                raise _misfit(error, lender) from None
            rules, left_out = rules.model_copy(update={"tables": rest}), [*left_out, ".".join(keys)]
    if unfit := unfit_variants(game):
        rules = rules.model_copy(update={"variants": {k: each for k, each in rules.variants.items() if k not in unfit}})
        game = make(rules)
    return game, rules, [*left_out, *(f"variants.{name}" for name in unfit)]


def _misfit(error: LudographError, lender: Game) -> LudographError:
    is_named = lender.kind == "track" and any(f"no square {shown(name)}" in error.message for name in _names(lender))
    remedy = " To say which it is, give a square that name as its label." if is_named else ""
    return LudographError(f"the rules of {lender.label} do not fit this board: {error.message}{remedy}")


def _names(lender: Game) -> Iterable[str]:
    return (name for name in lender.board.nodes if isinstance(name, str))


def with_names_of(lender: Game, nodes: Nodes, edges: list[Edge]) -> tuple[Nodes, list[Edge], dict[Node, str]]:
    """Rules may know a square by name, as `jail`. It is the one with that label. Last come those that are renamed."""
    labelled: dict[str, list[Node]] = {}
    for node, data in nodes.items():
        labelled.setdefault(str(data.get("label")).casefold(), []).append(node)
    rules = f"{[table for key, table in lender.document.contents.items() if key not in ('board', 'squares')]}"
    wanted = (name for name in _names(lender) if name not in nodes and repr(name) in rules)
    names = {same[0]: name for name in wanted if len(same := labelled.get(name.casefold(), [])) == 1}
    for effect in (data["effect"] for data in nodes.values() if data.get("effect", {}).get("to") in names):
        effect["to"] = names[effect["to"]]
    moved = [e._replace(source=names.get(e.source, e.source), target=names.get(e.target, e.target)) for e in edges]
    return {names.get(node, node): data for node, data in nodes.items()}, moved, names
