"""Reading a JSON body, within limits on its size, its depth and how slowly it may come."""

import json
from typing import Any, TypeVar

from flask import Request
from pydantic_core import from_json
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, RequestTimeout

MAX_BYTES = 512 * 1024
MAX_SECONDS = 10
"""The server raises TimeoutError from a read that takes longer."""

_View = TypeVar("_View")


def optional_body(view: _View) -> _View:
    """Marks a route at which no body means an empty object."""
    vars(view)["optional_body"] = True
    return view


class BoundedRequest(Request):
    def get_json(self, *_: Any, **__: Any) -> Any:
        """Whatever the Content-Type says, since `curl -d` calls everything a form."""
        body = self._read()
        if not body:
            return {}
        try:
            parsed = from_json(body.decode(json.detect_encoding(body)), allow_inf_nan=False)
        except ValueError as error:
            cause = "it is nested too deeply" if "recursion" in str(error) else error
            raise BadRequest(f"the body is not usable JSON: {cause}") from error
        if not isinstance(parsed, dict):
            raise BadRequest("the body must be a JSON object")
        return parsed

    def _read(self) -> bytes:
        too_large = RequestEntityTooLarge(f"the body is over the limit of {MAX_BYTES} bytes")
        if (self.content_length or 0) > MAX_BYTES:
            raise too_large
        try:
            # A chunked body declares no length, so one byte more tells whether it fits.
            body = self.stream.read(MAX_BYTES + 1)
        except TimeoutError as error:
            raise RequestTimeout(f"the body did not arrive within {MAX_SECONDS} seconds") from error
        except OSError as error:
            raise BadRequest("the body was cut short, or its chunks are malformed") from error
        if len(body) > MAX_BYTES:
            raise too_large
        return body
