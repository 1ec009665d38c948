"""The studio should add little to the comparison that an edit asks for."""

import json
import os
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from urllib.request import ProxyHandler, build_opener

import ludograph as lg
from benchmarks.measure import Ratio, fastest
from ludograph.design.studio.running import running

_GAME, _EDIT = "chutes-and-ladders", "delete slide 87 24"
_REPEATS = 30


def run() -> Iterator[Ratio]:
    """From the order until the new board, figures and colours have been read. The library has its game loaded."""
    game, opener = lg.load(_GAME), build_opener(ProxyHandler({}))
    with (
        TemporaryDirectory() as state,
        patch.dict(os.environ, LUDOGRAPH_STATE=state),  # so that no unsaved work of yours is opened
        running(game) as (bench, address),
    ):

        def ask(route: str, order: dict[str, Any] | None = None) -> Any:
            body = None if order is None else json.dumps(order).encode()
            with opener.open(address.replace("?", route), body) as response:
                return json.load(response)

        studio = library = float("inf")
        for _ in range(_REPEATS):
            seen, began = bench.news.version, time.perf_counter()
            ask("bench/edit?", {"texts": [_EDIT]})
            parts = ask(f"news?seen={seen}&")["parts"]
            studio = min(studio, time.perf_counter() - began)
            assert {"variant", "figures", "heat"} <= parts.keys()
            ask("draft/undo?", {})
            library = min(library, *fastest(lambda: lg.compare(game, edits=_EDIT), repeats=1))
    detail = f"{1000 * studio:.0f} ms / {1000 * library:.0f} ms"
    yield Ratio("an edit in the studio / lg.compare", studio / library, detail, at_most=2)
