"""Studios for the tests: with no page, and in a real browser."""

import json
from contextlib import ExitStack

import pytest

from ludograph.design.studio.running import running

PATIENCE = 180  # seconds; a first game of its kind is compiled


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDOGRAPH_STATE", str(tmp_path_factory.mktemp("state")))


class Desk:
    """A studio with its page. `bench` is its Workbench."""

    def __init__(self, page, bench, address):
        self.page, self.bench, self.address = page, bench, address

    def settled(self):
        self.page.wait_for_selector("body[aria-busy=false]", timeout=1000 * PATIENCE)

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.settled()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        self.settled()

    def part(self, name):
        with self.bench.news.lock:
            return json.loads(self.bench.news.since(0))["parts"][name]


@pytest.fixture
def studio(browser):
    """Opens a studio. At the end its page must have logged no error and asked no other server for anything."""
    page, faults, requests, homes = browser.new_page(viewport={"width": 1366, "height": 650}), [], [], []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    with ExitStack() as stack:

        def open_studio(game=None, **options):
            bench, address = stack.enter_context(running(game, **options))
            homes.append(address.partition("?")[0])
            page.goto(address)
            desk = Desk(page, bench, address)
            desk.settled()
            return desk

        yield open_studio
        page.close()
    assert faults == []
    assert [url for url in requests if not url.startswith((*homes, "data:", "blob:"))] == []
