"""Players and their tokens. Only a token's hash is stored, and every check asks the database."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, NoPlayer, Unavailable
from lampwright.bank.identity import clean_name, iso_time, new_id, new_token, require_player
from lampwright.bank.keys import Key, hash_of
from lampwright.bank.people import groups, owning
from lampwright.bank.tables import (
    bank,
    bookmarks,
    editor_keys,
    player_progress,
    player_tokens,
    players,
)
from lampwright_solver.values import Record

LONGEST_NAME = 30
MOST_TOKENS = 20
"""A site's user gets a token at each sign-in, and this many of the latest work."""

_KEY_WORKS = exists().where(
    editor_keys.c.hash == player_tokens.c.key_hash, ~editor_keys.c.suspended
)
_BY_TOKEN = (
    select(players)
    .join(player_tokens)
    .where(player_tokens.c.hash == bindparam("hash"))
    .where(player_tokens.c.key_hash.is_(None) | _KEY_WORKS)
)


class Player(NamedTuple):
    id: str
    name: str
    external_id: str | None
    created_at: int
    solves: int

    def record(self) -> Record:
        return self._asdict() | {"created_at": iso_time(self.created_at)}


class SignIn(NamedTuple):
    player: Player
    token: str
    is_new: bool = False


class Players:
    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._limit = limit

    def create(self, name: str, token: str | None = None) -> SignIn:
        """A caller that chooses the token can ask again, and gets the same player."""
        name, token = clean_name(name, LONGEST_NAME), token or new_token()
        with self._database.writing() as connection:
            if player := _holder(connection, token):
                return SignIn(player, token)
            player = self._insert(connection, name, None)
            _add_token(connection, player.id, token)
        return SignIn(player, token, is_new=True)

    def sign_in(self, key: Key, external_id: str, name: str) -> SignIn:
        """One more token for a site's user, who becomes a player at the first call.

        The token works for as long as the key does.
        """
        name, token = clean_name(name, LONGEST_NAME), new_token()
        theirs = players.c.external_id == external_id
        with self._database.writing() as connection:
            connection.execute(players.update().where(theirs).values(name=name))
            row = connection.execute(select(players).where(theirs)).first()
            player = Player(*row) if row else self._insert(connection, name, external_id)
            _add_token(connection, player.id, token, key.hash)
        return SignIn(player, token, is_new=row is None)

    def holder(self, token: str) -> Player | None:
        with self._database.reading() as connection:
            return _holder(connection, token)

    def rename(self, player: Player, name: str) -> Player:
        name = clean_name(name, LONGEST_NAME)
        with self._database.writing() as connection:
            require_player(connection, player.id)
            connection.execute(players.update().where(players.c.id == player.id).values(name=name))
        return player._replace(name=name)

    def replace_token(self, old: str, new: str | None = None) -> SignIn:
        """Every token of the player but the new one stops working."""
        new = new or new_token()
        with self._database.writing() as connection:
            if not (player := _holder(connection, old)):
                raise NoPlayer
            # Replacing a site's token must not free it from its key.
            key_hash = connection.scalar(
                select(player_tokens.c.key_hash).where(player_tokens.c.hash == hash_of(old))
            )
            connection.execute(player_tokens.delete().where(player_tokens.c.player_id == player.id))
            _add_token(connection, player.id, new, key_hash)
        return SignIn(player, new)

    def tokens_made_at(self, player_id: str) -> list[str]:
        made = player_tokens.c.created_at
        query = select(made).where(player_tokens.c.player_id == player_id).order_by(made)
        with self._database.reading() as connection:
            return [iso_time(ms) for ms in connection.scalars(query)]

    def delete(self, player_id: str) -> None:
        """A page of solves at a time, so that a long history holds up no other writer.

        The token goes last, so a deletion that was cut short can be asked for again.
        """
        for _ in range(owning.MOST_SOLVES):
            with self._database.writing() as connection:
                if not owning.disown_some(connection, player_id):
                    _delete(connection, player_id)
                    return

    def _insert(self, connection: Connection, name: str, external_id: str | None) -> Player:
        counting = bank.update().where(bank.c.players < self._limit)
        if not connection.execute(counting.values(players=bank.c.players + 1)).rowcount:
            raise Unavailable(
                f"The bank holds its limit of {self._limit} players (LAMPWRIGHT_MAX_PLAYERS)."
            )
        player = Player(new_id(), name, external_id, days.now_ms(), 0)
        connection.execute(players.insert(), player._asdict())
        return player


def _holder(connection: Connection, token: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"hash": hash_of(token)}).first()
    return Player(*row) if row else None


def _add_token(
    connection: Connection, player_id: str, token: str, key_hash: str | None = None
) -> None:
    column = player_tokens.c
    if connection.scalar(select(column.hash).where(column.hash == hash_of(token))):
        raise Conflict("token: it is in use; make one from 32 random bytes")
    held = select(*column["hash", "created_at"]).where(column.player_id == player_id)
    earlier = connection.execute(held.order_by(column.created_at.desc())).all()
    for oldest in earlier[MOST_TOKENS - 1 :]:
        connection.execute(player_tokens.delete().where(column.hash == oldest.hash))
    made_at = max(days.now_ms(), earlier[0].created_at + 1 if earlier else 0)
    row = {"hash": hash_of(token), "player_id": player_id, "created_at": made_at}
    connection.execute(player_tokens.insert().values(key_hash=key_hash), row)


def _delete(connection: Connection, player_id: str) -> None:
    groups.leave_all(connection, player_id)
    for table in player_tokens, player_progress, bookmarks:
        connection.execute(table.delete().where(table.c.player_id == player_id))
    if connection.execute(players.delete().where(players.c.id == player_id)).rowcount:
        connection.execute(bank.update().values(players=bank.c.players - 1))
