"""The HTTP API and the player's pages."""

from importlib.metadata import version
from pathlib import Path
from wsgiref.types import WSGIApplication

from apiflask import APIFlask

from lampwright.api import openapi, problems
from lampwright.api.application import Application
from lampwright.api.counters import Counters
from lampwright.api.editor import keys
from lampwright.api.editor import routes as editor
from lampwright.api.middleware import cors, metrics, parameters, proxies
from lampwright.api.pages import assets, codes, invitations, reference, routes, site
from lampwright.api.people import groups, players, tokens
from lampwright.api.public import dailies, operations, puzzles, series, solves, solving
from lampwright.api.responses import headers_only
from lampwright.api.service import NotChosen, Service
from lampwright.settings import Settings


def create_app(settings: Settings, scratch: Path | None = None) -> APIFlask:
    """The app for a bank that has been migrated. Workers share their limits in `scratch`."""
    app = Application(
        __name__,
        title="Lampwright",
        version=version("lampwright"),
        docs_path=None,
        json_errors=False,
        static_folder=None,  # type: ignore[arg-type]
    )
    app.url_map.merge_slashes = False
    app.extensions["lampwright"] = Service(settings, scratch)
    api = (dailies, series, puzzles, solves, solving, players, groups, editor, operations)
    for module in (*api, routes, assets, codes, invitations, reference, site):
        app.register_blueprint(module.blueprint)
    app.register_error_handler(NotChosen, headers_only)
    keys.install(app)
    tokens.install(app)
    problems.install(app)
    parameters.install(app)
    openapi.install(app)

    layers: WSGIApplication = app.wsgi_app
    layers = metrics.counting(layers, access_log=settings.access_log)
    layers = cors.allowing(settings.cors_origins, layers)
    if settings.trusted_proxies is None:
        layers = proxies.trusting_loopback(layers, Counters(scratch))
    elif settings.trusted_proxies:
        layers = proxies.trusting(settings.trusted_proxies, layers)
    app.wsgi_app = layers  # type: ignore[method-assign, assignment]
    return app
