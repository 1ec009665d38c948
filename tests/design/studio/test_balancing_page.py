"""Balance beside the board, in a real browser."""

from pathlib import Path

import pytest
from helpers import HEAD
from playwright.sync_api import expect

from ludograph.design.studio.balancing import Balancing

LABEL = "<b>Ferry</b>"
SHORT = HEAD + (
    f'[board]\nsquares = 4\nslides = [{{ from = 1, to = 3, label = "{LABEL}" }}]\n'
    '[rules]\nplayers = 2\nroll = [2, 4, 4]\nfinish = "pass"\n[brief]\navoid = ["seat"]\n'
)
LISTEN = "window.heard = []; document.addEventListener('subject', (event) => heard.push(event.detail))"
NOTHING = {"places": [], "edges": [], "keys": [], "line": None}


def test_a_finding_arrives_and_points_at_its_subject(studio):
    Path("short.toml").write_text(SHORT)
    page = studio("short.toml").page
    panel = page.locator("#balance")
    expect(panel.get_by_role("status")).to_have_text("2 findings", timeout=180_000)
    for text in ("Seat 1 is favoured with 2 players.", "It misses its brief", "Played with 2 players, exact.", LABEL):
        expect(panel).to_contain_text(text)
    page.evaluate(LISTEN)
    slide = panel.get_by_role("button", name="is never taken")
    slide.press("Enter")
    expect(slide).to_have_attribute("aria-pressed", "true")
    slide.press("Enter")
    # The edges are 0 -> 1, 1 -> 2, and then this one.
    assert page.evaluate("heard") == [{"places": [], "edges": [2], "keys": ["board", "slides", 0], "line": 6}, NOTHING]

    slide.click()
    assert page.evaluate("byId('variant-board').side.board.shown.marked.edges") == [2]


@pytest.fixture
def shown(studio, monkeypatch):
    """A page, and a function that sends it a view in place of a survey."""
    monkeypatch.setattr(Balancing, "follow", lambda *_: None)
    desk = studio("coin-slide")

    def show(state, *headlines, **rest):
        findings = [
            {"kind": "seat", "headline": each, "evidence": "", "subject": NOTHING | {"name": ""}} for each in headlines
        ]
        with desk.bench.news.lock:
            desk.bench.news.publish(balance={"state": state, "findings": findings, **rest})

    return desk.page.locator("#balance"), show


def test_the_panel_says_how_far_it_is(shown):
    panel, show = shown
    show("working", question="Who can play?", percent=2, compiling="Compiling the rules")
    expect(panel).to_contain_text("Compiling the rules…2%")
    show("working", "Lesser.", question="Which is best?", percent=20, early=True)
    expect(panel).to_contain_text("Early signs, from random play.")
    expect(panel.get_by_role("progressbar")).to_have_attribute("value", "20")

    lesser = panel.get_by_role("button", name="Lesser.")
    lesser.press("Enter")
    show("working", "Worse.", "Lesser.", question="Which is dead?", percent=80)
    expect(panel.locator(".balance-headline")).to_have_text(["Worse.", "Lesser."])
    expect(panel).not_to_contain_text("Early signs")
    expect(lesser).to_be_focused()

    show("waiting", "Worse.", "Lesser.", stale=True)
    expect(lesser).to_be_disabled()
    expect(lesser).to_have_attribute("aria-pressed", "false")
    show("done", doubts=0)
    expect(panel.get_by_role("status")).to_have_text("Nothing found")
    expect(panel.get_by_role("progressbar")).to_be_hidden()
    show("failed", reason="race.toml:3: no.")
    expect(panel.get_by_text("race.toml:3: no.")).to_be_visible()
