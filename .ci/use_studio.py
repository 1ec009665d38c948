"""Start the installed `ludograph studio`, and ask it for what its page would. `.ci/wheel` runs this."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

PATIENCE = 300  # seconds; the rules are compiled


def ask(address: str, route: str, order: dict[str, Any] | None = None) -> bytes:
    body = None if order is None else json.dumps(order).encode()
    with build_opener(ProxyHandler({})).open(address.replace("/?", f"/{route}?"), body, PATIENCE) as reply:
        return reply.read()


def use(address: str) -> None:
    deadline = time.monotonic() + PATIENCE

    def shown(part: str) -> Any:
        assert time.monotonic() < deadline, f"the studio's {part} did not come"
        time.sleep(0.1)
        return json.loads(ask(address, "news"))["parts"][part]

    assert b"CodeMirror" in ask(address, "")

    # The figures and the agents' moves each come from another process.
    while (status := shown("status"))["state"] == "waiting":
        pass
    assert status["state"] != "failed", status
    print(shown("figures")["findings"][0])

    ask(address, "bench/tab", {"name": "play"})
    ask(address, "play/start", {"title": "The game", "seats": [["Ann", "mcts:64"], ["Bob", "mcts:64"]]})
    while (play := shown("play"))["steps"] < 2:
        assert not play["fault"], play["fault"]
        ask(address, "play/go_on", {"moment": play["moment"]})
    print("Two agents have moved in the studio.")


if __name__ == "__main__":
    command = [str(Path(sys.executable).with_name("ludograph")), "studio", "connect-four", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            use(studio.stdout.readline().split()[-1])
        finally:
            studio.terminate()
