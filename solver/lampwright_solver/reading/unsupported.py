"""What to tell someone whose input is in a form that Lampwright does not read."""

import re
from collections.abc import Sequence, Set

from lampwright_solver.notation.lines import excerpt

WHAT_IS_READ = (
    "Lampwright reads typed grids, csv, JSON, puzz.link links, pzprv3, janko, "
    "and Tatham's IDs and save files"
)
COORDINATES = f"a list of coordinates is not read. {WHAT_IS_READ}"
PENPA = f"Penpa+ links are not read. {WHAT_IS_READ}"
_OWN_CODES = "--symbols names squares in codes of your own"
NOTHING = f"no puzzle found. {WHAT_IS_READ}; {_OWN_CODES}"

_NO_SIZE = "an ID needs WxH: in front, as in 3x2:a3cB"
_BARE_ID = re.compile(r"(?=.*[a-z])(?=.*[0-4B])[a-z0-4B]{3,}")
_INTEGER = re.compile(r"-?[0-9]+")
_FORMS = {
    re.compile(r"<[?!]?[A-Za-z][^<>]*>.*"): f"XML is not read. {WHAT_IS_READ}",
    re.compile(r".*?[(\[] *[0-9]+ *, *[0-9]+ *[,)\]].*"): COORDINATES,
    re.compile(r"[A-Za-z#]+:?(?:[ ,]+-?[0-9]+){2,3}"): COORDINATES,
    _BARE_ID: f"no puzzle found; {_NO_SIZE}, and {_OWN_CODES}",
}


def form_of(text: str) -> str | None:
    """What a line shows about an input in which no puzzle is found."""
    text = text.strip()[:1000]
    return next((reason for form, reason in _FORMS.items() if form.fullmatch(text)), None)


def advice(grid: Sequence[Sequence[str]], unknown: Set[str]) -> str:
    """A sentence for a grid with cells that are no squares."""
    if len(grid) == 1 and _BARE_ID.fullmatch("".join(grid[0])):
        return f"If this is one of Tatham's, {_NO_SIZE}"
    if unknown == {"?"}:
        return "`generate --walls` fills in a shape with ?, and --symbols names a code of your own"
    if unknown == {"o"}:
        return "If o marks a solution's bulbs, give --symbols white=o; it names other codes too"
    shown = [cell if _INTEGER.fullmatch(cell) else excerpt(cell) for cell in sorted(unknown)[:4]]
    if len(unknown) > 3 or any(len(cell) > 8 for cell in shown):
        sentence = "If these are codes of your own, --symbols names them"
    elif len(shown) > 1:
        listed = f"{', '.join(shown[:-1])} and {shown[-1]}"
        sentence = f"{listed} are unknown squares; --symbols names them"
    else:
        sentence = "If it is a code of your own, --symbols names it"
    is_list = all(len(cells) <= 3 and all(map(_INTEGER.fullmatch, cells)) for cells in grid)
    if is_list and len(grid) > 3:
        return f"{sentence}, and {COORDINATES}"
    return f"{sentence}, as in white=-1,black=5, and --game names the game"
