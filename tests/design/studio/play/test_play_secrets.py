"""What a seat may not see is in no reply, with one person at the screen or several."""

import json
from pathlib import Path

import pytest
from helpers import ROOT, map_of, shared
from playing import PERSON

import ludograph as lg
from ludograph.design.studio.play import saved_games

OPEN_HANDS = """
[decks.deck.cards]
one = { count = 3 }
two = { count = 3 }
[zones]
top = { seen_by = "nobody" }
[actions.peek]
do = "show(top, me)"
[actions.wait]
do = "pass"
[rules]
players = 2
set_up = "deal(deck, top)"
"""


def ticket_to_ride(rival, colours, tickets, drawn):
    """Seat 2 is dealt these, returns the first ticket, and draws twice from the deck. Then seat 1 must move."""
    own = ["Atlanta to San Francisco", "Boston to Miami", "Denver to El Paso"]
    dealt = [*["red"] * 4, *colours, "black", "black", "pink", "white", "yellow", *own]
    moves = [f"card {name}" for name in dealt] + ["pass", *(f"card {name}" for name in tickets)]
    moves += [f"returned {tickets[0]}", "take black", "card red", "take pink", "card red"]
    moves += ["take-blind", f"card {drawn}"] * 2
    rules = {"file": "ticket.toml", "text": shared("ticket-to-ride").document.text, "edits": []}
    seats = [{"name": "Ann", "agent": None}, {"name": "Bob", "agent": rival}]
    file = {"format": 1, "kind": saved_games.KIND, "game": rules, "seats": seats, "seed": len(drawn), "moves": moves}
    Path("ticket.play.json").write_text(json.dumps(file))


def all_that_is_told(table):
    """Every part and reply, from the handover to each step of the replay."""
    replies = [table.order("open", name="ticket"), table.parts]
    table.act("ready")
    replies += [table.parts, table.order("saves"), table.order("save", name="ticket")]
    cards, zones = table.shown["contents"]["cards"], table.shown["contents"]["panels"][2]["zones"]
    replies += [table.act("why", card=(int(zone), card["deck"], card["name"])) for zone in zones for card in cards]
    replies += [table.act("why", edge=edge) for edge in range(4)]
    replies += [table.act("preview", text=move["text"]) for move in table.shown["offer"]["moves"][:9]]
    for step in range(len(table.moves) + 1):
        table.order("replay", step=step, show_all=True)
        replies.append(table.shown)
    for part in (part for reply in replies for part in (reply, *reply.values()) if isinstance(part, dict)):
        part.pop("moment", None), part.pop("number", None)
    return replies


@pytest.mark.parametrize("rival", [None, "random"])
def test_two_games_that_differ_only_in_a_rivals_secrets_are_told_alike(sit, rival):
    table = sit(shared("ticket-to-ride"))
    ticket_to_ride(rival, ["blue"] * 4, ["Calgary to Phoenix", "Duluth to Houston", "New York to Seattle"], "blue")
    one = all_that_is_told(table)
    tickets = ["Miami to Toronto", "Chicago to Santa Fe", "Helena to Los Angeles"]
    ticket_to_ride(rival, ["green", "locomotive", "orange", "green"], tickets, "white")
    assert all_that_is_told(sit(shared("ticket-to-ride"))) == one
    assert "Boston to Miami" in json.dumps(one[2]["play"]["log"])


def test_the_screen_is_handed_over_before_anything_is_offered(sit):
    table = sit(lg.load(ROOT / "tests/data/games/kuhn.toml"))
    assert table.start(PERSON, PERSON) == "handover"
    assert (table.shown["viewer"], table.shown["offer"]) == (0, None)
    assert table.act("why", action="bet") == {"reasons": []}
    table.act("move", text="bet")
    table.act("hint")
    assert (len(table.moves), table.parts["playNotes"]["hint"]) == (2, None)
    table.act("ready")
    assert table.shown["viewer"] == 1
    table.act("move", text="bet")
    assert (table.shown["waits"], table.shown["seat"], table.shown["viewer"]) == ("handover", 2, 0)
    table.act("ready")
    table.order("undo")
    assert (table.shown["waits"], table.shown["seat"], table.shown["viewer"]) == ("handover", 1, 0)


def test_a_person_keeps_the_screen_for_one_beat_to_see_what_they_drew(sit):
    table = sit(lg.load(ROOT / "examples/towpath.toml"))
    table.start(PERSON, PERSON)
    table.act("ready")
    table.act("move", text=next(move["text"] for move in table.shown["offer"]["moves"] if "team" not in move["text"]))
    table.act("go_on")
    assert (table.shown["seat"], table.shown["viewer"], table.shown["offer"]) == (2, 1, None)
    table.act("go_on")
    assert (table.shown["waits"], table.shown["viewer"]) == ("handover", 0)


def test_where_hands_are_open_only_a_look_at_a_hidden_card_needs_a_handover(sit):
    assert sit(lg.load("ludo")).start(PERSON, PERSON) == "throw"
    table = sit(map_of(OPEN_HANDS))
    assert table.start(PERSON, PERSON) == "choice"
    assert [table.move(text) for text in ("wait", "peek", "wait")] == ["choice", "choice", "handover"]


def test_all_cards_can_be_shown_only_once_the_game_is_over(sit):
    def rivals_card():
        table.order("replay", step=2, show_all=True)
        contents = table.shown["contents"]
        ((number,),) = (zone["cards"] for zone in contents["panels"][2]["zones"].values())
        table.order("replay", step=None)
        return contents["cards"][int(number)]["name"]

    table = sit(lg.load(ROOT / "tests/data/games/kuhn.toml"))
    table.start(PERSON, "random")
    assert rivals_card() is None
    assert table.play(3) == "nothing"
    assert table.shown["end"]["scores"] == [*table.played.position.scores.values()]
    in_panels = [dict(panel["rows"])["Score"][0][0] for panel in table.shown["contents"]["panels"][1:]]
    assert in_panels == [*map(str, table.played.position.scores.values())]
    assert f"card {rivals_card()}" == table.moves[1]
