"""Finds misspelt settings. Apart from settings.py, which is too slow for every command to load."""

import os
import re
from difflib import get_close_matches

from lampwright_solver.values import PuzzleError

PREFIX = "LAMPWRIGHT_"
NAMES = (
    "DATA_FOLDER",
    "DATABASE_URL",
    "STOCK",
    "CEILING",
    "MAX_SOLVES",
    "MAX_PLAYERS",
    "TIMEZONE",
    "FIRST_DAY",
    "RATE_LIMIT",
    "PLAYER_RATE_LIMIT",
    "REDIS_URL",
    "TRUSTED_PROXIES",
    "CORS_ORIGINS",
    "SOLVE_MAX_SIDE",
    "SOLVE_SECONDS",
    "KEEP_ALIVE",
    "SCRATCH_FOLDER",
    "LOG_FORMAT",
    "LOG_LEVEL",
    "ACCESS_LOG",
    "SITE_NAME",
    "SITE_LOGO",
    "SITE_ACCENT",
)
"""A test holds these equal to the fields of Settings."""
_SYNONYMS = {"DB": "DATABASE", "DIR": "FOLDER", "DIRECTORY": "FOLDER", "TZ": "TIMEZONE"}
# For a service called lampwright-redis, Kubernetes sets LAMPWRIGHT_REDIS_PORT and the like.
_FROM_KUBERNETES = re.compile(r"_(SERVICE_HOST|PORT)(_|$)")


def refuse_misspelt_settings() -> None:
    """A setting that is silently ignored may point a command at the wrong bank."""
    faults = [
        f"{variable} is not a setting; did you mean {meant}?"
        for variable, value in sorted(os.environ.items())
        if value and (meant := _setting_like(variable.upper())) and meant != variable.upper()
    ]
    if faults:
        raise PuzzleError(" ".join([*faults, "Rename or unset it."]))


def _setting_like(variable: str) -> str | None:
    prefix, *words = variable.split("_")
    # The cutoff admits LAMPWRITE_, and not PLAYWRIGHT_.
    is_ours = get_close_matches(f"{prefix}_", [PREFIX], cutoff=0.85)
    if not is_ours or _FROM_KUBERNETES.search(variable):
        return None
    name = "_".join(_SYNONYMS.get(word, word) for word in words)
    matches = get_close_matches(name, NAMES, n=1, cutoff=0.75)
    return PREFIX + matches[0] if matches else None
