"""Gestures and forms that change the game's own text."""

import base64
from pathlib import Path

import pytest
from helpers import HEAD, ROOT, shared
from PIL import Image

import ludograph as lg
from ludograph.design.studio import starts
from ludograph.design.studio.forms.cards import cards_form
from ludograph.design.studio.forms.changing import contents_of, filled
from ludograph.design.studio.forms.picked import about_edge, about_place
from ludograph.design.studio.forms.rules import board_form, rules_form
from ludograph.design.studio.ground import Ground
from ludograph.design.variants.parts import sites

EXAMPLES = [ROOT / "examples" / f"{name}.toml" for name in ("towpath", "pedlars", "lantern-fair", "coin-run")]


@pytest.fixture
def making(bare):
    def open_on(body):
        Path("game.toml").write_text(HEAD + body)
        studio = bare("game.toml")
        studio.tab("make")
        return studio

    return open_on


def track_of(studio):
    return [edge[:2] for edge in studio.work.game.board.edges_of_kind("track")]


def spots_of(studio):
    ground = Ground(studio.work.game)
    return {place: ground.spot_of(place) for place in ground.places}


def parts_of(form):
    for part in form:
        yield part
        yield from parts_of(part.get("children", ()))


def test_each_template_is_a_sound_game(bare):
    studio = bare()
    titles = [title for title, *_ in starts.offered()["templates"]]
    assert titles[:2] == ["Blank track", "Blank map"]
    for title in titles:
        studio.start_from(title)
        assert studio.part("file")["fault"] is None
        assert lg.check(studio.work.game).to_dict()["warnings"] == []


def test_a_new_game_takes_a_free_name_and_keeps_it(bare):
    Path("dash.toml").write_text("mine")
    studio = bare()
    studio.name("../Dash")
    studio.save()
    studio.name("Other")
    studio.save()
    assert sorted(path.name for path in Path().iterdir()) == ["dash-2.toml", "dash.toml"]
    assert (lg.load("dash-2.toml").name, Path("dash.toml").read_text()) == ("Other", "mine")


def test_squares_are_added_after_the_picked_one_or_at_the_end(making):
    studio = making("[board]\nsquares = 3\n")
    studio.add((3, 0))
    assert "squares = 4\n" in studio.text
    studio.pick("1")
    studio.add((0.1, 1.1))
    studio.add((1, 1))
    assert track_of(studio) == [(0, 1), (1, "1a"), ("1a", "1b"), ("1b", 2), (2, 3), (3, 4)]
    assert spots_of(studio)["1a"] == (0, 1)
    studio.pick()
    studio.add((4, 0))
    assert studio.work.game.board.nodes_of_kind("goal") == [5]
    with pytest.raises(lg.LudographError, match="no room there"):
        studio.add((4.2, 0.1))


@pytest.mark.parametrize(
    "board", ["squares = 36", "ring = 8", 'squares = 9\n[layout]\nshape = "curve"\nthrough = [[0, 0], [6, 0], [6, 5]]']
)
def test_one_more_square_moves_no_other(making, board):
    """Each of these layouts depends on the number of squares."""
    studio = making(f"[board]\n{board}\n")
    before = spots_of(studio)
    studio.add((9, 9))
    after = spots_of(studio)
    assert len(after) == len(before) + 1
    assert all(after[place] == pytest.approx(spot, abs=0.15) for place, spot in before.items())


def test_moving_a_site_of_a_map_with_no_positions_moves_no_other(bare):
    Path("game.toml").write_text(
        'format = 1\nname = "M"\nkind = "map"\n[board]\nbridges = [[1, 2], [2, 3], [3, 4], [4, 1]]\n'
        '[actions.cut]\nchoose = "bridge"\ndo = "delete(bridge)"\n[rules]\nstuck = "lose"\n'
    )
    studio = bare("game.toml")
    studio.tab("make")
    before = spots_of(studio)
    studio.move("1", (5, 0))
    after = spots_of(studio)
    assert after[1] == pytest.approx((before[1][0] + 5, before[1][1]), abs=0.3)
    assert all(after[site] == pytest.approx(before[site], abs=0.05) for site in (2, 3, 4))


def test_a_side_route_is_drawn_in_parts_and_a_stroke_over_squares_lays_none(making):
    studio = making("[board]\nsquares = 6\n")
    studio.draw("1", [(0, 1), (1, 1)])
    studio.draw("A2", [(2, 1)], "3")
    studio.draw("4", [], "6")
    assert {(1, "A1"), ("A1", "A2"), ("A2", "A3"), ("A3", 3), (4, 6)} == {*track_of(studio)} - {
        (n, n + 1) for n in range(6)
    }
    studio.draw("6", [(7, 0)])
    assert studio.work.game.board.nodes_of_kind("goal") == [8]


def test_a_toll_is_put_on_a_fork_by_its_form(making):
    studio = making('[board]\nsquares = 6\ntrack = [[1, 4]]\n[counters]\ncoins = { of = "player", start = 5 }\n')
    studio.pick_edge(next(edge.serial for edge in studio.work.game.board.edges if edge[:2] == (1, 4)))
    (menu,) = (part for part in parts_of(studio.part("picked")["form"]) if part["kind"] == "menu")
    studio.edit(*dict(menu["options"])["Pay coins"])
    (field,) = (part for part in parts_of(studio.part("picked")["form"]) if part["label"] == "Pay coins")
    studio.put(field["edit"], "3", after=field["after"])
    studio.edit(*dict(menu["options"])["Needs coins"])
    (field,) = (part for part in parts_of(studio.part("picked")["form"]) if part["label"] == "Needs coins")
    studio.put(field["edit"], "3", after=field["after"])
    assert 'track = [{ from = 1, to = 4, do = "me.coins -= 3", when = "me.coins >= 3" }]' in studio.text


@pytest.mark.parametrize("label", ["12", "none", "true", "(late)", 'a "b" \\ c', "x where y", "#1 = [", "Café ☕"])
def test_a_label_is_taken_as_it_is_typed(making, label):
    studio = making("[board]\nsquares = 6\n")
    studio.put("set square 2 label=", label, is_text=True)
    assert studio.work.game.board.nodes[2]["label"] == label
    studio.put("set square 2 label=", " ", is_text=True)
    assert studio.text == HEAD + "[board]\nsquares = 6\n"


def test_a_renamed_card_keeps_its_line(making):
    cards = "[decks.luck.cards]\na = { move = 1 }  # first\nb = { move = 2 }  # second\nc = {}\n"
    studio = making(f'[board]\nsquares = 6\n[squares]\n2.effect.draw = "luck"\n{cards}')
    studio.rename(["decks", "luck", "cards", "b"], "Big leap")
    assert studio.text.endswith(cards.replace("b =", '"Big leap" ='))
    with pytest.raises(lg.LudographError, match="'a' is taken"):
        studio.rename(["decks", "luck", "cards", "c"], "a")
    studio.rename(["decks", "luck"], "fate")
    assert studio.text.endswith(
        '2.effect.draw = "fate"\n' + cards.replace("b =", '"Big leap" =').replace("luck", "fate")
    )


@pytest.mark.parametrize(
    "name", [*EXAMPLES, "monopoly", "candy-land", "ludo", "shannon"], ids=lambda name: Path(name).stem
)
def test_a_field_that_is_sent_as_it_stands_changes_nothing(name):
    """So no field misreads the file's value, or misspells its key."""
    game = shared(name)
    contents = contents_of(game)
    form = [*board_form(game, contents), *rules_form(game, contents), *cards_form(game, contents)]
    for place in [place for place, data in sites(game).items() if "effect" in data or "label" in data][:6]:
        form += about_place(game, place)["form"]
    for edge in [edge for edge in game.board.edges if len(edge.attributes) > 1][:3]:
        form += about_edge(game, edge)["form"]
    edits = [
        filled(part["edit"], part["value"], part.get("after", ""), is_text=part["kind"] in ("text", "lines"))
        for part in parts_of(form)
        if "edit" in part and part["value"] not in ("", "none")
    ]
    same = game.edit(*edits)
    assert len(edits) >= 3
    assert (same.file.model_dump(), same.board.nodes, same.board.edges) == (
        game.file.model_dump(),
        game.board.nodes,
        game.board.edges,
    )


def test_a_file_that_is_no_picture_is_refused_and_nothing_is_written(making):
    studio = making("[board]\nsquares = 6\n")
    with pytest.raises(lg.LudographError, match="the picture cannot be read as an image"):
        studio.photo(base64.b64encode(b"<svg/>").decode())
    assert [path.name for path in Path().iterdir()] == ["game.toml"]


def test_a_run_of_typing_is_one_step_and_keeps_a_gesture_made_meanwhile(making):
    studio = making("[board]\nsquares = 6\n\n[rules]\nroll = [1]\n")
    first = studio.text
    studio.drag("1", "3", "slide")
    studio.type(broken := first.replace("[1]", "[2"), first)
    assert studio.part("file")["fault"]["line"] == 9
    studio.type(first.replace("[1]", "[2]"), broken)
    assert studio.text == HEAD + "[board]\nsquares = 6\nslides = [[1, 3]]\n\n[rules]\nroll = [2]\n"
    studio.undo()
    assert studio.headline() == ("4.00", "4.00")


def test_a_variant_that_no_longer_fits_is_named_and_kept(making):
    studio = making('[board]\nsquares = 6\nslides = [[1, 3]]\n[variants.bare]\nedits = ["delete slide 1 3"]\n')
    studio.edit("delete slide 1 3")
    assert "no longer fits its variant bare" in studio.save()["said"]
    assert lg.load("game.toml").variants == ["bare"]


def test_a_photo_is_traced_by_a_click_on_each_square(making):
    """The first clicks fall on squares that have yet to move, and the last is one more than the track has."""
    Image.new("RGB", (30, 20)).save("paper.png")
    studio = making('[board]\nsquares = 2\n[layout]\npicture = "paper.png"\npicture_box = [-2, -2, 4, 2]\n')
    spots = [(1, 0), (0.2, 0.1), (-0.3, 0.5), (-1, 1)]
    for spot in spots:
        studio.trace(spot)
    assert [data["pos"] for data in studio.work.game.board.nodes.values()] == spots
    assert studio.work.game.board.nodes_of_kind("goal") == [3]


IN_USE = """\
[board]
squares = 6
track = [{ from = 1, to = 4, do = "me.coins -= 1" }]
[squares]
2 = { label = "Inn", effect.draw = "luck" }
3 = { label = "No luck and no coins" }
[counters]
coins = { of = "player" }
[decks.luck.cards]
purse = { do = "me.coins += 1" }
"""


def test_what_is_in_use_is_kept_and_its_users_are_named(making):
    studio = making(IN_USE)
    with pytest.raises(lg.LudographError, match=r"^'luck' is still used by Inn \(square 2\);"):
        studio.remove(["decks", "luck"])
    with pytest.raises(lg.LudographError, match=r"^'coins' is still used by 1 → 4 and the card purse;"):
        studio.rename(["counters", "coins"], "gold")
    with pytest.raises(lg.LudographError, match="cannot be called a b"):
        studio.rename(["counters", "coins"], "a b")
    with pytest.raises(lg.LudographError, match="a deck needs a card"):
        studio.remove(["decks", "luck", "cards", "purse"])
    assert studio.text == HEAD + IN_USE


def test_the_site_that_pawns_start_on_is_deleted_once_they_start_elsewhere(bare):
    studio = bare()
    studio.start_from("Blank map")

    def buttons_of(site):
        studio.pick(site)
        return {part["label"]: part.get("edits") for part in parts_of(studio.part("picked")["form"])}

    assert "Delete site" not in buttons_of("A")
    studio.edit(*buttons_of("C")["Start here"])
    studio.edit(*buttons_of("A")["Delete site"])
    assert ([*sites(studio.work.game)], studio.work.game.file.pieces.start) == (["B", "C", "D"], "C")


def test_typing_does_not_replace_what_an_editor_saved_meanwhile(making):
    studio = making("[board]\nsquares = 6\n")
    first = studio.text
    Path("game.toml").write_text(first.replace("6", "9"))
    studio.work.look_at_file()
    studio.type(first.replace("6", "7"), first)
    assert studio.text.endswith("squares = 9\n")
    studio.bring_back(*studio.part("file")["aside"])
    assert studio.text.endswith("squares = 7\n")
