"""The very text that the usual edits leave in a file."""

import pytest
from helpers import HEAD, close, game_from, mean

import ludograph as lg
from ludograph.design.variants.writing import as_file, unfit_variants, with_value, with_variant

MAP = HEAD.replace("track", "map")
PASS = '\n[actions.wait]\ndo = "pass"\n'
RACE = """
[board]
squares = 12   # a short one
slides = [[3, 7], [9, 2]]

[squares]
4 = { label = "Inn" }   # rest here
10 = { effect.lose_turns = 1 }

# how it is played
[rules]
roll = "d6"        # one die
finish = "exact"   # no overshooting
"""


def saved(text, *steps):
    """Each step, an edit or several, is written in before the next is made, as in the studio."""
    for step in steps:
        text = as_file(game_from(text).edit(*([step] if isinstance(step, str) else step)))
    return text


def but(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


RULES, SLIDES, INN = "\n# how it is played", "slides = [[3, 7], [9, 2]]\n", "# rest here\n"
FORK = ["add square x pos=[1.23456, 2.0]", "add track 5 x weight=1/3", "add track x 8"]
LONG = "The long and winding road that leads to your door, and that will never disappear"
CASES = {
    "a value and its comment's column": (["set roll=2d6"], ['"d6"  ', '"2d6" ']),
    "a new rule": (["set players=3"], ["overshooting\n", "overshooting\nplayers = 3\n"]),
    "a rule with a comment goes": (["set finish=none"], ["finish", "# finish"]),
    "a counter": (
        ['set counters.coins={of="player", start=1}', "set counters.tide.max=9"],
        [RULES, f'\n[counters]\ncoins = {{ of = "player", start = 1 }}\ntide = {{ max = 9 }}\n{RULES}'],
    ),
    "a deck": (
        ["set decks.luck={cards={storm={to=0}, calm={count=2}}}", "set decks.luck.put_back=true"],
        [
            RULES,
            f"\n[decks.luck]\nput_back = true\n\n"
            f"[decks.luck.cards]\nstorm = {{ to = 0 }}\ncalm = {{ count = 2 }}\n{RULES}",
        ],
    ),
    "an action": (
        ["""set actions.hop={move=1, do='again("move")'}"""],
        [RULES, f"""\n[actions.hop]\nmove = 1\ndo = 'again("move")'\n{RULES}"""],
    ),
    "a table that comes and goes": (["set counters.tide.max=9", "set counters.tide=none"], []),
    "a square in the order of the track": (
        ["set square 7 label=Market effect.lose_turns=1"],
        [INN, INN + '7 = { label = "Market", effect.lose_turns = 1 }\n'],
    ),
    "an entry that becomes empty": (["set square 10 effect.lose_turns=none"], ["10 = { effect.lose_turns = 1 }\n", ""]),
    "an entry that grows too long": (
        [f"set square 4 color=gold about='{LONG}' effect.again=true"],
        [
            '4 = { label = "Inn" }   ' + INN,
            f'{INN}4.label = "Inn"\n4.color = "gold"\n4.about = "{LONG}"\n4.effect.again = true\n',
        ],
    ),
    "a square moved twice": (
        ["set square 4 pos=[0.333333, 7.0]", "set square 4 pos=[2.718281, 7.5]"],
        ['"Inn" }', '"Inn", pos = [2.72, 7.5] }'],
    ),
    "a slide in a sorted list": (["add slide 5 8"], ["[3, 7], ", "[3, 7], [5, 8], "]),
    "a slide is changed where it stands": (
        ["redirect slide 3 7 8", "reverse slide 9 2", "set slide 3 8 label=Ferry"],
        ["[[3, 7], [9, 2]]", '[{ from = 3, to = 8, label = "Ferry" }, [2, 9]]'],
    ),
    "a pattern of a few": (["delete slide * * where span != 0"], [SLIDES, ""]),
    "a pattern of many, twice": (
        ["set square * color=red where square > 1", "set square * color=tan where square > 1"],
        ["\n[board]", 'edits = ["set square * color=tan where square > 1"]\n\n[board]'],
    ),
    "a square with no edge, moved": (
        ["add square x pos=[1, 1]", "set square x pos=[2.00001, 3] label=Hut"],
        ["\n[board]", 'edits = ["add square x pos=[2, 3] label=Hut"]\n\n[board]'],
    ),
    "a square that comes and goes": (["add square x", "set square x label=Hut", "delete square x"], []),
    **{
        f"a side route, {how}": (
            steps,
            [
                *(SLIDES, SLIDES + 'track = [{ from = 5, to = "x", weight = "1/3" }, ["x", 8]]\n'),
                *("= 1 }\n", "= 1 }\nx = { pos = [1.23, 2] }\n"),
            ],
        )
        for how, steps in (("step by step", FORK), ("at once", [FORK]))
    },
    "a gap": (["delete track 5 6"], ["\n[board]", 'edits = ["delete track 5 6"]\n\n[board]']),
    "a gap that is closed again": (["delete track 5 6", "add track 5 6"], []),
    "a square put into the track": (  # the second row runs back from [5, -1]
        ["subdivide track 11 12"],
        [
            *("= 12 ", '= [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, "11a", 12] '),
            *("= 1 }\n", "= 1 }\n11a = { pos = [0.5, -1] }\n12 = { pos = [0, -1] }\n"),
        ],
    ),
    "and taken out again": (["subdivide track 11 12", "delete square 11a"], []),
    "a square taken out": (
        ["delete square 11"],
        [*("= 12 ", "= [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12] "), *("= 1 }\n", "= 1 }\n12 = { pos = [0, -1] }\n")],
    ),
    "a longer track": (
        [["add square 13", "add track 12 13", "set square 12 kind=square", "set square 13 kind=goal"]],
        ["= 12 ", "= 13 "],
    ),
    "a second goal and another start": (
        [["set square 11 kind=goal", "set square 0 kind=square", "set square 1 kind=start"]],
        [SLIDES, "start = 1\ngoal = [11, 12]\n" + SLIDES],
    ),
    "layers": (["layer 2"], ["\n[board]", 'edits = ["layer 2"]\n\n[board]']),
}


@pytest.mark.parametrize(("steps", "changes"), CASES.values(), ids=CASES)
def test_edits_of_a_race(steps, changes):
    assert saved(HEAD + RACE, *steps) == HEAD + but(RACE, *changes)


def test_windows_line_ends_are_kept(tmp_path):
    (tmp_path / "race.toml").write_bytes((HEAD + RACE).replace("\n", "\r\n").encode())
    wanted = HEAD + but(RACE, INN, INN + '7 = { color = "red" }\n')
    assert as_file(lg.load(tmp_path / "race.toml").edit("set square 7 color=red")) == wanted.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("text", "edit", "old", "new"),
    [
        ("board.squares = 9\nboard.slides = [[2, 5]]\n", "add track 1 4", "5]]\n", "5]]\nboard.track = [[1, 4]]\n"),
        ("board = {squares = 9}\n", "add slide 1 4", "9}", "9, slides = [[1, 4]]}"),
        (
            "[board]\nsquares = 9\nslides = [\n    [1, 4],  # up\n    [8, 2]\n]\n",
            "add slide 6 3",
            "up\n",
            "up\n    [6, 3],\n",
        ),
        (
            "[board]\nsquares = 9\nslides = [\n  [1, 4],\n  [6, 2]  # down\n]\n",
            "add slide 8 3",
            "2]  # down\n",
            "2],  # down\n  [8, 3]\n",
        ),
        ("[board]\nsquares = 9\nslides = [\n  [1, 4],  # up\n  [8, 2],\n]\n", "delete slide 1 4", "[1, 4]", "# [1, 4]"),
        ("[board]\nsquares = 9\nslides = [{ from = 1, to = 4 }]\n", "add slide 6 3", "}]", "}, { from = 6, to = 3 }]"),
        (
            "[board]\nsquares = 9\n\n[[board.slides]]\nfrom = 1\nto = 4\n",
            "add slide 6 3",
            "4\n",
            "4\n\n[[board.slides]]\nfrom = 6\nto = 3\n",
        ),
        (
            "[board]\nsquares = 9\n\n[squares.2]\nlabel = 'A'\n",
            "set square 5 color=red",
            "'A'\n",
            "'A'\n\n[squares.5]\ncolor = \"red\"\n",
        ),
        ("[board]\nsquares = 9\n\n[squares.2]\nlabel = 'A'\n", "set square 2 label=B", "'A'", "'B'"),
        (
            "[board]\nsquares = 9\n[squares]\n2.color = 'red'\n",
            "set square 5 a=1 b=2",
            "'red'\n",
            "'red'\n5.a = 1\n5.b = 2\n",
        ),
        (
            "[board]\nsquares = 9\n[squares]\n2 = { effect = { move = 1 } }\n",
            "set square 5 effect.move=2",
            "} }\n",
            "} }\n5 = { effect = { move = 2 } }\n",
        ),
        ("[board]\nsquares = 4\npattern = '.R RR.'\nlegend.R.color = 'red'\n", "set square 2 color=none", " RR", " .R"),
    ],
)
def test_the_file_s_own_style_wins(text, edit, old, new):
    assert saved(HEAD + text, edit) == HEAD + but(text, old, new)


def test_a_list_that_grows_too_long_is_broken():
    text = saved(
        HEAD + "[board]\nsquares = 99\nslides = [[10, 11]]  # ladders\n",
        [f"add slide {n} {n + 1}" for n in range(12, 38, 2)],
    )
    first, second = (", ".join(f"[{n}, {n + 1}]" for n in row) for row in (range(10, 32, 2), range(32, 38, 2)))
    assert text == HEAD + f"[board]\nsquares = 99\nslides = [  # ladders\n  {first},\n  {second},\n]\n"


def test_rows_keep_their_width_when_the_track_grows():
    """36 squares lie in rows of 6, and 37 would lie in rows of 7."""
    text = saved(
        HEAD + "\n[board]\nsquares = 36\n",
        ["add square 37", "add track 36 37", "set square 36 kind=square", "set square 37 kind=goal"],
    )
    assert text == HEAD + "\n[board]\nsquares = 37\n\n[layout]\ncolumns = 6\n"


def test_a_pattern_of_letters_follows_its_squares():
    text = saved(
        HEAD + "[board]\nsquares = 4\npattern = '.R RB.'\nlegend = { R.n = 1, B.n = 2 }\n",
        ["subdivide track 1 2", "delete square 3"],
    )
    assert "squares = [0, 1, \"1a\", 2, 4]\npattern = '.R. R.'\n" in text


DECK = """
[board]
squares = 9

[decks.luck.cards]
# good
sun = { move = 2 }   # warm
# bad
storm = { to = 0, count = 1 }   # the worst
calm = {}
"""


@pytest.mark.parametrize(
    ("cards", "changes"),
    [
        ("sun={move=2}, gale={to=0, count=1}, calm={}", ["storm", "gale"]),
        ("sun={move=2}, storm={to=0, count=3}, calm={}", ["count = 1", "count = 3"]),
        ("sun={move=2}, fog={}, storm={to=0, count=1}", ["calm = {}\n", "", "# bad", "fog = {}\n# bad"]),
        (
            "calm={}, sun={move=3}, storm={to=0, count=1}",
            ["calm = {}\n", "", "# good", "calm = {}\n# good", "= 2", "= 3"],
        ),
    ],
    ids=["renamed", "changed", "added and removed", "in another order"],
)
def test_a_table_that_is_set_as_a_whole_keeps_its_lines(cards, changes):
    assert saved(HEAD + DECK, f"set decks.luck.cards={{{cards}}}") == HEAD + but(DECK, *changes)


def test_expressions_over_parameters_stay():
    text = HEAD + '[parameters]\nsize = 9\nrisk = "1/4"\n[board]\nsquares = "size"\n'
    text += 'slides = [["(size - 1)", 2]]\ntrack = [{ from = 1, to = 5, weight = "risk" }]\n'
    changes = [", 2]]", ", 3]]", '"risk" }', '"risk", label = "Ford" }, { from = 2, to = 7, weight = "2*risk" }']
    assert saved(text, "redirect slide 8 2 3", "set track 1 5 label=Ford", "add track 2 7 weight=2*risk") == but(
        text, *changes
    )
    for edit in ("delete square 4", "add slide 3 (size - 2)"):
        assert saved(text, edit) == but(text, "[parameters]", f'edits = ["{edit}"]\n[parameters]')


def test_the_file_s_own_edit_does_not_undo_a_new_one():
    text = HEAD + 'edits = ["set board.squares=50", "set roll=d4"]\n\n[board]\nsquares = 30\n\n[rules]\nroll = "d6"\n'
    assert saved(text, "set board.squares=40") == but(text, '"set board.squares=50", ', "", "30", "40")
    assert saved(text, "add slide 45 2") == but(text, "30\n", "30\nslides = [[45, 2]]\n")


def test_a_rule_that_asks_for_the_order_of_squares_keeps_it():
    text = HEAD + "[board]\nsquares = 9\ntrack = [[2, 6]]\n"
    assert saved(text, "subdivide track 2 6") == but(
        text, "[[2, 6]]\n", '[[2, "2a"], ["2a", 6]]\n\n[squares]\n2a = { pos = [3, 0] }\n'
    )
    text += '[rules]\nstanding = "me.pawn.order"\n'
    assert saved(text, "subdivide track 2 6") == but(text, "[board]", 'edits = ["subdivide track 2 6"]\n[board]')


TOWNS = '\n[board]\nbridges = [["a", "b"], ["c", "b"]]\n'
TOWNS += "\n[sites]\na = { pos = [0, 0] }\nb = { pos = [2, 0] }\nc = { pos = [4, 0] }\n"
LAYERED = '\n[board]\nsites = 3\nlayers = 2\nlayer_names = ["road", "rail"]\nbridges = [[0, 1], [1, 2]]\n'


@pytest.mark.parametrize(
    ("text", "edits", "changes"),
    [
        (
            TOWNS,
            ["add square d", "add bridge c d length=2"],
            ['"b"]]', '"b"], { from = "c", to = "d", length = 2 }]', "[4, 0] }\n", "[4, 0] }\nd = {}\n"],
        ),
        (TOWNS, ["delete site a"], ['["a", "b"], ', "", "a = { pos = [0, 0] }\n", ""]),
        (TOWNS, ["direct bridge b a"], ['["a", "b"]', '{ from = "b", to = "a", directed = true }']),
        (
            TOWNS,
            ["subdivide bridge a b m"],
            ['["a", "b"]', '["a", "m"], ["m", "b"]', "b = {", "m = { pos = [1, 0] }\nb = {"],
        ),
        (LAYERED, ["delete bridge 0 1 where layer == 0"], ["[0, 1]", '{ from = 0, to = 1, layers = ["rail"] }']),
        (LAYERED, ["add site 3", "add bridge 2 3"], ["sites = 3", "sites = 4", "2]]", "2], [2, 3]]"]),
        (LAYERED, ["delete site 0"], ["sites = 3", "sites = [1, 2]", "[0, 1], ", ""]),
        (
            "\n[board]\nbridges = [[1, 2]]\n",
            ["set site 2 color=red"],
            ["[board]\n", "[board]\nsites = [1, 2]\n", "2]]\n", '2]]\n\n[sites]\n2 = { color = "red" }\n'],
        ),
        ("\n[board]\ngrid = [2, 2]\n", ["add bridge 0,0 1,1"], ["2]\n", '2]\nbridges = [["0,0", "1,1"]]\n']),
        ("\n[board]\ngrid = [2, 2]\n", ["delete site 0,0"], ["\n[board]", 'edits = ["delete square 0,0"]\n\n[board]']),
        (
            '\n[board]\nsites = 3\ndirections = { up = "down" }\n',
            ["add bridge 2 1 direction=up"],
            ["}\n", '}\nbridges = [{ from = 2, to = 1, direction = "up" }]\n'],
        ),
    ],
)
def test_edits_of_a_map(text, edits, changes):
    assert saved(MAP + text + PASS, *edits) == MAP + but(text, *changes) + PASS


def test_a_site_that_these_players_leave_out_is_kept():
    """The new bridge follows the others of site 0, as it does on the edited board."""
    game = lg.load("shangri-la").edit("set players=3", "add bridge 0 12")
    assert as_file(game) == but(game.document.text, "players = 4", "players = 3", "[4, 0], ", "[4, 0], [0, 12], ")


def test_a_saved_map_plays_the_same_seeded_games():
    game = lg.load("shannon").edit("redirect bridge s a t", "add bridge s a", "subdivide bridge a b")
    copy = game_from(as_file(game))
    assert copy.file.edits == []

    def first_moves(of):
        return [str(move) for move in of.start().moves]

    assert first_moves(copy) == first_moves(game)


def test_a_variant_that_is_written_in_is_dropped():
    game = lg.load("chutes-and-ladders@no-long-chute").edit("set finish=bounce")
    copy = game_from(as_file(game))
    assert (copy.variants, copy.file.edits) == (["no-chutes", "bump", "bounce"], [])
    assert mean(copy) == close(mean(game))


def test_what_no_file_can_say_is_refused():
    with pytest.raises(lg.LudographError, match="starts from a position of yours"):
        as_file(lg.load("chutes-and-ladders").start(pawns={1: 4}).game)


def test_unfit_variants():
    assert unfit_variants(lg.load("chutes-and-ladders").edit("delete slide 87 24")) == ["no-long-chute"]


def test_a_value_is_set_and_removed():
    text = HEAD + RACE
    assert with_value(text, ["name"], 'Bob\'s "race"') == but(text, '"Race"', r'''"Bob's \"race\""''')
    assert with_value(text, ["about"], "Short.") == but(text, '"track"\n', '"track"\nabout = "Short."\n')
    laid_out = with_value(text, ["layout", "picture_box"], (0, 0, 4, 3))
    assert laid_out == text + "\n[layout]\npicture_box = [0, 0, 4, 3]\n"
    assert (
        with_value(laid_out, ["layout", "picture_box"], None) == with_value(text, ["layout", "picture"], None) == text
    )
    with pytest.raises(lg.LudographError, match="cannot hold"):
        with_value(text, ["about"], float("nan"))


VARIANT = """
[variants.kind]   # for children
edits = [   # in this order
  "delete  slide 9 2",   # too cruel
  # "set roll=d4",
  'set finish=pass',
  # that is all
]

# the end
"""


@pytest.mark.parametrize(
    ("edits", "changes"),
    [
        (["delete slide 9 2", "set finish=pass", "add slide 1 5"], ["pass',\n", 'pass\',\n  "add slide 1 5",\n']),
        (["delete slide 9 2"], ["  'set finish=pass',\n", ""]),
        (["set finish=pass"], ['"delete', '# "delete']),
        (
            ["add slide 1 5", "delete slide 9 2", "set finish=bounce"],
            ["order\n", 'order\n  "add slide 1 5",\n', "=pass", "=bounce"],
        ),
    ],
)
def test_a_variant_keeps_its_comments(edits, changes):
    assert with_variant(HEAD + RACE + VARIANT, "kind", edits) == HEAD + RACE + but(VARIANT, *changes)


def test_a_new_variant_joins_the_others():
    new = '\n[variants."no. 2"]\nedits = [\n  "set roll=d4",\n  "set players=2",\n]\n'
    assert with_variant(HEAD + RACE, "no. 2", ["set roll=d4", "set players=2"]) == HEAD + RACE + new
    assert with_variant(HEAD + RACE + VARIANT, "no. 2", ["set roll=d4", "set players=2"]) == HEAD + RACE + but(
        VARIANT, "\n# the end", new + "\n# the end"
    )
    inline = HEAD + "variants = { a = { edits = [] } }\n" + RACE
    assert with_variant(inline, "b", ["set roll=d4"]) == but(inline, "[] } }", '[] }, b.edits = ["set roll=d4"] }')
