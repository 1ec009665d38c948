"""Sheets of cards, as kept for nanDECK or Squib, become decks and stay in step with them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import close, mean
from importing import bridges, read, refusal, slides, workbook

import ludograph as lg

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

SHEET = 'Name,Qty,Cost,Text\nGust,4,1,Fill your sails.\nReef,2,0,"Stop, and mend."\nOar,1,3,\n'
DECK = {
    "Gust": {"count": 4, "cost": 1, "text": "Fill your sails."},
    "Reef": {"count": 2, "cost": 0, "text": "Stop, and mend."},
    "Oar": {"count": 1, "cost": 3},
}
BODY = SHEET.partition("\n")[2]
FORMS = {
    "clean": SHEET,
    "excel": "Sails;;;\r\n;;;\r\nNAME;Quantity;Cost;Text\r\nGust;4,0;1;Fill your sails.\r\nReef;2;0;Stop, and mend.\r\n"
    "Oar;1;3;\r\nTotal;7;;\r\n;;;\r\n",
    "count first": "Copies,Card,Cost,Description\n4x,Gust,$1,Fill your sails.\n"
    'x2,Reef,$0,"Stop, and mend."\n1,Oar,$3,-',
    "long titles": f"Card Name,# of cards,Cost,Card Text\n{BODY}",
    "rules text": f"title,count,cost,rules_text\n{BODY}",
    "effect": f"Card,Number of copies,Cost,Effect\n{BODY}",
    "sections": SHEET.replace("Gust", "Good,,,\nGust").replace("Reef", "\nBad,,,\nReef"),
    "header again": SHEET.replace("Oar", "Name,Qty,Cost,Text\nOar"),
    "blocks": SHEET.replace("Oar", "\nQty,Name,Cost\n1,Oar,3\n#").replace("#,1,3,", ""),
    "a row a card": "Name,Cost,Text\n"
    + "Gust,1,Fill your sails.\n" * 4
    + 'Reef,0,"Stop, and mend."\n' * 2
    + "Oar,3,\n",
    "under a wide row": f"Game,Sails\n{SHEET}",
    "not from A1": "\n\n" + "".join(f",,{line}\n" for line in SHEET.splitlines()),
    "utf-16": SHEET.replace(",", "\t").replace("Stop\t", "Stop,").encode("utf-16"),
}
RACE = """\
format = 1
name = "Sails"
kind = "track"

[board]
squares = 6

[squares]
3 = { label = "Cove" }

[decks.winds.cards]   # my notes
Gust = { count = 4, cost = 1, text = "Fill your sails.", do = "advance(2)" }   # the good one
Reef = { count = 2, cost = "(toll + 1)", text = "Stop, and mend.", lose_turns = 1, rare = true }
Oar = { count = 1, cost = 3 }
Kraken = { count = 1, cost = 9, to = 0 }

[parameters]
toll = 1

[rules]
roll = "winds"
"""


def decks(found):
    return {name: deck["cards"] for name, deck in found.game.document.contents["decks"].items()}


def said(found):
    return " ".join([*found.understood, *found.left_out])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_deck(form):
    assert decks(read(FORMS[form], "winds.csv")) == {"winds": DECK}


def test_workbooks_and_json():
    rows = [["Name", "Qty", "Cost", "Text"], *([name, *card.values()] for name, card in DECK.items())]
    assert decks(read(workbook(Sheet1=rows), "winds.xlsx")) == {"winds": DECK}
    assert decks(read(workbook(Notes=[["Try", 2]], Winds=rows, Tides=rows), "a.xlsx")) == {"winds": DECK, "tides": DECK}
    assert list(decks(read(workbook(Level1=rows, Level2=rows), "a.xlsx"))) == ["level1", "level2"]
    records = [{"name": name, **card} for name, card in DECK.items()]
    assert decks(read(json.dumps(records), "winds.json")) == {"winds": DECK}
    both = read(json.dumps({"ladders": [[2, 9]], "wind_cards": records}), "a.json", squares=20)
    assert (slides(both), decks(both)) == ([(2, 9)], {"wind": DECK})


def test_a_game_of_cards_alone_can_be_played():
    assert "Cards that need rules for their text: 'Gust' and 'Reef'." in said(
        read(SHEET, "winds.csv", output="game.toml")
    )
    assert lg.check("game.toml").warnings == ()
    draws = lg.load("game.toml").start().play("take-winds").moves
    assert [move.chance for move in draws] == [Fraction(4, 7), Fraction(2, 7), Fraction(1, 7)]


@pytest.mark.parametrize(
    "text, cards",
    [
        ("Suit,Rank\nStar,1\nStar,2\nMoon,1\nMoon,2\nMoon,2\n", {"Star 1": 1, "Star 2": 1, "Moon 1": 1, "Moon 2": 2}),
        ("Name,Level,Qty\nImp,1,3\nImp,2,1\nOrc,1,2\n", {"Imp 1": 3, "Imp 2": 1, "Orc": 2}),
        ("card_id,name,price\n7,Mill,60\n8,Dock,60\n", {"Mill": 1, "Dock": 1}),
        ("ID;Age\n0;1\n1;1\n", {"0": 1, "1": 1}),
        ("Nimi,Hinta\nTuuli,1\n", {"Tuuli": 1}),
        ("Name,Location,Target\nSpy,Port,Any\n", {"Spy": 1}),
        ("Name\nGust\nGust\nOar\n", {"Gust": 2, "Oar": 1}),
    ],
)
def test_any_table_is_a_deck_if_the_option_says_so(text, cards):
    assert {name: card["count"] for name, card in decks(read(text, deck="own"))["own"].items()} == cards


def test_columns_that_the_option_names():
    found = read("Nimi,Määrä,Sääntö\nTuuli,3,again()\n", deck="own", columns="Määrä=count,Sääntö=do")
    assert decks(found) == {"own": {"Tuuli": {"count": 3, "nimi": "Tuuli", "do": "again()"}}}
    assert decks(read(BODY, deck="own", columns="name,count,cost,text")) == {"own": DECK}


def test_a_column_never_changes_the_rules_by_its_title_alone():
    found = read(
        "Name,Qty,Do,When,Class,Site,Flavour,Wild,Cost (gold),Cost (wood)\nImp,1,Hop,Dusk,Fey,Bog,(sic),yes,1,X"
    )
    card = {"count": 1, "do_": "Hop", "when_": "Dusk", "class_": "Fey", "site_": "Bog", "flavour": "(sic) "}
    assert decks(found)["board"]["Imp"] == card | {"wild": True, "cost_gold": 1, "cost_wood": "X"}


def test_what_card_sheets_have():
    found = read("Deck,Name,Count,Cost,Text\nSea,Gust,1,2,Go.\\13\\Stop.\nSea,Reef,0,X,a<br>b\nLand,Oar,1,3,\n")
    assert decks(read('Card,Text\r\nGust,"Go.\r\n Stop. "', "a.csv")) == {
        "a": {"Gust": {"count": 1, "text": "Go.\nStop."}}
    }
    assert decks(found) == {
        "sea": {
            "Gust": {"count": 1, "cost": "2", "text": "Go.\nStop."},
            "Reef": {"count": 0, "cost": "X", "text": "a\nb"},
        },
        "land": {"Oar": {"count": 1, "cost": "3"}},
    }
    assert "as not every cell is a number: 'Cost' for 'X' on line 3" in said(found)
    assert "--columns Number=count" in said(read("Card,Number\nGust,4\n"))


def test_tickets_name_the_sites_of_their_map():
    found = read("City A,City B,Length\nElm,Fen,2\nFen,Gap,3\n\nTickets\nCity A,City B,Points\nElm,GAP,6\n")
    assert bridges(found) == [("Elm", "Fen", 2), ("Fen", "Gap", 3)]
    assert decks(found) == {"tickets": {"Elm to GAP": {"count": 1, "points": 6, "sites": ["Elm", "Gap"]}}}


@pytest.mark.parametrize(
    "name, text",
    [
        ("cards.csv", "Square,Name,Count\n1,Bog,2\n2,Fen,1\n"),
        ("tickets.csv", "From,To,Count\nElm,Fen,2\n"),
        ("a.csv", "House of Cards\nFrom,To\nElm,Fen\n"),
        ("a.csv", "Position,Name,Count\n1,Bog,2\n2,Fen,1\n"),
        ("a.csv", "No,Name,Effect,Card\n1,Bog,Miss a turn,x\n2,Fen,,\n"),
    ],
)
def test_a_board_stays_a_board(name, text):
    game = read(text, name).game
    assert game.board.edges and "decks" not in game.document.contents


def test_a_board_is_imported_though_its_cards_have_a_fault():
    found = read(
        workbook(Ladders=[["From", "To"], [2, 9]], Cards=[["Name", "Qty"], ["Gust", "?"]]), "a.xlsx", squares=20
    )
    assert slides(found) == [(2, 9)] and "a.xlsx[Cards]:2: '?' under 'Qty' is not a number of copies" in said(found)


@pytest.mark.parametrize(
    "text, message",
    [
        ("Name,Qty,Cost\nGust,,1\n", "board.csv:2: the cell under 'Qty' is empty; write a number of copies"),
        ("Name,Qty\nGust,1.5\n", "'1.5' under 'Qty' is not a number of copies"),
        ("Name,Qty\nGust,-1\n", "the number of copies is -1; use a whole number from 0"),
        ("Name,Qty\nGust,2-3\n", "'2-3' under 'Qty' is not a number of copies"),
        ("Name,Qty\nGust,4\n,4\n", "board.csv:3: the cell under 'Name' is empty"),
        ("Name,Qty,Cost\nGust,1,#DIV/0!\n", "'#DIV/0!' under 'Cost' is a spreadsheet's error"),
        ("Name,Qty,Text\nGust,1,Stop, and mend\n", "has more cells than the header's 3"),
        ("Name,Qty\n", "there are no cards under the header"),
        ("Name,Qty\nGust,99999999999\n", "use a whole number from 0 to 10,000"),
        ("Name,Qty\n" + "".join(f"c{n},1\n" for n in range(4001)), "4,001 different cards are too many"),
        ("Name,Qty\n" + "Gust,1\n" * 20_001, "20,001 rows of cards are too many"),
        (BODY, "--deck NAME"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_wrong_is_refused(text, message):
    assert message in refusal(text)


def test_options_that_do_not_fit():
    assert "is no row of titles; add one, or say what the columns are" in refusal(BODY, deck="own")
    assert "add them to a game with --into GAME" in refusal(SHEET, rules="monopoly")
    assert "--into takes only cards" in refusal(SHEET, into="monopoly", squares=9)
    assert "no file of yours; add -o NEW.toml" in refusal(SHEET, into="monopoly")
    assert "knowledge game, which has no board" in refusal(SHEET, into="cluedo", output="a.toml")
    assert list(decks(read(SHEET, deck="My deck 2"))) == ["my_deck_2"]
    Path("race.toml").write_text(RACE)
    book = workbook(Slides=[["From", "To"], [2, 5]], Ideas=[["Try", "More"], ["a", "b"]])
    assert "--into takes only cards; add --deck NAME if it is one, or" in refusal(book, "a.xlsx", into="race.toml")
    assert "cannot tell which sheet has the cards" in refusal("{}", "a.json", deck="own")


def test_a_changed_sheet_keeps_the_rules_of_its_cards():
    Path("race.toml").write_text(RACE)
    changed = 'Name,Qty,Cost,Text\nGUST,5,,Fill all sails.\nReef,2,7,"Stop, and mend."\nTide,1,2,Go to Cove\n'
    renamed = refusal(changed, "Sails (2).csv", into="race.toml")
    assert "add --deck winds to bring that up to date, or --deck sails_2 to make a new one" in renamed
    found = read(changed, "Sails (2).csv", into="race.toml", deck="winds")
    assert decks(found) == {
        "winds": {
            "Gust": {"count": 5, "text": "Fill all sails.", "do": "advance(2)"},
            "Reef": {"count": 2, "cost": "(toll + 1)", "text": "Stop, and mend.", "lose_turns": 1, "rare": True},
            "Kraken": {"count": 0, "cost": 9, "to": 0},
            "Tide": {"count": 1, "cost": 2, "text": "Go to Cove", "to": 3},
        }
    }
    for remark in (
        "count of 'Gust' to 5, cost of 'Gust' (removed)",
        "should check: 'Gust'",
        "removed: 'Oar'",
        "rules: 'Kraken'",
        "cards: 'Tide'",
    ):
        assert remark in said(found)
    text = Path("race.toml").read_text()
    assert text == found.game.document.text and "# my notes" in text and "# the good one" in text
    assert Path("race.toml.bak").read_text() == RACE
    read(changed, "winds.csv", into="race.toml")
    assert Path("race.toml").read_text() == text and not Path("race.toml.bak1").exists()


def test_an_order_follows_its_text_until_the_designer_changes_it():
    def again(text):
        return decks(read(f"Card,Effect\nGust,{text}\n", "luck.csv", into="race.toml"))["luck"]["Gust"]

    read("Square,Effect\n1,Draw a card\n2,\n3,\n", output="race.toml")
    assert again("Forward 2")["move"] == 2
    # With a d6 and an exact finish: from 0, a 1 or a 3 wins and a 2 leads to 2, from where only a 1 wins.
    assert mean("race.toml") == close((1 + 6 / 6) / (3 / 6))
    assert again("Miss a turn") == {"count": 1, "text": "Miss a turn", "lose_turns": 1}
    Path("race.toml").write_text(Path("race.toml").read_text().replace("lose_turns = 1", "lose_turns = 2"))
    assert again("Back 1") == {"count": 1, "text": "Back 1", "lose_turns": 2}


def test_where_an_order_may_come_from():
    Path("race.toml").write_text(RACE)
    sheet = "Name,Qty,Move,Text\nTail,4,3,Fly\nSquall,2,,Miss a turn\nHop,1,,Forward 1\nBack 2,1,,\n"
    for _ in range(2):
        found = read(sheet, "luck.csv", into="race.toml")
        assert [(card.get("move"), card.get("lose_turns")) for card in decks(found)["luck"].values()] == [
            (3, None),
            (None, 1),
            (1, None),
            (-2, None),
        ]
    assert "Changed" not in said(found) and "Decks that stay as they were: winds." in said(found)


@pytest.mark.parametrize("card", ["Card Shark,Imp,Any colour", "Village,Action,Draw two", "Castle,Location,Gain one"])
def test_a_card_after_an_empty_row_is_no_header(card):
    deck = decks(read(f"Name,Type,Text\nImp,Imp,a\n\n{card}\nElf,Imp,b\n", "cards.csv"))["cards"]
    assert list(deck) == ["Imp", card.split(",")[0], "Elf"] and deck["Elf"]["text"] == "b"


def test_rows_that_may_be_no_cards():
    assert decks(read("Name,Qty\nImp,2\nOrc,3\nTotal cards,5\n")) == {
        "board": {"Imp": {"count": 2}, "Orc": {"count": 3}}
    }
    remark = "Cards that may be headings or totals (start such a row with '# '): line {} "
    assert remark.format(4) in said(read("Name,Qty\nImp,2\nOrc,3\nDeck size,5\n"))
    assert remark.format(2) in said(read("Name,Cost,Text\nIMPS,,\nImp,4,a\n"))
    assert list(decks(read("Name,Cost,Text\n# IMPS,,\nImp,4,a\n"))["board"]) == ["Imp"]
    assert "no row of titles" in refusal("M0,Advance to Go\nM1,Pay the bank\n", deck="chance")


def test_cards_that_are_only_a_text():
    assert list(decks(read("Qty,Text\n2,Forward 3\n1,Sing\n"))["board"].values()) == [
        {"count": 2, "text": "Forward 3"},
        {"count": 1, "text": "Sing"},
    ]
    assert list(decks(read("Text\nForward 3\nSing\n", deck="c"))["c"]) == ["Forward 3", "Sing"]
    assert list(decks(read("Forward 3\nSing\n", deck="c", columns="text"))["c"]) == ["Forward 3", "Sing"]


def test_cards_that_do_not_fit_leave_the_game_alone():
    mine = read(SHEET).game.document.text.replace("len(me.taken)", "sum(card.cost for card in me.taken)")
    Path("race.toml").write_text(mine)
    assert "these cards do not fit the game" in refusal(SHEET.replace("Oar,1,3", "Oar,1,X"), into="race.toml")
    assert Path("race.toml").read_text() == mine


def test_the_command(cli):
    Path("winds.csv").write_text(SHEET)
    assert "name the new game file with -o" in cli("import", "winds.csv").err
    assert "The deck winds has 7 cards of 3 kinds." in cli("import", "winds.csv", "-o", "game.toml").out
    assert "Wrote game.toml." in cli("import", "winds.csv", "--into", "game.toml", "--deck", "more").out
    assert cli("import", "winds.csv", "--into", "monopoly@leave-jail", "-o", "mine.toml").status == 0
    assert list(lg.load("mine.toml").document.contents["decks"]) == ["chance", "chest", "winds"]
