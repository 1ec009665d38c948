"""The studio's routes, and the guard in front of them. They are for its own page alone."""

import os
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, Response, abort, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException
from werkzeug.serving import WSGIRequestHandler, make_server

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.news import as_json
from ludograph.design.studio.orders import keywords, orders_of
from ludograph.design.studio.page import page
from ludograph.design.studio.workbench import Workbench

_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 20
_REQUEST_BYTES = 2 * limits.PHOTO_BYTES  # which comes in base 64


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
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _REQUEST_BYTES
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")}
    nonce = secrets.token_urlsafe()
    orders = {name: orders_of(room) for name, room in bench.rooms.items()}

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
        return _json({"error": str(error), "version": bench.news.version})

    @app.get("/")
    def home() -> str:
        return page(nonce)

    @app.get("/news")
    def news() -> Response:
        seen = request.args.get("seen", 0, type=int)
        with bench.news.lock:
            bench.wait_for_news(seen, _POLL_SECONDS)
            return Response(bench.news.since(seen), mimetype="application/json")

    @app.post("/<room>/<name>")
    def act(room: str, name: str) -> Response:
        if not (method := orders.get(room, {}).get(name)):
            abort(404)
        try:
            given = keywords(method, request.get_data())
        except ValidationError:
            abort(400, "The studio cannot read this request; reload the page.")
        with bench.news.lock:
            reply = method(**given) or {}
            return _json(reply | {"version": bench.news.version})  # what has changed goes out as news

    return app


def _json(document: object) -> Response:
    return Response(as_json(document), mimetype="application/json")
