"""Files for other tools, read back by those tools and by `import`."""

import csv
import json
import random
import re
from collections import Counter
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from helpers import ROOT, close, edges, game_of, map_of, mean, offered, race
from scipy.io import mmread

import ludograph as lg

ODD = """
[board]
squares = ["go", "=1+1", 'a "b" <c>', "('(x)')", "end"]
track = [{ from = "go", to = "=1+1", weight = "1/3", id = 7 }, { from = "go", to = "end", weight = 2, back = false }]
slides = [{ from = "=1+1", to = "go", weight = 1, key = "k" }, { from = "=1+1", to = "go", weight = 2.5, label = "" }]
bridges = [
  ["go", "end"], ["go", "end"],
  { from = "go", to = "end", directed = true }, { from = "end", to = "go", directed = true },
]
[squares]
go = { x = 1, id = "me", size = 1, code = "12", tags = ["a", 1], note = " two\\r\\nlines ", flag = true }
end = { size = 1.5, code = "[1]", deep = { a = { b = [1.0] } }, flag = 1 }
"""
YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<key for="node" id="d0" yfiles.type="nodegraphics"/><key for="edge" id="d1" yfiles.type="edgegraphics"/>
<key for="edge" id="d2" attr.name="toll" attr.type="int"><default>1</default></key>
<graph edgedefault="directed" id="G">{}{}</graph></graphml>"""
YED_NODE = """<node id="n{0}"><data key="d0"><y:ShapeNode><y:Geometry x="{0}00" y="5" width="30" height="30"/>
<y:Fill color="#FFCC00"/><y:NodeLabel>{1}</y:NodeLabel></y:ShapeNode></data></node>"""
YED_EDGE = """<edge id="e" source="n{}" target="n{}"><data key="d1"><y:PolyLineEdge>
<y:Arrows source="{}" target="{}"/></y:PolyLineEdge></data></edge>"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def everything(board):
    """With the types of values, as 1 == 1.0 == True."""

    def spelt(data):
        return repr(sorted((k, tuple(map(float, v)) if k == "pos" else v) for k, v in data.items()))

    links = ((frozenset(e[:2]) if e.two_way else e[:2], spelt(e.attributes)) for e in board.edges)
    return {node: spelt(data) for node, data in board.nodes.items()}, Counter(links)


def offers(game):
    """The moves on offer at the start of one seeded game."""
    position, chance, found = game.start(), random.Random(0), []
    while len(found) < 40 and not position.over:
        found.append(offered(position))
        position = position.play(chance.choice(position.moves))
    return found


OF_THE_BOARD = {"edits", "variants", "board", "squares", "sites"}
GAMES = {
    "odd names and types": lambda: game_of(ODD),
    "a loop with decks": lambda: lg.load("monopoly@leave-jail"),
    "paths": lambda: lg.load("ur@open-rosette"),
    "rewritten": lambda: race(9, "contract track 3 4", "add slide 8 2", "delete track 5 6", "add track 5 7", "layer 2"),
    "parallel bridges": lambda: lg.load(ROOT / "examples" / "canals.toml").edit("direct bridge Elm Fen"),
    "layers": lambda: lg.load("shangri-la").edit("set guilds=3", "set square 5:2 color=red"),
    "a lattice": lambda: lg.load("hex").edit("set size=3"),
    "counters of squares": lambda: lg.load("monopoly-money@auctions"),
    "cards that name sites": lambda: lg.load("ticket-to-ride@open-tickets"),
    "a card for each site": lambda: lg.load("pandemic").edit("delete card cities Lima"),
    "a lattice's directions": lambda: lg.load("reversi").edit("set size=4"),
    "named directions": lambda: lg.load("backgammon@nack"),
}


@pytest.mark.parametrize("form", [".graphml", ".json"])
@pytest.mark.parametrize("name", GAMES)
def test_graphs_round_trip(name, form):
    game = GAMES[name]()
    lg.import_game(lg.export(game, f"board{form}"), "again.toml")
    again = lg.load("again.toml")
    assert everything(again.board) == everything(game.board)
    assert again.parameters == game.parameters
    assert again.file.model_dump(exclude=OF_THE_BOARD) == game.file.model_dump(exclude=OF_THE_BOARD)
    assert offers(again) == offers(game)


@pytest.mark.parametrize(
    ("edits", "ways_up"),
    [
        ([], {"a": "b", "b": "c"}),
        (["direct bridge b c"], {"a": "b", "b": "c"}),
        (["direct bridge b a"], {"b": "c"}),
        (["add site d", "add bridge d a direction=up", "contract bridge a b"], {"d": "b", "b": "c"}),
    ],
)
def test_a_direction_keeps_its_sense(edits, ways_up):
    bridges = [{"from": "a", "to": "b", "direction": "up"}, {"from": "c", "to": "b", "direction": "down"}]
    game = map_of(
        board={"sites": ["c", "b", "a"], "directions": {"up": "down"}, "bridges": bridges},
        actions={"climb": {"choose": 'low in sites for high in sites if toward(low, "up") == high'}},
        endings={"now": {"when": True, "winners": False}},
    )
    again = lg.import_game(lg.export(game.edit(*edits), "board.json")).game
    assert {*offered(again.start())} == {f"climb {low} {high}" for low, high in ways_up.items()}


def test_rules_that_go_by_directions_miss_them_on_another_board():
    Path("routes.csv").write_text("from,to\na,b\nb,c\n")
    found = lg.import_game("routes.csv", rules="connect-four")
    assert "These rules go by directions, and no bridge has one; add them under [board]." in found.understood


def test_a_bridge_keeps_its_layers():
    game = lg.load("shangri-la").edit("delete bridge 0 1 where layer > 1")
    again = lg.import_game(lg.export(game, "board.json")).game
    assert edges(again.board, "bridge") == edges(game.board, "bridge")


def test_an_export_that_networkx_has_changed():
    graph = nx.read_graphml(lg.export(race(6, "set square 2 effect.lose_turns=1", roll="d4"), "a.graphml"))
    graph.add_edge("1", "4")
    graph.add_edge("5", "3", kind="slide")
    nx.write_graphml(graph, "b.graphml")
    game = lg.import_game("b.graphml").game
    assert (1, 4) in edges(game.board, "track") and edges(game.board, "slide") == [(5, 3)]
    assert (game.board.nodes[2]["effect"], game.file.rules.roll) == ({"lose_turns": 1}, "d4")
    graph.add_edge("5", "3", kind="tunnel")
    nx.write_graphml(graph, "b.graphml")
    with pytest.raises(lg.LudographError, match="unknown kind of edge 'tunnel'"):
        lg.import_game("b.graphml")


def test_networkx_reads_our_graphs():
    game = race(4, "add slide 1 3 label=Up", "add slide 3 1")
    documents = json.loads(lg.export(game, "a.json").read_text())
    by_3_4 = nx.node_link_graph(documents, edges="links")  # its default
    for graph in (nx.read_graphml(lg.export(game, "a.graphml"), int), nx.node_link_graph(documents), by_3_4):
        assert sorted(graph.edges(data="kind")) == sorted(game.board.graph.edges(data="kind"))
        assert graph.nodes[4]["kind"] == "goal" and "Up" in dict.fromkeys(x for *_, x in graph.edges(data="label"))


@pytest.mark.parametrize("form", [".graphml", ".json"])
def test_graphs_that_networkx_writes(form):
    def through(graph, **options):
        if form == ".json":
            Path("a.json").write_text(json.dumps(nx.node_link_data(graph, edges="links")))
        else:
            nx.write_graphml(graph, "a.graphml")
        return lg.import_game(f"a{form}", **options).game.board

    town = nx.MultiGraph([((0, 0), (0, 1), {"km": 2}), ((0, 0), (0, 1), {"km": 3})])
    town.nodes[0, 0].update(kind="port", height=120)
    board = through(town)
    assert [(*e[:2], e.attributes["km"], e.two_way) for e in board.edges] == [("0,0", "0,1", km, True) for km in (2, 3)]
    assert (board.nodes["0,0"]["kind_"], board.nodes["0,0"]["height_"]) == ("port", 120)
    track = nx.path_graph(6, nx.DiGraph)
    track.add_edges_from([(1, 3), (4, 2, {"type": "Snake"})])
    assert edges(through(track), "slide") == [(4, 2)]
    assert edges(through(track, squares=5), "slide") == [(1, 3), (4, 2)]
    assert through(track).nodes_of_kind("goal") == [5]
    with pytest.raises(lg.LudographError, match=r"the start is not clear, as it could be 1 and 2.*--squares N"):
        through(nx.DiGraph([(1, 9), (2, 7)]))


def test_a_drawing_from_yed():
    nodes = "".join(YED_NODE.format(*each) for each in enumerate(["Bro", "Ed", "Åre"]))
    arrows = [(0, 1, "none", "none"), (0, 1, "none", "none"), (1, 2, "standard", "none")]
    Path("a.graphml").write_text(YED.format(nodes, "".join(YED_EDGE.format(*each) for each in arrows)), "utf-8")
    board = lg.import_game("a.graphml", rules=ROOT / "examples" / "canals.toml").game.board
    assert edges(board, "bridge") == [("Bro", "Ed")] * 2 + [("Ed", "Bro")] * 2 + [("Åre", "Ed")]
    assert (board.nodes["Ed"]["pos"], board.nodes["Ed"]["color"]) == ((115, 20), "#FFCC00")
    assert {edge.attributes["toll"] for edge in board.edges} == {1}
    assert len(lg.import_game("a.graphml").game.board.edges) == 3


def test_a_graph_from_gephi():
    looks = {"label": "Bro", "x": 1.5, "y": 2.0, "r": 255, "g": 0, "b": 16}
    nodes = [{"key": "1", "attributes": looks}, {"key": "2", "attributes": {"label": "2"}}]
    links = [{"key": "0", "source": "1", "target": "2", "attributes": {"weight": 1.0}}]
    Path("a.json").write_text(json.dumps({"options": {"type": "undirected"}, "nodes": nodes, "edges": links}))
    board = lg.import_game("a.json").game.board
    assert [board.nodes[1][key] for key in ("label", "pos", "color")] == ["Bro", (1.5, -2), "#ff0010"]
    assert edges(board, "bridge") == [(1, 2), (2, 1)]


def test_a_later_format_is_refused():
    path = lg.export(race(3), "a.json")
    path.write_text(path.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(lg.LudographError, match="reads graphs of format 1, not 2"):
        lg.import_game(path)


def test_the_worlds_of_a_small_knowledge_game():
    game = lg.load("cluedo-small").edit("set cards.persons=2", "set cards.weapons=2", "set players=2")
    graph = nx.read_graphml(lg.export(game, "a.graphml"))
    assert (len(graph), graph.is_directed()) == (2 * 2 * 2, False)  # the envelope, and who has which other card
    with pytest.raises(lg.LudographError, match="the graph of a knowledge game is no board"):
        lg.import_game("a.graphml")


def test_dot():
    lines = lg.export(game_of(ODD), "a.dot").read_text().splitlines()
    assert lines[1] == 'digraph "Race" {' and lines[-1] == "}"
    assert '  "=1+1" -> "a \\"b\\" <c>" ["kind"="track"];' in lines
    assert sum('"kind"="bridge"' in line for line in lines) == 4
    assert sum('"dir"="none"' in line for line in lines) == 2


def test_dot_has_only_colours_that_graphviz_knows():
    colors = ["'rgb(0,128,0)'", "green", "wild", "['red', 'blue']"]
    game = race(4, *(f"set square {at} color={color}" for at, color in enumerate(colors)))
    text = lg.export(game, "a.dot").read_text()
    assert re.findall(r'"color"="(.*?)"', text) == ["#008000", "#008000"]
    assert '"lg_color"="wild"' in text


def test_a_json_export_with_one_list_of_edges_changed_is_refused():
    document = json.loads((path := lg.export(race(3, "add slide 2 1"), "a.json")).read_text())
    document["links"] = [link for link in document["links"] if link["kind"] != "slide"]
    path.write_text(json.dumps(document))
    with pytest.raises(lg.LudographError, match='its "edges" and its "links" differ'):
        lg.import_game(path)
    del document["edges"]
    path.write_text(json.dumps(document))
    assert edges(lg.import_game(path).game.board, "slide") == []


def test_a_site_can_lack_a_layer():
    game = lg.load("shangri-la").edit("set guilds=2", "delete square 3:0", "delete square 4:1")
    assert lg.import_game(lg.export(game, "a.json")).game.board.nodes.keys() == game.board.nodes.keys()


def test_matrices_say_which_way_they_run():
    game = game_of(board={"squares": ["go", "=1+1", "end"]}, rules={"roll": [1, 1, 1, 2]})
    by_hand = [[0, 0.75, 0.25], [0, 0.25, 0.75], [0, 0, 1]]
    header, *rows = csv.reader(lg.export(game, "a.csv").read_text().splitlines())
    assert header == ["from (row) \\ to (column)", "go", "'=1+1", "end"] and [row[0] for row in rows] == header[1:]
    assert [[float(cell) for cell in row[1:]] for row in rows] == by_hand
    text = lg.export(game, "a.mtx").read_text()
    assert np.array_equal(mmread("a.mtx").toarray(), by_hand)
    assert "from the row's square to the column's" in text and "% 2 =1+1\n" in text
    with pytest.raises(lg.LudographError):
        lg.import_game("a.csv", squares=2)
    with pytest.raises(lg.LudographError, match=r"export to \.mtx"):
        lg.export(race(3000), "a.csv")


def storm(game, question='R{"rounds"}=? [F "over"]'):
    stormpy = pytest.importorskip("stormpy")
    path = lg.export(game, "a.prism")
    assert question in path.read_text()
    program, environment = stormpy.parse_prism_program(str(path)), stormpy.environments.Environment()
    environment.solver().force_exact = True
    wanted = stormpy.parse_properties(question, program)
    return stormpy.model_checking(stormpy.build_model(program, wanted), wanted[0], environment=environment).get_value(0)


def test_storm_finds_the_published_mean():
    assert storm("chutes-and-ladders") == close(39.2251223082)


@pytest.mark.parametrize(
    "edits",
    [
        ["set players=3", "set finish=bounce"],
        ["set again=6", "set square 4 effect.lose_turns=2", "set square 9 effect.hold={ until = 1, tries = 2 }"],
        ["set players=2", "set meet=capture", "set again=6"],
    ],
)
def test_storm_finds_our_mean(edits):
    game = race(12, "add slide 10 2", *edits)
    assert storm(game) == close(mean(game, method="exact"))


def test_storm_finds_the_mean_of_a_deck_that_runs_down():
    """The one gold card is as likely to lie in each of four places."""
    game = map_of(
        decks={"bag": {"cards": {"gold": {}, "tin": {"count": 3}}}},
        actions={"dip": {"do": 'if draw(bag).name == "gold": end("found")'}},
        endings={"found": {"winners": True}},
        rules={"players": 1},
    )
    assert storm(game) == close((1 + 2 + 3 + 4) / 4)


def test_storm_finds_the_mean_of_the_games_that_end():
    game = race(12, "add square pit", "add slide 5 pit")
    assert storm(game, 'R{"rounds"}=? [F "over" || F "over"]') == close(mean(game), 1e-6)


def test_the_command_replaces_only_its_own_files(cli):
    for form in ("graphml", "json", "dot", "csv", "mtx", "prism"):
        assert [cli("export", "coin-slide", "-o", f"a.{form}").status for _ in range(2)] == [0, 0]
    run = cli("export", "chutes-and-ladders", "--edit", "delete slide 87 24", "--variant", "bounce", "-o", "a.json")
    again = lg.import_game("a.json").game
    assert (87, 24) not in edges(again.board, "slide") and again.file.rules.finish == "bounce"
    Path("mine.csv").write_text("from,to\n")
    run = cli("export", "coin-slide", "-o", "mine.csv")
    assert (run.status, Path("mine.csv").read_text()) == (2, "from,to\n") and "not an earlier export" in run.err
    assert "the extension picks the form" in cli("export", "coin-slide", "-o", "a.png").err
    assert "It leaves out other pawns, counters" in cli("export", "monopoly-money", "-o", "a.mtx").out
    assert "only a track game" in cli("export", "shannon", "-o", "b.csv").err
