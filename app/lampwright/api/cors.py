"""Lets pages on other sites call the API."""

from flask import Flask
from flask_cors import CORS


def install(app: Flask, origins: str) -> None:
    CORS(
        app,
        resources=[r"/v1/.*", "/openapi.json"],
        origins=origins.split(","),
        send_wildcard=True,
        expose_headers=["ETag", "Retry-After"],
        max_age=86400,
    )
