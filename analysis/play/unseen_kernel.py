"""Tree search in a game with secrets: information set MCTS (Cowling, Powley and Whitehouse, 2012).

Each iteration deals the unseen afresh, so the moves on offer differ from one to the next. A node is therefore found
by its parent and its move, in a hash table, and chance has no nodes.
"""

import math

from ludograph.analysis.play.agent_kernel import DEEPEST, EXPLORATION, MOVE, VISITS, Mind, going, play_out, together
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import CHOICES, below, bits, scrambled
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

_PARENT, _OFFERED = 1, 2  # of a node: how often its move has been on offer
_FREE = -1  # in place of a parent


def table_size(iterations: int) -> int:
    """Each iteration adds at most one node."""
    return 1 << (2 * iterations + 2).bit_length()


@kernel
def search(s: State, mind: Mind, iterations: int) -> int:
    if play.legal(s) == 1 or s.fault:
        return play.listed(s, 0)
    tree, seat, luck, first_turn = mind.tree, s.actor, s.dice_luck, s.turns
    for node in range(len(tree)):
        tree[node, _PARENT] = _FREE if node else _FREE - 1
    s.dice_luck = bits(s, CHOICES)  # imagined dice must not be the real ones
    play.save(s, mind.saved)
    least, most = (math.inf, -math.inf) if together(s) else (0.0, 1.0)
    for _ in range(iterations):
        play.imagine(s, seat)
        node, depth = 0, 0
        while going(s, mind) and depth < DEEPEST and (node == 0 or tree[node, VISITS]):
            if play.by_chance(s):
                play.apply(s, play.sample(s))
                continue
            node = _select(s, mind, node, EXPLORATION * (most - least))
            mind.path[depth, 0], mind.path[depth, 1] = node, play.mover(s)
            play.apply(s, tree[node, MOVE])
            depth += 1
        play_out(s, mind, depth, first_turn)
        s.fault = 0  # a guess may break a rule where no real game can, which then counts as cut short
        least, most = min(least, mind.payoffs[1]), max(most, mind.payoffs[1])
    s.dice_luck = luck
    best, record = play.listed(s, play.legal(s) - 1), (0, 0.0)
    for at in range(play.legal(s)):
        node = _place(mind, 0, play.listed(s, at))
        if tree[node, _PARENT] != _FREE and (tree[node, VISITS], mind.rewards[node]) > record:
            best, record = play.listed(s, at), (tree[node, VISITS], mind.rewards[node])
    return best


@inlined
def _place(mind: Mind, parent: int, move: int) -> int:
    """The child, or the free place where it belongs."""
    tree, mask = mind.tree, len(mind.tree) - 1
    node = scrambled(scrambled(parent) ^ move) & mask
    while tree[node, _PARENT] != _FREE and (tree[node, _PARENT] != parent or tree[node, MOVE] != move):
        node = (node + 1) & mask
    return node


@inlined
def _select(s: State, mind: Mind, parent: int, exploration: float) -> int:
    """Any move that has not been tried, and otherwise the most promising for how often it was on offer."""
    tree, best, most, untried, new_move = mind.tree, 0, -math.inf, 0, 0
    for at in range(play.legal(s)):
        move = play.listed(s, at)
        node = _place(mind, parent, move)
        if tree[node, _PARENT] == _FREE:
            untried += 1
            new_move = move if below(s, CHOICES, untried) == 0 else new_move
            continue
        tree[node, _OFFERED] += 1
        visits = tree[node, VISITS]
        bound = (mind.rewards[node] + exploration * math.sqrt(visits * math.log(tree[node, _OFFERED]))) / visits
        if best == 0 or bound > most:
            best, most = node, bound
    if untried:
        best = _place(mind, parent, new_move)
        tree[best, _PARENT], tree[best, MOVE], tree[best, _OFFERED], tree[best, VISITS] = parent, new_move, 1, 0
        mind.rewards[best] = 0
    return best
