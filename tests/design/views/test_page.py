"""The pages, in a real browser."""

import pytest
from clicking import details, spot
from helpers import HEAD, game_of, map_of, race
from PIL import Image

import ludograph as lg


def click_edge(page, edge):
    point = page.evaluate("(edge) => (view.onScreen ? view : board).onScreen({ edge })", edge)
    page.mouse.click(point["x"], point["y"])


def colour(page, square, right=0.33, down=-0.33):
    script = """({ x, y }) => [...document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data]"""
    return page.evaluate(script, spot(page, square, right, down))[:3]


def test_the_slider_moves_the_cloud(show):
    page = show("chutes-and-ladders")
    page.fill("#turn", "1")
    assert page.inner_text("#turn-text") == "After 1 turn, 0% finished"
    assert sum(colour(page, 38)) < 500 < 740 < sum(colour(page, 31))
    page.fill("#turn", "2")
    assert sum(colour(page, 31)) < 600 < 740 < sum(colour(page, 38))
    assert "Here after 2 turns\t8.33%" in details(page, 31)
    page.click("#play")
    page.wait_for_function("() => document.getElementById('turn').value >= 4")


def test_the_board_has_its_real_layout_and_typed_edges(show):
    page = show("chutes-and-ladders")
    first, tenth, goal = (spot(page, square) for square in (1, 10, 100))
    assert (first["y"], first["x"]) == (tenth["y"], goal["x"])
    assert first["x"] < tenth["x"]
    assert goal["y"] < first["y"]
    assert page.locator("#edge-legend span").all_inner_texts() == ["slide forward", "slide back"]
    page.focus("#board")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#details h2") == "Square 100: Goal"


def test_a_comparison_shows_the_changed_edges_the_squares_and_both_curves(show):
    page = show(lg.compare("chutes-and-ladders", edits=["delete slide 87 24", "add slide 2 23"]))
    assert page.locator("#chart polyline").count() == 2
    assert {"added", "removed"} <= set(page.locator("#edge-legend span").all_inner_texts())
    assert "- slide 87 -> 24" in page.inner_text("#details")
    (red, green, blue), gained = colour(page, 26, -0.3, 0.1), colour(page, 87)
    assert green > max(red, blue)  # fewer visits
    assert gained[1] < min(gained[0], gained[2])  # more visits
    assert "Visits in a game\t0\t0.4" in details(page, 87)
    click_edge(page, "slide 87 -> 24 (removed)")
    assert page.inner_text("#details h2") == "slide 87 -> 24 (removed)"
    page.select_option("#which", label="Base")
    assert "removed" not in page.inner_text("#edge-legend")


def test_the_unfolded_board_can_be_inspected(show):
    page = show("monopoly", unfolded=True)
    assert "jail (try 3)\t83.3%" in details(page, "jail (try 2)")
    assert "jail\t16.7%" in details(page, "9+2")


def test_unlike_games_and_endless_ones_can_be_compared(show):
    page = show(lg.compare("chutes-and-ladders", "monopoly", "ludo-solo", edits=["set roll=d1", "delete square 50"]))
    for option in range(page.locator("#which option").count()):
        page.select_option("#which", index=option)
        assert details(page, 5).startswith("Square 5")


def test_names_stay_text(show):
    name = "</script><b>x{{7*7}}<img src=x>"
    game = game_of(board={"squares": [0, name, 2]}, squares={name: {"label": name, "color": name}}, credits=[name])
    page = show(lg.compare(game.edit(f'add slide "{name}" 0'), edits=f'delete slide "{name}" 0'))
    assert details(page, name).startswith(f"Square {name}: {name}")
    assert name in page.inner_text("header .quiet")
    assert name in page.inner_text("footer")
    assert page.locator("b, img").count() == 0


def test_a_board_of_2000_squares_is_found_by_landmarks_and_read_by_keys(show):
    page = show(race(2000, "add slide 30 700", "add slide 1900 1200"))
    page.set_viewport_size({"width": 380, "height": 800})
    page.wait_for_function("() => board.at.scale < 0.15")
    written = """() => {
        const texts = [];
        BoardPainter.prototype.write = (text, x, y, { height }) => texts.push([text, height * board.at.scale]);
        board.redraw();
        return texts;
    }"""
    names, pixels = zip(*page.evaluate(written), strict=True)
    assert {"0", "1000", "2000"} <= set(names) and len(names) < 30 and min(pixels) > 10
    for key in ["Home", "ArrowRight", "ArrowUp", *"+++++", "End", "ArrowLeft"]:
        page.press("#board", key)
        if key == "ArrowUp":  # the second row of 45 runs back
            assert page.inner_text("#details h2") == "Square 90"
    assert page.inner_text("#details h2") == "Square 1999"
    assert 0 < spot(page, 1999)["x"] < 380 and 0 < spot(page, 1999)["y"] < 380
    assert dict(page.evaluate(written))["1999"] > 10


def test_a_step_between_neighbours_can_be_clicked_and_then_glows(show):
    page = show(race(3))
    page.click("#board", position=spot(page, 1, 0.5))
    assert page.inner_text("#details h2") == "track 1 -> 2"
    assert colour(page, 1, 0.5, 0.27) == [0x6A, 0x51, 0xA3] != colour(page, 2, 0.5, 0.27)


def test_a_check_marks_its_faults_on_the_board(show):
    page = show(lg.check(race(6, "delete track 3 4", "add slide 1 5", roll=[1, 2])))
    assert "Fault: dead end, no way home." in details(page, 3)
    assert "Fault: unreachable." in details(page, 4)
    assert colour(page, 2)[2] < 200 < colour(page, 5)[2]


def test_the_designers_picture_lies_under_their_squares(show, tmp_path):
    picture = Image.new("RGB", (300, 100), "red")
    picture.paste("blue", (100, 0, 200, 100))
    picture.save(tmp_path / "art.png")
    squares = "".join(f"{at}.pos = [{50 + 100 * at}, 50]\n" for at in range(3))
    (tmp_path / "art.toml").write_text(f'{HEAD}board.squares = 2\nlayout.picture = "art.png"\n[squares]\n{squares}')
    page = show(tmp_path / "art.toml")
    page.select_option("#heat", "plain")
    assert [red > blue + 50 for red, _, blue in (colour(page, square) for square in range(3))] == [True, False, True]


def test_a_board_too_large_to_draw_keeps_its_report(show):
    page = show(race(6000))
    assert "too many to draw" in page.inner_text("main")
    assert page.locator("#chart polyline").count() == 1


def test_edges_are_picked_by_keys(show):
    page = show(race(9, "add slide 2 7"))
    said = []
    for key in ["Home", "ArrowRight", "ArrowRight", *"eeee", "ArrowRight"]:
        page.press("#board", key)
        said.append(page.inner_text("#details h2"))
    assert said[3:] == ["track 1 -> 2", "track 2 -> 3", "slide 2 -> 7", "Square 2", "Square 3"]


def test_with_several_players_the_slider_tells_games_from_pawns(show):
    # A pawn is home or trapped after one throw, so one of two is home in three games out of four.
    board = {"squares": 1, "track": [[0, "pit"]]}
    page = show(game_of(board=board, squares={"pit": {}}, rules={"roll": [1], "players": 2}))
    page.fill("#turn", "1")
    expected = "After 1 turn each, 75.0% of games are over. A pawn alone is home by then with a chance of 50.0%."
    assert page.inner_text("#turn-text") == expected
    assert "No way home" in details(page, "pit") and colour(page, "pit", 0, 0.43) == [0xC8, 0x1E, 0x1E]


def test_one_hot_square_does_not_leave_the_others_pale(show):
    page = show("ludo-solo", after=1)  # five pawns in six are still in the yard, and two turns spread the rest thinly
    page.fill("#turn", "2")
    stretched = colour(page, 3, 0.3, 0)
    page.select_option("#bend", "linear")
    assert sum(stretched) < 680 and sum(colour(page, 3, 0.3, 0)) > 740


def test_unrelated_games_are_not_compared_square_by_square(show):
    page = show(lg.compare("chutes-and-ladders", "ludo-solo"))
    assert page.locator("#which option").all_inner_texts() == ["Base", "ludo-solo"]
    assert "Change" not in details(page, 5) and "removed" not in page.inner_text("#edge-legend")


def test_a_replay_has_the_shape_of_the_map_as_it_is_now(show):
    # Each move fells a bridge of a triangle, which leaves a path, and then one bridge and a site that is cut off.
    actions = {"fell": {"choose": "bridge", "do": "delete(bridge)"}}
    game = map_of(
        board={"bridges": [["a", "b"], ["b", "c"], ["c", "a"]]}, actions=actions, rules={"stuck": "end", "score": "0"}
    )
    page = show(lg.simulate(game, games=1))
    page.select_option("#heat", "degree")
    degrees, told = [], set()
    for move in range(4):
        page.fill("#move", str(move))
        degrees.append(sorted(page.evaluate("Object.values(view.shown.shades).map(({ text }) => Number(text))")))
        told.add(page.inner_text("#structure"))
        if not move:
            click_edge(page, 0)
    assert degrees == [[2, 2, 2], [1, 1, 2], [0, 1, 1], [0, 0, 0]] and len(told) == 4
    assert page.inner_text("#details h3") == "Bridge a \u2013 b (fallen)"
    assert page.evaluate("view.moved[0].fallen.length") == 1


def test_a_merge_is_marked_and_layers_can_be_read_on_a_phone(show):
    page = show(lg.simulate("shangri-la@contract", games=1))
    merges = """() => replay.frames.slice(1).flatMap((now, at) => movesBetween(replay.frames[at], now, scene()).merges
        .map(({ from, to }) => [JSON.stringify(now.happened), scene().names[from], scene().names[to]]))"""
    found = page.evaluate(merges)
    assert len(found) == 11 and all(f"{gone} into {kept}" in told for told, gone, kept in found)
    page.set_viewport_size({"width": 390, "height": 800})
    page.select_option("#layers", "apart")
    assert page.evaluate("view.onScreen({ place: '5:6' }).radius") > 14
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def swipe_up(page):
    touch = page.context.new_cdp_session(page)
    for kind, ys in [("touchStart", [300]), *(("touchMove", [y]) for y in (270, 220, 150)), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y} for y in ys]})


def test_on_a_phone_a_swipe_moves_a_knowledge_graph_only_once_it_is_zoomed(browser, tmp_path):
    page = browser.new_page(viewport={"width": 390, "height": 500}, has_touch=True, is_mobile=True)
    page.goto(lg.view(lg.simulate("cluedo-small", games=2), tmp_path / "page.html").as_uri())
    to_board = "byId('board').scrollIntoView({ block: 'center' }), scrollY"
    middle = "network.getViewPosition().y"
    before, scrolled = page.evaluate(middle), page.evaluate(to_board)
    swipe_up(page)
    page.wait_for_function("(before) => scrollY > before + 50", arg=scrolled)
    assert page.evaluate(middle) == before
    page.reload()
    page.tap("#zoom-in")
    scrolled = page.evaluate(to_board)
    swipe_up(page)
    page.wait_for_function(f"{middle} > {before + 20}")
    assert page.evaluate("scrollY") == scrolled
    page.close()


def test_a_race_and_its_slider_fit_a_small_laptop(show):
    page = show("chutes-and-ladders")
    page.set_viewport_size({"width": 1366, "height": 650})
    slider, board = (page.locator(each).bounding_box() for each in ("#turn", "#board"))
    assert board["y"] + board["height"] - slider["y"] < 650


def test_on_a_phone_a_swipe_scrolls_the_page_and_an_unfolded_board_opens_on_one_layer(browser, tmp_path):
    page = browser.new_page(viewport={"width": 390, "height": 500}, has_touch=True, is_mobile=True)
    page.goto(lg.view("monopoly", tmp_path / "page.html").as_uri())
    page.locator("#board").scroll_into_view_if_needed()
    before, scrolled = spot(page, 5), page.evaluate("scrollY")
    swipe_up(page)
    page.wait_for_function("(before) => scrollY > before + 50", arg=scrolled)
    assert spot(page, 5) == pytest.approx(before)
    page.goto(lg.view("monopoly", tmp_path / "page.html", unfolded=True).as_uri())
    assert page.evaluate("board.onScreen({ place: '5' }).radius") > 11
    page.select_option("#pane", index=3)
    assert 0 < spot(page, "5+2")["x"] < 390
    page.close()


def test_a_goal_that_has_moved_does_not_swamp_the_change(show):
    # After 3 turns the base's pawn is home on 3. The variant's is on 3, 4, 5 or 6, with 1, 3, 3 and 1 chances in 8.
    game = game_of(board={"squares": 3}, rules={"roll": [1, 2], "finish": "pass"})
    found = lg.compare(game, edits=["set board.squares=6"], after=3)
    assert show(found).inner_text("#scale-high") == "+37.5 pt"
    assert lg.plot(found, "heat").child_axes[0].get_ylim() == pytest.approx((-3 / 8, 3 / 8))
