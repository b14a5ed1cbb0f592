"""Editors' and sites' keys. Only their hashes are stored, and every check asks the database."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.tables import editor_keys, player_tokens, players
from lampwright_solver.values import PuzzleError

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


@dataclass
class Keys:
    database: Database

    def create(self, name: str, *, sign_in: bool = False) -> str:
        """The new key. Its prefix lets a scanner for leaked secrets recognise it."""
        if not (name.isprintable() and name == name.strip() and 0 < len(name) <= _LONGEST_NAME):
            raise PuzzleError(f"a key's name is 1 to {_LONGEST_NAME} printable characters")
        secret = f"lwk_{secrets.token_urlsafe(32)}"
        with self.database.writing() as connection:
            if connection.execute(select(editor_keys).filter_by(name=name)).first():
                raise PuzzleError(f"{name!r} has a key already; revoke it, or use another name")
            key = Key(name, hash_of(secret), days.now_ms(), sign_in, suspended=False)
            connection.execute(editor_keys.insert(), key._asdict())
        return secret

    def find(self, secret: str) -> Key | None:
        with self.database.reading() as connection:
            row = connection.execute(select(editor_keys).filter_by(hash=hash_of(secret))).first()
        return Key(*row) if row else None

    def all(self) -> list[Key]:
        with self.database.reading() as connection:
            return sorted(Key(*row) for row in connection.execute(select(editor_keys)))

    def confirm(self, names: Iterable[str]) -> None:
        """Lets suspended keys work again: all of these, or none."""
        with self.database.writing() as connection:
            hashes = [_named(connection, name).hash for name in names]
            named = editor_keys.update().where(editor_keys.c.hash.in_(hashes))
            connection.execute(named.values(suspended=False))

    def revoke(self, name: str) -> None:
        with self.database.writing(long=True) as connection:
            key = _named(connection, name)
            connection.execute(editor_keys.delete().filter_by(name=name))
            # Release 1.1 did not record which key got a token, so those that this one may have go.
            site_users = select(players.c.id).where(players.c.external_id.is_not(None))
            theirs = player_tokens.delete().where(player_tokens.c.player_id.in_(site_users))
            since = player_tokens.c.created_at >= key.created_at
            connection.execute(theirs.where(since, player_tokens.c.key_hash.is_(None)))


def suspend_all(connection: Connection) -> None:
    """For a restore, since a backup cannot know which keys were revoked after it was made."""
    connection.execute(editor_keys.update().values(suspended=True))


def _named(connection: Connection, name: str) -> Key:
    query = select(editor_keys).filter_by(name=name)
    if name.isprintable() and (row := connection.execute(query).first()):
        return Key(*row)
    # The name is not repeated, as someone may have given the key in its place.
    raise PuzzleError("no key has that name; `lampwright key list` shows the names")
