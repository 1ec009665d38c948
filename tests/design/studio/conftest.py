"""Studios for the tests: with no page, and in a real browser."""

import json
import multiprocessing
import os
from contextlib import ExitStack
from functools import partial
from inspect import signature
from pathlib import Path

import pytest
from helpers import HEAD, ROOT
from playwright.sync_api import expect

from ludograph.design.studio import worker
from ludograph.design.studio.balancing import Balancing
from ludograph.design.studio.orders import orders_of
from ludograph.design.studio.running import running

PATIENCE = 180  # seconds; a first game of its kind is compiled


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDOGRAPH_STATE", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(autouse=True)
def balance_only_where_it_is_tested(request, monkeypatch):
    """A survey beside every other test would take a core."""
    if "balancing" not in request.module.__name__:
        monkeypatch.setattr(Balancing, "follow", lambda *_: None)


@pytest.fixture(scope="session")
def warm_context():
    """Its processes are copies of one that has run `warming_up.py`, which saves two seconds for each."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return worker.get_context("loky")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["warming_up"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)
        context.Process().start()
    return context


@pytest.fixture
def warm_workers(warm_context, monkeypatch):
    """The tests of `Worker` itself, and of the command, start their processes as a user's studio does."""
    monkeypatch.setattr(worker, "get_context", lambda _: warm_context)


@pytest.fixture
def walk():
    """The pawn takes one step a turn, so a game lasts as many turns as the squares that it walks."""
    path = Path("walk.toml")
    path.write_text(HEAD + "\n[board]\nsquares = 10  # short, for children\n\n[rules]\nroll = [1]\n")
    return path


class Bare:
    """A studio with no page. It has the orders of all rooms but play, and those that take `seen` have seen all."""

    def __init__(self, bench):
        self.bench, self.work = bench, bench.work

    def __getattr__(self, name):
        rooms = (orders_of(self.bench.rooms[room]) for room in ("bench", "draft", "file"))
        method = next(orders[name] for orders in rooms if name in orders)
        return partial(method, seen=self.bench.news.version) if "seen" in signature(method).parameters else method

    def edit(self, *texts):
        self.bench.edit(list(texts))

    def part(self, name):
        return json.loads(self.bench.news.since(0))["parts"][name]

    def until(self, condition):
        assert self.bench.news.lock.wait_for(condition, PATIENCE)

    @property
    def edits(self):
        return [each["text"] for each in self.part("draft")["edits"]]

    @property
    def text(self):
        return self.part("text")

    def headline(self, metric="length.mean"):
        return next((h["base"], h["variant"]) for h in self.part("figures")["headlines"] if h["metric"] == metric)


@pytest.fixture
def bare(warm_workers):
    """Opens a studio, and holds its lock as a request would. `bare.close()` ends all that are open."""
    with ExitStack() as stack:

        def open_studio(game=None, **options):
            bench, _ = stack.enter_context(running(game, **options))
            stack.enter_context(bench.news.lock)
            return Bare(bench)

        open_studio.close = stack.close
        yield open_studio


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

    def tool(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()
        self.settled()

    def enter(self, label, text):
        self.page.get_by_label(label, exact=True).locator("visible=true").fill(text)
        self.page.keyboard.press("Enter")
        self.settled()

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        self.settled()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()

    def spot(self, where):
        """On the screen: of a place, of a `pos` as a tuple, or of whatever else the board's `onScreen` takes."""
        self.settled()
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        if not isinstance(where, dict):
            where = dict(zip("xy", where, strict=True)) if isinstance(where, tuple) else {"place": str(where)}
        found = self.page.evaluate("(where) => byId('variant-board').side.board.onScreen(where)", where)
        return found["x"], found["y"]

    def click(self, where):
        self.page.mouse.click(*self.spot(where))
        self.settled()

    def drag(self, *through):
        first, *rest = map(self.spot, through)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for spot in rest:
            self.page.mouse.move(*spot, steps=3)
        self.page.mouse.up()
        self.settled()

    def save_variant(self, name):
        self.press("Save")
        self.enter("Variant name", name)

    def reads(self, text, metric="length.mean", side="variant"):
        expect(self.page.locator(f'#{side} [data-metric="{metric}"]')).to_have_text(text, timeout=1000 * PATIENCE)

    def lists(self, *edits):
        expect(self.page.locator("#edits code")).to_have_text(list(edits))

    def says(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=1000 * PATIENCE)

    def part(self, name):
        with self.bench.news.lock:
            return json.loads(self.bench.news.since(0))["parts"][name]


@pytest.fixture
def studio(new_tab, warm_workers):
    """Opens a studio. At the end its page must have logged no error and asked no other server for anything."""
    page, faults, requests, homes = new_tab(1366, 650), [], [], []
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
