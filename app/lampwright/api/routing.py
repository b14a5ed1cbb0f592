"""How a route of the API is declared, and how a request is read: its query, body and path."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

from flask import Blueprint, Response, request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from werkzeug.exceptions import (
    BadRequest,
    NotFound,
    RequestEntityTooLarge,
    RequestTimeout,
    TooManyRequests,
)

from lampwright.api.middleware import path_template
from lampwright.api.responses import JSON, NO_STORE
from lampwright.api.service import NotChosen, service
from lampwright_solver.games import Game, game_named
from lampwright_solver.values import ID_PATTERN, Puzzle, PuzzleError

MAX_BODY_BYTES = 512 * 1024
MAX_BODY_SECONDS = 10
"""The server raises TimeoutError from a read that takes longer."""
_SMALL_BODY_BYTES = 4096
_PASSED_OVER = ("_", "utm_")
"""How the names of cache busters and campaign tags begin."""
_MOST_FAULTS = 5

Model = type[BaseModel]
View = Callable[..., Response]


class Routes(Blueprint):
    """Those with a `tag` are in the OpenAPI document, under that heading."""

    def __init__(self, name: str, import_name: str, tag: str = "", **options: Any) -> None:
        super().__init__(name, import_name, **options)
        self.tag = tag

    def operation(
        self, method: str, path: str, reply: Model | str | None, *codes: int, limited: bool = False
    ) -> Callable[[View], View]:
        """Registers a view, whose arguments `query` and `body` are annotated with their models.

        `reply` is a model, a file's content type, or None for no content. `codes` are the statuses
        that the document cannot infer. A route that writes or computes must be `limited`.
        """

        def register(view: View) -> View:
            query, body = view.__annotations__.get("query"), view.__annotations__.get("body")
            operation = Operation(view, method, self.tag, query, body, reply, codes, limited)
            self.add_url_rule(path, view.__name__, operation, methods=[method])
            return view

        return register


@dataclass(frozen=True)
class Operation:
    view: View
    method: str
    tag: str
    query: Model | None
    body: Model | None
    reply: Model | str | None
    codes: tuple[int, ...]
    limited: bool

    @property
    def content_type(self) -> str:
        return self.reply if isinstance(self.reply, str) else JSON

    def __call__(self, **arguments: object) -> Response:
        refund = None
        if self.limited:  # Before the inputs are read, to count bad ones too.
            refund = service().limits.spend(f"{self.method} {path_template(str(request.url_rule))}")
        try:
            return self.view(**arguments, **self._inputs())
        except TooManyRequests:
            # A further limit refused it. Only the parsing of a large body is still worth a charge.
            is_chunked = "Transfer-Encoding" in request.headers
            if refund and not is_chunked and (request.content_length or 0) <= _SMALL_BODY_BYTES:
                refund()
            raise
        except NotChosen:
            # The headers of a GET, but for the length, which only choosing a puzzle would tell.
            response = Response(headers=NO_STORE, content_type=self.content_type)
            response.automatically_set_content_length = False
            return response

    def _inputs(self) -> dict[str, BaseModel]:
        inputs = {}
        try:
            if self.query:
                inputs["query"] = _read_query(self.query, request.query_string)
            elif request.path.startswith("/v1/"):
                _parameters([], request.query_string)
            if self.body:
                inputs["body"] = self.body.model_validate(_read_json())
        except ValidationError as error:
            faults = {".".join(map(str, each["loc"])): each["msg"] for each in error.errors()}
            told = [f"{name[:40]}: {self._reworded(name, why)}" for name, why in faults.items()]
            raise PuzzleError("; ".join(told[:_MOST_FAULTS])) from None
        return inputs

    def _reworded(self, name: str, message: str) -> str:
        """Pydantic speaks of Python's types, and of an unknown field does not say what is right."""
        if message == "Input should be a valid tuple":
            return "squares come as a list, and each is [row, column]"
        if message != "Extra inputs are not permitted":
            return message.removeprefix("Value error, ")
        if name in _names(self.query):
            return f"belongs in the URL, as ?{name}="
        fields = _names(self.body)
        is_nested = name.partition(".")[0] in fields
        return "no such field" if is_nested else f"no such field (there are {', '.join(fields)})"


def bearer() -> str | None:
    """The key or the token that came with the request."""
    scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find_game(name: str) -> Game:
    try:
        return game_named(name)
    except PuzzleError as error:
        raise NotFound(str(error)) from error


def find_puzzle(id: str) -> Puzzle:
    if not re.fullmatch(ID_PATTERN, id):
        raise NotFound(f"{id[:40]!r} is not an id, which is 16 characters of a-z and 2-7")
    if puzzle := service().bank.puzzles.get(id):
        return puzzle
    raise NotFound(f"there is no puzzle with the id {id!r}")


def _names(model: Model | None) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()] if model else []


@lru_cache(128)  # Most clients send the same few queries.
def _read_query(model: Model, query: bytes) -> BaseModel:
    return model.model_validate(_parameters(_names(model), query))


def _parameters(known: list[str], query: bytes) -> dict[str, str]:
    """Those that are not blank. An unknown one is refused, or a typo would get the default."""
    given = parse_qs(query.decode(errors="replace"), keep_blank_values=True)
    for name, values in given.items():
        if name in known and len(set(values)) > 1:
            raise PuzzleError(f"{name}: it is given twice, with different values")
        if name not in known and not name.startswith(_PASSED_OVER):
            likely = get_close_matches(name[:40].lower(), known, n=1, cutoff=0.5)
            advice = f"did you mean {likely[0]}? This" if likely else "this"
            takes = ", ".join(known) or "none"
            raise PuzzleError(f"{name[:40]}: no such parameter; {advice} route takes {takes}")
    return {name: values[0] for name, values in given.items() if values[0]}


def _read_json() -> object:
    """Whatever the Content-Type says, since `curl -d` calls everything a form."""
    too_large = RequestEntityTooLarge(f"the body is over the limit of {MAX_BODY_BYTES} bytes")
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise too_large
    try:
        # A chunked body declares no length, so one byte more tells whether it fits.
        body = request.stream.read(MAX_BODY_BYTES + 1) or b"{}"
        if len(body) > MAX_BODY_BYTES:
            raise too_large
        parsed = from_json(body.decode(json.detect_encoding(body)), allow_inf_nan=False)
    except TimeoutError as error:
        raise RequestTimeout(f"the body took more than {MAX_BODY_SECONDS} seconds") from error
    except OSError as error:
        raise BadRequest("the body was cut short, or its chunks are malformed") from error
    except ValueError as error:
        cause = "it is nested too deeply" if "recursion" in str(error) else error
        raise BadRequest(f"the body is not usable JSON: {cause}") from error
    if not isinstance(parsed, dict):
        raise BadRequest("the body must be a JSON object")
    return parsed
