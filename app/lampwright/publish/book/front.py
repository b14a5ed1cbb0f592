"""The pages before the first puzzle, and the page that opens each section."""

from collections.abc import Sequence

from lampwright.publish.book.flow import LEADING, Entry, Figure, Flow
from lampwright.publish.book.lessons import Lesson, Worked, mark_of
from lampwright.publish.book.manuscript import Block
from lampwright.publish.book.sections import Section, area_of
from lampwright.publish.difficulty import row_of_stars
from lampwright.publish.drawing import FRAME, PRINT, Drawing, Palette, draw, square_to_fit
from lampwright.publish.fonts import Face
from lampwright.publish.lettering import Type
from lampwright.publish.paper import Area
from lampwright.publish.steps import draw_step
from lampwright_solver.values import Puzzle, PuzzleError, Step

# Light is shaded where it is being explained. Lights Out prints lit tiles white, as its rules say.
_WITH_LIGHT = {**PRINT, "yellow": "#e0e0e0"}
_STEP_SQUARE = 2.15  # In ems.
_KEYS = {"disc": "book.key_to_bulbs", "ring": "book.key_to_presses"}


def title_page(flow: Flow, title: str, subtitle: str, emblem: Puzzle) -> None:
    pdf, design, body = flow.pdf, flow.design, flow.body
    zoom, smallest = min(body.width / 350, body.height / 480), max(design.smallest_type, 8)

    def fitted(text: str, size: float, share: float, face: Face) -> tuple[list[str], Type]:
        type = Type(max(size * zoom, smallest), face)
        return design.lettering.fit(text, type, body.width, share * body.height, smallest)

    heading = fitted(title, 42, 0.28, "bold")
    below, names = fitted(subtitle, 15, 0.1, "italic"), fitted(design.author, 16, 0.09, "regular")
    heights = [1.2 * type.size * len(lines) for lines, type in (heading, below, names)]
    spare = body.height - sum(heights) - 30 * zoom
    if spare < 0:
        raise PuzzleError("the title, subtitle and author do not fit this paper; shorten them")
    board = emblem.board
    square = square_to_fit(board, 0.45 * body.width, 0.5 * spare)
    has_emblem = square >= max(flow.least_square(draw(board)), 10)
    spare -= square * board.height * has_emblem
    y = pdf.lines(body.middle, body.y + 0.3 * spare, *heading, "centre") + 14 * zoom
    pdf.box(Area(body.middle - 24 * zoom, y, 48 * zoom, 2))
    y = pdf.lines(body.middle, y + 16 * zoom, *below, "centre") + 0.25 * spare
    if has_emblem:
        x = body.middle - square * (board.width / 2 + FRAME)
        pdf.drawing(
            draw(board, emblem.solution, _palette(emblem)), x, y, square, design.smallest_type
        )
    pdf.lines(body.middle, body.bottom - heights[2] - 0.1 * spare, *names, "centre")
    flow.end_page()


def copyright_page(flow: Flow, title: str, *, has_credits: bool) -> None:
    design, small = flow.design, flow.design.small
    if design.copyright:
        notice = [block.text for block in design.copyright]
    else:
        key = "book.copyright" if design.author else "book.copyright_without_author"
        notice = [
            flow.say(key, year=design.year, author=design.author.rstrip(".")),
            flow.say("book.permission"),
        ]
    texts = [
        title,
        *notice,
        *[flow.say("book.credited_puzzles")] * has_credits,
        flow.say("book.colophon"),
    ]
    height = sum(flow.height_of(text, small) for text in texts)
    flow.y = max(flow.y, flow.body.bottom - height - LEADING * small.size)
    for text in texts:
        flow.paragraph(text, small._replace(face="bold") if text is title else small)
    flow.end_page()


def contents_page(flow: Flow, entries: Sequence[Entry]) -> None:
    pdf, lettering, type = flow.pdf, flow.lettering, flow.design.type(11.5)
    pdf.bookmark(flow.say("book.contents"))
    flow.title(flow.say("book.contents"))
    for name, detail, page in entries:
        flow.need(2.3 * type.size)
        body, baseline = flow.body, flow.y + 1.4 * type.size
        room = body.width - 2.5 * type.size
        column = max(0.45 * body.width, lettering.width(name, type) + type.size)
        pdf.text(body.x, baseline, lettering.shortened(name, type, room), type)
        for shown in (detail, detail.partition(" ")[0]):  # Or just the stars, if room is short.
            if column + lettering.width(shown, flow.design.small) <= room:
                pdf.text(body.x + column, baseline, shown, flow.design.small)
                break
        pdf.text(body.right, baseline, str(page), type._replace(face="bold"), "right")
        flow.y += 2.1 * type.size
        pdf.box(Area(body.x, flow.y, body.width, 0.3), "#999999")
    flow.end_page()


def authors_chapter(flow: Flow, name: str, blocks: Sequence[Block]) -> None:
    """A heading on its first line takes the place of `name`. The page is left open."""
    if blocks and blocks[0].kind == "heading":
        name, blocks = blocks[0].text, blocks[1:]
    flow.chapter(name)
    flow.title(name)
    flow.blocks(blocks)


def how_to_play(flow: Flow, tutorial: Worked, own_rules: Sequence[Block]) -> None:
    puzzle, steps = tutorial.puzzle, tutorial.steps
    game, language = puzzle.board.game, flow.design.language
    rules = [
        Block("item", rule, f"{number}.") for number, rule in enumerate(language.rules(game), 1)
    ]
    authors_chapter(
        flow, flow.say("book.how_to_play", game=language.title(game)), own_rules or rules
    )
    _puzzle_and_answer(flow, puzzle)
    square = _STEP_SQUARE * flow.design.text.size
    flow.heading(flow.say("book.tutorial"), keep_with=8 * flow.design.text.size)
    flow.paragraph(flow.say("book.key_to_pictures"))
    flow.paragraph(flow.say(_KEYS[mark_of(puzzle)]))
    figures = [
        Figure(
            _step(tutorial, index), flow.say("book.step", number=index + 1), [step.labelled_text]
        )
        for index, step in enumerate(steps)
    ]
    end = draw_step(puzzle.board, Step("solved", ""), steps, _palette(puzzle))
    flow.figures(
        [*figures, Figure(end, flow.say("book.solved"), [flow.say("book.tutorial_ends")])], square
    )
    flow.end_page()


def section_opening(
    flow: Flow, section: Section, name: str, part: int | None, lessons: Sequence[Lesson]
) -> None:
    pdf, design, puzzles = flow.pdf, flow.design, section.puzzles
    last = section.first + len(puzzles) - 1
    numbers = flow.say(
        "book.puzzle_numbers" if puzzles[1:] else "book.puzzle_number",
        first=section.first,
        last=last,
    )
    stars = row_of_stars(section.stars) if section.stars else ""
    flow.chapter(name, f"{stars}   {numbers}".strip())
    ends = (min(puzzles, key=area_of).board, max(puzzles, key=area_of).board)
    smallest, largest = (f"{board.width}×{board.height}" for board in ends)
    sizes = (
        smallest
        if smallest == largest
        else flow.say("book.sizes", smallest=smallest, largest=largest)
    )

    body, pad, white = flow.body, 1.1 * design.text.size, "#ffffff"
    small, room = design.type(10.5, colour=white), body.width - 2 * pad
    big = design.heading(28)._replace(colour=white)
    heading = design.lettering.fit(name, big, room, 1.2 * big.size, design.text.size)
    facts = [
        " · ".join(
            [numbers, sizes, *[flow.say("book.stars", count=section.stars or 0)] * bool(stars)]
        )
    ]
    if design.lettering.width(facts[0], small) > room:
        facts = [numbers, sizes]
    height = 1.2 * (heading[1].size * len(heading[0]) + small.size * (1 + len(facts))) + 2.6 * pad
    pdf.box(body._replace(height=height), "#262626")
    pdf.lines(body.right - pad, body.y + pad, [stars], design.type(13, colour=white), "right")
    label = flow.say("book.part", number=part) if part else ""
    y = pdf.lines(body.x + pad, body.y + pad, [label], small._replace(face="bold"))
    y = pdf.lines(body.x + pad, y + 0.3 * pad, *heading)
    pdf.lines(body.x + pad, y + 0.3 * pad, facts, small)
    flow.y = body.y + height + pad

    if lessons:
        is_new = any(lesson.is_new for lesson in lessons)
        flow.paragraph(
            flow.say(
                "book.new_techniques" if is_new else "book.known_technique", count=len(lessons)
            )
        )
        square = _STEP_SQUARE * design.text.size
        flow.figures([_figure(flow, lesson) for lesson in lessons], square, most_columns=1)
    flow.end_page()


def _figure(flow: Flow, lesson: Lesson) -> Figure:
    if not lesson.example:
        return Figure(None, lesson.title, [lesson.idea])
    worked, index = lesson.example
    reason = flow.say("book.example", reason=worked.steps[index].labelled_text)
    return Figure(_step(worked, index), lesson.title, [lesson.idea, reason])


def _puzzle_and_answer(flow: Flow, puzzle: Puzzle) -> None:
    design, board = flow.design, puzzle.board
    em, bold = design.text.size, design.text._replace(face="bold")
    half = min((flow.body.width - em) / 2, 14 * em)
    square = square_to_fit(board, half, half)
    flow.need(half + 3 * em)
    for index, (key, solution) in enumerate(
        (("book.a_puzzle", None), ("book.its_answer", puzzle.solution))
    ):
        x = flow.body.x + index * min(half + 2.5 * em, flow.body.width - half)
        flow.pdf.text(x, flow.y + 1.5 * em, flow.say(key), bold)
        drawing = draw(board, solution, PRINT)
        flow.pdf.drawing(drawing, x, flow.y + 2.1 * em, square, design.smallest_type)
    flow.y += half + 3 * em


def _palette(puzzle: Puzzle) -> Palette:
    return _WITH_LIGHT if mark_of(puzzle) == "disc" else PRINT


def _step(worked: Worked, index: int) -> Drawing:
    puzzle, steps = worked.puzzle, worked.steps
    return draw_step(puzzle.board, steps[index], steps[:index], _palette(puzzle))
