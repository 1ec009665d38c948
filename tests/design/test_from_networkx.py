"""Any networkx graph as a game, and a board in igraph and pyvis."""

import copy
import json
import re
from collections import Counter
from enum import Enum

import networkx as nx
import numpy as np
import pytest
from helpers import ROOT, close, edges, mean, offered, race

import ludograph as lg

ODD_NAMES = ["(x)", "1..3", 2**70, 1.5, True, frozenset([7]), ((0, 1), 2), "*", "a\nb", (9,), Enum("Suit", "red").red]
MAPS = {
    "petersen": nx.petersen_graph,
    "karate": nx.karate_club_graph,
    "miserables": nx.les_miserables_graph,
    "florentine": nx.florentine_families_graph,
    "grid": lambda: nx.grid_2d_graph(3, 4),
    "pos tuples": lambda: nx.hexagonal_lattice_graph(2, 2),
    "parallel": lambda: nx.MultiGraph([(0, 1), (1, 0), (1, 2)]),
    "odd names": lambda: nx.path_graph(ODD_NAMES),
    "a view": lambda: nx.petersen_graph().subgraph(range(6)),
}


def contents(graph):
    return copy.deepcopy([list(graph.nodes(data=True)), list(graph.edges(data=True))])


@pytest.mark.parametrize("name", MAPS)
def test_an_undirected_graph_is_a_map_on_which_every_edge_is_claimed(name, tmp_path):
    graph = MAPS[name]()
    before = contents(graph)
    game = lg.from_networkx(graph)
    assert contents(graph) == before
    assert (game.kind, len(game.board.nodes), len(game.start().moves)) == ("map", len(graph), len(graph.edges))
    assert sorted(d for _, d in game.board.graph.out_degree) == sorted(d for _, d in graph.degree)
    assert not lg.diff(game.board, lg.load(lg.export(game, tmp_path / "a.toml")).board)


def test_a_map_has_the_rules_that_import_gives(tmp_path):
    nx.write_graphml(nx.petersen_graph(), tmp_path / "a.graphml")
    imported, game = lg.import_game(tmp_path / "a.graphml").game, lg.from_networkx(nx.petersen_graph())
    assert game.file.model_dump(exclude={"name"}) == imported.file.model_dump(exclude={"name"})
    position = game.start()
    while not position.over:
        position = position.play(position.moves[0])
    assert (position.scores, position.winners) == ({1: 8, 2: 7}, (1,))


def test_rules_can_read_the_attributes_even_if_they_come_from_numpy():
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, {node: (np.float32(node), np.int64(1)) for node in graph}, "pos")
    nx.set_node_attributes(graph, {node: np.int8(2) for node in graph}, "gold")
    score = 'sum(b.weight for b in bridges) + 1000 * sum(s.gold for s in sites if s.club == "Officer")'
    game = lg.from_networkx(graph, players=np.int64(3), score=score)
    assert game.start().scores[3] == graph.size("weight") + 1000 * 2 * 17
    assert game.board.nodes[5]["pos"] == (5, 1)


def test_a_rule_cannot_read_what_is_a_number_here_and_an_empty_list_there():
    graph = nx.Graph([(0, 1, {"toll": 2}), (1, 2, {"toll": []})])
    with pytest.raises(lg.LudographError, match="give it one kind of value wherever it stands"):
        lg.from_networkx(graph, score="sum(bridge.toll for bridge in bridges)")


def test_a_map_with_no_bridge_is_over_at_once():
    assert lg.check(lg.from_networkx(nx.empty_graph(3))).warnings


def test_the_rules_of_another_game():
    game = lg.from_networkx(nx.DiGraph([(0, 2), (1, 2)]), rules=ROOT / "examples" / "canals.toml", players=3)
    assert (game.kind, game.players, edges(game.board, "bridge")) == ("map", 3, [(0, 2), (1, 2)])
    game = lg.from_networkx(nx.path_graph(30, nx.DiGraph), rules="chutes-and-ladders")
    assert "bounce" in game.variants and "no-long-chute" not in game.variants


@pytest.mark.parametrize("name", ["shangri-la", "connect-four"])
def test_the_board_of_a_map_game_comes_back_with_its_layers_and_directions(name):
    game = lg.load(name)
    again = lg.from_networkx(game.board.graph, rules=game)
    assert not lg.diff(game.board, again.board)
    assert offered(again.start()) == offered(game.start())


def test_a_track_runs_from_its_only_source_to_its_sinks():
    graph = nx.path_graph(ODD_NAMES, nx.DiGraph)
    assert mean(lg.from_networkx(graph, roll=[1])) == close(len(ODD_NAMES) - 1)
    assert mean(lg.from_networkx(nx.DiGraph([(0, 1), (1, 1), (1, 2)]), roll=[1])) == close(1 + 2)
    assert lg.from_networkx(nx.cycle_graph(4, nx.DiGraph)).board.nodes_of_kind("start") == [0]
    assert lg.from_networkx(nx.DiGraph(nx.cycle_graph(4))).kind == "map"


def test_a_start_with_no_goal_still_gives_no_goal():
    assert lg.from_networkx(nx.path_graph(4, nx.DiGraph), start=0).board.nodes_of_kind("goal") == []
    assert lg.from_networkx(nx.DiGraph(nx.cycle_graph(4)), start=0).kind == "track"


def test_names_that_ludograph_uses_are_renamed_with_a_warning():
    graph = nx.path_graph(3)
    own = {"kind": "port", "site": "Ur", "layer": 2, "owner": "Al", "height": 120, "pos": (1, 2, 3)}
    graph.add_nodes_from([(0, own), (1, {"owner": 2, "height": 3})])
    graph.edges[0, 1].update({"from": 1850, "kind": "road", "layers": 2, "directed": "no"})
    before = contents(graph)
    with pytest.warns(UserWarning, match="own use for the name: kind to kind_, site to site_, "):
        game = lg.from_networkx(graph)
    assert contents(graph) == before
    assert {key: game.board.nodes[0][f"{key}_"] for key in own} == own
    assert game.board.graph[1][0][0] == {
        "kind": "bridge",
        "from_": 1850,
        "kind_": "road",
        "layers_": 2,
        "directed_": "no",
    }
    assert [game.start().graph.nodes[node]["height"] for node in graph] == [0, 3, 0]


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (nx.Graph(), {}, "the graph has no nodes"),
        (nx.Graph([(1, 1)]), {}, "an edge joins 1 to itself, which no bridge can; remove such edges with"),
        (nx.Graph([(1, "1")]), {}, "two nodes would both be named 1: 1 and '1'; rename one"),
        (nx.Graph([("", 1)]), {}, "the node '' has an empty name"),
        (nx.path_graph(3), {"start": 0}, "pass a directed graph"),
        (nx.path_graph(3, nx.DiGraph), {"start": 7}, "the start 7 is off the board"),
        (nx.path_graph(3), {"start": 0, "rules": "shannon"}, "only a track has a start"),
        (nx.path_graph(3), {"rules": "hex"}, "the rules of hex do not fit this board"),
        (nx.path_graph(3), {"rules": "cluedo"}, "cluedo is a knowledge game"),
    ],
)
def test_refusals(graph, options, message):
    with pytest.raises(lg.LudographError, match=re.escape(message)):
        lg.from_networkx(graph, **options)


def test_igraph_has_one_edge_for_a_two_way_bridge():
    source = nx.les_miserables_graph()
    graph = lg.rewrite(source).to_igraph()
    assert (graph.is_directed(), graph.ecount(), graph.vs["name"]) == (False, 254, list(source))
    far = nx.shortest_path_length(source, "Napoleon", "Javert", weight="weight")
    assert graph.distances("Napoleon", "Javert", weights="weight") == [[far]]


def test_igraph_keeps_directions_attributes_and_positions():
    board = race(3, "add bridge 3 1 weight=1/4", "set square 2 name=Bog effect.lose_turns=1").board
    graph = board.to_igraph()
    assert Counter(graph.get_edgelist()) == Counter([(0, 1), (1, 2), (2, 3), (1, 3), (3, 1)])
    assert graph.distances("3", "2", weights="weight") == [[1.25]]
    assert (graph.vs.find("2")["name_"], graph.vs["kind"]) == ("Bog", ["start", "square", "square", "goal"])
    assert graph.layout("auto").coords == [[-1, 0], [0, 0], [1, 0], [2, 0]]
    graph.vs[2]["effect"]["lose_turns"] = 5
    assert board.nodes[2]["effect"] == {"lose_turns": 1}


def test_pyvis_has_each_edge_once_and_keeps_positions():
    board = race(3, "add bridge 1 3", "add bridge 1 3", "set square 2 color='rgb(0,128,0)' hidden=true").board
    network = board.to_pyvis()
    assert Counter((e["from"], e["to"], e["arrows"]) for e in network.edges) == Counter(
        [(0, 1, "to"), (1, 2, "to"), (2, 3, "to"), (1, 3, ""), (1, 3, "")]
    )
    assert len({json.dumps(e["smooth"]) for e in network.edges if not e["arrows"]}) == 2
    node = network.get_node(2)
    assert (node["color"]["background"], node["attributes"]["hidden"], "hidden" in node) == ("#008000", True, False)
    assert [each["x"] / node["x"] for each in network.nodes] == [-1, 0, 1, 2]
    network.add_edge(0, 3)  # pyvis's own methods know the nodes


def test_the_pyvis_page_loads_nothing_and_runs_no_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network = lg.rewrite(nx.Graph([("Åre", '</script><img href="" src=x>', {"of": object()})])).to_pyvis()
    network.write_html("a.html")
    (page,) = (path.read_text("ascii") for path in tmp_path.iterdir())
    assert (page.count("</script>"), "<img" in page, "<script src" in page, "<link" in page) == (2, False, False, False)
