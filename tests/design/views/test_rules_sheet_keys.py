"""Every key of a game file either changes the rules sheet or is listed in mutations.py as no rule of play.

A new key fails `test_every_key_is_told_or_is_no_rule` until it has a place there or in `TOLD`.
"""

import tomllib
from copy import deepcopy
from functools import cache
from typing import get_args, get_origin

import pytest
from mutations import is_rule

from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.documents import Document
from ludograph.rules.loading import KINDS, from_document
from ludograph.rules.schema import FileTable
from ludograph.rules.track.schema import EDGE_RULES, SQUARE_RULES, Effect

_SHARED = """
[parameters]
prize = 2
[define]
rich = "me.coins > prize"
[counters]
coins = { of = "player" }
gems = { of = "player", max = 9 }
[decks]
luck = { cards = { X = {}, other = {} } }
spare = { cards = { joker = {} } }
[zones]
tray = {}
[phases]
first = { rounds = 1 }
last = {}
[actions.X]
do = "play(draw(spare)); me.coins += throw('odd')"
[dice]
odd = [1, 3]
[endings.X]
when = "rich"
"""
BASES = {
    "track": """
        board = { squares = 12, slides = [[2, 6], [6, 9]], track = [{ from = 4, to = 8 }] }
        squares = { 3 = { color = "red", effect = { do = "me.coins += 1" } }, 5 = { color = "red" } }
        rules = { players = 2, pawns = 2, meet = "capture", again = 6, again_limit = 2, score = "me.coins" }
    """
    + _SHARED,
    "map": """
        board = { sites = 3, bridges = [{ from = 0, to = 1 }, { from = 1, to = 2 }] }
        rules = { score = "me.coins", action_points = 2 }
    """
    + _SHARED,
    "knowledge": "cards = { people = 4, rooms = 5 }",
}
# In a key, X stands for any name. These are the names that the games above have for it.
NAMES = {"zones.X": "zones.tray", "phases.X": "phases.first", "decks.X": "decks.luck", "counters.X": "counters.gems"}
NAMES |= {"squares.X": "squares.3", "sites.X": "sites.1", "edge": "board.track.0", "bridge": "board.bridges.0"}

_ORDER = {
    "move": 2,
    "to": 7,
    "next": {"color": "red"},
    "nth": (2, {".next": {"color": "red"}}),
    "lose_turns": 1,
    "end_turn": True,
    "again": True,
    "when": ("rich", {".do": "me.coins += 1"}),
    "do": "me.coins += 5",
}
_HOLD = {"until": 5, "tries": 3, "again": True, "forfeit": "me.coins -= 1"}
_ORDERS = ("rules.again_penalty", "decks.X.cards.X", "actions.X", "squares.X.effect")
_GRID = {"board": {"grid": [2, 2]}}
_PAWNS = {"pieces": {"pawns": 1, "start": 0}}
_PATHS = {"board": {"paths": [["a", "1..12"], ["b", "1..12"]], "track": [{"from": 4, "to": 8}]}}
_OWNED = {"sites.X": {"owner": 1}}
_PATTERN = {"board.legend": {"s": {"safe": True}}, "board.pattern": ".s..........."}

# A new value for each key, or that and the other keys that it needs. One that starts with a dot is in its own table.
_ALL = {"about": "Words.", "credits": ["Thanks."], "rules.players": 4}
_PLAY = {
    "edits": ["set prize=3"],
    "parameters": {"prize": 3},
    "define": {"rich": "me.coins > 7"},
    "dice": {"odd": [1, 5]},
    **{f"rules.{key}": "me.coins += 1" for key in ("set_up", "before_turn", "each_turn")},
    **{"rules.for_players": [2, 3], "rules.score": "me.gems", "rules.tie_break": "me.gems", "rules.roll": "d4"},
    "rules.cooperative": (True, {"endings.X.winners": "rich"}),
    **{"counters.X.of": "game", "counters.X.seen_by": "owner", "counters.X.holds": "flag", "counters.X.by": 2},
    **{"counters.X.start": 1, "counters.X.min": -1, "counters.X.max": 8},
    **{"phases.X.rounds": 2, "phases.X.until": "rich", "phases.X.next": "first"},
    **{"actions.X.about": "Words.", "actions.X.choose": "n in range(3)", "actions.X.when": "rich"},
    **{"actions.X.dice": "d8", "actions.X.do": "me.coins += 5", "actions.X.then": "me.coins += 5"},
    **{"actions.X.wins": "rich", "actions.X.phase": "last", "actions.X.seats": 1, "actions.X.follow_up": True},
    **{"endings.X.about": "Words.", "endings.X.when": "not rich", "endings.X.winners": "rich"},
    **{"decks.X.of": "player", "decks.X.seen_by": "all", "decks.X.holds": "spare", "decks.X.put_back": True},
    **{"decks.X.cards.X.count": 2, "decks.X.cards.X.text": "Words.", "decks.X.cards.X.worth": 4},
    **{f"decks.X.cards.X.{key}": _ORDER[key] for key in ("when", "do")},
    **{"zones.X.of": "player", "zones.X.seen_by": "nobody", "zones.X.holds": "spare", "zones.X.refill": "spare"},
}
TOLD = {
    "track": {
        **_ALL,
        **{f"{table}.{key}": case for table in _ORDERS for key, case in _ORDER.items()},
        **_PLAY,
        **{f"squares.X.effect.hold.{key}": (_HOLD[key], {".until": 6, ".tries": 2}) for key in _HOLD},
        **{"squares.X.effect.draw": "luck", "squares.X.effect.trap": True, "squares.X.effect.repeat": True},
        **{"squares.X.meet": "swap", "squares.X.safe": True, "squares.X.capacity": 1, "squares.X.home": True},
        **{"squares.X.passing": "me.coins += 1", "squares.X.text": "Words."},
        **{"edge.weight": 2, "edge.when": "rich", "edge.do": "me.coins += 1", "edge.text": "Words."},
        **{"edge.back": (False, {"rules.finish": "bounce"}), "edge.paths": ([1], _PATHS)},
        **{"board.squares": 13, "board.start": 1, "board.goal": 11, "board.bridges": [[1, 7]]},
        **{"board.track": [[4, 7]], "board.slides": [[2, 7]], "board.ring": (14, {"board": {"ring": 13}})},
        "board.paths": ([["a", "1..12"], ["b", "2..12"]], _PATHS),
        **{"board.pattern": (".......s.....", _PATTERN), "board.legend": ({"s": {"meet": "swap"}}, _PATTERN)},
        **{"rules.finish": "pass", "rules.enter": 6, "rules.enter_by": ("roll", {"rules.enter": 6})},
        **{"rules.again": 5, "rules.again_limit": 3, "rules.chain_slides": True, "rules.pawns": 3},
        **{"rules.meet": "swap", "rules.capacity": 1, "rules.barrier": 2, "rules.capture_again": True},
        **{"rules.forks": "choose", "rules.roll_on": True, "rules.bust": 1, "rules.rethrows": 1, "rules.rounds": 9},
        "decks.X.each": ("square", {"decks.X.cards": {"3": {}}}),
    },
    "map": {
        **_ALL,
        **_PLAY,
        **{"rules.first": 2, "rules.action_points": 3, "actions.X.cost": 2},
        "rules.stuck": ("lose", {"actions.X.when": "rich"}),
        **{"board.sites": 4, "board.bridges": [[0, 1]], "board.directed": True, "board.layers": 2},
        **{"board.grid": ([3, 2], _GRID), "board.hexes": ([3, 2], {"board": {"hexes": [2, 2]}})},
        **{"board.layer_names": (["a", "b"], {"board.layers": 2}), "board.directions": (8, _GRID)},
        **{"pieces.supply": 3, "pieces.pawns": (2, _PAWNS), "pieces.start": (1, _PAWNS)},
        **{"sites.X.owner": (2, _OWNED), "sites.X.height": (2, _OWNED), "sites.X.text": "Words."},
        "sites.X.piece": ("fort", {"pieces.supply": {"hut": 1, "fort": 1}, "sites.X": {"owner": 1, "piece": "hut"}}),
        "sites.X.only_if": "players > 1",
        "sites.X.gold": (2, {"sites.X.gold": 1, "rules.score": "sum(site.gold for site in sites)"}),
        **{"bridge.directed": True, "bridge.owner": 1, "bridge.text": "Words."},
        "bridge.layers": ([1], {"board.layers": 2}),
        "bridge.direction": ("down", {"board.directions": {"up": "down"}, "bridge.direction": "up"}),
        "bridge.toll": (2, {"counters.toll": {"of": "bridge"}}),
        "decks.X.each": ("site", {"decks.X.cards": {"1": {}}}),
    },
    "knowledge": {
        **_ALL,
        **{"edits": ["set cards.rooms=6"], "cards": {"people": 4, "rooms": 6}},
        "parameters": ({"n": 6}, {"parameters": {"n": 5}, "cards.rooms": "n"}),
        **{"rules.hand_sizes": [2, 2, 3], "rules.show": "first-match", "rules.shown_to": "all", "rules.nowin": True},
        **{"rules.spare_cards": "face-up", "rules.accusations": "secret"},
    },
}
_REFUSED = {"track": ["actions.X.cost"]}  # a track has no action points
_FREE_TABLES = {"squares", "sites"}  # their attributes are listed one by one


def keys_of(table, prefix=""):
    for name, field in table.model_fields.items():
        inner, is_named = _table_in(field.annotation), get_origin(field.annotation) is dict
        yield from keys_of(inner, f"{prefix}{name}.{'X.' * is_named}") if inner else [prefix + name]


def _table_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, FileTable):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_is_told_or_is_no_rule(kind):
    keys = {*keys_of(KINDS[kind].schema)} - _FREE_TABLES
    if kind == "track":
        keys |= {*keys_of(Effect, "squares.X.effect."), *(f"squares.X.{key}" for key in SQUARE_RULES - {"effect"})}
        keys |= {f"edge.{key}" for key in EDGE_RULES}
    rules = {*filter(is_rule, keys)}
    assert sorted(rules - {*TOLD[kind], *_REFUSED.get(kind, ())}) == []


@cache
def _base(kind):
    return tomllib.loads(f'format = 1\nname = "Game"\nkind = "{kind}"\n{BASES[kind]}')


def _sheet(kind, values):
    contents = deepcopy(_base(kind))
    for key, value in values:
        for general, own in NAMES.items():
            key = own + key.removeprefix(general) if f"{key}.".startswith(f"{general}.") else key
        *tables, last = key.split(".")
        table = contents
        for name in tables:
            table = table[int(name)] if isinstance(table, list) else table.setdefault(name, {})
        table[last] = deepcopy(value)
    return rules_sheet(from_document("game", Document("game.toml", contents)))


@cache
def _plain_sheet(kind):
    return _sheet(kind, [])


@pytest.mark.parametrize("kind", KINDS)
def test_each_rule_changes_the_sheet(kind):
    untold = []
    for key, case in TOLD[kind].items():
        value, needs = case if isinstance(case, tuple) else (case, {})
        needs = [(key.rpartition(".")[0] + name if name[0] == "." else name, each) for name, each in needs.items()]
        before = _sheet(kind, needs) if needs else _plain_sheet(kind)
        if _sheet(kind, [*needs, (key, value)]) == before:
            untold.append(key)
    assert untold == []
