"""Boards in the forms that public projects keep them: each is read rightly, or refused with a way out."""

import io
import json
import re
import zipfile

import openpyxl
import pytest
from helpers import ROOT, edges
from importing import bridges, read, refusal, slides, workbook

import ludograph as lg

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

CANALS = ROOT / "examples" / "canals.toml"
KITE = [("Elm", "Fen"), ("Elm", "Gap"), ("Fen", "Gap"), ("Gap", "Hay")]
NEIGHBOURS = {"Elm": ["Fen", "Gap"], "Fen": ["Elm", "Gap"], "Gap": ["Elm", "Fen", "Hay"], "Hay": ["Gap"]}
ROWS = [f'{site},"{", ".join(others)}"' for site, others in NEIGHBOURS.items()]
BOTH_WAYS = [f"{site},{other}" for site, others in NEIGHBOURS.items() for other in others]
KITES = {
    "blocks": ["City,Neighbours", *ROWS[:2], "", "City,Neighbours", *ROWS[2:]],
    "blocks with titles": ["Blue", "City,Neighbours", *ROWS[:2], "", "Red", "City,Neighbours", *ROWS[2:]],
    "from both ends": ["from,to", *BOTH_WAYS],
    "from both ends but one": ["from,to", *BOTH_WAYS[:-1]],
    "from both ends, in blocks": ["from,to", *BOTH_WAYS[:4], "", "from,to", *BOTH_WAYS[4:]],
    "headings": ["City,Neighbours", "North,", *ROWS[:2], "South,", *ROWS[2:]],
    "neighbours and routes": ["City,Neighbours", *ROWS, "", "From,To", *map(",".join, KITE)],
    "a row for each neighbour": ["Territory,Neighbour", *BOTH_WAYS],
    "a region first": ["region,territory,links_to", *(f"north,{a},{b}" for a, b in KITE)],
    "numbered columns": ["City,Adjacent1,Adjacent2,Adjacent3", *(",".join([a, *b]) for a, b in NEIGHBOURS.items())],
    "numbered links": ["Name,Link 1,Link 2,Link 3", *(",".join([a, *b]) for a, b in NEIGHBOURS.items())],
    "neighbours that run on": ["City,Neighbours", *(",".join([a, *b]) for a, b in NEIGHBOURS.items())],
    "lists from Python": ["City,Neighbours", *(f'{a},"{b}"' for a, b in NEIGHBOURS.items())],
    "connections": ["Name,Connections", *ROWS],
    "matrix": [",Elm,Fen,Gap,Hay", "Elm,0,1,1,0", "Fen,1,0,1,0", "Gap,1,1,0,1", "Hay,0,0,1,0"],
    "matrix of floats": [",Elm,Fen,Gap,Hay", "Elm,0,1.0,1.0", "Fen,1.0,0,1.0", "Gap,1.0,1.0,0,1.0", "Hay,0.0,0,1.0"],
    "half a matrix": ["Roads", "City;Elm;Fen;Gap;Hay", "Elm;-;x;x;", "Fen;;-;x;", "Gap;;;-;X", "Hay;;;;-"],
    "spaces": [" ".join([a, *b]) for a, b in NEIGHBOURS.items()],
    "colons": [f"{a}: {', '.join(b)}" for a, b in NEIGHBOURS.items()],
    "commas": [",".join([a, *b]) for a, b in NEIGHBOURS.items()],
}
DOCUMENTS = {
    "records": [{"name": site, "edges": others} for site, others in NEIGHBOURS.items()],
    "cytoscape": {
        "elements": {
            "nodes": [{"data": {"id": site}} for site in NEIGHBOURS],
            "edges": [{"data": {"source": a, "target": b}} for a, b in KITE],
        }
    },
}


def said(found):
    return " ".join([*found.understood, *found.left_out])


def attribute(found, name):
    return {node: data[name] for node, data in found.game.board.nodes.items() if name in data}


@pytest.mark.parametrize("form", [*KITES, *DOCUMENTS])
def test_every_form_gives_the_kite(form):
    found = read("\n".join(KITES[form])) if form in KITES else read(json.dumps(DOCUMENTS[form]), "map.json")
    assert (sorted(found.game.board.nodes), bridges(found)) == (sorted(NEIGHBOURS), KITE)


def test_neighbours_on_two_sheets():
    rows = [[site, ", ".join(others)] for site, others in NEIGHBOURS.items()]
    book = workbook(North=[["City", "Neighbours"], *rows[:2]], South=[["City", "Neighbours"], *rows[2:]])
    assert bridges(read(book, "map.xlsx", sheets=["North", "South"])) == KITE


def test_rows_that_mirror_each_other():
    assert "only one end lists the other: Gap - Hay." in said(read("\n".join(KITES["from both ends but one"])))
    # A few may well be double routes, as the first release read them.
    few = "\n".join(["From,To", *map(",".join, KITE), "Fen,Elm"])
    assert bridges(read(few)) == sorted([*KITE, KITE[0]])
    assert "add --columns To=neighbours): Elm - Fen." in said(read(few))
    assert bridges(read(few, columns="To=neighbours")) == KITE
    unequal = read("From,To,Length\nA,B,1\nB,A,1\nB,C,2\nC,B,2\nC,D,3\nD,C,3\nA,C,4\nC,A,5\n")
    assert len(bridges(unequal)) == 5 and "remove a row): A - C." in said(unequal)


def test_a_row_for_each_neighbour():
    text = "Region,Town,Links to,Miles\nhill,Elm,Fen,2\nhill,Elm,Gap,3\nhill,Fen,Gap,1\nvale,Gap,Hay,5\n"
    assert "both describe 'Elm'; keep one, or if each row is a route, add --columns Town=from" in refusal(text)
    assert [bridge[:3] for bridge in bridges(read(text, columns="Town=from"))] == [
        (*ends, miles) for ends, miles in zip(KITE, (2, 3, 1, 5), strict=True)
    ]
    assert attribute(read(text, columns="Miles=-"), "region") == {"Elm": "hill", "Fen": "hill", "Gap": "vale"}
    assert "both describe 'Elm'" in refusal('Town,Neighbours\nElm,Hay\nElm,"Fen, Gap"\n')


def test_an_island_is_no_heading():
    found = read("\n".join(["City,Neighbours", *ROWS, "Isle,"]))
    assert "No bridges join these sites to the rest: 'Isle'." in found.understood


def test_a_matrix_of_lengths():
    assert bridges(read(",A,B,C\nA,0,4,1\nB,4,0,\nC,1,,0\n")) == [("A", "B", 4), ("A", "C", 1)]
    assert "'total' has a row or a column, but not both" in refusal(",A,B,C\nA,0,4,1\nB,4,0,\nC,1,,0\nTotal,5,4,1")
    assert "'0.5' under 'B' is no whole number" in refusal(",A,B,C\nA,0,0.5,0.5\nB,0,0,1\nC,0,0,1\n")


def test_numbered_towns_with_no_header():
    text = "1,Elm,red,2,3\n2,Fen,red,1,3\n3,Gap,blue,1,2,4\n4,Hay,blue,3\n"
    assert "--columns site,label,neighbours" in refusal(text)
    found = read(text, columns="site,label,color,neighbours")
    assert bridges(found) == [(1, 2), (1, 3), (2, 3), (3, 4)] and attribute(found, "label")[4] == "Hay"


def test_columns_that_only_spaces_part():
    found = read("1 2 cart\n2  3 cart\n1 3 boat\n", columns="from,to,by", rules=CANALS)
    assert bridges(found) == [(1, 2, "cart"), (1, 3, "boat"), (2, 3, "cart")]


def test_an_attribute_that_the_rules_miss():
    text = "City A,City B,Distance\nElm,Fen,5\nFen,Gap,1\n"
    remark = "No bridge has the length that the rules read, so it is the same for all. If that is its distance,"
    assert remark in said(read(text, rules=CANALS, output="map.toml"))
    assert any(remark in warning for warning in lg.check("map.toml").warnings)
    assert "No bridge has" not in said(read(text, rules=CANALS, columns="Distance=length"))


def test_merged_cells():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Fen race"], ["Square", "Effect", "Colour"], [4, "Miss a turn", "red"], [5], [6], [8, None, "blue"]):
        book.active.append(row)
    for cells in ("A1:C1", "B3:B5", "C3:C4"):
        book.active.merge_cells(cells)
    book.save(saved)
    found = read(saved.getvalue(), "a.xlsx", squares=9)
    assert attribute(found, "effect") == {square: {"lose_turns": 1} for square in (4, 5, 6)}
    assert attribute(found, "color") == {4: "red", 5: "red", 8: "blue"}


@pytest.mark.parametrize("flag, is_refused", [(b'fullCalcOnLoad="1"', True), (b"", False)])
def test_a_formula_with_the_value_0(flag, is_refused):
    """XlsxWriter stores 0 for every formula, and asks for them all to be worked out."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(Board=[["From", "To"], [9, "=A2-9"]]))) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(saved, "w") as new:
        for name, part in parts.items():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", part).replace(b'fullCalcOnLoad="1"', flag))
    if is_refused:
        assert "never worked out; open the workbook" in refusal(saved.getvalue(), "a.xlsx", squares=20)
    else:
        assert slides(read(saved.getvalue(), "a.xlsx", squares=20)) == [(9, 0)]


def test_money():
    prices = ["$40", "£1,200", "1.500 €", "-$5", "$-6", "($7)", "R$ 8", "$2.50", "¥1,000,000", "9"]
    found = read("Square;Price\n" + "".join(f"{n};{price}\n" for n, price in enumerate(prices, 1)))
    assert [*attribute(found, "price").values()] == [40, 1200, 1500, -5, -6, -7, 8, 2.5, 1_000_000, 9]
    found = read("Square,Toll\n1,3 gold\n2,4 gold\n")
    assert attribute(found, "toll") == {1: "3 gold", 2: "4 gold"} and "'Toll' for '3 gold' on line 2" in said(found)


def test_words_for_an_empty_cell():
    found = read("Square,Group\n1,None\n2,Teal\n3,N/A\n4,-\n5,NA\n6,null\n")
    assert attribute(found, "group") == {2: "Teal", 5: "NA"}


def test_encodings():
    text = "from,to\nДом,Река\nРека,Гора\n"  # noqa: RUF001
    assert "which gives 'Äîì'. If that is wrong" in said(read(text.encode("cp1251")))
    assert "--encoding" in said(read(text.encode("cp1251")))
    for encoding in ("cp1251", "KOI8-R", "utf-8", "utf-16"):
        assert sorted(read(text.encode(encoding), encoding=encoding).game.board.nodes) == ["Гора", "Дом", "Река"]
    assert "this is not text in utf-8" in refusal(text.encode("cp1251"), encoding="utf-8")
    assert "this is not text in klingon" in refusal(text, encoding="klingon")


def test_squares_in_the_order_of_their_rows():
    found = read("name,cost\nGate,0\nLuck,0\nDock,40\nLuck,0\n")
    assert attribute(found, "label") == {0: "Gate", 1: "Luck", 2: "Dock", 3: "Luck"}
    assert edges(found.game.board, "track") == [(0, 1), (1, 2), (2, 3)] and "--deck NAME" in said(found)
    assert attribute(read("name,cost\nGate,0\nDock,40\n"), "cost") == {"Gate": 0, "Dock": 40}


def test_names_that_are_effects_too():
    text = "Position,Name\n1,Gate\n2,Jail\n3,Go To Jail\n4,Mill\n"
    assert "played only with --columns Name=effect" in said(read(text))
    found = read(text, columns="Name=effect")
    assert slides(found) == [(3, 2)] and found.left_out == ()
    assert attribute(found, "label") == {1: "Gate", 2: "Jail", 3: "Go To Jail", 4: "Mill"}


def test_a_square_that_the_rules_know_by_name():
    text = "Position,Name,Effect\n0,Go,\n1,Dock,\n2,Jail,\n3,Yard,Go to jail and miss a turn\n4,Mill,\n"
    found = read(text, rules="monopoly")
    assert set(edges(found.game.board, "track")) == {(0, 1), (1, "jail"), ("jail", 3), (3, 4), (4, 0)}
    assert attribute(found, "effect") == {3: {"to": "jail", "lose_turns": 1}}
    assert "Rules that do not fit this board: groups and variants.jail-double-rolls-again." in found.left_out
    assert "no square 'jail'" in (error := refusal(text.replace("2,Jail", "2,Gaol"), rules="monopoly"))
    assert "give a square that name as its label" in error


def test_the_size_of_a_loop():
    text = "Tile,Name\n1,Dock\n7,Mill\n"
    assert "on a loop --squares N counts them from 0; use --squares 8" in refusal(text, squares=7, rules="coin-ring")
    assert list(read(text, squares=8, rules="coin-ring").game.board.nodes) == list(range(8))


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("map.drawio", '<mxfile host="x"><diagram/></mxfile>', "a draw.io drawing cannot be imported; list its routes"),
        ("map.xml", '<?xml version="1.0"?>\n<mxfile><diagram/></mxfile>', "a draw.io drawing cannot be imported"),
        ("grid.json", "[[-1, 4, -1], [-1, -1, 2]]", "a grid with -1 for plain squares"),
        ("slides.txt", "2\n14 2\n19 6\n", "remove it if it counts the lines that follow"),
        ("map.csv", "City A,City B,Length\nA,B,1\n\nGoals\nCity A,City B,Points\nA,B,3\n", "write Cards above it"),
        ("map.csv", "From,To,Name\nA,B,#REF!\n", "map.csv:2: '#REF!' under 'Name' is a spreadsheet's error"),
    ],
)
def test_forms_that_are_refused_by_name(name, text, message):
    assert message in refusal(text, name)
