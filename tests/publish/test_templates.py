"""A publisher's own copy of the templates."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from lampwright.publish.typesetting import TEMPLATES
from tests.publish.printed import BOOK, SMALL, book, run, text_of


@pytest.fixture
def mine():
    return Path(shutil.copytree(TEMPLATES, "mine"))


def test_a_copy_gives_the_same_book_until_it_is_changed(mine):
    book(SMALL)
    ours = BOOK.read_bytes()
    book(SMALL, "--template", mine)
    assert BOOK.read_bytes() == ours
    (mine / "imprint.txt").write_text("Lamp Press")
    (mine / "cover.typ").write_text(
        '#import "common.typ": *\n#show: setup\n#data.title, from #read("imprint.txt")'
    )
    book(SMALL, "--template", mine, "--title", "Lamps", "--cover", "cover.pdf")
    assert text_of(*PdfReader("cover.pdf").pages) == "Lamps, from Lamp Press"


def test_typsts_warnings_are_passed_on(mine):
    (mine / "book.typ").write_text('#text(font: "No Such Face")[Hello]')
    assert "no such face" in run("book", SMALL, "--template", mine, "-o", BOOK).stderr.lower()


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("\n#nonsense", "book.typ:2"),
        ('#read("../outside.txt")', "cannot be set"),
        ('#read("ABSOLUTE")', "cannot be set"),
        ('#import "@local/shapes:1.0.0"', "imports the package @local/shapes:1.0.0"),
        (None, "has no book.typ; start from a copy of"),
    ],
)
def test_a_template_that_is_wrong_or_looks_outside_its_folder_is_refused(mine, source, reason):
    Path("outside.txt").write_text("private")
    (mine / "book.typ").unlink()
    if source:
        (mine / "book.typ").write_text(source.replace("ABSOLUTE", f"{Path.cwd()}/outside.txt"))
    result = run("book", SMALL, "--template", mine, "-o", BOOK)
    assert (result.exit_code, BOOK.exists()) == (2, False)
    assert reason in result.stderr and "--root" not in result.stderr


def test_a_link_out_of_the_folder_is_refused(mine):
    Path("outside.txt").write_text("private")
    (mine / "link.txt").symlink_to("../outside.txt")
    assert "leads out of mine" in run("book", SMALL, "--template", mine, "-o", BOOK).stderr
