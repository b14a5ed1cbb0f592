"""Editors' and sites' keys. Only their hashes are stored, and every check asks the database."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.tables import editor_keys, player_tokens, players
from lampwright_solver.values import PuzzleError

_PREFIX = "lwk_"
"""Lets a scanner for leaked secrets recognise a key."""
_RANDOM_BYTES = 32
_LONGEST_NAME = 60


def hash_of(secret: str) -> str:
    """A secret of 256 random bits cannot be guessed, so it needs no salt and no slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Key(NamedTuple):
    name: str
    hash: str
    created_at: int
    sign_in: bool
    """It gets tokens for a site's users and does nothing else. Other keys do all but that."""
    suspended: bool


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str, *, sign_in: bool = False) -> str:
        """The new key, which can never be shown again."""
        if not (name.isprintable() and re.fullmatch(rf"\S(.{{,{_LONGEST_NAME - 2}}}\S)?", name)):
            raise PuzzleError(f"a key's name is 1 to {_LONGEST_NAME} printable characters")
        key = _PREFIX + secrets.token_urlsafe(_RANDOM_BYTES)
        with self._database.writing() as connection:
            if connection.execute(select(editor_keys).where(editor_keys.c.name == name)).first():
                raise PuzzleError(f"{name!r} has a key already; revoke it, or use another name")
            row = Key(name, hash_of(key), days.now_ms(), sign_in, suspended=False)
            connection.execute(editor_keys.insert(), row._asdict())
        return key

    def find(self, secret: str) -> Key | None:
        """None if it never was a key, or has been revoked."""
        query = select(editor_keys).where(editor_keys.c.hash == hash_of(secret))
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Key(*row) if row else None

    def all(self) -> list[Key]:
        with self._database.reading() as connection:
            return sorted(Key(*row) for row in connection.execute(select(editor_keys)))

    def confirm(self, names: Iterable[str]) -> None:
        """Lets suspended keys work again: all of these, or none."""
        with self._database.writing() as connection:
            for name in names:
                this = editor_keys.c.hash == _named(connection, name).hash
                connection.execute(editor_keys.update().where(this).values(suspended=False))

    def revoke(self, name: str) -> None:
        with self._database.writing(long=True) as connection:
            key = _named(connection, name)
            connection.execute(editor_keys.delete().where(editor_keys.c.name == name))
            # Release 1.1 did not record which key got a token, so those that this one may have go.
            site_users = select(players.c.id).where(players.c.external_id.is_not(None))
            connection.execute(
                player_tokens.delete().where(
                    player_tokens.c.key_hash.is_(None),
                    player_tokens.c.created_at >= key.created_at,
                    player_tokens.c.player_id.in_(site_users),
                )
            )


def suspend_all(connection: Connection) -> None:
    """For a restore, since a backup cannot know which keys were revoked after it was made."""
    connection.execute(editor_keys.update().values(suspended=True))


def _named(connection: Connection, name: str) -> Key:
    query = select(editor_keys).where(editor_keys.c.name == name)
    if name.isprintable() and (row := connection.execute(query).first()):
        return Key(*row)
    # The name is not repeated, as someone may have given the key in its place.
    raise PuzzleError("no key has that name; `lampwright key list` shows the names")
