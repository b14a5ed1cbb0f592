"""What all Simon Tatham's puzzles share: IDs, `WIDTHxHEIGHT[options]:body`, and save files."""

import re
from collections.abc import Callable

from lampwright_solver.notation import Notation, Reading, declared_size
from lampwright_solver.notation.lines import Line, Lines, excerpt
from lampwright_solver.values import PuzzleError

SAVE_FILE = re.compile(r"^\s*SAVEFILE:41:")

_PAGE = re.compile(r"(\w+)\.html#$")
_OPTION = re.compile(r"[a-z]+[0-9]*")
_SAVED_FIELD = re.compile(r"\s*(?!SAVEFILE)([A-Z][A-Z ]{0,7}):[0-9]{1,9}:(.*)")
_LONGEST_HEAD = 5


def id_pattern(body: str) -> re.Pattern[str]:
    """Finds an ID alone, in a sentence, or in a link to its game's web page."""
    return re.compile(
        r"(?<![\w.])(?P<width>[0-9]++)x(?P<height>[0-9]++)(?P<options>[a-z0-9]*+)(?::|%3A)" + body
    )


def size_of(match: re.Match[str], page: str, options: str, max_side: int) -> tuple[int, int]:
    """Several games have IDs that look alike. Only a link's page or the options tell them apart."""
    linked = _PAGE.search(match.string[max(0, match.start() - 30) : match.start()])
    if linked and linked[1] != page:
        raise PuzzleError(f"the link is to {linked[1]}, and this is no ID of a supported game")
    if foreign := _OPTION.search(re.sub(f"^(?:{options})*+", "", match["options"])):
        raise PuzzleError(
            f"{foreign[0][:20]} is no option of Light Up or Flip, so the ID is another game's"
        )
    return declared_size(match["width"], match["height"], max_side)


def save_file(
    game: str, pattern: re.Pattern[str], read_id: Callable[[re.Match[str], Lines, int], Reading]
) -> Notation:
    """The notation of one game's save files. They hold the two halves of an ID."""

    def read(match: re.Match[str], lines: Lines, max_side: int) -> Reading | None:
        if ("GAME", game) not in map(_field, lines.ahead(_LONGEST_HEAD)):
            return None
        fields = take_saved(lines)
        if not {"CPARAMS", "DESC"} <= fields.keys():
            raise PuzzleError("the save file is cut short: it lacks CPARAMS or DESC")
        text = f"{fields['CPARAMS']}:{fields['DESC']}"
        if not (found := pattern.fullmatch(text)):
            raise PuzzleError(f"the save file's {excerpt(text)} is not a {game} ID")
        return read_id(found, lines, max_side)

    return Notation("savefile", None, SAVE_FILE, read)


def take_saved(lines: Lines) -> dict[str, str]:
    """Take a save file's `KEY     :LENGTH:VALUE` lines, and give those about the board."""
    fields = filter(None, map(_field, lines.take_while(_field)))
    return {key: value for key, value in fields if key in ("GAME", "CPARAMS", "DESC")}


def _field(line: Line) -> tuple[str, str] | None:
    match = _SAVED_FIELD.match(line.text)
    return (match[1].strip(), match[2].strip()) if match else None
