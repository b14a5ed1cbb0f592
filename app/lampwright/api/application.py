"""Flask, without the work that it would repeat for every request."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from apiflask import APIFlask
from flask import Request
from werkzeug.datastructures import MultiDict
from werkzeug.utils import cached_property

from lampwright.api.bodies import BoundedRequest

_LONGEST_KEPT_QUERY = 200


@lru_cache(1024)
def _parse_query(query: str) -> MultiDict[str, str]:
    return Request({"QUERY_STRING": query}, populate_request=False).args


class _Request(BoundedRequest):
    @cached_property
    def args(self) -> MultiDict[str, str]:
        """Most clients send the same few queries, and a parsed one cannot be changed."""
        query = self.environ.get("QUERY_STRING", "")
        return _parse_query(query) if len(query) <= _LONGEST_KEPT_QUERY else super().args


class Application(APIFlask):
    request_class = _Request

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is async, so none needs to be inspected."""
        return func
