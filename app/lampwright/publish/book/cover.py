"""The wrap-around cover: back, spine and front on one page, as data for cover.typ."""

from collections.abc import Iterator, Sequence

from lampwright.publish.book import kdp
from lampwright.publish.book.design import Design
from lampwright.publish.book.interior import Book
from lampwright.publish.book.lessons import has_bulbs
from lampwright.publish.book.manuscript import Paragraph, chapter
from lampwright.publish.drawing import PRINT, SCREEN, Tiles, draw
from lampwright.publish.template_data import picture
from lampwright.publish.typesetting import Data
from lampwright_solver.games import GAMES, LEVELS, make_puzzle, make_spec
from lampwright_solver.sampling import hash64

# Without --accent, each volume takes the next of these.
_COLOURS = ("#101b3c", "#7a1626", "#0c4a3a", "#46206b", "#0b5170", "#7a3410")
_SIDE, _BOARDS_TO_TRY = 10, 6


def make_cover(book: Book, design: Design) -> tuple[bytes, list[str]]:
    """The PDF, and Typst's warnings."""
    say, (board, answer) = design.language.say, book.sample
    rules = [Paragraph("paragraph", rule) for rule in design.language.rules(board.game)[:-1]]
    palette = SCREEN if has_bulbs(board.game) else PRINT
    document = book.titles | {
        "bleed": kdp.BLEED,
        "spine_width": kdp.spine_width(book.pages, cream=design.cream),
        "spine_takes_text": book.pages >= kdp.FEWEST_PAGES_FOR_SPINE_TEXT,
        "colour": design.accent or _COLOURS[((design.volume or 1) - 1) % len(_COLOURS)],
        "volume": design.volume,
        "large_print": say("cover.large_print") if design.large_print else "",
        "count": len(book.puzzles),
        "words": {
            "badge": say("cover.badge", count=len(book.puzzles)),
            "a_puzzle": say("book.a_puzzle"),
            "its_answer": say("book.its_answer"),
        },
        "back": chapter(say("cover.back_heading"), design.blurb or rules),
        "is_own_blurb": bool(design.blurb),
        "points": list(_selling_points(book, design)),
        "puzzle": picture(draw(board, None, palette)),
        "answer": picture(draw(board, answer, palette)),
        "scene": _scene(board.game, "/".join(book.titles[k] for k in ("title", "series"))),
    }
    return design.typesetter.typeset("cover.typ", document)


def _selling_points(book: Book, design: Design) -> Iterator[str]:
    """A blurb that has a list of its own takes their place."""
    say = design.language.say
    if any(block.kind == "item" for block in design.blurb):
        return
    if design.large_print:
        yield say("cover.point.large_print")
    yield say("cover.point.tutorial")
    if book.sections[1:]:
        yield say("cover.point.sections", count=len(book.sections))
    yield say("cover.point.hints" if design.hints else "cover.point.answers")


def _scene(game: str, title: str) -> Sequence[Sequence[Data]]:
    """A half-solved board for each title: of a few, the one with the brightest middle."""
    spec = make_spec(game, LEVELS[1], size=(_SIDE, _SIDE))
    puzzles = (make_puzzle(spec, hash64(f"{title}/{n}") % 2**62) for n in range(_BOARDS_TO_TRY))
    positions = (GAMES[game].position(puzzle.board, puzzle.solution[::2]) for puzzle in puzzles)
    return [[tile._asdict() for tile in row] for row in max(positions, key=_brightness)]


def _brightness(tiles: Tiles) -> tuple[int, int]:
    middle = [tile for row in tiles[3:-3] for tile in row[2:-3]]
    return sum(bool(tile.mark) for tile in middle), sum(tile.shade == "yellow" for tile in middle)
