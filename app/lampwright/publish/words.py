"""Every sentence that is printed around the puzzles. The rules and steps come from the games."""

from datetime import date

from lampwright_solver.values import Puzzle

MOST_STARS = 5

_ENGLISH: dict[str, str | tuple[str, str]] = {
    # A pair is the wording for a `count` of one, and for any other.
    "two games": "{first} and {second}",
    "credit": "by {author}",
    "par": "Par {par}",
    "date": "{weekday} {day} {month} {year}",
    "weekdays": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "months": "January February March April May June July August September October November "
    "December",
    # The names of sections: by stars, or by level in a game without stars.
    "rank 1": "Gentle",
    "rank 2": "Steady",
    "rank 3": "Tricky",
    "rank 4": "Tough",
    "rank 5": "Fiendish",
    "rank easy": "Easy",
    "rank medium": "Medium",
    "rank hard": "Hard",
    "rank in game": "{game}: {rank}",
    # The title page, the copyright page and the contents.
    "subtitle of one rank": ("One {rank} puzzle", "{count} {rank} puzzles"),
    "subtitle of a range": "{count} puzzles, from {first} to {last}",
    "subtitle of two games": "{count} puzzles of two kinds",
    "copyright": "Copyright © {year} {author}. All rights reserved.",
    "copyright without author": "Copyright © {year}. All rights reserved.",
    "permission": "No part of this book may be reproduced without permission, except that its "
    "owner may copy pages for their own use.",
    "credited puzzles": "Where a puzzle names its author, it is that author’s work.",
    "colophon": "Every puzzle and answer was checked by computer. Typeset with Lampwright.",
    "contents": "Contents",
    "introduction": "Introduction",
    # The rules and the tutorial.
    "how to play": "How to play {game}",
    "a puzzle": "A puzzle",
    "its answer": "Its answer",
    "tutorial": "One puzzle, step by step",
    "key to pictures": "Here is that puzzle, solved one step at a time. In each picture, look "
    "first at the outlined squares. The letters are those in the text.",
    "key to bulbs": "A new bulb has rays, and lit squares are shaded. A cross marks a square that "
    "can hold no bulb, and it stays as a dot in later pictures. Pencil in such dots as you go. "
    "A white square is dark until it is lit, and open while it could still take a bulb.",
    "key to presses": "A ring marks the tile to press next.",
    "step": "Step {number}",
    "solved": "Solved",
    "tutorial ends": "That is the whole puzzle. The answers to the others are at the back.",
    # The sections.
    "part": "Part {number}",
    "puzzles": "Puzzles",
    "puzzle numbers": ("Puzzle {first}", "Puzzles {first} to {last}"),
    "stars": ("1 star", "{count} stars"),
    "sizes": "{smallest} to {largest}",
    "new techniques": (
        "Here is the new technique that these puzzles need.",
        "Here are the new techniques that you will need most.",
    ),
    "example": "In the picture: {reason}",
    "known technique": "These puzzles need nothing new. Here is the technique that they use most.",
    "answer on page": ("Answer on page {first}", "Answers on page {first}"),
    "answers on pages": "Answers on pages {first}–{last}",
    "answers in brief": "Answers: {first}",
    # The back of the book.
    "hints": "Hints",
    "key to hints": "Each hint gives a puzzle’s first step. Rows count from the top and columns "
    "from the left, both from 1.",
    "hint with a later one": "{first} If you are stuck later on: {later}",
    "answers": "Answers",
    "notes": "Notes",
    # The cover.
    "badge": ("PUZZLE", "PUZZLES"),
    "large print": "LARGE PRINT",
    "back heading": "A few simple rules. Hours of quiet thought.",
    "selling point: tutorial": "A tutorial in pictures, so that anyone can begin",
    "selling point: sections": "{count} parts, each a step up from the last",
    "selling point: large print": "Large print throughout, answers included",
    "selling point: hints": "A hint and a full answer for every puzzle",
    "selling point: answers": "A full answer for every puzzle",
    # The print sheet.
    "rules": "How to play",
    "previous answer": "Answer for {date}",
}


def say(key: str, **arguments: object) -> str:
    wording = _ENGLISH[key]
    if isinstance(wording, tuple):
        wording = wording[arguments["count"] != 1]
    return wording.format(**arguments)


def say_date(day: date) -> str:
    weekday, month = say("weekdays").split()[day.weekday()], say("months").split()[day.month - 1]
    return say("date", weekday=weekday, day=day.day, month=month, year=day.year)


def stars_of(puzzle: Puzzle) -> int | None:
    stars = puzzle.facts.get("stars")
    return stars if isinstance(stars, int) else None


def say_stars(stars: int) -> str:
    return "★" * stars + "☆" * (MOST_STARS - stars)


def say_difficulty(puzzle: Puzzle) -> str:
    """What stands beside a puzzle: its stars or its par, if it has either."""
    if stars := stars_of(puzzle):
        return say_stars(stars)
    return say("par", par=par) if (par := puzzle.facts.get("par")) else ""
