"""Successful responses: records as HTTP gives them, and how long they may be kept."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any, NamedTuple, Self
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, current_app, request
from pydantic_core import to_json
from werkzeug.http import parse_etags

from lampwright.api.outputs import PRIVATE
from lampwright.bank import Daily
from lampwright_solver.values import Puzzle, Record

DAY_SECONDS = 86_400
CREDITS_SECONDS = 300
"""How long caches may keep what shows a puzzle's title or author, which can be corrected."""
EDITABLE_SECONDS = 60
"""How long caches may keep what can still change: a series' title or plan, or a gap."""
_NO_STORE = (("Cache-Control", "no-store"),)


class _Complete(Response):
    """Has all its headers, so it is sent without the copy in which Werkzeug would add to them."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return () if environ["REQUEST_METHOD"] == "HEAD" else self.iter_encoded()


class Document(NamedTuple):
    """A body that caches may keep, with the tag that tells whether their copy is current."""

    body: bytes
    content_type: str
    tag: str

    @classmethod
    def of(cls, body: bytes, content_type: str) -> Self:
        return cls(body, content_type, blake2b(body, digest_size=10).hexdigest())

    @classmethod
    def of_json(cls, record: object) -> Self:
        return cls.of(to_json(record), "application/json")

    def respond(self, seconds: int = DAY_SECONDS) -> Response:
        headers = [("ETag", f'"{self.tag}"'), ("Cache-Control", f"public, max-age={seconds}")]
        held = request.environ.get("HTTP_IF_NONE_MATCH")
        if held and parse_etags(held).contains_weak(self.tag):
            return Response(None, 304, headers)
        headers += [("Content-Type", self.content_type), ("Content-Length", str(len(self.body)))]
        return _Complete([self.body], 200, headers)

    def uncached(self) -> Response:
        return Response(self.body, 200, _NO_STORE, content_type=self.content_type)


def uncached(record: object, status: int = 200) -> Response:
    return Response(to_json(record), status, _NO_STORE, content_type="application/json")


def no_content() -> Response:
    response = Response(None, 204, _NO_STORE)
    del response.headers["Content-Type"]
    return response


def headers_only(_: Exception) -> Response:
    """For a HEAD whose body could be known only by choosing a puzzle."""
    view: Any = current_app.view_functions[str(request.endpoint)]
    content_type = view._spec["response"]["content_type"]  # As its `output` decorator noted.
    response = Response(None, 200, _NO_STORE, content_type=content_type)
    response.automatically_set_content_length = False
    return response


def puzzle_record(puzzle: Puzzle) -> Record:
    return {name: value for name, value in puzzle.record().items() if name not in PRIVATE}


def daily_record(daily: Daily) -> Record:
    return {**puzzle_record(daily.puzzle), "date": daily.date.isoformat(), "number": daily.number}


def series_daily_record(daily: Daily) -> Record:
    return {**daily_record(daily), "series": daily.series}
