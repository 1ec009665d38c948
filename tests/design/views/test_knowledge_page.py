"""The pictures of knowledge games."""

import networkx as nx
import numpy as np
from knowledge_helpers import EXAMPLES, knowledge_game, records, write_log

import ludograph as lg
from ludograph.design.views.scene import knowledge_frames


def course_of(game):
    hands, turns, _, _ = max(records(game, 5), key=lambda record: len(record.turns))
    return knowledge_frames.Frames(game.setup, hands, dict(enumerate(hands)), turns, goes_on=False), hands, turns


def test_a_small_model_is_drawn_whole_with_each_players_classes():
    game = knowledge_game({"a": 3, "b": 2}, players=3, agents="certain")
    course, hands, turns = course_of(game)
    models = [game.board.seeing(dict(enumerate(hands)))]
    for turn in turns:
        models += [model for _, model in models[-1].events(turn, goes_on=False)]
    assert len(models[0]) == 36
    for frame, model in zip(course.frames(), models, strict=True):
        assert len(frame["nodes"]) == frame["worlds"] == len(model)
        for seat, player in enumerate(model.players):
            drawn = nx.Graph([ends for each, *ends in frame["edges"] if each == seat])
            true = nx.Graph([(u, v) for u, v, each in model.graph.edges(data="player") if each == player])
            assert sorted(map(sorted, nx.connected_components(drawn))) == sorted(
                map(sorted, nx.connected_components(true))
            )


def test_a_part_played_by_itself_is_that_part_of_the_whole_model(monkeypatch):
    course, _, _ = course_of(lg.load("cluedo-small"))
    whole = course.frames()
    monkeypatch.setattr(knowledge_frames, "_WHOLE_MODEL_UP_TO", 0)

    def shape(frame):
        names = [(node["deal"], node["copy"]) for node in frame["nodes"]]
        graphs = [
            nx.Graph([(names[u], names[v]) for each, u, v in frame["edges"] if each == seat]) for seat in range(4)
        ]
        return sorted(names), [sorted(map(sorted, nx.connected_components(graph))) for graph in graphs]

    assert list(map(shape, course.frames())) == list(map(shape, whole))
    assert np.ptp([len(frame["nodes"]) for frame in whole]) > 5


def test_the_pages_in_a_browser(show, cli, tmp_path):
    page = show(lg.compare("cluedo-small", variants="nowin", games=20))
    assert page.inner_text("#worlds") == "Worlds drawn: 20 of 60,480"
    assert page.evaluate("[...new Set(edges.map((edge) => edge.seat))].sort()") == [0, 1, 2, 3]
    page.uncheck("#players input >> nth=1")
    assert page.evaluate("[...new Set(edges.map((edge) => edge.seat))].sort()") == [0, 2, 3]
    page.select_option("#which", "nowin")
    page.fill("#turn", page.get_attribute("#turn", "max"))
    assert page.inner_text("#answer").endswith("and wins.")
    assert page.locator("#grid .sure").count() >= 2
    page.click("#board", position=page.evaluate("network.canvasToDOM(nodes.get('0.0'))"))
    assert page.locator("#details tr").count() == 5

    assert cli("deduce", EXAMPLES / "cluedo-log.toml", "--report", "page.html").status == 0
    show()
    kitchen = page.locator("#grid tr", has_text="kitchen")
    assert kitchen.inner_text().split() == ["kitchen", "-", "-", "yes", "-"]
    page.fill("#turn", "0")
    assert kitchen.inner_text().split() == ["kitchen", "-", "44%", "44%", "11%"]

    evil = "</script><img src=x onerror=alert(1)>"
    turns = [{"by": evil, "asks": [evil, "d"], "shown_by": "Bob"}]
    write_log(tmp_path / "evil.toml", turns, players=[evil, "Bob"], cards={"x": [evil, "b"], "y": ["c", "d"]})
    assert cli("deduce", "evil.toml", "--report", "page.html").status == 0
    show()
    assert page.locator("img").count() == 0
    assert page.inner_text("#question") == f"Turn 1: {evil} asks for {evil} and d."


def test_there_is_nothing_to_unfold(cli):
    run = cli("view", "cluedo", "--games", "2", "--unfolded", "-o", "page.html")
    assert (run.status, "leave out --unfolded" in run.err) == (2, True)
