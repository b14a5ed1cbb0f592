"""How a route of the API is declared, and what is checked before its view runs."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from typing import Any

from apiflask import APIBlueprint, EmptySchema, FileSchema, HTTPError
from flask import Response, request
from pydantic import BaseModel
from werkzeug.exceptions import TooManyRequests

from lampwright.api.responses import no_content
from lampwright.api.service import NotChosen, service
from lampwright_solver.values import PuzzleError

_PASSED_OVER = ("_", "utm_")
"""How the names of cache busters and campaign tags begin."""
_SMALL_BODY_BYTES = 4096
_MOST_FAULTS = 5

View = Callable[..., Response]


class Routes(APIBlueprint):
    def operation(
        self,
        method: str,
        path: str,
        reply: type[BaseModel] | str | None,
        *statuses: int,
        limited: bool = False,
    ) -> Callable[[View], View]:
        """Registers a view, whose arguments `query` and `body` are annotated with their models.

        `reply` is a model, a file's content type, or None for no content. `statuses` are those
        that the document cannot infer. A route that writes or computes must be `limited`.
        """
        content_type = reply if isinstance(reply, str) else "application/json"
        schema = FileSchema() if isinstance(reply, str) else reply or EmptySchema
        success = 201 if 201 in statuses else 200 if reply else 204
        responses = [*statuses, 429] if limited else [*statuses]

        def register(view: Any) -> Any:
            query, body = view.__annotations__.get("query"), view.__annotations__.get("body")
            view = self.output(schema, success, content_type=content_type)(view)
            view = self.input(query, "query", "query")(view) if query else view
            view = self.input(body, "json", "body")(view) if body else view
            view = self.doc(responses=responses, operation_id=view.__name__)(view)
            view = _rate_limited(view) if limited else view
            checked = _checked(view, _names(query), _names(body), content_type)
            return self.route(path, methods=[method])(checked)

        return register


def _names(model: type[BaseModel] | None) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()] if model else []


def _rate_limited(view: View) -> View:
    @wraps(view)
    def limited(**path: str) -> Response:
        refund = service().spend(view.__name__)
        try:
            return view(**path)
        except TooManyRequests:
            # A further limit refused it. Only the parsing of a large body is still worth a charge.
            is_chunked = "Transfer-Encoding" in request.headers
            if not is_chunked and (request.content_length or 0) <= _SMALL_BODY_BYTES:
                refund()
            raise

    return limited


def _checked(view: View, parameters: list[str], fields: list[str], content_type: str) -> View:
    @wraps(view)
    def checked(**path: str) -> Response:
        if request.path.startswith("/v1/"):
            _check_query(parameters)
        try:
            return view(**path)
        except HTTPError as error:
            [faults] = error.detail.values()  # type: ignore[union-attr]
            told = [_reworded(name, why[0], parameters, fields) for name, why in faults.items()]
            raise PuzzleError("; ".join(told[:_MOST_FAULTS])) from None
        except NotChosen:
            response = no_content()
            response.status_code, response.content_type = 200, content_type
            response.automatically_set_content_length = False
            return response

    return checked


def _check_query(known: list[str]) -> None:
    """A typo must not get a default's reply."""
    for name, values in request.args.lists():
        if name in known and len(set(values)) > 1:
            raise PuzzleError(f"{name}: it is given twice, with different values")
        if name not in known and not name.startswith(_PASSED_OVER):
            likely = get_close_matches(name[:40].lower(), known, n=1, cutoff=0.5)
            advice = f"did you mean {likely[0]}? This" if likely else "this"
            takes = ", ".join(known) or "none"
            raise PuzzleError(f"{name[:40]}: no such parameter; {advice} route takes {takes}")


def _reworded(name: str, message: str, parameters: list[str], fields: list[str]) -> str:
    """Of an unknown field, Pydantic does not say what would be right."""
    if message != "Extra inputs are not permitted":
        return f"{name[:40]}: {message.removeprefix('Value error, ')}"
    if name in parameters:
        return f"{name}: belongs in the URL, as ?{name}="
    is_nested = name.partition(".")[0] in fields
    return f"{name[:40]}: no such field" + (
        "" if is_nested else f" (there are {', '.join(fields)})"
    )
