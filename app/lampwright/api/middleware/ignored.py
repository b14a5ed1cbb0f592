"""Names, in a reply header, the query parameters that a route has no use for."""

from typing import Any
from urllib.parse import quote

from apiflask import APIFlask
from flask import Response, request

HEADER = "Ignored-Parameters"
_MOST_NAMES = 20


def install(app: APIFlask) -> None:
    """Call it once every route is registered."""
    known = {
        rule.endpoint: query_fields(app.view_functions[rule.endpoint])
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/v1/")
    }

    @app.after_request
    def name_ignored(response: Response) -> Response:
        used = known.get(request.endpoint or "")
        if used is not None and not used.issuperset(request.args):
            # Percent-encoded, since a name may hold a comma or a line break.
            names = [quote(name[:40], safe="") for name in request.args if name not in used]
            if any(names):
                response.headers[HEADER] = ", ".join(filter(None, names[:_MOST_NAMES]))
        return response


def query_fields(view: Any) -> set[str]:
    """The fields of the query models that APIFlask's `input` decorator noted on the view."""
    return {
        field.alias or name
        for model, location in getattr(view, "_spec", {}).get("args", ())
        if location == "query"
        for name, field in model.model_fields.items()
    }
