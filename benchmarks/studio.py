"""The studio should add little to the comparison that an edit asks for."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.request import ProxyHandler, build_opener

import ludograph as lg
from benchmarks.measure import Ratio, fastest
from ludograph.design.studio import running

_GAME, _EDIT = "chutes-and-ladders", "delete slide 87 24"
_REPEATS, _PAUSE = 30, 0.05


def run() -> Iterator[Ratio]:
    """From the request until the new board, figures and colours have been read. The library has its game loaded."""
    game, opener = lg.load(_GAME), build_opener(ProxyHandler({}))
    with running(game) as (bench, address):

        def ask(route: str, body: bytes | None = None) -> Any:
            with opener.open(address.replace("/?", f"/{route}"), body) as response:
                return json.load(response)

        def post(action: str, **order: object) -> Any:
            return ask(f"{action}?", json.dumps(order | {"seen": bench.version}).encode())["parts"]

        def listen(seen: int = 0) -> None:
            """As an open page does."""
            with suppress(OSError):
                while True:
                    seen = ask(f"news?seen={seen}&")["version"]

        threading.Thread(target=listen, daemon=True).start()
        studio = library = float("inf")
        for _ in range(_REPEATS):
            began = time.perf_counter()
            parts = post("edit", text=_EDIT)
            studio = min(studio, time.perf_counter() - began)
            assert {"variant", "figures", "heat"} <= parts.keys()
            post("undo")
            time.sleep(_PAUSE)  # for the listener to catch up, which would slow the library
            library = min(library, *fastest(lambda: lg.compare(game, edits=_EDIT), repeats=1))
    detail = f"{1000 * studio:.0f} ms / {1000 * library:.0f} ms"
    yield Ratio("an edit in the studio / lg.compare", studio / library, detail, at_most=2)
