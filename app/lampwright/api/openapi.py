"""The OpenAPI document: what APIFlask derives from the routes, completed and tidied for clients."""

import json
import os
import re
from typing import Any

from apiflask import APIFlask

from lampwright.api import bodies
from lampwright.api.editor import keys
from lampwright.api.outputs import SQUARE
from lampwright.api.people import tokens
from lampwright.bank.schedule.definitions import NAME_PATTERN
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN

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
_PROBLEMS = {
    "400": "The body is not a JSON object",
    "401": "No key or token, or one that is wrong or no longer works",
    "403": "The key is of the wrong kind, or only the group's owner can do this",
    "404": "No such game, series, puzzle, group or open date",
    "408": f"The body took more than {bodies.MAX_SECONDS} seconds to arrive",
    "409": "It conflicts with what is stored",
    "413": f"The body is over {bodies.MAX_BYTES} bytes",
    "422": "A value cannot be used, or the answer is wrong",
    "429": "Over the rate limit",
    "503": "The database or the solver is unavailable for now",
}
# APIFlask lists a model again inside each one that holds it, as "Archive.Daily".
_NESTED_NAME = re.compile(r"(?<=#/components/schemas/)\w+\.")
_STRING, _INTEGER = {"type": "string"}, {"type": "integer"}


def _object(optional: dict[str, Any] | None = None, **required: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


_VIOLATIONS = {"type": "array", "items": _object(rule=_STRING, square=SQUARE, text=_STRING)}
_STALE = {"type": "boolean", "description": "True if an edit's `version` is out of date."}
_YOURS = {"type": "boolean", "description": "With `stale`: whether your key made the last change."}
_BACKDATED = {"type": "boolean", "description": "True if a series' first day needs `backdate`."}
_PROBLEM = _object(
    {"violations": _VIOLATIONS, "stale": _STALE, "yours": _YOURS, "backdated": _BACKDATED},
    type=_STRING,
    title=_STRING,
    status=_INTEGER,
    detail=_STRING,
)


def install(app: APIFlask) -> None:
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        DESCRIPTION=_DESCRIPTION,
        LICENSE={"name": "MIT", "identifier": "MIT"},
        SECURITY_SCHEMES={
            name: {"type": "http", "scheme": "bearer", "description": f"From `{source}`."}
            for name, source in _SECRETS.items()
        },
        AUTO_SERVERS=False,
        AUTO_OPERATION_ID=True,
    )
    if prefix := os.environ.get("SCRIPT_NAME"):
        app.config["SERVERS"] = [{"url": prefix}]
    views = {
        f"{method}_{endpoint.replace('.', '_')}": view
        for endpoint, view in app.view_functions.items()
        for method in ("get", "post", "put", "patch", "delete")
    }

    views |= {view.__name__: view for view in app.view_functions.values()}

    @app.spec_processor
    def complete(spec: Any) -> Any:
        for path, operations in spec["paths"].items():
            for operation in operations.values():
                _complete(path, operation, views[operation["operationId"]])
        spec["components"]["schemas"] = _tidied(spec["components"]["schemas"])
        return json.loads(_NESTED_NAME.sub("", json.dumps(spec)))


def _tidied(schemas: dict[str, Any]) -> dict[str, Any]:
    """One schema for each model. Client generators drop a reply whose title is used twice."""
    tidied = {"Problem": _PROBLEM}
    for name, schema in schemas.items():
        if name not in ("HTTPError", "ValidationError"):
            tidied[name.rpartition(".")[2]] = schema
        for field in schema.get("properties", {}).values():
            # TypeScript's generator makes a field with a default required.
            field.pop("default", None)
            field.pop("title", None)
    return tidied


def _complete(path: str, operation: dict[str, Any], view: Any) -> None:
    """Add what follows from a route's kind, so that no view has to repeat it."""
    operation["operationId"] = view.__name__
    for parameter in operation["parameters"]:
        schema = parameter["schema"]
        if parameter["in"] == "path":
            parameter["schema"] = _PATH_PARAMETERS[parameter["name"]]
        if "description" in schema:
            parameter["description"] = schema.pop("description")
        if schema.get("default", "") is None:
            del schema["default"]

    responses = operation["responses"]
    statuses = set(responses) & set(_PROBLEMS)
    if path.startswith("/v1"):
        statuses |= {"422", "503"}
    if path.startswith(keys.PREFIX):
        operation["security"] = [{"sign_in_key" if path == keys.SIGN_IN_PATH else "editor_key": []}]
        statuses |= {"401", "403"}
    elif tokens.CLOSED.match(path):
        operation["security"] = [{"player_token": []}]
        statuses.add("401")
    elif "401" in statuses:
        operation["security"] = [{}, {"player_token": []}]
    if hasattr(view, "rate_limited"):
        statuses.add("429")
    if "requestBody" in operation:
        operation["requestBody"]["required"] = not hasattr(view, "optional_body")
        statuses |= {"400", "408", "413"}
    responses.update({status: _problem(status) for status in statuses})
    if "304" in responses:
        responses["304"] = {"description": "The copy named by If-None-Match is current"}
    if "201" in responses:
        responses["200"] = responses["201"] | {"description": "A retry: it was stored before"}
    operation["responses"] = dict(sorted(responses.items()))


def _problem(status: str) -> dict[str, Any]:
    content = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    response: dict[str, Any] = {"description": _PROBLEMS[status], "content": content}
    if status in ("429", "503"):
        wait = {"description": "Seconds to wait.", "required": True, "schema": _INTEGER}
        response["headers"] = {"Retry-After": wait}
    return response
