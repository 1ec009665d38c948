import pytest

import ludograph as lg


@pytest.mark.parametrize(
    ("game", "edit", "warning"),
    [
        ("chutes-and-ladders", "add bridge 3 9", "they ignore the bridge 3 -- 9."),
        ("chutes-and-ladders", "add slide 5 25 weight=0.01", "The slide 5 -> 25 is always taken"),
        ("chutes-and-ladders", "add slide 0 20", "The slide from the start, 0, is never taken"),
        ("chutes-and-ladders", "set square 4 effect.lose_turns=1", "square 4 takes the slide there, and misses"),
        ("chutes-and-ladders", "set square 100 effect.move=-1", "The effect on square 100 does nothing"),
        ("chutes-and-ladders", "delete square 100", "The board has no goal, yet the track stops at square 99"),
        ("chutes-and-ladders", "set square 5 efect.move=1", "Did you mean 'effect'?"),
        ("chutes-and-ladders", "add track 5 9 wieght=2", "Did you mean 'weight'?"),
        ("chutes-and-ladders", "set again=double", "No throw meets the rule again, 'double'."),
        ("chutes-and-ladders", "set again_limit=3", "again_limit does nothing without the rule again."),
        ("ludo-solo", "set parameters.p2=0.5", "Nothing uses the parameter p2."),
        ("monopoly", "set square jail effect.hold.until=13", "No throw meets until on square jail, 13."),
        (
            "monopoly",
            "delete effect * where effect != none and label == 'Chance'",
            "Nothing draws from the deck chance.",
        ),
        ("monopoly", "set square 1 rent='2'", "The group dark_purple leaves out square 1"),
    ],
)
def test_a_rule_that_does_nothing_is_named_in_the_result(game, edit, warning):
    (found,) = lg.analyze(lg.load(game).edit(edit)).warnings
    assert warning in found
