"""Whatever a file holds, an import gives a game that loads, or a LudographError."""

import io
import json
import os
import random
import re
import zipfile

import openpyxl
import pytest
from helpers import ROOT, race

import ludograph as lg

ROUNDS = 25 * int(os.environ.get("FUZZ", "1"))  # for each sample
WORDS = ["", "\n\n", "->", " - ", "Miss a turn", "Go to 3", "Draw a card", "9" * 30, *' ,;\t\n\r"|-()[]{}:#\0\\é²']
WORDS += re.findall(
    r"\S+",
    """0 1 -1 7 99 2.5 1,000 1e99 nan null true from to Top Bottom Square Town Ladders Snake Type Effect Name No x y
    Start Finish Total weight Neighbours track 4-14 kind pos Card Cards Deck Qty Text Move do when site class $5 (a)""",
)
VALUES = [None, True, 0, -1, 3, 2.5, 1e300, 10**30, "", "a", "(a", "3", "map", "goal", "slide", "\ud800", [], {}]
VALUES += [[1, 2], [None], [[1]], {"a": 1}, {"from": 1}, float("nan")]
KEYS = re.findall(r"\w+", "kind pos weight site layer layers paths effect label id r x owner directed")
OPTIONS = [{}, {}, {"squares": 24}, {"squares": 24}, {"columns": "from,to"}, {"deck": "own"}]
OPTIONS += [{"squares": 24, "columns": "square,effect,x,y"}]
CARDS = {
    "cards.csv": 'Name,Qty,Cost,Text\nGust,4,$1,Forward 2\nReef,2,0,"Go to 3, then miss a turn"\nOar,1,3,\n',
    "suits.csv": "Deck;Card;Rank;Move;Wild\nSea;Star;1;2;yes\nSea;Star;2;;no\nLand;Moon;1;-1;\n",
    "both.csv": "Square,Effect,,Card,Copies,Effect\n1,Draw a card,,Gust,3,Forward 1\n2,,,Reef,1,Back to start\n3,\n",
    "tickets.csv": "From,To,Length\nBro,Ed,2\nEd,Vik,1\n\nTickets\nFrom,To,Points\nBro,Vik,6\n",
}
TEXTS = {
    "squares.csv": (ROOT / "examples" / "mill-race.csv").read_text("utf-8"),
    "sides.csv": "Ladders;;;Snakes;\nBottom;Top;;From;To\n2;9,0;;13;4\n7;15;;;\n",
    "routes.csv": "Town,X,Y\nBro,1,2\nEd,3,4\n\nFrom,To,Length,One way\nBro,Ed,2,x\nEd,Vik,3,\n",
    "typed.txt": "24 squares\nLadders: 2-9, 7 to 15\nSnakes\n13 -> 4\n12: miss a turn\n",
    "routes.txt": "Bro - Ed, 3\nEd -> Vik\n",
    "matrix.csv": ",Bro,Ed,Vik\nBro,0,1,1\nEd,1,0,1\nVik,1,1,0\n",
    "borders.csv": 'Region,Town,Neighbours\nhill,Bro,Ed,Vik\nhill,Ed,"Bro, Vik"\n',
    **CARDS,
}
LISTS = {"size": 24, "ladders": [[2, 9]], "snakes": {"13": 4}, "squares": [{"id": 3, "pos": [1, 2], "action": "+2"}]}


def garbled(text, rng):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(parts))
        parts[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice([WORDS, parts]))]
    return "".join(parts)


def mutated(value, rng):
    if not (value and isinstance(value, list | dict)) or rng.random() < 0.1:
        return rng.choice(VALUES)
    changed = value.copy()
    if isinstance(value, dict) and rng.random() < 0.25:
        return changed | {rng.choice(KEYS): rng.choice(VALUES)}
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed[key] = mutated(value[key], rng)
    if rng.random() < 0.05:
        del changed[key]
    return changed


def garbled_workbook(data, rng):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        victim = rng.choice([name for name in old.namelist() if re.search("sheet|Strings|workbook", name)])
        for name in old.namelist():
            new.writestr(name, garbled(old.read(name).decode(), rng) if name == victim else old.read(name))
    return result.getvalue()


def samples(folder):
    """For each name of a file, a way to make a damaged one."""
    found = {name: lambda rng, text=text: garbled(text, rng).encode() for name, text in TEXTS.items()}
    games = {"track": race(5, "add slide 4 1 weight=1/3"), "map": lg.load("shannon").edit("set board.layers=2")}
    documents = {"lists": LISTS, "paths": json.loads(lg.export("ur", folder / "ur.json").read_text("utf-8"))}
    for name, game in games.items():
        text = lg.export(game, folder / f"{name}.graphml").read_text("utf-8")
        found[f"{name}.xml"] = lambda rng, text=text: garbled(text, rng).encode()
        documents[name] = json.loads(lg.export(game, folder / f"{name}.json").read_text("utf-8"))
        documents[f"foreign-{name}"] = documents[name] | {"graph": {}}
    for name, document in documents.items():
        found[f"{name}.json"] = lambda rng, document=document: json.dumps(mutated(document, rng)).encode()
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["From", "To"], [2, 9], [13, 4]):
        book.active.append(row)
    book.save(saved)
    return found | {"book.xlsx": lambda rng: garbled_workbook(saved.getvalue(), rng)}


def is_imported(path, rng):
    output = path.with_suffix(".toml")
    output.unlink(missing_ok=True)
    try:
        found = lg.import_game(path, output, **rng.choice(OPTIONS[:3] if path.suffix != ".csv" else OPTIONS))
    except lg.LudographError as error:
        assert error.place.startswith(str(path)) and not output.exists()
        return False
    assert not lg.diff(lg.load(output).board, found.game.board)
    return True


def test_damaged_files(tmp_path):
    outcomes = set()
    for name, make in samples(tmp_path).items():
        rng = random.Random(name)
        for _ in range(ROUNDS):
            (path := tmp_path / f"damaged-{name}").write_bytes(make(rng))
            outcomes.add(is_imported(path, rng))
    assert outcomes == {True, False}


@pytest.mark.parametrize("game", [ROOT / "examples" / "towpath.toml", ROOT / "examples" / "pedlars.toml"])
def test_damaged_cards_never_harm_a_game(game, tmp_path):
    """The game's own decks keep their rules, and to import the same sheet again changes nothing."""
    rng, outcomes, mine = random.Random(game.name), set(), tmp_path / "mine.toml"
    before = lg.load(game).document.contents["decks"]
    deck, cards = next((name, table["cards"]) for name, table in before.items() if "cards" in table)
    own = "Name,Qty,Text\n" + "".join(f"{name},2,Forward 1\n" for name in cards)
    for _ in range(ROUNDS // 2):
        mine.write_bytes(game.read_bytes())
        (sheet := tmp_path / f"{deck}.csv").write_text(garbled(rng.choice([own, own, *CARDS.values()]), rng))
        try:
            after = lg.import_game(sheet, into=mine).game.document.contents["decks"]
        except lg.LudographError as error:
            assert error.place.startswith(str(sheet)) and mine.read_bytes() == game.read_bytes()
            outcomes.add(False)
            continue
        outcomes.add(True)
        assert [
            name
            for name, card in cards.items()
            if card.get("do") not in (None, after[deck]["cards"].get(name, {}).get("do"))
        ] == []
        text = mine.read_bytes()
        lg.import_game(sheet, into=mine)
        assert mine.read_bytes() == text
    assert outcomes == {True, False}
