"""Lines that were meant as puzzles, in a form that is not read, and what to say of each."""

import re

from lampwright_solver.formats.lines import MAX_TYPED

WHAT_IS_READ = (
    "Lampwright reads typed grids, sheets, JSON, puzz.link links, pzprv3, janko, "
    "and Tatham's IDs and save files"
)
SOURCE_CODE = f"source code and lists of coordinates are not read. {WHAT_IS_READ}"
_FORMS = {
    r"^\s*[0-9]++[xX][0-9]++(?:\w*+: ?(?=\S*[0-9B])|;(?!;)|(?=[a-z]\w*B))\S+\s*$": (
        "this is not a game ID; one looks like 3x2:a3cB"
    ),
    r"^\s*[0-9]{1,3}/[0-9]{1,3}/[0-9.]*+[a-z][0-9a-z.]*+/*\s*$": (
        "a link needs akari/ in front, as in akari/3/2/gdg./"
    ),
    r"(?:puzz\.link|pzv\.jp|pzprxs\.[\w.]{1,30})/p(?:\.html)?\?": (
        "the link holds no board; one looks like https://puzz.link/p?akari/3/2/gdg./"
    ),
    r"(?i)/penpa[^\s?#]{0,40}[?#]": f"Penpa+ links are not read. {WHAT_IS_READ}",
    r'^(?=.*[,\]}]\s*+$).*?"\s*+:\s*+["\[{0-9]': ("this is a piece of JSON whose start is missing"),
    r"^\s*<(?:\?xml|svg)": f"markup is not read. {WHAT_IS_READ}",
    r"[\[{]\|?\s*+(?:['\"]?-?[0-9][.0'\"]*+[\s,]++){2}|^\w+\([0-9]+, ?[0-9]+[,)]"
    r"|\([0-9]+, ?[0-9]+\),? \([0-9]": SOURCE_CODE,
}
_PATTERNS = [(re.compile(form), reason) for form, reason in _FORMS.items()]


def diagnose(text: str) -> str | None:
    return next((reason for form, reason in _PATTERNS if form.search(text[:MAX_TYPED])), None)
