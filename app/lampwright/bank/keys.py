"""Editors' keys. Only their hashes are stored, and every check asks the database."""

import re
import secrets
from datetime import UTC, datetime
from hashlib import sha256

from sqlalchemy import select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.tables import editor_keys
from lampwright_solver.values import PuzzleError

_PREFIX = "lwk_"
"""Lets a scanner for leaked secrets recognise a key."""
_RANDOM_BYTES = 32
_LONGEST_NAME = 60


def hash_of(secret: str) -> str:
    """A secret of 256 random bits cannot be guessed, so it needs no salt and no slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str) -> str:
        """The new key, which can never be shown again."""
        if not (name.isprintable() and re.fullmatch(rf"\S(.{{,{_LONGEST_NAME - 2}}}\S)?", name)):
            raise PuzzleError(f"a key's name is 1 to {_LONGEST_NAME} printable characters")
        key = _PREFIX + secrets.token_urlsafe(_RANDOM_BYTES)
        with self._database.writing() as connection:
            if connection.execute(select(editor_keys).where(editor_keys.c.name == name)).first():
                raise PuzzleError(f"{name!r} has a key already; revoke it, or use another name")
            row = {"name": name, "hash": hash_of(key), "created_at": days.now_ms()}
            connection.execute(editor_keys.insert(), row)
        return key

    def name_of(self, key: str) -> str | None:
        """Whose key it is, if it is one and has not been revoked."""
        query = select(editor_keys.c.name).where(editor_keys.c.hash == hash_of(key))
        with self._database.reading() as connection:
            name: str | None = connection.scalar(query)
        return name

    def all(self) -> dict[str, datetime]:
        """When each was made, by name."""
        with self._database.reading() as connection:
            rows = sorted(connection.execute(select(editor_keys)))
        return {row.name: datetime.fromtimestamp(row.created_at / 1000, UTC) for row in rows}

    def revoke(self, name: str) -> None:
        revoking = editor_keys.delete().where(editor_keys.c.name == name)
        with self._database.writing() as connection:
            if not (name.isprintable() and connection.execute(revoking).rowcount):
                # The name is not repeated, as someone may have given the key in its place.
                raise PuzzleError("no key has that name; `lampwright key list` shows the names")
