"""Runs a Typst template on a document, which it reads as JSON. So users' text is never markup."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, cast

import typst

from lampwright.publish.fonts import Font, fonts_for
from lampwright_solver.values import PuzzleError

Data = dict[str, Any]
TEMPLATES = Path(__file__).parent / "templates"
KANA_AND_KANJI = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"

_PACKAGE = re.compile(r'\b(?:import|include)\s*"(@[^"]*)"')
_PANIC = "panicked with: "
# Nothing can listen on port 0.
_NO_NETWORK = {"https_proxy": "http://127.0.0.1:0", "no_proxy": "", "NO_PROXY": ""}


@dataclass(frozen=True)
class Typesetter:
    """`templates` may be a publisher's own folder. Fonts in `font_folders` precede the system's."""

    templates: Path = TEMPLATES
    font_folders: Sequence[Path] = ()

    def fonts_for(self, text: str, what: str) -> list[Font]:
        return fonts_for(text, what, [*self.font_folders, self.templates])

    def typeset(
        self, template: str, document: Mapping[str, Any], format: Literal["pdf", "png"] = "pdf"
    ) -> tuple[bytes, list[str]]:
        """The file, and Typst's warnings. A PNG has a pixel for each point."""
        data = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
        fonts, is_ours = self.fonts_for(data, "the text"), self.templates == TEMPLATES
        folders = [*dict.fromkeys(font.path.parent for font in fonts), self.templates]
        compiler = typst.Compiler(
            self.templates / template,
            root=self.templates,
            font_paths=typst.Fonts(not is_ours, not is_ours, [*folders, *self.font_folders]),
            sys_inputs={"data": data, "fonts": json.dumps([font.family for font in fonts])},
            package_path=self.templates,
            package_cache_path=self.templates,
        )
        try:
            with nullcontext() if is_ours else _offline():
                content, warnings = compiler.compile_with_warnings(
                    format=format, ppi=72, pdf_tags=False
                )
        except typst.TypstError as error:
            # A template panics to say that a text is too long for its place.
            if error.message.startswith(_PANIC):
                raise PuzzleError(error.message.removeprefix(_PANIC).strip('"')) from None
            # Typst's hints may name a flag of its own command.
            lines = (line for line in error.diagnostic.strip().splitlines() if "`--" not in line)
            raise PuzzleError("\n".join([f"{template} cannot be set:", *lines])) from None
        return cast(bytes, content), list(dict.fromkeys(w.message for w in warnings))


def pages_in(pdf: bytes) -> int:
    """Of a PDF that Typst wrote."""
    return int(re.findall(rb"obj\n<</Type/Pages/Count (\d+)", pdf)[0])


def own_templates(folder: Path, needed: Sequence[str]) -> Path:
    """A publisher's folder, if it has the templates and leads to nothing outside itself."""
    root = folder.resolve()
    for template in needed:
        if not (root / template).is_file():
            raise PuzzleError(f"{folder} has no {template}; start from a copy of {TEMPLATES}")
    for path in root.rglob("*"):
        name = folder / path.relative_to(root)
        if not Path(os.path.realpath(path)).is_relative_to(root):
            raise PuzzleError(f"{name} is a link that leads out of {folder}; copy the file in")
        is_source = path.suffix == ".typ" and path.is_file()
        if is_source and (package := _PACKAGE.search(path.read_text("utf-8", "replace"))):
            raise PuzzleError(
                f"{name} imports the package {package[1]}, but a template uses only the files in "
                "its folder; copy the package there, and import it by its path"
            )
    return root


@contextmanager
def _offline() -> Iterator[None]:
    """Typst would download a package whose name a template computes, and has no switch for that."""
    before = dict(os.environ)
    os.environ.update(_NO_NETWORK)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def breakable(heading: str) -> str:
    """Japanese has no spaces, so its phrases get zero-width ones, where the templates may break."""
    if not re.search(f"[{KANA_AND_KANJI}]", heading):
        return heading
    import budoux  # Only Japanese headings need it.

    return "\u200b".join(budoux.load_default_japanese_parser().parse(heading))
