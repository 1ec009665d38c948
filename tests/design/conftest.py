"""A real browser, for the tests of pages."""

import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

import ludograph as lg

PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # the lightest first
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# An emulated graphics card and the address bar's own pages would take more time than the pages under test.
LIGHT = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding",
]
# Pages share one process, which keeps its fonts and compiled scripts.
SHARED = [
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]

_running = ExitStack()


@cache
def _launched(program):
    _running.callback(_launched.cache_clear)
    chromium = _running.enter_context(sync_playwright()).chromium
    return chromium.launch(executable_path=program, args=QUIET + LIGHT + SHARED)


@cache
def _window(browser, offline):
    window = browser.new_context(offline=offline)
    window.new_page()  # it keeps the process alive between tests
    return window


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """One browser serves all tests in a row. It must then go, as Playwright holds this thread's event loop."""
    if nextitem is None or ("browser" not in nextitem.fixturenames and nextitem.path != item.path):
        _running.close()


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    return _launched(program)


@pytest.fixture
def new_tab(browser):
    """Opens a page beside those of earlier tests, which takes about half the time of `browser.new_page`."""

    def open_tab(width, height, *, offline=False):
        page = _window(browser, offline).new_page()
        page.set_viewport_size({"width": width, "height": height})
        return page

    return open_tab


@pytest.fixture
def show(new_tab, tmp_path):
    """Opens a subject, or page.html as it is. It must log no error and ask for nothing but itself."""
    page, faults, requests = new_tab(1280, 1200, offline=True), [], []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))

    def open_page(subject=None, **options):
        if subject is not None:
            lg.view(subject, tmp_path / "page.html", **options)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []
    assert set(requests) == {(tmp_path / "page.html").as_uri()}
