"""The compiled agents. They know a game only through the play interface."""

import math
from typing import NamedTuple

from ludograph.analysis.play import keys as k
from ludograph.analysis.play.keys import Keys
from ludograph.boards.support.arrays import Array
from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play.machine import State, compiled, inlined

MOVE, FIRST_CHILD, CHILDREN, TRIED, VISITS, NODE_SIZE = range(6)
TIE = 1e-11  # values that are nearer than this are equally good
SOON = 1e-7  # and likewise for the turns until the end
DEEPEST = 1_000
_EXPLORATION = 0.7
_DECIDED = 2.0**60


class Foresight(NamedTuple):
    """Working space for looking past a throw."""

    before: Array
    after: Array
    moves: Array


class Mind(NamedTuple):
    """The agents' working space, and what they know."""

    saved: Array  # the position to come back to
    foresight: Foresight
    moves: Array
    merits: Array  # for each move: what counts first, and what counts between equals
    tree: Array
    rewards: Array  # for each node: the sum of those of the player who moved to it
    path: Array  # each node that a search passes, and who moved to it
    payoffs: Array  # by seat
    steps: Array  # its one number counts all moves made, imagined ones too
    stop: Array  # set its one flag to give up
    last_turn: int
    plays_for_score: bool
    keys: Keys
    key: Array
    values: Array  # for each solved position: its value to the first seat, and the turns until the end


@inlined
def going(s: State, mind: Mind) -> bool:
    return bool(s[h.STATUS] != h.OVER and s[h.TURNS] < mind.last_turn and s[h.FAULT] == 0 and not mind.stop[0])


@inlined
def together(s: State) -> bool:
    return bool(s[h.PLAYERS] == 1 or s[h.COOPERATIVE])


@inlined
def share(s: State, seat: int) -> float:
    """Of the win. Rivals split a draw, or a game that is cut short."""
    winners, count = s[h.WINNERS], 0
    if winners == 0 or together(s):
        return 1.0 * (winners != 0) if together(s) else 1 / float(s[h.PLAYERS])
    for other in range(s[h.PLAYERS]):
        count += winners >> other & 1
    return float((winners >> seat - 1 & 1) / count)


@inlined
def standing(s: State, seat: int) -> float:
    """What a greedy player makes of a position. A win comes before any standing, and a loss after."""
    if s[h.STATUS] == h.OVER and (s[h.WINNERS] or together(s)) and not (s[h.PLAYERS] == 1 and s[h.RANKING_COUNT]):
        return _DECIDED * share(s, seat) if share(s, seat) else -_DECIDED
    return float(m.ask(s, h.STANDING, seat))


@compiled
def prospect(s: State, seat: int, turns: int, room: Foresight) -> float:
    """The standing after a move. If chance comes next in this turn, its mean after the best next move."""
    if s[h.STATUS] != h.CHANCE or s[h.TURNS] != turns:
        return standing(s, seat)
    total = weights = 0.0
    k.save(s, room.before)
    for outcome in range(m.ask(s, h.LEGAL, 0)):
        weight = m.ask(s, h.WEIGHT, outcome)
        m.ask(s, h.APPLY, outcome)
        count = m.ask(s, h.LEGAL, 0) if s[h.STATUS] == h.DECIDING and s[h.TURNS] == turns else 0
        best = -math.inf if count else standing(s, seat)
        for at in range(count):
            room.moves[at] = s[s[h.MOVES] + at]
        k.save(s, room.after)
        for at in range(count):
            m.ask(s, h.APPLY, room.moves[at])
            best = max(best, standing(s, seat))
            k.restore(s, room.after)
        total, weights = total + weight * best, weights + weight
        k.restore(s, room.before)
    return total / weights


@compiled
def weigh(s: State, mind: Mind, solved: bool) -> int:
    """List the moves with their merits, by standing or by the solution."""
    count, seat, turns = m.ask(s, h.LEGAL, 0), s[h.SEAT], s[h.TURNS]
    for at in range(count):
        mind.moves[at] = s[s[h.MOVES] + at]
    k.save(s, mind.saved)
    for at in range(count):
        m.ask(s, h.APPLY, mind.moves[at])
        if solved:
            k.pack(s, mind.keys, mind.key)
            value, wait = mind.values[mind.keys.table[k.place_of(mind.keys, mind.key)] - 1]
            wait = wait + s[h.TURNS] - turns if together(s) else 0
            mind.merits[at, 0], mind.merits[at, 1] = value if seat == 1 or together(s) else 1 - value, -wait
        else:
            mind.merits[at, 0], mind.merits[at, 1] = prospect(s, seat, turns, mind.foresight), 0
        k.restore(s, mind.saved)
    mind.steps[0] += count
    return count


@compiled
def best_move(s: State, mind: Mind, solved: bool) -> int:
    """Any one of the best."""
    count, merits = weigh(s, mind, solved), mind.merits
    most, soonest, found = -math.inf, -math.inf, 0
    for at in range(count):
        most = max(most, merits[at, 0])
    for at in range(count):
        if merits[at, 0] >= most - TIE:
            soonest = max(soonest, merits[at, 1])
    for at in range(count):
        if merits[at, 0] >= most - TIE and merits[at, 1] >= soonest - SOON:
            mind.moves[found] = mind.moves[at]
            found += 1
    return int(mind.moves[m.below(s, h.WHIM, found)])


@compiled
def search(s: State, mind: Mind, iterations: int) -> int:
    """Monte Carlo tree search by UCT (Kocsis and Szepesvári, 2006), in which each player plays for their own share."""
    tree, luck, first_turn = mind.tree, s[h.LUCK], s[h.TURNS]
    tree[0, CHILDREN] = tree[0, VISITS] = tree[0, TRIED] = 0
    nodes = _expand(s, mind, 0, 1)
    s[h.LUCK] = m.bits(s, h.WHIM)  # imagined dice must not be the real ones
    k.save(s, mind.saved)
    least, most = (math.inf, -math.inf) if together(s) else (0.0, 1.0)
    for _ in range(iterations if tree[0, CHILDREN] > 1 else 0):
        node, depth = 0, 0
        while going(s, mind) and depth < DEEPEST and (node == 0 or tree[node, VISITS]):
            if tree[node, CHILDREN] == 0:
                nodes = _expand(s, mind, node, nodes)
                if tree[node, CHILDREN] == 0:
                    break
            node = _select(s, mind, node, _EXPLORATION * (most - least))
            mind.path[depth, 0], mind.path[depth, 1] = node, s[h.SEAT]
            m.ask(s, h.APPLY, tree[node, MOVE])
            depth += 1
        steps = depth
        while going(s, mind):
            m.ask(s, h.APPLY, m.ask(s, h.SAMPLE, 0))
            steps += 1
        mind.steps[0] += steps
        _pay(s, mind, first_turn)
        least, most = min(least, mind.payoffs[1]), max(most, mind.payoffs[1])
        tree[0, VISITS] += 1
        for at in range(depth):
            tree[mind.path[at, 0], VISITS] += 1
            mind.rewards[mind.path[at, 0]] += mind.payoffs[mind.path[at, 1]]
        k.restore(s, mind.saved)
    s[h.LUCK] = luck
    best = 1
    for child in range(2, 1 + tree[0, TRIED]):
        if (tree[child, VISITS], mind.rewards[child]) > (tree[best, VISITS], mind.rewards[best]):
            best = child
    return int(tree[best, MOVE])


@inlined
def _expand(s: State, mind: Mind, node: int, nodes: int) -> int:
    """Give a node its children, if there is room. It gives the new number of nodes."""
    count, tree = m.ask(s, h.LEGAL, 0), mind.tree
    if nodes + count > len(tree):
        return nodes
    tree[node, FIRST_CHILD], tree[node, CHILDREN] = nodes, count
    for child in range(nodes, nodes + count):
        tree[child, MOVE], mind.rewards[child] = s[s[h.MOVES] + child - nodes], 0
        tree[child, CHILDREN] = tree[child, TRIED] = tree[child, VISITS] = 0
    return nodes + count


@inlined
def _select(s: State, mind: Mind, node: int, exploration: float) -> int:
    tree = mind.tree
    first, tried = tree[node, FIRST_CHILD], tree[node, TRIED]
    if s[h.STATUS] == h.CHANCE:
        return int(first + m.ask(s, h.SAMPLE, 0))
    if tried < tree[node, CHILDREN]:
        other = first + tried + m.below(s, h.WHIM, tree[node, CHILDREN] - tried)
        tree[first + tried, MOVE], tree[other, MOVE] = tree[other, MOVE], tree[first + tried, MOVE]
        tree[node, TRIED] += 1
        return int(first + tried)
    best, most, doubt = first, -math.inf, exploration * math.sqrt(math.log(tree[node, VISITS]))
    for child in range(first, first + tried):
        visits = tree[child, VISITS]
        bound = (mind.rewards[child] + doubt * math.sqrt(visits)) / visits
        if bound > most:
            best, most = child, bound
    return int(best)


@inlined
def _pay(s: State, mind: Mind, first_turn: int) -> None:
    """With nobody to beat, a score or a quick win is better."""
    soon = 0.1 / (1 + (s[h.TURNS] - first_turn) / (20 * s[h.PLAYERS])) if together(s) else 0.0
    for seat in range(1, s[h.PLAYERS] + 1):
        mind.payoffs[seat] = m.ask(s, h.SCORE, seat) if mind.plays_for_score else share(s, seat) * (1 + soon)
