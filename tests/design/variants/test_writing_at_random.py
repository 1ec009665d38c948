"""Random edits of real games, and random changes of oddly written TOML. `FUZZ=20` runs twenty times as many."""

import os
import random
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from helpers import ROOT

import ludograph as lg
from ludograph.boards.support.files import built_in_games
from ludograph.design.variants.writing import as_file
from ludograph.design.variants.writing.tables import with_contents
from ludograph.rules.documents import Document
from ludograph.rules.loading import from_document
from ludograph.rules.toml_text import inline, key_text

ROUNDS = int(os.environ.get("FUZZ", 1))

EXAMPLES = [str(path) for path in sorted(ROOT.glob("examples/*.toml")) if "log" not in path.stem]
SLOW = {
    "connect-four",
    "ludo",
    "backgammon",
    "monopoly-money",
    "pandemic",
    "ticket-to-ride",
    "reversi",
    "hex",
}  # to make, after each edit
GAMES = [*(name for name in built_in_games() if ROUNDS > 1 or name not in SLOW), *EXAMPLES]
BOARD = {"squares", "ring", "sites", "start", "goal", "track", "slides", "bridges", "pattern"}


def opened(text):
    return from_document("saved", Document.of(text, "saved.toml"))


def some_edit(game, pick):
    cards = [(deck, card) for deck, table in getattr(game.file, "decks", {}).items() for card in table.cards]
    deck, card = map(key_text, pick.choice(cards or [("luck", "storm")]))
    number = pick.randint(1, 4)
    edits = [
        f"set seconds_per_turn={number}",
        f"set roll=d{number + 2}",
        f"set counters.extra{number}={{ of = 'player', start = {number} }}",
        f"set decks.luck={{ cards = {{ storm = {{ count = {number} }} }} }}",
        f"set decks.{deck}.cards.{card}.count={number}",
        f"set decks.{deck}.cards.{card}=none",
        f"set parameters.size={number}",
    ]
    if not game.has_places:
        return pick.choice(edits)
    names = {node: inline(str(data.get("site", node))) for node, data in game.board.nodes.items()}
    late = list(names)[-3:]  # so that edits meet each other
    here, there = (names[pick.choice(pick.choice([late, list(names)]))] for _ in range(2))
    kind = "bridge" if game.kind == "map" else pick.choice(["slide", "track"])
    edits += [
        f"add square new{number} pos=[{pick.random() * 9}, {number}]",
        f"set square {here} pos=[{pick.random() * 9}, {number}]",
        f"set square {here} label='No. #{number}' color=red",
        f"set square {here} color=none label=none",
        f"set square {here} effect.lose_turns={number}",
        f"set square {here} kind=goal",
        f"delete effect {here}",
        f"delete square {here}",
        *[f"add {kind} {here} {there}", f"add {kind} {here} {there} weight=1/{number}"] * 2,
    ]
    for edge in pick.sample(game.board.edges, min(2, len(game.board.edges))):
        named = f"{edge.kind} {names[edge.source]} {names[edge.target]}"
        edits += [f"{verb} {named}" for verb in ("delete", "reverse", "direct", "contract", "subdivide")]
        edits += [f"redirect {named} {there}", f"set {named} label=Way", f"delete {named} where layer == 1"]
    return pick.choice(edits)


def edited(game, pick, count):
    for _ in range(100):
        try:
            game = game.edit(some_edit(game, pick))
        except lg.LudographError:
            continue
        if len(game.edits) == count:
            break
    return game


def assert_same_game(saved, game):
    left_out = {"edits": True, "squares": True, "sites": True, "board": BOARD, "layout": {"columns"}}
    assert repr(saved.file.model_dump(exclude=left_out)) == repr(game.file.model_dump(exclude=left_out))
    if not game.has_places:
        return
    assert saved.board.nodes.keys() == game.board.nodes.keys()
    for node, data in game.board.nodes.items():
        found = saved.board.nodes[node]
        assert {**found, "pos": 0} == {**data, "pos": 0}
        assert "pos" not in data or found["pos"] == pytest.approx(data["pos"], abs=0.01)

    def told(edge):
        attributes = sorted((key, str(value)) for key, value in edge.attributes.items() if key != "layers")
        return str([sorted(map(str, edge[:2])) if edge.two_way else edge[:2], attributes])

    if game.kind == "map":
        assert (saved.atlas.sites, saved.atlas.ends) == (game.atlas.sites, game.atlas.ends)
    assert Counter(map(told, saved.board.edges)) == Counter(map(told, game.board.edges))


def remarks(text):
    """Comments, by a reader that knows only that a # in quotes starts none."""
    return [
        each.strip()
        for each in re.findall(r'''""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', text, re.S)
        if each
    ]


@pytest.mark.parametrize("name", GAMES, ids=lambda name: Path(name).stem)
def test_a_file_gives_the_game_that_was_written_into_it(name):
    for seed in range(ROUNDS):
        game, pick = lg.load(name), random.Random(f"{Path(name).stem} {seed}")
        for _ in range(4):
            before, changed = game.document, edited(game, pick, pick.randint(1, 3))
            game = opened(text := as_file(changed))
            assert_same_game(game, changed)
            assert [each for each in remarks(before.text) if each not in text] == []
            for block in before.text.split("\n\n")[1:]:
                header = re.search(r"^\[(\w+)", block, re.M)
                if header and before.contents.get(header[1]) == game.document.contents.get(header[1]):
                    assert block.rstrip() in text


ODD = '''\
# at the top
name = 'x'   # aligned
size = 1.50  # too
a.b = 1
a.c.d = [1,2,  3]
"two words" = { p=1, q.r = "#", q.s = [ { t = 1 }, ], u = {} }

[lists] # of lists
bare = [
]
open = [ 1, 2,   # first
         3       # last
       ]
leading = [ "a"
          , "b"  # second
          ]
tight = [[1, 2],
  [3, 4]]
said = [
  # nothing yet
]
  indented = """
one # not a comment
two"""
[deep.er.still]
k = true
# leads the list
[[many]]
n = 1
[many.inner]  # of the first
m = 1
[[many]]  # second
n = 2
[deep]
late = 1979
[empty]
'''


def mutated(value, pick):
    def fresh(depth=0):
        kinds = [pick.randint(0, 3), True, 0.5, "it's", 'say "so"\\', "two\nlines\n", "long " * 12, [], {}]
        if depth < 2:
            kinds += [[fresh(depth + 1) for _ in range(3)], {key: fresh(depth + 1) for key in ("e", "f.g")[depth:]}]
        return pick.choice(kinds)

    if not isinstance(value, dict | list):
        return fresh()
    items = list(value.items() if isinstance(value, dict) else enumerate(value))
    at, key = pick.randrange(len(items) or 1), f"k{pick.randrange(1000)}"
    match pick.choice(["add", "remove", "rename", "move", "replace", *["within"] * 6]) if items else "add":
        case "add":
            items.insert(pick.randint(0, len(items)), (key, fresh()))
        case "remove":
            del items[at]
        case "rename":
            items[at] = (key, items[at][1])
        case "move":
            items.insert(pick.randrange(len(items)), items.pop(at))
        case "replace":
            items[at] = (items[at][0], fresh())
        case "within":
            items[at] = (items[at][0], mutated(items[at][1], pick))
    return dict(items) if isinstance(value, dict) else [item for _, item in items]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_toml_can_be_brought_in_step(line_end):
    for seed in range(40 * ROUNDS):
        text, pick = ODD.replace("\n", line_end), random.Random(f"{line_end} {seed}")
        for _ in range(5):
            contents = tomllib.loads(before := text)
            for _ in range(pick.randint(1, 4)):
                contents = mutated(contents, pick)
            text = with_contents(before, contents)
            assert tomllib.loads(text) == contents, seed
            assert [each for each in remarks(before) if each not in text] == [], seed
            assert text.count("\n") == text.count(line_end)
