"""Amazon KDP's rules for a paperback in black ink. Lengths are in points."""

from collections.abc import Iterator

from lampwright.publish.paper import INCH, Paper

FEWEST_PAGES = 24
SMALLEST_TYPE = 7
FEWEST_PAGES_FOR_SPINE_TEXT = 79
BLEED = 0.125 * INCH

# In inches.
_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.69)
_WHITE_PAGE, _CREAM_PAGE = 0.002252, 0.0025
# Up to each number of pages.
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
_THICKEST_GUTTER = 0.875
# Up to each width, on white paper and on cream.
_MOST_PAGES = {8: (828, 776), 8.25: (800, 750), 8.27: (780, 730), 8.5: (590, 550)}


def least_gutter(pages: int) -> float:
    return INCH * next((g for most, g in _GUTTERS.items() if pages <= most), _THICKEST_GUTTER)


def spine_width(pages: int, *, cream: bool) -> float:
    return INCH * pages * (_CREAM_PAGE if cream else _WHITE_PAGE)


def refusals(paper: Paper, pages: int, *, cream: bool) -> Iterator[str]:
    """Why the service would not print a book of this size and length."""
    width, height = (round(side / INCH, 2) for side in paper)
    if not (_WIDTHS[0] <= width <= _WIDTHS[1] and _HEIGHTS[0] <= height <= _HEIGHTS[1]):
        yield (
            f"its pages are {width:g}×{height:g} in, and must be {_WIDTHS[0]} to {_WIDTHS[1]} in "
            f"wide and {_HEIGHTS[0]} to {_HEIGHTS[1]} in high; change --paper"
        )
        return
    most = next(limits[cream] for widest, limits in _MOST_PAGES.items() if width <= widest)
    if not FEWEST_PAGES <= pages <= most:
        yield (
            f"it has {pages} pages, and this size on {'cream' if cream else 'white'} paper takes "
            f"{FEWEST_PAGES} to {most}; change -n or --per-page"
        )
