"""What players and groups are known by: ids, names and tokens."""

import secrets
import unicodedata
from base64 import b32encode
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, bindparam, select

from lampwright.bank.errors import NoPlayer
from lampwright.bank.tables import players
from lampwright_solver.values import PuzzleError

TOKEN_PATTERN = "lwp_[A-Za-z0-9_-]{43}"
"""The prefix lets a scanner for leaked secrets recognise a token."""
_NOT_TEXT = ("Cc", "Cs")
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_EXISTS = select(players.c.id).where(players.c.id == bindparam("id"))


def new_id() -> str:
    return b32encode(secrets.token_bytes(10)).decode().lower()


def new_token() -> str:
    return f"lwp_{secrets.token_urlsafe(32)}"


def clean_name(given: str, longest: int) -> str:
    """One visible line, in any script, that cannot reverse the text around it."""
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if not 1 <= len(name) <= longest:
        raise PuzzleError(f"name: it must have 1 to {longest} characters")
    if any(
        unicodedata.category(letter) in _NOT_TEXT
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
        for letter in name
    ):
        raise PuzzleError("name: it must not hold control characters")
    if not any(map(_is_visible, name)):
        raise PuzzleError("name: it must have a visible character")
    return name


def _is_visible(letter: str) -> bool:
    invisible = ("Cf", "Mn", "Me", "Zs")
    return unicodedata.category(letter) not in invisible and letter not in _BLANK_LETTERS


def require_player(connection: Connection, player_id: str) -> None:
    """For a write, since the player may have been deleted after their token was checked."""
    if not connection.scalar(_EXISTS, {"id": player_id}):
        raise NoPlayer


def iso_time(ms: int) -> str:
    moment = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=ms)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
