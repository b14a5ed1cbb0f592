"""Successful responses: records as HTTP gives them, and how long they may be kept."""

from hashlib import blake2b

from flask import Response, request
from pydantic_core import to_json
from werkzeug.http import parse_etags

from lampwright.api.outputs import PRIVATE
from lampwright.bank.schedule.dailies import Daily
from lampwright_solver.values import Puzzle, Record

DAY_SECONDS = 86_400
CREDITS_SECONDS = 300
"""How long caches may keep what shows a puzzle's title or author, which can be corrected."""
EDITABLE_SECONDS = 60
"""How long caches may keep what can still change: a series' title or plan, or a gap."""
NO_STORE = (("Cache-Control", "no-store"),)
JSON = "application/json"


def cached(content: Record | bytes, seconds: int, content_type: str = JSON) -> Response:
    """What caches may keep, with the tag that tells whether their copy is current."""
    body = _encoded(content)
    tag = blake2b(body, digest_size=10).hexdigest()
    headers = [("ETag", f'"{tag}"'), ("Cache-Control", f"public, max-age={seconds}")]
    held = request.environ.get("HTTP_IF_NONE_MATCH")
    if held and parse_etags(held).contains_weak(tag):
        return Response(None, 304, headers)
    return Response(body, 200, headers, content_type=content_type)


def uncached(content: Record | bytes, status: int = 200, content_type: str = JSON) -> Response:
    return Response(_encoded(content), status, NO_STORE, content_type=content_type)


def _encoded(content: Record | bytes) -> bytes:
    return content if isinstance(content, bytes) else to_json(content)


def no_content() -> Response:
    response = Response(None, 204, NO_STORE)
    del response.headers["Content-Type"]
    return response


def puzzle_record(puzzle: Puzzle) -> Record:
    return {name: value for name, value in puzzle.record().items() if name not in PRIVATE}


def daily_record(daily: Daily) -> Record:
    return {**puzzle_record(daily.puzzle), "date": daily.date.isoformat(), "number": daily.number}
