import tracemalloc

import numpy as np
import pytest
from helpers import EXPECTED, built_in, close, game_of, race, standard_errors, value
from random_games import random_game

import ludograph as lg
from ludograph.analysis.chain.walking import BatchWalker
from ludograph.analysis.sampling import batches
from ludograph.rules.jit.compiling import units_loaded

CHUTES = lg.load("chutes-and-ladders")
MASK, GOLDEN = 2**64 - 1, 0x9E3779B97F4A7C15


def splitmix(z):
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def plain_game(game, number, rounds):
    """One game, step by step from the move table, on the kernel's random numbers: its turns, and where they began."""
    table, state = game.moves, splitmix((splitmix(GOLDEN) + number * GOLDEN) & MASK)
    pawns, piles, begun = [table.start] * game.players, {}, np.zeros(len(table.squares))
    for turn in range(rounds * game.players):
        node = pawns[turn % game.players]
        begun[table.square[node]] += 1
        while True:
            state = (state + GOLDEN) & MASK
            high, low = divmod(splitmix(state), 2**32)
            source = table.sources[table.source[node]]
            size = sum(source.pile) or np.lcm.reduce([each.chance.denominator for each in source.outcomes])
            faces = piles.get(source) or [
                at for at, each in enumerate(source.outcomes) for _ in range(int(each.chance * size))
            ]
            outcome = faces[place := high * len(faces) >> 32]
            if source.pile:
                faces[place] = faces[-1]
                piles[source] = faces[:-1]
            entries = np.flatnonzero((table.origin == node) & (table.outcome == outcome))
            node = table.destination[entries[np.searchsorted(table.share[entries].cumsum(), low / 2**32)]]
            if table.rests[node]:
                break
        if table.goal[node]:
            return turn + 1, begun
        pawns[turn % game.players] = node
    return None, begun


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize(
    "which", [*(name for name in built_in("track") if lg.load(name).walks_alone), "ludo-solo@sixes", *range(12)]
)
def test_the_kernel_matches_a_plain_walk_game_by_game(which, players):
    game = random_game(which, effects=True) if isinstance(which, int) else lg.load(which)
    game = game.edit(f"set players={players}", *(f"set decks.{deck}.put_back=false" for deck in game.file.decks))
    walker = BatchWalker(game, 300)
    for number in range(8):
        tally = walker.play(0, range(number, number + 1), np.zeros(1, dtype=bool))
        turns, begun = plain_game(game, number, 300)
        assert np.flatnonzero(tally["turns"]).tolist() == ([] if turns is None else [turns])
        assert tally["turn_starts"].tolist() == begun.tolist()


def test_a_real_deck_is_shared_and_played_until_empty():
    cards = {"win": {"to": 1}, "blank": {"count": 4}}
    game = game_of(board={"squares": 1}, rules={"roll": "deck"}, decks={"deck": {"cards": cards}})
    alone, pair = lg.simulate(game, games=100_000), lg.simulate(game, games=100_000, players=2)
    assert alone.lengths.chances == pytest.approx([0, 0.2, 0.2, 0.2, 0.2, 0.2], abs=0.006)
    assert standard_errors(pair.metrics["win.1"], 3 / 5) < 4
    assert value(lg.analyze(game)) == close(5)


def test_weights_too_fine_for_faces():
    game = lg.load("ludo-solo").edit("set p1=0.290499")
    assert standard_errors(lg.simulate(game).metrics["length.mean"], EXPECTED["ludo-solo"]["best_p1_and_mean"][1]) < 4


def test_intervals_cover_the_truth_about_95_times_in_100():
    expected, runs = EXPECTED["chutes-and-ladders"]["by_players"]["2"], 400
    truths = {
        "length.mean": expected["length"]["mean"],
        "turns.mean": expected["turns.mean"],
        "win.1": expected["win"][0],
    }
    game = CHUTES.edit("set players=2")
    results = [lg.simulate(game, games=2000, seed=seed, workers=1).metrics for seed in range(runs)]
    for name, truth in truths.items():
        covered = np.mean([found[name].low <= truth <= found[name].high for found in results])
        assert abs(covered - 0.95) < 3 * (0.95 * 0.05 / runs) ** 0.5, name
    medians = [found["length.median"] for found in results]
    assert np.mean([each.low <= expected["length"]["median"] <= each.high for each in medians]) >= 0.95


def test_capped_games_are_counted():
    result = lg.simulate(race(1), games=50_000, max_rounds=5)
    assert standard_errors(result.metrics["capped"], (5 / 6) ** 5) < 4
    assert value(result, "capped") + value(result, "win.any") == close(1)
    assert (
        f"{round(value(result, 'capped') * 50_000):,} of 50,000 games reached the cap of 5 rounds" in result.warnings[0]
    )


def test_trapped_games_are_endless():
    result = lg.simulate(CHUTES.edit("delete track 41 42"), games=50_000)
    assert standard_errors(result.metrics["endless"], 0.745703905) < 4
    exact = lg.analyze(result.game)
    for slide in ("slides.1.38", "slides.4.14"):
        assert standard_errors(result.metrics[slide], value(exact, slide)) < 4
    assert result.visits["41"] == 0
    never = lg.simulate(CHUTES.edit("set roll=d1"), games=100)
    assert (value(never, "endless"), value(never), never.lengths) == (1, None, None)


def test_a_loop_is_played_until_it_has_forgotten_its_start():
    slow = lg.simulate(game_of(board={"ring": 40}, rules={"roll": [-1, 1]}), games=5000)
    assert standard_errors(slow.metrics["long_run.0"], 1 / 40) < 4
    assert (slow.warnings, slow.assumptions[0][:23]) == ((), "Each game counts 4,000 ")
    too_slow = lg.simulate(game_of(board={"ring": 4}, rules={"roll": {"0": 99_999, "1": 1}}), games=64)
    assert "slow to forget its start" in too_slow.warnings[0]


def test_a_turn_that_goes_on_and_on_is_capped():
    result = lg.simulate(race(5, roll={"0": 10**7, "1": 1}, again=0), games=10)
    assert (value(result, "capped"), value(result, "endless")) == (1, 0)


def test_one_game_has_no_interval():
    assert lg.simulate(CHUTES, games=1).metrics["length.mean"][1:] == (None, None)


def test_it_runs_until_the_precision_is_reached():
    one, two = (lg.simulate(CHUTES, precision=0.1, workers=n) for n in (1, 2))
    assert one.to_dict() == two.to_dict()
    assert 0.05 < one.metrics["length.mean"].error <= 0.1
    assert "was not reached" in lg.simulate(CHUTES, precision=0.001, games=5000).warnings[0]


def test_ctrl_c_reports_what_is_done():
    def impatient(played, expected):
        assert played <= expected == 10**10
        if played > 10_000:
            raise KeyboardInterrupt

    result = lg.simulate(CHUTES, games=10**10, progress=impatient)
    assert 10_000 < result.games < 20_000
    assert result.warnings == (f"Interrupted: these figures come from the {result.games:,} games that were finished.",)
    assert standard_errors(result.metrics["length.mean"], 39.2251223082) < 4


def test_memory_does_not_grow_with_the_games(monkeypatch):
    def peak(games):
        tracemalloc.start()
        lg.simulate(race(5), games=games, workers=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    monkeypatch.setattr(batches, "_LARGEST_ROUND", 100_000)
    peak(1)
    assert peak(3_000_000) < 1.5 * peak(300_000)


def test_editing_a_board_compiles_nothing():
    lg.simulate(CHUTES, games=10)
    before = units_loaded()
    for game in (CHUTES.edit("add track 10 20", "set roll=2d6", "set players=4"), "monopoly", "candy-land"):
        lg.simulate(game, games=10)
    assert units_loaded() == before
