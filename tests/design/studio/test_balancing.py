"""Balance beside the board, with no page."""

import json

import pytest
from helpers import HEAD, ROOT, game_from, map_of

import ludograph as lg
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.settings import Settings
from ludograph.design.findings import bench as benches
from ludograph.design.findings.survey import survey
from ludograph.design.studio import balancing
from ludograph.design.studio.news import News
from ludograph.design.studio.subjects import pointed_at
from ludograph.design.studio.surveying import surveying
from ludograph.design.studio.worker import Ended

SEED = 7
# Seat 1 wins at once with a 4 or more, and no pawn can land on square 1.
SHORT = HEAD + (
    '[board]\nsquares = 4\nslides = [{ from = 1, to = 3, label = "Ferry" }]\n'
    '[rules]\nplayers = 2\nroll = [2, 4, 4]\nfinish = "pass"\n[brief]\navoid = ["seat"]\n'
)
# To nap loses a turn and brings nothing.
NAPPING = (
    HEAD
    + "[board]\nsquares = 8\n[actions.nap]\nlose_turns = 1\n[rules]\nplayers = 2\nagents = 'greedy'\nfinish = 'pass'\n"
)


class Panel:
    def __init__(self):
        self.news, self.seen = News(), []
        publish = self.news.publish
        self.news.publish = lambda **parts: (
            self.seen.append(json.loads(json.dumps(parts["balance"]))),
            publish(**parts),
        )
        self.balancing = balancing.Balancing(self.news, Settings(seed=SEED))
        self.follow = self.balancing.follow

    def until(self, holds):
        with self.news.lock:
            assert self.news.lock.wait_for(holds, timeout=180)

    def ending(self):
        self.until(lambda: self.seen[-1]["state"] in ("done", "failed"))
        return self.seen[-1]


@pytest.fixture
def panel():
    opened = Panel()
    yield opened
    opened.balancing.close()


@pytest.fixture
def jobs(monkeypatch):
    """In place of a worker: what delivers for each job that is started, and None for each stop."""
    log = []

    class Recorder:
        def start(self, job, deliver):
            log.append(deliver)
            deliver({"state": "working", "findings": [], "percent": len(log)})

        def stop(self):
            log.append(None)

        def close(self):
            pass

    monkeypatch.setattr(balancing, "Worker", Recorder)
    monkeypatch.setattr(balancing, "_PAUSE", 0.01)
    return log


def texts(view):
    return [f"{each['headline']} {each['evidence']}" for each in view["findings"]]


def test_the_panel_ends_with_the_findings_of_balance(panel):
    game = game_from(SHORT)
    panel.follow(game)
    found, ending = lg.balance(game, seed=SEED), panel.ending()
    assert texts(ending) == [each.text for each in found.findings]
    assert [each["headline"] for each in ending["findings"]] == [
        "Seat 1 is favoured with 2 players.",
        "The slide 1 -> 3 is never taken.",
    ]
    assert (ending["who"], [wish["is_met"] for wish in ending["brief"]]) == ("2 players, exact", [False])
    assert ending["findings"][1]["subject"]["name"] == "Ferry (1 → 3)"

    panel.follow(game.edit("set brief.targets=['lenght.mean=3']"))
    assert panel.seen[-1] == {"state": "waiting", "findings": ending["findings"], "stale": True}
    assert "Did you mean 'length.mean'" in panel.ending()["reason"]


def test_findings_are_shown_before_the_end_and_then_stand():
    game, bench = game_from(NAPPING), benches.Bench(Settings(games=300, seed=SEED), Workers(1))
    shown = []
    found = survey(bench, game, show=lambda so_far: shown.append((bench.question, so_far)))
    final = [each.headline for each in found.findings]
    assert [each.partition(":")[0] for each in final] == [
        "Seat 1 is favoured with 2 players.",
        "The action nap is dead",
    ]
    (_, early), *later = shown
    assert (early.is_early, early.main.game.agents) == (True, ["random", "random"])
    assert (later[0][0], [each.headline for each in later[0][1].findings]) == (
        "Are the seats fair, and do games end?",
        final[:1],
    )
    assert all(not so_far.is_early and {each.headline for each in so_far.findings} <= {*final} for _, so_far in later)
    assert [each.finding() for each in later[-1][1].findings] == list(found.findings)


def test_a_survey_that_was_stopped_plays_no_game_twice(monkeypatch):
    runs, answer_one = [], benches.answer_one
    monkeypatch.setattr(
        benches, "answer_one", lambda *given: (found := answer_one(*given), runs.append(1))[0] and found
    )
    game, log = game_from(NAPPING), []
    whole = survey(benches.Bench(Settings(games=100), Workers(1), log), game)
    count, log[3:] = len(runs), []
    again = survey(benches.Bench(Settings(games=100), Workers(1), log), game)
    assert (len(runs), again.to_dict()) == (2 * count - 3, whole.to_dict())


def test_a_job_that_is_no_longer_wanted_stops_playing(monkeypatch):
    monkeypatch.setattr("psutil.Process.nice", lambda process, value: priorities.append(value))
    monkeypatch.setattr(benches.Bench, "finish", lambda bench: finished.append(bench))
    priorities, finished = [], []
    job = surveying(lambda: lg.load("ur"), Settings(seed=SEED), -1, lambda: None)
    assert next(job)["state"] == "working"
    job.close()
    assert (len(priorities), finished) == (1, [])


def test_only_the_last_of_quick_edits_is_played(jobs, panel):
    game = game_from(SHORT)
    with panel.news.lock:
        for players in (2, 3, 4):
            panel.follow(game.edit(f"set players={players}"))
    panel.until(lambda: panel.seen[-1]["state"] == "working")
    assert [deliver is not None for deliver in jobs] == [False, False, False, True]


def test_stale_work_is_not_shown_and_finished_work_is_remembered(jobs, panel):
    done = {"state": "done", "findings": [{"headline": "Old."}]}
    game = game_from(SHORT)
    panel.follow(game.edit("set players=3"))
    panel.until(lambda: panel.seen[-1]["state"] == "working")
    first = jobs[-1]
    panel.follow(game.edit("set players=3"))
    assert jobs[-1] is first

    first(done)
    panel.follow(None)
    assert (panel.seen[-1]["state"], jobs[-1]) == ("paused", None)
    panel.follow(game)
    panel.until(lambda: panel.seen[-1]["state"] == "working")
    second = jobs[-1]
    with panel.news.lock:
        panel.follow(game.edit("set players=3"))
        second({"state": "done", "findings": []})
    assert (panel.seen[-1], jobs[-1]) == (done, None)


def test_a_lost_process_is_told_and_not_remembered(jobs, panel):
    panel.follow(game := game_from(SHORT))
    panel.until(lambda: panel.seen[-1]["state"] == "working")
    jobs[-1](Ended("it stopped."))
    assert panel.seen[-1] == {"state": "failed", "findings": [], "reason": "it stopped."}
    panel.follow(None)
    panel.follow(game)
    panel.until(lambda: jobs[-1] is not None)


DOTTED = (
    HEAD
    + """\
[board]
squares = 6
track = [
  [1, "St. Ives"],
  { from = "St. Ives", to = 4, label = "Ford", when = "me.seat > 5" },
]
[squares]
2 = { label = "Inn", effect.draw = "a.b" }
"St. Ives" = {}
[decks."a.b".cards]
"no. 1" = { move = 1 }
[actions.nap]
lose_turns = 1
"""
)


@pytest.mark.parametrize(
    ("subject", "path", "name", "places", "ends", "keys", "line"),
    [
        ("sites.2", (), "Inn (square 2)", ["2"], [], ["squares", "2"], 11),
        ("sites.3", (), "Square 3", ["3"], [], ["squares", "3"], None),
        ("sites.St. Ives", (), "Square St. Ives", ["St. Ives"], [], ["squares", "St. Ives"], 12),
        ("edges.St. Ives.4", (), "Ford (St. Ives → 4)", [], [("St. Ives", 4)], ["board", "track", 1], 8),
        ("edges.1.2", (), "1 → Inn", [], [(1, 2)], ["board"], 4),
        ("cards.a.b.no. 1", (), "no. 1", [], [], ["decks", "a.b", "cards", "no. 1"], 14),
        ("actions.nap", (), "nap", [], [], ["actions", "nap"], 15),
        ("actions.move", (), "move", [], [], [], None),
        (
            "",
            ("board", "track", 1, "when"),
            "Ford (St. Ives → 4)",
            [],
            [("St. Ives", 4)],
            ["board", "track", 1, "when"],
            8,
        ),
        ("", (), "", [], [], [], None),
    ],
)
def test_a_subject_is_found_on_the_board_and_in_the_file(subject, path, name, places, ends, keys, line):
    game = game_from(DOTTED)
    found = pointed_at(game, [subject], path)
    assert [game.board.edges[serial][:2] for serial in found.pop("edges")] == ends
    assert found == {"name": name, "places": places, "keys": keys, "line": line}


def test_a_bridge_is_its_first_lane_and_a_seat_its_yard():
    game = map_of('[board]\nsites = 3\nlayers = 2\nbridges = [[0, 1], [2, 1], [1, 2]]\n[actions.wait]\ndo = "pass"\n')
    found = pointed_at(game, ["edges.1.2", "sites.0"])
    assert [game.board.edges[serial][:2] for serial in found["edges"]] == [(1, 2), (1, 2)]
    assert (found["places"], found["keys"], found["name"]) == (["0"], ["board", "bridges", 1], "1 ↔ 2 and Site 0")
    assert pointed_at(lg.load("ludo"), ["seat.2"])["places"] == ["B"]


def test_a_question_is_found_in_the_rule_that_asks_it():
    game = lg.load(ROOT / "examples" / "towpath.toml")
    assert 'me.agrees("buy"' in game.document.text.split("\n")[pointed_at(game, ["actions.buy"])["line"] - 1]
