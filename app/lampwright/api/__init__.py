"""The HTTP API and the player's pages."""

from importlib.resources import files
from pathlib import Path

from flask import Flask

from lampwright.api import access, editor, middleware, openapi, problems
from lampwright.api.pages import assets, routes
from lampwright.api.people import groups, players
from lampwright.api.public import dailies, operations, puzzles, series, solves, solving
from lampwright.api.rate_limit import Counters
from lampwright.api.service import Service
from lampwright.settings import Settings


def create_app(settings: Settings, scratch: Path | None = None) -> Flask:
    """The app for a bank that has been migrated. Workers share their limits in `scratch`."""
    swagger_ui = str(files("flask_swagger_ui") / "dist")
    app = Flask(__name__, static_folder=swagger_ui, static_url_path="/docs/files")
    app.url_map.merge_slashes = False
    app.extensions["lampwright"] = Service(settings, scratch)
    api = (dailies, series, puzzles, solves, solving, players, groups, editor, operations)
    for module in (*api, routes, assets, openapi):
        app.register_blueprint(module.blueprint)
    app.before_request(access.guard)
    problems.install(app)

    layers = middleware.counting(app.wsgi_app, access_log=settings.access_log)
    layers = middleware.allowing_origins(layers, settings.cors_origins)
    layers = middleware.trusting_proxies(layers, settings.trusted_proxies, Counters(scratch))
    app.wsgi_app = layers  # type: ignore[method-assign, assignment]
    return app
