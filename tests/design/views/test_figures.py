"""Figures as axes and as PNG, SVG and GIF files."""

import math
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import HEAD, built_in, close, game_of, race, shared
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

import ludograph as lg
from ludograph.design.plot import FIGURES

NAME = "_$x$</svg><b>{{7*7}}"
COIN = race(1, roll=[0, 1])  # it ends in turn n with the chance 2 ** -n
LOOP = game_of(
    board={"ring": 4},
    squares={"1": {"group": NAME, "rent": 8, "price": 20}, "2": {"group": "red", "rent": 4, "price": 30}},
    groups={"revenue": "rent", "cost": "price"},
)


def axes(subject, figure=None, **options):
    sheet = Figure()
    FigureCanvasAgg(sheet)
    return lg.plot(subject, figure, ax=sheet.add_subplot(), **options)


def pixel(ax, x, y):
    """The colour at a point of the data."""
    ax.figure.canvas.draw()
    across, up = ax.transData.transform((x, y))
    return np.asarray(ax.figure.canvas.buffer_rgba())[-round(up), round(across), :3].tolist()


def drawn(ax, name):
    """The collections of "places", "edges" or "figures"."""
    return [each for each in ax.collections if each.get_gid() == name]


def texts(path):
    return [each.text or "" for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_lengths_and_their_cumulative_curve():
    ((turns, chances),) = (line.get_data() for line in axes(COIN, "lengths").lines)
    assert chances.tolist() == close([0, *0.5 ** turns[1:]])
    # Of n pawns, the first is home by round r unless all n * r throws fail.
    ax = axes(lg.sweep(COIN, "players=1:3"), "cumulative")
    assert [line.get_label() for line in ax.lines] == ["players=1", "players=2", "players=3"]
    for players, line in enumerate(ax.lines, 1):
        assert line.get_ydata().tolist() == close(1 - 0.5 ** (players * line.get_xdata()), rel=1e-6)


def test_a_small_sample_is_a_histogram_that_keeps_its_games():
    result = lg.simulate("chutes-and-ladders", games=100)
    rounds, chances = axes(result, "lengths").lines[0].get_data()
    assert np.count_nonzero(np.diff(chances)) < len(rounds) / 10
    assert 0.95 < chances.sum() < 1 + 1e-9


def test_the_matrix_has_a_row_for_where_a_move_starts():
    cells = axes(race(3, "add slide 1 3", roll=[1, 2]), "matrix").images[0].get_array()
    assert cells[[0, 2, 3]].tolist() == [[0, 0, 0.5, 0.5], [0, 0, 0.5, 0.5], [0, 0, 0, 1]]


def test_bars_and_sweep_curves_are_to_scale():
    ax = axes(lg.ablate(race(10, "add slide 1 7", "add slide 8 9", roll=[1]), each="slide"))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["delete slide 1 7", "delete slide 8 9"]
    assert [bar.get_width() for bar in ax.patches] == close([6, 1])
    swept = lg.sweep(race(12, roll=[1]), "board.squares=20,4,8", "players=1:2")
    lines = axes(swept, metric="turns.mean").lines
    assert [line.get_xydata().round(6).tolist() for line in lines] == [
        [[4, 4], [8, 8], [20, 20]],
        [[4, 7], [8, 15], [20, 39]],
    ]


def test_a_payback_line_starts_at_the_cost_and_crosses_zero_at_break_even():
    first, second, _zero = axes(LOOP, "payback").lines  # a quarter of all throws end on each square
    assert first.get_xydata()[:2].round(6).tolist() == [[0, -20], [10, 0]]
    assert second.get_xydata()[:2].round(6).tolist() == [[0, -30], [30, 0]]


def test_the_goal_does_not_swamp_the_heat():
    # After 6 throws of a coin, 1, 6 and 57 pawns in 64 are on the three squares.
    ax = axes(race(2, roll=[0, 1]), after=6)
    assert ax.child_axes[0].get_ylim() == close((0, 6 / 64))
    assert {"1.6%", "9.4%", "89.1%"} <= {text.get_text() for text in ax.texts}
    start, middle, goal = drawn(ax, "places")[0].get_facecolor().sum(axis=1)
    assert start > middle == goal


def test_the_plain_board_has_all_that_players_need_and_no_heat(cli):
    assert cli("view", "chutes-and-ladders", "--edit", "set squares.5.effect.lose_turns=2", "-o", "b.svg").status == 0
    said = texts("b.svg")
    assert {*map(str, range(101)), "slide to 38", "slide to 78"} <= set(said)
    for rule in ("miss 2 turns", "A slide forwards", "A slide back", "six-sided die", "exact"):
        assert rule in " ".join(said)
    assert len(np.unique(drawn(axes("chutes-and-ladders", "board"), "places")[0].get_facecolor()[1:100], axis=0)) == 1


@pytest.mark.parametrize("name", [*built_in("track"), *built_in("map")])
def test_every_board_has_the_name_of_each_square(name):
    nodes = shared(name).board.graph.nodes(data=True)
    rows = [text.get_text() for text in axes(shared(name), "board").texts]
    said = {" ".join(rows[at : at + count]) for at in range(len(rows)) for count in (1, 2, 3, 4)}
    assert [node for node, data in nodes if not {str(data.get("site", node)), data.get("label")} & said] == []


def test_a_map_marks_where_its_pawns_and_counters_start(couriers):
    rows = [(text.get_text(), text.get_position()) for text in axes(couriers, "board").texts]
    rows = rows[: [text for text, _ in rows].index("Legend")]
    names = {text: at for text, at in rows if text in ("mill", "market", "quay", "farm", "abbey")}
    marks = {min(names, key=lambda name: math.dist(names[name], at)): text for text, at in rows if text[-1].isdigit()}
    assert marks == {
        "mill": "seat 1",
        "quay": "seat 2",
        "market": "parcels 2",
        "farm": "parcels 1",
        "abbey": "parcels 2",
    }


def test_the_layers_have_the_pawns_where_they_start():
    ax = axes(shared("pandemic"), "layers")
    first, second, *_ = drawn(ax, "figures")
    assert [to_hex(each.get_facecolor()[0]) for each in (first, second)] == ["#0072b2", "#e69f00"]
    homes = [text.get_position() for text in ax.texts if text.get_text() == "Atlanta"]
    assert len(homes) == 4
    assert all(min(math.dist(path.vertices.mean(axis=0), at) for at in homes) < 115 for path in first.get_paths())


def test_parallel_bridges_lie_apart_in_their_colours(twin_bridges):
    lines = {to_hex(each.get_edgecolor()[0]): each for each in drawn(axes(twin_bridges, "board"), "edges")}
    (red, *_), (blue, *_) = (lines[color].get_paths() for color in ("#ff0000", "#0000ff"))
    assert red.vertices[:, 1].max() + lines["#ff0000"].width < blue.vertices[:, 1].min()


@pytest.mark.parametrize("figure", FIGURES)
def test_each_figure_is_a_png_and_an_svg_in_which_names_stay_text(figure, tmp_path):
    path = tmp_path / "race.toml"
    path.write_text(HEAD.replace("Race", NAME) + 'board = { squares = [0, "$x$", 2, 3], slides = [["$x$", 2]] }')
    layered = tmp_path / "map.toml"
    layered.write_text(
        HEAD.replace("Race", NAME).replace("track", "map")
        + 'board = { bridges = [["a", "b"]], layers = 2, layer_names = ["$x$", "y"] }\n'
        + "actions.wait = {}\nendings.now = { when = true, winners = false }"
    )
    subjects = {
        "payback": lambda: LOOP,
        "layers": lambda: lg.load(layered),
        "bars": lambda: lg.ablate(path),
        "sweep": lambda: lg.sweep(path, {"squares.2.label": ["$x$", "b"]}),
        "cumulative": lambda: lg.compare(path, edits=['delete slide "$x$" 2']),
    }
    subject = subjects.get(figure, lambda: path)()
    said = texts(lg.view(subject, tmp_path / "figure.svg", figure=figure))
    assert any(text.startswith(NAME) for text in said)
    assert figure in ("lengths", "payback") or any("$x$" in text.replace(NAME, "") for text in said)
    with Image.open(lg.view(subject, tmp_path / "figure.png", figure=figure)) as image:
        assert image.format == "PNG" and image.width > 600 and image.convert("L").getextrema()[0] < 64


def test_a_command_draws_the_figure_that_it_is_asked_for(cli):
    run = cli("sweep", "ludo-solo", "players=1:2", "--report", "curves.svg", "--figure", "cumulative")
    assert run.status == 0
    assert {"players=1", "players=2", "games over by then"} <= set(texts("curves.svg"))


def test_plot_makes_its_own_axes():
    from matplotlib import pyplot

    ax = lg.plot(COIN, "lengths")
    assert pyplot.gca() is ax
    pyplot.close(ax.figure)


def test_the_gif_follows_the_pawn_turn_by_turn(tmp_path):
    with Image.open(lg.view(race(4, roll=[1]), tmp_path / "walk.gif")) as gif:
        frames = [np.asarray(frame.convert("RGB"), dtype=int) for frame in ImageSequence.Iterator(gif)]
    middles = [np.nonzero(frame[..., 2] - frame[..., 1] > 60)[1].mean() for frame in frames]  # of what is purple
    assert len(middles) == 5
    assert np.diff(middles).tolist() == close([(middles[4] - middles[0]) / 4] * 4, rel=0.05)
    assert middles[4] - middles[0] > 400


def art(folder, layout, positions=()):
    picture = Image.new("RGB", (300, 100), "red")
    picture.paste("blue", (100, 0, 200, 100))
    picture.save(folder / "art.png")
    squares = "".join(f"{at}.pos = {list(pos)}\n" for at, pos in enumerate(positions))
    (folder / "art.toml").write_text(f"{HEAD}board.squares = 2\n[layout]\n{layout}\n[squares]\n{squares}")
    return folder / "art.toml"


@pytest.mark.parametrize(
    ("box", "positions"),
    [("", [(50, 50), (150, 50), (250, 50)]), ("picture_box = [-1.5, -0.5, 1.5, 0.5]", [])],
    ids=["in its pixels", "laid out in a row from -1"],
)
def test_squares_lie_on_the_designers_picture(tmp_path, box, positions):
    ax = axes(art(tmp_path, f'picture = "art.png"\n{box}', positions), "board")
    corners = (path.vertices.max(axis=0) - 4 for path in drawn(ax, "places")[0].get_paths())
    assert [red > blue for red, _, blue in (pixel(ax, *corner) for corner in corners)] == [True, False, True]


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ('picture = "gone.png"', "is missing; give its path from the game file's folder."),
        ('picture = "../art.png"', "lies outside the game file's folder; copy it into that folder."),
        ('picture = "art.toml"', "cannot be read as an image; save it as PNG, JPEG or WebP."),
        ('picture = "art.png"', "has no squares on it; give each a pos in its pixels"),
        ("picture_box = [3, 0, 1, 1]", "picture_box is empty; write [left, top, right, bottom]"),
    ],
)
def test_a_bad_picture_is_named_with_its_line(cli, tmp_path, layout, message):
    run = cli("view", art(tmp_path, layout).name, "-o", "board.svg")
    assert (run.status, run.err.startswith("art.toml:6:"), message in run.err) == (2, True, True), run.err
    assert not Path("board.svg").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("view coin-slide -o x.pdf", "or for a figure in .png, .svg or .gif."),
        ("view coin-slide -o x.png --figure heet", "heat"),
        ("view coin-slide -o x.png --figure payback", "needs the result for a loop with [groups]; here, choose from"),
        ("view coin-slide -o x.html --figure heat", "end its name in .png or .svg."),
        ("view coin-slide -o x.png --unfolded", "only a page unfolds"),
        ("view ur -o x.gif", "write a page, as .html, which can replay any game."),
        ("analyze coin-slide --figure heat", "add --report FILE.png."),
        ("ablate coin-slide --report x.gif", "end its name in .html, .png or .svg"),
        ("analyze coin-slide --report none/x.png", "there is no folder none; make it first."),
    ],
)
def test_a_figure_that_cannot_be_had(cli, words, message):
    run = cli(*words.split())
    assert (run.status, message in run.err, list(Path().iterdir())) == (2, True, []), run.err


@pytest.mark.parametrize("name", ["old.png", "old.svg", "old.gif"])
def test_a_write_that_fails_keeps_the_old_file(tmp_path, monkeypatch, name):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(lg.LudographError, match="No space left on device"):
        lg.view(race(2, roll=[1]), tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "old"}


def test_layers_lie_side_by_side_each_with_its_names():
    game = lg.load("shangri-la")
    said = [text.get_text() for text in axes(game, "layers").texts]
    assert set(game.file.board.layer_names) <= set(said) and said.count("12") == 7


def test_one_hot_square_does_not_leave_the_others_pale():
    # After two throws, 25 pawns in 36 are in the yard, 5 on the first square, and one on each of the next six.
    yard, _, thin, *_, empty = drawn(axes("ludo-solo", after=2), "places")[0].get_facecolor()[:, 1]
    assert 0.3 < (empty - thin) / (empty - yard) < 0.5


def test_a_trap_is_marked_and_unrelated_games_have_no_change_by_square():
    assert [text.get_text() for text in axes(race(4, "add square pit", "add track 2 pit"), "heat").texts].count(
        "!"
    ) == 1
    with pytest.raises(lg.LudographError, match="the figure heat needs"):
        axes(lg.compare("chutes-and-ladders", "ludo-solo"), "heat")


def test_a_heat_figure_explains_its_signs_and_shows_no_conditional_move_as_a_plain_one():
    game = game_of(
        board={"squares": 6}, squares={"1": {"effect": {"when": "me.last", "move": 4}}}, rules={"players": 2}
    )
    said = " ".join(text.get_text() for text in axes(game, "heat", games=50).texts).replace("\u00a0", " ")
    assert "if = only under a condition" in said and "\u00bb" not in said


def test_no_pawn_hides_the_words_of_a_board(tmp_path):
    game = game_of(board={"squares": 6}, squares={"0": {"label": "Quay"}}, rules={"players": 4, "meet": "capture"})
    path = lg.view(game, tmp_path / "board.svg")
    assert texts(path)[1:4] == ["0", "Quay", "Start"] and 'id="figures"' not in path.read_text()
