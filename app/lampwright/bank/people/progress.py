"""The document that a player's devices share. They merge it, so a write must name its version."""

import json
from typing import Any

from sqlalchemy import Connection, select

from lampwright.bank.database import Database
from lampwright.bank.errors import Stale
from lampwright.bank.identity import require_player
from lampwright.bank.tables import player_progress
from lampwright_solver.values import PuzzleError

MAX_BYTES = 256 * 1024


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, player_id: str) -> tuple[int, str]:
        """The version, which is 0 before the first write, and the document as JSON."""
        with self._database.reading() as connection:
            return _stored(connection, player_id)

    def write(self, player_id: str, version: int, text: str) -> int:
        """Gives the new version. Writing what is already stored, as a retry does, is no change."""
        with self._database.writing() as connection:
            require_player(connection, player_id)
            latest, stored = _stored(connection, player_id)
            if text == stored:
                return latest
            if version != latest:
                raise Stale(f"the progress is at version {latest}; read it, merge, and write again")
            theirs = player_progress.c.player_id == player_id
            saving = player_progress.update().where(theirs) if latest else player_progress.insert()
            connection.execute(
                saving.values(player_id=player_id, version=latest + 1, document=text)
            )
        return latest + 1


def _stored(connection: Connection, player_id: str) -> tuple[int, str]:
    query = select(player_progress).where(player_progress.c.player_id == player_id)
    row = connection.execute(query).first()
    return (row.version, row.document) if row else (0, "{}")


def to_text(document: dict[str, Any]) -> str:
    """The document as `Progress.write` takes it."""
    try:
        text = json.dumps(document, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except ValueError:
        raise PuzzleError("progress: it holds a number that is too large") from None
    if len(text.encode()) > MAX_BYTES:
        raise PuzzleError(f"progress: it is over the limit of {MAX_BYTES} bytes")
    return text
