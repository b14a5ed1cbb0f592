"""Logs on standard error, as text or as one JSON object a line, and never with a password."""

import json
import logging
import re
from datetime import UTC, datetime

from lampwright.settings import Settings

_PASSWORD = re.compile(r"(://[^\s:/@]*:)\S+(?=@)|(password=)[^\s&]+")


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = _PASSWORD.sub(r"\1\2***", super().format(record))
        if not self._as_json:
            return f"{time} {record.levelname:7} [{record.process}] {message}"
        entry = {
            "time": time,
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": message,
        }
        return json.dumps(entry | getattr(record, "fields", {}))


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=settings.log_format == "json"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("lampwright").setLevel(settings.log_level.upper())
