import tomllib

import pytest
from helpers import HEAD, close, game_of, mean

import ludograph as lg
from ludograph.boards.support.files import built_in_games
from ludograph.rules.documents import Document

BOARD = "[board]\nsquares = 100\n"  # lines 4 and 5
DECK = BOARD + '[squares]\n5 = { effect.draw = "luck" }\n[decks.luck.cards]\n'  # to line 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            BOARD + "slides = [[4, 14],\n  [16, 106]]",
            "7: the slide 16 -> 106 ends off the board; squares run from 0 to 100.",
        ),
        (
            BOARD + "slides = [\n[3, 9],\n[3, 7],\n]",
            "8: slides to 9 and 7 all leave square 3; keep one, or give each a weight.",
        ),
        (BOARD + "slides = [[1, 2, 3]]", "6: cannot read the slide [1, 2, 3]; write [4, 14]"),
        (BOARD + "slide = []", "6: in board, unknown key 'slide'. Did you mean 'slides'?"),
        (BOARD + "[rule]", "6: unknown key 'rule'. Did you mean 'rules'?"),
        (BOARD + "[rules]\nroll = d6", "7: this is not valid TOML (Invalid value): 'roll = d6'."),
        (BOARD + '[rules]\nroll = "six"', "7: cannot read 'six' as dice"),
        (BOARD + '[rules]\nroll = "999999d999999"', "7: 999,999 dice are too many; the limit is 100"),
        (BOARD + "[rules]\nplayers = 0", "7: rules.players is 0, but it must be greater than or equal to 1."),
        (BOARD + "[rules]\nroll = { 1 = 0, 2 = 0 }", "7: the roll has no face with a weight above zero"),
        (BOARD + '[rules.roll]\n1 = 1\n2 = "1 - q"', "8: unknown name in '1 - q': 'q'."),
        (BOARD + "[rules.roll]\n1 = -1", "7: the face 1 has the weight -1"),
        (BOARD + "[rules]\nagain = true\nroll = [0]", "7: a turn never ends on squares 0 to 99"),
        (
            BOARD + "slides = [[3, 9], [9, 3]]\n[rules]\nchain_slides = true",
            "6: slides, effects or cards send a pawn round for ever, through squares 3 and 9",
        ),
        (BOARD + "[squares]\n101 = { label = 'x' }", "7: square 101 is not on the board"),
        (BOARD + "[squares]\n5 = { effect.lose_turn = 1 }", "7: unknown key 'lose_turn'. Did you mean 'lose_turns'?"),
        (BOARD + "[squares]\n5 = { effect = { move = 1, to = 9 } }", "7: move and to cannot go together"),
        (BOARD + "[squares]\n5 = { effect.draw = 'luck' }", "7: square 5 draws from an unknown deck 'luck'."),
        (BOARD + '[rules]\nroll = "1-6"', "7: cannot read '1-6' as dice"),
        (BOARD + '[rules]\nagain = "5 or 6"', "7: '5 or 6' joins a bare value with and/or; write a list"),
        (BOARD + "[squares]\n5 = { effect = 'wait' }", "7: the effect is 'wait'; write a table"),
        ("[board]\nring = 9\ngoal = 0", "6: the goal 0 is also the start"),
        (
            "[board]\nsquares = ['Inn', 'Deep Cave']\nstart = 'deep cave'",
            "6: the start deep cave is off the board; the nearest name is 'Deep Cave'.",
        ),
        (BOARD + "pattern = 'RG'", "6: the pattern has 2 letters for 101 squares"),
        (DECK, "8: the deck luck is empty"),
        (DECK + "a = { count = 0 }", "8: the deck luck is empty"),
        (
            DECK + "ok = {}\nlost = { to = 'moon' }",
            "10: the card 'lost' of the deck luck cannot be played: there is no square 'moon'",
        ),
        (
            DECK + "red = { next.color = 'red' }",
            "9: the card 'red' of the deck luck cannot be played: no square has color = 'red'",
        ),
        (
            DECK + "back = { to = 5 }",
            "9: slides, effects or cards of the deck luck send a pawn round for ever, through square 5",
        ),
        ("[board]\nsquares = 10000000000", "5: 10,000,000,000 squares are too many"),
        ("[board]\nring = 4\n[groups]\nrevenue = 'rent'", "6: unknown attribute to group by: 'group'."),
        ("[parameters]\nroll = 3\n" + BOARD, "5: roll is the name of a rule"),
    ],
)
def test_an_error_gives_the_line_and_the_remedy(text, message):
    with pytest.raises(lg.LudographError) as caught:
        game_of(text + "\n")
    assert f"race.toml:{message}" in str(caught.value)


def test_a_variants_fault_has_the_line_of_its_edit():
    game = game_of(BOARD + '[variants.odd]\nedits = [\n  "set roll=d4",\n  "delete slide 1 2",\n]\n')
    with pytest.raises(lg.LudographError, match=r"race.toml:9: edit 'delete slide 1 2': the board has no slide"):
        game.variant("odd")


def test_an_edit_that_the_rules_need_is_not_blamed_for_a_later_fault(tmp_path):
    lines = [
        'format = 1\nname = "Hills"\nkind = "map"',
        "edits = ['set site \"1,1\" hill=true']",
        "board.grid = [3, 3]",
    ]
    lines += ['actions.put = { choose = "site", when = "site.empty and not site.hill", do = "place(site)" }']
    lines += ['endings.full = { when = "not any(site.emtpy for site in sites)", winners = false }']
    (tmp_path / "hills.toml").write_text("\n".join(lines))
    with pytest.raises(lg.LudographError, match=r"hills.toml:7: unknown attribute of a site .* 'emtpy'"):
        lg.load(tmp_path / "hills.toml")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "format is missing"),
        (b"format = 2", "reads format 1, not 2"),
        (b"format = 1\nname = '\xe9'", ":2: this is not UTF-8"),
    ],
)
def test_other_files_are_refused(tmp_path, data, message):
    (tmp_path / "x.toml").write_bytes(data)
    with pytest.raises(lg.LudographError, match=message):
        lg.load(tmp_path / "x.toml")


def test_a_file_saved_on_windows_with_an_at_sign_in_its_name(tmp_path):
    path = tmp_path / "me@home.toml"
    text = HEAD + "[board]\nsquares = 3\n[variants.slow]\nedits = ['set roll=d1']\n"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert (mean(path), mean(f"{path}@slow")) == close((6, 3))


def test_parameters_reach_the_board_and_the_rules():
    game = game_of(
        parameters={"size": 6, "half": "size / 2"},
        board={"squares": "size", "slides": [[1, "(half)"]]},
        rules={"roll": [1]},
    )
    assert (mean(game), mean(game.edit("set size=10"))) == close((4, 6))


def test_variants_apply_in_order_and_are_listed():
    game = lg.load("chutes-and-ladders@no-long-chute+bounce").edit("add  slide 87 '90'")
    assert game.edits == ["delete slide 87 24", "set finish=bounce", "add slide 87 90"]


@pytest.mark.parametrize("path", built_in_games().values(), ids=built_in_games())
def test_every_key_is_found_on_a_line_that_has_it(path):
    text = path.read_text()
    document, lines = Document("f", tomllib.loads(text), text), text.split("\n")

    def keys(item, at=()):
        for key, inner in item.items() if isinstance(item, dict) else enumerate(item) if isinstance(item, list) else ():
            yield (
                (*at, key),
                key if isinstance(key, str) else "" if isinstance(inner, dict | list | str) else str(inner),
            )
            yield from keys(inner, (*at, key))

    for at, word in keys(document.contents):
        assert word in lines[int(document.place(at).split(":")[1]) - 1], at


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("finish = \u201cpass\u201d", "curly quotes"),
        ("players =\xa02", "no-break"),
        ("roll = [1, \u22122]", "long dashes"),
        ("players = 2\rroll = [1]", "bare carriage return"),
        ("chain_slides = True", "small letters"),
        ("seconds_per_turn = 7,5", "decimal point"),
    ],
)
def test_a_word_processors_marks_are_named(line, remedy):
    with pytest.raises(lg.LudographError, match=f"race.toml:7: .*{remedy}"):
        game_of(f"[board]\nsquares = 9\n[rules]\n{line}")
