from fractions import Fraction

import networkx as nx
import pytest
from helpers import close, edges, game_of, mean, race, row

import ludograph as lg

TRACK = lg.rewrite(lg.builders.track(5), "add slide 1 3", "add slide 4 2")
TRIANGLE = lg.rewrite(nx.cycle_graph(3))


@pytest.mark.parametrize(
    ("edit", "slides"),
    [
        ("delete slide 1 3", [(4, 2)]),
        ("delete slide * 2", [(1, 3)]),
        ("delete slide * * where span < 0", [(1, 3)]),
        ("delete slide * * where target.kind == 'square' and source == 1", [(4, 2)]),
        ("add slide 2 5", [(1, 3), (2, 5), (4, 2)]),
        ("add slide * (source + 2) where source in (0, 3)", [(0, 2), (1, 3), (3, 5), (4, 2)]),
        ("add slide * 0 where span == -2", [(1, 3), (2, 0), (4, 2)]),
        ("redirect slide 1 3 5", [(1, 5), (4, 2)]),
        ("redirect slide * * (target - 1)", [(1, 2), (4, 1)]),
        ("reverse slide * *", [(2, 4), (3, 1)]),
        ("contract track 3 4", [(1, 4), (4, 2)]),
        ("contract slide 1 3", [(4, 2)]),
        ("contract square 2 0", [(1, 3), (4, 0)]),
        ("delete square 3", [(4, 2)]),
        ("layer 2", [("1:1", "3:1"), ("4:1", "2:1"), (1, 3), (4, 2)]),
    ],
)
def test_rewrites_of_slides(edit, slides):
    assert edges(lg.rewrite(TRACK, edit), "slide") == slides


def test_deleting_squares_closes_the_track():
    assert edges(lg.rewrite(TRACK, "delete square * where 1 < square < 5"), "track") == [(0, 1), (1, 5)]


def test_deleting_or_merging_a_square_keeps_the_odds_at_a_fork():
    forked = race(6, "add track 1 3", "add track 2 5 weight=3", roll="d1")
    assert row(forked.edit("delete square 2"), 1) == close({"3": 1 / 2 + 1 / 8, "5": 3 / 8})
    merged = race(6, "add track 1 3", "add track 1 5", "contract track 2 3", roll="d1")
    assert row(merged, 1) == close({"3": 2 / 3, "5": 1 / 3})
    assert edges(merged.board, "track").count((1, 3)) == 1


def test_edges_keep_their_meaning_when_squares_come_and_go():
    assert row(race(6, "set track 3 4 back=false", "delete square 3", roll=[-1]), 4) == {"4": 1}
    assert row(race(6, "add track 1 5 weight=0", "subdivide track 1 5", roll=[1]), "1a") == {"5": 1}


def test_contraction_keeps_the_survivors_attributes_and_the_roles():
    board = lg.rewrite(TRACK, "set square 0 label=A color=red", "set square 1 label=B", "contract track 0 1")
    assert board.nodes[1] == {"kind": "start", "label": "B", "color": "red"}
    assert list(lg.rewrite(TRACK, "contract track * * where 1 <= source <= 3").nodes) == [0, 4, 5]


def test_contracting_a_bridge_matches_networkx():
    graph = nx.petersen_graph()
    merged = lg.rewrite(graph, "contract bridge 1 0")
    assert nx.utils.edges_equal(nx.Graph(merged.graph).edges, nx.contracted_nodes(graph, 0, 1, self_loops=False).edges)
    assert edges(lg.rewrite(TRIANGLE, "contract bridge 0 1"), "bridge") == [(1, 2), (2, 1)]
    assert len(lg.rewrite(TRIANGLE, "contract bridge 0 1 parallel=keep").edges) == 2


def test_bridges_are_matched_from_either_end():
    assert edges(lg.rewrite(TRIANGLE, "delete bridge 1 0", "direct bridge 2 1"), "bridge") == [(0, 2), (2, 0), (2, 1)]
    assert edges(lg.rewrite(TRIANGLE, "direct bridge * * where source > target"), "bridge") == [(1, 0), (2, 0), (2, 1)]
    assert (0, 1) not in edges(lg.rewrite(TRIANGLE, "direct bridge 0 1", "reverse bridge 0 1"), "bridge")


def test_one_of_several_parallel_edges_can_be_picked():
    board = lg.rewrite(TRIANGLE, "add bridge 0 1 toll=2", "add bridge 1 0 toll=3")
    assert [data.get("toll") for data in lg.rewrite(board, "delete bridge 0 1 #2").graph[1][0].values()] == [None, 3]
    assert len(lg.rewrite(board, "delete bridge 0 1 where toll > 2").graph[0][1]) == 2
    assert not lg.rewrite(board, "delete bridge 0 1").graph.has_edge(0, 1)


def test_subdividing():
    board = lg.rewrite(TRACK, "subdivide track 2 3", 'subdivide track 2 2a "the ford"')
    assert list(board.nodes) == [0, 1, 2, "the ford", "2a", 3, 4, 5]
    assert nx.is_path(board.graph, list(board.nodes))
    assert nx.is_isomorphic(nx.Graph(lg.rewrite(TRIANGLE, "subdivide bridge * *").graph), nx.cycle_graph(6))
    assert mean(race(10, "subdivide track * *")) == close(mean(race(20)))


def test_edits_of_some_layers():
    board = lg.rewrite(TRIANGLE, "layer 3", "delete bridge 0 1 where layer in (0, 1)", "add slide 2 0 where layer == 2")
    assert [board.graph.has_edge(*pair) for pair in ((0, 1), ("0:1", "1:1"), ("0:2", "1:2"))] == [False, False, True]
    assert edges(lg.rewrite(board, "add slide 1:0 1:2"), "slide") == [("2:2", "0:2"), (1, "1:2")]
    assert mean(race(4, "layer 2", "add slide 3:0 1:1", roll="d1")) == close(6)


def test_setting_attributes():
    board = lg.rewrite(
        TRACK, "set square * price=(10 * square) where square > 3", "set slide 1 3 label='Big one' weight=1/3"
    )
    assert nx.get_node_attributes(board.graph, "price") == {4: 40, 5: 50}
    assert board.graph[1][3][0] == {"kind": "slide", "label": "Big one", "weight": Fraction(1, 3)}
    assert nx.get_node_attributes(lg.rewrite(board, "set square 4 price=none").graph, "price") == {5: 50}


def test_names_with_spaces():
    game = game_of(board={"squares": ["Old Town", "Bob's", "the end"]}, rules={"roll": "d1"})
    edited = game.edit("""add slide Bob's 'the end'""")
    assert (mean(edited), edited.edits) == (1, ["""add slide "Bob's" "the end\""""])


def test_a_function_is_a_rewrite_that_composes():
    def without_slides(board):
        return lg.rewrite(board, "delete slide * *")

    game = lg.load("chutes-and-ladders").edit(without_slides, "add slide 1 99")
    assert edges(game.board, "slide") == [(1, 99)]
    assert game.edits == ["python without_slides", "add slide 1 99"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("delete slide 87 25", "there is no slide from 87 to 25; those squares have 87 -> 24."),
        ("delete slide 870 24", "there is no square 870; squares run from 0 to 100."),
        ("delete slide * * where span > 99", "no slide meets the condition 'span > 99'"),
        ("delete slide * * where spam > 0", "Did you mean 'span'?"),
        ("delete slide 87 24 #2", "there is no #2"),
        ("delete bridge 0 1", "the board has no bridge at all"),
        ("delete effect 5", "unknown square with an effect"),
        ("delete square 0", "the board has no start"),
        ("add slide 87 30", "slides to 24 and 30 all leave square 87; keep one"),
        ("add slide 5 5", "ends where it starts"),
        ("add square 5", "there is already a square 5"),
        ("reverse slide 80 100", "starts on the goal"),
        ("contract square 0 100", "merges the start with the goal"),
        ("set square 5 kind=effect", "unknown kind for square 5"),
        ("set track 5 6 kind=link", "unknown kind of edge 'link'"),
        ("set decks.luck.cards.a.count=2", "unknown deck 'luck'"),
        ("delet slide 87 24", "unknown edit 'delet'. Did you mean 'delete'?"),
        ("delete slid 87 24", "Did you mean 'slide'?"),
        ("delete slide 87", "write it as: delete slide FROM TO"),
        ("set finsh=pass", "unknown rule or parameter 'finsh'. Did you mean 'finish'?"),
        ("set finish=bouncy", "rules.finish is 'bouncy', but it must be 'exact', 'bounce' or 'pass'"),
        ("set board.squares=50", "ends off the board"),
        ("set square 5 lose_turns=1", "write effect.lose_turns in place of lose_turns"),
    ],
)
def test_a_bad_edit_is_blamed_among_good_ones(edit, message):
    with pytest.raises(lg.LudographError) as caught:
        lg.load("chutes-and-ladders").edit("set roll=d8", edit, "set players=2")
    assert str(caught.value).startswith(f"chutes-and-ladders.toml: edit {edit!r}: ")
    assert message in str(caught.value)
