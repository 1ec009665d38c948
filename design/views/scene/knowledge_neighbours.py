"""A part of a Kripke model that is small enough to draw: a few deals near one, and where to put them."""

from collections.abc import Sequence
from itertools import combinations, product

import networkx as nx
import numpy as np

from ludograph.boards.support.arrays import Ints, Numbers
from ludograph.rules.knowledge.cardsets import Cards, cardset, members
from ludograph.rules.knowledge.deals import all_deals
from ludograph.rules.knowledge.setup import Setup, Turn

_ALL_DEALS_UP_TO = 36
_DEALS = 20
_LASTING = 0.3  # the share of them that is meant to outlast the game

Deal = tuple[Cards, ...]


def drawn_deals(setup: Setup, root: Sequence[Cards], turns: Sequence[Turn]) -> Ints:
    """By owner. Each is one swap of two cards from another, and they are picked to drop out at different turns."""
    if setup.deal_count <= _ALL_DEALS_UP_TO:
        return all_deals(setup)
    random = np.random.default_rng(0)
    chosen: list[Deal] = [tuple(root)]
    near: dict[Deal, None] = {}
    for wanted in np.linspace(len(turns) / (1 - _LASTING), 0, _DEALS - 1):
        near |= dict.fromkeys(_swaps(setup, chosen[-1]))
        candidates = np.array([deal for deal in near if deal not in chosen]).T
        if not len(candidates):
            break
        miss = np.abs(_turns_survived(setup, candidates, turns) - min(round(wanted), len(turns)))
        dull = np.isin(candidates[setup.envelope], [deal[setup.envelope] for deal in chosen])
        chosen.append(tuple(candidates[:, (miss + dull / 2 + random.random(len(miss)) / 2).argmin()].tolist()))
    return np.array(chosen).T


def places(deals: Ints) -> Numbers:
    """Cells of a grid, so that no labels overlap, with deals close together if few hands differ."""
    from scipy.optimize import linear_sum_assignment

    count = deals.shape[1]
    apart = (deals[:, :, None] != deals[:, None, :]).sum(axis=0)
    distances = {a: dict(enumerate(row)) for a, row in enumerate(apart.tolist())}
    wanted = np.array(list(nx.kamada_kawai_layout(nx.empty_graph(count), distances).values()))
    columns = int(np.ceil(np.sqrt(count * 1.2)))
    cells = np.array([(x + y % 2 / 2, y) for y in range(-(-count // columns)) for x in range(columns)])
    spread = (cells - cells.mean(axis=0)) / (np.ptp(cells, axis=0) + 1e-9) * 2
    found: Numbers = cells[linear_sum_assignment(((wanted[:, None] - spread) ** 2).sum(axis=2))[1]]
    return found


def _swaps(setup: Setup, deal: Deal) -> list[Deal]:
    found = []
    for first, second in combinations(range(setup.envelope + 1), 2):
        for pair in map(cardset, product(members(deal[first]), members(deal[second]))):
            if second != setup.envelope or any(category & pair == pair for category in setup.category_sets):
                found.append(tuple(hand ^ pair if at in (first, second) else hand for at, hand in enumerate(deal)))
    return found


def _turns_survived(setup: Setup, deals: Ints, turns: Sequence[Turn]) -> Ints:
    fits, survived = np.ones(deals.shape[1], bool), np.zeros(deals.shape[1], np.int64)
    for turn in turns:
        for seat in setup.passers(turn.by, turn.shown_by):
            fits &= deals[seat] & cardset(turn.asks) == 0
        if turn.shown_by is not None:
            fits &= deals[turn.shown_by] & cardset(turn.asks) != 0
        survived += fits
    return survived
