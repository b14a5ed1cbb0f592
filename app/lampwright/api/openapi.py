"""The OpenAPI document, which follows from the routes, and the page at /docs that shows it."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any

from flask import Blueprint, current_app, render_template, request
from pydantic.json_schema import models_json_schema

from lampwright.api import access
from lampwright.api.middleware import path_template
from lampwright.api.outputs import Problem
from lampwright.api.pages.assets import site
from lampwright.api.responses import JSON
from lampwright.api.routing import MAX_BODY_BYTES, MAX_BODY_SECONDS, Model, Operation
from lampwright.bank.schedule.plans import NAME_PATTERN
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN, Record

_DESCRIPTION = (
    "Proved and graded Akari and Lights Out puzzles. Squares are `[row, column]`, counted from 0. "
    "Every error is `application/problem+json`, whose `detail` names the cause. "
    "An unknown query parameter is 422, unless its name begins with `_` or `utm_`."
)
_PATH_PARAMETERS = {
    "game": {"type": "string", "enum": list(GAMES), "examples": [next(iter(GAMES))]},
    "name": {"type": "string", "pattern": f"^{NAME_PATTERN}$", "examples": ["weekly"]},
    "date": {"type": "string", "format": "date"},
    "id": {"type": "string", "pattern": f"^{ID_PATTERN}$"},
    "player": {"type": "string", "pattern": f"^{ID_PATTERN}$"},
}
_SECRETS = {
    "editor_key": "lampwright key create NAME",
    "sign_in_key": "lampwright key create NAME --sign-in",
    "player_token": "POST /v1/players",
}
_STATUSES = {
    200: "Successful response",
    201: "It is new, and has been stored. A retry gets 200",
    204: "It is gone",
    304: "The copy named by If-None-Match is current",
    400: "The body is not a JSON object",
    401: "No key or token, or one that is wrong or no longer works",
    403: "The key is of the wrong kind, or only the group's owner can do this",
    404: "No such game, series, puzzle, group or open date",
    408: f"The body took more than {MAX_BODY_SECONDS} seconds to arrive",
    409: "It conflicts with what is stored",
    413: f"The body is over {MAX_BODY_BYTES} bytes",
    422: "A value cannot be used, or the answer is wrong",
    429: "Over the rate limit",
    503: "The database or the solver is unavailable for now",
}
_REFERENCE = "#/components/schemas/{model}"

blueprint = Blueprint(
    "reference", __name__, "reference/static", "/docs/static", template_folder="reference"
)


@blueprint.get("/docs")
def page() -> str:
    return render_template("reference.html", site=site())


@blueprint.get("/openapi.json")
def document() -> Record:
    servers = {"servers": [{"url": request.script_root}]} if request.script_root else {}
    return _document() | servers


@cache  # Every app has the same routes.
def _document() -> Record:
    operations, paths = [], defaultdict[str, Record](dict)
    for rule in current_app.url_map.iter_rules():
        operation, path = current_app.view_functions[rule.endpoint], path_template(rule.rule)
        if isinstance(operation, Operation) and operation.tag:
            operations.append(operation)
            paths[path][operation.method.lower()] = _describe(path, operation)
    about = {"description": _DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}}
    secrets = {
        name: {"type": "http", "scheme": "bearer", "description": f"From `{source}`."}
        for name, source in _SECRETS.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Lampwright", "version": version("lampwright"), **about},
        "tags": [{"name": tag} for tag in dict.fromkeys(each.tag for each in operations)],
        "paths": paths,
        "components": {"schemas": _schemas(operations), "securitySchemes": secrets},
    }


def _schemas(operations: list[Operation]) -> Record:
    used = [model for each in operations for model in (each.body, each.reply)]
    models: Any = [(model, "validation") for model in (Problem, *used) if isinstance(model, type)]
    schemas: Record = models_json_schema(models, ref_template=_REFERENCE)[1]["$defs"]
    for schema in schemas.values():
        for field in schema["properties"].values():
            # TypeScript's generator makes a field with a default required, and Python's drops a
            # reply whose title is used twice.
            field.pop("default", None)
            field.pop("title", None)
    return schemas


def _describe(path: str, operation: Operation) -> Record:
    """Adds what follows from a route's kind, so that no view has to repeat it."""
    summary, _, description = (inspect.getdoc(operation.view) or "").partition("\n\n")
    described: Record = {
        "operationId": operation.view.__name__,
        "summary": summary,
        "description": description,
        "tags": [operation.tag],
        "parameters": list(_parameters(path, operation.query)),
    }
    codes = {200 if operation.reply else 204, *operation.codes}
    if path.startswith("/v1"):
        codes |= {404, 422, 503} if "{" in path else {422, 503}
    if operation.limited:
        codes.add(429)
    if body := operation.body:
        required = any(field.is_required() for field in body.model_fields.values())
        described["requestBody"] = _content(JSON, body) | {"required": required}
        codes |= {400, 408, 413}
    if path.startswith(access.EDITOR_PREFIX):
        scheme = "sign_in_key" if path == access.SIGN_IN_PATH else "editor_key"
        described["security"] = [{scheme: []}]
        codes |= {401, 403}
    elif access.PLAYER_PATHS.match(path):
        described["security"] = [{"player_token": []}]
        codes.add(401)
    elif 401 in codes:
        described["security"] = [{}, {"player_token": []}]
    return described | {"responses": {str(code): _response(code, operation) for code in codes}}


def _parameters(path: str, query: Model | None) -> Iterator[Record]:
    for name in re.findall(r"{(\w+)}", path):
        yield {"in": "path", "name": name, "required": True, "schema": _PATH_PARAMETERS[name]}
    model = query.model_json_schema() if query else {}
    for name, schema in model.get("properties", {}).items():
        about = {"required": name in model.get("required", ())}
        about["description"] = schema.pop("description", "")
        stated = {key: value for key, value in schema.items() if value is not None}
        yield {"in": "query", "name": name, "schema": stated} | about


def _response(code: int, operation: Operation) -> Record:
    response: Record = {"description": _STATUSES[code]}
    if code in (200, 201):
        response |= _content(operation.content_type, operation.reply)
    elif code >= 400:
        response |= _content("application/problem+json", Problem)
    if code in (429, 503):
        wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    return response


def _content(content_type: str, model: Model | str | None) -> Record:
    schema = {"type": "string", "format": "binary"}
    if isinstance(model, type):
        schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"content": {content_type: {"schema": schema}}}
