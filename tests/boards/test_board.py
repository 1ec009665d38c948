import copy
import math
import pickle
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest
from helpers import close, edges, mean, race

import ludograph as lg
from ludograph.boards import layouts
from ludograph.boards.board import Board, edges_of, new_edge
from ludograph.design.views.scene.boards import unfolded_board_scene
from ludograph.design.views.scene.look import TILE


def test_a_board_is_a_typed_multidigraph():
    graph = lg.load("chutes-and-ladders").board.graph
    assert type(graph) is nx.MultiDiGraph
    assert [graph.nodes[n]["kind"] for n in (0, 1, 100)] == ["start", "square", "goal"]
    assert (graph[87][24][0], graph[87][88][0]) == ({"kind": "slide"}, {"kind": "track"})
    assert graph.number_of_edges() == 119


@pytest.mark.parametrize(
    "change",
    [
        lambda graph: graph.add_edge(1, 5),
        lambda graph: graph.nodes[1].update(kind="goal"),
        lambda graph: graph[1][2][0].pop("kind"),
        lambda graph: graph.nodes[7]["effect"].clear(),
        lambda graph: nx.set_node_attributes(graph, 0, "price"),
    ],
)
def test_a_board_cannot_be_changed(change):
    with pytest.raises(nx.NetworkXError):
        change(lg.load("monopoly").board.graph)


def test_copies_are_free_and_pickles_are_whole():
    board = lg.load("monopoly").board
    for graph in (board.graph.copy(), copy.deepcopy(board.graph).copy()):
        graph.nodes[1]["price"] = 1
        graph.add_edge(1, 5, kind="slide")
        assert lg.diff(board, lg.rewrite(graph)).lines() == ["~ square 1: price", "+ slide 1 -> 5"]
    assert not lg.diff(board, pickle.loads(pickle.dumps(board)))


def test_builders_match_networkx():
    def simple(board):
        return nx.Graph(board.graph)

    assert nx.is_isomorphic(simple(lg.builders.track(6)), nx.path_graph(7))
    assert nx.is_isomorphic(simple(lg.builders.ring(6)), nx.cycle_graph(6))
    assert nx.is_isomorphic(simple(lg.builders.grid(3, 4)), nx.grid_2d_graph(3, 4))
    hexes = lg.builders.hexes(4, 4)
    assert (simple(hexes).number_of_edges(), simple(hexes).degree["1,1"]) == (3 * 16 - 4 * 4 + 1, 6)
    assert [math.dist(hexes.nodes[u]["pos"], hexes.nodes[v]["pos"]) for u, v in simple(hexes).edges] == close([1] * 33)
    layered = lg.builders.layered(lg.builders.ring(4), 3)
    assert nx.is_isomorphic(simple(layered), nx.disjoint_union_all([nx.cycle_graph(4)] * 3))
    assert layered.nodes_of_kind("start") == [0]


def test_an_undirected_graph_becomes_bridges_that_share_keys():
    graph = nx.MultiGraph([((0, 0), "b"), ((0, 0), "b"), ("b", "7")])
    graph["b"]["7"][0]["toll"] = 2
    board = lg.rewrite(graph)
    assert dict(board.graph.nodes(data="kind")) == {"0,0": "site", "b": "site", 7: "site"}
    assert board.graph["0,0"]["b"].keys() == board.graph["b"]["0,0"].keys() == {0, 1}
    assert board.graph[7]["b"][0] == {"kind": "bridge", "toll": 2}
    assert len(board.edges) == 3


def test_opposite_one_way_bridges_stay_apart():
    board = lg.rewrite(nx.path_graph(2), "direct bridge 0 1", "add bridge 1 0 directed=true")
    assert [edge.two_way for edge in lg.rewrite(board.graph).edges] == [False, False]


def test_a_game_survives_the_trip_through_networkx():
    game = lg.load("chutes-and-ladders").edit("add track 10 20 weight=1/3")
    again = lg.from_networkx(game.board.graph)
    assert not lg.diff(game.board, again.board)
    assert mean(again) == close(mean(game))


def test_a_users_own_graph_can_be_played():
    graph = nx.DiGraph([("a", "b"), ("b", "c"), ("a", "c")])
    nx.set_node_attributes(graph, nx.circular_layout(graph), "pos")
    game = lg.from_networkx(graph, start="a", goal="c", roll="d1")
    assert mean(game) == close(1.5)
    assert edges(game.board, "track") == [("a", "b"), ("a", "c"), ("b", "c")]


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.DiGraph([(0, 1, {"kind": "slid"})]), "unknown kind of edge 'slid'. Did you mean 'slide'?"),
        (nx.DiGraph([(0, 1, {"weight": -1})]), "has the weight -1"),
        (nx.DiGraph([(1, "1")]), "two nodes would both be named 1"),
        (nx.Graph([(0, 1, {"kind": "slide"})]), "pawns walk track edges"),
        (nx.DiGraph([(0, 2), (1, 2)]), "the start is not clear, as it could be 0 and 1"),
    ],
)
def test_a_bad_graph_is_refused(graph, message):
    with pytest.raises(lg.LudographError, match=message):
        lg.from_networkx(graph)


def test_a_diff_counts_parallel_edges():
    before = lg.builders.track(3)
    after = lg.rewrite(before, "add track 0 1", "add square x", "set track 1 2 weight=2")
    assert lg.diff(before, after).lines() == [
        "+ square x",
        "- track 1 -> 2",
        "+ track 0 -> 1",
        "+ track 1 -> 2 weight=2",
    ]


def test_built_in_boards_are_laid_out_as_printed():
    chutes, ludo, monopoly = (
        layouts.positions(lg.load(n).board) for n in ("chutes-and-ladders", "ludo-solo", "monopoly")
    )
    assert [chutes[n] for n in (1, 10, 11, 100)] == [(0, 0), (9, 0), (9, -1), (0, -9)]
    assert [monopoly[n] for n in (0, 10, 20, 30)] == [(10, 10), (0, 10), (0, 0), (10, 0)]
    cells = [ludo[n] for n in range(1, 58)]
    assert all(x in (6, 7, 8) or y in (6, 7, 8) for x, y in cells)
    assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(cells))
    assert len(set(cells)) == 57


def test_a_graph_that_is_one_line_is_laid_out_as_a_file_would_be():
    graph = nx.DiGraph([(square, square + 1) for square in reversed(range(12))])
    board = lg.from_networkx(graph, start=0, goal=12).board
    assert layouts.positions(board) == layouts.positions(race(12).board)


@pytest.mark.parametrize("name", ["candy-land@limbo", "monopoly", "ludo-solo@sixes", "coin-slide"])
def test_no_two_nodes_are_drawn_on_each_other(name):
    spots = [(place["x"], place["y"]) for place in unfolded_board_scene(lg.load(name))["places"].values()]
    assert min(math.dist(a, b) for a, b in combinations(spots, 2)) > 0.9 * TILE


@pytest.mark.parametrize("seed", range(20))
def test_edges_are_listed_as_networkx_lists_them(seed):
    chance = random.Random(seed)
    kinds = [("track", {}), ("slide", {}), ("bridge", {}), ("bridge", {"directed": True})]
    edges = [new_edge(kind, *chance.sample(range(5), 2), **more) for kind, more in chance.choices(kinds, k=30)]
    board = Board({node: {"kind": "site"} for node in chance.sample(range(5), 5)}, edges)
    assert list(board.edges) == edges_of(board.graph)
