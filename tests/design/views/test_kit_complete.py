"""A kit has every rule of its game. What a file says is read here from its TOML, and not through the kit's own code.

`MUTATIONS=100000 pytest tests/design/views/test_kit_complete.py` tries every change, in place of a sample. It
then also lists the few that leave play as it was, such as a change to a definition that only `standing` uses.
"""

import os
import re
import tomllib
from contextlib import suppress
from random import Random

import pytest
from helpers import ROOT
from kits import GAMES, page_texts, pdf_of
from mutations import described, is_rule, mutated, mutations

import ludograph as lg
from ludograph.design.views.kit.kit import parts_of
from ludograph.design.views.kit.sheets import PAPERS
from ludograph.design.views.prose.blocks import Section, Step, lines_of
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.documents import Document
from ludograph.rules.loading import from_document

SAMPLE = int(os.environ.get("MUTATIONS", "3"))  # for each game
NUMBER_WORDS = {2: "two|twice|second|half", 3: "three|third", 4: "four|fourth", 6: "six", 8: "eight"}


def plain(text):
    """A kit may write a name with capitals, and with spaces for underscores, and a number with commas."""
    return " ".join(re.sub(r"(?<=\d),(?=\d{3})", "", str(text)).lower().replace("_", " ").split())


def amounts(written, parameters):
    """The numbers in a value of the file, with parameters worked out. Sentences have words for 0 and 1."""
    if isinstance(written, dict):
        own = [value for key, value in written.items() if key not in ("pos", "label", "color", "text", "about")]
        return amounts(own, parameters)
    if isinstance(written, list):
        return {number for each in written for number in amounts(each, parameters)}
    text = re.sub(
        r"(?<![.\w])\w+", lambda word: str(parameters.get(word[0], word[0])), re.sub(r"#.*", "", str(written))
    )
    text = re.sub(r"\b(\d+) - (\d+)\b", lambda terms: str(int(terms[1]) - int(terms[2])), text)
    return {int(digits) for digits in re.findall(r"\b\d+\b", text)} - {0, 1}


def numbers_in(text):
    found = {int(digits) for digits in re.findall(r"\d+", text)}
    return found | {number for number, words in NUMBER_WORDS.items() if re.search(rf"\b({words})\b", text)}


def things_in(file):
    """The section of the rules sheet, the name and the table of each thing that has rules of its own."""
    yield from (("Actions", name, table) for name, table in file.get("actions", {}).items())
    yield from (("The end", name, table) for name, table in file.get("endings", {}).items())
    yield from (("Setting up", name, table) for name, table in file.get("counters", {}).items())
    for deck in file.get("decks", {}).values():
        yield from (("Cards", name, card) for name, card in deck.get("cards", {}).items() if card.get("count") != 0)
    for name, square in file.get("squares", {}).items():
        if rules := {key: square[key] for key in ("effect", "passing") if key in square}:
            yield "Squares and ways", name, rules
    for edge in file.get("board", {}).get("track", []):
        if isinstance(edge, dict) and (rules := {key: edge[key] for key in ("when", "do") if key in edge}):
            yield "Squares and ways", edge["to"], rules


def entries(blocks):
    """The text of each item, with all that is indented under it, and of each row of a table."""
    for block in blocks:
        if isinstance(block, Section):
            yield from entries(block.blocks)
        elif isinstance(block, Step):
            yield plain(" ".join(lines_of([block])))
        else:
            yield from map(plain, lines_of([block]))


@pytest.mark.parametrize("name", GAMES)
def test_each_thing_in_the_file_is_on_the_sheet_with_its_amounts(name):
    game = GAMES[name]()
    file, sheet = tomllib.loads(game.document.text), rules_sheet(game)
    sections, parameters = {each.title: [*entries(each.blocks)] for each in sheet}, file.get("parameters", {})
    missing = []
    for title, thing, table in things_in(file):
        words = [plain(each) for each in (thing, table.get("text", ""), table.get("about", ""))]
        if label := file.get("squares", {}).get(str(table.get("to")), {}).get("label"):
            words.append(plain(label))
            del table["to"]
        named = (entry for entry in sections[title] if all(each in entry for each in words))
        if not any(amounts(table, parameters) <= numbers_in(entry) for entry in named):
            missing.append(thing)
    assert missing == []

    whole = plain(" ".join(lines_of(sheet)))
    rules = {key: value for key, value in file.get("rules", {}).items() if is_rule(f"rules.{key}")}
    others = [rules, *(file.get(key, {}) for key in ("define", "phases", "pieces", "dice"))]
    assert amounts(others, parameters) - numbers_in(whole) == set()
    slides = (each.values() if isinstance(each, dict) else each for each in file.get("board", {}).get("slides", []))
    assert [
        ends for ends in map(list, slides) if not re.search(rf"\b{ends[0]}\)? \u2192 [^,]*\b{ends[1]}\b", whole)
    ] == []
    cards = [card for own in file.get("cards", {}).values() if isinstance(own, list) for card in own]
    assert [each for each in (file.get("about", ""), *file.get("zones", ()), *cards) if plain(each) not in whole] == []


def printed_text(game):
    return " ".join(page_texts(pdf_of(parts_of(game, PAPERS["a4"]))))


SENTENCES = {
    "print": [
        "Coins. A number from 0 to 1,000 for each player. It starts at 0.",
        "Throw one six-sided die, and move your pawn that many squares.",
        "The track forks at square 2. Whether you set out from a fork or pass it, you choose your way",
        "A pawn must reach the goal by exact count",
        "Square 1. On landing: gain 3 coins.",
        "Square 5. On landing: if you are last in the race, move forward 4 squares.",
        "The way 2 \u2192 9 (Toll 3). Open only if you have at least 3 coins. On taking it: lose 3 coins.",
        "You win when your pawn is home. Home is the goal, 12.",
    ],
    "balloon-derby": [
        "This kit is for 4 players. The game takes 2 to 5.",
        "Coins. A number from 0 to 9 for each player. It starts at 1.",
        "The event deck. Shuffle its 14 cards.",
        "8 \u2192 P1 to P5 \u2192 18; 24 \u2192 S1 to S5 \u2192 34.",
        "The track forks at squares 8 and 24. Whether you set out from a fork or pass it, you choose your way",
        "A pawn that reaches the goal stops there, even with steps left over.",
        "Coins (2, 6 and 13). On landing: gain 2 coins.",
        "Event (4, 11, 20, 27, 36 and P4). On landing: draw a card from the event deck",
        "Thermal (16, 22 and 30). On landing: if you are last in the race, move forward 4 squares.",
        "Ice (P2) and Storm (S2 and S4). On landing: your turn ends, and you miss your next turn.",
        "The way 8 \u2192 P1 (Pay toll). Open only if you have at least 3 coins. On taking it: lose 3 coins.",
        "Tailwind \u00d74. Move forward 3 squares.",
        "Headwind \u00d73. Move back 2 squares.",
        "Purse \u00d73. Gain 2 coins.",
        "Tangle. Your turn ends, and you miss your next turn.",
        "Rescue \u00d73. If you are last in the race, move forward 5 squares.",
        "You win when your pawn is home. Home is the goal, 40.",
    ],
}


@pytest.mark.parametrize("name", SENTENCES)
def test_the_pdf_has_all_the_rules(name):
    text = printed_text(GAMES[name]())
    assert [sentence for sentence in SENTENCES[name] if sentence not in text] == []


@pytest.mark.parametrize("name", ["race", "map", "team", "knowledge"])
def test_a_file_of_the_first_release_prints(name):
    path = ROOT / "tests" / "data" / "format-1" / f"{name}.toml"
    assert tomllib.loads(path.read_text("utf-8"))["about"] in printed_text(lg.load(path))


def changed_games(game, count):
    """Up to so many, each with one value of the file changed. A change that breaks the file gives none."""
    contents = game.document.contents
    changes = [(path, value) for path, value in mutations(contents) if is_rule(".".join(map(str, path)))]
    Random(0).shuffle(changes)
    for path, value in changes:
        with suppress(lg.LudographError):
            other = from_document(game.label, Document(game.document.name, mutated(contents, path, value)))
            if _substance(other) != _substance(game):
                count -= 1
                yield described(path, value), other
        if not count:
            return


def _substance(game):
    """What is left of a file once defaults are filled in and the board is built."""
    tables = game.file.model_dump(exclude={"board", "squares", "sites", "edits"}, warnings=False)
    return (
        (tables, game.board.nodes, game.board.edges)
        if game.has_places
        else (game.setup, tables["about"], tables["credits"])
    )


def _printed(game):
    return [part.data for part in parts_of(game, PAPERS["a4"])]


@pytest.mark.parametrize("name", GAMES)
def test_changing_any_one_rule_changes_the_kit(name):
    game = GAMES[name]()
    sheet = rules_sheet(game)
    others = [(change, other) for change, other in changed_games(game, SAMPLE) if rules_sheet(other) == sheet]
    printed = others and _printed(game)
    assert [change for change, other in others if _printed(other) == printed] == []
