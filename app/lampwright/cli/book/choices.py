"""Checks how a book is to look, and reads the publisher's files, before any puzzle is made."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from PIL import ImageColor

from lampwright import days
from lampwright.cli import BadInput
from lampwright.files.inputs import whole_text
from lampwright.publish.book.design import MAX_TITLE, Design
from lampwright.publish.book.manuscript import MAX_CHARACTERS, Paragraph, read_manuscript
from lampwright.publish.fonts import characters_of, fonts_in, tidied
from lampwright.publish.paper import paper_named
from lampwright.publish.typesetting import TEMPLATES, Typesetter, own_templates
from lampwright_solver.wording import language_named

MAX_FONT_BYTES = 64 * 2**20


def design_of(
    paper: str,
    language: str,
    font: Path | None,
    template: Path | None,
    has_cover: bool,
    title: str | None,
    subtitle: str | None,
    author: str | None,
    series: str | None,
    accent: str | None,
    intro: Path | None,
    rules: Path | None,
    copyright: Path | None,
    blurb: Path | None,
    **choices: Any,
) -> Design:
    needed = ["book.typ", "cover.typ"] if has_cover else ["book.typ"]
    typesetter = Typesetter(
        own_templates(template, needed) if template else TEMPLATES,
        [click.get_current_context().with_resource(_font_folder(font))] if font else [],
    )
    words = language_named(language)
    typesetter.fonts_for(words.say("book.contents"), f"--language {language}")

    def line(text: str | None, name: str) -> str | None:
        if text and len(text) > MAX_TITLE:
            raise BadInput(f"the {name} is over the limit of {MAX_TITLE} characters")
        typesetter.fonts_for(tidied(text or ""), f"the {name}")
        return text and tidied(text)

    def manuscript(path: Path | None) -> list[Paragraph]:
        text = whole_text(path, MAX_CHARACTERS) if path else ""
        for number, each in enumerate(text.splitlines(), 1):
            typesetter.fonts_for(tidied(each), f"{path}, line {number},")
        return read_manuscript(text)

    return Design(
        paper_named(paper),
        days.now().year,
        typesetter,
        words,
        title=line(title, "title"),
        subtitle=line(subtitle, "subtitle"),
        author=line(author, "author") or "",
        series=line(series, "series") or "",
        accent=None if accent is None else _colour(accent),
        introduction=manuscript(intro),
        rules=manuscript(rules),
        copyright=manuscript(copyright),
        blurb=manuscript(blurb),
        **choices,
    )


def _colour(name: str) -> str:
    """A shell takes an unquoted # for a comment, so it may be left out."""
    for spelling in (name.strip(), f"#{name.strip()}"):
        with suppress(ValueError):
            return "#" + bytes(ImageColor.getrgb(spelling)[:3]).hex()
    raise BadInput(f"{name[:40]!r} is not a colour; write one such as teal or '#7a1626'")


@contextmanager
def _font_folder(path: Path) -> Iterator[Path]:
    """Typst takes fonts by the folder, so this one gets a folder to itself."""
    with path.open("rb") as file:
        if len(content := file.read(MAX_FONT_BYTES + 1)) > MAX_FONT_BYTES:
            raise BadInput(f"{path} is over the limit of {MAX_FONT_BYTES // 2**20} MB for a font")
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        (Path(name) / "font.ttf").write_bytes(content)
        if not any(map(characters_of, fonts_in(Path(name)))):
            raise BadInput(
                f"{path} cannot be used: a font must be a .ttf, .otf or .ttc file without colour, "
                "whose licence allows embedding"
            )
        yield Path(name)
