"""What a reader cannot guess about moves. Each case has the sentence that tells it, and play that bears it out."""

import pytest
from helpers import game_of, map_of

from ludograph.design.views.prose.blocks import lines_of
from ludograph.design.views.rules_sheet.sheet import rules_sheet

EARN = 'passing = "me.coins += 1"'
PAY = 'effect.do = "me.coins += 1"'
HOLD = 'squares.5.effect.hold = { until = 6, tries = 1, forfeit = "me.coins += 1" }'
LINE = "board.squares = 20"
# The sentence; the game's keys; the pawns; the moves; then the pawns, the seat to move, and each seat's coins.
CASES = {
    "A pawn that slides passes no square, not even the one at the end": (
        [LINE, "board.slides = [[2, 6]]", f"squares.6.{EARN}"], [0, 0], ["roll 2"], [[6], [0]], 2, [0, 0]),
    "On passing, or ending a walk here: gain 1 coin": (
        [LINE, f"squares.6.{EARN}"], [4, 0], ["roll 2"], [[6], [0]], 2, [1, 0]),
    "means the one in the layer where the pawn is": (
        ['edits = ["layer 2", "add slide 3:0 3:1"]', LINE, "squares.5.effect.to = 1"],
        ["4:1", 0], ["roll 1"], [["1:1"], [0]], 2, [0, 0]),
    "forwards, unless you walked here backwards": (
        [LINE, "squares.19.effect.repeat = true", 'rules.finish = "bounce"'],
        [18, 0], ["roll 3"], [[16], [0]], 2, [0, 0]),
    "You are never owed more than one extra throw": (
        [LINE, "squares.1.effect = { move = 1, again = true }", "squares.2.effect.again = true"],
        [0, 0], ["roll 1", "roll 3"], [[5], [0]], 2, [0, 0]),
    "you lose any extra throw, and the turn does not go on": (
        [LINE, "squares.1.effect.end_turn = true", "actions.hop = { move = 1, do = 'again(\"move\")' }"],
        [0, 0], ["roll 3", "hop"], [[1], [0]], 2, [0, 0]),
    "you must make that if you can, with no other action first": (
        [LINE, "actions.hop = { move = 1, do = 'again(\"move\")' }"], [0, 0], ["roll 3", "hop"], [[4], [0]], 2, [0, 0]),
    "If you cannot move, you may take an action or pass": (
        [LINE, "actions.rest = {}"], [19, 0], ["roll 3", "pass"], [[19], [0]], 2, [0, 0]),
    "It does not land, either where it met the pawn or where it stops": (
        [LINE, f"squares.6.{PAY}", f"squares.7.{PAY}", 'rules.meet = "skip"'],
        [5, 6], ["roll 1"], [[7], [6]], 2, [0, 0]),
    "From square 8 it goes to 2.": (
        [LINE, "board.track = [[2, 8]]", 'rules.meet = "back"'], [6, 8], ["roll 2"], [[2], [8]], 2, [0, 0]),
    "From square a it goes no further. If it finds no such square, it returns": (
        [LINE, 'board.track = [{ from = 2, to = "a", back = false }, ["a", 9]]', "squares.a = {}",
         'rules.meet = "back"', 'rules.forks = "choose"'],
        [1, "a"], ["roll 2", "move 1 -> a"], [[1], ["a"]], 2, [0, 0]),
    "From square 4 it goes to 5.": (
        [LINE, "board.track = [[4, 9]]", 'rules.meet = "skip"'], [2, 4], ["roll 2"], [[5], [4]], 2, [0, 0]),
    "So do any others there that are not yours. No rule of a square applies to a pawn that is moved in this way": (
        [LINE, f"squares.3.{PAY}", 'rules.meet = "swap"', "rules.pawns = 2"],
        [[3, 3], [6, 6]], ["roll 3"], [[3, 6], [3, 3]], 2, [0, 0]),
    "do not play that card": (
        [LINE, 'decks.go.cards = { one.move = 1, flop.do = "me.coins += 1" }', 'rules.roll = "go"',
         'rules.bust = "flop"'],
        [2, 0], ["card flop"], [[2], [0]], 2, [0, 0]),
    "Any other player's pawn that is there stays, beside yours": (
        [LINE, 'rules.meet = "swap"', "rules.again = 6", "rules.bust = 1"],
        [2, 8], ["roll 6", "roll 1"], [[2], [2]], 2, [0, 0]),
    "A pawn that was held then is held again": (
        [LINE, "squares.5.effect.hold.until = 6", "rules.roll_on = true", "rules.bust = 1"],
        [5, 0], ["roll 6", "roll on", "roll 1", "roll 1", "roll 2", "stop"], [[5], [0]], 2, [0, 0]),
    "A last try that you use for another pawn does not count, and costs nothing": (
        [LINE, HOLD, "rules.pawns = 2"],
        [[1, 5], [0, 0]], ["roll 2", "move 1 -> 3", "roll 1", "roll 2", "move 5 -> 7"], [[3, 7], [0, 1]], 2, [1, 0]),
    "is a try for all your held pawns, whether you move by it or pass": (
        ["board.squares = 6", HOLD, "rules.pawns = 2"], [[4, 5], [0, 0]], ["roll 4"], [[4, 5], [0, 0]], 2, [1, 0]),
    "If you pass, and several pawns would pay for a last try, only the rearmost pays": (
        ["board.squares = 6", HOLD, "rules.pawns = 2"],
        [[5, 5], [0, 0]], ["roll 4", "roll 1", "roll 4"], [[5, 5], [0, 1]], 2, [2, 0]),
    "that pawn goes to where yours stood before the throw first moved it": (
        [LINE, 'squares.3.effect.do = "send(square(9))"', 'rules.meet = "swap"'],
        [1, 9], ["roll 2"], [[9], [1]], 2, [0, 0]),
    "where yours stood before the throw first moved it": (
        [LINE, 'squares.3.effect.do = "advance(square, 6)"', 'rules.meet = "swap"', "rules.pawns = 2"],
        [[1, 19], [0, 9]], ["roll 2"], [[9, 19], [0, 1]], 2, [0, 0]),
    "Here the rearmost is the first in this order: 0 to 9, a": (
        ["board.squares = 9", 'board.track = [[1, "a"], ["a", 2]]', "squares.a.effect.hold.until = 1",
         "rules.pawns = 2", "rules.again = 6"],
        [["a", 8], [0, 0]], ["roll 6"], [[8, "a"], [0, 0]], 1, [0, 0]),
    "in all that follows from it means them. Out of turn, that earns nobody a throw": (
        [LINE, 'squares.1.effect.do = "for rival in me.rivals: advance(2, rival)"',
         'squares.7.effect = { do = "me.coins += 1", again = true }'],
        [0, 5], ["roll 1"], [[1], [7]], 2, [0, 1]),
    "Count by the shortest way, open or closed. Leave slides out": (
        [LINE, 'board.track = [{ from = 4, to = 15, when = "me.coins > 5" }]', "board.slides = [[9, 19]]",
         'squares.8.effect = { when = "me.last", do = "me.coins += 1" }'],
        [7, 3], ["roll 1"], [[8], [3]], 2, [1, 0]),
    # 20 steps, and six throws of 3.5 for a 6.
    "A pawn that waits to enter counts as having this many: 41": (
        [LINE, "rules.enter = 6", 'actions.count.do = "me.coins = me.to_go"'],
        [0, 0], ["roll 1", "count"], [[0], [0]], 2, [41, 0]),
    "With no goal, all pawns count as having no steps to go": (
        ["board.ring = 9", 'actions.count.do = "me.coins = 1 + me.to_go"'],
        [3, 0], ["roll 1", "count"], [[3], [0]], 2, [1, 0]),
    "you miss all later ones. \u2022 Missed turns. In a turn that you miss, leave out what is done first": (
        [LINE, "rules.cooperative = true", 'rules.before_turn = "me.coins += 1"'],
        [19, 0], ["roll 1", "roll 1"], [[20], [1]], 2, [1, 2]),
}  # fmt: skip


def track(*keys):
    return game_of("\n".join([*keys, "rules.players = 2", 'counters.coins.of = "player"']))


def text_of(game):
    return " ".join(" ".join(lines_of(rules_sheet(game))).split())


@pytest.mark.parametrize("sentence", CASES)
def test_the_engine_plays_as_the_sheet_says(sentence):
    keys, pawns, moves, *expected = CASES[sentence]
    game = track(*keys)
    assert sentence in text_of(game)
    position = game.start(pawns=dict(enumerate(pawns, 1)))
    for move in moves:
        position = position.play(move)
        while len(position.moves) == 1 and not position.by_chance:  # moves that are forced are not listed
            position = position.play(position.moves[0])
    state = position.graph.graph
    assert [[*state["pawns"].values()], position.seat, [*state["counters"]["coins"].values()]] == expected


@pytest.mark.parametrize(
    ("keys", "needless"),
    [
        (["actions.hop.do = 'advance(2)'"], "another player's pawn, they"),
        (["actions.reroll.do = 'again()'"], "usual move"),
        (["squares.3.effect.again = true"], "never owed"),
        (["squares.3.effect = { when = 'me.last', move = 2 }"], "Who is ahead"),
        ([HOLD, "rules.pawns = 2", "rules.again = 6"], "Here the rearmost"),
        (["board.slides = [{ from = 2, to = 6, when = 'me.coins > 0' }]"], "walk along a closed way"),
    ],
)
def test_what_cannot_arise_is_left_out(keys, needless):
    assert needless not in text_of(track(LINE, *keys))


def test_an_action_s_dice_take_the_place_of_the_turn_s_roll():
    game = map_of(
        board={"bridges": [["a", "b"]]},
        counters={"total": {"max": 99}},
        actions={"own": {"dice": [7, 8]}, "add": {"do": "total += roll"}},
        endings={"rich": {"when": "total > 50", "winners": True}},
        rules={"players": 1, "roll": "d4", "action_points": 2},
    )
    assert "until one throws dice of its own, which then count in its place" in text_of(game)
    position = game.start().play("roll 2").play("own").play("roll 7").play("add")
    assert position.graph.graph["counters"]["total"] == 7
