"""Games that Python built or rewrote, saved as files. `FUZZ=20` runs twenty times as many random rewrites."""

import os
import random
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest
from helpers import ROOT, close, edges, game_of, mean, race

import ludograph as lg
from ludograph.design.studio.opening import opened
from ludograph.rules.toml_spans import comments

ROUNDS = int(os.environ.get("FUZZ", 1))
GAMES = ["chutes-and-ladders", "ur", "monopoly", "shannon", "hex", "connect-four", ROOT / "examples" / "canals.toml"]
if ROUNDS > 1:
    GAMES += ["candy-land", "shangri-la", "backgammon", "ticket-to-ride", ROOT / "examples" / "towpath.toml"]
BOARD = {
    "squares",
    "ring",
    "sites",
    "grid",
    "hexes",
    "start",
    "goal",
    "track",
    "slides",
    "bridges",
    "pattern",
    "legend",
}
WRITTEN = {"layers", "ends", "direction"}  # a file may say these of an edge in another way


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def without_the_long_chute(board):
    graph = board.graph.copy()
    graph.remove_edge(87, 24)
    return graph


def with_attributes(node, **attributes):
    def rewrite(board):
        graph = board.graph.copy()
        graph.nodes[node].update(attributes)
        return graph

    return rewrite


def test_a_rewrite_is_written_where_a_person_would_write_it():
    game = lg.load("chutes-and-ladders")
    by_text = lg.export(game.edit("delete slide 87 24", "set finish=pass"), "a.toml").read_text()
    assert lg.export(game.edit(without_the_long_chute, "set finish=pass"), "b.toml").read_text() == by_text
    assert "[87, 24]" not in by_text and "# This variant no longer fits the game:" in by_text


def test_a_grid_stays_a_grid():
    def cut(board):
        return nx.restricted_view(board.graph, [], [("0,0", "1,0", 0), ("1,0", "0,0", 0)])

    game = lg.load("hex")
    saved = lg.load(lg.new("mine", game.edit(cut)))
    assert saved.file.edits == [*game.file.edits, "delete bridge 0,0 1,0"]
    assert len(saved.edit("set size=3").board.nodes) == 9


def test_the_board_is_saved_as_it_is_even_if_the_function_would_give_another():
    targets = iter(range(2, 9))
    game = race(9).edit(lambda board: lg.rewrite(board, f"add slide 1 {next(targets)}"))
    assert edges(lg.load(lg.new("mine", game)).board, "slide") == [(1, 2)]


def test_a_site_for_more_players_is_kept():
    game = lg.load("shangri-la").edit("set players=3")
    saved = lg.load(lg.new("mine", game.edit(with_attributes(0, color="red"))))
    assert len(game.board.nodes) < len(saved.edit("set players=4").board.nodes) == 13 * 7


@pytest.mark.parametrize("as_text", [False, True])
def test_a_bridge_whose_lanes_differ_stays_one_bridge(as_text):
    game, edit = lg.load("shangri-la").edit("set guilds=2"), "set bridge 0 1 toll=2 where layer == 1"
    game = game.edit(edit if as_text else lambda board: lg.rewrite(board, edit))
    saved = lg.load(lg.new("mine", game))
    assert len(saved.atlas.ends) == 23 and not lg.diff(game.board, saved.board)


def test_a_built_game_has_the_same_figures():
    graph = lg.builders.track(12).graph.copy()
    graph.add_edges_from([(3, 9, {"weight": Fraction(1, 3)}), (5, 8, {"weight": 0.1}), (10, 2, {"kind": "slide"})])
    game = lg.from_networkx(graph, roll={1: 3, 2: 1}, finish="bounce").edit("set square 4 effect.lose_turns=1")
    saved = lg.load(lg.new("mine", source=game))
    assert not lg.diff(game.board, saved.board)
    assert mean(saved) == close(mean(game))


def test_tune_saves_a_built_game():
    found = lg.tune(lg.from_networkx(lg.builders.track(12)), target="length.mean=6", vary="roll=d2,d4", output="a.toml")
    assert mean(lg.load("a.toml")) == close(found.best.result.metrics["length.mean"].value)


def test_the_studio_opens_a_built_game():
    file, _ = opened(lg.from_networkx(nx.path_graph(3)), "a.toml", None, None)
    assert file.path == Path("a.toml")


def test_an_agent_in_python_is_left_out_with_a_warning():
    game = lg.from_networkx(nx.path_graph(3), players=3, agents=lambda position: position.moves[0])
    with pytest.warns(UserWarning, match="cannot hold an agent that is written in Python, so the file leaves it out"):
        saved = lg.load(lg.export(game, "a.toml"))
    assert (saved.players, saved.agents) == (3, ["random"] * 3)
    with pytest.raises(lg.LudographError, match="cannot hold an agent that is written in Python; write it as a"):
        lg.tune(game, target="length.mean=6", vary="players=3", output="b.toml")


@pytest.mark.parametrize("value", [{1, 2}, float("nan"), [None], Fraction(1, 3)], ids=str)
def test_a_value_that_no_file_can_hold_is_named(value):
    with pytest.raises(lg.LudographError, match=r"a game file cannot hold .*, which is in squares\.2\.odd; use text"):
        lg.new("mine", race(3).edit(with_attributes(2, odd=value)))
    assert not [*Path().iterdir()]


def test_export_never_replaces_a_game_file(cli):
    assert cli("export", "chutes-and-ladders", "--set", "roll=d8", "-o", "a.toml").status == 0
    assert "exists already" in cli("export", "chutes-and-ladders", "-o", "a.toml").err
    assert lg.load("a.toml").file.rules.roll == "d8"


def some_rewrite(pick, kind):
    def rewrite(board):
        graph = board.graph.copy()
        for _ in range(pick.choice([1, 2, 5, 60])):
            here, there = pick.sample(list(graph), 2)
            if kind == "map":
                there = pick.choice(
                    [n for n, k in graph.nodes(data="layer", default=0) if k == graph.nodes[here].get("layer", 0)]
                )
            if not (arcs := list(graph.edges(keys=True))):
                break
            arc = pick.choice(arcs)
            match pick.randrange(7):
                case 0:
                    graph.nodes[here].update(label=pick.choice(["it's #1", "(x)", "12"]), tags=[1, {"a": 0.5}])
                case 1:
                    graph.remove_edge(*arc)
                case 2:
                    graph.edges[arc]["weight"] = pick.choice([2, 0.1, Fraction(2, 3)])
                case 3 if here != there:
                    graph.add_edge(here, there, kind="bridge" if kind == "map" else "track")
                case 4 if graph.nodes[here].get("kind") in ("square", "site") and len(graph) > 6:
                    graph.remove_node(here)
                case 5 if graph.nodes[here].get("layer", 0) == 0:
                    graph.add_edge(here, f"new {pick.randrange(99)}", kind="bridge" if kind == "map" else "track")
                case 6:
                    graph.nodes[here]["pos"] = (pick.random(), pick.random())
        return graph

    return rewrite


def told(board):
    def arc(source, target, data):
        return str(
            [source, target, sorted((k, str(Fraction(str(v)) if k == "weight" else v)) for k, v in data.items())]
        )

    arcs = (
        (*each, {k: v for k, v in data.items() if k not in WRITTEN}) for *each, data in board.graph.edges(data=True)
    )
    return {node: {**data, "pos": 0} for node, data in board.nodes.items()}, Counter(arc(*each) for each in arcs)


def ways(game):
    """Each bridge in each direction, as the engine has it."""
    return Counter((way.source.name, way.target.name, way.direction) for way in game.lowered.parts.crossings)


@pytest.mark.parametrize("name", GAMES, ids=lambda name: Path(name).stem)
def test_random_rewrites_load_back_as_the_same_game(name):
    base, pick, saved_games = lg.load(name), random.Random(Path(name).stem), 0
    while saved_games < 3 * ROUNDS:
        try:
            game = base.edit(some_rewrite(pick, base.kind))
        except lg.LudographError:
            continue
        saved_games += 1
        saved = lg.load(path := lg.export(game, f"{saved_games}.toml"))
        assert told(saved.board) == told(game.board)
        for node, data in game.board.nodes_with("pos").items():
            assert saved.board.nodes[node]["pos"] == pytest.approx(data["pos"], abs=0.01)
        left_out = dict.fromkeys(("edits", "variants", "squares", "sites"), True)
        left_out |= {"board": {*BOARD, "directions"}, "layout": {"columns"}}
        assert saved.file.model_dump(exclude=left_out) == game.file.model_dump(exclude=left_out)
        assert [each for each in comments(base.document.text) if each not in path.read_text("utf-8")] == []
        if game.kind == "map":
            assert ways(saved) == ways(game)


def test_a_wholly_new_board_keeps_the_rules_and_their_comments():
    game = game_of("[board]\nsquares = 5\n\n[rules]\nroll = [1]  # slowly\n")
    graph = nx.DiGraph([("a", "b"), ("b", "c"), ("a", "c")])
    nx.set_node_attributes(graph, {"a": "start", "c": "goal"}, "kind")
    path = lg.export(game.edit(lambda _: graph), "a.toml")
    assert mean(lg.load(path)) == close(1.5)
    assert re.search(r"roll = \[1\]  # slowly", path.read_text())
