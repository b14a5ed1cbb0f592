"""The `LAMPWRIGHT_*` variables, read once from the environment."""

import os
import re
import unicodedata
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from lampwright import days
from lampwright.environment import PREFIX
from lampwright_solver.values import PuzzleError

EARLIEST_FIRST_DAY = date(2000, 1, 1)
LOGO_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
MAX_LOGO_BYTES = 1024 * 1024
_RATE = re.compile(r"([0-9]{1,9})(?:\s*(?:/|per)\s*(second|minute|hour|day))?")
_AnyCase = BeforeValidator(str.lower)


def _parsed_by(parse: Callable[[str], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)


def _first_day(text: str) -> date:
    if (day := days.parse_date(text)) < EARLIEST_FIRST_DAY:
        raise ValueError(f"must be {EARLIEST_FIRST_DAY} or later")
    return day


def _rate(text: str) -> str:
    if not (match := _RATE.fullmatch(text.strip().lower())):
        raise ValueError(f"{text!r} is not a rate such as 120/minute, or 0 for no limit")
    return f"{int(match[1])}/{match[2] or 'minute'}" if int(match[1]) else "0"


def _origins(text: str) -> set[str]:
    origins = {origin.rstrip("/") for origin in text.lower().replace(",", " ").split()}
    for origin in origins:
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/*]+", origin, re.ASCII):
            raise ValueError(f"{origin!r} is not an origin such as https://example.org, or *")
    return origins


def _line(text: str) -> str:
    line = " ".join(text.split())
    if not line or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise ValueError("must be a line of text")
    return line


def _logo(text: str) -> Path | str:
    if re.fullmatch(r"https?://[\w.-]+(:\d+)?/\S*", text, re.ASCII):
        return text
    path = Path(text).expanduser().absolute()
    if path.suffix.lower() not in LOGO_TYPES:
        raise ValueError(f"must be an https:// address, or a file: {', '.join(LOGO_TYPES)}")
    if not os.access(path, os.R_OK) or not path.is_file():
        raise ValueError(f"cannot read {path}")
    if path.stat().st_size > MAX_LOGO_BYTES:
        raise ValueError(f"{path} is over the limit of 1 MiB")
    return path


def _colour(text: str) -> str:
    """Always as #rrggbb. The # may be left out, since it starts a comment in some files."""
    digits = text.strip().lower().removeprefix("#")
    if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
        raise ValueError(f"{text!r} is not a colour such as #b3261e")
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _redis_url(url: str) -> str:
    import redis  # Slow to import, and most commands never need it.

    if not re.fullmatch(r"rediss?://(.*@)?([\w.-]+|\[.+\])(:\d+)?([/?].*)?", url):
        raise ValueError("must look like redis://HOST:6379/0")
    try:
        # The client looks at a URL's options only when it builds a connection.
        redis.ConnectionPool.from_url(url).make_connection()
    except Exception:  # Its own message may quote the password.
        options = ["its port", *(repr(name[:40]) for name in parse_qs(url.partition("?")[2]))]
        raise ValueError(f"the Redis client refuses it; check {', '.join(options)}") from None
    return url


def _default_database(settings: dict[str, Any]) -> str:
    return f"sqlite:///{settings['data_folder'].expanduser().absolute() / 'bank.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    data_folder: Path = Field(default_factory=lambda: user_data_path("lampwright"))
    database_url: str = Field(default_factory=_default_database, repr=False)
    stock: int = Field(default=100, ge=0, le=10**9)
    ceiling: int = Field(default=1_000_000, ge=0, le=10**12)
    max_solves: int = Field(default=10_000_000, ge=0, le=10**12)
    max_players: int = Field(default=1_000_000, ge=0, le=10**12)
    timezone: Annotated[ZoneInfo, _parsed_by(days.zone_named)] = ZoneInfo("UTC")
    first_day: Annotated[date | None, _parsed_by(_first_day)] = None
    rate_limit: Annotated[str, _parsed_by(_rate)] = "120/minute"
    player_rate_limit: Annotated[str, _parsed_by(_rate)] = "60/hour"
    redis_url: Annotated[str | None, _parsed_by(_redis_url)] = Field(default=None, repr=False)
    trusted_proxies: int | None = Field(default=None, ge=0, le=10)
    """None trusts one, if it is on this machine."""
    cors_origins: Annotated[frozenset[str], NoDecode, _parsed_by(_origins)] = frozenset({"*"})
    solve_max_side: int = Field(default=50, ge=1, le=200)
    solve_seconds: float = Field(default=5, gt=0, le=60)
    keep_alive: int | None = Field(default=None, ge=1, le=3600)
    scratch_folder: Path | None = None
    log_format: Annotated[Literal["text", "json"], _AnyCase] = "text"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = "info"
    access_log: bool = False
    site_name: Annotated[str, _parsed_by(_line)] = Field(default="Lampwright", max_length=60)
    site_logo: Annotated[Path | str | None, _parsed_by(_logo)] = None
    """A file, or the address of a picture."""
    site_accent: Annotated[str | None, _parsed_by(_colour)] = None

    @property
    def idle_seconds(self) -> int:
        """A load balancer reuses a connection for 60 s, and answers 502 if we close it first."""
        return self.keep_alive or (75 if self.trusted_proxies else 5)


def read_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        # Pydantic's own report would repeat the value, which may hold a password.
        faults = [
            f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        ]
        raise PuzzleError("; ".join(faults)) from None
    # A host that hands out a database commonly wipes its disk at each deploy.
    if os.environ.get("DATABASE_URL") and "database_url" not in settings.model_fields_set:
        raise PuzzleError(
            f"DATABASE_URL is set and {PREFIX}DATABASE_URL is not, so it is unclear where the bank "
            f'belongs. For that database, set {PREFIX}DATABASE_URL="$DATABASE_URL". For a file on '
            f'a disk that outlasts a deploy, set {PREFIX}DATABASE_URL="{settings.database_url}"'
        )
    return settings


def notices(settings: Settings) -> list[str]:
    """What to tell an operator at the start: things that are allowed, but probably not meant."""
    if settings.first_day and settings.first_day > days.today(settings.timezone, days.now()):
        return [f"{PREFIX}FIRST_DAY lies ahead, so there is no daily until {settings.first_day}"]
    return []
