"""A board, its squares, and how one looks in a picture."""

from base64 import b32encode
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from lampwright_solver.records import field_names

Square = tuple[int, int]
Squares = tuple[Square, ...]
Rows = tuple[str, ...]
Record = dict[str, Any]

ID_PATTERN = "[a-z2-7]{16}"


@dataclass(frozen=True, slots=True)
class Board:
    """One game's squares, a string to a row."""

    game: str
    rows: Rows

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def id(self) -> str:
        """Sixteen characters of a-z and 2-7, the same on every machine."""
        text = "/".join((self.game, *self.rows))
        return b32encode(blake2b(text.encode(), digest_size=10).digest()).decode().lower()


class Tile(NamedTuple):
    """How one square looks in a picture."""

    shade: Literal["white", "yellow", "grey", "black"]
    label: str = ""
    mark: Literal["disc", "ring"] | None = None


def board_record(board: Board) -> Record:
    """A record with every field of the board's game, and null in those that it cannot tell."""
    return dict.fromkeys(field_names(board.game)) | {
        "id": board.id,
        "game": board.game,
        "width": board.width,
        "height": board.height,
        "rows": list(board.rows),
    }


def hash64(text: str) -> int:
    """The same on every machine. Signed, so that it fits a database's integer column."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def as_json(value: Any) -> Any:
    """A tuple becomes a list, and a named tuple an object."""
    kind = type(value)
    if kind is tuple or kind is list:
        return [item if type(item) is int else as_json(item) for item in value]
    if kind is dict:
        return {name: as_json(item) for name, item in value.items()}
    return as_json(value._asdict()) if hasattr(value, "_asdict") else value
