"""A word is one function, and works on tracks and maps, plain and compiled."""

import re

import pytest
import tomlkit
from engines import played_in_both
from helpers import ROOT, close, game_from, value

import ludograph as lg
from ludograph.rules.engine import agenda
from ludograph.rules.engine.records import Player
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import players
from ludograph.rules.language.vocabulary import Words

pytestmark = pytest.mark.usefixtures("quick_compiling")

word = Words()


@word("player.opposite")
def opposite(s: State, player: Player) -> Player:
    """Who sits across the table."""
    return (player - 1 + s.players // 2) % s.players + 1


@word(changes=True)
def ask(s: State, player: Player) -> None:
    """The player takes the last action, out of turn."""
    agenda.push(s, agenda.CHOOSE, player, s.actions[len(s.actions) - 1].offer)


BOARDS = {"track": {"squares": 1}, "map": {"sites": 1}}


@pytest.fixture(params=BOARDS)
def game_with(request, monkeypatch):
    monkeypatch.setattr(players.word, "entries", players.word.entries + word.entries)
    kind = request.param
    # The track's pawn can never move, so that both games have the same choices but for a pass.
    rules = {"players": 4, "roll": [2]}
    return lambda **tables: game_from(
        tomlkit.dumps({"format": 1, "name": "n", "kind": kind, "board": BOARDS[kind], "rules": rules, **tables})
    )


def test_a_word_that_asks(game_with):
    game = game_with(actions={"point": {"wins": "me.opposite.seat == 1"}})
    assert value(lg.analyze(game), "win.3") == close(1) == value(lg.simulate(game, games=50), "win.3")


@pytest.mark.parametrize("dice", [{}, {"dice": [1]}], ids=["at once", "after dice"])
def test_who_decides_is_apart_from_whose_turn_it_is(game_with, dice):
    reply = {"follow_up": True, "choose": "n in range(1, 3)", "do": "me.paid = n", **dice}
    game = game_with(
        counters={"paid": {"of": "player"}},
        actions={"demand": {"do": "for other in me.rivals: ask(other)"}, "reply": reply},
        endings={"paid": {"when": "sum(each.paid > 0 for each in players) == 3", "winners": "me.paid == 2"}},
    )
    position, seats = game.start().play("roll 2").play("demand"), []
    while not position.over:
        seats += [] if position.by_chance else [position.seat]
        assert position.turns == 0
        position = position.play(position.moves[-1])
    assert (seats, position.turns, position.winners) == ([4, 3, 2], 1, (2, 3, 4))
    assert value(lg.analyze(game), "draw") == close(1 / 8)
    assert list(played_in_both(game, seed=0))[-1].over


def test_a_reply_that_wins_is_the_win_of_who_made_it(game_with):
    game = game_with(actions={"demand": {"do": "ask(me.opposite)"}, "reply": {"follow_up": True, "wins": True}})
    assert game.start().play("roll 2").play("demand").play("reply").winners == (3,)


def test_the_agenda_has_a_limit(game_with):
    game = game_with(actions={"demand": {"do": "for n in range(40): ask(me)"}, "reply": {"follow_up": True}})
    with pytest.raises(lg.LudographError, match="more than 32 steps wait to be done"):
        game.start().play("roll 2").play("demand")


def test_the_word_in_the_architecture_is_real():
    (shown,) = re.findall(r'```python title="(.*?)"\n(.*?)```', (ROOT / "docs" / "architecture.md").read_text(), re.S)
    assert shown[1] in (ROOT / shown[0]).read_text()
