"""Games that nobody wrote for speed are played here and in OpenSpiel side by side."""

from random import Random

import pytest
from engines import played_in_both
from helpers import ROOT

import ludograph as lg

pyspiel = pytest.importorskip("pyspiel")

FOLDER = ROOT / "benchmarks" / "games"


def squares(move, rows):
    """As in "a7b6". OpenSpiel counts rows from the bottom."""
    ends = (map(int, move.chosen[end].split(",")) for end in "ab")
    return "".join(f"{'abcdefgh'[x]}{rows - y}" for x, y in ends)


@pytest.mark.parametrize(
    ("name", "spelled", "games"),
    [
        ("breakthrough", lambda move: squares(move, 8), 15),
        ("gomoku", lambda move: move.chosen["site"], 6),
        ("clobber", lambda move: squares(move, 5), 30),
    ],
)
def test_the_moves_and_winners_agree(name, spelled, games):
    random, start, outcomes = Random(0), lg.load(FOLDER / f"{name}.toml").start(), set()
    for _ in range(games):
        position, state = start, pyspiel.load_game(name).new_initial_state()
        while not position.over:
            theirs = {state.action_to_string(action).rstrip("*"): action for action in state.legal_actions()}
            assert (position.seat, sorted(map(spelled, position.moves))) == (state.current_player() + 1, sorted(theirs))
            move = random.choice(position.moves)
            position = position.play(move)
            state.apply_action(theirs[spelled(move)])
        assert state.is_terminal()
        assert position.winners == tuple(seat for seat, gain in enumerate(state.returns(), 1) if gain > 0)
        outcomes.add(position.winners)
    assert outcomes == {(1,), (2,)}


@pytest.mark.parametrize("name", ["breakthrough", "gomoku", "clobber"])
def test_both_forms_agree(name):
    *_, last = played_in_both(lg.load(FOLDER / f"{name}.toml"), seed=0)
    assert last.over
