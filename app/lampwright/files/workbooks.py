"""The sheets of an .xlsx or .ods workbook, each as the csv that it would export."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, CellError

from lampwright_solver.formats.reading import NOTHING, Item, Legend, Refusal, excerpt, read_text
from lampwright_solver.values import PuzzleError

MAX_BYTES = 20_000_000
"""Packed and unpacked. A workbook is held whole."""
MAX_CELLS = 2_000_000
"""From a sheet's first cell to its furthest. Each takes memory, even if it is empty."""

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,9})"[^>]*[^/]>')
_ODS_ROWS = re.compile(rb'rows-repeated="([0-9]{1,9})"')
_ODS_COLUMNS = re.compile(rb'columns-repeated="([0-9]{1,9})"(?![^<]*/>\s*</table:table-row>)')
_FILL = re.compile(rb'patternType="solid"|table-cell-properties[^>]*background-color="#')


def read_workbook(file: IO[bytes], name: str, legend: Legend) -> Iterator[tuple[str, Item]]:
    """Each puzzle with the name of its sheet. A sheet of notes alone is passed over."""
    data, found = file.read(MAX_BYTES + 1), False
    try:
        has_colours = any(map(_FILL.search, _checked_parts(data)))
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for sheet_name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(sheet_name, load_merged_cells=False)
                cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = [list(map(_text, row)) for row in cells]
                for item in _read_sheet(rows, legend, has_colours):
                    if item is not NOTHING:
                        found = True
                        yield f"{name}, sheet {excerpt(sheet_name)}", item
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise PuzzleError("it is no .xlsx or .ods workbook, or is damaged or cut short") from error
    if not found:
        raise PuzzleError(NOTHING.reason)


def _read_sheet(rows: list[list[str]], legend: Legend, has_colours: bool) -> Iterator[Item]:
    cells = Counter(cell for row in rows for cell in row)
    signs = {cell for cell in cells if len(cell) == 1}
    is_mostly_signs = 2 * sum(map(cells.__getitem__, signs)) > cells.total() - cells[""]
    if has_colours and is_mostly_signs and all(map(str.isdigit, signs)) and signs - {"0", "1"}:
        reason = "colours are not read; type x in each black square without a number, or . in a"
        yield Refusal(0, f"{reason} white one if there is none")
        return
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    yield from read_text(text.getvalue(), legend)


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _checked_parts(data: bytes) -> list[bytes]:
    """The library has no limits as low as ours, so they are checked before it is called."""
    too_large = f"the workbook is over {MAX_BYTES // 10**6} MB unpacked; save it as csv"
    if len(data) > MAX_BYTES:
        raise PuzzleError(too_large)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise PuzzleError(too_large)
        texts = list(map(archive.read, parts))
    if any(_cells_spanned(x) > MAX_CELLS for text in texts for x in text.split(b"<table:table ")):
        raise PuzzleError(f"a sheet spans over {MAX_CELLS:,} cells; delete any far from the rest")
    return texts


def _cells_spanned(xml: bytes) -> int:
    """An .xlsx names each cell, and an .ods says how often a row or a cell repeats."""
    if places := _XLSX_CELL.findall(xml):
        letters = max((column for column, _ in places), key=lambda name: (len(name), name))
        width = sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))
        return int(width * max(int(row) for _, row in places))
    filled = xml[: xml.rfind(b"office:value-type") + 1]
    height = filled.count(b"<table:table-row") + sum(map(int, _ODS_ROWS.findall(filled)))
    repeats = _ODS_COLUMNS.findall(filled.partition(b"table-row")[2])
    return height * max(map(int, repeats), default=1)
