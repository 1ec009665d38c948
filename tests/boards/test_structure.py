import networkx as nx
import pytest

import ludograph as lg
from ludograph.boards.structure import structure


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_networkx(seed):
    graph = nx.relabel_nodes(nx.connected_watts_strogatz_graph(14, 2 + 2 * (seed % 2), 0.4, seed=seed), str)
    found = structure(lg.builders.layered(lg.rewrite(graph), 3))
    assert found.degrees == dict(graph.degree)
    assert set(found.choke_points) == set(nx.articulation_points(graph))
    assert set(map(frozenset, found.choke_links)) == set(map(frozenset, nx.bridges(graph)))
    assert (len(found.smallest_cut), found.diameter) == (nx.edge_connectivity(graph), nx.diameter(graph))
    assert not nx.is_connected(nx.restricted_view(graph, [], [tuple(edge) for edge in found.smallest_cut]))
    assert found.betweenness == pytest.approx(nx.betweenness_centrality(graph))
    assert found.symmetries == len(list(nx.vf2pp_all_isomorphisms(graph, graph)))


def test_communities_and_directions():
    barbell = lg.rewrite(nx.barbell_graph(4, 0))
    assert sorted(map(sorted, structure(barbell).communities)) == [list("0123"), list("4567")]
    assert [structure(lg.rewrite(barbell, *edits)).one_way_parts for edits in ([], ["direct bridge 3 4"])] == [1, 2]
