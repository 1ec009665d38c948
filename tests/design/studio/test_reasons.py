""" "Why can't I?" names the condition that fails."""

import re
from contextlib import suppress
from random import Random

import pytest
from helpers import ROOT, game_of, map_of, played, shared

import ludograph as lg
from ludograph.design.studio.play.reasons import why_not
from ludograph.design.views.scene.contents import contents
from ludograph.rules.jit import compiling

SHOP = """
[parameters]
price = 2
[board]
bridges = [["inn", "mill"], ["mill", "quay"]]
[pieces]
pawns = 1
start = "inn"
[counters]
coins = { of = "player", start = 1 }
[decks.wares.cards]
salt = { cost = 2 }
silk = { cost = 5, when = "me.coins > 8" }
[zones]
hand = { of = "player", seen_by = "owner" }
[define]
"can_pay(amount)" = '''
turns >= 0
and me.coins >= amount'''
[actions.buy]
choose = "site in sites if site.empty"
when = "site == me.pawn and me.coins >= price"
do = "place(site)"
[actions.go]
choose = "way in me.pawn.exits"
cost = 2
do = "walk(way)"
[actions.sell]
choose = "ware in me.hand if can_pay(ware.cost + 1)"
do = "discard(ware)"
[actions.use]
choose = "ware in me.hand"
when = "playable(ware)"
seats = 1
do = "tip = me.chooses(each for each in sites if each != me.pawn); place(tip); again('rest')"
[actions.rest]
follow_up = true
[actions.wait]
do = "me.may_take('rest')"
[rules]
action_points = 2
"""


def told(position, **pointed):
    return [reason.sentence for reason in why_not(position, **pointed)]


def quoted(position, **pointed):
    """The first reason's sentence, its condition, and the text of its line."""
    sentence, condition, line, _ = why_not(position, **pointed)[0]
    return sentence, condition, line and position.game.document.text.split("\n")[line - 1]


def card(position, zone, name, holder=None):
    zones = position.graph.graph["zones"]
    number = next(at for at, each in enumerate(zones) if (each["name"], each["holder"]) == (zone, holder))
    return number, next(deck for deck, cards in position.graph.graph["cards"].items() if name in cards), name


@pytest.fixture(scope="module")
def shop():
    return map_of(SHOP).start(cards={"hand": {1: ["salt", "silk"]}})


def test_the_part_that_fails_is_named_with_its_values_and_its_line(shop):
    assert quoted(shop, action="buy", place="inn") == (
        "For buy with site inn, me.coins >= price is false: me.coins is 1, and price is 2.",
        "me.coins >= price",
        'when = "site == me.pawn and me.coins >= price"',
    )
    assert why_not(shop, action="buy") == why_not(shop, action="buy", place="inn")  # the others fail twice
    assert told(shop, place="quay") == [
        "For go with way mill -> quay, mill -> quay is not in me.pawn.exits, which has inn -> mill.",
        "For buy with site quay, site == me.pawn is false: me.pawn is inn.",
    ]
    assert told(shop, place="mill") == told(shop, edge=0) == told(shop, action="go") == []


def test_it_looks_into_definitions_and_a_cards_own_condition(shop):
    assert quoted(shop, action="sell") == (
        "For sell with ware salt, me.coins >= amount is false: "
        "me.coins is 1, and amount (given as ware.cost + 1) is 3.",
        "me.coins >= amount",
        "and me.coins >= amount'''",
    )
    sentence, _, line = quoted(shop, action="use", card=card(shop, "hand", "silk", 1))
    assert (sentence, line[:4]) == ("For use with ware silk, me.coins > 8 is false: me.coins is 1.", "silk")
    assert told(shop, card=card(shop, "hand", "salt", 1)) == []
    assert told(shop, action="use", card=card(shop, "wares", "salt")) == [
        "For use with ware salt, salt from wares is not in me.hand, which has salt and silk."
    ]


def test_the_turn_can_bar_a_move(shop):
    assert told(shop, action="rest") == ["The action rest is on offer only when a rule calls for it, as this one does."]
    assert quoted(shop, action="rest")[1:] == ("me.may_take('rest')", '''do = "me.may_take('rest')"''')
    assert told(shop, action="pass") == ["You may pass only when you have no move."]
    asked = played(shop, "use salt")
    assert why_not(asked, action="go")[0][:1] == ("A rule is waiting for your answer: tip.",)
    assert quoted(asked, place="inn")[:2] == (
        "For tip, each != me.pawn is false: each is inn, and me.pawn is inn.",
        "each != me.pawn",
    )
    assert "me.chooses" in quoted(asked, place="inn")[2]
    assert told(asked, place="mill") == []
    assert told(played(asked, "tip mill"), action="wait") == ["Your turn must go on with rest."]
    offered = played(shop, "wait")
    assert quoted(offered, edge=0)[:2] == ("A rule is waiting for your answer: rest or pass.", "me.may_take('rest')")
    assert told(offered, action="rest") == told(offered, action="pass") == []
    assert quoted(played(offered, "pass"), edge=0) == (
        "For go, 2 <= points_left is false: points_left is 1.",
        "2 <= points_left",
        "cost = 2",
    )
    second = played(shop, "go inn -> mill")
    assert quoted(second, action="use") == (
        "The action use is for seat 1, and you have seat 2.",
        "seats = [1]",
        "seats = 1",
    )


def test_any_tells_of_its_nearest_try_and_all_of_the_one_that_spoils_it():
    board = "[board]\nsites = 3\n[sites]\n0.size = 2\n1.size = 6\n2.size = 4\n"
    tests = {"big": "any(town.size > 7 for town in sites)", "small": "all(town.size < 5 for town in sites)"}
    start = map_of(board, actions={name: {"when": text} for name, text in tests.items()}).start()
    assert told(start, action="big") + told(start, action="small") == [
        "For big, town.size > 7 is false: town.size is 6; no other town will do either.",
        "For small, town.size < 5 is false: town.size is 6.",
    ]


def test_a_look_ahead_gives_no_values_of_the_present():
    start = map_of(
        '[board]\nsites = 1\n[actions.fill]\nchoose = "slot"\nwhen = "after(place(slot), slot.height > 1)"'
    ).start()
    assert told(start, place=0) == ["For fill with slot 0, after(place(slot), slot.height > 1) is false."]


def test_a_short_condition_is_about_the_throw():
    start = map_of('[actions.leap]\nwhen = [5, 6]\n[actions.step]\n[rules]\nroll = "d6"').start()
    assert told(start, action="leap") == ["Chance decides what comes next."]
    assert quoted(start.play("roll 2"), action="leap") == (
        "For leap, when = [5, 6] is not met by roll 2.",
        "when = [5, 6]",
        "when = [5, 6]",
    )
    assert told(start.play("roll 5"), action="leap") == []


def test_what_is_not_there_is_refused(shop):
    for pointed, message in (
        ({"action": "by"}, "buy"),
        ({"place": "moon"}, "there is no site moon"),
        ({"edge": -1}, "there is no edge -1"),
        ({"place": "inn", "edge": 0}, "one place, edge or card"),
        ({}, "ask about an action"),
    ):
        with pytest.raises(lg.LudographError, match=message):
            why_not(shop, **pointed)
    assert told(shop, action="go", card=card(shop, "hand", "salt", 1)) == ["The action go never chooses this card."]
    assert told(shop, card=(0, "wares", None)) == ["No move can choose a card that you cannot see."]


@pytest.mark.parametrize("edits", [[], ["delete bridge b c", "add bridge a c"]])
def test_an_edge_is_the_bridge_that_the_board_shows(edits):
    text = """
[board]
layers = 2
bridges = [["a", "b"], ["b", "c"], ["c", "d"], { from = "d", to = "e", layers = [1] }]
[actions.cut]
choose = "way in bridges if turns < 0"
[actions.join]
do = 'add(site("a"), site("e"))'
"""
    position = map_of(text).edit(*edits).start().play("join").play("join").play("join")
    shown = [*contents(position)["bridges"].values()]
    assert sorted(each["number"] for each in shown) == [0, 1, 2, 6, 7, 8, 9]  # d to e is the seventh edge
    for bridge in shown:
        (sentence,) = told(position, edge=bridge["number"])
        assert sentence.startswith("For cut with way {} -> {},".format(*bridge["between"]))


def test_a_site_that_no_action_chooses_stands_for_its_bridges():
    position = shared("ticket-to-ride").start(cards={"hand": {1: ["red"]}})
    (reason,) = why_not(position, place="Los Angeles")  # its shortest route, to Las Vegas, is grey and two long
    assert re.match(r'For claim with colour "red" and route (Los Angeles|Las Vegas) -> L', reason.sentence)
    assert reason.condition == "route.length <= count"


def test_places_and_seats_have_the_names_that_the_table_gives_them():
    position = race('meet = "block"', '2 = { label = "Ford" }', pawns={2: 2}).play("roll 2")
    assert told(position, place=2) == ["The pawn on 0 cannot go to Ford, as a rival blocks it."]
    rules = '[board]\nsites = 1\n[sites]\n0 = { label = "Inn", owner = 2 }\n'
    position = map_of(rules, actions={"rest": {"choose": "site", "when": "site.owner == me"}}).start()
    assert told(position, place=0, seat_name={1: "Ann", 2: "Bob"}.get) == [
        "For rest with site Inn, site.owner == me is false: site.owner is Bob, and me is Ann."
    ]


LUDO = {1: ["A", 10, 20, "A4"], 2: ["B", "B", 22, 22]}


@pytest.mark.parametrize(
    ("pointed", "sentence", "condition"),
    [
        ("A", "The pawn on Yard (A) needs a 6 to enter, and you threw 3.", "enter = 6"),
        (0, "The pawn on Yard (A) needs a 6 to enter, and you threw 3.", "enter = 6"),
        ("A4", "The pawn on A4 would overshoot the finish: it has 2 to go, and the move is 3.", 'finish = "exact"'),
        (20, "The pawn on 20 cannot go to 23, as seat 2 has a barrier on 22.", "barrier = 2"),
        (23, "The pawn on 20 cannot go to 23, as seat 2 has a barrier on 22.", "barrier = 2"),
        (14, "No pawn of yours can land on 14 with roll 3; you can move from 10 to 13.", ""),
    ],
)
def test_a_pawn_of_ludo_says_why_it_cannot_move(pointed, sentence, condition):
    position = lg.load("ludo").start(pawns=LUDO).play("roll 3")
    assert [reason[:2] for reason in why_not(position, place=pointed)] == [(sentence, condition)]
    assert told(position, place=10) == told(position, place="13") == told(position, action="move") == []


def race(rules="", squares="", track="", pawns=None):
    text = f'[board]\nsquares = 9\n{track}\n[counters]\ncoins = {{ of = "player" }}\n[squares]\n{squares}\n'
    return game_of(f'{text}[rules]\nplayers = 2\nroll = "d3"\n{rules}').start(pawns=pawns)


@pytest.mark.parametrize(
    ("game", "moves", "pointed", "sentence", "line"),
    [
        ({"rules": 'meet = "block"', "pawns": {2: 2}}, ["roll 2"], 0, "cannot go to 2, as a rival blocks it", "meet ="),
        (
            {"rules": "pawns = 2", "squares": "2 = { capacity = 1 }", "pawns": {1: [0, 2]}},
            ["roll 2"],
            0,
            "full of your own",
            "2 =",
        ),
        (
            {"rules": 'rounds = 9\nscore = "0"', "track": "goal = []", "pawns": {1: 8}},
            ["roll 2"],
            8,
            "no way for the pawn on 8 to go 2 on",
            None,
        ),
        ({"rules": "pawns = 2", "pawns": {1: [0, 9]}}, ["roll 2"], 9, "The pawn on 9 is home.", None),
        (
            {"rules": 'enter = "me.coins > 0"'},
            ["roll 2"],
            0,
            "cannot enter, as me.coins > 0 is false: me.coins is 0.",
            "enter",
        ),
        (
            {"rules": "again = 1\nagain_limit = 2"},
            ["roll 1", "move 0 -> 1", "roll 1"],
            1,
            "2 such throws in a row",
            "again_limit",
        ),
        (
            {"squares": "1.effect = { hold = { until = 3 } }"},
            ["roll 1", "move 0 -> 1", "roll 2", "move 0 -> 2", "roll 2"],
            3,
            "The pawn on 1 is held, as until = 3 is not met by roll 2.",
            "1.effect",
        ),
        (
            {"squares": "1.effect = { trap = true }"},
            ["roll 1", "move 0 -> 1", "roll 2", "move 0 -> 2", "roll 2"],
            1,
            "The pawn on 1 is trapped",
            "1.effect",
        ),
        (
            {"squares": "1.effect = { lose_turns = 1 }"},
            ["roll 1", "move 0 -> 1", "roll 2", "move 0 -> 2"],
            1,
            "You sit this turn out",
            None,
        ),
        (
            {
                "rules": 'forks = "choose"',
                "track": 'track = [\n{ from = 3, to = 7, when = "me.coins > 1" },\n'
                '{ from = 0, to = 5, when = "me.coins > 1" }]',
            },
            ["roll 2"],
            6,
            "The pawn on 0 cannot go to 6, as me.coins > 1 is false: me.coins is 0.",
            "{ from = 0",
        ),
        (
            {"track": 'slides = [{ from = 2, to = 8, when = "me.coins > 1" }]'},
            ["roll 2"],
            8,
            "cannot go to 8, as me.coins > 1",
            "slides",
        ),
    ],
)
def test_all_that_keeps_a_pawn_back_is_named(game, moves, pointed, sentence, line):
    found, _, written = quoted(played(race(**game), *moves), place=pointed)
    assert sentence in found
    assert written.startswith(line) if line else written is None


def test_a_tracks_own_actions_and_edges():
    position = played(race("rethrows = 1\nroll_on = true"), "roll 1", "rethrow", "roll 2")
    assert told(position, action="rethrow") == ["You have no rethrow left in this turn."]
    assert told(position, action="stop") == ["The action stop is on offer only between throws."]
    assert told(position.play("move 0 -> 2"), place=2) == ["Your turn must go on with roll on or stop."]
    edges = {edge[:2]: edge.serial for edge in position.game.board.edges}
    assert told(position, edge=edges[1, 2]) == []
    assert told(position, edge=edges[2, 3])[0].startswith("No pawn of yours can go from 2 to 3 with roll 2")


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ("me.next.code > 6", "me.next.code > 6 does not hold, for a reason that you cannot see"),
        ("me.next.code > 3 and me.code > 0", "me.code > 0 is false: me.code is 0"),
        ("me.next.code > 3 and me.next.code > 6", "me.next.code > 3 and me.next.code > 6 does not hold, for a"),
    ],
)
def test_a_toll_that_reads_a_secret_keeps_it(when, reason):
    game = game_of(
        board={"squares": 9, "track": [{"from": 0, "to": 5, "when": when}]},
        counters={"code": {"of": "player", "seen_by": "owner", "max": 9}},
        rules={"players": 2, "roll": [1], "forks": "choose", "set_up": "me.next.code = 4"},
    )
    (sentence,) = told(game.start().play("roll 1"), place=5)
    assert sentence.startswith(f"The pawn on 0 cannot go to 5, as {reason}")
    assert "4" not in sentence


def test_the_candidate_nearest_to_being_legal_is_told_of():
    game = shared("ticket-to-ride")
    position = game.start(cards={"hand": {1: ["black", "red", "red", "red", "white", "white"]}})
    number, route = next(
        (data["bridge"], data)
        for *_, data in position.graph.edges(data=True)
        if (data["color"], data["length"]) == ("grey", 4)
    )
    (reason,) = why_not(position, edge=number)
    assert re.fullmatch(
        r'For claim with colour "red" .*: route.length is 4, and count \(given as .*\) is 3\.', reason.sentence
    )
    assert (reason.condition, route["owner"]) == ("route.length <= count", 0)


def choices(game, seed, count):
    """Positions from all over a random game."""
    position, random, found = game.start(), Random(seed), []
    while not position.over and len(found) < 150:
        found += [] if position.by_chance else [position]
        position = position.play(random.choice(position.moves))
    return random.sample(found, min(count, len(found)))


def questions(position, random):
    """Each with whether a legal move takes the thing, by what the moves say that they choose."""
    book, graph, moves = position.game.rulebook, position.graph, position.moves
    typed = [
        (move, of_type, move.chosen[name])
        for move in moves
        for action in book.state.actions
        for name, of_type in (action.chosen.items() if action.name == move.action else ())
    ]
    for action in random.sample(book.actions, min(4, len(book.actions))):
        yield {"action": action}, any(move.action == action for move in moves)
    if position.game.kind == "track":
        ends = {end for move in moves for end in move.chosen.get("pawn", ())}
        ends |= {value for _, of_type, value in typed if of_type == "square"}
        if not any(edge.kind == "slide" for edge in position.game.board.edges):
            for place in {*graph.graph["pawns"][position.seat], *ends, *random.sample([*graph], 3)}:
                yield {"place": place}, place in ends
        return
    taken = {
        graph.nodes[value]["site"] for _, of_type, value in typed if of_type in ("site", "slot") and value in graph
    }
    taken |= {
        value[1]
        for move, of_type, value in typed
        if of_type == "bridge" and "walk(" in position.game.file.actions[move.action].do
    }
    for node in random.sample([*graph], 2):
        yield {"place": graph.nodes[node]["site"]}, graph.nodes[node]["site"] in taken
    crossed = {frozenset(value) for _, of_type, value in typed if of_type == "bridge"}
    for number in random.sample(range(len(ends := position.game.atlas.ends)), 2):
        if [*map(frozenset, ends)].count(frozenset(ends[number])) == 1:
            yield {"edge": number}, frozenset(ends[number]) in crossed
    held = [
        (at, *each)
        for at, zone in enumerate(graph.graph.get("zones", ()))
        if zone["holder"] == position.seat
        for each in zone["cards"]
    ]
    for each in random.sample(held, min(2, len(held))):
        if not any(of_type == "card" and value == each[2] for _, of_type, value in typed):
            yield {"card": each}, False


def recomputed(reason):
    """Python's value of the condition, from the values in the sentence, or None if those are not enough."""
    given = re.sub(r" \(given as .*?\) is ", " is ", reason.sentence.partition("is false")[2])
    facts = dict(re.findall(r"(?:: |, (?:and )?)((?:[^,:(]|\(.*?\))+?) is ([^,.;]+)", given))
    text = reason.condition
    for name in sorted(facts, key=len, reverse=True):
        is_literal = re.fullmatch(r'-?\d+|true|false|".*"', facts[name])
        text = text.replace(name, facts[name] if is_literal else repr(facts[name]))
    with suppress(NameError, SyntaxError, AttributeError):
        return eval(text, {"__builtins__": {}, "true": True, "false": False, "nobody": "nobody", "nothing": "nothing"})


EXAMPLES = ("canals", "coin-run", "couriers", "high-tide", "lantern-fair", "pedlars", "towpath")


@pytest.mark.parametrize("name", ["ludo", "shangri-la", "ticket-to-ride", "pandemic", *EXAMPLES])
def test_only_what_is_not_legal_gets_a_reason_which_is_false_and_gives_nothing_away(name, monkeypatch):
    monkeypatch.setattr(compiling, "_loaded", None)
    game, random = lg.load(ROOT / "examples" / name if name in EXAMPLES else name), Random(0)
    lines, values = game.document.text.split("\n"), set()
    for position in choices(game, 1, 5):
        guessed = position.seen_by(position.seat, seed=1)
        for pointed, is_legal in questions(position, random):
            reasons = why_not(position, **pointed)
            assert (not reasons) == is_legal, (pointed, reasons)
            assert not game.rulebook.has_secrets or reasons == why_not(guessed, **pointed)
            for reason in (each for each in reasons if " is false" in each.sentence):
                values.add(recomputed(reason))
                assert True not in values, reason
                is_cost = reason.condition.endswith("<= points_left")
                assert is_cost or reason.condition[:20] in lines[reason.line - 1], reason
            assert not any("is not met" in each.sentence or "cannot see" in each.sentence for each in reasons)
    assert False in values or name not in ("shangri-la", "pandemic", "canals")


def test_the_reasons_of_shangri_la_agree_with_its_board():
    checked = set()
    for position in choices(lg.load("shangri-la"), 2, 8):
        graph, me = position.graph, position.seat
        for node, slot in Random(0).sample([*graph.nodes(data=True)], 10):
            village = [data for _, data in graph.nodes(data=True) if data["site"] == slot["site"]]
            truths = {
                "slot.empty": slot["height"] == 0,
                "slot.owner == me": slot["owner"] == me,
                "slot.height == 1": slot["height"] == 1,
                "me.supply[slot.layer] > 0": graph.graph["supply"][me][slot["layer"]] > 0,
                "mine(slot.site) > 0": any(each["owner"] == me for each in village),
                "not slot.site.isolated": graph.degree(node) > 0,
            }
            for reason in why_not(position, place=slot["site"], layer=slot["layer"]):
                if reason.condition in truths:
                    assert not truths[reason.condition], reason
                    checked.add(reason.condition)
    assert len(checked) >= 4


def test_asking_leaves_the_game_as_it_was(shop):
    def marks():
        machine, language = shop.game.machine, shop.game.rulebook.language
        with machine.at(machine.opening) as cells:
            return [*cells], machine.places, repr([language.terms, language.serials]), {*language.used}

    told(shop, action="go")
    before = marks()
    assert told(shop, place="quay") + told(shop, action="sell")
    assert marks() == before
