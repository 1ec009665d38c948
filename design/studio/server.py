"""The studio's routes, and the guard in front of them. They are for its own page alone."""

import json
import os
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, Response, abort, render_template, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.game_file import NameTaken
from ludograph.design.studio.workbench import Workbench
from ludograph.design.views.pages.page import ASSETS, asset, network_library

_LOOPBACK = "127.0.0.1"
_SHARED_SCRIPTS = ("page.js", "marks.js", "track-board.js", "map-board.js")
_OWN_SCRIPTS = ("studio-boards.js", "studio-panels.js", "studio-gestures.js", "studio.js")
_POLL_SECONDS = 20
_REQUEST_BYTES = 1_000_000


class Message(BaseModel, strict=True, extra="forbid"):
    """What the page sends. Each action reads the fields that it needs."""

    seen: int = 0  # the version that the page shows
    text: str = ""
    name: str = ""
    to: str = ""
    at: int = -1
    replace: bool = False


_ACTIONS: dict[str, Callable[[Workbench, Message], None]] = {
    "edit": lambda bench, message: bench.edit(message.text),
    "set": lambda bench, message: bench.set(message.name, message.text),
    "drag": lambda bench, message: bench.drag(message.name, message.to),
    "drop": lambda bench, message: bench.drop(message.at),
    "open": lambda bench, message: bench.open(message.name),
    "undo": lambda bench, _: bench.undo(),
    "redo": lambda bench, _: bench.redo(),
    "pick": lambda bench, message: bench.pick(message.name, message.text),
    "pick-edge": lambda bench, message: bench.pick_edge(message.at, message.seen),
    "unpick": lambda bench, _: bench.unpick(),
    "save": lambda bench, message: bench.save(message.name, message.replace, message.seen),
}


@contextmanager
def serving(bench: Workbench, port: int) -> Iterator[str]:
    """Serve in the background, and give the address with its token. Port 0 is any free one."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise LudographError(f"cannot listen on port {port} ({reason}); choose another, or leave it out.") from None
    with listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        app = _application(bench, port, token)
        server = make_server(_LOOPBACK, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{_LOOPBACK}:{port}/?token={token}"
        finally:
            server.shutdown()
            server.server_close()


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """The addresses hold the token."""


def _application(bench: Workbench, port: int, token: str) -> Flask:
    app = Flask(__name__, template_folder=ASSETS, static_folder=None)
    app.jinja_options = {"autoescape": True}
    app.config["MAX_CONTENT_LENGTH"] = _REQUEST_BYTES
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")}
    nonce = secrets.token_urlsafe()

    @app.before_request
    def guard() -> None:
        """The host stops a foreign name that resolves to this machine, and the origin a foreign page."""
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "The studio answers only its own page; open the address that it printed.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "The token is missing or out of date; open the whole address that the studio printed.")

    @app.after_request
    def seal(response: Response) -> Response:
        allowed = f"script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'"
        barred = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        response.headers["Content-Security-Policy"] = f"{barred}; {allowed}"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    @app.errorhandler(LudographError)
    def explain(error: LudographError) -> Response:
        """A slip of the designer's is no failure of the request, which a browser would log."""
        return _json({"error": str(error), "taken": isinstance(error, NameTaken)})

    @app.get("/")
    def home() -> str:
        return render_template(
            "studio.html.j2",
            nonce=nonce,
            style=_read("page.css", "studio.css"),
            shared=[network_library(), *map(asset, _SHARED_SCRIPTS)],
            own=_read(*_OWN_SCRIPTS),
        )

    @app.get("/news")
    def news() -> Response:
        with bench.lock:
            return _json(bench.news(request.args.get("seen", 0, type=int), _POLL_SECONDS))

    @app.post("/report")
    def report() -> Response:
        with bench.lock:
            return _json({"name": f"{bench.file.path.stem}-report.html", "html": bench.report()})

    @app.post("/<action>")
    def act(action: str) -> Response:
        if action not in _ACTIONS:
            abort(404)
        try:
            message = Message.model_validate_json(request.get_data())
        except ValidationError:
            abort(400, "The studio cannot read this request; reload the page.")
        with bench.lock:
            _ACTIONS[action](bench, message)
            return _json({"version": bench.version})  # what has changed goes out as news

    return app


def _read(*names: str) -> str:
    return "\n".join(map(asset, names))


def _json(document: object) -> Response:
    return Response(json.dumps(document, allow_nan=False, separators=(",", ":")), mimetype="application/json")
