"""The page at /docs, which shows the OpenAPI document with nothing from another host."""

from importlib.resources import files

from apiflask import APIBlueprint
from flask import Response, render_template, send_from_directory

_SWAGGER_UI = str(files("flask_swagger_ui") / "dist")

blueprint = APIBlueprint(
    "reference",
    __name__,
    enable_openapi=False,
    template_folder=".",
    static_folder="static",
    static_url_path="/docs/static",
)


@blueprint.get("/docs")
def page() -> str:
    return render_template("reference.html")


@blueprint.get("/docs/files/<name>")
def swagger_ui(name: str) -> Response:
    return send_from_directory(_SWAGGER_UI, name)
