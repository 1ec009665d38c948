"""Planned rules give what the plain form gives, which runs them as they were written, and take fewer steps."""

import pytest
from engines import APPLY, SCORE, Compiled, played_in_both
from helpers import ROOT, map_of
from random_rules import random_map_game

import ludograph as lg
from ludograph.analysis.play.slow_rules import loop_steps


@pytest.mark.parametrize("seed", [*range(12), 25, 49, 65, 105, 160, 180])
def test_random_rules(seed):
    assert len([*played_in_both(random_map_game(seed), seed, 30, standings_every=4)]) > 5


def placing(score, size=6, more=""):
    return map_of(
        f"""
[board]
grid = [{size}, {size}]
directions = 4
[actions.put]
choose = "site"
when = "site.empty"
do = "place(site)"
[rules]
score = '{score}'
{more}"""
    )


def scored(game, moves=0):
    """Seat 1's score after so many moves, and the steps of long loops that it takes the second time."""
    compiled = Compiled(game)
    for _ in range(moves):
        compiled.ask(APPLY, compiled.moves()[0])
    score, before = compiled.ask(SCORE, 1), loop_steps(game, compiled.state).sum()
    assert compiled.ask(SCORE, 1) == score
    return score, loop_steps(game, compiled.state).sum() - before


@pytest.mark.parametrize("size", [6, 30], ids=["as bits", "too large for bits"])
@pytest.mark.parametrize(
    ("rule", "score", "most_steps"),
    [
        ("sum(cell.height + 1 for cell in sites if cell.x == 2 * me.seat and cell.y == 0)", 2, 1),
        ("sum(cell.height for cell in sites if abs(cell.x - 1) + cell.y <= 1)", 3, 4),
        ("len(cell for cell in sites if cell.height > 0 and turns > 100)", 0, 0),
        ('distance(site("0,0"), site("5,5")) + len(cell for cell in sites if cell.x == cell.y and cell.x < 4)', 14, 0),
    ],
    ids=["by coordinates", "near by", "a filter that the loop does not change", "the board alone"],
)
def test_a_loop_does_not_search_the_board(rule, score, most_steps, size):
    found, steps = scored(placing(rule, size), moves=3)
    assert found == score and steps <= most_steps


def test_a_search_that_a_loop_does_not_change_is_made_once():
    rule = "len(cell for cell in sites if cell.height == max(other.height for other in sites))"
    assert scored(placing(rule), moves=3) == (3, 36 + 36)
    inside = "len(a for a in sites if any(b.height + a.x == sum(c.height for c in sites) for b in a.neighbours))"
    assert len([*played_in_both(placing(inside), 0, 12, standings_every=1)]) == 12


@pytest.mark.parametrize(
    ("rule", "score"),
    [
        ("sum(cell.owner == me for cell in sites)", 3),
        ('len(cell for cell in sites if toward(cell, "west").owner == me and cell.owner != me)', 2 + 1),
        ('len(cell for cell in sites if any(end.empty for end in line(cell, "east", step.target.x < 6)))', 30),
    ],
)
def test_sets_need_no_loop(rule, score):
    assert scored(placing(rule), moves=5) == (score, 0)  # the top row starts 1 2 1 2 1


def test_a_table_that_is_full_starts_afresh():
    """The 900 lists of up to 900 sites are far more than it has room for."""
    rule = "sum(other.height + 1 for cell in sites for other in sites if other.x + other.y < cell.x + 30 * cell.y)"
    cells = [(x, y) for x in range(30) for y in range(30)]
    assert scored(placing(rule, 30))[0] == sum(a + b < x + 30 * y for x, y in cells for a, b in cells)


@pytest.mark.parametrize(
    ("rule", "fails"),
    [
        ("len(cell for cell in sites if 6 // cell.x > 0 and cell.owner == me)", True),
        ("len(cell for cell in sites if cell.owner == me and 6 // cell.x > 0)", False),
        ("len(cell for cell in sites if 6 // turns > 0 and cell.x == 99)", True),
        ("len(cell for cell in sites if cell.x == 99 and 6 // turns > 0)", False),
        ("len(cell for cell in sites if cell.x * 300000000 > 0 and cell.owner == me)", True),
        ("len(cell for cell in sites if cell.x * 200000000 > 0 and cell.owner == me)", False),
        ("len(cell for cell in sites if cell.x // 0 > 0 and cell.owner == me)", True),
    ],
)
def test_a_rule_fails_where_it_was_written_to(rule, fails):
    compiled = Compiled(placing(rule))
    if fails:
        with pytest.raises(lg.LudographError, match="cannot be done"):
            compiled.ask(SCORE, 1)
    else:
        assert compiled.ask(SCORE, 1) == 0


def test_sets_hold_where_pieces_never_move():
    game = map_of(
        board={"grid": [2, 2]},
        edits=["set site 0,0 owner=1"],
        actions={"wait": {}},
        endings={"late": {"when": "turns >= 2"}},
        rules={"score": "sum(site.owner == me for site in sites)"},
    )
    assert lg.simulate(game, games=500).metrics["win.1"].value == 1


def test_many_actions_share_the_bits_that_bar_candidates():
    """Their candidates start in the middle of cells, and the last ones are past the room for bits."""
    actions = {
        f"a{n}": {"choose": "site", "when": f"site.empty and site.x == {n % 9}", "do": "place(site)"} for n in range(14)
    }
    assert len([*played_in_both(map_of(board={"grid": [9, 10]}, actions=actions), 1, 80)]) == 80


def test_scanning_for_coordinates_is_the_same_game():
    scanning = lg.load(ROOT / "benchmarks" / "games" / "four-by-scanning.toml")
    ours, theirs = (lg.simulate(each, games=3000).metrics for each in (scanning, "connect-four"))
    assert ours == theirs
