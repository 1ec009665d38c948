"""The text forms: edits, dice and expressions."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludograph as lg
from ludograph.boards.board import as_node
from ludograph.rules.chance import read_dice
from ludograph.rules.edits.syntax import FORMS, Computed, Edit, Every, parse, setting
from ludograph.rules.expressions import evaluate

PLACES = st.one_of(
    st.integers(-99, 999), st.text(min_size=1).map(as_node), st.just(Every()), st.just(Computed("a + 1"))
)
WORDS = [
    *{word for form in FORMS for word in form},
    "where",
    "*",
    "1",
    "2",
    "30",
    "#2",
    "(",
    ")",
    '"',
    "'",
    "=",
    "[1,2]",
]
WORDS += [
    "weight=0",
    "roll=d0",
    "kind=goal",
    "effect.move=1",
    "effect=3",
    "pos=1",
    "span",
    "<",
    "(1/0)",
    "a.b=none",
    "layer=x",
]


@st.composite
def edits(draw):
    (verb, kind), usage = draw(st.sampled_from(list(FORMS.items())))
    places = [draw(PLACES) for word in usage.split() if "=" not in word]
    values = (("label", '"a = b"'), ("x.y", "[1, 2]")) if "KEY" in usage else ()
    on_edges = kind in ("track", "slide", "bridge")
    pick = draw(st.none() | st.integers(1, 9)) if on_edges and verb != "add" else None
    where = draw(st.sampled_from(["", "span < 0", "label == 'where'"])) if on_edges else ""
    return Edit(verb, kind, (2,) if verb == "layer" else tuple(places), pick, values, where)


@settings(max_examples=400)
@given(edits())
def test_an_edits_text_round_trips(edit):
    assert parse(str(edit)) == edit


@settings(max_examples=400)
@given(st.sampled_from(list(FORMS)), st.lists(st.sampled_from(sorted(WORDS)), max_size=5))
def test_any_edit_gives_a_game_or_a_clear_error(form, words):
    try:
        game = lg.load("coin-slide").edit(" ".join([*form, *words]))
    except lg.LudographError as error:
        assert str(error).startswith("coin-slide.toml: edit ")
    else:
        assert abs(lg.transition_matrix(game).matrix.sum(axis=1) - 1).max() < 1e-12


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("finish=bounce", "bounce"),
        ("roll = [1, 2]", [1, 2]),
        ("p=1/6", "1/6"),
        ("again=roll >= 5", "roll >= 5"),
        ("name=Bob's #1", "Bob's #1"),
    ],
)
def test_the_set_option_keeps_its_value(written, meant):
    assert parse(setting(written)).assignments()[0][1] == meant


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [("d6", [6], 0), ("3D4", [4, 4, 4], 0), ("d4 + d6 - 1", [4, 6], -1), ("2d3-d4+2", [3, 3, -4], 2)],
)
def test_dice_match_enumeration(text, dice, bonus):
    throws = list(product(*(range(1, abs(sides) + 1) for sides in dice)))
    counted = Counter(
        (
            bonus + sum(face if sides > 0 else -face for face, sides in zip(faces, dice, strict=True)),
            len(dice) > 1 and len(set(faces)) == 1,
        )
        for faces in throws
    )
    assert read_dice(text, {}) == {throw: Fraction(count, len(throws)) for throw, count in counted.items()}


def test_faces_and_weights():
    assert read_dice([1, 1, -2], {}) == {(-2, False): Fraction(1, 3), (1, False): Fraction(2, 3)}
    assert read_dice({"1": "p", "2": 0.3, "3": 0}, {"p": 0.1}) == {
        (1, False): Fraction(1, 4),
        (2, False): Fraction(3, 4),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("2 ** 10 // 3 % 7", 5),
        ("max(rent) - rent[0] if 1 < n <= 3 else 0", 8),
        ("n not in (1, 2) and not false", True),
        ("rent[9] + 1", None),
        ("endless", None),
        ("'jail' < 3 or n", 3),
        ("'a' * 999", None),
    ],
)
def test_expressions(text, expected):
    assert evaluate(text, {"n": 3, "rent": (2, 10), "endless": float("inf")}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('x')",
        "n.__class__",
        "(1).real",
        "[x for x in (1,)]",
        "lambda: 1",
        "f'{n}'",
        "(m := 1)",
        "9**9**9",
        "1/0",
        "-" * 500 + "1",
        "(" * 900,
        "1e999",
    ],
)
def test_expressions_cannot_run_code_or_run_away(text):
    with pytest.raises(lg.LudographError):
        evaluate(text, {"n": 3})


@given(st.text("0123456789d+-*/%()[],.n <=", max_size=14))
def test_other_text_gives_a_value_or_a_clear_error(text):
    with suppress(lg.LudographError):
        assert sum(read_dice(text, {}).values()) == 1
    with suppress(lg.LudographError):
        assert isinstance(evaluate(text, {"n": 3}), int | Fraction | tuple | None)
