"""Sets of squares that earn: what each pays when a throw ends on it, and what the set costs."""

from collections import defaultdict
from typing import NamedTuple

from ludograph.boards.board import Board, Node, is_number
from ludograph.boards.support.errors import LudographError, under, unknown
from ludograph.rules.expressions import Expression, Scope
from ludograph.rules.track.schema import Groups


class EarningGroup(NamedTuple):
    squares: list[int]  # by their place on the board
    revenues: list[float]
    cost: float
    left_out: list[Node]


def read_groups(board: Board, table: Groups | None, parameters: Scope) -> dict[str, EarningGroup]:
    """A square for which the revenue is no number, because it lacks an attribute, belongs to no group."""
    if table is None:
        return {}
    attributes = list(dict.fromkeys(key for data in board.nodes.values() for key in data))
    if table.by not in attributes:
        raise unknown("attribute to group by:", table.by, attributes, ("groups", "by"))
    revenue, cost = (_expression(table, key, [*attributes, *parameters]) for key in ("revenue", "cost"))
    members = defaultdict(list)
    left_out = defaultdict(list)
    for node, data in board.nodes.items():
        scope = {**parameters, **data}
        with under("groups"):
            if table.by in data and is_number(pays := revenue(scope)):
                if not is_number(costs := cost(scope)):
                    message = f"square {node} has a revenue but no cost; give it the attributes in {cost.text!r}."
                    raise LudographError(message, ("cost",))
                members[str(data[table.by])].append((board.index[node], float(pays), float(costs)))
            elif table.by in data:
                left_out[str(data[table.by])].append(node)
    if not members:
        message = f"{revenue.text!r} is a number on no square that has a {table.by}; check its attributes and indices."
        raise LudographError(message, ("groups", "revenue"))
    return {
        name: EarningGroup(
            [row[0] for row in rows], [row[1] for row in rows], sum(row[2] for row in rows), left_out[name]
        )
        for name, rows in members.items()
    }


def _expression(table: Groups, key: str, names: list[str]) -> Expression:
    with under("groups", key):
        expression = Expression(getattr(table, key))
        expression.check_names(names)
    return expression
