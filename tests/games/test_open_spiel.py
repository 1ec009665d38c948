"""Seeded games are played here and in OpenSpiel side by side."""

from random import Random

import pytest
from helpers import played

import ludograph as lg

pyspiel = pytest.importorskip("pyspiel")


def winners(state):
    return tuple(seat for seat, gain in enumerate(state.returns(), 1) if gain > 0)


def sole(seats):
    return seats if len(seats) == 1 else ()


def column(move):
    return int(move.chosen["site"].split(",")[0])


def cell(move):
    """OpenSpiel's board is this one, and 64 is a pass."""
    x, y = map(int, move.chosen.get("site", "0,8").split(","))
    return 8 * y + x


@pytest.mark.parametrize(
    ("name", "theirs", "number", "games"),
    [("connect-four", "connect_four", column, 300), ("reversi", "othello", cell, 25)],
)
def test_the_moves_and_outcomes_agree(name, theirs, number, games):
    random, start, outcomes = Random(0), lg.load(name).start(), set()
    for _ in range(games):
        position, state = start, pyspiel.load_game(theirs).new_initial_state()
        while not position.over:
            assert (position.seat, sorted(map(number, position.moves))) == (
                state.current_player() + 1,
                state.legal_actions(),
            )
            move = random.choice(position.moves)
            position = position.play(move)
            state.apply_action(number(move))
        assert state.is_terminal() and sole(position.winners) == winners(state)
        outcomes.add(winners(state))
    assert outcomes == {(), (1,), (2,)}


def our_board(position):
    """For each seat, the checkers on its points from the one nearest home, and on its bar."""
    sites = position.graph.nodes
    order = {1: [*range(1, 25), "bar 1"], 2: [*range(24, 0, -1), "bar 2"]}
    return tuple(tuple(sites[n]["height"] * (sites[n]["owner"] == seat) for n in order[seat]) for seat in (1, 2))


def their_board(state):
    points = [[state.board(player, at) for at in range(24)] for player in (0, 1)]
    bar = next(line for line in str(state).splitlines() if line.startswith("Bar:"))[4:]
    return (*points[0][::-1], bar.count("x")), (*points[1], bar.count("o"))


def our_turns(position):
    """Where the rest of the turn can lead, by the board."""
    ends, waiting, seen = {}, [position], set()
    while waiting:
        here = waiting.pop()
        for after in map(here.play, here.moves):
            if after.over or after.by_chance:
                ends[our_board(after)] = after
            elif (key := tuple(after._cells)) not in seen:
                seen.add(key)
                waiting.append(after)
    return ends


def their_turns(state):
    """A double takes two of their moves."""
    ends = {}
    for child in map(state.child, state.legal_actions()):
        while child.is_chance_node() and len(child.chance_outcomes()) == 1:
            child.apply_action(child.chance_outcomes()[0][0])
        ends |= their_turns(child) if child.current_player() == state.current_player() else {their_board(child): child}
    return ends


@pytest.mark.parametrize("seed", range(2))
def test_backgammon_reaches_the_same_positions_in_each_turn(seed):
    random, position, state = (
        Random(seed),
        lg.load("backgammon").start(),
        pyspiel.load_game("backgammon").new_initial_state(),
    )
    while not position.over:
        throws = [outcome for outcome, _ in state.chance_outcomes()]
        state = random.choice(
            [child for child in map(state.child, throws) if child.current_player() + 1 == position.seat]
        )
        dice = next(line for line in str(state).splitlines() if line.startswith("Dice:")).split()[1]
        ours, theirs = our_turns(played(position, *(f"throw {die}" for die in dice))), their_turns(state)
        assert ours.keys() == theirs.keys()
        board = random.choice(sorted(ours))
        position, state = ours[board], theirs[board]
    assert state.is_terminal() and position.winners == winners(state)
