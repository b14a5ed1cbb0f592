"""Players, their tokens and their progress. Only a token's hash is stored."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, NoPlayer, Stale, Unavailable
from lampwright.bank.keys import Key, hash_of
from lampwright.bank.people import groups, owning
from lampwright.bank.people.identity import clean_name, new_id, new_token, require_player
from lampwright.bank.tables import bank, bookmarks, editor_keys, player_progress, players
from lampwright.bank.tables import player_tokens as tokens

LONGEST_NAME = 30
MOST_TOKENS = 20
"""A site's user gets a token at each sign-in, and this many of the latest work."""

_KEY_WORKS = exists().where(editor_keys.c.hash == tokens.c.key_hash, ~editor_keys.c.suspended)
_WORKS = tokens.c.key_hash.is_(None) | _KEY_WORKS
_BY_TOKEN = select(players).join(tokens).where(tokens.c.hash == bindparam("hash"), _WORKS)


class Player(NamedTuple):
    id: str
    name: str
    external_id: str | None
    created_at: int
    solves: int


class SignIn(NamedTuple):
    player: Player
    token: str
    is_new: bool = False


@dataclass
class Players:
    database: Database
    limit: int

    def create(self, name: str, token: str | None = None) -> SignIn:
        """A caller that chooses the token can ask again, and gets the same player."""
        name, token = clean_name(name, LONGEST_NAME), token or new_token()
        with self.database.writing() as connection:
            if player := _holder(connection, token):
                return SignIn(player, token)
            player = self._insert(connection, name, None)
            _add_token(connection, player.id, token, None)
        return SignIn(player, token, is_new=True)

    def sign_in(self, key: Key, external_id: str, name: str) -> SignIn:
        """One more token for a site's user, which works for as long as the key does."""
        name, token = clean_name(name, LONGEST_NAME), new_token()
        theirs = players.c.external_id == external_id
        with self.database.writing() as connection:
            connection.execute(players.update().where(theirs).values(name=name))
            row = connection.execute(select(players).where(theirs)).first()
            player = Player(*row) if row else self._insert(connection, name, external_id)
            _add_token(connection, player.id, token, key.hash)
        return SignIn(player, token, is_new=row is None)

    def holder(self, token: str) -> Player | None:
        """Never cached, so that a token ends at once on every server."""
        with self.database.reading() as connection:
            return _holder(connection, token)

    def rename(self, player: Player, name: str) -> Player:
        name = clean_name(name, LONGEST_NAME)
        with self.database.writing() as connection:
            require_player(connection, player.id)
            connection.execute(players.update().filter_by(id=player.id).values(name=name))
        return player._replace(name=name)

    def replace_token(self, old: str, new: str | None = None) -> SignIn:
        """Every token of the player but the new one stops working."""
        new = new or new_token()
        with self.database.writing() as connection:
            if not (player := _holder(connection, old)):
                raise NoPlayer
            # Replacing a site's token must not free it from its key.
            key_hash = connection.scalar(select(tokens.c.key_hash).filter_by(hash=hash_of(old)))
            connection.execute(tokens.delete().filter_by(player_id=player.id))
            _add_token(connection, player.id, new, key_hash)
        return SignIn(player, new)

    def progress(self, player_id: str) -> tuple[int, str]:
        """The version of the document that their devices share, and the document as JSON."""
        with self.database.reading() as connection:
            return _progress(connection, player_id)

    def save_progress(self, player_id: str, version: int, text: str) -> int:
        """Gives the new version. Writing what is already stored, as a retry does, is no change."""
        with self.database.writing() as connection:
            require_player(connection, player_id)
            latest, stored = _progress(connection, player_id)
            if text == stored:
                return latest
            if version != latest:
                raise Stale(f"the progress is at version {latest}; read it, merge, and write again")
            connection.execute(player_progress.delete().filter_by(player_id=player_id))
            row = {"player_id": player_id, "version": latest + 1, "document": text}
            connection.execute(player_progress.insert(), row)
        return latest + 1

    def delete(self, player_id: str) -> None:
        """A page of solves at a time, so that a long history holds up no other writer.

        The token goes last, so a deletion that was cut short can be asked for again.
        """
        for _ in range(owning.MOST_SOLVES):
            with self.database.writing() as connection:
                if owning.disown_some(connection, player_id):
                    continue
                groups.leave_all(connection, player_id)
                for table in tokens, player_progress, bookmarks:
                    connection.execute(table.delete().filter_by(player_id=player_id))
                if connection.execute(players.delete().filter_by(id=player_id)).rowcount:
                    connection.execute(bank.update().values(players=bank.c.players - 1))
                return

    def _insert(self, connection: Connection, name: str, external_id: str | None) -> Player:
        counting = bank.update().where(bank.c.players < self.limit)
        if not connection.execute(counting.values(players=bank.c.players + 1)).rowcount:
            raise Unavailable(
                f"The bank holds its limit of {self.limit} players (LAMPWRIGHT_MAX_PLAYERS)."
            )
        player = Player(new_id(), name, external_id, days.now_ms(), 0)
        connection.execute(players.insert(), player._asdict())
        return player


def _holder(connection: Connection, token: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"hash": hash_of(token)}).first()
    return Player(*row) if row else None


def _add_token(connection: Connection, player_id: str, token: str, key_hash: str | None) -> None:
    if connection.scalar(select(tokens.c.hash).filter_by(hash=hash_of(token))):
        raise Conflict("token: it is in use; make one from 32 random bytes")
    held = select(tokens).filter_by(player_id=player_id).order_by(tokens.c.created_at.desc())
    earlier = connection.execute(held).all()
    for oldest in earlier[MOST_TOKENS - 1 :]:
        connection.execute(tokens.delete().filter_by(hash=oldest.hash))
    made_at = max(days.now_ms(), earlier[0].created_at + 1 if earlier else 0)
    row = {"hash": hash_of(token), "player_id": player_id, "key_hash": key_hash}
    connection.execute(tokens.insert().values(created_at=made_at, **row))


def _progress(connection: Connection, player_id: str) -> tuple[int, str]:
    row = connection.execute(select(player_progress).filter_by(player_id=player_id)).first()
    return (row.version, row.document) if row else (0, "{}")
