"""The OpenAPI document, and the page that shows it with nothing from another host."""

import os
from importlib.resources import files
from typing import Any

from apiflask import APIFlask
from flask import Blueprint

from lampwright.api import bodies
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN

_FILES = "docs/files"
_DESCRIPTION = (
    "Proved and graded Akari and Lights Out puzzles. Squares are `[row, column]`, counted from 0. "
    "Every error is `application/problem+json`, whose `detail` names the cause."
)
_PATH_PARAMETERS = {
    "game": {"type": "string", "enum": list(GAMES)},
    "id": {"type": "string", "pattern": f"^{ID_PATTERN}$"},
}
_PROBLEMS = {
    "400": "The body is not a JSON object",
    "404": "No such game, puzzle or open date",
    "408": f"The body took more than {bodies.MAX_SECONDS} seconds to arrive",
    "409": "The attempt was stored before with other content",
    "413": f"The body is over {bodies.MAX_BYTES} bytes",
    "422": "A value cannot be used, or the answer is wrong",
    "429": "Over the rate limit",
    "503": "The database or the solver is unavailable for now",
}
_STRING, _INTEGER = {"type": "string"}, {"type": "integer"}
_SQUARE = {"type": "array", "items": _INTEGER, "minItems": 2, "maxItems": 2}


def _object(optional: dict[str, Any] | None = None, **required: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


_VIOLATIONS = {"type": "array", "items": _object(rule=_STRING, square=_SQUARE, text=_STRING)}
_PROBLEM = _object(
    {"violations": _VIOLATIONS}, type=_STRING, title=_STRING, status=_INTEGER, detail=_STRING
)


def install(app: APIFlask) -> None:
    folder = str(files("flask_swagger_ui") / "dist")
    app.register_blueprint(Blueprint("reference", __name__, folder, f"/{_FILES}"))
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        DESCRIPTION=_DESCRIPTION,
        LICENSE={"name": "MIT", "identifier": "MIT"},
        AUTO_SERVERS=False,
        AUTO_OPERATION_ID=True,
        DOCS_FAVICON=f"{_FILES}/favicon-32x32.png",
        SWAGGER_UI_CSS=f"{_FILES}/swagger-ui.css",
        SWAGGER_UI_BUNDLE_JS=f"{_FILES}/swagger-ui-bundle.js",
        SWAGGER_UI_STANDALONE_PRESET_JS=f"{_FILES}/swagger-ui-standalone-preset.js",
        SWAGGER_UI_CONFIG={"validatorUrl": None, "tryItOutEnabled": True},
    )
    if prefix := os.environ.get("SCRIPT_NAME"):
        app.config["SERVERS"] = [{"url": prefix}]
    views = {
        f"{method}_{endpoint.replace('.', '_')}": view
        for endpoint, view in app.view_functions.items()
        for method in ("get", "post")
    }

    @app.spec_processor
    def complete(spec: Any) -> Any:
        for path, operations in spec["paths"].items():
            for operation in operations.values():
                _complete(path, operation, views[operation["operationId"]])
        schemas = spec["components"]["schemas"]
        for unused in ("HTTPError", "ValidationError"):
            schemas.pop(unused, None)
        schemas["Problem"] = _PROBLEM
        return spec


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
        statuses.add("503")
    if hasattr(view, "rate_limited"):
        statuses.add("429")
    if "requestBody" in operation:
        operation["requestBody"]["required"] = True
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
