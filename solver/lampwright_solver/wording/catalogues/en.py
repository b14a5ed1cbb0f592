"""English, which every other catalogue follows key for key."""
# ruff: noqa: E501

from lampwright_solver.wording.catalogues import Sentences

LOCALE = "en_GB"
COUNTS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"

PHRASES = {
    "square": "row {row}, column {column}",
    "letter": "{letter}",
    "row": "row {row}",
    "column": "column {column}",
    "line": "{start}–{end}",
    "ends_in_row": "columns {left} and {right} of row {top}",
    "ends_in_column": "rows {top} and {bottom} of column {left}",
    "aside": " ({items})",
    "number": "the {number} at {square}",
    "white": "the square at {square}",
    "only_number": "the {number}",
    "first_number": "the first",
    "second_number": "the second",
    "top": "top",
    "left": "left",
    "right": "right",
    "bottom": "bottom",
    "and": "{others} and {last}",
    "and.long": "{others}; and {last}",
    "or": "{others} or {last}",
    "or.long": "{others}; or {last}",
    "between_items": ", ",
    "between_items.long": "; ",
    "between_ways": ", or ",
    "between_sentences": " ",
}

RULES = {
    "akari": (
        "Put bulbs on white squares until every white square is lit.",
        "A bulb lights its own square, and its row and column as far as a black square or the edge. No bulb may light another.",
        "A number says exactly how many bulbs touch its four sides. A black square without a number may have any.",
        "Each puzzle has one solution. In the answers, a circle is a bulb.",
    ),
    "lightsout": (
        "Turn every tile dark. Lit tiles are printed white, and dark ones grey.",
        "Pressing a tile flips it and the tiles above, below, left and right of it. Nothing flips diagonally, and nothing wraps around the edge.",
        "The order of the presses does not matter, and two presses of one tile cancel out.",
        "Par is the fewest presses that clear the board. In the answers, a ring is a press.",
    ),
}

SENTENCES: Sentences = {
    "game.akari": "Akari",
    "game.lightsout": "Lights Out",
    # Steps of one star.
    "finished_number.zero": "{clue} allows no bulb beside it.",
    "finished_number.one": (
        "{clue} already has its bulb, so its other side takes none.",
        "{clue} already has its bulb, so its other sides take none.",
    ),
    "finished_number": (
        "{clue} already has its {has:words} bulbs, so its other side takes none.",
        "{clue} already has its {has:words} bulbs, so its other sides take none.",
    ),
    "full_number": (
        "{clue} has only one open side, so a bulb goes there.",
        "{clue} has only {count:words} open sides, so each takes a bulb.",
    ),
    "full_number.more": (
        "{clue} needs one more bulb and has only one open side, so a bulb goes there.",
        "{clue} needs {count:words} more bulbs and has only {count:words} open sides, so each takes a bulb.",
    ),
    "one_source": "{clue} can be lit only from {place}, so a bulb goes there.",
    "one_source.itself": "Nothing else can light {clue}, so it takes a bulb itself.",
    # Steps of two stars.
    "blocked_number.needs": (
        "{clue} needs one bulb on its {sides:words} open sides.",
        "{clue} needs {count:words} bulbs on its {sides:words} open sides.",
    ),
    "blocked_number.needs_more": (
        "{clue} needs one more bulb on its {sides:words} open sides.",
        "{clue} needs {count:words} more bulbs on its {sides:words} open sides.",
    ),
    "corner_of_three": "A bulb on its corner, at {close:or}, would light two of them and leave it too few.",
    "blocked_number": "A bulb at {close:or} would leave it too few.",
    "blocked_number.finishing": "A bulb at {close} would finish {clues}, and so leave it too few.",
    "blocked_square.sources": "{clue} can be lit only from {sources:or}.",
    "blocked_square.many_sources": "Only {count:words} open squares can light {clue}.",
    "blocked_square": "A bulb at {close:or} would rule out each of those.",
    "blocked_square.finishing": "A bulb at {close} would finish {clues}, and rule out each of those.",
    "no_bulb_there": "So no bulb goes there.",
    # Two numbers together.
    "diagonal_pair": (
        "{one} is diagonal to {other}, and they share two open sides. Only one of those can hold a bulb, or {other:short} would have too many. So {one:short} needs its other open side, and a bulb goes at {place}.",
        "{one} is diagonal to {other}, and they share two open sides. Only one of those can hold a bulb, or {other:short} would have too many. So {one:short} needs its other open sides, and bulbs go at {place}.",
    ),
    "shared_side.shared_bulb": "{one} and {other} share the side at {shared}. Without it they need {count:words} bulbs on their other sides, which see each other along {lines} and cannot hold so many. So a bulb goes on the shared side.",
    "shared_side.shared_squeeze": "{one} and {other} share a side, which a bulb at {close} would light. They would need {count:words} bulbs on the sides left unlit, which cannot hold so many with one bulb at most along {lines}. So no bulb goes there.",
    "facing_sides.either": "{one} and {other} have sides that see each other along {lines}. One of the two stays empty, and that number then needs all its other open sides. Either way, {close} will be lit, and can take no bulb.",
    "shared_lines.full_lines": "{one} and {other} need {count:words} bulbs between them. Their sides see each other along {lines}, and each line holds one, so there is only just room.",
    "squeezed_sides.squeeze": "{one} and {other} need {count:words} bulbs between them. Their sides see each other along {lines}, and a line holds one bulb. A bulb at {close} would light enough sides to leave too little room, so none goes there.",
    "full_lines.close": "The rest of each line stays empty.",
    "full_lines.place": (
        "The one place outside the lines, {place}, takes a bulb.",
        "Bulbs must go at {place}.",
    ),
    "full_lines.many_places": "Each of the {count:words} places outside the lines takes a bulb.",
    # The same, with unlit squares.
    "number_and_square.shared_bulb": "A bulb at {shared} would serve both {one} and {other}. Without it they need {count:words} bulbs on places that see each other along {lines}, and cannot hold so many. So that bulb goes in.",
    "number_and_square.shared_squeeze": "One square could serve both {one} and {other}, but a bulb at {close} would light it. Their other places, with one bulb at most along {lines}, could not then hold {count:words} bulbs. So no bulb goes there.",
    "number_and_square.either": "Along {lines}, a side of {one} sees a square that could light {other}. One of the two stays empty, and that clue then needs all its other places. Either way, {close} will be lit, and can take no bulb.",
    "number_and_square.full_lines": "It takes {count:words} bulbs to meet {one} and to light {other}. Their places share {lines}, and each line holds one, so there is only just room.",
    "number_and_square.squeeze": "It takes {count:words} bulbs to meet {one} and to light {other}. Their places see each other along {lines}, and a line holds one bulb. A bulb at {close} would leave too little room, so none goes there.",
    "two_squares.shared_bulb": "A bulb at {shared} would light both {one} and {other}. Without it each needs a bulb of its own, and the two would see each other along {lines}. So that bulb goes in.",
    "two_squares.shared_squeeze": "One square could light both {one} and {other}, but a bulb at {close} would rule it out. Each would need a bulb of its own, and the two would see each other along {lines:or}. So no bulb goes there.",
    "two_squares.either": "{one} and {other} have two sources each, and one of each lies in {lines}. Only one of those can hold a bulb, so one unlit square needs its other source. Either way, {close} will be lit, and can take no bulb.",
    "two_squares.full_lines": "{one} and {other} each need a bulb of their own, and can be lit only from {lines}. So each of those lines has its bulb on one of their sources.",
    "two_squares.squeeze": "{one} and {other} each need a bulb of their own. With a bulb at {close}, the two would see each other along {lines:or}. So no bulb goes there.",
    # Three clues or more.
    "counting.full_lines": (
        "{clues} need {bulbs:words} bulbs, and have only one line{lines:aside} to put them on.",
        "{clues} need {bulbs:words} bulbs, and have only {count:words} lines{lines:aside} to put them on.",
    ),
    "counting.full_lines.one_place": (
        "{clues} need {bulbs:words} bulbs, and have only one line{lines:aside} and one other place to put them on.",
        "{clues} need {bulbs:words} bulbs, and have only {count:words} lines{lines:aside} and one other place to put them on.",
    ),
    "counting.full_lines.places": (
        "{clues} need {bulbs:words} bulbs, and have only one line{lines:aside} and {others:words} other places to put them on.",
        "{clues} need {bulbs:words} bulbs, and have only {count:words} lines{lines:aside} and {others:words} other places to put them on.",
    ),
    "counting.squeeze": (
        "{clues} need {bulbs:words} bulbs, but a bulb at {close} would leave only one line{lines:aside} to put them on.",
        "{clues} need {bulbs:words} bulbs, but a bulb at {close} would leave only {count:words} lines{lines:aside} to put them on.",
    ),
    "counting.squeeze.one_place": (
        "{clues} need {bulbs:words} bulbs, but a bulb at {close} would leave only one line{lines:aside} and one other place to put them on.",
        "{clues} need {bulbs:words} bulbs, but a bulb at {close} would leave only {count:words} lines{lines:aside} and one other place to put them on.",
    ),
    "counting.squeeze.places": (
        "{clues} need {bulbs:words} bulbs, but a bulb at {close} would leave only one line{lines:aside} and {others:words} other places to put them on.",
        "{clues} need {bulbs:words} bulbs, but a bulb at {close} would leave only {count:words} lines{lines:aside} and {others:words} other places to put them on.",
    ),
    "counting.close": "Each line takes one, so its other squares stay empty.",
    "counting.place": ("A bulb goes at {place}.", "Bulbs go at {place}."),
    "counting.many_places": "Each of those places takes a bulb.",
    # Cases.
    "cases": "Try a bulb at {close}.",
    "cases.number": (
        "{clue} would use its {ways:or} side.",
        "{clue} would use its {ways:or} sides.",
    ),
    "cases.square": "{clue} would be lit from {sources:or}.",
    "cases.itself": "{clue} would need a bulb itself.",
    "cases.others": "Then try to serve {clues}.",
    "cases.pairs": "Two bulbs always see each other: {lines:ends}.",
    "cases.lines": "Two bulbs always see each other along {lines:or}.",
    "cases.too_many": (
        "That gives {clues:or} too many bulbs.",
        "Every choice gives {clues:or} too many bulbs.",
    ),
    "cases.too_many_or_pairs": "Every choice gives {clues:or} too many bulbs, or has two that see each other: {lines:ends}.",
    "cases.too_many_or_lines": "Either {clues:or} gets too many, or two bulbs see each other along {lines:or}.",
    # What-ifs.
    "what_if.bulb": "Suppose {square} had a bulb.",
    "what_if.no_bulb": "Suppose {square} had no bulb.",
    "then.finished": (
        "{clue} would then have its bulb, at {bulbs}, which closes {close}.",
        "{clue} would then have its bulbs, at {bulbs}, which closes {close}.",
    ),
    "then.full": (
        "{clue} then needs a bulb at {place}.",
        "{clue} then needs bulbs at {place}.",
    ),
    "then.full_lit": (
        "With {lit} lit, {clue} needs a bulb at {place}.",
        "With {lit} lit, {clue} needs bulbs at {place}.",
    ),
    "then.one_source": "{clue} could then be lit only by a bulb at {place}.",
    "then.itself": "Nothing else could then light {clue}, so it needs a bulb itself.",
    "what_if.too_many": "But then {clue} would have too many bulbs.",
    "what_if.too_few": "But then {clue} would have too few open sides.",
    "what_if.too_few_lit": "But then, with {lit} lit, {clue} would have too few open sides.",
    "what_if.unlit": "But then {clue} could not be lit.",
    "bulb_at": "So a bulb goes at {square}.",
    "no_bulb_at": "So no bulb goes at {square}.",
    "search": "No single what-if decides anything here. A full search finds no solution without a bulb at {place}.",
    # Lights Out.
    "top_row.stuck": (
        "Chasing the lights down from here would leave a tile lit in the bottom row.",
        "Chasing the lights down from here would leave {count:words} tiles lit in the bottom row.",
    ),
    "top_row.longer": "Chasing the lights down from here would clear the board, but in {presses} presses.",
    "top_row": (
        "The top row decides how a chase ends, and it needs one more press: the tile at {place}.",
        "The top row decides how a chase ends, and it needs {count:words} more presses. Begin with the tile at {place}.",
    ),
    "chase": "The tile at {lit} is the first that is still lit. Chase it down: press the tile below it, at {place}, which leaves the tiles before it dark.",
    "cleared": "That clears the board.",
    "presses_left": (
        "One more press then clears the board.",
        "{presses} more presses then clear the board.",
    ),
    # Hints.
    "nudge.numbers": (
        "Look at {clues}.",
        "Look at {clues} together.",
    ),
    "nudge.numbers_and_dark": "Look at {clues}, and at the unlit squares nearby.",
    "nudge.dark": "Look in row {row} for an unlit square that is hard to light.",
    "nudge.what_if": "No pattern helps here. Try out a square in row {row}, and follow it through.",
    "nudge.search": "Nothing short decides this. Try out the squares in row {row}.",
    "nudge.mistake": "One of your marks in row {row} is wrong.",
    "nudge.top_row": "Chasing alone is not the shortest way here. Look at the top row.",
    "nudge.top_row_stuck": "Chasing alone will not clear this. Look at the top row.",
    "nudge.chase": "Look at row {row}, the highest that still has a light.",
    "mistake.bulb": "The bulb at {square} is wrong.",
    "mistake.dot": "The dot at {square} is wrong.",
    "mistake.bulb_and_others": (
        "The bulb at {square} is wrong, and so is one other mark.",
        "The bulb at {square} is wrong, and so are {others} other marks.",
    ),
    "mistake.dot_and_others": (
        "The dot at {square} is wrong, and so is one other mark.",
        "The dot at {square} is wrong, and so are {others} other marks.",
    ),
    "solved.akari": "Every square is lit: the puzzle is solved.",
    "solved.lightsout": "Every tile is dark: the board is solved.",
    "stopped.ambiguous": "The steps stop here because the board has several solutions. They differ on {squares} squares, which no reasoning can decide.",
    "stopped.multiple": "The steps stop here because the board has several solutions.",
    "stopped.unsolvable": "There are no steps, because the board has no solution.",
    "stopped.unknown": "There are no steps, because the solver ran out of its budget.",
    # Broken rules.
    "repeated": "The bulb at {square} is listed {times} times.",
    "on_black": "The bulb at {square} is on a black square.",
    "clash": "The bulb at {square} sees one at {other}.",
    "unlit": "The square at {square} is not lit.",
    "wrong_count": (
        "{clue} has 1 bulb beside it.",
        "{clue} has {bulbs} bulbs beside it.",
    ),
    "still_lit": "The tile at {square} is still lit.",
    # Prompts. The answer's form has no numbers, so a reply that repeats it holds no answer.
    "prompt.akari.rules": 'Solve this Akari (Light Up) puzzle by putting bulbs on white squares.\n- A bulb lights its own square, and its row and column as far as a black square or the edge.\n- Every white square must be lit, and no bulb may light another.\n- A number says exactly how many bulbs are directly above, below, left and right of it. A black square without a number may have any.\nOn the board, "." is a white square, "#" is a black square, and a digit is a black square with that number.',
    "prompt.akari.answer": "End your reply with the squares of all the bulbs as one JSON list: [[row, column], [row, column], ...]",
    "prompt.lightsout.rules": 'Solve this Lights Out puzzle by pressing tiles until every tile is dark.\n- A press flips the tile, and those directly above, below, left and right of it, between lit and dark. Nothing wraps around the edge.\n- The order of the presses does not matter, and two presses of one tile cancel out.\nOn the board, "1" is a lit tile and "0" is a dark one.',
    "prompt.lightsout.answer": "End your reply with all the tiles to press as one JSON list: [[row, column], [row, column], ...]",
    "prompt.size": "The board has {height} rows and {width} columns, both counted from 0: [0, 0] is at the top left.",
    # Beside a puzzle.
    "two_games": "{first} and {second}",
    "credit": "by {author}",
    "par": "Par {par}",
    # The names of sections: by stars, or by level in a game without stars.
    "rank.1": "Gentle",
    "rank.2": "Steady",
    "rank.3": "Tricky",
    "rank.4": "Tough",
    "rank.5": "Fiendish",
    "rank.easy": "Easy",
    "rank.medium": "Medium",
    "rank.hard": "Hard",
    "rank.in_game": "{game}: {rank}",
    # A book.
    "book.subtitle_of_one_rank": (
        "One {rank:lower} puzzle",
        "{count} {rank:lower} puzzles",
    ),
    "book.subtitle_of_a_range": "{count} puzzles, from {first:lower} to {last:lower}",
    "book.subtitle_of_two_games": "{count} puzzles of two kinds",
    "book.copyright": "Copyright © {year} {author}. All rights reserved.",
    "book.copyright_without_author": "Copyright © {year}. All rights reserved.",
    "book.permission": "No part of this book may be reproduced without permission, except that its owner may copy pages for their own use.",
    "book.credited_puzzles": "Where a puzzle names its author, it is that author’s work.",
    "book.colophon": "Every puzzle and answer was checked by computer. Typeset with Lampwright.",
    "book.contents": "Contents",
    "book.introduction": "Introduction",
    "book.how_to_play": "How to play {game}",
    "book.a_puzzle": "A puzzle",
    "book.its_answer": "Its answer",
    "book.tutorial": "One puzzle, step by step",
    "book.key_to_pictures": "Here is that puzzle, solved one step at a time. In each picture, look first at the outlined squares. The letters are those in the text.",
    "book.key_to_bulbs": "A new bulb has rays, and lit squares are shaded. A cross marks a square that can hold no bulb, and it stays as a dot in later pictures. Pencil in such dots as you go. A white square is unlit until a bulb shines on it, and open while it could still take a bulb.",
    "book.key_to_presses": "A ring marks the tile to press next.",
    "book.step": "Step {number}",
    "book.solved": "Solved",
    "book.tutorial_ends": "That is the whole puzzle. The answers to the others are at the back.",
    "book.part": "Part {number}",
    "book.puzzles": "Puzzles",
    "book.puzzle_number": "Puzzle {first}",
    "book.puzzle_numbers": "Puzzles {first} to {last}",
    "book.sizes": "{smallest} to {largest}",
    "book.new_techniques": (
        "Here is the new technique that these puzzles need.",
        "Here are the new techniques that these puzzles need.",
    ),
    "book.example": "In the picture: {reason}",
    "book.known_technique": "These puzzles need nothing new. Here is the hardest technique that they use.",
    "book.volume": "Volume {number}",
    "book.page": "page {first}",
    "book.pages": "pages {first}–{last}",
    "book.pointer": "{what} on {pages}",
    "book.hints": "Hints",
    "book.key_to_hints": "Each hint shows the first step that needs a puzzle’s hardest reasoning. Grey marks are what comes before it. Look at the black and outlined squares. A bar joins squares that see each other. The page above a hint teaches its technique.",
    "book.hint.bulbs": ("Place the bulb with rays.", "Place the bulbs with rays."),
    "book.hint.crosses": ("No bulb goes on the cross.", "No bulb goes on a cross."),
    "book.hint.presses": ("Press the ringed tile.", "Press the ringed tiles."),
    "book.answers": "Answers",
    "book.notes": "Notes",
    # Its cover.
    "cover.badge": (
        "PUZZLE",
        "PUZZLES",
    ),
    "cover.large_print": "LARGE PRINT",
    "cover.back_heading": "A few simple rules. Hours of quiet thought.",
    "cover.point.tutorial": "A tutorial in pictures, so that anyone can begin",
    "cover.point.sections": "{count} parts, each a step up from the last",
    "cover.point.large_print": "Large print throughout, answers included",
    "cover.point.hints": "A hint and a full answer for every puzzle",
    "cover.point.answers": "A full answer for every puzzle",
    # The print sheet and the feed.
    "sheet.rules": "How to play",
    "sheet.previous_answer": "Answer for {date}",
    "series.weekly": "The Weekly Climb",
    "daily.numbered": "{series}, No. {number}",
    "feed.summary": "{game}, {size}",
    "feed.summary_with_stars": "{game}, {size}, {stars}",
}

TECHNIQUES = {
    "finished_number": (
        "A finished number",
        "A number that has all its bulbs allows no more, so its other sides are ruled out.",
    ),
    "full_number": (
        "A full number",
        "A number with just as many open sides as it still needs takes a bulb on each.",
    ),
    "one_source": (
        "One source",
        "If only one open square can light an unlit square, that open square takes a bulb.",
    ),
    "corner_of_three": (
        "The corner of a 3",
        "A bulb on a corner of a 3 would light two of its sides, and a 3 can spare only one.",
    ),
    "blocked_number": (
        "A blocked number",
        "No bulb goes where it would leave a number too few open sides.",
    ),
    "blocked_square": (
        "A blocked square",
        "No bulb goes where it would rule out every square that could light an unlit one.",
    ),
    "diagonal_pair": (
        "A diagonal pair",
        "Diagonal numbers share two sides. If one allows only one bulb there, the other may need all its remaining sides, as a 3 does beside a 1.",
    ),
    "shared_side": (
        "A shared side",
        "A bulb between two numbers counts for both. If their other sides see each other, they may be unable to do without it.",
    ),
    "facing_sides": (
        "Facing sides",
        "If sides of two numbers see each other, one of the two stays empty. A square that is lit either way takes no bulb.",
    ),
    "shared_lines": (
        "Shared lines",
        "A line holds one bulb. If two numbers need all the room that their sides have, the rest of each line that they share is ruled out, and their other sides take bulbs.",
    ),
    "squeezed_sides": (
        "Squeezed sides",
        "Two numbers whose sides see each other have little room to spare. No bulb goes where it would leave them too little.",
    ),
    "number_and_square": (
        "A number and an unlit square",
        "An unlit square needs a bulb, much as a 1 does. Its sources compete for room with the sides of a number that they see.",
    ),
    "two_squares": (
        "Two unlit squares",
        "Two unlit squares whose sources see each other compete for the same lines.",
    ),
    "two_clues": (
        "Two clues",
        "List the ways to meet each of two clues. No bulb goes where every choice would then make two bulbs see each other, or give a number too many.",
    ),
    "counting": (
        "Counting",
        "Add up the bulbs that some numbers and unlit squares need, and count the lines that their places lie on. A line holds one bulb. If there are only just enough, each line's bulb is on one of those places. A count of more than three clues takes five stars.",
    ),
    "three_clues": (
        "Three clues",
        "List the ways to meet each of three clues. No bulb goes where every choice would then make two bulbs see each other, or give a number too many.",
    ),
    "what_if": (
        "What if",
        "Suppose that a square has a bulb, or has none, and follow the basic rules. If a rule breaks, the opposite is true.",
    ),
    "search": (
        "Search",
        "Where no single what-if decides anything, trials must be made within trials.",
    ),
    "top_row": (
        "The top row",
        "The presses in the top row decide how the chase ends, so they come first.",
    ),
    "chase": (
        "Chasing the lights",
        "Work down the board, pressing the tile below each one that is lit. That darkens a row without disturbing those above it.",
    ),
}
