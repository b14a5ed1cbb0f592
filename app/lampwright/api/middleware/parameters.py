"""Refuses a query that a route would not follow, since a typo must not get a default's reply."""

from difflib import get_close_matches
from typing import Any

from apiflask import APIFlask
from flask import request

from lampwright_solver.values import PuzzleError

_PASSED_OVER = ("_", "utm_")
"""How the names of cache busters and campaign tags begin."""


def install(app: APIFlask) -> None:
    """Call it once every route is registered."""
    by_endpoint = {
        rule.endpoint: query_fields(app.view_functions[rule.endpoint])
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/v1/")
    }

    @app.before_request
    def check_parameters() -> None:
        known = by_endpoint.get(request.endpoint or "")
        # A browser would hide the reason for a refused preflight.
        if known is None or request.method == "OPTIONS":
            return
        for name, values in request.args.lists():
            if name in known:
                if len(set(values)) > 1:
                    raise PuzzleError(f"{name}: it is given twice, with different values")
            elif not name.startswith(_PASSED_OVER):
                raise _unknown(name[:40], known)


def query_fields(view: Any) -> list[str]:
    """The fields of the query models that APIFlask's `input` decorator noted on the view."""
    return [
        field.alias or name
        for model, location in getattr(view, "_spec", {}).get("args", ())
        if location == "query"
        for name, field in model.model_fields.items()
    ]


def _unknown(name: str, known: list[str]) -> PuzzleError:
    likely = get_close_matches(name.lower(), known, n=1, cutoff=0.5)
    advice = f"did you mean {likely[0]}? This" if likely else "this"
    return PuzzleError(
        f"{name}: no such parameter; {advice} route takes {', '.join(known) or 'none'}"
    )
