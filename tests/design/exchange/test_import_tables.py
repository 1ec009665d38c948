"""Spreadsheets, typed lists and JSON, as designers keep them."""

import datetime
import json
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, close, edges, game_of, mean
from importing import bridges, read, refusal, slides, workbook

import ludograph as lg
from ludograph.boards.support import limits

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

SLIDES = [(2, 9), (7, 15), (13, 4), (19, 11)]
CLEAN = "from,to\n2,9\n7,15\n13,4\n19,11\n"
ROUTES = "Town A,Town B,Length,Colour\nÅre,Bro,2,red\nÅre,Bro,2,blue\nBro,Ed,3.5,red\nEd,Åre,1,grey\n"


def one_row_a_square(header, plain, sep=","):
    return "\n".join([header, *(f"{n}{sep}{dict(SLIDES).get(n, plain.format(n))}" for n in range(20, 0, -1))])


TEXTS = {
    "clean": CLEAN,
    "excel": "Échelle;;\r\n;;\r\nType;Départ;Fin\r\nLadder; 2;9,0\r\n;7;15\r\nSNAKE;13;4,0\r\n;19;11\r\n;;".encode(
        "cp1252"
    ),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "bom and cr": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "columns swapped": "TARGET ,Source square\n9,2\n15,7\n\n4,13\n11,19\n",
    "metadata": 'sep=,\nLocation,Loft\nDate,2024-05-01\n\n"from","to"\n-,-\n2,9\n7,15\n13,4\n19,11\nSum,41',
    "numbered rows": "No.,From,To\n1,2,9\n2,7,15\n3,13,4\n4,19,11\n5,,\n",
    "side by side": "Ladder start,Ladder end,Snake head,Snake tail\n2,9,13,4\n7,15,19,11\n",
    "numbered sides": "From,To,From 2,To 2\n2,9,13,4\n7,15,19,11\n",
    "kinds under any title": "Square,Snake/Ladder,Go to\n2,Ladder,9\n7,Ladder,15\n13,Snake,4\n19,Snake,11\n",
    "a rule sheet": "Race v1.2\nPlayers: 2-4\nAges 5 to 9\nLadders (2)\n1. 2 - 9\n2. 7 - 15\nSnakes\n13 - 4\n19 - 11\n",
    "uneven sides": "Ladders,,,Snakes,\nBottom,Top,,Bottom,Top\n2,9,,4,13\n7,15,,,\n,,,11,19\n",
    "merged titles": "Ladders,,Snakes,\n2,9,13,4\n7,15,19,11\n",
    "merged titles and a gap": "Ladders,,,Snakes,\n2,9,,13,4\n7,15,,19,11\n",
    "typed sides": "Type,From,To,Type,From,To\nladder,2,9,snake,13,4\nladder,7,15,snake,19,11\n",
    "named sides": "Ladder,From,To,Snake,From,To\nA,2,9,A,13,4\nB,7,15,B,19,11\n",
    "pairs in cells": "Ladders,Snakes\n2-9,13 -> 4\n7-15,19-11\n",
    "stacked": "Ladders\nFrom,To\n2,9\n7,15\n\nSnakes\nTo,From\n4,13\n11,19\n",
    "headings inside": "Top,Bottom\nLadders,\n9,2\n15,7\nSnakes,\n13,4\n19,11\n",
    "markdown": "```\n| From | To |\n|---|---|\n| 2 | 9 |\n| 7 | 15 |\n| 13 | 4 |\n| 19 | 11 |\n```\n",
    "no header": "2;9,0\n7;15,0\n13;4\n19;11\n",
    "typed": "My race, v2\nLadders:\n- 2 -> 9\n7\N{EN DASH}15\n\nSnakes\n13 to 4  # ouch\n19:11\n",
    "typed in a line": "Ladders: 2-9, 7-15\nSnakes: (13, 4), (19, 11)\n",
    "typed in words": "Ladder from 2 to 9\n7 goes up to 15\nsnake 13 4\n19 \N{RIGHTWARDS ARROW} 11\n",
    "spaces, backwards": "to from\n9 2\n15 7\n4 13\n11 19\n",
    "squares": one_row_a_square("Space;Leads to", "None", ";"),
    "squares that lead to themselves": one_row_a_square("Position,Destination", "{}"),
    "squares filled with 0": one_row_a_square("Square,Go to", "0"),
    "a column for each kind": "Square,Ladder,Snake\n2,9,\n7,15,\n13,,4\n19,,11\n",
    "effects": "#,Action\n2,Climb up to 9\n7,Go to square 15!\n13,Slide back to 4\n19,-> 11\n",
}
DOCUMENTS = [
    {str(a): b for a, b in SLIDES},
    SLIDES,
    {"name": "Race", "board": {"ladders": {"2": 9, "7": "15"}, "chutes": [[13, 4], [19, 11]], "spots": [[1, 5]]}},
    [{"start": a, "end": b} for a, b in SLIDES],
    {"slides": [["To", "From"], *([b, a] for a, b in SLIDES)]},
    {"squares": [{"id": n, "goTo": dict(SLIDES).get(n)} for n in range(21)]},
    {"jumps": [f"{a}-{b}" for a, b in SLIDES]},
]


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_every_form_of_text_gives_the_same_board(text):
    found = read(text, squares=20)
    assert slides(found) == SLIDES
    assert list(found.game.board.graph) == list(range(21))


@pytest.mark.parametrize("document", DOCUMENTS, ids=range(len(DOCUMENTS)))
def test_every_form_of_json_gives_the_same_board(document):
    assert slides(read(json.dumps(document), "board.json", squares=20)) == SLIDES


@pytest.mark.parametrize(
    "text, message",
    [
        ("from,to\n3,12\n17,4\n3,9", "board.csv:4: lines 2 and 4 both leave square 3, for 12 and 9; keep one"),
        ("from,to\n3,12\n17,40", "board.csv:3: the slide 17 -> 40 ends off the board; squares run from 0 to 20."),
        ("from,to\n3,12\n20,4", "board.csv:3: the slide 20 -> 4 starts on the goal"),
        ("from,to\n3,12\n5,5", "board.csv:3: the slide 5 -> 5 ends where it starts"),
        ("from,to\n3,12\n7,\n", "board.csv:3: the cell under 'to' is empty"),
        ("from,to\n3,n/a\n7,9\n", "board.csv:2: 'n/a' under 'to' is not the number of a square"),
        ("from,to\n3,12.5\n", "board.csv:2: '12.5' under 'to' is not the number of a square"),
        ("from,to\n#REF!,12\n4,9\n", "board.csv:2: '#REF!' under 'from' is a spreadsheet's error"),
        ("from;to\n3;1.000\n", "'1.000' under 'to' can be read in two ways"),
        ("from,to\n3,12,0\n", "board.csv:2: line 2 ('3 12 0') has more cells than the header's 2"),
        ('from,to,note\n3,12,"long\n5,9,\n', "board.csv:2: cannot split this line into cells"),
        ("Ladders,Snakes\n2-9,14-Apr\n", "board.csv:2: '14-Apr' under 'Snakes' is a date"),
        ("Ladders\n14-Apr\n2-19\n", "board.csv:2: '14-Apr' under 'slides' is a date"),
        ("Ladders\n2-19\n4/14/2024\n", "board.csv:3: '4/14/2024' under 'slides' is a date"),
        (
            "Kind,From,To\nSnake,4,13\n",
            "board.csv:2: the snake 4 -> 13 leads forwards; correct its squares or its kind",
        ),
        ("Snakes\n4 -> 13\n", "--columns from=bottom,to=top"),
        ("Bottom,Top\n4,13\n", "a bottom and a top do not say which way"),
        ("Alku,Loppu\n4,13,\n", "--columns"),
        ("Loppu,Alku\n4,13\n", "add --columns Loppu=from,Alku=to,"),
        ("1,2,9\n2,7,15\n", "board.csv:1: cannot read '1, 2, 9'"),
        ("2 -> 9\n7 -> 15 -> 18\n", "board.csv:2: cannot read '7 -> 15 -> 18'"),
        ("2 -> 9\n7 <- 15\n", "board.csv:2: cannot read"),
        ("2 -> 9\n7 -> l5\n", "board.csv:2: cannot read"),
        ("2 -> 9\n7 -> 1.5\n", "board.csv:2: cannot read"),
        ("2 -> 9\n7 -> -3\n", "board.csv:2: cannot read"),
        ("2 +9\n17 -4\n", "board.csv:2: cannot read"),
        ("2,9\n17,-4\n", "board.csv:2: cannot read"),
        ("Prizes 2-4\n7 -> 9\n", "board.csv:1: cannot read"),
        ("Square,Type,To\n3,Forward,2\n", "3 -> 2 leads backwards"),
        ("Square,Type,Value\n3,Ladder,9\n", "the numbers under 'Value' may be where slides lead"),
        ("2,9\nfrom,to\n7,15\n", "board.csv:1: line 1 ('2 9') looks like data"),
        ("Square,Move\n3,5\n", "add --columns Move=to if it is a square, or --columns Move=steps if it is so"),
        ("Square,Next\n3,5\n", "add --columns Next=to if they are slides"),
        ("Square,Name\n3,Bog\n3,Fen\n", "board.csv:3: lines 2 and 3 both describe square 3"),
        ("from,to\n", "there are no slides, squares or routes in it"),
        ("", "the file is empty"),
        ("Square,Name\nl,Meadow\n2,Bog\n3,Fen\n", "board.csv:2: 'l' under 'Square' is not the number of a square"),
        ("Square,Name\n,Meadow\n2,Bog\n3,Fen\n", "board.csv:2: the cell under 'Square' is empty"),
        (b"from,to,note\n2,9,\x81\x8d", "save it as CSV in UTF-8"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(text, message):
    assert message in refusal(text, squares=20)


@pytest.mark.parametrize(
    "text, columns",
    [
        ("Loppu,Alku\n9,2\n15,7\n4,13\n11,19\n", "alku=from,Loppu=to"),
        ("a,2,9\nb,7,15\nc,13,4\nd,19,11\n", "-,from,to"),
        ("Kind,From,To\nLadder,2,9\nLadder,15,7\nSnake,4,13\nSnake,11,19\n", "From=bottom,To=top"),
        ("Ladders\n2-9\n7-15\nSnakes\n4-13\n11-19\n", "from=bottom,to=top"),
        (one_row_a_square("Square,Next", ""), "Next=to"),
        (one_row_a_square("Square,Siirry", ""), "Siirry=to"),
    ],
)
def test_the_option_that_a_message_names_settles_it(text, columns):
    refusal(text, squares=20)
    assert slides(read(text, squares=20, columns=columns)) == SLIDES


def test_options_that_do_not_fit_are_refused():
    assert "--squares N if they are slides, or a map game with --rules GAME" in refusal(CLEAN)
    assert "lists only some squares up to 7" in refusal("Square,Go to\n7,2\n")
    assert "no column has that title" in refusal(CLEAN, squares=20, columns="Von=from")
    assert "only a workbook has sheets" in refusal(CLEAN, squares=20, sheets="One")
    assert "--squares is 10000000000" in refusal(CLEAN, squares=10**10)
    assert "'Åre' under 'Town A' is not the number of a square" in refusal(ROUTES, squares=20)
    assert "save it as .xlsx or CSV" in refusal(CLEAN, "old.XLS")


def test_json_that_would_be_misread():
    assert "the key '3' is given twice" in refusal('{"3": 9, "3": 12}', "a.json", squares=20)
    assert "a.json:2: this is not valid JSON" in refusal('{"3": 9,\n}', "a.json", squares=20)
    assert "a.json: snakes[1]: the snake 4 -> 9" in refusal('{"snakes": [[8, 2], [4, 9]]}', "a.json", squares=20)
    assert "cannot read moves" in refusal('{"moves": [0, 9, 0]}', "a.json", squares=20, columns="moves=slides")
    assert "is no pair" in refusal("[[1, 2, 9], [2, 7, 15]]", "a.json", squares=20)
    two = '{"easy": {"ladders": [[2, 9]]}, "hard": {"ladders": [[3, 7]]}}'
    assert "leave one out with --columns hard=-" in refusal(two, "a.json", squares=20)
    assert slides(read(two, "a.json", squares=20, columns="hard=-")) == [(2, 9)]
    tickets = {"routes": [{"from": "A", "to": "B"}], "tickets": [{"from": "A", "to": "B"}]}
    assert bridges(read(json.dumps(tickets), "a.json")) == [("A", "B")]
    found = read('{"size": 12, "gates": [[2, 9]], "snakes": [[8, 1]]}', "a.json")
    assert slides(found) == [(8, 1)] and "'gates'" in found.left_out[0] and len(found.game.board.graph) == 13


def test_the_example_is_the_game_that_it_describes():
    effects = {5: {"lose_turns": 1}, 7: {"again": True}, 10: {"move": -2}, 16: {"again": True}}
    effects |= {17: {"lose_turns": 2}, 19: {"move": 3}}
    board = {"squares": 24, "slides": [[3, 9], [12, 18], [14, 6], [21, 11], [23, 9]]}
    by_hand = game_of(board=board, squares={str(n): {"effect": effect} for n, effect in effects.items()})
    found = lg.import_game(ROOT / "examples" / "mill-race.csv", "mill.toml")
    assert "\n\n[rules]\n" in Path("mill.toml").read_text("utf-8")
    assert mean("mill.toml") == close(mean(by_hand))
    assert {n: e for n, e in found.game.board.graph.nodes(data="effect") if e} == effects
    assert found.game.board.graph.nodes[17]["color"] == "olive"
    assert found.left_out == (
        "Titles and other lines above the table: line 1 ('Mill Race: paper boats down the stream').",
    )


def test_words_that_are_not_played_are_reported():
    found = read(
        "Square,Effect,Notes,Price,X,Y,Height\nStart,,,,0,0,\n1,Sing a song,,007,1.5,0,3\n2,,Miss a turn,A4,,,\n"
        "3,Back 2 and lose your next turn,,,,,\n4,Miss a turn unless you roll a 6,,,,,\nFinish,,,,,,\n"
    )
    nodes = found.game.board.graph.nodes
    assert {n: e for n, e in nodes(data="effect") if e} == {3: {"move": -2, "lose_turns": 1}}
    assert dict(nodes[1]) == {
        "kind": "square",
        "effect_text": "Sing a song",
        "price": "007",
        "pos": (1.5, 0),
        "height_": 3,
    }
    assert nodes[5]["kind"] == "goal"
    said = " ".join(found.left_out)
    assert "'Sing a song' on square 1" in said and "unless" in said and "--columns Notes=effect" in said


def test_where_a_track_starts_and_what_its_squares_are_called():
    assert list(read("No,Square\n1,Start\n2,Bog\n3,Bog\n").game.board.graph) == [1, 2, 3]
    assert list(read("No,Square\n1,Gate\n2,Bog\n3,Bog\n").game.board.graph) == [0, 1, 2, 3]
    named = read("Space,Go to,Lose turns\nQuay,,\n(Inn),Mill,\nBog,,2\nMill,,\nHome,,\n")
    assert slides(named) == [("(Inn)", "Mill")] and named.game.board.nodes["Bog"]["effect"] == {"lose_turns": 2}
    forked = read("Square,Next\n0,1\n1,2; 3\n2,3\n3,\n", columns="Next=track")
    assert edges(forked.game.board, "track") == [(0, 1), (1, 2), (1, 3), (2, 3)]
    signed = read("Square,Go to\n3,+2\n6,-1\n", squares=9)
    assert [signed.game.board.nodes[n]["effect"] for n in (3, 6)] == [{"move": 2}, {"move": -1}]


@pytest.mark.parametrize(
    "text",
    [
        ROUTES,
        ROUTES.replace(",", ";").replace(".", ",").encode("cp1252"),
        ROUTES.replace("Bro,Ed", " BRO ,Ed").replace("Ed,Å", "Ed.,A\N{COMBINING RING ABOVE}") + "Total,,8.5,\n",
        "Roads,,,\n\n" + ROUTES.replace("Colour\n", "Colour\n,,km,\n").replace("Length", "Length (km)"),
        ROUTES + "Bro,Åre,2,red\nBro,Åre,2,blue\nEd,Bro,3.5,red\nÅre,Ed,1,grey\n",
    ],
)
def test_every_form_of_routes_gives_the_same_map(text):
    expected = [
        ("Bro", "Ed", "red", 3.5),
        ("Bro", "Åre", "blue", 2),
        ("Bro", "Åre", "red", 2),
        ("Ed", "Åre", "grey", 1),
    ]
    assert bridges(read(text)) == expected


def test_other_forms_of_maps():
    triangle = [("A", "B"), ("A", "C"), ("B", "C")]
    assert bridges(read('Place,Neighbours\nA,"B, C"\nB,A; C\nC,A\n')) == triangle
    assert bridges(read('{"A": ["B", "C"], "B": ["A", "C"], "C": ["A", "B"]}', "a.json")) == triangle
    assert bridges(read("My map\nA - B\nB <-> C\nC to A\n", "a.txt")) == triangle
    assert bridges(read("A,B\nB,C\nC,A\n", columns="from,to")) == triangle
    assert "--columns from,to" in refusal("Room 1,Room 2\nRoom 2,Room 3\n")
    assert len(bridges(read("From,To\nStart,End\nEnd,Town A\n\nTown A,Town B\n"))) == 3
    assert bridges(read("From,To\nA,B\nB,C\nC,A\n\nTowns\nTown,X,Y\nA,1,2\n")) == triangle
    one_way = read("Source,Target,Type\n1,2,Directed\n2,3,Undirected\n")
    assert edges(one_way.game.board, "bridge") == [(1, 2), (2, 3), (3, 2)]
    assert "No bridges join these sites to the rest: 'X' and 'Y'." in read("from,to\nA,B\nB,C\nX,Y\n").understood
    assert "can be read in two ways" in refusal("from;to;km\nA;B;1.250\n")
    assert "board.csv:3: 'about 3' under 'km' is not a number" in refusal("from,to,km\nA,B,1\nB,C,about 3\nC,D,2\n")


def test_workbooks():
    ladders, snakes = [["From", "To"], [2.0, 9], [7, "15"]], [[13, 4], [19, 11]]
    cards = [["No", "Name", "Effect"], [1, "Gust", "Forward 2"]]
    book = workbook(Notes=[["Try 2 dice", 3]], Cards=cards, Ladders=ladders, Snakes=snakes, _Old=ladders)
    found = read(book, "a.xlsx", squares=20)
    assert slides(found) == SLIDES and "'Old' and 'Notes'" in found.left_out[0]
    assert found.game.document.contents["decks"]["cards"]["cards"]["Gust"]["move"] == 2
    versions = workbook(v1=ladders, v2=[["From", "To"], *snakes])
    assert "the sheets 'v1' and 'v2' may be different boards; pick one with --sheet" in refusal(
        versions, "a.xlsx", squares=20
    )
    assert slides(read(versions, "a.xlsx", squares=20, sheets="V2")) == SLIDES[2:]
    assert slides(read(versions, "a.xlsx", squares=20, sheets=["v1", "v2"])) == SLIDES
    places = [["Id", "Town", "Lat", "Lon"], [1, "Bro", 59.5, 17.625], [2, "Ed", 58.9, 11.9]]
    found = read(workbook(Towns=places, Roads=[["From", "To"], ["Bro", "Ed"]]), "a.xlsx")
    assert found.game.board.nodes["Bro"]["pos"] == (17.625, -59.5) and bridges(found) == [("Bro", "Ed")]


def test_what_a_spreadsheet_does_to_cells():
    dated = workbook(Board=[["Ladders", "Snakes"], [datetime.datetime(2024, 4, 14), "19-13"]])
    assert "a.xlsx[Board]:2: '2024-04-14' under 'Ladders' is a date" in refusal(dated, "a.xlsx", squares=20)
    unworked = workbook(Board=[["Square", "Go to"], [1, None], [2, "=A3+7"]])
    assert "a formula that was never worked out" in refusal(unworked, "a.xlsx", squares=20)
    assert "cannot read this as a workbook" in refusal(dated[:300], "a.xlsx")


def test_limits(monkeypatch):
    assert "lines are too many" in refusal("1,2\n" * (limits.ROWS + 1), squares=20)
    assert "columns are too many" in refusal("from,to" + "," * limits.COLUMNS, squares=20)
    assert "nested too deeply" in refusal("[" * 100_000, "a.json")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 10_001)
    assert "bytes of unpacked workbook are too many" in refusal(Path("big.xlsx").read_bytes(), "a.xlsx")


def test_a_map_plays_by_the_rules_of_another_game():
    found = read(ROUTES.replace("3.5", "4"), rules=ROOT / "examples" / "canals.toml", output="map.toml")
    game = lg.load("map.toml")
    assert (game.players, game.variants, len(game.board.graph)) == (3, ["no-locks", "calm"], 3)
    assert "# the most workers that a player can keep" in Path("map.toml").read_text("utf-8")
    digs = [move for move in found.game.start().play("roll 1").moves if move.action == "dig"]
    assert len(digs) == 1  # only the route of length 1
    assert len(read(ROUTES, rules="shangri-la@contract").game.board.graph) == 3 * 7
    assert "the rules of shannon do not fit this board" in refusal(ROUTES, rules="shannon")


def test_a_track_plays_by_the_rules_of_another_game():
    found = read(CLEAN, squares=20, rules=lg.load("chutes-and-ladders@bounce").edit("set roll=d4"))
    by_hand = game_of(board={"squares": 20, "slides": SLIDES}, rules={"roll": "d4", "finish": "bounce"})
    assert mean(found.game) == close(mean(by_hand))


def test_the_command(cli):
    Path("[red].csv").write_text('Square,Effect\n1,"[bold]Hi\x1b[0m\n""there"""\n2,\n')
    run = cli("import", "[red].csv", "-o", "game.toml")
    assert run.status == 0 and "A track from square 0 to 2" in run.out and "[bold]Hi\\x1b" in run.out
    assert Path("game.toml").read_text().split("\n")[2] == "# Imported from [red].csv. Understood:"
    assert lg.load("game.toml").board.nodes[1]["effect_text"] == '[bold]Hi\x1b[0m "there"'
    Path("game.toml").write_text("mine")
    run = cli("import", "[red].csv", "-o", "game.toml")
    assert (run.status, Path("game.toml").read_text()) == (2, "mine") and "exists already" in run.err


SQUARES = [
    "Square,Name,What happens,Safe",
    "1,Start,,",
    "2,,Go to 4,no",
    "3,Cove,,yes",
    "4,,Draw a card,",
    "5,Finish,,",
]
CARDS = ["Card,Copies,Effect", "Tailwind,3,Forward 3", "Excise men,1,Back to start"]


@pytest.mark.parametrize(
    "lines",
    [
        [f"{square},,{card}" for square, card in zip(SQUARES, [*CARDS, "", "", ""], strict=True)],
        [*SQUARES, "", "Tavern cards", *CARDS],
        [*CARDS, "", *SQUARES],
    ],
)
def test_a_deck_on_the_sheet_is_no_part_of_the_board(lines):
    found = read("\n".join(lines))
    squares = found.game.board.nodes
    assert (list(squares), slides(found)) == ([1, 2, 3, 4, 5], [(2, 4)])
    assert [name for name, data in squares.items() if data.get("safe")] == [3]
    ((name, deck),) = found.game.document.contents["decks"].items()
    assert {square: data["effect"] for square, data in squares.items() if "effect" in data} == {4: {"draw": name}}
    assert deck["cards"] == {
        "Tailwind": {"count": 3, "text": "Forward 3", "move": 3},
        "Excise men": {"count": 1, "text": "Back to start", "to": 1},
    }
    assert found.left_out == ()


def test_other_tables_are_refused():
    assert "may be another table" in refusal("Square,Name,,Item,Effect\n1,a,,Rum,Roll again\n2,b,,,\n3,c,,,")
    assert "some squares have numbers" in refusal("\n".join([*SQUARES, "", "Prices", "Thing,Cost", "Rum,2", "Tea,1"]))
    assert "starts a second table" in refusal("From,To,Cost\nA,B,2\nB,C,1\n\nGoals\nFrom,To,Points\nA,C,9")
