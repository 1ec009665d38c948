"""The compiled agents. They know a game only through the play interface."""

import math
from typing import NamedTuple

from ludograph.analysis.play import keys as k
from ludograph.analysis.play.keys import Keys
from ludograph.boards.support.arrays import Array
from ludograph.rules.engine import agenda
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import CHOICES, below, bits
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

MOVE, FIRST_CHILD, CHILDREN, TRIED, VISITS, NODE_SIZE = range(6)
TIE = 1e-11  # values that are nearer than this are equally good
SOON = 1e-7  # and likewise for the turns until the end
DEEPEST = 1_000
EXPLORATION = 0.7
_DECIDED = 2.0**60
_GUESSES, _TRIES = 4, 16  # for each
_BRANCHES, _NEXT_BRANCHES = 256, 36  # the most that greedy follows of a move's own chance, and of the next move's
_MOST_CHANCES = 32  # steps in one branch
_NO_BRANCH = -1


class Foresight(NamedTuple):
    """Working space for looking past a throw."""

    before: Array
    after: Array
    moves: Array
    steps: Array  # its one number counts the positions that were judged


class Mind(NamedTuple):
    """The agents' working space, and what they know."""

    saved: Array  # the position to come back to
    real: Array  # likewise, from one that is only imagined
    foresight: Foresight
    moves: Array
    merits: Array  # for each move: what counts first, what counts between equals, and a running mean
    tree: Array
    rewards: Array  # for each node: the sum of those of the player who moved to it
    path: Array  # each node that a search passes, and who moved to it
    payoffs: Array  # by seat
    steps: Array  # its one number counts all moves made, imagined ones too
    equals: Array  # its one number says how many moves were the best; they are the first of `moves`
    stop: Array  # set its one flag to give up
    last_turn: int
    plays_for_score: bool
    keys: Keys
    key: Array
    values: Array  # for each solved position: its value to the first seat, and the turns until the end


@inlined
def going(s: State, mind: Mind) -> bool:
    return bool(not play.is_over(s) and s.turns < mind.last_turn and s.fault == 0 and not mind.stop[0])


@inlined
def together(s: State) -> bool:
    return bool(s.players == 1 or s.cooperative)


@inlined
def share(s: State, seat: int) -> float:
    """Of the win. Rivals split a draw, or a game that is cut short."""
    winners, count = s.winners, 0
    if together(s):
        return 1.0 if winners else 0.0
    if winners == 0:
        return 1 / float(s.players)
    for other in range(s.players):
        count += (winners >> other) & 1
    return float(((winners >> (seat - 1)) & 1) / count)


@inlined
def standing(s: State, seat: int) -> float:
    """What a greedy player makes of a position. A win comes before any standing, and a loss after."""
    if play.is_over(s) and (s.winners or together(s)) and not (s.players == 1 and len(s.ranking)):
        return _DECIDED * share(s, seat) if share(s, seat) else -_DECIDED
    return play.standing(s, seat) + play.delay(s, seat)


@kernel
def prospect(s: State, seat: int, turns: int, room: Foresight) -> float:
    """The standing after a move. If chance comes next in this turn, its mean after the best next move."""
    if not play.by_chance(s) or s.turns != turns:
        return standing(s, seat)
    total, weights, branch = 0.0, 0.0, 0
    play.save(s, room.before)
    while branch != _NO_BRANCH:
        weight, branch = _follow_chance(s, turns, branch, True)
        is_choosing = s.actor == seat and s.turns == turns
        total += weight * (_best_next(s, seat, turns, room) if is_choosing else standing(s, seat))
        weights += weight
        room.steps[0] += 1
        play.restore(s, room.before)
    return total / weights


@inlined
def _best_next(s: State, seat: int, turns: int, room: Foresight) -> float:
    """The best mean standing that one more move gives, once its own dice and cards have fallen."""
    count = play.legal(s)
    best = -math.inf if count else standing(s, seat)
    for at in range(count):
        room.moves[at] = play.listed(s, at)
    play.save(s, room.after)
    for at in range(count):
        total, weights, branch = 0.0, 0.0, 0
        while branch != _NO_BRANCH:
            play.apply(s, room.moves[at])
            weight, branch = _follow_chance(s, turns, branch, False) if play.by_chance(s) else (1.0, _NO_BRANCH)
            total, weights = total + weight * standing(s, seat), weights + weight
            room.steps[0] += 1
            play.restore(s, room.after)
        best = max(best, total / weights)
    return best


@kernel
def _follow_chance(s: State, turns: int, branch: int, looks_on: bool) -> tuple[float, int]:
    """Play one branch of a move's own chance and, with `looks_on`, of one throw more. It gives its weight and the next.

    A branch is a number with a digit for each step, so no stack is needed: after a d2 and a d6, branch 1 + 2 * 4 is the
    second face of one and the fifth of the other. Where there would be too many, evenly spaced outcomes stand for all.
    """
    weight, following, place = 1.0, _NO_BRANCH, 1
    most = _BRANCHES if looks_on else _NEXT_BRANCHES
    for _ in range(_MOST_CHANCES):
        if not play.by_chance(s) or s.turns != turns:
            break
        is_own = _is_part_of_move(s)
        if not (is_own or looks_on):
            break
        looks_on, count = looks_on and is_own, play.legal(s)
        taken = max(1, min(count, most // place)) if is_own else count
        if most == _NEXT_BRANCHES and s.dealt_to:  # so far ahead, one card stands for all that may be dealt
            taken = 1
        digit = branch // place % taken
        if digit + 1 < taken:
            following = branch % (place * taken) + place
        outcome = _spaced(digit, taken, count)
        weight *= play.weight(s, outcome)
        if place > 1:  # the sum for the first step is the same in all branches
            weight /= _sum_of_weights(s, taken, count)
        play.apply(s, outcome)
        place *= taken
    return weight, following


@inlined
def _is_part_of_move(s: State) -> bool:
    """Whether the chance in hand is neither the roll before a choice nor a part of `each_turn`."""
    return bool(s.step != agenda.THROW and not (s.depth > 0 and s.agenda[0].kind == agenda.CLOSE))


@inlined
def _spaced(number: int, taken: int, count: int) -> int:
    return number if taken == count else (2 * number + 1) * count // (2 * taken)


@inlined
def _sum_of_weights(s: State, taken: int, count: int) -> float:
    total = 0.0
    for number in range(taken):
        total += play.weight(s, _spaced(number, taken, count))
    return total


@kernel
def weigh(s: State, mind: Mind, solved: bool) -> int:
    """List the moves with their merits, by standing or by the solution."""
    count, seat, turns = play.legal(s), play.mover(s), s.turns
    for at in range(count):
        mind.moves[at] = play.listed(s, at)
    play.save(s, mind.saved)
    for at in range(count):
        play.apply(s, mind.moves[at])
        if solved:
            value, wait = solved_for(s, mind, seat)
            wait = wait + s.turns - turns if together(s) else 0
            mind.merits[at, 0], mind.merits[at, 1] = value, -wait
        else:
            mind.merits[at, 0], mind.merits[at, 1] = prospect(s, seat, turns, mind.foresight), 0
        play.restore(s, mind.saved)
    mind.steps[0] += count
    return count


@inlined
def solved_for(s: State, mind: Mind, seat: int) -> tuple[float, float]:
    """The value to this seat of a position that the solver has listed, and the turns until the end."""
    is_first = together(s) or seat == 1 + k.table_turns(s, mind.keys)
    value, wait = mind.values[k.number_of(s, mind.keys, mind.key)]
    return value if is_first else 1 - value, wait


@inlined
def _weigh_unseen(s: State, mind: Mind) -> int:
    """By their mean standing over a few guesses at what the player cannot see. The moves are the same in each."""
    count, merits = play.legal(s), mind.merits
    play.save(s, mind.real)
    wanted = _GUESSES if count > 1 and not s.fault else 0
    for at in range(count):
        mind.moves[at], merits[at, 1], merits[at, 2] = play.listed(s, at), 0, 0
    for _ in range(_TRIES * wanted):
        play.imagine(s, s.actor)
        weigh(s, mind, False)
        play.restore(s, mind.real)
        for at in range(0 if s.fault else count):  # a guess that breaks a rule cannot be right
            merits[at, 2] += merits[at, 0] / _GUESSES
        wanted, s.fault = wanted - (s.fault == 0), 0
        if wanted == 0:
            break
    for at in range(count):
        merits[at, 0] = merits[at, 2]
    return count


@kernel
def best_move(s: State, mind: Mind, solved: bool) -> int:
    """Any one of the best."""
    count, merits = _weigh_unseen(s, mind) if play.has_secrets(s) else weigh(s, mind, solved), mind.merits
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
    mind.equals[0] = found
    return int(mind.moves[below(s, CHOICES, found)])


@kernel
def search(s: State, mind: Mind, iterations: int) -> int:
    """Monte Carlo tree search by UCT (Kocsis and Szepesvári, 2006), in which each player plays for their own share."""
    tree, luck, first_turn = mind.tree, s.dice_luck, s.turns
    tree[0, CHILDREN] = tree[0, VISITS] = tree[0, TRIED] = 0
    nodes = _expand(s, mind, 0, 1)
    s.dice_luck = bits(s, CHOICES)  # imagined dice must not be the real ones
    play.save(s, mind.saved)
    least, most = (math.inf, -math.inf) if together(s) else (0.0, 1.0)
    for _ in range(iterations if tree[0, CHILDREN] > 1 else 0):
        node, depth = 0, 0
        while going(s, mind) and depth < DEEPEST and (node == 0 or tree[node, VISITS]):
            if tree[node, CHILDREN] == 0:
                nodes = _expand(s, mind, node, nodes)
                if tree[node, CHILDREN] == 0:
                    break
            node = _select(s, mind, node, EXPLORATION * (most - least))
            mind.path[depth, 0], mind.path[depth, 1] = node, play.mover(s)
            play.apply(s, tree[node, MOVE])
            depth += 1
        play_out(s, mind, depth, first_turn)
        least, most = min(least, mind.payoffs[1]), max(most, mind.payoffs[1])
    s.dice_luck = luck
    best = 1
    for child in range(2, 1 + tree[0, TRIED]):
        if (tree[child, VISITS], mind.rewards[child]) > (tree[best, VISITS], mind.rewards[best]):
            best = child
    return int(tree[best, MOVE])


@kernel
def play_out(s: State, mind: Mind, depth: int, first_turn: int) -> None:
    """Finish the game at random, credit the nodes that were passed, and go back to the start."""
    steps = depth
    while going(s, mind):
        play.apply(s, play.sample(s))
        steps += 1
    mind.steps[0] += steps
    _pay(s, mind, first_turn)
    mind.tree[0, VISITS] += 1
    for at in range(depth):
        mind.tree[mind.path[at, 0], VISITS] += 1
        mind.rewards[mind.path[at, 0]] += mind.payoffs[mind.path[at, 1]]
    play.restore(s, mind.saved)


@inlined
def _expand(s: State, mind: Mind, node: int, nodes: int) -> int:
    """Give a node its children, if there is room. It gives the new number of nodes."""
    count, tree = play.legal(s), mind.tree
    if nodes + count > len(tree):
        return nodes
    tree[node, FIRST_CHILD], tree[node, CHILDREN] = nodes, count
    for child in range(nodes, nodes + count):
        tree[child, MOVE], mind.rewards[child] = play.listed(s, child - nodes), 0
        tree[child, CHILDREN] = tree[child, TRIED] = tree[child, VISITS] = 0
    return nodes + count


@inlined
def _select(s: State, mind: Mind, node: int, exploration: float) -> int:
    tree = mind.tree
    first, tried = tree[node, FIRST_CHILD], tree[node, TRIED]
    if play.by_chance(s):
        return int(first + play.sample(s))
    if tried < tree[node, CHILDREN]:
        other = first + tried + below(s, CHOICES, tree[node, CHILDREN] - tried)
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
    soon = 0.1 / (1 + (s.turns - first_turn) / (20 * s.players)) if together(s) else 0.0
    for seat in range(1, s.players + 1):
        mind.payoffs[seat] = play.score(s, seat) if mind.plays_for_score else share(s, seat) * (1 + soon)
