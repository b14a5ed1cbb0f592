"""The reply to a request too broken to reach the app, in the shape of the app's own errors."""

import json

CONTENT_TYPE = "application/problem+json"


def problem(status: int, title: str, detail: str) -> bytes:
    fields = {"type": "about:blank", "title": title, "status": status, "detail": detail or title}
    return json.dumps(fields).encode()
