"""Damaged input gives a result or a clear error, and nothing else. FUZZ=200 runs 200 times as many cases."""

import copy
import os
import re
import tomllib
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest
import tomlkit
from helpers import ROOT, game_from
from random_cards import card_game

import ludograph as lg
from ludograph.analysis.play import random_games
from ludograph.analysis.settings import Settings
from ludograph.boards.support.files import built_in_games
from ludograph.design.studies.plan import plans
from ludograph.design.studies.schema import read_study, shipped
from ludograph.design.views.prose.blocks import lines_of
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.chance import read_dice
from ludograph.rules.edits.syntax import FORMS
from ludograph.rules.expressions import evaluate

SEEDS = pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ", "1"))))
EXAMPLES = sorted((ROOT / "examples").glob("*.toml"))
LOGS = [path for path in EXAMPLES if path.stem.endswith("log")]
GAMES = [*built_in_games().values(), *(path for path in EXAMPLES if path not in LOGS)]
ODD_VALUES = [
    *(0, 1, -1, 2, 7, 10**12, 0.5, -0.0, 1e300, float("inf"), float("nan"), True, False),
    *("", " ", "x", "1", "d6", "1/0", "(", "(1)", "none", "*", "a b", "é\n", "\0", "me", "1,2", "0..3"),
    *([], [[]], [0], [1, 2], [[1, 2]], ["x"], [{}], {}, {"x": 1}, {"from": 1, "to": 2}),
]
ODD_WORDS = [
    *"()[]{}*=.,'\"#-+/:@\\ \n0129",
    "none",
    "where",
    "99999999999",
    "²",
    "1e9",
    " if ",
    " for ",
    " in ",
    "not ",
]


@contextmanager
def tried(case, *, placed=True):
    try:
        yield
    except lg.LudographError as error:
        assert error.place or not placed, case
    except Exception as error:
        error.add_note(f"The input was: {case}")
        raise


def mistyped(text, chance):
    words = re.findall(r"\w+|\W", text)
    for _ in range(chance.choice([1, 1, 2, 3])):
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randrange(2)] = [
            chance.choice(["", chance.choice(ODD_WORDS), chance.choice(words or "1")])
        ]
    return "".join(words)


def damaged(path, chance):
    """The text of a file with one value changed, removed or mistyped, and what was done."""
    contents = tomllib.loads(path.read_text("utf-8"))
    change = damage(contents, chance)
    return tomlkit.dumps(contents), f"{path.name}: {change}"


def damage(contents, chance):
    table, keys = contents, []
    while True:
        keys.append(key := chance.choice(list(table) if isinstance(table, dict) else range(len(table))))
        if not (isinstance(table[key], dict | list) and table[key]) or chance.random() < 0.1:
            if len(keys) > 1 or chance.random() < 0.2:
                break
            table, keys = contents, []
        else:
            table = table[key]
    if isinstance(table[key], str) and chance.random() < 0.6:
        table[key] = change = mistyped(table[key], chance)
    elif chance.random() < 0.15:
        change = "removed"
        del table[key]
    else:
        table[key] = change = copy.deepcopy(chance.choice(ODD_VALUES))
    return f"{keys} = {change!r}"


def use(game, chance):
    """Rules are played by the reference engine, which needs no compiling."""
    if game.kind == "track" and game.walks_alone:
        lg.analyze(game, method="exact").to_dict()
    elif game.has_places:
        position = game.start()
        for _ in range(6):
            position = position if position.over else position.play(chance.choice(position.moves))
        assert len(position.standings) == game.players


@SEEDS
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_game_files(path, seed, tmp_path):
    chance = Random(f"{path.name} {seed}")
    for _ in range(8):
        text, case = damaged(path, chance)
        (tmp_path / "game.toml").write_text(
            text if chance.random() < 0.9 else (case := mistyped(text, chance)), "utf-8"
        )
        with tried(case):
            game = lg.load(tmp_path / "game.toml")
            use(game.variant(*chance.sample(game.variants, min(1, len(game.variants)))), chance)


@pytest.fixture
def short_checks(monkeypatch):
    """`check` plays a few moves, and compiles nothing."""
    for name in ("_USUAL_MOVES", "_MOST_MOVES", "_STRATEGY_MOVES"):
        monkeypatch.setattr(random_games, name, 30)
    monkeypatch.setattr(random_games._Runner, "_is_slow", lambda _: False)


def stages_of(text, chance):
    """Only play may refuse a game that has loaded."""
    game = game_from(text)
    yield "loaded"
    try:
        assert lines_of(rules_sheet(game))
    except lg.LudographError as error:
        assert "in play" in error.message, text
    position = game.start()
    for _ in range(30):
        if not position.over:
            position = position.play(chance.choice([str(move) for move in position.moves]))
    assert len(position.standings) == game.players and position.graph.graph["counters"] is not None
    yield "stepped"
    lg.check(game).to_dict()
    yield "checked"


@SEEDS
@pytest.mark.parametrize("fault", ["none", "slips", "damage"])
def test_card_games(seed, fault, short_checks):
    chance, reached = Random(seed), Counter()
    for number in range(18):
        contents = copy.deepcopy(card_game(f"{seed} {fault} {number}", 0.02 if fault == "slips" else 0))
        if fault == "damage":
            damage(contents, chance)
        with tried(text := tomlkit.dumps(contents)):
            for stage in stages_of(text, chance):
                reached[stage] += 1
    assert reached["checked"] or fault != "none"


@SEEDS
def test_logs_and_studies(seed, tmp_path):
    chance, copied = Random(seed), tmp_path / "file.toml"
    for path in [*LOGS * 10, *[shipped()[name] for name in ("ludo", "monopoly", "candy-land")] * 4]:
        text, case = damaged(path, chance)
        copied.write_text(text, "utf-8")
        with tried(case):
            _ = lg.deduce(copied).to_dict() if path in LOGS else plans(read_study(copied), Settings())


@SEEDS
@pytest.mark.parametrize("name", ["coin-slide", "shannon", "cluedo-small"])
def test_edits(name, seed):
    chance, game = Random(f"{name} {seed}"), lg.load(name)
    places = ["*", "(source + 1)", "0", "1", "2", "3", "a", "b", "s", "t"]
    keys = ["kind", "weight", "effect", "effect.to", "layer", "site", "pos", "paths", "when", "owner", "directed"]
    for _ in range(150):
        (verb, kind), usage = chance.choice(list(FORMS.items()))
        key = chance.choice(keys if kind else game.schema.rule_names())
        value = tomlkit.item(chance.choice(ODD_VALUES), _parent=tomlkit.array()).as_string()
        words = [f"{key}={value}" if "=" in word else chance.choice(places) for word in usage.split()]
        edit = " ".join([verb, kind, *words[: len(words) - (usage.endswith("]") and chance.random() < 0.5)]])
        edit = mistyped(edit + " where span < 2" * chance.randrange(2), chance) if chance.random() < 0.3 else edit
        with tried(edit):
            use(game.edit(edit), chance)


@SEEDS
def test_dice_and_expressions(seed):
    chance = Random(seed)
    for _ in range(500):
        with tried(text := mistyped(chance.choice(["2d6+1", "d4 + d8 - 2", "10d10"]), chance), placed=False):
            assert sum(read_dice(text, {}).values()) == 1
        with tried(
            text := mistyped("max(n, rent[0]) ** 2 / (n - 1) if n in (1, 3) and not n % 2 else -0.5", chance),
            placed=False,
        ):
            evaluate(text, {"n": 3, "rent": (2, 10)})
