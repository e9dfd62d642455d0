"""The local server, and the checks that keep other people and other web pages away from it."""

import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread
from typing import Any, Self
from weakref import WeakSet
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.exceptions import (
    Forbidden,
    HTTPException,
    LengthRequired,
    RequestEntityTooLarge,
)
from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from quaternion_mrf.errors import InputError
from quaternion_mrf.paint.editor import Editor
from quaternion_mrf.paint.routes import Routes, json_response

LOOPBACK = "127.0.0.1"
MOST_BYTES = 200_000  # in a request's body; the longest mark takes less than half of this

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # the browser must not keep the photo on disk
}


class _Handler(WSGIRequestHandler):
    timeout = 20  # seconds, after which a silent connection is closed

    def log(self, type: str, message: str, *args: Any) -> None:
        """Print nothing: a line for each request would bury the address."""


class _HTTPServer(ThreadedWSGIServer):
    """Waits for its threads when it closes, and lists its connections so that idle ones can be ended."""

    daemon_threads = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.connections: WeakSet[socket.socket] = WeakSet()

    def get_request(self) -> tuple[socket.socket, Any]:
        connection, address = super().get_request()
        self.connections.add(connection)
        return connection, address


class Server:
    """Serves the page for one editor at ``url``, for the length of a ``with`` block."""

    def __init__(self, editor: Editor, port: int = 0) -> None:
        self._editor, self._routes = editor, Routes(editor)
        self._token = secrets.token_urlsafe(24)
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError:
            raise InputError(f"port {port} is in use or not allowed: give another, or drop --port") from None
        with listener:
            port = listener.getsockname()[1]
            self._server = _HTTPServer(LOOPBACK, port, self._application, _Handler, fd=listener.fileno())
        self._thread = Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.05})
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        self.url = f"http://{LOOPBACK}:{port}/{self._token}/"

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        """Stop a fill that is running, but let a save finish, so that no partial file is left."""
        self._server.shutdown()
        self._editor.cancelled.set()
        for connection in list(self._server.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._thread.join()

    def _application(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = self._answer(Request(environ))
        response.headers.update(_HEADERS)
        return response(environ, start_response)

    def _answer(self, request: Request) -> Response:
        """Every failure becomes a sentence that the page can show."""
        try:
            self._check(request)
            path = request.path.removeprefix(f"/{self._token}")
            if not path:  # the page's links are relative, so its address must end in a slash
                return Response(status=307, headers={"Location": f"/{self._token}/"})
            return self._routes.answer(request, path)
        except HTTPException as error:
            return json_response({"error": error.description}, error.code or 400)
        except InputError as error:
            return json_response({"error": str(error)}, 422)
        except MemoryError:
            return json_response({"error": "out of memory: mark a smaller part at a time"}, 500)
        except Exception as error:
            return json_response({"error": f"qmrf itself failed ({error!r}): please report it"}, 500)

    def _check(self, request: Request) -> None:
        # Checking Host defeats DNS rebinding, and checking Origin defeats requests from other pages.
        host = request.headers.get("Host")
        if host not in self._hosts:
            raise Forbidden("the Host header is foreign: open the address that qmrf paint printed")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise Forbidden("the request comes from another page: open the address that qmrf paint printed")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), self._token.encode()):
            raise Forbidden("the token is missing or wrong: open the whole address that qmrf paint printed")
        if "Transfer-Encoding" in request.headers:
            raise LengthRequired("the request has no length: send Content-Length")
        if (request.content_length or 0) > MOST_BYTES:
            raise RequestEntityTooLarge(f"the request is too large: send at most {MOST_BYTES:,} bytes")
