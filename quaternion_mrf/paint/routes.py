"""The requests that the page makes. No request names a path: the page's own files are in a fixed table."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Semaphore
from typing import Any

from werkzeug import Request, Response
from werkzeug.exceptions import BadRequest, NotFound
from werkzeug.routing import Map, Rule

from quaternion_mrf.paint.display import COLOURS, TILE, Display
from quaternion_mrf.paint.document import warm_up
from quaternion_mrf.paint.editor import MOST_ATTEMPTS, CancelledError, Editor
from quaternion_mrf.paint.history import Step
from quaternion_mrf.paint.marks import MOST_POINTS, parse_mark

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE = {file.name: file for file in Path(__file__).with_name("page").iterdir() if file.suffix in _TYPES}

# Each endpoint is the method of ``Routes`` with that name.
_RULES = Map(
    [
        Rule("/", endpoint="file", methods=["GET"]),
        Rule("/page/<name>", endpoint="file", methods=["GET"]),
        Rule("/document", endpoint="document", methods=["GET"]),
        Rule("/state", endpoint="state", methods=["GET"]),
        Rule(
            "/steps/<int:step_id>/<any(original, picture, marks):layer>/<int:level>/<int:column>/<int:row>",
            endpoint="tile",
            methods=["GET"],
        ),
        Rule("/steps/<int:step_id>/patches", endpoint="patches", methods=["GET"]),
        Rule("/attempts/<int:fill_id>", endpoint="attempt", methods=["GET"]),
        Rule("/cancel", endpoint="cancel", methods=["POST"]),
        Rule("/actions/<name>", endpoint="action", methods=["POST"]),
    ],
    merge_slashes=False,
)


class Routes:
    """Answers the page. Actions run one at a time, while tiles and the state can be read at any moment."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._display = editor, Display(editor.document.picture)
        # One thread runs every action, so each fill reuses the memory that the last one freed.
        self._worker = ThreadPoolExecutor(1)
        self._worker.submit(warm_up)
        self._drawing = Semaphore(2)  # a reduced tile needs memory for all the pixels that it covers

    def answer(self, request: Request, path: str) -> Response:
        endpoint, arguments = _RULES.bind("").match(path, request.method)
        response: Response = getattr(self, endpoint)(request, **arguments)
        return response

    def file(self, request: Request, name: str = "index.html") -> Response:
        if name not in _PAGE:
            raise NotFound
        return Response(_PAGE[name].read_bytes(), mimetype=_TYPES[_PAGE[name].suffix])

    def document(self, request: Request) -> Response:
        """What never changes: the picture's name and size, and the constants that both sides use."""
        document, (height, width) = self._editor.document, self._editor.bounds.shape
        picture = {"name": document.name, "credit": document.credit, "width": width, "height": height}
        tiles = {"tile": TILE, "levels": self._display.levels, "colours": COLOURS}
        return json_response(picture | tiles | {"mostPoints": MOST_POINTS, "mostAttempts": MOST_ATTEMPTS})

    def state(self, request: Request) -> Response:
        return json_response(self._editor.describe())

    def tile(self, request: Request, step_id: int, layer: str, level: int, column: int, row: int) -> Response:
        step, rect = self._step(step_id), self._display.tile_rect(level, column, row)
        if rect is None:
            raise NotFound("the picture has no such tile")
        with self._drawing:
            if layer == "marks":
                png = self._display.marks(step.marks, rect, level)
            else:
                png = self._display.picture(step.fills if layer == "picture" else (), rect, level)
        return Response(png, mimetype="image/png")

    def patches(self, request: Request, step_id: int) -> Response:
        """Where the patches of the latest fill came from."""
        fills = self._step(step_id).fills
        return json_response(fills[-1].patches.tolist() if fills else [])

    def attempt(self, request: Request, fill_id: int) -> Response:
        for fill in self._editor.attempts:
            if fill.id == fill_id:
                with self._drawing:
                    png = self._display.preview([*self._editor.step.kept, fill], fill.rect)
                return Response(png, mimetype="image/png")
        raise NotFound("that attempt is no longer on offer")

    def cancel(self, request: Request) -> Response:
        self._editor.cancelled.set()
        return json_response({})

    def action(self, request: Request, name: str) -> Response:
        """Run an action, and reply with the new state and any message for the user."""
        editor, body = self._editor, _json_object(request)
        actions: dict[str, Callable[[], str | None]] = {
            "draw": lambda: editor.draw(parse_mark(body)),
            "fill": editor.fill,
            "attempt": editor.attempt,
            "pick": lambda: editor.pick(body.get("id")),
            "keep": editor.keep,
            "discard": editor.discard,
            "undo": editor.undo,
            "redo": editor.redo,
            "save": editor.save,
            "save-mask": editor.save_mask,
        }
        if name not in actions:
            raise NotFound("there is no such action")

        def run() -> Response:
            try:
                message = actions[name]()
            except CancelledError:
                message = None
            return json_response({"state": editor.describe(), "message": message})

        return self._worker.submit(run).result()

    def _step(self, step_id: int) -> Step:
        if step := self._editor.history.find(step_id):
            return step
        raise NotFound("that step is no longer in the history")


def json_response(content: object, status: int = 200) -> Response:
    return Response(json.dumps(content), status, mimetype="application/json")


def _json_object(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(request.get_data() or "{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise BadRequest("the request is malformed: send one JSON object")
    return body
